//! A program's files and the local files that they import, read once and cleaned.
//!
//! Compilers see a copy of these files and never the user's folders, where answers may lie. The
//! cache's key is made from the same bytes, so an edit during a build cannot spoil an entry.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::imports::{MAX_SOURCE_BYTES, Named, normalized};
use super::language::{Language, MIB, Role, has_extension};
use super::settings::Settings;
use super::submission::Submission;
use crate::{escape, files};

const MAX_TOTAL_BYTES: usize = 256 * MIB as usize;

pub struct Source {
    /// Absolute. Copies keep their places relative to each other.
    pub path: PathBuf,
    /// The real file, as the user would name it.
    pub shown: PathBuf,
    pub text: Vec<u8>,
    /// It is handed to the compiler, and not just imported.
    pub is_compiled: bool,
    /// The compiler needs the original, since a source gives its absolute path.
    pub is_read_in_place: bool,
}

pub struct Sources {
    /// The main file comes first.
    pub all: Vec<Source>,
    /// Where compilers start. It holds the main file.
    pub folder: PathBuf,
    /// The same, as the user would name it.
    pub shown_folder: PathBuf,
    pub is_folder: bool,
    /// Where imports are looked for: `folder`, and then the user's include folders.
    search: Vec<PathBuf>,
    seen: HashSet<PathBuf>,
    bytes: usize,
    language: &'static Language,
}

impl Sources {
    fn new(language: &'static Language, folder: PathBuf, include: &[PathBuf]) -> Sources {
        Sources {
            all: Vec::new(),
            search: [std::slice::from_ref(&folder), include].concat(),
            folder,
            shown_folder: PathBuf::new(),
            is_folder: false,
            seen: HashSet::new(),
            bytes: 0,
            language,
        }
    }

    /// A program that must build and run. If it doesn't, the machine is at fault.
    pub fn empty(language: &'static Language) -> Option<Sources> {
        let mut sources = Sources::new(language, "/".into(), &[]);
        let name = PathBuf::from(format!("empty.{}", language.extensions[0]));
        sources.all.push(Source {
            path: sources.folder.join(&name),
            shown: name,
            text: language.empty.clone()?.into(),
            is_compiled: true,
            is_read_in_place: false,
        });
        Some(sources)
    }

    /// The inner error is the submission's own fault. `include` holds absolute paths.
    pub fn read(
        submission: &Submission,
        language: &'static Language,
        include: &[PathBuf],
    ) -> Result<Result<Sources, String>> {
        let mut files = submission.files()?;
        let main = match submission.main(&files, language) {
            Ok(main) => main,
            Err(why) => return Ok(Err(format!("{}: {why}", submission.path.display()))),
        };
        let top = Path::new(".").join(submission.folder()).canonicalize()?;
        let mut sources = Sources::new(language, top.clone(), include);
        sources.shown_folder = submission.folder();
        sources.is_folder = submission.is_folder();
        for (name, file) in files.remove_entry(&main).into_iter().chain(files) {
            let is_compiled = name == main || has_extension(&name, &language.extensions);
            let real = file.canonicalize()?;
            let is_code =
                Settings::get()?.is_shipped_source(&real) || language.imports.is_code(&real);
            // A link in a folder could lead to the answers.
            if sources.is_folder && file.is_symlink() && !is_code {
                ensure!(
                    name != main,
                    "{} is a link to something that is not code",
                    escape::path(&file)
                );
                continue;
            }
            let source = sources.add(top.join(name), file, is_code || is_compiled)?;
            source.is_compiled = is_compiled;
            if is_utf16(&source.text) && is_compiled {
                let name = source.shown.display();
                return Ok(Err(format!("{name} is in UTF-16; save it as UTF-8")));
            }
            for (name, value) in &submission.constants {
                source.text = with_constant(&source.text, name, value)?;
            }
        }
        sources.follow_imports(0)?;
        Ok(Ok(sources))
    }

    /// Adds a file that the compiler did not find, such as one that a macro names. If it exists
    /// and may not be used, the error is a note for the compiler's message.
    pub fn add_missing(&mut self, name: &[u8], role: Role) -> Result<Result<(), String>> {
        let name = Path::new(OsStr::from_bytes(name));
        let folders = self.all.iter().map(|source| source.path.with_file_name(""));
        let mut places = (folders.chain(self.search.clone())).map(|it| normalized(&it.join(name)));
        let found = places.find(|path| path.is_file() && !self.seen.contains(path));
        let Some(path) = found else {
            return Ok(Err("if it is in another folder, name that with -I".into()));
        };
        if role == Role::Solution && !self.language.imports.is_code(&path) {
            let extension = self.language.imports.extensions.first().map_or("", |it| it);
            return Ok(Err(format!(
                "{} is kept from the build, since it looks like data and not like code; if it is code, end its name in .{extension}",
                name.display()
            )));
        }
        let first = self.all.len();
        self.add(path.clone(), self.shown(&path), true)?;
        self.follow_imports(first).map(Ok)
    }

    fn follow_imports(&mut self, mut next: usize) -> Result<()> {
        let imports = &self.language.imports;
        while let Some(source) = self.all.get(next) {
            let in_place = source.is_read_in_place;
            for named in imports.named(&source.text, &source.path, &self.search) {
                let Named { path, .. } = &named;
                if !self.seen.contains(path)
                    && imports.is_code(path)
                    && !imports.is_standalone(path)
                {
                    self.add(path.clone(), self.shown(path), true)?;
                }
                if (in_place || named.by_absolute_path)
                    && let Some(source) = self.all.iter_mut().find(|it| it.path == *path)
                {
                    source.is_read_in_place = true;
                }
            }
            next += 1;
        }
        Ok(())
    }

    fn add(&mut self, path: PathBuf, shown: PathBuf, is_code: bool) -> Result<&mut Source> {
        ensure!(
            shown.metadata().map_or(0, |file| file.len()) <= MAX_SOURCE_BYTES,
            "{} is larger than the limit of 16 MiB for a source file",
            escape::path(&shown)
        );
        let mut text = files::read(&shown)?;
        self.bytes += text.len();
        ensure!(
            self.bytes <= MAX_TOTAL_BYTES,
            "its files are larger than the limit of 256 MiB for a program"
        );
        if is_code {
            clean(&mut text, self.language);
        }
        self.seen.insert(path.clone());
        Ok(self.all.push_mut(Source {
            path,
            shown,
            text,
            is_compiled: false,
            is_read_in_place: false,
        }))
    }

    /// How the user would name the file at `path`.
    fn shown(&self, path: &Path) -> PathBuf {
        let here = std::env::current_dir().unwrap_or_default();
        match path.strip_prefix(&self.folder) {
            Ok(rest) => self.shown_folder.join(rest),
            Err(_) => {
                let relative = pathdiff::diff_paths(path, here);
                let is_shorter = |it: &PathBuf| it.as_os_str().len() < path.as_os_str().len();
                relative.filter(is_shorter).unwrap_or(path.into())
            }
        }
    }

    pub fn main(&self) -> &Source {
        &self.all[0]
    }

    /// Whether `source` came from an include folder, and is not among the program's own files.
    pub fn is_library(&self, source: &Source) -> bool {
        let is_own = |folder: &PathBuf| {
            self.folder.starts_with(folder) && source.path.starts_with(&self.folder)
        };
        (self.search[1..].iter()).any(|folder| source.path.starts_with(folder) && !is_own(folder))
    }

    /// The include folders that hold one of the sources.
    pub fn include(&self) -> impl Iterator<Item = &PathBuf> {
        let is_used = |folder: &&PathBuf| self.all.iter().any(|it| it.path.starts_with(folder));
        self.search[1..].iter().filter(is_used)
    }

    /// The deepest folder that holds everything. Copies are laid out from there, so a build is
    /// the same wherever the user keeps the files.
    pub fn root(&self) -> PathBuf {
        let paths = self.all.iter().map(|source| &source.path);
        let paths: Vec<_> = paths.chain(self.include()).collect();
        let holds_all = |folder: &&Path| paths.iter().all(|path| path.starts_with(folder));
        let root = self.folder.ancestors().find(holds_all);
        root.unwrap_or(Path::new("/")).into()
    }

    /// `path` as a compiler finds it from where it starts.
    pub fn relative(&self, path: &Path) -> PathBuf {
        let relative = pathdiff::diff_paths(path, &self.folder).unwrap_or_default();
        // A compiler could take some names for options.
        match relative.as_os_str().as_bytes().first() {
            None | Some(b'-' | b'@' | b'+') => Path::new(".").join(relative),
            _ => relative,
        }
    }
}

fn with_constant(text: &[u8], name: &str, value: &str) -> Result<Vec<u8>> {
    let placeholder = regex::bytes::Regex::new(&regex::escape(&format!("{{{{{name}}}}}")))?;
    let value = regex::bytes::NoExpand(value.as_bytes());
    Ok(placeholder.replace_all(text, value).into())
}

fn is_utf16(text: &[u8]) -> bool {
    matches!(text, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

fn clean(text: &mut Vec<u8>, language: &Language) {
    if text.starts_with(files::BOM) {
        text.drain(..files::BOM.len());
    }
    if str::from_utf8(text).is_err() && !is_utf16(text) {
        let pattern = language.any_encoding.as_ref();
        let keep = pattern.is_some_and(|pattern| pattern.regex().is_match(text));
        defuse_legacy_encoding(text, keep);
    }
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
