//! `recipe.lock`: the hash of each file that `regen` wrote. It touches no other file.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use toml::Spanned;

use super::recipe::{FORMAT, is_plain_name, parse_versioned};
use crate::toml_file::TomlFile;

pub(super) const LOCK: &str = "recipe.lock";
pub(super) const IGNORE: &str = ".gitignore";

/// The hash of each file, by its name.
#[derive(Default, PartialEq)]
pub(super) struct Lock(pub BTreeMap<String, String>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "format")]
    _format: u32,
    files: BTreeMap<String, Spanned<String>>,
}

/// The first 128 bits of BLAKE3.
pub(super) fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..32].to_owned()
}

/// The names of a case's input and answer.
pub(super) fn file_names(case: &str) -> [String; 2] {
    ["in", "ans"].map(|end| format!("{case}.{end}"))
}

impl Lock {
    /// It is empty if `folder` has none.
    pub fn of(folder: &Path) -> Result<Self> {
        let path = folder.join(LOCK);
        if !path.exists() {
            return Ok(Self::default());
        }
        let file = TomlFile::read(&path)?;
        let files = parse_versioned::<Written>(&file)?
            .files
            .into_iter()
            .map(|(name, hash)| {
                // A lock may come from a stranger, and what it lists may be deleted.
                let case = name.strip_suffix(".in").or(name.strip_suffix(".ans"));
                match name == IGNORE || case.is_some_and(is_plain_name) {
                    true => Ok((name, hash.into_inner())),
                    false => Err(file.error(
                        hash.span(),
                        format!("{name:?} is not the name of a case's file"),
                    )),
                }
            });
        files.collect::<Result<_>>().map(Self)
    }

    pub fn has(&self, name: &str, hash: &str) -> bool {
        self.0.get(name).is_some_and(|known| known == hash)
    }

    pub fn text(&self) -> String {
        let lines: String = self
            .0
            .iter()
            .map(|(name, hash)| format!("\"{name}\" = \"{hash}\"\n"))
            .collect();
        format!("# Written by `firedrill regen`. Commit it.\nformat = {FORMAT}\n\n[files]\n{lines}")
    }
}
