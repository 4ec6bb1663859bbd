//! Which local files a source names, and which of them are code that a build may see.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::language::{Imports, MIB, has_extension};

pub const MAX_SOURCE_BYTES: u64 = 16 * MIB;

/// What tests and answers are called. Such a file is never code, whatever it holds.
const DATA: &[&str] = &[
    "a", "ans", "answer", "exp", "expected", "in", "input", "ok", "out", "output", "res", "sol",
];

/// The same for files such as `output1.txt`, `O.1` and `out/7`.
static DATA_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let name = r"(?i)/(?:(?:input|output|answer|expected)[^/]*|(?:in|out|ans|i|o)(?:[^a-z/][^/]*)?|\d[^/]*)$";
    let folder = r"(?i)/(?:in|out|inputs?|outputs?|answers?)/[^/]*$";
    Regex::new(&format!("(?-u){name}|{folder}")).expect("the pattern is fixed")
});

/// A file that a source may mean.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Named {
    pub path: PathBuf,
    /// The source gave its whole path, so a copy elsewhere would not be found.
    pub by_absolute_path: bool,
}

impl Imports {
    /// The files that `text`, which is the file `from`, names. `folders` is where to look besides
    /// its own. Naming too many does no harm, since the compiler opens only those that it needs.
    pub fn named(&self, text: &[u8], from: &Path, folders: &[PathBuf]) -> BTreeSet<Named> {
        let mut found = BTreeSet::new();
        let own = from.with_file_name("");
        for name in self.paths.iter().flat_map(|paths| paths.groups(text)) {
            let name = Path::new(OsStr::from_bytes(name));
            for folder in std::iter::once(&own).chain(folders) {
                let path = normalized(&folder.join(name));
                let files = match path.is_file() {
                    true => vec![path],
                    // JavaScript leaves out the extension.
                    false if self.index.is_some() => self.module_files(&path),
                    false => continue,
                };
                found.extend(files.into_iter().map(|path| Named {
                    path,
                    by_absolute_path: name.is_absolute(),
                }));
            }
        }
        // Rust looks for the modules of `a.rs` in `a/`, and Python can climb out of a package.
        let stem = from.with_extension("");
        let is_inside = |folder: &&Path| folders.iter().any(|top| folder.starts_with(top));
        let packages = own.ancestors().skip(1).take_while(is_inside);
        let bases: BTreeSet<&Path> = (folders.iter().map(PathBuf::as_path))
            .chain([&*own, &*stem])
            .chain(packages)
            .collect();
        let statements: BTreeSet<_> = self.modules.iter().flat_map(|it| it.groups(text)).collect();
        for statement in statements {
            let is_sign =
                |&byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric() && byte != b'_';
            let words: Vec<_> = statement
                .split(is_sign)
                .filter(|it| !it.is_empty())
                .collect();
            for base in &bases {
                self.add_modules(base, &words, &mut found);
            }
        }
        found
    }

    /// Follows each of `words` from `folder`, and the words after it into a package.
    fn add_modules(&self, folder: &Path, words: &[&[u8]], found: &mut BTreeSet<Named>) {
        // In `from math import gcd`, only a package `math` could hold a `gcd.py` that is meant.
        let names = words.iter().position(|&word| word == b"import");
        let end = names.filter(|&at| at > 0).unwrap_or(words.len());
        for (at, word) in words[..end].iter().enumerate() {
            let module = folder.join(OsStr::from_bytes(word));
            found.extend(self.module_files(&module).into_iter().map(|path| Named {
                path,
                by_absolute_path: false,
            }));
            // A link to the folder itself would be followed once for each subset of the words.
            let is_below =
                |real: PathBuf| folder.canonicalize().is_ok_and(|it| !it.starts_with(real));
            if module.is_dir() && module.canonicalize().is_ok_and(is_below) {
                self.add_modules(&module, &words[at + 1..], found);
            }
        }
    }

    fn module_files(&self, module: &Path) -> Vec<PathBuf> {
        let files = self
            .extensions
            .iter()
            .map(|it| module.with_added_extension(it));
        let index = self.index.iter().map(|index| module.join(index));
        files.chain(index).filter(|file| file.is_file()).collect()
    }

    pub fn is_standalone(&self, path: &Path) -> bool {
        let marks = |text: Vec<u8>| self.standalone.iter().any(|it| it.regex().is_match(&text));
        self.standalone.is_some() && std::fs::read(path).is_ok_and(marks)
    }

    /// Whether `path` is code and not somebody's data, by its real name or else by what it holds.
    pub fn is_code(&self, path: &Path) -> bool {
        let Ok(real) = path.canonicalize() else {
            return false;
        };
        if has_extension(&real, &self.extensions) {
            return true;
        } else if DATA_NAME.is_match(real.as_os_str().as_bytes()) {
            return false;
        }
        let is_hidden = real
            .file_name()
            .is_some_and(|it| it.as_bytes().starts_with(b"."));
        let is_small = |file: std::fs::Metadata| file.len() <= MAX_SOURCE_BYTES;
        !is_hidden
            && !has_extension(&real, DATA)
            && real.metadata().is_ok_and(is_small)
            && self.code.as_ref().is_some_and(|code| {
                let text = std::fs::read(&real).unwrap_or_default();
                !text.contains(&0) && code.regex().is_match(&text)
            })
    }
}

/// `path` without `.`, and without `..` except at its start.
pub fn normalized(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match (part, normal.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(normal.pop()),
            _ => normal.push(part),
        }
    }
    normal
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::program::settings::Settings;

    #[test]
    fn a_name_from_a_library_is_no_local_module() {
        let dir = tempfile::tempdir().unwrap();
        std::fs::create_dir(dir.path().join("own")).unwrap();
        for file in ["gcd.py", "own/gcd.py"] {
            std::fs::write(dir.path().join(file), "").unwrap();
        }
        let python = Settings::get().unwrap().language("python").unwrap();
        for (source, meant) in [
            ("from math import gcd", None),
            ("from . import gcd", Some("gcd.py")),
            ("import math, gcd", Some("gcd.py")),
            ("from own import gcd", Some("own/gcd.py")),
        ] {
            let named = (python.imports).named(source.as_bytes(), &dir.path().join("a.py"), &[]);
            let paths = Vec::from_iter(named.into_iter().map(|it| it.path));
            assert_eq!(paths, Vec::from_iter(meant.map(|it| dir.path().join(it))));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        /// Copies are laid out by these paths, so one that climbs would land outside the build.
        #[test]
        fn a_normalized_absolute_path_never_climbs(path in r"(/(a|b|\.|\.\.|)){1,12}") {
            let normal = normalized(Path::new(&path));
            prop_assert!(normal.is_absolute());
            prop_assert!(normal.components().all(|part| part != Component::ParentDir));
            prop_assert_eq!(normalized(&Path::new(&path).join("c/..")), normal);
        }
    }
}
