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

/// The output of a program that runs again and again. To empty a file costs a quarter of such a run,
/// so each run writes on where the last one stopped.
pub struct OutputLog {
    pub shared: SharedFile,
    read_up_to: u64,
}

impl OutputLog {
    const LONGEST: u64 = 1 << 16;

    pub fn new() -> io::Result<OutputLog> {
        Ok(OutputLog {
            shared: SharedFile::new()?,
            read_up_to: 0,
        })
    }

    /// At most `limit` of the bytes that are new. `None` if the program wrote over older ones.
    pub fn take(&mut self, limit: u64) -> io::Result<Option<Vec<u8>>> {
        let (file, start) = (&self.shared.file, self.read_up_to);
        let size = rustix::fs::fstat(file)?.st_size as u64;
        if size == start {
            return Ok(Some(Vec::new()));
        }
        // A program that opens `/dev/stdout` writes from the start, and leaves our position alone.
        let wrote_on = (&*file).stream_position()? == size;
        if size < start || (start > 0 && !wrote_on) {
            return Ok(None);
        }
        let mut bytes = vec![0; (size - start).min(limit) as usize];
        file.read_exact_at(&mut bytes, start)?;
        self.read_up_to = if wrote_on && size < Self::LONGEST {
            size
        } else {
            0
        };
        if self.read_up_to == 0 {
            self.shared.take(0)?;
        }
        Ok(Some(bytes))
    }
}
