//! What a language must supply.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::build_dir::BuildDir;
use super::toolchain::{Finder, Toolchain};
use crate::exec::{Command, Limits};

pub const MIB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Solution,
    /// The user's generator, reference, checker or validator. It may fork and read its folder.
    Helper,
}

pub trait Language: Sync {
    fn extensions(&self) -> &'static [&'static str];

    fn runtime(&self) -> &'static Runtime;

    fn toolchain(&self, finder: &Finder) -> Result<Toolchain>;

    /// All that decides what [`Language::compile`] makes, beside the sources and the toolchain.
    fn flags(&self) -> String;

    /// Files that `text` may need, relative to its folder. Those that exist are built with it.
    fn imports(&self, _text: &[u8], _role: Role) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Whether a file that `imports` named, with its links resolved, is code and not data.
    fn may_import(&self, path: &Path) -> bool {
        has_extension(path, self.extensions())
    }

    /// Whether the compiler takes `text` though it is not UTF-8.
    fn reads_any_encoding(&self, _text: &[u8]) -> bool {
        false
    }

    /// A program that must build. If it doesn't, the toolchain is at fault.
    fn empty_program(&self) -> &'static str;

    fn compile(&self, shop: &BuildDir) -> Result<Compiled>;

    fn command(&self, build: &Build) -> Command;

    /// The same language built with sanitizers, if it has them.
    fn sanitized(&self) -> Option<&'static dyn Language> {
        None
    }
}

/// The product, or the compiler's message.
pub type Compiled = Result<Product, String>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Product {
    /// The language as reports name it, with the standard that was used.
    pub label: String,
    /// What to start: a file in the output folder, or a class.
    pub start: String,
}

/// A finished build.
pub struct Build<'a> {
    pub toolchain: &'a Toolchain,
    pub folder: &'a Path,
    pub start: &'a str,
    /// The user's file, as an absolute path.
    pub original: &'a Path,
    pub role: Role,
}

/// How a language's programs behave while they run.
pub struct Runtime {
    /// A factor on the problem's time limit, and an addition.
    pub time: (u32, Duration),
    /// The same for memory.
    pub memory: (u64, u64),
    pub starts_slowly: bool,
    pub sanitized: bool,
    /// What a program prints as it dies for lack of memory.
    pub out_of_memory: &'static [&'static str],
    /// What it prints as it dies for lack of stack.
    pub out_of_stack: &'static [&'static str],
    /// Adds what depends on the limits.
    pub fit: Option<fn(Command, Limits) -> Command>,
}

pub const NATIVE: Runtime = Runtime {
    time: (1, Duration::ZERO),
    memory: (1, 0),
    starts_slowly: false,
    sanitized: false,
    out_of_memory: &["std::bad_alloc", "memory allocation of "],
    out_of_stack: &["has overflowed its stack"],
    fit: None,
};

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}
