//! A built program, and what its language means for running it.

use std::sync::Arc;

use anyhow::Result;

use super::cache::Entry;
use super::language::{NATIVE, Runtime};
use super::sanitizer::{self, Reports};
use crate::exec::{Command, End, Limits, Run, Runner};

#[derive(Clone)]
pub struct Program {
    pub(super) command: Command,
    pub(super) label: String,
    pub(super) runtime: &'static Runtime,
    pub(super) has_sanitizer: bool,
    /// Only in a sanitized build.
    pub(super) reports: Option<Arc<Reports>>,
    /// Keeps the build on disk.
    pub(super) _entry: Option<Arc<Entry>>,
}

impl Program {
    pub(super) fn executable(command: Command) -> Program {
        Program {
            command,
            label: "executable".into(),
            runtime: &NATIVE,
            has_sanitizer: false,
            reports: None,
            _entry: None,
        }
    }

    /// Adds a helper's arguments and files.
    pub fn with_command(mut self, change: impl FnOnce(Command) -> Command) -> Program {
        self.command = change(self.command);
        self
    }

    /// Such as "C++14", with the standard that the program was built under.
    pub fn language(&self) -> &str {
        &self.label
    }

    pub fn starts_slowly(&self) -> bool {
        self.runtime.starts_slowly
    }

    pub fn has_sanitizer(&self) -> bool {
        self.has_sanitizer
    }

    /// The problem's limits with the language's allowance.
    pub fn limits(&self, problem: Limits) -> Limits {
        let Runtime { time, memory, .. } = *self.runtime;
        Limits {
            time: problem.time.saturating_mul(time.0).saturating_add(time.1),
            memory: problem
                .memory
                .saturating_mul(memory.0)
                .saturating_add(memory.1),
            output: problem.output,
        }
    }

    /// `limits` already include the allowance.
    pub fn run(&self, runner: &Runner, input: &[u8], limits: Limits) -> Result<Run> {
        self.run_by(limits, |command| runner.run(command, input, limits))
    }

    pub fn run_alone(&self, runner: &Runner, input: &[u8], limits: Limits) -> Result<Run> {
        self.run_by(limits, |command| runner.run_alone(command, input, limits))
    }

    fn run_by(&self, limits: Limits, start: impl Fn(&Command) -> Result<Run>) -> Result<Run> {
        let fitted = self
            .runtime
            .fit
            .map(|fit| fit(self.command.clone(), limits));
        let command = fitted.as_ref().unwrap_or(&self.command);
        let mut run = start(command)?;
        if !crashed(&run) {
            return Ok(run);
        }
        if says(&run, self.runtime.out_of_memory) {
            run.end = End::MemoryLimit;
        } else if let Some(reports) = &self.reports {
            let with_lines = || Ok(start(&sanitizer::naming_lines(command.clone()))?.stderr);
            reports.learn_place(&run.stderr, with_lines)?;
        }
        Ok(run)
    }

    /// What a sanitized build found, in one line that is the same on every run.
    pub fn sanitizer_report(&self, run: &Run) -> Option<String> {
        self.reports
            .as_ref()
            .filter(|_| crashed(run))?
            .line(&run.stderr)
    }

    /// The run may still have exited with 0, if it was not the main thread's stack.
    pub fn overflowed_stack(&self, run: &Run) -> bool {
        says(run, self.runtime.out_of_stack)
    }
}

fn crashed(run: &Run) -> bool {
    matches!(run.end, End::Signaled(_) | End::Exited(1..))
}

fn says(run: &Run, messages: &[&str]) -> bool {
    let said = |message: &&str| memchr::memmem::find(&run.stderr, message.as_bytes()).is_some();
    messages.iter().any(said)
}
