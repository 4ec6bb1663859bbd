//! Input specs: a few lines that say what a legal input is. `docs/specs.md` has the language.

mod build;
mod case;
mod check;
mod column;
mod draft;
mod enumerate;
mod error;
mod expr;
mod generate;
mod graph;
mod interval;
mod model;
mod narrow;
mod read;
mod resolve;
mod shrink;
mod size;
pub mod statement;
mod syntax;
#[cfg(test)]
mod tests;
mod write;

pub use self::case::Case;
pub use self::error::SpecError;
pub use self::generate::{Scale, Values};
pub use self::shrink::Oracle;
pub use self::syntax::{Sample, Settings, VERSION, quote};

use self::model::{Kind, Model};
use crate::input::{Framing, InputError, Strictness};
use crate::rng::Rng;

#[derive(Clone, Debug)]
pub struct Spec {
    /// The file that errors name.
    pub name: String,
    /// What all the rest was read from.
    pub text: String,
    /// Constraints that were added to the text.
    added: Vec<String>,
    pub settings: Settings,
    model: Model,
}

/// Checks the syntax of one constraint, whatever its names mean.
pub fn check_constraint(text: &str) -> Result<(), SpecError> {
    syntax::parse_constraint(WHERE, text).map(drop)
}

const WHERE: &str = "--where";

impl Spec {
    /// A spec that bounds every value and accepts its own samples.
    pub fn parse(name: &str, text: &str) -> Result<Self, SpecError> {
        let spec = Self::parse_draft(name, text)?;
        if let Some((name, source)) = spec.open_ended().next() {
            let message =
                format!("`{name}` needs bounds, as in `1 <= {name} <= 100`, or a pattern");
            return Err(spec.model.sources[source].error(message));
        }
        for sample in &spec.settings.samples {
            if let Err(error) = spec.read(&sample.input, Strictness::Lenient) {
                let line = &sample.lines[(error.line - 1).min(sample.lines.len() - 1)];
                return Err(line.error(format!("the spec refuses this sample: {}", error.message)));
            }
        }
        if spec.settings.samples.is_empty() {
            spec.check_satisfiable()?;
        }
        Ok(spec)
    }

    /// Looks for one legal case, unless even the smallest is large.
    fn check_satisfiable(&self) -> Result<(), SpecError> {
        let ranges: Vec<_> = self.model.vars.iter().map(|var| var.range).collect();
        let known = narrow::Known::ranges(&self.model, &ranges);
        let is_large =
            (0..self.model.tables.len()).any(|table| known.rows(table, model::ROOT).low > 1000);
        let rng = &mut Rng::new(0, 0);
        if is_large || generate::generate(&self.model, rng, Scale::small(&mut rng.clone())).is_ok()
        {
            return Ok(());
        }
        match enumerate::tiny(&self.model, 2000).cases.is_empty() {
            true => self.generate(rng, Scale::up_to(100)).map(drop),
            false => Ok(()),
        }
    }

    /// A spec that may lack bounds or refuse its samples. It serves only to read inputs.
    pub fn parse_draft(name: &str, text: &str) -> Result<Self, SpecError> {
        Self::build(name, text, Vec::new())
    }

    /// This spec with more constraints, as `--where` gives them. Its samples need not keep them.
    pub fn with(&self, constraints: &[impl AsRef<str>]) -> Result<Self, SpecError> {
        let more = constraints.iter().map(|text| text.as_ref().to_owned());
        Self::build(
            &self.name,
            &self.text,
            self.added.iter().cloned().chain(more).collect(),
        )
    }

    fn build(name: &str, text: &str, added: Vec<String>) -> Result<Self, SpecError> {
        let mut document = syntax::parse(name, text)?;
        for constraint in &added {
            document
                .constraints
                .push(syntax::parse_constraint(WHERE, constraint)?);
        }
        Ok(Self {
            name: name.to_owned(),
            text: text.to_owned(),
            added,
            model: resolve::resolve(&document)?,
            settings: document.settings,
        })
    }

    /// The values that lack a bound. The length of `s` is `|s|`.
    pub fn unbounded(&self) -> Vec<&str> {
        self.open_ended().map(|(name, _)| name).collect()
    }

    fn open_ended(&self) -> impl Iterator<Item = (&str, model::SourceId)> {
        let vars = self
            .model
            .vars
            .iter()
            .filter(|var| !matches!(var.kind, Kind::Sum { .. }));
        let open = vars.filter(|var| !var.range.is_empty() && !var.range.is_bounded());
        let cases = (!self.model.cases.is_bounded()).then_some((&*self.model.cases_name, 0));
        cases
            .into_iter()
            .chain(open.map(|var| (&*var.name, var.source)))
    }

    pub fn framing(&self) -> &Framing {
        &self.model.framing
    }

    /// The cases of an input that keeps every rule.
    pub fn read(&self, input: &[u8], strictness: Strictness) -> Result<Vec<Case>, InputError> {
        let mut cases = Vec::new();
        read::read(&self.model, input, strictness, |case| cases.push(case))?;
        Ok(cases)
    }

    /// Checks `input` strictly, and counts its cases.
    pub fn validate(&self, input: &[u8]) -> Result<usize, InputError> {
        let mut count = 0;
        read::read(&self.model, input, Strictness::Strict, |_| count += 1)?;
        Ok(count)
    }

    pub fn write_case(&self, case: &Case, out: &mut Vec<u8>) {
        write::write_case(&self.model, case, out);
    }

    pub fn generate(&self, rng: &mut Rng, scale: Scale) -> Result<Case, SpecError> {
        generate::generate(&self.model, rng, scale).map_err(|source| self.obstacle(source))
    }

    /// A legal file of `count` cases, or of as near to that as the constraints allow.
    pub fn generate_file(
        &self,
        rng: &mut Rng,
        scale: Scale,
        count: usize,
    ) -> Result<Vec<Case>, SpecError> {
        generate::file(&self.model, rng, scale, count).map_err(|source| self.obstacle(source))
    }

    /// One of the largest files, whose shape and values vary with `index`.
    pub fn generate_largest(&self, rng: &mut Rng, index: u64) -> Result<Vec<Case>, SpecError> {
        generate::largest_file(&self.model, rng, index).map_err(|source| self.obstacle(source))
    }

    fn obstacle(&self, source: model::SourceId) -> SpecError {
        self.model.sources[source]
            .error("no input was found that keeps this along with the other constraints")
    }

    /// How many values `case` has, counting each letter of a string.
    pub fn size(&self, case: &Case) -> usize {
        size::cells(&self.model, case)
    }

    /// Whether `cases`, each of which is legal, may be one file.
    pub fn fits(&self, cases: &[Case]) -> bool {
        self.model.fits(cases)
    }

    /// Offers `oracle` ever smaller legal files of as many cases, and returns the last that failed.
    pub fn shrink(
        &self,
        cases: Vec<Case>,
        oracle: &mut impl Oracle<Vec<Case>>,
    ) -> anyhow::Result<Vec<Case>> {
        shrink::shrink(&self.model, cases, oracle)
    }

    /// A whole input file.
    pub fn write(&self, cases: &[Case]) -> Vec<u8> {
        let mut text = self.framing().opening(cases.len()).into_bytes();
        cases
            .iter()
            .for_each(|case| self.write_case(case, &mut text));
        text.extend(self.framing().closing().bytes());
        text
    }
}
