//! Reading and writing whole files, with errors that name them.

use std::fs::{File, Permissions};
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result, ensure};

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
    let write = || {
        let folder = path.parent().unwrap_or(Path::new(""));
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new()
            .prefix(".firedrill-")
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(folder)?;
        file.as_file_mut().write_all(bytes)?;
        file.persist(path).map_err(|failed| failed.error)?;
        std::io::Result::Ok(())
    };
    write().with_context(|| format!("cannot write {}", escape::path(path)))
}
