//! The tests that the editor extension CPH keeps for a solution, as JSON under `.cph/`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::judge::JudgeConfig;
use crate::{escape, files};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CphFile {
    pub tests: Vec<CphTest>,
    /// In milliseconds.
    time_limit: Option<u32>,
    /// In megabytes.
    memory_limit: Option<u32>,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct CphTest {
    pub input: String,
    /// Empty where the user gave none.
    pub output: String,
}

/// CPH's file for `solution`, which it calls `.NAME_HASH.prob`.
pub fn cph_file_of(solution: &Path) -> Option<PathBuf> {
    let start = format!(".{}_", solution.file_name()?.to_str()?);
    let entries = solution.with_file_name(".cph").read_dir().ok()?.flatten();
    let own = entries.filter(|entry| {
        entry.file_name().to_string_lossy().starts_with(&start) && CphFile::is_at(&entry.path())
    });
    // The hash is of the solution's path, so one that has moved has several.
    let newest = own.max_by_key(|entry| entry.metadata().and_then(|about| about.modified()).ok());
    Some(newest?.path())
}

impl CphFile {
    pub fn is_at(path: &Path) -> bool {
        path.extension().is_some_and(|end| end == "prob")
    }

    pub fn read(path: &Path) -> Result<Self> {
        serde_json::from_slice(&files::as_plain_text(files::read(path)?))
            .with_context(|| format!("{} is not a file of CPH's", escape::path(path)))
    }

    pub fn config(&self) -> JudgeConfig {
        let given = |limit: Option<u32>| limit.filter(|&limit| limit > 0).map(u64::from);
        JudgeConfig {
            time_limit: given(self.time_limit).map(Duration::from_millis),
            memory_limit: given(self.memory_limit).map(|megabytes| megabytes << 20),
            ..JudgeConfig::default()
        }
    }
}
