//! Waiting for a program, and holding it to its limits meanwhile.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::ExitStatusExt;
use std::time::{Duration, Instant};

use rustix::event::PollFlags;
use rustix::process::Pid;

use super::posix::wait_for;
use super::scratch::Scratch;
use super::spawn::Child;
use super::stderr::Stderr;
use super::wire::{Report, Watching};
use super::{Command, End, Limits, os};

/// How often a running program is measured. Its end is noticed at once.
const TICK: Duration = Duration::from_millis(10);
/// The same for a server.
const SERVER_TICK: Duration = Duration::from_millis(100);
/// How long standard error is left to fill. Waking for each write would slow the program down.
const STDERR_REST: Duration = Duration::from_millis(1);
/// After this much at once, the program is probably waiting for room.
const STDERR_FLOOD: usize = 32 << 10;
/// How far past its limit a program is stopped. One that fills its stack gets to say so.
const MEMORY_SLACK: u64 = 8 << 20;

/// What a program and its descendants are using.
#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
}

pub struct Watch<'a> {
    command: &'a Command,
    limits: Limits,
    watching: Watching,
    scratch: &'a Scratch,
    stderr: Stderr,
    started: Instant,
    measured: Instant,
    /// Time spent neither running nor waiting for a core, since the time limit passed on the clock.
    asleep: Duration,
    peak: Usage,
}

impl<'a> Watch<'a> {
    pub fn new(
        command: &'a Command,
        limits: Limits,
        watching: Watching,
        scratch: &'a Scratch,
        stderr: Stderr,
    ) -> Self {
        let started = Instant::now();
        Watch {
            command,
            limits,
            watching,
            scratch,
            stderr,
            started,
            measured: started,
            asleep: Duration::ZERO,
            peak: Usage::default(),
        }
    }

    /// The program is stopped if the runner says anything, or hangs up.
    pub fn until_end(mut self, child: Child, runner: BorrowedFd) -> io::Result<Report> {
        let stopped = self.wait(child.pid, runner);
        let wall = self.started.elapsed();
        let remains = child.finish()?;
        let cpu = self.command.charged(remains.cpu.max(self.peak.cpu), wall);
        let memory = remains.memory.max(self.peak.memory);
        let end = match (stopped?, remains.status.signal()) {
            _ if flooded(self.limits) => End::OutputLimit,
            (_, Some(libc::SIGXFSZ)) => End::OutputLimit,
            _ if memory > self.limits.memory => End::MemoryLimit,
            (Some(end), _) => end,
            _ if cpu > self.limits.time => End::TimeLimit,
            (None, Some(signal)) => End::Signaled(signal),
            (None, None) => End::Exited(remains.status.code().unwrap_or(-1)),
        };
        Ok(Report {
            end,
            stderr: self.stderr.finish(),
            cpu,
            memory,
            misplaced: None,
        })
    }

    /// Returns when the program has ended, or with the limit that it must be stopped for.
    fn wait(&mut self, pid: Pid, runner: BorrowedFd) -> io::Result<Option<End>> {
        let exit = os::exit_signal(pid)?;
        let mut resting = false;
        loop {
            let stderr = (!resting).then(|| self.stderr.pipe());
            let events = [Some(exit.as_fd()), Some(runner), stderr];
            let events = events.map(|fd| fd.map(|fd| (fd, PollFlags::IN)));
            let timeout = match self.watching {
                _ if resting => STDERR_REST,
                Watching::Server => SERVER_TICK,
                _ => TICK,
            };
            let [ended, told_to_stop, wrote] = wait_for(events, timeout)?;
            if ended {
                return Ok(None);
            }
            if told_to_stop {
                return Ok(Some(End::TimeLimit));
            }
            resting = wrote && self.stderr.drain() < STDERR_FLOOD;
            if self.measured.elapsed() >= TICK
                && let Some(end) = self.measure(pid)
            {
                return Ok(Some(end));
            }
        }
    }

    fn measure(&mut self, pid: Pid) -> Option<End> {
        let Limits {
            time,
            memory,
            output,
        } = self.limits;
        let tree = os::Tree::of_own(pid);
        let usage = tree.usage();
        self.peak.cpu = self.peak.cpu.max(usage.cpu);
        self.peak.memory = self.peak.memory.max(usage.memory);
        let wall = self.started.elapsed();
        if self.watching == Watching::Alone && wall > time && tree.is_asleep() {
            // A longer gap is the launcher's own wait for a core.
            self.asleep += self.measured.elapsed().min(2 * TICK);
        }
        self.measured = Instant::now();
        let stuck = wall
            > time
                .saturating_mul(20)
                .saturating_add(Duration::from_secs(30));
        if usage.memory > memory.saturating_add(MEMORY_SLACK) {
            Some(End::MemoryLimit)
        } else if flooded(self.limits) || self.scratch.holds_more_than(output) {
            Some(End::OutputLimit)
        } else if self.command.charged(usage.cpu, wall) > time || self.asleep > time || stuck {
            Some(End::TimeLimit)
        } else {
            None
        }
    }
}

/// Whether standard output has passed its limit.
pub fn flooded(limits: Limits) -> bool {
    let stdout = rustix::fs::fstat(rustix::stdio::stdout());
    stdout.is_ok_and(|stdout| stdout.st_size as u64 > limits.output)
}
