//! What `test` found, as plain data.

use std::path::PathBuf;
use std::time::Duration;

use super::expectation::{Breach, Expectation};
use super::{Case, Terms};
use crate::compare::{DiffLine, Looser};
use crate::exec::Dialogue;
use crate::problem::{Problem, WrongCase};
use crate::verdict::Verdict;

/// A whole run of `test`. Solutions to different problems are judged on different suites.
#[derive(Default)]
pub struct TestReport {
    pub suites: Vec<SuiteResult>,
}

/// Solutions by cases.
pub struct SuiteResult {
    pub folder: PathBuf,
    pub problem: Option<Problem>,
    pub terms: Terms,
    pub cases: Vec<Case>,
    pub solutions: Vec<SolutionResult>,
}

#[derive(Clone)]
pub struct SolutionResult {
    pub path: PathBuf,
    /// Such as `C++20`, if it was built.
    pub language: Option<String>,
    /// What its folder promises, if it is held to that.
    pub expectation: Option<Expectation>,
    pub compile_error: Option<String>,
    /// Why it could not be judged, or not to the end.
    pub error: Option<String>,
    pub breach: Option<Breach>,
    /// One for each case of the suite, in order. It is shorter if judging stopped early.
    pub cases: Vec<CaseResult>,
}

#[derive(Clone)]
pub struct CaseResult {
    pub verdict: Verdict,
    pub cpu: Duration,
    /// The most bytes that were resident.
    pub memory: u64,
    /// What went wrong, in one line that is safe to show.
    pub detail: String,
    /// Only a solution's first few dozen failures keep theirs.
    pub evidence: Option<Box<Evidence>>,
}

/// What shows why a run failed. All its text is safe to show.
#[derive(Clone)]
pub struct Evidence {
    /// Its start and its end.
    pub input: Vec<String>,
    pub wrong_case: Option<WrongCase>,
    pub diff: Vec<DiffLine>,
    /// The output, where a checker rejected it and so there is no diff.
    pub output: Option<Vec<String>>,
    pub dialogue: Option<Dialogue>,
    pub stderr: Vec<String>,
    pub looser: Option<Looser>,
}

impl TestReport {
    pub fn solutions(&self) -> impl Iterator<Item = (&SuiteResult, &SolutionResult)> {
        (self.suites.iter()).flat_map(|suite| {
            suite
                .solutions
                .iter()
                .map(move |solution| (suite, solution))
        })
    }

    pub fn passes(&self) -> bool {
        self.solutions().all(|(_, solution)| solution.passes())
    }

    /// How many solutions could not be judged.
    pub fn unjudged(&self) -> usize {
        self.solutions()
            .filter(|(_, solution)| solution.error.is_some())
            .count()
    }
}

impl SolutionResult {
    /// The failed cases, each with its place in the suite.
    pub fn failures(&self) -> impl Iterator<Item = (usize, &CaseResult)> {
        (self.cases.iter().enumerate()).filter(|(_, case)| case.verdict != Verdict::Accepted)
    }

    /// The failure that gives the verdict: the first of the expected kind, or else the first.
    pub fn deciding(&self) -> Option<(usize, &CaseResult)> {
        let promise = self.expectation.as_ref().and_then(Expectation::failure);
        let mut promised = self
            .failures()
            .filter(|(_, case)| promise.is_some_and(|all| all.has(case.verdict)));
        promised.next().or_else(|| self.failures().next())
    }

    /// The failure to look at first: one that is not permitted, or else the deciding one.
    pub fn telling(&self) -> Option<(usize, &CaseResult)> {
        match self.breach {
            Some(Breach::Forbidden(at)) => Some((at, &self.cases[at])),
            _ => self.deciding(),
        }
    }

    pub fn verdict(&self) -> Verdict {
        match (&self.error, &self.compile_error) {
            // A judge stops at the first failure, and so would not have met the error.
            (Some(_), _) if self.deciding().is_none() => Verdict::JudgeError,
            (_, Some(_)) => Verdict::CompileError,
            _ => self
                .deciding()
                .map_or(Verdict::Accepted, |(_, case)| case.verdict),
        }
    }

    /// The one verdict that its folder promises, if there is one.
    pub fn expected(&self) -> Option<Verdict> {
        let expectation = self.expectation.as_ref()?;
        (expectation.is_accepted().then_some(Verdict::Accepted))
            .or_else(|| expectation.failure()?.only())
    }

    pub fn must_pass_all(&self) -> bool {
        self.expectation
            .as_ref()
            .is_none_or(Expectation::is_accepted)
    }

    /// Whether it did as its folder promises, or else was accepted.
    pub fn passes(&self) -> bool {
        self.error.is_none() && self.compile_error.is_none() && self.breach.is_none()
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
