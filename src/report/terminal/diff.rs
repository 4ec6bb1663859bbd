//! The lines round a difference.

use super::Console;
use crate::compare::{DiffLine, Side};
use crate::escape;
use crate::report::wording;
use crate::style::{self, paint};
use crate::suite::{Change, FileDiff, Mode, Regenerated};
use crate::units::counted;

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

/// Such as `5 files: 3 same, 1 different, 1 missing`.
pub fn tally(files: &[FileDiff]) -> String {
    let kinds = [
        ("same", "same"),
        ("differs", "different"),
        ("missing", "missing"),
        ("extra", "extra"),
    ];
    let counts = kinds.into_iter().filter_map(|(name, word)| {
        let count = files
            .iter()
            .filter(|file| file.change.name() == name)
            .count();
        (count > 0).then(|| format!("{count} {word}"))
    });
    format!(
        "{}: {}",
        counted(files.len(), "file"),
        counts.collect::<Vec<_>>().join(", ")
    )
}

pub fn print_regenerated(console: &Console, done: &Regenerated, mode: Mode) {
    let folder = escape::path(&done.folder);
    for note in &done.notes {
        console.note(format!("in {folder}, {note}"));
    }
    if mode == Mode::Check {
        print_files(console, &done.files);
    }
    console.print(format!("{folder}: {}", regen_summary(done, mode)));
}

pub fn regen_summary(done: &Regenerated, mode: Mode) -> String {
    let count =
        |test: fn(&Change) -> bool| done.files.iter().filter(|file| test(&file.change)).count();
    let (changed, removed) = (
        count(|change| !change.is_same()),
        count(|change| matches!(change, Change::Extra)),
    );
    let state = match (changed, mode) {
        (0, _) => "up to date".to_owned(),
        (_, Mode::Check) => format!(
            "drift in {}; `firedrill regen` follows the recipe",
            counted(changed, "file")
        ),
        _ => format!(
            "{} written, {removed} removed",
            counted(changed - removed, "file")
        ),
    };
    format!("{}, {state}", counted(done.cases, "case"))
}
