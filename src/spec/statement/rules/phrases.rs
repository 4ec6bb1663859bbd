//! The phrases that constrain an input, and what each means. Earlier rows take their words first.

use std::sync::LazyLock;

use regex::Regex;

use crate::spec::statement::pattern::compile;

/// In a template, `@` is what the sentence speaks of, and `$1` is the phrase's first group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// It rules out no input.
    Nothing,
    /// A formula, in the statement's names.
    Formula(&'static str),
    /// A formula of a number, or of a string's length if the sentence speaks of that.
    Bound(&'static str),
    /// A formula of a string's length.
    Length(&'static str),
    /// What follows a name in a spec. The first that the samples allow is taken.
    Property(&'static [&'static str]),
    Distinct,
    Permutation,
    /// Characters that a string may hold, with `-` for a range.
    Letters(&'static str),
    /// The literals or numbers in the phrase are what a value, or its letters, may be.
    Options,
    /// How often the phrase's literal occurs: a sign and a number.
    Occurs(&'static str),
    /// A bound on the sum of what the group `of` names, or of lengths, or of an unnamed count.
    Sum,
    /// An adjective of the graph.
    Graph(&'static str),
}

use Meaning::*;

pub const PHRASES: &[(&str, Meaning)] = &[
    (
        r"\b(?:it is )?not guaranteed\b.*|\bthere (?:is|are) no (?:additional |extra )?(?:bounds?|limits?|constraints?|restrictions?)\b.*",
        Nothing,
    ),
    (
        r"\b(?:not necessar(?:il)?y|possibly|may be|can be|need not be) (?:pairwise )?(?:distinct|different|unique|connected|simple|sorted|empty|equal|the same|negative|zero)",
        Nothing,
    ),
    (
        r"\b(?:numbered|indexed|enumerated|labell?ed|numerated)\b[a-z ]*?(?:between <MATH> to <MATH>|<MATH> (?:to|through) <MATH>|<MATH>)",
        Nothing,
    ),
    (
        r"\b(?:in (?:an? )?(?:any|arbitrary|random|no particular) order|separated (?:by|with) [a-z ]*?spaces?|without (?:any )?spaces|no spaces|one per line)",
        Nothing,
    ),
    (
        r"\b(?:without|no|not (?:have|contain)) (?:any )?(?:extra )?leading (?:zeroe?s?|[$`]0[$`] ?'?s?)",
        Nothing,
    ),
    (
        r"(?:where )?\$\|[^$=<>]*\$ (?:is|are|denotes?|means|represents?) the lengths? of .*",
        Nothing,
    ),
    (
        r"\b(?:sums? of|total(?: sum of| value of)?) (?:(?:all|the|values?|of|numbers|integers) )*(?P<of><MATHS>)[^$]*?(?:<MATH> <TESTS>[^$]*?)?(?:and (?:the )?sum of (?:all )?(?P<also><MATH>)[^$]*?)?(?:at most|(?P<less>less than)) (?P<most><MATH>)",
        Sum,
    ),
    (
        r"\b(?:(?:total|summary|combined|overall) length|sum of (?:all |the |strings? )*lengths?)(?P<lengths>)[^$]*?(?:(?P<of><MATHS>)[^$]*?)?at most (?P<most><MATH>)",
        Sum,
    ),
    (
        r"\btotal (?:number|amount) of (?P<things>[a-z]+)[^$]*?(?:<MATH>[^$]*?)?at most (?P<most><MATH>)",
        Sum,
    ),
    (
        r"\b(?:forms?|is|are|describes?|represents?|make up|defines?|specif(?:y|ies)|constitutes?|corresponds? to)(?: an?)? (?:valid |correct |undirected |connected |rooted |weighted )*tree\b(?: (?:with root|rooted at) (?:vertex |node )?\$1\$)?|\b(?:exactly \$1\$|a unique) (?:simple )?(?:path|way|route) between (?:any|every|each) \$2\$ [a-z]+",
        Graph("tree"),
    ),
    (
        r"\b(?:no|not (?:contain|have)|without|neither) (?:any )?(?:(?:self-)?loops?,? (?:or|and|nor) (?:no )?(?:multiple|multi|parallel|duplicate|repeated|double)[- ]?<EDGES>|(?:multiple|multi|parallel|duplicate|repeated|double)[- ]?<EDGES>,? (?:or|and|nor) (?:no )?(?:self-)?loops?)|\bsimple\b",
        Graph("simple"),
    ),
    (
        r"\b(?:no|not (?:contain|have)|without) (?:any )?(?:multiple|multi|parallel|duplicate|repeated|double)[- ]?<EDGES>|\bat most \$1\$ (?:direct )?<EDGES> (?:between|connect\w*) (?:each |any |every |the same )?\$2\$ [a-z]+|\b(?:between )?(?:each|any|every) \$2\$ [a-z]+,? (?:there (?:is|can be|exists)|(?:is|are|can be) connected (?:by|with)) at most \$1\$ [a-z]+|\b(?:no [a-z]+ (?:is|will be) (?:listed|given|mentioned) (?:twice|more than once)|(?:each|any|every) (?:<EDGES>|(?:unordered )?pair|\$2\$)[a-z ]* (?:at most|no more than|exactly) once|no (?:<EDGES>|pair)[a-z ]* (?:twice|more than once)|no (?:\$2\$ )?[a-z]+ (?:which |that )?connect\w* the same \$2\$ [a-z]+)|\bat most \$1\$ [a-z ]+ between (?:any |each |every )?\$2\$ [a-z]+|\b(?:for )?(?:each|any|every) \$2\$ [a-z]+(?: <MATH>)?,? there (?:is|can be) at most \$1\$ [a-z]+(?: between (?:them|<MATHS>))?",
        Graph("unrepeated"),
    ),
    (
        r"\b(?:no|not (?:contain|have)|without) (?:any )?(?:self-)?loops?|\bno <EDGES> [a-z ]* itself|\b(?:connects|between) \$2\$ (?:distinct|different) [a-z]+|\bfrom an? [a-z]+ to another [a-z]+",
        Graph("loopless"),
    ),
    (
        r"\b(?:(?:is|are) (?:an? )?|and )connected(?: graph| undirected graph| *,| +and| *$)|\b(?:travel|get|go|reach(?:ed|able)?|move|path|route|way)\b[a-z ]*?(?:(?:from )?\b(?:any|every|each) [a-z]+ (?:to|from) (?:any|every|each|all)(?: other)?(?: [a-z]+)?|between (?:any|every|each|all) (?:\$2\$ )?[a-z]+)(?: (?:using|by|via|along|through) [a-z ]*)?|\b(?:any|every|each) [a-z]+ (?:<MATH> )?(?:can be reached|is reachable) from (?:[a-z]+ \$1\$)?[a-z ]*|\b(?:travel|get|go) from [^ ]+(?: \$1\$)? to (?:all|any|every) other [a-z]+|\b(?:any|every|each) \$2\$ [a-z]+ (?:is|are) connected\b[a-z ]*|\b(?:path|route) from the [a-z]+ to (?:all|every|any|each)(?: other)? [a-z]+",
        Graph("connected"),
    ),
    (
        r"\bacyclic\b|\b(?:no|not (?:contain|have)|without) (?:any )?(?:directed )?cycles?",
        Graph("acyclic"),
    ),
    (
        r"\bpermutations?\b(?: of (?:the |all )?(?:integers |numbers )?(?:(?:length|size) <MATH>|between \$[01]\$ to <MATH>|\$[({]?[01],[^$]*\$))?",
        Permutation,
    ),
    (
        r"\b(?:each|every|all) (?:integer|number|value)s? between \$1\$ to <MATH> (?:[a-z]+ |<MATH> ){0,5}exactly once|\$1,(?:2,)?\.\.\.,\w\$ exactly once",
        Permutation,
    ),
    (
        r"\b(?:sorted in |in )?(?:the |a )?(?:non-decreasing|non-descending)(?: order)?",
        Property(&["is non-decreasing"]),
    ),
    (
        r"\b(?:sorted in |in )?(?:the |a )?(?:non-increasing|non-ascending)(?: order)?",
        Property(&["is non-increasing"]),
    ),
    (
        r"\b(?:sorted in |in )?(?:the |a )?(?:strictly )?(?:increasing|ascending)(?: order)?",
        Property(&["is increasing", "is non-decreasing"]),
    ),
    (
        r"\b(?:sorted in |in )?(?:the |a )?(?:strictly )?(?:decreasing|descending)(?: order)?",
        Property(&["is decreasing", "is non-increasing"]),
    ),
    (
        r"\b(?:pairwise |mutually )?(?:distinct|different|unique)\b(?: from each other)?|\bno (?:\$2\$ )?(?:of the |given )?[a-z]+ (?:(?:appears|occurs) (?:twice|more than once)|coincide|(?:are|is) (?:equal|the same|(?:located )?at the same [a-z]+)|(?:will )?(?:have|share|occupy|stand on|are centered at) (?:the same|identical|equal|a) (?:initial )?(?:coordinates?|positions?|location|point|square|cell))",
        Distinct,
    ),
    (
        r"\b(?:regular|balanced|correct) (?:bracket|parenthes[ie]s) (?:sequence|string)",
        Property(&["is balanced"]),
    ),
    (
        r"\b(?:is|are) (?:an? )?palindromes?\b",
        Property(&["is a palindrome"]),
    ),
    (
        r"\b(?:is|are|an?) (?:always |an? )?even\b(?: (?:number|integer)s?| *$|,| and)|\beven,? (?:[a-z]+ )?<NUMBERS>",
        Property(&["is even"]),
    ),
    (
        r"\b(?:is|are|an?) (?:always |an? )?odd\b(?: (?:number|integer)s?| *$|,| and)|\bodd,? (?:[a-z]+ )?<NUMBERS>",
        Property(&["is odd"]),
    ),
    (
        r"\bprimes?\b(?: numbers?| integers?| *$|,| and)",
        Property(&["is prime"]),
    ),
    (
        r"\b(?:multiples? of|divisible by) \$([^$]+)\$",
        Formula("@%($1)=0"),
    ),
    (
        r"\b(?:with |has |have |given )*(?:at most |exactly |to )?\$(\d+)\$ (?:digits?|decimals?|(?:decimal )?places?) (?:after|following) (?:the )?(?:decimal )?(?:point|dot)|\b(?:at most |exactly |to )?\$(\d+)\$ decimal (?:places|digits)",
        Property(&["has $1$2 decimals"]),
    ),
    (
        r"\bexactly \$(?P<n>\d+|[kK])\$ (?:<LETTERS> |occurrences? of |cells? )?(?P<of><QUOTE>)(?: ?'?s\b)?",
        Occurs("="),
    ),
    (
        r"\bat least \$(?P<n>[^$]+)\$ (?:<LETTERS> |occurrences? of |cells? )?(?P<of><QUOTE>)(?: ?'?s\b)?",
        Occurs(">="),
    ),
    (
        r"(?P<of><QUOTE>) (?:occurs|appears) exactly once",
        Occurs("="),
    ),
    (
        r"(?P<of><QUOTE>) (?:occurs|appears) at least once",
        Occurs(">="),
    ),
    (
        r"\bat least \$1\$ (?:query|operation|event) (?:of|in|with|has|is of) (?:the )?(?:(?:type|kind|format) (?P<of>[$`][^$`]+[$`])|(?P<nth>first|second|third|\$\d\$)(?:-\w\w)? (?:type|kind|format))",
        Occurs(">="),
    ),
    (
        r"\bbetween [$`]([a-zA-Z])[$`] to [$`]([a-zA-Z])[$`]|\bbetween `(\d)` to `(\d)`|\bdigits between \$(\d)\$ to \$(\d)\$|\$([aA])(?:-|\.\.\.)([zZ])\$|`(\w)`(?: —|(?:, `\w`)*, \$\.\.\.\$,?(?: or| and)?) `(\w)`",
        Letters("$1$3$5$7$9-$2$4$6$8${10}"),
    ),
    (
        r"<QUOTES>|\b(?:<LETTERS>|of|is|are|either|equals?|equal to) (?:either |only )?\$\d+(?:,\d+)*\$(?: ?'?s\b)?,? (?:and|or) \$\d+\$(?: ?'?s\b)?",
        Options,
    ),
    (
        r"\b(?:lowercase|small) (?:and|or|and/or) (?:uppercase|capital)|\b(?:uppercase|capital) (?:and|or|and/or) (?:lowercase|small)",
        Letters("a-zA-Z"),
    ),
    (
        r"\b(?:lowercase|small (?:english |latin )?letters?)",
        Letters("a-z"),
    ),
    (
        r"\b(?:uppercase|(?:capital|large|big) (?:english |latin )?letters?)",
        Letters("A-Z"),
    ),
    (
        r"\bbinary (?:strings?|sequence|digits)|\bzeroe?s (?:and|or) ones|\bones (?:and|or) zeroe?s",
        Letters("01"),
    ),
    (
        r"\b(?:of|only|and|or|are|is an?|an?|,|decimal) digits?\b",
        Letters("0-9"),
    ),
    (r"\bquestion marks?", Letters("?")),
    (
        r"\bat most \$([^$]+)\$ (?:by|in) (?:their |its |the )?absolute values?|\babsolute values?[a-z ]* at most \$([^$]+)\$",
        Bound("-($1$2)<=@<=$1$2"),
    ),
    (
        r"\b(?:between|at least) \$(-?\d[^$]*)\$,? (?:to|and at most) \$([^$]+)\$",
        Bound("$1<=@<=$2"),
    ),
    (r"\bat most \$([^$]+)\$", Bound("@<=$1")),
    (r"\bat least \$([^$]+)\$", Bound("$1<=@")),
    (r"\bless than \$([^$]+)\$", Bound("@<$1")),
    (r"\b(?:greater|larger) than \$([^$]+)\$", Bound("$1<@")),
    (
        r"\b(?:length|size)s? (?:of |is |exactly |equal to )*\$([^$<>=]+)\$|\$([^$<>=]+)\$-(?:character|letter|digit)\b|\b(?:of|has|have|contains?|with|exactly) \$([^$<>=]+)\$ (?:[a-z]+ )?(?:characters|letters|symbols)\b",
        Length("@=$1$2$3"),
    ),
    (
        r"\b(?:equal|same) (?:lengths?|in length)|\b(?P<if_lengths>are) (?:equal|the same)\b",
        Length("="),
    ),
    (r"\bodd[- ]length", Length("@%2=1")),
    (r"\beven[- ]length", Length("@%2=0")),
    (r"\bnon-empty\b|\bnot empty\b", Length("1<=@")),
    (r"\bnon-negative\b", Bound("0<=@")),
    (r"\b(?:positive|natural)\b", Bound("1<=@")),
    (r"\bnon-zero\b", Formula("@!=0")),
    (
        r"\b(?:is|are|equals?) (?:equal to |exactly )?\$([^$<>=]+)\$ *$",
        Bound("@=$1"),
    ),
];

pub fn table() -> &'static [(Regex, Meaning)] {
    static TABLE: LazyLock<Vec<(Regex, Meaning)>> = LazyLock::new(|| {
        PHRASES
            .iter()
            .map(|&(words, meaning)| (compile(words), meaning))
            .collect()
    });
    &TABLE
}
