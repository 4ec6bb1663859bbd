//! What only Linux offers. `portable.rs` has the same names for other systems.

mod paths;
mod sandbox;
mod syscalls;
mod tree;

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::io::{self, PipeReader};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::path::PathBuf;

use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{self, Pid, PidfdFlags, Signal};

pub use sandbox::{Cell, Sandbox};
pub use syscalls::filter_against_forks;
pub use tree::{Tree, end_orphans};

use super::posix::exit_pipe;

/// This name still works when the file has been replaced by an upgrade.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

pub fn unnamed_file() -> io::Result<File> {
    Ok(memfd_create("firedrill", MemfdFlags::CLOEXEC)?.into())
}

/// Containers refuse some of these, and runs work without them.
pub fn become_launcher() {
    let _ = rustix::thread::set_name(c"firedrill-run");
    // Whatever a program leaves running becomes our child, for `end_orphans` to find.
    let _ = process::set_child_subreaper(Some(process::getpid()));
    // If the machine runs out of memory, programs go before the user's other work.
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    // At fixed addresses, a program that reads out of bounds does the same each time.
    // SAFETY: this takes no pointers, and affects only later calls of `execve`.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
}

pub fn widen_pipe(pipe: &PipeReader, bytes: usize) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, bytes);
}

pub fn end_with_parent() -> io::Result<()> {
    Ok(process::set_parent_process_death_signal(Some(
        Signal::KILL,
    ))?)
}

/// Becomes readable when the child has ended.
pub fn exit_signal(pid: Pid) -> io::Result<OwnedFd> {
    process::pidfd_open(pid, PidfdFlags::empty()).or_else(|_| exit_pipe(pid))
}

/// Like [`super::posix::fork`], but the child borrows our memory until it executes a program.
/// That spares copying page tables, and makes our size the least that its peak can be.
///
/// # Safety
///
/// `child` must not allocate, take locks, unwind or run a signal handler.
pub unsafe fn quick_fork(mut child: &mut dyn FnMut()) -> io::Result<Pid> {
    extern "C" fn start(child: *mut c_void) -> c_int {
        // SAFETY: this is the pointer passed below, whose owner is suspended until we are done.
        unsafe { (*child.cast::<&mut dyn FnMut()>())() };
        127
    }
    let mut stack = [MaybeUninit::<u128>::uninit(); 2048];
    let top = stack.as_mut_ptr_range().end.cast();
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the child has an aligned stack of its own, and `CLONE_VFORK` suspends this thread
    // for as long as the child uses that stack and the closure.
    match unsafe { libc::clone(start, top, flags, (&raw mut child).cast()) } {
        -1 => Err(io::Error::last_os_error()),
        pid => Pid::from_raw(pid).ok_or_else(io::Error::last_os_error),
    }
}
