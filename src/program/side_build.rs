//! Compiling a file of firedrill's own, which only makes things quicker and so may fail.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use super::cache::{Cache, Draft};
use super::language::{Language, MIB};
use super::template::{Values, Words};
use super::toolchain::Toolchain;
use crate::exec::{End, Limits, Runner};

/// The file that `{deps}` names.
pub const DEPENDENCIES: &str = "deps.d";

const LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    memory: 2048 * MIB,
    output: 256 * MIB,
};

#[derive(Clone, Copy)]
pub struct SideBuild<'a> {
    pub runner: &'a Runner,
    pub cache: &'a Cache,
    pub language: &'a Language,
    pub toolchain: &'a Toolchain,
}

impl SideBuild<'_> {
    /// Runs `command` in a new draft, on a source with this name and text. Says whether it worked.
    pub fn run(
        &self,
        command: &Words,
        values: Values,
        (name, text): (&str, &str),
        object: &str,
    ) -> Result<(Draft, bool)> {
        let draft = self.cache.draft()?;
        let source = draft.folder().join(name);
        fs::create_dir_all(source.with_file_name(""))
            .and_then(|()| fs::write(&source, text))
            .with_context(|| self.cache.cannot_write())?;
        let values = (values.one("source", name).one("object", object))
            .one("deps", DEPENDENCIES)
            .one("out", Path::new("."));
        let command = (self.toolchain).compiler_command(command, &values, draft.folder());
        let run = self.runner.run(&command, b"", LIMITS)?;
        Ok((draft, run.end == End::Exited(0)))
    }
}
