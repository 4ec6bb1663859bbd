//! Finding the cases in a folder, whichever tool laid it out.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::judge::Judge;
use crate::units::Shard;
use crate::{escape, files};

#[derive(Clone, Debug)]
pub struct Case {
    /// The input's path inside the suite, without `.in`.
    pub name: String,
    /// Not on disk if it is a large case that a recipe rebuilds on demand.
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

pub struct Suite {
    pub folder: PathBuf,
    pub cases: Vec<Case>,
}

/// The bytes of a case.
pub(super) struct Texts {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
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
        let mut cases: Vec<Case> = inputs_in(path)?
            .into_iter()
            .map(|input| Case::at(input, &folder))
            .collect();
        ensure!(
            !cases.is_empty(),
            "{name} holds no cases; a case is NAME.in, with NAME.ans or NAME.out"
        );
        cases.sort_by_cached_key(|case| natural_order(&case.name));
        Ok(Self { folder, cases })
    }

    /// Fails if an input has no answer.
    pub fn require_answers(&self) -> Result<()> {
        match self.cases.iter().find(|case| case.answer.is_none()) {
            None => Ok(()),
            Some(case) => bail!(
                "{} has no answer. Add its .ans or .out, or give --reference, or look for crashes and timeouts \
                 only with --allow-missing-answers",
                escape::path(&case.input)
            ),
        }
    }

    pub(super) fn part(&self, shard: Shard) -> Vec<&Case> {
        (0..shard.share_of(self.cases.len() as u64))
            .map(|nth| &self.cases[shard.item(nth) as usize])
            .collect()
    }

    pub(super) fn load(&self, case: &Case, judge: &Judge) -> Result<Texts> {
        let input = as_judges_send(files::read(&case.input)?, judge);
        if judge.has_validator()
            && let Some(why) = judge.objection(&input)?
        {
            bail!("{} is invalid: {why}", escape::path(&case.input));
        }
        let answer = match &case.answer {
            Some(path) => Some(files::read(path)?),
            None => judge.answer(&input)?,
        };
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
            answer,
        }
    }
}

fn inputs_in(path: &Path) -> Result<Vec<PathBuf>> {
    // A Kattis package also holds inputs that are invalid on purpose.
    let judged = ["data/sample", "data/secret", "sample", "secret"].map(|part| path.join(part));
    let is_package = path.join("problem.yaml").is_file()
        || path.join("../problem.yaml").is_file() && judged[3].is_dir();
    let roots = if is_package {
        judged.into_iter().filter(|part| part.is_dir()).collect()
    } else {
        vec![path.to_owned()]
    };
    let mut inputs = Vec::new();
    for root in roots {
        inputs.extend(
            files::below(&root)?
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

/// `input` without what an editor adds, on which a right solution may stumble.
pub(super) fn as_judges_send(mut input: Vec<u8>, judge: &Judge) -> Vec<u8> {
    if let Some(problem) = &judge.problem {
        if problem.validate(&input[..]).is_ok() {
            return input;
        }
        if let Ok(maps) = problem.read(&input) {
            return problem.layout.write(&maps);
        }
    }
    if input.starts_with("\u{feff}".as_bytes()) {
        input.drain(..3);
    }
    if memchr::memchr(b'\r', &input).is_none() {
        return input;
    }
    let is_kept = |&at: &usize| input[at] != b'\r' || input.get(at + 1) != Some(&b'\n');
    (0..input.len())
        .filter(is_kept)
        .map(|at| input[at])
        .collect()
}
