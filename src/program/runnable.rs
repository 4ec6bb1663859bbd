//! A built program, and what its language means for running it.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};

use super::cache::Entry;
use super::crash::{Crash, Place, Warning};
use super::driver::Warm;
use super::hard_limits::{self, Failure};
use super::language::{Language, MIB, says};
use super::user_paths::UserPaths;
use crate::escape;
use crate::exec::{Command, End, Limits, Misplaced, Run, Runner};

/// What a program says when it cannot have a thread, a mapping or a file, in any language.
const REFUSED: &[&str] = &[
    "Resource temporarily unavailable",
    "can't start new thread",
    "failed to map",
    "to reserve",
    "not reserve",
    "not allocate",
    "to allocate",
    "out of memory",
    "insufficient memory",
    "initialization of VM",
    "heap initialization failed",
    "File too large",
];

/// What it says when a file is not there.
const NO_FILE: &[&str] = &["o such file", "NoSuchFile", "FileNotFound"];

const SEGFAULT: End = End::Signaled(libc::SIGSEGV);

#[derive(Clone)]
pub struct Program {
    pub(super) build: Arc<Build>,
    /// Without what depends on the limits.
    pub(super) command: Command,
    /// Its exit code is an answer, and no sign of a failure.
    is_helper: bool,
}

/// What the copies of one program share.
pub(super) struct Build {
    pub language: &'static Language,
    /// The main file comes first.
    pub files: Vec<PathBuf>,
    pub label: String,
    pub paths: UserPaths,
    pub warnings: String,
    /// It can move to a stack of its own making.
    pub has_big_stack: bool,
    /// The user's line for each set of addresses in a sanitizer's trace.
    pub places: Mutex<HashMap<BTreeSet<Vec<u8>>, Option<Place>>>,
    pub warm: Option<Warm>,
    /// Keeps the build on disk.
    pub _entry: Option<Entry>,
}

impl Program {
    pub(super) fn new(build: Build, command: Command) -> Program {
        let build = Arc::new(build);
        Program {
            build,
            command,
            is_helper: false,
        }
    }

    /// Lets it fork, and read all that is in `folder`.
    pub(super) fn into_helper(mut self, folder: &Path) -> Program {
        self.is_helper = true;
        self.with_command(|command| command.forking().readable(folder))
    }

    /// Adds a helper's arguments and files.
    pub fn with_command(mut self, change: impl FnOnce(Command) -> Command) -> Program {
        self.command = change(self.command);
        self
    }

    /// Such as "C++14", with the standard that the program was built under.
    pub fn language(&self) -> &str {
        &self.build.label
    }

    /// The user's own files that went into the build, as they would name them, the main one first.
    pub fn files(&self) -> &[PathBuf] {
        &self.build.files
    }

    pub fn starts_slowly(&self) -> bool {
        self.build.language.starts_slowly
    }

    pub fn has_sanitizer(&self) -> bool {
        self.build.language.sanitized.is_some()
    }

    pub fn is_sanitized(&self) -> bool {
        self.build.language.is_sanitized
    }

    /// The problem's limits with the language's allowance.
    pub fn limits(&self, problem: Limits) -> Limits {
        self.build.language.allow(problem)
    }

    /// `limits` already include the allowance.
    pub fn run(&self, runner: &Runner, input: &[u8], limits: Limits) -> Result<Run> {
        self.run_by(limits, |command| runner.run(command, input, limits))
    }

    pub fn run_alone(&self, runner: &Runner, input: &[u8], limits: Limits) -> Result<Run> {
        self.run_by(limits, |command| runner.run_alone(command, input, limits))
    }

    /// Runs it through `start`, which may be called twice.
    pub fn run_by(
        &self,
        limits: Limits,
        mut start: impl FnMut(&Command) -> Result<Run>,
    ) -> Result<Run> {
        let mut run = start(&self.command(limits))?;
        let stack = self.stack(limits).min(hard_limits::MAX_STACK);
        if run.end == SEGFAULT
            && self.build.has_big_stack
            && hard_limits::stack_below(stack).is_some()
        {
            let size = stack.next_multiple_of(MIB).to_string();
            run = start(&self.command(limits).env("FIREDRILL_STACK", size))?;
        }
        let run = self.interpret(run, limits)?;
        self.learn_place(&run, limits, start)?;
        Ok(run)
    }

    /// What a `run` of [`Program::command`] means in its language, with the user's paths. An error
    /// if a limit of the machine may have made it fail.
    pub fn interpret(&self, run: Run, limits: Limits) -> Result<Run> {
        let mut run = self.with_user_paths(run);
        if !self.died(&run) && run.end != End::OutputLimit {
            return Ok(run);
        }
        let errors = &self.build.language.errors;
        let out_of_memory = says(&run.stderr, &errors.out_of_memory);
        // A runtime that counts its own stack does not depend on the machine's.
        let may_lack_stack = run.end == SEGFAULT && !self.build.has_big_stack
            || self.build.language.run.is_none() && self.overflowed_stack(&run);
        let name = || format!("cannot judge {}", escape::path(&self.files()[0]));
        hard_limits::rule_out(&Failure {
            end: run.end,
            limits,
            wanted_stack: may_lack_stack.then(|| self.stack(limits)),
            explained: &|| {
                let chose_its_code = self.is_helper && matches!(run.end, End::Exited(_));
                let is_refused = says(&run.stderr, REFUSED) || says(&run.stdout, REFUSED);
                let crash = errors.crash(&run.stderr, &self.build.paths);
                (chose_its_code || crash.is_some()) && !out_of_memory && !is_refused
            },
        })
        .with_context(name)?;
        if out_of_memory && crashed(&run) {
            run.end = End::MemoryLimit;
        }
        Ok(run)
    }

    /// What starts the program under `limits`.
    pub fn command(&self, limits: Limits) -> Command {
        self.fitted(limits, false, &[])
    }

    pub(super) fn fitted(&self, limits: Limits, symbolize: bool, driver: &[OsString]) -> Command {
        // A runtime needs some memory beside its heap. Garbage can fill the whole heap, so a deep
        // stack needs room of its own.
        let reserved = 64 * MIB + (limits.memory / 8).min(64 * MIB);
        let heap = limits
            .memory
            .saturating_sub(reserved)
            .max(limits.memory / 2);
        let heap = (heap.clamp(16 * MIB, 30 << 30) / MIB).to_string();
        (self.command.clone().stack(self.stack(limits)))
            .splicing(LATE_DRIVER, driver)
            .replacing(LATE_HEAP, &heap)
            .replacing(LATE_SYMBOLIZE, if symbolize { "1" } else { "0" })
    }

    fn stack(&self, limits: Limits) -> u64 {
        match self.build.language.stack {
            Some(stack) => stack.0,
            // The stack must run out before the memory does, for the overflow to be reported.
            None if self.is_sanitized() => limits.memory / 3 * 2,
            None => limits.memory,
        }
    }

    fn with_user_paths(&self, mut run: Run) -> Run {
        if !run.stderr.is_empty() {
            run.stderr = self.build.paths.rewrite(&run.stderr);
        }
        run
    }

    /// Naming the source lines of a trace takes a sanitizer thirty times as long as a small run,
    /// and shrinking meets the same trace again and again. So runs print bare addresses, and each
    /// new trace is run once more to learn its line.
    pub(super) fn learn_place(
        &self,
        run: &Run,
        limits: Limits,
        start: impl FnOnce(&Command) -> Result<Run>,
    ) -> Result<()> {
        let crash = self.is_sanitized().then(|| self.crash(run)).flatten();
        let Some(crash) = crash.filter(|crash| crash.place.is_none()) else {
            return Ok(());
        };
        let addresses = addresses(&run.stderr);
        if !addresses.is_empty() && !self.build.places.lock().unwrap().contains_key(&addresses) {
            let with_lines = start(&self.fitted(limits, true, &[]).forking())?;
            let named = self.crash(&self.with_user_paths(with_lines));
            let place = named
                .filter(|named| named.kind == crash.kind)
                .and_then(|it| it.place);
            self.build.places.lock().unwrap().insert(addresses, place);
        }
        Ok(())
    }

    /// Whether the program crashed, or one of its threads did. It may then still exit with 0.
    fn died(&self, run: &Run) -> bool {
        let errors = &self.build.language.errors;
        crashed(run) || run.end == End::Exited(0) && says(&run.stderr, &errors.thread_died)
    }

    /// The exception, panic, failed assertion, sanitizer's report or signal that ended `run`, or
    /// one of its threads. `None` for a run that met a limit or just chose its exit code.
    pub fn crash(&self, run: &Run) -> Option<Crash> {
        let Build {
            language, paths, ..
        } = &*self.build;
        if !self.died(run) {
            return None;
        }
        let bare = |kind: String| Crash {
            message: kind.clone(),
            kind,
            place: language.errors.place(&run.stderr, 0..0, paths),
            undefined: false,
        };
        let signal = || match run.end {
            End::Signaled(_) => Some(run.end),
            _ => caught_signal(&run.stderr).filter(|_| self.is_sanitized()),
        };
        let crash = language.errors.crash(&run.stderr, paths);
        let mut crash = crash.or_else(|| Some(bare(signal()?.to_string())))?;
        if crash.place.is_none() && self.is_sanitized() {
            let places = self.build.places.lock().unwrap();
            crash.place = places.get(&addresses(&run.stderr)).cloned().flatten();
        }
        Some(crash)
    }

    /// Advice for a failed `run` that seems to have looked for its input in the wrong place.
    pub fn file_advice(&self, run: &Run) -> Option<String> {
        let name = match run.misplaced.as_ref()? {
            Misplaced::Output { name } => {
                let is_the_cause = run.end == End::Exited(0)
                    || self.crash(run).is_none_or(|it| it.place.is_none());
                return is_the_cause
                    .then(|| format!("it wrote no {name}.out, which --file-io asks for"));
            }
            Misplaced::Input { name } => name.as_deref(),
        };
        // A program that says why it stopped before its input needs no advice, unless that is why.
        let errors = &self.build.language.errors;
        let crash = errors.crash(&run.stderr, &self.build.paths);
        let says_why = crash.is_some_and(|it| !it.undefined)
            || run.end == End::MemoryLimit
            || matches!(run.end, End::Signaled(_)) && !self.warnings().is_empty();
        if name.is_none() && says_why && !says(&run.stderr, NO_FILE) {
            return None;
        }
        let name = escape::shell_word(name.unwrap_or("NAME"));
        Some(format!(
            "it never read standard input; if it reads {name}.in and writes {name}.out, give --file-io {name}"
        ))
    }

    /// What a sanitized build found, in one line that is the same on every run.
    pub fn sanitizer_report(&self, run: &Run) -> Option<String> {
        let crash = self.is_sanitized().then(|| self.crash(run)).flatten()?;
        crash.undefined.then(|| crash.to_string())
    }

    /// The compiler's warnings that nearly always mean a fault.
    pub fn warnings(&self) -> Vec<Warning> {
        let Build {
            language,
            paths,
            warnings,
            ..
        } = &*self.build;
        language
            .errors
            .warnings(&paths.rewrite(warnings.as_bytes()), paths)
    }

    /// The run may still have exited with 0, if it was not the main thread's stack.
    pub fn overflowed_stack(&self, run: &Run) -> bool {
        says(&run.stderr, &self.build.language.errors.out_of_stack)
    }
}

fn crashed(run: &Run) -> bool {
    matches!(run.end, End::Signaled(_) | End::Exited(1..))
}

/// The signal that a sanitizer caught only for its trace.
fn caught_signal(stderr: &[u8]) -> Option<End> {
    let signals = [
        ("ABRT", libc::SIGABRT),
        ("FPE", libc::SIGFPE),
        ("ILL", libc::SIGILL),
    ];
    let is_named = |(name, _): &(&str, i32)| says(stderr, &[format!("AddressSanitizer: {name} ")]);
    signals
        .into_iter()
        .find(is_named)
        .map(|(_, signal)| End::Signaled(signal))
}

/// Those of a trace's frames, such as "+0x4e5b16", which are the same wherever it was loaded.
fn addresses(stderr: &[u8]) -> BTreeSet<Vec<u8>> {
    let lines = stderr.split(|&byte| byte == b'\n');
    let frames = lines.filter(|line| line.trim_ascii_start().starts_with(b"#"));
    let offsets = frames.filter_map(|frame| Some(&frame[memchr::memmem::rfind(frame, b"+0x")?..]));
    offsets.map(Vec::from).collect()
}

/// Stand in a command for what is known only when it runs. No argument can hold a NUL.
pub(super) const LATE_DRIVER: &str = "\0driver";
pub(super) const LATE_HEAP: &str = "\0heap";
pub(super) const LATE_SYMBOLIZE: &str = "\0symbolize";
