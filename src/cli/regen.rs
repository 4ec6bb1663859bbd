use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::Exit;
use super::args::{MachineArgs, ReportArgs};
use crate::report::checks::{Checks, Group};
use crate::report::suite_json;
use crate::report::terminal::diff;
use crate::report::wording;
use crate::suite::{Mode, RECIPE, Recipe};
use crate::{escape, files};

/// Rebuild suites from their recipes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  firedrill regen cases/uva11624
  firedrill regen --check")]
pub struct Args {
    /// Folders with a recipe.toml in or below them [default: this one if it has a recipe, or else cases]
    #[arg(value_name = "SUITE")]
    suites: Vec<PathBuf>,
    /// Write nothing; show what differs, and exit 1 if anything does
    #[arg(long, conflicts_with = "force")]
    check: bool,
    /// Replace cases that someone has edited
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    machine: MachineArgs,
    #[command(flatten)]
    reports: ReportArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let console = self.reports.start()?;
        let mode = match (self.check, self.force) {
            (true, _) => Mode::Check,
            (_, true) => Mode::Force,
            _ => Mode::Write,
        };
        let recipes = self.recipes()?;
        let machine = self.machine.start(&console)?;
        let (mut files, mut groups) = (Vec::new(), Vec::new());
        for recipe in recipes {
            console.progress(|| format!("making {}", escape::path(&recipe.folder)));
            let done = recipe.regen(&machine, mode)?;
            diff::print_regenerated(&console, &done, mode);
            let faults = if self.check { &done.files[..] } else { &[] };
            groups.push(Group {
                summary: wording::regen_summary(&done, mode),
                ..Group::of_files(escape::path(&done.folder), faults)
            });
            files.extend(done.files);
        }
        let drifts = self.check && files.iter().any(|file| !file.change.is_same());
        let checks = || Checks {
            title: "firedrill regen".to_owned(),
            groups,
        };
        self.reports
            .publish(&console, || suite_json::files(&files, !drifts), checks)?;
        Ok(Exit::fault_if(drifts))
    }

    fn recipes(&self) -> Result<Vec<Recipe>> {
        let usual = [PathBuf::from(if Path::new(RECIPE).exists() {
            "."
        } else {
            "cases"
        })];
        let mut recipes = Vec::new();
        for path in if self.suites.is_empty() {
            &usual[..]
        } else {
            &self.suites
        } {
            let mut found = if path.exists() {
                files::below(path)?
            } else {
                Vec::new()
            };
            found.retain(|file| file.ends_with(RECIPE));
            ensure!(
                !found.is_empty(),
                "there is no {RECIPE} in {}; `firedrill init -p PROBLEM` starts one",
                escape::path(path)
            );
            for file in found {
                let folder = file.parent().filter(|folder| *folder != Path::new(""));
                recipes.extend(Recipe::of(folder.unwrap_or(Path::new(".")))?);
            }
        }
        Ok(recipes)
    }
}
