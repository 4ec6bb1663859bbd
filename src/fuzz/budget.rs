//! How the cases and the time of a search are shared among its stages.

use std::time::{Duration, Instant};

use super::Options;
use super::lab::Lab;
use super::plan::{ENDLESS, Stage};

/// The time that the stages share where the user gives no budget, for a program that starts quickly
/// and for one that doesn't. Their shares add up to more than all, since most end early.
const USUAL_TIME: (Duration, Duration) = (Duration::from_millis(8500), Duration::from_secs(26));
/// Once the user has a fault to fix, the stages that are left get this part of their usual time.
const AFTER_A_FINDING: u32 = 8;
/// A long search goes round its stages several times, each round at most this much longer than usual.
const LONGEST_ROUND: u32 = 4;
/// The first cases are the most telling, so a budget this small goes to them alone.
const FIRST_CASES: u64 = 200;

pub struct Budget {
    cases: Option<u64>,
    time: Option<Duration>,
    usual_time: Duration,
    started: Instant,
    deadline: Option<Instant>,
}

impl Budget {
    pub fn starting_now(options: &Options, lab: &Lab) -> Self {
        let Options { cases, time, .. } = *options;
        let usual_time = lab.by_pace(USUAL_TIME.0, USUAL_TIME.1);
        let started = Instant::now();
        Self {
            cases,
            time,
            usual_time,
            started,
            deadline: time.map(|time| started + time),
        }
    }

    /// About how much of it has gone, once `cases` have been run.
    pub fn share_spent(&self, cases: u64) -> f64 {
        let time = self.time.or(self
            .cases
            .is_none()
            .then_some(self.usual_time + self.usual_time / 5));
        let by_time = time.map_or(0.0, |time| self.started.elapsed().div_duration_f64(time));
        self.cases
            .map_or(by_time, |all| by_time.max(cases as f64 / all as f64))
    }

    pub fn is_spent(&self) -> bool {
        self.deadline.is_some_and(|at| Instant::now() >= at)
    }

    pub fn lasts_another_round(&self) -> bool {
        self.time.is_some() && self.cases.is_none() && !self.is_spent()
    }

    /// When a stage that starts or resumes now must end, if those after it have `later_shares` of the
    /// time. With a number of cases the clock decides nothing, unless the user set it.
    pub fn deadline_for(
        &self,
        stage: &Stage,
        later_shares: u32,
        has_findings: bool,
    ) -> Option<Instant> {
        let (now, share) = (Instant::now(), stage.time_share);
        let Some(deadline) = self.deadline else {
            let whole = if has_findings {
                self.usual_time / AFTER_A_FINDING
            } else {
                self.usual_time
            };
            return self.cases.is_none().then(|| now + whole * share / 100);
        };
        let fair = deadline.saturating_duration_since(now) * share / (share + later_shares);
        let most = if share == 100 {
            fair
        } else {
            LONGEST_ROUND * self.usual_time * share / 100
        };
        Some(if self.cases.is_some() {
            deadline
        } else {
            now + fair.min(most)
        })
    }

    /// How many of each stage's cases are paid for. The first endless stage gets what is left.
    pub fn allot(&self, stages: &[Stage]) -> Vec<u64> {
        let Some(cases) = self.cases else {
            return stages.iter().map(|stage| stage.len).collect();
        };
        let mut left = cases;
        let mut allot = |stage: &Stage| {
            let first = if stages.len() > 2 {
                FIRST_CASES.saturating_sub(cases - left)
            } else {
                0
            };
            let share = (cases / 100).saturating_mul(stage.case_share).max(first);
            let taken = if stage.len == ENDLESS {
                0
            } else {
                stage.len.min(share).min(left)
            };
            left -= taken;
            taken
        };
        let mut counts: Vec<u64> = stages.iter().map(&mut allot).collect();
        if let Some(endless) = stages.iter().position(|stage| stage.len == ENDLESS) {
            counts[endless] = left;
        }
        counts
    }
}
