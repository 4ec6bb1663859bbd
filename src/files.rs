//! Reading and writing whole files, with errors that name them.

use std::fs::{File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::escape;

/// The largest file that is read whole.
pub const MAX_FILE_BYTES: u64 = 1 << 30;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        ensure!(size <= MAX_FILE_BYTES, TOO_LARGE);
        read_to_end(file, size as usize)
    };
    read().with_context(|| format!("cannot read {}", escape::path(path)))
}

const TOO_LARGE: &str = "it is larger than the limit of 1 GiB";

/// Reads a stream whole, up to [`MAX_FILE_BYTES`].
pub fn read_to_end(stream: impl Read, size_hint: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(size_hint + 1);
    stream.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, TOO_LARGE);
    Ok(bytes)
}

/// Creates or replaces `path`, and its folder if need be. Nobody ever sees half of the file.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = draft(path, bytes).and_then(|file| Ok(file.persist(path)?));
    written.map(drop).with_context(|| cannot_write(path))
}

/// Like [`write`], but gives false, and changes nothing, if `path` exists.
pub fn create(path: &Path, bytes: &[u8]) -> Result<bool> {
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    let file = draft(path, bytes).with_context(|| cannot_write(path))?;
    match file.persist_noclobber(path) {
        Ok(_) => Ok(true),
        Err(failed) if failed.error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(failed) => Err(failed.error).with_context(|| cannot_write(path)),
    }
}

/// The files in and below `folder` in the order of their names, without hidden ones.
pub fn below(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let walk = walkdir::WalkDir::new(folder).sort_by_file_name();
    let mut found = Vec::new();
    for entry in walk.into_iter().filter_entry(is_shown) {
        let entry = entry.with_context(|| format!("cannot read {}", escape::path(folder)))?;
        if !entry.path().is_dir() {
            found.push(entry.into_path());
        }
    }
    Ok(found)
}

/// A temporary file beside `path` that holds `bytes`.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new()
        .prefix(".firedrill-")
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", escape::path(path))
}

pub const BOM: &[u8] = "\u{feff}".as_bytes();

/// `text` without a BOM, and with LF for CRLF.
pub fn as_plain_text(mut text: Vec<u8>) -> Vec<u8> {
    if text.starts_with(BOM) {
        text.drain(..BOM.len());
    }
    if memchr::memchr(b'\r', &text).is_none() {
        return text;
    }
    let is_kept = |&at: &usize| text[at] != b'\r' || text.get(at + 1) != Some(&b'\n');
    (0..text.len()).filter(is_kept).map(|at| text[at]).collect()
}
