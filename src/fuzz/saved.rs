//! Counterexamples on disk. No file is ever replaced: a name that is taken gets a number.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Finding;
use crate::files;
use crate::judge::Judge;
use crate::verdict::Verdict;

const SEED_MARK: &str = "-seed-";
/// Starts the name of an input that only a sanitized build fails.
const UNDEFINED: &str = "undefined-";

pub fn save(folder: &Path, finding: &Finding) -> Result<PathBuf> {
    let seed = finding
        .generator_seed
        .map_or(String::new(), |seed| format!("{SEED_MARK}{seed}"));
    let mark = if finding.verdict == Verdict::Undefined && finding.explanation.cause.is_some() {
        UNDEFINED
    } else {
        ""
    };
    save_input(
        folder,
        &format!("{mark}{}{seed}", finding.name()),
        &finding.input,
        finding.expected.as_deref(),
    )
}

/// Writes `NAME.in` and `NAME.ans` in `folder`, unless they are there already, and gives the first.
pub fn save_input(
    folder: &Path,
    name: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let name = if number == 1 {
            name.to_owned()
        } else {
            format!("{name}.{number}")
        };
        let [input_path, answer_path] =
            ["in", "ans"].map(|end| folder.join(format!("{name}.{end}")));
        let is_taken = |path: &Path| path.symlink_metadata().is_ok();
        let holds = |path: &Path, text: &[u8]| files::read(path).is_ok_and(|old| old == text);
        let answer_fits =
            !is_taken(&answer_path) || answer.is_some_and(|text| holds(&answer_path, text));
        let fits = answer_fits
            && (holds(&input_path, input) || files::create(&input_path, input)?)
            && answer.map_or(Ok(true), |text| {
                anyhow::Ok(holds(&answer_path, text) || files::create(&answer_path, text)?)
            })?;
        if fits {
            return Ok(input_path);
        }
    }
}

/// The inputs in `folder` that are known to be valid, smallest first. The folder is named after the
/// solution, and last week's `main.cpp` may have been for another problem.
pub fn load(folder: &Path, judge: &Judge) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let entries = walkdir::WalkDir::new(folder)
        .max_depth(1)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let paths = entries.map(walkdir::DirEntry::into_path);
    let mut inputs = Vec::new();
    for path in
        paths.filter(|path| path.extension().is_some_and(|end| end == "in") && path.is_file())
    {
        let Ok(input) = judge.tidy(files::read(&path)?) else {
            continue;
        };
        if judge.problem.as_ref().is_some_and(|p| {
            p.validate(&input[..])
                .is_ok_and(|cases| cases > p.layout.legal_cases())
        }) {
            continue;
        }
        let is_valid = match generator_seed(&path) {
            _ if judge.problem.is_some() || judge.has_validator() => {
                judge.validation_error(&input)?.is_none()
            }
            Some(seed) => judge.generate(seed)? == input,
            None => false,
        };
        if is_valid {
            inputs.push((path, input));
        }
    }
    inputs.sort_by_key(|(_, input)| input.len());
    Ok(inputs)
}

pub fn generator_seed(path: &Path) -> Option<u64> {
    path.file_name()?
        .to_str()?
        .split_once(SEED_MARK)?
        .1
        .split('.')
        .next()?
        .parse()
        .ok()
}

pub fn was_undefined(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(UNDEFINED.as_bytes()))
}
