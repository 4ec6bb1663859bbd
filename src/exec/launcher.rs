//! The launcher's side of a run: start the program, watch it, clean up and report.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::Path;

use anyhow::{Context, Result};

use super::scratch::Scratch;
use super::spawn::{self, Image, Spawner};
use super::stderr::Stderr;
use super::watch::{Watch, flooded};
use super::wire::{self, Receiver, Reply, Report, Request, Watching};
use super::{Command, End, named_files, os};
use crate::escape;

/// Must be the first thing that `main` does. In a launcher it never returns.
pub fn serve_if_launcher() {
    let mut args = std::env::args_os();
    if args.next().is_none_or(|name| name != wire::LAUNCHER_NAME) {
        return;
    }
    if let Err(error) = serve(&args.collect::<Vec<_>>()) {
        let _ = wire::send(SOCKET, &Reply::Err(format!("{error:#}")), &[]);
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
    let mut requests = BufReader::new(Receiver {
        socket: SOCKET,
        descriptors: Vec::new(),
    });
    while let Some(line) = (&mut requests).split(b'\n').next().transpose()? {
        if line.is_empty() {
            // The program that was to be stopped has ended.
            continue;
        }
        let mut request: Request = serde_json::from_slice(&line)?;
        let descriptors = std::mem::take(&mut requests.get_mut().descriptors);
        if let Some(command) = request.command.take() {
            current = Some((Image::new(&command, launcher.scratch.path())?, command));
        }
        let (image, command) = current.as_ref().context("no command was given")?;
        let report = launcher
            .run(command, image, request, descriptors)
            .with_context(|| format!("cannot run {}", escape::path(Path::new(&command.program))))?;
        wire::send(SOCKET, &Reply::Ok(report), &[])?;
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
    fn run(
        &mut self,
        command: &Command,
        image: &Image,
        request: Request,
        descriptors: Vec<OwnedFd>,
    ) -> Result<Report> {
        let limits = request.limits;
        let is_alone = request.watching == Watching::Alone;
        let files = command.named_files.as_ref().filter(|_| is_alone);
        self.scratch.given = files.map_or(Ok(0), |files| files.lay_out(self.scratch.path()))?;
        let cell = match &mut self.sandbox {
            Some(sandbox) => Some(sandbox.cell(command, self.scratch.path())?),
            None => None,
        };
        // With our end kept open, a quiet program wakes us only once, when it ends.
        let (stderr, writer) = Stderr::new()?;
        let watch = Watch::new(command, limits, request.watching, &self.scratch, stderr);
        let stack = command.stack.unwrap_or(limits.memory);
        let placed = request.numbers.into_iter().zip(descriptors).collect();
        let child = self
            .spawner
            .spawn(image, limits, stack, &writer, placed, cell)?;
        let mut report = watch.until_end(child, SOCKET)?;
        self.spawner.check_started()?;
        if let Some(files) = files {
            report.misplaced = files.collect(self.scratch.path(), limits.output)?;
            if flooded(limits) {
                report.end = End::OutputLimit;
            }
        } else if is_alone {
            report.misplaced = named_files::ignored_input(self.scratch.path())?;
        }
        Ok(report)
    }
}

/// The connection to the runner, which is the launcher's standard error.
const SOCKET: BorrowedFd = rustix::stdio::stderr();
