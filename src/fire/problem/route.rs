//! Checking an answer that is a route, by walking it.

use anyhow::{Context, Result, anyhow};

use super::MapProblem;
use super::output::{AnswerKind, Reply};
use super::rules::{Goal, Rules};
use super::timeline;
use crate::escape;
use crate::fire::grid::{Cell, Grid, STEP_LETTERS};
use crate::units::counted;

impl MapProblem {
    /// What is wrong with the routes in `actual`. It is an error if `expected` can't be read.
    pub fn check_routes(
        &self,
        input: &[u8],
        expected: &[u8],
        actual: &[u8],
    ) -> Result<Option<String>> {
        let maps = self
            .read(input)
            .with_context(|| format!("this is no input of {}", self.id))?;
        let expected = expected.strip_prefix(crate::files::BOM).unwrap_or(expected);
        let right = self.output.read(expected, maps.len());
        let right = right.map_err(|why| anyhow!("the expected answer is malformed: {why}"))?;
        let replies = match self.output.read(actual, maps.len()) {
            Ok(replies) => replies,
            Err(fault) => return Ok(Some(fault)),
        };
        Ok((0..maps.len()).find_map(|case| {
            let fault = self.fault_in(&maps[case], right[case], replies[case])?;
            Some(if maps.len() > 1 {
                format!("case {}: {fault}", case + 1)
            } else {
                fault
            })
        }))
    }

    /// What is wrong with `actual` as an answer to `map`, given one right answer.
    pub fn fault_in(&self, map: &Grid, expected: Reply, actual: Reply) -> Option<String> {
        let Self { output, .. } = self;
        let (shortest, length) = match (expected.minutes, actual.minutes) {
            (None, None) => return None,
            (Some(shortest), None) => {
                let moves = counted(shortest, "move");
                return Some(format!(
                    "got {}, but there is a way out in {moves}",
                    output.failure
                ));
            }
            (shortest, Some(length)) => (shortest, length),
        };
        if output.kind != AnswerKind::Minutes {
            if usize::try_from(length) != Ok(actual.route.len()) {
                let moves = counted(actual.route.len(), "move");
                return Some(format!(
                    "the length is given as {length}, but the route has {moves}"
                ));
            }
            if let Err(fault) = self.walk(map, self.rules?, actual.route) {
                return Some(fault);
            }
        }
        match shortest {
            None => Some(format!("expected {}, got a way out", output.failure)),
            Some(_) if output.kind == AnswerKind::AnyRoute => {
                (length > map.area() as i64).then(|| {
                    format!(
                        "the route has {length} moves, and {} are allowed",
                        map.area()
                    )
                })
            }
            Some(shortest) => (length != shortest)
                .then(|| format!("the route has {length} moves, and the shortest has {shortest}")),
        }
    }

    /// Whether `route` would lead out if the hazard did not spread, and runs into it as it does.
    pub fn burns_on(&self, map: &Grid, route: &[u8]) -> bool {
        let Some(rules) = self.rules.filter(|_| !route.is_empty()) else {
            return false;
        };
        self.walk(map, rules, route).is_err()
            && self.walk(&map.without(Cell::HAZARD), rules, route).is_ok()
    }

    fn walk(&self, map: &Grid, rules: Rules, route: &[u8]) -> Result<(), String> {
        let hazard = timeline::hazard(map, rules);
        let mut spot = map.walker();
        for (minute, letter) in (1..).zip(route) {
            let Some(way) = STEP_LETTERS.iter().position(|known| known == letter) else {
                let letter = escape::visible(&[*letter]);
                return Err(format!(
                    "move {minute} is `{letter}`, which is not U, D, L or R"
                ));
            };
            spot = map.neighbours(spot)[way];
            match map.get(spot) {
                Cell::OUTSIDE => return Err(format!("move {minute} leaves the map")),
                Cell::WALL => return Err(format!("move {minute} walks into a wall")),
                cell if !rules.is_safe(cell, minute, hazard[spot]) => {
                    return Err(format!(
                        "move {minute} enters a cell that the {} reaches at minute {}",
                        self.hazard_name, hazard[spot]
                    ));
                }
                _ => {}
            }
        }
        if rules.is_goal(map, spot) {
            return Ok(());
        }
        let (row, col) = map.place(spot);
        let goal = if rules.goal == Goal::Exit {
            "the exit"
        } else {
            "on the border"
        };
        Err(format!(
            "the route ends at row {}, column {}, which is not {goal}",
            row + 1,
            col + 1
        ))
    }
}
