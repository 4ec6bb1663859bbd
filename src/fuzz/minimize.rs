//! From a failing run to the smallest that fails alike.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::batch::wrong_case;
use super::lab::{Lab, Trial};
use super::observe::HANG;
use super::oracle::{Likeness, Prober};
use super::proof;
use crate::fire::grid::{Grid, Size};
use crate::interrupt::{Interrupted, unless_interrupted};
use crate::shrink::{self, Oracle};
use crate::verdict::Verdict;

/// The time to shrink maps, for a program that starts quickly and for one that doesn't.
const MAP_TIME: (Duration, Duration) = (Duration::from_secs(10), Duration::from_secs(20));
/// Text takes longer, since each step runs a validator too.
const TEXT_TIME: Duration = Duration::from_secs(30);
/// A timeout shrinks only while it takes this much more than the limit.
const CLEARLY_OVER: f64 = 1.5;
/// A timeout on an input of fewer bytes than this is first taken for a hang.
const HANG_BYTES: usize = 20_000;

/// Makes the failing map again at a size of the caller's choosing.
pub type Remake<'a> = dyn Fn(usize, usize) -> Option<Grid> + 'a;

pub struct Minimizer<'a> {
    pub lab: &'a Lab<'a>,
    pub likeness: &'a Likeness<'a>,
    /// The user's budget.
    pub time: Option<Duration>,
    /// Whether the program is trusted with many cases in one input.
    pub batches: bool,
}

pub struct Minimized {
    /// A run under the real limits.
    pub trial: Trial,
    pub ending: Ending,
    /// Smaller inputs on which one of the user's programs broke.
    pub broken: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Proven,
    Shrunk,
    OutOfTime,
    Interrupted,
    NoValidator,
}

impl Minimized {
    pub fn unproven(self) -> Self {
        Self {
            ending: if self.ending == Ending::Proven {
                Ending::Shrunk
            } else {
                self.ending
            },
            ..self
        }
    }
}

impl Minimizer<'_> {
    /// `head_start` is a map that is likely to fail alike.
    pub fn minimize(
        &self,
        trial: Trial,
        head_start: Option<&Grid>,
        remake: Option<&Remake>,
    ) -> Result<Minimized> {
        let Some(problem) = self.lab.problem() else {
            return self.minimize_text(trial);
        };
        let maps = problem.read(&trial.input)?;
        let is_timeout = trial.verdict() == Verdict::TimeLimit;
        self.with_prober(trial, |prober| {
            let smaller = head_start
                .map(|map| vec![map.clone()])
                .filter(|start| Size::of(start) < Size::of(&maps));
            let start = match (prober.first_failing(smaller.into_iter()), remake, &maps[..]) {
                (Some(smaller), ..) => smaller,
                (None, Some(remake), [map]) => {
                    vec![crate::fire::shrink::resize(map.clone(), remake, prober)]
                }
                _ => maps.clone(),
            };
            let maps = crate::fire::shrink::shrink(&problem.layout, start, prober);
            // What is merely slow on a large map has no tiny counterpart to look for.
            (!is_timeout || prober.patience < 1.0)
                && proof::prove(self.lab, &problem.layout, &maps, prober)
        })
    }

    fn minimize_text(&self, trial: Trial) -> Result<Minimized> {
        if !self.lab.judge.has_validator() {
            return Ok(Minimized {
                trial,
                ending: Ending::NoValidator,
                broken: 0,
            });
        }
        let input = trial.input.clone();
        self.with_prober(trial, |prober| {
            shrink::text::shrink(input.clone(), prober);
            false
        })
    }

    /// Only drops cases from `maps`, which are those of `trial`.
    pub fn drop_cases(&self, trial: Trial, maps: Vec<Grid>) -> Result<Minimized> {
        let suspect = wrong_case(&trial, maps.len()).map(|case| vec![maps[case].clone()]);
        self.with_prober(trial, |prober| {
            if prober.first_failing(suspect.clone().into_iter()).is_none() {
                crate::fire::shrink::drop_cases(maps.clone(), prober);
            }
            false
        })
    }

    /// Lets `shrink` look for something better than `trial`, and say whether it is proven smallest.
    fn with_prober(&self, trial: Trial, shrink: impl Fn(&mut Prober) -> bool) -> Result<Minimized> {
        let patiences: &[f64] = match trial.verdict() {
            Verdict::TimeLimit if trial.input.len() < HANG_BYTES => &[HANG, CLEARLY_OVER],
            Verdict::TimeLimit => &[CLEARLY_OVER],
            _ => &[1.0],
        };
        let usual = self
            .lab
            .problem()
            .map_or(TEXT_TIME, |_| self.lab.by_pace(MAP_TIME.0, MAP_TIME.1));
        for &patience in patiences {
            let mut prober = Prober::new(
                self.lab,
                self.likeness,
                Instant::now() + self.time.unwrap_or(usual),
            );
            (prober.patience, prober.batches) = (patience, self.batches);
            let is_proven = shrink(&mut prober);
            let mut ending = match prober.error.take() {
                Some(error) if error.is::<Interrupted>() => Ending::Interrupted,
                Some(error) => return Err(error),
                None if prober.is_spent() => Ending::OutOfTime,
                None if is_proven && prober.broken == 0 => Ending::Proven,
                None => Ending::Shrunk,
            };
            let mut best = prober.best;
            // A timeout so far was one under another limit, and beside other runs.
            if let Some(unconfirmed) = best.take_if(|best| best.verdict() == Verdict::TimeLimit) {
                match unless_interrupted(self.lab.confirm(unconfirmed.input.clone()))? {
                    Some(confirmed) if (self.likeness.trial)(&confirmed) => best = Some(confirmed),
                    Some(_) => continue,
                    None => {
                        (best, ending) = (
                            (patience >= 1.0).then_some(unconfirmed),
                            Ending::Interrupted,
                        )
                    }
                }
            }
            return Ok(Minimized {
                trial: best.unwrap_or(trial),
                ending,
                broken: prober.broken,
            });
        }
        Ok(Minimized {
            trial,
            ending: Ending::Shrunk,
            broken: 0,
        })
    }
}
