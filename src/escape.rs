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
    // GitHub's runner obeys this old form of its commands anywhere in a line.
    shown.replace("##[", r"##\u{5b}")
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

/// The lines of `text`, each [`clipped`]. Past `most` lines, the middle is left out.
pub fn lines(text: &[u8], most: usize) -> Vec<String> {
    let text = text.strip_suffix(b"\n").unwrap_or(text);
    let count = memchr::memchr_iter(b'\n', text).count() + usize::from(!text.is_empty());
    let all = || text.split(|&byte| byte == b'\n');
    let show = |line| clipped(line, 160);
    if count <= most {
        return all().take(count).map(show).collect();
    }
    let head = most / 2;
    let mut tail: Vec<String> = all().rev().take(most - head - 1).map(show).collect();
    tail.push(format!("… {} more lines", count - most + 1));
    all()
        .take(head)
        .map(show)
        .chain(tail.into_iter().rev())
        .collect()
}

/// [`lines`] behind a bar, so that none of them can begin a line as a command to a CI runner.
pub fn quoted(text: &[u8], most: usize) -> String {
    let lines = lines(text.trim_ascii_end(), most)
        .into_iter()
        .map(|line| format!("    | {line}"));
    lines.collect::<Vec<_>>().join("\n")
}

/// A path, as [`visible`] text that can start a line without being a command to a CI runner.
pub fn path(path: &Path) -> String {
    let shown = visible(path.as_os_str().as_encoded_bytes());
    if shown.trim_start().starts_with("::") {
        format!("./{shown}")
    } else {
        shown
    }
}

/// `word` as a shell must be given it.
pub fn shell_word(word: &str) -> String {
    let quoted = shlex::try_quote(word).map_or(word.into(), |quoted| quoted);
    visible(quoted.as_bytes())
}

/// `text` as LaTeX that prints it.
pub fn latex(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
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
