//! The user's own reference, generator, checker, validator and interactor.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::Machine;
use crate::exec::{Command, End, Limits, Run};
use crate::program::{Built, Program, Role};
use crate::warm::{Call, Mode};
use crate::{escape, parallel};

/// Python recurses 1,000 deep, and each value takes two bytes or more.
const DEEP_INPUT_BYTES: usize = 2000;
/// Roomy, since a brute force is slow. A language's allowance is not added.
const MEMORY_LIMIT: u64 = 2 << 30;
const OUTPUT_LIMIT: u64 = 256 << 20;

/// Each is a file, or a file and its arguments as a shell would split them.
#[derive(Clone, Debug, Default)]
pub struct HelperLines {
    pub reference: Option<String>,
    pub generator: Option<String>,
    pub checker: Option<String>,
    pub validator: Option<String>,
    pub interactor: Option<String>,
}

/// One of the user's programs failed. That is a fault of the harness, and never a verdict.
#[derive(Debug, thiserror::Error)]
#[error("the {role} {name} {why}")]
pub struct BrokenHelper {
    pub role: &'static str,
    name: String,
    why: String,
    /// What it was given, or what a generator printed.
    pub input: Vec<u8>,
    /// It ran out of time or memory, as a brute force will on a large input.
    pub overwhelmed: bool,
    /// It recursed too deeply, on an input long enough to explain that.
    pub outgrew_stack: bool,
    /// It broke on what one solution printed, and may yet judge others.
    pub crashed: bool,
}

#[derive(Clone)]
pub struct Helper {
    pub role: &'static str,
    pub name: String,
    pub(super) program: Program,
    arguments: Vec<String>,
    pub(super) limits: Limits,
}

impl BrokenHelper {
    /// Whether the input's size explains it, so that the input may well be legal.
    pub fn is_for_size(&self) -> bool {
        self.overwhelmed || self.outgrew_stack
    }

    /// Whether `error` is that of a helper which ran out of time or memory.
    pub fn is_overwhelmed(error: &anyhow::Error) -> bool {
        error.downcast_ref().is_some_and(|it: &Self| it.overwhelmed)
    }
}

impl HelperLines {
    pub fn is_empty(&self) -> bool {
        self.by_role().iter().all(|(_, line)| line.is_none())
    }

    /// Each with its role, which is also the name of its flag.
    pub fn by_role(&self) -> [(&'static str, Option<&str>); 5] {
        [
            ("reference", self.reference.as_deref()),
            ("generator", self.generator.as_deref()),
            ("checker", self.checker.as_deref()),
            ("validator", self.validator.as_deref()),
            ("interactor", self.interactor.as_deref()),
        ]
    }

    pub(super) fn build(&self, machine: &Machine, folder: &Path) -> Result<[Option<Helper>; 5]> {
        let lines = self.by_role();
        let jobs = machine
            .jobs
            .min(lines.iter().filter(|(_, line)| line.is_some()).count());
        let mut built = parallel::map(&lines, jobs, |&(role, line)| {
            line.map(|line| Helper::build(machine, role, line, folder))
                .transpose()
        })?;
        Ok(std::array::from_fn(|role| built[role].take()))
    }
}

impl Helper {
    fn build(machine: &Machine, role: &'static str, line: &str, folder: &Path) -> Result<Self> {
        let mut arguments = words_of(line, folder);
        let path = folder.join(arguments.remove(0));
        let name = escape::path(&path);
        if !path.is_file() && !path.is_dir() {
            bail!(
                "the {role} {name} is not a file; give a source file or an executable, without `python3` or the like before it"
            );
        }
        let built = machine.builder.build(&machine.runner, &path, Role::Helper);
        match built.with_context(|| format!("cannot build the {role}"))? {
            Built::Ready(program) => Ok(Self {
                role,
                name,
                program: match role {
                    "reference" => machine.builder.with_named_files(program, true),
                    _ => program,
                },
                arguments,
                limits: Limits {
                    time: machine.helper_time,
                    memory: MEMORY_LIMIT,
                    output: OUTPUT_LIMIT,
                },
            }),
            Built::Failed(message) => {
                bail!(
                    "the {role} {name} does not compile:\n{}",
                    escape::quoted(message.as_bytes(), 30)
                )
            }
        }
    }

    /// Runs it with the arguments that `add` gives, before the user's own.
    pub(super) fn run(
        &self,
        machine: &Machine,
        input: &[u8],
        add: impl FnOnce(Command) -> Command,
    ) -> Result<Run> {
        self.with_arguments(add)
            .run(&machine.runner, input, self.limits)
    }

    /// Runs it with the arguments in `first`, before the user's own.
    pub(super) fn run_in(
        &self,
        machine: &Machine,
        mode: Mode,
        mut first: Vec<OsString>,
        input: &[u8],
    ) -> Result<Run> {
        first.extend(self.arguments.iter().map(Into::into));
        self.call(machine, mode, &first, input, self.limits.time)
    }

    fn call(
        &self,
        machine: &Machine,
        mode: Mode,
        arguments: &[OsString],
        input: &[u8],
        time: Duration,
    ) -> Result<Run> {
        let call = Call {
            // Only a solution's time is judged, and only its passes are claimed.
            mode: if mode < Mode::Cold {
                Mode::Screen
            } else {
                Mode::Cold
            },
            arguments,
            input,
            limits: Limits {
                time,
                ..self.limits
            },
        };
        machine.run(&self.program, call)
    }

    pub(super) fn with_arguments(&self, add: impl FnOnce(Command) -> Command) -> Program {
        (self.program.clone()).with_command(|command| add(command).args(&self.arguments))
    }

    pub(super) fn broken(&self, why: String, input: &[u8]) -> BrokenHelper {
        let (role, name) = (self.role, self.name.clone());
        BrokenHelper {
            role,
            name,
            why,
            input: input.to_vec(),
            overwhelmed: false,
            outgrew_stack: false,
            crashed: false,
        }
    }

    /// The error for a `run` that ended in a way that means nothing.
    pub(super) fn failed(&self, run: &Run, input: &[u8]) -> anyhow::Error {
        self.failure(run, input).into()
    }

    /// The same for a checker or an interactor.
    pub(super) fn crashed_on_output(&self, run: &Run, input: &[u8]) -> anyhow::Error {
        BrokenHelper {
            crashed: true,
            ..self.failure(run, input)
        }
        .into()
    }

    fn failure(&self, run: &Run, input: &[u8]) -> BrokenHelper {
        let mut why = match run.end {
            End::TimeLimit => format!(
                "was still running after {:?} (--helper-time gives it longer)",
                self.limits.time
            ),
            End::MemoryLimit => format!("used more than {} MB", self.limits.memory >> 20),
            End::OutputLimit => format!("printed more than {} MB", self.limits.output >> 20),
            end => format!("ended with {end}"),
        };
        if !run.stderr.trim_ascii().is_empty() {
            why += &format!(":\n{}", escape::quoted(&run.stderr, 8));
        }
        let overwhelmed = matches!(run.end, End::TimeLimit | End::MemoryLimit);
        BrokenHelper {
            overwhelmed,
            outgrew_stack: input.len() > DEEP_INPUT_BYTES && self.program.overflowed_stack(run),
            ..self.broken(why, input)
        }
    }

    /// A run that ended well, within the CPU `time`.
    pub(super) fn answer(
        &self,
        machine: &Machine,
        mode: Mode,
        input: &[u8],
        time: Duration,
    ) -> Result<Run> {
        let arguments: Vec<OsString> = self.arguments.iter().map(Into::into).collect();
        let run = self.call(machine, mode, &arguments, input, time)?;
        if run.end == End::Exited(0) {
            Ok(run)
        } else if run.is_warm && (run.end != End::TimeLimit || time >= self.limits.time) {
            self.answer(machine, Mode::Cold, input, time)
        } else {
            Err(self.failed(&run, input))
        }
    }

    pub(super) fn generate(&self, machine: &Machine, mode: Mode, number: u64) -> Result<Vec<u8>> {
        let seed = number.to_string();
        let placed = self.arguments.iter().any(|word| word.contains("{seed}"));
        let first = (!placed).then(|| seed.clone());
        let words = first
            .into_iter()
            .chain(self.arguments.iter().map(|w| w.replace("{seed}", &seed)));
        let run = self.call(
            machine,
            mode,
            &Vec::from_iter(words.map(Into::into)),
            &[],
            self.limits.time,
        )?;
        if run.is_warm && (run.end != End::Exited(0) || run.stdout.is_empty()) {
            return self.generate(machine, Mode::Cold, number);
        }
        if run.end != End::Exited(0) {
            return Err(self
                .failed(&run, &run.stdout)
                .context(format!("with seed {seed}")));
        }
        if run.stdout.is_empty() {
            return Err(self
                .broken(format!("printed nothing for seed {seed}"), &[])
                .into());
        }
        Ok(run.stdout)
    }

    /// Its objection to `input`. Any exit code but 0 and 42 is one, and so is the SIGABRT of a
    /// failed `assert`, which is how many validators are written.
    pub(super) fn validate(
        &self,
        machine: &Machine,
        mode: Mode,
        input: &[u8],
    ) -> Result<Option<String>> {
        let run = self.run_in(machine, mode, Vec::new(), input)?;
        match run.end {
            End::Exited(0 | 42) => Ok(None),
            End::Exited(_) | End::Signaled(libc::SIGABRT) if !has_a_bug(&run) => {
                let said = last_line(&run.stderr).or(last_line(&run.stdout));
                Ok(Some(format!(
                    "{} refuses it: {}",
                    self.name,
                    said.unwrap_or(run.end.to_string())
                )))
            }
            _ if run.is_warm => self.validate(machine, Mode::Cold, input),
            _ => Err(self.failed(&run, input)),
        }
    }
}

/// A generator's `line` with the seed put last, if it is testlib's and does not place the seed.
/// Those count their own arguments from the first, and take their seed from all of them.
pub fn with_testlib_seed(line: &str) -> String {
    let words = words_of(line, Path::new(""));
    let is_testlibs = |file: &Path| {
        let text = file.is_file().then(|| std::fs::read(file));
        text.is_some_and(|text| {
            memchr::memmem::find(&text.unwrap_or_default(), b"registerGen").is_some()
        })
    };
    match words.len() > 1 && !line.contains("{seed}") && is_testlibs(Path::new(&words[0])) {
        true => format!("{line} {{seed}}"),
        false => line.into(),
    }
}

/// The program of `line`, whose path counts from `folder`, and then its arguments.
pub fn words_of(line: &str, folder: &Path) -> Vec<String> {
    let split = shlex::split(line).filter(|words| !words.is_empty() && !folder.join(line).exists());
    split.unwrap_or(vec![line.to_owned()])
}

/// Whether Python ended with an exception that no input can be the cause of.
fn has_a_bug(run: &Run) -> bool {
    const BUGS: [&str; 5] = [
        "NameError",
        "TypeError",
        "AttributeError",
        "ImportError",
        "ModuleNotFoundError",
    ];
    last_line(&run.stderr).is_some_and(|line| BUGS.iter().any(|bug| line.starts_with(bug)))
}

/// The last thing that a program said, safe to show.
pub(super) fn last_line(text: &[u8]) -> Option<String> {
    let line = text.trim_ascii().rsplit(|&byte| byte == b'\n').next()?;
    (!line.is_empty()).then(|| escape::clipped(line, 200))
}
