//! Starting a program, and collecting it when it has ended.

use std::collections::BTreeMap;
use std::ffi::{CString, OsStr, c_char};
use std::io::{self, PipeWriter};
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;
use std::{mem, ptr};

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, setrlimit};

use super::{Command, Limits, SYSTEM_PATH, os, posix};

/// Cuts a launcher off from what it inherited, so that its programs inherit none of it.
pub fn detach() -> io::Result<()> {
    let open: Vec<i32> = std::fs::read_dir("/dev/fd")
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .collect();
    // SAFETY: nothing in this new, single-threaded process owns a descriptor above 2 or has a
    // signal handler that matters, and `sigfillset` initializes the set.
    unsafe {
        for fd in open.into_iter().filter(|&fd| fd > 2) {
            libc::close(fd);
        }
        // With every signal blocked, only the closing socket ends a launcher, and it cleans up.
        let mut all = mem::zeroed();
        libc::sigfillset(&mut all);
        libc::sigprocmask(libc::SIG_SETMASK, &all, ptr::null_mut());
        // An ignored signal would stay ignored in programs.
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_DFL);
        }
    }
    rustix::process::umask(rustix::fs::Mode::RWXG | rustix::fs::Mode::RWXO);
    Ok(setrlimit(Resource::Core, at_most(Resource::Core, 0))?)
}

/// A command in the form that `execve` takes.
pub struct Image {
    args: Strings,
    env: Strings,
    folder: CString,
}

impl Image {
    pub fn new(command: &Command, scratch: &Path) -> io::Result<Image> {
        let scratch = scratch.as_os_str();
        let mut env = BTreeMap::from([
            (OsStr::new("PATH"), OsStr::new(SYSTEM_PATH)),
            (OsStr::new("HOME"), scratch),
            (OsStr::new("TMPDIR"), scratch),
        ]);
        env.extend(command.env.iter().map(|(name, value)| (&**name, &**value)));
        let env = env.into_iter();
        let args = std::iter::once(&command.program).chain(&command.args);
        Ok(Image {
            args: Strings::new(args.map(|arg| arg.as_bytes().to_vec()))?,
            env: Strings::new(
                env.map(|(name, value)| [name.as_bytes(), value.as_bytes()].join(&b'=')),
            )?,
            folder: CString::new(command.folder.as_deref().unwrap_or(scratch).as_bytes())?,
        })
    }
}

struct Strings {
    _owned: Vec<CString>,
    /// Point into `_owned`, and end with null.
    pointers: Vec<*const c_char>,
}

impl Strings {
    fn new(strings: impl Iterator<Item = Vec<u8>>) -> io::Result<Strings> {
        let owned = strings.map(CString::new).collect::<Result<Vec<_>, _>>()?;
        let pointers = owned.iter().map(|string| string.as_ptr());
        Ok(Strings {
            pointers: pointers.chain([ptr::null()]).collect(),
            _owned: owned,
        })
    }
}

pub struct Spawner {
    /// Memory shared with each child, which leaves its `errno` here if it cannot start.
    failure: &'static AtomicI32,
    rough_memory: bool,
}

impl Spawner {
    pub fn new(rough_memory: bool) -> io::Result<Spawner> {
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let sharing = libc::MAP_SHARED | libc::MAP_ANON;
        // SAFETY: a new mapping is aligned and zeroed, and this one is never unmapped.
        unsafe {
            let page = libc::mmap(ptr::null_mut(), size_of::<i32>(), access, sharing, -1, 0);
            if page == libc::MAP_FAILED {
                return Err(io::Error::last_os_error());
            }
            let failure = AtomicI32::from_ptr(page.cast());
            Ok(Spawner {
                failure,
                rough_memory,
            })
        }
    }

    pub fn spawn(
        &self,
        image: &Image,
        limits: Limits,
        stack: u64,
        stderr: &PipeWriter,
        descriptors: Vec<(RawFd, OwnedFd)>,
        mut cell: Option<os::Cell>,
    ) -> io::Result<Child> {
        // Only a backstop, as it counts whole seconds and every thread.
        let seconds = limits.time.as_secs().saturating_mul(2).saturating_add(3);
        let rlimits = [
            (Resource::Cpu, seconds),
            // One byte more shows that the limit was passed and not just reached.
            (Resource::Fsize, limits.output.saturating_add(1)),
        ]
        .map(|(resource, value)| (resource, at_most(resource, value)));
        let stack = Rlimit {
            // Some solutions enlarge their own stack.
            maximum: getrlimit(Resource::Stack).maximum,
            ..at_most(
                Resource::Stack,
                stack.min(MAX_STACK).next_multiple_of(STACK_GRAIN),
            )
        };
        let mut become_program = || {
            rustix::process::setsid()?;
            os::end_with_parent()?;
            rustix::stdio::dup2_stderr(stderr)?;
            rustix::process::chdir(&*image.folder)?;
            setrlimit(Resource::Stack, stack)?;
            for (resource, limit) in rlimits {
                setrlimit(resource, limit)?;
            }
            if let Some(cell) = &mut cell {
                cell.enter()?;
            }
            for (number, fd) in &descriptors {
                // SAFETY: whatever has this number is not used again before `execve`.
                if unsafe { libc::dup2(fd.as_raw_fd(), *number) } < 0 {
                    return Err(io::Error::last_os_error());
                }
            }
            let (args, env) = (&image.args.pointers, &image.env.pointers);
            // SAFETY: `sigemptyset` initializes the set, and both lists hold C strings that
            // `image` owns, followed by null.
            unsafe {
                let mut none = mem::zeroed();
                libc::sigemptyset(&mut none);
                libc::sigprocmask(libc::SIG_SETMASK, &none, ptr::null_mut());
                libc::execve(args[0], args.as_ptr(), env.as_ptr());
            }
            io::Result::<()>::Err(io::Error::last_os_error())
        };
        let mut in_child = || {
            let errno = become_program()
                .err()
                .and_then(|error| error.raw_os_error());
            self.failure
                .store(errno.unwrap_or(libc::EINVAL), Ordering::SeqCst);
        };
        let fork = if self.rough_memory {
            os::quick_fork
        } else {
            posix::fork
        };
        // SAFETY: `in_child` only makes system calls, and a launcher blocks every signal.
        let pid = unsafe { fork(&mut in_child)? };
        Ok(Child { pid })
    }

    /// Once a child has ended, says whether it got as far as being the program.
    pub fn check_started(&self) -> io::Result<()> {
        match self.failure.swap(0, Ordering::SeqCst) {
            0 => Ok(()),
            errno => Err(io::Error::from_raw_os_error(errno)),
        }
    }
}

/// Each thread reserves a stack of the main one's size, and the kernel refuses huge reservations.
const MAX_STACK: u64 = 2 << 30;
/// The sanitizers cannot start on a stack that is not a whole number of pages.
const STACK_GRAIN: u64 = 64 << 10;

fn at_most(resource: Resource, value: u64) -> Rlimit {
    let value = Some(value.min(getrlimit(resource).maximum.unwrap_or(i64::MAX as u64)));
    Rlimit {
        current: value,
        maximum: value,
    }
}

/// A started program, which leads a process group of its own.
pub struct Child {
    pub pid: Pid,
}

pub struct Remains {
    pub status: ExitStatus,
    pub cpu: Duration,
    pub memory: u64,
}

impl Child {
    /// Ends the program, if need be, and everything that it started.
    pub fn finish(self) -> io::Result<Remains> {
        // Until it is collected, nothing else can have its id.
        let _ = rustix::process::kill_process(self.pid, Signal::KILL);
        let _ = rustix::process::kill_process_group(self.pid, Signal::KILL);
        let mut status = 0;
        // SAFETY: `rusage` is plain numbers, and both pointers are to live locals.
        let usage = unsafe {
            let mut usage: libc::rusage = mem::zeroed();
            if libc::wait4(self.pid.as_raw_pid(), &mut status, 0, &mut usage) < 0 {
                return Err(io::Error::last_os_error());
            }
            usage
        };
        os::end_orphans();
        let time =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let unit = if cfg!(target_vendor = "apple") {
            1
        } else {
            1024
        };
        Ok(Remains {
            status: ExitStatus::from_raw(status),
            cpu: time(usage.ru_utime) + time(usage.ru_stime),
            memory: usage.ru_maxrss as u64 * unit,
        })
    }
}
