//! The lists of dependencies that compilers write.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

/// The files in a rule for `make`, as compilers write one.
pub fn prerequisites(rule: &[u8]) -> Vec<PathBuf> {
    let mut words = vec![Vec::new()];
    let mut rest = rule;
    while !rest.is_empty() {
        let (byte, after) = match rest {
            [b'\\', byte @ (b' ' | b'#'), after @ ..] | [b'$', byte @ b'$', after @ ..] => {
                (Some(*byte), after)
            }
            [b'\\', b'\n', after @ ..] | [b' ' | b'\n', after @ ..] => (None, after),
            _ => (Some(rest[0]), &rest[1..]),
        };
        match (byte, words.last_mut()) {
            (Some(byte), Some(word)) => word.push(byte),
            _ => words.push(Vec::new()),
        }
        rest = after;
    }
    words.retain(|word| !word.is_empty() && !word.ends_with(b":"));
    words
        .iter()
        .map(|word| OsStr::from_bytes(word).into())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_rule_with_escapes_and_continued_lines() {
        let rule = b"/o/0.o: my\\ try.c /usr/a\\#1.h \\\n /usr/$$b.h\n\nmy\\ try.c:\n";
        let expected = ["my try.c", "/usr/a#1.h", "/usr/$b.h"].map(PathBuf::from);
        assert_eq!(prerequisites(rule), expected);
    }
}
