//! How a checker or an interactor is called, and how it tells its verdict.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::helper::last_line;
use crate::exec::{Command, End, Run};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Convention {
    /// `PROGRAM IN OUT ANS` exits 0 for right, and 1 or 2 for wrong.
    Testlib,
    /// `PROGRAM IN ANS FEEDBACK/` reads the output, and exits 42 for right and 43 for wrong.
    Kattis,
}

/// What a checker or an interactor made of a solution.
#[derive(Debug, PartialEq)]
pub(super) enum Ruling {
    Right,
    Wrong(String),
    /// Points, which do not say how many are full marks.
    Points(f64, String),
}

/// The files of one call.
pub(super) struct CallFiles(tempfile::TempDir);

impl CallFiles {
    pub fn new(input: &[u8], answer: &[u8]) -> Result<Self> {
        let files = Self::within(&std::env::temp_dir())?;
        files.fill(input, answer)?;
        Ok(files)
    }

    pub fn within(parent: &Path) -> Result<Self> {
        let folder = tempfile::tempdir_in(parent);
        folder.map(Self).context("cannot make a temporary folder")
    }

    pub fn fill(&self, input: &[u8], answer: &[u8]) -> Result<()> {
        self.write("input", input)?;
        self.write("answer", answer)
    }

    pub fn write(&self, name: &str, text: &[u8]) -> Result<()> {
        // Emptying a file first makes some file systems write it out at once.
        let mut options = File::options();
        let file = options
            .write(true)
            .create(true)
            .truncate(false)
            .open(self.path(name));
        file.and_then(|mut file| file.write_all(text).and(file.set_len(text.len() as u64)))
            .context("cannot write a temporary file")
    }

    /// It is empty if the program did not write it.
    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_default()
    }

    /// The ruling of `run`, by its end and by the files that it wrote. `None` if it broke.
    pub fn ruling(&self, convention: Convention, run: &Run) -> Option<Ruling> {
        let ruling = convention.ruling(run, &self.read("judgemessage.txt"))?;
        let number = |name| {
            String::from_utf8_lossy(&self.read(name))
                .trim()
                .parse::<f64>()
                .ok()
        };
        Some(
            match (ruling, number("score_multiplier.txt"), number("score.txt")) {
                (Ruling::Right, Some(share), _) if share < 1.0 => {
                    Ruling::Wrong(format!("only partial points: a multiplier of {share}"))
                }
                (Ruling::Right, _, Some(score)) => {
                    Ruling::Points(score, format!("a score of {score}"))
                }
                (ruling, ..) => ruling,
            },
        )
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Gives `output` as `convention` asks, and returns what is left for standard input.
    pub fn offer<'a>(&self, convention: Convention, output: &'a [u8]) -> Result<&'a [u8]> {
        match convention {
            Convention::Testlib => self.write("output", output).map(|()| &[][..]),
            Convention::Kattis => Ok(output),
        }
    }

    pub fn give(&self, convention: Convention, command: Command) -> Command {
        (command.writable(self.0.path())).args(self.arguments(convention))
    }

    pub fn arguments(&self, convention: Convention) -> [PathBuf; 3] {
        let names = match convention {
            Convention::Testlib => ["input", "output", "answer"],
            Convention::Kattis => ["input", "answer", ""],
        };
        names.map(|name| self.path(name))
    }
}

impl Convention {
    pub fn name(self) -> &'static str {
        match self {
            Self::Testlib => "testlib",
            Self::Kattis => "Kattis",
        }
    }

    /// From a `run` that was called as Kattis calls. Only a Kattis program exits 42 or 43.
    pub(super) fn shown_by(run: &Run) -> Self {
        match run.end {
            End::Exited(42 | 43) => Self::Kattis,
            _ => Self::Testlib,
        }
    }

    /// `None` if the program broke. `message` is its `judgemessage.txt`.
    pub(super) fn ruling(self, run: &Run, message: &[u8]) -> Option<Ruling> {
        let End::Exited(code) = run.end else {
            return None;
        };
        let said = || {
            let said = [message, &run.stderr, &run.stdout];
            (said.into_iter().find_map(last_line)).unwrap_or("rejected".to_owned())
        };
        if self == Self::Kattis {
            return match code {
                42 => Some(Ruling::Right),
                43 => Some(Ruling::Wrong(said())),
                _ => None,
            };
        }
        let stderr = String::from_utf8_lossy(&run.stderr);
        let number_after = |start: &str| {
            let rest = stderr.lines().find_map(|line| line.strip_prefix(start))?;
            rest.split([' ', ')']).next()?.parse().ok()
        };
        // Python and Java also exit 1 when they die of an exception.
        let crashed = stderr.contains("Traceback (most recent call last)")
            || stderr.starts_with("Exception in thread");
        // The exit code of `_pc(N)` is N, so only its words tell it from the others.
        match (number_after("partially correct ("), code) {
            (Some(points), _) => Some(Ruling::Points(points, said())),
            (_, 0) => Some(Ruling::Right),
            (_, 1 | 2 | 4 | 8) if !crashed => Some(Ruling::Wrong(said())),
            (_, 7) => Some(Ruling::Points(
                number_after("points ").unwrap_or(0.0),
                said(),
            )),
            _ => None,
        }
    }
}

/// False if `rule` accepts some garbage and rejects none. To crash is to do neither.
/// Some of it has the shape of `output`, since that may be all that a program can read.
pub(super) fn try_on_garbage(
    output: &[u8],
    mut rule: impl FnMut(&[u8]) -> Result<Option<Ruling>>,
) -> Result<bool> {
    const ABSURD: &[u8] = b"-987654321";
    let mut shaped = Vec::new();
    for piece in output.split_inclusive(u8::is_ascii_whitespace) {
        let token = piece.trim_ascii_end();
        let is_number = str::from_utf8(token).is_ok_and(|text| text.parse::<f64>().is_ok());
        shaped.extend(
            [
                if is_number { ABSURD } else { token },
                &piece[token.len()..],
            ]
            .concat(),
        );
    }
    let numbers = [ABSURD, b"\n"].concat().repeat(50);
    let probes = [&b"banana ?!\n"[..], b"", &numbers, &shaped];
    let mut has_accepted = false;
    for garbage in probes.into_iter().filter(|garbage| *garbage != output) {
        match rule(garbage)? {
            Some(Ruling::Right) => has_accepted = true,
            Some(_) => return Ok(true),
            None => {}
        }
    }
    Ok(!has_accepted)
}
