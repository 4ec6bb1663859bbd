//! The causes that fit a program, and what they say of any one map.

use super::causes::{Cause, ResultTest, catalogue};
use super::fit::{self, Bearing, Candidate, LEAST_FAILURES, Observation, Tally};
use super::solved_map::{Observed, SolvedMap};
use crate::engine::Explanation;
use crate::fire::grid::{Cell, Grid, Size};
use crate::fire::problem::{MapProblem, Rules};
use crate::units::thousands;

/// Its causes are known by their numbers, which follow the order of the catalogue.
pub struct Diagnosis {
    rules: Rules,
    hazard_name: String,
    observations: Vec<Observation>,
    causes: Vec<Candidate>,
    tallies: Vec<Tally>,
    /// The observations that no cause touches.
    rest: Tally,
}

impl Diagnosis {
    pub fn new(problem: &MapProblem, rules: Rules, observations: Vec<Observation>) -> Self {
        let solved_maps: Vec<_> = observations
            .iter()
            .map(|o| (SolvedMap::new(&o.map, rules), o.seen))
            .collect();
        let candidates = catalogue(rules)
            .into_iter()
            .filter_map(|cause| Candidate::new(cause, &solved_maps));
        let causes = fit::choose(candidates.collect(), &observations);
        let (tallies, rest) = fit::tally(&Vec::from_iter(&causes), &observations);
        Self {
            rules,
            hazard_name: problem.hazard_name.clone(),
            observations,
            causes,
            tallies,
            rest,
        }
    }

    pub fn solved<'a>(&self, map: &'a Grid) -> SolvedMap<'a> {
        SolvedMap::new(map, self.rules)
    }

    pub fn has_unexplained_failures(&self) -> bool {
        self.rest.unexplained > 0
    }

    pub fn causes(&self) -> impl Iterator<Item = &Cause> {
        self.causes.iter().map(|candidate| &candidate.cause)
    }

    /// The cause that accounts for what was `seen` on `map`.
    pub fn blame(&self, map: &Grid, seen: Observed) -> Option<usize> {
        let solved = self.solved(map);
        let accounts = |cause: &Cause| (cause.exposes)(&solved) && (cause.explains)(&solved, seen);
        self.causes()
            .position(accounts)
            .filter(|_| seen != Observed::Right)
    }

    /// Like [`blame`](Self::blame). But where two faults meet, the answer may be what neither foretells.
    pub fn suspect(&self, map: &Grid, seen: Observed) -> Option<usize> {
        let mut exposed = (0..self.causes.len()).filter(|&cause| self.exposes(cause, map));
        self.blame(map, seen)
            .or_else(|| exposed.next().filter(|_| exposed.next().is_some()))
    }

    pub fn exposes(&self, cause: usize, map: &Grid) -> bool {
        (self.causes[cause].cause.exposes)(&self.solved(map))
    }

    /// Whether any of the causes could show on `map`.
    pub fn touches(&self, map: &Grid) -> bool {
        let solved = self.solved(map);
        self.causes().any(|cause| (cause.exposes)(&solved))
    }

    /// Whether `map` has what the cause names, as a counterexample must, and nothing that an earlier
    /// cause would take the blame for.
    pub fn illustrates(&self, cause: usize, map: &Grid) -> bool {
        let (solved, own) = (self.solved(map), &self.causes[cause].cause);
        !self
            .causes()
            .take(cause)
            .any(|earlier| (earlier.exposes)(&solved))
            && own.keeps.is_none_or(|(keeps, _)| keeps(&solved))
            && (own.exposes)(&solved)
    }

    /// Whether a failure outside the maps of `cause` is probably of that cause all the same: such
    /// failures are rare, and this one errs in the way that only some causes do.
    pub fn is_stray_from(&self, cause: usize, map: &Grid, seen: Observed) -> bool {
        let explains = |seen| (self.causes[cause].cause.explains)(&self.solved(map), seen);
        50 * self.rest.unexplained <= self.rest.total()
            && explains(seen)
            && !explains(Observed::NoAnswer)
    }

    /// The smallest observed map that illustrates a cause and fails by it.
    pub fn smallest_example(&self, cause: usize) -> Option<&Grid> {
        let observed = self.observations.iter().zip(&self.causes[cause].bearings);
        let maps = observed
            .filter(|(_, bearing)| **bearing == Bearing::Explains)
            .map(|(o, _)| &o.map);
        smallest(maps.filter(|map| self.illustrates(cause, map)))
    }

    /// The observations that failed although no cause touches them.
    fn unexplained(&self) -> impl Iterator<Item = &Observation> {
        let untouched = |at: &usize| {
            self.causes
                .iter()
                .all(|cause| cause.bearings[*at] == Bearing::None)
        };
        let rest = (0..self.observations.len())
            .filter(untouched)
            .map(|at| &self.observations[at]);
        rest.filter(|observation| observation.seen != Observed::Right)
    }

    pub fn smallest_unexplained(&self) -> Option<&Grid> {
        smallest(self.unexplained().map(|observation| &observation.map))
    }

    /// Completes "map ...", to describe those that [`illustrates`](Self::illustrates) picks.
    pub fn kind_of_map(&self, cause: usize) -> String {
        let own = &self.causes[cause].cause;
        let apart = if cause > 0 {
            ", and clear of its other faults,"
        } else {
            ""
        };
        let maps = self.worded(own.keeps.map_or(&own.maps, |(_, maps)| maps));
        maps.replace("that have", "that has")
            .replace("that are", "that is")
            + apart
    }

    pub fn explain(&self, cause: usize) -> Explanation {
        let (own, tally) = (&self.causes[cause].cause, self.tallies[cause]);
        let others = if self.causes.len() > 1 {
            "that none of its faults touches"
        } else {
            "others"
        };
        let evidence = format!(
            "Wrong in this way on {} maps {}; right on {} {others}.",
            out_of(tally.explained, tally.total()),
            self.worded(&own.maps),
            out_of(self.rest.passed, self.rest.total()),
        );
        Explanation::named(own.id, &self.worded(&own.summary), &self.worded(own.hint))
            .with(evidence)
    }

    /// What is known of the failures that none of these causes accounts for. They may have been
    /// given a name `elsewhere`.
    pub fn what_is_known(&self, elsewhere: bool) -> Vec<String> {
        let failed: Vec<_> = self
            .unexplained()
            .map(|o| (self.solved(&o.map), o.seen))
            .collect();
        let how_many = out_of(failed.len(), self.rest.total());
        if failed.is_empty() {
            return vec![format!(
                "Right on {} small maps that were made to show faults.",
                thousands(self.rest.total() as u64)
            )];
        } else if elsewhere {
            return vec![format!("Fails on {how_many} small maps.")];
        }
        let habits: [(&ResultTest, &str); 6] = [
            (
                &|_, seen| seen.is(None),
                "Each time it finds no way out where there is one.",
            ),
            (
                &|s, seen| s.too_gloomy(seen),
                "Each time it misses the best way out.",
            ),
            (
                &|s, seen| s.too_hopeful(seen),
                "Each time it takes a way that the {fire} has cut off.",
            ),
            (&|s, _| s.right().is_none(), "None of them has a way out."),
            (&|s, _| s.right().is_some(), "All of them have a way out."),
            (
                &|s, _| s.map.has(Cell::HAZARD),
                "All of them have a {fire}.",
            ),
        ];
        let always = |test: &ResultTest| {
            failed.len() >= LEAST_FAILURES && failed.iter().all(|(s, seen)| test(s, *seen))
        };
        let habit = habits
            .iter()
            .find(|(test, _)| always(test))
            .map(|(_, habit)| self.worded(habit));
        [format!(
            "Fails on {how_many} small maps, in no way that singles out a cause."
        )]
        .into_iter()
        .chain(habit)
        .collect()
    }

    fn worded(&self, text: &str) -> String {
        text.replace("{fire}", &self.hazard_name)
    }
}

fn smallest<'a>(maps: impl Iterator<Item = &'a Grid>) -> Option<&'a Grid> {
    maps.min_by_key(|map| Size::of(std::slice::from_ref(map)))
}

fn out_of(part: usize, whole: usize) -> String {
    let [some, all] = [part, whole].map(|number| thousands(number as u64));
    if part == whole {
        format!("all {all}")
    } else {
        format!("{some} of {all}")
    }
}
