//! Scenarios on scattered walls.

use super::builder::MapBuilder;
use crate::fire::grid::{Cell, Grid, Spot};
use crate::fire::problem::solve;
use crate::fire::problem::timeline::{self, NEVER};
use crate::units::{Share, Span};

const fn up_to(percent: u32) -> Span<Share> {
    Span::new(Share::percent(0), Share::percent(percent))
}

/// Every symbol at its density, anywhere.
pub fn random(builder: &mut MapBuilder) -> Option<Grid> {
    let layout = &builder.problem.layout;
    let exits = builder.exits();
    let pieces = layout.required().filter(|&cell| cell != Cell::EXIT).count() + exits;
    let mut spare = builder.area().checked_sub(pieces)?;
    let least = |cell| layout.symbol(cell).map_or(0, |symbol| symbol.count.low);
    let mut share_out = |cell, wanted: usize| {
        let extra = (wanted - least(cell)).min(spare);
        spare -= extra;
        least(cell) + extra
    };
    // Walls take whatever a range of densities leaves, so the hazard has first claim.
    let hazards = share_out(Cell::HAZARD, builder.amount(Cell::HAZARD, up_to(10)));
    let usual_walls = if builder.problem.rules.is_some() {
        up_to(50)
    } else {
        up_to(80)
    };
    let walls = share_out(Cell::WALL, builder.amount(Cell::WALL, usual_walls));
    let mut map = builder.rubble(walls);
    for symbol in layout.symbols() {
        let count = match symbol.cell {
            Cell::FLOOR | Cell::WALL => continue,
            Cell::HAZARD => hazards,
            Cell::EXIT => exits,
            _ if symbol.count.low == symbol.count.high => symbol.count.low,
            cell if symbol.share.is_none() && symbol.count.high < builder.area() => share_out(
                cell,
                builder.rng.within(symbol.count.low..=symbol.count.high),
            ),
            cell => share_out(
                cell,
                builder.amount(cell, up_to(100 / layout.symbols().len() as u32)),
            ),
        };
        builder.replace(&mut map, Cell::FLOOR, symbol.cell, count);
    }
    Some(map)
}

/// Walls, a walker and the exits, but no hazard. Where the border is the way out, the walker starts
/// off it, and it is often walled but for a few doors, so that the way is long and one fire cuts it.
pub fn ground(builder: &mut MapBuilder) -> Option<Grid> {
    let large = builder.area() > 400;
    let usual = builder
        .rng
        .choose([up_to(10), up_to(30), up_to(if large { 35 } else { 50 })]);
    let walls = builder.amount(Cell::WALL, usual);
    let mut map = builder.rubble(walls);
    if !builder.leaves_by_border() {
        let start = builder.any_spot(&map);
        return furnish(builder, map, start);
    }
    if builder.has(Cell::WALL)
        && (large || (builder.request.walls.is_none() && !builder.rng.one_in(3)))
    {
        let doors = builder.rng.choose([1, 1, 2, 2, 3, 4]);
        wall_the_rim(builder, &mut map, doors);
    }
    let start = builder.inner_spot(&map)?;
    furnish(builder, map, start)
}

fn wall_the_rim(builder: &mut MapBuilder, map: &mut Grid, doors: usize) {
    let (rows, cols) = (map.rows(), map.cols());
    let tops = (0..cols).flat_map(|col| [(0, col), (rows - 1, col)]);
    for (row, col) in tops.chain((0..rows).flat_map(|row| [(row, 0), (row, cols - 1)])) {
        map.put(row, col, Cell::WALL);
    }
    for door in 0..doors {
        let side = if door == 0 {
            builder.turn
        } else {
            builder.rng.below(4)
        };
        let spot = builder.side_spot(map, side);
        map.set(spot, Cell::FLOOR);
    }
}

/// Adds the walker at `start`, and the exits.
fn furnish(builder: &mut MapBuilder, mut map: Grid, start: Spot) -> Option<Grid> {
    map.set(start, Cell::WALKER);
    let exits = builder.exits();
    builder.scatter(&mut map, Cell::EXIT, exits);
    (map.count(Cell::EXIT) == exits).then_some(map)
}

/// [`ground`] that has a way out.
pub fn passable_ground(builder: &mut MapBuilder) -> Option<Grid> {
    ground(builder).filter(|map| solve::minutes(map, builder.rules()).is_some())
}

/// Scatters the share of hazards that was asked for, or else a handful.
fn set_alight(builder: &mut MapBuilder, mut map: Grid) -> Grid {
    let count = match builder.request.fire {
        None if builder.has(Cell::HAZARD) && !builder.rng.one_in(4) => {
            builder.rng.choose([1, 1, 2, 3])
        }
        _ => builder.amount(Cell::HAZARD, up_to(12)),
    };
    builder.scatter(&mut map, Cell::HAZARD, count);
    map
}

pub fn inner_start(builder: &mut MapBuilder) -> Option<Grid> {
    let map = ground(builder).filter(|map| !map.on_border(map.walker()))?;
    Some(set_alight(builder, map))
}

pub fn start_on_boundary(builder: &mut MapBuilder) -> Option<Grid> {
    let walls = builder.amount(Cell::WALL, up_to(50));
    let map = builder.rubble(walls);
    let (bottom, right) = (map.rows() - 1, map.cols() - 1);
    let corners = [(bottom, right), (0, 0), (0, right), (bottom, 0)];
    let start = match builder.turn % 8 {
        side @ 0..4 => builder.side_spot(&map, side),
        corner => map.spot(corners[corner - 4].0, corners[corner - 4].1),
    };
    let map = furnish(builder, map, start)?;
    Some(set_alight(builder, map))
}

pub fn no_fire(builder: &mut MapBuilder) -> Option<Grid> {
    if builder.turn % 4 == 3 {
        ground(builder)
    } else {
        passable_ground(builder)
    }
}

pub fn walled_off_fire(builder: &mut MapBuilder) -> Option<Grid> {
    let rules = builder.rules();
    let mut map = ground(builder)?;
    for _ in 0..builder.amount(Cell::HAZARD, up_to(0)).max(1) {
        let spot = builder.any_spot(&map);
        let round = rules
            .hazard_steps(&map)
            .into_iter()
            .map(|step| spot.wrapping_add_signed(step));
        let round: Vec<Spot> = round
            .filter(|&next| map.get(next) != Cell::OUTSIDE)
            .collect();
        let is_free = |spot: &Spot| !matches!(map.get(*spot), Cell::WALKER | Cell::EXIT);
        if is_free(&spot) && round.iter().all(is_free) {
            for &next in &round {
                if map.get(next) == Cell::FLOOR {
                    map.set(next, Cell::WALL);
                }
            }
            map.set(spot, Cell::HAZARD);
        }
    }
    let spared = map.has(Cell::HAZARD) && timeline::hazard(&map, rules)[map.walker()] == NEVER;
    (spared && solve::minutes(&map, rules).is_some()).then_some(map)
}

/// No way out, so that a search visits everything. On even turns the walker starts in a corner with
/// the hazard at its back, and both cross the whole room.
pub fn sealed_room(builder: &mut MapBuilder) -> Option<Grid> {
    let walls = builder.amount(Cell::WALL, up_to(0));
    let mut map = builder.rubble(walls);
    let (rows, cols) = (map.rows(), map.cols());
    let corner = usize::from(builder.leaves_by_border());
    if builder.leaves_by_border() {
        wall_the_rim(builder, &mut map, 0);
    } else {
        let exit = map.spot(rows - 1, cols - 1);
        let [up, _, left, _] = map.neighbours(exit);
        for next in [up, left] {
            if map.get(next) != Cell::OUTSIDE {
                map.set(next, Cell::WALL);
            }
        }
        map.set(exit, Cell::EXIT);
    }
    let chased = builder.turn.is_multiple_of(2)
        && builder.has(Cell::HAZARD)
        && builder.request.fire.is_none();
    let start = match chased {
        true if rows.min(cols) >= 4 => {
            map.put(corner, corner, Cell::HAZARD);
            map.spot(corner + 1, corner + 1)
        }
        _ => builder.inner_spot(&map)?,
    };
    map.set(start, Cell::WALKER);
    let hazards = builder.amount(Cell::HAZARD, up_to(0));
    builder.scatter(&mut map, Cell::HAZARD, hazards);
    if builder.turn % 4 >= 2 {
        map.turn_round();
    }
    Some(map)
}

/// No walls. The walker is in the middle, with no hazard, or one in a corner, or one anywhere.
pub fn open_field(builder: &mut MapBuilder) -> Option<Grid> {
    let mut map = Grid::filled(builder.rows, builder.cols, Cell::FLOOR);
    let corners = [map.spot(0, 0), map.spot(builder.rows - 1, builder.cols - 1)];
    let [near, far] = if builder.turn % 4 == 2 {
        [corners[1], corners[0]]
    } else {
        corners
    };
    if builder.has(Cell::HAZARD) && builder.request.fire.is_none() && builder.turn % 4 != 1 {
        let spot = if builder.turn % 4 == 3 {
            builder.any_spot(&map)
        } else {
            near
        };
        map.set(spot, Cell::HAZARD);
    }
    if builder.has(Cell::EXIT) {
        map.set(far, Cell::EXIT);
    }
    map.put(builder.rows / 2, builder.cols / 2, Cell::WALKER);
    let hazards = builder.amount(Cell::HAZARD, up_to(0));
    builder.scatter(&mut map, Cell::HAZARD, hazards);
    Some(map)
}

/// Hazards at even distances: the worst case for a search from each of them.
pub fn fire_lattice(builder: &mut MapBuilder) -> Option<Grid> {
    let gap = match builder.amount(Cell::HAZARD, up_to(0)) {
        0 => [7, 2, 3, 30][builder.turn % 4]
            .min(builder.rows.min(builder.cols) / 2)
            .max(2),
        wanted => (builder.area() / wanted).isqrt().max(1),
    };
    let walls = builder.amount(Cell::WALL, up_to(0));
    let mut map = builder.rubble(walls);
    for row in (0..builder.rows).step_by(gap) {
        (0..builder.cols)
            .step_by(gap)
            .for_each(|col| map.put(row, col, Cell::HAZARD));
    }
    let start = builder.inner_spot(&map)?;
    furnish(builder, map, start)
}

/// For maps whose point is their size: a start off the border if there is room for one.
pub fn any_start(builder: &mut MapBuilder) -> Option<Grid> {
    if builder.problem.rules.is_none() {
        return random(builder);
    }
    inner_start(builder).or_else(|| start_on_boundary(builder))
}
