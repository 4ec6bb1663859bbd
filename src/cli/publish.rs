//! The reports besides the terminal's: JSON, JUnit, GitHub Actions and HTML.

use std::env::var_os;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde_json::Value;

use super::args::{ReportArgs, print_json};
use crate::report::checks::Checks;
use crate::report::terminal::Console;
use crate::report::{file, github, junit};

#[derive(clap::Args)]
pub struct PageArg {
    /// Write a self-contained page, to open in a browser
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    pub html: Option<PathBuf>,
}

impl PageArg {
    /// Refuses a page that could not be written, before any work.
    pub fn check(&self) -> Result<()> {
        self.html
            .as_deref()
            .map_or(Ok(()), file::ensure_replaceable)
    }

    pub fn publish(&self, page: impl FnOnce() -> Result<String>) -> Result<()> {
        self.html
            .as_deref()
            .map_or(Ok(()), |path| file::write(path, &page()?))
    }
}

impl ReportArgs {
    /// The console for a command. A report that could not be written is refused before any work.
    pub fn start(&self) -> Result<Console> {
        self.junit
            .as_deref()
            .map_or(Ok(()), file::ensure_replaceable)?;
        Ok(Console::new(self.json))
    }

    pub fn publish(
        &self,
        console: &Console,
        json: impl FnOnce() -> Value,
        checks: impl FnOnce() -> Checks,
    ) -> Result<()> {
        if self.json {
            print_json(&json())?;
        }
        let on_github = var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true");
        if self.junit.is_none() && !on_github {
            return Ok(());
        }
        let checks = checks();
        if on_github {
            self.tell_github(console, &checks);
        }
        self.junit
            .as_deref()
            .map_or(Ok(()), |path| file::write(path, &junit::render(&checks)?))
    }

    fn tell_github(&self, console: &Console, checks: &Checks) {
        let workspace = PathBuf::from(var_os("GITHUB_WORKSPACE").unwrap_or_default());
        // The runner reads commands from both streams.
        let stream: &mut dyn Write = if self.json {
            &mut io::stderr()
        } else {
            &mut io::stdout()
        };
        stream
            .write_all(github::annotations(checks, &workspace).as_bytes())
            .ok();
        if let Some(path) = var_os("GITHUB_STEP_SUMMARY") {
            let page = File::options().create(true).append(true).open(path);
            if let Err(error) =
                page.and_then(|mut page| page.write_all(github::summary(checks).as_bytes()))
            {
                console.note(format!("cannot write the step summary: {error}"));
            }
        }
    }
}
