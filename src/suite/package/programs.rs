//! A package's programs, with its constants and included files.

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::{Package, yaml};
use crate::exec::{Command, End, Limits};
use crate::judge::{Judge, Machine};
use crate::program::{self, Built, Submission};
use crate::verdict::Verdict;
use crate::{escape, files};

const BUILD_LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    memory: 2 << 30,
    output: 256 << 20,
};

/// The format's codes for languages, where ours differ. The judges run Python on PyPy.
const CODES: [(&str, &str); 2] = [("python3", "pypy"), ("python3", "python")];

impl Package {
    /// By the names that go between `{{` and `}}`.
    fn constants(&self) -> BTreeMap<String, String> {
        let mut all = BTreeMap::new();
        for (name, value) in self.metadata.constants.iter().flatten() {
            let alone = [("value".to_owned(), value.clone())].into_iter().collect();
            let variants = if let Value::Object(variants) = value {
                variants
            } else {
                &alone
            };
            for (variant, value) in variants {
                let text = yaml::scalar(value).unwrap_or_default();
                if variant == "value" {
                    all.insert(name.clone(), text.clone());
                }
                all.insert(format!("{name}.{variant}"), text);
            }
        }
        all
    }

    pub(super) fn with_constants(&self, text: Vec<u8>) -> Vec<u8> {
        let replace = |text: String, (name, value): (String, String)| {
            text.replace(&format!("{{{{{name}}}}}"), &value)
        };
        match String::from_utf8(text) {
            Ok(text) => self.constants().into_iter().fold(text, replace).into(),
            Err(binary) => binary.into_bytes(),
        }
    }

    /// `source` as this package's judge would build it.
    pub(in crate::suite) fn complete(
        &self,
        machine: &Machine,
        source: &Submission,
    ) -> Result<Submission> {
        let mut source = source.clone();
        let stated = source.language.take();
        let found = machine.builder.language_id(&source)?;
        let found_code = found.map(|id| {
            CODES
                .iter()
                .find(|(_, ours)| *ours == id)
                .map_or(id, |(code, _)| code)
        });
        let code = stated.as_deref().or(found_code);
        ensure!(
            stated.is_some()
                || code != Some("python3")
                || !first_line(&source.path).contains("python2"),
            "it is in Python 2, which firedrill does not run"
        );
        source.language = match code {
            Some("python3") if machine.builder.is_installed("pypy") => Some("pypy".to_owned()),
            Some("python3" | "python3numpy") => Some("python".to_owned()),
            _ => stated.clone(),
        };
        let folders = code
            .into_iter()
            .chain(["default"])
            .map(|code| self.root.join("include").join(code));
        source.include = { folders }.find(|folder| folder.is_dir());
        source.constants = self.constants();
        Ok(source)
    }

    pub(super) fn output_validator(&self, machine: &Machine) -> Result<PathBuf> {
        let root = escape::path(&self.root);
        let folder = self
            .validator_folder()
            .with_context(|| format!("{root} needs an output validator, and has none"))?;
        let programs = files::children(&folder)?;
        let count = programs
            .iter()
            .filter(|path| path.is_dir() || program::is_source(path))
            .count();
        ensure!(
            count <= 1 || folder.ends_with("output_validator"),
            "{root} has several output validators, and firedrill runs one; name it with --checker"
        );
        self.helper(machine, folder)
    }

    /// The accepted submission that can be built and is likely the quickest.
    fn model_solution(&self, machine: &Machine) -> Result<PathBuf> {
        let mut ranked = Vec::new();
        for path in files::children(&self.root.join("submissions/accepted"))? {
            let language = machine
                .builder
                .language_id(&Submission::of(&path))
                .ok()
                .flatten();
            if let Some(id) = language.filter(|id| {
                machine.builder.is_installed(id) && !first_line(&path).contains("python2")
            }) {
                ranked.push((!["cpp", "c", "rust"].contains(&id), path));
            }
        }
        let (_, path) = ranked.into_iter().min().context(
            "the package has no accepted submission that can be built; give --reference",
        )?;
        self.helper(machine, path)
    }

    /// As `--reference` takes it.
    pub(in crate::suite) fn reference(&self, machine: &Machine) -> Result<String> {
        Ok(self.model_solution(machine)?.to_string_lossy().into_owned())
    }

    pub(in crate::suite) fn interacts_without_answer(
        &self,
        judge: &Judge,
        input: &[u8],
    ) -> Result<bool> {
        let [Built::Ready(program)] = &judge
            .machine
            .build(&[self.model_solution(judge.machine)?])?[..]
        else {
            bail!("the package's accepted submission does not compile");
        };
        Ok(judge
            .judge(program, input, None)
            .is_ok_and(|judged| judged.verdict != Verdict::WrongAnswer))
    }

    /// Its first input validator that is a program, with the flags of the secret cases, as `--validator` takes it.
    pub(in crate::suite) fn input_validator(&self, machine: &Machine) -> Result<Option<String>> {
        let folders =
            ["input_validators", "input_format_validators"].map(|name| self.root.join(name));
        let mut all = folders
            .iter()
            .flat_map(|folder| files::children(folder).unwrap_or_default());
        let Some(path) = all.find(|path| path.is_dir() || program::is_source(path)) else {
            return Ok(None);
        };
        let program = self.helper(machine, path)?.to_string_lossy().into_owned();
        let flags = self.secret_settings()?.input_flags;
        Ok(Some(shlex::try_join(
            [&program].into_iter().chain(&flags).map(String::as_str),
        )?))
    }

    /// The program in `folder`, built if it has a script for that.
    pub(super) fn helper(&self, machine: &Machine, folder: PathBuf) -> Result<PathBuf> {
        let mut path = folder;
        while path.is_dir()
            && let [only] = &files::children(&path)?[..]
            && !only.ends_with("build")
        {
            path = only.clone();
        }
        let has = |script| path.join(script).is_file();
        let is_scripted = has("build") || has("run");
        if !is_scripted && self.metadata.constants.is_none() {
            return Ok(path);
        }
        let copy = self.staging.path().join(path.strip_prefix(&self.root)?);
        for file in files::below(&path)? {
            files::require_plain(&file)?;
            let new: PathBuf = copy.iter().chain(file.strip_prefix(&path)?).collect();
            files::write(&new, &self.with_constants(files::read(&file)?))?;
        }
        make_executable(&copy)?;
        if has("build") {
            run_build_script(machine, &copy)
                .with_context(|| format!("cannot build {}", escape::path(&path)))?;
        }
        Ok(if is_scripted { copy.join("run") } else { copy })
    }

    /// `path`, counted from the root, whether it is the package's own file or a copy.
    pub(in crate::suite) fn inside<'a>(&self, path: &'a Path) -> &'a Path {
        (path
            .strip_prefix(self.staging.path())
            .or(path.strip_prefix(&self.root)))
        .unwrap_or(path)
    }
}

/// The `#!` line of `path`, or nothing.
fn first_line(path: &Path) -> String {
    let text = files::read_at_most(path, 1 << 20).unwrap_or_default();
    let text = String::from_utf8_lossy(&text);
    text.lines()
        .next()
        .filter(|line| line.starts_with("#!"))
        .unwrap_or_default()
        .to_owned()
}

fn make_executable(folder: &Path) -> Result<()> {
    // The script may have made links, which must not be followed.
    for entry in walkdir::WalkDir::new(folder)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        std::fs::set_permissions(entry.path(), PermissionsExt::from_mode(0o755))?;
    }
    Ok(())
}

/// A confined program cannot change modes, so `chmod` does nothing, and that is made up for afterwards.
fn run_build_script(machine: &Machine, folder: &Path) -> Result<()> {
    let is_bash = first_line(&folder.join("build")).contains("bash");
    let shell = if is_bash { "/bin/bash" } else { "/bin/sh" };
    let command = Command::new(shell)
        .args(["-c", "chmod() { :; }; . ./build", "./build"])
        .forking();
    let run = (machine.runner).run(
        &command.writable(folder).in_folder(folder),
        &[],
        BUILD_LIMITS,
    )?;
    if run.end != End::Exited(0) {
        bail!(
            "its build script ended with {}:\n{}",
            run.end,
            escape::quoted(&run.stderr, 20)
        );
    }
    ensure!(
        folder.join("run").is_file(),
        "its build script made no file called run"
    );
    make_executable(folder)
}
