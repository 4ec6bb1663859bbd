//! Whole files: several cases that keep the bounds on their number and their sums.

use super::{Scale, Values, generate};
use crate::rng::Rng;
use crate::spec::case::Case;
use crate::spec::enumerate;
use crate::spec::expr::{Expr, Int, Test};
use crate::spec::model::{Model, ROOT, Rule, SourceId};
use crate::spec::propagate::propagate;

/// The most values in a file of several cases, unless their number is asked for.
const MAX_SHARED_CELLS: usize = 2_000_000;
/// The tiny cases that files are taken from.
const TINY_CASES: usize = 2000;

/// Which inputs to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Request {
    /// Without one, short lists of any numbers.
    pub size: Option<Size>,
    /// In one file. Without it, as few as may be, but for the largest inputs.
    pub cases: Option<usize>,
    /// Limits within the spec's own, for a slow reference.
    pub max_length: Option<usize>,
    pub max_value: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Size {
    /// Each of the smallest inputs in turn
    Tiny,
    /// Up to 10 small values in a list
    Small,
    /// Short lists of values that reach their bounds
    Boundary,
    /// Tens or hundreds in a list
    Medium,
    /// As long as the bounds allow
    Largest,
}

/// File `index` of those that `request` asks for, with as many cases as fit. Where the user has bounded
/// the length of a list, `asked_length` is that.
pub fn requested_file(
    model: &Model,
    request: Request,
    asked_length: usize,
    rng: &mut Rng,
    index: u64,
) -> Result<Vec<Case>, SourceId> {
    let most = (MAX_SHARED_CELLS / model.inputs().len())
        .min(model.cases.high.min(u32::MAX.into()) as usize);
    let count = request
        .cases
        .unwrap_or_else(|| match (request.size, index % 8) {
            (Some(Size::Largest), 2) => most,
            (Some(Size::Largest), 6) => rng.choose([2, most.isqrt(), most / 10]),
            _ => 1,
        });
    let scale = |rng: &mut Rng| {
        let scale = match (request.size, index) {
            (None, _) if asked_length > 10 => Scale {
                cells: Scale::LARGEST.cells,
                ..Scale::up_to(asked_length)
            },
            (None, _) if rng.one_in(3) => Scale::boundary(rng),
            (None | Some(Size::Tiny | Size::Small), _) => Scale::small(rng),
            (Some(Size::Boundary), _) => Scale::boundary(rng),
            (Some(Size::Medium), _) => Scale::medium(rng),
            (Some(Size::Largest), 0) => Scale {
                values: Values::Uniform,
                ..Scale::LARGEST
            },
            (Some(Size::Largest), 1 | 2) => Scale {
                values: Values::Extreme,
                ..Scale::LARGEST
            },
            (Some(Size::Largest), _) => Scale::LARGEST.with_any_values(rng),
        };
        let limit = request.max_length.map_or(Scale::LARGEST, Scale::up_to);
        Scale {
            length: scale.length.min(limit.length),
            cells: scale.cells.min(limit.cells),
            magnitude: scale
                .magnitude
                .min(request.max_value.map_or(Int::MAX, Int::from)),
            ..scale
        }
    };
    if request.size == Some(Size::Tiny) {
        let (model, count) = sharing(model, count);
        let cases = enumerate::tiny(&model, TINY_CASES).cases;
        if !cases.is_empty() {
            let first = (index as usize % cases.len()) * count % cases.len();
            return Ok(cases.into_iter().cycle().skip(first).take(count).collect());
        }
    }
    file(model, rng, scale, count)
}

/// `count` cases that make a legal file, or as near to that number as can.
pub fn file(
    model: &Model,
    rng: &mut Rng,
    scale: impl Fn(&mut Rng) -> Scale,
    count: usize,
) -> Result<Vec<Case>, SourceId> {
    let (model, count) = sharing(model, count);
    let case = |_| {
        let mut scale = scale(rng);
        if count > 1 {
            scale.cells = scale.cells.min(MAX_SHARED_CELLS / count).max(1);
            scale.length = scale.length.min(scale.cells);
        }
        generate(&model, rng, scale)
    };
    (0..count).map(case).collect()
}

/// `model` narrowed so that any `count` of its cases make a legal file, or as many as can. It gives that number too.
fn sharing(model: &Model, count: usize) -> (Model, usize) {
    let fewest = model.cases.low as usize;
    let narrowed = |count: usize| {
        let mut model = model.clone();
        for total in &model.totals {
            let mut vars = total.term.vars();
            vars.sort_unstable();
            model.rules.push(Rule {
                test: Test::at_most(
                    total.term.clone(),
                    Expr::Const(total.most.div_euclid(count as Int)),
                ),
                table: ROOT,
                vars,
                subscripted: false,
                is_in_range: false,
                source: total.source,
            });
        }
        let mut ranges = model.ranges();
        let is_possible = propagate(&model, model.rules.iter(), &mut ranges).is_ok();
        if is_possible {
            model
                .vars
                .iter_mut()
                .zip(ranges)
                .for_each(|(var, range)| var.range = range);
        }
        (model, is_possible)
    };
    let (mut low, mut high) = (fewest, model.cases.nearest(count as Int) as usize);
    let mut middle = high;
    while low < high {
        match narrowed(middle).1 {
            true => low = middle,
            false => high = middle - 1,
        }
        middle = (low + high).div_ceil(2);
    }
    (narrowed(low).0, low)
}
