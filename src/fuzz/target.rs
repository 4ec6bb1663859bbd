//! A built program and its judge, as the engine's target.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::engine::{Answer, Clock, Mode, Request, Sanitized, Startup, Target, Trial, Trouble};
use crate::exec::{End, Limits, Runner};
use crate::judge::{BrokenHelper, Judge, Judgement};
use crate::program::{NoSanitizer, Program};
use crate::verdict::Verdict;

/// The processes that a proof may start, for a program that starts quickly and for one that doesn't.
const MOST_FRESH_RUNS: (u64, u64) = (2500, 120);
/// An input of more cases than a judge would give may use at least this much memory.
const OVERSIZED_MEMORY: u64 = 1 << 30;

pub struct ProgramTarget<'a> {
    judge: &'a Judge<'a>,
    path: &'a Path,
    pub program: Program,
    /// Shared with the sanitized build.
    runs: Arc<AtomicU64>,
    /// The sanitized build, or why there is none. Empty until it is asked for.
    sanitized: OnceLock<Result<Box<Self>, Option<String>>>,
}

impl<'a> ProgramTarget<'a> {
    pub fn new(judge: &'a Judge, path: &'a Path, program: Program) -> Self {
        Self {
            judge,
            path,
            program,
            runs: Arc::default(),
            sanitized: OnceLock::new(),
        }
    }

    /// Judges only how a run ends, and not what it prints.
    fn judge_end(&self, input: &[u8], limits: Limits, is_alone: bool) -> Result<Judgement> {
        let (program, runner) = (&self.program, &self.judge.machine.runner);
        let run = match is_alone {
            true => program.run_alone(runner, input, limits)?,
            false => program.run(runner, input, limits)?,
        };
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
}

impl Target for ProgramTarget<'_> {
    fn run(&self, request: Request) -> Result<Trial> {
        let (judge, program, input) = (self.judge, &self.program, request.input);
        let is_checked = !matches!(request.answer, Answer::Unchecked);
        let expected = match request.answer {
            Answer::Ask => judge.answer(&input)?,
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
        let is_alone = request.mode == Mode::Alone;
        // A sanitized build is asked about undefined behaviour only: its answers, its speed and its
        // memory need not be the solution's.
        let checks_output = is_checked && !program.is_sanitized();
        let Judgement {
            verdict,
            detail,
            wrong_line,
            run,
            ..
        } = if checks_output || judge.is_interactive() {
            judge.judge_once(program, &input, expected.as_deref(), limits, is_alone)?
        } else {
            self.judge_end(&input, limits, is_alone)?
        };
        self.runs.fetch_add(1, Ordering::Relaxed);
        let has_failed = verdict != Verdict::Accepted;
        Ok(Trial {
            crash: has_failed.then(|| program.crash(&run)).flatten(),
            overflowed_stack: has_failed && program.overflowed_stack(&run),
            is_inconclusive: has_failed && program.is_sanitized() && verdict != Verdict::Undefined,
            memory_share: run.memory as f64 / real.memory as f64,
            time_limit: limits.time,
            cpu: run.cpu,
            output: run.stdout,
            stderr: run.stderr,
            is_cold: true,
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
        Ok(!self.judge.narrows_maps() || self.judge.validation_error(input)?.is_none())
    }

    fn trouble(&self, error: &anyhow::Error) -> Result<Trouble> {
        Ok(match error.downcast_ref::<BrokenHelper>() {
            None => Trouble::Fatal,
            Some(broken) if !self.accepts_input(&broken.input)? => Trouble::IllegalInput,
            Some(broken) if broken.overwhelmed && broken.role == "reference" => {
                Trouble::TooLargeForReference
            }
            Some(_) => Trouble::HelperBroke,
        })
    }

    fn check_answers_agree(&self, first: &Trial, again: &Trial) -> Result<()> {
        if self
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
        self.startup().choose(MOST_FRESH_RUNS.0, MOST_FRESH_RUNS.1)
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
                        runs: Arc::clone(&self.runs),
                        ..Self::new(self.judge, self.path, program)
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
