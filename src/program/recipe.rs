//! What goes into a build, and what comes out of it.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::cache::Key;
use super::hard_limits;
use super::language::Language;
use super::sources::Sources;
use super::toolchain::Toolchain;
use crate::exec::Runner;

/// The folders of an entry: the copies, what the program needs, and what only the build does.
pub const COPIES: &str = "src";
pub const OUTPUT: &str = "out";
pub const OBJECTS: &str = "obj";
/// The name of a compiled executable.
pub const EXECUTABLE: &str = "program";

/// All that decides what a build makes.
pub struct Recipe<'a> {
    pub language: &'static Language,
    pub toolchain: &'a Toolchain,
    pub sources: &'a Sources,
    pub define: &'a [String],
}

/// What the cache keeps about a build, beside its files.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Product {
    /// The language as reports name it, with the standard that was used.
    pub label: String,
    /// The main file's copy, from where compilers start.
    pub main: String,
    pub class: Option<String>,
    /// Whether the driver for warm runs is linked in.
    pub has_driver: bool,
    /// The folder's path at the time, which debugging information still holds.
    pub built_in: OsString,
    /// The compiler's lines that nearly always mean a fault.
    pub warnings: String,
    /// The files other than copies that the compiler read, and a hash of their stamps.
    pub dependencies: Vec<OsString>,
    pub stamps: String,
}

impl<'a> Recipe<'a> {
    pub fn new(
        language: &'static Language,
        toolchain: &'a Toolchain,
        sources: &'a Sources,
        define: &'a [String],
    ) -> Self {
        Recipe {
            language,
            toolchain,
            sources,
            define,
        }
    }

    pub fn key(&self, runner: &Runner) -> Key {
        let mut key = Key::default();
        key.add(env!("CARGO_PKG_VERSION"))
            .add(&self.language.definition)
            .add(self.define.join("\0"));
        self.toolchain.add_to(&mut key);
        if let Some(driver) = self.language.driver().filter(|it| it.is_linked()) {
            key.add(driver.source().1);
        }
        // An unconfined compiler can have read what a confined one may not.
        key.add(
            [
                runner.confines(),
                self.sources.is_folder,
                self.links_big_stack(),
            ]
            .map(u8::from),
        );
        let root = self.sources.root();
        for folder in self.sources.include().chain([&self.sources.folder]) {
            key.add(
                folder
                    .strip_prefix(&root)
                    .unwrap_or(folder)
                    .as_os_str()
                    .as_bytes(),
            );
        }
        for source in &self.sources.all {
            key.add(self.sources.relative(&source.path).as_os_str().as_bytes())
                .add(&source.text);
        }
        key
    }

    /// Whether the program gets `big_stack.c`.
    pub fn links_big_stack(&self) -> bool {
        cfg!(target_os = "linux")
            && hard_limits::stack_below(u64::MAX).is_some()
            && self.language.link.iter().any(|it| it.mentions("bigstack"))
    }

    /// Where the copy of `path` is, in a build that is in `build`.
    pub fn copy_of(&self, path: &Path, build: &Path) -> PathBuf {
        let inner = path.strip_prefix(self.sources.root()).unwrap_or(path);
        build.join(COPIES).join(inner)
    }
}
