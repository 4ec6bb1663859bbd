//! The reference solver: hazard and walker take turns, a minute at a time, until one has won.

use std::collections::VecDeque;

use super::rules::{Goal, Rules, Ties};
use crate::grid::{Cell, Grid, Spot};

// What is known of a cell, in one byte. The bits from `STEP_SHIFT` up say how the walker came.
const WALKABLE: u8 = 1;
const BURNABLE: u8 = 2;
const FINISH: u8 = 4;
const STEP_SHIFT: u8 = 3;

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
    let Escape { moves, end, cells } = race(map, rules, map.walker())?;
    let came_from = |&spot: &Spot| {
        Some(spot.wrapping_add_signed(-map.steps()[usize::from(cells[spot] >> STEP_SHIFT)]))
    };
    let backwards = std::iter::successors(Some(end), came_from);
    let mut route: Vec<Spot> = backwards.take(moves as usize + 1).collect();
    route.reverse();
    Some(route)
}

struct Escape {
    moves: u32,
    end: Spot,
    cells: Vec<u8>,
}

fn race(map: &Grid, rules: Rules, start: Spot) -> Option<Escape> {
    let mut cells = opening_state(map, rules);
    let (steps, diagonals) = (map.steps(), map.diagonal_steps());
    // A hazard that moves like the walker can't overtake it, so it needn't follow in its tracks.
    let tracks = if rules.diagonal || rules.crosses_walls {
        BURNABLE
    } else {
        0
    };
    cells[start] &= tracks;
    let mut walkers = VecDeque::with_capacity(64);
    let mut hazards = VecDeque::with_capacity(64);
    walkers.push_back(start as u32);
    hazards.extend(map.all(Cell::HAZARD).map(|spot| spot as u32));

    let mut minute = 0;
    while !walkers.is_empty() {
        minute += 1;
        // Letting the walker win ties is the same as starting the hazard a minute late.
        let hazard_waits = minute == 1 && rules.ties == Ties::Walker;
        let mut tied_exits = Vec::new();
        for _ in 0..if hazard_waits { 0 } else { hazards.len() } {
            let from = hazards.pop_front()? as Spot;
            let mut burn = |step: isize| {
                let to = from.wrapping_add_signed(step);
                if cells[to] & BURNABLE != 0 {
                    if cells[to] & FINISH != 0 && rules.ties == Ties::WalkerAtExit {
                        tied_exits.push(to);
                    }
                    cells[to] &= !(WALKABLE | BURNABLE);
                    hazards.push_back(to as u32);
                }
            };
            steps.into_iter().for_each(&mut burn);
            if rules.diagonal {
                diagonals.into_iter().for_each(burn);
            }
        }
        for _ in 0..walkers.len() {
            let from = walkers.pop_front()? as Spot;
            for (way, step) in (0..).zip(steps) {
                let to = from.wrapping_add_signed(step);
                let cell = cells[to];
                if cell & FINISH != 0 && rules.goal != Goal::Exit {
                    return Some(Escape {
                        moves: minute - 1,
                        end: from,
                        cells,
                    });
                } else if cell & WALKABLE != 0 || (cell & FINISH != 0 && tied_exits.contains(&to)) {
                    cells[to] = cell & tracks | way << STEP_SHIFT;
                    if cell & FINISH != 0 {
                        return Some(Escape {
                            moves: minute,
                            end: to,
                            cells,
                        });
                    }
                    walkers.push_back(to as u32);
                }
            }
        }
    }
    None
}

fn opening_state(map: &Grid, rules: Rules) -> Vec<u8> {
    let burnable = |cell| {
        if rules.hazard_enters(cell) {
            BURNABLE
        } else {
            0
        }
    };
    let wall = burnable(Cell::WALL);
    let exit = WALKABLE | FINISH | burnable(Cell::EXIT);
    let outside = if rules.goal == Goal::Exit { 0 } else { FINISH };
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
