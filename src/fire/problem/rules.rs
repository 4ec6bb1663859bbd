//! How the walker and the hazard move.

use serde::Deserialize;

use crate::fire::grid::{Cell, Grid, Spot};

/// Where the walker is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// To any border cell, and one more step off the map.
    OffMap,
    /// To any border cell.
    Border,
    /// To a marked exit.
    Exit,
}

/// Who has a cell that both reach in the same minute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ties {
    #[default]
    Hazard,
    Walker,
    WalkerAtExit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub goal: Goal,
    pub ties: Ties,
    /// The hazard spreads in eight directions and not four.
    pub diagonal: bool,
    pub crosses_walls: bool,
    pub enters_exit: bool,
}

impl Rules {
    pub fn hazard_enters(self, cell: Cell) -> bool {
        match cell {
            Cell::OUTSIDE => false,
            Cell::WALL => self.crosses_walls,
            Cell::EXIT => self.enters_exit,
            _ => true,
        }
    }

    pub fn hazard_steps(self, map: &Grid) -> Vec<isize> {
        let diagonals = map.diagonal_steps().into_iter().filter(|_| self.diagonal);
        map.steps().into_iter().chain(diagonals).collect()
    }

    /// Whether the walker may step on `cell` at `minute`, if the hazard comes at `arrival`.
    pub fn is_safe(self, cell: Cell, minute: u32, arrival: u32) -> bool {
        let wins_tie = match self.ties {
            Ties::Hazard => false,
            Ties::Walker => true,
            Ties::WalkerAtExit => cell == Cell::EXIT,
        };
        minute < arrival || (wins_tie && minute == arrival)
    }

    pub fn is_goal(self, map: &Grid, spot: Spot) -> bool {
        match self.goal {
            Goal::Exit => map.get(spot) == Cell::EXIT,
            Goal::OffMap | Goal::Border => map.on_border(spot),
        }
    }

    /// The answer for a walker who reaches a goal cell in `moves`.
    pub fn minutes(self, moves: u32) -> u32 {
        moves + u32::from(self.goal == Goal::OffMap)
    }

    pub fn with_ties(self, ties: Ties) -> Self {
        Self { ties, ..self }
    }
}
