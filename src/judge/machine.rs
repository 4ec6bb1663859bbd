//! Building and running programs on this machine.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::exec::{Run, Runner};
use crate::program::{Builder, Built, Program, Role};
use crate::warm::Call;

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
