//! Building a file, or finding its build in the cache.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::build_dir::{BuildDir, OUTPUT};
use super::cache::{Cache, Draft, Entry, Key};
use super::language::{Build, Compiled, Language, MIB, Product, Role};
use super::sanitizer::Reports;
use super::sources::{Source, Sources};
use super::toolchain::{Finder, Toolchain};
use super::{Program, executable, languages};
use crate::escape;
use crate::exec::Runner;

pub enum Built {
    Ready(Program),
    /// The compiler's message.
    Failed(String),
}

/// Whether `path` is named like a source file in a language that firedrill builds.
pub fn is_source(path: &Path) -> bool {
    languages::of(path).is_some()
}

#[derive(Default)]
pub struct Builder {
    cache: OnceLock<Result<Cache>>,
}

impl Builder {
    pub fn new() -> Builder {
        Builder::default()
    }

    /// An error is never the program's fault: the file or the compiler is missing, or the disk
    /// is full.
    pub fn build(&self, runner: &Runner, path: &Path, role: Role) -> Result<Built> {
        let file = locate(path)?;
        let finder = self.finder(runner)?;
        let built = match languages::of(path) {
            Some(language) => build(&finder, &file, language, role),
            None => executable::prepare(&finder, &file).map(Built::Ready),
        };
        let built = built.with_context(|| format!("cannot build {}", escape::path(path)));
        crate::interrupt::check()?;
        Ok(match built? {
            Built::Ready(program) if role == Role::Helper => Built::Ready(
                program.with_command(|command| command.forking().readable(file.with_file_name(""))),
            ),
            built => built,
        })
    }

    /// `None` if the language has no sanitizers, or they are not installed.
    pub fn build_sanitized(&self, runner: &Runner, path: &Path) -> Result<Option<Program>> {
        let Some(language) = languages::of(path).and_then(Language::sanitized) else {
            return Ok(None);
        };
        let built = build(
            &self.finder(runner)?,
            &locate(path)?,
            language,
            Role::Solution,
        );
        crate::interrupt::check()?;
        match built.with_context(|| format!("cannot build {}", escape::path(path)))? {
            Built::Ready(program) => Ok(Some(program)),
            Built::Failed(_) => Ok(None),
        }
    }

    fn finder<'a>(&'a self, runner: &'a Runner) -> Result<Finder<'a>> {
        let cache = self.cache.get_or_init(Cache::open).as_ref();
        let cache = cache.map_err(|error| anyhow!("{error:#}"))?;
        Ok(Finder { runner, cache })
    }
}

/// The absolute path of a file, under the name that the user gave it.
fn locate(path: &Path) -> Result<PathBuf> {
    let locate = || {
        ensure!(path.metadata()?.is_file(), "it is not a file");
        let path = std::path::absolute(path)?;
        let folder = path.with_file_name("").canonicalize()?;
        Ok(folder.join(path.file_name().unwrap_or_default()))
    };
    locate().with_context(|| format!("cannot read {}", escape::path(path)))
}

fn build(finder: &Finder, file: &Path, language: &dyn Language, role: Role) -> Result<Built> {
    let sources = Sources::read(file, language, role)?;
    let files = sources.names();
    if sources.main().is_utf16() {
        return Ok(Built::Failed(format!(
            "{} is in UTF-16; save it as UTF-8",
            files[0]
        )));
    }
    let toolchain = language.toolchain(finder)?;
    let job = Job {
        finder,
        language,
        toolchain: &toolchain,
    };
    let (entry, product) = match job.cached_or_compiled(&sources)? {
        Ok(found) => found,
        Err(message) => return Ok(Built::Failed(message + &sources.note())),
    };
    let command = language.command(&Build {
        toolchain: &toolchain,
        folder: &entry.folder.join(OUTPUT),
        start: &product.start,
        original: file,
        role,
    });
    Ok(Built::Ready(Program {
        command,
        label: product.label,
        runtime: language.runtime(),
        has_sanitizer: language.sanitized().is_some(),
        reports: language
            .runtime()
            .sanitized
            .then(|| Arc::new(Reports::new(files))),
        _entry: Some(Arc::new(entry)),
    }))
}

struct Job<'a> {
    finder: &'a Finder<'a>,
    language: &'a dyn Language,
    toolchain: &'a Toolchain,
}

impl Job<'_> {
    fn cached_or_compiled(&self, sources: &Sources) -> Result<Result<(Entry, Product), String>> {
        let cache = self.finder.cache;
        let mut key = Key::default();
        key.add(env!("CARGO_PKG_VERSION"))
            .add(self.language.flags());
        key.add_stamp(&self.toolchain.program);
        // An unconfined compiler can have read files that the key does not cover.
        key.add([u8::from(self.finder.runner.confines())]);
        for source in &sources.all {
            key.add(source.path.as_os_str().as_encoded_bytes())
                .add(&source.text);
        }
        if let Some(found) = cache.get(&key) {
            return Ok(Ok(found));
        }
        let draft = cache.draft()?;
        Ok(match self.compile(sources, &draft)? {
            Ok(product) => Ok((cache.put(&key, draft, &product)?, product)),
            Err(message) => {
                self.rule_out_the_machine(&draft)?;
                Err(message)
            }
        })
    }

    fn compile(&self, sources: &Sources, draft: &Draft) -> Result<Compiled> {
        let cannot_write = || self.finder.cache.cannot_write();
        let shop = BuildDir::new(self.finder.runner, self.toolchain, sources, draft.folder());
        let shop = shop.with_context(cannot_write)?;
        let compiled = self.language.compile(&shop)?;
        shop.finish().with_context(cannot_write)?;
        Ok(compiled)
    }

    /// A compiler's words cannot tell a full disk or a broken installation from a bad program,
    /// since a program can make it say anything. Trying them can.
    fn rule_out_the_machine(&self, draft: &Draft) -> Result<()> {
        let cache = self.finder.cache;
        for folder in [draft.folder(), &std::env::temp_dir()] {
            let tried = tempfile::tempfile_in(folder).and_then(|mut file| {
                std::io::copy(
                    &mut std::io::Read::take(std::io::repeat(1), 8 * MIB),
                    &mut file,
                )
            });
            tried.with_context(|| format!("cannot write in {}", escape::path(folder)))?;
        }
        if self.language.runtime().sanitized {
            return Ok(());
        }
        let empty = Sources::only(Source {
            path: format!("empty.{}", self.language.extensions()[0]).into(),
            text: self.language.empty_program().into(),
        });
        if let Err(message) = self.compile(&empty, &cache.draft()?)? {
            bail!(
                "{} cannot build even an empty program; repair it, or try --no-sandbox: {}",
                escape::path(&self.toolchain.program),
                escape::clipped(message.as_bytes(), 500)
            );
        }
        Ok(())
    }
}
