//! Making the bytes of a recipe's cases.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result, bail};

use super::keep::KeptCase;
use super::lock::hash;
use super::recipe::{Entry, Recipe, Source};
use super::silence::Silence;
use crate::fire::recipe::MapFiles;
use crate::judge::{BrokenHelper, HelperLines, Judge, JudgeConfig, Machine};
use crate::problem::Problem;
use crate::spec::{Request, Spec};
use crate::{escape, files, interrupt, rng};

const MOST_DRAWS: u64 = 200;

pub(super) struct Maker<'a> {
    recipe: &'a Recipe,
    judge: Judge<'a>,
    /// Each of the user's generators, by its line.
    generators: HashMap<&'a str, Judge<'a>>,
    /// For each entry.
    map_files: Vec<OnceLock<MapFiles<'a>>>,
    pub silence: Silence,
}

impl<'a> Maker<'a> {
    pub fn new(recipe: &'a Recipe, machine: &'a Machine) -> Result<Self> {
        let here = Path::new("");
        let mut generators = HashMap::new();
        for (at, entry) in recipe.entries.iter().enumerate() {
            if let Source::Program(line) = &entry.source
                && !generators.contains_key(line.as_str())
            {
                let helpers = HelperLines {
                    generator: Some(line.clone()),
                    validator: recipe.config.helpers.validator.clone(),
                    ..HelperLines::default()
                };
                let judge = Judge::new(
                    machine,
                    JudgeConfig {
                        helpers,
                        ..recipe.config.clone()
                    },
                    here,
                );
                generators.insert(
                    line.as_str(),
                    judge.with_context(|| recipe.locate([at, 0]))?,
                );
            }
        }
        Ok(Self {
            recipe,
            judge: Judge::new(machine, recipe.config.clone(), here)?,
            generators,
            map_files: recipe.entries.iter().map(|_| OnceLock::new()).collect(),
            silence: Silence::default(),
        })
    }

    /// A hash of all that the cases are made from.
    pub fn fingerprint(&self) -> Result<String> {
        let judges = self.generators.values().chain([&self.judge]);
        let sources: BTreeSet<_> = judges.flat_map(Judge::helper_files).collect();
        let mut texts = self.recipe.texts()?;
        for source in sources {
            texts.push(files::read(source)?);
        }
        Ok(texts.iter().map(|text| hash(text)).collect())
    }

    /// The right answer to `case`, if its own is wrong. One that cannot be worked out is trusted.
    pub fn correction(&self, case: &KeptCase) -> Result<Option<Vec<u8>>> {
        let Ok(input) = self.judge.tidy(files::read(&case.input)?) else {
            return Ok(None);
        };
        let correct = || {
            let Some(right) = self
                .judge
                .answer(&input)?
                .filter(|_| !self.judge.is_interactive())
            else {
                return Ok(None);
            };
            let own = files::as_plain_text(files::read(&case.answer)?);
            let is_wrong =
                own != right && self.judge.fault_in(&input, Some(&right), &own)?.is_some();
            anyhow::Ok(is_wrong.then_some(right))
        };
        match correct() {
            Err(error) if BrokenHelper::is_overwhelmed(&error) => Ok(None),
            done => done.with_context(|| format!("on case {}", escape::path(&case.input))),
        }
    }

    /// The validated input and the answer of the case at `place` in the recipe.
    pub fn make(&self, place: [usize; 2]) -> Result<[Vec<u8>; 2]> {
        let entry = &self.recipe.entries[place[0]];
        let made = self.input(place).and_then(|input| {
            let answer = self.answer(entry, &input)?;
            Ok([input, answer])
        });
        made.with_context(|| self.recipe.locate(place))
    }

    fn input(&self, [at, nth]: [usize; 2]) -> Result<Vec<u8>> {
        let (entry, nth) = (&self.recipe.entries[at], nth as u64);
        let input = match &entry.source {
            Source::Program(line) => {
                return self.generators[line.as_str()].generate(entry.seed + entry.first + nth);
            }
            Source::Written { input, .. } => self
                .judge
                .tidy(ended(input))
                .context("the input is invalid")?,
            Source::Spec(spec, request) => return self.by_spec(spec, *request, entry, nth),
            Source::Maps(maps) => {
                let problem = self
                    .recipe
                    .config
                    .problem
                    .as_ref()
                    .and_then(Problem::maps)
                    .context("maps need a problem")?;
                let files = match self.map_files[at].get() {
                    Some(started) => started,
                    None => {
                        let started = MapFiles::new(problem, maps)?;
                        self.map_files[at].get_or_init(|| started)
                    }
                };
                files.file(entry.seed, entry.first, nth)?
            }
        };
        match self.judge.validation_error(&input)? {
            Some(why) => bail!("the input is invalid: {why}"),
            None => Ok(input),
        }
    }

    /// The first input drawn that the user's validator, if there is one, accepts.
    fn by_spec(&self, spec: &Spec, request: Request, entry: &Entry, nth: u64) -> Result<Vec<u8>> {
        let mut rng = rng::Rng::new(entry.seed, entry.first + nth);
        let mut refusal = String::new();
        for attempt in 0..MOST_DRAWS {
            interrupt::check()?;
            // Tiny inputs are not drawn but counted, so each file goes on with numbers of its own.
            let index = entry.first + nth + attempt * entry.names.len() as u64;
            let input = spec.write(&spec.generate_file(&mut rng, request, index)?);
            match self.judge.validation_error(&input)? {
                Some(why) => refusal = why,
                None => return Ok(input),
            }
        }
        bail!(
            "none of {MOST_DRAWS} inputs is valid; narrow them with `where`, or put fewer `cases` in a file. {refusal}"
        )
    }

    fn answer(&self, entry: &Entry, input: &[u8]) -> Result<Vec<u8>> {
        let right = self.judge.answer(input)?;
        let Source::Written {
            answer: Some(written),
            ..
        } = &entry.source
        else {
            return (right.inspect(|right| self.silence.hear(right)))
                .or(self.judge.is_interactive().then(Vec::new))
                .context("nothing gives its answer; name a `reference` program in the recipe");
        };
        let written = ended(written);
        if right.is_some()
            && !self.judge.is_interactive()
            && let Some((fault, _)) = self.judge.fault_in(input, right.as_deref(), &written)?
        {
            bail!("the reference disagrees with the written answer: {fault}");
        }
        Ok(written)
    }
}

/// A text from the recipe as a file, however the recipe was saved.
fn ended(text: &str) -> Vec<u8> {
    files::as_whole_lines(text.into())
}
