//! Building a submission, or finding its build in the cache.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, OnceLock};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::build_dir::{BuildDir, COPIES, EXECUTABLE, OUTPUT, Product, Recipe, Refusal};
use super::cache::{Cache, Entry, stamps};
use super::language::{Language, MIB, Role, says};
use super::runnable::{self, Build, Program};
use super::settings::Settings;
use super::sources::Sources;
use super::submission::Submission;
use super::toolchain::{Finder, Toolchain, on_path};
use super::user_paths::UserPaths;
use super::warmed::Warm;
use super::{executable, hard_limits};
use crate::escape;
use crate::exec::{End, Limits, NamedFiles, Runner};
use crate::warm::Driver;

const MESSAGE_LINES: usize = 40;
const MESSAGE_COLUMNS: usize = 400;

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

/// A finished build, or the compiler's words with the user's paths.
type Compiled = Result<(Entry, Product), Refusal>;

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
            None => self.executable(runner, path).map(Built::Ready),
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

    fn language_of(&self, submission: &Submission) -> Result<Option<&'static Language>> {
        submission.find_language(self.options.language.as_deref())
    }

    /// [`Builder::sanitized`] without the reason.
    pub fn build_sanitized(&self, runner: &Runner, path: &Path) -> Result<Option<Program>> {
        Ok(self.sanitized(runner, path)?.ok())
    }

    /// The solution at `path` with sanitizers, which are known to start on this machine.
    pub fn sanitized(&self, runner: &Runner, path: &Path) -> Result<Result<Program, NoSanitizer>> {
        let submission = Submission::of(path);
        let language = self.language_of(&submission)?;
        let Some(language) = language.and_then(|it| it.sanitized.as_deref()) else {
            return Ok(Err(NoSanitizer::NotInLanguage));
        };
        let build = || {
            if let Some(why) = self.why_sanitizers_fail(runner, language)? {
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

    /// Tries them on an empty program.
    fn why_sanitizers_fail(
        &self,
        runner: &Runner,
        language: &'static Language,
    ) -> Result<Option<String>> {
        const LIMITS: Limits = Limits {
            time: Duration::from_secs(10),
            memory: 512 * MIB,
            output: MIB,
        };
        let Some(sources) = Sources::empty(language) else {
            return Ok(None);
        };
        let toolchain = self.finder.toolchain(runner, language)?;
        let recipe = empty_recipe(language, &toolchain, &sources);
        let (entry, product) = match self.cached_or_compiled(runner, &recipe)? {
            Ok(built) => built,
            Err(refusal) => {
                let said = first_error(&refusal.said);
                return Ok(Some(format!(
                    "the compiler's sanitizers are not installed: {said}"
                )));
            }
        };
        let empty = program(&recipe, entry, product, Role::Solution);
        let run = runner.run(&empty.command(LIMITS), b"", LIMITS)?;
        Ok(
            (run.end != End::Exited(0)).then(|| match hard_limits::address_limit() {
                Some(limit) => format!("sanitizers cannot start under {limit}"),
                None => format!(
                    "sanitizers cannot start on this machine: {}",
                    first_error(&run.stderr)
                ),
            }),
        )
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

    fn executable(&self, runner: &Runner, path: &Path) -> Result<Program> {
        static EXECUTABLE: LazyLock<Language> = LazyLock::new(|| {
            let mut language = Language::default();
            // It was most likely built from one of the native languages.
            let native = Settings::get().into_iter().flat_map(|it| &it.languages);
            for errors in native
                .filter(|it| it.run.is_none())
                .map(|it| it.errors.clone())
            {
                language.errors.crashes.extend(errors.crashes);
                language.errors.out_of_memory.extend(errors.out_of_memory);
                language.errors.out_of_stack.extend(errors.out_of_stack);
            }
            language
        });
        let extensions = Settings::get()?.extensions();
        ensure!(!path.is_dir(), "it holds no source file ({extensions})");
        let folder = Path::new(".")
            .join(path)
            .with_file_name("")
            .canonicalize()?;
        let file = folder.join(path.file_name().unwrap_or_default());
        let build = Build {
            language: &EXECUTABLE,
            files: vec![path.into()],
            label: "executable".into(),
            paths: UserPaths::default(),
            warnings: String::new(),
            has_big_stack: false,
            places: Mutex::default(),
            warm: None,
            _entry: None,
        };
        Ok(Program::new(
            build,
            executable::command(runner, &self.finder, &file)?,
        ))
    }

    fn build_as(
        &self,
        runner: &Runner,
        submission: &Submission,
        language: &'static Language,
        role: Role,
    ) -> Result<Built> {
        let settings = Settings::get()?;
        let mut sources = match Sources::read(submission, language, &self.include(language)?)? {
            Ok(sources) => sources,
            Err(message) => return Ok(Built::Failed(message)),
        };
        let toolchain = self.finder.toolchain(runner, language)?;
        let define = [&*settings.define, &self.options.define].concat();
        loop {
            self.note_read(sources.all.iter().map(|source| &source.shown));
            let recipe = Recipe {
                language,
                toolchain: &toolchain,
                sources: &sources,
                define: &define,
            };
            let refusal = match self.cached_or_compiled(runner, &recipe)? {
                Ok((entry, mut product)) => {
                    self.note_read(&product.dependencies);
                    if submission.entry.is_some() && language.starts_a_class() {
                        product.class.clone_from(&submission.entry);
                    }
                    // A helper's own files are not what runs if others were laid over them.
                    let is_as_written =
                        submission.include.is_none() && submission.constants.is_empty();
                    let role = if is_as_written { role } else { Role::Solution };
                    return Ok(Built::Ready(program(&recipe, entry, product, role)));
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
                        Ok(()) => continue,
                        Err(note) => self
                            .other_language_note(runner, submission, language, role)
                            .or(Some(note)),
                    }
                }
                None => {
                    self.rule_out_the_machine(runner, &recipe, &refusal)?;
                    self.other_language_note(runner, submission, language, role)
                }
            };
            let note = note.map_or(String::new(), |note| format!("\nnote: {note}"));
            return Ok(Built::Failed(message(&refusal, &submission.path) + &note));
        }
    }

    /// The folders that imports are looked for in, as a compiler orders them.
    fn include(&self, language: &Language) -> Result<Vec<PathBuf>> {
        let mut folders = [&*self.options.include, &Settings::get()?.include].concat();
        for list in language.imports.variables.iter().flat_map(std::env::var_os) {
            folders.extend(std::env::split_paths(&list));
        }
        Ok(folders.iter().flat_map(|it| it.canonicalize()).collect())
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

    fn cached_or_compiled(&self, runner: &Runner, recipe: &Recipe) -> Result<Compiled> {
        let cache = self.cache()?;
        let mut key = recipe.key(runner);
        // A stale entry may be in use, so a build with newer headers gets a name of its own.
        while let Some((entry, product)) = cache.get::<Product>(&key) {
            let now = stamps(&product.dependencies);
            if now == product.stamps {
                return Ok(Ok((entry, product)));
            }
            key.add(now);
        }
        let draft = cache.draft()?;
        let root = draft.folder().to_owned();
        let mut dir = BuildDir::new(recipe, runner, cache, &root)?;
        Ok(match dir.build()? {
            Ok(()) => Ok(cache.put(&key, draft, dir.product)?),
            Err(mut refusal) => {
                refusal.said = UserPaths::new(recipe, &dir.product, &root).rewrite(&refusal.said);
                Err(refusal)
            }
        })
    }

    /// A compiler's words cannot tell a full disk or a broken installation from a bad program,
    /// since a program can make it say anything. Trying them can.
    fn rule_out_the_machine(
        &self,
        runner: &Runner,
        recipe: &Recipe,
        refusal: &Refusal,
    ) -> Result<()> {
        for folder in [self.cache()?.draft()?.folder(), &std::env::temp_dir()] {
            let tried = tempfile::tempfile_in(folder).and_then(|mut file| {
                let mut filler = std::io::Read::take(std::io::repeat(1), 8 * MIB);
                std::io::copy(&mut filler, &mut file)
            });
            tried.with_context(|| format!("cannot write in {}", escape::path(folder)))?;
        }
        let compiler = escape::path(&recipe.toolchain.compiler.program);
        if let Some(limit) = hard_limits::address_limit()
            && (!matches!(refusal.end, End::Exited(_))
                || says(
                    &refusal.said,
                    &["memory", "allocate", "reserve", "internal compiler"],
                ))
        {
            bail!("{compiler} failed under {limit}; run firedrill in a shell without that limit");
        }
        let Some(sources) = Sources::empty(recipe.language) else {
            return Ok(());
        };
        let empty = Recipe {
            define: recipe.define,
            ..empty_recipe(recipe.language, recipe.toolchain, &sources)
        };
        let (cache, draft) = (self.cache()?, self.cache()?.draft()?);
        let mut dir = BuildDir::new(&empty, runner, cache, draft.folder())?;
        if let Err(refusal) = dir.build()? {
            let said = UserPaths::new(&empty, &dir.product, draft.folder()).rewrite(&refusal.said);
            bail!(
                "{compiler} cannot build even an empty program{}; check its flags, repair it, or try --no-sandbox: {}",
                hard_limits::under_address_limit(),
                escape::clipped(said.trim_ascii(), 500)
            );
        }
        Ok(())
    }
}

fn cannot_build(path: &Path) -> String {
    format!("cannot build {}", escape::path(path))
}

fn empty_recipe<'a>(
    language: &'static Language,
    toolchain: &'a Toolchain,
    sources: &'a Sources,
) -> Recipe<'a> {
    Recipe {
        language,
        toolchain,
        sources,
        define: &[],
    }
}

fn program(recipe: &Recipe, entry: Entry, product: Product, role: Role) -> Program {
    let Recipe {
        language,
        toolchain,
        sources,
        ..
    } = *recipe;
    let output = entry.folder.join(OUTPUT);
    let executable = output.join(EXECUTABLE);
    // In its own folder a helper finds its modules and its data.
    let place = |path: &PathBuf| match role {
        Role::Helper => path.clone(),
        Role::Solution => recipe.copy_of(path, &entry.folder),
    };
    let main = match role {
        Role::Helper => sources.main().path.clone(),
        Role::Solution => place(&sources.folder).join(&product.main),
    };
    let values = (toolchain.values(language).one("main", main))
        .all("include", sources.include().map(place))
        .all("class", &product.class)
        .one("out", &output)
        .one("program", &executable);
    let mut command = runnable::start(language, toolchain, values, executable);
    if language.run.is_some() {
        command = command.readable(output).readable(entry.folder.join(COPIES));
    }
    if language.is_interpreted() && role == Role::Helper {
        let files = sources.all.iter().map(|source| &source.path);
        command = files
            .chain(sources.include())
            .fold(command, |it, path| it.readable(path));
    }
    let driver = (language.driver()).filter(|&it| it != Driver::Rewind || product.has_driver);
    let build = Build {
        language,
        paths: UserPaths::new(recipe, &product, &entry.folder),
        files: sources
            .all
            .iter()
            .map(|source| source.shown.clone())
            .collect(),
        label: product.label,
        warnings: product.warnings,
        has_big_stack: recipe.links_big_stack(),
        places: Mutex::default(),
        warm: driver.map(|driver| Warm::new(driver, toolchain)),
        _entry: Some(entry),
    };
    Program::new(build, command)
}

/// The start of a compiler's output, from where the first error is.
fn message(refusal: &Refusal, path: &Path) -> String {
    let said = String::from_utf8_lossy(&refusal.said);
    let all: Vec<_> = said.lines().collect();
    let first_error = all
        .iter()
        .position(|line| line.contains("error: "))
        .unwrap_or(0);
    // Warnings come with a few lines of source. The lines that say which function it is are kept.
    let warning = all[..first_error]
        .iter()
        .rposition(|line| line.contains("warning: "));
    let lines = &all[warning.map_or(0, |_| first_error)..];
    let mut message = String::new();
    if refusal.ran_into_a_limit() || lines.is_empty() {
        message = format!(
            "{}: the compiler was stopped: {}\n",
            escape::path(path),
            refusal.end
        );
    }
    for line in lines.iter().take(MESSAGE_LINES) {
        message.extend(line.chars().take(MESSAGE_COLUMNS).chain(['\n']));
    }
    if lines.len() > MESSAGE_LINES {
        message.push('…');
    }
    message.trim_end().into()
}

/// The line of `said` that most likely tells what is wrong, safe to show.
fn first_error(said: &[u8]) -> String {
    let lines = || said.trim_ascii().split(|&byte| byte == b'\n');
    let line = lines().find(|line| says(line, &["error: ", "ERROR: ", "cannot find"]));
    escape::clipped(line.or(lines().next()).unwrap_or_default(), 200)
}
