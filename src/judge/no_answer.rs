//! What can be judged without a checker where several answers are right: whether there is one at all.

use crate::escape;
use crate::input::words;

/// What is wrong with `actual`, if the line `no_answer` stands for "there is none".
pub fn fault(no_answer: &str, expected: &[u8], actual: &[u8]) -> Option<String> {
    let line = escape::visible(no_answer.as_bytes());
    match (denials(no_answer, expected), denials(no_answer, actual)) {
        (right, own) if right == own => None,
        (right, own) if right < own => Some(format!("got {line} where an answer exists")),
        _ => Some(format!("expected {line}, since no answer exists")),
    }
}

/// How often `output` says that there is no answer. A number may also be part of one, so it counts
/// only in an output that has nothing else.
fn denials(no_answer: &str, output: &[u8]) -> usize {
    let lowered = |line| Vec::from_iter(words(line).map(<[u8]>::to_ascii_lowercase));
    let denial = lowered(no_answer.as_bytes());
    let lines = || {
        let all = output.split(|&byte| byte == b'\n').map(lowered);
        all.filter(|line| !line.is_empty())
    };
    let count = lines().filter(|line| *line == denial).count();
    match no_answer.contains(char::is_alphabetic) || count == lines().count() {
        true => count,
        false => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::fault;

    #[test]
    fn outputs_differ_only_in_whether_there_is_an_answer() {
        let differ = |no_answer, expected: &str, actual: &str| {
            fault(no_answer, expected.as_bytes(), actual.as_bytes()).is_some()
        };
        assert!(differ("-1", "-1\n", "2 3\n") && differ("-1", "2 3\n", " -1\r\n\n"));
        assert!(differ("-1", "-1\n-1\n", "-1\n4\n"));
        assert!(differ("NO", "YES\n1\nNO\n", "YES\n1\nYES\n2\n"));
        assert!(!differ("NO", "YES\n1\nNO\n", "Yes\n2\nNo\n"));
        // Here -1 is one of the values of an answer.
        assert!(!differ("-1", "1\n-1\n", "1\n5\n"));
    }
}
