//! How strong a suite is: which case kills which solution.

use super::Console;
use crate::escape;
use crate::report::wording::name;
use crate::style::{self, pad, paint};
use crate::suite::{SolutionResult, SuiteResult};
use crate::units::counted;
use crate::verdict::Verdict;

/// A row for each case and a column for each solution, numbered as in the table above it.
pub fn print_matrix(console: &Console, suite: &SuiteResult) {
    let width = style::widest(suite.cases.iter().map(name)).max(8);
    let count = suite.solutions.len();
    console.print("");
    // A number is written downward, so that a column is one character wide.
    let digits = count.to_string().len();
    for digit in 0..digits {
        let heads: String = (1..=count)
            .map(|number| format!(" {}", &format!("{number:>digits$}")[digit..=digit]))
            .collect();
        let title = if digit + 1 == digits { "solution" } else { "" };
        console.print(paint(
            style::DIM,
            format!("  {} {heads}", pad(title, width)),
        ));
    }
    for (at, case) in suite.cases.iter().enumerate() {
        let marks: String = suite
            .solutions
            .iter()
            .map(|solution| format!(" {}", mark(solution, at)))
            .collect();
        console.print(format!("  {} {marks}", pad(&name(case), width)));
    }
    console.print(paint(
        style::DIM,
        "  · passed, ? not run, or else the verdict's first letter",
    ));
}

fn mark(solution: &SolutionResult, at: usize) -> String {
    match solution.cases.get(at).map(|case| case.verdict) {
        None => paint(style::DIM, "?"),
        Some(Verdict::Accepted) => paint(style::DIM, "·"),
        Some(verdict) => paint(style::BAD, &verdict.code()[..1]),
    }
}

pub fn print_cover(console: &Console, suite: &SuiteResult) {
    let killed = suite.killed().count();
    let cover: Vec<String> = suite
        .cover()
        .into_iter()
        .map(|at| name(&suite.cases[at]))
        .collect();
    if killed > 0 {
        console.print(format!(
            "\nKilled: {}, for which {} would do: {}",
            counted(killed, "solution"),
            counted(cover.len(), "case"),
            cover.join(", ")
        ));
    }
    let survivors: Vec<String> = suite
        .survivors()
        .map(|solution| escape::path(&solution.path))
        .collect();
    if !survivors.is_empty() {
        console.print(format!("Survived: {}", survivors.join(", ")));
    }
}
