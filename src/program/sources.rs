//! A source file and the local files that it imports, read once and cleaned.
//!
//! Compilers see a copy of these files and never the user's folder, where answers may lie. The
//! cache's key is made from the same bytes, so an edit during a build cannot spoil an entry.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};

use super::language::{Language, MIB, Role};
use crate::{escape, files};

const MAX_SOURCE_BYTES: u64 = 16 * MIB;

pub struct Source {
    /// Relative to the deepest folder that holds all the sources.
    pub path: PathBuf,
    pub text: Vec<u8>,
}

pub struct Sources {
    /// The main file comes first.
    pub all: Vec<Source>,
    /// The first file that was imported and exists, but may not be used.
    refused: Option<PathBuf>,
}

impl Sources {
    pub fn only(source: Source) -> Sources {
        Sources {
            all: vec![source],
            refused: None,
        }
    }

    /// `main` is an absolute path without `..`.
    pub fn read(main: &Path, language: &dyn Language, role: Role) -> Result<Sources> {
        let mut sources = vec![read(main.into(), language)?];
        let mut refused = None;
        let mut next = 0;
        while let Some(source) = sources.get(next) {
            let folder = source.path.with_file_name("");
            for import in language.imports(&source.text, role) {
                let path = normalized(&folder.join(&import));
                if !path.is_file() || sources.iter().any(|known| known.path == path) {
                    continue;
                }
                let allowed = role == Role::Helper || language.may_import(&path.canonicalize()?);
                if allowed && import.is_relative() {
                    sources.push(read(path, language)?);
                } else {
                    refused.get_or_insert(import);
                }
            }
            next += 1;
        }
        let holds_all = |folder: &&Path| sources.iter().all(|file| file.path.starts_with(folder));
        let depth = main
            .ancestors()
            .skip(1)
            .find(holds_all)
            .map_or(0, |root| root.iter().count());
        for source in &mut sources {
            source.path = source.path.iter().skip(depth).collect();
        }
        Ok(Sources {
            all: sources,
            refused,
        })
    }

    pub fn main(&self) -> &Source {
        &self.all[0]
    }

    /// What to add to a compiler's message, which would say that a refused file does not exist.
    pub fn note(&self) -> String {
        self.refused.as_ref().map_or_else(String::new, |path| {
            format!(
                "\nnote: {} is not part of the build, which takes only headers and modules, by relative paths",
                path.display()
            )
        })
    }

    pub fn names(&self) -> Vec<String> {
        let names = self.all.iter().filter_map(|source| source.path.file_name());
        names.map(|name| name.to_string_lossy().into()).collect()
    }
}

impl Source {
    /// The file's name as an argument that no compiler takes for an option.
    pub fn argument(&self) -> OsString {
        let name = self.path.file_name().unwrap_or_default();
        match name.as_encoded_bytes().first() {
            Some(b'-' | b'@' | b'+') => Path::new(".").join(name).into(),
            _ => name.into(),
        }
    }

    pub fn is_utf16(&self) -> bool {
        is_utf16(&self.text)
    }
}

fn is_utf16(text: &[u8]) -> bool {
    matches!(text, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

fn read(path: PathBuf, language: &dyn Language) -> Result<Source> {
    ensure!(
        path.metadata().map_or(0, |file| file.len()) <= MAX_SOURCE_BYTES,
        "{} is larger than the limit of 16 MiB for a source file",
        escape::path(&path)
    );
    let mut text = files::read(&path)?;
    if text.starts_with("\u{feff}".as_bytes()) {
        text.drain(..3);
    }
    if str::from_utf8(&text).is_err() && !is_utf16(&text) {
        let keep = language.reads_any_encoding(&text);
        defuse_legacy_encoding(&mut text, keep);
    }
    Ok(Source { path, text })
}

/// Makes comments in an encoding such as GBK or Big5 harmless, without knowing which it is.
fn defuse_legacy_encoding(text: &mut [u8], keep_other_bytes: bool) {
    for at in 1..text.len() {
        // A character's second byte can be a backslash. It would join the next line to a comment
        // in C, and start an escape in Java.
        if !text[at - 1].is_ascii() && matches!(text[at..], [b'\\', b'\r' | b'\n' | b'u', ..]) {
            text[at] = b'_';
        }
    }
    if !keep_other_bytes {
        text.iter_mut()
            .filter(|byte| !byte.is_ascii())
            .for_each(|byte| *byte = b'?');
    }
}

fn normalized(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            normal.pop();
        } else {
            normal.push(part);
        }
    }
    normal
}
