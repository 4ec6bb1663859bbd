//! From a failing run to the smallest that fails alike, with proof where the budget allows.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::lab::{Lab, Trial};
use super::observe::HANG;
use super::oracle::{Likeness, Prober};
use super::scan::Case;
use crate::generate::Tiny;
use crate::grid::{Grid, Size};
use crate::interrupt::Interrupted;
use crate::problem::Layout;
use crate::shrink::{self, Oracle};
use crate::units::counted;
use crate::verdict::Verdict;

/// A timeout shrinks only while it takes this much more than the limit.
const CLEARLY_OVER: f64 = 1.5;
/// A timeout on an input of fewer bytes than this is first taken for a hang.
const HANG_BYTES: usize = 20_000;
/// A proof looks at no more maps than this, and starts the program no more often than that. Each
/// has a figure for programs that start quickly and for those that don't.
const PROOF_MAPS: (u64, u64) = (3_000_000, 400_000);
const PROOF_RUNS: (usize, usize) = (2500, 120);

/// Makes the failing map again at a size of the caller's choosing.
pub type Remake<'a> = dyn Fn(usize, usize) -> Option<Grid> + 'a;

pub struct Minimizer<'a> {
    pub lab: &'a Lab<'a>,
    pub likeness: &'a Likeness<'a>,
    pub time: Duration,
    /// Whether the program is trusted with many cases in one input.
    pub batches: bool,
}

pub struct Minimized {
    /// A run under the real limits.
    pub trial: Trial,
    pub proven: bool,
    /// Why the shrinking ended early, if it did.
    pub cut_short: Option<&'static str>,
    pub notes: Vec<String>,
}

impl Minimizer<'_> {
    /// `head_starts` are maps that are known to fail alike.
    pub fn minimize(
        &self,
        trial: Trial,
        head_starts: Vec<Grid>,
        remake: Option<&Remake>,
    ) -> Result<Minimized> {
        let Some(problem) = self.lab.problem() else {
            return self.with_prober(trial, |prober, input| {
                shrink::text::shrink(input.to_vec(), prober);
                false
            });
        };
        let layout = &problem.layout;
        let is_timeout = trial.verdict() == Verdict::TimeLimit;
        self.with_prober(trial, |prober, input| {
            let Ok(mut maps) = problem.read(input) else {
                return false;
            };
            let size = Size::of(&maps);
            let smaller = head_starts
                .iter()
                .map(|map| vec![map.clone()])
                .filter(|maps| Size::of(maps) < size);
            if let Some(smaller) = prober.first_failing(smaller.take(1)) {
                maps = smaller;
            } else if let (Some(remake), [map]) = (remake, &mut maps[..]) {
                *map = shrink::maps::resize(map.clone(), remake, prober);
            }
            let maps = shrink::maps::shrink(layout, maps, prober);
            // To rule out a slow input costs nothing, but to rule in a hang costs its whole time.
            (!is_timeout || prober.patience < 1.0) && self.prove(layout, &maps, prober)
        })
    }

    /// Only drops cases.
    pub fn drop_cases(
        &self,
        trial: Trial,
        maps: Vec<Grid>,
        suspect: Option<usize>,
    ) -> Result<Minimized> {
        self.with_prober(trial, |prober, _| {
            let alone = suspect.map(|case| vec![maps[case].clone()]);
            if prober.first_failing(alone.into_iter()).is_none() {
                shrink::maps::drop_cases(maps.clone(), prober);
            }
            false
        })
    }

    /// Lets `shrink` work on the input of `trial`, and sees that the result fails under real limits.
    fn with_prober(
        &self,
        trial: Trial,
        shrink: impl Fn(&mut Prober, &[u8]) -> bool,
    ) -> Result<Minimized> {
        let patiences: &[f64] = match trial.verdict() {
            Verdict::TimeLimit if trial.input.len() < HANG_BYTES => &[HANG, CLEARLY_OVER],
            Verdict::TimeLimit => &[CLEARLY_OVER],
            _ => &[1.0],
        };
        let mut minimized = Minimized {
            trial,
            proven: false,
            cut_short: None,
            notes: Vec::new(),
        };
        for &patience in patiences {
            let mut prober = Prober::new(self.lab, self.likeness, Instant::now() + self.time);
            prober.patience = patience;
            prober.batches = self.batches;
            let proven = shrink(&mut prober, &minimized.trial.input);
            minimized.cut_short = prober
                .is_spent()
                .then_some("its time ran out; --shrink-time gives it more");
            let broken = prober.broken.load(Ordering::Relaxed);
            if broken > 0 {
                let inputs = counted(broken, "smaller input");
                minimized.notes.push(format!(
                    "one of your own programs broke on {inputs}, which shrinking passed over"
                ));
            }
            let mut best = prober.best;
            match prober.error {
                Some(error) if error.is::<Interrupted>() => {
                    minimized.cut_short = Some("it was interrupted");
                    minimized.trial = best.filter(|_| patience >= 1.0).unwrap_or(minimized.trial);
                    break;
                }
                Some(error) => return Err(error),
                None => {}
            }
            if let Some(unconfirmed) = best.take_if(|best| best.verdict() == Verdict::TimeLimit) {
                match self.lab.confirm(unconfirmed.input) {
                    Ok(confirmed) if (self.likeness.trial)(&confirmed) => best = Some(confirmed),
                    Err(error) if !error.is::<Interrupted>() => return Err(error),
                    _ => continue,
                }
            }
            minimized.proven = proven && minimized.cut_short.is_none() && broken == 0;
            minimized.trial = best.unwrap_or(minimized.trial);
            break;
        }
        Ok(minimized)
    }

    /// Runs the inputs smaller than `maps` from the smallest up. If one fails it is the smallest, and
    /// the prober keeps it; if none does, `maps` is. False if there are too many to tell.
    fn prove(&self, layout: &Layout, maps: &[Grid], prober: &mut Prober) -> bool {
        let tiny = Tiny::new(layout);
        let most_runs = self.lab.by_pace(PROOF_RUNS.0, PROOF_RUNS.1);
        match maps {
            [_] => {}
            [_, _] => {
                let mut pairs = pairs_below(&tiny, Size::of(maps), most_runs);
                let found = prober.first_failing(pairs.0.drain(..)).is_some();
                return found || pairs.1;
            }
            _ => return false,
        }
        let needed = tiny.count_below(Size::of(maps)).unwrap_or(u64::MAX);
        let candidate = |index| tiny.map(index).filter(self.likeness.map);
        let most_maps = self.lab.by_pace(PROOF_MAPS.0, PROOF_MAPS.1);
        // Where the proof is out of reach, the smallest maps are still worth a look.
        let mut count = if needed <= most_maps {
            needed
        } else {
            tiny.count_up_to(9).min(most_maps)
        };
        if !self.batches || layout.legal_cases() == 1 {
            let mut candidates = (0..count).filter(|&index| candidate(index).is_some());
            let glance = candidates.nth(most_runs / 3).unwrap_or(count);
            count = if candidates.nth(most_runs).is_some() {
                glance
            } else {
                count
            };
        }
        let source = |index| Ok(candidate(index).map(Case::Map));
        prober.first_among(count, 4000, &source).is_some() || count == needed
    }
}

/// Pairs of maps smaller than `size` from the smallest up, and whether those are all of them.
fn pairs_below(tiny: &Tiny, size: Size, most: usize) -> (Vec<Vec<Grid>>, bool) {
    let of_area = |cells: usize| tiny.count_up_to(cells - 1)..tiny.count_up_to(cells);
    let mut pairs = Vec::new();
    for cells in 2..=size.cells {
        let mut layer = Vec::new();
        for first in 1..cells {
            let (firsts, seconds) = (of_area(first), of_area(cells - first));
            let count = (firsts.end - firsts.start).saturating_mul(seconds.end - seconds.start);
            if count.saturating_add((pairs.len() + layer.len()) as u64) > most as u64 {
                return (pairs, false);
            }
            let both = firsts.flat_map(|a| seconds.clone().map(move |b| [a, b]));
            layer.extend(both.filter_map(|pair| {
                pair.into_iter()
                    .map(|index| tiny.map(index))
                    .collect::<Option<Vec<_>>>()
            }));
        }
        layer.retain(|pair| Size::of(pair) < size);
        layer.sort_by_key(|pair| Size::of(pair));
        pairs.append(&mut layer);
    }
    (pairs, true)
}
