//! Files that run as they are: binaries, and scripts that start with `#!`.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rustix::fs::{Access, access};

use super::language::has_extension;
use super::settings::Settings;
use super::toolchain::{Finder, search_path};
use crate::exec::{Command, Runner};

/// How much of a script is searched for the programs that it starts.
const SCRIPT_BYTES: u64 = 16 << 10;
/// Files that a wrapper may hand to an interpreter.
const CODE: &[&str] = &["py", "jar", "js", "rb", "pl", "lua", "php", "awk", "sh"];

pub fn command(runner: &Runner, finder: &Finder, file: &Path) -> Result<Command> {
    ensure!(
        is_executable(file),
        "it is neither executable (chmod +x makes it so) nor named like a source file ({}); \
         a few lines in firedrill.toml add a language",
        Settings::get()?.extensions()
    );
    let mut start = Vec::new();
    File::open(file)?
        .take(SCRIPT_BYTES)
        .read_to_end(&mut start)?;
    match String::from_utf8_lossy(&start).strip_prefix("#!") {
        Some(text) => script(runner, finder, file, text),
        None => Ok(Command::new(file)),
    }
}

/// A script may fork, and use the interpreters and the code that it names.
fn script(runner: &Runner, finder: &Finder, file: &Path, text: &str) -> Result<Command> {
    let first_line = text.split('\n').next().unwrap_or_default();
    ensure!(
        !first_line.ends_with('\r'),
        "its #! line ends in CRLF, which no system can run; save it with LF line ends"
    );
    let mut words = first_line.split_whitespace();
    let mut interpreter = words.next().context("its #! line names no interpreter")?;
    if interpreter.ends_with("/env") {
        interpreter = words
            .find(|word| !word.starts_with('-') && !word.contains('='))
            .unwrap_or(interpreter);
    }
    let interpreter = which::which(interpreter)
        .ok()
        .with_context(|| format!("its interpreter {interpreter:?} is not installed"))?;
    let mut installations = vec![finder.installation(runner, &interpreter)?];
    let mut command = Command::new(file).forking();
    let separator = |c: char| c.is_whitespace() || "\"'`;|&()<>=".contains(c);
    let quoted = text.split(['"', '\'']);
    for word in text.split(separator).chain(quoted).collect::<BTreeSet<_>>() {
        let named = Path::new(word);
        let beside = file.with_file_name(named.file_name().unwrap_or_default());
        for path in [named.is_absolute().then(|| named.into()), Some(beside)]
            .into_iter()
            .flatten()
        {
            if is_code(&path) {
                command = command.readable(path);
            }
        }
        // A name in a comment need not be a program that works.
        if Settings::get()?.tool(named).is_some()
            && let Ok(program) = which::which(word)
        {
            installations.extend(finder.installation(runner, &program));
        }
    }
    let command = command.env("PATH", search_path(&installations));
    Ok(installations
        .iter()
        .fold(command, |command, tool| tool.equip(command)))
}

fn is_executable(path: &Path) -> bool {
    access(path, Access::EXEC_OK).is_ok()
}

/// Some file systems mark every file executable, so the mode alone does not tell.
fn is_code(path: &Path) -> bool {
    let Some(real) = path.canonicalize().ok().filter(|real| real.is_file()) else {
        return false;
    };
    let mut start = [0; 4];
    let read = File::open(&real).and_then(|mut file| file.read_exact(&mut start));
    has_extension(&real, CODE) || read.is_ok() && (start.starts_with(b"#!") || &start == b"\x7fELF")
}
