//! Regular expressions over sentences in the plain notation of [`super::text::notation`].

use regex::Regex;

/// Pieces that patterns share, written `<NAME>`. A piece may use the pieces below it.
const PIECES: &[(&str, &str)] = &[
    // What is said of a sum.
    (
        "<LIMIT>",
        r"(?:(?P<sign>at most|at least|less than|greater than|divisible by|multiple of|\bequals?(?: to)?|\bis(?: exactly)?) (?P<most><MATH>)|\bis (?:even|odd|positive)\b)",
    ),
    // How often something occurs.
    (
        "<OFTEN>",
        r"(?P<often>once|twice|\$(?P<times>[^$]+)\$ times)",
    ),
    // "Value appears in $a$".
    (
        "<RECURS>",
        r"(?:[a-z]+ ){0,2}?(?:<NUMBERS>|<LETTERS>) <OCCURS>(?: in (?:<MATH>|(?:the|each) [a-z]+))?",
    ),
    // `$a$, $b$ and $c$`
    ("<MATHS>", r"<MATH>(?:(?:,|,? and) <MATH>)*"),
    ("<MATH>", r"\$[^$]+\$"),
    // `` `a`, `b` or `c` ``
    ("<QUOTES>", r"<QUOTE>(?:,?(?: and| or| and/or)? ?<QUOTE>)*"),
    // `` `a` `` or `$0$`
    ("<SYMBOL>", r"(?:`[^`]`|\$\d\$)"),
    ("<QUOTE>", r"`[^`]*`"),
    // Vertex 1.
    ("<FIRST>", r"(?:(?:[a-z]+ ){1,3}\$1\$|the first [a-z]+)"),
    ("<EVERY>", r"(?:any|every|each|all)"),
    ("<CELLS>", r"(?:cells?|squares?|pixels?)"),
    (
        "<QUERY>",
        r"(?:quer(?:y|ies)|operations?|events?|commands?|requests?)",
    ),
    (
        "<OCCURS>",
        r"(?:(?:will )?(?:occurs?|appears?)|(?:is|are|will be) (?:listed|given|mentioned|described|present))",
    ),
    ("<IS>", r"(?:is|are|will be|must be|being)"),
    (
        "<HAS>",
        r"(?:contains?|containing|consists? (?:only )?of|consisting (?:only )?of|has|have|having|holds?|(?:composed|made(?: up)?) (?:only )?of)",
    ),
    (
        "<NUMBERS>",
        r"(?:integers?|numbers?|values?|elements?|reals?)",
    ),
    (
        "<LETTERS>",
        r"(?:characters?|letters?|symbols?|digits?|chars?)",
    ),
    ("<STRINGS>", r"(?:strings?|words?)"),
    (
        "<TESTS>",
        r"(?:test ?cases?|tests?|cases?|(?:input )?data ?sets?|sets? of input(?: data)?|scenarios?)",
    ),
    (
        "<EDGES>",
        r"(?:edges?|roads?|arcs?|bridges?|flights?|connections?|links?|tunnels?|railways?|railroads?|passages?|streets?|corridors?|wires?|cables?|pipes?|channels?|trails?|highways?|pathways?|relationships?|friendships?)",
    ),
];

pub fn compile(pattern: &str) -> Regex {
    let expand = |text: String, (name, piece): &(&str, &str)| text.replace(name, piece);
    // Words are ASCII. Unicode's classes take many times as long to compile.
    let ascii = PIECES
        .iter()
        .fold(pattern.to_owned(), expand)
        .replace(r"\\", r"\x5c")
        .replace(r"\b", r"(?-u:\b)")
        .replace(r"\w", "[0-9A-Za-z_]")
        .replace(r"\d", "[0-9]");
    Regex::new(&ascii).expect("a pattern of our own")
}

/// A pattern that is compiled when it is first used.
macro_rules! pattern {
    ($text:expr) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::spec::statement::pattern::compile($text));
        &*COMPILED
    }};
}
pub(super) use pattern;

/// A table of patterns, each with what replaces it.
pub struct Rewrites(Vec<(Regex, &'static str)>);

impl Rewrites {
    pub fn new(table: &[(&str, &'static str)]) -> Self {
        Self(
            table
                .iter()
                .map(|&(from, to)| (compile(from), to))
                .collect(),
        )
    }

    pub fn apply(&self, text: &str) -> String {
        let step = |text: String, (from, to): &(Regex, &str)| from.replace_all(&text, *to).into();
        self.0.iter().fold(text.to_owned(), step)
    }
}
