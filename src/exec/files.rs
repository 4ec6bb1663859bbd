//! The files in memory that stand for a program's standard input and output.

use std::fs::{File, FileTimes};
use std::io::{self, Seek, Write};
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

/// The output of a program that runs again and again. To empty a file costs a quarter of such a run,
/// so each run writes on where the last one stopped.
pub struct OutputLog {
    pub shared: SharedFile,
    /// What the file holds: nothing, or [`MARK`](Self::MARK) and the outputs since.
    held: Vec<u8>,
}

impl OutputLog {
    /// A program that seeks to the start, or opens `/dev/stdout`, writes over this.
    const MARK: &[u8] = &[0xFE; 64];
    const LONGEST: usize = 4096;

    pub fn new() -> io::Result<OutputLog> {
        Ok(OutputLog {
            shared: SharedFile::new()?,
            held: Vec::new(),
        })
    }

    /// At most `limit` of the bytes that are new. `None` if the program did more than write on.
    pub fn take(&mut self, limit: u64) -> io::Result<Option<Vec<u8>>> {
        let (mut file, start) = (&self.shared.file, self.held.len());
        let size = rustix::fs::fstat(file)?.st_size as u64;
        if size == 0 && start == 0 {
            return Ok(Some(Vec::new()));
        }
        let wrote_on = file.stream_position()? == size;
        let mut bytes = vec![0; size.min(limit.saturating_add(start as u64)) as usize];
        file.read_exact_at(&mut bytes, 0)?;
        if !bytes.starts_with(&self.held) || (start > 0 && !wrote_on) {
            return Ok(None);
        }
        let new = bytes.split_off(start);
        if start > 0 && size < Self::LONGEST as u64 {
            self.held.extend(&new);
        } else {
            self.shared.take(0)?;
            // One that always has its own way to write gets an empty file each time.
            self.held = if wrote_on {
                Self::MARK.into()
            } else {
                Vec::new()
            };
            file.write_all(&self.held)?;
        }
        Ok(Some(new))
    }
}
