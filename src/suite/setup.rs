//! The programs and limits of a recipe or a package, for judging on inputs that are not its cases.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::cases::Origin;
use super::package::Package;
use super::plan::Timing;
use super::recipe::Source;
use super::{RECIPE, Recipe, Suite};
use crate::judge::{Judge, JudgeConfig, Machine};
use crate::{escape, files};

pub struct Setup {
    pub config: JudgeConfig,
    /// It may hold copies of the programs.
    _suite: Suite,
}

impl Setup {
    /// `asked`, with what it leaves open filled in from the recipe or the package at `path`.
    pub fn of(path: &Path, machine: &Machine, asked: JudgeConfig) -> Result<Self> {
        let folder = if path.ends_with(RECIPE) {
            path.with_file_name("")
        } else {
            path.to_owned()
        };
        if let Some(recipe) = Recipe::of(&folder)? {
            return Self::of_recipe(&recipe, machine, asked);
        }
        let root = Package::root_with(path, "data");
        let root = root.with_context(|| {
            format!("{} is no package, and has no {RECIPE}", escape::path(path))
        })?;
        Self::of_package(Suite::open(&root)?, machine, asked)
    }

    fn of_recipe(recipe: &Recipe, machine: &Machine, asked: JudgeConfig) -> Result<Self> {
        let suite = Suite {
            own: Some((recipe.config.clone(), RECIPE.into())),
            ..Suite::default()
        };
        // A problem makes better inputs than one entry's generator, whose arguments suit that entry.
        let has_problem = asked.problem.is_some() || recipe.config.problem.is_some();
        let of_entry = recipe.entries.iter().find_map(|entry| match &entry.source {
            Source::Program(line) if !has_problem => Some(line.clone()),
            _ => None,
        });
        let generator = recipe
            .generator
            .clone()
            .filter(|_| asked.problem.is_none())
            .or(of_entry);
        let mut config = suite.config(machine, asked)?;
        let (helpers, own) = (&mut config.helpers, recipe.config.helpers.clone());
        helpers.reference = helpers.reference.take().or(own.reference);
        helpers.validator = helpers.validator.take().or(own.validator);
        helpers.generator = helpers.generator.take().or(generator);
        Ok(Self {
            config,
            _suite: suite,
        })
    }

    fn of_package(suite: Suite, machine: &Machine, asked: JudgeConfig) -> Result<Self> {
        let package = suite.package.as_ref().context("there is no package")?;
        let name = escape::path(&package.root);
        let has_args = suite
            .cases
            .iter()
            .flat_map(|case| &case.in_package)
            .any(|own| !own.args.is_empty());
        ensure!(
            !has_args && !package.root.join("include").exists(),
            "{name} gives its solutions included files or arguments, which only `firedrill test` can do"
        );
        let mut config = suite.config(machine, asked)?;
        let judge = Judge::new(machine, config.clone(), Path::new(""))?;
        if let Origin::Disk {
            answer: Some(answer),
        } = &suite.cases[0].origin
            && config.helpers.reference.is_none()
        {
            let (input, answer) = (files::read(&suite.cases[0].input)?, files::read(answer)?);
            // On a new input, a solution's output stands in for the answer file, and an interactor gets none.
            let will_do = match judge.is_interactive() {
                true => package.interacts_without_answer(&judge, &input)?,
                false => judge
                    .fault_in(&input, Some(&answer), &answer)
                    .is_ok_and(|fault| fault.is_none()),
            };
            ensure!(
                will_do,
                "the output validator of {name} needs answer files that no solution prints, so it cannot judge new inputs"
            );
        }
        if config.time_limit.is_none() {
            config.time_limit = Timing::of(package, &judge, &|_, _| {})?
                .limit
                .map(|(limit, _)| limit);
        }
        let helpers = &mut config.helpers;
        if helpers.reference.is_none() && !judge.is_interactive() && !judge.has_answers() {
            helpers.reference = Some(package.reference(machine)?);
        }
        if helpers.validator.is_none() {
            helpers.validator = package.input_validator(machine)?;
        }
        Ok(Self {
            config,
            _suite: suite,
        })
    }
}
