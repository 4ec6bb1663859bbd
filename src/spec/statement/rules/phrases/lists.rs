//! Phrases about the values of a list together.

use super::Meaning::{self, *};

pub const PHRASES: &[(&str, Meaning)] = &[
    (
        r"\$([A-Za-z])\$ is an? (?:permutation|rearrangement|anagram) of (?:the [a-z]+ )?\$([A-Za-z])\$",
        TwoLists("is a permutation of"),
    ),
    (
        r"\$([A-Za-z])(?:_[ijk])?\$ (?:is|<OCCURS>) in (?:the [a-z]+ )?\$([A-Za-z])\$ *$",
        TwoLists("has only values of"),
    ),
    (
        r"\b(?:valid |correct )?permutations?\b(?: of (?:the |all )?(?:integers |numbers )?(?:(?:length|size) <MATH>|between \$[01]\$ to <MATH>|\$[({]?[01],[^$]*\$))?",
        Permutation,
    ),
    (
        r"\b<EVERY> (?:integer|number|value)s? between \$1\$ to \$(?P<last>[^$]+)\$ (?:[a-z]+ |<MATH> ){0,5}exactly once|\$1,(?:2,)?\.\.\.,\w\$ exactly once|\beach of (?:<QUOTE>|[, ]|\$\.\.\.\$|and)+ exactly once|\beach of them <OCCURS> exactly once",
        Permutation,
    ),
    (
        r"\b(?:for )?<EVERY> (?:[a-z]+ ){0,3}?(?:\$\w\$ )?between \$(?P<low>\d)\$ to \$(?P<high>[^$]+)\$,? (?:[a-z]+ |<MATH> ){0,7}?(?P<sign>at least|at most|exactly) <OFTEN>",
        Repeats,
    ),
    (
        r"\b<EVERY> <RECURS> at most (?P<often>twice|\$(?P<times>[^$]+)\$ times)",
        Repeats,
    ),
    (
        r"\bno <RECURS> more than (?P<often>twice|\$(?P<times>[^$]+)\$ times)",
        Repeats,
    ),
    (
        r"\ball (?:[a-z]+ |<MATH> ){1,6}?not equal \$-1\$ are (?:pairwise )?(?:distinct|different)",
        OfList("@ has each of 0..10^18 at most once"),
    ),
    (
        r"\ball (?:[a-z]+ |<MATH> ){1,6}?not equal \$0\$ are (?:pairwise )?(?:distinct|different)|\b(?:all|the) (?:non-zero|positive) <NUMBERS> are (?:pairwise )?(?:distinct|different)|\beach (?:non-zero|positive) <NUMBERS> <OCCURS> [a-z ]*at most once",
        OfList("@ has each of 1..10^18 at most once"),
    ),
    (
        r"\bno \$2\$ (?:consecutive|adjacent|neighbou?ring) (?:<LETTERS>|<NUMBERS>)(?: (?:of|in) <MATH>)? are (?:equal|the same)|\b(?:\$2\$ )?(?:consecutive|adjacent|neighbou?ring) (?:<LETTERS>|<NUMBERS>)(?: (?:of|in) <MATH>)? are (?:different|distinct)",
        OfList("@_i != @_{i+1}"),
    ),
    (
        r"\b(?:the )?first <NUMBERS>(?: (?:of|in) (?:the [a-z]+|<MATH>))? (?:is|equals)(?: always)?(?: equal)? \$(-?\d+)\$ *$",
        OfList("@_1 = $1"),
    ),
    (
        r"\b(?:an? |the )?(?:equal|same) number of (?:zeroe?s and ones|ones and zeroe?s)|\bnumber of (?:zeroe?s|ones) (?:equals|is equal to) the number of (?:zeroe?s|ones)",
        OfList("count(@, `0`) = count(@, `1`)"),
    ),
    (
        r"\bequal number of (?:even and odd|odd and even) <NUMBERS>",
        OfList("count(@ % 2 = 0) = count(@ % 2 = 1)"),
    ),
    (
        r"\bat least \$2\$ (?:different|distinct) (?:<LETTERS>|<NUMBERS>)|\bnot all (?:[a-z]+ |<MATHS> ){1,5}?are (?:the same|equal) *$|\bexists? [a-z ]*(?:<MATH> [a-z ]*){0,3}that \$\w_[ij]!=\w_[jk]\$",
        Varied,
    ),
    (
        r"\bat least \$1\$ (?:(?:of )?(?:the )?(?:[a-z]+ )?<MATHS>|(?:of the )?<NUMBERS>(?: of (?:the [a-z]+|<MATH>))?) (?:is (?:positive|negative|odd|even|non-zero|not (?:equal to )?zero|(?:strictly )?greater than \$(?P<above>[^$]+)\$) *$)|\bat least \$1\$ (?:positive|negative|odd|even|non-zero) <NUMBERS>(?: in (?:the [a-z]+|<MATH>))? *$|\bnot all (?:of )?(?:the )?(?:<MATHS>|<NUMBERS>) are zero(?:e?s)?",
        SomeValue,
    ),
    (
        r"(?:\bat least \$1\$ (?:(?:of )?(?:the )?<MATHS>|(?:of the )?<NUMBERS>) (?:is not|cannot be)|\bnot all (?:of )?(?:the )?(?:<MATHS>|<NUMBERS>) are|\$[^$<>=]+\$ and <MATH> are not (?:both|all)) (?:equal )?\$(?P<other>-?\d+)\$ *$",
        SomeValue,
    ),
    (
        r"\b(?:an? )?(?:integer )?power of \$(\d+)\$",
        Property(&["is a power of $1"]),
    ),
    (
        r"\b(?:sorted in |in )?(?:the |a )?(?:non-decreasing|non-descending|not decreasing)(?: order)?|\bin sorted order|\bdo(?:es)? not decrease *$|\b<EVERY> (?:next )?[a-z]+ is (?:not|no) (?:less|smaller) than the previous(?: one)? *$|\b(?:is|are) sorted *$|\bfrom (?:the )?(?:smallest|lowest) to (?:the )?(?:largest|highest|greatest)",
        Property(&["is non-decreasing"]),
    ),
    (
        r"\b(?:sorted in |in )?(?:the |a )?(?:non-increasing|non-ascending)(?: order)?",
        Property(&["is non-increasing"]),
    ),
    (
        r"\b(?:sorted in |in (?:the )?order of |in )?(?:the |a )?(?:strictly )?(?:increasing|ascending)(?: order)?|\b<EVERY> (?:next )?[a-z]+ is (?:strictly )?(?:greater|larger) than the previous(?: one)? *$",
        Property(&["is increasing", "is non-decreasing"]),
    ),
    (
        r"\b(?:sorted in |in (?:the )?order of |in )?(?:the |a )?(?:strictly )?(?:decreasing|descending)(?: order)?",
        Property(&["is decreasing", "is non-increasing"]),
    ),
    (
        r"\bno \$2\$ (?:of the )?(?:[a-z]+ ){1,2}?(?:will |are |is )?(?:(?:have|share|occupy|located|stands?|lie|situated|placed|centered|be|are|is)(?: at| in| on)?|at|in|with|of) (?:the same|identical|equal|a|one) (?:initial )?(?P<what>[a-z]+)",
        Distinct,
    ),
    (
        r"\b(?:pairwise |mutually )?(?:distinct|different|unique)\b(?: from each other)?|\b(?:without|no|not (?:contain|have)(?: any)?) (?:repetitions?|repeats|duplicates|repeating|(?:repeated|duplicate) <NUMBERS>)|\bdo not repeat *$|\b(?:there (?:is|can be) )?at most \$1\$ [a-z]+(?: [a-z]+)? (?:at|in|on) <EVERY> (?:point|position|coordinate|cell)\b|\b<EVERY> (?:point|position|cell) <HAS> at most \$1\$ [a-z]+ *$|\ball (?:the )?<NUMBERS> <OCCURS> exactly once|\bno \$2\$ (?:of them )?are (?:equal|the same)|\bno (?:\$2\$ )?(?:of the |given )?[a-z]*,? ?(?:<OCCURS> (?:twice|more than once)|coincide|(?:are|is) (?:equal|the same))|\bno (?:\$2\$ )?(?:equal|identical) |\b(?:each|every) (?:ordered )?[a-z]+ (?:<MATH> )?<OCCURS> [a-z ]*at most once|\bdoes not coincide with (?:the )?[a-z]+ (?:one|[a-z]+ *$)|\bno (?:\$2\$ )?(?:ends|end ?points)[a-z ]* coincide",
        Distinct,
    ),
];
