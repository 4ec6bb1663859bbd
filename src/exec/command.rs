//! What to run, what it may touch, and how much it may use.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::NamedFiles;

/// The `PATH` of a command that sets none.
pub const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Bytes resident.
    pub memory: u64,
    /// Bytes of standard output, and of files in the scratch folder.
    pub output: u64,
}

/// A program and its arguments. It starts in an empty scratch folder, so paths among the
/// arguments must be absolute.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Command {
    // Paths are kept as `OsString`, since serde refuses a `PathBuf` that is not UTF-8.
    pub(super) program: OsString,
    pub(super) args: Vec<OsString>,
    pub(super) env: Vec<(OsString, OsString)>,
    pub(super) folder: Option<OsString>,
    pub(super) readable: Vec<OsString>,
    pub(super) writable: Vec<OsString>,
    pub(super) stack: Option<u64>,
    pub(super) forks: bool,
    pub(super) named_files: Option<NamedFiles>,
    pub(super) background_threads: bool,
}

impl Command {
    pub fn new(program: impl AsRef<Path>) -> Command {
        let program = absolute(program.as_ref());
        Command {
            readable: vec![program.clone()],
            program,
            args: Vec::new(),
            env: Vec::new(),
            folder: None,
            writable: Vec::new(),
            stack: None,
            forks: false,
            named_files: None,
            background_threads: false,
        }
    }

    pub fn arg(mut self, arg: impl Into<OsString>) -> Command {
        self.args.push(arg.into());
        self
    }

    pub fn args(self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Command {
        args.into_iter().fold(self, Command::arg)
    }

    /// Puts `value` in place of `marker`, in the arguments and the variables.
    pub fn replacing(mut self, marker: &str, value: &str) -> Command {
        let variables = self.env.iter_mut().map(|(_, value)| value);
        for word in self.args.iter_mut().chain(variables) {
            if let Some(text) = word.to_str().filter(|text| text.contains(marker)) {
                *word = text.replace(marker, value).into();
            }
        }
        self
    }

    /// Puts `words` in place of the argument `marker`.
    pub fn splicing(mut self, marker: &str, words: &[OsString]) -> Command {
        if let Some(at) = self.args.iter().position(|arg| arg == marker) {
            self.args.splice(at..=at, words.iter().cloned());
        }
        self
    }

    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Command {
        self.env.push((name.into(), value.into()));
        self
    }

    /// Starts the program in `folder` rather than in its scratch folder. This grants nothing.
    pub fn in_folder(mut self, folder: impl AsRef<Path>) -> Command {
        self.folder = Some(absolute(folder.as_ref()));
        self
    }

    /// Lets the program read and execute a file, or everything in a folder.
    pub fn readable(mut self, path: impl AsRef<Path>) -> Command {
        self.readable.push(absolute(path.as_ref()));
        self
    }

    /// Lets the program read and change a file, or everything in a folder.
    pub fn writable(mut self, path: impl AsRef<Path>) -> Command {
        self.writable.push(absolute(path.as_ref()));
        self
    }

    /// Sets the size of the stack, which is otherwise the memory limit.
    pub fn stack(mut self, bytes: u64) -> Command {
        self.stack = Some(bytes);
        self
    }

    /// Lets the program start processes. They share its limits and end with it.
    pub fn forking(mut self) -> Command {
        self.forks = true;
        self
    }

    /// Gives the program its input, and takes its output, in files of its scratch folder.
    pub fn with_named_files(mut self, files: Option<NamedFiles>) -> Command {
        self.named_files = files;
        self
    }

    pub fn has_named_files(&self) -> bool {
        self.named_files.is_some()
    }

    /// Charges no more CPU time than has passed, for a runtime that compiles on other cores.
    pub fn with_background_threads(mut self) -> Command {
        self.background_threads = true;
        self
    }

    pub(super) fn charged(&self, cpu: Duration, wall: Duration) -> Duration {
        if self.background_threads {
            cpu.min(wall)
        } else {
            cpu
        }
    }
}

fn absolute(path: &Path) -> OsString {
    std::path::absolute(path)
        .unwrap_or_else(|_| PathBuf::from(path))
        .into()
}
