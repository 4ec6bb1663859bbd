//! Whether words that no phrase took may still rule out some input.

use crate::spec::statement::pattern::pattern;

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
    do does so similarly again finally known kind kinds type types format formats -st -nd -rd indices index set either position cell strictly $2$ testcase";

/// The words of `text` that are neither fillers nor in `known`.
pub fn only_fillers(text: &str, known: &str) -> bool {
    let within = |list: &str, word: &str| {
        list.split(|c: char| c.is_whitespace() || ",:;".contains(c))
            .any(|own| own.trim_end_matches('s') == word.trim_end_matches('s'))
    };
    let mut words = pattern!(r"<MATH>|<QUOTE>|[^\s,:;—().]+")
        .find_iter(text)
        .map(|word| word.as_str());
    words.all(|word| {
        word == "'s" || within(FILLERS, word) || (within(known, word) && !may_constrain(word))
    })
}

/// It says outright that something is promised.
pub fn promises(text: &str) -> bool {
    let follows = pattern!(concat!(
        r"\b(?:under|within|with) (?:the |these )?(?:given |problem(?:'s)? )?(?:constraints|restrictions)|\bconstraints (?:of this problem )?guarantee",
        r"|\b(?:can|may) be (?:shown|proved|proven|guaranteed)|\bnot guaranteed|\b(?:if|whether|or|which) it is guaranteed",
    ));
    pattern!(r"\bguarant|\b(?:may|can) (?:safely )?assume|\bensured").is_match(text)
        && !follows.is_match(text)
}

/// A story also asks for what is "guaranteed to" happen, and says what to assume of its players.
pub fn promises_in_story(text: &str) -> bool {
    let outright = pattern!(r"\b(?:is|also) guarant\w+|\bguarant\w+,? that|^guarant")
        .is_match(text)
        && !text.contains("guaranteed to");
    sets_apart(text) || promises(text)
        && (outright || (text.contains("assume") && pattern!(r"\b(?:input|given|distinct|different|unique|exists?|always|connected|never|no \$2\$|at (?:most|least)|exactly)\b|[<>]").is_match(text)))
}

/// "No two lamps are at the same point", as a fact and not as something to bring about.
fn sets_apart(text: &str) -> bool {
    let demands = pattern!(
        r"\b(?:that|if|when|where|whether|must|should|can|may|will|find|wants?|choose|place|put|make)\b"
    );
    pattern!(r"\bno \$2\$ .*\b(?:same|equal|coincide)\b|\bat (?:pairwise )?(?:distinct|different) (?:integer )?(?:points|positions|coordinates|locations)\b").is_match(text)
        && !demands.is_match(text)
}

pub fn says_it_occurs(text: &str) -> bool {
    let occurs = pattern!(
        r"<QUOTE> (?:is in|is present|occurs|appears)|\b(?:contains?|has|there is) (?:an? |the |both )?(?:[a-z]+ )?<QUOTE>"
    );
    occurs.is_match(text) && !pattern!(r"\b(?:only|if|or|may|can)\b").is_match(text)
}

/// Where a sentence starts to say the same in other words.
pub fn restatement(text: &str) -> Option<usize> {
    pattern!(r"(?:^ *|, +)(?:that is|in other words|(?:more )?formally|so,|(?:this|that|it) (?:also )?means)").find(text).map(|words| words.start())
}

/// It tells what a value means: "If $c=0$, the node has no coin".
pub fn explains(text: &str) -> bool {
    let tells = pattern!(
        r"^(?:[a-z ]*, )?(?:if|otherwise)\b|\b(?:means?|denotes?|stands? for|represents?|corresponds? to|indicates?)\b|[`$] if\b"
    );
    let binds = pattern!(
        r"\b(?:distinct|different|at least|at most|exactly|once|must|always|only|exceed)\b|between \$\d|\$[^$]*(?:<=?[^$]*<|!=)[^$]*\$|then \$[^$]*[<>]"
    );
    tells.is_match(text) && !binds.is_match(text) && !restricts_in_passing(text)
}

/// Whether the rest of a sentence that was read as "the graph is simple", or the like, says more.
pub fn says_more_of_graph(rest: &str) -> bool {
    let rest =
        pattern!(r"\b(?:guarant\w*|assume|all|every|always|same|reach\w*|exists?)\b|\$[2GT]\$")
            .replace_all(rest, "");
    may_constrain(&rest) || pattern!(r"\$|\b(?:bipartite|planar|cactus|regular|complete|binary|degree|strongly|after|moment|quer(?:y|ies)|cycles?|loops?)\b").is_match(&rest)
}

/// In a sentence that brings in values, and is otherwise free to explain them in any words.
pub fn restricts_in_passing(text: &str) -> bool {
    promises(text)
        || pattern!(concat!(
            r"\[picture\]|\b(?:in such a way|exactly once|no \$2\$|sorted|chronological|convex|(?:counter-?)?clockwise|valid\b|correct\b",
            r"|first <MATH> (?:[a-z]+ ){0,2}letters|power of|coprime|symmetric|format [`$]|in (?:the )?order of (?:in|de)creas)",
        ))
        .is_match(text)
}

/// In a sentence of the input section that brings in no values.
pub fn may_constrain(text: &str) -> bool {
    restricts_in_passing(text)
        || pattern!(concat!(
            r"\b(?:distinct|different|unique(?:ly)?|same|twice|once|exactly|at least|at most|exceeds?|(?:more|less|greater|larger) than|no|not|never|none|neither|cannot",
            r"|always|must|exists?|connected|permutation|prime|even|odd|divisible|positive|negative|non-\w+|between <MATH>|sum|total|equal|reach\w*",
            r"|coincide|intersect|overlap|(?:starts?|begins?|ends?) with|satisf\w+|within|inside|belongs?|lies?|such that)\b|^\s*(?:all|every)\b|\$[^$]*[<>][^$]*\$",
        ))
        .is_match(text)
}

/// It allows something, or explains the format, whatever words it uses.
pub fn is_harmless(text: &str) -> bool {
    let is_advice = pattern!(concat!(
        r"%\s?(?:\$?lld|i64d|\$I 64)|\bspecifi(?:er|cator)\b|\b(?:64|32)\$?-bit [a-z ]*(?:in c|types?\b)|\bfast(?:er)? (?:input|i/o)|\bpretests?\b|\bhacks?\b|\bsee (?:the )?(?:sample|example|note)",
        r"|^all [^<>=]* (?:are|is) (?:an )?integers?$|\bindependent\b|\b(?:is|are) the root\b|\bnot (?:contain|have) any other\b|\bno other (?:characters|symbols)",
        r"|\b(?:empty|blank) line|(?:-way|bidirectional|case-sensitive)(?: [a-z]+)? *$|\bscore\b|\bsubtask|\bone of the formats\b",
        r"|^(?:each|every|the) (?:test|input)(?: file| data)? <HAS> (?:multiple|several|one or (?:more|several))|\bdescriptions? of (?:the )?(?:<MATH> )?<TESTS> follows?",
    ));
    (is_advice.is_match(text) && !(promises(text) && text.contains("answer"))) || allows(text)
}

/// It says what may happen, and forbids nothing.
pub fn allows(text: &str) -> bool {
    let allows = pattern!(
        r"\b(?:may|can|could|might)(?: also)? (?:[a-z]+ )?(?:be|have|contain|coincide|repeat|appear|occur|overlap|intersect|touch|connect|exist|differ|lie|share|go|lead)\b|\bis possible that|\b(?:is|are) allowed\b|\bnot (?:necessar|have to)"
    );
    let denies = pattern!(r"\b(?:no|not|never|only|at most|at least|any|every|each)\b");
    text.starts_with("it is allowed")
        || (allows.is_match(text)
            && !promises(text)
            && (!denies.is_match(text) || text.contains("not necessar")))
}

/// Its phrases hold only in part, or not at all.
pub fn is_conditional(text: &str) -> bool {
    pattern!(r"\b(?:if|unless|when|whenever|otherwise|no|not|never|exists?|some|except|then)\b")
        .is_match(text)
}
