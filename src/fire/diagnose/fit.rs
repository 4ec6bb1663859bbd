//! Which causes, together, account for a program's answers.
//!
//! Each set of up to three causes is scored by how many bits it takes to write the observations down
//! once the set is known. The cheapest is taken, unless it leaves failures unexplained or a set with
//! other names comes close: a wrong name is worse than none.

use std::collections::BTreeSet;

use super::causes::Cause;
use super::solved_map::{Observed, SolvedMap};
use crate::fire::grid::Grid;

const MOST_CAUSES: usize = 3;
pub const LEAST_FAILURES: usize = 5;
const LEAST_RARE_FAILURES: usize = 12;
/// The price of naming a cause, and the lead that the best set needs over a rival, in bits.
const CAUSE_BITS: f64 = 10.0;
const LEAD_BITS: f64 = 4.0;
/// The price of a wrong answer that a cause allows without foretelling, and of one it doesn't allow.
const LOOSE_BITS: f64 = 0.3;
const UNEXPLAINED_BITS: f64 = 3.0;

pub struct Observation {
    pub map: Grid,
    pub seen: Observed,
}

/// A cause, with how it bears on each observation.
pub struct Candidate {
    pub cause: Cause,
    pub bearings: Vec<Bearing>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bearing {
    None,
    Exposed,
    Explains,
}

/// The observations that fall to one cause, or to none.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub passed: usize,
    pub explained: usize,
    pub unexplained: usize,
}

impl Tally {
    pub fn total(self) -> usize {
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

impl Candidate {
    /// Nothing, if the cause plainly accounts for too little.
    pub fn new(mut cause: Cause, solved_maps: &[(SolvedMap, Observed)]) -> Option<Self> {
        let bearing = |(solved, seen): &(SolvedMap, Observed)| match (cause.exposes)(solved) {
            false => Bearing::None,
            true if *seen != Observed::Right && (cause.explains)(solved, *seen) => {
                Bearing::Explains
            }
            true => Bearing::Exposed,
        };
        // Most causes explain nothing, and that shows on the failures alone.
        let failures = solved_maps
            .iter()
            .filter(|(solved, seen)| *seen != Observed::Right && (cause.explains)(solved, *seen));
        failures
            .filter(|(solved, _)| (cause.exposes)(solved))
            .nth(LEAST_FAILURES - 1)?;
        let bearings: Vec<Bearing> = solved_maps.iter().map(bearing).collect();
        if keeps_to_few_sizes(solved_maps, &bearings) {
            return None;
        }
        let count = |wanted| {
            bearings
                .iter()
                .filter(|&&bearing| bearing == wanted)
                .count()
        };
        let (explained, exposed) = (
            count(Bearing::Explains),
            solved_maps.len() - count(Bearing::None),
        );
        let failed = solved_maps
            .iter()
            .filter(|(_, seen)| *seen != Observed::Right);
        let is_shared = explained >= LEAST_RARE_FAILURES && explained == failed.clone().count();
        if is_shared
            && cause
                .if_rare
                .is_some_and(|is_telling| failed.clone().any(|(solved, _)| is_telling(solved)))
        {
            cause.least_rate = 0;
        }
        (200 * explained >= cause.least_rate * exposed).then_some(Self { cause, bearings })
    }
}

/// Whether the size alone says which of a cause's maps fail, and those sizes are few. The fault is then
/// one of arithmetic, and its maps have the cause's trait by accident.
fn keeps_to_few_sizes(solved_maps: &[(SolvedMap, Observed)], bearings: &[Bearing]) -> bool {
    let sizes = |wanted| {
        let maps = solved_maps
            .iter()
            .zip(bearings)
            .filter(|(_, bearing)| **bearing == wanted);
        BTreeSet::from_iter(maps.map(|((solved, _), _)| (solved.map.rows(), solved.map.cols())))
    };
    let (failing, passing) = (sizes(Bearing::Explains), sizes(Bearing::Exposed));
    // Where maps of the same sizes lack the trait, it is more than their size.
    failing.is_disjoint(&sizes(Bearing::None))
        && failing.is_disjoint(&passing)
        && 2 * failing.len() < passing.len()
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
pub fn tally(set: &[&Candidate], observations: &[Observation]) -> (Vec<Tally>, Tally) {
    let (mut tallies, mut rest) = (vec![Tally::default(); set.len()], Tally::default());
    for (at, observation) in observations.iter().enumerate() {
        let exposed = || (0..set.len()).filter(|&of| set[of].bearings[at] != Bearing::None);
        let passed = observation.seen == Observed::Right;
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
    let stray = if all_strong { rest.total() / 10 } else { 0 };
    (set.is_empty() || rest.unexplained <= stray).then_some(bits)
}

/// Those of `candidates` that are to be named.
pub fn choose(mut candidates: Vec<Candidate>, observations: &[Observation]) -> Vec<Candidate> {
    // Where one form of a cause explains every failure, a narrower one would split the fault in two.
    let explains_all = |candidate: &Candidate| {
        let mut both = candidate.bearings.iter().zip(observations);
        both.all(|(&bearing, it)| bearing == Bearing::Explains || it.seen == Observed::Right)
    };
    let whole = candidates.iter().filter(|it| explains_all(it));
    let whole = Vec::from_iter(whole.map(|it| it.cause.id));
    candidates.retain(|it| explains_all(it) || !whole.contains(&it.cause.id));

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
    let numbered = candidates.into_iter().enumerate();
    numbered
        .filter(|(index, _)| best.contains(index))
        .map(|(_, candidate)| candidate)
        .collect()
}
