//! Comparing two outputs as a judge does.

mod difference;
mod excerpt;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use difference::Difference;
pub use excerpt::{DiffLine, Side};

use crate::files::BOM;

/// When two outputs agree. The default compares tokens, with letter case significant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    /// Compare bytes. This overrides the other two.
    pub exact: bool,
    /// Hold ASCII capitals equal to small letters.
    pub ignore_case: bool,
    /// The error allowed in a number, absolute or relative, as Kattis's `float_tolerance`.
    pub tolerance: Option<f64>,
}

impl Comparison {
    /// `None` when the outputs agree.
    pub fn first_difference(&self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        if expected == actual {
            return None;
        }
        // An editor may have put a BOM in the answer file, but one that a program prints is a fault.
        let skip = |text: &[u8]| match !self.exact && expected.starts_with(BOM) {
            true if text.starts_with(BOM) => BOM.len(),
            _ => 0,
        };
        let from = [skip(expected), skip(actual)];
        let at = self.locate(&expected[from[0]..], &actual[from[1]..])?;
        Some(Difference::new([expected, actual], from, at))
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
        expected == actual
            || (self.ignore_case && expected.eq_ignore_ascii_case(actual))
            || self.tolerance.is_some_and(|t| close(expected, actual, t))
    }
}

fn close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    /// From here on, different integers can round to one `f64`.
    const INEXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    let number = |token| {
        let value: f64 = str::from_utf8(token).ok()?.parse().ok()?;
        value.is_finite().then_some(value)
    };
    let (Some(wanted), Some(got)) = (number(expected), number(actual)) else {
        return false;
    };
    let size = wanted.abs();
    let hidden_by_rounding = if size >= INEXACT {
        size * f64::EPSILON
    } else {
        0.0
    };
    (wanted - got).abs() + hidden_by_rounding <= tolerance * size.max(1.0)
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
    let space = text[..at].iter().rposition(u8::is_ascii_whitespace);
    space.map_or(0, |space| space + 1)
}

/// The first token at or after `from`. It is empty at the end of the text.
fn next_token(text: &[u8], from: usize) -> Range<usize> {
    let start = text.len() - text[from..].trim_ascii_start().len();
    let length = text[start..].iter().position(u8::is_ascii_whitespace);
    start..length.map_or(text.len(), |length| start + length)
}

fn newlines(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}
