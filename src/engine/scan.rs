//! Running numbered inputs on all cores, up to the first that fails.

use std::ops::Range;
use std::time::Duration;

use super::bisect::{Hit, Screening, Tally, Worker};
use super::clock::Deadline;
use super::dispatch::{Dispatch, State};
use super::domain::Domain;
use crate::parallel;

/// The least time for a batch, for a program that starts quickly and for one that must warm up.
const SHORTEST_PACE: (Duration, Duration) =
    (Duration::from_millis(80), Duration::from_millis(1500));
const LONGEST_PACE: Duration = Duration::from_secs(3);

pub struct Scan<'a, D: Domain> {
    pub screening: Screening<'a, D>,
    /// The indices in a first batch. Without it, no batch is larger than a group.
    pub first_batch: Option<u64>,
    pub deadline: Deadline,
    /// Told how many inputs each batch got through.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

pub struct Scanned<C> {
    /// The failure, or the error, that ended the scan.
    pub end: Option<anyhow::Result<Hit<C>>>,
    /// The failures that other workers met beyond it.
    pub later_hits: Vec<Hit<C>>,
    /// The first index that is yet to be run: that of the end, if there is one.
    pub next: u64,
    /// Its `ran` counts the inputs before `next`.
    pub tally: Tally,
}

/// One worker's results, each with the index that it starts at.
struct Work<C> {
    ran: Vec<(u64, u64)>,
    end: Option<(u64, anyhow::Result<Hit<C>>)>,
    tally: Tally,
}

impl<D: Domain> Scan<'_, D> {
    /// The same hit comes first however many workers there are.
    pub fn run(&self, indices: Range<u64>) -> Scanned<D::Case> {
        let Screening { tester, group, .. } = self.screening;
        let first_batch = self.first_batch.filter(|_| tester.takes_many_cases());
        let first_size = first_batch.unwrap_or(group);
        let batches = (indices.end - indices.start).div_ceil(first_size);
        let startup = tester.target.startup();
        let dispatch = Dispatch {
            clock: tester.clock,
            jobs: batches.min(tester.jobs as u64) as usize,
            group,
            first_size,
            // A batch gets no more than the real time limit, so it must be meant to take less.
            paces: startup.choose(SHORTEST_PACE.0, SHORTEST_PACE.1)
                ..LONGEST_PACE.min(tester.target.time_limit() / 2),
            deadline: self.deadline,
            state: State::new(indices, first_batch.map_or(group, |_| u64::MAX)),
        };
        let works = parallel::on_threads(dispatch.jobs, || self.work(&dispatch));

        let (next, mut tally, mut ends) = (dispatch.reached(), Tally::default(), Vec::new());
        for mut work in works {
            let before_end = work.ran.iter().filter(|(start, _)| *start < next);
            tally.ran += before_end.map(|(_, inputs)| inputs).sum::<u64>();
            tally.inconclusive += work.tally.inconclusive;
            tally.broken += work.tally.broken;
            tally.notes.append(&mut work.tally.notes);
            ends.extend(work.end);
        }
        ends.sort_by_key(|(start, _)| *start);
        let mut ends = ends.into_iter().map(|(_, end)| end);
        Scanned {
            end: ends.next(),
            later_hits: ends.flatten().collect(),
            next,
            tally,
        }
    }

    fn work(&self, dispatch: &Dispatch) -> Work<D::Case> {
        let (clock, mut worker) = (dispatch.clock, Worker::new(&self.screening, dispatch));
        let (mut ran, mut end, mut size) = (Vec::<(u64, u64)>::new(), None, dispatch.first_size);
        while let Some(indices) = dispatch.claim(size) {
            let started = clock.now();
            let probed = worker.probe(indices.clone());
            let inputs = std::mem::take(&mut worker.tally.ran);
            (self.progress)(inputs);
            // Only recent stretches can yet turn out to lie after another worker's hit.
            if ran.len() > 1 << 16 {
                let old: u64 = ran.drain(..1 << 15).map(|(_, inputs)| inputs).sum();
                ran[0].1 += old;
            }
            ran.push((indices.start, inputs));
            if let Some(stop) = probed.transpose() {
                let start = stop.as_ref().map_or(indices.start, |hit| hit.indices.start);
                dispatch.end_at(start);
                end = Some((start, stop));
                break;
            }
            size = dispatch.next_size(indices, clock.now() - started, worker.input_bytes());
        }
        Work {
            ran,
            end,
            tally: worker.tally,
        }
    }
}
