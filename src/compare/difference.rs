//! The first difference between two outputs, in words.

use std::fmt;

use super::{BOM, is_space, newlines, token_start};
use crate::escape;

const TOKEN_WIDTH: usize = 32;

/// Where two outputs first disagree. It displays as one short line that is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Counted from 1.
    pub expected_line: usize,
    /// Counted from 1.
    pub actual_line: usize,
    /// The first differing byte of the expected and of the actual output.
    pub(super) offsets: [usize; 2],
    summary: String,
}

impl Difference {
    /// Each text was compared from its offset in `from`, and `at` counts from there.
    pub(super) fn new(texts: [&[u8]; 2], from: [usize; 2], at: [usize; 2]) -> Self {
        let [expected, actual] = [0, 1].map(|side| Spot {
            text: &texts[side][from[side]..],
            at: at[side],
        });
        let (wanted, got) = (expected.describe(actual), actual.describe(expected));
        let note = note(expected, actual).map_or(String::new(), |note| format!(" ({note})"));
        let (expected_line, actual_line) = (expected.line(), actual.line());
        let ended = actual.at == actual.text.len();
        let line = if ended { expected_line } else { actual_line };
        Self {
            expected_line,
            actual_line,
            offsets: [from[0] + at[0], from[1] + at[1]],
            summary: format!("line {line}: expected {wanted}, got {got}{note}"),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}

/// One side of a difference.
#[derive(Clone, Copy)]
struct Spot<'a> {
    text: &'a [u8],
    at: usize,
}

impl Spot<'_> {
    fn line(self) -> usize {
        1 + newlines(&self.text[..self.at])
    }

    fn in_token(self) -> bool {
        (self.text.get(self.at)).is_some_and(|byte| !is_space(byte))
    }

    fn past_token_start(self) -> bool {
        self.at > 0 && !is_space(&self.text[self.at - 1])
    }

    fn describe(self, other: Self) -> String {
        let start = token_start(self.text, self.at);
        let token_stops_short = start < self.at && other.in_token() && other.past_token_start();
        if self.in_token() || token_stops_short {
            let rest = self.text[self.at..].iter().take(2 * TOKEN_WIDTH);
            let end = self.at + rest.take_while(|b| !is_space(b)).count();
            return clip_around(&self.text[start..end], self.at - start, TOKEN_WIDTH);
        }
        let name = match self.text.get(self.at) {
            None => "the end of the output",
            Some(b'\n') if self.at == 0 || self.text[self.at - 1] == b'\n' => "an empty line",
            Some(b'\n') => "a newline",
            Some(b'\r') => "a carriage return",
            Some(b'\t') => "a tab",
            Some(b' ') => "a space",
            Some(b'\x0b') => "a vertical tab",
            Some(_) => "a form feed",
        };
        name.to_owned()
    }

    fn character(self) -> Option<char> {
        let rest = &self.text[char_start(self.text, self.at)..];
        let first = rest[..rest.len().min(4)].utf8_chunks().next()?;
        first.valid().chars().next()
    }
}

/// What the eye would miss in the two tokens.
fn note(expected: Spot, actual: Spot) -> Option<String> {
    let sides = [("the output", actual), ("the expected output", expected)];
    sides.into_iter().find_map(|(whose, spot)| {
        if spot.text.starts_with(b"\xff\xfe") || spot.text.starts_with(b"\xfe\xff") {
            return Some(format!("{whose} is UTF-16; save it as UTF-8"));
        }
        if spot.at < BOM.len() && spot.text.starts_with(BOM) {
            return Some(format!("{whose} starts with a byte order mark"));
        }
        match spot.character()? {
            '\0' => Some(format!("{whose} has a NUL byte")),
            '\u{a0}' => Some(format!("{whose} has a no-break space")),
            c if !c.is_ascii() => Some(format!("{whose} has U+{:04X}, not ASCII", c as u32)),
            _ => None,
        }
    })
}

/// About `width` bytes of `text` that include `focus`, made visible.
pub(super) fn clip_around(text: &[u8], focus: usize, width: usize) -> String {
    if text.len() <= width || focus < width * 3 / 4 {
        return escape::clipped(text, width);
    }
    let start = char_start(text, focus.min(text.len()) - width / 2);
    format!("…{}", escape::clipped(&text[start..], width))
}

fn char_start(text: &[u8], at: usize) -> usize {
    let starts_a_char = |&at: &usize| text.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
    let start = (at.saturating_sub(3)..=at).rfind(starts_a_char);
    start.unwrap_or(at)
}
