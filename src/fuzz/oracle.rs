//! The shrinkers' questions, answered by running the program.

use std::time::Instant;

use super::batch::{Case, Source};
use super::lab::{Lab, Trial};
use super::scan::Scan;
use crate::fire::grid::Grid;
use crate::judge::BrokenHelper;
use crate::shrink::Oracle;

/// Candidates that are tried in one go: at most this many, and about this many cells.
const CHUNK: usize = 64;
const CHUNK_CELLS: usize = 20_000;

/// What makes a failure the same failure.
pub struct Likeness<'a> {
    /// Whether a lone map is worth running.
    pub map: &'a (dyn Fn(&Grid) -> bool + Sync),
    pub trial: &'a (dyn Fn(&Trial) -> bool + Sync),
}

pub struct Prober<'a> {
    lab: &'a Lab<'a>,
    pub likeness: &'a Likeness<'a>,
    deadline: Instant,
    /// Multiplies the time limit.
    pub patience: f64,
    /// Whether lone maps may be screened many to an input.
    pub batches: bool,
    /// The smallest failure so far.
    pub best: Option<Trial>,
    /// What stopped the shrinking, such as Ctrl-C.
    pub error: Option<anyhow::Error>,
    /// Candidates on which one of the user's programs broke.
    pub broken: u64,
}

impl<'a> Prober<'a> {
    pub fn new(lab: &'a Lab, likeness: &'a Likeness, deadline: Instant) -> Self {
        Self {
            lab,
            likeness,
            deadline,
            patience: 1.0,
            batches: true,
            best: None,
            error: None,
            broken: 0,
        }
    }

    /// Whether an answer of "none fails" may have come without trying them all.
    pub fn is_spent(&self) -> bool {
        self.error.is_some() || Instant::now() >= self.deadline
    }

    /// The index of the first of `count` cases that fails alike. Each input holds one of them, or,
    /// for screening, `first_batch` and more.
    pub fn first_among(&mut self, count: u64, first_batch: u64, source: &Source) -> Option<u64> {
        let scan = Scan {
            first_batch: Some(first_batch).filter(|&size| size > 1 && self.batches),
            patience: self.patience,
            deadline: Some(self.deadline),
            ..Scan::one_by_one(self.lab, source, self.likeness.trial)
        };
        if self.is_spent() {
            return None;
        }
        match scan.run(0..count).hit? {
            Ok(hit) => {
                self.best = Some(hit.trial);
                Some(hit.indices.start)
            }
            // The finding in hand is worth more than a smaller one, so this is told and not fatal.
            Err(error) if error.is::<BrokenHelper>() => {
                self.broken += 1;
                None
            }
            Err(error) => {
                self.error = Some(error);
                None
            }
        }
    }

    fn first_in_chunks<T: Sync>(
        &mut self,
        candidates: impl Iterator<Item = T>,
        weight: impl Fn(&T) -> usize,
        mut first_in: impl FnMut(&mut Self, &[T]) -> Option<u64>,
    ) -> Option<T> {
        let mut candidates = candidates.fuse();
        while !self.is_spent() {
            let (mut chunk, mut total) = (Vec::new(), 0);
            while chunk.len() < self.lab.jobs() || (chunk.len() < CHUNK && total < CHUNK_CELLS) {
                let Some(candidate) = candidates.next() else {
                    break;
                };
                total += weight(&candidate);
                chunk.push(candidate);
            }
            if chunk.is_empty() {
                break;
            }
            if let Some(index) = first_in(self, &chunk) {
                return Some(chunk.swap_remove(index as usize));
            }
        }
        None
    }
}

impl Oracle<Vec<Grid>> for Prober<'_> {
    fn first_failing(&mut self, candidates: impl Iterator<Item = Vec<Grid>>) -> Option<Vec<Grid>> {
        let (layout, likeness) = (&self.lab.problem()?.layout, self.likeness);
        let worth_it =
            candidates.filter(|maps| !matches!(&maps[..], [map] if !(likeness.map)(map)));
        let cells = |maps: &Vec<Grid>| maps.iter().map(Grid::area).sum();
        self.first_in_chunks(worth_it, cells, |prober, chunk| {
            let all_small = chunk
                .iter()
                .all(|maps| maps.len() == 1 && cells(maps) < CHUNK_CELLS / 4);
            let source = |index: u64| {
                let maps = &chunk[index as usize];
                Ok(Some(if all_small {
                    Case::Map(maps[0].clone())
                } else {
                    Case::File(layout.write(maps))
                }))
            };
            prober.first_among(
                chunk.len() as u64,
                if all_small { CHUNK as u64 } else { 1 },
                &source,
            )
        })
    }
}

impl Oracle<Vec<u8>> for Prober<'_> {
    fn first_failing(&mut self, candidates: impl Iterator<Item = Vec<u8>>) -> Option<Vec<u8>> {
        let judge = self.lab.judge;
        // With this weight, each chunk has one candidate for each worker.
        self.first_in_chunks(
            candidates,
            |_| CHUNK_CELLS,
            |prober, chunk| {
                let source = |index: u64| {
                    let input = &chunk[index as usize];
                    Ok(judge
                        .validation_error(input)?
                        .is_none()
                        .then(|| Case::File(input.clone())))
                };
                prober.first_among(chunk.len() as u64, 1, &source)
            },
        )
    }
}
