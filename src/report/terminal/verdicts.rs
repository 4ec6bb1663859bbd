//! What `test` prints: each case for one solution, and a table for several.

use std::path::Path;
use std::time::Duration;

use console::{Alignment, measure_text_width, pad_str};

use super::style::{self, paint};
use super::{Console, diff, kills};
use crate::escape;
use crate::suite::{Case, CaseResult, MOST_TIMEOUTS, SolutionResult, SuiteResult, TestReport};
use crate::units::counted;
use crate::verdict::Verdict;

/// So many failures of one solution are shown with their diff.
const MOST_DIFFS: usize = 3;
/// In a larger suite, only failed cases get a line.
const MOST_LISTED: usize = 100;

pub fn print_suite(console: &Console, suite: &SuiteResult, with_matrix: bool) {
    let title = suite.problem.as_ref().map_or(String::new(), |problem| {
        format!("{} · ", escape::visible(problem.title.as_bytes()))
    });
    let mut heading = title + &counted(suite.cases.len(), "case");
    if suite.folder != Path::new("") {
        heading += &format!(" in {}", escape::path(&suite.folder));
    }
    console.print(paint(style::BOLD, format!("Suite: {heading}")));
    match &suite.solutions[..] {
        [solution] if !with_matrix => print_cases(console, suite, solution),
        _ => print_table(console, suite, with_matrix),
    }
    if with_matrix {
        kills::print_matrix(console, suite);
    }
    // Without the matrix, a solution that is meant to fail ran only until it did.
    if with_matrix
        || suite
            .killed()
            .filter(|solution| solution.expected.is_none())
            .count()
            > 1
    {
        kills::print_cover(console, suite);
    }
    console.print("");
}

pub fn print_summary(console: &Console, report: &TestReport) {
    let count = report.solutions().count();
    let failed = report
        .solutions()
        .filter(|(_, solution)| !solution.passes())
        .count();
    let is_held = report
        .solutions()
        .any(|(_, solution)| solution.expected.is_some());
    let goal = if is_held { "as expected" } else { "accepted" };
    console.print(match (report.solutions().next(), failed) {
        (Some((suite, only)), _) if count == 1 => format!(
            "{} {}",
            style::verdict(only.verdict()),
            outcome(suite, only)
        ),
        (_, 0) => paint(style::GOOD, format!("All {count} solutions {goal}")),
        _ => paint(
            style::BAD,
            format!("{failed} of {count} solutions not {goal}"),
        ),
    });
}

fn print_cases(console: &Console, suite: &SuiteResult, solution: &SolutionResult) {
    if let Some(message) = &solution.compile_error {
        return console.print(escape::quoted(message.as_bytes(), 30));
    }
    let width = suite
        .cases
        .iter()
        .map(|case| measure_text_width(&name(case)))
        .max()
        .unwrap_or(0);
    let mut failures = 0;
    for (case, result) in suite.cases.iter().zip(&solution.cases) {
        let failed = result.verdict != Verdict::Accepted;
        if !failed && suite.cases.len() > MOST_LISTED {
            continue;
        }
        let line = format!(
            "{}  {}  {}  {}",
            code(result.verdict),
            pad(&name(case), width),
            cost(result.cpu, result.memory),
            result.detail
        );
        console.print(line.trim_end());
        failures += usize::from(failed);
        if failed && failures <= MOST_DIFFS {
            print_evidence(console, result);
        }
    }
}

fn print_table(console: &Console, suite: &SuiteResult, numbered: bool) {
    let width = suite
        .solutions
        .iter()
        .map(|s| measure_text_width(&escape::path(&s.path)))
        .max()
        .unwrap_or(0);
    for (number, solution) in (1..).zip(&suite.solutions) {
        let number = if numbered {
            format!("{number:>3} ")
        } else {
            String::new()
        };
        let mark = if solution.passes() {
            paint(style::GOOD, "ok  ")
        } else {
            paint(style::BAD, "FAIL")
        };
        console.print(format!(
            "{number}{mark} {}  {}  {}  {}",
            code(solution.verdict()),
            pad(&escape::path(&solution.path), width),
            cost(solution.slowest(), solution.most_memory()),
            outcome(suite, solution)
        ));
    }
    for solution in suite
        .solutions
        .iter()
        .filter(|solution| !solution.passes())
        .take(MOST_DIFFS)
    {
        let path = paint(style::BOLD, escape::path(&solution.path));
        if let Some(message) = &solution.compile_error {
            console.print(format!(
                "\n{path} does not compile:\n{}",
                escape::quoted(message.as_bytes(), 10)
            ));
        } else if let Some((at, result)) = solution.deciding() {
            console.print(format!(
                "\n{path} on {}: {}",
                name(&suite.cases[at]),
                result.detail
            ));
            print_evidence(console, result);
        }
    }
}

fn print_evidence(console: &Console, result: &CaseResult) {
    let evidence = evidence(result);
    if !evidence.is_empty() {
        console.print(evidence);
    }
}

/// The diff and the standard error of a failed run.
pub fn evidence(result: &CaseResult) -> String {
    let diff = (!result.diff.is_empty()).then(|| diff::excerpt(&result.diff));
    let stderr = result
        .stderr
        .iter()
        .map(|line| format!("    {} {line}", paint(style::DIM, "stderr │")));
    diff.into_iter()
        .chain(stderr)
        .collect::<Vec<_>>()
        .join("\n")
}

/// How a solution did, in a few words.
pub fn outcome(suite: &SuiteResult, solution: &SolutionResult) -> String {
    let (run, failed) = (solution.cases.len(), solution.failures().count());
    let timeouts = solution
        .failures()
        .filter(|(_, case)| case.verdict == Verdict::TimeLimit)
        .count();
    let left = suite.cases.len() - run;
    let mut said = match solution.deciding().map(|(at, _)| name(&suite.cases[at])) {
        _ if solution.compile_error.is_some() => return "does not compile".to_owned(),
        None => format!("passes {}", counted(run, "case")),
        Some(case) if left > 0 && timeouts < MOST_TIMEOUTS => {
            return format!("fails {case}, as expected; {left} not run");
        }
        Some(case) => format!("fails {failed} of {}, such as {case}", counted(run, "case")),
    };
    if left > 0 {
        said += &format!("; {left} not run after {MOST_TIMEOUTS} timeouts");
    }
    if let Some(expected) = solution.expected.filter(|_| !solution.passes()) {
        said += &format!("; its folder expects {expected}");
    }
    said
}

pub fn name(case: &Case) -> String {
    escape::path(Path::new(&case.name))
}

pub(super) fn pad(text: &str, width: usize) -> String {
    pad_str(text, width, Alignment::Left, None).into_owned()
}

fn code(verdict: Verdict) -> String {
    pad(&style::verdict(verdict), 3)
}

fn cost(cpu: Duration, memory: u64) -> String {
    paint(
        style::DIM,
        format!(
            "{:>5} ms {:>6.1} MB",
            cpu.as_millis(),
            memory as f64 / f64::from(1 << 20)
        ),
    )
}
