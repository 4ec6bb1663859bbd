//! The shipped languages, with the user's and the project's settings laid over them.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use toml::{Spanned, Table, Value};

use super::language::{Language, Tool, has_extension};
use crate::escape;
use crate::toml_file::TomlFile;

const SHIPPED: &str = include_str!("languages.toml");
const NAME: &str = "firedrill.toml";

#[derive(Default)]
pub struct Settings {
    /// The shipped ones come first.
    pub languages: Vec<Language>,
    pub include: Vec<PathBuf>,
    pub define: Vec<String>,
    /// The project's file, if one was found.
    project_file: Option<PathBuf>,
    tools: BTreeMap<String, Tool>,
    shipped: usize,
    shipped_extensions: Vec<String>,
}

/// One file, read with its types so that a mistake in it has a line.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    include: Vec<Spanned<PathBuf>>,
    define: Vec<String>,
    languages: BTreeMap<Spanned<String>, Language>,
    tools: BTreeMap<Spanned<String>, Tool>,
}

/// One file without its types, to be laid over the others.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Layer {
    languages: BTreeMap<Spanned<String>, Value>,
    tools: Table,
}

/// The entries of the files so far.
#[derive(Default)]
struct Entries {
    order: Vec<String>,
    languages: Table,
    tools: Table,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    User,
    /// Found from the current folder, so it may have come with somebody's submissions.
    Project,
}

impl Settings {
    /// They depend only on the environment and the current folder, so they are read once.
    pub fn get() -> Result<&'static Settings> {
        static SETTINGS: LazyLock<Result<Settings>> = LazyLock::new(|| Settings::read(&files()));
        SETTINGS.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    /// The settings for one of the user's own programs. A project's file may have come with somebody's
    /// submissions, so it has no say over a checker or a reference that lies outside the project.
    pub fn for_helper(path: &Path) -> Result<&'static Settings> {
        static USERS: LazyLock<Result<Settings>> = LazyLock::new(|| {
            let mut files = files();
            files.retain(|(_, origin)| *origin == Origin::User);
            Settings::read(&files)
        });
        let all = Settings::get()?;
        let is_outside = |file: &PathBuf| {
            !path
                .canonicalize()
                .is_ok_and(|it| it.starts_with(file.with_file_name("")))
        };
        match all.project_file.as_ref().is_some_and(is_outside) {
            true => USERS.as_ref().map_err(|error| anyhow!("{error:#}")),
            false => Ok(all),
        }
    }

    fn read(files: &[(PathBuf, Origin)]) -> Result<Settings> {
        let mut settings = Settings::default();
        let mut entries = Entries::default();
        entries.add(toml::from_str(SHIPPED)?);
        settings.shipped = entries.languages.len();
        let lists = entries
            .languages
            .values()
            .filter_map(|it| it.get("extensions")?.as_array());
        let extensions = lists.flatten().filter_map(Value::as_str);
        settings.shipped_extensions = extensions.map(String::from).collect();
        for (path, origin) in files {
            settings.add_file(path, *origin, &mut entries)?;
        }
        for id in &entries.order {
            settings
                .languages
                .push(language(id, &entries.languages[id])?);
        }
        settings.tools = entries.tools.try_into()?;
        Ok(settings)
    }

    fn add_file(&mut self, path: &Path, origin: Origin, entries: &mut Entries) -> Result<()> {
        let text = TomlFile::read(path)?;
        let (file, added): (File, Layer) = (text.parse()?, text.parse()?);
        if origin == Origin::Project {
            refuse_widening(&text, &file, &added)?;
            self.project_file = Some(path.into());
        }
        for (id, entry) in &file.languages {
            (entry.check_patterns()).map_err(|why| text.error(id.span(), why))?;
            let is_before = |like: &String| {
                let earlier = file
                    .languages
                    .keys()
                    .filter(|other| other.span().start < id.span().start);
                (entries
                    .languages
                    .keys()
                    .chain(earlier.map(Spanned::get_ref)))
                .any(|id| id == like)
            };
            if let Some(like) = entry.like.as_ref().filter(|like| !is_before(like)) {
                let why = format!("no language called {like:?} comes before this one");
                return Err(text.error(id.span(), why));
            }
        }
        let known = entries.order.clone();
        entries.add(added);
        for id in file.languages.keys() {
            let checked = language(id.get_ref(), &entries.languages[id.get_ref()]);
            checked.map_err(|why| {
                let why = format!("{why} (the languages so far are {})", known.join(", "));
                text.error(id.span(), why)
            })?;
        }
        for folder in &file.include {
            let found = path.with_file_name("").join(from_home(folder.get_ref()));
            if !found.is_dir() {
                let why = format!("{} is not a folder", found.display());
                return Err(text.error(folder.span(), why));
            }
            let is_above = |real: PathBuf| {
                path.parent()
                    .and_then(Path::parent)
                    .is_some_and(|it| it.starts_with(real))
            };
            if origin == Origin::Project && found.canonicalize().is_ok_and(is_above) {
                let why = "a project's settings cannot include a folder above the project; name the library's own folder";
                return Err(text.error(folder.span(), why));
            }
            self.include.push(found);
        }
        self.define.extend(file.define);
        Ok(())
    }

    pub fn language(&self, id: &str) -> Result<&Language> {
        let found = self.languages.iter().find(|language| language.id == id);
        found.with_context(|| {
            let ids: Vec<_> = self.languages.iter().map(|known| &*known.id).collect();
            format!("{id:?} is no language; there are {}", ids.join(", "))
        })
    }

    /// The languages that `path` may be in, the likeliest first.
    pub fn languages_of(&self, path: &Path) -> Vec<&Language> {
        let (shipped, added) = self.languages.split_at(self.shipped);
        let mut found: Vec<_> = added.iter().chain(shipped).collect();
        found.retain(|language| has_extension(path, &language.extensions));
        // By custom a capital C means C++. Otherwise case does not matter.
        let extension = path.extension().unwrap_or_default();
        let is_exact = |language: &&Language| language.extensions.iter().any(|e| extension == &**e);
        if found.iter().any(is_exact) {
            found.retain(is_exact);
        }
        found
    }

    /// Whether `path` is named like a source, whatever a project's settings may claim.
    pub fn is_shipped_source(&self, path: &Path) -> bool {
        has_extension(path, &self.shipped_extensions)
    }

    /// The entry for a program such as `python3.12`.
    pub fn tool(&self, program: &Path) -> Option<&Tool> {
        let name = program.file_name()?.to_str()?;
        let plain = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
        let mut tools = self.tools.values();
        (self.tools.get(name).or(self.tools.get(plain)))
            .or_else(|| tools.find(|tool| tool.also.iter().any(|other| other == plain)))
    }

    /// The usual extension of each language, for a message.
    pub fn extensions(&self) -> String {
        let mut usual: Vec<_> = (self.languages.iter())
            .map(|language| format!(".{}", language.extensions[0]))
            .collect();
        usual.dedup();
        usual.join(", ")
    }
}

impl Entries {
    fn add(&mut self, added: Layer) {
        let mut languages = Vec::from_iter(added.languages);
        languages.sort_by_key(|(id, _)| id.span().start);
        for (id, entry) in languages {
            let id = id.into_inner();
            let like = entry.get("like").and_then(Value::as_str).unwrap_or(&id);
            let mut merged = self
                .languages
                .get(like)
                .cloned()
                .unwrap_or(Table::new().into());
            if like != id
                && let Some(inherited) = merged.as_table_mut()
            {
                inherited.retain(|key, _| key != "name" && key != "first_line");
            }
            lay_over(&mut merged, entry);
            if self.languages.insert(id.clone(), merged).is_none() {
                self.order.push(id);
            }
        }
        for (name, entry) in added.tools {
            lay_over(self.tools.entry(name).or_insert(Table::new().into()), entry);
        }
    }
}

/// Tables are merged key by key. Anything else is replaced.
fn lay_over(below: &mut Value, above: Value) {
    match (below, above) {
        (Value::Table(below), Value::Table(above)) => {
            for (key, value) in above {
                lay_over(below.entry(key).or_insert(Table::new().into()), value);
            }
        }
        (below, above) => *below = above,
    }
}

fn language(id: &str, entry: &Value) -> Result<Language> {
    let mut entry = entry.clone();
    let definition = entry.to_string();
    let sanitized = entry
        .as_table_mut()
        .and_then(|entry| entry.remove("sanitized"));
    let mut language: Language = entry.clone().try_into()?;
    (language.id, language.definition) = (id.into(), definition);
    if language.name.is_empty() {
        language.name = id.into();
    }
    for extension in &mut language.extensions {
        *extension = extension.trim_start_matches('.').into();
    }
    ensure!(
        !language.extensions.is_empty() && !language.extensions.contains(&String::new()),
        "the new language {id:?} needs `extensions`"
    );
    let mut names = language.extensions.iter().chain(&language.copy_as);
    ensure!(
        names.all(|name| !name.contains('/')),
        "the language {id:?} has a folder in `extensions` or `copy_as`"
    );
    ensure!(
        language.commands().next().is_some() && language.commands().all(|c| !c.0.is_empty()),
        "the language {id:?} needs a command in `build` or `run`"
    );
    if language.compiler.0.is_empty() {
        let Some(first) = language.commands().find_map(|command| command.tool()) else {
            bail!("the language {id:?} needs a `compiler`");
        };
        language.compiler.0 = vec![first.into()];
    }
    if let Some(changes) = sanitized {
        lay_over(&mut entry, changes);
        let mut sanitized = self::language(id, &entry)?;
        sanitized.is_sanitized = true;
        language.sanitized = Some(sanitized.into());
    }
    Ok(language)
}

/// What a build may read follows from `tools`, from `imports`, and from where its programs are.
fn refuse_widening(text: &TomlFile, file: &File, added: &Layer) -> Result<()> {
    let refuse = |key: &Spanned<String>, what: &str| {
        let own = user_file().map_or(NAME.into(), |path| escape::path(&path));
        let why = format!(
            "a project's settings cannot {what}, since that widens what programs may read; \
             move it to {own}, or trust this file with FIREDRILL_SETTINGS=FILE"
        );
        Err(text.error(key.span(), why))
    };
    if let Some(name) = file.tools.keys().next() {
        return refuse(name, "have `tools`");
    }
    for (id, language) in &file.languages {
        let mut entries =
            std::iter::successors(added.languages.get(id), |entry| entry.get("sanitized"));
        if entries.any(|entry| entry.get("imports").is_some()) {
            return refuse(id, "have `imports`");
        }
        for language in std::iter::successors(Some(language), |last| last.sanitized.as_deref()) {
            let commands = language.commands().chain(&language.warm.build);
            let tools = commands.filter_map(|command| command.tool());
            let mut programs = tools.chain(language.compiler.0.iter().map(String::as_str));
            if programs.any(|program| program.contains('/')) {
                return refuse(id, "name a program by its path");
            }
        }
    }
    Ok(())
}

/// The project's settings file, if one was found. The user may not know that it is there.
pub fn project_settings() -> Option<&'static Path> {
    Settings::get().ok()?.project_file.as_deref()
}

/// `path` with a leading `~` replaced.
pub fn from_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

fn user_file() -> Option<PathBuf> {
    let folders = directories::BaseDirs::new()?;
    Some(folders.config_dir().join("firedrill").join(NAME))
}

fn files() -> Vec<(PathBuf, Origin)> {
    if let Some(named) = std::env::var_os("FIREDRILL_SETTINGS") {
        let named = std::path::absolute(named).into_iter();
        return named.map(|path| (path, Origin::User)).collect();
    }
    let user = user_file().filter(|path| path.is_file());
    let here = std::env::current_dir().unwrap_or_default();
    // Anybody can leave a file in a folder such as /tmp.
    let is_shared = |folder: &Path| folder.metadata().is_ok_and(|it| it.mode() & 0o1000 != 0);
    let project = (here.ancestors())
        .filter(|folder| !is_shared(folder))
        .map(|folder| folder.join(NAME))
        .find(|path| path.is_file() && Some(path) != user.as_ref());
    let user = user.map(|path| (path, Origin::User));
    let project = project.map(|path| (path, Origin::Project));
    user.into_iter().chain(project).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_patterns_are_well_formed() {
        for language in Settings::read(&[]).unwrap().languages {
            assert_eq!(language.check_patterns(), Ok(()), "{}", language.id);
        }
    }

    #[test]
    fn only_the_warnings_that_mean_a_fault_are_kept() {
        let settings = Settings::read(&[]).unwrap();
        let pattern = settings.language("cpp").unwrap().errors.warning.as_ref();
        let is_kept = |warning: &str| {
            let line = format!("a.cpp:3:1: warning: {warning} [-Wsome]");
            pattern.unwrap().regex().is_match(line.as_bytes())
        };
        assert!(is_kept(
            "no return statement in function returning non-void"
        ));
        assert!(is_kept("‘x’ is used uninitialized"));
        assert!(!is_kept("‘x’ may be used uninitialized"));
        assert!(!is_kept("control reaches end of non-void function"));
        for (wanted, given, is_a_fault) in [
            ("int*", "long long int*", true),
            ("int*", "int64_t*’ {aka ‘long int*", true),
            ("long long int*", "int*", true),
            ("int*", "int", true),
            ("float*", "double*", true),
            ("int", "double", true),
            ("long long int*", "int64_t*’ {aka ‘long int*", false),
            ("char*", "char (*)[9]", false),
            ("int*", "unsigned int*", false),
            ("int", "long unsigned int", false),
        ] {
            let warning = format!(
                "format ‘%’ expects argument of type ‘{wanted}’, but argument 2 has type ‘{given}’"
            );
            assert_eq!(is_kept(&warning), is_a_fault, "{warning}");
        }
    }
}
