//! From a failure to the smallest that fails alike.

use std::ops::Range;
use std::time::Duration;

use anyhow::Result;

use super::clock::OutOfTime;
use super::domain::Domain;
use super::failure::{Failure, Trial};
use super::oracle::{Oracle, ProcessOracle, SameFailure};
use super::outcome::Smallness;
use super::prove::prove;
use super::target::Mode;
use super::tester::{HANG, Tester};
use crate::interrupt::{self, Interrupted};
use crate::verdict::Verdict;

/// The time to shrink one finding, for a program that starts quickly and for one that doesn't.
const USUAL_TIME: (Duration, Duration) = (Duration::from_secs(10), Duration::from_secs(20));
/// A timeout shrinks only while it takes this much more than the limit.
const CLEARLY_OVER: f64 = 1.5;
/// A timeout on an input of fewer bytes than this is first taken for a hang.
const HANG_BYTES: usize = 20_000;
/// Past this time limit, a few runs that time out already take longer than a user will wait.
const LONG_LIMIT: Duration = Duration::from_secs(2);
/// Under such a limit, the time for finding out whether a timeout is a hang.
const HANG_TEST: Duration = Duration::from_secs(2);

/// Offers the test that it is given smaller versions of a case.
pub type Remake<'a, C> = dyn Fn(C, &mut dyn FnMut(C) -> Result<bool>) -> Result<()> + 'a;

pub struct Minimizer<'a, D: Domain> {
    pub tester: Tester<'a, D>,
    pub same: &'a SameFailure<'a, D::Case>,
    /// The user's budget.
    pub time: Option<Duration>,
    /// Whether the program is trusted with many cases in one file.
    pub batches: bool,
    /// The program fails only now and then, so the result gets many runs to fail in.
    pub is_unsteady: bool,
}

pub struct Minimized<C> {
    /// From a cold run under the real limits.
    pub failure: Failure<C>,
    pub smallness: Smallness,
    /// Smaller inputs on which one of the user's programs broke.
    pub broken: u64,
}

/// One way to run a shrinker's candidates.
#[derive(Clone, Copy)]
struct Attempt {
    time_factor: f64,
    mode: Mode,
    time: Duration,
    /// It is short, and the next is made only if this one gets somewhere.
    is_trial: bool,
}

impl<D: Domain> Minimizer<'_, D> {
    /// `head_start` is a small case that is likely to fail alike.
    pub fn minimize(
        &self,
        failure: Failure<D::Case>,
        head_start: Option<&D::Case>,
        remake: Option<&Remake<D::Case>>,
    ) -> Result<Minimized<D::Case>> {
        let (domain, is_timeout) = (
            self.tester.domain,
            failure.trial.verdict == Verdict::TimeLimit,
        );
        self.attempt(failure, |cases, oracle| {
            let size: usize = cases.iter().map(|case| domain.size(case)).sum();
            let head_start = head_start.filter(|case| domain.size(case) < size);
            let found =
                oracle.first_failing(head_start.map(|case| vec![case.clone()]).into_iter())?;
            if let (None, Some(remake), [case]) = (found, remake, cases) {
                let mut fails =
                    |case| Ok(oracle.first_failing([vec![case]].into_iter())?.is_some());
                remake(case.clone(), &mut fails)?;
            }
            let start = oracle.best.as_ref().map_or(cases, |best| &best.cases);
            let mut cases = domain.shrink(start.to_vec(), oracle)?;
            // What is merely slow on a large input has no tiny counterpart to look for.
            if is_timeout && oracle.time_factor > 1.0 {
                return Ok(Smallness::Shrunk);
            }
            loop {
                let smallness = prove(&cases, oracle)?;
                // A smaller failure that was met by chance may shrink further.
                match oracle
                    .best
                    .as_ref()
                    .filter(|_| smallness == Smallness::Shrunk)
                {
                    Some(best) if best.trial.input != domain.write(&cases) => {
                        cases = domain.shrink(best.cases.clone(), oracle)?
                    }
                    _ => return Ok(smallness),
                }
            }
        })
    }

    /// Only drops cases.
    pub fn drop_cases(&self, failure: Failure<D::Case>) -> Result<Failure<D::Case>> {
        let suspect = failure.trial.wrong_case(failure.cases.len());
        let minimized = self.attempt(failure, |cases, oracle| {
            let alone = suspect.map(|case| vec![cases[case].clone()]);
            if oracle.first_failing(alone.into_iter())?.is_none() {
                drop_cases(cases.to_vec(), oracle)?;
            }
            Ok(Smallness::Shrunk)
        });
        Ok(minimized?.failure)
    }

    /// Lets `shrink` look for something smaller than `failure`, with cheap runs first. If what it
    /// finds does not hold in a real run, it looks again with dearer ones.
    fn attempt(
        &self,
        failure: Failure<D::Case>,
        shrink: impl Fn(&[D::Case], &mut ProcessOracle<D>) -> Result<Smallness>,
    ) -> Result<Minimized<D::Case>> {
        let attempts = self.attempts(&failure.trial);
        let mut minimized = Minimized {
            failure,
            smallness: Smallness::OutOfTime,
            broken: 0,
        };
        for Attempt {
            time_factor,
            mode,
            time,
            is_trial,
        } in attempts
        {
            let mut oracle = ProcessOracle {
                time_factor,
                mode,
                batches: self.batches,
                ..ProcessOracle::new(self.tester, self.same, time)
            };
            let smallness = match shrink(&minimized.failure.cases, &mut oracle) {
                Err(error) if error.is::<OutOfTime>() => Smallness::OutOfTime,
                Err(error) if error.is::<Interrupted>() => Smallness::Interrupted,
                ended => ended?,
            };
            minimized.broken = oracle.broken;
            let Some(best) = oracle.best else {
                minimized.smallness = smallness;
                break;
            };
            // Without this run, Ctrl-C would lose all that warm runs have gained.
            let goes_on = match interrupt::finishing(|| self.confirm(best))? {
                Some(best) => {
                    (minimized.failure, minimized.smallness) = (best, smallness);
                    is_trial && smallness == Smallness::OutOfTime
                }
                None => !is_trial,
            };
            if !goes_on {
                break;
            }
        }
        Ok(minimized)
    }

    fn attempts(&self, trial: &Trial) -> Vec<Attempt> {
        let target = self.tester.target;
        let time = self
            .time
            .unwrap_or(target.startup().choose(USUAL_TIME.0, USUAL_TIME.1));
        let attempt = |time_factor, mode| Attempt {
            time_factor,
            mode,
            time,
            is_trial: false,
        };
        let (hang, slow) = (
            attempt(HANG, Mode::Screen),
            attempt(CLEARLY_OVER, Mode::Cold),
        );
        let may_hang = trial.input.len() < HANG_BYTES;
        // Under a long limit, what is merely slow is left as it is.
        let is_dear = self.time.is_none() && target.time_limit() > LONG_LIMIT;
        match (trial.verdict, may_hang, is_dear) {
            (Verdict::TimeLimit, true, true) => vec![
                Attempt {
                    time: HANG_TEST,
                    is_trial: true,
                    ..hang
                },
                hang,
            ],
            (Verdict::TimeLimit, true, false) => vec![hang, slow],
            (Verdict::TimeLimit, false, true) => Vec::new(),
            (Verdict::TimeLimit, false, false) => vec![slow],
            (Verdict::MemoryLimit, ..) => vec![attempt(1.0, Mode::Cold)],
            _ => vec![attempt(1.0, Mode::Screen), attempt(1.0, Mode::Cold)],
        }
    }

    /// `best` as a cold run under the real limits shows it, if one does.
    fn confirm(&self, best: Failure<D::Case>) -> Result<Option<Failure<D::Case>>> {
        if best.trial.is_cold && best.trial.verdict != Verdict::TimeLimit {
            return Ok(Some(best));
        }
        let trial = if self.is_unsteady {
            self.tester
                .fail_again(&best.trial, self.tester.target.time_limit())?
        } else {
            Some(self.tester.rerun(&best.trial)?)
        };
        let confirmed = trial.map(|trial| Failure { trial, ..best });
        Ok(confirmed.filter(|failure| failure.trial.fails() && (self.same.failure)(failure)))
    }
}

/// Drops stretches of cases, long ones first, until each that is left is needed.
pub fn drop_cases<C: Clone>(mut cases: Vec<C>, oracle: &mut impl Oracle<Vec<C>>) -> Result<Vec<C>> {
    let mut widest = usize::MAX;
    loop {
        let count = cases.len();
        // Starting over after each step would try the wide stretches again and again.
        let fitting = widths(count).filter(|&width| width < count && width / 2 <= widest);
        let pieces = fitting.flat_map(|width| stretches(count, width, 0, width));
        let candidates = pieces.map(|piece| [&cases[..piece.start], &cases[piece.end..]].concat());
        match oracle.first_failing(candidates)? {
            Some(fewer) => (widest, cases) = (count - fewer.len(), fewer),
            None if widest < count / 4 => widest = usize::MAX,
            None => return Ok(cases),
        }
    }
}

/// Half of `length`, a quarter, and so on down to 4, 2 and 1.
pub fn widths(length: usize) -> impl Iterator<Item = usize> {
    let halve = |&width: &usize| (width > 1).then(|| width.next_power_of_two() / 2);
    std::iter::successors(Some(length.div_ceil(2).max(1)), halve)
}

/// Stretches of `width` within `length`: the last, and then those that start every `stride` from `first`.
pub fn stretches(
    length: usize,
    width: usize,
    first: usize,
    stride: usize,
) -> impl Iterator<Item = Range<usize>> {
    let last = length.checked_sub(width);
    let others = (first..first + last.unwrap_or(0)).step_by(stride);
    let starts = last.into_iter().chain(others);
    starts.map(move |start| start..start + width)
}
