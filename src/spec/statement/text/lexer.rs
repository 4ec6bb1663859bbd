//! The words, names, numbers and signs of a line, from TeX and from Unicode alike.

use std::sync::LazyLock;

use super::notation::formula;
use crate::spec::statement::pattern::{Rewrites, pattern};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    /// A number, or a name with its subscript.
    Operand,
    Operator,
    Relation,
    Comma,
    Open,
    Close,
    /// Literal text, within `"`.
    Quote,
    /// Punctuation.
    Mark,
}

#[derive(Clone, Debug)]
pub struct Atom {
    pub kind: Kind,
    pub text: String,
    pub after_space: bool,
}

impl Atom {
    pub fn is_math(&self) -> bool {
        !matches!(self.kind, Kind::Word | Kind::Quote | Kind::Mark)
    }

    pub fn spaced(&self, text: &str) -> String {
        format!("{}{text}", if self.after_space { " " } else { "" })
    }
}

/// One spelling for each sign. `⟨` and `⟩` stand for the braces of a set, since TeX's own only group.
const SPELLINGS: &[(&str, &str)] = &[
    (r"\\[()\[\]]", "$$"),
    (
        r"\\(?:texttt|mathtt|t)\s*\{((?:[^{}]|\{[^{}]*\})*)\}|\{\\tt ([^{}]*)\}",
        "`$1$2`",
    ),
    (r"\\(?:[hv]space|color|phantom|label)\s*\{[^{}]*\}", " "),
    (
        r"\\(?:text(?:rm|bf|it|sf)?|math(?:rm|bf|it|sf)|operatorname|emph|underline|boldsymbol|bf|rm|it|left|right|[bB]igg?[lr]?|displaystyle|limits)([^A-Za-z]|$)",
        "$1",
    ),
    (
        r"\\[dt]?frac\s*\{((?:[^{}]|\{[^{}]*\})*)\}\s*\{((?:[^{}]|\{[^{}]*\})*)\}",
        "(($1)/($2))",
    ),
    // A sum from `l` to `r` is no sum of all, and gets a name that nothing has.
    (r"\\sum\s*_\s*\{\s*\w\s*=\s*[A-Za-z]", "\\part_{"),
    (
        r"(?:\\sum|[∑Σ])(?:\s*[_^]\s*(?:\{(?:[^{}]|\{[^{}]*\})*\}|\w))*",
        " \\sum ",
    ),
    (r"\\\{|\\lbrace", "⟨"),
    (r"\\\}|\\rbrace", "⟩"),
    (r"\\[,;:! ]|\\q?quad|[\u{a0}\u{2000}-\u{200a}\u{202f}]", " "),
    (r"\\([_*#%&])", "$1"),
    (r"\b(min|max)\s*⟨([^⟩]*)⟩", "$1($2)"),
    (r"\\(?:Rightarrow|Longrightarrow|implies)|[⇒⟹]", " implies "),
    (r"\\le(?:q(?:slant|q)?)?([^A-Za-z]|$)|[≤⩽≦]", "<=$1"),
    (r"\\ge(?:q(?:slant|q)?)?([^A-Za-z]|$)|[≥⩾≧]", ">=$1"),
    (r"\\neq?([^A-Za-z]|$)|\\not ?=|≠", "!=$1"),
    (r"\\lt([^A-Za-z]|$)|＜", "<$1"),
    (r"\\gt([^A-Za-z]|$)", ">$1"),
    (r"\\in([^A-Za-z]|$)", "∈$1"),
    (
        r"\\[lcv]?dots[bc]?|[…⋯⋮]|\.(?: ?\.){2,}|\.\.( |\$|\w)",
        "…$1",
    ),
    (r"\\bmod([^A-Za-z]|$)", "%$1"),
    (r"\\(?:hat|bar|tilde)([^A-Za-z]|$)", "$1"),
    (r"\\ell([^A-Za-z]|$)|ℓ", "l$1"),
    (" и ", " and "),
    ("α", r"\alpha "),
    ("β", r"\beta "),
    ("[εϵ]", r"\epsilon "),
    ("θ", r"\theta "),
    (r"\\pmb|\\(?:bold|bm)\b", ""),
    (r"(?:\\equiv|≡) *0 *\\pmod *\{? *(\d+) *\}?", "% $1 = 0"),
    (r"\\(?:times|cdot)|[×⋅·∗]", "*"),
    (r"\\(?:[lr]?vert|mid)|∣", "|"),
    (r"\\lfloor|⌊", " \\floor("),
    (r"\\lceil|⌈", " \\ceil("),
    (r"\\r(?:floor|ceil)|[⌋⌉]", ")"),
    (r"(\w)–(\w)|−", "$1-$2"),
    (r"–|---?", "—"),
    (
        r"\b([A-Za-z])\[([^\[\]]{1,5})\]\[([^\[\]]{1,5})\]",
        "${1}_{$2,$3}",
    ),
    (r"\b([A-Za-z])\[([^\[\]]{1,5})\]", "${1}_{$2}"),
    (r"\b(?:i\. ?e\.|e\. ?g\.)", "that is"),
    ("’", "'"),
    (r"([:,])- +- ", "$1 "),
    (r"\(= ?[^()]*\)", ""),
];

/// Subscripts of subscripts go no deeper in any statement.
const MOST_DEPTH: usize = 4;

pub fn atoms(line: &str) -> Vec<Atom> {
    static SPELLING: LazyLock<Rewrites> = LazyLock::new(|| Rewrites::new(SPELLINGS));
    let raised = pattern!("[⁰¹²³⁴-⁹]+").replace_all(line, |digits: &regex::Captures| {
        let plain = |c| {
            "⁰¹²³⁴⁵⁶⁷⁸⁹"
                .chars()
                .position(|own| own == c)
                .unwrap_or(0)
                .to_string()
        };
        format!("^{{{}}}", digits[0].chars().map(plain).collect::<String>())
    });
    // Literal text is kept from the spellings: `--` and `..` there mean themselves.
    let kept = pattern!("`[^`]*`").replace_all(&raised, |quote: &regex::Captures| {
        quote[0].replace('-', "\u{e000}").replace('.', "\u{e001}")
    });
    let spelled = SPELLING
        .apply(&kept)
        .replace('\u{e000}', "-")
        .replace('\u{e001}', ".");
    let grouped =
        pattern!(r"\b\d{1,3}(?:(?:(?: +|\$ \$)\d{3})+|(?:(?:,|\{,\}|')\d{3})*(?:,|\{,\}|')000)\b");
    let spelled = grouped.replace_all(&spelled, |number: &regex::Captures| {
        number[0].replace(|c: char| !c.is_ascii_digit(), "")
    });
    let mut atoms = Lexer {
        rest: &spelled,
        dollars: 0,
        depth: 0,
        atoms: Vec::new(),
    }
    .run();
    find_bare_names(&mut atoms);
    atoms
}

struct Lexer<'a> {
    rest: &'a str,
    /// How many `$` opened the formula that this is in.
    dollars: usize,
    depth: usize,
    atoms: Vec<Atom>,
}

impl<'a> Lexer<'a> {
    fn take(&mut self, pattern: &regex::Regex) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_at(pattern.find(self.rest)?.end());
        self.rest = rest;
        Some(taken)
    }

    fn run(mut self) -> Vec<Atom> {
        let mut after_space = false;
        while let Some(c) = self.rest.chars().next() {
            if c == '$' {
                let run = self.rest.len() - self.rest.trim_start_matches('$').len();
                let taken = if self.dollars == 0 {
                    run
                } else {
                    run.min(self.dollars)
                };
                self.dollars = if self.dollars == 0 { run } else { 0 };
                self.rest = &self.rest[taken..];
            } else if c.is_whitespace() || c.is_control() || "{}~\u{200b}\u{2061}".contains(c) {
                after_space |= c.is_whitespace();
                self.rest = &self.rest[c.len_utf8()..];
            } else if c == '_' || c == '^' {
                self.script(c);
            } else {
                let (kind, text) = self.atom(c, after_space);
                self.atoms.push(Atom {
                    kind,
                    text,
                    after_space,
                });
                after_space = false;
            }
        }
        self.atoms
    }

    fn atom(&mut self, c: char, after_space: bool) -> (Kind, String) {
        let in_math = self.dollars > 0;
        let after_word = !after_space
            && self
                .atoms
                .last()
                .is_some_and(|last| matches!(last.kind, Kind::Word | Kind::Operand));
        let quote = pattern!(
            r#"\A(?:["'«“‘]`[^`]+`["'»”]|`[^`]*`|"[^"]{0,60}"|“[^”]{0,60}”|«[^»]{0,60}»|['‘][^']{1,20}')"#
        );
        if (c != '\'' || !after_word)
            && let Some(quoted) = self.take(quote)
        {
            let mut inner = quoted.chars();
            inner.next();
            inner.next_back();
            let mut text = inner.as_str().replace('`', "");
            if let Some(within) = pattern!(r#"^(?:'(.+)'|"(.+)")$"#)
                .captures(&text)
                .and_then(|own| own.get(1).or(own.get(2)))
            {
                text = within.as_str().into();
            }
            if text.len() > 1 {
                text = pattern!(r"[$\\{}]").replace_all(&text, "").trim().into();
            }
            return (Kind::Quote, format!("\"{}\"", text.replace('$', "＄")));
        }
        let after_quote = !after_space
            && self
                .atoms
                .last()
                .is_some_and(|last| last.kind == Kind::Quote);
        if after_quote && self.take(pattern!(r"\As\b")).is_some() {
            return (Kind::Word, "'s".into());
        }
        if let Some(number) = self.take(pattern!(r"\A\d+(?:\.\d+)?(?:e\d+\b)?")) {
            return (Kind::Operand, number.into());
        }
        if !in_math
            && let Some(word) = self.take(pattern!(
                r"\A(?:\[picture\]|-?[A-Za-z]{2,}(?:-[A-Za-z]{2,}|'[a-z]+)*|'s\b|(?:st|nd|rd|th)\b)"
            ))
        {
            let is_ending = !after_space && matches!(word, "st" | "nd" | "rd" | "th");
            return (
                Kind::Word,
                format!("{}{word}", if is_ending { "-" } else { "" }),
            );
        }
        let after_name = pattern!(
            r"\A. +(?:and|or|is|are|to|of|in|into|has|will|consists?|contains?|denot\w+|lines|integers|numbers)\b"
        );
        let is_article = pattern!(r#"\A[aAI] +(?:[A-Za-z]{2}|[$`"\d])"#).is_match(self.rest)
            && !after_name.is_match(self.rest);
        if !in_math && is_article {
            self.rest = &self.rest[1..];
            return (Kind::Word, c.into());
        }
        if let Some(name) = self.take(pattern!(r"\A\\?[A-Za-z]+'*")) {
            let is_word = pattern!(r"^(and|or|if|for|is|are|all|the|of|where|then|th|implies)$")
                .is_match(name);
            let name = name.trim_start_matches('\\');
            return (
                if is_word { Kind::Word } else { Kind::Operand },
                name.into(),
            );
        }
        if let Some(relation) = self.take(pattern!(r"\A(?:[<>!=]=|[<>=∈])")) {
            return (Kind::Relation, relation.replace("==", "="));
        }
        self.rest = &self.rest[c.len_utf8()..];
        match c {
            '…' => (Kind::Operator, "...".into()),
            '+' | '-' | '*' | '/' | '|' => (Kind::Operator, c.into()),
            ',' => (Kind::Comma, c.into()),
            '⟨' => (Kind::Mark, "{".into()),
            '⟩' => (Kind::Mark, "}".into()),
            '`' => (Kind::Mark, "'".into()),
            _ if in_math && !"()[];:.—".contains(c) => (Kind::Operator, c.into()),
            _ if c.is_alphabetic() => (Kind::Word, c.into()),
            _ => (Kind::Mark, c.into()),
        }
    }

    /// Joins a subscript or a power to what it follows.
    fn script(&mut self, sign: char) {
        self.rest = self.rest[1..].trim_start();
        let group = pattern!(r"\A\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}");
        let bare = if self.dollars > 0 {
            pattern!(r"\A(?:\d+|\\[A-Za-z]+|\w)")
        } else {
            pattern!(r"\A-?[0-9A-Za-z]+")
        };
        let source = self
            .take(group)
            .or_else(|| self.take(bare))
            .unwrap_or_default();
        let depth = self.depth + 1;
        let inner = (depth <= MOST_DEPTH).then(|| {
            Lexer {
                rest: source,
                dollars: 1,
                depth,
                atoms: Vec::new(),
            }
            .run()
        });
        let script = formula(&inner.unwrap_or_default()).replace(' ', "");
        let is_short = script.len() == 1 || script.bytes().all(|byte| byte.is_ascii_digit());
        let text = match sign {
            _ if script.is_empty() && sign == '_' => return,
            _ if is_short || script.is_empty() => format!("{sign}{script}"),
            '^' if script == "th" => {
                return self.atoms.push(Atom {
                    kind: Kind::Word,
                    text: "-th".into(),
                    after_space: false,
                });
            }
            '^' => format!("^({script})"),
            _ => format!("_{{{script}}}"),
        };
        match self.atoms.last_mut() {
            Some(last) if matches!(last.kind, Kind::Operand | Kind::Word) => {
                last.kind = Kind::Operand;
                last.text.push_str(&text);
            }
            _ => self.atoms.push(Atom {
                kind: Kind::Operator,
                text,
                after_space: false,
            }),
        }
    }
}

/// Outside `$`, only its neighbours tell a name of several letters from a word: `1 <= sx <= 9`.
fn find_bare_names(atoms: &mut [Atom]) {
    for at in 0..atoms.len() {
        let before = at.checked_sub(1).map(|before| &atoms[before]);
        let (own, after) = (&atoms[at], atoms.get(at + 1));
        let is_relation =
            |atom: Option<&Atom>| atom.is_some_and(|atom| atom.kind == Kind::Relation);
        if own.kind == Kind::Word {
            let is_call = matches!(&own.text[..], "min" | "max" | "gcd")
                && after.is_some_and(|next| next.text == "(");
            let is_short = own.text.len() <= 3
                && !pattern!(r"^(and|or|if|for|is|the|are|be|to|all|any)$").is_match(&own.text);
            if is_call || (is_short && (is_relation(before) || is_relation(after))) {
                atoms[at].kind = Kind::Operand;
            }
        }
    }
}
