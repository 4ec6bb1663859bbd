//! One built program on the bench.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;

use super::Finding;
use crate::exec::{Limits, Run};
use crate::fire::diagnose::Explanation;
use crate::fire::grid::Grid;
use crate::fire::problem::MapProblem;
use crate::judge::{Judge, Judgement};
use crate::program::Program;
use crate::verdict::Verdict;

pub struct Lab<'a> {
    pub judge: &'a Judge<'a>,
    pub program: Program,
    is_sanitized: bool,
    runs: Arc<AtomicU64>,
}

/// One run, with what went in.
pub struct Trial {
    pub input: Vec<u8>,
    pub expected: Option<Vec<u8>>,
    pub judgement: Judgement,
}

impl Trial {
    pub fn verdict(&self) -> Verdict {
        self.judgement.verdict
    }

    pub fn output(&self) -> &[u8] {
        &self.judgement.run.stdout
    }

    pub fn into_finding(
        self,
        explanation: Explanation,
        proven_smallest: bool,
        smallness: String,
    ) -> Finding {
        let Self {
            input,
            expected,
            judgement:
                Judgement {
                    verdict,
                    detail,
                    run,
                    ..
                },
        } = self;
        Finding {
            verdict,
            explanation,
            detail,
            input,
            expected,
            actual: run.stdout,
            stderr: run.stderr,
            proven_smallest,
            smallness,
            generator_seed: None,
            saved: None,
        }
    }
}

impl<'a> Lab<'a> {
    pub fn new(judge: &'a Judge, program: Program) -> Self {
        Self {
            judge,
            program,
            is_sanitized: false,
            runs: Arc::default(),
        }
    }

    /// The bench for the sanitized build of the source at `path`, if its language has one.
    pub fn sanitized(&self, path: &std::path::Path) -> Result<Option<Self>> {
        if self.is_sanitized || !self.program.has_sanitizer() {
            return Ok(None);
        }
        let machine = self.judge.machine;
        let program = machine.builder.build_sanitized(&machine.runner, path)?;
        let runs = Arc::clone(&self.runs);
        Ok(program.map(|program| Self {
            judge: self.judge,
            program,
            is_sanitized: true,
            runs,
        }))
    }

    pub fn runs(&self) -> u64 {
        self.runs.load(Ordering::Relaxed)
    }

    pub fn jobs(&self) -> usize {
        self.judge.machine.jobs
    }

    pub fn problem(&self) -> Option<&'a MapProblem> {
        self.judge.problem.as_ref()
    }

    /// The map that is the whole input of `trial`, if it is one map.
    pub fn only_map(&self, trial: &Trial) -> Option<Grid> {
        let [map] = self.problem()?.read(&trial.input).ok()?.try_into().ok()?;
        Some(map)
    }

    /// `quick` for a program that starts at once, and `slow` for one that needs a runtime.
    pub fn by_pace<T>(&self, quick: T, slow: T) -> T {
        if self.program.starts_slowly() {
            slow
        } else {
            quick
        }
    }

    /// Whether a run counts as failed. A sanitized build is asked about undefined behaviour only,
    /// since its speed and its memory are not the solution's.
    pub fn fails(&self, trial: &Trial) -> bool {
        match trial.verdict() {
            Verdict::Accepted => false,
            verdict => !self.is_sanitized || verdict == Verdict::Undefined,
        }
    }

    /// A run under the real limits, judged as a finding must be.
    pub fn confirm(&self, input: Vec<u8>) -> Result<Trial> {
        let expected = self.judge.answer(&input)?;
        let (program, runner) = (&self.program, &self.judge.machine.runner);
        let limits = self.judge.limits(program, expected.as_deref());
        let run = program.run_alone(runner, &input, limits)?;
        self.assess(input, expected, run, limits)
    }

    /// The input of `trial` once more. The reference must answer as it did before.
    pub fn rerun(&self, trial: &Trial) -> Result<Trial> {
        let again = self.confirm(trial.input.clone())?;
        if self
            .judge
            .contradict(trial.expected.as_deref(), again.expected.as_deref())
        {
            return Err(self.judge.blame(
                "reference",
                "gave two different answers to one input",
                &trial.input,
            ));
        }
        Ok(again)
    }

    /// A validator beside a description may refuse maps that the description allows.
    pub fn allows(&self, input: &[u8]) -> Result<bool> {
        Ok(!self.judge.narrows_maps() || self.judge.validation_error(input)?.is_none())
    }

    /// A run beside others, under limits as `adjust` leaves them. Without `expected`, the reference
    /// is asked.
    pub fn attempt(
        &self,
        input: Vec<u8>,
        expected: Option<Vec<u8>>,
        adjust: impl FnOnce(Limits) -> Limits,
    ) -> Result<Trial> {
        let expected = if expected.is_some() {
            expected
        } else {
            self.judge.answer(&input)?
        };
        let limits = adjust(self.judge.limits(&self.program, expected.as_deref()));
        let run = self
            .program
            .run(&self.judge.machine.runner, &input, limits)?;
        self.assess(input, expected, run, limits)
    }

    fn assess(
        &self,
        input: Vec<u8>,
        expected: Option<Vec<u8>>,
        run: Run,
        limits: Limits,
    ) -> Result<Trial> {
        self.runs.fetch_add(1, Ordering::Relaxed);
        let judgement =
            self.judge
                .assess(&self.program, &input, expected.as_deref(), run, limits)?;
        Ok(Trial {
            input,
            expected,
            judgement,
        })
    }
}

/// `limits` with the time multiplied by `factor`.
pub fn with_time(limits: Limits, factor: f64) -> Limits {
    Limits {
        time: limits.time.mul_f64(factor),
        ..limits
    }
}
