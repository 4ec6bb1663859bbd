//! Sentences in one plain notation, however their formulas were written.
//!
//! `The line has $N$ integers, where 1 ≤ A<sub>i</sub> \le 10^9.` becomes
//! `the line has $N$ integers, where $1<=A_i<=10^9$`. Words are in lower case, each formula is
//! whole between `$` with no needless space, and literal text is in backticks.

use std::sync::LazyLock;

use super::lexer::{Atom, Kind, atoms};
use crate::spec::statement::pattern::{Rewrites, pattern};

#[derive(Clone, Debug)]
pub struct Sentence {
    /// In the plain notation, with one wording for each of the [`SYNONYMS`].
    pub text: String,
    /// As the user is shown it.
    pub shown: String,
}

const SYNONYMS: &[(&str, &str)] = &[
    (r"\bcan't\b", "can not"),
    (r"n't\b", " not"),
    (r"\bco-prime\b", "coprime"),
    (
        r"\$([^$]*<=?)\$ \(?the length of \$([^$]+)\$\)? \$(<[^$]+)\$",
        "$$$1|$2|$3$$",
    ),
    (r"\b(at least one [a-z ]+ and )one\b", "${1}at least one"),
    (r"\b(it|there)'s\b", "$1 is"),
    (r"\b(?:wo|will) not\b", "does not"),
    (r"\bguar[ae]nt+ee?d\b", "guaranteed"),
    (
        r"^(?:an? )?additional constraints? (?:on|for) [^:]*:",
        "it is guaranteed that",
    ),
    (r"\b(is|are) guaranteed to be\b", "guaranteed $1"),
    (r"\b(?:indeed|actually|obviously) ", ""),
    (r"\bone time\b", "once"),
    (
        r"\b(length (?:of )?)(\$\d+\$) (?:and|between) (\$\d[^$]*\$)",
        "${1}between $2 to $3",
    ),
    (r"\bstrict (in|de)creasing", "strictly ${1}creasing"),
    (r"\bstring (containing [a-z ]*integers?)", "line $1"),
    (
        r"\b(?:does |do )?not (?:contain|have) (?:any )?(?:other )?<LETTERS>,? (?:other than|than|except(?: for)?|besides|apart from)",
        "contains only",
    ),
    (
        r",? ?\((?:both )?inclusive(?:ly)?\)|,? (?:both )?inclusive(?:ly)?\b,?",
        "",
    ),
    (
        r" ?\((?:without|with no) (?:the )?(?:quotes|quotation marks|spaces)\)",
        "",
    ),
    (r"\b(lower|upper)[- ]case", "${1}case"),
    (
        r"\bnon[- ]?(empty|negative|zero|decreasing|increasing)",
        "non-$1",
    ),
    (r"\bself[- ]?loop", "self-loop"),
    (
        r"\b(?:the )?(?:first and (?:the )?second|second and (?:the )?third) lines",
        "the next two lines",
    ),
    (r"\b(?:(?:a )?pair of(?: two)?|two)\b", "$$2$$"),
    (r"\bthree\b", "$$3$$"),
    (r"\bfour\b", "$$4$$"),
    (r"\bfive\b", "$$5$$"),
    (r"\bsix\b", "$$6$$"),
    (r"\bseven\b", "$$7$$"),
    (r"\beight\b", "$$8$$"),
    (r"\bnine\b", "$$9$$"),
    (r"\bten\b", "$$10$$"),
    (r"\b(exactly|at least|at most|more than) one\b", "$1 $$1$$"),
    (r"(<MATH>) or more\b", "at least $1"),
    (r"\b(equals?(?: to)?|greater than) zero\b", "$1 $$0$$"),
    (r"\b(equals?(?: to)?) one( *$|,| if| and| or)", "$1 $$1$$$2"),
    (r"\b(?:no|not) more than (once|twice)", "at most $1"),
    (r"\$1\$ time\b", "once"),
    (
        r"\b(?:none|neither) of (<MATHS>|them|which) (?:is|are|equals?)(?: equal)?(?: to)? (?:(\$\d+\$)) *$",
        "$1 cannot be equal $2",
    ),
    (r"\bin absolute magnitude", "by absolute value"),
    (r"\$2\$-ways?\b", "bidirectional"),
    (
        r"\b(?:is|are) (?:also )?guaranteed (is|are)\b",
        "guaranteed $1",
    ),
    (
        r"\b(?:(?:(?:does|do|will|wo|can|must|should) ?not|never|not to) exceeds?|not exceeding|(?:no|(?:can )?not) (?:be )?(?:more|greater|larger|longer|bigger) than|(?:less|smaller) than or equal to|less or equal (?:to|than)|equal (?:to )?or less than|up to) (\$)",
        "at most $1",
    ),
    (
        r"\b(?:(?:no|not) (?:be )?(?:less|smaller|fewer|shorter) than|(?:greater|larger) than or equal to) (\$)",
        "at least $1",
    ),
    (
        r"\b(?:(?:in|within|belongs? to) (?:the )?(?:range|interval) |(?:can vary|varies|ranges?|ranging) )?(?:between|from) (<MATH>|<QUOTE>) (?:and|to|through) (<MATH>|<QUOTE>)",
        "between $1 to $2",
    ),
    (
        r"\b(?:in|within|from|belongs? to) (?:(?:the )?(?:range|interval|segment) )?\$\[(-?\d[^$,]*),([^$,]+)\]\$",
        "between $$$1$$ to $$$2$$",
    ),
    (
        r"\bbetween \$([^$,]+)\.\.\.([^$,]+)\$",
        "between $$$1$$ to $$$2$$",
    ),
    (r"\b(?:strictly )?(?:smaller|fewer) than", "less than"),
    (r"(`\w`) through (`\w`)", "between $1 to $2"),
    (
        r"(^|: )the first (?:integer|number) (?:(?:in|of|on) (?:the|each) (?:\$i\$-th )?line )(?:is )?\$",
        "${1}each line starts with an integer $$",
    ),
    (
        r"^first,? (?:one|an) integer",
        "each line starts with an integer",
    ),
    (r"^the following (<MATH> <NUMBERS>)", "then $1"),
    (
        r"^this (?:number|integer) is followed by",
        "it is followed by",
    ),
    (r"\bline of (?:the )?\$i\$-th (<TESTS>)", "line of each $1"),
    (
        r"^the (first|second) of them is (the string)",
        "the $1 line contains $2",
    ),
    (
        r"\b(format|form|structure|written as):? `((?:[a-z]|[A-Za-z]_\w)(?: [A-Za-z](?:_\w)?)+)`",
        "$1 $$$2$$",
    ),
    (r"\bbit ?(strings?)\b", "binary $1"),
    (r"\$([01]) s\$", "$$$1$$"),
    (r"\$([01]|\w_i)(?:\$ ?'s\b|-s\$)", "$$$1$$"),
    (r"\b(equals?|equal|either|or) to (\$-?\d+\$)", "$1 $2"),
    (r"\bis \$<=", "is at most $$"),
    (r"\b(either|or) an? (\$\d\$|`)", "$1 $2"),
    (r"\bthat of \$([^$]+)\$", "$$|$1|$$"),
    (r"^(<MATH>) implies ", "if $1, then "),
    (r"\$([^$<>!=]+)=\$ `", "$$$1$$ is `"),
    (
        r"\$([^$<>!=,]+)=(-?\d+(?:,\d+)*)(?:\$,? or \$|,)(-?\d+)\$",
        "$$$1$$ is $$$2$$ or $$$3$$",
    ),
    (
        r"\b[A-Za-z]_\w(?:\+[A-Za-z]_\w)*\+\.\.\.\+([A-Za-z])_(?:\w|\{[^{}]*\})",
        "sum ${1}_i",
    ),
];

pub fn sentences(section: &str) -> Vec<Sentence> {
    static WORDING: LazyLock<Rewrites> = LazyLock::new(|| Rewrites::new(SYNONYMS));
    // A long line that stops in mid-sentence was wrapped by an editor.
    let unwrapped =
        pattern!(r"([^\n]{40}(?: [a-z]+|[a-z$],)) ?\n *([^\n\-*•])").replace_all(section, "$1 $2");
    let mut sentences = Vec::new();
    for line in unwrapped.lines() {
        let mut atoms = atoms(&pattern!(r"^\s*[-*•·] +").replace(line, ""));
        let ends = classify_brackets(&mut atoms);
        let mut from = 0;
        for end in ends.into_iter().chain([atoms.len()]) {
            let own = &atoms[from..end];
            from = (end + 1).min(atoms.len());
            if !own.is_empty() {
                let shown = own
                    .iter()
                    .map(|atom| atom.spaced(&atom.text))
                    .collect::<String>();
                let text = WORDING.apply(&plain(own));
                sentences.push(Sentence {
                    text,
                    shown: shown.trim().into(),
                });
            }
        }
    }
    sentences
}

/// Tells the brackets of formulas from those of asides. Gives the full stops outside both.
fn classify_brackets(atoms: &mut [Atom]) -> Vec<usize> {
    let (mut open, mut stops) = (Vec::new(), Vec::new());
    for at in 0..atoms.len() {
        match (atoms[at].kind, &atoms[at].text[..]) {
            (Kind::Mark, "(" | "[" | "{") => open.push(at),
            (Kind::Mark, ")" | "]" | "}") => {
                let Some(start) = open.pop() else { continue };
                stops.retain(|&stop| stop < start);
                let is_part = |atom: &Atom| atom.is_math() && atom.kind != Kind::Relation;
                if start + 1 < at && atoms[start + 1..at].iter().all(is_part) {
                    (atoms[start].kind, atoms[at].kind) = (Kind::Open, Kind::Close);
                }
            }
            (Kind::Mark, "." | "?" | "!")
                if at > 0 && atoms.get(at + 1).is_none_or(|next| next.after_space) =>
            {
                stops.push(at);
            }
            _ => {}
        }
    }
    stops
}

fn plain(atoms: &[Atom]) -> String {
    let mut text = String::new();
    let mut rest = atoms;
    while let Some(first) = rest.first() {
        let starts = first.is_math() && first.kind != Kind::Comma;
        let mut length = rest
            .iter()
            .take_while(|atom| starts && atom.is_math())
            .count();
        let dangles = |atom: &Atom| atom.kind == Kind::Comma || atom.text == "-";
        while length > 0 && dangles(&rest[length - 1]) {
            length -= 1;
        }
        // In "$1<=n<=9$, $n$ is even" the last name starts a clause.
        let is_verb = |next: &Atom| {
            matches!(
                &next.text[..],
                "is" | "are" | "must" | "should" | "will" | "denotes"
            )
        };
        if let Some(relation) = rest[..length]
            .iter()
            .rposition(|atom| atom.kind == Kind::Relation)
            && (rest.get(length).is_some_and(is_verb)
                || rest.get(length).is_some_and(|next| next.text == "and")
                    && rest.get(length + 2).is_some_and(is_verb))
            && rest[relation..length]
                .iter()
                .all(|atom| atom.kind != Kind::Open)
        {
            length = (relation..length)
                .find(|&at| rest[at].kind == Kind::Comma)
                .unwrap_or(length);
        }
        length = end_of_names(&rest[..length]).unwrap_or(length);
        let piece = match first.kind {
            _ if length > 0 => format!("${}$", formula(&rest[..length])),
            Kind::Quote => format!("`{}`", &first.text[1..first.text.len() - 1]),
            Kind::Operator => "—".into(),
            _ => first.text.to_lowercase(),
        };
        let glued = text.ends_with('(')
            || matches!(&piece[..], "," | ")" | ":" | ";")
            || piece.starts_with('-');
        if !text.is_empty() && !glued {
            text.push(' ');
        }
        text.push_str(&piece);
        rest = &rest[length.max(1)..];
    }
    text
}

/// In "$n, m, 1<=n<=9$" the names end where a number starts their bounds.
fn end_of_names(atoms: &[Atom]) -> Option<usize> {
    let is_number = |atom: &Atom| atom.text.starts_with(|c: char| c.is_ascii_digit());
    let relation = atoms.iter().position(|atom| atom.kind == Kind::Relation)?;
    let comma = relation.checked_sub(2)?;
    (atoms[comma].kind == Kind::Comma && is_number(&atoms[comma + 1]) && !is_number(&atoms[0]))
        .then_some(comma)
}

/// The atoms side by side, with a space only where two operands would run together.
pub fn formula(atoms: &[Atom]) -> String {
    let mut text = String::new();
    for (at, atom) in atoms.iter().enumerate() {
        if at > 0 && atom.kind == Kind::Operand && atoms[at - 1].kind == Kind::Operand {
            text.push(' ');
        }
        text.push_str(&atom.text);
    }
    text
}

/// The text with its asides blanked, so that places in it stay the same, and where each aside is.
pub fn asides(text: &str) -> (String, Vec<std::ops::Range<usize>>) {
    let (mut found, mut depth, mut start, mut within) = (Vec::new(), 0, 0, None);
    for (at, c) in text.char_indices() {
        match c {
            '$' | '`' if within.is_none() => within = Some(c),
            _ if within == Some(c) => within = None,
            '(' if within.is_none() => {
                start = if depth == 0 { at } else { start };
                depth += 1;
            }
            ')' if within.is_none() && depth > 0 => {
                depth -= 1;
                found.extend((depth == 0).then_some(start + 1..at));
            }
            _ => {}
        }
    }
    let mut main = text.to_owned();
    for aside in &found {
        blank(&mut main, aside.start - 1..aside.end + 1);
    }
    (main, found)
}

pub fn blank(text: &mut String, range: std::ops::Range<usize>) {
    text.replace_range(range.clone(), &" ".repeat(range.len()));
}
