//! `recipe.toml`: what a suite's cases are made of. `docs/suites.md` lists the keys.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::compare::{Comparison, Tolerance};
use crate::fire::generate::Request;
use crate::fire::recipe::{Every, MapEntry};
use crate::judge::{HelperLines, JudgeConfig, words_of};
use crate::problem::Problem;
use crate::rng;
use crate::spec::{self, Spec};
use crate::toml_file::TomlFile;
use crate::units::{Memory, Share, Span, Time};

pub const RECIPE: &str = "recipe.toml";
pub(super) const FORMAT: u32 = 1;
const MOST_CASES: usize = 10_000;

pub struct Recipe {
    pub folder: PathBuf,
    /// The paths of its programs count from the current folder.
    pub config: JudgeConfig,
    /// The one for entries that name none.
    pub(super) generator: Option<String>,
    /// For `export`.
    pub(super) title: Option<String>,
    pub(super) statement: Option<PathBuf>,
    pub(super) entries: Vec<Entry>,
    /// Unless the problem is built in.
    problem_file: Option<PathBuf>,
    file: TomlFile,
}

/// A hand-written case, or a group of generated ones.
pub(super) struct Entry {
    /// One for each file.
    pub names: Vec<String>,
    pub source: Source,
    pub seed: u64,
    /// The number of the first map or seed. Scenarios turn with it.
    pub first: u64,
    span: Range<usize>,
}

pub(super) enum Source {
    Written {
        input: String,
        answer: Option<String>,
    },
    /// The user's generator, with its arguments.
    Program(String),
    Maps(MapEntry),
    /// By the problem's spec, with the entry's own constraints.
    Spec(Box<Spec>, spec::Request),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "format")]
    _format: u32,
    problem: Option<Spanned<String>>,
    #[serde(default, rename = "where")]
    constraints: Names,
    #[serde(default)]
    seed: u64,
    reference: Option<String>,
    generator: Option<String>,
    checker: Option<String>,
    validator: Option<String>,
    interactor: Option<String>,
    title: Option<String>,
    statement: Option<PathBuf>,
    time_limit: Option<Time>,
    memory_limit: Option<Memory>,
    #[serde(default)]
    exact: bool,
    #[serde(default)]
    ignore_case: bool,
    tolerance: Option<Spanned<f64>>,
    #[serde(default)]
    case: Vec<WrittenCase>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenCase {
    name: Spanned<String>,
    input: Option<String>,
    answer: Option<String>,
    generator: Option<String>,
    count: Option<usize>,
    seed: Option<u64>,
    first: Option<u32>,
    maps: Option<usize>,
    every: Option<Every>,
    scenario: Option<Names>,
    rows: Option<Span<usize>>,
    cols: Option<Span<usize>>,
    walls: Option<Span<Share>>,
    fire: Option<Span<Share>>,
    exits: Option<Span<usize>>,
    size: Option<spec::Size>,
    #[serde(default, rename = "where")]
    constraints: Names,
    cases: Option<NonZeroUsize>,
    max_length: Option<NonZeroUsize>,
    max_value: Option<u64>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "give one text in quotes, or a list of them")]
enum Names {
    One(String),
    Several(Vec<String>),
}

impl Default for Names {
    fn default() -> Self {
        Self::Several(Vec::new())
    }
}

impl Names {
    fn listed(&self) -> Vec<String> {
        match self {
            Self::One(name) => vec![name.clone()],
            Self::Several(names) => names.clone(),
        }
    }
}

impl Recipe {
    /// The recipe in `folder`, if it has one.
    pub fn of(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(RECIPE);
        if !path.exists() {
            return Ok(None);
        }
        crate::files::require_plain(&path)?;
        Self::parse(TomlFile::read(&path)?, folder).map(Some)
    }

    pub(super) fn parse(file: TomlFile, folder: &Path) -> Result<Self> {
        let written: Written = parse_versioned(&file)?;
        let find = |name: &Spanned<String>| {
            Problem::find(name.get_ref(), folder)
                .and_then(|problem| problem.with(&written.constraints.listed()))
                .map_err(|error| file.error(name.span(), format!("{error:#}")))
        };
        let tolerance = written.tolerance.as_ref().map(|error| {
            Tolerance::checked(*error.get_ref()).map_err(|why| file.error(error.span(), why))
        });
        let anchor = |line: &Option<String>| line.as_ref().map(|line| anchored(line, folder));
        let config = JudgeConfig {
            problem: written.problem.as_ref().map(find).transpose()?,
            helpers: HelperLines {
                reference: anchor(&written.reference),
                generator: None,
                checker: anchor(&written.checker),
                validator: anchor(&written.validator),
                interactor: anchor(&written.interactor),
            },
            comparison: Comparison {
                exact: written.exact,
                ignore_case: written.ignore_case,
                tolerance: tolerance.transpose()?,
                ..Comparison::default()
            },
            time_limit: written.time_limit.map(|time| time.0),
            memory_limit: written.memory_limit.map(|memory| memory.0),
            ..JudgeConfig::default()
        };
        let (mut entries, mut taken) = (Vec::new(), HashSet::new());
        for case in &written.case {
            let blame = |why: String| file.error(case.name.span(), why);
            let names = case.names(MOST_CASES - taken.len()).map_err(blame)?;
            // Some file systems take `A` and `a` for one name.
            if let Some(name) = names.iter().find(|name| !taken.insert(name.to_lowercase())) {
                return Err(blame(format!("there is already a case called {name}")));
            }
            let generator = anchor(&case.generator).or(anchor(&written.generator));
            entries.push(Entry {
                names,
                source: case
                    .source(generator, config.problem.as_ref())
                    .map_err(blame)?,
                // From its name, so that no entry depends on another.
                seed: case.seed.unwrap_or_else(|| {
                    rng::derive_seed(written.seed, case.name.get_ref()) % 1_000_000_000
                }),
                first: case.first.unwrap_or(0).into(),
                span: case.name.span(),
            });
        }
        if entries.is_empty() {
            return Err(file.error(0..0, "the recipe has no [[case]]"));
        }
        Ok(Self {
            folder: folder.to_owned(),
            config,
            generator: anchor(&written.generator),
            title: written.title,
            statement: written.statement.map(|path| folder.join(path)),
            problem_file: written
                .problem
                .map(|name| folder.join(name.get_ref()))
                .filter(|path| path.is_file()),
            entries,
            file,
        })
    }

    /// Its text, and that of its problem's file.
    pub(super) fn texts(&self) -> Result<Vec<Vec<u8>>> {
        let problem = self
            .problem_file
            .as_deref()
            .map(crate::files::read)
            .transpose()?;
        Ok([self.file.text.clone().into()]
            .into_iter()
            .chain(problem)
            .collect())
    }

    /// Each case's name, with its entry and its place in that.
    pub(super) fn cases(&self) -> impl Iterator<Item = (&str, [usize; 2])> {
        let entries = self.entries.iter().enumerate();
        entries.flat_map(|(at, entry)| {
            entry
                .names
                .iter()
                .enumerate()
                .map(move |(nth, name)| (name.as_str(), [at, nth]))
        })
    }

    /// Such as `recipe.toml:12: case maze-2`.
    pub(super) fn locate(&self, [entry, nth]: [usize; 2]) -> String {
        let entry = &self.entries[entry];
        self.file
            .error(entry.span.clone(), format!("case {}", entry.names[nth]))
            .to_string()
    }
}

impl WrittenCase {
    fn names(&self, room: usize) -> Result<Vec<String>, String> {
        let name = self.name.get_ref();
        if !is_plain_name(name) || name.len() > 100 {
            return Err(format!(
                "{name:?} cannot name a case: use up to 100 letters, digits, - and _, and start with a letter or a digit"
            ));
        }
        match self.count {
            count if !(1..=room).contains(&count.unwrap_or(1)) => Err(format!(
                "a count is at least 1, and a recipe holds at most {MOST_CASES} cases"
            )),
            Some(count) => Ok((1..=count).map(|nth| format!("{name}-{nth}")).collect()),
            None => Ok(vec![name.clone()]),
        }
    }

    fn spec_request(&self) -> spec::Request {
        spec::Request {
            size: self.size,
            cases: self.cases.map(usize::from),
            max_length: self.max_length.map(usize::from),
            max_value: self.max_value,
        }
    }

    fn source(
        &self,
        generator: Option<String>,
        problem: Option<&Problem>,
    ) -> Result<Source, String> {
        let Self {
            rows,
            cols,
            walls,
            fire,
            exits,
            every,
            ..
        } = *self;
        let request = |scenario: Option<&String>| Request {
            scenario: scenario.cloned(),
            rows,
            cols,
            walls,
            fire,
            exits,
        };
        let requests = match &self.scenario {
            Some(Names::One(name)) => vec![request(Some(name))],
            Some(Names::Several(names)) if !names.is_empty() => {
                names.iter().map(Some).map(request).collect()
            }
            _ => vec![request(None)],
        };
        let asks_for_maps = !requests[0].is_open() || self.maps.is_some() || every.is_some();
        let is_drawn = self.generator.is_some()
            || self.count.is_some()
            || self.seed.is_some()
            || self.first.is_some();
        let refuse = |why: &str| Err(why.to_owned());
        let (of_spec, constraints) = (self.spec_request(), self.constraints.listed());
        let asks_for_spec = of_spec != spec::Request::default() || !constraints.is_empty();
        match (&self.input, generator, problem) {
            (Some(_), ..) if asks_for_maps || asks_for_spec || is_drawn => {
                refuse("a case with an input takes only a name and an answer")
            }
            (Some(input), ..) => Ok(Source::Written {
                input: input.clone(),
                answer: self.answer.clone(),
            }),
            _ if self.answer.is_some() => refuse("an answer needs its input"),
            _ if (asks_for_maps || asks_for_spec) && self.generator.is_some() => refuse(
                "a generator takes no map keys, nor those of a spec; put its arguments after it",
            ),
            (_, Some(line), _) if !asks_for_maps && !asks_for_spec => Ok(Source::Program(line)),
            (_, _, None) => {
                refuse("give the case an input or a generator, or give the recipe a problem")
            }
            (_, _, Some(Problem::Spec(_))) if asks_for_maps => {
                refuse("a spec has no maps; use size, where and cases")
            }
            (_, _, Some(Problem::Spec(spec))) => {
                let spec = spec.with(&constraints).map_err(|error| error.message)?;
                Ok(Source::Spec(Box::new(spec), of_spec))
            }
            _ if asks_for_spec => {
                refuse("size, where, cases, max_length and max_value are for a problem with a spec")
            }
            (_, _, Some(Problem::Maps(problem))) => {
                let maps = MapEntry {
                    requests,
                    per_file: self.maps.unwrap_or(1),
                    every,
                };
                maps.check(problem).map(|()| Source::Maps(maps))
            }
        }
    }
}

/// Whether `name` names a file in the suite's own folder on every system.
pub(super) fn is_plain_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
}

/// The version comes first: a newer file's keys are not misspelt.
pub(super) fn parse_versioned<T: DeserializeOwned>(file: &TomlFile) -> Result<T> {
    #[derive(Deserialize)]
    struct Version {
        format: Option<Spanned<u32>>,
    }
    match file.parse::<Version>()?.format {
        None => Err(file.error(0..0, format!("start the file with `format = {FORMAT}`"))),
        Some(format) if *format.get_ref() == FORMAT => file.parse(),
        Some(format) => Err(file.error(
            format.span(),
            format!(
                "this firedrill reads format {FORMAT}, not {}; upgrade it",
                format.get_ref()
            ),
        )),
    }
}

/// A program and its arguments, with the program's path counted from `folder`.
fn anchored(line: &str, folder: &Path) -> String {
    rebased(line, folder, |program| folder.join(program))
}

/// `line`, whose program counts from `folder`, with that program's path changed.
pub(super) fn rebased(line: &str, folder: &Path, change: impl Fn(&Path) -> PathBuf) -> String {
    let mut words = words_of(line, folder);
    words[0] = change(Path::new(&words[0])).to_string_lossy().into_owned();
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or(line.to_owned())
}
