//! Classes of inputs that take a program about equally long.
//!
//! A brute force may be slow in the length of a list or in the size of a number, so they go by both.

use crate::spec::case::{Case, Place};
use crate::spec::expr::Int;
use crate::spec::model::{Kind, Model};
use crate::spec::{Scale, Values};

pub const LENGTHS: [usize; 17] = [
    2,
    4,
    6,
    8,
    10,
    15,
    20,
    30,
    50,
    100,
    200,
    400,
    1500,
    6000,
    25_000,
    100_000,
    Scale::LARGEST.length,
];
pub const MAGNITUDES: [Int; 7] = [
    5,
    20,
    200,
    3000,
    100_000,
    3_000_000,
    Scale::LARGEST.magnitude,
];

/// Indices into [`LENGTHS`] and [`MAGNITUDES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class {
    pub length: usize,
    pub magnitude: usize,
}

impl Class {
    pub const SMALLEST: Self = Self {
        length: 0,
        magnitude: 0,
    };

    pub fn of(model: &Model, case: &Case) -> Self {
        let (mut longest, mut cells, mut farthest) = (0, 0, 0);
        for table in (1..model.tables.len()).filter(|&table| model.is_list(table)) {
            let owners = 0..case.row_count(model.parent(table));
            longest = owners
                .map(|owner| case.owned(table, owner).len())
                .fold(longest, usize::max);
            cells = cells.max(case.row_count(table));
        }
        for (_, graph) in model
            .graphs()
            .filter(|(_, graph)| model.is_fixed(&graph.vertices))
        {
            let vertices = graph.vertices.value(model, case, Place::ROOT).unwrap_or(0);
            longest = longest.max(vertices.try_into().unwrap_or(usize::MAX));
        }
        for var in model.inputs() {
            if let Kind::Number { decimals } = model.vars[var].kind {
                let simplest = model.simplest(var);
                let far = case.columns[var]
                    .iter()
                    .map(|value| (value - simplest).abs())
                    .max();
                farthest = farthest.max(far.unwrap_or(0) / Int::pow(10, decimals));
            }
        }
        let length = LENGTHS
            .partition_point(|&length| length < longest || Scale::up_to(length).cells < cells);
        let length = length.min(LENGTHS.len() - 1);
        let is_within =
            |&magnitude: &Int| magnitude.max(LENGTHS[length].min(longest) as Int) >= farthest;
        Self {
            length,
            magnitude: MAGNITUDES
                .iter()
                .position(is_within)
                .unwrap_or(MAGNITUDES.len() - 1),
        }
    }

    pub fn is_within(self, other: Self) -> bool {
        self.length <= other.length && self.magnitude <= other.magnitude
    }

    pub fn scale(self, values: Values) -> Scale {
        let length = LENGTHS[self.length];
        let magnitude = MAGNITUDES[self.magnitude].max(length as Int);
        Scale {
            is_full: true,
            magnitude,
            values,
            ..Scale::up_to(length)
        }
    }
}
