//! Whether words that no phrase took may still rule out some input.

use std::ops::Range;

use regex::Regex;

use super::nouns;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::notation::asides;

/// Words that add nothing to the phrases around them.
const FILLERS: &str = "a an the is are be will being was it its they their them this that these those there here each every all both \
    any and of in on to for with by at as from over across among into which where whose also only just always additionally moreover \
    furthermore besides note please addition however additional following constraint constraints condition conditions holds hold inequality \
    satisfy satisfies satisfying satisfied guaranteed you we may can assume assumed given input inputs data file test tests testcase testcases \
    case cases single one query queries operation operations event events value values integer integers number numbers element elements \
    real decimal string strings word words character characters letter letters symbol symbols digit digits english latin alphabet alphabets \
    length lengths long size sequence sequences array arrays list pair pairs triple triples tuples point points coordinates consist consists consisting \
    contain contains containing composed made has have having either or respectively graph undirected edges edge vertices nodes roads \
    line lines row rows grid -th other words possible allowed described above provided such total appear occur form forms \
    do does so similarly again finally know known kind kinds type types format formats -st -nd -rd indices index set either position cell strictly $2$ \
    well too true met fulfilled inequation limits limitations entire whole combined together present board field \
    matrix table map located initial initially decimal notation representation meet \
    polygon corners vertexes listed ordered follow particular namely ' but starting ending range borders endpoints location place";

/// The words of `text` that are neither fillers nor in `known`.
pub fn only_fillers(text: &str, known: &str) -> bool {
    let within = |list: &str, word: &str| {
        list.split(|c: char| c.is_whitespace() || ",:;".contains(c))
            .any(|own| own.trim_end_matches(['s', '\'']) == word.trim_end_matches(['s', '\'']))
    };
    let text = &pattern!(r"\b(set|array|sequence|graph|tree|polygon|matrix|list) \$[A-Za-z]\$")
        .replace_all(text, "$1");
    let mut words = pattern!(r"<MATH>|<QUOTE>|[^\s,:;—().]+")
        .find_iter(text)
        .map(|word| word.as_str());
    let is_partial = pattern!(
        r"\bin a row\b|\b(?:first|last) +(?:<MATH> +)?(?:<NUMBERS>|<LETTERS>|<STRINGS>|<QUERY>)\b"
    );
    !is_partial.is_match(text)
        && words.all(|word| {
            word == "'s"
                || within(FILLERS, word)
                || ((within(known, word) || nouns::speaks_of(known, word)) && !may_constrain(word))
        })
}

/// Whether `phrase` took a word that changes its meaning, in a place where `words` allow any.
pub fn hides_a_qualifier(words: &Regex, phrase: &str) -> bool {
    let qualifiers = pattern!(r"\b(?:not?|never|odd|even|prime|unique|consecutive|adjacent)\b");
    let is_own = |word: &str| {
        words
            .as_str()
            .split(|c: char| !c.is_ascii_lowercase())
            .any(|own| own.trim_end_matches('s') == word)
    };
    !qualifiers
        .find_iter(phrase)
        .all(|word| is_own(word.as_str()))
}

/// "$b_1$ appears in $a$" is made of fillers, and still says something.
pub fn puts_one_in_another(text: &str) -> bool {
    promises(text)
        && pattern!(r"\$ (?:is|are|<OCCURS>) (?:in|among)\b|\$ contains? (?:[a-z]+ ){0,2}\$")
            .is_match(text)
}

/// "A string of $a$ zeros and $b$ ones", or "the edges of the cactus", tells more than the layout.
pub fn gives_a_shape(text: &str) -> bool {
    pattern!(
        r"<MATH> (?:opening|ones|zeroe?s)\b[a-z ]* and (?:exactly )?<MATH> (?:closing|ones|zeroe?s)|<EDGES> (?:of|in) (?:the|an?) (?:given )?(?:cactus|tournament|planar)"
    )
    .is_match(text)
}

/// It says outright that something is promised.
pub fn promises(text: &str) -> bool {
    let follows = pattern!(concat!(
        r"\b(?:under|within|with) (?:the |these )?(?:given |problem(?:'s)? )?(?:constraints|restrictions)|\bconstraints (?:of this problem )?guarantee",
        r"|\b(?:can|may) be (?:shown|proved|proven|guaranteed)|\bnot guaranteed|\b(?:if|whether|or|which) it is guaranteed",
        r"|\bnot guarantee\b|\bguaranteed,? that,? if [^,]*\b(?:exists?|can|possible)\b.*\b(?:exists?|can|at least \$1\$)",
    ));
    pattern!(r"\bguarant|\b(?:may|can) (?:safely )?assume|\bensured").is_match(text)
        && !follows.is_match(text)
}

/// A story also asks for what is "guaranteed to" happen, and says what to assume of its players.
pub fn promises_in_story(text: &str) -> bool {
    let outright = pattern!(r"\b(?:is|also) guarant\w+|\bguarant\w+,? that|^guarant")
        .is_match(text)
        && (!text.contains("guaranteed to")
            || pattern!(
                r"^(?:the|this|these|all) (?:[a-z]+ ){1,3}(?:is|are) (?:also )?guaranteed to"
            )
            .is_match(text));
    is_known_of_input(text) || promises(text)
        && (outright || pattern!(r"assume.*(?:\b(?:input|given|distinct|different|unique|exists?|always|connected|never|at (?:most|least))\b|\b(?:no|exactly) \$|[<>])").is_match(text))
}

/// "It is known that $n$ is even", but not "we know that the $i$-th lamp costs $c_i$".
fn is_known_of_input(text: &str) -> bool {
    let main = asides(text).0;
    let known = pattern!(
        r"^(?:[a-z]+, )?(?:it is (?:also )?known,?|(?:we|you|s?he) (?:also )?knows?) that (.*)"
    );
    let binds = pattern!(
        r"^(?:no\b|the sum of|\$[^$]*[<>][^$]*\$(?:,|$))|\b(?:at (?:most|least)|exactly) once|\b(?:is|are) (?:even|odd|distinct|different)\b|\bprime numbers \$"
    );
    !pattern!(r"\b(?:if|so)\b").is_match(&main)
        && known
            .captures(&main)
            .is_some_and(|found| binds.is_match(&found[1]))
}

/// "No two lamps are at the same point", as a fact and not as something to bring about.
pub fn sets_apart(text: &str) -> bool {
    let demands = pattern!(
        r"\b(?:that|if|when|where|whether|must|should|can|may|will|find|wants?|choose|place|put|make|number of)\b"
    );
    pattern!(r"\bno \$2\$ .*\b(?:same|equal|coincide|intersect|common point)\b|^(?:every|each) [a-z ]* is a permutation|^(?:the )?(?:vertices|nodes|cities|<CELLS>) .* form a connected\b|\b(?:each|every) [a-z$1 ]*\b(?:(?:connected|adjacent|linked) (?:directly )?(?:to|with)|degree(?: of| is)?) (?:exactly|at most) \$\d\$(?: other|$)|\bno \$3\$ .*\b(?:line|collinear)\b|\bat (?:pairwise )?(?:distinct|different) (?:integer )?(?:points|positions|coordinates|locations)\b").is_match(text)
        && !demands.is_match(&text.replace(", that is", ""))
}

pub fn says_it_occurs(text: &str) -> bool {
    let occurs = pattern!(
        r"<QUOTE> (?:is in|is present|occurs?|appears?)|\b(?:contains?|has|there is) (?:an? |the |both )?(?:[a-z]+ )?<QUOTE>"
    );
    occurs.is_match(text) && !pattern!(r"\b(?:only|if|or|may|can)\b").is_match(text)
}

/// The words with which a sentence starts to say the same again, or what follows from it.
pub fn restatement(text: &str) -> Option<Range<usize>> {
    let again = pattern!(
        r"(?:^[ (]*|[,—] +)(?:that is|in other words|(?:more )?formally|in particular|so\b|(?:this|that|it) (?:also )?means)|^note that it means| that is,|(?: —|:) (?:for [^,]*, )?it is guaranteed that"
    );
    again.find(text).map(|words| words.range())
}

pub fn restates(text: &str) -> bool {
    restatement(text).is_some_and(|words| words.start == 0)
}

/// The clauses that "and" joins, unless a condition spans them.
pub fn coordinated(text: &str) -> Vec<Range<usize>> {
    let joint = pattern!(
        r"(,? +(?:and|but)(?: also|, finally,| finally)? +|; +|, +(?:moreover,? )?)(?:that (?:the|there|no|all|each|every|it|\$)|(?:it|there|no|all|each|every|any|the|both|their|its)\b)"
    );
    let end = restatement(text).map_or(text.len(), |words| words.start);
    let (mut parts, mut from) = (Vec::new(), 0);
    if !pattern!(r"\b(?:if|when|such that|either)\b").is_match(&text[..end]) {
        let has_verb = pattern!(
            r"\b(?:is|are|be|has|have|does|do|can|may|forms?|exists?|contains?|consists?|connects?|describes?|at most)\b"
        );
        for gap in joint
            .captures_iter(&text[..end])
            .filter_map(|found| found.get(1))
        {
            let head = pattern!(r"\bis (?:also )?guaranteed").replace(&text[from..gap.start()], "");
            if has_verb.is_match(&head) && has_verb.is_match(&text[gap.end()..end]) {
                parts.push(from..gap.start());
                from = gap.end();
            }
        }
    }
    parts.push(from..text.len());
    parts
}

/// An aside that only names something, or explains it: "the sum over all tests", "then it has no coin".
pub fn only_names(aside: &str) -> bool {
    let has_verb = pattern!(r"\b(?:is|are|be|has|have|does|at (?:most|least)|equals?|than)\b");
    let explains = pattern!(
        r"^then |^(?:also equal to|which (?:is equal to|coincides? with)) the (?:size|number) of\b"
    );
    !aside.contains(['<', '>', '='])
        && (explains.is_match(aside)
            || pattern!(r"^the (?:sum|total)\b").is_match(aside) && !has_verb.is_match(aside))
}

/// The words that only give a formula a name, as in "all ticket prices $c_i$ are even".
pub fn apposition(text: &str) -> Option<Range<usize>> {
    let found = pattern!(
        r"^ *(?:(?:it is )?(?:also )?guaranteed,? (?:that,? )?)?([a-z -]+) \$([^$<>=]+)\$ "
    )
    .captures(text)?;
    let words = found.get(1)?;
    // In "the degree of vertex $v$" the formula is not the subject.
    let is_indirect =
        pattern!(r"\b(?:of|between|from|to|in|on|at|for|with|and|or|is|are|has|have|can|there)\b");
    let is_term = found[2].contains(['*', '+', '-'])
        && !pattern!(r"\b(?:of|between|and|or)$").is_match(words.as_str());
    let rest = words.as_str().trim_start_matches("all ");
    let picks_some = pattern!(r"\b(?:first|last)$").is_match(rest);
    ((is_term || !is_indirect.is_match(rest)) && !may_constrain(rest) && !picks_some)
        .then(|| words.range())
}

/// It says that values may be equal.
pub fn allows_ties(text: &str) -> bool {
    pattern!(r"\b(?:may|can|might|possibly) (?:be |have |contain )?(?:equal|the same|coincide|repeat|duplicate)|\bnot necessarily (?:distinct|different)|\bties\b").is_match(text)
}

/// It tells what a value means: "If $c=0$, the node has no coin".
pub fn explains(text: &str) -> bool {
    let tells = pattern!(
        r"^(?:[a-z ]*, )?(?:if|otherwise)\b|\b(?:means?|denotes?|stands? for|represents?|corresponds? to|indicates?)\b|[`$],? if\b|^(?:(?:here|where|note that),? \$[^$<>=]+\$|the \$[ij]\$-th (?:of them|<NUMBERS>)) is (?:equal to )?the (?:[a-z]+ ){1,2}of\b"
    );
    let binds = pattern!(
        r"\b(?:distinct|different|at least|at most|exactly|once|must|always|only|exceed)\b|between \$\d|\$[^$]*(?:<=?[^$]*<|!=)[^$]*\$|then \$[^$]*[<>]"
    );
    tells.is_match(text) && !binds.is_match(text) && !restricts_in_passing(text)
}

/// Whether the rest of a sentence that was read as "the graph is simple", or the like, says more.
pub fn says_more_of_graph(rest: &str) -> bool {
    let rest = pattern!(
        r"\b(?:guarant\w*|assume|all|every|always|same|reach\w*|exists?|in such a way)\b|\$[2GT]\$"
    )
    .replace_all(rest, "");
    may_constrain(&rest) || pattern!(r"\$|\b(?:bipartite|subgraph|complement|planar|cactus|regular|complete|binary|degree|strongly|back|and can|after|moment|quer(?:y|ies)|cycles?|loops?)\b").is_match(&rest)
}

/// In a sentence that brings in single numbers, and is otherwise free to explain them in any words.
pub fn restricts_a_number(text: &str) -> bool {
    promises(text)
        || pattern!(r"\[picture\]|\b(?:in such a way|valid\b|correct\b|power of (?:\$|an? )|coprime|format [`$]|convex|(?:counter-?)?clockwise order)").is_match(text)
}

/// The same in a sentence that brings in any values.
pub fn restricts_in_passing(text: &str) -> bool {
    restricts_a_number(text)
        || pattern!(concat!(
            r"\b(?:exactly once|no \$2\$|sorted|chronological|(?:counter-?)?clockwise",
            r"|equal (?:number|amount) of|symmetric|in (?:the )?order of (?:in|de)creas)",
        ))
        .is_match(text)
}

/// In a sentence of the input section that brings in no values.
pub fn may_constrain(text: &str) -> bool {
    restricts_in_passing(text)
        || pattern!(concat!(
            r"\b(?:distinct|different|unique(?:ly)?|same|twice|once|exactly|at least|at most|exceeds?|(?:more|less|greater|larger) than|no|not|never|none|neither|cannot",
            r"|always|must|exists?|connected|permutation|prime|even|odd|divisible|positive|negative|non-\w+|between <MATH>|sum|total|equal|reach\w*",
            r"|they form|coincide|intersect|overlap|(?:starts?|begins?|ends?) with|satisf\w+|within|inside|belongs?|lies?|such that)\b|^\s*(?:all|every)\b|\$[^$]*[<>][^$]*\$",
        ))
        .is_match(text)
}

/// "The set is laminar" has no cue, but gives the input a quality that the rules do not know.
pub fn gives_quality(text: &str) -> bool {
    let quality = pattern!(
        r"^(?:the|this|these|each|both|<CELLS>) [^,:]* (?:is|are) (?:an? )?([A-Za-z-]+) *$"
    );
    let is_plain = pattern!(
        r"ed$|^(?:given|integers?|real|root|arbitrary|below|above|follows?|following|shown|empty)$"
    );
    quality
        .captures(text)
        .is_some_and(|found| !is_plain.is_match(&found[1]))
}

/// It allows something, or explains the format, whatever words it uses.
pub fn is_harmless(text: &str) -> bool {
    let is_advice = pattern!(concat!(
        r"%\s?(?:\$?lld|i64d|\$I 64)|\bspecifi(?:er|cator)\b|\b(?:64|32)\$?-bit [a-z ]*(?:in c|types?\b)|\bfast(?:er)? (?:input|i/o)|\bpretests?\b|\bhacks?\b|\bsee (?:the )?(?:sample|example|note)",
        r"|^all [^<>=]* (?:are|is) (?:an )?integers?$|\bindependent\b|\b(?:is|are) the root\b|\broot (?:of [a-z ]*)?is [a-z ]*\$1\$$|\bnot contain (?:any )?(?:other|extra) (?:characters|symbols)$|\bnot (?:contain|have) any other\b|\bno other (?:characters|symbols)",
        r"|\b(?:empty|blank) line|(?:-way|bidirectional|case-sensitive)(?: [a-z]+)? *$|\bscore\b|\bsubtask|\bone of the formats\b",
        r"|\b(?:can be|possible to) (?:shown?|prove[dn]?)\b|\b(?:can|easy to) (?:show|prove|see)\b.*\b(?:answer|solution)\b|\banswer (?:can|may|might) (?:be (?:very |too |rather )?(?:large|big)|not fit|exceed)|^note that under (?:these|the given) constraints|\bone-directional$|\bslow (?:input|output)|\bcin\b|^(?:please,? )?do not forget",
        r"|\b(?:stands? for|represented by|corresponds? to) different\b|^you (?:need to|should|have to) (?:find|check|print|output|determine)|^(?:you can )?assume that [a-z ]* numbered\b",
        r"|^(?:for example|for instance),|\bin the (?:same )?order (?:as|in which)\b|\b(?:is|are) not given\b|\bshould not be (?:treated|processed)",
        r"|^(?:each|every|the) (?:test|input)(?: file| data)? <HAS> (?:multiple|several|one or (?:more|several))|\bdescriptions? of (?:the )?(?:<MATH> )?<TESTS> follows?",
    ));
    (is_advice.is_match(text) && !(promises(text) && text.contains("answer")))
        || is_remark(text)
        || allows(text)
}

/// It has one clause, which is about the look of the file or about nothing in it.
fn is_remark(text: &str) -> bool {
    let remark = pattern!(concat!(
        r"\b(?:extra|trailing|leading) (?:white)?spaces|\bnot (?:contain|have) (?:any )?(?:white)?spaces?$|\bends with an? (?:new ?line|line break)",
        r"|\b(?:one|zero)-(?:based|indexed)$|\b(?:is|are) measured in [a-z]+$|\bthe same format$|\b(?:is|are) always the root$",
        r"|^[a-z ]* (?:is|are) (?:given |written )?in (?:the )?(?:standard )?(?:seconds|minutes|meters|decimal)\b[^$]*$|^[a-z ]* (?:not )?separated (?:by|with) (?:exactly \$1\$)?[a-z ]*$",
        r"|\b(?:processed|answered|performed|executed|applied) in (?:the )?(?:same |given )?order(?: [a-z ]*given| of (?:the )?input)?$|\bdoes not matter$",
        r"|^[^$]*\b(?:memory|time) limit\b[^$]*$|\bis (?:not )?recommended|\bnot limited in any way",
    ));
    let joins = pattern!(
        r"\b(?:is|are|has|have|does|do)\b.*\b(?:but|so|(?:and|that|which) [a-z ]*(?:is|are|has|have|does|do))\b"
    );
    remark.is_match(text) && !joins.is_match(text)
}

/// It says what may happen, and forbids nothing.
pub fn allows(text: &str) -> bool {
    let allows = pattern!(
        r"\b(?:may|can|could|might)(?: also)? (?:[a-z]+ )?(?:be|have|contain|coincide|repeat|appear|occur|overlap|intersect|touch|connect|exist|differ|lie|share|go|lead|exceed|stand)\b|\b(?:is|are) allowed\b|\bnot (?:necessar|have to)"
    );
    let denies = pattern!(r"\b(?:no|not|never|only|at most|at least|any|every|each)\b");
    let outright = pattern!(
        r"^(?:please,? )?(?:note,? that )?it is (?:allowed|possible that)|^[a-z ]* are possible$|\bmay or may not\b|\b(?:may|can|might|could) [a-z ]*(?:more than once|in any way)|^[a-z ]* (?:may|might) (?:be|contain|have) no\b|\bis not (?:bounded|limited)$"
    );
    (outright.is_match(text)
        && !promises(text)
        && !pattern!(r"\b(?:can|may) ?not [a-z ]*more than|\bno [a-z]+ (?:may|can)").is_match(text))
        || (allows.is_match(text)
            && !promises(text)
            && (!denies.is_match(text) || text.contains("not necessar")))
}

/// Its phrases hold only in part, or not at all.
pub fn is_conditional(text: &str) -> bool {
    pattern!(r"\b(?:if|unless|when|whenever|otherwise|no|not|never|exists?|some|except|then)\b")
        .is_match(text)
}
