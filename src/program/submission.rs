//! A program as it was handed in: one file, or a folder of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::language::{Language, has_extension};
use super::settings::Settings;
use super::toolchain::on_path;
use crate::{escape, files};

#[derive(Clone, Debug, Default)]
pub struct Submission {
    /// A file, or a folder whose files are one program.
    pub path: PathBuf,
    /// The file to start, from the folder, or the class in Java and Kotlin.
    pub entry: Option<String>,
    /// A folder whose files are added, in place of any of the same name.
    pub include: Option<PathBuf>,
    /// A language's key, such as `pypy`, in place of the one that the extensions suggest.
    pub language: Option<String>,
    /// Each `{{name}}` in a source is replaced by its value.
    pub constants: BTreeMap<String, String>,
}

/// A submission's own files: the name of each from its folder, and where it really is.
pub type Files = BTreeMap<PathBuf, PathBuf>;

impl Submission {
    pub fn of(path: impl Into<PathBuf>) -> Submission {
        Submission {
            path: path.into(),
            ..Submission::default()
        }
    }

    /// Whether all of its files are built, and not just one with what that imports.
    pub(super) fn is_folder(&self) -> bool {
        self.path.is_dir() || self.include.is_some()
    }

    /// The folder that its files' names count from, as the user wrote it.
    pub(super) fn folder(&self) -> PathBuf {
        match self.path.is_dir() {
            true => self.path.clone(),
            false => self.path.with_file_name(""),
        }
    }

    pub(super) fn own_files(&self) -> Result<Files> {
        if self.path.is_dir() {
            return listed(&self.path);
        }
        let check = || {
            ensure!(self.path.metadata()?.is_file(), "it is not a file");
            Ok(())
        };
        check().with_context(|| format!("cannot read {}", escape::path(&self.path)))?;
        let name = self.path.file_name().unwrap_or_default();
        Ok([(name.into(), self.path.clone())].into())
    }

    pub(super) fn files(&self) -> Result<Files> {
        let mut files = self.own_files()?;
        files.extend(
            self.include
                .as_deref()
                .map(listed)
                .transpose()?
                .into_iter()
                .flatten(),
        );
        Ok(files)
    }

    /// `preferred` wins among the languages that share an extension. `None` if it is no source.
    pub(super) fn find_language(
        &self,
        preferred: Option<&str>,
    ) -> Result<Option<&'static Language>> {
        let settings = Settings::get()?;
        if let Some(id) = &self.language {
            return settings.language(id).map(Some);
        }
        let files = self.own_files()?;
        // The language that can build the most files. C++ takes C files too.
        let candidates = files.keys().flat_map(|name| settings.languages_of(name));
        let mut candidates: Vec<_> = candidates.collect();
        let count = |it: &Language| {
            files
                .keys()
                .filter(|name| has_extension(name, &it.extensions))
                .count()
        };
        let most = candidates.iter().map(|language| count(language)).max();
        candidates.retain(|language| Some(count(language)) == most);
        let asks_for = |language: &&Language| {
            language.first_line.as_ref().is_some_and(|pattern| {
                let mut sources = files
                    .values()
                    .filter(|it| has_extension(it, &language.extensions));
                sources.any(|file| pattern.regex().is_match(&first_line(file)))
            })
        };
        let all = || candidates.iter().copied();
        let is_installed = |it: &&Language| {
            candidates.len() > 1 && it.first_line.is_none() && on_path(&it.compiler.0).is_some()
        };
        Ok((all().find(|language| Some(&*language.id) == preferred))
            .or_else(|| all().find(asks_for))
            .or_else(|| all().find(is_installed))
            .or_else(|| all().next()))
    }

    /// The file among `files` to start from, or else why that is not clear.
    pub(super) fn main(&self, files: &Files, language: &Language) -> Result<PathBuf, String> {
        let named = self.entry.as_ref().map(PathBuf::from);
        if let Some(entry) = named.filter(|_| !language.starts_a_class()) {
            let why = format!("the entry point {} is not among its files", entry.display());
            return files.contains_key(&entry).then_some(entry).ok_or(why);
        }
        let sources: Vec<_> = (files.keys())
            .filter(|name| !self.is_folder() || has_extension(name, &language.extensions))
            .collect();
        let called = |stem: &str| {
            let is_called = |name: &&PathBuf| {
                name.with_extension("")
                    .as_os_str()
                    .eq_ignore_ascii_case(stem)
            };
            sources.iter().copied().find(is_called)
        };
        let own = self.path.file_name().map(PathBuf::from);
        let own = own.filter(|_| !self.path.is_dir());
        let builds_all = language
            .build
            .as_ref()
            .is_some_and(|build| !build.mentions("main"));
        let first = sources
            .first()
            .copied()
            .filter(|_| builds_all || sources.len() == 1);
        let main = (called("__main__")
            .or(called("main"))
            .or(own.as_ref())
            .or(first))
        .cloned();
        main.ok_or_else(|| {
            let extension = &language.extensions[0];
            format!("it is not clear which file starts the program; call that one main.{extension}")
        })
    }
}

fn listed(folder: &Path) -> Result<Files> {
    let mut listed = Files::new();
    for file in files::below(folder)?.into_iter().filter(|it| it.is_file()) {
        listed.insert(file.strip_prefix(folder)?.into(), file);
    }
    Ok(listed)
}

fn first_line(file: &Path) -> Vec<u8> {
    use std::io::{BufRead, BufReader, Read};
    let mut line = Vec::new();
    if let Ok(file) = std::fs::File::open(file) {
        let _ = BufReader::new(file.take(1024)).read_until(b'\n', &mut line);
    }
    files::as_plain_text(line)
}
