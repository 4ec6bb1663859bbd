//! A program and an input go in, and a verdict comes out.

mod checker;
mod convention;
mod helper;
mod interactor;
mod judgement;
mod machine;
mod no_answer;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use self::checker::{Checker, Question};
pub use self::convention::Convention;
use self::helper::Helper;
pub use self::helper::{BrokenHelper, HelperLines, with_testlib_seed, words_of};
use self::interactor::Interactor;
pub use self::judgement::Judgement;
pub use self::machine::Machine;
use crate::compare::Comparison;
use crate::exec::Run;
use crate::files;
use crate::input::InputError;
use crate::problem::Problem;
use crate::program::Program;
use crate::spec::Spec;
use crate::warm::Mode;

/// The limits where neither the problem nor the user gives any.
const USUAL_TIME: Duration = Duration::from_secs(2);
const USUAL_MEMORY: u64 = 512 << 20;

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

impl<'a> Judge<'a> {
    /// Builds the user's own programs, whose paths count from `folder`.
    pub fn new(machine: &'a Machine, config: JudgeConfig, folder: &Path) -> Result<Self> {
        let (problem, helpers, convention) = (config.problem, config.helpers, config.convention);
        ensure!(
            helpers.interactor.is_none() || helpers.reference.is_none(),
            "an interactive problem takes no --reference, since its interactor does the judging"
        );
        let [reference, generator, mut checker, validator, mut interactor] =
            helpers.build(machine, folder)?;
        for helper in checker.iter_mut().chain(&mut interactor) {
            helper.limits.time = helper
                .limits
                .time
                .max(config.checker_time.unwrap_or_default());
        }
        let interactor =
            interactor.map(|helper| Interactor::new(helper, convention, checker.is_some()));
        let of_checker = convention.filter(|_| interactor.is_none());
        let time_limit = config
            .time_limit
            .or(problem.as_ref().and_then(Problem::time_limit));
        let memory_limit = config
            .memory_limit
            .or(problem.as_ref().and_then(Problem::memory_limit));
        let comparison = problem.as_ref().map_or(config.comparison, |problem| {
            problem.comparison(config.comparison)
        });
        let mut judge = Self {
            machine,
            problem,
            comparison,
            time_limit: time_limit.unwrap_or(USUAL_TIME),
            memory_limit: memory_limit.unwrap_or(USUAL_MEMORY),
            output_limit: config.output_limit,
            exact_limits: config.exact_limits,
            checker_flags: config.checker_flags,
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

    /// Whether an input that the problem allows must still pass the user's validator.
    pub fn filters_by_validator(&self) -> bool {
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
        let has_routes = self
            .problem
            .as_ref()
            .and_then(Problem::with_routes)
            .is_some();
        let is_unique = self.checker.is_none() && !has_routes && !self.lacks_checker();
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
        self.ask_validator(input)
    }

    pub fn ask_validator(&self, input: &[u8]) -> Result<Option<String>> {
        self.validator.as_ref().map_or(Ok(None), |validator| {
            validator.validate(self.machine, self.mode, input)
        })
    }

    /// The right output: from the user's reference, or else by the problem's rules.
    pub fn answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        match (
            &self.reference,
            self.problem.as_ref().and_then(Problem::maps),
        ) {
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
        let spec = self.spec();
        spec.is_some_and(|spec| !spec.settings.assumes.is_empty()) && !self.has_validator()
    }

    pub fn spec(&self) -> Option<&Spec> {
        self.problem.as_ref()?.spec()
    }

    fn lacks_checker(&self) -> bool {
        let spec = self.spec();
        spec.is_some_and(|spec| spec.settings.needs_checker)
            && self.checker.is_none()
            && !self.is_interactive()
    }

    /// Where a checker is lacking, outputs can still be compared in whether they print this line.
    pub fn compares_only(&self) -> Option<&str> {
        let settings = &self.spec()?.settings;
        let applies = self.lacks_checker() && self.has_reference() && !settings.needs_interactor;
        settings.no_answer.as_deref().filter(|_| applies)
    }

    /// Comparing outputs would give false verdicts where a spec asks for a checker or an interactor.
    pub fn require_what_the_spec_needs(&self) -> Result<()> {
        let Some(spec) = self.spec() else {
            return Ok(());
        };
        let name = &spec.name;
        ensure!(
            !spec.settings.needs_interactor || self.is_interactive(),
            "{name} says that the problem is interactive; give --interactor"
        );
        ensure!(
            !self.lacks_checker(),
            "{name} says that several answers may be right; give --checker. If only one is, delete \
             `needs checker` from the spec, which `firedrill spec` prints for a statement"
        );
        Ok(())
    }

    /// The checker's convention, and its run on the right answer.
    pub fn try_checker(&self, input: &[u8], answer: &[u8]) -> Result<(Convention, Run)> {
        let checker = self.checker.as_ref().context("there is no checker")?;
        checker.try_on_answer(self.question(input, Some(answer)))
    }

    pub fn try_validator(&self, input: &[u8]) -> Result<Run> {
        let validator = self.validator.as_ref().context("there is no validator")?;
        validator.run(self.machine, input, |command| command)
    }

    fn question<'b>(&'b self, input: &'b [u8], expected: Option<&'b [u8]>) -> Question<'b> {
        Question {
            machine: self.machine,
            input,
            expected,
            flags: &self.checker_flags,
        }
    }
}
