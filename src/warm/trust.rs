//! When to run a program warm, when to check that against a cold run, and when to give up.

use std::time::Duration;

use crate::exec::Run;

/// So many of the first inputs are checked. Leftovers show from the second on.
const FIRST_CHECKS: u64 = 3;
/// Then one is checked whenever the count has grown by this factor,
const GROWTH: u64 = 8;
/// or warm runs have taken this many times as long as a cold one.
const TIME_BETWEEN_CHECKS: u32 = 50;
/// A process that dies before it has served this many inputs has cost more than it saved.
const WORTHWHILE: u64 = 8;
const LONGEST_PAUSE: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    Cold,
    Warm,
    /// Both, to compare them.
    Check,
}

#[derive(Default)]
pub struct Trust {
    runs: u64,
    next_check: u64,
    until_check: Duration,
    /// The inputs that a process has served since one was lost.
    served: u64,
    pause: u64,
    /// How many more inputs go cold.
    paused_for: u64,
}

impl Trust {
    /// For a way of running that leaves nothing over, so that one first check will do.
    pub fn without_leftovers() -> Trust {
        Trust {
            runs: FIRST_CHECKS - 1,
            ..Trust::default()
        }
    }

    pub fn plan(&mut self) -> Plan {
        if self.paused_for > 0 {
            self.paused_for -= 1;
            return Plan::Cold;
        }
        self.runs += 1;
        if self.runs > FIRST_CHECKS && self.runs < self.next_check && !self.until_check.is_zero() {
            return Plan::Warm;
        }
        if self.runs >= self.next_check || self.runs <= FIRST_CHECKS {
            self.next_check = self.runs * GROWTH;
        }
        // No other thread need check while this one does.
        self.until_check = Duration::MAX;
        Plan::Check
    }

    pub fn checked(&mut self, cold_time: Duration) {
        self.until_check = cold_time.max(Duration::from_millis(1)) * TIME_BETWEEN_CHECKS;
    }

    /// The input that was to be checked could not be.
    pub fn check_next(&mut self) {
        self.until_check = Duration::ZERO;
    }

    pub fn served(&mut self, time: Duration) {
        self.served += 1;
        self.until_check = self.until_check.saturating_sub(time);
    }

    /// A process died or was given up. While that keeps happening, as when a crash is being shrunk
    /// or the program starts threads, warm runs are tried ever more rarely.
    pub fn lost(&mut self) {
        self.pause = match std::mem::take(&mut self.served) {
            WORTHWHILE.. => 0,
            _ => (self.pause * 2).clamp(1, LONGEST_PAUSE),
        };
        self.paused_for = self.pause;
    }
}

/// Whether a judge could tell two runs apart.
pub fn differ(one: &Run, other: &Run) -> bool {
    one.end != other.end || one.stdout != other.stdout
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The inputs, from 1, for which the plan is `wanted`, if `after` follows each warm run.
    fn planned(wanted: Plan, inputs: u64, after: impl Fn(&mut Trust)) -> Vec<u64> {
        let mut trust = Trust::default();
        let mut is_wanted = || {
            let plan = trust.plan();
            if plan == Plan::Check {
                trust.checked(Duration::from_millis(10));
            }
            if plan != Plan::Cold {
                after(&mut trust);
            }
            plan == wanted
        };
        (1..=inputs).filter(|_| is_wanted()).collect()
    }

    #[test]
    fn checks_the_first_inputs_and_then_a_fiftieth_of_the_time() {
        let served = |trust: &mut Trust| trust.served(Duration::from_millis(1));
        let checks = planned(Plan::Check, 1500, served);
        assert_eq!(checks, [1, 2, 3, 24, 192, 692, 1192]);
    }

    #[test]
    fn a_program_that_always_dies_is_seldom_tried() {
        assert!(planned(Plan::Cold, 10_000, Trust::lost).len() > 9_975);
    }

    #[test]
    fn a_rare_death_costs_no_pause() {
        let mut trust = Trust::default();
        trust.lost();
        (0..WORTHWHILE).for_each(|_| trust.served(Duration::ZERO));
        trust.lost();
        assert_ne!(trust.plan(), Plan::Cold);
    }
}
