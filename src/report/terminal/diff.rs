//! The lines round a difference.

use super::style::{self, paint};
use crate::compare::{DiffLine, Side};

/// Each line starts with its number and a bar, so none begins with someone else's text.
pub fn excerpt(lines: &[DiffLine]) -> String {
    let digits = lines
        .iter()
        .map(|line| line.number.to_string().len())
        .max()
        .unwrap_or(0);
    let show = |line: &DiffLine| {
        let (style, sign) = match line.side {
            Side::Both => (style::DIM, ' '),
            Side::Expected => (style::GOOD, '-'),
            Side::Actual => (style::BAD, '+'),
        };
        format!(
            "    {} {}",
            paint(style::DIM, format!("{:>digits$} │", line.number)),
            paint(style, format!("{sign} {}", line.text))
        )
    };
    lines.iter().map(show).collect::<Vec<_>>().join("\n")
}
