use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use super::args::ProblemArg;
use super::input::Input;
use crate::problem::{Reader, Strictness};
use crate::report::terminal::style::{self, paint};
use crate::report::terminal::{picture, width};

/// Draw maps with the fire's arrival times and the way out
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  firedrill gen --scenario decoy-exit --count 3 | firedrill show"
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
        let problem = self.problem.or_usual(input.path())?;
        let (mut out, width) = (anstream::stdout().lock(), width());
        for (index, map) in
            Reader::new(&problem.layout, input.open()?, Strictness::Lenient).enumerate()
        {
            let map = map.map_err(|error| input.blame(&problem, error.into()))?;
            let title = paint(style::BOLD, format_args!("case {}", index + 1));
            writeln!(
                out,
                "{title}\n{}\n",
                picture::draw(&problem, &map, ["", ""], width)
            )?;
        }
        Ok(Exit::Clean)
    }
}
