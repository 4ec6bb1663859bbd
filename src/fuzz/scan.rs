//! Running numbered cases on all cores, many to an input, up to the first that fails.
//!
//! A batch only screens. It may hold more cases than the problem allows and run under other limits,
//! so one that fails is split until a legal input fails under the real limits, or none does.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::batch::{Batch, Source, wrong_case};
use super::dispatch::{Dispatch, State};
use super::lab::{Lab, Trial, with_time};
use crate::exec::Limits;
use crate::fire::problem::Framing;
use crate::judge::BrokenHelper;
use crate::{interrupt, parallel};

/// A failed batch is split into this many parts.
const PARTS: u64 = 8;
/// A verdict on time or memory needs an input of at most this many cases: a right program that clears
/// its arrays for each of many tiny cases is slow too.
pub const TIMED_CASES: usize = 2;
/// The least time for a batch, for a program that starts quickly and for one that must warm up.
const PACE: (Duration, Duration) = (Duration::from_millis(80), Duration::from_millis(800));

pub struct Scan<'a> {
    pub lab: &'a Lab<'a>,
    pub source: &'a Source<'a>,
    /// A reported input holds the cases of at most this many indices, from a multiple of it.
    pub group: u64,
    /// The indices in a first batch. Without it, no batch is larger than a group.
    pub first_batch: Option<u64>,
    /// Multiplies the time limit.
    pub patience: f64,
    pub deadline: Option<Instant>,
    /// Which failures to stop for.
    pub wanted: &'a (dyn Fn(&Trial) -> bool + Sync),
    /// Told how many cases each batch got through.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

pub struct Scanned {
    /// The failure, or the error, that ended the scan.
    pub hit: Option<Result<Hit>>,
    /// The first index that is yet to be run: that of the hit, if there is one.
    pub next: u64,
    /// The cases that were run before `next`.
    pub cases: u64,
}

pub struct Hit {
    pub indices: Range<u64>,
    pub cases: u64,
    pub trial: Trial,
}

/// One worker's part of a scan.
struct Worker<'a> {
    scan: &'a Scan<'a>,
    dispatch: &'a Dispatch,
    buffer: Vec<u8>,
    /// The cases that passed in its current stretch.
    passed: u64,
}

/// What came of one batch.
enum Screened {
    Passed,
    Hit(Box<Hit>),
    /// It failed in a way that can't be reported. The index is that of the first wrong answer.
    Suspect(Option<u64>),
}

impl<'a> Scan<'a> {
    /// A scan of whole inputs or lone maps under the real limits, without an end in time.
    pub fn one_by_one(
        lab: &'a Lab,
        source: &'a Source,
        wanted: &'a (dyn Fn(&Trial) -> bool + Sync),
    ) -> Self {
        Self {
            lab,
            source,
            group: 1,
            first_batch: None,
            patience: 1.0,
            deadline: None,
            wanted,
            progress: &|_| {},
        }
    }

    /// The same hit comes first however many workers there are.
    pub fn run(&self, indices: Range<u64>) -> Scanned {
        let takes_many = self
            .lab
            .problem()
            .is_some_and(|problem| problem.layout.framing != Framing::One);
        let first_batch = self.first_batch.filter(|_| takes_many);
        let first_size = first_batch.unwrap_or(self.group);
        let batches = (indices.end - indices.start).div_ceil(first_size);
        let dispatch = Dispatch {
            jobs: batches.min(self.lab.jobs() as u64) as usize,
            group: self.group,
            first_size,
            shortest_pace: self.lab.by_pace(PACE.0, PACE.1),
            deadline: self.deadline,
            state: State::new(indices, first_batch.map_or(self.group, |_| u64::MAX)),
        };
        let worker = || Worker {
            scan: self,
            dispatch: &dispatch,
            buffer: Vec::new(),
            passed: 0,
        };
        let (passed, stops): (Vec<_>, Vec<_>) =
            parallel::on_threads(dispatch.jobs, || worker().work())
                .into_iter()
                .unzip();
        let next = dispatch.reached();
        let cases = passed
            .iter()
            .flatten()
            .filter(|(start, _)| *start < next)
            .map(|(_, cases)| cases)
            .sum();
        let hit = stops
            .into_iter()
            .flatten()
            .min_by_key(|(start, _)| *start)
            .map(|(_, hit)| hit);
        Scanned { hit, next, cases }
    }
}

/// Something that belongs to the stretch that starts at an index.
type At<T> = (u64, T);

impl Worker<'_> {
    /// How many cases passed in each stretch, and what stopped the work.
    fn work(mut self) -> (Vec<At<u64>>, Option<At<Result<Hit>>>) {
        let (mut passed, mut size): (Vec<At<u64>>, _) = (Vec::new(), self.dispatch.first_size);
        while let Some(indices) = self.dispatch.claim(size) {
            let started = Instant::now();
            let probed = self.probe(indices.clone());
            (self.scan.progress)(self.passed);
            // Only recent stretches can yet turn out to lie after another worker's hit.
            if passed.len() > 1 << 16 {
                let old: u64 = passed.drain(..1 << 15).map(|(_, cases)| cases).sum();
                passed[0].1 += old;
            }
            passed.push((indices.start, std::mem::take(&mut self.passed)));
            if let Some(stop) = probed.transpose() {
                let start = stop.as_ref().map_or(indices.start, |hit| hit.indices.start);
                self.dispatch.end_at(start);
                return (passed, Some((start, stop)));
            }
            size = self.dispatch.next_size(
                indices.end - indices.start,
                started.elapsed(),
                self.buffer.len(),
            );
        }
        (passed, None)
    }

    /// The first wanted failure among `indices`.
    fn probe(&mut self, indices: Range<u64>) -> Result<Option<Hit>> {
        let (group, length) = (self.scan.group, indices.end - indices.start);
        match self.screen(indices.clone())? {
            Screened::Passed => return Ok(None),
            Screened::Hit(hit) => return Ok(Some(*hit)),
            Screened::Suspect(Some(index)) if length > group => {
                let start = (index - index % group).max(indices.start);
                let before = self.passed;
                if let Screened::Hit(hit) =
                    self.screen(start..self.dispatch.stretch_end(start, group).min(indices.end))?
                {
                    self.passed += (indices.start..start)
                        .filter(|&index| matches!((self.scan.source)(index), Ok(Some(_))))
                        .count() as u64;
                    return Ok(Some(*hit));
                }
                self.passed = before;
            }
            Screened::Suspect(_) => {}
        }
        let size = length
            .div_ceil(PARTS)
            .max(if length > group { group } else { 1 });
        let mut start = indices.start;
        while start < indices.end {
            if self.dispatch.is_overdue() {
                self.dispatch.end_at(start);
                return Ok(None);
            }
            let end = self.dispatch.stretch_end(start, size).min(indices.end);
            if let Some(hit) = self.probe(start..end)? {
                return Ok(Some(hit));
            }
            start = end;
        }
        // All parts pass, so it was the size of the batch that the program could not take.
        self.dispatch.limit_size((length / 2).max(size));
        Ok(None)
    }

    fn screen(&mut self, indices: Range<u64>) -> Result<Screened> {
        interrupt::check()?;
        let Scan {
            lab,
            source,
            group,
            wanted,
            ..
        } = *self.scan;
        let batch = Batch::frame(
            lab.judge,
            source,
            indices.clone(),
            std::mem::take(&mut self.buffer),
        )?;
        let count = batch.indices.len();
        if count == 0 {
            return Ok(Screened::Passed);
        }
        let max_area = lab
            .problem()
            .map_or(usize::MAX, |problem| problem.layout.max_area());
        let is_legal = indices.end - indices.start <= group || count == 1;
        let is_timed =
            is_legal && (count == 1 || (count <= TIMED_CASES && batch.cells <= max_area));
        let adjust = |real| match with_time(real, self.scan.patience) {
            real if is_timed => real,
            // No verdict on time comes of the others, so a hang may be cut short and split.
            real if is_legal => with_time(real, 0.25 + 2.0 * batch.cells as f64 / max_area as f64),
            real => Limits {
                time: real.time / 8 + 3 * self.dispatch.pace(),
                memory: real.memory.max(1 << 30),
                ..real
            },
        };
        let mut suspect = None;
        match lab.attempt(batch.input, batch.expected, adjust) {
            Ok(trial) if !lab.fails(&trial) && !trial.verdict().grows_with_input() => {
                self.buffer = trial.input;
                self.passed += count as u64;
                return Ok(Screened::Passed);
            }
            Ok(trial) => {
                let is_fair = is_timed || (is_legal && !trial.verdict().grows_with_input());
                if is_fair && lab.fails(&trial) && wanted(&trial) && lab.allows(&trial.input)? {
                    let indices = if count == 1 {
                        batch.indices[0]..batch.indices[0] + 1
                    } else {
                        indices
                    };
                    return Ok(Screened::Hit(Box::new(Hit {
                        indices,
                        cases: count as u64,
                        trial,
                    })));
                }
                suspect = wrong_case(&trial, count).map(|case| batch.indices[case]);
            }
            Err(error) => match error.downcast_ref::<BrokenHelper>() {
                Some(broken) if count > 1 && (!is_legal || broken.overwhelmed) => {}
                Some(broken) if !lab.allows(&broken.input)? => {}
                _ => return Err(error),
            },
        }
        if count > 1 {
            return Ok(Screened::Suspect(suspect));
        }
        // A map that the validator refuses is no case.
        self.passed += u64::from(!lab.judge.narrows_maps());
        Ok(Screened::Passed)
    }
}
