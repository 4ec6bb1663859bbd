//! An input that is a file, or standard input.

use std::fs::File;
use std::io::{self, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use crate::escape;
use crate::files;
use crate::input::InputError;

pub struct Input(Option<PathBuf>);

impl Input {
    /// Without a path, or with `-`, standard input.
    pub fn new(path: Option<PathBuf>) -> Self {
        Self(path.filter(|path| path != Path::new("-")))
    }

    pub fn path(&self) -> Option<&Path> {
        self.0.as_deref()
    }

    pub fn name(&self) -> String {
        self.path()
            .map_or("standard input".to_owned(), escape::path)
    }

    pub fn open(&self) -> Result<BufReader<Box<dyn Read>>> {
        let stream: Box<dyn Read> = match self.path() {
            Some(path) => {
                Box::new(open_file(path).with_context(|| format!("cannot read {}", self.name()))?)
            }
            None => {
                if io::stdin().is_terminal() {
                    eprintln!("Type or paste the input, then press Ctrl-D.");
                }
                Box::new(io::stdin())
            }
        };
        Ok(BufReader::with_capacity(1 << 16, stream))
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        match self.path() {
            Some(path) if path.is_dir() => Err(anyhow!(
                "{0} is a folder; name its files, as in {0}/*.in",
                self.name()
            )),
            Some(path) => files::read(path),
            None => files::read_to_end(self.open()?).context("cannot read standard input"),
        }
    }

    /// `file:line:column: rule`, as editors know it.
    pub fn locate(&self, error: &InputError) -> String {
        format!(
            "{}:{}:{}: {}",
            self.name(),
            error.line,
            error.column,
            error.message
        )
    }

    /// Puts the file's name to `error`, if it is about this input.
    pub fn blame(&self, problem: &str, error: anyhow::Error) -> anyhow::Error {
        match error.downcast_ref::<InputError>() {
            Some(error) => anyhow!(
                "{} (read as {problem}; -p names another problem)",
                self.locate(error)
            ),
            None => error,
        }
    }
}

fn open_file(path: &Path) -> io::Result<File> {
    if path.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else {
        File::open(path)
    }
}
