//! A sanitizer's pages of output, as one line without addresses or process ids.
//!
//! Naming the source lines of a trace takes a sanitizer thirty times as long as a small run, and
//! shrinking meets the same trace again and again. So runs print bare addresses, and each new
//! trace is run once more to learn its line.

use std::collections::{BTreeSet, HashMap};
use std::sync::Mutex;

use anyhow::Result;

use crate::exec::Command;

const UNDEFINED: &str = ": runtime error: ";
const ADDRESS: &str = "ERROR: AddressSanitizer: ";
const LIBRARY: &str = ": Assertion '";
const STACK_OVERFLOW: &str = "stack-overflow";

pub fn configure(command: Command) -> Command {
    options(command, "symbolize=0")
}

pub fn naming_lines(command: Command) -> Command {
    // Clang's sanitizers start another program for this.
    options(command.forking(), "symbolize=1")
}

fn options(command: Command, symbolize: &str) -> Command {
    // A leak is no fault in a contest. Catching an abort gives a failed check its trace.
    let address = "detect_leaks=0:handle_abort=1:malloc_context_size=0:quarantine_size_mb=32";
    command
        .env("ASAN_OPTIONS", format!("{address}:{symbolize}"))
        .env("UBSAN_OPTIONS", format!("print_stacktrace=1:{symbolize}"))
}

/// The reports of one sanitized program.
pub struct Reports {
    /// The names of the user's sources.
    files: Vec<String>,
    /// The user's line for each set of addresses in a trace.
    places: Mutex<HashMap<BTreeSet<String>, Option<String>>>,
}

impl Reports {
    pub fn new(files: Vec<String>) -> Reports {
        Reports {
            files,
            places: Mutex::default(),
        }
    }

    /// Calls `with_lines` for the same report with its lines named, unless its place is known.
    pub fn learn_place(
        &self,
        stderr: &[u8],
        with_lines: impl Fn() -> Result<Vec<u8>>,
    ) -> Result<()> {
        let Some(fault) = Fault::find(stderr).filter(|fault| fault.place(&self.files).is_none())
        else {
            return Ok(());
        };
        let addresses = fault.addresses();
        if !self.places.lock().unwrap().contains_key(&addresses) {
            let named = Fault::find(&with_lines()?).filter(|named| named.what == fault.what);
            let place = named.and_then(|named| named.place(&self.files));
            self.places.lock().unwrap().insert(addresses, place);
        }
        Ok(())
    }

    pub fn line(&self, stderr: &[u8]) -> Option<String> {
        let fault = Fault::find(stderr)?;
        let learned = || self.places.lock().unwrap().get(&fault.addresses())?.clone();
        Some(match fault.place(&self.files).or_else(learned) {
            Some(place) => format!("{place}: {}", fault.what),
            None => fault.what,
        })
    }
}

struct Fault {
    what: String,
    /// The place that the message itself names, if any, and then the frames of its trace.
    trace: Vec<String>,
}

impl Fault {
    fn find(stderr: &[u8]) -> Option<Fault> {
        let stderr = String::from_utf8_lossy(stderr);
        let lines: Vec<&str> = stderr.lines().collect();
        let (at, what) = (0..lines.len()).find_map(|at| Some((at, announced(&lines[at..])?)))?;
        let own = lines[at].split_once(UNDEFINED).map(|(place, _)| place);
        // Later traces say where memory was allocated, and not where the fault is.
        let is_frame = |line: &&str| line.trim_start().starts_with('#');
        let frames = lines[at..]
            .iter()
            .copied()
            .skip_while(|line| !is_frame(line));
        let trace = own.into_iter().chain(frames.take_while(is_frame));
        Some(Fault {
            what,
            trace: trace.map(String::from).collect(),
        })
    }

    /// Such as "(/path/program+0x4e5b16)", which is the same wherever the program was loaded.
    fn addresses(&self) -> BTreeSet<String> {
        let frames = self.trace.iter().filter_map(|frame| frame.split_once('('));
        frames.map(|(_, address)| address.into()).collect()
    }

    fn place(&self, files: &[String]) -> Option<String> {
        let mut places = self.trace.iter().filter_map(|frame| place(frame, files));
        if self.what != STACK_OVERFLOW {
            return places.next();
        }
        // Where a stack runs out is chance, but the calls that recurse fill the trace.
        let places: Vec<_> = places.collect();
        let count = |place: &String| places.iter().filter(|other| *other == place).count();
        let most = places.iter().map(count).max()?;
        places
            .iter()
            .filter(|place| 2 * count(place) > most)
            .min()
            .cloned()
    }
}

/// The fault that the first of `lines` announces.
fn announced(lines: &[&str]) -> Option<String> {
    let line = lines[0];
    if let Some((_, message)) = line.split_once(UNDEFINED) {
        let words = message.split(' ');
        let words = words.map(|word| {
            if word.starts_with("0x") {
                "0x…"
            } else {
                word
            }
        });
        return Some(words.collect::<Vec<_>>().join(" "));
    }
    if let Some((place, condition)) = line.split_once(LIBRARY) {
        // The program's own `assert` is a crash like any other.
        let condition = condition
            .strip_suffix("' failed.")
            .filter(|_| place.contains("/c++/"))?;
        return Some(format!("the standard library's check '{condition}' failed"));
    }
    line.split_once(ADDRESS)?;
    let summary = lines
        .iter()
        .find_map(|line| line.strip_prefix("SUMMARY: AddressSanitizer: "))?;
    let kind = summary.split_whitespace().next()?;
    match (
        kind,
        lines.get(1).and_then(|line| line.split_once(" at 0x")),
    ) {
        // An abort is caught only for its trace.
        ("ABRT", _) => None,
        ("SEGV", _) => Some("access to an invalid address".into()),
        (_, Some((access, _))) => Some(format!("{kind} ({})", access.to_lowercase())),
        _ => Some(kind.into()),
    }
}

/// "main.cpp:17", if `frame` names a line in one of `files`.
fn place(frame: &str, files: &[String]) -> Option<String> {
    files.iter().find_map(|file| {
        let (before, after) = frame.rsplit_once(&format!("{file}:"))?;
        let number: u32 = after.split(':').next()?.trim().parse().ok()?;
        (!before.contains("/c++/") && !before.ends_with(char::is_alphanumeric))
            .then(|| format!("{file}:{number}"))
    })
}
