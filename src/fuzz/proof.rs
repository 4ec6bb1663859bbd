//! Proving a counterexample smallest, by running every smaller input.

use super::batch::Case;
use super::lab::Lab;
use super::observe;
use super::oracle::Prober;
use crate::fire::generate::Tiny;
use crate::fire::grid::{Cell, Grid, Size};
use crate::fire::problem::Layout;
use crate::shrink::Oracle;

/// A proof looks at no more maps than this, and starts the program no more often than that. Each has
/// a figure for programs that start quickly and one for those that don't. They are counts, so that
/// the same finding is proven on every machine.
const MOST_MAPS: (u64, u64) = (3_000_000, 400_000);
const MOST_RUNS: (usize, usize) = (2500, 120);
/// Where a proof is out of reach, maps up to this size are still worth a look.
const GLANCE_CELLS: usize = 9;
/// A counterexample that would not shrink below this many cells gets only a short look.
const LARGE_CELLS: usize = 400;
const FIRST_BATCH: u64 = 4000;

/// Runs the inputs smaller than `maps`, from the smallest up. If one fails it is the smallest, and the
/// prober keeps it; if none does, `maps` is. False if there are too many to tell.
pub fn prove(lab: &Lab, layout: &Layout, maps: &[Grid], prober: &mut Prober) -> bool {
    let several_exits = maps.iter().any(|map| map.count(Cell::EXIT) > 1);
    let (tiny, size) = (Tiny::new(layout, several_exits), Size::of(maps));
    let most_runs = lab.by_pace(MOST_RUNS.0, MOST_RUNS.1);
    if size.cases > 1 {
        let (pairs, are_all) = pairs_below(&tiny, size, most_runs);
        return prober.first_failing(pairs.into_iter()).is_some() || (are_all && size.cases == 2);
    }
    let likeness = prober.likeness;
    let candidate = |index| tiny.map(index).filter(likeness.map);
    let (needed, most_maps) = (
        tiny.count_below(size).unwrap_or(u64::MAX),
        lab.by_pace(MOST_MAPS.0, MOST_MAPS.1),
    );
    let mut count = match needed {
        _ if needed <= most_maps => needed,
        _ if size.cells > LARGE_CELLS => most_runs as u64,
        _ => tiny.count_up_to(GLANCE_CELLS).min(most_maps),
    };
    if prober.batches && size.cells <= LARGE_CELLS && count > 0 {
        prober.batches = matches!(observe::is_swayed_by_others(lab, &maps[0]), Ok(false));
    }
    if !prober.batches || layout.legal_cases() == 1 {
        let mut candidates = (0..count).filter(|&index| candidate(index).is_some());
        let glance = candidates.nth(most_runs / 3).unwrap_or(count);
        count = if candidates.nth(most_runs - most_runs / 3).is_some() {
            glance
        } else {
            count
        };
    }
    let source = |index| Ok(candidate(index).map(Case::Map));
    prober.first_among(count, FIRST_BATCH, &source).is_some() || count == needed
}

/// At most `most` pairs of maps smaller than `size`, from the smallest up, and whether those are all.
fn pairs_below(tiny: &Tiny, size: Size, most: usize) -> (Vec<Vec<Grid>>, bool) {
    let of_area = |cells: usize| tiny.count_up_to(cells - 1)..tiny.count_up_to(cells);
    let mut pairs = Vec::new();
    for cells in 2..=size.cells {
        let mut layer = Vec::new();
        for first in 1..cells {
            let (firsts, seconds) = (of_area(first), of_area(cells - first));
            let count = (firsts.end - firsts.start).saturating_mul(seconds.end - seconds.start);
            if cells > 2 * GLANCE_CELLS
                || count.saturating_add((pairs.len() + layer.len()) as u64) > most as u64
            {
                return (pairs, false);
            }
            let both = firsts.flat_map(|a| seconds.clone().map(move |b| (a, b)));
            layer.extend(both.filter_map(|(a, b)| Some(vec![tiny.map(a)?, tiny.map(b)?])));
        }
        layer.retain(|pair| Size::of(pair) < size);
        layer.sort_by_key(|pair| Size::of(pair));
        pairs.append(&mut layer);
    }
    (pairs, true)
}
