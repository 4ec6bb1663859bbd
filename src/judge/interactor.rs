//! The user's interactor, which talks to a solution and then rules on it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result};

use super::checker::Question;
use super::convention::{CallFiles, Convention, Ruling, try_on_garbage};
use super::helper::Helper;
use crate::exec::{Command, Dialogue, End, Interaction, Limits, Party, Run, Side};
use crate::program::Program;

pub struct Interactor {
    helper: Helper,
    convention: OnceLock<Convention>,
    /// Whether it need not be tried on garbage any more.
    is_trusted: AtomicBool,
    is_in_package: bool,
}

/// One run of a solution.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub program: &'a Program,
    pub limits: Limits,
    pub is_alone: bool,
}

/// How a dialogue went.
pub struct Talk {
    /// The solution's. Its output is the file that a testlib interactor writes for a checker.
    pub run: Run,
    pub outcome: Outcome,
    pub dialogue: Dialogue,
    /// The interactor's `judgemessage.txt`.
    pub message: Vec<u8>,
}

pub enum Outcome {
    /// The interactor was content, or else the solution failed before it ruled. `run` tells which.
    AsItEnded,
    /// The interactor's reason.
    Rejected(String),
    /// Each waited for the other.
    Deadlock,
}

impl Interactor {
    /// One that `has_checker` after it may leave all judging to that.
    pub fn new(helper: Helper, stated: Option<Convention>, has_checker: bool) -> Self {
        Self {
            helper,
            convention: stated.map_or_else(OnceLock::new, OnceLock::from),
            is_in_package: stated.is_some(),
            is_trusted: has_checker.into(),
        }
    }

    pub fn helper(&self) -> &Helper {
        &self.helper
    }

    /// Unless it was stated, it is known once it has ruled.
    pub fn convention(&self) -> Option<Convention> {
        self.convention.get().copied()
    }

    pub fn talk(&self, case: Question, attempt: Attempt) -> Result<Talk> {
        let mut convention = self.convention().unwrap_or(Convention::Kattis);
        let (mut talk, mut files) = self.run(case, attempt, convention)?;
        if self.convention().is_none()
            && Convention::shown_by(&talk.interactor) == Convention::Testlib
        {
            let again = self.run(case, attempt, Convention::Testlib)?;
            // One that crashes both ways has not shown its convention.
            if Convention::Testlib
                .ruling(&again.0.interactor, &[])
                .is_some()
            {
                (convention, (talk, files)) = (Convention::Testlib, again);
            }
        }
        let message = files.read("judgemessage.txt");
        let ruling = match files.ruling(convention, &talk.interactor) {
            // There is no answer to tell what full marks are, so the exit code decides.
            Some(Ruling::Points(score, _))
                if convention == Convention::Kattis && (score > 0.0 || self.is_in_package) =>
            {
                Some(Ruling::Right)
            }
            ruling => ruling,
        };
        if ruling.is_some() {
            self.convention.get_or_init(|| convention);
        }
        let Interaction {
            solution: mut run,
            interactor,
            ended_first,
            both_waited,
            dialogue,
        } = talk;
        let solution_failed_first = ended_first == Side::Solution && run.end != End::Exited(0);
        let outcome = match ruling {
            _ if both_waited => Outcome::Deadlock,
            _ if solution_failed_first || run.end == End::OutputLimit => Outcome::AsItEnded,
            Some(Ruling::Right) => {
                self.try_garbage(case, convention, &dialogue)?;
                Outcome::AsItEnded
            }
            Some(Ruling::Wrong(why)) => Outcome::Rejected(why),
            Some(Ruling::Points(_, said)) => {
                Outcome::Rejected(format!("only partial points: {said}"))
            }
            // This is how Python's `input()` meets the end.
            None if ended_first == Side::Solution
                && memchr::memmem::find(&interactor.stderr, b"\nEOFError").is_some() =>
            {
                Outcome::Rejected("ended while the interactor waited for more".to_owned())
            }
            None => return Err(self.helper.crashed_on_output(&interactor, case.input)),
        };
        run.stdout = files.read("output");
        Ok(Talk {
            run,
            outcome,
            dialogue,
            message,
        })
    }

    fn try_garbage(
        &self,
        case: Question,
        convention: Convention,
        accepted: &Dialogue,
    ) -> Result<()> {
        if self.is_trusted.load(Relaxed) {
            return Ok(());
        }
        let said = accepted
            .start
            .iter()
            .filter(|line| line.from == Side::Solution);
        let said: Vec<u8> = said
            .flat_map(|line| [&line.text[..], b"\n"].concat())
            .collect();
        let rule = |garbage: &[u8]| {
            let files = CallFiles::new(case.input, case.expected.unwrap_or_default())?;
            let add = |command| files.give(convention, command).args(case.flags);
            Ok(files.ruling(convention, &self.helper.run(case.machine, garbage, add)?))
        };
        if !try_on_garbage(&said, rule)? {
            let why =
                "accepts garbage; it must reject by its exit code, or have a --checker after it";
            return Err(self.helper.broken(why.to_owned(), case.input).into());
        }
        self.is_trusted.store(true, Relaxed);
        Ok(())
    }

    fn run(
        &self,
        case: Question,
        attempt: Attempt,
        convention: Convention,
    ) -> Result<(Interaction, CallFiles)> {
        let files = CallFiles::new(case.input, case.expected.unwrap_or_default())?;
        let program = self
            .helper
            .with_arguments(|command| files.give(convention, command).args(case.flags));
        let limits = self.helper.limits;
        let interactor = Party {
            command: &program.command(limits),
            limits,
        };
        let accepts = |end| matches!(end, End::Exited(0 | 42));
        let (runner, mut talk) = (&case.machine.runner, None);
        let start = |command: &Command| {
            let solution = Party {
                command,
                limits: attempt.limits,
            };
            let done = match attempt.is_alone {
                true => runner.interact_alone(solution, interactor, &accepts)?,
                false => runner.interact(solution, interactor, &accepts)?,
            };
            let run = done.solution.clone();
            talk = Some(done);
            Ok(run)
        };
        let solution = attempt.program.run_by(attempt.limits, start)?;
        Ok((
            Interaction {
                solution,
                ..talk.context("the solution was not run")?
            },
            files,
        ))
    }
}
