//! Things that may be true of an input or its answer, and that a fault may depend on.

use foldhash::HashSet;

use crate::spec::case::{Case, Place};
use crate::spec::check::edges;
use crate::spec::expr::Int;
use crate::spec::model::{GraphClass, Kind, Model, ROOT, VarId};
use crate::spec::write::value_text;

#[derive(Clone, Debug, PartialEq)]
pub enum Trait {
    /// Some value of the variable is this.
    Has(VarId, Int),
    Lacks(VarId, Int),
    /// In some row, these two are equal.
    Equal(VarId, VarId),
    /// Of two single values, the first is the greater.
    Greater(VarId, VarId),
    Unequal(VarId, VarId),
    Parity(VarId, Int),
    Repeats(VarId),
    AllEqual(VarId),
    Unsorted(VarId),
    Negative(VarId),
    AllNegative(VarId),
    /// Some value is at least two to this power.
    Passes(VarId, u32),
    /// The graph with this number has a loop.
    Loop(usize),
    /// It is not of this class.
    Outside(usize, GraphClass),
    AnswerPasses(u32),
    AnswerIs(Vec<u8>),
}

/// The traits of `case` and its `answer`. Of two that fit equally well, the earlier says more.
pub fn of(model: &Model, case: &Case, answer: Option<&[u8]>) -> Vec<Trait> {
    use Trait::*;
    let mut all = vec![AnswerPasses(63), AnswerPasses(53), AnswerPasses(31)];
    let is_number =
        |var: &VarId| matches!(model.vars[*var].kind, Kind::Number { .. } | Kind::Length);
    let (single, listed): (Vec<_>, Vec<_>) =
        model.inputs().partition(|&var| model.table_of(var) == ROOT);
    all.extend(
        single
            .iter()
            .filter_map(|&var| Some(Has(var, case.get(var, 0)?))),
    );
    for graph in 0..model.graphs().count() {
        let plain = GraphClass {
            directed: model
                .graphs()
                .nth(graph)
                .is_some_and(|(_, it)| it.class.directed),
            ..GraphClass::default()
        };
        let classes = [
            GraphClass {
                simple: true,
                ..plain
            },
            GraphClass {
                connected: true,
                ..plain
            },
            GraphClass {
                acyclic: true,
                ..plain
            },
        ];
        all.extend(
            [Loop(graph)]
                .into_iter()
                .chain(classes.map(|class| Outside(graph, class))),
        );
    }
    for &var in listed.iter().filter(|&&var| model.graph_of(var).is_none()) {
        let range = model.vars[var].range;
        all.extend([AllNegative(var), Repeats(var), AllEqual(var)]);
        match is_number(&var) {
            true => all.extend([
                Has(var, 0),
                Has(var, range.low),
                Has(var, range.high),
                Unsorted(var),
            ]),
            false => all.extend(
                (0..range.size().min(8)).flat_map(|value| [Has(var, value), Lacks(var, value)]),
            ),
        }
    }
    for var in model.inputs().filter(is_number) {
        all.extend([Negative(var), Passes(var, 53), Passes(var, 31)]);
        let is_beside = |other: &VarId| {
            model.table_of(*other) == model.table_of(var)
                && model.vars[*other].kind == model.vars[var].kind
        };
        for other in (0..var).filter(is_beside) {
            all.push(Equal(other, var));
            all.extend(
                single
                    .contains(&var)
                    .then_some([
                        Unequal(other, var),
                        Greater(other, var),
                        Greater(var, other),
                    ])
                    .into_iter()
                    .flatten(),
            );
        }
    }
    all.extend(
        single
            .iter()
            .filter(|var| is_number(var))
            .flat_map(|&var| [Parity(var, 0), Parity(var, 1)]),
    );
    let answer_word = answer
        .map(<[u8]>::trim_ascii)
        .filter(|word| (1..=12).contains(&word.len()) && word.iter().all(u8::is_ascii_graphic));
    // A small count as the answer says only that the input is small.
    let answer_word = answer_word.filter(|word| *word == b"0" || !word[0].is_ascii_digit());
    all.extend(answer_word.map(|word| AnswerIs(word.to_vec())));
    all.retain(|it| it.holds(model, case, answer));
    all
}

impl Trait {
    pub fn needs_answer(&self) -> bool {
        matches!(self, Self::AnswerPasses(_) | Self::AnswerIs(_))
    }

    pub fn holds(&self, model: &Model, case: &Case, answer: Option<&[u8]>) -> bool {
        let values = |var: VarId| case.columns[var].iter();
        let pairs = |a, b| values(a).zip(values(b));
        let graph = |at: usize| {
            let (property, graph) = model
                .graphs()
                .nth(at)
                .filter(|(property, _)| property.within == ROOT)?;
            Some(edges(model, case, graph, property, Place::ROOT))
        };
        match *self {
            Self::Has(var, wanted) => values(var).any(|value| value == wanted),
            Self::Lacks(var, wanted) => values(var).all(|value| value != wanted),
            Self::Equal(a, b) => pairs(a, b).any(|(a, b)| a == b),
            Self::Greater(a, b) => pairs(a, b).any(|(a, b)| a > b),
            Self::Unequal(a, b) => pairs(a, b).any(|(a, b)| a != b),
            Self::Parity(var, rest) => values(var).any(|value| value.rem_euclid(2) == rest),
            Self::Repeats(var) => {
                values(var).collect::<HashSet<_>>().len() < case.columns[var].len()
            }
            Self::AllEqual(var) => values(var).min() == values(var).max(),
            Self::Unsorted(var) => !values(var).is_sorted(),
            Self::Negative(var) => values(var).any(|value| value < 0),
            Self::AllNegative(var) => values(var).max().is_some_and(|value| value < 0),
            Self::Passes(var, bits) => {
                model.vars[var].kind == (Kind::Number { decimals: 0 })
                    && values(var).any(|value| value.abs() >> bits > 0)
            }
            Self::Loop(at) => graph(at).is_some_and(|(_, edges)| edges.iter().any(|[a, b]| a == b)),
            Self::Outside(at, class) => {
                graph(at).is_some_and(|(vertices, edges)| class.check(vertices, &edges).is_err())
            }
            Self::AnswerPasses(bits) => {
                let words = answer.unwrap_or_default().split(u8::is_ascii_whitespace);
                let mut numbers =
                    words.filter_map(|word| str::from_utf8(word).ok()?.parse::<Int>().ok());
                numbers.any(|number| number.unsigned_abs() >> bits > 0)
            }
            Self::AnswerIs(ref word) => answer.is_some_and(|answer| answer.trim_ascii() == word),
        }
    }

    /// Completes "it fails only when ...".
    pub fn words(&self, model: &Model) -> String {
        let name = |var: VarId| &model.vars[var].name;
        let shown = |var: VarId, value| {
            crate::escape::visible(value_text(&model.vars[var].kind, value).as_bytes())
        };
        let some = |var: VarId| {
            if model.table_of(var) == ROOT {
                name(var).clone()
            } else {
                format!("some {}", name(var))
            }
        };
        let items = |var: VarId| match model.vars[var].kind {
            Kind::Letter(_) => format!("letters of {}", name(var)),
            Kind::Form(_) => "lines' kinds".to_owned(),
            _ => format!("values of {}", name(var)),
        };
        match *self {
            Self::Has(var, value) => match model.vars[var].kind {
                Kind::Letter(_) => format!("{} holds `{}`", name(var), shown(var, value)),
                Kind::Form(_) => format!("some line is of kind {}", shown(var, value)),
                _ => format!("{} = {}", some(var), shown(var, value)),
            },
            Self::Lacks(var, value) => {
                format!("none of the {} is `{}`", items(var), shown(var, value))
            }
            Self::Equal(a, b) if model.table_of(a) != ROOT => {
                format!("{} = {} somewhere", name(a), name(b))
            }
            Self::Equal(a, b) => format!("{} = {}", name(a), name(b)),
            Self::Greater(a, b) => format!("{} > {}", name(a), name(b)),
            Self::Unequal(a, b) => format!("{} and {} differ", name(a), name(b)),
            Self::Parity(var, rest) => format!(
                "{} is {}",
                name(var),
                if rest == 0 { "even" } else { "odd" }
            ),
            Self::Repeats(var) => format!("two {} are equal", items(var)),
            Self::AllEqual(var) => format!("all {} are equal", items(var)),
            Self::Unsorted(var) => format!("{} is not sorted", name(var)),
            Self::Negative(var) => format!("{} is negative", some(var)),
            Self::AllNegative(var) => format!("all {} are negative", items(var)),
            Self::Passes(var, bits) => format!("{} passes 2^{bits}", some(var)),
            Self::Loop(_) => "an edge joins a vertex to itself".to_owned(),
            Self::Outside(_, GraphClass { simple: true, .. }) => "an edge is repeated".to_owned(),
            Self::Outside(
                _,
                GraphClass {
                    connected: true, ..
                },
            ) => "the graph is not connected".to_owned(),
            Self::Outside(..) => "the graph has a cycle".to_owned(),
            Self::AnswerPasses(bits) => format!("the answer passes 2^{bits}"),
            Self::AnswerIs(ref word) => format!("the answer is {}", crate::escape::visible(word)),
        }
    }

    pub fn hint(&self) -> Option<&'static str> {
        match self {
            Self::AnswerPasses(31) | Self::Passes(_, 31) => {
                Some("Look for a 32-bit integer that should have 64 bits.")
            }
            Self::AnswerPasses(53) | Self::Passes(_, 53) => Some(
                "Look for an integer that passes through a double, as in sqrt, pow or a division.",
            ),
            Self::AnswerPasses(_) => Some("Look for a 64-bit integer that overflows."),
            _ => None,
        }
    }
}
