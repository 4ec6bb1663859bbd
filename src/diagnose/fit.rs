//! Which causes, together, account for a program's answers.
//!
//! Each set of up to three causes is scored by how many bits it takes to write the observations down
//! once the set is known. The cheapest is taken, unless it leaves failures unexplained or a set with
//! other names comes close: a wrong name is worse than none.

use super::causes::{Cause, ResultTest, catalogue};
use super::{Explanation, Scene, Seen};
use crate::grid::{Cell, Grid, Size};
use crate::problem::{Problem, Rules};
use crate::units::{counted, thousands};

const MOST_CAUSES: usize = 3;
const LEAST_FAILURES: usize = 5;
/// The price of naming a cause, and the lead that the best set needs over a rival, in bits.
const CAUSE_BITS: f64 = 10.0;
const LEAD_BITS: f64 = 4.0;
/// The price of a wrong answer that a cause allows without foretelling, and of one it doesn't allow.
const LOOSE_BITS: f64 = 0.3;
const UNEXPLAINED_BITS: f64 = 3.0;

pub struct Observation {
    pub map: Grid,
    pub seen: Seen,
}

pub struct Diagnosis {
    rules: Rules,
    hazard_name: String,
    observations: Vec<Observation>,
    causes: Vec<Candidate>,
}

/// A cause, with how it bears on each observation.
struct Candidate {
    cause: Cause,
    bearings: Vec<Bearing>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bearing {
    None,
    Exposed,
    Explains,
}

/// The observations that fall to one cause, or to none.
#[derive(Clone, Copy, Default)]
struct Tally {
    passed: usize,
    explained: usize,
    unexplained: usize,
}

impl Tally {
    fn total(self) -> usize {
        self.passed + self.explained + self.unexplained
    }

    fn bits(self, per_explained: f64) -> f64 {
        let counts = [self.passed, self.explained, self.unexplained]
            .into_iter()
            .filter(|&n| n > 0);
        let which: f64 = counts
            .map(|n| n as f64 * (self.total() as f64 / n as f64).log2())
            .sum();
        which + self.explained as f64 * per_explained + self.unexplained as f64 * UNEXPLAINED_BITS
    }
}

impl Diagnosis {
    pub fn new(problem: &Problem, rules: Rules, observations: Vec<Observation>) -> Self {
        let scenes: Vec<_> = observations
            .iter()
            .map(|o| (Scene::new(&o.map, rules), o.seen))
            .collect();
        let candidates = catalogue(rules)
            .into_iter()
            .filter_map(|cause| Candidate::new(cause, &scenes));
        let mut causes: Vec<Candidate> = candidates.collect();
        let chosen = choose(&causes, &observations);
        let mut index = 0..;
        causes.retain(|_| chosen.contains(&index.next().unwrap_or_default()));
        Self {
            rules,
            hazard_name: problem.hazard_name.clone(),
            observations,
            causes,
        }
    }

    pub fn has_unexplained_failures(&self) -> bool {
        tally(&Vec::from_iter(&self.causes), &self.observations)
            .1
            .unexplained
            > 0
    }

    fn maps(&self) -> usize {
        self.observations.len()
    }

    pub fn causes(&self) -> impl Iterator<Item = &Cause> {
        self.causes.iter().map(|candidate| &candidate.cause)
    }

    /// The number of the cause that accounts for what was `seen` on `map`.
    pub fn blame(&self, map: &Grid, seen: Seen) -> Option<usize> {
        let scene = Scene::new(map, self.rules);
        self.causes()
            .position(|cause| (cause.exposes)(&scene) && (cause.explains)(&scene, seen))
    }

    pub fn exposes(&self, cause: usize, map: &Grid) -> bool {
        (self.causes[cause].cause.exposes)(&Scene::new(map, self.rules))
    }

    /// Whether `map` has what the cause names, as a counterexample must, and nothing that an earlier
    /// cause would take the blame for.
    pub fn illustrates(&self, cause: usize, map: &Grid) -> bool {
        self.causes[cause]
            .cause
            .keeps
            .is_none_or(|(keeps, _)| keeps(&Scene::new(map, self.rules)))
            && self.exposes(cause, map)
            && !(0..cause).any(|earlier| self.exposes(earlier, map))
    }

    /// Whether a failure outside the maps of `cause` is probably of that cause all the same: such
    /// failures are rare, and this one errs in the way that only some causes do.
    pub fn is_stray_from(&self, cause: usize, map: &Grid, seen: Seen) -> bool {
        let rest = tally(&Vec::from_iter(&self.causes), &self.observations).1;
        let explains =
            |seen| (self.causes[cause].cause.explains)(&Scene::new(map, self.rules), seen);
        50 * rest.unexplained <= rest.total() && explains(seen) && !explains(Seen::NoAnswer)
    }

    /// Whether any of the causes could show on `map`.
    pub fn touches(&self, map: &Grid) -> bool {
        (0..self.causes.len()).any(|cause| self.exposes(cause, map))
    }

    /// The observed maps that illustrate a cause and fail by it, smallest first.
    pub fn examples(&self, cause: usize) -> Vec<Grid> {
        let explains = |of: usize, at: usize| self.causes[of].bearings[at] == Bearing::Explains;
        let own = (0..self.maps())
            .filter(|&at| (0..self.causes.len()).find(|&of| explains(of, at)) == Some(cause));
        let maps = own
            .map(|at| &self.observations[at].map)
            .filter(|map| self.illustrates(cause, map));
        let mut maps: Vec<Grid> = maps.cloned().collect();
        maps.sort_by_key(|map| Size::of(std::slice::from_ref(map)));
        maps
    }

    /// Completes "maps ...", to describe those that [`illustrates`](Self::illustrates) picks.
    pub fn kind_of_map(&self, cause: usize) -> String {
        let cause = &self.causes[cause].cause;
        self.worded(cause.keeps.map_or(&cause.maps, |(_, maps)| maps))
    }

    pub fn explain(&self, index: usize) -> Explanation {
        let cause = &self.causes[index].cause;
        let (tallies, rest) = tally(&Vec::from_iter(&self.causes), &self.observations);
        let own = tallies[index];
        let others = if self.causes.len() > 1 {
            "that none of its faults touches"
        } else {
            "others"
        };
        let evidence = format!(
            "Wrong in this way on {} maps {}; right on {} {others}.",
            out_of(own.explained, own.total()),
            self.worded(&cause.maps),
            out_of(rest.passed, rest.total()),
        );
        Explanation::named(
            cause.id,
            &self.worded(&cause.summary),
            &self.worded(cause.hint),
        )
        .with(evidence)
    }

    pub fn how_often(&self) -> String {
        let failed = self
            .observations
            .iter()
            .filter(|o| o.seen != Seen::Right)
            .count();
        format!("Fails on {} small maps.", out_of(failed, self.maps()))
    }

    /// What is known of the failures that no cause accounts for.
    pub fn what_is_known(&self) -> Vec<String> {
        let untouched = |at: &usize| self.causes.iter().all(|c| c.bearings[*at] == Bearing::None);
        let rest: Vec<_> = (0..self.maps())
            .filter(untouched)
            .map(|at| &self.observations[at])
            .collect();
        let failed = rest.iter().filter(|o| o.seen != Seen::Right);
        let failed: Vec<_> = failed
            .map(|o| (Scene::new(&o.map, self.rules), o.seen))
            .collect();
        if failed.is_empty() {
            return vec![format!(
                "Right on {} that were made to show faults.",
                counted(rest.len(), "small map")
            )];
        }
        let mut known = vec![format!(
            "Fails on {} small maps, in no way that singles out a cause.",
            out_of(failed.len(), rest.len())
        )];
        let always = |test: &ResultTest| {
            failed.len() >= LEAST_FAILURES && failed.iter().all(|(scene, seen)| test(scene, *seen))
        };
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
        known.extend(
            habits
                .iter()
                .find(|(test, _)| always(test))
                .map(|(_, habit)| self.worded(habit)),
        );
        known
    }

    fn worded(&self, text: &str) -> String {
        text.replace("{fire}", &self.hazard_name)
    }
}

fn out_of(part: usize, whole: usize) -> String {
    let [some, all] = [part, whole].map(|number| thousands(number as u64));
    if part == whole {
        format!("all {all}")
    } else {
        format!("{some} of {all}")
    }
}

impl Candidate {
    /// Nothing, if the cause plainly accounts for too little.
    fn new(cause: Cause, scenes: &[(Scene, Seen)]) -> Option<Self> {
        let bearing = |(scene, seen): &(Scene, Seen)| match (cause.exposes)(scene) {
            false => Bearing::None,
            true if *seen != Seen::Right && (cause.explains)(scene, *seen) => Bearing::Explains,
            true => Bearing::Exposed,
        };
        // Most causes explain nothing, and that shows on the failures alone.
        let failures = scenes
            .iter()
            .filter(|(scene, seen)| *seen != Seen::Right && (cause.explains)(scene, *seen));
        failures
            .filter(|(scene, _)| (cause.exposes)(scene))
            .nth(LEAST_FAILURES - 1)?;
        let bearings: Vec<Bearing> = scenes.iter().map(bearing).collect();
        let count = |wanted| {
            bearings
                .iter()
                .filter(|&&bearing| bearing == wanted)
                .count()
        };
        let (explained, exposed) = (
            count(Bearing::Explains),
            scenes.len() - count(Bearing::None),
        );
        (200 * explained >= cause.least_rate * exposed).then_some(Self { cause, bearings })
    }
}

/// Whether `wide` explains nearly all that `narrow` does. To name both would be to name one fault
/// twice, merely because it fails more often on some maps than on others.
fn swallows(wide: &Candidate, narrow: &Candidate) -> bool {
    let explained = narrow
        .bearings
        .iter()
        .zip(&wide.bearings)
        .filter(|(own, _)| **own == Bearing::Explains);
    10 * explained
        .clone()
        .filter(|(_, other)| **other != Bearing::Explains)
        .count()
        < explained.count()
}

/// The observations of each cause in `set`, and the rest.
fn tally(set: &[&Candidate], observations: &[Observation]) -> (Vec<Tally>, Tally) {
    let (mut tallies, mut rest) = (vec![Tally::default(); set.len()], Tally::default());
    for (at, observation) in observations.iter().enumerate() {
        let exposed = || (0..set.len()).filter(|&of| set[of].bearings[at] != Bearing::None);
        let passed = observation.seen == Seen::Right;
        match (
            exposed().next(),
            exposed().find(|&of| set[of].bearings[at] == Bearing::Explains),
        ) {
            (None, _) if passed => rest.passed += 1,
            (None, _) => rest.unexplained += 1,
            (_, Some(of)) => tallies[of].explained += 1,
            _ if passed => exposed().for_each(|of| tallies[of].passed += 1),
            // Where two faults meet, neither need foretell the answer.
            _ if exposed().count() > 1 => {}
            (Some(of), None) => tallies[of].unexplained += 1,
        }
    }
    (tallies, rest)
}

/// The bits that `set` needs, unless the evidence for one of its causes falls short.
fn score(set: &[&Candidate], observations: &[Observation]) -> Option<f64> {
    let (tallies, rest) = tally(set, observations);
    let tallied = rest.total() + tallies.iter().map(|tally| tally.total()).sum::<usize>();
    let mut bits =
        rest.bits(0.0) + observations.len().saturating_sub(tallied) as f64 * UNEXPLAINED_BITS;
    let mut all_strong = true;
    for (Candidate { cause, .. }, tally) in set.iter().zip(&tallies) {
        let enough = tally.explained >= LEAST_FAILURES
            && 100 * tally.explained >= cause.least_rate * tally.total();
        if !enough || 10 * tally.unexplained > tally.explained {
            return None;
        }
        all_strong &= tally.explained >= 12 && 10 * tally.explained >= 9 * tally.total();
        bits += CAUSE_BITS + tally.bits(if cause.exact { 0.0 } else { LOOSE_BITS });
    }
    // Beside an unknown fault, only a cause that foretells nearly every failure can be trusted.
    let stray = if all_strong {
        rest.total() / 10
    } else {
        (set.len().max(1) - 1) * rest.total() / 200
    };
    (set.is_empty() || rest.unexplained <= stray).then_some(bits)
}

/// The indices of the causes to name.
fn choose(candidates: &[Candidate], observations: &[Observation]) -> Vec<usize> {
    let mut sets: Vec<Vec<usize>> = vec![Vec::new()];
    for index in 0..candidates.len() {
        let new = &candidates[index];
        let is_apart = |old: &Candidate| {
            old.cause.id != new.cause.id && !swallows(old, new) && !swallows(new, old)
        };
        let apart: Vec<bool> = candidates[..index].iter().map(is_apart).collect();
        let has_room =
            |set: &&Vec<usize>| set.len() < MOST_CAUSES && set.iter().all(|&of| apart[of]);
        let larger: Vec<_> = sets
            .iter()
            .filter(has_room)
            .map(|set| [&set[..], &[index]].concat())
            .collect();
        sets.extend(larger);
    }
    let scored = sets.into_iter().filter_map(|set| {
        let members: Vec<&Candidate> = set.iter().map(|&of| &candidates[of]).collect();
        Some((score(&members, observations)?, set))
    });
    let mut scored: Vec<(f64, Vec<usize>)> = scored.collect();
    scored.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (least, mut best) = scored[0].clone();
    for (_, rival) in scored
        .iter()
        .take_while(|(bits, _)| *bits < least + LEAD_BITS)
    {
        best.retain(|&of| {
            rival
                .iter()
                .any(|&other| candidates[other].cause.id == candidates[of].cause.id)
        });
    }
    best
}
