//! The flags that several commands share.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::compare::{Comparison, Tolerance};
use crate::escape::{self, shell_word};
use crate::exec::{Confinement, Runner};
use crate::fire::problem::{self, MapProblem};
use crate::judge::{HelperLines, JudgeConfig, Machine, with_testlib_seed};
use crate::problem::Problem;
use crate::program::{self, BuildOptions, Builder};
use crate::report::terminal::Console;
use crate::units::{Memory, Time};
use crate::{files, interrupt};

/// The problem of a command that runs no solution, where nothing says which.
const USUAL_PROBLEM: &str = "uva11624";
const NO_PROBLEM: &str = "none";
const MAX_JOBS: usize = 1024;
const HELPER_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct ProblemArg {
    /// A built-in problem (see `firedrill problems`), a .spec, a statement, a description in TOML, or `none`
    /// to guess none
    #[arg(short, long, value_name = "ID_OR_FILE")]
    pub problem: Option<String>,
    /// One more constraint on a spec's inputs, such as 'n <= 8'. It may be repeated
    #[arg(
        long = "where",
        value_name = "CONSTRAINT",
        requires = "problem",
        allow_hyphen_values = true
    )]
    pub constraints: Vec<String>,
}

impl ProblemArg {
    pub fn given(&self) -> Result<Option<Problem>> {
        self.problem
            .as_deref()
            .filter(|&name| name != NO_PROBLEM)
            .map(|name| Problem::find(name, Path::new(""))?.with(&self.constraints))
            .transpose()
    }

    /// Whether a problem may be taken from a path or from a program's answers.
    pub fn may_guess(&self) -> bool {
        self.problem.is_none()
    }

    /// The problem that was given, or else the one that `path` names, or else the usual one.
    pub fn or_usual(&self, path: Option<&Path>) -> Result<Problem> {
        if !self.may_guess() {
            return self
                .given()?
                .context("this command needs a problem, so `-p none` won't do");
        }
        let named = path.and_then(named_by);
        named.map_or_else(|| Problem::find(USUAL_PROBLEM, Path::new("")), Ok)
    }

    /// The same, for a command that knows only maps.
    pub fn maps_or_usual(&self, path: Option<&Path>) -> Result<MapProblem> {
        let maps = self.or_usual(path)?.maps().cloned();
        maps.context("this command is for problems of maps, and not for a spec or a statement")
    }
}

/// The problem that `path` hints at, counting the folders above the current one. A verdict must not
/// rest on that alone.
pub fn named_by(path: &Path) -> Option<Problem> {
    problem::hinted_by_path(&path.canonicalize().unwrap_or_else(|_| path.to_owned()))
        .map(Problem::from)
}

/// `paths`, with each folder replaced by the sources in it.
pub fn sources(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for path in paths {
        if !path.is_dir() {
            sources.push(path.clone());
            continue;
        }
        let mut found = files::below(path)?;
        found.retain(|file| file.is_file() && program::is_source(file));
        ensure!(
            !found.is_empty(),
            "{} holds no source file in a language that firedrill knows",
            escape::path(path)
        );
        sources.extend(found);
    }
    Ok(sources)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct MachineArgs {
    /// Workers [default: every core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Do not confine the programs
    #[arg(long, conflicts_with = "require_sandbox")]
    no_sandbox: bool,
    /// Stop if this kernel cannot confine them
    #[arg(long)]
    require_sandbox: bool,
    /// CPU time for one run of a reference, generator, checker or validator [default: 10s]
    #[arg(long, value_name = "TIME")]
    helper_time: Option<Time>,
    /// The programs read NAME.in and write NAME.out
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    file_io: Option<String>,
    /// Look for headers and modules in this folder too
    #[arg(short = 'I', value_name = "DIR", help_heading = BUILDING)]
    include: Vec<PathBuf>,
    /// Define a macro, as the C and C++ compilers do
    #[arg(short = 'D', value_name = "NAME[=VALUE]", value_parser = definition, help_heading = BUILDING)]
    define: Vec<String>,
    /// Which of the languages that share an extension to use, such as pypy
    #[arg(long, value_name = "NAME", help_heading = BUILDING)]
    language: Option<String>,
}

const BUILDING: &str = "Building";

fn definition(text: &str) -> Result<String, &'static str> {
    let starts_a_name = text.starts_with(|c: char| c.is_alphabetic() || c == '_');
    (starts_a_name.then(|| text.into())).ok_or("give a name, such as LOCAL or MAX=100")
}

fn file_name(text: &str) -> Result<String, &'static str> {
    let name = (text.strip_suffix(".in").or(text.strip_suffix(".out"))).unwrap_or(text);
    let is_plain = !name.is_empty()
        && name.len() < 200
        && !name.contains(|c: char| c == '/' || c.is_control());
    (is_plain.then(|| name.into()))
        .ok_or("give a name without a folder, such as milk for milk.in and milk.out")
}

impl MachineArgs {
    /// The flags that make another command build and run as this one does, each after a space.
    fn as_flags(&self) -> String {
        let folders = self.include.iter().map(|it| ("-I", it.to_string_lossy()));
        let flags = folders
            .chain(self.define.iter().map(|it| ("-D", it.into())))
            .chain(self.language.iter().map(|it| ("--language", it.into())))
            .chain(self.file_io.iter().map(|it| ("--file-io", it.into())))
            .chain(
                self.helper_time
                    .map(|it| ("--helper-time", format!("{}ms", it.0.as_millis()).into())),
            );
        flags
            .map(|(flag, value)| format!(" {flag} {}", shell_word(&value)))
            .collect()
    }

    /// Also makes Ctrl-C a request to stop, which the jobs answer.
    pub fn start(&self, console: &Console) -> Result<Machine> {
        interrupt::install()?;
        let runner = Runner::new(match (self.no_sandbox, self.require_sandbox) {
            (true, _) => Confinement::Off,
            (_, true) => Confinement::Required,
            _ => Confinement::BestEffort,
        })?;
        runner.warning().inspect(|warning| console.note(warning));
        if let Some(file) = program::project_settings() {
            console.note(format!("using the settings in {}", escape::path(file)));
        }
        let jobs = self
            .jobs
            .or_else(|| std::thread::available_parallelism().ok());
        Ok(Machine {
            runner,
            builder: Builder::new(BuildOptions {
                include: self.include.clone(),
                define: self.define.clone(),
                language: self.language.clone(),
                file_io: self.file_io.clone(),
            })?,
            jobs: jobs.map_or(1, usize::from).min(MAX_JOBS),
            helper_time: self.helper_time.map_or(HELPER_TIME, |time| time.0),
        })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Comparing outputs")]
pub struct CompareArgs {
    /// Compare bytes, not tokens
    #[arg(long, conflicts_with_all = ["ignore_case", "tolerance"])]
    exact: bool,
    /// Take capitals and small letters for the same
    #[arg(long)]
    ignore_case: bool,
    /// The absolute or relative error allowed in numbers, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = tolerance, alias = "float-tolerance")]
    tolerance: Option<Tolerance>,
}

fn tolerance(text: &str) -> Result<Tolerance, &'static str> {
    Tolerance::checked(text.parse().unwrap_or(f64::NAN))
}

impl CompareArgs {
    pub fn comparison(&self) -> Comparison {
        Comparison {
            exact: self.exact,
            ignore_case: self.ignore_case,
            tolerance: self.tolerance,
            ..Comparison::default()
        }
    }
}

/// How solutions are judged.
#[derive(clap::Args)]
pub struct JudgeArgs {
    #[command(flatten)]
    pub problem: ProblemArg,
    /// CPU time for one run, such as 2s [default: the problem's]
    #[arg(long, value_name = "TIME", help_heading = "Running")]
    time_limit: Option<Time>,
    /// Memory for one run, such as 256M [default: the problem's]
    #[arg(long, value_name = "SIZE", help_heading = "Running")]
    memory_limit: Option<Memory>,
    /// Give Java, Python and the like no more time or memory than C++
    #[arg(long, help_heading = "Running")]
    no_allowance: bool,
    /// Prints the right answer to an input
    #[arg(long, value_name = "PROGRAM", help_heading = OWN)]
    reference: Option<String>,
    /// Prints an input; gets the seed first, or at {seed} in "gen.py 10 {seed}"
    #[arg(long, value_name = "PROGRAM", help_heading = OWN)]
    pub generator: Option<String>,
    /// Judges an output, by the testlib or the Kattis convention
    #[arg(long, value_name = "PROGRAM", help_heading = OWN)]
    checker: Option<String>,
    /// Talks to the solution and judges it, by the testlib or the Kattis convention
    #[arg(long, value_name = "PROGRAM", help_heading = OWN)]
    interactor: Option<String>,
    /// Exits 0 or 42 on a valid input
    #[arg(long, value_name = "PROGRAM", help_heading = OWN)]
    validator: Option<String>,
    #[command(flatten)]
    compare: CompareArgs,
    #[command(flatten)]
    pub machine: MachineArgs,
}

const OWN: &str = "Your own programs";

impl JudgeArgs {
    pub fn helpers(&self) -> HelperLines {
        HelperLines {
            reference: self.reference.clone(),
            generator: self.generator.as_deref().map(with_testlib_seed),
            checker: self.checker.clone(),
            validator: self.validator.clone(),
            interactor: self.interactor.clone(),
        }
    }

    pub fn config(&self, problem: Option<Problem>) -> JudgeConfig {
        JudgeConfig {
            problem,
            helpers: self.helpers(),
            comparison: self.compare.comparison(),
            time_limit: self.time_limit.map(|time| time.0),
            memory_limit: self.memory_limit.map(|memory| memory.0),
            exact_limits: self.no_allowance,
            ..JudgeConfig::default()
        }
    }

    /// The flags that make another command judge as this one does, each after a space.
    pub fn as_flags(&self, problem: Option<&Problem>) -> String {
        let problem = self.problem.problem.as_deref().or(problem.map(Problem::id));
        let mut flags = problem.map_or(String::new(), |problem| {
            format!(" -p {}", shell_word(problem))
        });
        let helpers = self.helpers();
        let lines = helpers.by_role().map(|(role, line)| {
            (
                role,
                line.filter(|_| role != "generator").map(str::to_owned),
            )
        });
        let others = [
            (
                "time-limit",
                self.time_limit
                    .map(|time| format!("{}ms", time.0.as_millis())),
            ),
            (
                "memory-limit",
                self.memory_limit
                    .map(|memory| format!("{}M", memory.0 >> 20)),
            ),
            (
                "tolerance",
                self.compare
                    .tolerance
                    .and_then(Tolerance::as_either)
                    .map(|error| error.to_string()),
            ),
        ];
        for (flag, value) in lines.into_iter().chain(others) {
            flags.extend(value.map(|value| format!(" --{flag} {}", shell_word(&value))));
        }
        let switches = [
            (" --exact", self.compare.exact),
            (" --ignore-case", self.compare.ignore_case),
            (" --no-allowance", self.no_allowance),
        ];
        flags.extend(
            switches
                .into_iter()
                .filter(|(_, on)| *on)
                .map(|(switch, _)| switch),
        );
        flags + &self.machine.as_flags()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct ReportArgs {
    /// Print JSON in place of text
    #[arg(long)]
    pub json: bool,
    /// Write a JUnit report
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
}

pub fn print_json(value: &serde_json::Value) -> Result<()> {
    // GitHub's runner obeys `##[` anywhere in a line of its log.
    let text = format!("{value:#}").replace("##[", r"##\u005b");
    match writeln!(io::stdout(), "{text}") {
        // The exit code must still tell the verdict.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}
