//! The ways to start and await a child that every Unix system has.

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

/// Something to wait for, or nothing.
pub type Event<'a> = Option<(BorrowedFd<'a>, PollFlags)>;

/// Which of `events` have happened, as soon as one has or after `timeout`.
pub fn wait_for<const N: usize>(events: [Event; N], timeout: Duration) -> io::Result<[bool; N]> {
    let wanted = events.iter().flatten();
    let mut fds = Vec::from_iter(wanted.map(|&(fd, flags)| PollFd::from_borrowed_fd(fd, flags)));
    let timeout = Timespec::try_from(timeout).ok();
    rustix::io::retry_on_intr(|| poll(&mut fds, timeout.as_ref()))?;
    let mut happened = fds.iter().map(|fd| !fd.revents().is_empty());
    Ok(events.map(|event| event.is_some() && happened.next() == Some(true)))
}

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

/// Runs `child` in a new process, which exits if it returns.
///
/// # Safety
///
/// `child` must not allocate, take locks, unwind or run a signal handler.
pub unsafe fn fork(child: &mut dyn FnMut()) -> io::Result<Pid> {
    // SAFETY: the caller vouches for `child`, and the new process runs nothing else.
    unsafe {
        match libc::fork() {
            -1 => Err(io::Error::last_os_error()),
            0 => {
                child();
                libc::_exit(127)
            }
            pid => Ok(Pid::from_raw_unchecked(pid)),
        }
    }
}
