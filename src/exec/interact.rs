//! Two programs that talk to each other.
//!
//! Every byte passes through firedrill, which so can record it, limit it, and choose when one side
//! learns that the other has ended.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use anyhow::Result;
use rustix::event::PollFlags;

use super::dialogue::{Dialogue, Side};
use super::handle::Launcher;
use super::posix::{Event, wait_for};
use super::wire::Watching;
use super::{Command, End, Limits, Run};
use crate::interrupt;

/// How often two silent programs are looked at.
const TICK: Duration = Duration::from_millis(10);
/// The same, while the interactor is about to be told that the solution has ended.
const SHORT_TICK: Duration = Duration::from_millis(1);
/// When both have been reading for this long, neither has a thread that is about to write.
const DEADLOCK: Duration = Duration::from_millis(200);
/// A side may sleep this much longer than its time limit, since one that its launcher has yet to
/// start or to report looks asleep too.
const GRACE: Duration = Duration::from_secs(1);
/// A side is not read while this much of its output waits for the other.
const BACKLOG: usize = 64 << 10;

#[derive(Clone, Copy)]
pub struct Party<'a> {
    pub command: &'a Command,
    pub limits: Limits,
}

/// In both runs `stdout` is empty. Waiting for the other side is charged to neither.
#[derive(Clone, Debug)]
pub struct Interaction {
    pub solution: Run,
    pub interactor: Run,
    /// The interactor, if it ended without having waited for more from a solution that had ended.
    /// Its verdict is then about what was said. This does not depend on scheduling.
    pub ended_first: Side,
    /// Both were blocked on reading, as after a missing flush. The solution was then stopped with
    /// [`End::TimeLimit`].
    pub both_waited: bool,
    pub dialogue: Dialogue,
}

struct Speaker<'a> {
    side: Side,
    launcher: &'a mut Launcher,
    limits: Limits,
    /// Its standard input, until it has been given the end of it.
    input: Option<PipeWriter>,
    input_inode: u64,
    /// What it has yet to be given.
    backlog: Vec<u8>,
    /// Its standard output, until that closes.
    output: Option<PipeReader>,
    printed: u64,
    /// Time for which it slept while the other side could not go on.
    slept: Duration,
    is_stopped: bool,
    run: Option<Run>,
}

impl<'a> Speaker<'a> {
    fn start(side: Side, launcher: &'a mut Launcher, party: Party) -> io::Result<Self> {
        let ((stdin, input), (output, stdout)) = (io::pipe()?, io::pipe()?);
        rustix::io::ioctl_fionbio(&input, true)?;
        let streams = [(0, stdin.as_fd()), (1, stdout.as_fd())];
        launcher.begin(party.command, party.limits, Watching::InDialogue, &streams);
        Ok(Speaker {
            side,
            launcher,
            limits: party.limits,
            input_inode: rustix::fs::fstat(&input)?.st_ino as _,
            input: Some(input),
            backlog: Vec::new(),
            output: Some(output),
            printed: 0,
            slept: Duration::ZERO,
            is_stopped: false,
            run: None,
        })
    }

    /// That it has printed, that it has ended, and that it has room for more input.
    fn events(&self, other: &Speaker) -> [Event<'_>; 3] {
        let output = self.output.as_ref();
        let output = output.filter(|_| other.backlog.len() < BACKLOG);
        let input = self.input.as_ref().filter(|_| !self.backlog.is_empty());
        [
            output.map(|pipe| (pipe.as_fd(), PollFlags::IN)),
            (self.run.is_none()).then(|| ((*self.launcher).as_fd(), PollFlags::IN)),
            input.map(|pipe| (pipe.as_fd(), PollFlags::OUT)),
        ]
    }

    fn act(&mut self, events: &[bool], other: &mut Speaker, dialogue: &mut Dialogue) -> Result<()> {
        if events[0] {
            self.speak(other, dialogue)?;
        }
        if events[1] {
            self.run = Some(self.launcher.finish(self.limits)?);
            self.input = None;
        }
        Ok(())
    }

    /// Passes on what it has printed.
    fn speak(&mut self, to: &mut Speaker, dialogue: &mut Dialogue) -> io::Result<()> {
        let mut buffer = [0; 8 << 10];
        let Some(output) = &mut self.output else {
            return Ok(());
        };
        let size = output.read(&mut buffer)?;
        if size == 0 {
            self.output = None;
        }
        self.printed += size as u64;
        if self.printed > self.limits.output {
            self.stop();
        } else {
            dialogue.record(self.side, &buffer[..size]);
            to.backlog.extend(&buffer[..size]);
        }
        Ok(())
    }

    /// Gives it as much of its backlog as fits. What it will never read is dropped, so that the
    /// other side is not hit by SIGPIPE.
    fn listen(&mut self) {
        if self.backlog.is_empty() {
            return;
        }
        match self.input.as_mut().map(|input| input.write(&self.backlog)) {
            Some(Ok(size)) => drop(self.backlog.drain(..size)),
            Some(Err(e)) if matches!(e.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            _ => self.backlog.clear(),
        }
    }

    fn stop(&mut self) {
        if !std::mem::replace(&mut self.is_stopped, true) {
            self.remind();
        }
    }

    fn remind(&self) {
        self.launcher.wake();
        if self.is_stopped && self.run.is_none() {
            self.launcher.stop();
        }
    }

    fn sleep(&mut self, time: Duration) {
        self.slept += time;
        if self.slept > self.limits.time.saturating_add(GRACE) {
            self.stop();
        }
    }

    fn is_asleep(&self) -> bool {
        self.run.is_some() || self.launcher.tree().is_asleep()
    }

    fn is_reading(&self) -> bool {
        self.run.is_none() && self.launcher.tree().is_reading(self.input_inode)
    }

    fn is_done(&self) -> bool {
        self.run.is_some() && self.output.is_none()
    }

    fn into_run(self) -> Run {
        let mut run = self.run.expect("both sides have ended");
        if self.printed > self.limits.output {
            run.end = End::OutputLimit;
        }
        run
    }
}

pub(super) fn interact(
    [for_solution, for_interactor]: [&mut Launcher; 2],
    solution: Party,
    interactor: Party,
    accepts: &dyn Fn(End) -> bool,
) -> Result<Interaction> {
    let mut relay = Relay {
        interactor: Speaker::start(Side::Interactor, for_interactor, interactor)?,
        solution: Speaker::start(Side::Solution, for_solution, solution)?,
        dialogue: Dialogue::default(),
        ended_first: Side::Interactor,
        both_waited: false,
        both_reading: Duration::ZERO,
    };
    while !(relay.solution.is_done() && relay.interactor.is_done()) {
        interrupt::check()?;
        if relay.pass_on()? {
            relay.both_reading = Duration::ZERO;
        } else {
            relay.look_into_silence();
        }
        relay.pass_on_ends();
        let verdict = relay.interactor.run.as_ref().map(|run| run.end);
        if relay.ended_first == Side::Interactor && verdict.is_some_and(|end| !accepts(end)) {
            relay.solution.stop();
        }
    }
    Ok(Interaction {
        solution: relay.solution.into_run(),
        interactor: relay.interactor.into_run(),
        ended_first: relay.ended_first,
        both_waited: relay.both_waited,
        dialogue: relay.dialogue,
    })
}

struct Relay<'a> {
    solution: Speaker<'a>,
    interactor: Speaker<'a>,
    dialogue: Dialogue,
    ended_first: Side,
    both_waited: bool,
    /// For how long nothing else has been seen.
    both_reading: Duration,
}

impl Relay<'_> {
    /// Whether the solution has said all that it will, and the interactor does not know yet.
    fn withholds_end(&self) -> bool {
        let Speaker { input, backlog, .. } = &self.interactor;
        self.solution.output.is_none() && backlog.is_empty() && input.is_some()
    }

    fn tick(&self) -> Duration {
        if self.withholds_end() {
            SHORT_TICK
        } else {
            TICK
        }
    }

    /// Waits for up to a tick, and says whether anything happened.
    fn pass_on(&mut self) -> Result<bool> {
        let tick = self.tick();
        let (solution, interactor) = (&mut self.solution, &mut self.interactor);
        let ([a, b, c], [d, e, f]) = (solution.events(interactor), interactor.events(solution));
        let ready = wait_for([a, b, c, d, e, f], tick)?;
        solution.act(&ready[..3], interactor, &mut self.dialogue)?;
        interactor.act(&ready[3..], solution, &mut self.dialogue)?;
        solution.listen();
        interactor.listen();
        Ok(ready.contains(&true))
    }

    fn pass_on_ends(&mut self) {
        if self.interactor.output.is_none() && self.solution.backlog.is_empty() {
            self.solution.input = None;
        }
        if self.withholds_end() && (self.interactor.slept > GRACE || self.interactor.is_reading()) {
            self.interactor.input = None;
            self.ended_first = Side::Solution;
        }
    }

    fn look_into_silence(&mut self) {
        let tick = self.tick();
        let (solution, interactor) = (&mut self.solution, &mut self.interactor);
        solution.remind();
        interactor.remind();
        if !(solution.is_asleep() && interactor.is_asleep()) {
            self.both_reading = Duration::ZERO;
        } else if !(solution.run.is_some() || solution.is_reading()) {
            solution.sleep(tick);
        } else if !interactor.is_reading() {
            interactor.sleep(tick);
        } else if solution.run.is_none() {
            self.both_reading += tick;
            if self.both_reading >= DEADLOCK {
                self.both_waited = true;
                solution.stop();
            }
        }
    }
}
