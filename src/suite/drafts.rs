//! A hidden folder in which files wait until all are made.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::escape;

const PREFIX: &str = ".firedrill-drafts-";
const RANDOM_LETTERS: usize = 6;

pub(super) struct Drafts {
    folder: TempDir,
    /// Tells a folder in use from one that a killed run left.
    _lock: File,
}

impl Drafts {
    /// Also removes those that killed runs left in `parent`.
    pub fn new(parent: &Path) -> Result<Self> {
        let parent = Path::new(".").join(parent);
        let make = || {
            // Without this turn, another run could find the new folder before it is locked.
            let turn = File::open(&parent)?;
            if turn.lock().is_ok() {
                remove_abandoned(&parent);
            }
            let mut builder = tempfile::Builder::new();
            let folder = builder
                .prefix(PREFIX)
                .rand_bytes(RANDOM_LETTERS)
                .tempdir_in(&parent)?;
            let lock = File::open(folder.path())?;
            lock.lock().ok();
            anyhow::Ok(Self {
                folder,
                _lock: lock,
            })
        };
        make().with_context(|| format!("cannot write in {}", escape::path(&parent)))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn remove_abandoned(parent: &Path) {
    for entry in parent.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        let letters = name.as_encoded_bytes().strip_prefix(PREFIX.as_bytes());
        let is_ours = letters.is_some_and(|all| {
            all.len() == RANDOM_LETTERS && all.iter().all(u8::is_ascii_alphanumeric)
        });
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        if is_ours
            && is_folder
            && File::open(entry.path()).is_ok_and(|folder| folder.try_lock().is_ok())
        {
            fs::remove_dir_all(entry.path()).ok();
        }
    }
}
