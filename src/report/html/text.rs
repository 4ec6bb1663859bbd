//! Inputs, outputs and diffs, cut to what a page can show.

use minijinja::{Value, context};

use crate::compare::{DiffLine, Side};
use crate::exec::Dialogue;
use crate::problem::WrongCase;
use crate::report::wording;
use crate::verdict::Verdict;
use crate::{escape, pack};

const MOST_LINES: usize = 40;
/// A longer input is not in the page.
const MOST_COPIED: usize = 16 << 20;

pub fn excerpt(text: &[u8]) -> String {
    escape::lines(text, MOST_LINES).join("\n")
}

/// An excerpt to read, and the whole to copy or download.
pub fn input(input: &[u8]) -> Value {
    context! {
        excerpt => excerpt(input),
        bytes => input.len(),
        whole => (input.len() <= MOST_COPIED).then(|| pack::bytes(input)),
    }
}

pub fn wrong_case(case: &WrongCase) -> Value {
    context! { number => case.number, count => case.count, text => case.lines.join("\n") }
}

pub fn diff(lines: &[DiffLine]) -> Vec<Value> {
    let line = |line: &DiffLine| {
        let side = match line.side {
            Side::Both => "both",
            Side::Expected => "expected",
            Side::Actual => "got",
        };
        context! { side => side, number => line.number, text => line.text.as_str() }
    };
    lines.iter().map(line).collect()
}

pub fn dialogue(dialogue: &Dialogue) -> Vec<Value> {
    let turns = wording::dialogue(dialogue, MOST_LINES).into_iter();
    turns
        .map(|(speaker, text)| context! { speaker => speaker, text => text })
        .collect()
}

pub fn verdict(verdict: Verdict) -> Value {
    context! { code => verdict.code(), name => verdict.name() }
}
