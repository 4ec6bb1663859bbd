//! Reading a suite's cases, and making those that are not on disk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};

use super::cases::Origin;
use super::lock::{file_names, hash};
use super::maker::Maker;
use super::silence::Silence;
use super::{Case, Note, Suite};
use crate::judge::Judge;
use crate::{escape, files};

/// The bytes of a case.
pub(super) struct Texts {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

pub(super) struct Loader<'a> {
    suite: &'a Suite,
    judge: &'a Judge<'a>,
    maker: Option<Maker<'a>>,
    untidy: Mutex<BTreeSet<PathBuf>>,
    silence: Silence,
}

impl<'a> Loader<'a> {
    pub fn new(suite: &'a Suite, judge: &'a Judge<'a>) -> Result<Self> {
        let is_needed = (suite.cases.iter()).any(|case| matches!(case.origin, Origin::Recipe(_)));
        let recipe = suite.recipe.as_ref().filter(|_| is_needed);
        Ok(Self {
            suite,
            judge,
            maker: recipe
                .map(|recipe| Maker::new(recipe, judge.machine))
                .transpose()?,
            untidy: Mutex::default(),
            silence: Silence::default(),
        })
    }

    pub fn load(&self, case: &Case) -> Result<Texts> {
        let judge = self.judge;
        let (input, answer) = match &case.origin {
            Origin::Disk { answer } => (
                self.tidy(case, read_unless_utf16(&case.input)?)?,
                answer.as_deref().map(read_unless_utf16).transpose()?,
            ),
            Origin::Cph(test) => (
                self.tidy(case, files::as_whole_lines(test.input.clone().into()))?,
                (!test.output.is_empty()).then(|| test.output.clone().into()),
            ),
            Origin::Seed(seed) => (judge.generate(*seed)?, None),
            Origin::Recipe(place) => {
                let made = self
                    .maker
                    .as_ref()
                    .context("there is no recipe")?
                    .make(*place)?;
                let mut files = file_names(&case.name).into_iter().zip(&made);
                ensure!(
                    files.all(|(name, bytes)| self.suite.lock.has(&name, &hash(bytes))),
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
        let answer = match answer {
            None => judge
                .answer(&input)?
                .inspect(|answer| self.silence.hear(answer)),
            given => given,
        };
        Ok(Texts { input, answer })
    }

    fn tidy(&self, case: &Case, input: Vec<u8>) -> Result<Vec<u8>> {
        let tidied = self.judge.tidy(input.clone());
        let tidied = tidied.context("it is no input of this problem; -p names another")?;
        if tidied != input {
            self.untidy
                .lock()
                .expect("no worker panics")
                .insert(case.input.clone());
        }
        Ok(if case.in_package.is_some() {
            input
        } else {
            tidied
        })
    }

    /// What is to be said of all the cases that were loaded.
    pub fn finish(self) -> Result<Option<Note>> {
        self.silence.check()?;
        let untidy = self.untidy.into_inner().expect("no worker panics");
        let note = if self.suite.package.is_some() {
            Note::NotTidied
        } else {
            Note::Tidied
        };
        Ok(Note::unless_empty(untidy.into_iter().collect(), note))
    }
}

/// PowerShell's `>` writes UTF-16, which no solution expects.
fn read_unless_utf16(path: &Path) -> Result<Vec<u8>> {
    let bytes = files::read(path)?;
    ensure!(
        !matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]),
        "{} is in UTF-16; save it as UTF-8",
        escape::path(path)
    );
    Ok(bytes)
}
