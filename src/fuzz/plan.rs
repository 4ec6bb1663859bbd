//! The stages of a search, cheapest and most telling first, and the share of the budget for each.

use std::sync::Arc;

use anyhow::Result;

use super::batch::{Case, Source};
use crate::fire::generate::{Generator, Mix, Request, Tiny};
use crate::fire::grid::Grid;
use crate::fire::problem::MapProblem;
use crate::rng::derive_seed;
use crate::units::counted;

/// Stands for a stage that has no end of its own.
pub const ENDLESS: u64 = u64::MAX / 4;

const TELLING_MAPS: u64 = 2000;
/// Earlier cases can hide a fault, as when an empty queue still holds the last map's fire.
const LONE_MAPS: u64 = 100;
const TINY_CELLS: usize = 9;
/// Large maps in one input, to see what one leaves for the next.
const LARGE_IN_A_ROW: u64 = 3;

type Remake<'a> = dyn Fn(u64, usize, usize) -> Option<Grid> + 'a;

pub struct Stage<'a> {
    pub name: &'static str,
    pub source: Box<Source<'a>>,
    pub len: u64,
    /// Cases in a reported input, at most.
    pub group: u64,
    /// Whether inputs may hold more than a group, for screening.
    pub batches: bool,
    pub sanitized: bool,
    /// A brute force may be too slow for it, which ends the stage and is no error.
    pub may_outgrow_reference: bool,
    /// Its percentage of a budget in time, and of one in cases.
    pub time_share: u32,
    pub case_share: u64,
    /// Makes a case again at another size.
    pub remake: Option<Box<Remake<'a>>>,
    /// Says in words what its first so many cases were.
    pub extent: Box<dyn Fn(u64) -> String + 'a>,
}

impl<'a> Stage<'a> {
    pub fn new(
        name: &'static str,
        len: u64,
        source: impl Fn(u64) -> Result<Option<Case>> + Sync + 'a,
    ) -> Self {
        let extent = Box::new(|_| String::new());
        let source = Box::new(source);
        Self {
            name,
            source,
            len,
            group: 1,
            batches: false,
            sanitized: false,
            may_outgrow_reference: false,
            time_share: 100,
            case_share: 100,
            remake: None,
            extent,
        }
    }

    fn of_maps(
        name: &'static str,
        len: u64,
        map: impl Fn(u64) -> Option<Grid> + Sync + 'a,
    ) -> Self {
        Self::new(name, len, move |index| Ok(map(index).map(Case::Map)))
    }

    pub fn shares(self, time_share: u32, case_share: u64) -> Self {
        Self {
            time_share,
            case_share,
            ..self
        }
    }

    fn batched(self, group: u64) -> Self {
        Self {
            group,
            batches: true,
            ..self
        }
    }

    pub fn saying(self, extent: impl Fn(u64) -> String + 'a) -> Self {
        Self {
            extent: Box::new(extent),
            ..self
        }
    }

    pub fn sanitized(self, name: &'static str) -> Self {
        Self {
            name,
            sanitized: true,
            ..self
        }
    }
}

/// The one stage of a search with map flags.
pub fn described<'a>(problem: &MapProblem, generator: &'a Generator, seed: u64) -> Stage<'a> {
    // No group should have more cells than the largest map.
    let fits = (problem.layout.max_area() / generator.largest_area()).max(1) as u64;
    let stage = Stage::of_maps("the maps asked for", ENDLESS, move |index| {
        generator.map(seed, index).ok()
    });
    let remake = move |index, rows, cols| generator.resized(seed, index, rows, cols);
    Stage {
        remake: Some(Box::new(remake)),
        ..stage.batched(group(problem).min(fits))
    }
}

fn group(problem: &MapProblem) -> u64 {
    problem.layout.usual_cases() as u64
}

/// The stages of a search without map flags. Rounds after the first repeat those that have new cases
/// to offer, for as long as the budget lasts.
pub fn round<'a>(problem: &'a MapProblem, seed: u64, round: u64) -> Result<Vec<Stage<'a>>> {
    let seed_for = |label: &str| derive_seed(seed, &format!("{label} {round}"));
    let (group, mix) = (group(problem), Arc::new(Mix::new(problem)));
    let telling = |name, len| {
        let (mix, seed) = (Arc::clone(&mix), seed_for(name));
        Stage::of_maps(name, len, move |index| mix.telling(seed, index))
    };
    let random = |label| {
        let (generator, seed) = (
            Generator::new(problem, &Request::default())?,
            seed_for(label),
        );
        anyhow::Ok(
            Stage::of_maps("random mix", ENDLESS, move |index| {
                generator.map(seed, index).ok()
            })
            .batched(group),
        )
    };
    let (quick, count) = (mix.quick_count(), mix.large_count());
    let large = |name, len, (from, stride): (u64, u64)| {
        let order = move |index: u64| (from + index * stride) % count;
        let (maker, remaker, seed) = (Arc::clone(&mix), Arc::clone(&mix), seed_for(name));
        let remake = move |index, rows, cols| remaker.large(seed, order(index), Some([rows, cols]));
        let stage = Stage::of_maps(name, len, move |index| {
            maker.large(seed, order(index), None)
        });
        Stage {
            remake: Some(Box::new(remake)),
            may_outgrow_reference: true,
            ..stage
        }
    };
    let sides = format!("{}×{}", problem.layout.rows.high, problem.layout.cols.high);
    let large_extent = move |done: u64| match done * 100 / (count - quick) {
        // What a later round adds is in the count.
        _ if round > 0 => String::new(),
        100.. => format!("every scenario, at sizes up to {sides}"),
        part => format!("{part}% of them, from {sides} down"),
    };

    let mut stages = Vec::new();
    if round == 0 {
        let samples =
            move |index: u64| Ok(Some(Case::File(problem.samples[index as usize].clone())));
        stages.push(Stage::new("samples", problem.samples.len() as u64, samples).shares(5, 100));
        stages.push(
            telling("scenarios", TELLING_MAPS)
                .batched(group)
                .shares(15, 25),
        );
        if group > 1 {
            stages.push(telling("scenarios, one to a file", LONE_MAPS).shares(10, 2));
        }
        stages.push(large("middling and thin maps", quick, (0, 1)).shares(10, 1));
        stages.push(tiny(problem).batched(group).shares(8, 25));
    }
    stages.push(random("random")?.shares(10, 100));
    stages.push(
        large("large maps", count - quick, (quick, 1))
            .shares(50, 1)
            .saying(large_extent.clone()),
    );
    if group > 1 {
        // A stride that is prime mixes the sizes.
        let in_a_row = large("large maps in a row", 12 * LARGE_IN_A_ROW, (quick, 37));
        stages.push(Stage {
            group: LARGE_IN_A_ROW.min(group),
            ..in_a_row.shares(8, 1)
        });
    }
    stages.push(random("more random")?.shares(20, 0));
    stages.push(
        telling("checked", TELLING_MAPS)
            .batched(group)
            .shares(5, 2)
            .sanitized("sanitizers, scenarios"),
    );
    stages.push(
        large("checked middling", quick, (0, 1))
            .shares(4, 1)
            .sanitized("sanitizers, middling and thin maps"),
    );
    stages.push(
        Stage {
            len: 200_000,
            ..random("checked mix")?
        }
        .shares(5, 5)
        .sanitized("sanitizers, random mix"),
    );
    stages.push(
        large("checked large", count - quick, (quick, 1))
            .shares(12, 1)
            .sanitized("sanitizers, large maps")
            .saying(large_extent),
    );
    Ok(stages)
}

fn tiny(problem: &MapProblem) -> Stage<'_> {
    let tiny = Arc::new(Tiny::new(&problem.layout, false));
    let (maker, len) = (Arc::clone(&tiny), tiny.count_up_to(TINY_CELLS));
    Stage::of_maps("tiny maps", len, move |index| maker.map(index)).saying(move |done| {
        let cells = tiny.cells_covered_by(done).min(TINY_CELLS);
        let more = if done > tiny.count_up_to(cells) {
            ", and some larger"
        } else {
            ""
        };
        format!("every map of up to {}{more}", counted(cells, "cell"))
    })
}
