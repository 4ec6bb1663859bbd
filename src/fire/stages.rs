//! The stages of a search of maps, cheapest and most telling first, and each one's share of the budget.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;

use super::generate::{Generator, Mix, Request, Tiny};
use super::grid::{Cell, Grid};
use super::problem::MapProblem;
use super::shrink;
use crate::engine::{CaseCount, ENDLESS, Mode, Share, Stage};
use crate::rng::derive_seed;
use crate::units::counted;

const SCENARIO_MAPS: u64 = 2000;
/// Earlier cases can hide a fault, as when an empty queue still holds the last map's fire.
const LONE_MAPS: u64 = 100;
const TINY_CELLS: usize = 9;
/// A busy machine still runs the tiny maps up to these sizes: alone, and many to a file.
const LONE_TINY_FLOOR: usize = 4;
const TINY_FLOOR: usize = 7;
/// Large maps in one input, to see what one leaves for the next.
const LARGE_IN_A_ROW: u64 = 3;
/// A file is filled to the statement's bound on cases, or to this.
const FULLEST_FILE: usize = 100_000;

type MapStage<'a> = Stage<'a, Grid>;

/// The one stage of a search with map flags.
pub fn asked_for<'a>(
    problem: &MapProblem,
    cases: CaseCount,
    generator: &'a Generator,
    seed: u64,
) -> Result<MapStage<'a>> {
    // A map that cannot be made is passed over, but not if that is all of them.
    generator.map(seed, 0)?;
    // No group should have more cells than the largest map.
    let fits = (problem.layout.max_area() / generator.largest_area()).max(1);
    let stage = of_maps("the maps asked for", ENDLESS, move |index| {
        generator.map(seed, index).ok()
    });
    let remake = move |index, rows, cols| generator.resized(seed, index, rows, cols);
    let mut stage = resizable(stage, remake).batched(cases.usual().min(fits) as u64);
    stage.share.floor = SCENARIO_MAPS;
    Ok(stage)
}

/// The stages of a search without map flags. Rounds after the first repeat those that have new cases
/// to offer.
#[rustfmt::skip]
pub fn round(problem: &MapProblem, cases: CaseCount, seed: u64, round: u64) -> Result<Vec<MapStage<'_>>> {
    let make = Maker { problem, mix: Arc::new(Mix::new(problem)), group: cases.usual() as u64, seed, round };
    let (is_first, takes_many) = (round == 0, cases.most() > 1);
    let quick = make.mix.quick_count();
    let tiny = Arc::new(Tiny::new(&problem.layout, false));
    let samples = problem.samples.iter().map(|sample| problem.read(sample));
    let samples = Stage::of_samples(samples.collect::<Result<_, _>>()?);
    let samples_share = samples.share;
    let share = |time_percent, cases_percent, floor| Share { time_percent, cases_percent, floor };

    // Each row: whether the stage applies, the stage, its percentages of time and of cases, and its floor.
    let plain = [
        (is_first, samples, samples_share),
        (is_first, make.scenarios("scenarios").batched(make.group), share(15, 25, SCENARIO_MAPS)),
        (is_first && takes_many, Stage { len: LONE_MAPS, ..make.scenarios("scenarios, one to a file") }, share(10, 2, LONE_MAPS)),
        (is_first, make.large("middling and thin maps", 0..quick), share(10, 1, quick)),
        (is_first, lone_tiny_maps(problem, &tiny), share(if takes_many { 4 } else { 8 }, 2, tiny.count_up_to(LONE_TINY_FLOOR))),
        (is_first && takes_many, tiny_maps(&tiny).batched(make.group), share(8, 23, tiny.count_up_to(TINY_FLOOR))),
        (is_first && cases.most() > cases.usual(), make.fullest_file(cases.most().min(FULLEST_FILE) as u64), share(5, 10, 1)),
        (true, make.random("random mix", "random")?, share(10, 100, SCENARIO_MAPS)),
        (true, make.largest("large maps"), share(48, 1, make.mix.heavy_count())),
        (takes_many, make.large_in_a_row(), share(8, 1, 1)),
        (true, make.random("random mix", "more random")?, share(18, 0, 0)),
    ];
    let sanitized = [
        (make.scenarios("sanitizers, scenarios").batched(make.group), share(5, 10, LONE_MAPS)),
        (make.large("sanitizers, middling and thin maps", 0..quick), share(4, 1, quick)),
        (Stage { len: 200_000, ..make.random("sanitizers, random mix", "checked mix")? }, share(5, 5, LONE_MAPS)),
        (make.largest("sanitizers, large maps"), share(12, 1, make.mix.heavy_count())),
    ];
    let plain = plain.into_iter().filter(|row| row.0).map(|(_, stage, share)| Stage { share, ..stage });
    let sanitized = sanitized.map(|(stage, share)| Stage { share, is_sanitized: true, ..stage });
    Ok(plain.chain(sanitized).collect())
}

struct Maker<'a> {
    problem: &'a MapProblem,
    mix: Arc<Mix<'a>>,
    /// The small maps in an ordinary file.
    group: u64,
    seed: u64,
    round: u64,
}

impl<'a> Maker<'a> {
    fn seed_for(&self, label: &str) -> u64 {
        derive_seed(self.seed, &format!("{label} {}", self.round))
    }

    fn scenarios(&self, name: &'static str) -> MapStage<'a> {
        let (mix, seed) = (Arc::clone(&self.mix), self.seed_for(name));
        of_maps(name, SCENARIO_MAPS, move |index| mix.small(seed, index))
    }

    fn fullest_file(&self, cases: u64) -> MapStage<'a> {
        Stage {
            len: cases,
            group: cases,
            ..self.scenarios("as many maps as a file may hold")
        }
    }

    fn random(&self, name: &'static str, label: &str) -> Result<MapStage<'a>> {
        let (generator, seed) = (
            Generator::new(self.problem, &Request::default())?,
            self.seed_for(label),
        );
        let stage = of_maps(name, ENDLESS, move |index| generator.map(seed, index).ok());
        Ok(stage.batched(self.group))
    }

    fn large(&self, name: &'static str, indices: Range<u64>) -> MapStage<'a> {
        self.large_in_order(name, indices.end - indices.start, move |index| {
            indices.start + index
        })
    }

    fn largest(&self, name: &'static str) -> MapStage<'a> {
        let stage = self.large(name, self.mix.quick_count()..self.mix.large_count());
        let (layout, len, round) = (&self.problem.layout, stage.len, self.round);
        let sides = format!("{}×{}", layout.rows.high, layout.cols.high);
        let extent = move |done: u64| match done * 100 / len {
            // What a later round adds is in the count.
            _ if round > 0 => String::new(),
            100.. => format!("every scenario, at sizes up to {sides}"),
            part => format!("{part}% of them, from {sides} down"),
        };
        Stage {
            extent: Box::new(extent),
            ..stage
        }
    }

    fn large_in_a_row(&self) -> MapStage<'a> {
        let (quick, all) = (self.mix.quick_count(), self.mix.large_count());
        // A stride that is prime mixes the sizes.
        let order = move |index| (quick + index * 37) % all;
        Stage {
            group: LARGE_IN_A_ROW.min(self.group),
            ..self.large_in_order("large maps in a row", 12 * LARGE_IN_A_ROW, order)
        }
    }

    fn large_in_order(
        &self,
        name: &'static str,
        len: u64,
        order: impl Fn(u64) -> u64 + Clone + Sync + 'a,
    ) -> MapStage<'a> {
        let (mix, seed) = (Arc::clone(&self.mix), self.seed_for(name));
        let make = move |index, sides| mix.large(seed, order(index), sides);
        let remake = make.clone();
        let stage = of_maps(name, len, move |index| make(index, None));
        Stage {
            is_large: true,
            ..resizable(stage, move |index, rows, cols| {
                remake(index, Some([rows, cols]))
            })
        }
    }
}

fn of_maps<'a>(
    name: &'static str,
    len: u64,
    map: impl Fn(u64) -> Option<Grid> + Sync + 'a,
) -> MapStage<'a> {
    Stage::new(name, len, move |index| Ok(map(index).into()))
}

/// `remake` gives the map of an index with other numbers of rows and columns.
fn resizable<'a>(
    stage: MapStage<'a>,
    remake: impl Fn(u64, usize, usize) -> Option<Grid> + 'a,
) -> MapStage<'a> {
    let resize = move |index, map, fails: &mut dyn FnMut(Grid) -> Result<bool>| {
        shrink::resize(map, |rows, cols| remake(index, rows, cols), fails).map(drop)
    };
    Stage {
        resize: Some(Box::new(resize)),
        ..stage
    }
}

/// Only here is it said that every map of a size passes, since each has a fresh program to itself.
fn lone_tiny_maps<'a>(problem: &MapProblem, tiny: &Arc<Tiny<'a>>) -> MapStage<'a> {
    let exits = problem.layout.symbol(Cell::EXIT).map(|exit| exit.count);
    let kind = match exits.filter(|exits| exits.high > exits.low) {
        Some(exits) => format!(" with {}", counted(exits.low, "exit")),
        None => String::new(),
    };
    Stage {
        mode: Mode::Fresh,
        ..in_order("tiny maps, one to a file", tiny, move |cells, has_more| {
            let more = if has_more { ", and some larger" } else { "" };
            format!("every map of up to {cells}{kind}{more}")
        })
    }
}

fn tiny_maps<'a>(tiny: &Arc<Tiny<'a>>) -> MapStage<'a> {
    in_order("tiny maps", tiny, |cells, has_more| {
        let how_far = if has_more { "past" } else { "to" };
        format!("many to a file, from the smallest {how_far} {cells}")
    })
}

/// `extent` is given the size that was completed, and whether any larger map was run.
fn in_order<'a>(
    name: &'static str,
    tiny: &Arc<Tiny<'a>>,
    extent: impl Fn(String, bool) -> String + 'a,
) -> MapStage<'a> {
    let (maker, tiny, len) = (
        Arc::clone(tiny),
        Arc::clone(tiny),
        tiny.count_up_to(TINY_CELLS),
    );
    let extent = move |done| match tiny.cells_covered_by(done).min(TINY_CELLS) {
        cells if tiny.count_up_to(cells) == 0 => String::new(),
        cells => extent(counted(cells, "cell"), done > tiny.count_up_to(cells)),
    };
    Stage {
        extent: Box::new(extent),
        ..of_maps(name, len, move |index| maker.map(index))
    }
}
