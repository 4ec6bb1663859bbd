//! Waiting on a child's end with `poll`, where there is no pidfd.

use std::io;
use std::os::fd::OwnedFd;

use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

/// A pipe that closes when the child has ended. The child is left to be collected.
pub fn exit_pipe(pid: Pid) -> io::Result<OwnedFd> {
    let (reader, writer) = io::pipe()?;
    std::thread::Builder::new().spawn(move || {
        let _ = waitid(
            WaitId::Pid(pid),
            WaitIdOptions::EXITED | WaitIdOptions::NOWAIT,
        );
        drop(writer);
    })?;
    Ok(reader.into())
}
