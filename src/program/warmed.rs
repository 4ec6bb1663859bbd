//! Running a program warm where its language has a driver.

use std::ffi::OsString;

use anyhow::Result;

use super::builder::Builder;
use super::driver::{self, BuiltDriver, Warm};
use super::runnable::Program;
use super::side_build::SideBuild;
use crate::exec::{Command, End, Run, Runner};
use crate::warm::{Call, Mode};

impl Program {
    /// Runs it in the quickest way that the call's mode allows. Its limits include the allowance.
    pub fn run_in(&self, builder: &Builder, runner: &Runner, call: Call) -> Result<Run> {
        let Call { input, limits, .. } = call;
        let cold = || {
            let program = self.clone().with_command(|it| it.args(call.arguments));
            match call.mode {
                Mode::Alone => program.run_alone(runner, input, limits),
                _ => program.run(runner, input, limits),
            }
        };
        let Some(warm) = self.warm() else {
            return cold();
        };
        let with_driver = || self.with_driver(builder, runner, warm, call);
        let interpret = |run| self.interpret(run, limits).ok();
        let run = (warm.pool).run(runner, call, &self.command, with_driver, interpret, cold)?;
        if run.is_warm {
            self.learn_place(&run, limits, |command| runner.run(command, input, limits))?;
        }
        Ok(run)
    }

    /// Whether a run in `mode` is likely to be warm.
    pub fn runs_warm(&self, mode: Mode) -> bool {
        self.warm().is_some_and(|warm| warm.pool.serves(mode))
    }

    /// Whether it gave another result warm than cold, and has run cold since.
    pub fn differs_when_warm(&self) -> bool {
        self.warm().is_some_and(|warm| warm.pool.differs())
    }

    /// How it failed once when warm, if no cold run on that input did.
    pub fn failure_only_when_warm(&self) -> Option<End> {
        self.warm()?.pool.unexplained()
    }

    fn warm(&self) -> Option<&Warm> {
        (self.build.warm.as_ref()).filter(|_| !self.command.has_named_files())
    }

    fn with_driver(
        &self,
        builder: &Builder,
        runner: &Runner,
        warm: &Warm,
        call: Call,
    ) -> Result<Option<Command>> {
        let fitted = |driver: &[OsString]| self.fitted(call.limits, false, driver);
        let Some(toolchain) = &warm.toolchain else {
            return Ok(Some(fitted(&[])));
        };
        let mut built = warm.built.lock().unwrap();
        if built.is_none() {
            *built = driver::build(SideBuild {
                runner,
                cache: builder.cache()?,
                language: self.build.language,
                toolchain,
            })?;
        }
        Ok(built.as_ref().map(|BuiltDriver { words, entry }| {
            let folders = entry.iter().map(|entry| &entry.folder);
            folders.fold(fitted(words), Command::readable)
        }))
    }
}
