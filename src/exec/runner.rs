//! firedrill's side of a run: a pool of launchers.

use std::ffi::OsString;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, RwLock};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::handle::{INTERRUPT_DELAY, Launcher};
use super::interact::{self, Interaction, Party};
use super::{Command, End, Limits, Lost, Run, Server, os, wire};
use crate::interrupt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confinement {
    /// As much as the kernel offers.
    BestEffort,
    /// All of it, or an error.
    Required,
    Off,
}

pub struct Runner {
    /// The launchers' arguments.
    options: Vec<&'static str>,
    gaps: Option<String>,
    idle: Mutex<Vec<Launcher>>,
    /// Shared by ordinary runs, and held whole by a run that must be alone.
    machine: RwLock<()>,
    cpu_micros: AtomicU64,
}

impl Runner {
    pub fn new(confinement: Confinement) -> Result<Runner> {
        let confined = confinement != Confinement::Off;
        let gaps = confined.then(os::Sandbox::gaps).flatten();
        if let (Confinement::Required, Some(gaps)) = (confinement, &gaps) {
            bail!("{gaps}; use a system that can confine them, or drop --require-sandbox");
        }
        Ok(Runner {
            options: Vec::from_iter(confined.then_some(wire::CONFINED)),
            gaps,
            idle: Mutex::default(),
            machine: RwLock::default(),
            cpu_micros: AtomicU64::new(0),
        })
    }

    /// Makes short runs a sixth quicker, for work that shows no memory figures. Those below a
    /// launcher's own few megabytes then read as its size.
    pub fn with_rough_memory(mut self) -> Runner {
        self.options.push(wire::ROUGH_MEMORY);
        self
    }

    /// Whether programs are kept from the user's files.
    pub fn confines(&self) -> bool {
        self.options.contains(&wire::CONFINED) && self.gaps.is_none()
    }

    /// The CPU time of all runs so far.
    pub fn cpu_used(&self) -> Duration {
        Duration::from_micros(self.cpu_micros.load(Ordering::Relaxed))
    }

    fn count_cpu(&self, run: &Run) {
        self.cpu_micros
            .fetch_add(run.cpu.as_micros() as u64, Ordering::Relaxed);
    }

    /// What this system cannot confine.
    pub fn warning(&self) -> Option<String> {
        let gaps = self.gaps.as_ref()?;
        Some(format!(
            "{gaps}; run only programs that you trust (--no-sandbox hides this warning)"
        ))
    }

    /// An error is a fault of the harness, or [`interrupt::Interrupted`].
    pub fn run(&self, command: &Command, input: &[u8], limits: Limits) -> Result<Run> {
        let _shared = self.machine.read();
        self.run_now(command, input, limits)
    }

    /// Like [`Runner::run`], but waits until no other run is going, and holds others off.
    pub fn run_alone(&self, command: &Command, input: &[u8], limits: Limits) -> Result<Run> {
        let _whole = self.machine.write();
        self.run_now(command, input, limits)
    }

    /// Runs two programs, each of which reads what the other prints. If the interactor ends first
    /// in a way that `accepts` refuses, the solution is stopped with [`End::TimeLimit`].
    pub fn interact(
        &self,
        solution: Party,
        interactor: Party,
        accepts: &dyn Fn(End) -> bool,
    ) -> Result<Interaction> {
        let _shared = self.machine.read();
        self.interact_now(solution, interactor, accepts)
    }

    /// Like [`Runner::interact`], but with no other run going.
    pub fn interact_alone(
        &self,
        solution: Party,
        interactor: Party,
        accepts: &dyn Fn(End) -> bool,
    ) -> Result<Interaction> {
        let _whole = self.machine.write();
        self.interact_now(solution, interactor, accepts)
    }

    /// Starts a program that takes one input after another. `None` if it does not get ready.
    pub fn serve(&self, command: &Command, limits: Limits) -> Result<Option<Server>> {
        let _shared = self.machine.read();
        interruptible(|| Server::start(self.take_launcher(command)?, command, limits))
    }

    pub fn run_on(
        &self,
        server: &mut Server,
        arguments: &[OsString],
        input: &[u8],
        limits: Limits,
    ) -> Result<Result<Run, Lost>> {
        let _shared = self.machine.read();
        let run = interruptible(|| server.run(arguments, input, limits))?;
        Ok(run.inspect(|run| self.count_cpu(run)))
    }

    /// The seccomp filter with which a server that forks holds each child to what `command` may do.
    /// It is empty if there is no need for one.
    pub fn filter_against_forks(&self, command: &Command) -> Result<Vec<u8>> {
        if command.forks || !self.options.contains(&wire::CONFINED) {
            return Ok(Vec::new());
        }
        os::filter_against_forks()
    }

    fn run_now(&self, command: &Command, input: &[u8], limits: Limits) -> Result<Run> {
        interruptible(|| {
            let mut launcher = self.take_launcher(command)?;
            let run = launcher.run(command, input, limits)?;
            self.count_cpu(&run);
            self.idle.lock().unwrap().push(launcher);
            Ok(run)
        })
    }

    fn interact_now(
        &self,
        solution: Party,
        interactor: Party,
        accepts: &dyn Fn(End) -> bool,
    ) -> Result<Interaction> {
        interruptible(|| {
            let mut launchers = [
                self.take_launcher(solution.command)?,
                self.take_launcher(interactor.command)?,
            ];
            let done = interact::interact(launchers.each_mut(), solution, interactor, accepts)?;
            self.count_cpu(&done.solution);
            self.idle.lock().unwrap().extend(launchers);
            Ok(done)
        })
    }

    fn take_launcher(&self, command: &Command) -> Result<Launcher> {
        let mut idle = self.idle.lock().unwrap();
        let prepared = idle.iter().rposition(|launcher| launcher.knows(command));
        if let Some(index) = prepared.or(idle.len().checked_sub(1)) {
            return Ok(idle.remove(index));
        }
        drop(idle);
        Launcher::start(&self.options).context("cannot start a launcher process")
    }
}

fn interruptible<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    interrupt::check()?;
    let result = work();
    if result.is_err() && !interrupt::requested() {
        // Ctrl-C also hits a launcher that has not left our process group yet, and its end can
        // reach us before the flag is up.
        std::thread::sleep(4 * INTERRUPT_DELAY);
    }
    interrupt::check()?;
    result
}
