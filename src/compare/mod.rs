//! Comparing two outputs as a judge does.

mod difference;
mod excerpt;
mod flags;
mod number;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use difference::Difference;
pub use excerpt::{DiffLine, Side};
pub use number::Tolerance;

use crate::files::BOM;

/// When two outputs agree. The default compares tokens, with letter case significant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    /// Compare bytes. This overrides the rest.
    pub exact: bool,
    /// Hold ASCII capitals equal to small letters.
    pub ignore_case: bool,
    /// The whitespace round the tokens must be the same.
    pub same_spaces: bool,
    pub tolerance: Option<Tolerance>,
    pub dialect: Dialect,
}

/// Whose rules decide the odd cases.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Dialect {
    /// An answer file may start with a BOM, and rounding never hides an error.
    #[default]
    Own,
    /// The default validator of problemtools, whose C library ends a token at NUL and reads more
    /// forms of numbers.
    KattisLegacy,
    /// The default validator as version 2025-09 of the package format defines it.
    Kattis2025,
}

/// A looser comparison that would pass an output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Looser {
    IgnoreCase,
    Tolerance(f64),
}

impl Comparison {
    /// `None` when the outputs agree.
    pub fn first_difference(&self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        if expected == actual {
            return None;
        }
        let skip = |text: &[u8]| match self.skips_bom_of(expected) {
            true if text.starts_with(BOM) => BOM.len(),
            _ => 0,
        };
        let from = [skip(expected), skip(actual)];
        let at = self.locate(&expected[from[0]..], &actual[from[1]..])?;
        Some(Difference::new([expected, actual], from, at))
    }

    /// An editor may have put a BOM in the answer file, but one that a program prints is a fault.
    fn skips_bom_of(&self, expected: &[u8]) -> bool {
        !self.exact && self.dialect == Dialect::Own && expected.starts_with(BOM)
    }

    fn minds_spaces(&self) -> bool {
        self.exact || self.same_spaces
    }

    /// The one option that would make the outputs agree, if they differ only as right ones may.
    pub fn looser(&self, expected: &[u8], actual: &[u8]) -> Option<Looser> {
        let passes = |changed: Self| changed.first_difference(expected, actual).is_none();
        let at = self.first_difference(expected, actual)?.offsets;
        if passes(Self {
            ignore_case: true,
            ..*self
        }) {
            return Some(Looser::IgnoreCase);
        }
        // Two large integers are near each other too, and that is no rounding.
        let has_point =
            |text: &[u8], at| text[next_token(text, token_start(text, at))].contains(&b'.');
        if self.tolerance.is_some() || !(has_point(expected, at[0]) || has_point(actual, at[1])) {
            return None;
        }
        let within = |&error: &f64| {
            passes(Self {
                tolerance: Some(Tolerance::either(error)),
                ..*self
            })
        };
        [1e-9, 1e-6, 1e-4]
            .into_iter()
            .find(within)
            .map(Looser::Tolerance)
    }

    /// The offset of the first byte that matters and differs, on each side.
    fn locate(&self, expected: &[u8], actual: &[u8]) -> Option<[usize; 2]> {
        let same = common_prefix(expected, actual);
        if same == expected.len() && same == actual.len() {
            return None;
        }
        if self.exact {
            return Some([same; 2]);
        }
        let mut from = [token_start(expected, same); 2];
        loop {
            let (e, a) = (next_token(expected, from[0]), next_token(actual, from[1]));
            let (wanted, got) = (&expected[e.clone()], &actual[a.clone()]);
            let spaces = [&expected[from[0]..e.start], &actual[from[1]..a.start]];
            if self.same_spaces && spaces[0] != spaces[1] {
                let same = common_prefix(spaces[0], spaces[1]);
                return Some(from.map(|from| from + same));
            }
            if !self.tokens_agree(wanted, got) {
                let alike =
                    |(x, y): &(&u8, &u8)| x == y || (self.ignore_case && x.eq_ignore_ascii_case(y));
                let same = wanted.iter().zip(got).take_while(alike).count();
                return Some([e.start + same, a.start + same]);
            }
            if wanted.is_empty() {
                return None;
            }
            from = [e.end, a.end];
        }
    }

    fn tokens_agree(&self, expected: &[u8], actual: &[u8]) -> bool {
        if expected == actual || expected.is_empty() || actual.is_empty() {
            return expected == actual;
        }
        let [expected, actual] = [expected, actual].map(|token| match self.dialect {
            Dialect::KattisLegacy => &token[..memchr::memchr(0, token).unwrap_or(token.len())],
            _ => token,
        });
        let as_numbers =
            (self.tolerance).and_then(|error| error.passes(expected, actual, self.dialect));
        as_numbers.unwrap_or_else(|| {
            expected == actual || (self.ignore_case && expected.eq_ignore_ascii_case(actual))
        })
    }
}

/// Which of `count` cases `line` of `expected` answers, from 0. It is known only where each answer is
/// one line.
pub fn case_of_line(expected: &[u8], line: usize, count: usize) -> Option<usize> {
    let lines = newlines(expected) + usize::from(expected.last().is_some_and(|&end| end != b'\n'));
    (lines == count && line <= count).then(|| line - 1)
}

/// As C's `isspace`, which has the vertical tab that Rust's test lacks.
fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    const BLOCK: usize = 1024;
    let blocks = a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK));
    let whole = BLOCK * blocks.take_while(|(x, y)| x == y).count();
    let rest = a[whole..].iter().zip(&b[whole..]);
    whole + rest.take_while(|(x, y)| x == y).count()
}

/// Where the token that runs up to `at` starts.
fn token_start(text: &[u8], at: usize) -> usize {
    let space = text[..at].iter().rposition(is_space);
    space.map_or(0, |space| space + 1)
}

/// The first token at or after `from`. It is empty at the end of the text.
fn next_token(text: &[u8], from: usize) -> Range<usize> {
    let start = from
        + text[from..]
            .iter()
            .take_while(|byte| is_space(byte))
            .count();
    let length = text[start..].iter().position(is_space);
    start..length.map_or(text.len(), |length| start + length)
}

fn newlines(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}
