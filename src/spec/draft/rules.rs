//! The constraints of a draft, each kept only if the examples keep it.

use std::iter::once;

use crate::input::Strictness;
use crate::spec::Spec;

pub struct Rules<'a> {
    layout: String,
    inputs: &'a [&'a str],
    pub lines: Vec<String>,
}

impl<'a> Rules<'a> {
    /// `types` say which values are strings or decimals, without which no input can be read.
    pub fn new(layout: String, types: Vec<String>, inputs: &'a [&'a str]) -> Option<Self> {
        let rules = Self {
            layout,
            inputs,
            lines: types,
        };
        rules.hold().then_some(rules)
    }

    pub fn text(&self) -> String {
        format!("{}\n{}\n", self.layout, self.lines.join("\n"))
    }

    fn spec(&self) -> Option<Spec> {
        Spec::parse_draft("draft", &self.text()).ok()
    }

    fn hold(&self) -> bool {
        let accepts = |spec: Spec| {
            self.inputs
                .iter()
                .all(|input| spec.read(input.as_bytes(), Strictness::Lenient).is_ok())
        };
        self.spec().is_some_and(accepts)
    }

    /// Puts a blank line into the layout, if the examples need one. False if theirs stand in no one place.
    pub fn place_blank_line(&mut self) -> bool {
        let plain = self.layout.clone();
        let lines = Vec::from_iter(plain.lines());
        let with_blank = |at: usize| {
            let (before, after) = lines.split_at(at);
            let indent = after[0].len() - after[0].trim_start().len();
            let blank = format!("{:indent$}blank line", "");
            [before, &[&blank], after].concat().join("\n") + "\n"
        };
        for layout in once(plain.clone()).chain((0..lines.len()).map(with_blank)) {
            self.layout = layout;
            if self
                .spec()
                .is_some_and(|spec| self.keeps_blank_lines(&spec))
            {
                return true;
            }
        }
        self.layout = plain;
        false
    }

    fn keeps_blank_lines(&self, spec: &Spec) -> bool {
        self.inputs.iter().all(|input| {
            let cases = spec.read(input.as_bytes(), Strictness::Lenient);
            cases.is_ok_and(|cases| {
                blank_lines(&String::from_utf8_lossy(&spec.write(&cases))) == blank_lines(input)
            })
        })
    }

    /// Adds `line` if a spec can say it and every example keeps it.
    pub fn add(&mut self, line: &str) -> bool {
        if self.lines.iter().any(|own| own == line) {
            return true;
        }
        self.lines.push(line.into());
        let holds = self.hold();
        if !holds {
            self.lines.pop();
        }
        holds
    }

    /// Adds the first of `lines` that can be added.
    pub fn add_first(&mut self, lines: &[String]) -> bool {
        lines.iter().any(|line| self.add(line))
    }

    pub fn is_complete(&self) -> bool {
        Spec::parse("draft", &self.text()).is_ok()
    }

    /// The values that lack a bound. The length of `s` is `|s|`.
    pub fn unbounded(&self) -> Vec<String> {
        self.spec().map_or(Vec::new(), |spec| {
            spec.unbounded().into_iter().map(String::from).collect()
        })
    }
}

/// Characters as the class of a pattern: `[a-z#]`.
pub fn class(letters: &[char]) -> String {
    let mut letters = letters.to_vec();
    letters.sort_unstable();
    letters.dedup();
    let follows = |a: &char, b: &char| {
        a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && *a as u32 + 1 == *b as u32
    };
    let escaped = |c: &char| {
        if r"\]-[^".contains(*c) {
            format!("\\{c}")
        } else {
            c.to_string()
        }
    };
    let piece = |run: &[char]| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        _ => run.iter().map(escaped).collect(),
    };
    format!(
        "[{}]",
        letters.chunk_by(follows).map(piece).collect::<String>()
    )
}

/// How many words come before each blank line, but for those at the end.
fn blank_lines(text: &str) -> Vec<usize> {
    let (mut words, mut places) = (0, Vec::new());
    for line in text.trim_end().lines() {
        match line.split_whitespace().count() {
            0 => places.push(words),
            more => words += more,
        }
    }
    places
}
