//! A suite: its cases, and what it says about judging them.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::cph::{CphFile, CphTest};
use super::layout::{self, Pair};
use super::lock::{Lock, file_names};
use super::package::{CaseSettings, Package};
use super::{Note, RECIPE, Recipe};
use crate::judge::{Judge, JudgeConfig};
use crate::problem::Problem;
use crate::{escape, files};

#[derive(Clone, Debug)]
pub struct Case {
    /// The input's path inside the suite, without `.in`.
    pub name: String,
    /// Not on disk if the case is made on demand.
    pub input: PathBuf,
    pub(super) origin: Origin,
    pub(super) in_package: Option<CaseSettings>,
}

#[derive(Clone, Debug)]
pub(super) enum Origin {
    Disk {
        answer: Option<PathBuf>,
    },
    /// Its place in the recipe.
    Recipe([usize; 2]),
    /// The seed for the user's generator.
    Seed(u64),
    Cph(CphTest),
}

#[derive(Default)]
pub struct Suite {
    pub folder: PathBuf,
    pub cases: Vec<Case>,
    pub notes: Vec<Note>,
    pub(super) recipe: Option<Recipe>,
    pub(super) lock: Lock,
    pub(super) package: Option<Package>,
    /// It is not just one case of its folder, or one group of its package.
    pub(super) is_whole: bool,
    /// How it says to judge, and in which file.
    pub(super) own: Option<(JudgeConfig, PathBuf)>,
}

impl Suite {
    /// The cases in and below the folder `path`, or the one case whose input is the file `path`.
    pub fn open(path: &Path) -> Result<Self> {
        let name = escape::path(path);
        ensure!(path.exists(), "the suite {name} does not exist");
        let is_folder = path.is_dir();
        let mut suite = Self {
            folder: if is_folder {
                path.to_owned()
            } else {
                path.with_file_name("")
            },
            is_whole: is_folder,
            ..Self::default()
        };
        if !is_folder {
            files::require_plain(path)?;
        }
        suite.recipe = Recipe::of(&suite.folder)?;
        let package = Package::with_data(path)?.filter(|_| suite.recipe.is_none());
        if let Some(package) = package {
            (suite.cases, suite.notes) = package.cases(path, &suite.folder)?;
            suite.is_whole = package.is_all_of(path);
            suite.package = Some(package);
        } else if CphFile::is_at(path) {
            suite.add_cph(path)?;
        } else {
            suite.add_files(path)?;
            suite.follow_recipe()?;
        }
        ensure!(
            !suite.cases.is_empty(),
            "{name} holds no cases; a case is NAME.in, with NAME.ans or NAME.out"
        );
        for case in &suite.cases {
            if let Origin::Disk { answer } = &case.origin {
                [&case.input]
                    .into_iter()
                    .chain(answer)
                    .try_for_each(|file| files::require_plain(file))?;
            }
        }
        Ok(suite)
    }

    fn add_files(&mut self, path: &Path) -> Result<()> {
        if !self.is_whole {
            self.cases.push(Case::alone(path)?);
            return Ok(());
        }
        let found = files::below(path)?;
        // It may have led to a folder of cases.
        if let Some(broken) = found.iter().find(|file| !file.exists()) {
            files::require_plain(broken)?;
        }
        let pairing = layout::pair_up(path, &found);
        self.cases.extend(pairing.pairs.into_iter().map(Case::of));
        self.cases.sort_by(|a, b| natord::compare(&a.name, &b.name));
        self.notes
            .extend(Note::unless_empty(pairing.strays, Note::HalfCases));
        Ok(())
    }

    fn add_cph(&mut self, path: &Path) -> Result<()> {
        let file = CphFile::read(path)?;
        self.own = Some((file.config(), path.to_owned()));
        self.cases.extend(
            (1..)
                .zip(file.tests)
                .map(|(number, test): (usize, _)| Case {
                    name: number.to_string(),
                    input: path.join(number.to_string()),
                    origin: Origin::Cph(test),
                    in_package: None,
                }),
        );
        Ok(())
    }

    /// Adds the cases that are not on disk, and puts all in the recipe's order.
    fn follow_recipe(&mut self) -> Result<()> {
        let Some(recipe) = &self.recipe else {
            return Ok(());
        };
        self.own = Some((recipe.config.clone(), self.folder.join(RECIPE)));
        if !self.is_whole {
            return Ok(());
        }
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
                in_package: None,
            });
        }
        // The quick cases come first in a recipe. Kept cases precede them.
        let places: HashMap<_, _> = recipe.cases().collect();
        self.cases
            .sort_by_key(|case| places.get(case.name.as_str()).copied());
        Ok(())
    }

    pub(super) fn advice(&self) -> String {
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
            in_package: None,
        };
        self.cases.extend((1..=count).map(case));
    }

    /// The recipe's own validator, which only making or exporting the cases needs.
    pub fn validator(&self) -> Option<String> {
        self.recipe.as_ref()?.config.helpers.validator.clone()
    }

    /// Whether a recipe or a package says what the problem is, so that no path need.
    pub fn describes_itself(&self) -> bool {
        self.recipe.is_some() || self.package.is_some()
    }

    /// Whether one of its first inputs is an input of `problem`.
    pub fn fits(&self, problem: &Problem) -> bool {
        let mut first = self.cases.iter().take(3);
        first
            .any(|case| files::read(&case.input).is_ok_and(|input| problem.rewrite(&input).is_ok()))
    }

    /// Fails if `judge` would have nothing to hold the output of some case against.
    pub(super) fn require_answers(&self, judge: &Judge) -> Result<()> {
        let lacks = |case: &&Case| match &case.origin {
            _ if judge.has_reference() || judge.is_interactive() => false,
            Origin::Disk { answer } => answer.is_none(),
            Origin::Cph(test) => test.output.is_empty(),
            Origin::Seed(_) => !judge.checks_answers(),
            Origin::Recipe(_) => false,
        };
        let Some(case) = self.cases.iter().find(lacks) else {
            return Ok(());
        };
        let name = escape::path(&case.input);
        if self.lock.0.contains_key(&file_names(&case.name)[1]) {
            bail!("{name} has lost its answer; {}", self.advice());
        }
        bail!(
            "{name} has no answer. Add its .ans or .out, or give --reference, or look only for crashes and timeouts \
             with --allow-missing-answers"
        )
    }
}

impl Case {
    pub(super) fn of(
        Pair {
            name,
            input,
            answer,
        }: Pair,
    ) -> Self {
        Self {
            name,
            input,
            origin: Origin::Disk { answer },
            in_package: None,
        }
    }

    /// As a package's `submissions.yaml` calls it.
    pub(super) fn name_in_rules(&self) -> &Path {
        self.in_package
            .as_ref()
            .map_or(self.name.as_ref(), |settings| &settings.name)
    }

    /// The case whose input is the file `path`, whatever it is called.
    fn alone(path: &Path) -> Result<Self> {
        let folder = path.with_file_name("");
        let mut nearby = files::children(&folder)?;
        if layout::is_role_folder(&folder) {
            let beside = files::children(&folder.with_file_name(""))?;
            for other in beside
                .iter()
                .filter(|other| other.is_dir() && layout::is_role_folder(other))
            {
                nearby.extend(files::children(other)?);
            }
        }
        let pairs = layout::pair_up(Path::new(""), &nearby).pairs;
        let answer = pairs
            .into_iter()
            .find(|pair| pair.input == path)
            .and_then(|pair| pair.answer);
        Ok(Self::of(Pair {
            name: path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            input: path.to_owned(),
            answer,
        }))
    }
}
