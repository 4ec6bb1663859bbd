//! The one order of cases: by their number of values, then by how far those are from zero.

use super::case::Case;
use super::expr::Int;
use super::model::Model;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub cells: usize,
    pub weight: u128,
}

impl Size {
    pub fn of(model: &Model, case: &Case) -> Self {
        Self {
            cells: cells(model, case),
            weight: weights(model, case).fold(0, u128::saturating_add),
        }
    }
}

pub fn cells(model: &Model, case: &Case) -> usize {
    model.inputs().map(|var| case.columns[var].len()).sum()
}

/// It puts values in the order 0, 1, -1, 2, -2.
pub fn weight(value: Int) -> u128 {
    2 * value.unsigned_abs() + u128::from(value < 0)
}

pub fn weights(model: &Model, case: &Case) -> impl Iterator<Item = u128> {
    model
        .inputs()
        .flat_map(|var| case.columns[var].iter().map(weight))
}

/// Of two cases of one size, the smaller has its lighter values first.
pub fn is_smaller(model: &Model, case: &Case, than: &Case) -> bool {
    let by_cells = cells(model, case).cmp(&cells(model, than));
    let by_size = by_cells.then_with(|| Size::of(model, case).cmp(&Size::of(model, than)));
    by_size
        .then_with(|| weights(model, case).cmp(weights(model, than)))
        .is_lt()
}
