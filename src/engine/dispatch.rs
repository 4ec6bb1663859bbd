//! Handing out stretches of indices to workers, each as long as measured time says it should be.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use super::clock::{Clock, Deadline};

/// The bytes of input that all workers together may hold.
const INPUT_BYTES: usize = 56 << 20;
/// A batch should take this many times as long as the quickest, which is about the cost of starting.
const STARTS_PER_BATCH: u32 = 25;
const FASTEST_GROWTH: f64 = 40.0;

pub struct Dispatch<'a> {
    pub clock: &'a dyn Clock,
    pub jobs: usize,
    /// No stretch that could hold a whole group cuts one, so groups are the same in every run.
    pub group: u64,
    pub first_size: u64,
    /// How long a batch may be meant to take.
    pub paces: Range<Duration>,
    pub deadline: Deadline,
    pub state: Mutex<State>,
}

pub struct State {
    left: Range<u64>,
    most: u64,
    quickest: Option<Duration>,
    is_ending: bool,
}

impl State {
    /// `indices` are to be run in stretches of at most `most`.
    pub fn new(indices: Range<u64>, most: u64) -> Mutex<Self> {
        Mutex::new(Self {
            left: indices,
            most,
            quickest: None,
            is_ending: false,
        })
    }
}

impl Dispatch<'_> {
    /// The next stretch of about `size`, unless none is left or the time is up.
    pub fn claim(&self, size: u64) -> Option<Range<u64>> {
        let allowed = self.deadline.allows_up_to(self.clock);
        let mut state = self.state.lock().unwrap();
        let Range { start, end } = state.left;
        if start >= end.min(allowed) {
            return None;
        }
        // The last cases are shared out evenly, and once: ever smaller shares would each cost a start.
        let fair = (end - start)
            .div_ceil(self.jobs as u64)
            .max(self.first_size)
            .max(self.group);
        if fair < size && !state.is_ending {
            (state.is_ending, state.most) = (true, state.most.min(fair + self.group));
        }
        let size = size.min(allowed - start).max(self.group).min(state.most);
        state.left.start = self.stretch_end(start, size).min(end);
        Some(start..state.left.start)
    }

    /// Where a stretch of about `size` ends.
    pub fn stretch_end(&self, start: u64, size: u64) -> u64 {
        let group_end = |index: u64| (index / self.group + 1) * self.group;
        if size < self.group {
            (start + size).min(group_end(start))
        } else {
            group_end(start + size - self.group)
        }
    }

    /// The size to ask for after the stretch `done` made `bytes` of input and `took` so long.
    pub fn next_size(&self, done: Range<u64>, took: Duration, bytes: usize) -> u64 {
        let mut state = self.state.lock().unwrap();
        let start = took.min(state.quickest.unwrap_or(took));
        state.quickest = Some(start);
        drop(state);
        let deadline = self.deadline.at.filter(|_| done.end >= self.deadline.floor);
        let left = deadline.map_or(Duration::MAX, |at| at.saturating_sub(self.clock.now()));
        // Most of the quickest run was its start, which does not grow with the batch.
        let [wanted, took] =
            [self.pace().min(left), took].map(|time| time.saturating_sub(start * 3 / 4));
        let by_time = wanted.div_duration_f64(took);
        let by_bytes = (INPUT_BYTES / self.jobs.max(2)) as f64 / bytes as f64;
        let growth = by_time.min(by_bytes).min(FASTEST_GROWTH);
        (((done.end - done.start) as f64 * growth) as u64).max(1)
    }

    /// How long a batch should take.
    pub fn pace(&self) -> Duration {
        let quickest = self.state.lock().unwrap().quickest.unwrap_or_default();
        (STARTS_PER_BATCH * quickest)
            .max(self.paces.start)
            .min(self.paces.end)
    }

    /// Hands out nothing from `index` on.
    pub fn end_at(&self, index: u64) {
        let mut state = self.state.lock().unwrap();
        state.left.end = state.left.end.min(index);
    }

    pub fn limit_size(&self, most: u64) {
        let mut state = self.state.lock().unwrap();
        state.most = state.most.min(most);
    }

    /// The first index that was not handed out, or that was given back by [`end_at`](Self::end_at).
    pub fn reached(&self) -> u64 {
        let state = self.state.lock().unwrap();
        state.left.start.min(state.left.end)
    }
}
