//! Scenarios on scattered walls.

use super::site::Site;
use crate::grid::{Cell, Grid, Spot};
use crate::problem::solve;
use crate::problem::timeline::{self, NEVER};
use crate::units::{Share, Span};

const fn up_to(percent: u32) -> Span<Share> {
    Span::new(Share::percent(0), Share::percent(percent))
}

/// Every symbol at its density, anywhere.
pub fn random(site: &mut Site) -> Option<Grid> {
    let layout = &site.problem.layout;
    let exits = site.exits();
    let pieces = layout.required().filter(|&cell| cell != Cell::EXIT).count() + exits;
    let mut spare = site.area().checked_sub(pieces)?;
    let least = |cell| layout.symbol(cell).map_or(0, |symbol| symbol.count.low);
    let mut share_out = |cell, wanted: usize| {
        let extra = (wanted - least(cell)).min(spare);
        spare -= extra;
        least(cell) + extra
    };
    // Walls take whatever a range of densities leaves, so the hazard has first claim.
    let hazards = share_out(Cell::HAZARD, site.amount(Cell::HAZARD, up_to(10)));
    let usual_walls = if site.problem.rules.is_some() {
        up_to(50)
    } else {
        up_to(80)
    };
    let walls = share_out(Cell::WALL, site.amount(Cell::WALL, usual_walls));
    let mut map = site.rubble(walls);
    for symbol in layout.symbols() {
        let count = match symbol.cell {
            Cell::FLOOR | Cell::WALL => continue,
            Cell::HAZARD => hazards,
            Cell::EXIT => exits,
            _ if symbol.count.low == symbol.count.high => symbol.count.low,
            cell if symbol.share.is_none() && symbol.count.high < site.area() => {
                share_out(cell, site.rng.within(symbol.count.low..=symbol.count.high))
            }
            cell => share_out(
                cell,
                site.amount(cell, up_to(100 / layout.symbols().len() as u32)),
            ),
        };
        site.replace(&mut map, Cell::FLOOR, symbol.cell, count);
    }
    Some(map)
}

/// Walls, a walker and the exits, but no hazard. Where the border is the way out, the walker starts
/// off it, and it is often walled but for a few doors, so that the way is long and one fire cuts it.
pub fn ground(site: &mut Site) -> Option<Grid> {
    let large = site.area() > 400;
    let usual = site
        .rng
        .choose([up_to(10), up_to(30), up_to(if large { 35 } else { 50 })]);
    let walls = site.amount(Cell::WALL, usual);
    let mut map = site.rubble(walls);
    if !site.leaves_by_border() {
        let start = site.any_spot(&map);
        return furnish(site, map, start);
    }
    if site.has(Cell::WALL) && (large || (site.request.walls.is_none() && !site.rng.one_in(3))) {
        let doors = site.rng.choose([1, 1, 2, 2, 3, 4]);
        wall_the_rim(site, &mut map, doors);
    }
    let start = site.inner_spot(&map)?;
    furnish(site, map, start)
}

fn wall_the_rim(site: &mut Site, map: &mut Grid, doors: usize) {
    let (rows, cols) = (map.rows(), map.cols());
    let tops = (0..cols).flat_map(|col| [(0, col), (rows - 1, col)]);
    for (row, col) in tops.chain((0..rows).flat_map(|row| [(row, 0), (row, cols - 1)])) {
        map.put(row, col, Cell::WALL);
    }
    for door in 0..doors {
        let side = if door == 0 {
            site.turn
        } else {
            site.rng.below(4)
        };
        let spot = site.side_spot(map, side);
        map.set(spot, Cell::FLOOR);
    }
}

/// Adds the walker at `start`, and the exits.
fn furnish(site: &mut Site, mut map: Grid, start: Spot) -> Option<Grid> {
    map.set(start, Cell::WALKER);
    let exits = site.exits();
    site.scatter(&mut map, Cell::EXIT, exits);
    (map.count(Cell::EXIT) == exits).then_some(map)
}

/// [`ground`] that has a way out.
pub fn passable_ground(site: &mut Site) -> Option<Grid> {
    ground(site).filter(|map| solve::minutes(map, site.rules()).is_some())
}

/// Scatters the share of hazards that was asked for, or else a handful.
fn set_alight(site: &mut Site, mut map: Grid) -> Grid {
    let count = match site.request.fire {
        None if site.has(Cell::HAZARD) && !site.rng.one_in(4) => site.rng.choose([1, 1, 2, 3]),
        _ => site.amount(Cell::HAZARD, up_to(12)),
    };
    site.scatter(&mut map, Cell::HAZARD, count);
    map
}

pub fn inner_start(site: &mut Site) -> Option<Grid> {
    let map = ground(site).filter(|map| !map.on_border(map.walker()))?;
    Some(set_alight(site, map))
}

pub fn start_on_boundary(site: &mut Site) -> Option<Grid> {
    let walls = site.amount(Cell::WALL, up_to(50));
    let map = site.rubble(walls);
    let (bottom, right) = (map.rows() - 1, map.cols() - 1);
    let corners = [(bottom, right), (0, 0), (0, right), (bottom, 0)];
    let start = match site.turn % 8 {
        side @ 0..4 => site.side_spot(&map, side),
        corner => map.spot(corners[corner - 4].0, corners[corner - 4].1),
    };
    let map = furnish(site, map, start)?;
    Some(set_alight(site, map))
}

pub fn no_fire(site: &mut Site) -> Option<Grid> {
    if site.turn % 4 == 3 {
        ground(site)
    } else {
        passable_ground(site)
    }
}

pub fn walled_off_fire(site: &mut Site) -> Option<Grid> {
    let rules = site.rules();
    let mut map = ground(site)?;
    for _ in 0..site.amount(Cell::HAZARD, up_to(0)).max(1) {
        let spot = site.any_spot(&map);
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
pub fn sealed_room(site: &mut Site) -> Option<Grid> {
    let walls = site.amount(Cell::WALL, up_to(0));
    let mut map = site.rubble(walls);
    let (rows, cols) = (map.rows(), map.cols());
    let corner = usize::from(site.leaves_by_border());
    if site.leaves_by_border() {
        wall_the_rim(site, &mut map, 0);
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
    let chased =
        site.turn.is_multiple_of(2) && site.has(Cell::HAZARD) && site.request.fire.is_none();
    let start = match chased {
        true if rows.min(cols) >= 4 => {
            map.put(corner, corner, Cell::HAZARD);
            map.spot(corner + 1, corner + 1)
        }
        _ => site.inner_spot(&map)?,
    };
    map.set(start, Cell::WALKER);
    let hazards = site.amount(Cell::HAZARD, up_to(0));
    site.scatter(&mut map, Cell::HAZARD, hazards);
    if site.turn % 4 >= 2 {
        map.turn_round();
    }
    Some(map)
}

/// No walls. The walker is in the middle, with no hazard, or one in a corner, or one anywhere.
pub fn open_field(site: &mut Site) -> Option<Grid> {
    let mut map = Grid::filled(site.rows, site.cols, Cell::FLOOR);
    let corners = [map.spot(0, 0), map.spot(site.rows - 1, site.cols - 1)];
    let [near, far] = if site.turn % 4 == 2 {
        [corners[1], corners[0]]
    } else {
        corners
    };
    if site.has(Cell::HAZARD) && site.request.fire.is_none() && site.turn % 4 != 1 {
        let spot = if site.turn % 4 == 3 {
            site.any_spot(&map)
        } else {
            near
        };
        map.set(spot, Cell::HAZARD);
    }
    if site.has(Cell::EXIT) {
        map.set(far, Cell::EXIT);
    }
    map.put(site.rows / 2, site.cols / 2, Cell::WALKER);
    let hazards = site.amount(Cell::HAZARD, up_to(0));
    site.scatter(&mut map, Cell::HAZARD, hazards);
    Some(map)
}

/// Hazards at even distances: the worst case for a search from each of them.
pub fn fire_lattice(site: &mut Site) -> Option<Grid> {
    let gap = match site.amount(Cell::HAZARD, up_to(0)) {
        0 => [7, 2, 3, 30][site.turn % 4]
            .min(site.rows.min(site.cols) / 2)
            .max(2),
        wanted => (site.area() / wanted).isqrt().max(1),
    };
    let walls = site.amount(Cell::WALL, up_to(0));
    let mut map = site.rubble(walls);
    for row in (0..site.rows).step_by(gap) {
        (0..site.cols)
            .step_by(gap)
            .for_each(|col| map.put(row, col, Cell::HAZARD));
    }
    let start = site.inner_spot(&map)?;
    furnish(site, map, start)
}

/// For maps whose point is their size: a start off the border if there is room for one.
pub fn any_start(site: &mut Site) -> Option<Grid> {
    if site.problem.rules.is_none() {
        return random(site);
    }
    inner_start(site).or_else(|| start_on_boundary(site))
}
