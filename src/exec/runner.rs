//! firedrill's side of a run: a pool of launchers, and the files that it shares with each.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Child;
use std::sync::{Mutex, RwLock};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use rustix::process::{Pid, Signal, kill_process};

use super::wire::{self, Reply, Request};
use super::{Command, Limits, Run, os};
use crate::interrupt;

/// How long a run may go on after Ctrl-C.
const INTERRUPT_DELAY: Duration = Duration::from_millis(25);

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

    fn run_now(&self, command: &Command, input: &[u8], limits: Limits) -> Result<Run> {
        interrupt::check()?;
        let run = self.take_launcher(command).and_then(|mut launcher| {
            let run = launcher.run(command, input, limits)?;
            self.idle.lock().unwrap().push(launcher);
            Ok(run)
        });
        if run.is_err() && !interrupt::requested() {
            // Ctrl-C also hits a launcher that has not left our process group yet, and its end
            // can reach us before the flag is up.
            std::thread::sleep(4 * INTERRUPT_DELAY);
        }
        interrupt::check()?;
        run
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

/// A launcher's standard input and output are those of its programs, and its standard error is
/// the socket. It ends its program and itself when the socket closes.
struct Launcher {
    process: Child,
    socket: BufReader<UnixStream>,
    input: File,
    output: File,
    last: Option<Command>,
}

impl Launcher {
    fn start(options: &[&str]) -> io::Result<Launcher> {
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_read_timeout(Some(INTERRUPT_DELAY))?;
        let (input, output) = (os::unnamed_file()?, os::unnamed_file()?);
        let process = std::process::Command::new(os::own_executable()?)
            .arg0(wire::LAUNCHER_NAME)
            .args(options)
            .stdin(input.try_clone()?)
            .stdout(output.try_clone()?)
            .stderr(OwnedFd::from(theirs))
            .process_group(0)
            .spawn()?;
        Ok(Launcher {
            process,
            socket: BufReader::new(socket),
            input,
            output,
            last: None,
        })
    }

    fn knows(&self, command: &Command) -> bool {
        self.last.as_ref() == Some(command)
    }

    fn run(&mut self, command: &Command, input: &[u8], limits: Limits) -> Result<Run> {
        self.load(input).context("cannot store a program's input")?;
        let changed = (!self.knows(command)).then(|| command.clone());
        if changed.is_some() {
            self.last.clone_from(&changed);
        }
        let request = Request {
            command: changed,
            limits,
        };
        // A launcher that could not set itself up has gone, and its reply says why.
        let _ = wire::send(self.socket.get_ref(), &request);
        let report = self.reply()?.map_err(|message| anyhow!(message))?;
        let stdout = self.unload(limits.output);
        Ok(Run {
            end: report.end,
            stdout: stdout.context("cannot read a program's output")?,
            stderr: report.stderr,
            cpu: report.cpu,

            memory: report.memory,
        })
    }

    /// Writes over the last input, whose pages are cheaper than fresh ones.
    fn load(&mut self, input: &[u8]) -> io::Result<()> {
        for mut file in [&self.input, &self.output] {
            // The last program shared these files' flags and positions with us.
            rustix::fs::fcntl_setfl(file, rustix::fs::OFlags::empty())?;
            file.rewind()?;
        }
        self.input.set_len(input.len() as u64)?;
        self.input.write_all_at(input, 0)
    }

    fn unload(&mut self, limit: u64) -> io::Result<Vec<u8>> {
        let size = self.output.metadata()?.len().min(limit);
        let mut bytes = Vec::with_capacity(size as usize);
        self.output.rewind()?;
        (&self.output).take(size).read_to_end(&mut bytes)?;
        self.output.set_len(0)?;
        Ok(bytes)
    }

    /// A program that is not confined can stop its launcher.
    fn wake(&self) {
        let _ = kill_process(Pid::from_child(&self.process), Signal::CONT);
    }

    fn reply(&mut self) -> Result<Reply> {
        let mut line = Vec::new();
        while let Err(error) = self.socket.read_until(b'\n', &mut line) {
            if error.kind() != ErrorKind::WouldBlock {
                break;
            }
            self.wake();
            interrupt::check()?;
        }
        serde_json::from_slice(&line)
            .map_err(|_| anyhow!("the process that launches programs was ended from outside"))
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
        self.wake();
        let _ = self.process.wait();
    }
}
