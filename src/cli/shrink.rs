use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use super::input::Input;
use super::session::{Session, SessionArgs};

/// Minimize and explain a failing input that you already have
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  firedrill shrink main.cpp big.in
  firedrill shrink sol.cpp big.in --reference brute.cpp --validator valid.py")]
pub struct Args {
    solution: PathBuf,
    /// The failing input, or - for standard input
    input: PathBuf,
    #[command(flatten)]
    session: SessionArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let input = Input::new(Some(self.input));
        let text = input.read()?;
        let mut session = Session::start(&self.session)?;
        session.has_own_inputs = !self.session.judge.helpers().is_empty();
        let report = session.run(&[self.solution], |job| {
            job.shrink(&text).map_err(|error| match &job.judge.problem {
                Some(problem) => input.blame(problem.id(), error),
                None => error,
            })
        })?;
        session.finish(&report)
    }
}
