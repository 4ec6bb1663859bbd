//! Finding compilers and interpreters, and the folders that they need.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::cache::{Cache, Key};
use super::language::MIB;
use crate::escape;
use crate::exec::{Command, End, Limits, Runner, SYSTEM_PATH};

/// What version managers (pyenv, rustup, jenv, asdf, mise) choose a program by: variables that
/// start so, files in the current folder or above it, and files in their own folders.
const VARIABLES: &[&str] = &[
    "PATH",
    "HOME",
    LIBRARIES,
    "XDG_CONFIG_",
    "XDG_DATA_",
    "PYENV_",
    "PYTHONUSERBASE",
    "RUSTUP_",
    "CARGO_HOME",
    "JENV_",
    "JAVA_HOME",
    "ASDF_",
    "MISE_",
];
const LOCAL_FILES: &[&str] = &[
    ".python-version",
    "rust-toolchain",
    "rust-toolchain.toml",
    ".java-version",
    ".tool-versions",
    "mise.toml",
];
const GLOBAL_FILES: &[(&str, &str, &str)] = &[
    ("PYENV_ROOT", ".pyenv", "version"),
    ("RUSTUP_HOME", ".rustup", "settings.toml"),
    ("JENV_ROOT", ".jenv", "version"),
    ("MISE_CONFIG_DIR", ".config/mise", "config.toml"),
];

const LIBRARIES: &str = "LD_LIBRARY_PATH";

const QUESTION_LIMITS: Limits = Limits {
    time: Duration::from_secs(30),
    memory: 1024 * MIB,
    output: MIB,
};

pub struct Toolchain {
    /// The real compiler or interpreter, behind any shim.
    pub program: PathBuf,
    pub readable: Vec<PathBuf>,
    pub env: Vec<(&'static str, OsString)>,
}

impl Toolchain {
    pub fn new(program: PathBuf) -> Toolchain {
        let names = [Some(program.clone()), program.canonicalize().ok()];
        let mut toolchain = Toolchain {
            program,
            readable: Vec::new(),
            env: Vec::new(),
        };
        for name in names.iter().flatten() {
            if let Some(bin) = name.parent().filter(|folder| folder.ends_with("bin")) {
                toolchain.add_prefix(&bin.with_file_name(""));
            }
        }
        // On clusters, a compiler that was loaded as a module finds its libraries this way.
        if let Some(folders) = std::env::var_os(LIBRARIES) {
            let absolute = std::env::split_paths(&folders).filter(|folder| folder.is_absolute());
            toolchain.readable.extend(absolute);
            toolchain.env.push((LIBRARIES, folders));
        }
        toolchain
    }

    /// Grants an installation's parts but never the whole, which can be a home folder or a project.
    pub fn add_prefix(&mut self, prefix: &Path) {
        const PARTS: &[&str] = &[
            "bin",
            "conf",
            "include",
            "lib",
            "lib64",
            "libexec",
            "pyvenv.cfg",
        ];
        if !["/", "/usr", "/usr/local"]
            .iter()
            .any(|system| prefix == *system)
        {
            self.add_within(prefix, |name| {
                PARTS.contains(&name) || name.contains("-linux-")
            });
        }
    }

    /// Grants those entries of `folder` whose names are `wanted`.
    pub fn add_within(&mut self, folder: &Path, wanted: impl Fn(&str) -> bool) {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(&wanted)
                && !self.readable.contains(&entry.path())
            {
                self.readable.push(entry.path());
            }
        }
    }

    pub fn command(&self) -> Command {
        self.equip(Command::new(&self.program))
    }

    /// Lets `command` use this toolchain.
    pub fn equip(&self, command: Command) -> Command {
        let command = self.readable.iter().fold(command, Command::readable);
        let env = self.env.iter();
        env.fold(command, |command, (name, value)| command.env(name, value))
    }
}

/// A `PATH` on which `programs` come before the system's.
pub fn search_path<'a>(programs: impl IntoIterator<Item = &'a Path>) -> OsString {
    let mut path = OsString::new();
    for folder in programs.into_iter().filter_map(Path::parent) {
        path.extend([folder.as_os_str(), ":".as_ref()]);
    }
    path.push(SYSTEM_PATH);
    path
}

/// The first of `names` that is on the `PATH`.
pub fn find(names: &[&str], install: &str) -> Result<PathBuf> {
    match names.iter().find_map(|name| which::which(name).ok()) {
        Some(path) => Ok(std::path::absolute(path)?),
        None => bail!("{} is not on the PATH; install {install}", names[0]),
    }
}

pub struct Finder<'a> {
    pub runner: &'a Runner,
    pub cache: &'a Cache,
}

impl Finder<'_> {
    /// Asks what may be a shim where its real installation is. The answer is the path after each
    /// `label` in what it prints. It is remembered until something that could change it changes.
    pub fn ask(&self, shim: &Path, args: &[&str], label: &str) -> Result<Vec<PathBuf>> {
        let here = std::env::current_dir()
            .ok()
            .filter(|here| here.join(".").exists());
        let here = here.unwrap_or_else(|| "/".into());
        let mut key = selection(&here);
        key.add_stamp(shim).add(args.join(" "));
        if let Some((_, paths)) = self.cache.get::<Vec<OsString>>(&key)
            && paths.first().is_some_and(|path| Path::new(path).exists())
        {
            return Ok(paths.into_iter().map(PathBuf::from).collect());
        }
        // A shim may read anything, but a stranger's version file must not make it do more.
        let command = Command::new(shim)
            .args(args)
            .forking()
            .readable("/")
            .in_folder(here);
        let env = variables().into_iter();
        let command = env.fold(command, |command, (name, value)| command.env(name, value));
        let run = self
            .runner
            .run(&command.stack(8 * MIB), b"", QUESTION_LIMITS)?;
        let lines = [&run.stdout, &run.stderr].map(|text| text.split(|&byte| byte == b'\n'));
        let paths: Vec<OsString> = (lines.into_iter().flatten())
            .filter_map(|line| line.trim_ascii_start().strip_prefix(label.as_bytes()))
            .filter(|path| path.starts_with(b"/"))
            .map(|path| std::ffi::OsStr::from_bytes(path).into())
            .collect();
        ensure!(
            run.end == End::Exited(0) && !paths.is_empty(),
            "{} does not work ({}): {}",
            escape::path(shim),
            run.end,
            escape::clipped(run.stderr.trim_ascii(), 500)
        );
        let remembered = self.cache.put(&key, self.cache.draft()?, &paths);
        remembered.context("cannot note where a compiler is")?;
        Ok(paths.into_iter().map(PathBuf::from).collect())
    }
}

fn variables() -> BTreeMap<OsString, OsString> {
    let selects = |name: &OsString| {
        VARIABLES
            .iter()
            .any(|start| name.as_bytes().starts_with(start.as_bytes()))
    };
    std::env::vars_os()
        .filter(|(name, _)| selects(name))
        .collect()
}

fn selection(here: &Path) -> Key {
    let mut key = Key::default();
    for (name, value) in variables() {
        key.add(name.as_bytes()).add(value.as_bytes());
    }
    let local = here
        .ancestors()
        .flat_map(|folder| LOCAL_FILES.iter().map(|name| folder.join(name)));
    for file in local.filter(|file| file.exists()) {
        key.add_stamp(&file);
    }
    let home = std::env::home_dir().unwrap_or_default();
    for (variable, usual, name) in GLOBAL_FILES {
        let root = std::env::var_os(variable).map_or_else(|| home.join(usual), PathBuf::from);
        let settings = std::fs::read_to_string(root.join(name)).unwrap_or_default();
        // `rustup override` names folders in its settings.
        let named = |folder: &&Path| settings.contains(&format!("\"{}\"", folder.display()));
        let overridden = here.ancestors().find(named).unwrap_or(Path::new(""));
        key.add(&settings).add(overridden.as_os_str().as_bytes());
    }
    key
}
