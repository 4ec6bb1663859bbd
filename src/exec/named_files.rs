//! Programs that read `NAME.in` and write `NAME.out`, as those for USACO and NOI do.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::fd::BorrowedFd;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;

use rustix::stdio::{stdin, stdout};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedFiles {
    pub name: String,
    /// The program may use standard input and output instead.
    pub optional: bool,
}

/// A sign that a program expected its input or its output in another place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Misplaced {
    /// It never read standard input. It may have left a file `NAME.out`.
    Input { name: Option<String> },
    /// It did not write `NAME.out`.
    Output { name: String },
}

impl NamedFiles {
    /// Moves the launcher's standard input to its file in `scratch`, and gives its size.
    pub(super) fn lay_out(&self, scratch: &Path) -> io::Result<u64> {
        let mut input = shared(stdin())?;
        let mut file = File::create_new(scratch.join(format!("{}.in", self.name)))?;
        let size = io::copy(&mut input, &mut file)?;
        input.rewind()?;
        if !self.optional {
            input.set_len(0)?;
        }
        Ok(size)
    }

    /// Makes the program's file the launcher's standard output, up to one byte past `limit`.
    pub(super) fn collect(&self, scratch: &Path, limit: u64) -> io::Result<Option<Misplaced>> {
        // The launcher may read what the program may not, so it follows no link.
        let file = (File::options().read(true))
            .custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK)
            .open(scratch.join(format!("{}.out", self.name)));
        let file = file
            .ok()
            .filter(|it| it.metadata().is_ok_and(|it| it.is_file()));
        if file.is_none() && self.optional {
            return Ok(None);
        }
        let mut output = shared(stdout())?;
        output.set_len(0)?;
        output.rewind()?;
        let Some(file) = file else {
            let name = self.name.clone();
            return Ok(Some(Misplaced::Output { name }));
        };
        io::copy(&mut file.take(limit.saturating_add(1)), &mut output)?;
        Ok(None)
    }
}

/// Whether the last program left the launcher's standard input untouched. Reading it through
/// `/dev/stdin` or a mapping does not move its position, but does set its time of access.
pub(super) fn ignored_input(scratch: &Path) -> io::Result<Option<Misplaced>> {
    if rustix::fs::tell(stdin())? > 0 {
        return Ok(None);
    }
    let input = shared(stdin())?.metadata()?;
    if input.len() == 0 || input.atime() != 0 {
        return Ok(None);
    }
    let name = scratch.read_dir()?.flatten().find_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        name.strip_suffix(".out").map(String::from)
    });
    Ok(Some(Misplaced::Input { name }))
}

fn shared(descriptor: BorrowedFd) -> io::Result<File> {
    descriptor.try_clone_to_owned().map(File::from)
}
