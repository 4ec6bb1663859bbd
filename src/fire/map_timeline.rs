//! Why a map's answer is what it is: the facts that every picture of it shows.

use crate::fire::grid::{Cell, Grid, Spot};
use crate::fire::problem::timeline::{self, Minutes, NEVER};
use crate::fire::problem::{Rules, solve};
use crate::units::counted;

pub struct MapTimeline<'a> {
    pub map: &'a Grid,
    pub answer: Option<u32>,
    /// When the hazard arrives.
    pub hazard: Minutes,
    /// How soon the walker can safely be there.
    pub walker: Minutes,
    /// The way out. Empty if there is none.
    pub route: Vec<Spot>,
    /// There would be no way out even if nothing burnt.
    pub is_walled_in: bool,
}

impl<'a> MapTimeline<'a> {
    pub fn new(map: &'a Grid, rules: Rules) -> Self {
        let hazard = timeline::hazard(map, rules);
        let walker = timeline::walker(map, rules, &hazard);
        let route = solve::route(map, rules).unwrap_or_default();
        Self {
            map,
            answer: route
                .len()
                .checked_sub(1)
                .map(|moves| rules.minutes(moves as u32)),
            is_walled_in: route.is_empty()
                && solve::minutes(&map.without(Cell::HAZARD), rules).is_none(),
            hazard,
            walker,
            route,
        }
    }

    /// The answer and its reason, in a few words.
    pub fn headline(&self) -> String {
        match self.answer {
            Some(minutes) => format!("way out: {}", counted(minutes, "minute")),
            None if self.map.spots().any(|spot| self.is_cut_off(spot)) => {
                format!(
                    "no way out: cut off (×) after minute {}",
                    timeline::last(&self.walker)
                )
            }
            None => "no way out: shut in".to_owned(),
        }
    }

    /// Whether the walker gets next to `spot`, and the hazard keeps it from stepping on. Where the
    /// walls alone leave no way out, that is beside the point.
    pub fn is_cut_off(&self, spot: Spot) -> bool {
        !self.is_walled_in
            && matches!(self.map.get(spot), Cell::FLOOR | Cell::EXIT)
            && self.walker[spot] == NEVER
            && self.hazard[spot] != NEVER
            && self
                .map
                .neighbours(spot)
                .iter()
                .any(|&next| self.walker[next] != NEVER)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fire::problem::builtin;

    #[test]
    fn walls_are_blamed_before_the_fire() {
        let headline = |sketch| {
            MapTimeline::new(&Grid::sketch(sketch), builtin("slikar").rules.unwrap()).headline()
        };
        assert_eq!(headline("J...F#E"), "no way out: shut in");
        assert_eq!(
            headline("J...F.E"),
            "no way out: cut off (×) after minute 1"
        );
    }
}
