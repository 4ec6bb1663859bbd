//! Phrases about which symbols occur, how often and where.

use super::Meaning::{self, *};

pub const PHRASES: &[(&str, Meaning)] = &[
    (
        r"\b(?:at least \$1\$ <QUERY> (?:of|in|with)|(?:at least \$1\$|the first|the last) <QUERY> (?:has|(?:is|will be)(?: always)? of)) (?:the )?(?:(?:type|kind|format) ([$`][^$`]+[$`])|(first|second|third|\$\d\$)(?:-\w\w)? (?:type|kind|format))|\bat least \$1\$ (?:(?:type )?([$`][^$`]+[$`])|(first|second|third)[- ]type) <QUERY>",
        HasQuery,
    ),
    (
        r"\b(?:there )?(?:exists? |is |are )?(?P<sign>exactly|at least) \$(?P<n>\d+)\$ (?:(?:values )?of |[a-z ]*(?:<MATH> +)?such that )?\$(?P<in>\w+_(?:\w|\{i,?j\}))(?:=|\$ (?:is equal|are equal|is|equals?) )(?P<of>`[^`]`|\$?-?\d+\$)",
        Occurs("="),
    ),
    (
        r"\b(?:there )?exists? (?:an? |some )?(?:[a-z]+ )?\$\w\$ +such that \$(?P<in>\w+_\w)=(?P<of>-?\d+\$)",
        Occurs(">="),
    ),
    (
        r"\b(?:has|contains?) (?P<sign>exactly|at least|at most) \$(?P<n>\d)\$ (?P<class>uppercase|lowercase)(?: english| latin)? (?:letter|character)\b",
        Occurs("="),
    ),
    (
        r"\bat least \$(\d)\$ <LETTERS> (?:that (?:is|are) )?(?:not(?: equal)?(?: to)?|different from|other than) (`[^`]`)",
        OfList("count(@ != $2) >= $1"),
    ),
    (
        r"(?P<of>`[^`]`(?: and `[^`]`)?) (?:is|<OCCURS>) in (?:(?:the [a-z]+ )?\$(?P<in>[A-Za-z])\$|the string) *$",
        Occurs(">="),
    ),
    (
        r"\b(?P<sign>exactly|at least) \$(?P<n>[^$]+)\$ (?:<LETTERS> |occurrences? of |cells? (?:with |contains? |(?:is )?marked (?:with |as )?)?|of the <NUMBERS> (?:equals|is(?: equal)?) )?(?P<of><QUOTE>|\$[01]\$)(?: ?'?s\b)?",
        Occurs("="),
    ),
    (
        r"(?P<of><QUOTES>) (?:each )?<OCCURS> (?:in (?:<MATH>|the [a-z]+) )?(?P<sign>exactly|at least|at most) once",
        Occurs("="),
    ),
    (
        r"\bnumber of (?:(?:<LETTERS> )?(?P<of>`[^`]`)(?: <LETTERS>)?|(?P<noun>[a-z]+)(?: <CELLS>)?) (?:is )?(?P<sign>exactly|at least|at most) \$(?P<n>[^$]+)\$ *$",
        Occurs("="),
    ),
    (
        r"\b(?:number|value) (?P<of>\$-?\d+\$) <OCCURS> (?:in (?:<MATH>|the [a-z]+) )?(?P<sign>exactly|at least|at most) once",
        Occurs("="),
    ),
    (
        r"\b(?:not contain|contains no|that is not) (?:the |any )?(?:<LETTERS> )?(?P<of>`[^`]`) *$",
        Occurs("<"),
    ),
    (
        r"(?P<of><QUOTES>) (?:(?:does|do) not|never) <OCCURS>",
        Occurs("<"),
    ),
    (
        r"\b(?P<sign>exactly|at least|at most) \$(?P<n>[^$]+)\$ (?:<CELLS> (?:of the [a-z]+ )?(?:is (?:an? )?|painted |with )|[a-z]+ (?:is|has) an? )?(?P<noun>[a-z]+)(?: (?:<CELLS>|places?|seats?|vertex|node|cards?|tiles?))?(?: (?:in|on) the (?P<place>[a-z]+) *$)?",
        Occurs("="),
    ),
    (
        r"\bnot all (?:the )?<CELLS> are (?P<noun>[a-z]+) *$",
        NotAll,
    ),
    (
        r"\b(?:<CELLS> \$\([^$]+\$(?: and <MATH>)?|(?:top|upper)[- ]left (?:<CELLS> )?and (?:the )?(?:bottom|lower)[- ]right <CELLS>) (?:is|are|does not contain|contains?) (?:an? )?(?P<noun>[a-z]+)",
        Cells,
    ),
    (
        r"\b(?:first|last)(?: and (?:the )?last)? <LETTERS>(?: (?:of|in) (?:the )?(?:[a-z]+ ?)?(?:<MATH>)?)? (?:guaranteed )?(?:is|are|will(?: always)? be|(?:does not )?equals?)(?: not| always| equal)*(?: to)? (?:<LETTERS> )?<SYMBOL>(?: and <SYMBOL>)?(?:, respectively| *$)|\b(?:does not )?(?:starts?|begins?|ends?) with (?:an? |the )?(?:<LETTERS> )?<SYMBOL> *$",
        EndLetters,
    ),
    (
        r"\b(?:one of )?(?:the )?first \$([^$]+)\$ (?:[a-z]+ ){0,3}letters|\bfrom `[aA]` to the \$(\w)\$-th letter",
        FirstLetters,
    ),
    (
        r"\bbetween [$`]([a-zA-Z])[$`] to [$`]([a-zA-Z])[$`]|\bbetween `(\d)` to `(\d)`|\bdigits? between \$(\d)\$ to \$(\d)\$|\$([aA])(?:-|\.\.\.)([zZ])\$|`(\w)`(?: —|(?:, `\w`)*, \$\.\.\.\$,?(?: or| and)?) `(\w)`",
        Letters("$1$3$5$7$9-$2$4$6$8${10}"),
    ),
    (
        r"<QUOTES>|\b(?:<LETTERS>|numbers|of|is|are|either|only|equals?) (?:either |only )?\$-?\d+(?:,-?\d+)*\$ *,? +(?:and|or) (?:equals? )?\$-?\d+\$",
        Options,
    ),
    (
        r"\b(?:lowercase|small) (?:and|or|and/or) (?:uppercase|capital|large|big)|\b(?:uppercase|capital|large|big) (?:and|or|and/or) (?:lowercase|small)",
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
        r"\bbinary (?:strings?|sequence|digits)|\bzeroe?s? (?:and|or) ones?\b|\bones (?:and|or) zeroe?s",
        Letters("01"),
    ),
    (
        r"(?:\b(?:of|only|and|or|are|is|is an?|an?|decimal)|,) digits?\b",
        Letters("0-9"),
    ),
    (r"\bquestion marks?", Letters("?")),
    (
        r"\b(?:and|or) (?:an? )?(?:dots?|periods?)\b(?: signs?)?",
        Letters("."),
    ),
];
