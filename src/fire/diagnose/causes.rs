//! The causes that show on small maps. To add one, add an entry to [`catalogue`].
//!
//! The texts say `{fire}` for the problem's own word.

use super::solved_map::{Answer, Observed, SolvedMap};
use crate::fire::grid::{Cell, Spot};
use crate::fire::problem::timeline::{self, NEVER};
use crate::fire::problem::{Goal, Rules, Ties, solve};

type MapTest = dyn Fn(&SolvedMap) -> bool + Send + Sync;
pub(super) type ResultTest = dyn Fn(&SolvedMap, Observed) -> bool + Send + Sync;

pub struct Cause {
    pub id: &'static str,
    pub(super) summary: String,
    pub(super) hint: &'static str,
    /// Completes "maps ...", to describe those that [`exposes`](Self::exposes) picks.
    pub(super) maps: String,
    /// Whether a map can show this fault at all.
    pub(super) exposes: Box<MapTest>,
    /// Whether a wrong result on such a map is what this fault would give.
    pub(super) explains: Box<ResultTest>,
    /// `explains` admits one answer only.
    pub(super) exact: bool,
    /// The percentage of exposing maps that must fail before the name is given.
    pub(super) least_rate: usize,
    /// If all failures share this cause, it is named however rare they are, as long as one of them
    /// passes this test: the smallest maps have its trait merely for being small.
    pub(super) if_rare: Option<fn(&SolvedMap) -> bool>,
    /// What a counterexample must have to be worth the name, where other maps fail too, and the
    /// words that complete "maps ..." for it.
    pub(super) keeps: Option<(&'static MapTest, &'static str)>,
}

/// What a cause is called, what it does, where to look, and which maps show it.
struct Words(&'static str, String, &'static str, String);

fn words(
    id: &'static str,
    summary: impl Into<String>,
    hint: &'static str,
    maps: impl Into<String>,
) -> Words {
    Words(id, summary.into(), hint, maps.into())
}

impl Words {
    /// A fault that is known by what the failing maps share.
    fn shared(
        self,
        least_rate: usize,
        exposes: impl Fn(&SolvedMap) -> bool + Send + Sync + 'static,
        explains: impl Fn(&SolvedMap, Observed) -> bool + Send + Sync + 'static,
    ) -> Cause {
        let Self(id, summary, hint, maps) = self;
        let (exposes, explains) = (Box::new(exposes), Box::new(explains));
        Cause {
            id,
            summary,
            hint,
            maps,
            exposes,
            explains,
            exact: false,
            least_rate,
            if_rare: None,
            keeps: None,
        }
    }

    /// A fault that is known by a changed rule which gives the program's very answers.
    fn rule(self, answer: impl Fn(&SolvedMap) -> Answer + Copy + Send + Sync + 'static) -> Cause {
        let exposes = move |solved: &SolvedMap| answer(solved) != solved.right();
        Cause {
            exact: true,
            ..self.shared(90, exposes, move |solved, seen| seen.is(answer(solved)))
        }
    }
}

impl Cause {
    /// For a summary that says "never".
    fn without_exception(self) -> Self {
        Self {
            least_rate: 100,
            ..self
        }
    }

    fn however_rare(self) -> Self {
        Self {
            if_rare: Some(|solved| solved.map.rows().min(solved.map.cols()) >= 3),
            ..self
        }
    }
}

fn anything(_: &SolvedMap, _: Observed) -> bool {
    true
}

fn too_small(solved: &SolvedMap, seen: Observed) -> bool {
    solved.too_hopeful(seen)
}

fn too_large(solved: &SolvedMap, seen: Observed) -> bool {
    solved.too_gloomy(seen)
}

const WAYS: [&str; 4] = ["up", "down", "left", "right"];
const SIDES: [&str; 4] = ["top", "bottom", "left", "right"];

/// Every cause that `rules` allow. Where two account for a failure, the earlier has it.
pub fn catalogue(rules: Rules) -> Vec<Cause> {
    let mut causes = of_the_map();
    causes.extend(of_timing());
    causes.extend(of_direction(rules));
    causes.extend(of_reach(rules));
    causes.extend(of_the_answer());
    causes
}

#[rustfmt::skip]
fn of_the_map() -> Vec<Cause> {
    let shape = |maps: &str| words("rows-columns-swapped", "the number of rows and the number of columns are mixed up",
        "Check the order in which the header is read, and which side each loop and bounds test uses.", maps);
    vec![
        words("start-on-boundary", "a walker who starts on the border is mishandled",
            "Look at the starting cell before the first move: is it tested like the cells that the search reaches?",
            "where the walker starts on the border")
            .shared(10, |s| s.map.on_border(s.map.walker()), anything).however_rare(),
        words("thin-map", "a map of one row or one column is mishandled",
            "Look for code that assumes that the first and the last row, or column, are different ones.",
            "of one row or one column")
            .shared(25, |s| s.map.rows().min(s.map.cols()) == 1, anything),
        words("no-fire", "it breaks when the map has no {fire}",
            "Look for a read from an empty queue, or a position that only a {fire} cell sets.",
            "that have no {fire}")
            .shared(20, |s| !s.map.has(Cell::HAZARD), anything).however_rare(),
        Cause { keeps: Some((&has_hazard_behind_walls, "with a walled-off {fire}")), exact: true,
            ..words("walled-off-fire", "cells that the {fire} never reaches are treated as burning",
            "See what an unreached cell holds (0 or -1?) when it is compared with the walker's minute.",
            "whose way out the {fire} never reaches")
            .shared(30, |s| s.hazard()[s.map.walker()] == NEVER && s.right().is_some(), |_, seen| seen.is(None)) },
        shape("with more rows than columns").shared(15, |s| s.map.rows() > s.map.cols(), anything),
        shape("with more columns than rows").shared(15, |s| s.map.rows() < s.map.cols(), anything),
        shape("that are not square").shared(10, |s| s.map.rows() != s.map.cols(), anything),
    ]
}

#[rustfmt::skip]
fn of_timing() -> Vec<Cause> {
    vec![
        words("fire-source-overwritten", "where two {fire} cells touch, one of them starts late",
            "Minute 0 and \"not reached\" may be the same value, so that one source overwrites the next.",
            "where a {fire} that touches another decides")
            .shared(10, late_neighbours_matter, too_small),
        words("tie-with-fire", "a cell that the walker and the {fire} reach in the same minute goes to the wrong one",
            "Check < against <= where the two minutes meet, and which of the two moves first in a minute.",
            "that a tie decides")
            .shared(10, |s| s.under(s.rules.with_ties(Ties::Hazard)) != s.under(s.rules.with_ties(Ties::Walker)),
                |s, seen| s.too_hopeful(seen) || (s.rules.ties != Ties::Hazard && s.too_gloomy(seen))),
        words("fast-fire", "the {fire} is a minute early everywhere",
            "Check that the walker and the {fire} count from the same minute.",
            "that the walker wins by one minute")
            // Where the walker wins ties, this is the same fault as losing them.
            .rule(|s| s.with_hazard_changed(|_, minute| minute.saturating_sub((s.rules.ties != Ties::Walker).into()))),
        words("fast-fire", "the walker must be more than a minute ahead of the {fire}, even on its last cell",
            "Check that no test for the {fire} is made on the step out.", "that the walker wins by one minute")
            .rule(|s| s.with_hazard_changed(|_, minute| minute.saturating_sub(1))
                .filter(|_| s.hazard()[s.map.walker()] > 1 && s.rules.ties != Ties::Walker)),
        words("slow-fire", "the {fire} takes two minutes for each step",
            "Check what is added to a cell's minute as the {fire} spreads, and that it spreads in every minute.",
            "where the speed of the {fire} matters")
            .rule(|s| s.with_hazard_changed(|_, minute| minute.saturating_mul(2))),
        words("fire-never-spreads", "the {fire} never gets in the walker's way by spreading",
            "See whether the sources enter the queue, and whether the walker's search looks at the result.",
            "where the spreading matters")
            .rule(|s| s.with_hazard_changed(|_, _| NEVER)).without_exception(),
        words("fire-never-spreads", "the {fire} is ignored",
            "See whether the walker's search looks at the {fire} at all.",
            "where the {fire} matters")
            .rule(|s| s.unhindered()),
    ]
}

#[rustfmt::skip]
fn of_direction(rules: Rules) -> Vec<Cause> {
    const TABLE: &str = "Check the table of directions, the loop over it, and the bounds test on that side.";
    let mut causes = vec![
        words("diagonal-fire", if rules.diagonal { "the {fire} does not spread diagonally" } else { "the {fire} spreads diagonally" },
            "Check which directions the {fire} spreads in.", "where a diagonal step of the {fire} matters")
            .rule(|s| s.under(Rules { diagonal: !s.rules.diagonal, ..s.rules })),
        words("straight-line-hazard", "the {fire} moves in straight lines from its sources, and turns no corner",
            "Every cell that the {fire} takes must spread in all directions in its turn.", "where the {fire} must turn a corner")
            .rule(|s| s.with_hazard(&in_straight_lines(s))),
    ];
    if rules.goal != Goal::Exit {
        causes.push(words("missed-side", "only the corners are taken for a way out",
            "Check the test for the border: one side is enough.", "whose best way out is at no corner")
            .rule(|s| leaving_at(s, &s.walker(), |spot| [0, 2].iter().all(|&side| s.on_side(spot, side) || s.on_side(spot, side + 1)))));
    }
    for way in 0..4 {
        let (name, side) = (WAYS[way], SIDES[way]);
        let others = move |s: &SolvedMap| [1, 2, 3].map(|turn| s.map.steps()[(way + turn) % 4]);
        let lame_hazard = move |s: &SolvedMap| s.spread_by(s.sources(), &others(s), |_| true);
        let missed = |summary: String| words("missed-direction", summary, TABLE, format!("where a step {name} matters"));
        causes.extend([
            missed(format!("the walker never steps {name}")).rule(move |s| s.with_walker(s.hazard(), &others(s))),
            missed(format!("the {{fire}} never spreads {name}")).rule(move |s| s.with_hazard(&lame_hazard(s))),
            missed(format!("neither the walker nor the {{fire}} moves {name}")).rule(move |s| s.with_walker(&lame_hazard(s), &others(s))),
            words("fire-misses-edge", format!("the {{fire}} is missed, late or ignored on the {side} edge"),
                "Check the bounds of the scan for sources and of the {fire}'s search, and whether the walker tests for the {fire} on that side.",
                format!("where {{fire}} on the {side} edge matters"))
                .shared(15, move |s| edge_matters(s, |spot| s.on_side(spot, way)), too_small),
        ]);
        for aside in (0..4).filter(|other| other / 2 != way / 2 && !rules.diagonal) {
            let steps = move |s: &SolvedMap| { let mut steps = s.map.steps(); steps[way] += steps[aside]; steps };
            causes.push(words("wrong-direction", format!("the step {name} goes {} as well", WAYS[aside]), TABLE, "where that step matters")
                .rule(move |s| s.with_walker(&s.spread_by(s.sources(), &steps(s), |_| true), &steps(s))));
        }
        if rules.goal != Goal::Exit {
            causes.push(missed(format!("nothing moves {name}, not even to leave the map"))
                .rule(move |s| shunning_side(s, &timeline::walker_by(s.map, s.rules, &lame_hazard(s), &others(s)), way)));
            causes.push(words("missed-side", format!("the {side} side is not taken for a way out"),
                "Check the test for the border, and the bounds test, on that side.", format!("whose best way out is on the {side}"))
                .shared(40, move |s| shunning_side(s, &s.walker(), way) != s.right(), too_large));
        }
    }
    causes
}

#[rustfmt::skip]
fn of_reach(rules: Rules) -> Vec<Cause> {
    let mut causes = vec![
        Cause { least_rate: 100, ..words("walker-never-moves", "it finds a way out only where the walker need not move",
            "Check each test that a cell must pass to be entered (wall, visited, the {fire}'s minute), and that it then joins the queue.",
            "where the walker must take a step")
            .rule(|s| s.with_walker(s.hazard(), &[])) },
        words("walks-onto-hazard", "the walker steps onto a cell where the {fire} starts",
            "A source may look like a cell that is never reached. Check what its minute is.",
            "where a source blocks the way")
            .rule(over_sources),
        words("walks-through-walls", "the walker passes through walls",
            "Check the test for a wall in the walker's search.", "where walls matter to the walker")
            .rule(|s| SolvedMap::new(&s.map.without(Cell::WALL), s.rules).with_hazard(s.hazard())),
        words("walks-through-walls", "the walker passes through walls and {fire} alike",
            "Check the test that a cell is free, in the walker's search.", "where walls or the {fire} matter")
            .rule(|s| solve::minutes(&s.map.without(Cell::WALL).without(Cell::HAZARD), s.rules)),
        words("walls-ignored", "walls stop neither the walker nor the {fire}",
            "Check the symbol that the tests for a wall compare with.", "where walls matter")
            .rule(|s| solve::minutes(&s.map.without(Cell::WALL), s.rules)),
    ];
    if rules.goal == Goal::Exit && !rules.enters_exit {
        causes.push(words("hazard-through-exit", "the {fire} enters or crosses the exit",
            "The exit must stop the {fire} as a wall does.", "where the exit holds the {fire} back")
            .shared(10, |s| s.under(Rules { enters_exit: true, ..s.rules }) != s.right(), too_large));
    }
    if !rules.crosses_walls {
        let through = |s: &SolvedMap, enters_exit| s.under(Rules { crosses_walls: true, enters_exit, ..s.rules });
        let named = || words("fire-through-walls", "the {fire} passes through walls",
            "Its minutes must come from a search that stops at walls, not from a distance formula.",
            "where a wall holds the {fire} back");
        causes.push(named().rule(move |s| through(s, s.rules.enters_exit)));
        causes.push(named().shared(50, move |s| through(s, true) != s.right(), too_large));
    }
    causes.extend([
        words("missed-fire-source", "some of the cells where the {fire} starts are missed",
            "Every source must be in the queue before the search begins.",
            "with several sources, where the {fire} matters")
            .shared(4, |s| s.sources().nth(1).is_some() && s.hazard_matters(), too_small),
        words("slow-fire", "with several sources, the {fire} reaches some cells a little late",
            "Once a cell has its minute, the spread from another source must not raise it.",
            "with several sources, that a minute or two decide")
            .shared(4, |s| s.sources().nth(1).is_some() && s.with_hazard_changed(|_, minute| minute.saturating_add(2)) != s.right(), too_small),
        words("slow-fire", "the {fire} reaches some cells later than it should, or never",
            "It must spread breadth first, from every burning cell, in every minute.",
            "where the {fire} matters")
            .shared(5, |s| s.hazard_matters(), too_small),
    ]);
    causes
}

#[rustfmt::skip]
fn of_the_answer() -> Vec<Cause> {
    let off_by = |by: i64, summary: &str| Cause { exact: true,
        ..words("off-by-one", summary, "Check the minute that the walker starts with, and whether the last step counts.", "that have a way out")
        .shared(50, |s| s.right().is_some(), move |s, seen| seen == Observed::Wrong(s.right().map(|right| i64::from(right) + by))) };
    let counts_from = |by: i32, summary: &str| Cause { exact: true,
        ..words("off-by-one", summary, "Check the minute that the walker starts with.", "that have a way out, or nearly")
        .shared(90, move |s| from_minute(s, by).or(s.right().map(i64::from)).is_some(), move |s, seen| seen == Observed::Wrong(from_minute(s, by))) };
    let always = |answer: Answer, summary: &str| Cause { least_rate: 100, ..words("constant-answer", summary,
        "Print the map and the walker's start once they are read. Then check the test for a way out.", "that have another answer")
        .rule(move |_| answer) };
    vec![
        always(None, "it finds no way out, whatever the map"),
        always(Some(1), "it answers 1, however far the way out is"),
        counts_from(-1, "the walker's minutes are all one too small"),
        counts_from(1, "the walker's minutes are all one too large"),
        off_by(-1, "the answer is one too small"),
        off_by(1, "the answer is one too large"),
        words("not-shortest", "it finds a way out, but not the shortest",
            "Stop at the first way out that a breadth-first search meets; a later one must not replace it.",
            "with more than one way out")
            .shared(10, |s| s.right().is_some() && s.has_other_ways(), is_longer_way),
        words("wrong-failure-text", "where there is no way out, it prints something other than the failure text",
            "Compare the text with the statement's, letter by letter.", "that have no way out")
            .shared(95, |s| s.right().is_none(), |s, seen| matches!(seen, Observed::Garbled | Observed::Wrong(Some(_))) && !s.too_hopeful(seen)),
    ]
}

/// The answer of a walker whose clock starts at `first`, and not at 0.
fn from_minute(solved: &SolvedMap, first: i32) -> Option<i64> {
    let shifted = |_, minute: u32| match minute {
        0 | NEVER => minute,
        _ => minute.saturating_add_signed(-first),
    };
    (solved.with_hazard_changed(shifted)).map(|minutes| i64::from(minutes) + i64::from(first))
}

fn has_hazard_behind_walls(solved: &SolvedMap) -> bool {
    let SolvedMap { map, rules, .. } = *solved;
    let past_exits = || {
        timeline::hazard(
            map,
            Rules {
                enters_exit: true,
                ..rules
            },
        )
    };
    map.has(Cell::HAZARD) && (rules.goal != Goal::Exit || past_exits()[map.walker()] == NEVER)
}

fn late_neighbours_matter(solved: &SolvedMap) -> bool {
    let SolvedMap { map, rules, .. } = *solved;
    let is_alone = |&spot: &Spot| {
        map.neighbours(spot)
            .iter()
            .all(|&next| map.get(next) != Cell::HAZARD)
    };
    if solved.sources().all(|spot| is_alone(&spot)) {
        return false;
    }
    let on_time = timeline::spread(map, rules, solved.sources().filter(is_alone));
    let late = on_time
        .iter()
        .zip(solved.hazard())
        .map(|(&on_time, minute)| on_time.min(minute.saturating_add(3)));
    SolvedMap::new(&map.without(Cell::HAZARD), rules).with_hazard(&late.collect::<Vec<_>>())
        != solved.right()
}

fn edge_matters(solved: &SolvedMap, on_edge: impl Fn(Spot) -> bool) -> bool {
    let (steps, sources) = (
        solved.rules.hazard_steps(solved.map),
        solved.sources().filter(|&spot| !on_edge(spot)),
    );
    let hazard = solved.spread_by(sources, &steps, |spot| !on_edge(spot));
    let map = solved
        .map
        .cleared(solved.sources().filter(|&spot| on_edge(spot)));
    SolvedMap::new(&map, solved.rules).with_hazard(&hazard) != solved.right()
}

/// The answer for a `walker` who leaves by any side but `side`.
fn shunning_side(solved: &SolvedMap, walker: &[u32], side: usize) -> Answer {
    let leads_out = |spot| (0..4).any(|other| other != side && solved.on_side(spot, other));
    leaving_at(solved, walker, leads_out)
}

fn leaving_at(solved: &SolvedMap, walker: &[u32], leads_out: impl Fn(Spot) -> bool) -> Answer {
    let exits = (solved.map.spots()).filter(|&spot| walker[spot] != NEVER && leads_out(spot));
    exits.map(|spot| solved.rules.minutes(walker[spot])).min()
}

fn in_straight_lines(solved: &SolvedMap) -> Vec<u32> {
    let rays = solved
        .map
        .steps()
        .map(|step| solved.spread_by(solved.sources(), &[step], |_| true));
    (0..rays[0].len())
        .map(|spot| rays.iter().fold(NEVER, |least, ray| least.min(ray[spot])))
        .collect()
}

fn over_sources(solved: &SolvedMap) -> Answer {
    let hazard = solved
        .hazard()
        .iter()
        .map(|&minute| if minute == 0 { NEVER } else { minute });
    SolvedMap::new(&solved.map.without(Cell::HAZARD), solved.rules)
        .with_hazard(&hazard.collect::<Vec<_>>())
}

/// Whether some way out could be as long as the program says. On a grid, all ways to one cell have
/// the same parity.
fn is_longer_way(solved: &SolvedMap, seen: Observed) -> bool {
    let Observed::Wrong(Some(minutes)) = seen else {
        return false;
    };
    let walker = solved.walker();
    let room = walker.iter().filter(|&&minute| minute != NEVER).count() as i64;
    let fits = |goal: u32| minutes >= goal.into() && (minutes - i64::from(goal)) % 2 == 0;
    solved.too_gloomy(seen)
        && minutes <= room
        && timeline::goals(solved.map, solved.rules, &walker).any(fits)
}
