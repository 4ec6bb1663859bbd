use std::io::{self, Write};

use anyhow::Result;

use super::Exit;
use super::args::ProblemArg;
use crate::fire::generate::SCENARIOS;

/// List the named kinds of map
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  firedrill gen --scenario maze --rows 9 --cols 21 | firedrill show"
)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let named = self.problem.given()?;
        let problem = named
            .map(|_| self.problem.maps_or_usual(None))
            .transpose()?;
        let mut out = io::stdout().lock();
        for scenario in SCENARIOS
            .iter()
            .filter(|s| problem.as_ref().is_none_or(|problem| s.suits(problem)))
        {
            let takes = match (scenario.takes_walls(), scenario.takes_fire()) {
                (true, true) => " (--walls, --fire)",
                (true, false) => " (--walls)",
                (false, true) => " (--fire)",
                (false, false) => "",
            };
            writeln!(out, "{:<19}{}{takes}", scenario.name, scenario.about)?;
        }
        Ok(Exit::Clean)
    }
}
