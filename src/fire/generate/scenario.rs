//! The named families of maps. To add one, write its function and give it a row in the table.

use anyhow::{Result, bail};

use super::{MapBuilder, Request, USUAL_SIDE, race, shapes, terrain};
use crate::fire::grid::{Cell, Grid};
use crate::fire::problem::MapProblem;
use crate::rng::Rng;
use crate::suggest;
use crate::units::Span;

/// A scenario gives up after this many tries, or after so many cells have been tried.
const MAX_TRIES: usize = 3000;
const MAX_CELLS_TRIED: usize = 60_000_000;

#[derive(Clone, Copy)]
pub struct Scenario {
    pub name: &'static str,
    pub about: &'static str,
    /// The symbols that a problem must have. The walker stands for rules to solve it by.
    needs: &'static [Cell],
    /// The symbols whose density the user may set.
    takes: &'static [Cell],
    sides: Sides,
    /// One try at a map. It may give up, or even leave an invalid map, and is then tried again.
    build: fn(&mut MapBuilder) -> Option<Grid>,
}

#[derive(Clone, Copy)]
enum Sides {
    AsAsked,
    /// One side of 1 to 3, unless both are asked for.
    Thin,
    Largest,
}

const WALL: Cell = Cell::WALL;
const FIRE: Cell = Cell::HAZARD;
const WALKER: Cell = Cell::WALKER;

const fn scenario(
    name: &'static str,
    about: &'static str,
    (needs, takes): (&'static [Cell], &'static [Cell]),
    build: fn(&mut MapBuilder) -> Option<Grid>,
) -> Scenario {
    Scenario {
        name,
        about,
        needs,
        takes,
        sides: Sides::AsAsked,
        build,
    }
}

const ANY: (&[Cell], &[Cell]) = (&[], &[WALL, FIRE]);
const WALK: (&[Cell], &[Cell]) = (&[WALKER], &[WALL, FIRE]);
const RACE: (&[Cell], &[Cell]) = (&[WALKER, FIRE], &[WALL]);

/// Gives each row a constant, by which schedules name it, and a place in [`SCENARIOS`].
macro_rules! scenarios {
    ($($name:ident = $scenario:expr,)*) => {
        $(pub const $name: Scenario = $scenario;)*
        pub const SCENARIOS: &[Scenario] = &[$($name),*];
    };
}

scenarios! {
    RANDOM = scenario("random", "every symbol anywhere, at exactly its density", ANY, terrain::random),
    INNER_START = scenario("inner-start", "the walker starts off the border, which is often walled", WALK, terrain::inner_start),
    START_ON_BOUNDARY = scenario("start-on-boundary", "the walker starts on each side and corner in turn", WALK, terrain::start_on_boundary),
    WALLED_OFF_FIRE = scenario("walled-off-fire", "walls keep every fire from the walker, who can get out", (&[WALKER, WALL, FIRE], &[WALL, FIRE]), terrain::walled_off_fire),
    NO_FIRE = scenario("no-fire", "nothing burns", (&[WALKER], &[WALL]), terrain::no_fire),
    MANY_FIRES = scenario("many-fires", "several fires, of which exactly one decides the answer", RACE, race::many_fires),
    RACE_WON = scenario("race-won", "the walker is one minute ahead of the fire", RACE, race::won),
    RACE_TIED = scenario("race-tied", "both reach a cell in the same minute, at the exit or on the way", RACE, race::tied),
    RACE_LOST = scenario("race-lost", "the walker is one minute behind the fire", RACE, race::lost),
    OUTRUN = scenario("outrun", "one fire comes from afar, and wins by a minute or more", RACE, race::outrun),
    DECOY_EXIT = scenario("decoy-exit", "the nearest way out is cut off, and a longer one is not", RACE, race::decoy_exit),
    FIRE_IN_THE_WAY = scenario("fire-in-the-way", "a fire starts on the best route", RACE, race::fire_in_the_way),
    FIRE_BEHIND_WALL = scenario("fire-behind-wall", "it matters whether walls stop the fire", (&[WALKER, WALL, FIRE], &[WALL]), race::fire_behind_wall),
    FIRE_ON_DIAGONAL = scenario("fire-on-diagonal", "it matters whether the fire spreads diagonally", RACE, race::fire_on_diagonal),
    FIRE_BEHIND_EXIT = scenario("fire-behind-exit", "it matters whether the fire enters the marked exit", (&[WALKER, FIRE, Cell::EXIT], &[WALL]), race::fire_behind_exit),
    SEALED_ROOM = scenario("sealed-room", "no way out, often with a fire just behind the walker", (&[WALKER, WALL], &[WALL, FIRE]), terrain::sealed_room),
    OPEN_FIELD = scenario("open-field", "no walls, and the walker in the middle", (&[WALKER], &[FIRE]), terrain::open_field),
    FIRE_LATTICE = scenario("fire-lattice", "fires at even distances all over the map", (&[WALKER, FIRE], &[WALL, FIRE]), terrain::fire_lattice),
    MAZE = scenario("maze", "a maze, from its deepest point to its one exit", (&[WALKER, WALL], &[FIRE]), shapes::maze),
    SERPENTINE = scenario("serpentine", "the longest way there is, back and forth", (&[WALKER, WALL], &[]), shapes::serpentine),
    SERPENTINE_CHASE = scenario("serpentine-chase", "a serpentine with a fire just behind the walker", (&[WALKER, WALL, FIRE], &[]), shapes::serpentine_chase),
    SPIRAL = scenario("spiral", "one corridor from the middle outward", (&[WALKER, WALL], &[]), shapes::spiral),
    SPIRAL_CHASE = scenario("spiral-chase", "a spiral with a fire just behind the walker", (&[WALKER, WALL, FIRE], &[]), shapes::spiral_chase),
    THIN = Scenario { sides: Sides::Thin, ..scenario("thin", "one to three rows or columns", ANY, terrain::any_start) },
    MAX_SIZE = Scenario { sides: Sides::Largest, ..scenario("max-size", "exactly the largest size that the problem allows", ANY, terrain::any_start) },
}

impl PartialEq for Scenario {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Scenario {
    pub fn find(name: &str, problem: &MapProblem) -> Result<&'static Self> {
        match SCENARIOS.iter().find(|scenario| scenario.name == name) {
            Some(scenario) if scenario.suits(problem) => Ok(scenario),
            Some(_) => bail!(
                "the rules of {0} allow no {name} map; `firedrill scenarios` with the same -p lists those they do",
                problem.id
            ),
            None => {
                let unknown = suggest::unknown("scenario", name, SCENARIOS.iter().map(|s| s.name));
                bail!("{unknown} `firedrill scenarios` lists them")
            }
        }
    }

    pub fn suits(&self, problem: &MapProblem) -> bool {
        let Some(rules) = problem.rules else {
            return self.needs.is_empty();
        };
        self.needs
            .iter()
            .all(|&cell| problem.layout.symbol(cell).is_some())
            && !(rules.crosses_walls && *self == WALLED_OFF_FIRE)
    }

    pub(super) fn is_largest(&self) -> bool {
        matches!(self.sides, Sides::Largest)
    }

    pub fn takes_walls(&self) -> bool {
        self.takes.contains(&WALL)
    }

    pub fn takes_fire(&self) -> bool {
        self.takes.contains(&FIRE)
    }

    /// Tries sizes and layouts until one makes a valid map of this kind.
    pub(super) fn draw(
        &self,
        problem: &MapProblem,
        request: &Request,
        turn: u64,
        rng: Rng,
    ) -> Option<Grid> {
        let layout = &problem.layout;
        let turn = (turn % (1 << 16)) as usize;
        let [rows, cols] = self.sides.spans(problem, request, turn);
        let mut builder = MapBuilder {
            problem,
            request,
            rng,
            rows: 0,
            cols: 0,
            turn,
        };
        let mut cells_tried = 0;
        for _ in 0..MAX_TRIES {
            builder.rows = builder.rng.within(rows.low..=rows.high);
            builder.cols = builder.rng.within(cols.low..=cols.high);
            if let Some(map) = (self.build)(&mut builder).filter(|map| layout.allows(map)) {
                return Some(map);
            }
            cells_tried += builder.area();
            if cells_tried > MAX_CELLS_TRIED {
                break;
            }
        }
        None
    }
}

impl Sides {
    fn spans(self, problem: &MapProblem, request: &Request, turn: usize) -> [Span<usize>; 2] {
        let bounds = [problem.layout.rows, problem.layout.cols];
        let asked = [request.rows, request.cols];
        [0, 1].map(|side| {
            let high = bounds[side].high;
            let span =
                asked[side].unwrap_or_else(|| problem.layout.sides_up_to(USUAL_SIDE, bounds[side]));
            let thin_side = match asked {
                [Some(_), None] => 1,
                [None, Some(_)] => 0,
                _ => turn % 2,
            };
            match self {
                Self::Thin if side == thin_side => {
                    Span::exactly([3, 1, 2][turn / 2 % 3]).clamped(span)
                }
                Self::Largest => Span::exactly(asked[side].map_or(high, |span| span.high)),
                _ => span,
            }
        })
    }
}
