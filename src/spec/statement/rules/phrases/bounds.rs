//! Phrases that bound a number or a length. They are the shortest, and so come last.

use super::Meaning::{self, *};

pub const PHRASES: &[(&str, Meaning)] = &[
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
    (r"\b(?:greater|larger|more) than \$([^$]+)\$", Bound("$1<@")),
    (
        r"\b(?:length|size)s? (?:of |is |exactly |equal to )*\$([^$<>=]+)\$|\$([^$<>=]+)\$-(?:character|letter|digit)\b|\b(?:of|has|have|contains?|with|exactly) \$([^$<>=]+)\$ +(?:(?:english|latin|decimal) +)?(?:characters|letters|symbols|digits)\b",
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
        r"\b(?:is|are|equals?) (?:equal to |equal |exactly )?\$([^$<>=]+)\$ *$",
        Bound("@=$1"),
    ),
];
