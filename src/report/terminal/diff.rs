//! The lines round a difference.

use super::Console;
use crate::compare::{DiffLine, Side};
use crate::escape;
use crate::report::wording;
use crate::style::{self, paint};
use crate::suite::{FileDiff, Mode, Regenerated};

const MOST_NAMED: usize = 50;
const MOST_EXCERPTS: usize = 3;

/// Each starts with a label and a bar, so none begins with someone else's text.
pub fn lines(lines: &[DiffLine]) -> Vec<String> {
    let show = |(label, line): (String, &DiffLine)| {
        let style = match line.side {
            Side::Both => style::DIM,
            Side::Expected => style::GOOD,
            Side::Actual => style::BAD,
        };
        format!(
            "{} {}",
            paint(style::DIM, format!("{label} │")),
            paint(style, &line.text)
        )
    };
    wording::diff_labels(lines)
        .into_iter()
        .zip(lines)
        .map(show)
        .collect()
}

pub fn excerpt(excerpt: &[DiffLine]) -> String {
    format!("    {}", lines(excerpt).join("\n    "))
}

/// Names the files that are not as expected, the first few with their diff.
pub fn print_files(console: &Console, files: &[FileDiff]) {
    let changed: Vec<_> = files.iter().filter(|file| !file.change.is_same()).collect();
    let mut excerpts = 0;
    for FileDiff { path, change } in changed.iter().take(MOST_NAMED) {
        console.print(format!(
            "{}: {}",
            paint(style::BOLD, escape::path(path)),
            change.summary()
        ));
        if !change.excerpt().is_empty() && excerpts < MOST_EXCERPTS {
            excerpts += 1;
            console.print(excerpt(change.excerpt()));
        }
    }
    if changed.len() > MOST_NAMED {
        console.print(format!(
            "… and {} more, which --json lists",
            changed.len() - MOST_NAMED
        ));
    }
}

pub fn print_regenerated(console: &Console, done: &Regenerated, mode: Mode) {
    let folder = escape::path(&done.folder);
    for note in &done.notes {
        console.note(format!("in {folder}, {note}"));
    }
    if mode == Mode::Check {
        print_files(console, &done.files);
    }
    console.print(format!("{folder}: {}", wording::regen_summary(done, mode)));
}
