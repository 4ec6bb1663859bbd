//! What a program or a compiler said is wrong, read by its language's patterns.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

use super::language::{CrashPattern, Errors, says};
use super::user_paths::UserPaths;
use crate::escape;

const MESSAGE_BYTES: usize = 300;

/// A line of one of the user's own files.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    /// As the user named it, so it can be opened from the current folder.
    pub file: PathBuf,
    pub line: u32,
}

/// Its texts are single lines that are safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// The same for every input that meets this fault, such as "IndexError".
    pub kind: String,
    /// Holds `kind`, and the values of this run.
    pub message: String,
    /// The innermost call in the user's own files.
    pub place: Option<Place>,
    /// A sanitizer reported it.
    pub undefined: bool,
}

/// A compiler's warning that nearly always means a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub message: String,
    pub place: Place,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", escape::path(&self.file), self.line)
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message)
    }
}

impl Errors {
    /// The crash that `stderr` tells of.
    pub fn crash(&self, stderr: &[u8], paths: &UserPaths) -> Option<Crash> {
        let mut patterns = self.undefined.iter().chain(&self.crashes).enumerate();
        // Of chained exceptions, Java prints the cause last, and Python the one that was fatal.
        let (index, pattern, found) = patterns.find_map(|(index, pattern)| {
            Some((
                index,
                pattern,
                pattern.find.regex().captures_iter(stderr).last()?,
            ))
        })?;
        let (kind, message) = words(pattern, &found);
        Some(Crash {
            kind,
            message,
            place: self.place(stderr, found.get_match().range(), paths),
            undefined: index < self.undefined.len(),
        })
    }

    /// The innermost of the user's lines in the trace that goes with the words at `said`.
    pub fn place(&self, stderr: &[u8], said: Range<usize>, paths: &UserPaths) -> Option<Place> {
        let start = memchr::memrchr(b'\n', &stderr[..said.start]).map_or(0, |at| at + 1);
        let trace = match self.innermost_last {
            true => &stderr[..said.end],
            false => &stderr[start..],
        };
        // A sanitizer's later traces say where memory was allocated, and not where the fault is.
        let second = memchr::memmem::find_iter(trace, b" #0 0x").nth(1);
        let mut places = self.places(&trace[..second.unwrap_or(trace.len())], paths);
        if self.innermost_last {
            places.reverse();
        }
        if says(stderr, &self.out_of_stack) {
            return recursing(&places);
        }
        // Java leaves out the frames that a cause shares with the exception above it.
        let above = || self.places(&stderr[..start], paths).into_iter().next();
        places.into_iter().next().or_else(above)
    }

    fn places(&self, trace: &[u8], paths: &UserPaths) -> Vec<Place> {
        let frames = self
            .frames
            .iter()
            .flat_map(|it| it.regex().captures_iter(trace));
        let mut places: Vec<_> = frames
            .filter_map(|frame| Some((frame.get_match().start(), place(&frame, paths)?)))
            .collect();
        places.sort();
        places.into_iter().map(|(_, place)| place).collect()
    }

    pub fn warnings(&self, said: &[u8], paths: &UserPaths) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for found in self
            .warning
            .iter()
            .flat_map(|it| it.regex().captures_iter(said))
        {
            let message = filled("$message", &found);
            let warning = place(&found, paths).map(|place| Warning { message, place });
            warnings.extend(warning.filter(|warning| !warnings.contains(warning)));
        }
        warnings
    }
}

fn words(pattern: &CrashPattern, found: &Captures) -> (String, String) {
    let kind = filled(pattern.kind.as_deref().unwrap_or("$kind"), found);
    let message = filled(pattern.message.as_deref().unwrap_or("$message"), found);
    let message = match message {
        _ if message.is_empty() => kind.clone(),
        _ if message.contains(&kind) => message,
        _ => format!("{kind}: {message}"),
    };
    (kind, message)
}

/// `template` with the groups that were `found`, and without addresses, which differ between runs.
fn filled(template: &str, found: &Captures) -> String {
    static ADDRESS: LazyLock<Regex> = LazyLock::new(|| Regex::new("0x[0-9a-f]{6,}").unwrap());
    let mut text = Vec::new();
    found.expand(template.as_bytes(), &mut text);
    let text = ADDRESS.replace_all(text.trim_ascii(), "0x…".as_bytes());
    escape::clipped(&text, MESSAGE_BYTES)
}

/// The place in a frame, if it is the user's. A function's name may stand before the file's.
fn place(frame: &Captures, paths: &UserPaths) -> Option<Place> {
    let name = frame.name("file")?.as_bytes();
    let starts = std::iter::once(0).chain(memchr::memchr_iter(b' ', name).map(|at| at + 1));
    let file = starts
        .map(|at| &name[at..])
        .find_map(|it| paths.own_file(it))?;
    let line = str::from_utf8(frame.name("line")?.as_bytes()).ok()?;
    Some(Place {
        file: file.into(),
        line: line.parse().ok().filter(|&line| line > 0)?,
    })
}

/// Where a stack runs out is chance, but the calls that recurse fill the trace.
fn recursing(places: &[Place]) -> Option<Place> {
    let mut counts = std::collections::BTreeMap::new();
    for place in places {
        *counts.entry(place).or_insert(0) += 1;
    }
    let most = *counts.values().max()?;
    let found = counts.into_iter().find(|(_, count)| 2 * count > most);
    found.map(|(place, _)| place.clone())
}
