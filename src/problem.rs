//! What `-p` names: a problem of maps, or any problem by the spec of its input.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::compare::{Comparison, Tolerance, case_of_line};
use crate::escape;
use crate::fire::export;
use crate::fire::problem::{AnswerKind, MapProblem, is_builtin};
use crate::input::{InputError, Strictness};
use crate::spec::{Spec, statement};

pub const NO_MAPS: &str =
    "map flags have no effect on a spec; narrow it with --where, as in --where 'n <= 8'";

const CASE_LINES: usize = 24;

#[derive(Clone, Debug)]
pub enum Problem {
    Maps(Arc<MapProblem>),
    Spec(Arc<Spec>),
}

/// Of the several cases in a file, the first that was answered wrongly.
#[derive(Clone)]
pub struct WrongCase {
    /// Counted from 1.
    pub number: usize,
    pub count: usize,
    /// Its start and its end, safe to show.
    pub lines: Vec<String>,
}

impl From<MapProblem> for Problem {
    fn from(problem: MapProblem) -> Self {
        Self::Maps(Arc::new(problem))
    }
}

impl Problem {
    /// The built-in problem called `name`, or else the description, spec or statement in the file
    /// `name`, which is looked for from `folder`.
    pub fn find(name: &str, folder: &Path) -> Result<Self> {
        let path = folder.join(name);
        let ends_in = |ending| {
            path.extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(ending))
        };
        let spec = if ends_in("spec") {
            Spec::load(&path)?
        } else if !ends_in("toml")
            && !is_builtin(name)
            && (path.is_file() || path.extension().is_some())
        {
            statement::load(&path)?
        } else {
            return Ok(MapProblem::find(name, folder)?.into());
        };
        Ok(Self::Spec(Arc::new(spec)))
    }

    /// This problem with more constraints on its input.
    pub fn with(self, constraints: &[String]) -> Result<Self> {
        match self {
            _ if constraints.is_empty() => Ok(self),
            Self::Spec(spec) => Ok(Self::Spec(Arc::new(spec.with(constraints)?))),
            Self::Maps(maps) => anyhow::bail!(
                "`where` narrows a spec, and {} is a problem of maps; use rows, cols and the like",
                maps.id
            ),
        }
    }

    pub fn maps(&self) -> Option<&MapProblem> {
        match self {
            Self::Maps(maps) => Some(maps),
            Self::Spec(_) => None,
        }
    }

    pub fn spec(&self) -> Option<&Spec> {
        match self {
            Self::Maps(_) => None,
            Self::Spec(spec) => Some(spec),
        }
    }

    /// Fit for a folder's name. A spec's is that of its file.
    pub fn id(&self) -> &str {
        match self {
            Self::Maps(maps) => &maps.id,
            Self::Spec(spec) => spec.id(),
        }
    }

    pub fn title(&self) -> &str {
        match self {
            Self::Maps(maps) => &maps.title,
            Self::Spec(spec) => spec.settings.title.as_deref().unwrap_or(spec.id()),
        }
    }

    pub fn time_limit(&self) -> Option<Duration> {
        match self {
            Self::Maps(maps) => maps.time_limit,
            Self::Spec(spec) => spec.settings.time_limit,
        }
    }

    pub fn memory_limit(&self) -> Option<u64> {
        match self {
            Self::Maps(maps) => maps.memory_limit,
            Self::Spec(spec) => spec.settings.memory_limit,
        }
    }

    /// Whether firedrill knows its answers with no reference.
    pub fn is_solved(&self) -> bool {
        self.maps().is_some_and(|maps| maps.rules.is_some())
    }

    /// What the user `asked` for, and for the rest what the problem says.
    pub fn comparison(&self, asked: Comparison) -> Comparison {
        match self.spec().filter(|_| !asked.exact) {
            None => asked,
            Some(spec) => Comparison {
                ignore_case: asked.ignore_case || spec.settings.ignore_case,
                tolerance: asked
                    .tolerance
                    .or(spec.settings.tolerance.map(Tolerance::either)),
                ..asked
            },
        }
    }

    /// The maps, if their answer is a route, of which several may be right.
    pub fn with_routes(&self) -> Option<&MapProblem> {
        self.maps()
            .filter(|maps| maps.output.kind != AnswerKind::Minutes)
    }

    /// A program that exits 42 for a valid input, and else 43.
    pub fn cpp_validator(&self) -> String {
        match self {
            Self::Maps(maps) => export::validator(maps),
            Self::Spec(spec) => spec.cpp_validator(),
        }
    }

    pub fn cpp_answer_validator(&self) -> Option<String> {
        export::answer_validator(self.maps()?)
    }

    /// A checker, where comparing outputs will not do.
    pub fn cpp_checker(&self, is_for_kattis: bool) -> Option<String> {
        export::checker(self.maps()?, is_for_kattis)
    }

    /// Checks `input` strictly, and counts its cases.
    pub fn validate(&self, input: &[u8]) -> Result<usize, InputError> {
        match self {
            Self::Maps(maps) => maps.validate(input),
            Self::Spec(spec) => spec.validate(input),
        }
    }

    /// The case of `input` whose answer is `line` of `expected`, where that can be told.
    pub fn wrong_case(&self, input: &[u8], expected: &[u8], line: usize) -> Option<WrongCase> {
        let place = |count| case_of_line(expected, line, count).filter(|_| count > 1);
        let mut text = Vec::new();
        let count = match self {
            Self::Maps(problem) => {
                let maps = problem.read(input).ok()?;
                let map = &maps[place(maps.len())?];
                problem.layout.write_case(map, &mut text);
                maps.len()
            }
            Self::Spec(spec) => {
                let cases = spec.read(input, Strictness::Lenient).ok()?;
                spec.write_case(&cases[place(cases.len())?], &mut text);
                cases.len()
            }
        };
        Some(WrongCase {
            number: line,
            count,
            lines: escape::lines(&text, CASE_LINES),
        })
    }

    /// `input`, however it was saved, as a strict reader wants it.
    pub fn rewrite(&self, input: &[u8]) -> Result<Vec<u8>, InputError> {
        Ok(match self {
            Self::Maps(maps) => maps.layout.write(&maps.read(input)?),
            Self::Spec(spec) => spec.write(&spec.read(input, Strictness::Lenient)?),
        })
    }
}
