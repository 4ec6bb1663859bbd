//! Gathering a program's answers to a few hundred telling maps, for a diagnosis.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::lab::{Lab, Trial, with_time};
use crate::fire::diagnose::{Diagnosis, Observation, Observed};
use crate::fire::generate::Mix;
use crate::fire::grid::Grid;
use crate::fire::problem::{MapProblem, Rules, solve};
use crate::verdict::Verdict;
use crate::{parallel, rng};

/// Maps to observe where many fit in one input. If few of them fail, ten times as many.
const BATCHED_MAPS: u64 = 400;
const FEW_FAILURES: usize = 12;
/// If none fails, that is worth it only where the map that did has no more cells than this.
const SMALL_CELLS: usize = 400;
/// Maps to observe one run each, for a program that starts quickly and for one that doesn't.
const LONE_MAPS: (usize, usize) = (400, 140);
/// Enough to see whether a plain fault, such as a debug print, keeps to one kind of map.
const PLAIN_MAPS: usize = 100;
/// The share of the time limit after which a run on small maps counts as hanging.
pub const HANG: f64 = 0.1;
const SWAYING_MAPS: u64 = 7;
const TIME: Duration = Duration::from_secs(6);

/// Nothing, if the problem has no rules, or the user's reference or validator changes them.
/// `failed` is the map that the program failed on; `is_plain` says that the output there showed why.
pub fn diagnose(lab: &Lab, failed: &Grid, is_plain: bool, seed: u64) -> Result<Option<Diagnosis>> {
    let Some((problem, rules)) = lab
        .problem()
        .and_then(|problem| Some((problem, problem.rules?)))
    else {
        return Ok(None);
    };
    let (mix, seed) = (Mix::new(problem), rng::derive_seed(seed, "diagnosis"));
    let maps = |indices: std::ops::Range<u64>| {
        indices
            .filter_map(|index| mix.telling(seed, index))
            .collect::<Vec<_>>()
    };
    let observer = Observer {
        lab,
        problem,
        rules,
        deadline: Instant::now() + TIME,
    };
    let first = maps(0..BATCHED_MAPS);
    if lab.judge.narrows_maps()
        || (lab.judge.has_reference() && !observer.reference_agrees(&first)?)
    {
        return Ok(None);
    }
    let is_swayed = failed.area() <= SMALL_CELLS && is_swayed_by_others(lab, failed)?;
    let batched = if is_swayed {
        None
    } else {
        observer.batched(&first)?
    };
    let observations = match batched {
        Some(mut seen) => {
            let failures = seen.iter().filter(|o| o.seen != Observed::Right).count();
            if failures < FEW_FAILURES && (failures > 0 || failed.area() <= SMALL_CELLS) {
                seen.extend(
                    observer
                        .batched(&maps(BATCHED_MAPS..10 * BATCHED_MAPS))?
                        .unwrap_or_default(),
                );
            }
            seen
        }
        None => {
            let count = if is_plain {
                PLAIN_MAPS
            } else {
                lab.by_pace(LONE_MAPS.0, LONE_MAPS.1)
            };
            observer.alone(&first[..first.len().min(count)])?
        }
    };
    Ok(Some(Diagnosis::new(problem, rules, observations)))
}

/// Whether the program does otherwise on `map` when another case comes before it. Then a batch can
/// hide a fault, as when the position of the last map's fire stands in for a missing one.
pub fn is_swayed_by_others(lab: &Lab, map: &Grid) -> Result<bool> {
    let Some(problem) = lab
        .problem()
        .filter(|problem| problem.layout.legal_cases() > 1)
    else {
        return Ok(false);
    };
    let mix = Mix::new(problem);
    let earlier: Vec<Option<Grid>> = [None]
        .into_iter()
        .chain((0..SWAYING_MAPS).map(|index| mix.telling(0, index)))
        .collect();
    let results = parallel::map(&earlier, lab.jobs(), |earlier| {
        let input = problem.layout.write(earlier.iter().chain([map]));
        let trial = lab.attempt(input, None, |limits| with_time(limits, HANG))?;
        let last_word = trial
            .output()
            .trim_ascii()
            .rsplit(u8::is_ascii_whitespace)
            .next()
            .map(<[u8]>::to_vec);
        let answered = matches!(trial.verdict(), Verdict::Accepted | Verdict::WrongAnswer);
        Ok((trial.verdict(), last_word.filter(|_| answered)))
    })?;
    Ok(results.iter().any(|result| *result != results[0]))
}

/// What the program did in `trial`, whose one case is `map`.
pub fn seen(lab: &Lab, trial: &Trial, map: &Grid) -> Observed {
    let reply = lab
        .problem()
        .and_then(|problem| Some((problem, problem.output.read(trial.output(), 1).ok()?[0])));
    match (trial.verdict(), reply) {
        _ if !lab.fails(trial) => Observed::Right,
        (Verdict::WrongAnswer, Some((problem, reply))) => Observed::of_reply(problem, map, reply),
        (Verdict::WrongAnswer, None) if !trial.output().trim_ascii().is_empty() => {
            Observed::Garbled
        }
        _ => Observed::NoAnswer,
    }
}

struct Observer<'a> {
    lab: &'a Lab<'a>,
    problem: &'a MapProblem,
    rules: Rules,
    deadline: Instant,
}

impl Observer<'_> {
    fn run(&self, maps: &[Grid]) -> Result<Trial> {
        let patience = if maps.len() == 1 { HANG } else { 3.0 * HANG };
        self.lab
            .attempt(self.problem.layout.write(maps), None, |limits| {
                with_time(limits, patience)
            })
    }

    fn reference_agrees(&self, maps: &[Grid]) -> Result<bool> {
        for maps in maps[..maps.len().min(100)].chunks(self.problem.layout.legal_cases()) {
            let answer = self
                .lab
                .judge
                .answer(&self.problem.layout.write(maps))?
                .unwrap_or_default();
            let Ok(replies) = self.problem.output.read(&answer, maps.len()) else {
                return Ok(false);
            };
            let own = maps
                .iter()
                .map(|map| solve::minutes(map, self.rules).map(i64::from));
            if !own.eq(replies.iter().map(|reply| reply.minutes)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn alone(&self, maps: &[Grid]) -> Result<Vec<Observation>> {
        let observed = parallel::map(maps, self.lab.jobs(), |map| {
            if Instant::now() >= self.deadline {
                return Ok(None);
            }
            let seen = seen(self.lab, &self.run(std::slice::from_ref(map))?, map);
            Ok(Some(Observation {
                map: map.clone(),
                seen,
            }))
        })?;
        Ok(observed.into_iter().flatten().collect())
    }

    /// Nothing, unless answers in a batch can be told apart and are those of runs of their own.
    fn batched(&self, maps: &[Grid]) -> Result<Option<Vec<Observation>>> {
        let size = self.problem.layout.usual_cases();
        if size == 1 {
            return Ok(None);
        }
        let batches: Vec<&[Grid]> = maps.chunks(size).collect();
        let seen = parallel::map(&batches, self.lab.jobs(), |maps| {
            Ok(self.split(maps, &self.run(maps)?))
        })?;
        let Some(seen) = seen.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let observed = maps
            .iter()
            .zip(seen.concat())
            .map(|(map, seen)| Observation {
                map: map.clone(),
                seen,
            });
        let observed: Vec<Observation> = observed.collect();

        let wrong: Vec<&Observation> = observed
            .iter()
            .filter(|o| o.seen != Observed::Right)
            .collect();
        let sample: Vec<&Observation> =
            wrong.iter().copied().step_by(wrong.len() / 4 + 1).collect();
        let again = self.alone(&sample.iter().map(|o| o.map.clone()).collect::<Vec<_>>())?;
        let steady = again
            .iter()
            .zip(&sample)
            .all(|(alone, batched)| alone.seen == batched.seen);
        Ok(steady.then_some(observed))
    }

    fn split(&self, maps: &[Grid], trial: &Trial) -> Option<Vec<Observed>> {
        if trial.verdict() == Verdict::Accepted {
            return Some(vec![Observed::Right; maps.len()]);
        }
        let read = |text| self.problem.output.read(text, maps.len()).ok();
        let replies = read(trial.output()).filter(|_| trial.verdict() == Verdict::WrongAnswer)?;
        let right = read(trial.expected.as_ref()?)?;
        let seen =
            |case: usize| match self
                .problem
                .fault_in(&maps[case], right[case], replies[case])
            {
                Some(_) if self.lab.fails(trial) => {
                    Observed::of_reply(self.problem, &maps[case], replies[case])
                }
                _ => Observed::Right,
            };
        Some((0..maps.len()).map(seen).collect())
    }
}
