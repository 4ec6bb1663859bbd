//! Shrinking inputs that are maps. Every candidate is valid, and lower in the order of `Size`.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;

use super::generate::Tiny;
use super::grid::{Cell, Grid, Size, Spot};
use super::problem::Layout;
use crate::engine::{Oracle, drop_cases, stretches, widths};
use crate::rng::Rng;

/// Above this many cells each run is dear, so a pass tries only a few places.
const LARGE: usize = 1500;
/// Up to this many cells, it pays to try two changes at once.
const SMALL: usize = 400;
/// Pairs of maps that are drawn at random where no cut helps, and the most cells of a drawn map.
const DRAWN_PAIRS: usize = 2000;
const DRAWN_CELLS: usize = 12;

/// Drops rows and columns, then walls and hazards, until nothing more will go.
pub fn shrink(
    layout: &Layout,
    mut maps: Vec<Grid>,
    oracle: &mut impl Oracle<Vec<Grid>>,
) -> Result<Vec<Grid>> {
    loop {
        let before = maps.clone();
        for case in (0..maps.len()).rev() {
            let mut step = |candidates: &dyn Fn(&Grid) -> Candidates| {
                while let Some(smaller) = oracle.first_failing(
                    candidates(&maps[case])
                        .filter(|map| layout.allows(map))
                        .map(|map| [&maps[..case], &[map], &maps[case + 1..]].concat()),
                )? {
                    maps = smaller;
                }
                anyhow::Ok(())
            };
            let map = &before[case];
            for width in widths(map.rows().max(map.cols())) {
                step(&|map| without_bands(layout, map, width))?;
            }
            for width in widths(2 * map.area()) {
                step(&|map| with_less_on_it(layout, map, width))?;
            }
            step(&|map| two_changes(layout, map))?;
        }
        maps = drop_cases(maps, oracle)?;
        if let ([first, second], true) = (&before[..], maps == before) {
            let smaller = oracle.first_failing(smaller_pairs(layout, first, second))?;
            maps = smaller.unwrap_or(maps);
        }
        if maps == before {
            return Ok(maps);
        }
    }
}

/// Bisects on the sides of a map that `make(rows, cols)` can make again at any size: both together,
/// then each alone.
pub fn resize(
    mut map: Grid,
    make: impl Fn(usize, usize) -> Option<Grid>,
    fails: &mut dyn FnMut(Grid) -> Result<bool>,
) -> Result<Grid> {
    for (rows_vary, cols_vary) in [(true, true), (false, true), (true, false)] {
        let (rows, cols) = (map.rows(), map.cols());
        let longest = (rows * usize::from(rows_vary)).max(cols * usize::from(cols_vary));
        let (mut passing, mut failing) = (0, longest);
        while failing - passing > 1 + failing / 100 {
            let side = (passing + failing) / 2;
            let cut = |length: usize, varies| if varies { length.min(side) } else { length };
            match make(cut(rows, rows_vary), cut(cols, cols_vary)) {
                Some(smaller) if fails(smaller.clone())? => (map, failing) = (smaller, side),
                _ => passing = side,
            }
        }
    }
    Ok(map)
}

/// Pairs in which both maps change at once. What one leaves behind matters only at a place that the
/// other looks at, so neither may be able to shrink alone.
fn smaller_pairs(layout: &Layout, first: &Grid, second: &Grid) -> impl Iterator<Item = Vec<Grid>> {
    let size = Size::of(&[first.clone(), second.clone()]);
    let mut pairs = Vec::new();
    if size.cells <= SMALL {
        let kept = kept_cells(layout);
        let cuts = |map: &Grid| {
            Vec::from_iter(without_a_line(map, &kept).filter(|map| layout.allows(map)))
        };
        let seconds = cuts(second);
        for first in cuts(first) {
            pairs.extend(
                seconds
                    .iter()
                    .map(|second| vec![first.clone(), second.clone()]),
            );
        }
        let (tiny, mut rng) = (Tiny::new(layout, false), Rng::new(0, size.cells as u64));
        let mut any = |most_cells: usize| {
            let cells = rng.within(1..=most_cells.clamp(1, DRAWN_CELLS));
            let indices = tiny.count_up_to(cells - 1) as usize..tiny.count_up_to(cells) as usize;
            tiny.map((indices.start + rng.below(indices.len())) as u64)
        };
        for draw in 0..DRAWN_PAIRS {
            let kept = [None, Some(first), None, Some(second)][draw % 4].cloned();
            let Some(one) = kept.or_else(|| any(size.cells - 2)) else {
                continue;
            };
            let Some(other) = any(size.cells.saturating_sub(one.area() + 1)) else {
                continue;
            };
            pairs.push(if draw % 4 < 2 {
                vec![one, other]
            } else {
                vec![other, one]
            });
        }
    }
    pairs.retain(|pair| Size::of(pair) < size);
    pairs.sort_by_cached_key(|pair| Size::of(pair));
    let mut seen = HashSet::new();
    pairs
        .into_iter()
        .filter(move |pair| seen.insert(pair.clone()))
}

fn without_a_line<'a>(map: &'a Grid, kept: &'a [Cell]) -> impl Iterator<Item = Grid> + 'a {
    let rows = (0..map.rows()).map(|row| (row..row + 1, 0..0));
    let cols = (0..map.cols()).map(|col| (0..0, col..col + 1));
    rows.chain(cols)
        .filter_map(|(rows, cols)| cut(map, kept, rows, cols))
}

type Candidates<'a> = Box<dyn Iterator<Item = Grid> + 'a>;

/// Where to cut `width` out of a side of `map` that has this `length`.
fn bands(map: &Grid, length: usize, width: usize) -> impl Iterator<Item = Range<usize>> + use<> {
    match map.area() > LARGE {
        // The rim of a large map is often what it needs, so its few bands start just inside that.
        true => stretches(length, width, 1, width.max(length.div_ceil(2))),
        false => stretches(length, width, 0, width),
    }
}

fn without_bands<'a>(layout: &Layout, map: &'a Grid, width: usize) -> Candidates<'a> {
    let kept = kept_cells(layout);
    let rows = move || bands(map, map.rows(), width);
    let cols = move || bands(map, map.cols(), width);
    let cuts = rows()
        .zip(cols())
        .chain(rows().map(|rows| (rows, 0..0)))
        .chain(cols().map(|cols| (0..0, cols)));
    Box::new(cuts.filter_map(move |(rows, cols)| cut(map, &kept, rows, cols)))
}

fn kept_cells(layout: &Layout) -> Vec<Cell> {
    layout.required().collect()
}

/// `map` without some rows and columns. What it must keep, and would lose, moves to the cut.
fn cut(map: &Grid, kept: &[Cell], rows: Range<usize>, cols: Range<usize>) -> Option<Grid> {
    let (height, width) = (map.rows() - rows.len(), map.cols() - cols.len());
    if height == 0 || width == 0 {
        return None;
    }
    let mut smaller = Grid::painted(height, width, |body| {
        let lines = map
            .body()
            .chunks(map.cols() + 1)
            .enumerate()
            .filter(|(row, _)| !rows.contains(row));
        for (line, (_, old)) in body.chunks_mut(width + 1).zip(lines) {
            line[..cols.start].copy_from_slice(&old[..cols.start]);
            line[cols.start..].copy_from_slice(&old[cols.end..]);
        }
    });
    let moved = |at: usize, gone: &Range<usize>, length: usize| {
        (at - at.saturating_sub(gone.start).min(gone.len())).min(length - 1)
    };
    for &cell in kept {
        if !smaller.has(cell) {
            let (row, col) = map.place(map.all(cell).next()?);
            let spot = smaller.spot(moved(row, &rows, height), moved(col, &cols, width));
            let is_free = |spot: &Spot| {
                smaller.get(*spot) != Cell::OUTSIDE && !kept.contains(&smaller.get(*spot))
            };
            let spot = std::iter::once(spot)
                .chain(smaller.neighbours(spot))
                .find(is_free)?;
            smaller.set(spot, cell);
        }
    }
    Some(smaller)
}

/// `map` with floor in place of `width` cells of one kind, or of all of that kind.
fn with_less_on_it<'a>(layout: &Layout, map: &'a Grid, width: usize) -> Candidates<'a> {
    let spare = layout
        .symbols()
        .iter()
        .filter(|s| s.cell != Cell::FLOOR && map.count(s.cell) > s.count.low);
    let kinds: Vec<Cell> = spare.map(|symbol| symbol.cell).collect();
    Box::new(kinds.into_iter().flat_map(move |cell| {
        let count = map.count(cell);
        // Trying every width on few cells would try the same maps again and again, and trying
        // narrow ones on very many would never end.
        let worth_it = width < 2 * count && (map.area() <= LARGE || width * 16 > count);
        let width = width.min(count);
        let stretches = stretches(count, width, 0, width.max(1)).filter(move |_| worth_it);
        stretches
            .map(move |stretch| map.cleared(map.all(cell).skip(stretch.start).take(stretch.len())))
    }))
}

/// Any row with any column, or one line with a piece moved a step: a race stays a race only if both
/// runners lose the same distance.
fn two_changes<'a>(layout: &Layout, map: &'a Grid) -> Candidates<'a> {
    if map.area() > SMALL {
        return Box::new(std::iter::empty());
    }
    let kept = kept_cells(layout);
    let lines = |length: usize| (0..length).map(|at| at..at + 1);
    let crosses =
        lines(map.rows()).flat_map(|rows| lines(map.cols()).map(move |cols| (rows.clone(), cols)));
    let cut_at = |(rows, cols)| cut(map, &kept, rows, cols);
    let (crossed, shorter): (Vec<Grid>, Vec<Grid>) = (
        crosses.filter_map(cut_at).collect(),
        without_a_line(map, &kept).collect(),
    );
    let walls = map.all(Cell::WALL).map(|spot| map.cleared([spot]));
    Box::new(
        crossed.into_iter().chain(
            shorter
                .into_iter()
                .chain(walls)
                .flat_map(with_a_piece_moved),
        ),
    )
}

fn with_a_piece_moved(map: Grid) -> Vec<Grid> {
    let is_piece =
        |&spot: &Spot| !matches!(map.get(spot), Cell::FLOOR | Cell::WALL | Cell::OUTSIDE);
    let moves = map
        .spots()
        .filter(is_piece)
        .take(6)
        .flat_map(|from| map.neighbours(from).map(|to| (from, to)));
    let onto_ground = moves.filter(|&(_, to)| matches!(map.get(to), Cell::FLOOR | Cell::WALL));
    onto_ground
        .map(|(from, to)| {
            let mut moved = map.cleared([from]);
            moved.set(to, map.get(from));
            moved
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fire::generate::{Generator, Request};
    use crate::fire::problem::{Ties, builtin, solve};

    fn scenario(name: &str, rows: usize, cols: usize, index: u64) -> Grid {
        let request: Request =
            toml::from_str(&format!("scenario='{name}'\nrows={rows}\ncols={cols}")).unwrap();
        Generator::new(&builtin("uva11624"), &request)
            .unwrap()
            .map(1, index)
            .unwrap()
    }

    /// The shrunk maps, and the number of tries. Every step must be valid and downward.
    fn shrunk(maps: Vec<Grid>, fails: impl Fn(&[Grid]) -> bool) -> (Vec<Grid>, usize) {
        let layout = builtin("uva11624").layout;
        let (mut tries, mut best) = (0, Size::of(&maps));
        let mut oracle = |maps: &Vec<Grid>| {
            tries += 1;
            assert!(
                maps.iter().all(|map| layout.allows(map)) && Size::of(maps) < best,
                "{maps:?}"
            );
            let fails = fails(maps);
            best = if fails { Size::of(maps) } else { best };
            fails
        };
        let maps = drop_cases(maps, &mut oracle).unwrap();
        (shrink(&layout, maps, &mut oracle).unwrap(), tries)
    }

    #[test]
    fn a_far_race_ends_as_a_few_cells() {
        let rules = builtin("uva11624").rules.unwrap();
        let tie_decides = |maps: &[Grid]| {
            solve::minutes(&maps[0], rules)
                != solve::minutes(&maps[0], rules.with_ties(Ties::Walker))
        };
        for index in 0..10 {
            let (maps, tries) = shrunk(vec![scenario("race-tied", 60, 60, index)], tie_decides);
            assert!(
                maps[0].area() <= 20 && tries < 5000,
                "{maps:?} after {tries} tries"
            );
        }
    }

    #[test]
    fn an_array_one_row_short_ends_as_one_column() {
        let (maps, tries) = shrunk(vec![scenario("maze", 1000, 1000, 0)], |maps| {
            maps[0].rows() == 1000
        });
        assert_eq!(
            Size::of(&maps),
            Size {
                cases: 1,
                cells: 1000,
                non_floor: 1
            }
        );
        assert!(tries < 6000, "{tries} tries");
    }

    #[test]
    fn two_cases_that_need_each_other_stay() {
        let maps: Vec<Grid> = (0..100)
            .map(|index| scenario("random", 3 + index as usize % 7, 5, index))
            .collect();
        let (maps, _) = shrunk(maps, |maps| {
            maps.windows(2).any(|pair| pair[0].rows() > pair[1].rows())
        });
        assert_eq!(
            Size::of(&maps),
            Size {
                cases: 2,
                cells: 3,
                non_floor: 2
            }
        );
    }

    #[test]
    fn a_long_way_shrinks_along_its_sides() {
        let rules = builtin("uva11624").rules.unwrap();
        let make =
            |rows, cols| (rows > 3 && cols > 3).then(|| scenario("serpentine", rows, cols, 0));
        let mut long = |map| Ok(solve::minutes(&map, rules) > Some(1000));
        let shortest = resize(make(1000, 1000).unwrap(), make, &mut long).unwrap();
        assert!(shortest.area() <= 47 * 47);
    }

    #[test]
    fn two_maps_that_must_match_shrink_together() {
        let maps = ["J../.../..F", "J../.../..#"].map(Grid::sketch).to_vec();
        let (maps, _) = shrunk(maps, |maps| {
            let last = |map: &Grid| {
                (
                    map.rows(),
                    map.cols(),
                    map.at(map.rows() - 1, map.cols() - 1),
                )
            };
            matches!(maps, [first, second] if last(first).2 == Cell::HAZARD
                && last(second) == (first.rows(), first.cols(), Cell::WALL))
        });
        assert_eq!(Size::of(&maps).cells, 4);
    }
}
