//! Finding the solutions to judge in what the user named.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::Note;
use super::expectation::{Expectation, Rule, Rulebook};
use super::package::Package;
use crate::program::{self, Submission};
use crate::{escape, files};

/// Files that lie beside solutions and are plainly none.
const COMPANIONS: &[&str] = &[
    "h", "hh", "hpp", "hxx", "inc", "md", "txt", "tex", "pdf", "png", "yaml", "yml", "toml",
    "json", "in", "ans", "out", "lock", "log", "o", "class", "pyc",
];

/// A solution to judge.
#[derive(Clone)]
pub struct Solution {
    /// In a package, its language is by the format's code until it is built.
    pub source: Submission,
    /// Without one it must be accepted.
    pub expectation: Option<Expectation>,
    /// The user gave its own path, and not a folder's.
    pub(super) is_named: bool,
}

#[derive(Default)]
pub struct Found {
    pub solutions: Vec<Solution>,
    pub notes: Vec<Note>,
    others: Vec<PathBuf>,
}

impl Solution {
    pub(super) fn found(path: PathBuf, expectation: Option<Expectation>) -> Self {
        Self {
            source: Submission::of(path),
            expectation,
            is_named: false,
        }
    }

    /// The solution `path`, or those in the folder or the package `path`.
    pub fn find(path: &Path) -> Result<Found> {
        let mut found = Found::default();
        if !path.is_dir() {
            found.solutions.push(Self {
                is_named: true,
                ..Self::found(path.to_owned(), None)
            });
        } else if let Some(package) = Package::with_submission(path)? {
            found = package.solutions(path)?;
        } else if let packages @ [_, ..] = &packages_in(path)?[..] {
            for package in packages {
                let own = Self::find(package)?;
                found.solutions.extend(own.solutions);
                found.notes.extend(own.notes);
            }
        } else {
            for file in files::below(path)? {
                let expectation = promise_of_folder(&file);
                let is_held = expectation.is_some();
                found.add(Self::found(file, expectation), is_held);
            }
        }
        ensure!(
            !found.solutions.is_empty(),
            "{} holds no solution in a language that firedrill knows",
            escape::path(path)
        );
        let others = std::mem::take(&mut found.others);
        found
            .notes
            .extend(Note::unless_empty(others, Note::NotSolutions));
        Ok(found)
    }
}

impl Found {
    /// Adds `solution` unless it is no program. Where one `is_expected`, as under `accepted/`, a
    /// file of an unknown kind is taken for one in a language that we lack.
    pub(super) fn add(&mut self, solution: Solution, is_expected: bool) -> bool {
        let path = &solution.source.path;
        let ending = path
            .extension()
            .map(|end| end.to_string_lossy().to_lowercase());
        let is_program = program::is_source(path) || path.is_dir() || !path.exists();
        let is_companion = !is_program
            && ending
                .as_ref()
                .is_some_and(|end| COMPANIONS.contains(&end.as_str()));
        // As Notepad saves `main.py`.
        if is_companion && program::is_source(&path.with_extension("")) {
            self.others.push(solution.source.path);
            return false;
        }
        if is_companion || path.ends_with("__pycache__") {
            return false;
        }
        // What a compiler left behind has NUL bytes.
        let is_added =
            is_program || is_expected && ending.is_some() && !start_of(path).contains(&0);
        match is_added {
            true => self.solutions.push(solution),
            false => self.others.push(solution.source.path),
        }
        is_added
    }
}

/// Those directly in `folder`, as a contest has them.
fn packages_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut all = files::children(folder)?;
    all.retain(|path| {
        path.join("submissions").is_dir() && Package::root_with(path, "submissions").is_some()
    });
    Ok(all)
}

fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        std::fs::File::open(path)
            .and_then(|file| file.take(512).read_to_end(&mut start))
            .ok();
    }
    start
}

/// That of the nearest folder above `path` that names a verdict.
fn promise_of_folder(path: &Path) -> Option<Expectation> {
    let whole = std::path::absolute(path).ok()?;
    let mut folders = whole.parent()?.iter().rev();
    let rule = folders.find_map(|name| Rule::of_folder(name.to_str()?, Rulebook::Plain))?;
    Some(Expectation(vec![rule]))
}
