use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;

use super::Exit;
use crate::fire::problem::{MapProblem, builtins};

/// List the built-in problems, or print one's description
#[derive(clap::Args)]
#[command(after_help = "\
Example, for a variant of your own:
  firedrill problems slikar > mine.toml
  firedrill fuzz main.cpp -p mine.toml")]
pub struct Args {
    /// The problem to print
    id: Option<String>,
    /// The same as ID
    #[arg(short, long, value_name = "ID", conflicts_with = "id", hide = true)]
    problem: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let mut out = io::stdout().lock();
        if let Some(id) = self.id.or(self.problem) {
            // The samples are left out, since they would not fit a variant with other symbols.
            let description = MapProblem::find(&id, Path::new(""))?.description;
            write!(
                out,
                "{}",
                description.split("\n[samples]").next().unwrap_or_default()
            )?;
            return Ok(Exit::Clean);
        }
        for problem in builtins() {
            let symbols: String = problem
                .layout
                .symbols()
                .iter()
                .map(|symbol| symbol.byte as char)
                .collect();
            let sides = format!("{}×{}", problem.layout.rows.high, problem.layout.cols.high);
            let line = format!(
                "{:<13}{:<30}{symbols:<7}{sides:<11}{}",
                problem.id,
                problem.title,
                problem.aliases.join(" ")
            );
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(Exit::Clean)
    }
}
