//! The warm processes of one program.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::thread::{self, ThreadId};
use std::time::Duration;

use anyhow::Result;

use super::trust::{Plan, Trust, differ};
use super::{Driver, Mode, VARIABLE, Way};
use crate::exec::{Command, End, Limits, Lost, Run, Runner, Server};

/// An input that failed warm and passed cold is run cold this often, while all such runs of the
/// program have taken less than this time.
const RERUNS: usize = 64;
const RERUN_TIME: Duration = Duration::from_secs(4);
/// A cold run this many times quicker than a warm one was not merely a little luckier.
const FAR_QUICKER: u32 = 3;
const LONGEST_STALL: Duration = Duration::from_millis(50);

/// After this long, a cold start would have cost little more.
const LONGEST_RUN: Duration = Duration::from_millis(400);

/// One run that is asked for.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub mode: Mode,
    pub arguments: &'a [OsString],
    pub input: &'a [u8],
    pub limits: Limits,
}

pub struct Pool {
    driver: Driver,
    idle: Mutex<Vec<Idle>>,
    /// For each [`Way`].
    trust: [Mutex<Trust>; 2],
    differs: AtomicBool,
    cannot_start: AtomicBool,
    /// Two cold runs of it have differed too, so only how it ends can be compared.
    is_random: AtomicBool,
    has_served: AtomicBool,
    rerun_time: Mutex<Duration>,
    unexplained: OnceLock<End>,
}

struct Idle {
    server: Server,
    way: Way,
    /// A process can take other arguments, but not more of them or another limit of memory.
    shape: (usize, u64),
    command: Command,
    /// A process is quickest on the core that has it in its cache.
    last_user: ThreadId,
}

impl Pool {
    pub fn new(driver: Driver) -> Pool {
        Pool {
            driver,
            idle: Mutex::default(),
            trust: [Trust::default(), Trust::without_leftovers()].map(Mutex::new),
            differs: AtomicBool::new(false),
            cannot_start: AtomicBool::new(false),
            is_random: AtomicBool::new(false),
            has_served: AtomicBool::new(false),
            rerun_time: Mutex::default(),
            unexplained: OnceLock::new(),
        }
    }

    /// Whether a run in `mode` may be warm.
    pub fn serves(&self, mode: Mode) -> bool {
        self.driver.serves(mode) && !self.differs() && !self.cannot_start.load(Relaxed)
    }

    /// Whether a warm run has differed from a cold one, after which all are cold.
    pub fn differs(&self) -> bool {
        self.differs.load(Relaxed)
    }

    /// How a warm run failed, if no cold run on that input did.
    pub fn unexplained(&self) -> Option<End> {
        self.unexplained.get().copied()
    }

    /// Runs warm if it can, and else through `cold`. `command` tells one set of grants from another,
    /// and `with_driver` makes of it the command that starts a server. `interpret` does to a warm run
    /// what `cold` does to its own.
    pub fn run(
        &self,
        runner: &Runner,
        call: Call,
        command: &Command,
        with_driver: impl Fn() -> Result<Option<Command>>,
        interpret: impl Fn(Run) -> Option<Run>,
        cold: impl Fn() -> Result<Run>,
    ) -> Result<Run> {
        let way = self.driver.way(call.mode);
        let Some(way) = way.filter(|_| self.serves(call.mode)) else {
            return cold();
        };
        let trust = || self.trust[way as usize].lock().unwrap();
        let warm = || {
            let run = self.run_warm(runner, way, call, command, &with_driver)?;
            match &run {
                Ok(run) => trust().served(run.cpu),
                Err(_) => trust().lost(),
            }
            anyhow::Ok(run.and_then(|run| interpret(run).ok_or(Lost::Unsuited)))
        };
        let plan = trust().plan();
        match plan {
            Plan::Cold => cold(),
            Plan::Warm => match warm()? {
                Ok(run) => Ok(run),
                Err(lost) => self.follow_up(lost, cold()?, call, &cold),
            },
            Plan::Check => {
                let run = cold()?;
                trust().checked(run.cpu);
                // After any other end, a warm run would only be given up.
                if !matches!(run.end, End::Exited(_)) || run.cpu >= warm_limits(call.limits).time {
                    trust().check_next();
                    return Ok(run);
                }
                match warm()? {
                    Ok(warm) => self.compare(run, &warm, &cold),
                    Err(lost) => self.follow_up(lost, run, call, &cold),
                }
            }
        }
    }

    /// A warm run was `lost` on an input, of which `run` is a cold one. If that gives no sign of the
    /// trouble, the program may fail only now and then, and one lucky run must not hide it.
    fn follow_up(
        &self,
        lost: Lost,
        run: Run,
        call: Call,
        cold: impl Fn() -> Result<Run>,
    ) -> Result<Run> {
        let allowed = warm_limits(call.limits);
        let is_near_limit = run.cpu * FAR_QUICKER > allowed.time || run.memory > allowed.memory / 2;
        let budget = match lost {
            _ if is_near_limit || !matches!(run.end, End::Exited(_)) => return Ok(run),
            Lost::Failed(_) => RERUN_TIME,
            // It may have left its usual path only on the way to a failure.
            Lost::Unsuited if self.has_served.load(Relaxed) => RERUN_TIME / 4,
            Lost::Unsuited => return Ok(run),
        };
        for _ in 0..RERUNS {
            if *self.rerun_time.lock().unwrap() > budget {
                break;
            }
            let again = cold()?;
            if again.end != run.end {
                return Ok(again);
            }
            *self.rerun_time.lock().unwrap() += again.cpu;
        }
        // Memory may have piled up over many inputs, and a short stall may be the machine's.
        if let Lost::Failed(end) = lost
            && (matches!(end, End::Signaled(_))
                || end == End::TimeLimit && allowed.time >= LONGEST_STALL)
        {
            let _ = self.unexplained.set(end);
        }
        Ok(run)
    }

    /// Gives the cold run that is to count.
    fn compare(&self, cold: Run, warm: &Run, cold_again: impl Fn() -> Result<Run>) -> Result<Run> {
        if !differ(&cold, warm) || self.is_random.load(Relaxed) && cold.end == warm.end {
            return Ok(cold);
        }
        // The cold runs lie on both sides of the warm one, so a seed from the clock shows here.
        let again = cold_again()?;
        if differ(&cold, &again) && cold.end == warm.end {
            self.is_random.store(true, Relaxed);
        } else {
            self.differs.store(true, Relaxed);
            self.idle.lock().unwrap().clear();
        }
        Ok(if again.end == End::Exited(0) {
            cold
        } else {
            again
        })
    }

    fn run_warm(
        &self,
        runner: &Runner,
        way: Way,
        call: Call,
        command: &Command,
        with_driver: impl Fn() -> Result<Option<Command>>,
    ) -> Result<Result<Run, Lost>> {
        let shape = (call.arguments.len(), call.limits.memory);
        let mut idle = match self.take(way, shape, command) {
            Some(idle) => idle,
            None => {
                let start = |command| start(runner, way, command, call);
                let Some(server) = with_driver()?.map(start).transpose()?.flatten() else {
                    self.cannot_start.store(true, Relaxed);
                    return Ok(Err(Lost::Unsuited));
                };
                Idle {
                    server,
                    way,
                    shape,
                    command: command.clone(),
                    last_user: thread::current().id(),
                }
            }
        };
        let limits = warm_limits(call.limits);
        let run = runner.run_on(&mut idle.server, call.arguments, call.input, limits)?;
        if run.is_ok() {
            self.has_served.store(true, Relaxed);
            idle.last_user = thread::current().id();
            self.idle.lock().unwrap().push(idle);
        }
        Ok(run)
    }

    /// An idle process that fits. If there is none, one that does not fit is ended to make room.
    fn take(&self, way: Way, shape: (usize, u64), command: &Command) -> Option<Idle> {
        let mut all = self.idle.lock().unwrap();
        let user = thread::current().id();
        let fits = |idle: &Idle| idle.way == way && idle.shape == shape && idle.command == *command;
        let index = (all.iter().rposition(|it| it.last_user == user && fits(it)))
            .or_else(|| all.iter().rposition(fits))
            .or_else(|| all.iter().position(|idle| idle.way == way))?;
        let taken = all.remove(index);
        drop(all);
        Some(taken).filter(fits)
    }
}

fn start(runner: &Runner, way: Way, command: Command, call: Call) -> Result<Option<Server>> {
    let command = command.args(call.arguments);
    let command = match way {
        Way::SameProcess => command.env(VARIABLE, ""),
        Way::Fork => {
            let filter = runner.filter_against_forks(&command)?;
            let filter: String = filter.iter().map(|byte| format!("{byte:02x}")).collect();
            command.forking().env(VARIABLE, format!("fork:{filter}"))
        }
    };
    runner.serve(&command, call.limits)
}

/// A warm run that comes anywhere near a limit is given up, so that only cold runs are measured.
fn warm_limits(limits: Limits) -> Limits {
    Limits {
        time: LONGEST_RUN.min(limits.time / 4),
        memory: limits.memory / 2,
        output: limits.output,
    }
}
