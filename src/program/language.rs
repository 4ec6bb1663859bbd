//! A language, as an entry of `languages.toml` or of the user's settings describes it.
//! `docs/languages.md` says what each key means.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;

use super::pattern::Pattern;
use super::template::Words;
use crate::exec::Limits;
use crate::units::{Memory, Time};
use crate::warm::Driver;

pub const MIB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Solution,
    /// The user's generator, reference, checker or validator. It may fork and read its folder.
    Helper,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    /// The entry's key, such as `cpp`.
    #[serde(skip)]
    pub id: String,
    /// The whole entry as text, for the cache's key.
    #[serde(skip)]
    pub definition: String,
    #[serde(skip)]
    pub is_sanitized: bool,
    pub like: Option<String>,
    pub name: String,
    pub extensions: Vec<String>,
    pub first_line: Option<Pattern>,
    pub mistaken_for: Option<String>,

    pub compiler: Words,
    pub install: Option<String>,
    pub flags: Words,
    pub more_flags: Words,
    pub standards: Vec<(String, Words)>,
    pub build: Option<Words>,
    pub link: Vec<Words>,
    pub build_env: BTreeMap<String, String>,
    pub copy_as: Option<String>,
    pub empty: Option<String>,
    pub any_encoding: Option<Pattern>,
    pub precompile_for: Option<Pattern>,

    pub run: Option<Words>,
    pub classpath: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub time_factor: Factor,
    pub extra_time: Option<Time>,
    pub memory_factor: Factor,
    pub extra_memory: Option<Memory>,
    pub stack: Option<Memory>,
    pub starts_slowly: bool,
    pub background_threads: bool,
    pub forks: bool,

    pub warm: WarmRuns,
    pub imports: Imports,
    pub errors: Errors,
    pub sanitized: Option<Box<Language>>,
}

/// How programs are run without a start for each input.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WarmRuns {
    pub driver: Option<Driver>,
    pub build: Option<Words>,
    pub off: bool,
}

/// How a source names the local files that it needs.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Imports {
    pub extensions: Vec<String>,
    pub code: Option<Pattern>,
    pub paths: Option<Pattern>,
    pub modules: Option<Pattern>,
    /// Marks a neighbour as a program of its own, which is no library.
    pub standalone: Option<Pattern>,
    pub index: Option<String>,
    pub missing: Option<Pattern>,
    pub variables: Vec<String>,
}

/// How the language's compiler and its programs say what is wrong.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Errors {
    pub undefined: Vec<CrashPattern>,
    pub crashes: Vec<CrashPattern>,
    pub frames: Vec<Pattern>,
    pub innermost_last: bool,
    pub thread_died: Vec<String>,
    pub out_of_memory: Vec<String>,
    pub out_of_stack: Vec<String>,
    pub warning: Option<Pattern>,
    pub rename: Option<Pattern>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CrashPattern {
    pub find: Pattern,
    pub kind: Option<String>,
    pub message: Option<String>,
}

/// A compiler or an interpreter whose files are not all where they are expected.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tool {
    pub also: Vec<String>,
    pub ask: Option<Words>,
    /// Its answer also lists folders and variables. Otherwise only the first line counts.
    pub lists_folders: bool,
    pub label: String,
    pub landmark: Option<String>,
    pub read: Vec<String>,
    pub env: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Factor(f64);

impl Default for Factor {
    fn default() -> Factor {
        Factor(1.0)
    }
}

impl TryFrom<f64> for Factor {
    type Error = &'static str;

    fn try_from(factor: f64) -> Result<Factor, Self::Error> {
        let fits = (0.01..=100.0).contains(&factor);
        fits.then_some(Factor(factor))
            .ok_or("a factor must be from 0.01 to 100")
    }
}

impl Language {
    /// The problem's limits with this language's allowance.
    pub fn allow(&self, problem: Limits) -> Limits {
        let extra_time = self.extra_time.map_or(Duration::ZERO, |time| time.0);
        let memory = (problem.memory as f64 * self.memory_factor.0) as u64;
        Limits {
            time: problem.time.mul_f64(self.time_factor.0) + extra_time,
            memory: memory.saturating_add(self.extra_memory.map_or(0, |memory| memory.0)),
            output: problem.output,
        }
    }

    /// The standards to try, with their labels. One among the user's flags replaces them all.
    pub fn attempts(&self) -> Vec<(String, Words)> {
        let Some((_, first)) = self.standards.first() else {
            return vec![(self.name.clone(), Words::default())];
        };
        let option = first.0.first().and_then(|flag| flag.split_once('='));
        let chosen = option.and_then(|(option, _)| {
            let mut flags = self.all_flags();
            flags.rfind(|flag| flag.split('=').next() == Some(option))
        });
        match chosen {
            Some(flag) => vec![(format!("{} ({flag})", self.name), Words::default())],
            None => self.standards.clone(),
        }
    }

    pub fn all_flags(&self) -> impl DoubleEndedIterator<Item = &String> {
        self.flags.0.iter().chain(&self.more_flags.0)
    }

    pub fn commands(&self) -> impl Iterator<Item = &Words> {
        let own = self.build.iter().chain(&self.link).chain(&self.run);
        own.chain(self.warm.build.iter().filter(|_| !self.warm.off))
    }

    /// The driver for warm runs, if a command has a place for it.
    pub fn driver(&self) -> Option<Driver> {
        let has_place = self.commands().any(|command| command.mentions("driver"));
        self.warm.driver.filter(|_| has_place && !self.warm.off)
    }

    pub fn check_patterns(&self) -> Result<(), String> {
        let (imports, errors) = (&self.imports, &self.errors);
        let single = [
            &self.first_line,
            &self.any_encoding,
            &self.precompile_for,
            &imports.code,
            &imports.paths,
            &imports.modules,
            &imports.standalone,
            &imports.missing,
            &errors.warning,
            &errors.rename,
        ];
        let crashes = errors.undefined.iter().chain(&errors.crashes);
        let listed = crashes.map(|crash| &crash.find).chain(&errors.frames);
        for pattern in single.into_iter().flatten().chain(listed) {
            pattern.check()?;
        }
        self.sanitized.iter().try_for_each(|it| it.check_patterns())
    }

    /// Whether a program runs from its source, and not from what the build made.
    pub fn is_interpreted(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.mentions("main"))
    }

    pub fn starts_a_class(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.mentions("class"))
    }
}

pub fn has_extension(path: &Path, extensions: &[impl AsRef<str>]) -> bool {
    let extension = path.extension().unwrap_or_default();
    let mut known = extensions.iter();
    known.any(|known| extension.eq_ignore_ascii_case(known.as_ref()))
}

/// Whether `text` holds one of `phrases`.
pub fn says(text: &[u8], phrases: &[impl AsRef<[u8]>]) -> bool {
    let mut phrases = phrases.iter();
    phrases.any(|phrase| memchr::memmem::find(text, phrase.as_ref()).is_some())
}
