//! Sentences in one plain notation, however their formulas were written.
//!
//! `The line has $N$ integers, where 1 ≤ A<sub>i</sub> \le 10^9.` becomes
//! `the line has $N$ integers, where $1<=A_i<=10^9$`. Words are in lower case, each formula is
//! whole between `$` with no needless space, and literal text is in backticks.

use std::sync::LazyLock;

use super::lexer::{Atom, Kind, atoms};
use super::synonyms::SYNONYMS;
use crate::spec::statement::pattern::{Rewrites, pattern};

#[derive(Clone, Debug)]
pub struct Sentence {
    /// In the plain notation, with one wording for each of the [`SYNONYMS`].
    pub text: String,
    /// As the user is shown it.
    pub shown: String,
}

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
                let text = repeated_sum(&text, sentences.last()).unwrap_or(text);
                sentences.push(Sentence {
                    text,
                    shown: shown.trim().into(),
                });
            }
        }
    }
    sentences
}

/// "The same holds for $m$" as the sentence before, about a sum of `m`.
fn repeated_sum(text: &str, before: Option<&Sentence>) -> Option<String> {
    let again = pattern!(
        r"^(?:the same (?:holds|goes|applies|is true|is guaranteed)|similarly|likewise) (?:for|to) (?:the sum of )?(<MATH>)$"
    );
    let (other, before) = (again.captures(text)?, &before?.text);
    let (head, tail) = before.split_at(pattern!("sum of <MATH>").find(before)?.start());
    Some(format!(
        "{head}sum of {}{}",
        &other[1],
        tail.splitn(3, '$').last()?
    ))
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
                "is" | "are" | "must" | "should" | "will" | "denotes" | "—"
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
    (atoms[comma].kind == Kind::Comma && is_number(&atoms[comma + 1])).then_some(comma)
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

/// "second" as "2". Any other word stays.
pub fn ordinal(word: &str) -> String {
    let place = ["first", "second", "third", "fourth"]
        .iter()
        .position(|own| *own == word);
    place.map_or(word.into(), |place| (place + 1).to_string())
}

/// "In the same format".
pub fn is_like_before(text: &str) -> bool {
    pattern!(r"\b(?:same|similar) (?:format|way|manner|form)|\bsimilarly\b").is_match(text)
}
