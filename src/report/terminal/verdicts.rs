//! What `test` prints: each case for one solution, and a table for several.

use std::path::Path;
use std::time::Duration;

use console::measure_text_width;

use super::console::height;
use super::{Console, evidence, kills};
use crate::escape;
use crate::report::wording::{self, name, outcome};
use crate::style::{self, pad, paint};
use crate::suite::{Case, CaseResult, SolutionResult, SuiteResult, TestReport};
use crate::units::counted;
use crate::verdict::Verdict;

/// So many failures of one solution are shown with their diff.
const MOST_DIFFS: usize = 3;
/// In a larger suite, only failed cases get a line.
const MOST_LISTED: usize = 100;

pub fn print_suite(console: &Console, suite: &SuiteResult, with_matrix: bool) {
    let title = suite.problem.as_ref().map_or(String::new(), |problem| {
        format!("{} · ", escape::visible(problem.title().as_bytes()))
    });
    let mut heading = title + &counted(suite.cases.len(), "case");
    if suite.folder != Path::new("") {
        heading += &format!(" in {}", escape::path(&suite.folder));
    }
    let kind = suite
        .terms
        .version
        .map_or("Suite".to_owned(), |version| format!("Package ({version})"));
    console.print(paint(style::BOLD, format!("{kind}: {heading}")));
    for (label, text) in wording::terms(&suite.terms) {
        console.print(format!(
            "  {}  {text}",
            paint(style::DIM, format!("{label:<10}"))
        ));
    }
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
            .filter(|solution| solution.expectation.is_none())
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
        .any(|(_, solution)| solution.expectation.is_some());
    let goal = if is_held { "as expected" } else { "accepted" };
    let unjudged = report.unjudged();
    console.print(match (report.solutions().next(), failed) {
        (None, _) => return,
        (Some((suite, only)), _) if count == 1 => format!(
            "{} {}{}",
            style::verdict(only.verdict()),
            outcome(suite, only),
            only.language
                .as_ref()
                .map_or(String::new(), |language| paint(
                    style::DIM,
                    format!(" · {language}")
                ))
        ),
        (_, 0) => paint(style::GOOD, format!("All {count} solutions {goal}")),
        _ if unjudged > 0 => paint(
            style::BAD,
            format!(
                "{unjudged} of {count} solutions could not be judged; {} of the others {goal}",
                if failed == unjudged {
                    "all".to_owned()
                } else {
                    (count - failed).to_string()
                }
            ),
        ),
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
    let width = style::widest(suite.cases.iter().map(name));
    let print_line = |case: &Case, result: &CaseResult| {
        let line = format!(
            "{}  {}  {}  {}",
            code(result.verdict),
            pad(&name(case), width),
            cost(result.cpu, result.memory),
            result.detail
        );
        console.print(line.trim_end());
    };
    // A long list would push the evidence off the screen, so that comes after it.
    let is_long = height().is_some_and(|height| suite.cases.len() > height / 3);
    let mut failures = Vec::new();
    for (case, result) in suite.cases.iter().zip(&solution.cases) {
        let failed = result.verdict != Verdict::Accepted;
        if failed || suite.cases.len() <= MOST_LISTED {
            print_line(case, result);
        }
        failures.extend(failed.then_some((case, result)));
        if failed && failures.len() <= MOST_DIFFS && !is_long {
            print_evidence(console, result);
        }
    }
    if let Some((case, result)) = failures.first().filter(|_| is_long) {
        console.print("");
        print_line(case, result);
        print_evidence(console, result);
    }
    print_error(console, solution);
}

/// The whole of an error of several lines, whose first is in the solution's outcome.
fn print_error(console: &Console, solution: &SolutionResult) {
    if let Some(error) = solution.error.as_ref().filter(|error| error.contains('\n')) {
        console.print(format!(
            "\n{} was not judged: {error}",
            paint(style::BOLD, escape::path(&solution.path))
        ));
    }
}

fn print_table(console: &Console, suite: &SuiteResult, numbered: bool) {
    let width = style::widest(suite.solutions.iter().map(|s| escape::path(&s.path)));
    let language = |solution: &SolutionResult| solution.language.clone().unwrap_or_default();
    let language_width = style::widest(suite.solutions.iter().map(language));
    for (number, solution) in (1..).zip(&suite.solutions) {
        let number = if numbered {
            format!("{number:>3} ")
        } else {
            String::new()
        };
        let spent = cost(solution.slowest(), solution.most_memory());
        let mark = if solution.passes() {
            paint(style::GOOD, "ok  ")
        } else {
            paint(style::BAD, "FAIL")
        };
        console.print(format!(
            "{number}{mark} {}  {}  {}  {}  {}",
            code(solution.verdict()),
            pad(&escape::path(&solution.path), width),
            paint(style::DIM, pad(&language(solution), language_width)),
            if solution.cases.is_empty() {
                " ".repeat(measure_text_width(&spent))
            } else {
                spent
            },
            outcome(suite, solution)
        ));
    }
    suite
        .solutions
        .iter()
        .for_each(|solution| print_error(console, solution));
    for solution in suite
        .solutions
        .iter()
        .filter(|solution| !solution.passes() && solution.error.is_none())
        .take(MOST_DIFFS)
    {
        let path = paint(style::BOLD, escape::path(&solution.path));
        if let Some(message) = &solution.compile_error {
            console.print(format!(
                "\n{path} does not compile:\n{}",
                escape::quoted(message.as_bytes(), 10)
            ));
        } else if let Some((at, result)) = solution.telling() {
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
    if let Some(shown) = &result.evidence {
        console.print(evidence::render(shown));
    }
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
