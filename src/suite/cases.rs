//! Finding the cases in a folder, whichever tool laid it out.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::Recipe;
use super::kattis::Package;
use super::lock::{Lock, file_names, hash};
use super::maker::Maker;
use crate::judge::{Judge, JudgeConfig};
use crate::units::Shard;
use crate::{escape, files};

#[derive(Clone, Debug)]
pub struct Case {
    /// The input's path inside the suite, without `.in`.
    pub name: String,
    /// Not on disk if the case is made on demand.
    pub input: PathBuf,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Origin {
    Disk {
        answer: Option<PathBuf>,
    },
    /// Its place in the recipe.
    Recipe([usize; 2]),
    /// The seed for the user's generator.
    Seed(u64),
}

#[derive(Default)]
pub struct Suite {
    pub folder: PathBuf,
    pub cases: Vec<Case>,
    recipe: Option<Recipe>,
    lock: Lock,
}

/// The bytes of a case.
pub(super) struct Texts {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

/// Reads a suite's cases, and makes those that are not on disk.
pub(super) struct Loader<'a> {
    suite: &'a Suite,
    judge: &'a Judge<'a>,
    maker: Option<Maker<'a>>,
}

impl Suite {
    /// The cases in and below the folder `path`, or the one case whose input is the file `path`.
    pub fn open(path: &Path) -> Result<Self> {
        let name = escape::path(path);
        ensure!(path.exists(), "the suite {name} does not exist");
        let folder = if path.is_dir() {
            path.to_owned()
        } else {
            path.with_file_name("")
        };
        let cases = inputs_in(path)?
            .into_iter()
            .map(|input| Case::at(input, &folder))
            .collect();
        let mut suite = Self {
            cases,
            recipe: Recipe::of(&folder)?,
            folder,
            lock: Lock::default(),
        };
        if path.is_dir() {
            suite.add_unwritten()?;
        }
        ensure!(
            !suite.cases.is_empty(),
            "{name} holds no cases; a case is NAME.in, with NAME.ans or NAME.out"
        );
        suite
            .cases
            .sort_by_cached_key(|case| natural_order(&case.name));
        // A recipe's order is its author's, and the quick cases come first. Kept cases precede them.
        if let Some(recipe) = &suite.recipe {
            let places: HashMap<_, _> = recipe.cases().collect();
            suite
                .cases
                .sort_by_key(|case| places.get(case.name.as_str()).copied());
        }
        Ok(suite)
    }

    fn add_unwritten(&mut self) -> Result<()> {
        let Some(recipe) = &self.recipe else {
            return Ok(());
        };
        self.lock = Lock::of(&self.folder)?;
        let written: HashSet<String> = self.cases.iter().map(|case| case.name.clone()).collect();
        for (name, place) in recipe.cases().filter(|(name, _)| !written.contains(*name)) {
            let [input, _] = file_names(name);
            ensure!(
                self.lock.0.contains_key(&input),
                "{} is new; {}",
                recipe.locate(place),
                self.advice()
            );
            self.cases.push(Case {
                name: name.to_owned(),
                input: self.folder.join(input),
                origin: Origin::Recipe(place),
            });
        }
        Ok(())
    }

    fn advice(&self) -> String {
        format!(
            "run `firedrill regen {}`",
            escape::shell_word(&self.folder.to_string_lossy())
        )
    }

    /// Adds what the user's generator prints for seeds 1 to `count`.
    pub fn add_seeds(&mut self, count: u64) {
        let case = |seed| Case {
            name: format!("seed-{seed}"),
            input: format!("seed-{seed}").into(),
            origin: Origin::Seed(seed),
        };
        self.cases.extend((1..=count).map(case));
    }

    /// `asked`, with what it leaves open filled in from the suite's recipe or package.
    pub fn config(&self, mut asked: JudgeConfig) -> Result<JudgeConfig> {
        let own = match (&self.recipe, Package::at(&self.folder)) {
            (Some(recipe), _) => recipe.config.clone(),
            (_, Some(package)) => package.config(asked.helpers.checker.is_some())?,
            _ => return Ok(asked),
        };
        asked.problem = asked.problem.or(own.problem);
        asked.helpers.checker = asked.helpers.checker.or(own.helpers.checker);
        asked.time_limit = asked.time_limit.or(own.time_limit);
        asked.memory_limit = asked.memory_limit.or(own.memory_limit);
        if asked.comparison == Default::default() {
            asked.comparison = own.comparison;
        }
        Ok(asked)
    }

    /// The recipe's own validator, which only making or exporting the cases needs.
    pub fn validator(&self) -> Option<String> {
        self.recipe.as_ref()?.config.helpers.validator.clone()
    }

    pub fn has_recipe(&self) -> bool {
        self.recipe.is_some()
    }

    /// Fails if `judge` would have nothing to hold the output of some case against.
    pub fn require_answers(&self, judge: &Judge) -> Result<()> {
        let lacks = |case: &&Case| match case.origin {
            Origin::Disk { answer: None } => !judge.has_reference(),
            Origin::Seed(_) => !judge.checks_answers(),
            _ => false,
        };
        match self.cases.iter().find(lacks) {
            None => Ok(()),
            Some(case) => bail!(
                "{} has no answer. Add its .ans or .out, or give --reference, or look only for crashes and timeouts \
                 with --allow-missing-answers",
                escape::path(&case.input)
            ),
        }
    }

    pub(super) fn part(&self, shard: Shard) -> Vec<&Case> {
        (0..shard.share_of(self.cases.len() as u64))
            .map(|nth| &self.cases[shard.item(nth) as usize])
            .collect()
    }

    pub(super) fn loader<'a>(&'a self, judge: &'a Judge<'a>) -> Result<Loader<'a>> {
        let is_needed = self
            .cases
            .iter()
            .any(|case| matches!(case.origin, Origin::Recipe(_)));
        let maker = self
            .recipe
            .as_ref()
            .filter(|_| is_needed)
            .map(|recipe| Maker::new(recipe, judge.machine));
        Ok(Loader {
            suite: self,
            judge,
            maker: maker.transpose()?,
        })
    }
}

impl Loader<'_> {
    pub fn load(&self, case: &Case) -> Result<Texts> {
        let judge = self.judge;
        let (input, answer) = match &case.origin {
            Origin::Disk { answer } => (
                judge
                    .tidy(files::read(&case.input)?)
                    .context("it is no input of this problem; -p names another")?,
                answer.as_deref().map(files::read).transpose()?,
            ),
            Origin::Seed(seed) => (judge.generate(*seed)?, None),
            Origin::Recipe(place) => {
                let made = self
                    .maker
                    .as_ref()
                    .context("there is no recipe")?
                    .make(*place)?;
                let is_known = file_names(&case.name)
                    .iter()
                    .zip(&made)
                    .all(|(name, bytes)| self.suite.lock.has(name, &hash(bytes)));
                ensure!(
                    is_known,
                    "the recipe no longer makes the case that its lock records; {}",
                    self.suite.advice()
                );
                let [input, answer] = made;
                (input, Some(answer))
            }
        };
        if judge.has_validator()
            && let Some(why) = judge.validation_error(&input)?
        {
            bail!("the input is invalid: {why}");
        }
        let answer = answer.map_or_else(|| judge.answer(&input), |answer| Ok(Some(answer)))?;
        Ok(Texts { input, answer })
    }
}

impl Case {
    fn at(input: PathBuf, folder: &Path) -> Self {
        let name = input
            .strip_prefix(folder)
            .unwrap_or(&input)
            .with_extension("");
        let answer = ["ans", "out"]
            .map(|end| input.with_extension(end))
            .into_iter()
            .find(|path| path.is_file());
        Self {
            name: name.to_string_lossy().into_owned(),
            input,
            origin: Origin::Disk { answer },
        }
    }
}

fn inputs_in(path: &Path) -> Result<Vec<PathBuf>> {
    let roots = Package::at(path).map_or(vec![path.to_owned()], |package| {
        package.judged_folders().into()
    });
    let mut inputs = Vec::new();
    for root in roots.iter().filter(|root| root.exists()) {
        inputs.extend(
            files::below(root)?
                .into_iter()
                .filter(|file| file.extension().is_some_and(|end| end == "in")),
        );
    }
    Ok(inputs)
}

/// Puts `2` before `10`.
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| {
        (
            if run[0].is_ascii_digit() {
                run.len()
            } else {
                usize::MAX
            },
            run.to_vec(),
        )
    })
    .collect()
}
