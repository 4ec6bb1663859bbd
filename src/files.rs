//! Reading and writing whole files, with errors that name them.

use std::fs::{File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use crate::escape;

/// The largest file that is read whole.
pub const MAX_FILE_BYTES: u64 = 1 << 30;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_at_most(path, MAX_FILE_BYTES)
}

/// A larger file is refused before any of it is read.
pub fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        ensure!(size <= limit, too_large(limit));
        read_stream(file, size as usize, limit)
    };
    read().with_context(|| format!("cannot read {}", escape::path(path)))
}

/// Reads a stream whole, up to [`MAX_FILE_BYTES`].
pub fn read_to_end(stream: impl Read) -> Result<Vec<u8>> {
    read_stream(stream, 0, MAX_FILE_BYTES)
}

fn read_stream(stream: impl Read, size_hint: usize, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(size_hint + 1);
    stream.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, too_large(limit));
    Ok(bytes)
}

fn too_large(limit: u64) -> String {
    match limit >> 30 {
        0 => format!("it is larger than the limit of {} MiB", limit >> 20),
        gibibytes => format!("it is larger than the limit of {gibibytes} GiB"),
    }
}

/// Fails for a broken link, and for a pipe or the like, which a reader could wait on for ever.
pub fn require_plain(path: &Path) -> Result<()> {
    let name = escape::path(path);
    match path.metadata() {
        Ok(about) if about.is_file() => Ok(()),
        Ok(_) => bail!("{name} is not a plain file"),
        Err(_) if path.is_symlink() => bail!("{name} is a broken link"),
        Err(error) => Err(error).with_context(|| format!("cannot read {name}")),
    }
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
/// Links are followed, and a broken one is listed as a file.
pub fn below(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_hidden = |path: &Path| {
        let name = path.file_name().unwrap_or_default();
        path != folder && name.as_encoded_bytes().starts_with(b".")
    };
    let walk = walkdir::WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name();
    let mut found = Vec::new();
    for entry in walk
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry.path()))
    {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => found.push(entry.into_path()),
            Err(error) => match error.path() {
                // A link to a folder above it holds nothing that is not listed already.
                Some(path) if is_hidden(path) || error.loop_ancestor().is_some() => {}
                Some(path) if path.is_symlink() && !path.exists() => found.push(path.to_owned()),
                path => bail!(
                    "cannot read {}: {}",
                    escape::path(path.unwrap_or(folder)),
                    error.io_error().map_or(String::new(), io::Error::to_string)
                ),
            },
        }
    }
    Ok(found)
}

/// The files and folders directly in `folder` in the order of their names, without hidden ones.
pub fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    let list = || {
        let names = Path::new(".")
            .join(folder)
            .read_dir()?
            .map(|entry| Ok(entry?.file_name()));
        names.collect::<io::Result<Vec<_>>>()
    };
    let mut names = list().with_context(|| format!("cannot read {}", escape::path(folder)))?;
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort();
    Ok(names.iter().map(|name| folder.join(name)).collect())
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

/// [`as_plain_text`], with a newline after the last line.
pub fn as_whole_lines(text: Vec<u8>) -> Vec<u8> {
    let mut text = as_plain_text(text);
    if text.last().is_some_and(|&byte| byte != b'\n') {
        text.push(b'\n');
    }
    text
}
