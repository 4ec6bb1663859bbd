//! The minute at which the hazard, or the walker, reaches every cell.
//!
//! The solver stops as soon as it knows the answer. Pictures, route checks and diagnosis need all.

use std::collections::VecDeque;

use super::rules::Rules;
use crate::fire::grid::{Cell, Grid, Spot};

/// The minute of a cell that is never reached.
pub const NEVER: u32 = u32::MAX;

/// Minutes, indexed by [`Spot`].
pub type Minutes = Vec<u32>;

/// A breadth-first search from `sources`. `may_step(from, to, minute)` admits each step, and must
/// refuse the ring round the map.
pub fn flood(
    map: &Grid,
    sources: impl IntoIterator<Item = Spot>,
    steps: &[isize],
    may_step: impl Fn(Spot, Spot, u32) -> bool,
) -> Minutes {
    let mut minutes = vec![NEVER; map.codes().len()];
    let mut queue = VecDeque::with_capacity(32);
    queue.extend(sources);
    for &source in &queue {
        minutes[source] = 0;
    }
    while let Some(from) = queue.pop_front() {
        let minute = minutes[from] + 1;
        for &step in steps {
            let to = from.wrapping_add_signed(step);
            if minutes[to] == NEVER && may_step(from, to, minute) {
                minutes[to] = minute;
                queue.push_back(to);
            }
        }
    }
    minutes
}

/// When a hazard that starts at `sources` arrives.
pub fn spread(map: &Grid, rules: Rules, sources: impl IntoIterator<Item = Spot>) -> Minutes {
    flood(map, sources, &rules.hazard_steps(map), |_, to, _| {
        rules.hazard_enters(map.get(to))
    })
}

/// When the map's own hazard arrives.
pub fn hazard(map: &Grid, rules: Rules) -> Minutes {
    spread(map, rules, map.all(Cell::HAZARD))
}

/// Whether the walker could stand on `cell` if the hazard did not spread.
pub fn is_open(cell: Cell) -> bool {
    !matches!(cell, Cell::OUTSIDE | Cell::WALL | Cell::HAZARD)
}

/// How soon the walker can safely be on each cell, given when the `hazard` arrives.
pub fn walker(map: &Grid, rules: Rules, hazard: &[u32]) -> Minutes {
    walker_by(map, rules, hazard, &map.steps())
}

/// Like [`walker`], for a walker who has these `steps`.
pub fn walker_by(map: &Grid, rules: Rules, hazard: &[u32], steps: &[isize]) -> Minutes {
    flood(map, [map.walker()], steps, |from, to, minute| {
        let cell = map.get(to);
        is_open(cell) && map.get(from) != Cell::EXIT && rules.is_safe(cell, minute, hazard[to])
    })
}

/// The answer that each goal cell within the `walker`'s reach would give.
pub fn goals(map: &Grid, rules: Rules, walker: &[u32]) -> impl Iterator<Item = u32> {
    map.spots()
        .filter(move |&spot| walker[spot] != NEVER && rules.is_goal(map, spot))
        .map(move |spot| rules.minutes(walker[spot]))
}

/// The last minute at which anything is reached.
pub fn last(minutes: &[u32]) -> u32 {
    minutes
        .iter()
        .copied()
        .filter(|&minute| minute != NEVER)
        .max()
        .unwrap_or(0)
}
