use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Exit;
use super::args::{JudgeArgs, named_by};
use crate::judge::Judge;
use crate::problem::Problem;
use crate::report::terminal::{Console, diff};
use crate::spec::{Request, SpecDomain};
use crate::suite::{Mode, RECIPE, Recipe, starter};
use crate::{escape, files, fuzz};

/// Start a suite: write a recipe, and make its cases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  firedrill init -p uva11624
  firedrill init tests -p rooms.toml --reference brute.cpp
  firedrill init tests -p problem.spec --reference right.cpp
  firedrill init tests --generator gen.py --reference brute.cpp")]
pub struct Args {
    /// [default: cases/PROBLEM]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    #[command(flatten)]
    judge: JudgeArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let named = self
            .folder
            .as_deref()
            .filter(|_| self.judge.generator.is_none() && self.judge.problem.may_guess())
            .and_then(named_by);
        let config = self.judge.config(self.judge.problem.given()?.or(named));
        let problem = config.problem.as_ref();
        ensure!(
            problem.is_some() || self.judge.generator.is_some(),
            "name a problem with -p (`firedrill problems` lists them), or give --generator and --reference"
        );
        ensure!(
            config.helpers.reference.is_some()
                || config.helpers.interactor.is_some()
                || problem.is_some_and(Problem::is_solved),
            "the cases need answers; name a right solution with --reference"
        );
        let usual = problem.map(|problem| Path::new("cases").join(problem.id()));
        let folder = self
            .folder
            .or(usual)
            .context("name a folder for the suite, as in `firedrill init tests …`")?;
        let description = self
            .judge
            .problem
            .problem
            .as_deref()
            .map(Path::new)
            .filter(|path| path.is_file());

        let (console, path) = (Console::new(false), folder.join(RECIPE));
        let machine = self.judge.machine.start(&console)?;
        let limits = match problem
            .and_then(Problem::spec)
            .filter(|_| self.judge.generator.is_none())
        {
            Some(spec) => {
                let judge = Judge::new(&machine, config.clone(), Path::new(""))?;
                SpecDomain::new(spec, fuzz::reference(&judge))?.limits()?
            }
            None => Request::default(),
        };
        if limits != Request::default() {
            console.note(
                "the reference is too slow for the largest inputs, so the recipe limits them; \
                          with a quicker one, remove its max_length and max_value",
            );
        }
        let text = starter(
            &config,
            description,
            &self.judge.problem.constraints,
            limits,
            &folder,
        )?;
        ensure!(
            files::create(&path, text.as_bytes())?,
            "{} exists already; edit it, and run `firedrill regen`",
            escape::path(&path)
        );
        console.print(format!(
            "Wrote {}. After an edit, `firedrill regen` updates the cases.",
            escape::path(&path)
        ));
        let recipe = Recipe::of(&folder)?.context("the recipe has gone")?;
        diff::print_regenerated(&console, &recipe.regen(&machine, Mode::Write)?, Mode::Write);
        Ok(Exit::Clean)
    }
}
