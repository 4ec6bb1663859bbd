//! Bringing planned values near to what the rules demand of their list.

use foldhash::HashSet;

use super::draw::{around, shuffle, uniform};
use crate::rng::Rng;
use crate::spec::build::{Brief, Budget};
use crate::spec::expr::{Expr, Int};
use crate::spec::interval::Interval;

/// Draws again each value that came before, from `window` made wide enough.
pub fn make_distinct(rng: &mut Rng, values: &mut [Int], window: Interval, range: Interval) {
    let count = values.len() as Int;
    let low = window.low.min(range.high - count + 1).max(range.low);
    let window = Interval::new(low, window.high.max(low + count - 1)).meet(range);
    if window.size() <= 3 * count {
        let mut all: Vec<Int> = (window.low..=window.high).collect();
        shuffle(rng, &mut all);
        values
            .iter_mut()
            .zip(all)
            .for_each(|(value, new)| *value = new);
        return;
    }
    let mut seen = HashSet::with_capacity_and_hasher(values.len(), Default::default());
    for value in values {
        let mut reach = 1;
        while !seen.insert(*value) {
            reach = window.size().min(4 * reach);
            *value = uniform(rng, around(window, *value, reach));
        }
    }
}

/// Brings the planned values near to what a sum or a count allows, so that no part of the list bears it all.
pub fn fit_budget(rng: &mut Rng, brief: &Brief, budget: &Budget, plan: &mut [Int]) {
    let range = brief.range();
    for (rows, allowed) in &budget.groups {
        let values = &mut plan[rows.clone()];
        match budget.term {
            Expr::In(_, counted) => {
                // Values that another count is about stay as they are.
                let is_counted = |value: &Int| {
                    brief
                        .budgets
                        .iter()
                        .any(|other| matches!(other.term, Expr::In(_, set) if set.contains(value)))
                };
                let spare: Vec<Int> = (range.low..=range.high)
                    .take(100)
                    .filter(|value| !is_counted(value))
                    .collect();
                let count = values
                    .iter()
                    .filter(|value| counted.contains(value))
                    .count() as Int;
                let surplus = count - allowed.nearest(count);
                let changes = |value: &Int| {
                    if surplus > 0 {
                        counted.contains(value)
                    } else {
                        surplus < 0 && !is_counted(value)
                    }
                };
                let mut places: Vec<usize> = (0..values.len())
                    .filter(|&at| changes(&values[at]))
                    .collect();
                shuffle(rng, &mut places);
                for &at in places.iter().take(surplus.unsigned_abs() as usize) {
                    let stand_in = rng.pick(if surplus > 0 {
                        &spare[..spare.len().min(2)]
                    } else {
                        counted
                    });
                    values[at] = stand_in.unwrap_or(values[at]);
                }
            }
            Expr::Var(_) => {
                let sum = values
                    .iter()
                    .fold(0, |sum: Int, &value| sum.saturating_add(value));
                let end = if sum > allowed.high {
                    range.low
                } else {
                    range.high
                };
                let base = end.saturating_mul(values.len() as Int);
                let (have, want) = (
                    sum.saturating_sub(base),
                    allowed.nearest(sum).saturating_sub(base),
                );
                if have == want || have == 0 {
                    continue;
                }
                // Either all give way by the same share, or a few keep all that they have.
                let (mut left, is_even) = (want, !rng.one_in(4));
                let mut places: Vec<usize> = (0..values.len()).collect();
                shuffle(rng, &mut places);
                for at in places {
                    let own = values[at] - end;
                    let share = own
                        .checked_mul(want)
                        .map_or(own / (have / want.max(1)).max(1), |product| product / have);
                    let kept = if is_even {
                        share
                    } else {
                        Interval::around([0, left]).nearest(own)
                    };
                    (values[at], left) = (
                        range.nearest(end.saturating_add(kept)),
                        left.saturating_sub(kept),
                    );
                }
            }
            _ => {}
        }
    }
}
