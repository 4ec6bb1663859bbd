//! The phrases that constrain an input, and what each means. Earlier rows take their words first.

use std::sync::LazyLock;

use regex::Regex;

use crate::spec::statement::pattern::compile;

/// In a template, `@` is what the sentence speaks of, and `$1` is the phrase's first group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// It rules out no input.
    Nothing,
    /// An order in time, which rules out nothing unless the input holds times.
    InTimeOrder,
    /// A formula, in the statement's names.
    Formula(&'static str),
    /// A formula that has its subjects in it.
    Equation(&'static str),
    /// No point of the list is the one in the phrase.
    NotAt,
    /// A formula of a number, or of a string's length if the sentence speaks of that.
    Bound(&'static str),
    /// A formula of a string's length.
    Length(&'static str),
    /// What follows a name in a spec. The first that the samples allow is taken.
    Property(&'static [&'static str]),
    Distinct,
    Permutation,
    /// Not all of some values are zero.
    SomePositive,
    /// Characters that a string may hold, with `-` for a range.
    Letters(&'static str),
    /// The literals or numbers in the phrase are what a value, or its letters, may be.
    Options,
    /// A string holds only so many letters from the start of the alphabet.
    FirstLetters,
    /// A string of digits does not start with 0.
    NoLeadingZero,
    /// The first letter of a string, or its last, or both.
    EndLetters,
    /// The cells in the phrase hold the symbol that its `noun` stands for.
    Cells,
    /// The symbol `of`, or the one for `noun`, occurs `n` times or once. The sign is for a phrase that has none.
    Occurs(&'static str),
    /// Some line is of the kind that the phrase names.
    HasQuery,
    /// A bound on the sum of what `of` names, or of `lengths`, or of what the noun `things` stands for.
    Sum,
    /// How often each value occurs: from `low` to `high` if those are given, by `sign`, and so `often`.
    Repeats,
    /// A line about one list, whose name `@` is.
    OfList(&'static str),
    /// Not all of some values are equal.
    Varied,
    /// The words that stand in a spec between the phrase's two lists.
    TwoLists(&'static str),
    /// Points have no three on a line, or with `true` make a convex polygon.
    Figure(bool),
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
        r"\b(?:some (?:[a-z]+ ){0,3})?(?:not necessar(?:il)?y|possibly|(?:may|can|might) be|(?:need|may|might) not be|not (?:required|have) to be) (?:pairwise |all )?(?:distinct|different|unique|connected|simple|sorted|empty|equal|the same|negative|zero|symmetric)",
        Nothing,
    ),
    (
        r"\bfor <EVERY> (?:integer )?\$\w\$ between \$(?P<low>\d)\$ to \$(?P<high>[^$]+)\$,? there (?:is|exists) [a-z ]*\$\w\$ such that \$\w_\w=\w\$",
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
        r"\b(?:in (?:an? )?(?:any|arbitrary|random|no particular) order|separated (?:by|with) [a-z ]*?spaces?|if provided|in this (?:version of the )?problem|without (?:any )?spaces|no spaces|one per line)",
        Nothing,
    ),
    (
        r"\b(?:without|no|not (?:have|contain)) (?:any )?(?:extra |unnecessary )?leading (?:zeroe?s?|[$`]0[$`] ?'?s?)",
        NoLeadingZero,
    ),
    (
        r"(?:where )?\$\|[^$=<>]*\$ (?:is|are|denotes?|means|represents?) the lengths? of .*",
        Nothing,
    ),
    (
        r"\b(?:sums? of|total(?: sum of| value of)?) (?:(?:all|the|values?|of|numbers|integers) )*(?P<of><MATHS>)[^$]*?(?:(?:<MATH> <TESTS>|over all \$i\$)[^$]*?)?(?:(?:and|as well as) (?:the )?sum of (?:all |values )*(?P<also><MATH>)[^$]*?)?<LIMIT>",
        Sum,
    ),
    (
        r"\b(?:(?:total|summary|combined|overall|sum of (?:all |the |total )*)(?: ?(?:string|word)s?)? ?)(?P<lengths>lengths?[^$]*?)(?:(?P<of><MATHS>)[^$]*?)?<LIMIT>",
        Sum,
    ),
    (
        r"\b(?:total|sum of) (?P<things>[a-z ]+?)(?:<MATH> <TESTS>[a-z ]*?)?<LIMIT>",
        Sum,
    ),
    (
        r"\b(?:there (?:are|will be) )?no \$3\$ (?:[a-z-]+ |<MATH> ){0,7}?(?:(?:on|at|in) (?:the same|a single|a common|one|a)(?: straight)? line|col+inear)\b",
        Figure(false),
    ),
    (
        r"\b(?:strictly )?convex\b(?: <MATH>-gon)?|\b(?:the |an? )?(?:clockwise or )?(?:counter-?|anti-?)?clockwise(?: order| direction)?|\bnon-?degenerate\b|\b(?:interior|internal) angles? [a-z ]*(?:<MATH> )?[a-z ]*less than (?:\$180\$ degrees|\$pi\$)",
        Figure(true),
    ),
    (
        r"\b(?:forms?|is|are|describes?|represents?|make up|defines?|specif(?:y|ies)|constitutes?|corresponds? to)(?: an?)? (?:valid |correct |undirected |directed |connected |rooted |weighted )*tree\b(?:,? (?:with (?:the )?root(?: at| in)?|rooted at|and the root is) (?:the )?(?:[a-z]+ )?\$1\$)?|\b(?:exists )?(?:exactly \$1\$|a unique|only one) (?:such )?(?:simple )?(?:path|way|route)(?: between <EVERY> \$2\$ [a-z]+| *$)|\b<EVERY> \$2\$ [a-z]+ <IS> connected by exactly \$1\$ (?:simple )?path",
        Graph("tree"),
    ),
    (
        r"\b(?:no|not (?:contain|have)|without|neither) (?:any )?(?:(?:self-)?loops?,? (?:or|and|nor) (?:no )?(?:multiple|multi|parallel|duplicate|repeated|double)[- ]?<EDGES>|(?:multiple|multi|parallel|duplicate|repeated|double)[- ]?<EDGES>,? +(?:or|and|nor) (?:no )?(?:self-)?loops?)|\bsimple\b",
        Graph("simple"),
    ),
    (
        r"\b(?:no|not (?:contain|have)|without) (?:any )?(?:multiple|multi|parallel|duplicate|repeated|double)[- ]?<EDGES>",
        Graph("unrepeated"),
    ),
    (
        r"\bat most \$1\$ [a-z ]+ (?:between|connect\w*) (?:<EVERY> |the same )?\$2\$ [a-z]+|\b(?:between(?: <EVERY>)?|(?:for )?<EVERY>) \$2\$ [a-z ]+(?:<MATH>)?,? *(?:there (?:is|can be|exists)|(?:is|are|can be) (?:directly )?(?:connected|linked|joined) (?:by|with)|has|can [a-z]+)? at most \$1\$ (?:direct )?[a-z]+(?: exists| (?:between|connecting) (?:them|<MATHS>))?|\bno \$2\$ [a-z ]+ (?:connected|linked|joined) (?:by|with) (?:more than \$1\$|at least \$2\$) [a-z]+|\bno (?:\$2\$ )?[a-z ]+ connect\w* (?:the )?same \$2\$ [a-z]+",
        Graph("unrepeated"),
    ),
    (
        r"\b(?:<EVERY>|the same) (?:such )?(?:<EDGES>|(?:unordered )?(?:pair|\$2\$))[a-z' ]*(?:<MATH>[a-z ]*)? (?:at most|exactly) once|\bno (?:<EDGES>|pairs?|\$2\$)(?: <MATH>)?[a-z ]* (?:twice|more than once|repeats?|repeated)|\bconnects a different \$2\$ [a-z]+|\ball (?:the )?(?:<EDGES>|unordered pairs(?: <MATH>)?) are (?:bidirectional and )?(?:distinct|different)|\b(?:for each pair <MATH> )?there (?:is|are) no other pairs? <MATH>,? (?:and|or) <MATH>",
        Graph("unrepeated"),
    ),
    (
        r"\b(?:no|not (?:contain|have)|without) (?:any )?(?:self-)?loops?|\bno [a-z ]* (?:itself|himself|themselves)|\b(?:connects|between) \$2\$ (?:distinct|different) [a-z]+|\bfrom an? [a-z]+ to another [a-z]+",
        Graph("loopless"),
    ),
    (
        r"\b(?:(?:is|are) (?:an? )?|and )connected(?: graph| undirected graph| *,| +and| *$)|\b(?:<EVERY> \$2\$|all) [a-z ]+ (?:is|are) connected\b[a-z ]*",
        Graph("connected"),
    ),
    (
        r"\b(?:exists an? )?(?:travel|get|go|reach(?:ed|able)?|move|walk|path|route|way)\b[a-z ]*?(?:(?:from )?\b<EVERY> (?:[a-z]+ ){1,2}(?:to|from) <EVERY>(?: other)?(?: [a-z]+)?|from one [a-z]+ to <EVERY> other(?: [a-z]+)?|between <EVERY> (?:\$2\$ )?[a-z]+)(?: (?:using|by|via|along|through) [a-z ]*)?|\b<EVERY> [a-z]+ (?:can be reached|is reachable) from <EVERY> [a-z ]*|\bfrom <EVERY> [a-z]+,? [a-z ]*\b(?:reach|travel|get|go) (?:to )?<EVERY> other [a-z ]+|\bstrongly connected",
        Graph("strongly connected"),
    ),
    (
        r"\b<EVERY> [a-z]+ (?:<MATH> )?(?:can be reached|is reachable) from <FIRST>|\b(?:travel|get|go|path|route) from <FIRST> to <EVERY>(?: other)? [a-z]+",
        Graph("rooted"),
    ),
    (
        r"\b<EVERY> [a-z]+ (?:<MATH> )?(?:can be reached|is reachable) from [a-z ]*|\b(?:travel|get|go|path|route) from [^$,]{1,30}? to <EVERY>(?: other)? [a-z]+",
        Graph("connected"),
    ),
    (
        r"\bacyclic\b|\b(?:no|not (?:contain|have)|without) (?:any )?(?:directed )?cycles?|\b(?:is|forms?) a forest\b",
        Graph("acyclic"),
    ),
    (
        r"\$([A-Za-z])\$ is an? (?:permutation|rearrangement|anagram) of (?:the [a-z]+ )?\$([A-Za-z])\$",
        TwoLists("is a permutation of"),
    ),
    (
        r"\$([A-Za-z])(?:_[ijk])?\$ (?:is|<OCCURS>) in (?:the [a-z]+ )?\$([A-Za-z])\$ *$",
        TwoLists("has only values of"),
    ),
    (
        r"\bpermutations?\b(?: of (?:the |all )?(?:integers |numbers )?(?:(?:length|size) <MATH>|between \$[01]\$ to <MATH>|\$[({]?[01],[^$]*\$))?",
        Permutation,
    ),
    (
        r"\b<EVERY> (?:integer|number|value)s? between \$1\$ to \$(?P<last>[^$]+)\$ (?:[a-z]+ |<MATH> ){0,5}exactly once|\$1,(?:2,)?\.\.\.,\w\$ exactly once|\beach of (?:<QUOTE>|[, ]|\$\.\.\.\$|and)+ exactly once",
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
        r"\bequal number of (?:even and odd|odd and even) <NUMBERS>",
        OfList("count(@ % 2 = 0) = count(@ % 2 = 1)"),
    ),
    (
        r"\bat least \$2\$ (?:different|distinct) (?:<LETTERS>|<NUMBERS>)|\bnot all (?:[a-z]+ |<MATHS> ){1,5}?are (?:the same|equal) *$|\bexists? [a-z ]*(?:<MATH> [a-z ]*){0,3}that \$\w_[ij]!=\w_[jk]\$",
        Varied,
    ),
    (
        r"\b(?:an? )?(?:integer )?power of \$(\d+)\$",
        Property(&["is a power of $1"]),
    ),
    (
        r"\b(?:sorted in |in )?(?:the |a )?(?:non-decreasing|non-descending|not decreasing)(?: order)?",
        Property(&["is non-decreasing"]),
    ),
    (
        r"\b(?:sorted in |in )?(?:the |a )?(?:non-increasing|non-ascending)(?: order)?",
        Property(&["is non-increasing"]),
    ),
    (
        r"\b(?:sorted in |in (?:the )?order of |in )?(?:the |a )?(?:strictly )?(?:increasing|ascending)(?: order)?",
        Property(&["is increasing", "is non-decreasing"]),
    ),
    (
        r"\b(?:sorted in |in (?:the )?order of |in )?(?:the |a )?(?:strictly )?(?:decreasing|descending)(?: order)?",
        Property(&["is decreasing", "is non-increasing"]),
    ),
    (
        r"\bno \$2\$ (?:of the )?(?:[a-z]+ ){1,2}?(?:will |are |is )?(?:(?:have|share|occupy|located|stands?|lie|situated|placed|centered|be|are|is)(?: at| in| on)?|at|in|with) (?:the same|identical|equal|a|one) (?:initial )?(?P<what>[a-z]+)",
        Distinct,
    ),
    (
        r"\b(?:pairwise |mutually )?(?:distinct|different|unique)\b(?: from each other)?|\bwithout (?:repetitions?|repeats|duplicates|repeating)|\ball (?:the )?<NUMBERS> <OCCURS> exactly once|\bno \$2\$ (?:of them )?are (?:equal|the same)|\bno (?:\$2\$ )?(?:of the |given )?[a-z]*,? ?(?:<OCCURS> (?:twice|more than once)|coincide|(?:are|is) (?:equal|the same))|\bno \$2\$ (?:equal|identical) |\b(?:each|every) (?:ordered )?[a-z]+ <OCCURS> [a-z ]*at most once",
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
        r"\$(\w+)\$ and \$(\w+)\$ are (?:coprime|relatively prime)",
        Equation("gcd($1,$2)=1"),
    ),
    (
        r"\bno [a-z ]*(?:is|are) (?:located )?(?:at|in) (?:the )?(?:point|cell) (\$\([^$]+\$)|\b(?:point|cell) (\$\([^$]+\$) (?:is not (?:in|among) |does not contain an? [a-z]+)|\bnone of them is (?:located )?at (\$\([^$]+\$)",
        NotAt,
    ),
    (
        r"\b(?:multiples? of|divisible by) \$([^$]+)\$",
        Formula("@%($1)=0"),
    ),
    (
        r"(?:\b(?:with|has|have|given|precision|of|at most|exactly|to) )*\$(\d+)\$ (?:(?:decimal )?digits?|characters|decimals?|(?:decimal )?places?) (?:after|following) (?:the )?(?:decimal )?(?:point|dot)|\b(?:representable using )?(?:at most|exactly|to|with|has) \$(\d+)\$ decimal (?:places|digits)",
        Property(&["has $1$2 decimals"]),
    ),
    (
        r"\bat least \$1\$ (?:<QUERY> (?:of|in|with|has|is of) (?:the )?(?:(?:type|kind|format) ([$`][^$`]+[$`])|(first|second|third|\$\d\$)(?:-\w\w)? (?:type|kind|format))|(?:type )?([$`][^$`]+[$`]) <QUERY>)",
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
        r"(?P<of>`[^`]`) (?:is|<OCCURS>) in (?:the [a-z]+ )?\$(?P<in>[A-Za-z])\$ *$",
        Occurs(">="),
    ),
    (
        r"\b(?P<sign>exactly|at least) \$(?P<n>[^$]+)\$ (?:<LETTERS> |occurrences? of |cells? )?(?P<of><QUOTE>)(?: ?'?s\b)?",
        Occurs("="),
    ),
    (
        r"(?P<of><QUOTE>) <OCCURS> (?:in (?:<MATH>|the [a-z]+) )?(?P<sign>exactly|at least|at most) once",
        Occurs("="),
    ),
    (
        r"\b(?:not contain|contains no|that is not) (?:the |any )?(?:<LETTERS> )?(?P<of>`[^`]`) *$",
        Occurs("<"),
    ),
    (r"(?P<of>`[^`]`) (?:does not|never) <OCCURS>", Occurs("<")),
    (
        r"\b(?P<sign>exactly|at least|at most) \$(?P<n>[^$]+)\$ (?:<CELLS> (?:of the [a-z]+ )?(?:is |painted |with )|[a-z]+ (?:is|has) an? )?(?P<noun>[a-z]+)(?: <CELLS>)?",
        Occurs("="),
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
    (
        r"\bat least \$1\$ (?:of (?:the )?(?:[a-z]+ )?<MATH>|element(?: of (?:the [a-z]+|<MATH>))?) is (?:positive|greater than \$0\$)",
        SomePositive,
    ),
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

pub fn table() -> &'static [(Regex, Meaning)] {
    static TABLE: LazyLock<Vec<(Regex, Meaning)>> = LazyLock::new(|| {
        PHRASES
            .iter()
            .map(|&(words, meaning)| (compile(words), meaning))
            .collect()
    });
    &TABLE
}
