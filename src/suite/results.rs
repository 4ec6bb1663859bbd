//! What `test` found, as plain data.

use std::path::PathBuf;
use std::time::Duration;

use super::Case;
use crate::compare::DiffLine;
use crate::fire::problem::MapProblem;
use crate::verdict::Verdict;

/// A whole run of `test`. Solutions to different problems are judged on different suites.
#[derive(Default)]
pub struct TestReport {
    pub suites: Vec<SuiteResult>,
}

/// Solutions by cases.
pub struct SuiteResult {
    pub folder: PathBuf,
    pub problem: Option<MapProblem>,
    pub cases: Vec<Case>,
    pub solutions: Vec<SolutionResult>,
}

pub struct SolutionResult {
    pub path: PathBuf,
    /// The verdict that its folder promises, if it is held to one.
    pub expected: Option<Verdict>,
    /// It ran on one shard, and the case that it must fail may have fallen to another.
    pub is_partial: bool,
    pub compile_error: Option<String>,
    /// One for each case of the suite, in order. It is shorter if judging stopped early,
    /// and empty after a compile error.
    pub cases: Vec<CaseResult>,
}

pub struct CaseResult {
    pub verdict: Verdict,
    pub cpu: Duration,
    /// The most bytes that were resident.
    pub memory: u64,
    /// What went wrong, in one line that is safe to show.
    pub detail: String,
    /// A wrong answer's diff. Only a solution's first few dozen failures keep one.
    pub diff: Vec<DiffLine>,
    /// The same for the standard error of a failed run, in lines that are safe to show.
    pub stderr: Vec<String>,
}

impl TestReport {
    pub fn solutions(&self) -> impl Iterator<Item = (&SuiteResult, &SolutionResult)> {
        self.suites.iter().flat_map(|suite| {
            suite
                .solutions
                .iter()
                .map(move |solution| (suite, solution))
        })
    }

    pub fn passes(&self) -> bool {
        self.solutions().all(|(_, solution)| solution.passes())
    }
}

impl SolutionResult {
    /// The failed cases, each with its place in the suite.
    pub fn failures(&self) -> impl Iterator<Item = (usize, &CaseResult)> {
        self.cases
            .iter()
            .enumerate()
            .filter(|(_, case)| case.verdict != Verdict::Accepted)
    }

    /// The failure that gives the verdict: the first of the expected kind, or else the first.
    pub fn deciding(&self) -> Option<(usize, &CaseResult)> {
        let promised = self
            .failures()
            .find(|(_, case)| Some(as_folder(case.verdict)) == self.expected);
        promised.or_else(|| self.failures().next())
    }

    pub fn verdict(&self) -> Verdict {
        match self.compile_error {
            Some(_) => Verdict::CompileError,
            None => self
                .deciding()
                .map_or(Verdict::Accepted, |(_, case)| case.verdict),
        }
    }

    /// Whether it got the verdict that it is held to, or else was accepted.
    pub fn passes(&self) -> bool {
        let expected = self.expected.unwrap_or(Verdict::Accepted);
        let is_open =
            self.is_partial && expected != Verdict::Accepted && self.compile_error.is_none();
        is_open || as_folder(self.verdict()) == expected
    }

    pub fn slowest(&self) -> Duration {
        self.cases
            .iter()
            .map(|case| case.cpu)
            .max()
            .unwrap_or_default()
    }

    pub fn most_memory(&self) -> u64 {
        self.cases
            .iter()
            .map(|case| case.memory)
            .max()
            .unwrap_or_default()
    }
}

/// The folders know four verdicts only.
pub(super) fn as_folder(verdict: Verdict) -> Verdict {
    match verdict {
        Verdict::MemoryLimit => Verdict::RuntimeError,
        Verdict::OutputLimit => Verdict::WrongAnswer,
        other => other,
    }
}
