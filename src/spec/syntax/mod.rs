//! From the text of a spec to its lines: the nested layout, the constraints and the settings.

pub mod ast;
mod grammar;

use std::cell::Cell;
use std::time::Duration;

use self::ast::{Constraint, LayoutLine, Setting, Statement, Term};
use super::error::{SourceLine, SpecError};
use super::expr::Op;
use crate::input::with_line_feeds;
use crate::units::{Memory, Time};

/// The version of the language that this program reads and writes.
pub const VERSION: i128 = 1;

// These bound the depth of recursion and the time that parsing takes. Samples are exempt.
const MAX_LINES: usize = 500;
const MAX_LINE_LENGTH: usize = 500;
const MAX_NESTING: usize = 8;

/// What a spec says besides which inputs are legal.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub title: Option<String>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
    pub needs_checker: bool,
    pub needs_interactor: bool,
    /// The line by which an output says that there is no answer.
    pub no_answer: Option<String>,
    /// Promises about the input that nothing checks.
    pub assumes: Vec<String>,
    pub samples: Vec<Sample>,
}

#[derive(Clone, Debug)]
pub struct Sample {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    /// The lines of the input, as they stand in the spec.
    pub(super) lines: Vec<SourceLine>,
    /// The input as firedrill writes it.
    pub written: Vec<u8>,
}

/// A line of the layout, and those indented below it.
#[derive(Debug)]
pub struct LayoutNode {
    pub source: SourceLine,
    pub line: LayoutLine,
    pub below: Vec<LayoutNode>,
}

#[derive(Debug)]
pub struct ConstraintLine {
    pub source: SourceLine,
    pub constraint: Constraint,
    pub each_line: bool,
}

#[derive(Debug, Default)]
pub struct Document {
    pub layout: Vec<LayoutNode>,
    pub constraints: Vec<ConstraintLine>,
    pub settings: Settings,
}

pub fn parse(file: &str, text: &str) -> Result<Document, SpecError> {
    let text = with_line_feeds(text.strip_prefix('\u{feff}').unwrap_or(text));
    let source = |(index, text): (usize, &str)| SourceLine {
        file: file.to_owned(),
        number: index + 1,
        text: text.trim_end().to_owned(),
    };
    let mut lines = text.lines().enumerate().map(source).peekable();
    let mut document = Document::default();
    let mut statements = 0;
    while let Some(source) = lines.next() {
        match statement(&source, grammar::line::statement)? {
            Statement::Blank => continue,
            Statement::Layout(line) => nest(&mut document.layout, source.clone(), line, 0)?,
            Statement::Constraint {
                constraint,
                each_line,
            } => document.constraints.push(ConstraintLine {
                source: source.clone(),
                constraint,
                each_line,
            }),
            Statement::Setting(setting) => {
                let is_below =
                    |line: &SourceLine| line.text.is_empty() || line.indent() > source.indent();
                let block = std::iter::from_fn(|| lines.next_if(is_below));
                let outcome = document.settings.apply(setting, block);
                outcome.map_err(|message| source.error(message))?;
                continue;
            }
        }
        statements += 1;
        if statements > MAX_LINES {
            return Err(source.error(format!("a spec may have at most {MAX_LINES} lines")));
        }
    }
    if document.layout.is_empty() {
        let message = "the spec has no layout; begin with the lines of the input, such as `n m`";
        return Err(source((0, "")).error(message));
    }
    Ok(document)
}

/// One constraint on its own, as `--where` gives it.
pub fn parse_constraint(origin: &str, text: &str) -> Result<ConstraintLine, SpecError> {
    let source = SourceLine {
        file: origin.to_owned(),
        number: 0,
        text: text.to_owned(),
    };
    match statement(&source, grammar::line::constraint_line)? {
        Statement::Constraint {
            constraint,
            each_line,
        } => Ok(ConstraintLine {
            source,
            constraint,
            each_line,
        }),
        _ => Err(source.error("expected a constraint")),
    }
}

type ParseError = peg::error::ParseError<peg::str::LineCol>;

fn statement(
    source: &SourceLine,
    rule: fn(&str, &Cell<usize>) -> Result<Statement, ParseError>,
) -> Result<Statement, SpecError> {
    let is_prose = ["#", "assume \"", "title \""]
        .iter()
        .any(|start| source.text.trim_start().starts_with(start));
    if !is_prose && source.text.len() > MAX_LINE_LENGTH {
        let message = format!("a line may have at most {MAX_LINE_LENGTH} bytes");
        return Err(source.error(message));
    }
    rule(&source.text, &Cell::new(0)).map_err(|error| {
        let mut fits: Vec<String> = (error.expected.tokens().filter(|token| !token.is_empty()))
            .map(|token| match token.contains([' ', '"']) {
                true => token.replace('"', "`"),
                false => format!("`{token}`"),
            })
            .collect();
        fits.sort_by_key(|fit| fit.starts_with('`'));
        let last = fits.pop().unwrap_or_default();
        let message = match fits.is_empty() {
            true => format!("expected {last}"),
            false => format!("expected {} or {last}", fits.join(", ")),
        };
        source.error_at(error.location.offset, message)
    })
}

/// Puts a line of the layout where its indentation says.
fn nest(
    nodes: &mut Vec<LayoutNode>,
    source: SourceLine,
    line: LayoutLine,
    depth: usize,
) -> Result<(), SpecError> {
    match nodes.last_mut() {
        Some(last) if source.indent() > last.source.indent() && last.line.forms.is_empty() => {
            if depth == MAX_NESTING {
                return Err(source.error(format!("blocks may nest at most {MAX_NESTING} deep")));
            }
            nest(&mut last.below, source, line, depth + 1)
        }
        Some(last) if source.indent() != last.source.indent() => Err(source.error(
            "this line is indented unlike the one before; a block goes below a line such as `n times:`",
        )),
        _ => {
            let below = Vec::new();
            nodes.push(LayoutNode { source, line, below });
            Ok(())
        }
    }
}

impl Settings {
    /// `below` gives the lines that are indented below the setting.
    fn apply(
        &mut self,
        setting: Setting,
        below: impl Iterator<Item = SourceLine>,
    ) -> Result<(), String> {
        match setting {
            Setting::Version(VERSION) => {}
            Setting::Version(version) => {
                return Err(format!(
                    "this spec is of version {version}, and this firedrill reads only version {VERSION}"
                ));
            }
            Setting::Title(title) => self.title = Some(title),
            Setting::TimeLimit(text) => self.time_limit = Some(text.parse::<Time>()?.0),
            Setting::MemoryLimit(text) => self.memory_limit = Some(text.parse::<Memory>()?.0),
            Setting::Tolerance(term) => {
                let tolerance = fraction(&term).filter(|value| (0.0..=1e9).contains(value));
                self.tolerance = Some(tolerance.ok_or("a tolerance is a number such as 1e-6")?);
            }
            Setting::IgnoreCase => self.ignore_case = true,
            Setting::NeedsChecker => self.needs_checker = true,
            Setting::NeedsInteractor => self.needs_interactor = true,
            Setting::NoAnswer(line) if line.trim().is_empty() => {
                return Err(
                    "this takes the line that is printed, as in `no answer \"-1\"`".to_owned(),
                );
            }
            Setting::NoAnswer(line) => self.no_answer = Some(line),
            Setting::Assume(promise) => self.assumes.push(promise),
            Setting::Sample => {
                let (input, lines) = block(below);
                if lines.is_empty() {
                    return Err("the sample's lines should follow, indented".to_owned());
                }
                let answer = None;
                self.samples.push(Sample {
                    input,
                    answer,
                    lines,
                    written: Vec::new(),
                });
            }
            Setting::Answer => match self.samples.last_mut() {
                Some(sample) if sample.answer.is_none() => sample.answer = Some(block(below).0),
                _ => return Err("an answer must follow a sample of its own".to_owned()),
            },
        }
        Ok(())
    }
}

/// The text of indented lines without their margin, and the lines that it has.
fn block(lines: impl Iterator<Item = SourceLine>) -> (Vec<u8>, Vec<SourceLine>) {
    let mut lines: Vec<_> = lines.skip_while(|line| line.text.is_empty()).collect();
    while lines.pop_if(|line| line.text.is_empty()).is_some() {}
    let indents = lines.iter().filter(|line| !line.text.is_empty());
    let margin = indents.map(SourceLine::indent).min().unwrap_or(0);
    let mut text = Vec::new();
    for line in &lines {
        text.extend(line.text.get(margin..).unwrap_or(line.text.trim()).bytes());
        text.push(b'\n');
    }
    (text, lines)
}

fn fraction(term: &Term) -> Option<f64> {
    match term {
        Term::Number { digits, decimals } => format!("{digits}e-{decimals}").parse().ok(),
        Term::Binary(Op::Mul, left, right) => Some(fraction(left)? * fraction(right)?),
        _ => None,
    }
}

/// `text` as a spec writes it after `assume` or `title`.
pub fn quote(text: &str) -> String {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    format!("\"{}\"", words.replace('\\', "\\\\").replace('"', "\\\""))
}
