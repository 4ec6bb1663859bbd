//! Finished builds, kept between runs.
//!
//! An entry is a folder named by the hash of what went into it. It is made under another name
//! and renamed when whole, and its seal lists a hash of its contents. A process holds a shared
//! lock on each folder that it uses, and only folders that nobody holds are pruned.

use std::ffi::OsString;
use std::fs::{self, DirBuilder, File, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::language::MIB;
use crate::escape;

const MAX_BYTES: u64 = 512 * MIB;
const MAX_ENTRIES: usize = 1000;
/// The length of an entry's name.
pub const ENTRY_NAME: usize = 32;
const DRAFT: &str = "draft-";
/// An unlocked draft of this age was left by a process that was killed.
const ABANDONED: Duration = Duration::from_secs(60);
const NOTE: &str = "note.json";
const SEAL: &str = "seal";

pub struct Cache {
    root: PathBuf,
    temporary: Option<Arc<TempDir>>,
}

/// A whole entry, which stays on disk while this exists.
pub struct Entry {
    pub folder: PathBuf,
    _lock: File,
    _temporary: Option<Arc<TempDir>>,
}

/// An entry that is being made.
pub struct Draft {
    folder: TempDir,
    lock: File,
}

impl Draft {
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }
}

#[derive(Default)]
pub struct Key(blake3::Hasher);

impl Key {
    pub fn add(&mut self, part: impl AsRef<[u8]>) -> &mut Key {
        let part = part.as_ref();
        self.0
            .update(&(part.len() as u64).to_le_bytes())
            .update(part);
        self
    }

    /// Adds what changes when a file is replaced or edited, without reading it.
    pub fn add_stamp(&mut self, path: &Path) -> &mut Key {
        let file = path.metadata().ok();
        let stamp = file.map(|file| (file.ino(), file.len(), file.mtime(), file.mtime_nsec()));
        self.add(path.as_os_str().as_encoded_bytes())
            .add(format!("{stamp:?}"))
    }

    pub fn name(&self) -> String {
        self.0.finalize().to_hex()[..ENTRY_NAME].into()
    }
}

/// Changes whenever one of `files` does.
pub fn stamps(files: &[OsString]) -> String {
    let mut key = Key::default();
    for file in files {
        key.add_stamp(Path::new(file));
    }
    key.name()
}

impl Cache {
    pub fn open() -> Result<Cache> {
        if let Some(root) = lasting_root() {
            return Ok(Cache {
                root,
                temporary: None,
            });
        }
        let folder = private_folder("firedrill-cache-", &std::env::temp_dir()).context(
            "there is no folder to build in; set FIREDRILL_CACHE_DIR or TMPDIR to a writable one",
        )?;
        Ok(Cache {
            root: folder.path().into(),
            temporary: Some(Arc::new(folder)),
        })
    }

    /// The entry and its note, unless it is missing or damaged.
    pub fn get<T: DeserializeOwned>(&self, key: &Key) -> Option<(Entry, T)> {
        let folder = self.root.join(key.name());
        let lock = lock(&folder).ok()?;
        if fs::read(folder.join(SEAL)).ok()? != seal(&folder).ok()?.as_bytes() {
            return None;
        }
        let note = serde_json::from_slice(&fs::read(folder.join(NOTE)).ok()?).ok()?;
        let _ = lock.set_modified(SystemTime::now());
        Some((self.entry(folder, lock), note))
    }

    pub fn draft(&self) -> Result<Draft> {
        let draft = private_folder(DRAFT, &self.root).and_then(|folder| {
            let lock = lock(folder.path())?;
            Ok(Draft { folder, lock })
        });
        draft.with_context(|| self.cannot_write())
    }

    /// Gives the entry with its note, which is another run's if that was quicker.
    pub fn put<T: Serialize + DeserializeOwned>(
        &self,
        key: &Key,
        mut draft: Draft,
        note: T,
    ) -> Result<(Entry, T)> {
        let folder = self.root.join(key.name());
        let put = || {
            remove_links(draft.folder())?;
            fs::write(draft.folder().join(NOTE), serde_json::to_vec(&note)?)?;
            fs::write(draft.folder().join(SEAL), seal(draft.folder())?)?;
            // Of two runs that replace a damaged entry, the second must find the first's.
            let turn = File::open(&self.root)?;
            let _ = turn.lock();
            if let Some(found) = self.get(key) {
                return Ok(found);
            }
            let _ = fs::remove_dir_all(&folder).or_else(|_| fs::remove_file(&folder));
            fs::rename(draft.folder(), &folder)?;
            draft.folder.disable_cleanup(true);
            self.prune();
            io::Result::Ok((self.entry(folder, draft.lock), note))
        };
        put().with_context(|| self.cannot_write())
    }

    /// A folder in which a compiler may keep its own cache, apart from other `language`s'.
    pub fn tool_folder(&self, language: &str) -> Result<PathBuf> {
        let name = format!("tool-{}", Key::default().add(language).name());
        let folder = self.root.join(name);
        fs::create_dir_all(&folder).with_context(|| self.cannot_write())?;
        Ok(folder)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn cannot_write(&self) -> String {
        format!(
            "cannot write to the build cache in {} (FIREDRILL_CACHE_DIR chooses another place)",
            escape::path(&self.root)
        )
    }

    fn entry(&self, folder: PathBuf, lock: File) -> Entry {
        Entry {
            folder,
            _lock: lock,
            _temporary: self.temporary.clone(),
        }
    }

    /// Removes abandoned drafts, and the entries used longest ago until the rest fit.
    fn prune(&self) {
        let mut entries = Vec::new();
        for found in fs::read_dir(&self.root).into_iter().flatten().flatten() {
            let Ok(used) = found.metadata().and_then(|folder| folder.modified()) else {
                continue;
            };
            let name = found.file_name().to_string_lossy().into_owned();
            if name.len() == ENTRY_NAME && name.bytes().all(|byte| byte.is_ascii_hexdigit()) {
                entries.push((used, found.path()));
            } else if name.starts_with(DRAFT) && used.elapsed().is_ok_and(|age| age > ABANDONED) {
                remove_unless_held(&found.path());
            }
        }
        entries.sort();
        let mut bytes = 0;
        for (newer, (_, folder)) in entries.iter().rev().enumerate() {
            let files = WalkDir::new(folder).into_iter().flatten();
            bytes += files
                .flat_map(|file| file.metadata())
                .map(|file| file.len())
                .sum::<u64>();
            if bytes > MAX_BYTES || newer >= MAX_ENTRIES {
                remove_unless_held(folder);
            }
        }
    }
}

/// The user's cache folder, if it can be had, written to and kept from others.
fn lasting_root() -> Option<PathBuf> {
    let base = match std::env::var_os("FIREDRILL_CACHE_DIR").filter(|base| !base.is_empty()) {
        Some(base) => base.into(),
        None => directories::BaseDirs::new()?.cache_dir().join("firedrill"),
    };
    let root = std::path::absolute(base.join("builds")).ok()?;
    DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(&root)
        .ok()?;
    rustix::fs::access(&root, rustix::fs::Access::WRITE_OK).ok()?;
    let folder = root.symlink_metadata().ok()?;
    let private = folder.uid() == rustix::process::geteuid().as_raw() && folder.mode() & 0o077 == 0;
    // Java separates the folders of a class path with colons.
    let plain = root.to_str().is_some_and(|root| !root.contains(':'));
    (private && plain).then_some(root)
}

fn private_folder(prefix: &str, parent: &Path) -> io::Result<TempDir> {
    let private = Permissions::from_mode(0o700);
    tempfile::Builder::new()
        .prefix(prefix)
        .permissions(private)
        .tempdir_in(parent)
}

/// Leaves only plain files and folders in what a compiler made. A link could lead firedrill's own
/// writes, or a program's grants, to the user's files.
pub fn remove_links(folder: &Path) -> io::Result<()> {
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if !entry.file_type().is_file() && !entry.file_type().is_dir() {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

fn lock(folder: &Path) -> io::Result<File> {
    let handle = File::open(folder)?;
    // Where a file system has no locks, nothing is ever pruned.
    let _ = handle.lock_shared();
    Ok(handle)
}

fn remove_unless_held(folder: &Path) {
    if let Ok(handle) = File::open(folder)
        && handle.try_lock().is_ok()
    {
        let _ = fs::remove_dir_all(folder);
    }
}

/// A hash of the names, modes and contents of an entry's files.
fn seal(folder: &Path) -> io::Result<String> {
    let mut key = Key::default();
    for file in WalkDir::new(folder).sort_by_file_name() {
        let file = file?;
        let name = file.path().strip_prefix(folder).unwrap_or(file.path());
        if file.file_type().is_file() && name != SEAL {
            key.add(name.as_os_str().as_encoded_bytes());
            key.add(file.path().metadata()?.mode().to_le_bytes());
            key.0.update_reader(File::open(file.path())?)?;
        }
    }
    Ok(key.name())
}
