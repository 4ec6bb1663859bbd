//! A program and an input go in, and a verdict comes out.

mod checker;
mod convention;
mod helper;
mod interactor;
mod trial;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use self::checker::{Checker, Question};
pub use self::convention::Convention;
use self::helper::Helper;
pub use self::helper::{BrokenHelper, HelperLines, with_testlib_seed, words_of};
use self::interactor::{Attempt, Interactor, Outcome};
use crate::compare::Comparison;
use crate::exec::{Dialogue, End, Limits, Run, Runner};
use crate::files;
use crate::fire::problem::{AnswerKind, MapProblem};
use crate::input::InputError;
use crate::problem::Problem;
use crate::program::{Builder, Built, Program, Role};
use crate::verdict::{FAR_BELOW, Verdict};
use crate::warm::{Call, Mode};

/// The limits where neither the problem nor the user gives any.
const USUAL_TIME: Duration = Duration::from_secs(2);
const USUAL_MEMORY: u64 = 512 << 20;
/// A solution may print this much, or twice the expected output if that is more.
const OUTPUT_LIMIT: u64 = 16 << 20;
const OUTPUT_LIMIT_WITHOUT_ANSWER: u64 = 64 << 20;

/// What builds and runs programs, and on how many cores.
pub struct Machine {
    pub runner: Runner,
    pub builder: Builder,
    pub jobs: usize,
    /// CPU time for one run of a reference, generator, checker or validator.
    pub helper_time: Duration,
}

impl Machine {
    pub fn run(&self, program: &Program, call: Call) -> Result<Run> {
        program.run_in(&self.builder, &self.runner, call)
    }

    /// Builds each of `solutions`, side by side.
    pub fn build(&self, solutions: &[impl AsRef<Path> + Sync]) -> Result<Vec<Built>> {
        crate::parallel::map(solutions, self.jobs, |path| {
            self.builder
                .build(&self.runner, path.as_ref(), Role::Solution)
        })
    }
}

/// How solutions are to be judged. All of it is optional.
#[derive(Clone, Default)]
pub struct JudgeConfig {
    pub problem: Option<Problem>,
    pub helpers: HelperLines,
    pub comparison: Comparison,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub output_limit: Option<u64>,
    /// No language gets an allowance, as in a package.
    pub exact_limits: bool,
    /// The least CPU time that a package grants its checker or interactor.
    pub checker_time: Option<Duration>,
    /// Theirs, where a package states it. Otherwise it is found by trying.
    pub convention: Option<Convention>,
    /// What a package passes to its checker.
    pub checker_flags: Vec<String>,
}

/// A copy shares the user's programs, and may be given other limits or flags.
#[derive(Clone)]
pub struct Judge<'a> {
    pub machine: &'a Machine,
    pub problem: Option<Problem>,
    pub comparison: Comparison,
    pub time_limit: Duration,
    pub memory_limit: u64,
    pub output_limit: Option<u64>,
    pub exact_limits: bool,
    pub has_stated_convention: bool,
    /// How every program is run.
    mode: Mode,
    pub checker_flags: Vec<String>,
    reference: Option<Arc<Helper>>,
    generator: Option<Arc<Helper>>,
    validator: Option<Arc<Helper>>,
    checker: Option<Arc<Checker>>,
    interactor: Option<Arc<Interactor>>,
}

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

impl<'a> Judge<'a> {
    /// Builds the user's own programs, whose paths count from `folder`.
    pub fn new(machine: &'a Machine, config: JudgeConfig, folder: &Path) -> Result<Self> {
        let JudgeConfig {
            problem,
            helpers,
            comparison,
            time_limit,
            memory_limit,
            output_limit,
            exact_limits,
            checker_time,
            convention,
            checker_flags,
        } = config;
        ensure!(
            helpers.interactor.is_none() || helpers.reference.is_none(),
            "an interactive problem takes no --reference, since its interactor does the judging"
        );
        let [reference, generator, mut checker, validator, mut interactor] =
            helpers.build(machine, folder)?;
        for helper in checker.iter_mut().chain(&mut interactor) {
            helper.limits.time = helper.limits.time.max(checker_time.unwrap_or_default());
        }
        let interactor =
            interactor.map(|helper| Interactor::new(helper, convention, checker.is_some()));
        let of_checker = convention.filter(|_| interactor.is_none());
        let time_limit = time_limit.or(problem.as_ref().and_then(Problem::time_limit));
        let memory_limit = memory_limit.or(problem.as_ref().and_then(Problem::memory_limit));
        let comparison = problem
            .as_ref()
            .map_or(comparison, |problem| problem.comparison(comparison));
        let mut judge = Self {
            machine,
            problem,
            comparison,
            time_limit: time_limit.unwrap_or(USUAL_TIME),
            memory_limit: memory_limit.unwrap_or(USUAL_MEMORY),
            output_limit,
            exact_limits,
            checker_flags,
            reference: reference.map(Arc::new),
            generator: generator.map(Arc::new),
            validator: validator.map(Arc::new),
            checker: None,
            interactor: interactor.map(Arc::new),
            has_stated_convention: convention.is_some(),
            mode: Mode::Cold,
        };
        judge.checker =
            checker.map(|helper| Arc::new(Checker::new(helper, of_checker, judge.has_answers())));
        Ok(judge)
    }

    /// A copy that runs programs in `mode`. Of a warm run, what it says is only a hint.
    pub fn in_mode(&self, mode: Mode) -> Self {
        Self {
            mode,
            ..self.clone()
        }
    }

    /// The checker's name, and its convention once that is known.
    pub fn checker(&self) -> Option<(&str, Option<Convention>)> {
        let checker = self.checker.as_ref()?;
        Some((&checker.helper().name, checker.convention()))
    }

    /// The same of the interactor.
    pub fn interactor(&self) -> Option<(&str, Option<Convention>)> {
        let interactor = self.interactor.as_ref()?;
        Some((&interactor.helper().name, interactor.convention()))
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    /// The user's programs that it has, each with its role.
    pub fn helpers(&self) -> impl Iterator<Item = (&'static str, &Program)> {
        let plain = [&self.reference, &self.generator, &self.validator].map(Option::as_deref);
        let ruling = [
            self.checker.as_ref().map(|it| it.helper()),
            self.interactor.as_ref().map(|it| it.helper()),
        ];
        (plain.into_iter().chain(ruling).flatten()).map(|helper| (helper.role, &helper.program))
    }

    /// All the files that those are built from.
    pub fn helper_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.helpers().flat_map(|(_, program)| program.files())
    }

    pub fn has_reference(&self) -> bool {
        self.reference.is_some()
    }

    pub fn has_generator(&self) -> bool {
        self.generator.is_some()
    }

    pub fn has_validator(&self) -> bool {
        self.validator.is_some()
    }

    /// Whether [`answer`](Self::answer) has one to give.
    pub fn has_answers(&self) -> bool {
        self.reference.is_some()
            || self
                .problem
                .as_ref()
                .is_some_and(|problem| problem.is_solved() && !self.is_interactive())
    }

    /// Whether anything can tell a wrong answer from a right one.
    pub fn checks_answers(&self) -> bool {
        self.has_answers() || self.checker.is_some() || self.is_interactive()
    }

    /// What the user's generator prints for `seed`, checked, and tidied if the format is known.
    pub fn generate(&self, seed: u64) -> Result<Vec<u8>> {
        let generator = self.generator.as_ref().context("no generator was given")?;
        let printed = generator.generate(self.machine, self.mode, seed)?;
        let input = self.tidy(printed.clone()).unwrap_or(printed);
        match self.validation_error(&input)? {
            None => Ok(input),
            Some(_) if self.mode < Mode::Cold => self.in_mode(Mode::Cold).generate(seed),
            Some(why) => {
                let why = format!("printed an invalid input for seed {seed}: {why}");
                Err(generator.broken(why, &input).into())
            }
        }
    }

    /// `input` without what an editor adds, on which a right solution may stumble. It is an error
    /// if it is not an input of the problem at all.
    pub fn tidy(&self, input: Vec<u8>) -> Result<Vec<u8>, InputError> {
        match &self.problem {
            Some(problem) if problem.validate(&input).is_ok() => Ok(input),
            Some(problem) => problem.rewrite(&input),
            None => Ok(files::as_plain_text(input)),
        }
    }

    /// Whether a map that the description allows must still pass the user's validator.
    pub fn narrows_maps(&self) -> bool {
        self.problem.is_some() && self.validator.is_some()
    }

    /// The error for a helper in `role` that broke on `input` although it ran to its end.
    pub fn blame(&self, role: &str, why: &str, input: &[u8]) -> anyhow::Error {
        let mut helpers = [&self.reference, &self.validator].into_iter().flatten();
        match helpers.find(|helper| helper.role == role) {
            Some(helper) => helper.broken(why.to_owned(), input).into(),
            None => anyhow::anyhow!("the {role} {why}"),
        }
    }

    /// Whether the reference gave one input two answers that can't both be right.
    pub fn contradict(&self, one: Option<&[u8]>, other: Option<&[u8]>) -> bool {
        let is_unique = self.checker.is_none()
            && self
                .maps()
                .is_none_or(|p| p.output.kind == AnswerKind::Minutes);
        is_unique
            && one
                .zip(other)
                .is_some_and(|(one, other)| self.comparison.first_difference(one, other).is_some())
    }

    /// Why `input` is invalid, by the problem's format and then by the user's validator.
    pub fn validation_error(&self, input: &[u8]) -> Result<Option<String>> {
        if let Some(Err(error)) = self.problem.as_ref().map(|problem| problem.validate(input)) {
            return Ok(Some(error.to_string()));
        }
        self.validators_objection(input)
    }

    pub fn validators_objection(&self, input: &[u8]) -> Result<Option<String>> {
        self.validator.as_ref().map_or(Ok(None), |validator| {
            validator.validate(self.machine, self.mode, input)
        })
    }

    /// The right output: from the user's reference, or else by the problem's rules.
    pub fn answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        match (&self.reference, self.maps()) {
            (Some(reference), _) => Ok(Some(self.answer_within(input, reference.limits.time)?.0)),
            (None, Some(problem)) if self.has_answers() => {
                let mut answer = Vec::new();
                problem.solve(input, &mut answer)?;
                Ok(Some(answer))
            }
            _ => Ok(None),
        }
    }

    /// The reference's output, and the CPU time that it took, which may be at most `time`.
    pub fn answer_within(&self, input: &[u8], time: Duration) -> Result<(Vec<u8>, Duration)> {
        let reference = self.reference.as_ref().context("no reference was given")?;
        let run = reference.answer(self.machine, self.mode, input, time)?;
        Ok((run.stdout, run.cpu))
    }

    /// The CPU time that one run of the reference may take, if there is one.
    pub fn reference_time(&self) -> Option<Duration> {
        Some(self.reference.as_ref()?.limits.time)
    }

    /// The answer that a spec gives for `input`, if that is one of its samples.
    pub fn sample_answer(&self, input: &[u8]) -> Option<Vec<u8>> {
        let spec = self
            .problem
            .as_ref()?
            .spec()
            .filter(|_| !self.is_interactive())?;
        spec.sample_answer(input).map(<[u8]>::to_vec)
    }

    /// Whether the spec says that an input may be illegal in a way that nothing checks.
    pub fn has_unchecked_promises(&self) -> bool {
        let spec = self.problem.as_ref().and_then(Problem::spec);
        spec.is_some_and(|spec| !spec.settings.assumes.is_empty()) && !self.has_validator()
    }

    /// Comparing outputs would give false verdicts where a spec asks for a checker or an interactor.
    pub fn require_what_the_spec_needs(&self) -> Result<()> {
        let Some(spec) = self.problem.as_ref().and_then(Problem::spec) else {
            return Ok(());
        };
        let name = &spec.name;
        ensure!(
            !spec.settings.needs_interactor || self.is_interactive(),
            "{name} says that the problem is interactive; give --interactor"
        );
        ensure!(
            !spec.settings.needs_checker || self.checker.is_some() || self.is_interactive(),
            "{name} says that several answers may be right; give --checker. If only one is, delete \
             `needs checker` from the spec, which `firedrill spec` prints for a statement"
        );
        Ok(())
    }

    fn maps(&self) -> Option<&MapProblem> {
        self.problem.as_ref()?.maps()
    }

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
        let (machine, flags) = (self.machine, &self.checker_flags[..]);
        let Some(interactor) = &self.interactor else {
            let run = self.run(program, input, limits)?;
            return self.assess(program, input, expected, run, limits);
        };
        let talk = interactor.talk(
            Question {
                machine,
                input,
                expected,
                flags,
            },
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
            let (machine, flags) = (self.machine, &self.checker_flags[..]);
            let case = Question {
                machine,
                input,
                expected,
                flags,
            };
            let hint = checker.check_warm(case, actual, self.mode)?;
            let reply = hint.map_or_else(|| checker.check(case, actual), Ok)?;
            feedback.message = reply.message;
            return Ok(reply.fault.map(|fault| (fault, None)));
        }
        let Some(expected) = expected else {
            return Ok(None);
        };
        let Some(difference) = self.comparison.first_difference(expected, actual) else {
            return Ok(None);
        };
        match self
            .maps()
            .filter(|problem| problem.output.kind != AnswerKind::Minutes)
        {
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
