//! Random cases in many styles, and small changes to given ones.
//!
//! Suites depend on the bytes that a seed gives, so a test pins them.

mod arrange;
mod draw;
mod files;
mod fit;
mod graphs;
mod mutate;
mod points;
mod style;

use std::cell::LazyCell;

#[cfg(test)]
pub use self::files::file;
pub use self::files::{Request, Size, requested_file};
pub use self::mutate::mutate;
use self::style::Stylist;
use super::build::build;
use super::case::Case;
use super::expr::{Int, LARGEST};
use super::model::{Model, SourceId};
use crate::rng::Rng;

/// The most values that a generated file holds, unless its constraints demand more.
pub const MAX_CELLS: usize = 10_000_000;

/// How large a case is to be. The constraints come first where they demand more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// The longest list.
    pub length: usize,
    /// The most values in lists within lists.
    pub cells: usize,
    /// Whether lists are as long as they may be, rather than of any length up to that.
    pub is_full: bool,
    /// How far a number may be from zero, or from its bound that is nearest to zero.
    pub magnitude: Int,
    pub values: Values,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    /// In any style.
    Any,
    /// Mostly at or next to their bounds.
    Extreme,
    /// Evenly from their whole range, in no order.
    Uniform,
}

impl Scale {
    pub const LARGEST: Self = Self {
        length: MAX_CELLS,
        cells: MAX_CELLS,
        is_full: true,
        magnitude: 2 * LARGEST,
        values: Values::Any,
    };

    /// Lists of up to `length`, with numbers of any size.
    pub fn up_to(length: usize) -> Self {
        Self {
            length,
            cells: length.saturating_mul(length.min(20)).min(MAX_CELLS),
            is_full: false,
            ..Self::LARGEST
        }
    }

    /// Short lists of small numbers.
    pub fn small(rng: &mut Rng) -> Self {
        let length = rng.choose([2, 3, 4, 5, 5, 6, 7, 8, 10]);
        let own = length as Int;
        Self {
            magnitude: rng.choose([2, 3, 5, own, own, 2 * own, 10, 20, 50, 200]),
            ..Self::up_to(length)
        }
    }

    /// Short lists of numbers that reach their bounds.
    pub fn boundary(rng: &mut Rng) -> Self {
        Self {
            values: rng.choose([Values::Any, Values::Extreme]),
            ..Self::up_to(rng.choose([2, 3, 4, 6, 10]))
        }
    }

    /// Lists of tens or hundreds.
    pub fn medium(rng: &mut Rng) -> Self {
        Self::up_to(rng.choose([15, 20, 30, 50, 70, 100, 200, 400])).with_any_values(rng)
    }

    pub fn with_any_values(self, rng: &mut Rng) -> Self {
        let (own, any) = (self.length.min(1_000_000) as Int, Self::LARGEST.magnitude);
        Self {
            magnitude: rng.choose([10, own, 10 * own, any, any, any, any]),
            values: rng.choose([Values::Any, Values::Any, Values::Extreme]),
            ..self
        }
    }
}

/// A legal case, or the line that most often stood in the way of one.
pub fn generate(model: &Model, rng: &mut Rng, mut scale: Scale) -> Result<Case, SourceId> {
    let mut obstacles = Vec::new();
    let lengths = LazyCell::new(|| Vec::from_iter(model.lengths()));
    for attempt in 1..=200 {
        match build(model, &mut Stylist::new(rng, scale)) {
            Ok(case) => return Ok(case),
            Err(source) => obstacles.push(source),
        }
        // Some rules can't be kept by small values, and some are easier to keep in short lists.
        if attempt % 10 == 0 {
            scale.magnitude = scale
                .magnitude
                .saturating_mul(10)
                .min(Scale::LARGEST.magnitude);
            scale.values = Values::Any;
            scale.length += usize::from(scale.length <= 30);
        }
        if attempt >= 10 && scale.length > 31 {
            let longest = lengths.iter().map(|own| own.high).fold(0, Int::max);
            scale.length = longest.min(scale.length.min(scale.cells) as Int) as usize * 7 / 8;
        }
        if attempt == 40 && lengths.iter().any(|own| own.low > 1000) {
            break;
        }
    }
    let times = |source: &&SourceId| obstacles.iter().filter(|other| other == source).count();
    Err(obstacles.iter().max_by_key(times).copied().unwrap_or(0))
}
