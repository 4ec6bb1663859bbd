//! Whole files: several cases that keep the bounds on their number and their sums.

use super::{Scale, Values, generate};
use crate::rng::Rng;
use crate::spec::case::Case;
use crate::spec::expr::{Expr, Int, Test};
use crate::spec::model::{Model, ROOT, Rule, SourceId};
use crate::spec::narrow::propagate;

/// The most values in a file of several cases, and so the most cases.
const MAX_SHARED_CELLS: usize = 2_000_000;

/// `model` narrowed so that any `count` of its cases make a legal file, or as many as can. It gives that number too.
pub fn sharing(model: &Model, count: usize) -> (Model, usize) {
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
        let mut ranges: Vec<_> = model.vars.iter().map(|var| var.range).collect();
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

pub fn file(
    model: &Model,
    rng: &mut Rng,
    mut scale: Scale,
    count: usize,
) -> Result<Vec<Case>, SourceId> {
    let (model, count) = sharing(model, count.min(MAX_SHARED_CELLS / model.inputs().len()));
    if count > 1 {
        scale.cells = scale.cells.min(MAX_SHARED_CELLS / count).max(1);
        scale.length = scale.length.min(scale.cells);
    }
    (0..count).map(|_| generate(&model, rng, scale)).collect()
}

pub fn largest_file(model: &Model, rng: &mut Rng, index: u64) -> Result<Vec<Case>, SourceId> {
    let most = model.cases.high.min(MAX_SHARED_CELLS as Int) as usize;
    let count = match index % 8 {
        2 => most,
        6 => rng.choose([2, most.isqrt(), most / 10]),
        _ => 1,
    };
    let scale = match index {
        0 => Scale {
            values: Values::Uniform,
            ..Scale::LARGEST
        },
        1 | 2 => Scale {
            values: Values::Extreme,
            ..Scale::LARGEST
        },
        _ => Scale::LARGEST.with_any_values(rng),
    };
    file(model, rng, scale, count)
}
