//! The groups of a first recipe. Those that a problem's rules or bounds rule out are left out.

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
    /// Their names, with spaces between.
    pub scenarios: &'static str,
    pub sides: [Side; 2],
    /// The most maps in a file.
    pub maps: usize,
    pub count: usize,
    pub first: usize,
    pub extra: Extra,
}

const FULL: Side = Side::Percent(100, 100);
const NARROW: Side = Side::Cells(3, 9);
const RACES: &str = "race-won race-tied race-lost";
const FIRES: &str =
    "many-fires decoy-exit fire-in-the-way fire-behind-wall fire-on-diagonal fire-behind-exit";
const VARIED: &str = "race-won race-tied many-fires no-fire start-on-boundary decoy-exit walled-off-fire serpentine-chase random";
const LONG: &str = "race-won race-tied no-fire start-on-boundary serpentine-chase random";

/// One map of the scenario that it is named after.
const fn one(name: &'static str, low: usize, high: usize) -> Group {
    Group {
        name,
        why: "",
        scenarios: name,
        sides: [Side::Cells(low, high); 2],
        maps: 1,
        count: 1,
        first: 0,
        extra: Extra::None,
    }
}

const fn packed(name: &'static str, scenarios: &'static str, low: usize, high: usize) -> Group {
    Group {
        scenarios,
        maps: 100,
        ..one(name, low, high)
    }
}

const fn full(
    name: &'static str,
    scenarios: &'static str,
    first: usize,
    why: &'static str,
) -> Group {
    Group {
        scenarios,
        first,
        why,
        sides: [FULL; 2],
        ..one(name, 0, 0)
    }
}

/// For a problem with many maps to a file.
#[rustfmt::skip]
pub const PACKED: &[Group] = &[
    Group { why: "Every map there is, from the smallest up.", sides: [Side::Open; 2], extra: Extra::Line("every = \"map\""), ..packed("tiny", "", 0, 0) },
    Group { why: "Every shape of up to 6×6.", extra: Extra::Line("every = \"size\""), ..packed("shapes", "random", 1, 6) },
    Group { why: "Some faults hide in a file of several maps.", ..one("race-won", 4, 8) },
    one("race-tied", 4, 8),
    packed("boundary", "start-on-boundary", 1, 7),
    Group { why: "One minute decides, on each side in turn.", ..packed("races", RACES, 3, 8) },
    Group { why: "One fire, or one rule of its spreading, decides.", ..packed("fires", FIRES, 3, 8) },
    Group { why: "Cells that never burn.", ..packed("calm", "walled-off-fire no-fire sealed-room", 3, 8) },
    Group { extra: Extra::Exits, ..packed("exits", VARIED, 3, 8) },
    Group { why: "All scenarios. Sizes go up and down, which shows stale state.", sides: [Side::Open; 2], count: 2, ..packed("mixed", "", 0, 0) },
    Group { sides: [Side::Percent(2, 10); 2], ..packed("medium", VARIED, 0, 0) },
    Group { why: "Coordinates and minutes that outgrow a byte.", sides: [Side::Percent(26, 40); 2], ..packed("hundreds", RACES, 0, 0) },
    Group { why: "The last row and the last column, many times over.", sides: [FULL, NARROW], extra: Extra::FewWalls, ..packed("tall", LONG, 0, 0) },
    Group { sides: [NARROW, FULL], extra: Extra::FewWalls, ..packed("wide", LONG, 0, 0) },
    Group { sides: [FULL, Side::Cells(1, 2)], ..packed("column", "random start-on-boundary", 0, 0) },
    Group { sides: [Side::Cells(1, 2), FULL], ..packed("row", "random start-on-boundary", 0, 0) },
    Group { why: "State that a large map leaves behind.", sides: [Side::Percent(66, 70); 2], maps: 2, ..packed("two-large", "fire-lattice serpentine", 0, 0) },
    full("full-corner", "start-on-boundary", 4, "The walker starts on the very last cell."),
    full("full-spiral", "spiral-chase", 0, ""),
    full("full-many-fires", "many-fires", 1, ""),
    full("full-walled-off", "walled-off-fire", 3, ""),
    full("full-open-calm", "open-field", 1, ""),
    full("full-tied-right", "race-tied", 3, ""),
];

/// For a problem with one map to a file, where each must count.
#[rustfmt::skip]
pub const SINGLE: &[Group] = &[
    Group { why: "The smallest map there is.", sides: [Side::Open; 2], extra: Extra::Line("every = \"map\""), scenarios: "", ..one("tiny", 0, 0) },
    Group { why: "On each side in turn.", count: 4, ..one("start-on-boundary", 3, 6) },
    Group { why: "One minute decides, on each side in turn.", count: 4, ..one("race-tied", 7, 14) },
    Group { count: 4, ..one("race-won", 7, 14) },
    Group { why: "One fire, or one rule of its spreading, decides.", count: 3, ..one("many-fires", 6, 12) },
    one("decoy-exit", 6, 12),
    one("fire-in-the-way", 4, 8),
    one("fire-behind-wall", 5, 9),
    one("fire-behind-exit", 3, 7),
    Group { why: "Cells that never burn.", ..one("walled-off-fire", 5, 9) },
    Group { why: "The last row and the last column.", scenarios: "no-fire", sides: [FULL, NARROW], extra: Extra::FewWalls, first: 1, ..one("tall", 0, 0) },
    Group { scenarios: "start-on-boundary", sides: [Side::Cells(1, 1), FULL], first: 4, ..one("row", 0, 0) },
];

/// These follow either list.
#[rustfmt::skip]
pub const LARGEST: &[Group] = &[
    full("full-serpentine", "serpentine", 0, "The largest answer, and the deepest recursion."),
    full("full-chase", "serpentine-chase", 1, "The hazard's minutes grow as large."),
    full("full-maze", "maze", 1, ""),
    full("full-open", "open-field", 0, "The widest frontier."),
    full("full-sealed", "sealed-room", 1, "The walker visits every cell."),
    full("full-sealed-chase", "sealed-room", 2, ""),
    full("full-lattice", "fire-lattice", 0, "Too many sources to search from each."),
    Group { extra: Extra::AllAlight, ..full("full-alight", "open-field", 0, "Every cell is in the queue at once.") },
    full("full-won-bottom", "race-won", 1, "Races that end on the last row or column."),
    full("full-won-right", "race-won", 3, ""),
    full("full-tied-bottom", "race-tied", 1, ""),
    full("full-random", "max-size", 0, ""),
];

/// This takes the place of the groups that were left out.
pub const FILLER: Group = Group {
    scenarios: "",
    why: "All scenarios.",
    ..one("any", 2, 20)
};
