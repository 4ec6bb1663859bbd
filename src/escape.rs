//! Other people's text, made safe to show.

use std::path::Path;

/// One line of someone's bytes, with everything that a terminal would act on or hide spelled out.
pub fn visible(bytes: &[u8]) -> String {
    let mut shown = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\\' | '\'' | '"' => shown.push(c),
                _ => shown.extend(c.escape_debug()),
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}

/// Like [`visible`], but of at most `limit` bytes, with an ellipsis where more followed.
pub fn clipped(bytes: &[u8], limit: usize) -> String {
    if bytes.len() <= limit {
        return visible(bytes);
    }
    let starts_a_char = |&at: &usize| bytes[at] & 0xC0 != 0x80;
    let cut = (limit.saturating_sub(3)..=limit).rfind(starts_a_char);
    visible(&bytes[..cut.unwrap_or(limit)]) + "…"
}

/// A path, as [`visible`] text.
pub fn path(path: &Path) -> String {
    visible(path.as_os_str().as_encoded_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spells_out_what_a_terminal_would_act_on() {
        assert_eq!(visible(b"a\x1b[2J\r\n\0\xff"), r"a\u{1b}[2J\r\n\0\xff");
        assert_eq!(
            visible("\u{feff}\u{202e}불 'x'".as_bytes()),
            r"\u{feff}\u{202e}불 'x'"
        );
    }

    #[test]
    fn clips_between_characters() {
        assert_eq!(clipped("불불".as_bytes(), 4), "불…");
        assert_eq!(clipped(b"abcd", 4), "abcd");
    }
}
