//! The colours. Each only stresses what the text says as well.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::verdict::Verdict;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const HEAT: Style = AnsiColor::Red.on_default();
pub const WALKER: Style = AnsiColor::Cyan.on_default().bold();
pub const REACHED: Style = AnsiColor::Cyan.on_default();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn verdict(verdict: Verdict) -> String {
    paint(
        if verdict == Verdict::Accepted {
            GOOD
        } else {
            BAD
        },
        verdict,
    )
}

/// `text`, which may be painted, with spaces after it up to `width` columns.
pub fn pad(text: &str, width: usize) -> String {
    console::pad_str(text, width, console::Alignment::Left, None).into_owned()
}

/// The columns that the widest of `texts` takes.
pub fn widest(texts: impl Iterator<Item = String>) -> usize {
    let widths = texts.map(|text| console::measure_text_width(&text));
    widths.max().unwrap_or(0)
}
