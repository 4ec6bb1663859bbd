//! A domain and a target together: all that it takes to try cases.

use std::time::Duration;

use anyhow::Result;

use super::clock::Clock;
use super::domain::{CaseCount, Domain};
use super::failure::{Failure, Trial};
use super::target::{Answer, Mode, Request, Target};

/// The share of the time limit after which a run on a small input counts as hanging.
pub const HANG: f64 = 0.1;
/// An input that failed once and then passed is run again at most this often, for this much CPU time.
const MOST_RERUNS: usize = 300;
const RERUN_CPU: Duration = Duration::from_secs(4);

pub struct Tester<'a, D> {
    pub domain: &'a D,
    pub target: &'a dyn Target,
    pub clock: &'a dyn Clock,
    pub jobs: usize,
    /// False where the reference can't keep up, so that only crashes and limits count.
    pub checks_output: bool,
}

impl<D> Clone for Tester<'_, D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D> Copy for Tester<'_, D> {}

impl<D: Domain> Tester<'_, D> {
    pub fn takes_many_cases(&self) -> bool {
        self.domain.case_count() != CaseCount::One
    }

    /// What the output is to be compared with, given what the domain's own solver said.
    pub(super) fn answer(&self, solved: Option<Vec<u8>>) -> Answer {
        match solved {
            Some(answer) => Answer::Known(answer),
            None if self.checks_output => Answer::Ask,
            None => Answer::Unchecked,
        }
    }

    /// Runs `cases` as one file, with the time limit multiplied by `time_factor`.
    pub fn run(&self, cases: &[D::Case], mode: Mode, time_factor: f64) -> Result<Trial> {
        let mut answer = Vec::new();
        let mut numbered = (1..).zip(cases);
        let is_solved =
            numbered.all(|(number, case)| self.domain.write_answer(number, case, &mut answer));
        self.target.run(Request {
            input: self.domain.write(cases),
            answer: self.answer(is_solved.then_some(answer)),
            mode,
            time_limit: self.target.time_limit().mul_f64(time_factor),
            is_oversized: false,
        })
    }

    /// Runs `cases` as a finding needs them run.
    pub fn confirm(&self, cases: Vec<D::Case>) -> Result<Failure<D::Case>> {
        let trial = self.run(&cases, Mode::Alone, 1.0)?;
        Ok(Failure { cases, trial })
    }

    /// Runs the very bytes of `trial` once more, alone and for at least the real time limit. The
    /// reference must answer as it did before.
    pub(super) fn rerun(&self, trial: &Trial) -> Result<Trial> {
        self.rerun_in(trial, Mode::Alone)
    }

    pub(super) fn rerun_in(&self, trial: &Trial, mode: Mode) -> Result<Trial> {
        let again = self.rerun_for(trial, mode, self.target.time_limit())?;
        self.target.check_answers_agree(trial, &again)?;
        Ok(again)
    }

    pub(super) fn rerun_for(
        &self,
        trial: &Trial,
        mode: Mode,
        time_limit: Duration,
    ) -> Result<Trial> {
        self.target.run(Request {
            input: trial.input.clone(),
            answer: self.answer(None),
            mode,
            time_limit,
            is_oversized: false,
        })
    }

    /// Runs the input of `trial` again and again until it fails, if it does.
    pub fn fail_again(&self, trial: &Trial, time_limit: Duration) -> Result<Option<Trial>> {
        let most_cpu = self.clock.cpu() + RERUN_CPU;
        for _ in 0..MOST_RERUNS {
            let again = self.rerun_for(trial, Mode::Alone, time_limit)?;
            if again.fails() {
                return Ok(Some(again));
            } else if self.clock.cpu() >= most_cpu {
                break;
            }
        }
        Ok(None)
    }
}
