//! How the cases and the time of a search are shared among its stages.

use std::time::Duration;

use super::clock::{Clock, Deadline};
use super::stage::{ENDLESS, Stage};
use super::target::Startup;

/// The time that the stages share where the user gives no budget, for a program that starts quickly
/// and for one that doesn't. Their shares add up to more than all, since most end early.
const USUAL_TIME: (Duration, Duration) = (Duration::from_millis(8500), Duration::from_secs(26));
/// A stage's floor may take this many times its usual time, in CPU time.
const FLOOR_CPU: u32 = 6;
/// Once the user has a fault to fix, the stages that are left get this part of their usual time.
const AFTER_A_FINDING: u32 = 8;
/// A long search goes round its stages several times, each round at most this much longer than usual.
const LONGEST_ROUND: u32 = 4;
/// The first cases are the most telling, so a small budget goes mostly to them.
const FIRST_CASES: u64 = 200;
/// No program is run in less time than this.
const SHORTEST_SHARE: Duration = Duration::from_millis(1);

/// What the user asked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct BudgetOptions {
    pub cases: Option<u64>,
    pub time: Option<Duration>,
}

pub struct Budget<'a> {
    clock: &'a dyn Clock,
    options: BudgetOptions,
    usual_time: Duration,
    started: Duration,
    round: Round,
}

#[derive(Default)]
struct Round {
    is_first: bool,
    is_last: bool,
    /// What was left of the user's time when it began.
    time: Duration,
    /// The time shares of all its stages, and of those that have not ended.
    all_percent: u32,
    left_percent: u32,
}

impl<'a> Budget<'a> {
    pub fn starting_now(options: BudgetOptions, startup: Startup, clock: &'a dyn Clock) -> Self {
        Self {
            clock,
            options,
            usual_time: startup.choose(USUAL_TIME.0, USUAL_TIME.1),
            started: clock.now(),
            round: Round::default(),
        }
    }

    fn elapsed(&self) -> Duration {
        self.clock.now() - self.started
    }

    /// Does `work`, such as a build, without charging its time to the search.
    pub fn off_the_clock<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let before = self.clock.now();
        let result = work();
        self.started += self.clock.now() - before;
        result
    }

    /// About how much of it has gone, once `cases` have been run.
    pub fn share_spent(&self, cases: u64) -> f64 {
        let BudgetOptions { cases: all, time } = self.options;
        let time = time.or(all
            .is_none()
            .then_some(self.usual_time + self.usual_time / 5));
        let by_time = time.map_or(0.0, |time| self.elapsed().div_duration_f64(time));
        all.map_or(by_time, |all| by_time.max(cases as f64 / all as f64))
    }

    fn time_left(&self) -> Option<Duration> {
        Some(self.options.time?.saturating_sub(self.elapsed()))
    }

    pub fn lasts_another_round(&self) -> bool {
        self.options.cases.is_none() && self.time_left() > Some(100 * SHORTEST_SHARE)
    }

    /// Begins a round, and says how many of each stage's inputs are paid for.
    pub fn begin_round<C>(
        &mut self,
        stages: &[Stage<C>],
        is_first: bool,
        is_last: bool,
    ) -> Vec<u64> {
        let all_percent = stages.iter().map(|stage| stage.share.time_percent).sum();
        self.round = Round {
            is_first,
            is_last,
            time: self.time_left().unwrap_or_default(),
            all_percent,
            left_percent: all_percent,
        };
        match self.options.cases {
            Some(cases) => allot(cases, stages),
            None => stages.iter().map(|stage| stage.len).collect(),
        }
    }

    pub fn end_stage<C>(&mut self, stage: &Stage<C>) {
        self.round.left_percent -= stage.share.time_percent;
    }

    /// When a stage that starts or resumes now must end, unless there is no time for it at all. With
    /// a number of cases the clock decides nothing, unless the user set it.
    pub fn deadline_for<C>(&self, stage: &Stage<C>, has_findings: bool) -> Option<Deadline> {
        let (now, percent) = (self.clock.now(), stage.share.time_percent);
        let usual = self.usual_time * percent / 100;
        let Some((time, left)) = self.options.time.zip(self.time_left()) else {
            return Some(match self.options.cases {
                Some(_) => Deadline::default(),
                None if has_findings => Deadline::at(now + usual / AFTER_A_FINDING),
                None => Deadline {
                    at: Some(now + usual),
                    floor: stage.share.floor,
                    floor_cpu: self.clock.cpu() + FLOOR_CPU * usual,
                },
            });
        };
        let round = &self.round;
        let mut share = left * percent / round.left_percent;
        // Stages that ran over must not cost a later one its turn.
        if round.is_first && !has_findings && !stage.is_large {
            share = share.max(time * percent / round.all_percent);
        }
        // What earlier stages left over goes to one that has no end, and not to the dear ones after it.
        if stage.len == ENDLESS {
            let for_later = round.time * (round.left_percent - percent) / round.all_percent;
            share = share.max(left.saturating_sub(for_later));
        }
        if !round.is_last && self.options.cases.is_none() {
            share = share.min(LONGEST_ROUND * usual);
        }
        (share >= SHORTEST_SHARE).then(|| Deadline::at(now + share))
    }
}

/// Every stage gets a case if there are enough, and then its share. The first stages get the first
/// cases, and the first endless stage what is left.
fn allot<C>(cases: u64, stages: &[Stage<C>]) -> Vec<u64> {
    let (mut counts, mut left) = (vec![0; stages.len()], cases);
    let mut raise = |at: usize, wanted: u64| {
        let more = wanted
            .min(stages[at].len)
            .saturating_sub(counts[at])
            .min(left);
        counts[at] += more;
        left -= more;
        counts[at]
    };
    let percent = |of: u64, at: usize| {
        (u128::from(of) * u128::from(stages[at].share.cases_percent) / 100) as u64
    };
    let (sanitized, plain): (Vec<_>, Vec<_>) =
        (0..stages.len()).partition(|&at| stages[at].is_sanitized);
    for at in 0..stages.len() {
        raise(at, 1);
    }
    for &at in &sanitized {
        raise(at, percent(cases, at));
    }
    let mut first = FIRST_CASES;
    for &at in plain.iter().filter(|&&at| stages[at].len != ENDLESS) {
        let share = percent(cases.saturating_sub(FIRST_CASES), at);
        first = first.saturating_sub(raise(at, share.max(first)));
    }
    let endless = plain.iter().filter(|&&at| stages[at].len == ENDLESS);
    for &at in endless.chain(&plain) {
        raise(at, ENDLESS);
    }
    counts
}
