//! What the input files of all problems share: words and gaps, and how a file holds its cases.

mod framing;
mod scan;

pub use self::framing::{Frames, Framing, USUAL_MAX_CASES};
pub use self::scan::{InputError, Position, Scanner, Strictness};

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let parts = text.split(u8::is_ascii_whitespace);
    parts.filter(|word| !word.is_empty())
}

/// `text` with LF for CRLF and for a lone CR.
pub fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
