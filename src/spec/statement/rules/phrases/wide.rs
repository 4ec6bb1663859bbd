//! Phrases that hold the words of shorter ones, and so come first: remarks, quantifiers and sums.

use super::Meaning::{self, *};

pub const PHRASES: &[(&str, Meaning)] = &[
    (
        r"\b(?:it is )?not guaranteed\b.*|\bthere (?:is|are) no (?:additional |extra )?(?:bounds?|limits?|constraints?|restrictions?)\b.*",
        Nothing,
    ),
    (
        r"\b(?:some (?:[a-z]+ ){0,3})?(?:not necessar(?:il)?y|possibly|(?:may|can|might) be|(?:need|may|might) not be|not (?:required|have|need) to be) (?:pairwise |all )?(?:distinct|different|unique|connected|simple|sorted|empty|equal|the same|negative|zero|symmetric)",
        Nothing,
    ),
    (
        r"\bfor <EVERY> (?:integer )?\$\w\$ between \$(?P<low>\d)\$ to \$(?P<high>[^$]+)\$,? there (?:is|exists) [a-z ]*\$\w\$ such that \$\w_\w=\w\$",
        Repeats,
    ),
    (
        r"\bfor <EVERY> (?:integer |number |value )?\$\w\$ between \$(?P<low>\d)\$ to \$(?P<high>[^$]+)\$,? there (?:is|are) (?P<sign>exactly|at least|at most) \$(?P<times>[^$]+)\$ [a-z ]+ (?:number|value|equal(?: to)?) \$\w\$ *$",
        Repeats,
    ),
    (
        r"\bfor <EVERY> (?:integer )?\$\w(?:\(1<=\w<=[^$]+\))?\$ *,? there (?:is|are) at most \$(?P<times>[^$]+)\$ (?:indices|integers|positions) \$\w\$ such that \$\w_\w=\w\$",
        Repeats,
    ),
    (
        r"\bthere (?:is|are|exists?) no (?:(?:pair|\$2\$|index|indices|integers?|of|distinct) )*<MATHS> +such that \$([^$<>=!]+_[^$<>=!]+)=([^$<>=!]+)\$ *$",
        Equation("$1!=$2"),
    ),
    (
        r"\bthere (?:is|exists) (?:an?|some|at least \$1\$|exactly \$1\$) (?:index |position |integer )?\$[ijk]\$ +(?:such that|with|for which) \$(?P<test>[^$,]*_[^$,]*[<>=][^$,]*)\$ *$|\$(?P<same>[^$,]*_[^$,]*[<>=][^$,]*)\$ (?:holds )?for (?:some|at least \$1\$|exactly \$1\$) (?:index )?\$[ijk]\$ *$",
        SomeIndex,
    ),
    (
        r"\bfor <EVERY> (?:integers? |valid |the |index )?\$[ij]\$(?: between <MATH> to <MATH>)?|^ *\$[ij]\$ is <MATH> or <MATH> *$|\bfor <EVERY> (?:point|vertex|\$2\$ (?:points|indices))\b",
        Nothing,
    ),
    (
        r"\bin (?:the )?chronological order|\bchronologically",
        InTimeOrder,
    ),
    (
        r"\b(?:numbered|indexed|enumerated|labell?ed|numerated|denote [a-z]+ (?:with|by))\b[a-z ]*?(?:between <MATH> to <MATH>|<MATH> (?:to|through) <MATH>|<MATH>)",
        Nothing,
    ),
    (
        r"\b(?:in (?:an? )?(?:any|arbitrary|random|no particular|no specific) order|are not (?:directed|oriented)|separated (?:by|with) [a-z ]*?spaces?|if provided|in this (?:version of the )?problem|without (?:any )?spaces|no spaces|one per line)",
        Nothing,
    ),
    (
        r"\b(?:without|no|not (?:have|contain)) (?:any )?(?:extra |unnecessary )?leading (?:zeroe?s?|[$`]0[$`] ?'?s?)|\bfirst +digit(?: of (?:the )?(?:[a-z]+ ?)?(?:<MATH>)?)? is not (?:a )?zero|\bdoes not (?:start|begin) with (?:a )?zero|\bleading zeroe?s are not allowed|\bno [a-z]+ (?:starts|begins) with (?:an? |the )?(?:digit )?(?:zero|[$`]0[$`])",
        NoLeadingZero,
    ),
    (
        r"(?:where )?\$\|[^$=<>]*\$ (?:is|are|denotes?|means|represents?) the lengths? of .*",
        Nothing,
    ),
    (
        r"\b(?:sums? of|total(?: sum of| value of)?) (?:(?:all|the|values?|of|numbers|integers) )*(?P<of><MATHS>)[^$]*?(?:(?:<MATH> <TESTS>|over all \$i\$)[^$]*?)?(?:(?:and|as well as) (?:the )?sum of (?:all |the |values |of )*(?P<also><MATH>)[^$]*?)?<LIMIT>",
        Sum,
    ),
    (
        r"\b(?:(?:total|summary|combined|overall|sum of (?:all |the |total )*)(?: ?(?:string|word)s?)? ?)(?P<lengths>(?:lengths?|number of <LETTERS>)[^$]*?)(?:(?P<of><MATHS>)[^$]*?(?:and the (?:sum of (?:the )?|total )lengths? of [a-z ]*(?P<also><MATH>)[^$]*?)?)?<LIMIT>",
        Sum,
    ),
    (
        r"\b(?:total|sum of) (?P<things>[a-z ]+?)(?:<MATH> <TESTS>[a-z ]*?)?<LIMIT>",
        Sum,
    ),
    (
        r"\bthere (?:is|are) (?P<sign>at least|at most|exactly) (?P<most><MATH>) (?P<counted>[a-z ]+?) in total *$",
        Sum,
    ),
    (
        r"\b(?:the )?degree of <EVERY> [a-z]+(?: (?:in|of) the (?:given )?[a-z]+)? (?:is )?at most \$(\d+)\$|\b<EVERY> [a-z]+ has (?:a )?degree (?:of )?at most \$(\d+)\$|\b<EVERY> (?:vertex|node|city|town|village|room) (?:has|is (?:directly )?connected (?:to|with)) at most \$(\d+)\$ (?:neighbou?rs|other [a-z]+|(?:adjacent|incident) [a-z]+)",
        Degree,
    ),
    (
        r"\b<EVERY> (?P<each>[a-z]+) <HAS> (?P<sign>at least|at most|exactly) \$(?P<times>[^$]+)\$ (?P<things>[a-z]+) *$",
        PerValue,
    ),
    (
        r"\b(?P<sign>at least|at most|exactly) \$(?P<times>[^$]+)\$ (?P<things>[a-z]+)(?: (?:of )?[a-z]+)? (?:of|at|in) <EVERY> (?:of the <MATH> )?(?P<each>[a-z]+) *$",
        PerValue,
    ),
    (
        r"\b(?:there (?:are|will be) )?no \$3\$ (?:[a-z-]+ |<MATH> ){0,7}?(?:(?:on|at|in) (?:the same|a single|a common|one|a)(?: straight)? line|col+inear)\b",
        NoThreeOnALine,
    ),
    (
        r"\b(?:strictly )?convex\b(?: <MATH>-gon)?|\b(?:the |an? )?(?:clockwise or )?(?:counter-?|anti-?)?clockwise(?: order| direction)?|\bnon-?degenerate\b|\b(?:interior|internal) angles? [a-z ]*(?:<MATH> )?[a-z ]*less than (?:\$180\$ degrees|\$pi\$)",
        Convex,
    ),
];
