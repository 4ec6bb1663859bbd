//! From a finished build, or an executable, to a program and the command that starts it.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

use anyhow::{Result, ensure};

use super::cache::Entry;
use super::driver::Warm;
use super::executable;
use super::language::{Language, Role};
use super::recipe::{COPIES, EXECUTABLE, OUTPUT, Product, Recipe};
use super::runnable::{Build, LATE_DRIVER, LATE_HEAP, LATE_SYMBOLIZE, Program};
use super::settings::Settings;
use super::template::Values;
use super::toolchain::{Finder, Toolchain};
use super::user_paths::UserPaths;
use crate::exec::{Command, Runner};

pub fn program(recipe: &Recipe, entry: Entry, product: Product, role: Role) -> Program {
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
    let mut command = command(language, toolchain, values, executable);
    if language.run.is_some() {
        command = command.readable(output).readable(entry.folder.join(COPIES));
    }
    if language.is_interpreted() && role == Role::Helper {
        let files = sources.all.iter().map(|source| &source.path);
        command = files
            .chain(sources.include())
            .fold(command, |it, path| it.readable(path));
    }
    let driver = (language.driver()).filter(|it| !it.is_linked() || product.has_driver);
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

/// The command that starts a build of `language`, given the `values` of that build.
fn command(
    language: &Language,
    toolchain: &Toolchain,
    values: Values,
    executable: PathBuf,
) -> Command {
    let values = (values.one("heap", LATE_HEAP))
        .one("symbolize", LATE_SYMBOLIZE)
        .one("driver", LATE_DRIVER);
    let classpath = values.joined(&language.classpath);
    let values = values.one("classpath", classpath);
    let mut command = match &language.run {
        Some(run) => toolchain.command(run, &values),
        None => Command::new(executable),
    };
    for (name, value) in &language.env {
        command = command.env(name, values.joined(std::slice::from_ref(value)));
    }
    if language.background_threads {
        command = command.with_background_threads();
    }
    if language.forks {
        command = command.forking();
    }
    command
}

/// A file that is run as it is.
pub fn as_it_is(runner: &Runner, finder: &Finder, path: &Path) -> Result<Program> {
    static NATIVE: LazyLock<Language> = LazyLock::new(|| {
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
        language: &NATIVE,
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
        executable::command(runner, finder, &file)?,
    ))
}
