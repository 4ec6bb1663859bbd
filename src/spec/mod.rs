//! Input specs: a few lines that say what a legal input is. `docs/specs.md` has the language.

mod build;
mod case;
mod check;
mod column;
mod cpp;
mod draft;
mod drawing;
mod enumerate;
mod error;
mod expr;
mod generate;
mod graph;
pub mod infer;
mod interval;
mod model;
mod points;
mod propagate;
mod quota;
mod read;
mod resolve;
mod search;
mod shrink;
mod size;
mod starter;
pub mod statement;
mod syntax;
#[cfg(test)]
mod tests;
mod write;

pub use self::case::Case;
pub use self::drawing::Drawing;
pub use self::error::SpecError;
pub use self::generate::{Request, Scale, Size, Values};
pub use self::search::{Reference, Reply, SpecDiagnoser, SpecDomain};
pub use self::starter::starter_cases;
pub use self::syntax::{Sample, Settings, VERSION, quote};

use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;

use self::interval::Interval;
use self::model::{Kind, Model};
use crate::engine::Oracle;
use crate::input::{Framing, InputError, Strictness};
use crate::rng::Rng;
use crate::units::counted;
use crate::{escape, files};

#[derive(Clone, Debug)]
pub struct Spec {
    /// The file that errors name.
    pub name: String,
    /// What all the rest was read from.
    pub text: String,
    /// Constraints that were added to the text.
    added: Vec<String>,
    /// The longest list whose length those bound, as far as they let it go or make it.
    asked_length: usize,
    pub settings: Settings,
    model: Model,
}

const WHERE: &str = "--where";
const MAX_BYTES: u64 = 16 << 20;

impl Spec {
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        let name = escape::path(path);
        let text = String::from_utf8(files::read_at_most(path, MAX_BYTES)?)
            .with_context(|| format!("{name} is not UTF-8 text; save it as UTF-8"))?;
        Ok(Self::parse(&name, &text)?)
    }

    /// The name of its file, without the folder and the ending.
    pub fn id(&self) -> &str {
        Path::new(&self.name)
            .file_stem()
            .and_then(|stem| stem.to_str())
            .unwrap_or(&self.name)
    }

    /// A spec that bounds every value and accepts its own samples.
    pub fn parse(name: &str, text: &str) -> Result<Self, SpecError> {
        let mut spec = Self::parse_draft(name, text)?;
        if let Some((name, source)) = spec.open_ended().next() {
            let message =
                format!("`{name}` needs bounds, as in `1 <= {name} <= 100`, or a pattern");
            return Err(spec.model.sources[source].error(message));
        }
        for at in 0..spec.settings.samples.len() {
            let Sample { input, lines, .. } = &spec.settings.samples[at];
            let cases = spec.read(input, Strictness::Lenient).map_err(|error| {
                let line = &lines[(error.line - 1).min(lines.len() - 1)];
                line.error(format!("the spec refuses this sample: {}", error.message))
            })?;
            spec.settings.samples[at].written = spec.write(&cases);
        }
        if spec.settings.samples.is_empty() {
            spec.check_satisfiable()?;
        }
        Ok(spec)
    }

    /// Looks for one legal case, unless even the smallest is large.
    fn check_satisfiable(&self) -> Result<(), SpecError> {
        let is_large = self.model.lengths().any(|lengths| lengths.low > 1000);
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
        let mut spec = Self::build(
            &self.name,
            &self.text,
            self.added.iter().cloned().chain(more).collect(),
        )?;
        let asked = |(old, new): (Interval, Interval)| {
            if new.high < old.high {
                new.high
            } else {
                new.low
            }
        };
        let longest = self
            .model
            .lengths()
            .zip(spec.model.lengths())
            .map(asked)
            .max()
            .unwrap_or(0);
        spec.asked_length = self
            .asked_length
            .max(longest.clamp(0, generate::MAX_CELLS as i128) as usize);
        spec.settings = self.settings.clone();
        spec.check_satisfiable()?;
        Ok(spec)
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
            asked_length: 0,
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
        write::write_case(&self.model, case, out, &mut |_| {});
    }

    /// Writes a whole input file, without holding all of its text.
    pub fn print(&self, cases: &[Case], out: &mut impl Write) -> io::Result<()> {
        let (mut text, mut outcome) = (self.framing().opening(cases.len()).into_bytes(), Ok(()));
        let mut drain = |text: &mut Vec<u8>| {
            if outcome.is_ok() {
                outcome = out.write_all(text);
            }
            text.clear();
        };
        for case in cases {
            write::write_case(&self.model, case, &mut text, &mut drain);
        }
        text.extend(self.framing().closing().bytes());
        drain(&mut text);
        outcome
    }

    pub fn generate(&self, rng: &mut Rng, scale: Scale) -> Result<Case, SpecError> {
        generate::generate(&self.model, rng, scale).map_err(|source| self.obstacle(source))
    }

    /// The cases of file `index` among those that `request` asks for.
    pub fn generate_file(
        &self,
        rng: &mut Rng,
        request: Request,
        index: u64,
    ) -> anyhow::Result<Vec<Case>> {
        let cases = generate::requested_file(&self.model, request, self.asked_length, rng, index);
        let cases = cases.map_err(|source| self.obstacle(source))?;
        if let Some(asked) = request.cases.filter(|&asked| asked != cases.len()) {
            let (how, count) = (
                if asked > cases.len() { "most" } else { "least" },
                counted(cases.len(), "case"),
            );
            anyhow::bail!(
                "a file of {} holds at {how} {count}, not {asked}",
                self.name
            );
        }
        Ok(cases)
    }

    /// How many cases a file may hold, if each is to have `room` in the sums over them.
    pub fn roomy_cases(&self, room: i128) -> usize {
        let fit = self.model.totals.iter().map(|total| total.most / room);
        self.model
            .cases
            .nearest(fit.fold(u32::MAX.into(), i128::min)) as usize
    }

    /// The answer that the spec gives for `input`, if that is one of its samples.
    pub fn sample_answer(&self, input: &[u8]) -> Option<&[u8]> {
        let mut samples = self.settings.samples.iter();
        samples
            .find(|sample| sample.written == input)?
            .answer
            .as_deref()
    }

    /// A program that exits 42 for a valid input, and else 43.
    pub fn cpp_validator(&self) -> String {
        cpp::validator(&self.model)
    }

    pub fn drawings(&self, case: &Case) -> Vec<Drawing> {
        drawing::drawings(&self.model, case)
    }

    fn obstacle(&self, source: model::SourceId) -> SpecError {
        self.model.sources[source]
            .error("no input was found that keeps this along with the other constraints")
    }

    /// How many values `case` has, counting each letter of a string.
    pub fn size(&self, case: &Case) -> usize {
        size::cells(&self.model, case)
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
