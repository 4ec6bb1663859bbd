//! The files in memory that stand for a program's standard input and output.

use std::fs::{File, FileTimes};
use std::io::{self, Seek};
use std::os::unix::fs::FileExt;
use std::time::UNIX_EPOCH;

use super::os;

/// A program shares this file's position and flags with us.
pub struct SharedFile {
    pub file: File,
}

impl SharedFile {
    pub fn new() -> io::Result<SharedFile> {
        os::unnamed_file().map(|file| SharedFile { file })
    }

    /// Undoes what the last program may have done to the flags.
    pub fn reset_flags(&self) -> io::Result<()> {
        Ok(rustix::fs::fcntl_setfl(
            &self.file,
            rustix::fs::OFlags::empty(),
        )?)
    }

    /// Writes over the last input, whose pages are cheaper than fresh ones.
    pub fn fill(&self, bytes: &[u8]) -> io::Result<()> {
        (&self.file).rewind()?;
        self.file.set_len(bytes.len() as u64)?;
        self.file.write_all_at(bytes, 0)
    }

    /// From this the launcher can tell whether the program reads it at all.
    pub fn mark_unread(&self) -> io::Result<()> {
        (self.file).set_times(FileTimes::new().set_accessed(UNIX_EPOCH))
    }

    /// Empties the file, and gives at most `limit` bytes of what it held.
    pub fn take(&self, limit: u64) -> io::Result<Vec<u8>> {
        let size = self.file.metadata()?.len();
        let mut bytes = vec![0; size.min(limit) as usize];
        if size > 0 {
            self.file.read_exact_at(&mut bytes, 0)?;
            self.file.set_len(0)?;
        }
        (&self.file).rewind()?;
        Ok(bytes)
    }
}
