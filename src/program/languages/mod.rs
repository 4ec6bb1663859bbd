//! The languages that firedrill builds.

mod c;
mod cpp;
mod gnu;
mod java;
mod java_outline;
mod python;
mod rust;

use std::path::Path;

use anyhow::Result;

use super::language::{Language, has_extension};
use super::toolchain::{Finder, Toolchain};

const ALL: &[&dyn Language] = &[&c::C, &cpp::CPP, &rust::Rust, &java::Java, &python::Python];

pub fn of(path: &Path) -> Option<&'static dyn Language> {
    // By custom a capital C means C++. Otherwise case does not matter.
    if path.extension()? == "C" {
        return Some(&cpp::CPP);
    }
    ALL.iter()
        .copied()
        .find(|language| has_extension(path, language.extensions()))
}

/// The usual extension of each language.
pub fn extensions() -> Vec<String> {
    ALL.iter()
        .map(|language| format!(".{}", language.extensions()[0]))
        .collect()
}

type Locate = fn(&Finder, &Path) -> Result<Toolchain>;

/// For scripts: how to find the installation behind `program`, if it is a language's runtime.
pub fn runtime_named(program: &Path) -> Option<Locate> {
    let name = program.file_name()?.to_str()?;
    match name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
        "python" | "pypy" => Some(python::installation),
        "java" => Some(java::runtime),
        _ => None,
    }
}
