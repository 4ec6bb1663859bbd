//! One build: copies of the sources in a folder of their own, and a language's commands run there.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::cache::{Cache, remove_links, stamps};
use super::driver::{self, BuiltDriver};
use super::language::MIB;
use super::main_class;
use super::makefile::prerequisites;
use super::precompiled::{Header, Precompiled};
use super::recipe::{COPIES, EXECUTABLE, OBJECTS, OUTPUT, Product, Recipe};
use super::refusal::Refusal;
use super::side_build::SideBuild;
use super::template::{Values, Words};
use crate::exec::{End, Limits, Runner};
use crate::files;
use crate::warm::Driver;

/// What a compiler said.
type Step = Result<Vec<u8>, Refusal>;

pub struct BuildDir<'a> {
    recipe: &'a Recipe<'a>,
    runner: &'a Runner,
    cache: &'a Cache,
    root: &'a Path,
    /// Where compilers start.
    folder: PathBuf,
    /// The driver, if it is to be linked in.
    driver: Option<BuiltDriver>,
    header: Option<Header>,
    pub product: Product,
}

impl<'a> BuildDir<'a> {
    pub fn new(
        recipe: &'a Recipe,
        runner: &'a Runner,
        cache: &'a Cache,
        root: &'a Path,
    ) -> Result<BuildDir<'a>> {
        let Recipe {
            language, sources, ..
        } = *recipe;
        let mut dir = BuildDir {
            recipe,
            runner,
            cache,
            root,
            folder: recipe.copy_of(&sources.folder, root),
            driver: None,
            header: None,
            product: Product {
                built_in: root.into(),
                ..Product::default()
            },
        };
        let write = || {
            fs::create_dir_all(&dir.folder)?;
            for source in &sources.all {
                let copy = dir.folder.join(sources.relative(&source.path));
                fs::create_dir_all(copy.with_file_name(""))?;
                fs::write(copy, &source.text)?;
            }
            fs::create_dir(root.join(OUTPUT))?;
            fs::create_dir(root.join(OBJECTS))
        };
        write().with_context(|| cache.cannot_write())?;
        // Some compilers take only UTF-8 arguments.
        let own = sources.relative(&sources.main().path);
        let usual = language.copy_as.clone().filter(|_| !sources.is_folder);
        dir.copy_main_as(usual.unwrap_or_else(|| own.to_string_lossy().into()))?;
        Ok(dir)
    }

    fn copy_main_as(&mut self, name: String) -> Result<()> {
        fs::write(self.folder.join(&name), &self.recipe.sources.main().text)
            .with_context(|| self.cache.cannot_write())?;
        self.product.main = name;
        Ok(())
    }

    /// Runs the language's commands, and fills in the product.
    pub fn build(&mut self) -> Result<Result<(), Refusal>> {
        let Recipe {
            language,
            toolchain,
            sources,
            define,
        } = *self.recipe;
        let side = SideBuild {
            runner: self.runner,
            cache: self.cache,
            language,
            toolchain,
        };
        if language.driver().is_some_and(Driver::is_linked) {
            self.driver = driver::build(side)?;
            self.product.has_driver = self.driver.is_some();
        }
        let mut precompiled = Precompiled::of(side, define, &sources.main().text);
        self.header = precompiled.as_mut().and_then(Precompiled::find);
        std::thread::scope(|scope| {
            if let Some(missing) = precompiled.filter(|_| self.header.is_none()) {
                // It only saves time, so its failure is no error.
                scope.spawn(move || missing.make_if_it_pays(&sources.main().path));
            }
            self.compile_and_link()
        })
    }

    fn compile_and_link(&mut self) -> Result<Result<(), Refusal>> {
        let language = self.recipe.language;
        let mut compiled = self.compile()?;
        // A public class must be in a file of its name, and the compiler says which.
        let asked = (compiled.as_ref().err().zip(language.errors.rename.as_ref()))
            .and_then(|(refusal, rename)| rename.groups(&refusal.said).next().map(Vec::from));
        if let Some(name) = asked.filter(|name| !name.contains(&b'/'))
            && !self.recipe.sources.is_folder
        {
            self.copy_main_as(String::from_utf8_lossy(&name).into())?;
            compiled = self.compile()?;
        }
        let said = match compiled {
            Ok(said) => said,
            Err(refusal) => return Ok(Err(refusal)),
        };
        if !language.link.is_empty() {
            let objects = (0..self.compiled_files().len()).map(|index| self.object(index, "o"));
            let values = self
                .values()
                .all("objects", objects)
                .all("bigstack", self.big_stack()?);
            match self.first_that_works(&language.link, |it| self.run(it, &values))? {
                Ok((link, _)) => self.product.has_driver &= link.mentions("driver"),
                Err(refusal) => return Ok(Err(refusal)),
            }
        }
        if language.starts_a_class() {
            let main = Path::new(&self.product.main);
            self.product.class = main_class::find(&self.root.join(OUTPUT), main)?;
            if self.product.class.is_none() {
                return Ok(Err(Refusal {
                    said: format!("{}: no class has a method `void main`", main.display()).into(),
                    end: End::Exited(1),
                }));
            }
        }
        for found in (language.errors.warning.iter()).flat_map(|it| it.regex().find_iter(&said)) {
            self.product.warnings += &(String::from_utf8_lossy(found.as_bytes()) + "\n");
        }
        self.finish().with_context(|| self.cache.cannot_write())?;
        Ok(Ok(()))
    }

    fn compile(&mut self) -> Result<Step> {
        let attempts = self.recipe.language.attempts();
        let worked = self.first_that_works(&attempts, |(_, standard)| self.compile_as(standard))?;
        Ok(worked.map(|((label, _), said)| {
            self.product.label.clone_from(label);
            said
        }))
    }

    fn compile_as(&self, standard: &Words) -> Result<Step> {
        let mut said = Vec::new();
        let Some(build) = &self.recipe.language.build else {
            return Ok(Ok(said));
        };
        let runs = if build.mentions("source") {
            usize::MAX
        } else {
            1
        };
        for (index, source) in self.compiled_files().iter().enumerate().take(runs) {
            let values = (self.values().all("standard", &standard.0))
                .one("source", source)
                .one("object", self.object(index, "o"))
                .one("deps", self.object(index, "d"));
            match self.run(build, &values)? {
                Ok(more) => said.extend(more),
                refused => return Ok(refused),
            }
        }
        Ok(Ok(said))
    }

    /// The first of `options` that `attempt` succeeds with, or else the first one's refusal.
    fn first_that_works<'o, T>(
        &self,
        options: &'o [T],
        attempt: impl Fn(&T) -> Result<Step>,
    ) -> Result<Result<(&'o T, Vec<u8>), Refusal>> {
        let missing = self.recipe.language.imports.missing.as_ref();
        let mut first = None;
        for option in options {
            let refusal = match attempt(option)? {
                Ok(said) => return Ok(Ok((option, said))),
                Err(refusal) => refusal,
            };
            // Other flags would fare no better.
            let is_final = refusal.ran_into_a_limit()
                || missing.is_some_and(|missing| missing.regex().is_match(&refusal.said));
            first.get_or_insert(refusal);
            if is_final {
                break;
            }
        }
        first.map(Err).context("there is no way to compile this")
    }

    fn big_stack(&self) -> Result<Vec<OsString>> {
        if !self.recipe.links_big_stack() {
            return Ok(Vec::new());
        }
        let file = self.root.join(OBJECTS).join("big_stack.c");
        fs::write(&file, include_str!("big_stack.c")).with_context(|| self.cache.cannot_write())?;
        let flags = ["-Wl,--wrap=main", "-fno-stack-clash-protection"].map(OsString::from);
        Ok([&flags[..], &[file.into()]].concat())
    }

    fn compiled_files(&self) -> Vec<PathBuf> {
        let sources = self.recipe.sources;
        let others = sources.all[1..].iter().filter(|source| source.is_compiled);
        let others = others.map(|source| sources.relative(&source.path));
        [PathBuf::from(&self.product.main)]
            .into_iter()
            .chain(others)
            .collect()
    }

    fn object(&self, index: usize, extension: &str) -> PathBuf {
        self.root.join(OBJECTS).join(format!("{index}.{extension}"))
    }

    fn values(&self) -> Values {
        let Recipe {
            language,
            toolchain,
            sources,
            define,
        } = *self.recipe;
        let include = sources.include().map(|it| sources.relative(it));
        let precompiled = self.header.iter().map(|it| it.entry.folder.clone());
        (toolchain.values(language).all("define", define))
            .all("include", include.chain(precompiled))
            .all("driver", self.driver.iter().flat_map(|it| &it.words))
            .one("main", &self.product.main)
            .all("sources", self.compiled_files())
            .one("out", self.root.join(OUTPUT))
            .one("program", self.root.join(OUTPUT).join(EXECUTABLE))
    }

    fn run(&self, words: &Words, values: &Values) -> Result<Step> {
        let Recipe {
            language,
            toolchain,
            sources,
            ..
        } = *self.recipe;
        let mut values = values.clone();
        let mut shared = None;
        if words.mentions("cache") || language.build_env.values().any(|it| it.contains("{cache}")) {
            let folder = shared.insert(self.cache.tool_folder(&language.definition)?);
            values = values.one("cache", folder);
        }
        let mut command =
            (toolchain.compiler_command(words, &values, self.root)).in_folder(&self.folder);
        let entries = self.driver.iter().flat_map(|it| &it.entry);
        for entry in entries.chain(self.header.iter().map(|it| &it.entry)) {
            command = command.readable(&entry.folder);
        }
        command = shared
            .iter()
            .fold(command, |it, folder| it.writable(folder));
        for source in sources.all.iter().filter(|source| source.is_read_in_place) {
            command = command.readable(&source.path);
        }
        for (name, value) in &language.build_env {
            command = command.env(name, values.joined(std::slice::from_ref(value)));
        }
        let run = self.runner.run(&command, b"", limits()?)?;
        remove_links(self.root).with_context(|| self.cache.cannot_write())?;
        let said = [run.stderr, run.stdout].concat();
        Ok(match run.end {
            End::Exited(0) => Ok(said),
            end => Err(Refusal { said, end }),
        })
    }

    /// Notes what the compiler read, and leaves only what the program needs.
    fn finish(&mut self) -> Result<()> {
        let mut dependencies = BTreeSet::new();
        for index in 0..self.compiled_files().len() {
            let rule = fs::read(self.object(index, "d")).unwrap_or_default();
            let is_outside = |path: &PathBuf| path.is_absolute() && !path.starts_with(self.root);
            dependencies.extend(prerequisites(&rule).into_iter().filter(is_outside));
        }
        if let Some(header) = &self.header {
            dependencies.retain(|path| !path.starts_with(&header.entry.folder));
            dependencies.extend(header.dependencies.iter().map(PathBuf::from));
        }
        self.product.dependencies = dependencies.into_iter().map(PathBuf::into).collect();
        self.product.stamps = stamps(&self.product.dependencies);
        // A confined linker cannot change a file's mode.
        for file in files::below(&self.root.join(OUTPUT))? {
            fs::set_permissions(file, Permissions::from_mode(0o700))?;
        }
        if !self.recipe.language.is_interpreted() {
            fs::remove_dir_all(self.root.join(COPIES))?;
        }
        Ok(fs::remove_dir_all(self.root.join(OBJECTS))?)
    }
}

fn limits() -> Result<Limits> {
    let time = match std::env::var("FIREDRILL_BUILD_TIME") {
        Ok(time) => humantime::parse_duration(&time)
            .context("FIREDRILL_BUILD_TIME must be a time such as 90s")?,
        Err(_) => Duration::from_secs(60),
    };
    Ok(Limits {
        time,
        memory: 2048 * MIB,
        output: 256 * MIB,
    })
}
