//! A built program and its judge, as the engine's target.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::odd_answers::is_odd;
use crate::engine::{Answer, Clock, Mode, Request, Sanitized, Startup, Target, Trial, Trouble};
use crate::exec::{End, Limits, Runner};
use crate::judge::{BrokenHelper, Judge, Judgement};
use crate::program::{NoSanitizer, Program};
use crate::verdict::Verdict;

/// The fresh runs that a proof may cost: warm and cold, of a program that starts quickly and of one
/// that doesn't.
const MOST_WARM_RUNS: (u64, u64) = (30_000, 2500);
const MOST_COLD_RUNS: (u64, u64) = (2500, 120);
/// Past these bytes a start costs next to nothing, in a batch and in any input. Such a run is also
/// likely to outlast a warm one's patience.
const WARM_BATCH_BYTES: usize = 16 << 10;
const WARM_BYTES: usize = 64 << 10;
/// An input of more cases than a judge would give may use at least this much memory.
const OVERSIZED_MEMORY: u64 = 1 << 30;

pub struct ProgramTarget<'a> {
    judge: &'a Judge<'a>,
    path: &'a Path,
    pub program: Program,
    /// For each [`Mode`], in its order.
    judges: [Judge<'a>; 4],
    least_mode: Mode,
    /// These two are shared with the sanitized build.
    runs: Arc<AtomicU64>,
    warm_runs: Arc<AtomicU64>,
    /// The answers to inputs that are known to be legal.
    legal_answers: Vec<Vec<u8>>,
    /// Some input was taken to be illegal for what the reference did on it.
    has_dropped: AtomicBool,
    /// The sanitized build, or why there is none. Empty until it is asked for.
    sanitized: OnceLock<Result<Box<Self>, Option<String>>>,
}

impl<'a> ProgramTarget<'a> {
    pub fn new(judge: &'a Judge, path: &'a Path, program: Program, least_mode: Mode) -> Self {
        let modes = [Mode::Screen, Mode::Fresh, Mode::Cold, Mode::Alone];
        let spec = judge.spec();
        let samples = spec.iter().flat_map(|spec| &spec.settings.samples);
        Self {
            legal_answers: samples.filter_map(|sample| sample.answer.clone()).collect(),
            judge,
            path,
            program,
            judges: modes.map(|mode| judge.in_mode(mode)),
            least_mode,
            runs: Arc::default(),
            warm_runs: Arc::default(),
            has_dropped: AtomicBool::default(),
            sanitized: OnceLock::new(),
        }
    }

    pub fn judge_in(&self, mode: Mode) -> &Judge<'a> {
        &self.judges[mode.max(self.least_mode) as usize]
    }

    fn mode_for(&self, request: &Request) -> Mode {
        let most = if request.is_oversized {
            WARM_BATCH_BYTES
        } else {
            WARM_BYTES
        };
        match request.input.len() > most {
            true => request.mode.max(Mode::Cold),
            false => request.mode.max(self.least_mode),
        }
    }

    /// The user's programs that take part in judging a run.
    fn judged_by(&self) -> impl Iterator<Item = &Program> {
        let helpers = self.judge.helpers();
        helpers.filter_map(|(role, it)| (!matches!(role, "generator" | "validator")).then_some(it))
    }

    /// What the user should know of the warm runs, and of dropped inputs.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let all = self.judge.helpers().chain([("solution", &self.program)]);
        let gone_cold = all.filter(|(_, program)| program.differs_when_warm());
        let gone_cold = gone_cold.map(|(role, _)| {
            format!(
                "the {role} gave another result when its process was reused, so it ran cold from \
                 then on, which is slower; --cold does that from the start"
            )
        });
        let dropped = self.has_dropped.load(Ordering::Relaxed).then(|| {
            "inputs on which the reference crashed, or answered unlike in any sample, were left out, \
             since they may break what the spec assumes".to_owned()
        });
        gone_cold
            .chain(dropped)
            .chain(self.program.failure_only_when_warm().map(|end| {
            let failed = match end {
                End::TimeLimit => "seemed to hang".to_owned(),
                end => format!("ended with {end}"),
            };
            format!(
                "the solution {failed} once in a reused process, and never on that input in a new \
                 one; it may fail now and then, and --cold would show that"
            )
        }))
    }

    /// Whether a validator may have let an input through that it would refuse cold.
    fn has_warm_validator(&self) -> bool {
        let mut helpers = self.judge.helpers();
        let is_warm = |(role, program): (_, &Program)| {
            role == "validator"
                && (program.runs_warm(self.least_mode) || program.differs_when_warm())
        };
        helpers.any(is_warm)
    }

    /// An input that the user brings is as legal as a sample. If it gets no answer, its own run will say why.
    pub fn take_as_legal(&mut self, input: &[u8]) {
        if self.judge.has_unchecked_promises() {
            self.legal_answers
                .extend(self.judge.answer(input).ok().flatten());
        }
    }

    /// The right answer. Where the input may be illegal, an odd one counts as the reference's failure.
    fn ask(&self, judge: &Judge, input: &[u8]) -> Result<Option<Vec<u8>>> {
        self.unless_odd(judge.answer(input), input)
    }

    fn unless_odd(&self, answer: Result<Option<Vec<u8>>>, input: &[u8]) -> Result<Option<Vec<u8>>> {
        if !self.judge.has_unchecked_promises() {
            return answer;
        }
        let answer = match answer {
            Ok(Some(answer)) if is_odd(&answer, &self.legal_answers) => Err(self.judge.blame(
                "reference",
                "gives an answer of a form that no sample has",
                input,
            )),
            answer => answer,
        };
        let is_dropped = answer.as_ref().is_err_and(|error| {
            error
                .downcast_ref()
                .is_some_and(|it: &BrokenHelper| !it.is_for_size())
        });
        self.has_dropped.fetch_or(is_dropped, Ordering::Relaxed);
        answer
    }

    /// Whether the reference, which was not asked for an answer, shows within `time` that `input`
    /// breaks a promise which nothing checks.
    fn reference_rejects(&self, input: &[u8], time: Duration) -> Result<bool> {
        if !self.judge.has_unchecked_promises() || !self.judge.has_reference() {
            return Ok(false);
        }
        let answer = self.judge.answer_within(input, time);
        match self.unless_odd(answer.map(|(answer, _)| Some(answer)), input) {
            Ok(_) => Ok(false),
            Err(error) => Ok(!error.downcast::<BrokenHelper>()?.is_for_size()),
        }
    }

    /// Judges only how a run ends, and not what it prints.
    fn judge_end(&self, judge: &Judge, input: &[u8], limits: Limits) -> Result<Judgement> {
        let program = &self.program;
        let run = judge.run(program, input, limits)?;
        if run.end != End::Exited(0) {
            return self.judge.assess(program, input, None, run, limits);
        }
        Ok(Judgement {
            verdict: Verdict::Accepted,
            detail: String::new(),
            wrong_line: None,
            feedback: Default::default(),
            run,
        })
    }

    pub fn runs(&self) -> u64 {
        self.runs.load(Ordering::Relaxed)
    }

    pub fn warm_runs(&self) -> u64 {
        self.warm_runs.load(Ordering::Relaxed)
    }
}

impl Target for ProgramTarget<'_> {
    fn run(&self, request: Request) -> Result<Trial> {
        let mode = self.mode_for(&request);
        let has_cold_judges =
            mode >= Mode::Cold || !self.judged_by().any(|it| it.runs_warm(Mode::Screen));
        let (judge, program, input) = (self.judge_in(mode), &self.program, request.input);
        let is_checked = !matches!(request.answer, Answer::Unchecked);
        let expected = match request.answer {
            // A brute force may be too slow even for a sample.
            Answer::Ask if let Some(answer) = judge.sample_answer(&input) => Some(answer),
            Answer::Ask => self.ask(judge, &input)?,
            Answer::Known(answer) => Some(answer),
            Answer::Unchecked => None,
        };
        let real = judge.limits(program, expected.as_deref());
        let least_memory = if request.is_oversized {
            OVERSIZED_MEMORY
        } else {
            0
        };
        let limits = Limits {
            time: request.time_limit,
            memory: real.memory.max(least_memory),
            ..real
        };
        // A sanitized build is asked about undefined behaviour only: its answers, its speed and its
        // memory need not be the solution's.
        let checks_output = is_checked && !program.is_sanitized();
        let Judgement {
            verdict,
            detail,
            wrong_line,
            run,
            feedback,
        } = if checks_output || judge.is_interactive() {
            judge.judge_once(program, &input, expected.as_deref(), limits)?
        } else {
            self.judge_end(judge, &input, limits)?
        };
        self.runs.fetch_add(1, Ordering::Relaxed);
        self.warm_runs
            .fetch_add(run.is_warm.into(), Ordering::Relaxed);
        let has_failed = verdict != Verdict::Accepted;
        let is_in_doubt = has_failed
            && self.has_warm_validator()
            && (request.mode < Mode::Cold || self.judge.ask_validator(&input)?.is_some());
        // A failure in doubt is always run again, alone.
        let fails_validator = is_in_doubt && request.mode == Mode::Alone;
        // Only a cold failure can be blamed, so only then is it worth a run of the reference.
        let is_unvouched = has_failed && !is_checked && request.mode >= Mode::Cold;
        let is_illegal =
            fails_validator || (is_unvouched && self.reference_rejects(&input, real.time)?);
        Ok(Trial {
            crash: has_failed.then(|| program.crash(&run)).flatten(),
            overflowed_stack: has_failed && program.overflowed_stack(&run),
            is_inconclusive: is_illegal
                || has_failed && program.is_sanitized() && verdict != Verdict::Undefined,
            memory_share: run.memory as f64 / real.memory as f64,
            time_limit: limits.time,
            cpu: run.cpu,
            output: run.stdout,
            stderr: run.stderr,
            dialogue: feedback.dialogue,
            is_cold: !run.is_warm && has_cold_judges && !is_in_doubt,
            is_checked,
            input,
            expected,
            verdict,
            detail,
            wrong_line,
        })
    }

    fn answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        self.judge.answer(input)
    }

    fn accepts_input(&self, input: &[u8]) -> Result<bool> {
        // Without a problem, each input has passed the validator before it is run.
        Ok(!self.judge.filters_by_validator()
            || self
                .judge_in(Mode::Screen)
                .validation_error(input)?
                .is_none())
    }

    fn trouble(&self, error: &anyhow::Error) -> Result<Trouble> {
        Ok(match error.downcast_ref::<BrokenHelper>() {
            None => Trouble::Fatal,
            Some(broken) if !self.accepts_input(&broken.input)? => Trouble::IllegalInput,
            Some(broken) if broken.overwhelmed && broken.role == "reference" => {
                Trouble::TooLargeForReference
            }
            // The input may break a promise that the spec could not check.
            Some(broken) if broken.role == "reference" && self.judge.has_unchecked_promises() => {
                Trouble::IllegalInput
            }
            Some(_) => Trouble::HelperBroke,
        })
    }

    fn check_answers_agree(&self, first: &Trial, again: &Trial) -> Result<()> {
        // A warm reference may have been led astray by an earlier input.
        if first.is_cold
            && self
                .judge
                .contradict(first.expected.as_deref(), again.expected.as_deref())
        {
            let why = "gave two different answers to one input";
            return Err(self.judge.blame("reference", why, &first.input));
        }
        Ok(())
    }

    fn time_limit(&self) -> Duration {
        self.judge.limits(&self.program, None).time
    }

    fn startup(&self) -> Startup {
        match self.program.starts_slowly() {
            true => Startup::Slow,
            false => Startup::Quick,
        }
    }

    fn most_fresh_runs(&self) -> u64 {
        let most = |program: &Program, mode| {
            let is_warm = program.runs_warm(self.least_mode.max(mode));
            let (quick, slow) = if is_warm && !self.judge.is_interactive() {
                MOST_WARM_RUNS
            } else {
                MOST_COLD_RUNS
            };
            if program.starts_slowly() { slow } else { quick }
        };
        // A helper only screens, which is quick in any language that can.
        let is_slow = |it: &&Program| self.judge.is_interactive() || !it.runs_warm(self.least_mode);
        let of_helpers = self
            .judged_by()
            .filter(is_slow)
            .map(|it| most(it, Mode::Screen));
        of_helpers.fold(most(&self.program, Mode::Fresh), u64::min)
    }

    fn has_sanitizer(&self) -> bool {
        self.program.has_sanitizer() && !self.program.is_sanitized()
    }

    fn sanitized(&self) -> Result<Sanitized<'_>> {
        if !self.has_sanitizer() {
            return Ok(Sanitized::NotOffered);
        }
        let built = match self.sanitized.get() {
            Some(built) => built,
            None => {
                let machine = self.judge.machine;
                let built = match machine.builder.sanitized(&machine.runner, self.path)? {
                    Ok(program) => Ok(Box::new(Self {
                        legal_answers: self.legal_answers.clone(),
                        runs: Arc::clone(&self.runs),
                        warm_runs: Arc::clone(&self.warm_runs),
                        ..Self::new(self.judge, self.path, program, self.least_mode)
                    })),
                    Err(NoSanitizer::NotInLanguage) => Err(None),
                    Err(why) => Err(Some(why.to_string())),
                };
                self.sanitized.get_or_init(|| built)
            }
        };
        Ok(match built {
            Ok(target) => Sanitized::Ready(&**target),
            Err(Some(why)) => Sanitized::Unavailable(why),
            Err(None) => Sanitized::NotOffered,
        })
    }
}

pub struct RealClock<'a> {
    runner: &'a Runner,
    started: Instant,
}

impl<'a> RealClock<'a> {
    pub fn new(runner: &'a Runner) -> Self {
        Self {
            runner,
            started: Instant::now(),
        }
    }
}

impl Clock for RealClock<'_> {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn cpu(&self) -> Duration {
        self.runner.cpu_used()
    }
}
