//! A failed build, and the words for it.

use std::path::Path;

use super::language::says;
use crate::escape;
use crate::exec::End;

const MESSAGE_LINES: usize = 40;
const MESSAGE_COLUMNS: usize = 400;

/// Why a compiler made nothing.
pub struct Refusal {
    pub said: Vec<u8>,
    pub end: End,
}

impl Refusal {
    pub fn ran_into_a_limit(&self) -> bool {
        !matches!(self.end, End::Exited(_) | End::Signaled(_))
    }

    /// The start of a compiler's output, from where the first error is.
    pub fn message(&self, path: &Path) -> String {
        let said = String::from_utf8_lossy(&self.said);
        let all: Vec<_> = said.lines().collect();
        let first_error = all
            .iter()
            .position(|line| line.contains("error: "))
            .unwrap_or(0);
        // Without warnings before it, the lines that name the error's function are kept.
        let warning = all[..first_error]
            .iter()
            .rposition(|line| line.contains("warning: "));
        let lines = &all[warning.map_or(0, |_| first_error)..];
        let mut message = String::new();
        if self.ran_into_a_limit() || lines.is_empty() {
            message = format!(
                "{}: the compiler was stopped: {}\n",
                escape::path(path),
                self.end
            );
        }
        for line in lines.iter().take(MESSAGE_LINES) {
            message.extend(line.chars().take(MESSAGE_COLUMNS).chain(['\n']));
        }
        if lines.len() > MESSAGE_LINES {
            message.push('…');
        }
        message.trim_end().into()
    }
}

/// The line of `said` that most likely tells what is wrong, safe to show.
pub fn first_error(said: &[u8]) -> String {
    let lines = || said.trim_ascii().split(|&byte| byte == b'\n');
    let line = lines().find(|line| says(line, &["error: ", "ERROR: ", "cannot find"]));
    escape::clipped(line.or(lines().next()).unwrap_or_default(), 200)
}
