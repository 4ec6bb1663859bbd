//! A program that stays alive, and takes one input after another. `warm/mod.rs` has the protocol.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::event::PollFlags;

use super::files::SharedFile;
use super::handle::Launcher;
use super::posix::wait_for;
use super::wire::Watching;
use super::{Command, End, Limits, Run, stderr};
use crate::interrupt;

/// How often a server that is busy with an input is measured.
const TICK: Duration = Duration::from_millis(5);
/// The CPU time for all inputs together. It is a backstop, for when firedrill itself is suspended.
const LIFETIME: Duration = Duration::from_secs(600);
/// The time for loading a runtime and its libraries.
const START_TIME: Duration = Duration::from_secs(5);
/// POSIX keeps a write of this size in one piece, so a driver needs only one read.
const LONGEST_REQUEST: usize = libc::PIPE_BUF;

pub struct Server {
    launcher: Launcher,
    requests: PipeWriter,
    replies: PipeReader,
    stderr: SharedFile,
}

impl Server {
    /// `None` if the program did not say that it is ready.
    pub(super) fn start(
        mut launcher: Launcher,
        command: &Command,
        limits: Limits,
    ) -> Result<Option<Server>> {
        let ((their_requests, requests), (replies, their_replies)) = (io::pipe()?, io::pipe()?);
        let stderr = SharedFile::new()?;
        launcher.load(b"")?;
        let descriptors = [
            (2, stderr.file.as_fd()),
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
            stderr,
        };
        Ok(server.reply(for_time(START_TIME))?.map(|_| server))
    }

    /// `None` if the program died, or seems to need more than `limits`, and so must be given up.
    /// The run's time and memory are estimates.
    pub(super) fn run(
        &mut self,
        arguments: &[OsString],
        input: &[u8],
        limits: Limits,
    ) -> Result<Option<Run>> {
        let mut request = vec![b'>'];
        for argument in arguments {
            request.extend(argument.as_bytes());
            request.push(0);
        }
        (self.launcher.input.fill(input)).context("cannot store a program's input")?;
        if request.len() > LONGEST_REQUEST || self.requests.write_all(&request).is_err() {
            return Ok(None);
        }
        self.reply(limits)
    }

    fn reply(&mut self, limits: Limits) -> Result<Option<Run>> {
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
            if cpu.min(wall).max(asleep) > limits.time || memory > limits.memory {
                return Ok(None);
            }
        }
        let mut code = [0];
        if self.replies.read_exact(&mut code).is_err() {
            return Ok(None);
        }
        let cpu = started.elapsed().min(cpu + 2 * TICK);
        let stdout = self.launcher.output.take(limits.output.saturating_add(1))?;
        let stderr = stderr::ends(&self.stderr.take(limits.output)?);
        Ok((stdout.len() as u64 <= limits.output).then_some(Run {
            end: End::Exited(code[0].into()),
            stdout,
            stderr,
            cpu,
            memory,
            is_warm: true,
            misplaced: None,
        }))
    }
}
