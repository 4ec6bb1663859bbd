//! A program that stays alive, and takes one input after another. `warm/mod.rs` has the protocol.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::event::PollFlags;

use super::files::OutputLog;
use super::handle::Launcher;
use super::posix::wait_for;
use super::wire::Watching;
use super::{Command, End, Limits, Run, stderr};
use crate::{cores, interrupt};
use rustix::process::Pid;

/// How often a server that is busy with an input is measured.
const TICK: Duration = Duration::from_millis(5);
/// The CPU time for all inputs together. It is a backstop, for when firedrill itself is suspended.
const LIFETIME: Duration = Duration::from_secs(600);
/// The time for loading a runtime and its libraries.
const START_TIME: Duration = Duration::from_secs(5);
/// The time that a launcher gets to say how its server died.
const LAST_WORDS: Duration = Duration::from_secs(1);
/// POSIX keeps a write of this size in one piece, so a driver needs only one read.
const LONGEST_REQUEST: usize = libc::PIPE_BUF;

/// Why a server gave no result. It must then be dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lost {
    /// It crashed, or seemed to need more than its limits.
    Failed(End),
    /// Its driver met something that it cannot serve.
    Unsuited,
}

pub struct Server {
    launcher: Launcher,
    requests: PipeWriter,
    replies: PipeReader,
    stdout: OutputLog,
    stderr: OutputLog,
    processes: Vec<Pid>,
    /// The one that those are kept to.
    core: Option<usize>,
}

impl Server {
    /// `None` if the program did not say that it is ready.
    pub(super) fn start(
        mut launcher: Launcher,
        command: &Command,
        limits: Limits,
    ) -> Result<Option<Server>> {
        let ((their_requests, requests), (replies, their_replies)) = (io::pipe()?, io::pipe()?);
        let (stdout, stderr) = (OutputLog::new()?, OutputLog::new()?);
        launcher.load(b"")?;
        let descriptors = [
            (1, stdout.shared.file.as_fd()),
            (2, stderr.shared.file.as_fd()),
            (3, their_requests.as_fd()),
            (4, their_replies.as_fd()),
        ];
        let for_time = |time| Limits { time, ..limits };
        launcher.begin(command, for_time(LIFETIME), Watching::Server, &descriptors);
        drop((their_requests, their_replies));
        let mut server = Server {
            launcher,
            requests,
            replies,
            stdout,
            stderr,
            processes: Vec::new(),
            core: None,
        };
        let is_ready = server.reply(for_time(START_TIME))?.is_ok();
        server.processes = server.launcher.tree().ids();
        Ok(is_ready.then_some(server))
    }

    /// The run's time and memory are estimates.
    pub(super) fn run(
        &mut self,
        arguments: &[OsString],
        input: &[u8],
        limits: Limits,
    ) -> Result<Result<Run, Lost>> {
        let core = cores::settle();
        if std::mem::replace(&mut self.core, core) != core {
            self.processes
                .iter()
                .for_each(|&process| cores::place(process, core));
        }
        let mut request = vec![b'>'];
        for argument in arguments {
            request.extend(argument.as_bytes());
            request.push(0);
        }
        (self.launcher.input.fill(input)).context("cannot store a program's input")?;
        if request.len() > LONGEST_REQUEST || self.requests.write_all(&request).is_err() {
            return Ok(Err(Lost::Unsuited));
        }
        self.reply(limits)
    }

    fn reply(&mut self, limits: Limits) -> Result<Result<Run, Lost>> {
        let started = Instant::now();
        let (mut cpu_before, mut cpu, mut memory) = (None, Duration::ZERO, 0);
        let mut asleep = Duration::ZERO;
        while wait_for([Some((self.replies.as_fd(), PollFlags::IN))], TICK)? == [false] {
            interrupt::check()?;
            self.launcher.wake();
            let tree = self.launcher.tree();
            let usage = tree.usage();
            cpu = usage
                .cpu
                .saturating_sub(*cpu_before.get_or_insert(usage.cpu));
            memory = memory.max(usage.memory);
            // Where a run is nearly over its time, it matters that a core may be hard to come by.
            let wall = started.elapsed();
            if wall > limits.time && tree.is_asleep() {
                asleep += TICK;
            }
            if cpu.min(wall).max(asleep) > limits.time {
                return Ok(Err(Lost::Failed(End::TimeLimit)));
            } else if memory > limits.memory {
                return Ok(Err(Lost::Failed(End::MemoryLimit)));
            }
        }
        let mut code = [0];
        if self.replies.read_exact(&mut code).is_err() {
            // A program may close the pipe and go on.
            if wait_for([Some((self.launcher.as_fd(), PollFlags::IN))], LAST_WORDS)? == [false] {
                return Ok(Err(Lost::Unsuited));
            }
            return Ok(Err(match self.launcher.finish(limits)?.end {
                End::Exited(_) | End::TimeLimit => Lost::Unsuited,
                end => Lost::Failed(end),
            }));
        }
        let cpu = started.elapsed().min(cpu + 2 * TICK);
        let stdout = self.stdout.take(limits.output.saturating_add(1))?;
        let Some((stdout, stderr)) = stdout.zip(self.stderr.take(limits.output)?) else {
            return Ok(Err(Lost::Unsuited));
        };
        if stdout.len() as u64 > limits.output {
            return Ok(Err(Lost::Failed(End::OutputLimit)));
        }
        Ok(Ok(Run {
            end: End::Exited(code[0].into()),
            stdout,
            stderr: stderr::ends(&stderr),
            cpu,
            memory,
            is_warm: true,
            misplaced: None,
        }))
    }
}
