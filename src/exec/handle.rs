//! firedrill's end of one launcher.

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Child;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use rustix::process::{Pid, Signal, kill_process};

use super::files::SharedFile;
use super::wire::{self, Reply, Request, Watching};
use super::{Command, Limits, Run, os};
use crate::{cores, interrupt};

/// How long a run may go on after Ctrl-C.
pub const INTERRUPT_DELAY: Duration = Duration::from_millis(25);

/// A launcher's standard input and output are those of its programs, and its standard error is
/// the socket. It ends its program and itself when the socket closes.
pub struct Launcher {
    process: Child,
    socket: BufReader<UnixStream>,
    pub input: SharedFile,
    pub output: SharedFile,
    last: Option<Command>,
}

impl Launcher {
    pub fn start(options: &[&str]) -> io::Result<Launcher> {
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_read_timeout(Some(INTERRUPT_DELAY))?;
        let (input, output) = (SharedFile::new()?, SharedFile::new()?);
        let process = std::process::Command::new(os::own_executable()?)
            .arg0(wire::LAUNCHER_NAME)
            .args(options)
            .stdin(input.file.try_clone()?)
            .stdout(output.file.try_clone()?)
            .stderr(OwnedFd::from(theirs))
            .process_group(0)
            .spawn()?;
        cores::place(Pid::from_child(&process), None);
        Ok(Launcher {
            process,
            socket: BufReader::new(socket),
            input,
            output,
            last: None,
        })
    }

    pub fn knows(&self, command: &Command) -> bool {
        self.last.as_ref() == Some(command)
    }

    pub fn run(&mut self, command: &Command, input: &[u8], limits: Limits) -> Result<Run> {
        self.load(input)?;
        self.begin(command, limits, Watching::Alone, &[]);
        self.finish(limits)
    }

    pub fn load(&self, input: &[u8]) -> Result<()> {
        let load = || {
            self.input.reset_flags()?;
            self.output.reset_flags()?;
            self.input.fill(input)?;
            self.input.mark_unread()
        };
        load().context("cannot store a program's input")
    }

    /// Starts a program, which gets each of `descriptors` under the number beside it.
    pub fn begin(
        &mut self,
        command: &Command,
        limits: Limits,
        watching: Watching,
        descriptors: &[(RawFd, BorrowedFd)],
    ) {
        let changed = (!self.knows(command)).then(|| command.clone());
        if changed.is_some() {
            self.last.clone_from(&changed);
        }
        let (numbers, descriptors): (_, Vec<_>) = descriptors.iter().copied().unzip();
        let request = Request {
            command: changed,
            limits,
            watching,
            numbers,
        };
        // A launcher that could not set itself up has gone, and its reply says why.
        let _ = wire::send(self.as_fd(), &request, &descriptors);
    }

    /// Waits for the program to end.
    pub fn finish(&mut self, limits: Limits) -> Result<Run> {
        let report = self.reply()?.map_err(|message| anyhow!(message))?;
        let stdout = self.output.take(limits.output);
        Ok(Run {
            end: report.end,
            stdout: stdout.context("cannot read a program's output")?,
            stderr: report.stderr,
            cpu: report.cpu,
            memory: report.memory,
            is_warm: false,
            misplaced: report.misplaced,
        })
    }

    /// Asks for the program to be ended as out of time. A launcher that is only just reading its
    /// request can miss this, so ask until it ends.
    pub fn stop(&self) {
        let _ = self.socket.get_ref().write(b"\n");
    }

    /// The program's processes.
    pub fn tree(&self) -> os::Tree {
        os::Tree::below(Pid::from_child(&self.process))
    }

    /// A program that is not confined can stop its launcher.
    pub fn wake(&self) {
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

/// Readable when the program has ended.
impl AsFd for Launcher {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.get_ref().as_fd()
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
        self.wake();
        let _ = self.process.wait();
    }
}
