//! The system calls that a program may not make, as seccomp filters.
//!
//! Installing a filter costs time by its length. So the long ones are installed once, in the
//! launcher, and each run adds only what the launcher itself could not do without.

use std::collections::BTreeMap;
use std::io;

use anyhow::Result;
use libc::c_long;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
    TargetArch,
};

// Newer than the libc crate's tables for some processors, and the same on all of them.
const SYS_FCHMODAT2: c_long = 452;
const SYS_SETXATTRAT: c_long = 463;
const SYS_REMOVEXATTRAT: c_long = 466;
const SYS_FILE_SETATTR: c_long = 469;
const F_SETOWN_EX: u64 = 15;
const FS_IOC_FSSETXATTR: u64 = 0x401c_5820;

#[rustfmt::skip]
const DENIED: &[c_long] = &[
    // The network, and a way around this filter.
    libc::SYS_socket, libc::SYS_io_uring_setup,
    // Other processes.
    libc::SYS_ptrace, libc::SYS_process_vm_readv, libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd, libc::SYS_pidfd_send_signal, libc::SYS_setpriority,
    libc::SYS_ioprio_set, libc::SYS_sched_setscheduler, libc::SYS_sched_setparam,
    libc::SYS_sched_setattr,
    // Changes to files that Landlock leaves open.
    libc::SYS_fchmod, libc::SYS_fchmodat, SYS_FCHMODAT2, libc::SYS_fchown, libc::SYS_fchownat,
    libc::SYS_utimensat, libc::SYS_truncate, libc::SYS_setxattr, libc::SYS_lsetxattr,
    libc::SYS_fsetxattr, SYS_SETXATTRAT, libc::SYS_removexattr, libc::SYS_lremovexattr,
    libc::SYS_fremovexattr, SYS_REMOVEXATTRAT, SYS_FILE_SETATTR,
    // Memory that no limit counts, or that outlives the run.
    libc::SYS_memfd_create, libc::SYS_shmget, libc::SYS_shmat, libc::SYS_shmctl, libc::SYS_msgget,
    libc::SYS_msgsnd, libc::SYS_msgrcv, libc::SYS_msgctl, libc::SYS_semget, libc::SYS_semctl,
    libc::SYS_mq_open, libc::SYS_mq_unlink,
    // The user's keys, and the kernel's larger surfaces.
    libc::SYS_add_key, libc::SYS_keyctl, libc::SYS_request_key, libc::SYS_unshare, libc::SYS_setns,
    libc::SYS_bpf, libc::SYS_perf_event_open, libc::SYS_userfaultfd,
];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
mod legacy {
    use libc::*;
    pub const DENIED: &[c_long] = &[
        SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat,
    ];
    pub const FORK: &[c_long] = &[SYS_fork, SYS_vfork];
    pub const OPEN: &[c_long] = &[SYS_open];
    pub const MKDIR: &[c_long] = &[SYS_mkdir];
}

#[cfg(not(target_arch = "x86_64"))]
mod legacy {
    pub const DENIED: &[libc::c_long] = &[];
    pub const FORK: &[libc::c_long] = &[];
    pub const OPEN: &[libc::c_long] = &[];
    pub const MKDIR: &[libc::c_long] = &[];
}

/// Calls that programs do without if the kernel seems to lack them. A filter cannot read the
/// arguments of these.
const MISSING: &[c_long] = &[libc::SYS_clone3, libc::SYS_openat2];
/// It can reserve disk past the file size limit. Go's linker does without it only if the file
/// system seems to be what lacks it.
const UNSUPPORTED: &[c_long] = &[libc::SYS_fallocate];

pub fn available() -> bool {
    let action = libc::SECCOMP_RET_ERRNO;
    let ask = libc::SECCOMP_GET_ACTION_AVAIL;
    // SAFETY: the call only reads `action`.
    let known = unsafe { libc::syscall(libc::SYS_seccomp, ask, 0, &raw const action) } == 0;
    known && TargetArch::try_from(std::env::consts::ARCH).is_ok()
}

/// Restricts the launcher, and so everything that it starts.
pub fn restrict_launcher() -> Result<()> {
    let mut denied = Rules::default();
    denied.always(DENIED).always(legacy::DENIED);
    // A datagram socket can send to any address, even as one of a pair.
    for kind in [libc::SOCK_DGRAM, libc::SOCK_RAW] {
        denied.when(libc::SYS_socketpair, &[(1, MaskedEq(0xf), kind as u64)])?;
    }
    for call in [libc::SYS_prlimit64, libc::SYS_sched_setaffinity] {
        denied.when(call, &[(0, Ne, 0)])?;
    }
    for request in [libc::F_SETOWN as u64, F_SETOWN_EX] {
        denied.when(libc::SYS_fcntl, &[(1, Eq, request)])?;
    }
    for request in [libc::FS_IOC_SETFLAGS as _, FS_IOC_FSSETXATTR] {
        denied.when(libc::SYS_ioctl, &[(1, Eq, request)])?;
    }
    // Before version 3, Landlock lets a file that is opened for reading be truncated.
    let opens = legacy::OPEN.iter().map(|&call| (call, 1));
    for (call, flags) in opens.chain([(libc::SYS_openat, 2)]) {
        let mask = (libc::O_ACCMODE | libc::O_TRUNC) as u64;
        denied.when(call, &[(flags, MaskedEq(mask), libc::O_TRUNC as u64)])?;
    }
    // The launcher could not empty a folder that its owner may not list.
    for right in [0o400, 0o200, 0o100] {
        denied.when(libc::SYS_umask, &[(0, MaskedEq(right), right)])?;
        denied.when(libc::SYS_mkdirat, &[(2, MaskedEq(right), 0)])?;
        for &call in legacy::MKDIR {
            denied.when(call, &[(1, MaskedEq(right), 0)])?;
        }
    }
    seccompiler::apply_filter(&denied.compile(libc::EPERM)?)?;
    for (calls, errno) in [(MISSING, libc::ENOSYS), (UNSUPPORTED, libc::EOPNOTSUPP)] {
        let mut absent = Rules::default();
        absent.always(calls);
        seccompiler::apply_filter(&absent.compile(errno)?)?;
    }
    Ok(())
}

/// Stands for the program's process id, which is not known when its filter is made.
const OWN_ID: u32 = 0x7fff_f1d0;

/// The filter that each run adds.
pub struct RunFilter {
    program: BpfProgram,
    own_id_at: Vec<usize>,
}

impl RunFilter {
    pub fn new(forks: bool, signals_are_scoped: bool) -> Result<RunFilter> {
        let mut denied = Rules::default();
        // Within its process group, one signal ends everything.
        denied.always(&[libc::SYS_setsid, libc::SYS_setpgid]);
        if !forks {
            let thread = MaskedEq(libc::CLONE_THREAD as u64);
            denied
                .always(legacy::FORK)
                .when(libc::SYS_clone, &[(0, thread, 0)])?;
        }
        if !signals_are_scoped {
            for call in [
                libc::SYS_kill,
                libc::SYS_tkill,
                libc::SYS_tgkill,
                libc::SYS_rt_sigqueueinfo,
                libc::SYS_rt_tgsigqueueinfo,
            ] {
                denied.when(call, &[(0, Ne, OWN_ID.into())])?;
            }
        }
        let program = denied.compile(libc::EPERM)?;
        let own_id_at = (0..program.len()).filter(|&at| program[at].k == OWN_ID);
        Ok(RunFilter {
            own_id_at: own_id_at.collect(),
            program,
        })
    }

    /// Allocates nothing, so that a new child can call it.
    pub fn install(&mut self) -> io::Result<()> {
        let id = rustix::process::getpid().as_raw_pid() as u32;
        for &at in &self.own_id_at {
            self.program[at].k = id;
        }
        seccompiler::apply_filter(&self.program).map_err(|_| io::Error::last_os_error())
    }
}

/// A filter in the kernel's own layout, for a program to install by itself.
pub fn filter_against_forks() -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if available() {
        for step in RunFilter::new(false, true)?.program {
            bytes.extend(step.code.to_ne_bytes());
            bytes.extend([step.jt, step.jf]);
            bytes.extend(step.k.to_ne_bytes());
        }
    }
    Ok(bytes)
}

#[derive(Default)]
struct Rules(BTreeMap<i64, Vec<SeccompRule>>);

impl Rules {
    fn always(&mut self, calls: &[c_long]) -> &mut Rules {
        self.0
            .extend(calls.iter().map(|&call| (call as _, Vec::new())));
        self
    }

    /// Matches `call` if every numbered argument compares so with its value.
    fn when(&mut self, call: c_long, tests: &[(u8, SeccompCmpOp, u64)]) -> Result<()> {
        let conditions = tests.iter().cloned().map(|(argument, compare, value)| {
            SeccompCondition::new(argument, SeccompCmpArgLen::Dword, compare, value)
        });
        let rule = SeccompRule::new(conditions.collect::<Result<_, _>>()?)?;
        self.0.entry(call as _).or_default().push(rule);
        Ok(())
    }

    fn compile(self, errno: i32) -> Result<BpfProgram> {
        let refuse = SeccompAction::Errno(errno as u32);
        let processor = std::env::consts::ARCH.try_into()?;
        Ok(SeccompFilter::new(self.0, SeccompAction::Allow, refuse, processor)?.try_into()?)
    }
}
