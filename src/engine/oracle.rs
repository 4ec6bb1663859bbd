//! The shrinkers' questions, answered by running the program.

use std::time::Duration;

use anyhow::Result;

use super::bisect::Screening;
use super::clock::{Deadline, OutOfTime};
use super::domain::Domain;
use super::failure::Failure;
use super::scan::Scan;
use super::stage::{Input, Source};
use super::target::Mode;
use super::tester::Tester;

/// Candidates that are tried in one go: at most this many, and about this much together.
const CHUNK: usize = 64;
const CHUNK_SIZE: usize = 20_000;

/// Says which candidate still fails.
pub trait Oracle<T> {
    /// The first of `candidates` that is legal and fails in the same way as the original. An error,
    /// such as [`OutOfTime`], is to end the shrinking; the oracle keeps the best so far.
    fn first_failing(&mut self, candidates: impl Iterator<Item = T>) -> Result<Option<T>>;
}

/// A plain predicate is an oracle, which is how the shrinkers are tested.
#[cfg(test)]
impl<T, F: FnMut(&T) -> bool> Oracle<T> for F {
    fn first_failing(&mut self, mut candidates: impl Iterator<Item = T>) -> Result<Option<T>> {
        Ok(candidates.find(self))
    }
}

/// What makes a failure the same failure.
pub struct SameFailure<'a, C> {
    /// Whether a lone case is worth running.
    pub case: &'a (dyn Fn(&C) -> bool + Sync),
    pub failure: &'a (dyn Fn(&Failure<C>) -> bool + Sync),
}

pub struct ProcessOracle<'a, D: Domain> {
    pub tester: Tester<'a, D>,
    pub same: &'a SameFailure<'a, D::Case>,
    pub deadline: Duration,
    pub mode: Mode,
    /// Multiplies the time limit.
    pub time_factor: f64,
    /// Whether lone cases may be screened many to a file.
    pub batches: bool,
    /// The smallest failure so far.
    pub best: Option<Failure<D::Case>>,
    /// Candidates on which one of the user's programs broke.
    pub broken: u64,
    /// Candidates whose run said nothing either way.
    pub inconclusive: u64,
}

impl<'a, D: Domain> ProcessOracle<'a, D> {
    /// An oracle that runs each candidate alone, for `time`.
    pub fn new(tester: Tester<'a, D>, same: &'a SameFailure<'a, D::Case>, time: Duration) -> Self {
        Self {
            tester,
            same,
            deadline: tester.clock.now() + time,
            mode: Mode::Screen,
            time_factor: 1.0,
            batches: false,
            best: None,
            broken: 0,
            inconclusive: 0,
        }
    }

    /// The index of the first of `count` inputs that fails alike. With `first_batch`, lone cases are
    /// screened that many to a file, and more.
    pub fn first_among(
        &mut self,
        count: u64,
        source: &Source<D::Case>,
        mode: Mode,
        first_batch: Option<u64>,
    ) -> Result<Option<u64>> {
        let scan = Scan {
            screening: Screening {
                tester: self.tester,
                source,
                group: 1,
                mode: mode.max(self.mode),
                time_factor: self.time_factor,
                is_wanted: self.same.failure,
                is_known: &|_| false,
                // The finding in hand is worth more than a smaller one.
                is_shrinking: true,
                skips_unanswered: false,
            },
            first_batch,
            deadline: Deadline::at(self.deadline),
            progress: &|_| {},
        };
        let scanned = scan.run(0..count);
        self.broken += scanned.tally.broken;
        self.inconclusive += scanned.tally.inconclusive;
        match scanned.end.transpose()? {
            Some(hit) => {
                self.best = Some(hit.failure);
                Ok(Some(hit.indices.start))
            }
            None if scanned.next < count => Err(OutOfTime.into()),
            None => Ok(None),
        }
    }
}

impl<D: Domain> Oracle<Vec<D::Case>> for ProcessOracle<'_, D> {
    fn first_failing(
        &mut self,
        candidates: impl Iterator<Item = Vec<D::Case>>,
    ) -> Result<Option<Vec<D::Case>>> {
        let (Tester { domain, jobs, .. }, same) = (self.tester, self.same);
        let mut candidates = candidates.fuse().filter(|cases| match &cases[..] {
            [case] => (same.case)(case),
            several => domain.is_legal(several),
        });
        let size = |cases: &Vec<D::Case>| cases.iter().map(|case| domain.size(case)).sum::<usize>();
        let batches = self.batches && self.tester.takes_many_cases();
        let most = if batches { CHUNK } else { 4 * jobs };
        loop {
            let (mut chunk, mut total) = (Vec::new(), 0);
            while chunk.len() < jobs || (chunk.len() < most && total < CHUNK_SIZE) {
                let Some(candidate) = candidates.next() else {
                    break;
                };
                total += size(&candidate);
                chunk.push(candidate);
            }
            if chunk.is_empty() {
                return Ok(None);
            }
            let is_small = |cases: &Vec<D::Case>| cases.len() == 1 && size(cases) < CHUNK_SIZE / 4;
            let first_batch = (batches && chunk.iter().all(is_small)).then_some(CHUNK as u64);
            let source = |index: u64| Ok(Input::File(chunk[index as usize].clone()));
            let found = self.first_among(chunk.len() as u64, &source, Mode::Screen, first_batch)?;
            if let Some(index) = found {
                return Ok(Some(chunk.swap_remove(index as usize)));
            }
        }
    }
}
