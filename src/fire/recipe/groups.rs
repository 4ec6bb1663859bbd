//! The groups of a first recipe. Those that a problem's rules or bounds rule out are left out.

use crate::fire::generate::scenario::*;

/// The length of one side of a group's maps.
#[derive(Clone, Copy)]
pub enum Side {
    Cells(usize, usize),
    /// In hundredths of the problem's bound.
    Percent(usize, usize),
    /// Left to the scenario.
    Open,
}

#[derive(Clone, Copy)]
pub enum Extra {
    None,
    Line(&'static str),
    /// As many hazards as there is room for.
    AllAlight,
    /// More would block a narrow map.
    FewWalls,
    /// Several exits, where the problem allows them.
    Exits,
}

#[derive(Clone, Copy)]
pub struct Group {
    pub name: &'static str,
    pub why: &'static str,
    /// With none, all are mixed.
    pub scenarios: &'static [Scenario],
    pub sides: [Side; 2],
    /// The most maps in a file.
    pub maps: usize,
    pub count: usize,
    pub first: usize,
    pub extra: Extra,
}

const FULL: Side = Side::Percent(100, 100);
const NARROW: Side = Side::Cells(3, 9);
const RACES: &[Scenario] = &[RACE_WON, RACE_TIED, RACE_LOST];
const FIRES: &[Scenario] = &[
    MANY_FIRES,
    DECOY_EXIT,
    FIRE_IN_THE_WAY,
    FIRE_BEHIND_WALL,
    FIRE_ON_DIAGONAL,
    FIRE_BEHIND_EXIT,
];
const VARIED: &[Scenario] = &[
    RACE_WON,
    RACE_TIED,
    MANY_FIRES,
    NO_FIRE,
    START_ON_BOUNDARY,
    DECOY_EXIT,
    WALLED_OFF_FIRE,
    SERPENTINE_CHASE,
    RANDOM,
];
const LONG: &[Scenario] = &[
    RACE_WON,
    RACE_TIED,
    NO_FIRE,
    START_ON_BOUNDARY,
    SERPENTINE_CHASE,
    RANDOM,
];

/// One map of the scenario that it is named after.
const fn one(scenario: &'static Scenario, low: usize, high: usize) -> Group {
    Group {
        scenarios: std::slice::from_ref(scenario),
        ..named(scenario.name, low, high)
    }
}

const fn named(name: &'static str, low: usize, high: usize) -> Group {
    Group {
        name,
        why: "",
        scenarios: &[],
        sides: [Side::Cells(low, high); 2],
        maps: 1,
        count: 1,
        first: 0,
        extra: Extra::None,
    }
}

const fn packed(
    name: &'static str,
    scenarios: &'static [Scenario],
    low: usize,
    high: usize,
) -> Group {
    Group {
        scenarios,
        maps: 100,
        ..named(name, low, high)
    }
}

const fn full(
    name: &'static str,
    scenarios: &'static [Scenario],
    first: usize,
    why: &'static str,
) -> Group {
    Group {
        scenarios,
        first,
        why,
        sides: [FULL; 2],
        ..named(name, 0, 0)
    }
}

/// For a problem with many maps to a file.
#[rustfmt::skip]
pub const PACKED: &[Group] = &[
    Group { why: "Every map there is, from the smallest up.", sides: [Side::Open; 2], extra: Extra::Line("every = \"map\""), ..packed("tiny", &[], 0, 0) },
    Group { why: "Every shape of up to 6×6.", extra: Extra::Line("every = \"size\""), ..packed("shapes", &[RANDOM], 1, 6) },
    Group { why: "Some faults hide in a file of several maps.", ..one(&RACE_WON, 4, 8) },
    one(&RACE_TIED, 4, 8),
    packed("boundary", &[START_ON_BOUNDARY], 1, 7),
    Group { why: "One minute decides, on each side in turn.", ..packed("races", RACES, 3, 8) },
    Group { why: "One fire, or one rule of its spreading, decides.", ..packed("fires", FIRES, 3, 8) },
    Group { why: "Cells that never burn.", ..packed("calm", &[WALLED_OFF_FIRE, NO_FIRE, SEALED_ROOM], 3, 8) },
    Group { extra: Extra::Exits, ..packed("exits", VARIED, 3, 8) },
    Group { why: "All scenarios. Sizes go up and down, which shows stale state.", sides: [Side::Open; 2], count: 2, ..packed("mixed", &[], 0, 0) },
    Group { sides: [Side::Percent(2, 10); 2], ..packed("medium", VARIED, 0, 0) },
    Group { why: "Coordinates and minutes that outgrow a byte.", sides: [Side::Percent(26, 40); 2], ..packed("hundreds", RACES, 0, 0) },
    Group { why: "The last row and the last column, many times over.", sides: [FULL, NARROW], extra: Extra::FewWalls, ..packed("tall", LONG, 0, 0) },
    Group { sides: [NARROW, FULL], extra: Extra::FewWalls, ..packed("wide", LONG, 0, 0) },
    Group { sides: [FULL, Side::Cells(1, 2)], ..packed("column", &[RANDOM, START_ON_BOUNDARY], 0, 0) },
    Group { sides: [Side::Cells(1, 2), FULL], ..packed("row", &[RANDOM, START_ON_BOUNDARY], 0, 0) },
    Group { why: "State that a large map leaves behind.", sides: [Side::Percent(66, 70); 2], maps: 2, ..packed("two-large", &[FIRE_LATTICE, SERPENTINE], 0, 0) },
    full("full-corner", &[START_ON_BOUNDARY], 4, "The walker starts on the very last cell."),
    full("full-spiral", &[SPIRAL_CHASE], 0, ""),
    full("full-many-fires", &[MANY_FIRES], 1, ""),
    full("full-walled-off", &[WALLED_OFF_FIRE], 3, ""),
    full("full-open-calm", &[OPEN_FIELD], 1, ""),
    full("full-tied-right", &[RACE_TIED], 3, ""),
];

/// For a problem with one map to a file, where each must count.
#[rustfmt::skip]
pub const SINGLE: &[Group] = &[
    Group { why: "The smallest map there is.", sides: [Side::Open; 2], extra: Extra::Line("every = \"map\""), ..named("tiny", 0, 0) },
    Group { why: "On each side in turn.", count: 4, ..one(&START_ON_BOUNDARY, 3, 6) },
    Group { why: "One minute decides, on each side in turn.", count: 4, ..one(&RACE_TIED, 7, 14) },
    Group { count: 4, ..one(&RACE_WON, 7, 14) },
    Group { why: "One fire, or one rule of its spreading, decides.", count: 3, ..one(&MANY_FIRES, 6, 12) },
    one(&DECOY_EXIT, 6, 12),
    one(&FIRE_IN_THE_WAY, 4, 8),
    one(&FIRE_BEHIND_WALL, 5, 9),
    one(&FIRE_BEHIND_EXIT, 3, 7),
    Group { why: "Cells that never burn.", ..one(&WALLED_OFF_FIRE, 5, 9) },
    Group { why: "The last row and the last column.", scenarios: &[NO_FIRE], sides: [FULL, NARROW], extra: Extra::FewWalls, first: 1, ..named("tall", 0, 0) },
    Group { scenarios: &[START_ON_BOUNDARY], sides: [Side::Cells(1, 1), FULL], first: 4, ..named("row", 0, 0) },
];

/// These follow either list.
#[rustfmt::skip]
pub const LARGEST: &[Group] = &[
    full("full-serpentine", &[SERPENTINE], 0, "The largest answer, and the deepest recursion."),
    full("full-chase", &[SERPENTINE_CHASE], 1, "The hazard's minutes grow as large."),
    full("full-maze", &[MAZE], 1, ""),
    full("full-open", &[OPEN_FIELD], 0, "The widest frontier."),
    full("full-sealed", &[SEALED_ROOM], 1, "The walker visits every cell."),
    full("full-sealed-chase", &[SEALED_ROOM], 2, ""),
    full("full-lattice", &[FIRE_LATTICE], 0, "Too many sources to search from each."),
    Group { extra: Extra::AllAlight, ..full("full-alight", &[OPEN_FIELD], 0, "Every cell is in the queue at once.") },
    full("full-won-bottom", &[RACE_WON], 1, "Races that end on the last row or column."),
    full("full-won-right", &[RACE_WON], 3, ""),
    full("full-tied-bottom", &[RACE_TIED], 1, ""),
    full("full-random", &[MAX_SIZE], 0, ""),
];

/// This takes the place of the groups that were left out.
pub const FILLER: Group = Group {
    why: "All scenarios.",
    ..named("any", 2, 20)
};
