//! What a search reports. It is data: reporters choose the words.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::explanation::Explanation;
use super::failure::Trial;
use crate::program::{Crash, Warning};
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
    Note(&'a Note),
    Finished(&'a Outcome),
}

/// One fault, shown by an input on which the program failed in a process of its own.
#[derive(Clone, Debug)]
pub struct Finding {
    pub trial: Trial,
    /// What the program said as it failed, or else what a sanitizer says of the same input.
    pub crash: Option<Crash>,
    /// The compiler's warnings that nearly always mean a fault.
    pub warnings: Vec<Warning>,
    pub explanation: Explanation,
    pub facts: Vec<Fact>,
    pub smallness: Smallness,
    /// Completes "no smaller ... fails".
    pub kind_of_input: String,
    /// What the input's legality rests on that could not be checked.
    pub assumes: Vec<String>,
    /// A larger failing input that is worth keeping beside this one.
    pub original: Option<Box<Trial>>,
    /// The seed for which the user's generator prints exactly this input.
    pub generator_seed: Option<u64>,
    /// The `.in` files that hold the input and the original.
    pub saved: Option<PathBuf>,
    pub saved_original: Option<PathBuf>,
}

impl Finding {
    pub fn new(trial: Trial, explanation: Explanation) -> Self {
        Self {
            crash: trial.crash.clone(),
            trial,
            warnings: Vec::new(),
            explanation,
            facts: Vec::new(),
            smallness: Smallness::Unchanged,
            kind_of_input: String::new(),
            assumes: Vec::new(),
            original: None,
            generator_seed: None,
            saved: None,
            saved_original: None,
        }
    }

    /// The cause, or else the verdict, as a name for a file.
    pub fn name(&self) -> String {
        let by_verdict = || self.trial.verdict.name().replace(' ', "-");
        self.explanation
            .cause
            .map_or_else(by_verdict, str::to_owned)
    }
}

/// What was seen of a fault besides its counterexample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    FailsSample,
    /// Each of its so many cases passes in a file of its own.
    EachPassesAlone(usize),
    /// Two runs on one input gave different results.
    Varies,
    /// A helper broke on so many smaller inputs.
    HelperBroke(u64),
}

/// What is known of smaller inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Smallness {
    /// Each was run as a file of its own, from a fresh state, and none failed in this way.
    Proven,
    /// Each was run, but among others in a file.
    Screened,
    /// The shrinker has nothing more to try.
    Shrunk,
    OutOfTime,
    Interrupted,
    /// Nothing shows that a smaller input is legal.
    NoValidator,
    /// It is the user's own file.
    Unchanged,
}

/// Something that was seen or left out, and is no finding.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// So many cases together took longer than the limit, and a judge's file need not hold as many.
    TimeAddsUp {
        cases: u64,
        took: Duration,
        limit: Duration,
    },
    /// It failed only on more cases than a finding may hold, where the statement has no bound.
    FailsOnManyCases { verdict: Verdict, cases: u64 },
    /// It went over a limit once, and stayed just under it when it ran alone.
    NearLimit(Verdict),
    /// It failed once, in a run that can't stand as a finding, and never again.
    Unsteady(Verdict),
    /// A smaller input fails in another way than the one that was to be shrunk.
    OtherFailure(Verdict),
    /// From this stage on, large inputs were run without answers.
    ReferenceTooSlow(&'static str),
    /// The sanitized build failed or cannot start, for this reason.
    NoSanitizers(String),
    /// So many inputs ended before the sanitizers had seen them through.
    Inconclusive(u64),
    /// From whatever makes the inputs or runs the program, in its own words.
    Remark(String),
}

/// What one stage of the search got through.
#[derive(Clone, Debug)]
pub struct Coverage {
    pub stage: &'static str,
    pub cases: u64,
    /// Which cases those were.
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
    /// The stages that were not reached, or could not be run.
    pub missed: Vec<&'static str>,
    /// Saved counterexamples that the solution now passes.
    pub fixed: Vec<PathBuf>,
    pub notes: Vec<Note>,
    /// Why a counterexample could not be saved.
    pub save_error: Option<String>,
    /// How often the program was run, shrinking included.
    pub runs: u64,
    /// How many of those runs needed no new process.
    pub warm_runs: u64,
    /// What the user waited, builds included.
    pub elapsed: Duration,
    pub interrupted: bool,
    /// The search ended at a fault that would hide any other.
    pub stuck: bool,
    /// No case falls to this shard.
    pub is_empty_shard: bool,
}

impl Outcome {
    /// Absent where no case was run, since that is no pass.
    pub fn verdict(&self) -> Option<Verdict> {
        match (&self.compile_error, self.findings.first()) {
            (Some(_), _) => Some(Verdict::CompileError),
            (_, Some(finding)) => Some(finding.trial.verdict),
            _ => (self.cases() > 0).then_some(Verdict::Accepted),
        }
    }

    /// The cases of the search, without those of shrinking and diagnosis.
    pub fn cases(&self) -> u64 {
        self.coverage.iter().map(|stage| stage.cases).sum()
    }

    /// Adds `cases` to a stage, and `extent` unless it is empty.
    pub fn cover(&mut self, stage: &'static str, cases: u64, extent: String) {
        if cases > 0 {
            self.missed.retain(|&missed| missed != stage);
        }
        match self.coverage.iter_mut().find(|known| known.stage == stage) {
            Some(known) if extent.is_empty() => known.cases += cases,
            Some(known) => (known.cases, known.extent) = (known.cases + cases, extent),
            None if cases == 0 => {}
            None => self.coverage.push(Coverage {
                stage,
                cases,
                extent,
            }),
        }
    }

    /// Records that `stage` got no case through, unless it has in an earlier turn.
    pub fn miss(&mut self, stage: &'static str) {
        let is_known = self.coverage.iter().any(|known| known.stage == stage);
        if !is_known && !self.missed.contains(&stage) {
            self.missed.push(stage);
        }
    }
}
