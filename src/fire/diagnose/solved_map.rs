//! One map with its right answer, and what the answer would be under other rules.

use std::cell::OnceCell;

use crate::fire::grid::{Cell, Grid, Spot};
use crate::fire::problem::timeline::{self, Minutes, NEVER};
use crate::fire::problem::{MapProblem, Reply, Rules, solve};

/// An answer in minutes, or `None` for no way out.
pub type Answer = Option<u32>;

/// What a program did with one map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Observed {
    Right,
    /// A well-formed answer that is wrong. `None` is the failure text.
    Wrong(Option<i64>),
    /// A route that runs into the hazard.
    Burns,
    /// Output that is no answer at all.
    Garbled,
    /// A crash, a timeout, or an end with nothing printed.
    NoAnswer,
}

impl Observed {
    /// A `reply` that is known to be wrong.
    pub fn of_reply(problem: &MapProblem, map: &Grid, reply: Reply) -> Self {
        if problem.burns_on(map, reply.route) {
            Self::Burns
        } else {
            Self::Wrong(reply.minutes)
        }
    }

    pub fn is(self, answer: Answer) -> bool {
        self == Self::Wrong(answer.map(i64::from))
    }
}

pub struct SolvedMap<'a> {
    pub map: &'a Grid,
    pub rules: Rules,
    right: OnceCell<Answer>,
    hazard: OnceCell<Minutes>,
    unhindered: OnceCell<Answer>,
}

impl<'a> SolvedMap<'a> {
    pub fn new(map: &'a Grid, rules: Rules) -> Self {
        Self {
            map,
            rules,
            right: OnceCell::new(),
            hazard: OnceCell::new(),
            unhindered: OnceCell::new(),
        }
    }

    pub fn right(&self) -> Answer {
        *self.right.get_or_init(|| self.under(self.rules))
    }

    pub fn hazard(&self) -> &[u32] {
        self.hazard
            .get_or_init(|| timeline::hazard(self.map, self.rules))
    }

    /// The answer if there were no hazard at all.
    pub fn unhindered(&self) -> Answer {
        *self
            .unhindered
            .get_or_init(|| solve::minutes(&self.map.without(Cell::HAZARD), self.rules))
    }

    pub fn hazard_matters(&self) -> bool {
        self.unhindered() != self.right()
    }

    pub fn sources(&self) -> impl Iterator<Item = Spot> {
        self.map.all(Cell::HAZARD)
    }

    pub fn under(&self, rules: Rules) -> Answer {
        solve::minutes(self.map, rules)
    }

    /// The answer if the hazard came at these minutes.
    pub fn with_hazard(&self, hazard: &[u32]) -> Answer {
        self.with_walker(hazard, &self.map.steps())
    }

    /// The answer if, besides, the walker had these steps.
    pub fn with_walker(&self, hazard: &[u32], steps: &[isize]) -> Answer {
        let Self { map, rules, .. } = *self;
        timeline::goals(map, rules, &timeline::walker_by(map, rules, hazard, steps)).min()
    }

    /// The answer if the hazard came at `change(spot, minute)`.
    pub fn with_hazard_changed(&self, change: impl Fn(Spot, u32) -> u32) -> Answer {
        let changed = self
            .hazard()
            .iter()
            .enumerate()
            .map(|(spot, &minute)| change(spot, minute));
        self.with_hazard(&changed.collect::<Minutes>())
    }

    /// When a hazard from `sources` would come if it had these steps, and entered only these spots.
    pub fn spread_by(
        &self,
        sources: impl IntoIterator<Item = Spot>,
        steps: &[isize],
        enters: impl Fn(Spot) -> bool,
    ) -> Minutes {
        let may_step = |_, to, _| self.rules.hazard_enters(self.map.get(to)) && enters(to);
        timeline::flood(self.map, sources, steps, may_step)
    }

    pub fn walker(&self) -> Minutes {
        timeline::walker(self.map, self.rules, self.hazard())
    }

    /// Whether `spot` lies on the top, bottom, left or right side, by `side`.
    pub fn on_side(&self, spot: Spot, side: usize) -> bool {
        self.map.get(self.map.neighbours(spot)[side]) == Cell::OUTSIDE
    }

    /// Whether the walker has a choice: several ways out, or a loop to go round.
    pub fn has_other_ways(&self) -> bool {
        let walker = self.walker();
        let reached = |spot: &Spot| walker[*spot] != NEVER;
        let cells = self.map.spots().filter(reached);
        let links = cells
            .clone()
            .flat_map(|spot| self.map.neighbours(spot))
            .filter(reached)
            .count()
            / 2;
        links >= cells.count() || timeline::goals(self.map, self.rules, &walker).count() > 1
    }

    /// The last minute that a search of this map must count to.
    pub fn depth(&self) -> u32 {
        let walked = self
            .right()
            .unwrap_or_else(|| timeline::last(&self.walker()));
        walked.max(timeline::last(self.hazard()))
    }

    /// The program got out where it can't, or sooner than it can.
    pub fn too_hopeful(&self, seen: Observed) -> bool {
        let Observed::Wrong(Some(minutes)) = seen else {
            return seen == Observed::Burns;
        };
        self.unhindered()
            .is_some_and(|least| minutes >= least.into())
            && self.right().is_none_or(|right| minutes < right.into())
    }

    /// The program found no way out, or only a longer one.
    pub fn too_gloomy(&self, seen: Observed) -> bool {
        let (Observed::Wrong(minutes), Some(right)) = (seen, self.right()) else {
            return false;
        };
        minutes.is_none_or(|minutes| minutes > right.into())
    }
}
