//! Scenarios with one long, winding way.

use super::builder::MapBuilder;
use crate::fire::grid::{Cell, Grid, Spot};

use crate::rng::Rng;

/// Corridors, with the two ends of the way through them. `finish` is on the edge.
struct Room {
    map: Grid,
    start: Spot,
    finish: Spot,
}

type Dig = fn(&mut Rng, usize, usize) -> Room;

pub fn serpentine(builder: &mut MapBuilder) -> Option<Grid> {
    build(builder, dig_serpentine, false)
}

pub fn serpentine_chase(builder: &mut MapBuilder) -> Option<Grid> {
    build(builder, dig_serpentine, true)
}

pub fn spiral(builder: &mut MapBuilder) -> Option<Grid> {
    build(builder, dig_spiral, false)
}

pub fn spiral_chase(builder: &mut MapBuilder) -> Option<Grid> {
    build(builder, dig_spiral, true)
}

pub fn maze(builder: &mut MapBuilder) -> Option<Grid> {
    let chased =
        builder.has(Cell::HAZARD) && builder.request.fire.is_none() && builder.turn % 2 == 1;
    let mut map = build(builder, dig_maze, chased)?;
    let hazards = builder
        .request
        .fire
        .map_or(0, |asked| builder.amount(Cell::HAZARD, asked));
    builder.scatter(&mut map, Cell::HAZARD, hazards);
    Some(map)
}

/// Digs a room, gives it a walker and a way out, and faces it each of eight ways in turn.
fn build(builder: &mut MapBuilder, dig: Dig, chased: bool) -> Option<Grid> {
    let upright = builder.turn.is_multiple_of(2);
    let (rows, cols) = if upright {
        (builder.rows, builder.cols)
    } else {
        (builder.cols, builder.rows)
    };
    let rim = 2 * usize::from(builder.leaves_by_border());
    if rows <= rim || cols <= rim {
        return None;
    }
    let Room {
        mut map,
        mut start,
        mut finish,
    } = dig(&mut builder.rng, rows - rim, cols - rim);
    if builder.leaves_by_border() {
        let [from, to] = [start, finish].map(|spot| map.place(spot));
        map = walled_in(&map);
        start = map.spot(from.0 + 1, from.1 + 1);
        let beside = map.neighbours(map.spot(to.0 + 1, to.1 + 1));
        finish = beside.into_iter().find(|&spot| map.on_border(spot))?;
    }
    map.set(
        finish,
        if builder.leaves_by_border() {
            Cell::FLOOR
        } else {
            Cell::EXIT
        },
    );
    map.set(start, Cell::WALKER);
    if chased {
        // The start is a dead end.
        let ahead = map
            .neighbours(start)
            .into_iter()
            .find(|&next| map.get(next) == Cell::FLOOR)?;
        map.set(start, Cell::HAZARD);
        map.set(ahead, Cell::WALKER);
        if map.on_border(ahead) && builder.leaves_by_border() {
            return None;
        }
    }
    if !upright {
        map = map.transposed();
    }
    if builder.turn & 2 != 0 {
        map.turn_round();
    }
    if builder.turn & 4 != 0 {
        map.mirror();
    }
    Some(map)
}

fn walled_in(room: &Grid) -> Grid {
    let width = room.cols() + 3;
    Grid::painted(room.rows() + 2, room.cols() + 2, |body| {
        body.fill(Cell::WALL.0);
        for (line, inner) in body
            .chunks_mut(width)
            .skip(1)
            .zip(room.body().chunks(width - 2))
        {
            line[1..width - 2].copy_from_slice(&inner[..room.cols()]);
        }
    })
}

fn dig_serpentine(_: &mut Rng, rows: usize, cols: usize) -> Room {
    let turn_at = |row: usize| if row % 4 < 2 { cols - 1 } else { 0 };
    let map = Grid::painted(rows, cols, |body| {
        for (row, line) in body.chunks_mut(cols + 1).enumerate() {
            line.fill(if row % 2 == 0 {
                Cell::FLOOR.0
            } else {
                Cell::WALL.0
            });
            line[turn_at(row)] = Cell::FLOOR.0;
        }
    });
    Room {
        start: map.spot(0, 0),
        finish: map.spot(rows - 1, turn_at(rows - 1)),
        map,
    }
}

/// Digs inward from a corner, turning right wherever it would touch itself. The walker goes outward.
fn dig_spiral(_: &mut Rng, rows: usize, cols: usize) -> Room {
    let mut map = Grid::filled(rows, cols, Cell::WALL);
    let [up, down, left, right] = map.steps();
    let finish = map.spot(0, 0);
    map.set(finish, Cell::FLOOR);
    let mut spot = finish;
    for (leg, step) in [right, down, left, up].into_iter().cycle().enumerate() {
        let mut length = 0;
        loop {
            let next = spot.wrapping_add_signed(step);
            if map.get(next) != Cell::WALL || map.get(next.wrapping_add_signed(step)) == Cell::FLOOR
            {
                break;
            }
            map.set(next, Cell::FLOOR);
            (spot, length) = (next, length + 1);
        }
        // After so short a leg the next would run along the one before it.
        if length < 2 && (leg > 0 || length > 0) {
            break;
        }
    }
    Room {
        map,
        start: spot,
        finish,
    }
}

/// A depth-first maze, which has exactly one way between any two cells.
fn dig_maze(rng: &mut Rng, rows: usize, cols: usize) -> Room {
    let mut map = Grid::filled(rows, cols, Cell::WALL);
    let finish = map.spot(0, 0);
    map.set(finish, Cell::FLOOR);
    let mut trail = vec![finish];
    let (mut deepest, mut start) = (0, finish);
    while let Some(&spot) = trail.last() {
        let (mut ways, mut count) = ([0; 4], 0);
        for step in map.steps() {
            let is_wall = |steps| map.get(spot.wrapping_add_signed(step * steps)) == Cell::WALL;
            ways[count] = step;
            count += usize::from(is_wall(1) && is_wall(2));
        }
        let Some(step) = rng.pick(&ways[..count]) else {
            trail.pop();
            continue;
        };
        let [between, next] = [step, 2 * step].map(|step| spot.wrapping_add_signed(step));
        map.set(between, Cell::FLOOR);
        map.set(next, Cell::FLOOR);
        trail.push(next);
        if trail.len() > deepest {
            (deepest, start) = (trail.len(), next);
        }
    }
    Room { map, start, finish }
}
