//! Causes that need a large map. Each is told from the others by an experiment.

use std::time::Duration;

use anyhow::Result;

use super::observe::MapTester;
use super::solved_map::SolvedMap;
use crate::engine::{Explanation, Failure, Mode};
use crate::fire::generate::scenario::*;
use crate::fire::generate::{Generator, Request};
use crate::fire::grid::Grid;
use crate::parallel;
use crate::program::Crash;
use crate::units::{Span, thousands};
use crate::verdict::Verdict;

/// Below these a map is too small for its size, or its distances, to be the point.
const LEAST_SIDE: usize = 10;
const LEAST_SLOW_AREA: usize = 150;
const LEAST_DEPTH: u32 = 100;
/// The CPU time after which no more experiments are begun.
const MOST_CPU: Duration = Duration::from_secs(30);
/// A run that is shorter than this is mostly its start, and tells nothing of growth.
const MEASURABLE: Duration = Duration::from_millis(4);
/// The most rows and columns together at which a time that explodes is looked for.
const EXPLOSIVE_LINES: usize = 40;
const EXPLOSIVE_SIDE: usize = 64;
const EXPLOSION_HINT: &str = "Time that explodes means that a cell is searched once for each way to it. Mark each \
                              cell as it enters the queue, and never unmark it.";

const WINDING: &[Scenario] = &[SERPENTINE, SERPENTINE_CHASE];
const ROOMY: &[Scenario] = &[SEALED_ROOM, FIRE_LATTICE, OPEN_FIELD, START_ON_BOUNDARY];
/// The shapes on which a slow program is timed, with the words for them.
const TIMED_SHAPES: &[(Scenario, &str)] = &[
    (OPEN_FIELD, "open maps"),
    (FIRE_LATTICE, "maps with many {fire} cells"),
    (SERPENTINE, "maps with one long way"),
    (SEALED_ROOM, "maps with no way out"),
];

pub struct Cause {
    pub explanation: Explanation,
    /// The depth from which maps fail, if it is depth that breaks the program.
    pub too_deep: Option<u32>,
}

/// Why a program that is right on small maps has `failure`. `crash` is what it or a sanitizer said,
/// and `is_clear` picks the maps that its other faults leave alone.
pub fn explain(
    tester: MapTester,
    failure: &Failure<Grid>,
    crash: Option<&Crash>,
    is_clear: &(dyn Fn(&Grid) -> bool + Sync),
) -> Result<Option<Cause>> {
    let experiments = Experiments {
        tester,
        is_clear,
        most_cpu: tester.clock.cpu() + MOST_CPU,
    };
    let (map, verdict) = (&failure.cases[0], failure.trial.verdict);
    let plain = |explanation| Cause {
        explanation,
        too_deep: None,
    };
    if verdict == Verdict::TimeLimit && map.area() >= LEAST_SLOW_AREA {
        return Ok(Some(plain(experiments.too_slow(map)?)));
    } else if verdict.grows_with_input() || map.rows().max(map.cols()) < LEAST_SIDE {
        return Ok(None);
    }
    // What the program itself says outranks what its answers suggest.
    let says =
        |words: &[&str]| crash.map(|crash| words.iter().any(|word| crash.message.contains(word)));
    let overruns = says(&[
        "out of bounds",
        "OutOfBounds",
        "buffer-overflow",
        "IndexError",
        "size()",
        "out_of_range",
    ]);
    if says(&["integer overflow", "with overflow"]) != Some(false)
        && let Some(cause) = experiments.distance_overflow(map)?
    {
        return Ok(Some(cause));
    }
    let is_other_report = crash.is_some_and(|crash| crash.undefined) && overruns == Some(false);
    Ok(match is_other_report {
        true => None,
        false => experiments
            .size_limit(map, overruns == Some(true))?
            .map(plain),
    })
}

/// Whether a timeout on a small map is a search whose time explodes, and no endless loop: open maps
/// that grow by a line at a time must take measurably long before they time out.
pub fn explosion(tester: MapTester) -> Result<Option<Cause>> {
    let experiments = Experiments {
        tester,
        is_clear: &|_| true,
        most_cpu: Duration::MAX,
    };
    let mut timed: Vec<(Grid, Duration)> = Vec::new();
    for lines in 6..=EXPLOSIVE_LINES {
        let Some(map) = experiments
            .specimens(&SEALED_ROOM, [lines / 2, lines - lines / 2])
            .next()
        else {
            continue;
        };
        let trial = tester.run(std::slice::from_ref(&map), Mode::Cold, 1.0)?;
        if trial.verdict != Verdict::TimeLimit {
            timed.push((map, trial.cpu));
            continue;
        }
        let [(_, start), .., (last, took)] = &timed[..] else {
            break;
        };
        let evidence = format!(
            "A room of {}×{} takes {took:.0?}, and one of {}×{} is over the limit.",
            last.rows(),
            last.cols(),
            map.rows(),
            map.cols()
        );
        return Ok((*took > *start + MEASURABLE.max(*start)).then(|| Cause {
            explanation: too_slow(EXPLOSION_HINT).with(evidence),
            too_deep: None,
        }));
    }
    Ok(None)
}

fn too_slow(hint: &str) -> Explanation {
    Explanation::named(
        "too-slow",
        "its running time grows too fast with the map",
        hint,
    )
}

struct Experiments<'a> {
    tester: MapTester<'a>,
    is_clear: &'a (dyn Fn(&Grid) -> bool + Sync),
    most_cpu: Duration,
}

/// How some maps fared.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fared {
    AllPass,
    SomeFail,
    /// Each kind of map had one that fails.
    EveryKindFails,
    Unknown,
}

impl Experiments<'_> {
    fn distance_overflow(&self, map: &Grid) -> Result<Option<Cause>> {
        let Some(rules) = self.tester.domain.problem.rules else {
            return Ok(None);
        };
        let depth = SolvedMap::new(map, rules).depth();
        // A serpentine's way is half its area.
        let side = (2 * depth as usize).isqrt() * 21 / 20 + 4;
        let is_named = depth >= LEAST_DEPTH
            && matches!(
                self.try_kinds(WINDING, [side; 2])?,
                Fared::SomeFail | Fared::EveryKindFails
            )
            && self.try_kinds(ROOMY, [side; 2])? == Fared::AllPass
            && self.try_kinds(WINDING, [side / 2; 2])? == Fared::AllPass;
        let explanation = Explanation::named(
            "distance-overflow",
            "it cannot count as far as the longest ways go",
            "Check the value that stands for infinity, and the type that holds a distance. \
             A way can be half as long as the map has cells.",
        );
        Ok(is_named.then(|| Cause {
            explanation: explanation.with(format!(
                "This map takes {} minutes to search. Of maps of one size, the winding ones fail and the open ones pass.",
                thousands(depth.into())
            )),
            too_deep: Some(depth),
        }))
    }

    /// A limit on size must show on every shape of map that makes the program go that far, or else
    /// the program must itself have said that it `overruns` something.
    fn size_limit(&self, map: &Grid, overruns: bool) -> Result<Option<Explanation>> {
        let (rows, cols) = (map.rows(), map.cols());
        let larger = [rows, cols].map(|side| (side + side / 8).max(4));
        let shapes = [ROOMY, WINDING].concat();
        let which = match self.try_kinds(&shapes, larger)? {
            Fared::EveryKindFails => "Maps of every shape",
            Fared::SomeFail if overruns => "Other maps",
            _ => return Ok(None),
        };
        let explanation = Explanation::named(
            "size-limit",
            "an array, a queue or an index type is too small for the map",
            "Check the size of each array against the bounds, with room for a rim and a string's \
             terminator, and of each queue against all that is ever put in it.",
        );
        let halves_pass =
            self.try_kinds(&shapes, [rows, cols].map(|side| side.div_ceil(2)))? == Fared::AllPass;
        Ok(halves_pass.then(|| {
            explanation.with(format!(
                "{which} of about {rows}×{cols} fail too, and those with half the sides pass."
            ))
        }))
    }

    /// Says how the time grows, and on which shapes.
    fn too_slow(&self, map: &Grid) -> Result<Explanation> {
        let timed = parallel::map(TIMED_SHAPES, self.tester.jobs, |(kind, _)| {
            self.growth(kind, map)
        })?;
        // A loop whose index wraps round never ends, on any shape from some size on.
        if timed.contains(&Some(Growth::Sudden)) {
            return Ok(self.size_limit(map, false)?.unwrap_or_default());
        }
        let hazard = &self.tester.domain.problem.hazard_name;
        let shapes_where = |test: fn(Growth) -> bool| {
            let shapes = TIMED_SHAPES.iter().zip(&timed);
            let shapes = shapes.filter(|(_, growth)| growth.is_some_and(test));
            Vec::from_iter(
                shapes
                    .map(|((_, words), growth)| (words.replace("{fire}", hazard), growth.unwrap())),
            )
        };
        let (steep, even) = (
            shapes_where(Growth::is_steep),
            shapes_where(|growth| !growth.is_steep()),
        );
        let is_steep_on = |kind: Scenario| {
            let mut shapes = TIMED_SHAPES.iter().zip(&timed);
            shapes.any(|(shape, growth)| shape.0 == kind && growth.is_some_and(Growth::is_steep))
        };
        let hint = if timed.contains(&Some(Growth::Explosive)) {
            EXPLOSION_HINT
        } else if is_steep_on(SERPENTINE) && !is_steep_on(FIRE_LATTICE) {
            "Look for work in each step that grows with the way so far, such as copying the path, \
             scanning the whole map each minute, or taking from the front of a list."
        } else if is_steep_on(FIRE_LATTICE) && !is_steep_on(SERPENTINE) {
            "Look for a search, or a scan of the map, that is repeated for each source."
        } else {
            "Look for work that is repeated for each source or each minute, and for cells that are \
             marked when they leave the queue rather than when they enter it."
        };
        let mut explanation = too_slow(hint);
        explanation
            .evidence
            .extend(steep.iter().map(|(shape, growth)| match growth {
                Growth::Times(times) => {
                    format!("On {shape}, four times the cells take {times:.0} times as long.")
                }
                _ => format!("On {shape}, its time explodes from one size to the next."),
            }));
        if !even.is_empty() {
            let shapes = Vec::from_iter(even.into_iter().map(|(shape, _)| shape)).join(", on ");
            explanation = explanation.with(format!(
                "On {shapes}, its time keeps in step with the cells."
            ));
        }
        Ok(explanation)
    }

    /// Doubles the sides of a `kind` of map, up to those of `slow`, until a run is long enough to time.
    fn growth(&self, kind: &Scenario, slow: &Grid) -> Result<Option<Growth>> {
        let limit = self.tester.target.time_limit();
        // The first map is so small that its time is that of the start. The others are net of it.
        let (mut start, mut before, mut side) = (None, MEASURABLE / 2, 4);
        let mut growth = None;
        while side * side <= 16 * slow.area() {
            let Some(map) = (self.specimens(kind, [side; 2])).find(|map| map.area() == side * side)
            else {
                break;
            };
            let trial = self.tester.run(&[map], Mode::Cold, 0.7)?;
            let start = *start.get_or_insert(trial.cpu);
            let took = trial.cpu.saturating_sub(start);
            let times = took.div_duration_f64(before);
            if trial.verdict == Verdict::TimeLimit {
                // Squares grow 16 times, and more as caches run out. What explodes does so on small maps.
                return Ok(Some(match growth {
                    _ if side <= EXPLOSIVE_SIDE && times > 17.0 => Growth::Explosive,
                    Some(Growth::Unmeasurable) if times > 64.0 => Growth::Sudden,
                    _ => Growth::Times(times),
                }));
            }
            let is_measured = took > 4 * MEASURABLE.max(start / 2);
            growth = (side > 8).then_some(if is_measured {
                Growth::Times(times)
            } else {
                Growth::Unmeasurable
            });
            if is_measured && took >= limit / 25 {
                break;
            }
            (before, side) = (took.max(MEASURABLE / 2).max(start / 8), 2 * side);
        }
        // A shape is cleared only by a map about as large as the one that timed out.
        Ok(growth.filter(|growth| growth.is_steep() || 2 * side * side >= slow.area()))
    }

    fn try_kinds(&self, kinds: &[Scenario], sides: [usize; 2]) -> Result<Fared> {
        let fared = parallel::map(kinds, self.tester.jobs, |kind| {
            let mut fared = None;
            for map in self.specimens(kind, sides) {
                if self.tester.clock.cpu() >= self.most_cpu {
                    return Ok(Some(Fared::Unknown));
                } else if self.tester.run(&[map], Mode::Fresh, 1.0)?.fails() {
                    return Ok(Some(Fared::EveryKindFails));
                }
                fared = Some(Fared::AllPass);
            }
            Ok(fared)
        })?;
        let both = |one, other| match (one, other) {
            _ if one == other => one,
            (Fared::Unknown, _) | (_, Fared::Unknown) => Fared::Unknown,
            _ => Fared::SomeFail,
        };
        Ok(fared
            .into_iter()
            .flatten()
            .reduce(both)
            .unwrap_or(Fared::Unknown))
    }

    /// A few maps of a `kind`, as near to these `sides` as the problem allows.
    fn specimens(&self, kind: &Scenario, [rows, cols]: [usize; 2]) -> impl Iterator<Item = Grid> {
        let problem = self.tester.domain.problem;
        let request = Request {
            scenario: Some(kind.name.to_owned()),
            rows: Some(Span::exactly(rows).clamped(problem.layout.rows)),
            cols: Some(Span::exactly(cols).clamped(problem.layout.cols)),
            ..Request::default()
        };
        let generator = Generator::new(problem, &request).ok();
        let maps = (0..3).filter_map(move |index| generator.as_ref()?.map(0, index).ok());
        maps.filter(self.is_clear)
    }
}

/// What four times the cells do to the time.
#[derive(Clone, Copy, PartialEq)]
enum Growth {
    /// Even the largest map took hardly longer than the start.
    Unmeasurable,
    Times(f64),
    Explosive,
    /// From nothing to a timeout, at sides that an explosive search would never have reached.
    Sudden,
}

impl Growth {
    fn is_steep(self) -> bool {
        // Work in step with the cells grows four times, and somewhat more as caches run out.
        matches!(self, Self::Explosive | Self::Sudden)
            || matches!(self, Self::Times(times) if times > 7.0)
    }
}
