use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Exit;
use super::args::{MachineArgs, ProblemArg};
use super::input::Input;
use crate::judge::{Judge, JudgeConfig};
use crate::parallel;
use crate::problem::Problem;
use crate::report::terminal::Console;
use crate::units::counted;

/// Check files strictly against a problem's format and bounds, or with your own validator
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  firedrill validate -p soj1754 tests/*.in\n  firedrill validate -p problem.spec tests/*.in\n  firedrill validate --validator valid.py tests/*.in"
)]
pub struct Args {
    /// [default: standard input]
    #[arg(value_name = "INPUT", default_value = "-", hide_default_value = true)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemArg,
    /// Exits 0 or 42 on a valid input. With it, a problem counts only if -p names it
    #[arg(long, value_name = "PROGRAM")]
    validator: Option<String>,
    #[command(flatten)]
    machine: MachineArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (console, given) = (Console::new(false), self.problem.given()?);
        if self.validator.is_some() {
            let config = JudgeConfig {
                problem: given,
                ..JudgeConfig::default()
            };
            return self.with_validator(&console, config);
        }
        let mut all_valid = true;
        for input in self.inputs.into_iter().map(Some).map(Input::new) {
            let problem = given
                .clone()
                .map_or_else(|| self.problem.or_usual(input.path()), Ok)?;
            let checked = match &problem {
                // A file of maps may be larger than memory.
                Problem::Maps(maps) => maps.validate(input.open()?),
                Problem::Spec(spec) => spec.validate(&input.read()?),
            };
            match checked {
                Ok(cases) => console.print(format!(
                    "{}: valid {}, {}",
                    input.name(),
                    problem.id(),
                    counted(cases, "case")
                )),
                Err(error) => {
                    all_valid = false;
                    console.print(format!("{} (as {})", input.locate(&error), problem.id()));
                }
            }
        }
        Ok(Exit::fault_if(!all_valid))
    }

    fn with_validator(self, console: &Console, mut config: JudgeConfig) -> Result<Exit> {
        config.helpers.validator = self.validator;
        let machine = self.machine.start(console)?;
        let judge = Judge::new(&machine, config, Path::new(""))?;
        let inputs: Vec<Input> = self.inputs.into_iter().map(Some).map(Input::new).collect();
        let errors = parallel::map(&inputs, machine.jobs, |input| {
            judge
                .validation_error(&input.read()?)
                .with_context(|| format!("on {}", input.name()))
        })?;
        for (input, error) in inputs.iter().zip(&errors) {
            console.print(format!(
                "{}: {}",
                input.name(),
                error.as_deref().unwrap_or("valid")
            ));
        }
        Ok(Exit::fault_if(errors.iter().any(Option::is_some)))
    }
}
