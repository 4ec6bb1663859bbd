//! The folder in which one build happens, and running compilers in it.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::language::MIB;
use super::sources::{Source, Sources};
use super::toolchain::{Toolchain, search_path};
use crate::escape;
use crate::exec::{Command, End, Limits, Runner};

const MESSAGE_LINES: usize = 40;
const MESSAGE_COLUMNS: usize = 400;

/// The folder of an entry that holds what its program needs.
pub const OUTPUT: &str = "out";
/// The name of a compiled executable.
pub const EXECUTABLE: &str = "program";

pub struct BuildDir<'a> {
    runner: &'a Runner,
    toolchain: &'a Toolchain,
    root: &'a Path,
    pub main: &'a Source,
    /// Where the main file's copy is, and compilers start.
    pub folder: PathBuf,
    pub output: PathBuf,
}

/// Why a compiler made nothing.
pub struct Refusal {
    pub message: String,
    /// It ran into a limit, so other flags are not worth trying.
    pub stopped: bool,
}

pub type Step = Result<(), Refusal>;

impl<'a> BuildDir<'a> {
    pub fn new(
        runner: &'a Runner,
        toolchain: &'a Toolchain,
        sources: &'a Sources,
        root: &'a Path,
    ) -> io::Result<BuildDir<'a>> {
        let copies = root.join("src");
        for source in &sources.all {
            let copy = copies.join(&source.path);
            fs::create_dir_all(copy.with_file_name(""))?;
            fs::write(copy, &source.text)?;
        }
        let output = root.join(OUTPUT);
        fs::create_dir(&output)?;
        Ok(BuildDir {
            runner,
            toolchain,
            root,
            main: sources.main(),
            folder: copies.join(&sources.main().path).with_file_name(""),
            output,
        })
    }

    pub fn compiler(&self) -> Command {
        (self.toolchain.command().forking())
            .in_folder(&self.folder)
            .writable(self.root)
            .env("PATH", search_path([&*self.toolchain.program]))
            .env("LC_ALL", "C.UTF-8")
            .stack(64 * MIB)
    }

    pub fn run(&self, command: Command) -> Result<Step> {
        let run = self.runner.run(&command, b"", limits()?)?;
        let stopped = !matches!(run.end, End::Exited(_) | End::Signaled(_));
        if run.end == End::Exited(0) {
            return Ok(Ok(()));
        }
        let mut message = excerpt(&[run.stderr, run.stdout].concat());
        if stopped || message.is_empty() {
            let name = escape::visible(self.main.argument().as_encoded_bytes());
            message = format!("{name}: the compiler was stopped: {}\n{message}", run.end);
        }
        let message = message.trim_end().into();
        Ok(Err(Refusal { message, stopped }))
    }

    /// The first of `options` that `attempt` succeeds with, or else the first one's refusal.
    pub fn first_that_works<T: Copy>(
        &self,
        options: &[T],
        attempt: impl Fn(T) -> Command,
    ) -> Result<Result<T, Refusal>> {
        let mut first = None;
        for &option in options {
            let Err(refusal) = self.run(attempt(option))? else {
                return Ok(Ok(option));
            };
            let stopped = refusal.stopped;
            first.get_or_insert(refusal);
            if stopped {
                break;
            }
        }
        first.map(Err).context("there is no way to compile this")
    }

    /// The main file, for a compiler that takes only UTF-8 arguments.
    pub fn unicode_argument(&self) -> io::Result<String> {
        let name = self.main.argument();
        let unicode = name.to_string_lossy().into_owned();
        fs::rename(self.folder.join(name), self.folder.join(&unicode))?;
        Ok(unicode)
    }

    pub fn executable(&self) -> PathBuf {
        self.output.join(EXECUTABLE)
    }

    /// Leaves only the output.
    pub fn finish(self) -> io::Result<()> {
        // A confined linker cannot change a file's mode.
        if self.executable().exists() {
            fs::set_permissions(self.executable(), Permissions::from_mode(0o700))?;
        }
        fs::remove_dir_all(self.root.join("src"))
    }
}

fn limits() -> Result<Limits> {
    let time = match std::env::var("FIREDRILL_BUILD_TIME") {
        Ok(time) => humantime::parse_duration(&time)
            .context("FIREDRILL_BUILD_TIME must be a time such as 90s")?,
        Err(_) => Duration::from_secs(30),
    };
    Ok(Limits {
        time,
        memory: 2048 * MIB,
        output: 256 * MIB,
    })
}

/// The start of a compiler's output, where the first error is.
fn excerpt(output: &[u8]) -> String {
    let output = String::from_utf8_lossy(output);
    let mut lines = output.lines();
    let mut excerpt = String::new();
    for line in lines.by_ref().take(MESSAGE_LINES) {
        excerpt.extend(line.chars().take(MESSAGE_COLUMNS).chain(['\n']));
    }
    if lines.next().is_some() {
        excerpt.push('…');
    }
    excerpt
}
