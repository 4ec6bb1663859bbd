//! Running a solution on one input, and giving the verdict.

use anyhow::Result;

use super::interactor::{Attempt, Outcome};
use super::{Judge, no_answer};
use crate::exec::{Dialogue, End, Limits, Run};
use crate::problem::Problem;
use crate::program::Program;
use crate::verdict::{FAR_BELOW, Verdict};
use crate::warm::{Call, Mode};

/// A solution may print this much, or twice the expected output if that is more.
const OUTPUT_LIMIT: u64 = 16 << 20;
const OUTPUT_LIMIT_WITHOUT_ANSWER: u64 = 64 << 20;

pub struct Judgement {
    pub verdict: Verdict,
    /// What went wrong, in one line that is safe to show. Empty for an accepted run.
    pub detail: String,
    /// The first line of the expected output that was not matched, from 1.
    pub wrong_line: Option<usize>,
    pub run: Run,
    pub feedback: Feedback,
}

/// What the checker or the interactor had to tell besides its verdict.
#[derive(Clone, Debug, Default)]
pub struct Feedback {
    /// Its `judgemessage.txt`.
    pub message: Vec<u8>,
    pub dialogue: Option<Dialogue>,
}

impl Judge<'_> {
    /// The limits for `program`, with its language's allowance.
    pub fn limits(&self, program: &Program, expected: Option<&[u8]>) -> Limits {
        let output = expected.map_or(OUTPUT_LIMIT_WITHOUT_ANSWER, |text| {
            OUTPUT_LIMIT.max(2 * text.len() as u64)
        });
        let limits = Limits {
            time: self.time_limit,
            memory: self.memory_limit,
            output: self.output_limit.unwrap_or(output),
        };
        // No judge runs sanitizers, so their cost is never the solution's.
        if self.exact_limits && !program.is_sanitized() {
            limits
        } else {
            program.limits(limits)
        }
    }

    /// Judges one run under the real limits. A timeout is tried again with nothing else running,
    /// and counts unless the program then passes near the limit.
    pub fn judge(
        &self,
        program: &Program,
        input: &[u8],
        expected: Option<&[u8]>,
    ) -> Result<Judgement> {
        self.judge_again_if(|_, _| true, program, input, expected)
    }

    /// Like [`judge`](Self::judge), but only a timeout by the wall clock must recur.
    pub fn judge_trusting_cpu_time(
        &self,
        program: &Program,
        input: &[u8],
        expected: Option<&[u8]>,
    ) -> Result<Judgement> {
        self.judge_again_if(
            |run, limits| run.cpu < limits.time,
            program,
            input,
            expected,
        )
    }

    fn judge_again_if(
        &self,
        is_in_doubt: fn(&Run, Limits) -> bool,
        program: &Program,
        input: &[u8],
        expected: Option<&[u8]>,
    ) -> Result<Judgement> {
        let limits = self.limits(program, expected);
        let first = self.judge_once(program, input, expected, limits)?;
        let is_timeout = first.verdict == Verdict::TimeLimit;
        if !is_timeout || self.machine.jobs == 1 || !is_in_doubt(&first.run, limits) {
            return Ok(first);
        }
        let again = self
            .in_mode(Mode::Alone)
            .judge_once(program, input, expected, limits)?;
        // Other runs slow a program down, but not by that much.
        let is_unsteady = first.run.cpu >= limits.time && again.run.cpu * FAR_BELOW < limits.time;
        Ok(match is_unsteady && again.verdict == Verdict::Accepted {
            true => Judgement {
                detail: format!(
                    "{}, and passed when run again: it is unsteady",
                    first.detail
                ),
                ..first
            },
            false => again,
        })
    }

    /// Runs `program` by itself, and judges nothing.
    pub fn run(&self, program: &Program, input: &[u8], limits: Limits) -> Result<Run> {
        let call = Call {
            mode: self.mode,
            arguments: &[],
            input,
            limits,
        };
        self.machine.run(program, call)
    }

    /// Makes one run under `limits`, with the interactor if there is one.
    pub fn judge_once(
        &self,
        program: &Program,
        input: &[u8],
        expected: Option<&[u8]>,
        limits: Limits,
    ) -> Result<Judgement> {
        let Some(interactor) = &self.interactor else {
            let run = self.run(program, input, limits)?;
            return self.assess(program, input, expected, run, limits);
        };
        let talk = interactor.talk(
            self.question(input, expected),
            Attempt {
                program,
                limits,
                is_alone: self.mode == Mode::Alone,
            },
        )?;
        let feedback = Feedback {
            message: talk.message,
            dialogue: Some(talk.dialogue),
        };
        let (verdict, detail) = match talk.outcome {
            Outcome::Rejected(why) => (Verdict::WrongAnswer, why),
            Outcome::Deadlock => (
                Verdict::TimeLimit,
                "it and the interactor each waited for the other; flush the output before you read"
                    .to_owned(),
            ),
            Outcome::AsItEnded => {
                // Only a checker has anything more to say of what the interactor wrote.
                let expected = expected.filter(|_| self.checker.is_some());
                return Ok(Judgement {
                    feedback,
                    ..self.assess(program, input, expected, talk.run, limits)?
                });
            }
        };
        Ok(Judgement {
            verdict,
            detail,
            wrong_line: None,
            run: talk.run,
            feedback,
        })
    }

    /// The verdict on a `run` that was made under `limits`.
    pub fn assess(
        &self,
        program: &Program,
        input: &[u8],
        expected: Option<&[u8]>,
        run: Run,
        limits: Limits,
    ) -> Result<Judgement> {
        let (mut wrong_line, mut feedback) = (None, Feedback::default());
        let (verdict, mut detail) = match (program.sanitizer_report(&run), run.end) {
            (Some(report), _) => (Verdict::Undefined, report),
            (_, End::TimeLimit) => (
                Verdict::TimeLimit,
                format!("still running after {:.2?}", limits.time),
            ),
            (_, End::MemoryLimit) => (
                Verdict::MemoryLimit,
                format!("used more than {} MB", limits.memory >> 20),
            ),
            (_, End::OutputLimit) => (
                Verdict::OutputLimit,
                format!("printed more than {} MB", limits.output >> 20),
            ),
            (_, End::Exited(0)) => match self.check(input, expected, &run.stdout, &mut feedback)? {
                None => (Verdict::Accepted, String::new()),
                Some((fault, line)) => {
                    wrong_line = line;
                    // Java and Python exit with 0 when a thread other than the first dies.
                    let died = program
                        .crash(&run)
                        .map(|it| format!(" (a thread died: {it})"));
                    (Verdict::WrongAnswer, fault + &died.unwrap_or_default())
                }
            },
            (_, end) => {
                let crash = program.crash(&run).filter(|it| it.kind != end.to_string());
                let why = crash.map_or(String::new(), |crash| format!(": {crash}"));
                (Verdict::RuntimeError, format!("ended with {end}{why}"))
            }
        };
        if verdict != Verdict::Accepted {
            detail.extend(program.file_advice(&run).map(|it| format!(" ({it})")));
        }
        Ok(Judgement {
            verdict,
            detail,
            wrong_line,
            run,
            feedback,
        })
    }

    /// What is wrong with `actual`, and on which line of `expected` if that is known.
    pub fn fault_in(
        &self,
        input: &[u8],
        expected: Option<&[u8]>,
        actual: &[u8],
    ) -> Result<Option<(String, Option<usize>)>> {
        self.check(input, expected, actual, &mut Feedback::default())
    }

    fn check(
        &self,
        input: &[u8],
        expected: Option<&[u8]>,
        actual: &[u8],
        feedback: &mut Feedback,
    ) -> Result<Option<(String, Option<usize>)>> {
        if let Some(checker) = &self.checker {
            let case = self.question(input, expected);
            let hint = checker.check_warm(case, actual, self.mode)?;
            let reply = hint.map_or_else(|| checker.check(case, actual), Ok)?;
            feedback.message = reply.message;
            return Ok(reply.fault.map(|fault| (fault, None)));
        }
        let Some(expected) = expected else {
            return Ok(None);
        };
        if let Some(line) = self.compares_only() {
            return Ok(no_answer::fault(line, expected, actual).map(|fault| (fault, None)));
        }
        let Some(difference) = self.comparison.first_difference(expected, actual) else {
            return Ok(None);
        };
        match self.problem.as_ref().and_then(Problem::with_routes) {
            Some(problem) => Ok(problem
                .check_routes(input, expected, actual)?
                .map(|fault| (fault, None))),
            None => Ok(Some((
                difference.to_string(),
                Some(difference.expected_line),
            ))),
        }
    }
}
