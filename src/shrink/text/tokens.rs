//! Clean text, split into lines and tokens.

use std::cmp::Reverse;
use std::ops::Range;

/// Bytes to remove, and what takes their place.
pub type Edit = (Range<usize>, Vec<u8>);

/// Text with single spaces and LF endings. Tokens and lines are named by their indices.
pub struct Text {
    pub bytes: Vec<u8>,
    /// The bytes of each token.
    pub tokens: Vec<Range<usize>>,
    /// The tokens of each line.
    pub lines: Vec<Range<usize>>,
    /// The first byte of each line, and then the end of the text.
    pub starts: Vec<usize>,
}

impl Text {
    /// `bytes` must be [`clean`].
    pub fn new(bytes: Vec<u8>) -> Self {
        let (mut tokens, mut lines, mut starts) = (Vec::new(), Vec::new(), vec![0]);
        let (mut start, mut first) = (0, 0);
        for end in memchr::memchr2_iter(b' ', b'\n', &bytes) {
            tokens.extend((start < end).then_some(start..end));
            start = end + 1;
            if bytes[end] == b'\n' {
                lines.push(first..tokens.len());
                starts.push(start);
                first = tokens.len();
            }
        }
        Self {
            bytes,
            tokens,
            lines,
            starts,
        }
    }

    pub fn word(&self, token: usize) -> &[u8] {
        &self.bytes[self.tokens[token].clone()]
    }

    /// With a leading zero a token is a string of digits, and no number.
    pub fn number(&self, token: usize) -> Option<i128> {
        match self.word(token) {
            [b'+', ..] | [b'0', _, ..] | [b'-', b'0', ..] => None,
            word if word.len() > 30 => None,
            word => str::from_utf8(word).ok()?.parse().ok(),
        }
    }

    /// Whether a token may be a string, which a number of only ones and zeros often is.
    pub fn is_word(&self, token: usize) -> bool {
        let word = self.word(token);
        self.number(token).is_none() || (word.len() > 1 && word.iter().all(|c| b"01".contains(c)))
    }

    pub fn size(&self, token: usize) -> Option<usize> {
        self.number(token)?.try_into().ok()
    }

    pub fn set(&self, token: usize, value: impl ToString) -> Edit {
        (self.tokens[token].clone(), value.to_string().into_bytes())
    }

    /// Takes `by` off a count.
    pub fn lower(&self, count: usize, by: usize) -> Edit {
        self.set(count, self.size(count).unwrap_or(0).saturating_sub(by))
    }

    pub fn delete_line(&self, line: usize) -> Edit {
        (self.starts[line]..self.starts[line + 1], Vec::new())
    }

    /// Of two edits that overlap, the one that starts first wins, then the longer, then the first.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Vec<u8> {
        edits.sort_by_key(|(span, _)| (span.start, Reverse(span.end)));
        let (mut bytes, mut done) = (Vec::new(), 0);
        for (span, replacement) in edits {
            if span.start >= done {
                bytes.extend_from_slice(&self.bytes[done..span.start]);
                bytes.extend(replacement);
            }
            done = done.max(span.end);
        }
        bytes.extend_from_slice(&self.bytes[done..]);
        clean(&bytes)
    }
}

/// Single spaces, LF endings and a final newline. Blank lines stay, since formats may require them.
pub fn clean(bytes: &[u8]) -> Vec<u8> {
    let mut cleaned = Vec::with_capacity(bytes.len() + 1);
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        let start = cleaned.len();
        for word in line
            .split(u8::is_ascii_whitespace)
            .filter(|w| !w.is_empty())
        {
            cleaned.extend((cleaned.len() > start).then_some(b' '));
            cleaned.extend_from_slice(word);
        }
        cleaned.push(b'\n');
    }
    cleaned
}

/// In order, without repeats.
pub fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}
