//! Blocks of text under a title, laid out side by side where they fit.

use crate::escape;
use crate::style::{self, paint};

const GAP: usize = 4;
/// Starts each line, so that no line begins with someone else's text.
const MARGIN: &str = "  │ ";

pub struct Panel {
    pub title: String,
    /// May hold colour codes.
    pub lines: Vec<String>,
}

impl Panel {
    pub fn new(title: impl Into<String>, lines: Vec<String>) -> Self {
        Self {
            title: title.into(),
            lines,
        }
    }

    /// Someone's text, at most `most` lines of it.
    pub fn of_text(title: &str, text: &[u8], most: usize) -> Self {
        let lines = escape::lines(text, most);
        Self::new(
            title,
            if lines.is_empty() {
                vec![paint(style::DIM, "(nothing)")]
            } else {
                lines
            },
        )
    }

    pub fn width(&self) -> usize {
        self.lines
            .iter()
            .chain([&self.title])
            .map(|line| console::measure_text_width(line))
            .max()
            .unwrap_or(0)
    }
}

/// The columns that one panel may take in a terminal of `width`.
pub fn room(width: usize) -> usize {
    width - console::measure_text_width(MARGIN)
}

/// The panels in as few rows as fit into `width`.
pub fn side_by_side(panels: Vec<Panel>, width: usize) -> String {
    let mut rows: Vec<Vec<Panel>> = Vec::new();
    for panel in panels {
        let used = |row: &[Panel]| row.iter().map(|panel| panel.width() + GAP).sum::<usize>();
        match rows
            .last_mut()
            .filter(|row| used(row) + panel.width() <= room(width))
        {
            Some(row) => row.push(panel),
            None => rows.push(vec![panel]),
        }
    }
    rows.iter()
        .map(|row| render(row, width))
        .collect::<Vec<_>>()
        .join("\n\n")
}

fn render(row: &[Panel], width: usize) -> String {
    let widths: Vec<usize> = row.iter().map(Panel::width).collect();
    let join = |part: &dyn Fn(&Panel) -> String| {
        let pad = |(panel, width): (&Panel, &usize)| {
            console::pad_str(&part(panel), width + GAP, console::Alignment::Left, None).into_owned()
        };
        let line: String = row.iter().zip(&widths).map(pad).collect();
        console::truncate_str(line.trim_end(), room(width), "…").into_owned()
    };
    let mut lines = vec![format!(
        "    {}",
        join(&|panel| paint(style::DIM, &panel.title))
    )];
    for at in 0..row.iter().map(|panel| panel.lines.len()).max().unwrap_or(0) {
        let line = join(&|panel| panel.lines.get(at).cloned().unwrap_or_default());
        lines.push(paint(style::DIM, MARGIN) + &line);
    }
    lines.join("\n")
}
