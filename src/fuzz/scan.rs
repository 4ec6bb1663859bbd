//! Running numbered cases on all cores, many to an input, up to the first that fails.
//!
//! A batch only screens. It may hold more cases than the problem allows and run under looser limits,
//! so one that fails is split until a legal input fails under the real limits, or none does.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::lab::{Lab, Trial, with_time};
use crate::exec::Limits;
use crate::grid::Grid;
use crate::judge::BrokenHelper;
use crate::problem::Framing;
use crate::{interrupt, parallel};

/// The bytes of input that all workers together may hold.
const INPUT_BYTES: usize = 60 << 20;
/// A failed batch is split into this many parts.
const PARTS: u64 = 8;
/// A verdict on time or memory needs an input of at most this many cases: a right program that clears
/// its arrays for each of many tiny cases is slow too.
pub const TIMED_CASES: usize = 2;

pub enum Case {
    Map(Grid),
    /// A whole input, which is run alone.
    File(Vec<u8>),
}

/// Case `index`, or nothing if that one is to be passed over.
pub type Source<'a> = dyn Fn(u64) -> Result<Option<Case>> + Sync + 'a;

pub struct Scan<'a> {
    pub lab: &'a Lab<'a>,
    pub source: &'a Source<'a>,
    /// A reported input holds the cases of at most this many indices, from a multiple of it.
    pub group: u64,
    /// The indices in a first batch. Where it is 0, no batch is larger than a group.
    pub first_batch: u64,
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

#[derive(Default)]
struct Batch {
    input: Vec<u8>,
    expected: Option<Vec<u8>>,
    indices: Vec<u64>,
    cells: usize,
}

/// What one worker did. Each entry starts with an index.
struct Shift {
    /// How many cases passed in each stretch.
    passed: Vec<(u64, u64)>,
    stop: Option<(u64, Result<Hit>)>,
}

/// What the workers of one scan share.
struct Shared {
    next: Mutex<u64>,
    /// No batch is started from here on.
    end: AtomicU64,
    /// Batches larger than this have failed although all their parts pass.
    most: AtomicU64,
    /// The shortest time that a batch took, which is about that of starting the programs.
    quickest: Mutex<Option<Duration>>,
}

impl Scan<'_> {
    /// The same hit comes first however many workers there are.
    pub fn run(&self, indices: Range<u64>) -> Scanned {
        let one_case = self
            .lab
            .problem()
            .is_none_or(|p| p.layout.framing == Framing::One);
        let most = if one_case || self.first_batch == 0 {
            self.group
        } else {
            u64::MAX
        };
        let shared = Shared {
            next: Mutex::new(indices.start),
            end: indices.end.into(),
            most: most.into(),
            quickest: Mutex::default(),
        };
        let batches =
            (indices.end - indices.start).div_ceil(self.first_batch.max(self.group).min(most));
        let jobs = self
            .lab
            .jobs()
            .min(batches.try_into().unwrap_or(usize::MAX));
        let ends = parallel::on_threads(jobs, || self.work(&shared));

        let next = *shared.next.lock().unwrap();
        let (mut counts, mut stops) = (Vec::new(), Vec::new());
        for Shift { passed, stop } in ends {
            counts.extend(passed);
            stops.extend(stop);
        }
        let (next, hit) = match stops.into_iter().min_by_key(|(start, _)| *start) {
            Some((start, hit)) => (start, Some(hit)),
            None => (next, None),
        };
        let cases = counts
            .iter()
            .filter(|(start, _)| *start < next)
            .map(|(_, cases)| cases)
            .sum();
        Scanned { hit, next, cases }
    }

    fn work(&self, shared: &Shared) -> Shift {
        let mut passed: Vec<(u64, u64)> = Vec::new();
        let mut size = self.first_batch.max(self.group);
        let mut buffer = Vec::new();
        while let Some(indices) = self.claim(shared, size) {
            let started = Instant::now();
            let mut cases = 0;
            let probed = self.probe(shared, indices.clone(), &mut buffer, &mut cases);
            (self.progress)(cases);
            // Only stretches that another worker may yet find a hit before need to be told apart.
            if passed.len() > 1 << 16 {
                let old: u64 = passed.drain(..1 << 15).map(|(_, cases)| cases).sum();
                passed[0].1 += old;
            }
            passed.push((indices.start, cases));
            if let Some(stop) = probed.transpose() {
                let start = stop.as_ref().map_or(indices.start, |hit| hit.indices.start);
                shared.end.fetch_min(start, Relaxed);
                return Shift {
                    passed,
                    stop: Some((start, stop)),
                };
            }
            size = self.next_size(
                shared,
                indices.end - indices.start,
                started.elapsed(),
                buffer.len(),
            );
        }
        Shift { passed, stop: None }
    }

    /// How long a batch should take, so that starting the programs is a small part of it.
    fn pace(&self, shared: &Shared) -> Duration {
        let quickest = shared.quickest.lock().unwrap().unwrap_or_default();
        (25 * quickest).clamp(
            Duration::from_millis(self.lab.by_pace(80, 600)),
            Duration::from_secs(3),
        )
    }

    fn next_size(&self, shared: &Shared, size: u64, took: Duration, bytes: usize) -> u64 {
        let mut quickest = shared.quickest.lock().unwrap();
        *quickest = Some(took.min(quickest.unwrap_or(took)));
        drop(quickest);
        let left = self.deadline.map_or(Duration::MAX, |at| {
            at.saturating_duration_since(Instant::now())
        });
        let by_time = self.pace(shared).min(left).div_duration_f64(took);
        let by_bytes = (INPUT_BYTES / self.lab.jobs().max(2)) as f64 / bytes as f64;
        ((size as f64 * by_time.min(by_bytes).min(16.0)) as u64).max(1)
    }

    fn claim(&self, shared: &Shared, size: u64) -> Option<Range<u64>> {
        let mut next = shared.next.lock().unwrap();
        let (start, end) = (*next, shared.end.load(Relaxed));
        if start >= end || self.deadline.is_some_and(|at| Instant::now() >= at) {
            return None;
        }
        // Toward the end, leave the other workers something to do.
        let fair = (end - start)
            .div_ceil(self.lab.jobs() as u64)
            .max(self.first_batch);
        let size = size
            .min(fair)
            .max(self.group)
            .min(shared.most.load(Relaxed));
        *next = self.stretch_end(start, size).min(end);
        Some(start..*next)
    }

    /// Where a stretch of about `size` ends, so that no group is cut by one that could hold it.
    fn stretch_end(&self, start: u64, size: u64) -> u64 {
        let group_end = |index: u64| (index / self.group + 1) * self.group;
        if size < self.group {
            (start + size).min(group_end(start))
        } else {
            group_end(start + size - self.group)
        }
    }

    /// The first wanted failure among `indices`. `cases` counts those before it.
    fn probe(
        &self,
        shared: &Shared,
        indices: Range<u64>,
        buffer: &mut Vec<u8>,
        cases: &mut u64,
    ) -> Result<Option<Hit>> {
        interrupt::check()?;
        let batch = self.frame(indices.clone(), std::mem::take(buffer))?;
        let (count, length) = (batch.indices.len(), indices.end - indices.start);
        if count == 0 {
            return Ok(None);
        }
        let is_legal = length <= self.group || count == 1;
        let is_timed = count == 1 || (count <= TIMED_CASES && batch.cells <= self.max_area());
        let adjust = |limits| self.limits(shared, limits, is_legal, is_timed, batch.cells);
        let mut suspect = None;
        match self.lab.attempt(batch.input, batch.expected, adjust) {
            Ok(trial)
                if !self.lab.fails(&trial)
                    && (count == 1 || !trial.verdict().grows_with_input()) =>
            {
                *buffer = trial.input;
                *cases += count as u64;
                return Ok(None);
            }
            Ok(trial) => {
                let fair = is_legal && (is_timed || !trial.verdict().grows_with_input());
                if fair && (self.wanted)(&trial) && self.is_allowed(&trial.input)? {
                    let indices = if count == 1 {
                        batch.indices[0]..batch.indices[0] + 1
                    } else {
                        indices
                    };
                    return Ok(Some(Hit {
                        indices,
                        cases: count as u64,
                        trial,
                    }));
                }
                suspect = wrong_case(&trial, count).map(|case| batch.indices[case]);
            }
            Err(error) => match error.downcast_ref::<BrokenHelper>() {
                Some(broken) if count > 1 && (!is_legal || broken.overwhelmed) => {}
                Some(broken) if !self.is_allowed(&broken.input)? => {}
                _ => return Err(error),
            },
        }
        if count == 1 {
            *cases += 1;
            return Ok(None);
        }

        if let Some(index) = suspect.filter(|_| !is_legal) {
            let start = (index - index % self.group).max(indices.start);
            let group = start..self.stretch_end(start, self.group).min(indices.end);
            let mut within = 0;
            if let Some(hit) = self.probe(shared, group, buffer, &mut within)? {
                *cases += batch.indices.partition_point(|&index| index < start) as u64 + within;
                return Ok(Some(hit));
            }
        }
        let size = length
            .div_ceil(PARTS)
            .max(if is_legal { 1 } else { self.group });
        let mut start = indices.start;
        while start < indices.end
            && self
                .deadline
                .is_none_or(|at| Instant::now() < at + self.pace(shared))
        {
            let end = self.stretch_end(start, size).min(indices.end);
            if let Some(hit) = self.probe(shared, start..end, buffer, cases)? {
                return Ok(Some(hit));
            }
            start = end;
        }
        shared.most.fetch_min((length / 2).max(size), Relaxed);
        Ok(None)
    }

    fn max_area(&self) -> usize {
        self.lab
            .problem()
            .map_or(usize::MAX, |problem| problem.layout.max_area())
    }

    fn limits(
        &self,
        shared: &Shared,
        real: Limits,
        is_legal: bool,
        is_timed: bool,
        cells: usize,
    ) -> Limits {
        let real = with_time(real, self.patience);
        match (is_legal, is_timed) {
            (true, true) => real,
            // No verdict on time comes of these, so a hang may be cut short and split.
            (true, false) => with_time(real, 0.25 + 2.0 * cells as f64 / self.max_area() as f64),
            (false, _) => Limits {
                time: real.time / 8 + 3 * self.pace(shared),
                memory: real.memory.max(1 << 30),
                ..real
            },
        }
    }

    /// A validator beside a description may refuse maps that the description allows.
    fn is_allowed(&self, input: &[u8]) -> Result<bool> {
        let narrows = self.lab.judge.has_validator() && self.lab.problem().is_some();
        Ok(!narrows || self.lab.judge.objection(input)?.is_none())
    }

    fn frame(&self, indices: Range<u64>, mut input: Vec<u8>) -> Result<Batch> {
        input.clear();
        let mut batch = Batch {
            input,
            ..Batch::default()
        };
        let rules = self
            .lab
            .problem()
            .and_then(|p| p.rules)
            .filter(|_| !self.lab.judge.has_reference());
        let mut expected = Vec::new();
        for index in indices {
            let Some(case) = (self.source)(index)? else {
                continue;
            };
            batch.indices.push(index);
            match (case, self.lab.problem()) {
                (Case::Map(map), Some(problem)) => {
                    problem.layout.write_case(&map, &mut batch.input);
                    batch.cells += map.area();
                    if let Some(rules) = rules {
                        problem.output.write_answer(
                            batch.indices.len(),
                            &map,
                            rules,
                            &mut expected,
                        );
                    }
                }
                (Case::File(input), _) => return Ok(Batch { input, ..batch }),
                (Case::Map(_), None) => unreachable!("maps come only of a problem"),
            }
        }
        if let Some(problem) = self.lab.problem() {
            problem.layout.frame(batch.indices.len(), &mut batch.input);
        }
        Ok(Batch {
            expected: rules.map(|_| expected),
            ..batch
        })
    }
}

/// Which of `count` cases has the first wrong answer, where each answer is one line.
pub fn wrong_case(trial: &Trial, count: usize) -> Option<usize> {
    let lines = memchr::memchr_iter(b'\n', trial.expected.as_ref()?).count();
    trial
        .judgement
        .wrong_line
        .filter(|&line| lines == count && line <= count)
        .map(|line| line - 1)
}
