//! A grid problem as data, and the one reader, writer, solver and checker that serve them all.

mod builtin;
mod description;
mod layout;
mod output;
mod read;
mod route;
mod rules;
pub mod solve;
mod tables;
pub mod timeline;

use std::io::{BufRead, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

pub use self::builtin::{builtins, hinted_by_path, is_builtin, named_by_path};
pub use self::layout::{Layout, Symbol};
pub use self::output::{AnswerKind, Output, Reply};
pub use self::read::Reader;
pub use self::rules::{Goal, Rules, Ties};
use crate::fire::grid::Grid;
use crate::input::{InputError, Strictness};
use crate::toml_file::TomlFile;

/// A problem whose input is one or more maps.
#[derive(Clone, Debug)]
pub struct MapProblem {
    pub id: String,
    pub title: String,
    pub aliases: Vec<String>,
    /// The TOML that all the rest was read from.
    pub description: String,
    pub layout: Layout,
    /// Absent where only the user's own reference program knows the answers.
    pub rules: Option<Rules>,
    /// What the statement calls the hazard, such as "fire".
    pub hazard_name: String,
    pub output: Output,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    /// Valid inputs, the statement's own first.
    pub samples: Vec<Vec<u8>>,
}

impl MapProblem {
    /// The built-in problem called `name`, or else the description in the file `name`, which is
    /// looked for from `folder`.
    pub fn find(name: &str, folder: &Path) -> Result<Self> {
        let path = folder.join(name);
        match builtin::by_name(name) {
            Err(_) if path.is_file() || name.ends_with(".toml") => {
                description::parse(&TomlFile::read(&path)?)
            }
            found => found,
        }
    }

    pub fn require_rules(&self) -> Result<Rules> {
        self.rules.with_context(|| {
            format!(
                "{} has no [rules], so its answers need a program: add --reference",
                self.id
            )
        })
    }

    /// Reads `input` case by case and writes the reference answers, in constant memory.
    pub fn solve(&self, input: impl BufRead, out: &mut impl Write) -> Result<()> {
        let rules = self.require_rules()?;
        let mut answer = Vec::new();
        for (index, map) in Reader::new(&self.layout, input, Strictness::Lenient).enumerate() {
            answer.clear();
            self.output
                .write_answer(index + 1, &map?, rules, &mut answer);
            out.write_all(&answer)?;
        }
        Ok(())
    }

    /// Checks `input` strictly, and counts its cases.
    pub fn validate(&self, input: impl BufRead) -> Result<usize, InputError> {
        let mut maps = Reader::new(&self.layout, input, Strictness::Strict);
        maps.try_fold(0, |count, map| map.map(|_| count + 1))
    }

    /// The maps of an input, however it was saved.
    pub fn read(&self, input: &[u8]) -> Result<Vec<Grid>, InputError> {
        Reader::new(&self.layout, input, Strictness::Lenient).collect()
    }
}

#[cfg(test)]
pub(crate) fn builtin(name: &str) -> MapProblem {
    builtin::by_name(name).unwrap()
}

#[cfg(test)]
mod tests;
