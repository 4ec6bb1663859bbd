//! A program with the headers and modules that it needs, in a form that a judge can build.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::judge::{Machine, words_of};
use crate::program::Submission;
use crate::{escape, files};

pub struct Bundle {
    /// Our key for it, such as `cpp`.
    pub language: Option<&'static str>,
    /// Each file's name and text. The main one comes first.
    pub files: Vec<(String, Vec<u8>)>,
    /// Where those are.
    paths: Vec<PathBuf>,
    pub arguments: Vec<String>,
}

impl Bundle {
    /// One of firedrill's own programs.
    pub fn of_cpp(name: &str, text: String) -> Self {
        Self {
            language: Some("cpp"),
            files: vec![(name.to_owned(), text.into())],
            paths: vec![name.into()],
            arguments: Vec::new(),
        }
    }

    /// One of the user's programs, as a flag names it.
    pub fn of_helper(machine: &Machine, line: &str) -> Result<Self> {
        let mut arguments = words_of(line, Path::new(""));
        let path = PathBuf::from(arguments.remove(0));
        let bundle = Self::of(machine, &path)?;
        ensure!(
            bundle.language.is_some(),
            "a judge needs the source of {}, and not an executable",
            escape::path(&path)
        );
        Ok(Self {
            arguments,
            ..bundle
        })
    }

    pub fn of(machine: &Machine, path: &Path) -> Result<Self> {
        let source = Submission::of(path);
        let language = machine.builder.language_id(&source)?;
        let paths = machine.builder.own_files(&source)?;
        let paths = paths.iter().map(|path| {
            Ok(path
                .with_file_name(".")
                .canonicalize()?
                .join(path.file_name().unwrap_or_default()))
        });
        let paths = paths.collect::<Result<Vec<_>>>()?;
        let folder = paths[0].with_file_name("");
        let mut bundle = Self {
            language,
            files: Vec::new(),
            paths,
            arguments: Vec::new(),
        };
        for path in &bundle.paths {
            let name = path
                .strip_prefix(&folder)
                .unwrap_or(path.file_name().unwrap_or_default().as_ref());
            bundle.files.push((
                name.to_string_lossy().into_owned(),
                files::as_plain_text(files::read(path)?),
            ));
        }
        // A judge has no -I, and finds only headers that are quoted and lie by the source.
        let needs_search_path = (0..bundle.files.len()).any(|at| {
            let lines = bundle.files[at].1.split(|&byte| byte == b'\n');
            lines.filter_map(included).any(|(name, is_quoted)| {
                let is_beside = |found: usize| {
                    is_quoted
                        && bundle.beside(at, name) == Some(found)
                        && bundle.paths[found].starts_with(&folder)
                };
                bundle.find(at, name).is_some_and(|found| !is_beside(found))
            })
        });
        if bundle.is_c_or_cpp() && needs_search_path {
            return bundle.joined(&[]);
        }
        Ok(bundle)
    }

    pub fn name(&self) -> &str {
        &self.files[0].0
    }

    fn is_c_or_cpp(&self) -> bool {
        matches!(self.language, Some("c" | "cpp"))
    }

    /// The same program as one file. The judge has the headers in `supplied`.
    pub fn joined(mut self, supplied: &[&str]) -> Result<Self> {
        let mut is_used: Vec<bool> = self
            .files
            .iter()
            .map(|(name, _)| supplied.iter().any(|own| Path::new(name).ends_with(own)))
            .collect();
        let mut text = Vec::new();
        self.paste(0, supplied, &mut is_used, &mut text);
        if let Some(at) = is_used.iter().position(|is_used| !is_used) {
            let [main, other] = [0, at].map(|at| escape::visible(self.files[at].0.as_bytes()));
            bail!("this judge takes a program of one file, and {main} needs {other}");
        }
        self.files[0].1 = text;
        self.files.truncate(1);
        self.paths.truncate(1);
        Ok(self)
    }

    fn paste(&self, at: usize, supplied: &[&str], is_used: &mut [bool], text: &mut Vec<u8>) {
        is_used[at] = true;
        for line in
            files::as_whole_lines(self.files[at].1.clone()).split_inclusive(|&byte| byte == b'\n')
        {
            let name = included(line)
                .map(|(name, _)| name)
                .filter(|name| self.is_c_or_cpp() && !supplied.contains(name));
            match name.and_then(|name| self.find(at, name)) {
                Some(header) if is_used[header] => {}
                Some(header) => self.paste(header, supplied, is_used, text),
                None if line.trim_ascii() == b"#pragma once" => {}
                None => text.extend(line),
            }
        }
    }

    /// The header that file `from` means by `name`, if it is one of the user's.
    fn find(&self, from: usize, name: &str) -> Option<usize> {
        self.beside(from, name)
            .or_else(|| self.paths.iter().position(|path| path.ends_with(name)))
    }

    fn beside(&self, from: usize, name: &str) -> Option<usize> {
        let wanted = self.paths[from].with_file_name(name).canonicalize().ok()?;
        self.paths
            .iter()
            .position(|path| path.canonicalize().is_ok_and(|path| path == wanted))
    }
}

/// The name in an `#include` line, and whether it is in quotes.
fn included(line: &[u8]) -> Option<(&str, bool)> {
    let directive = line.trim_ascii().strip_prefix(b"#")?.trim_ascii();
    let (opening, rest) = directive
        .strip_prefix(b"include")?
        .trim_ascii()
        .split_first()?;
    let name = rest.split(|byte| b"\">".contains(byte)).next()?;
    Some((str::from_utf8(name).ok()?, *opening == b'"')).filter(|_| b"\"<".contains(opening))
}
