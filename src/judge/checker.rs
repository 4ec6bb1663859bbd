//! The user's output checker, which is tried before it is trusted.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use anyhow::Result;
use tempfile::TempDir;

use super::Machine;
use super::convention::{CallFiles, Convention, Ruling, try_on_garbage};
use super::helper::Helper;
use crate::exec::Run;
use crate::warm::Mode;

/// Every rejection is asked for again. The first few, which may be all that a run has, more often.
const DOUBTED_REJECTIONS: usize = 3;
const REPEATS_IN_DOUBT: usize = 4;

pub struct Checker {
    helper: Helper,
    convention: OnceLock<Convention>,
    /// By Kattis's convention an answer file may hold anything, unless a solution printed it.
    kattis_answers_are_outputs: bool,
    is_in_package: bool,
    can_reject: AtomicBool,
    rejections: AtomicUsize,
    warm: OnceLock<Option<WarmChecker>>,
}

/// A warm process cannot be granted a new folder for each call, so it gets one that holds them all.
struct WarmChecker {
    helper: Helper,
    idle: Mutex<Vec<CallFiles>>,
    folder: TempDir,
}

/// One case, as a checker gets it.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub machine: &'a Machine,
    pub input: &'a [u8],
    pub expected: Option<&'a [u8]>,
    /// A package's flags for this case.
    pub flags: &'a [String],
}

pub struct Reply {
    pub fault: Option<String>,
    /// What it wrote to `judgemessage.txt`.
    pub message: Vec<u8>,
}

impl WarmChecker {
    fn new(helper: &Helper) -> Option<Self> {
        let folder = tempfile::tempdir().ok()?;
        let mut helper = helper.clone();
        helper.program = helper.program.with_command(|it| it.writable(&folder));
        Some(Self {
            helper,
            idle: Mutex::default(),
            folder,
        })
    }
}

impl Checker {
    pub fn new(helper: Helper, stated: Option<Convention>, has_reference: bool) -> Self {
        Self {
            helper,
            convention: stated.map_or_else(OnceLock::new, OnceLock::from),
            kattis_answers_are_outputs: has_reference && stated.is_none(),
            is_in_package: stated.is_some(),
            can_reject: AtomicBool::new(false),
            rejections: AtomicUsize::new(0),
            warm: OnceLock::new(),
        }
    }

    pub fn helper(&self) -> &Helper {
        &self.helper
    }

    /// Unless it was stated, it is known once an output has been checked.
    pub fn convention(&self) -> Option<Convention> {
        self.convention.get().copied()
    }

    /// A plain yes or no from a warm run. `None` if [`check`](Self::check) must be asked, as it
    /// must until the checker has been tried.
    pub fn check_warm(&self, case: Question, actual: &[u8], mode: Mode) -> Result<Option<Reply>> {
        let is_ready = mode < Mode::Cold
            && self.helper.program.runs_warm(Mode::Screen)
            && self.can_reject.load(Relaxed);
        let Some(convention) = self.convention().filter(|_| is_ready) else {
            return Ok(None);
        };
        let Some(warm) = self.warm.get_or_init(|| WarmChecker::new(&self.helper)) else {
            return Ok(None);
        };
        let idle = warm.idle.lock().unwrap().pop();
        let files = idle.map_or_else(|| CallFiles::within(warm.folder.path()), Ok)?;
        files.fill(case.input, case.expected.unwrap_or_default())?;
        let stdin = files.offer(convention, actual)?;
        let paths = files.arguments(convention).map(Into::into);
        let first = Vec::from_iter(paths.into_iter().chain(case.flags.iter().map(Into::into)));
        let run = warm.helper.run_in(case.machine, mode, first, stdin)?;
        let message = files.read("judgemessage.txt");
        let ruling = files.ruling(convention, &run);
        let scores = ["score.txt", "score_multiplier.txt"].map(|name| files.read(name));
        if message.is_empty() && scores.iter().all(Vec::is_empty) {
            warm.idle.lock().unwrap().push(files);
        }
        let fault = match ruling {
            Some(Ruling::Right) => None,
            Some(Ruling::Wrong(why)) => Some(why),
            _ => return Ok(None),
        };
        Ok(Some(Reply { fault, message }))
    }

    pub fn check(&self, case: Question, actual: &[u8]) -> Result<Reply> {
        let (ruling, message) = self.ask(case, actual)?;
        let fault = match ruling {
            Ruling::Right => None,
            Ruling::Wrong(why) => Some(self.confirm(case, actual, why)?),
            Ruling::Points(points, said) => self.unless_full_marks(case, points, said)?,
        };
        if fault.is_some() {
            self.can_reject.store(true, Relaxed);
        } else {
            self.try_garbage(case, actual)?;
        }
        Ok(Reply { fault, message })
    }

    pub fn try_on_answer(&self, case: Question) -> Result<(Convention, Run)> {
        let answer = case.expected.unwrap_or_default();
        self.check(case, answer)?;
        let convention = self.find_convention(case, answer)?;
        Ok((convention, self.run(case, convention, answer)?.0))
    }

    /// Gives `why` back, unless the fault is the checker's.
    fn confirm(&self, case: Question, actual: &[u8], why: String) -> Result<String> {
        let is_doubted = self.rejections.fetch_add(1, Relaxed) < DOUBTED_REJECTIONS;
        for _ in 0..if is_doubted { REPEATS_IN_DOUBT } else { 1 } {
            if self.ask(case, actual)?.0 == Ruling::Right {
                return self.broken(case, "both accepts and rejects one output".to_owned());
            }
        }
        let answer_is_output =
            self.convention() == Some(Convention::Testlib) || self.kattis_answers_are_outputs;
        match case.expected {
            Some(answer) if answer_is_output => {
                let objection = match answer == actual {
                    true => Ruling::Wrong(why.clone()),
                    false => self.ask(case, answer)?.0,
                };
                if let Ruling::Wrong(why) = objection {
                    return self.broken(case, format!("rejects the expected answer itself: {why}"));
                }
            }
            Some(_) => {}
            None => {
                let expected = Some(actual);
                if self.ask(Question { expected, ..case }, actual)?.0 == Ruling::Right {
                    let why = "reads the answer file, so it needs --reference";
                    return self.broken(case, why.to_owned());
                }
            }
        }
        Ok(why)
    }

    /// Full marks are what the expected answer gets.
    fn unless_full_marks(
        &self,
        case: Question,
        points: f64,
        said: String,
    ) -> Result<Option<String>> {
        let best = case.expected.map(|answer| self.ask(case, answer));
        let is_full = matches!(best.transpose()?, Some((Ruling::Points(best, _), _)) if best > 0.0 && points >= best);
        Ok((!is_full).then(|| format!("only partial points: {said}")))
    }

    fn try_garbage(&self, case: Question, accepted: &[u8]) -> Result<()> {
        // Where nothing is to be printed, a checker need not read the output.
        let is_blank = |answer: &[u8]| answer.trim_ascii().is_empty();
        if self.can_reject.load(Relaxed) {
            return Ok(());
        }
        let convention = self.find_convention(case, &[])?;
        let rule = |garbage: &[u8]| {
            let (run, files) = self.run(case, convention, garbage)?;
            Ok(files.ruling(convention, &run))
        };
        if try_on_garbage(accepted, rule)? {
            self.can_reject.store(true, Relaxed);
            return Ok(());
        }
        if case.expected.is_some_and(is_blank) {
            return Ok(());
        }
        let rule = match convention {
            Convention::Testlib => "1",
            Convention::Kattis => "43",
        };
        self.broken(
            case,
            format!("accepts garbage; it must exit {rule} for a wrong answer"),
        )
    }

    fn broken<T>(&self, case: Question, why: String) -> Result<T> {
        Err(self.helper.broken(why, case.input).into())
    }

    fn find_convention(&self, case: Question, actual: &[u8]) -> Result<Convention> {
        if let Some(known) = self.convention() {
            return Ok(known);
        }
        let (run, _) = self.run(case, Convention::Kattis, case.expected.unwrap_or(actual))?;
        Ok(*self.convention.get_or_init(|| Convention::shown_by(&run)))
    }

    fn ask(&self, case: Question, output: &[u8]) -> Result<(Ruling, Vec<u8>)> {
        let convention = self.find_convention(case, output)?;
        let (mut run, files) = self.run(case, convention, output)?;
        let message = files.read("judgemessage.txt");
        match files.ruling(convention, &run) {
            // A package says by exit code 42 that a case is solved, whatever its score.
            Some(Ruling::Points(..)) if self.is_in_package => Ok((Ruling::Right, message)),
            Some(ruling) => Ok((ruling, message)),
            None => {
                run.stderr.extend(message);
                Err(self.helper.crashed_on_output(&run, case.input))
            }
        }
    }

    fn run(
        &self,
        case: Question,
        convention: Convention,
        output: &[u8],
    ) -> Result<(Run, CallFiles)> {
        let files = CallFiles::new(case.input, case.expected.unwrap_or_default())?;
        let stdin = files.offer(convention, output)?;
        let add = |command| files.give(convention, command).args(case.flags);
        Ok((self.helper.run(case.machine, stdin, add)?, files))
    }
}
