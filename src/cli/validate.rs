use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use super::args::ProblemArg;
use super::input::Input;
use crate::report::terminal::Console;
use crate::units::counted;

/// Check files strictly against a problem's format and bounds
#[derive(clap::Args)]
#[command(after_help = "Example:\n  firedrill validate -p soj1754 tests/*.in")]
pub struct Args {
    /// [default: standard input]
    #[arg(value_name = "INPUT", default_value = "-", hide_default_value = true)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemArg,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (console, given) = (Console::new(false), self.problem.given()?);
        let mut all_valid = true;
        for input in self.inputs.into_iter().map(Some).map(Input::new) {
            let problem = given
                .clone()
                .map_or_else(|| self.problem.or_usual(input.path()), Ok)?;
            match problem.validate(input.open()?) {
                Ok(cases) => console.print(format!(
                    "{}: valid {}, {}",
                    input.name(),
                    problem.id,
                    counted(cases, "case")
                )),
                Err(error) => {
                    all_valid = false;
                    console.print(format!("{} (as {})", input.locate(&error), problem.id));
                }
            }
        }
        Ok(Exit::fault_if(!all_valid))
    }
}
