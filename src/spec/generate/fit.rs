//! Bringing planned values near to what the rules demand of their list.

use foldhash::HashSet;

use super::draw::{around, shuffle, uniform};
use crate::rng::Rng;
use crate::spec::build::{Brief, Budget};
use crate::spec::column::Column;
use crate::spec::expr::{Expr, Int};
use crate::spec::interval::Interval;
use crate::spec::quota::Tally;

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

/// Changes few values, so that each occurs as often as `tally` allows.
pub fn fit_quota(rng: &mut Rng, mut tally: Tally, values: &mut [Int], range: Interval) {
    let mut spare: Vec<usize> = (0..values.len()).collect();
    shuffle(rng, &mut spare);
    spare.retain(|&at| {
        let is_needed = tally.needs(values[at]);
        is_needed.then(|| tally.add(values[at])).is_none()
    });
    for value in tally.wanted() {
        while tally.needs(value) {
            let Some(at) = spare.pop() else { return };
            values[at] = value;
            tally.add(value);
        }
    }
    // There may be no room at all.
    let (only, mut tries) = (tally.only(), 0..30 * values.len());
    for at in spare {
        let mut reach = 1;
        while !tally.has_room(values[at]) && tries.next().is_some() {
            reach = range.size().min(4 * reach);
            let listed = only.as_ref().and_then(|only| rng.pick(only));
            values[at] = listed.unwrap_or_else(|| uniform(rng, around(range, values[at], reach)));
        }
        tally.add(values[at]);
    }
}

/// Brings the planned values near to what a sum or a count allows, so that no part of the list bears it all.
pub fn fit_budget(rng: &mut Rng, brief: &Brief, budget: &Budget, plan: &mut Column) {
    for (rows, allowed) in &budget.groups {
        plan.edit(rows.clone(), |values| match budget.term {
            Expr::In(_, counted) => fit_count(rng, brief, counted, *allowed, values),
            Expr::Var(_) => fit_sum(rng, brief.range(), *allowed, values),
            _ => {}
        });
    }
}

/// Makes the number of values that are among `counted` one that is `allowed`.
fn fit_count(rng: &mut Rng, brief: &Brief, counted: &[Int], allowed: Interval, values: &mut [Int]) {
    // Values that another count is about stay as they are.
    let is_counted = |value: &Int| {
        let mut terms = brief.budgets.iter().map(|other| other.term);
        terms.any(|term| matches!(term, Expr::In(_, set) if set.contains(value)))
    };
    let all = (brief.range().low..=brief.range().high).take(100);
    let spare: Vec<Int> = all.filter(|value| !is_counted(value)).take(2).collect();
    let count = values
        .iter()
        .filter(|value| counted.contains(value))
        .count() as Int;
    let surplus = count - allowed.nearest(count);
    let changes = |&at: &usize| match surplus > 0 {
        true => counted.contains(&values[at]),
        false => surplus < 0 && !is_counted(&values[at]),
    };
    let mut places: Vec<usize> = (0..values.len()).filter(changes).collect();
    shuffle(rng, &mut places);
    for &at in places.iter().take(surplus.unsigned_abs() as usize) {
        let stand_in = rng.pick(if surplus > 0 { &spare } else { counted });
        values[at] = stand_in.unwrap_or(values[at]);
    }
}

fn fit_sum(rng: &mut Rng, range: Interval, allowed: Interval, values: &mut [Int]) {
    let sum = values.iter().copied().fold(0, Int::saturating_add);
    let end = if sum > allowed.high {
        range.low
    } else {
        range.high
    };
    let base = end.saturating_mul(values.len() as Int);
    let [have, want] = [sum, allowed.nearest(sum)].map(|sum| sum.saturating_sub(base));
    if have == want || have == 0 {
        return;
    }
    // Either all give way by the same share, or a few keep all that they have.
    let (mut left, is_even) = (want, !rng.one_in(4));
    let mut places: Vec<usize> = (0..values.len()).collect();
    shuffle(rng, &mut places);
    for at in places {
        let own = values[at] - end;
        let kept = match own.checked_mul(want) {
            _ if !is_even => Interval::around([0, left]).nearest(own),
            Some(product) => product / have,
            None => own / (have / want.max(1)).max(1),
        };
        values[at] = range.nearest(end.saturating_add(kept));
        left = left.saturating_sub(kept);
    }
}
