//! Building a submission, or finding its build in the cache.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, ensure};

use super::cache::Cache;
use super::compile::{cached_or_compiled, rule_out_the_machine};
use super::language::{Language, Role};
use super::recipe::Recipe;
use super::refusal::first_error;
use super::runnable::Program;
use super::settings::Settings;
use super::sources::Sources;
use super::submission::Submission;
use super::toolchain::{Finder, on_path};
use super::{hard_limits, sanitizer, start};
use crate::escape;
use crate::exec::{NamedFiles, Runner};

pub enum Built {
    Ready(Program),
    /// The compiler's message.
    Failed(String),
}

/// Why there is no sanitized build. Its text fits after "because".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoSanitizer {
    #[error("its language has no sanitizers")]
    NotInLanguage,
    #[error("it does not build with sanitizers: {0}")]
    DoesNotBuild(String),
    #[error("{0}")]
    NotOnThisMachine(String),
}

/// What the command line says about builds.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    pub include: Vec<PathBuf>,
    pub define: Vec<String>,
    /// Wins among the languages that share an extension.
    pub language: Option<String>,
    /// Solutions read `NAME.in` and write `NAME.out`.
    pub file_io: Option<String>,
}

/// Whether `path` is named like a source file in a language that firedrill builds. If the
/// settings are broken, any file may be, and building it reports them.
pub fn is_source(path: &Path) -> bool {
    Settings::get().map_or(true, |settings| !settings.languages_of(path).is_empty())
}

/// Changes when a file is saved. `None` if it is not there.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}

#[derive(Default)]
pub struct Builder {
    options: BuildOptions,
    cache: OnceLock<Result<Cache>>,
    finder: Finder,
    files_read: Mutex<BTreeMap<PathBuf, Stamp>>,
}

impl Builder {
    pub fn new(options: BuildOptions) -> Result<Builder> {
        hard_limits::raise_soft_limits();
        let settings = Settings::get()?;
        if let Some(id) = &options.language {
            settings.language(id)?;
        }
        for folder in &options.include {
            ensure!(
                folder.is_dir(),
                "-I {} is not a folder",
                escape::path(folder)
            );
        }
        Ok(Builder {
            options,
            ..Builder::default()
        })
    }

    /// Builds a file, or a folder as one program. An error is never the program's fault: the file
    /// or the compiler is missing, or the disk is full.
    pub fn build(&self, runner: &Runner, path: &Path, role: Role) -> Result<Built> {
        self.build_submission(runner, &Submission::of(path), role)
    }

    pub fn build_submission(
        &self,
        runner: &Runner,
        submission: &Submission,
        role: Role,
    ) -> Result<Built> {
        let path = &submission.path;
        self.note_read([path]);
        let built = match self.language_of(submission)? {
            Some(language) => self.build_as(runner, submission, language, role),
            None => start::as_it_is(runner, &self.finder, path).map(Built::Ready),
        };
        crate::interrupt::check()?;
        let folder = Path::new(".").join(submission.folder());
        Ok(match built.with_context(|| cannot_build(path))? {
            Built::Ready(program) if role == Role::Helper => {
                Built::Ready(program.into_helper(&folder))
            }
            Built::Ready(program) => Built::Ready(self.with_named_files(program, false)),
            failed => failed,
        })
    }

    /// `program` with the files that `--file-io` names. If they are `optional`, it may use
    /// standard input and output instead.
    pub fn with_named_files(&self, program: Program, optional: bool) -> Program {
        let files = self.options.file_io.clone();
        let files = files.map(|name| NamedFiles { name, optional });
        program.with_command(|command| command.with_named_files(files))
    }

    /// Whether the compiler of the language with the key `id` is on the `PATH`.
    pub fn is_installed(&self, id: &str) -> bool {
        let language = Settings::get().and_then(|settings| settings.language(id));
        language.is_ok_and(|language| on_path(&language.compiler.0).is_some())
    }

    /// The key of the language that `submission` would be built in, such as `cpp`.
    pub fn language_id(&self, submission: &Submission) -> Result<Option<&'static str>> {
        Ok(self.language_of(submission)?.map(|language| &*language.id))
    }

    /// The file of `submission` and those that its text imports, found without building it.
    pub fn own_files(&self, submission: &Submission) -> Result<Vec<PathBuf>> {
        let read = |language| {
            Sources::read(
                submission,
                language,
                &self.include(Settings::get()?, language),
            )
        };
        Ok(match self.language_of(submission)?.map(read).transpose()? {
            Some(Ok(sources)) => sources.all.into_iter().map(|source| source.shown).collect(),
            _ => vec![submission.path.clone()],
        })
    }

    fn language_of(&self, submission: &Submission) -> Result<Option<&'static Language>> {
        submission.find_language(self.options.language.as_deref())
    }

    /// The solution at `path` with sanitizers, which are known to start on this machine.
    pub fn sanitized(&self, runner: &Runner, path: &Path) -> Result<Result<Program, NoSanitizer>> {
        let submission = Submission::of(path);
        let language = self.language_of(&submission)?;
        let Some(language) = language.and_then(|it| it.sanitized.as_deref()) else {
            return Ok(Err(NoSanitizer::NotInLanguage));
        };
        let build = || {
            let toolchain = self.finder.toolchain(runner, language)?;
            if let Some(why) = sanitizer::why_unusable(runner, self.cache()?, &toolchain, language)?
            {
                return Ok(Err(NoSanitizer::NotOnThisMachine(why)));
            }
            anyhow::Ok(
                match self.build_as(runner, &submission, language, Role::Solution)? {
                    Built::Ready(program) => Ok(self.with_named_files(program, false)),
                    Built::Failed(said) => {
                        Err(NoSanitizer::DoesNotBuild(first_error(said.as_bytes())))
                    }
                },
            )
        };
        let built = build();
        crate::interrupt::check()?;
        built.with_context(|| cannot_build(path))
    }

    /// The files that builds have depended on since the last [`Builder::forget_files`], each as
    /// it was then.
    pub fn files_read(&self) -> BTreeMap<PathBuf, Stamp> {
        self.files_read.lock().unwrap().clone()
    }

    pub fn forget_files(&self) {
        self.files_read.lock().unwrap().clear();
    }

    pub fn note_read(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        let mut files = self.files_read.lock().unwrap();
        for path in paths {
            let path = path.as_ref();
            files.entry(path.into()).or_insert_with(|| stamp(path));
        }
    }

    /// The folder of the build cache.
    pub fn cache_folder(&self) -> Result<&Path> {
        Ok(self.cache()?.root())
    }

    pub(super) fn cache(&self) -> Result<&Cache> {
        let cache = self.cache.get_or_init(Cache::open).as_ref();
        cache.map_err(|error| anyhow!("{error:#}"))
    }

    fn build_as(
        &self,
        runner: &Runner,
        submission: &Submission,
        language: &'static Language,
        role: Role,
    ) -> Result<Built> {
        let (settings, language) = match role {
            Role::Solution => (Settings::get()?, language),
            Role::Helper => {
                let settings = Settings::for_helper(&submission.path)?;
                (settings, settings.language(&language.id)?)
            }
        };
        let (cache, include) = (self.cache()?, self.include(settings, language));
        let mut sources = match Sources::read(submission, language, &include)? {
            Ok(sources) => sources,
            Err(message) => return Ok(Built::Failed(message)),
        };
        let toolchain = self.finder.toolchain(runner, language)?;
        let define = [&*settings.define, &self.options.define].concat();
        loop {
            self.note_read(sources.all.iter().map(|source| &source.shown));
            // A header that a macro names is found only by failing, which need happen only once.
            let mut lack_key = Recipe::new(language, &toolchain, &sources, &define).key(runner);
            lack_key.add("lacked");
            if let Some((_, name)) = cache.get::<Vec<u8>>(&lack_key)
                && sources.add_missing(&name, role)?.is_ok()
            {
                continue;
            }
            let recipe = Recipe::new(language, &toolchain, &sources, &define);
            let refusal = match cached_or_compiled(runner, cache, &recipe)? {
                Ok((entry, mut product)) => {
                    self.note_read(&product.dependencies);
                    if submission.entry.is_some() && language.starts_a_class() {
                        product.class.clone_from(&submission.entry);
                    }
                    // A helper's own files are not what runs if others were laid over them.
                    let is_as_written =
                        submission.include.is_none() && submission.constants.is_empty();
                    let role = if is_as_written { role } else { Role::Solution };
                    return Ok(Built::Ready(start::program(&recipe, entry, product, role)));
                }
                Err(refusal) => refusal,
            };
            let mut missing = language
                .imports
                .missing
                .iter()
                .flat_map(|it| it.groups(&refusal.said));
            let note = match missing.next() {
                Some(name) => {
                    self.note_read([sources.folder.join(&*String::from_utf8_lossy(name))]);
                    match sources.add_missing(name, role)? {
                        Ok(()) => {
                            cache.put(&lack_key, cache.draft()?, name.to_vec())?;
                            continue;
                        }
                        Err(note) => self
                            .other_language_note(runner, submission, language, role)
                            .or(Some(note)),
                    }
                }
                None => {
                    rule_out_the_machine(runner, cache, &recipe, &refusal)?;
                    self.other_language_note(runner, submission, language, role)
                }
            };
            let note = note.map_or(String::new(), |note| format!("\nnote: {note}"));
            return Ok(Built::Failed(refusal.message(&submission.path) + &note));
        }
    }

    /// The folders that imports are looked for in, as a compiler orders them.
    fn include(&self, settings: &Settings, language: &Language) -> Vec<PathBuf> {
        let mut folders = [&*self.options.include, &settings.include].concat();
        for list in language.imports.variables.iter().flat_map(std::env::var_os) {
            folders.extend(std::env::split_paths(&list));
        }
        folders.iter().flat_map(|it| it.canonicalize()).collect()
    }

    fn other_language_note(
        &self,
        runner: &Runner,
        submission: &Submission,
        language: &Language,
        role: Role,
    ) -> Option<String> {
        let other = Settings::get()
            .ok()?
            .language(language.mistaken_for.as_ref()?)
            .ok()?;
        let is_worth_trying = other.mistaken_for.is_none() && !submission.is_folder();
        let built = is_worth_trying.then(|| self.build_as(runner, submission, other, role))?;
        let (name, extension) = (&other.name, &other.extensions[0]);
        matches!(built, Ok(Built::Ready(_)))
            .then(|| format!("this builds as {name}; end its name in .{extension}"))
    }
}

fn cannot_build(path: &Path) -> String {
    format!("cannot build {}", escape::path(path))
}
