//! Any command's result as checks that pass or fail, which is all that CI formats know.

use std::path::PathBuf;
use std::time::Duration;

use super::FuzzReport;
use super::finding_text;
use super::wording;
use crate::engine::{Finding, Outcome};
use crate::escape;
use crate::suite::{Breach, Case, CaseResult, FileDiff, SolutionResult, SuiteResult, TestReport};
use crate::units::counted;
use crate::verdict::Verdict;

/// All text in here is safe to show, and may hold newlines.
pub struct Checks {
    pub title: String,
    pub groups: Vec<Group>,
}

/// The checks of one solution or one folder.
pub struct Group {
    pub name: String,
    pub summary: String,
    pub checks: Vec<Check>,
}

pub struct Check {
    pub name: String,
    pub time: Duration,
    pub status: Status,
}

pub enum Status {
    Passed,
    Skipped(&'static str),
    Failed(Failure),
}

pub struct Failure {
    /// A verdict, or how a file differs.
    pub kind: &'static str,
    pub message: String,
    pub evidence: String,
    pub file: PathBuf,
    pub line: Option<usize>,
}

impl Group {
    pub fn failures(&self) -> impl Iterator<Item = (&Check, &Failure)> {
        self.checks.iter().filter_map(|check| match &check.status {
            Status::Failed(failure) => Some((check, failure)),
            _ => None,
        })
    }

    pub fn of_files(name: String, files: &[FileDiff]) -> Self {
        let check = |FileDiff { path, change }: &FileDiff| {
            let failure = (!change.is_same()).then(|| Failure {
                kind: change.name(),
                message: change.summary().to_owned(),
                evidence: wording::diff(change.excerpt()),
                file: path.clone(),
                line: change.line(),
            });
            Check::new(escape::path(path), failure)
        };
        Self {
            name,
            summary: wording::files_summary(files),
            checks: files.iter().map(check).collect(),
        }
    }
}

impl Check {
    fn new(name: impl Into<String>, failure: Option<Failure>) -> Self {
        Self {
            name: name.into(),
            time: Duration::ZERO,
            status: failure.map_or(Status::Passed, Status::Failed),
        }
    }
}

impl Failure {
    fn of(solution: &std::path::Path, verdict: Verdict, message: String, evidence: String) -> Self {
        Self {
            kind: verdict.code(),
            message,
            evidence,
            file: solution.to_owned(),
            line: None,
        }
    }
}

impl Checks {
    pub fn of_test(report: &TestReport) -> Self {
        let groups = report.solutions().map(|(suite, solution)| Group {
            name: escape::path(&solution.path),
            summary: format!(
                "{}: {}{}",
                solution.verdict(),
                wording::outcome(suite, solution),
                solution
                    .language
                    .as_ref()
                    .map_or(String::new(), |language| format!(" ({language})"))
            ),
            checks: test_checks(suite, solution),
        });
        Self {
            title: "firedrill test".to_owned(),
            groups: groups.collect(),
        }
    }

    pub fn of_fuzz(report: &FuzzReport) -> Self {
        let groups = report.solutions.iter().map(|(_, outcome)| Group {
            name: escape::path(&outcome.path),
            summary: format!(
                "{}: {} in {}",
                outcome.verdict().map_or("no verdict", Verdict::code),
                counted(outcome.findings.len(), "fault"),
                counted(outcome.cases(), "case")
            ),
            checks: fuzz_checks(outcome, report.seed),
        });
        Self {
            title: format!("firedrill, seed {}", report.seed),
            groups: groups.collect(),
        }
    }
}

fn unbuilt(solution: &std::path::Path, message: &str) -> Vec<Check> {
    let evidence = escape::quoted(message.as_bytes(), 30);
    vec![Check::new(
        "build",
        Some(Failure::of(
            solution,
            Verdict::CompileError,
            "does not compile".to_owned(),
            evidence,
        )),
    )]
}

fn test_checks(suite: &SuiteResult, solution: &SolutionResult) -> Vec<Check> {
    let path = &solution.path;
    if let Some(message) = &solution.compile_error {
        return unbuilt(path, message);
    }
    // Its failures are what is wanted of it, so only its verdict is checked.
    let has_more_to_it = matches!(solution.breach, Some(Breach::Unsaid(_)));
    if solution.error.is_some() || !solution.must_pass_all() || has_more_to_it {
        let failure = (!solution.passes()).then(|| {
            let evidence = solution
                .telling()
                .and_then(|(_, case)| case.evidence.as_deref());
            let evidence = solution.error.clone().or(evidence.map(wording::evidence));
            Failure::of(
                path,
                solution.verdict(),
                wording::outcome(suite, solution),
                evidence.unwrap_or_default(),
            )
        });
        let promise = solution.expectation.as_ref().and_then(|own| own.failure());
        let name = promise.map_or("does as expected".to_owned(), |promise| {
            format!("gets {promise}")
        });
        return vec![Check::new(name, failure)];
    }
    let run = |case: &Case, result: &CaseResult| {
        let failure = (result.verdict != Verdict::Accepted).then(|| {
            Failure::of(
                path,
                result.verdict,
                result.detail.clone(),
                result
                    .evidence
                    .as_deref()
                    .map(wording::evidence)
                    .unwrap_or_default(),
            )
        });
        Check {
            time: result.cpu,
            ..Check::new(wording::name(case), failure)
        }
    };
    let check = |(at, case)| match solution.cases.get(at) {
        Some(result) => run(case, result),
        None => Check {
            status: Status::Skipped("not run after timeouts"),
            ..Check::new(wording::name(case), None)
        },
    };
    suite.cases.iter().enumerate().map(check).collect()
}

fn fuzz_checks(outcome: &Outcome, seed: u64) -> Vec<Check> {
    if let Some(message) = &outcome.compile_error {
        return unbuilt(&outcome.path, message);
    }
    let found =
        |finding: &Finding| {
            let texts = [
                ("input", Some(&finding.trial.input)),
                ("expected", finding.trial.expected.as_ref()),
                (
                    "output",
                    Some(&finding.trial.output).filter(|_| finding.trial.dialogue.is_none()),
                ),
            ];
            let mut evidence = vec![finding.trial.detail.clone()];
            evidence.extend(texts.into_iter().filter_map(|(title, text)| {
                Some(format!("{title}:\n{}", escape::quoted(text?, 20)))
            }));
            evidence.extend(finding.trial.dialogue.as_ref().map(wording::dialogue_text));
            evidence.extend(
                finding
                    .saved
                    .iter()
                    .map(|path| format!("saved as {}", escape::path(path))),
            );
            evidence.push(format!("seed {seed}"));
            let failure = Failure::of(
                &outcome.path,
                finding.trial.verdict,
                finding_text::summary(finding),
                evidence.join("\n"),
            );
            Check::new(finding.name(), Some(failure))
        };
    let mut checks: Vec<Check> = outcome.findings.iter().map(found).collect();
    if checks.is_empty() {
        let status = if outcome.interrupted {
            Status::Skipped("interrupted")
        } else if outcome.verdict().is_none() {
            Status::Skipped("no case was run")
        } else {
            Status::Passed
        };
        checks.push(Check {
            status,
            ..Check::new("search", None)
        });
    }
    checks[0].time = outcome.elapsed;
    checks
}
