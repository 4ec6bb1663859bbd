//! The launcher's side of a run: start the program, watch it, clean up and report.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;

use anyhow::{Context, Result};

use super::scratch::Scratch;
use super::spawn::{self, Image, Spawner};
use super::stderr::Stderr;
use super::watch::Watch;
use super::wire::{self, Reply, Report, Request};
use super::{Command, Limits, os};
use crate::escape;

/// Must be the first thing that `main` does. In a launcher it never returns.
pub fn serve_if_launcher() {
    let mut args = std::env::args_os();
    if args.next().is_none_or(|name| name != wire::LAUNCHER_NAME) {
        return;
    }
    if let Err(error) = serve(&args.collect::<Vec<_>>()) {
        let _ = wire::send(Socket, &Reply::Err(format!("{error:#}")));
    }
    std::process::exit(0);
}

/// Serves until the runner goes away. Every error ends the launcher.
fn serve(options: &[OsString]) -> Result<()> {
    let has = |option: &str| options.contains(&option.into());
    spawn::detach()?;
    os::become_launcher();
    let mut launcher = Launcher {
        scratch: Scratch::new()?,
        spawner: Spawner::new(has(wire::ROUGH_MEMORY))?,
        sandbox: has(wire::CONFINED)
            .then(os::Sandbox::enter)
            .transpose()
            .context("cannot confine programs (--no-sandbox runs them unconfined)")?,
    };
    let mut current = None;
    for line in BufReader::new(Socket).split(b'\n') {
        let request: Request = serde_json::from_slice(&line?)?;
        if let Some(command) = request.command {
            current = Some((Image::new(&command, launcher.scratch.path())?, command));
        }
        let (image, command) = current.as_ref().context("no command was given")?;
        let report = launcher
            .run(command, image, request.limits)
            .with_context(|| format!("cannot run {}", escape::path(Path::new(&command.program))))?;
        wire::send(Socket, &Reply::Ok(report))?;
        launcher.scratch.empty()?;
    }
    Ok(())
}

struct Launcher {
    scratch: Scratch,
    spawner: Spawner,
    sandbox: Option<os::Sandbox>,
}

impl Launcher {
    fn run(&mut self, command: &Command, image: &Image, limits: Limits) -> Result<Report> {
        let cell = match &mut self.sandbox {
            Some(sandbox) => Some(sandbox.cell(command, self.scratch.path())?),
            None => None,
        };
        // With our end kept open, a quiet program wakes us only once, when it ends.
        let (stderr, writer) = Stderr::new()?;
        let watch = Watch::new(command, limits, &self.scratch, stderr);
        let stack = command.stack.unwrap_or(limits.memory);
        let child = self.spawner.spawn(image, limits, stack, &writer, cell)?;
        let report = watch.until_end(child, Socket.as_fd())?;
        self.spawner.check_started()?;
        Ok(report)
    }
}

/// The connection to the runner, which is the launcher's standard error.
struct Socket;

impl AsFd for Socket {
    fn as_fd(&self) -> BorrowedFd<'_> {
        rustix::stdio::stderr()
    }
}

impl io::Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(rustix::io::read(self, buffer)?)
    }
}

impl io::Write for Socket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(rustix::io::write(self, bytes)?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
