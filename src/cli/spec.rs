use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use crate::spec::statement;

/// Read a problem's statement, and print its input spec
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  firedrill spec statement.txt > problem.spec

Exit codes: 0 all of it was understood, 1 some sentences were not, 2 no layout fits the samples")]
pub struct Args {
    /// The statement: pasted text, Markdown, HTML or TeX
    statement: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let spec = statement::load(&self.statement)?;
        io::stdout().write_all(spec.text.as_bytes())?;
        Ok(Exit::fault_if(!spec.settings.assumes.is_empty()))
    }
}
