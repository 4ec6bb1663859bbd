//! The problems that come with the binary. To add one, add its description to [`DESCRIPTIONS`].

use std::path::Path;

use anyhow::{Result, anyhow};

use super::{MapProblem, description};
use crate::suggest;
use crate::toml_file::TomlFile;

const DESCRIPTIONS: [&str; 8] = [
    include_str!("builtin/uva11624.toml"),
    include_str!("builtin/soj1754.toml"),
    include_str!("builtin/boj4179.toml"),
    include_str!("builtin/boj5427.toml"),
    include_str!("builtin/lightoj1175.toml"),
    include_str!("builtin/slikar.toml"),
    include_str!("builtin/cses1194.toml"),
    include_str!("builtin/cses1193.toml"),
];

pub fn builtins() -> impl Iterator<Item = MapProblem> {
    DESCRIPTIONS.iter().map(|text| {
        description::parse(&TomlFile::new("built-in", text)).expect("built-ins are tested")
    })
}

fn names(problem: &MapProblem) -> impl Iterator<Item = &str> {
    std::iter::once(&problem.id)
        .chain(&problem.aliases)
        .map(String::as_str)
}

pub fn is_builtin(name: &str) -> bool {
    by_name(name).is_ok()
}

pub fn by_name(name: &str) -> Result<MapProblem> {
    let wanted = words(name);
    builtins()
        .find(|problem| names(problem).any(|known| words(known) == wanted))
        .ok_or_else(|| {
            let all: Vec<MapProblem> = builtins().collect();
            let unknown = suggest::unknown("problem", name, all.iter().flat_map(names));
            anyhow!("{unknown} `firedrill problems` lists them")
        })
}

/// The problem that `path` names with its judge, as `uva11624/a.cpp` and `BOJ/4179.py` do. The name
/// nearest the end counts.
pub fn named_by_path(path: &Path) -> Option<MapProblem> {
    find_in_path(path, false)
}

/// Like [`named_by_path`], but a bare number will do, as in `11624.cpp`. Every judge has a problem
/// of that number, so this is only a hint.
pub fn hinted_by_path(path: &Path) -> Option<MapProblem> {
    find_in_path(path, true)
}

fn find_in_path(path: &Path, by_bare_number: bool) -> Option<MapProblem> {
    let parts: Vec<_> = path
        .iter()
        .map(|part| words(&part.to_string_lossy()))
        .collect();
    let all: Vec<MapProblem> = builtins().collect();
    (0..parts.len()).rev().find_map(|from| {
        let tail = parts[from..].concat();
        let is_named = |name: &str| match &words(name)[..] {
            // `fire2.cpp` is more often a second attempt than the problem "Fire 2".
            [_, number] if number.len() < 4 => false,
            // A bare number says little, so it must be a whole name: the file's or its folder's.
            [_, number]
                if by_bare_number && parts.len() - from <= 2 && is_whole(&parts[from], number) =>
            {
                true
            }
            name => tail.windows(name.len()).any(|run| run == name),
        };
        let mut named = all.iter().filter(|problem| names(problem).any(is_named));
        named.next().filter(|_| named.next().is_none()).cloned()
    })
}

/// Whether a file's name, which may go on with a title or an extension, starts with `number`.
fn is_whole(part: &[String], number: &str) -> bool {
    part.first().is_some_and(|word| word == number)
}

/// The runs of letters and of digits in `text`, in lower case.
fn words(text: &str) -> Vec<String> {
    let lower = text.to_lowercase();
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
    let runs = lower.as_bytes().chunk_by(|a, b| kind(a) == kind(b));
    let words = runs.filter(|run| run[0].is_ascii_alphanumeric());
    words
        .map(|word| String::from_utf8_lossy(word).into_owned())
        .collect()
}
