//! The reference solver: hazard and walker take turns, a minute at a time, until one has won.

use std::hint::select_unpredictable;

use super::rules::{Goal, Rules, Ties};
use crate::fire::grid::{Cell, Grid, Spot};

// What is known of a cell, in one byte. The bits from `STEP_SHIFT` up say how the walker came.
const WALKABLE: u8 = 1;
const BURNABLE: u8 = 2;
/// An exit, or the ring round the map where the border is the way out.
const FINISH: u8 = 4;
const WALL: u8 = 8;
const STEP_SHIFT: u8 = 4;

/// The problem's answer in minutes, or `None` where there is no way out.
pub fn minutes(map: &Grid, rules: Rules) -> Option<u32> {
    let start = map.walker();
    let moves = if rules.is_goal(map, start) {
        0
    } else {
        race(map, rules, start)?.moves
    };
    Some(rules.minutes(moves))
}

/// A shortest safe way out, from the walker's own cell to the goal cell.
pub fn route(map: &Grid, rules: Rules) -> Option<Vec<Spot>> {
    let start = map.walker();
    let Escape {
        moves,
        finish,
        cells,
    } = race(map, rules, start)?;
    let came_from = |&spot: &Spot| {
        let step = map.steps()[usize::from(cells[spot] >> STEP_SHIFT)];
        (spot != start).then(|| spot.wrapping_add_signed(-step))
    };
    let mut route: Vec<Spot> = std::iter::successors(Some(finish), came_from).collect();
    route.reverse();
    route.truncate(moves as usize + 1);
    Some(route)
}

struct Escape {
    /// To the goal cell.
    moves: u32,
    finish: Spot,
    cells: Vec<u8>,
}

fn race(map: &Grid, rules: Rules, start: Spot) -> Option<Escape> {
    let mut cells = opening_state(map, rules);
    let ([a, b, c, d], [e, f, g, h]) = (map.steps(), map.diagonal_steps());
    // A hazard that moves like the walker can't overtake it, so it needn't follow in its tracks.
    let kept = if rules.diagonal || rules.crosses_walls {
        FINISH | BURNABLE
    } else {
        FINISH
    };
    let walk = |cell: u8, way: u8| cell & kept | way << STEP_SHIFT;
    let burn = |cell: u8, _| cell & !(WALKABLE | BURNABLE | FINISH);
    cells[start] &= kept;
    let mut walkers = Front::new(std::iter::once(start));
    let mut hazards = Front::new(map.all(Cell::HAZARD));

    let mut minute = 0;
    while walkers.len > 0 {
        minute += 1;
        let hazard_waits = match rules.ties {
            Ties::Hazard => false,
            // To lose every tie is to start a minute late.
            Ties::Walker => minute == 1,
            Ties::WalkerAtExit => walkers
                .spots()
                .flat_map(|spot| map.neighbours(spot))
                .any(|to| cells[to] & FINISH != 0),
        };
        match rules.diagonal {
            _ if hazard_waits || hazards.len == 0 => 0,
            true => hazards.advance(&mut cells, [a, b, c, d, e, f, g, h], BURNABLE, burn),
            false => hazards.advance(&mut cells, [a, b, c, d], BURNABLE, burn),
        };
        if walkers.advance(&mut cells, [a, b, c, d], WALKABLE, walk) & FINISH != 0 {
            let finish = walkers.spots().find(|&spot| cells[spot] & FINISH != 0)?;
            return Some(Escape {
                moves: minute - u32::from(rules.goal != Goal::Exit),
                finish,
                cells,
            });
        }
    }
    None
}

/// The spots that were reached in the last minute: the first `len` of `room`.
struct Front {
    room: Vec<u32>,
    len: usize,
    met_wall: bool,
}

impl Front {
    fn new(spots: impl Iterator<Item = Spot>) -> Self {
        let mut room = Vec::with_capacity(128);
        room.extend(spots.map(|spot| spot as u32));
        let len = room.len();
        room.resize(len.max(128), 0);
        Self {
            room,
            len,
            met_wall: true,
        }
    }

    fn spots(&self) -> impl Iterator<Item = Spot> {
        self.room[..self.len].iter().map(|&spot| spot as Spot)
    }

    /// Moves on to the neighbours that have the bit `open`, and `mark`s them. Gives the bits of all
    /// the neighbours together.
    #[inline(always)]
    fn advance<const N: usize>(
        &mut self,
        cells: &mut [u8],
        steps: [isize; N],
        open: u8,
        mark: impl Fn(u8, u8) -> u8,
    ) -> u8 {
        if self.room.len() < (N + 1) * self.len {
            self.room.resize(2 * (N + 1) * self.len, 0);
        }
        let (old, new) = self.room.split_at_mut(self.len);
        let (mut seen, mut len) = (0, 0);
        let mut spread = |skips_closed: bool| {
            for &from in &*old {
                for (way, step) in (0..).zip(steps) {
                    let to = (from as Spot).wrapping_add_signed(step);
                    let (cell, is_open) = (cells[to], cells[to] & open != 0);
                    seen |= cell;
                    if is_open || !skips_closed {
                        cells[to] = select_unpredictable(is_open, mark(cell, way), cell);
                        new[len] = to as u32;
                        len += usize::from(is_open);
                    }
                }
            }
        };
        // Both give the same. The branch pays along a corridor or in the open, where the processor
        // foresees it, and takes three times as long among scattered walls.
        if self.len == 1 || !self.met_wall {
            spread(true)
        } else {
            spread(false)
        }
        match len {
            1 => old[0] = new[0],
            _ => self.room.copy_within(self.len..self.len + len, 0),
        }
        (self.len, self.met_wall) = (len, seen & WALL != 0);
        seen
    }
}

fn opening_state(map: &Grid, rules: Rules) -> Vec<u8> {
    let burnable = |cell| {
        if rules.hazard_enters(cell) {
            BURNABLE
        } else {
            0
        }
    };
    let wall = WALL | burnable(Cell::WALL);
    let exit = WALKABLE | FINISH | burnable(Cell::EXIT);
    let outside = if rules.goal == Goal::Exit {
        0
    } else {
        WALKABLE | FINISH
    };
    let only = |code: u8, cell: Cell, state: u8| if code == cell.0 { state } else { 0 };
    // Written without branches, so that it compiles to vector instructions.
    let state = |&code: &u8| {
        only(code, Cell::FLOOR, WALKABLE | BURNABLE)
            | only(code, Cell::WALKER, BURNABLE)
            | only(code, Cell::WALL, wall)
            | only(code, Cell::EXIT, exit)
            | only(code, Cell::OUTSIDE, outside)
    };
    map.codes().iter().map(state).collect()
}
