//! Annotations and a step summary for GitHub Actions.

use std::path::Path;

use super::checks::{Check, Checks, Failure, Group};
use crate::escape;

/// GitHub shows no more annotations for a step.
const MOST_FAILURES: usize = 10;
/// This keeps a summary under GitHub's limit of 1 MiB.
const MOST_ROWS: usize = 500;

/// The first failure of every group comes before the second of any.
fn foremost(checks: &Checks) -> impl Iterator<Item = (&Group, &Check, &Failure)> {
    let round = |nth| {
        checks.groups.iter().filter_map(move |group| {
            group
                .failures()
                .nth(nth)
                .map(|(check, failure)| (group, check, failure))
        })
    };
    (0..MOST_FAILURES).flat_map(round).take(MOST_FAILURES)
}

/// Workflow commands, one a line. The runner counts paths from `workspace`.
pub fn annotations(checks: &Checks, workspace: &Path) -> String {
    let annotate = |(_, check, failure): (_, &Check, &Failure)| {
        let whole = std::path::absolute(&failure.file).unwrap_or_default();
        let inside = whole
            .strip_prefix(workspace)
            .ok()
            .filter(|path| path.is_relative());
        let file = property(&escape::path(inside.unwrap_or(&failure.file)));
        let line = failure
            .line
            .map_or(String::new(), |line| format!(",line={line}"));
        let title = property(&format!("{}: {}", failure.kind, check.name));
        let text = format!("{}\n{}", failure.message, failure.evidence);
        format!(
            "::error file={file}{line},title={title}::{}\n",
            message(text.trim_end())
        )
    };
    foremost(checks).map(annotate).collect()
}

pub fn summary(checks: &Checks) -> String {
    let mut page = format!(
        "### {}\n\n| | Checked | Result |\n|---|---|---|\n",
        markdown(&checks.title)
    );
    let mut groups: Vec<_> = checks
        .groups
        .iter()
        .map(|group| (group.failures().next().is_none(), group))
        .collect();
    groups.sort_by_key(|&(passed, _)| passed);
    for &(passed, group) in groups.iter().take(MOST_ROWS) {
        let mark = if passed { "ok" } else { "**failed**" };
        page += &format!(
            "| {mark} | {} | {} |\n",
            markdown(&group.name),
            markdown(&group.summary)
        );
    }
    if groups.len() > MOST_ROWS {
        page += &format!("| | and {} more | |\n", groups.len() - MOST_ROWS);
    }
    for (group, check, failure) in foremost(checks) {
        page += &format!(
            "\n#### {}\n\n",
            markdown(&format!("{}: {}", group.name, check.name))
        );
        // Nothing can end an indented block of code from inside.
        page.extend(
            failure
                .message
                .lines()
                .chain(failure.evidence.lines())
                .map(|line| format!("    {line}\n")),
        );
    }
    page + "\n"
}

fn message(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn property(text: &str) -> String {
    message(text).replace(':', "%3A").replace(',', "%2C")
}

/// One line of text that Markdown leaves as it is.
fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        escaped.extend(r"\`*_[]<>&|~$#!@".contains(c).then_some('\\'));
        escaped.push(c);
    }
    escaped
}
