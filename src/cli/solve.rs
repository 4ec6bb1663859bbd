use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use super::args::ProblemArg;
use super::input::Input;

/// Print the reference answers to an input
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  firedrill solve big.in\n  firedrill gen -p slikar | firedrill solve -p slikar"
)]
pub struct Args {
    /// [default: standard input]
    input: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArg,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let input = Input::new(self.input);
        let problem = self.problem.maps_or_usual(input.path())?;
        let mut out = BufWriter::new(io::stdout().lock());
        problem
            .solve(input.open()?, &mut out)
            .map_err(|error| input.blame(&problem.id, error))?;
        out.flush()?;
        Ok(Exit::Clean)
    }
}
