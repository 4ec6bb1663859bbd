//! What the jobs report. They never print.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::fire::diagnose::Explanation;
use crate::verdict::Verdict;

pub enum Event<'a> {
    /// Work on a solution begins. Only its path and language are known yet.
    Started(&'a Outcome),
    Stage(&'static str),
    /// So many more cases have been run, and about this share of the budget is spent.
    Ran(u64, f64),
    Found(&'a Finding),
    /// A saved counterexample now passes.
    Fixed(&'a Path),
    Note(&'a str),
    Finished(&'a Outcome),
}

/// One fault, shown by an input on which the program failed in a run of its own.
#[derive(Clone, Debug)]
pub struct Finding {
    pub verdict: Verdict,
    pub explanation: Explanation,
    /// What went wrong in that run, in one line.
    pub detail: String,
    pub input: Vec<u8>,
    /// Absent where there is no reference.
    pub expected: Option<Vec<u8>>,
    pub actual: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Every smaller input of its kind was run, and none failed in this way.
    pub proven_smallest: bool,
    /// What is known of smaller inputs, in a sentence.
    pub smallness: String,
    /// The seed for which the user's generator prints exactly this input.
    pub generator_seed: Option<u64>,
    /// The `.in` file that holds the input.
    pub saved: Option<PathBuf>,
}

impl Finding {
    /// The cause, or else the verdict, as a name for a file.
    pub fn name(&self) -> String {
        self.explanation
            .cause
            .map_or_else(|| self.verdict.name().replace(' ', "-"), str::to_owned)
    }
}

/// What one stage of the search got through.
#[derive(Clone, Debug)]
pub struct Coverage {
    pub stage: &'static str,
    pub cases: u64,
    /// Which cases those were, or why there were no more.
    pub extent: String,
}

/// All that was learnt of one solution.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub path: PathBuf,
    pub language: Option<String>,
    pub compile_error: Option<String>,
    pub findings: Vec<Finding>,
    pub coverage: Vec<Coverage>,
    /// Saved counterexamples that the solution now passes.
    pub fixed: Vec<PathBuf>,
    pub notes: Vec<String>,
    /// Why a counterexample could not be saved.
    pub save_error: Option<String>,
    /// How often the program was started, shrinking included.
    pub runs: u64,
    pub elapsed: Duration,
    pub interrupted: bool,
    /// The search ended at a fault that would hide any other.
    pub stuck: bool,
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        match (&self.compile_error, self.findings.first()) {
            (Some(_), _) => Verdict::CompileError,
            (_, Some(finding)) => finding.verdict,
            _ => Verdict::Accepted,
        }
    }

    /// Adds `cases` to a stage, and `extent` unless it is empty.
    pub(super) fn cover(&mut self, stage: &'static str, cases: u64, extent: String) {
        match self.coverage.iter_mut().find(|known| known.stage == stage) {
            Some(known) => {
                known.cases += cases;
                known.extent = if extent.is_empty() {
                    std::mem::take(&mut known.extent)
                } else {
                    extent
                };
            }
            None => self.coverage.push(Coverage {
                stage,
                cases,
                extent,
            }),
        }
    }

    /// Records that the time ran out before `stage`, unless an earlier round got to it.
    pub(super) fn miss(&mut self, stage: &'static str) {
        if !self
            .coverage
            .iter()
            .any(|known| known.stage.starts_with(stage))
        {
            self.cover(stage, 0, "not reached in the time".to_owned());
        }
    }

    /// The cases of the search, without those of shrinking and diagnosis.
    pub fn cases(&self) -> u64 {
        self.coverage.iter().map(|stage| stage.cases).sum()
    }
}
