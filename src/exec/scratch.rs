//! The one folder that a program may write to.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;
use walkdir::WalkDir;
use walkdir::os::unix::MetadataExt;

use crate::escape;

/// What an empty file or folder is charged, so that their number is limited too.
const ENTRY_BYTES: u64 = 4096;

pub struct Scratch {
    folder: TempDir,
    /// The size of an input that was put here, which is not the program's output.
    pub given: u64,
}

impl Scratch {
    pub fn new() -> Result<Scratch> {
        let parent = std::env::temp_dir();
        let folder = tempfile::Builder::new()
            .prefix("firedrill-run-")
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in(&parent);
        let scratch = folder.map(|folder| Scratch { folder, given: 0 });
        scratch.with_context(|| {
            format!(
                "cannot make a scratch folder in {} (TMPDIR chooses another place)",
                escape::path(&parent)
            )
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn holds_more_than(&self, limit: u64) -> bool {
        let mut total = 0;
        let entries = WalkDir::new(self.path()).min_depth(1).into_iter();
        entries.flatten().any(|entry| {
            total += ENTRY_BYTES.max(entry.metadata().map_or(0, |file| file.blocks() * 512));
            total > limit.saturating_add(self.given)
        })
    }

    /// Removes all that the last program left.
    pub fn empty(&mut self) -> Result<()> {
        let empty = || {
            for entry in fs::read_dir(self.path())? {
                let entry = entry?;
                if entry.file_type()?.is_dir() {
                    fs::remove_dir_all(entry.path())?;
                } else {
                    fs::remove_file(entry.path())?;
                }
            }
            std::io::Result::Ok(())
        };
        empty().with_context(|| format!("cannot empty {}", escape::path(self.path())))
    }
}
