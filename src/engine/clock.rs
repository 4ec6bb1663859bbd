//! Time as the engine sees it, so that tests can make it pass at will.

use std::time::Duration;

pub trait Clock: Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// The CPU time that all programs have used so far. A busy machine does not make it pass sooner.
    fn cpu(&self) -> Duration;
}

#[derive(Debug, thiserror::Error)]
#[error("shrinking ran out of time")]
pub struct OutOfTime;

/// When work must end. Until its floor is done, only CPU time can end it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deadline {
    pub at: Option<Duration>,
    /// The indices below this are run however late it is,
    pub floor: u64,
    /// unless [`Clock::cpu`] passes this first.
    pub floor_cpu: Duration,
}

impl Deadline {
    pub fn at(time: Duration) -> Self {
        Self {
            at: Some(time),
            ..Self::default()
        }
    }

    pub fn has_passed(&self, clock: &dyn Clock) -> bool {
        self.at.is_some_and(|at| clock.now() >= at)
    }

    /// The index before which work may still begin.
    pub fn allows_up_to(&self, clock: &dyn Clock) -> u64 {
        match self.has_passed(clock) {
            false => u64::MAX,
            true if clock.cpu() < self.floor_cpu => self.floor,
            true => 0,
        }
    }
}
