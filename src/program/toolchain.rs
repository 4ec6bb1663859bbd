//! Finding compilers and interpreters, and the folders that they need.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::cache::Key;
use super::hard_limits;
use super::language::{Language, MIB, Tool};
use super::settings::{Settings, from_home};
use super::template::{Values, Words};
use crate::escape;
use crate::exec::{Command, End, Limits, Runner, SYSTEM_PATH};

const LIBRARIES: &str = "LD_LIBRARY_PATH";

const QUESTION_LIMITS: Limits = Limits {
    time: Duration::from_secs(30),
    memory: 1024 * MIB,
    output: MIB,
};

/// One compiler or interpreter, with what it needs to work.
#[derive(Clone, Default)]
pub struct Installation {
    /// The real program, behind any shim.
    pub program: PathBuf,
    readable: Vec<PathBuf>,
    env: Vec<(OsString, OsString)>,
}

impl Installation {
    /// The program's folder, or the one above if that is a `bin`.
    pub fn home(&self) -> PathBuf {
        let real = self.program.canonicalize().unwrap_or_default();
        let folder = real.parent().unwrap_or(&real);
        let above = folder.parent().filter(|_| folder.ends_with("bin"));
        above.unwrap_or(folder).into()
    }

    /// Lets `command` use this installation.
    pub fn equip(&self, command: Command) -> Command {
        let command = self.readable.iter().fold(command, Command::readable);
        let env = self.env.iter();
        env.fold(command, |command, (name, value)| command.env(name, value))
    }

    /// Grants an installation's parts but never the whole, which can be a home folder or a project.
    fn add_prefix(&mut self, prefix: &Path, tool: &Tool) {
        const PARTS: &[&str] = &[
            "bin",
            "conf",
            "include",
            "lib",
            "lib64",
            "libexec",
            "pyvenv.cfg",
        ];
        // Binutils are in a folder such as x86_64-alpine-linux-musl.
        self.add_within(prefix, |name| {
            name.contains("-linux-") || !is_system(prefix) && PARTS.contains(&name)
        });
        self.add_named_parts(prefix, tool);
    }

    fn add_named_parts(&mut self, prefix: &Path, tool: &Tool) {
        for part in tool.read.iter().map(|part| from_home(Path::new(part))) {
            if is_system(prefix) && part.is_relative() {
                continue;
            }
            let part = prefix.join(part);
            match part
                .file_name()
                .and_then(|name| name.to_str()?.strip_suffix('*'))
            {
                Some(start) => self.add_within(&part.with_file_name(""), |n| n.starts_with(start)),
                None => self.add(part),
            }
        }
    }

    /// Grants those entries of `folder` whose names are `wanted`.
    fn add_within(&mut self, folder: &Path, wanted: impl Fn(&str) -> bool) {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(&wanted) {
                self.add(entry.path());
            }
        }
    }

    fn add(&mut self, path: PathBuf) {
        if !self.readable.contains(&path) {
            self.readable.push(path);
        }
    }
}

fn is_system(prefix: &Path) -> bool {
    ["/", "/usr", "/usr/local"].map(Path::new).contains(&prefix)
}

/// All that a language's commands start.
#[derive(Clone)]
pub struct Toolchain {
    pub compiler: Installation,
    /// By the word that names each in a command.
    others: Vec<(String, Installation)>,
}

impl Toolchain {
    pub fn all(&self) -> impl Iterator<Item = &Installation> {
        let others = self.others.iter().map(|(_, installation)| installation);
        std::iter::once(&self.compiler).chain(others)
    }

    pub fn values(&self, language: &Language) -> Values {
        (Values::default().one("compiler", &self.compiler.program))
            .one("home", self.compiler.home())
            .all("flags", language.all_flags())
    }

    /// Makes `key` change when one of the tools does.
    pub fn add_to(&self, key: &mut Key) {
        for tool in self.all() {
            key.add_stamp(&tool.program);
        }
    }

    /// Like [`Toolchain::command`], for a compiler that works in `folder`.
    pub fn compiler_command(&self, words: &Words, values: &Values, folder: &Path) -> Command {
        (self.command(words, values).forking())
            .in_folder(folder)
            .writable(folder)
            .env("LC_ALL", "C.UTF-8")
            .stack(64 * MIB)
    }

    /// `words` filled in, as a command that may use this toolchain.
    pub fn command(&self, words: &Words, values: &Values) -> Command {
        let mut filled = values.fill(words).into_iter();
        let first = filled.next().unwrap_or_default();
        let named = self
            .others
            .iter()
            .find(|(name, _)| Some(&**name) == words.tool());
        let program = named.map_or(first.into(), |(_, tool)| tool.program.clone());
        // A command's program is readable, so a filled-in word must not choose just any file.
        let is_tool = self.all().any(|tool| tool.program == program);
        let command = match is_tool {
            true => Command::new(program),
            false => Command::new("/usr/bin/env").arg(program),
        };
        let command = self
            .all()
            .fold(command.args(filled), |command, tool| tool.equip(command));
        command.env("PATH", search_path(self.all()))
    }
}

/// A `PATH` on which `installations` come before the system's.
pub fn search_path<'a>(installations: impl IntoIterator<Item = &'a Installation>) -> OsString {
    let mut path = OsString::new();
    for folder in installations
        .into_iter()
        .filter_map(|it| it.program.parent())
    {
        // The system's folders come last anyway, and would hide the others.
        if folder != Path::new("/usr/bin") && folder != Path::new("/bin") {
            path.extend([folder.as_os_str(), ":".as_ref()]);
        }
    }
    path.push(SYSTEM_PATH);
    path
}

/// The first of `names` that is on the `PATH`.
pub fn on_path(names: &[String]) -> Option<PathBuf> {
    let mut found = names
        .iter()
        .flat_map(|name| which::which(from_home(Path::new(name))));
    std::path::absolute(found.next()?).ok()
}

/// Asks each program where its installation is, once in a run.
#[derive(Default)]
pub struct Finder(Mutex<HashMap<PathBuf, Installation>>);

impl Finder {
    pub fn toolchain(&self, runner: &Runner, language: &Language) -> Result<Toolchain> {
        let missing = |name: &str| {
            let install = language.install.as_deref().unwrap_or("it");
            let name = escape::visible(name.as_bytes());
            format!("{name} is not on the PATH; install {install}")
        };
        let names = &language.compiler.0;
        let compiler = on_path(names).with_context(|| missing(&names[0]))?;
        let compiler = self.installation(runner, &compiler)?;
        let mut others = Vec::new();
        for name in language.commands().filter_map(Words::tool) {
            // Classes need the `java` of the kit that compiled them.
            let beside = Some(compiler.program.with_file_name(name)).filter(|it| it.is_file());
            let program = beside.or_else(|| on_path(&[name.into()]));
            let program = program.with_context(|| missing(name))?;
            others.push((name.into(), self.installation(runner, &program)?));
        }
        Ok(Toolchain { compiler, others })
    }

    pub fn installation(&self, runner: &Runner, program: &Path) -> Result<Installation> {
        let mut known = self.0.lock().unwrap();
        if !known.contains_key(program) {
            let plain = Tool::default();
            let tool = Settings::get()?.tool(program).unwrap_or(&plain);
            known.insert(program.into(), locate(runner, program, tool)?);
        }
        Ok(known[program].clone())
    }
}

fn locate(runner: &Runner, shim: &Path, tool: &Tool) -> Result<Installation> {
    let mut found = Installation {
        program: shim.into(),
        ..Installation::default()
    };
    let landmark = tool.landmark.as_ref();
    if landmark.is_some_and(|landmark| found.home().join(landmark).exists()) {
        found.program = shim.canonicalize()?;
    } else if let Some(question) = &tool.ask {
        let mut real = None;
        let mut answer = ask(runner, shim, question, &tool.label)?;
        if !tool.lists_folders {
            // A stranger's version file can choose the program that answers.
            answer.truncate(1);
        }
        for line in answer {
            let path = Path::new(OsStr::from_bytes(&line));
            if let Some(at) =
                memchr::memchr(b'=', &line).filter(|_| path.is_relative() && tool.lists_folders)
            {
                let [name, value] = [&line[..at], &line[at + 1..]].map(OsStr::from_bytes);
                found.env.push((name.into(), value.into()));
            } else if path.is_relative() {
                continue;
            } else if line.ends_with(b"/") && tool.lists_folders {
                found.add(path.into());
            } else {
                found.add_prefix(path, tool);
                let in_bin = Path::new("bin").join(shim.file_name().unwrap_or_default());
                // Java 8 names the runtime inside its development kit.
                let places = [
                    path.into(),
                    path.join(&in_bin),
                    path.with_file_name(&in_bin),
                ];
                real = real.or(places.into_iter().find(|place| place.is_file()));
            }
        }
        found.program = real.unwrap_or(found.program);
    }
    let real = found.program.canonicalize().unwrap_or_default();
    for name in [found.program.clone(), real] {
        let bin = name.parent().filter(|folder| folder.ends_with("bin"));
        found.add_prefix(bin.and_then(Path::parent).unwrap_or(Path::new("/")), tool);
        found.add(name);
    }
    found.add_named_parts(&found.home(), tool);
    let env = tool.env.iter();
    found
        .env
        .extend(env.map(|(name, value)| (name.into(), value.into())));
    // On clusters, a compiler that was loaded as a module finds its libraries this way.
    if let Some(folders) = std::env::var_os(LIBRARIES) {
        let absolute = std::env::split_paths(&folders).filter(|folder| folder.is_absolute());
        // The current folder is where the answers are.
        let here = std::env::current_dir().unwrap_or_default();
        let holds_here =
            |folder: &PathBuf| folder.canonicalize().is_ok_and(|it| here.starts_with(it));
        found
            .readable
            .extend(absolute.filter(|folder| !holds_here(folder)));
        found.env.push((LIBRARIES.into(), folders));
    }
    Ok(found)
}

/// Asks what may be a version manager's shim. The answer is what follows `label` on each line.
fn ask(runner: &Runner, shim: &Path, question: &Words, label: &str) -> Result<Vec<Vec<u8>>> {
    let here = std::env::current_dir().ok();
    let here = here.filter(|here| here.join(".").exists());
    // A shim may read anything, but a stranger's version file must not make it do more.
    let command = (Command::new(shim).args(&question.0).forking())
        .readable("/")
        .in_folder(here.unwrap_or_else(|| "/".into()))
        .stack(8 * MIB);
    let env = std::env::vars_os().filter(|(name, _)| name != "TMPDIR");
    let command = env.fold(command, |command, (name, value)| command.env(name, value));
    let run = runner.run(&command, b"", QUESTION_LIMITS)?;
    ensure!(
        run.end == End::Exited(0),
        "{} does not work ({}){}: {}",
        escape::path(shim),
        run.end,
        hard_limits::under_address_limit(),
        escape::clipped(run.stderr.trim_ascii(), 500)
    );
    // Only Java, which labels its answer, gives it on standard error.
    let said = if label.is_empty() {
        run.stdout
    } else {
        [run.stdout, run.stderr].concat()
    };
    let lines = said.split(|&byte| byte == b'\n');
    let answers = lines.filter_map(|line| line.trim_ascii().strip_prefix(label.as_bytes()));
    Ok(answers.map(Vec::from).collect())
}
