//! Phrases about single values, or each value of a list.

use super::Meaning::{self, *};

pub const PHRASES: &[(&str, Meaning)] = &[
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
        r"\bnot (?:an? )?(?:multiples? of|divisible by) \$([^$]+)\$",
        Formula("@%($1)!=0"),
    ),
    (
        r"\b(?:divides|(?:is an?|are) divisors? of) \$([^$]+)\$",
        Formula("($1)%@=0"),
    ),
    (
        r"\b(?:can ?not|not) (?:be )?equal \$([^$<>=]+)\$ *$",
        Formula("@!=$1"),
    ),
    (
        r"\$(\w+)\$ and \$(\w+)\$ (?:are not (?:equal|the same)|do not coincide|differ) *$|\$(\w+)\$ (?:differs|is different) from \$(\w+)\$ *$",
        Equation("$1$3!=$2$4"),
    ),
    (
        r"\$(\w+)\$ and \$(\w+)\$ are (?:coprime|relatively prime)",
        Equation("gcd($1,$2)=1"),
    ),
    (
        r"\bno (?:[a-z]+ ){0,4}?(?:(?:(?:at|in) (?:the )?)?(?:point|cell)|at) (\$\([^$]+\$)|\b(?:point|cell) (\$\([^$]+\$) (?:is not (?:in|among) |does not contain an? [a-z]+)|\bnone of them is (?:located )?at (\$\([^$]+\$)",
        NotAt,
    ),
    (
        r"\b(?:multiples? of|divisible by) \$([^$]+)\$",
        Formula("@%($1)=0"),
    ),
    (
        r"(?:\b(?:with|has|have|given|precision|of|at most|exactly|to) )*\$(\d+)\$ (?:(?:decimal )?digits?|characters|decimals?|(?:decimal )?places?) (?:after|following) (?:the )?(?:decimal )?(?:point|dot)|\b(?:representable using )?(?:at most|exactly|to|with|has) \$(\d+)\$ decimal (?:places|digits)",
        Decimals,
    ),
];
