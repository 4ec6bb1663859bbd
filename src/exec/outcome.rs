//! How a run ended, and what it left.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Misplaced;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    Signaled(i32),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub end: End,
    /// At most the output limit.
    pub stdout: Vec<u8>,
    /// The start and the end of it.
    pub stderr: Vec<u8>,
    pub cpu: Duration,
    /// The most bytes that were resident.
    pub memory: u64,
    /// It did not have a new process, and its time and memory are estimates.
    pub is_warm: bool,
    pub misplaced: Option<Misplaced>,
}

const SIGNALS: &[(i32, &str)] = &[
    (libc::SIGABRT, "SIGABRT (aborted)"),
    (libc::SIGALRM, "SIGALRM (alarm)"),
    (libc::SIGBUS, "SIGBUS (bus error)"),
    (libc::SIGFPE, "SIGFPE (arithmetic error)"),
    (libc::SIGHUP, "SIGHUP (hangup)"),
    (libc::SIGILL, "SIGILL (illegal instruction)"),
    (libc::SIGINT, "SIGINT (interrupt)"),
    (libc::SIGKILL, "SIGKILL (killed)"),
    (libc::SIGPIPE, "SIGPIPE (broken pipe)"),
    (libc::SIGSEGV, "SIGSEGV (segmentation fault)"),
    (libc::SIGSYS, "SIGSYS (bad system call)"),
    (libc::SIGTERM, "SIGTERM (terminated)"),
    (libc::SIGTRAP, "SIGTRAP (trap)"),
];

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            End::Exited(code) => write!(f, "exit code {code}"),
            End::Signaled(signal) => match SIGNALS.iter().find(|(known, _)| *known == signal) {
                Some((_, name)) => f.write_str(name),
                None => write!(f, "signal {signal}"),
            },
            End::TimeLimit => f.write_str("time limit exceeded"),
            End::MemoryLimit => f.write_str("memory limit exceeded"),
            End::OutputLimit => f.write_str("output limit exceeded"),
        }
    }
}
