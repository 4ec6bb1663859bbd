//! What a scenario builds from: the sizes and densities that were drawn, and the means to scatter.

use super::Request;
use crate::fire::grid::{Cell, Grid, Spot};
use crate::fire::problem::{Goal, MapProblem, Rules};
use crate::rng::Rng;
use crate::units::{Share, Span};

pub struct MapBuilder<'a> {
    pub problem: &'a MapProblem,
    pub request: &'a Request,
    pub rng: Rng,
    pub rows: usize,
    pub cols: usize,
    /// Counts up from map to map, so that sides, corners and directions are taken in turn.
    pub turn: usize,
}

impl MapBuilder<'_> {
    pub fn rules(&self) -> Rules {
        self.problem
            .rules
            .expect("a scenario that asks for rules is offered only with them")
    }

    pub fn area(&self) -> usize {
        self.rows * self.cols
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.problem.layout.symbol(cell).is_some()
    }

    /// Whether the way out is the border, so that a room needs a wall round it.
    pub fn leaves_by_border(&self) -> bool {
        self.problem
            .rules
            .is_some_and(|rules| rules.goal != Goal::Exit)
    }

    /// How many cells of this kind to make: the share that was asked for, or else one out of
    /// `usual`. Rounding is random, so that even small maps have that share on average.
    pub fn amount(&mut self, cell: Cell, usual: Span<Share>) -> usize {
        let Some(symbol) = self.problem.layout.symbol(cell) else {
            return 0;
        };
        let asked = match cell {
            Cell::WALL => self.request.walls,
            Cell::HAZARD => self.request.fire,
            _ => None,
        };
        let Span { low, high } = asked.or(symbol.share).unwrap_or(usual);
        let share = Share::from_parts(self.rng.within(low.parts()..=high.parts()));
        let amount = share.of(self.area(), self.rng.below(Share::PARTS));
        amount.clamp(symbol.count.low, symbol.count.high)
    }

    /// A map of floor with exactly `walls` walls.
    pub fn rubble(&mut self, walls: usize) -> Grid {
        // A map that is too small for the walls that it must have is refused afterwards.
        let walls = walls.min(self.area());
        // A byte of chance for each cell comes close at once; the rest is made up cell by cell.
        let threshold = (walls as u64 * 256 / self.area() as u64).min(255) as u8;
        let mut map = Grid::painted(self.rows, self.cols, |body| {
            self.rng.fill(body);
            body.iter_mut()
                .for_each(|code| *code = u8::from(*code < threshold) * Cell::WALL.0);
        });
        let drawn = map.count(Cell::WALL);
        let (from, to) = if drawn < walls {
            (Cell::FLOOR, Cell::WALL)
        } else {
            (Cell::WALL, Cell::FLOOR)
        };
        self.replace(&mut map, from, to, drawn.abs_diff(walls));
        map
    }

    /// Turns `count` random cells of `from`, of which there must be that many, into `to`.
    pub fn replace(&mut self, map: &mut Grid, from: Cell, to: Cell, count: usize) {
        let (spots, mut left) = (map.spots(), count);
        while left > 0 {
            let spot = spots.start + self.rng.below(spots.len());
            // No branch here: it would be mispredicted at every other draw.
            let hit = map.get(spot) == from;
            map.set(
                spot,
                std::hint::select_unpredictable(hit, to, map.get(spot)),
            );
            left -= usize::from(hit);
        }
    }

    /// Puts `cell` on up to `count` random floor cells.
    pub fn scatter(&mut self, map: &mut Grid, cell: Cell, count: usize) {
        self.replace(map, Cell::FLOOR, cell, count.min(map.count(Cell::FLOOR)));
    }

    pub fn any_spot(&mut self, map: &Grid) -> Spot {
        map.spot(self.rng.below(map.rows()), self.rng.below(map.cols()))
    }

    /// A spot off the border, if the map has one.
    pub fn inner_spot(&mut self, map: &Grid) -> Option<Spot> {
        let (rows, cols) = (map.rows().checked_sub(3)?, map.cols().checked_sub(3)?);
        Some(map.spot(1 + self.rng.within(0..=rows), 1 + self.rng.within(0..=cols)))
    }

    /// A spot on the top, bottom, left or right side, by `side`, and off its corners if possible.
    pub fn side_spot(&mut self, map: &Grid, side: usize) -> Spot {
        let mut along = |length: usize| match length {
            1 | 2 => self.rng.below(length),
            _ => 1 + self.rng.below(length - 2),
        };
        match side % 4 {
            0 => map.spot(0, along(map.cols())),
            1 => map.spot(map.rows() - 1, along(map.cols())),
            2 => map.spot(along(map.rows()), 0),
            _ => map.spot(along(map.rows()), map.cols() - 1),
        }
    }

    /// How many exits to mark.
    pub fn exits(&mut self) -> usize {
        match (self.request.exits, self.problem.layout.symbol(Cell::EXIT)) {
            (Some(asked), _) => self.rng.within(asked.low..=asked.high),
            (None, exit) => exit.map_or(0, |exit| exit.count.low),
        }
    }
}
