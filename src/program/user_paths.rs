//! Turning the names that tools give to copies in the cache back into the user's own paths.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, MatchKind};

use super::cache::ENTRY_NAME;
use super::imports::normalized;
use super::recipe::{COPIES, EXECUTABLE, OUTPUT, Product, Recipe};

#[derive(Default)]
pub struct UserPaths {
    /// A name and what it stands for. An earlier pair wins.
    names: Vec<(PathBuf, PathBuf)>,
    finder: OnceLock<Option<AhoCorasick>>,
    /// The user's files, by their paths without `.` and `..`.
    files: HashMap<PathBuf, PathBuf>,
    folder: PathBuf,
    /// The cache's folder, which holds other builds' files too, such as a precompiled header.
    cache: PathBuf,
}

impl UserPaths {
    /// For a build that is now in the folder `entry`.
    pub fn new(recipe: &Recipe, product: &Product, entry: &Path) -> UserPaths {
        let sources = recipe.sources;
        let main = &sources.main().shown;
        let mut relative = vec![(PathBuf::from(&product.main), main)];
        relative.extend(
            sources
                .all
                .iter()
                .map(|it| (sources.relative(&it.path), &it.shown)),
        );
        let mut names = Vec::new();
        for build in [Path::new(&product.built_in), entry] {
            let folder = recipe.copy_of(&sources.folder, build);
            for (name, shown) in &relative {
                let copy = folder.join(name);
                let dotted = folder.join(".").join(name);
                names.extend([normalized(&copy), copy, dotted].map(|it| (it, (*shown).clone())));
            }
            // What is left names a file that is not there, or one of the build's own.
            names.extend([
                (folder.join(""), sources.shown_folder.join("")),
                (
                    folder.components().collect(),
                    Path::new(".").join(&sources.shown_folder),
                ),
                (build.join(COPIES).join(""), sources.root().join("")),
                (build.join(OUTPUT).join(EXECUTABLE), main.with_extension("")),
                (build.join(OUTPUT).join(""), PathBuf::new()),
                (build.join(""), PathBuf::new()),
                (build.into(), ".".into()),
            ]);
        }
        for (name, shown) in relative {
            // A trace of the Java machine has no folders.
            let bare = name
                .file_name()
                .filter(|_| recipe.language.starts_a_class());
            let forms = [Path::new(".").join(&name), name.clone()];
            let forms = forms.into_iter().chain(bare.map(PathBuf::from));
            names.extend(forms.map(|form| (form, shown.clone())));
        }
        let cache = entry.with_file_name("");
        names.push((cache.clone(), PathBuf::new()));
        let mut files = HashMap::new();
        // When a library's check fails, the line to see is the one that called it.
        for source in sources.all.iter().filter(|it| !sources.is_library(it)) {
            // A helper runs from its own file, under its absolute path.
            for path in [&source.shown, &source.path] {
                files.insert(normalized(path), source.shown.clone());
            }
        }
        UserPaths {
            names,
            files,
            cache,
            folder: sources.shown_folder.clone(),
            finder: OnceLock::new(),
        }
    }

    /// `text` with the user's paths in place of those of the copies.
    pub fn rewrite(&self, text: &[u8]) -> Vec<u8> {
        let finder = self.finder.get_or_init(|| {
            let names = self
                .names
                .iter()
                .map(|(name, _)| name.as_os_str().as_bytes());
            let mut builder = AhoCorasick::builder();
            builder
                .match_kind(MatchKind::LeftmostLongest)
                .build(names)
                .ok()
        });
        let (mut rewritten, mut done) = (Vec::new(), 0);
        for found in finder.iter().flat_map(|finder| finder.find_iter(text)) {
            let (name, shown) = &self.names[found.pattern()];
            let (before, after) = (&text[done..found.start()], &text[found.end()..]);
            if name.is_absolute() || stands_alone(&text[..found.start()], after) {
                rewritten.extend(before.strip_suffix(b"file://").unwrap_or(before));
                rewritten.extend(shown.as_os_str().as_bytes());
                done = found.end();
                if *name == self.cache {
                    let is_entry = |byte: &&u8| byte.is_ascii_hexdigit() || **byte == b'/';
                    done += after
                        .iter()
                        .take(ENTRY_NAME + 1)
                        .take_while(is_entry)
                        .count();
                }
            }
        }
        rewritten.extend(&text[done..]);
        rewritten
    }

    /// The user's file that `name`, from a rewritten text, stands for.
    pub fn own_file(&self, name: &[u8]) -> Option<&Path> {
        let name = Path::new(OsStr::from_bytes(name));
        let forms = [normalized(name), normalized(&self.folder.join(name))];
        forms.iter().find_map(|form| Some(&**self.files.get(form)?))
    }
}

/// Whether a relative name between `before` and `after` is a whole path, given as a place.
fn stands_alone(before: &[u8], after: &[u8]) -> bool {
    let starts = before.last().is_none_or(|byte| b" \t\n\"'(".contains(byte));
    let is_place = matches!(after, [b':', ..] | [b'(', b'0'..=b'9', ..]);
    starts && (is_place || after.starts_with(b"\", line"))
}
