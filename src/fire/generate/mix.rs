//! Scenarios blended for a search that was given no map flags.

use super::Request;
use super::scenario::*;
use crate::fire::grid::Grid;
use crate::fire::problem::MapProblem;
use crate::rng::Rng;
use crate::units::Span;

/// The small maps that tell the most, in the order they are tried. Some repeat for weight.
#[rustfmt::skip]
const SMALL_SCENARIOS: &[Scenario] = &[
    RACE_TIED, START_ON_BOUNDARY, WALLED_OFF_FIRE, MANY_FIRES, NO_FIRE, FIRE_BEHIND_WALL,
    RACE_WON, OUTRUN, RACE_TIED, MANY_FIRES, DECOY_EXIT, FIRE_BEHIND_EXIT, RACE_LOST, THIN,
    FIRE_IN_THE_WAY, START_ON_BOUNDARY, MANY_FIRES, INNER_START, RACE_TIED,
    FIRE_ON_DIAGONAL, NO_FIRE, SEALED_ROOM, OUTRUN, RANDOM,
];

/// The large maps that most often break a program come first; all other scenarios follow.
#[rustfmt::skip]
const HEAVY: &[Scenario] =
    &[SERPENTINE, OPEN_FIELD, FIRE_LATTICE, SERPENTINE_CHASE, SEALED_ROOM, MAX_SIZE];

/// The longest side in the random mix.
pub const LONGEST: usize = 70;

/// Rounds of the large maps at full size. Each has another turn, and so another side or direction.
const FULL_SIZE_ROUNDS: u64 = 4;

pub struct Mix<'a> {
    problem: &'a MapProblem,
    all: Vec<&'static Scenario>,
    /// Each with how often it has come before in the list, and how often it comes in all.
    small: Vec<(&'static Scenario, u64, u64)>,
    large: Vec<Large>,
}

#[derive(Clone, Copy)]
struct Large {
    scenario: &'static Scenario,
    turn: u64,
    sides: [Span<usize>; 2],
}

impl<'a> Mix<'a> {
    pub fn new(problem: &'a MapProblem) -> Self {
        let mut all: Vec<_> = SCENARIOS
            .iter()
            .filter(|scenario| scenario.suits(problem))
            .collect();
        all.sort_by_key(|s| {
            HEAVY
                .iter()
                .position(|heavy| heavy == *s)
                .unwrap_or(HEAVY.len())
        });
        let small = SMALL_SCENARIOS
            .iter()
            .enumerate()
            .filter_map(|(at, scenario)| {
                let times = |list: &[Scenario]| {
                    list.iter().filter(|&other| other == scenario).count() as u64
                };
                Some((
                    *all.iter().find(|s| **s == scenario)?,
                    times(&SMALL_SCENARIOS[..at]),
                    times(SMALL_SCENARIOS),
                ))
            });
        Self {
            problem,
            small: small.collect(),
            large: list_large(problem, &all),
            all,
        }
    }

    fn draw(&self, scenario: &Scenario, request: &Request, turn: u64, rng: Rng) -> Option<Grid> {
        let spare = rng.clone();
        let map = scenario.draw(self.problem, request, turn, rng);
        map.or_else(|| RANDOM.draw(self.problem, request, turn, spare))
    }

    /// `request` with sides of at most `longest` wherever it has none of its own.
    fn up_to(&self, longest: usize, request: &Request) -> Request {
        let layout = &self.problem.layout;
        let usual = |bounds| layout.sides_up_to(longest, bounds);
        let rows = request.rows.or(Some(usual(layout.rows)));
        Request {
            rows,
            cols: request.cols.or(Some(usual(layout.cols))),
            ..request.clone()
        }
    }

    /// Small maps on each of which some detail decides the answer, every kind early on.
    pub fn small(&self, seed: u64, index: u64) -> Option<Grid> {
        let kinds = self.small.len() as u64;
        let (round, (scenario, before, times)) =
            (index / kinds, self.small[(index % kinds) as usize]);
        let request = self.up_to([7, 5, 9, 6][round as usize % 4], &Request::default());
        self.draw(
            scenario,
            &request,
            round * times + before,
            Rng::new(seed, index),
        )
    }

    /// Any scenario, mostly small. Sizes go up and down from map to map, which shows stale state.
    pub(super) fn varied(&self, request: &Request, mut rng: Rng) -> Option<Grid> {
        let longest = match rng.below(200) {
            0 => LONGEST,
            1..12 => 25,
            12..80 => 12,
            _ => 7,
        };
        let scenario = match rng.below(4) {
            0 => &RANDOM,
            1 => rng.pick(&self.small)?.0,
            2 => rng.pick(&self.all)?,
            _ if INNER_START.suits(self.problem) => &INNER_START,
            _ => &RANDOM,
        };
        let turn = rng.below(24) as u64;
        self.draw(scenario, &self.up_to(longest, request), turn, rng)
    }

    /// How many of the large maps come first for being quick: the middling and the thin ones.
    pub fn quick_count(&self) -> u64 {
        3 * self.all.len() as u64
    }

    /// How many of the largest maps come first for breaking programs most often.
    pub fn heavy_count(&self) -> u64 {
        HEAVY.len() as u64
    }

    pub fn large_count(&self) -> u64 {
        self.large.len() as u64
    }

    /// Large map `index`, or with `sides`, the same kind of map at that size.
    pub fn large(&self, seed: u64, index: u64, sides: Option<[usize; 2]>) -> Option<Grid> {
        let Large {
            scenario,
            turn,
            sides: usual,
        } = self.large[index as usize];
        let [rows, cols] = sides
            .map_or(usual, |sides| sides.map(Span::exactly))
            .map(Some);
        let request = Request {
            rows,
            cols,
            ..Request::default()
        };
        scenario.draw(self.problem, &request, turn, Rng::new(seed, index))
    }
}

/// Middling sizes come first: they are quick, and what fails there is quick to shrink.
fn list_large(problem: &MapProblem, scenarios: &[&'static Scenario]) -> Vec<Large> {
    let bounds = [problem.layout.rows, problem.layout.cols];
    let both = |low, high| bounds.map(|bounds| Span::new(low, high).clamped(bounds));
    let [full_rows, full_cols] = bounds.map(|bounds| Span::exactly(bounds.high));
    let [few_rows, few_cols] = both(3, 9);
    let mut rounds = vec![
        (0, both(90, 130)),
        (0, [full_rows, few_cols]),
        (1, [few_rows, full_cols]),
    ];
    rounds.push((0, [full_rows, full_cols]));
    rounds.extend([(1, both(20, 60)), (2, both(260, 400)), (3, both(130, 600))]);
    rounds.extend([(3, [full_rows, few_cols]), (2, [few_rows, full_cols])]);
    rounds.extend((1..FULL_SIZE_ROUNDS).map(|turn| (turn, [full_rows, full_cols])));
    let mut large = Vec::new();
    for (turn, sides) in rounds {
        large.extend(scenarios.iter().map(|&scenario| Large {
            scenario,
            turn,
            sides,
        }));
    }
    // Thin maps and corners have more kinds than there are rounds.
    let edges = scenarios
        .iter()
        .filter(|s| [THIN, START_ON_BOUNDARY].contains(s));
    for &scenario in edges {
        let is_thin = *scenario == THIN;
        let sides = |turn: u64| match (is_thin, turn % 2) {
            (true, 0) => [bounds[0], full_cols],
            (true, _) => [full_rows, bounds[1]],
            _ => [full_rows, full_cols],
        };
        let turns = if is_thin { 0..6 } else { 4..8 };
        large.extend(turns.map(|turn| Large {
            scenario,
            turn,
            sides: sides(turn),
        }));
    }
    large
}
