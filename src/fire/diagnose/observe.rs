//! Gathering a program's answers to a few hundred telling maps, for a diagnosis.

use std::ops::Range;
use std::time::Duration;

use anyhow::Result;

use super::diagnosis::Diagnosis;
use super::fit::Observation;
use super::solved_map::Observed;
use crate::engine::{Domain, HANG, Mode, Tester, Trial};
use crate::fire::domain::MapDomain;
use crate::fire::generate::Mix;
use crate::fire::grid::Grid;
use crate::fire::problem::{MapProblem, Rules, solve};
use crate::verdict::Verdict;
use crate::{parallel, rng};

/// The maps to observe. If few of them fail, ten times as many.
const MAPS: u64 = 400;
const FEW_FAILURES: usize = 12;
/// If none fails, that is worth it only where the map that did has no more cells than this.
const SMALL_CELLS: usize = 400;
/// Enough to see whether a plain fault, such as a debug print, keeps to one kind of map.
const PLAIN_MAPS: u64 = 100;
const SWAYING_MAPS: u64 = 7;
/// Maps are run one to a file for this much CPU time at most.
const LONE_CPU: Duration = Duration::from_secs(6);

pub type MapTester<'a> = Tester<'a, MapDomain<'a>>;

/// Nothing, if the problem has no rules, or the user's reference changes them. `failed` is the map
/// that the program failed on; `is_plain` says that the output there showed why.
pub fn diagnose(
    tester: MapTester,
    failed: &Grid,
    is_plain: bool,
    seed: u64,
) -> Result<Option<Diagnosis>> {
    let problem = tester.domain.problem;
    let Some(rules) = problem.rules else {
        return Ok(None);
    };
    let (mix, seed) = (Mix::new(problem), rng::derive_seed(seed, "diagnosis"));
    let maps =
        |indices: Range<u64>| Vec::from_iter(indices.filter_map(|index| mix.small(seed, index)));
    let observer = Observer {
        tester: Tester {
            checks_output: true,
            ..tester
        },
        problem,
        most_cpu: tester.clock.cpu() + LONE_CPU,
    };
    if tester.domain.solver.is_none() && !observer.reference_follows(rules, &maps(0..PLAIN_MAPS))? {
        return Ok(None);
    }
    let is_small = failed.area() <= SMALL_CELLS;
    let batches = tester.takes_many_cases()
        && !(is_small && observer.depends_on_earlier_case(&mix, failed)?);
    let observe = |indices: Range<u64>| {
        let batched = batches.then(|| observer.batched(&maps(indices.clone())));
        let lone_end = if is_plain { PLAIN_MAPS } else { indices.end };
        let alone = || observer.alone(&maps(indices.start..lone_end));
        batched.transpose()?.flatten().map_or_else(alone, Ok)
    };
    let mut observations = observe(0..MAPS)?;
    let failures = observations
        .iter()
        .filter(|o| o.seen != Observed::Right)
        .count();
    if failures < FEW_FAILURES && (failures > 0 || is_small) {
        observations.extend(observe(MAPS..10 * MAPS)?);
    }
    Ok(Some(Diagnosis::new(problem, rules, observations)))
}

/// What the program did in `trial`, whose one case is `map`.
pub fn observed(problem: &MapProblem, trial: &Trial, map: &Grid) -> Observed {
    match (trial.verdict, problem.output.read(&trial.output, 1)) {
        _ if !trial.fails() => Observed::Right,
        (Verdict::WrongAnswer, Ok(replies)) => Observed::of_reply(problem, map, replies[0]),
        (Verdict::WrongAnswer, _) if !trial.output.trim_ascii().is_empty() => Observed::Garbled,
        _ => Observed::NoAnswer,
    }
}

struct Observer<'a> {
    tester: MapTester<'a>,
    problem: &'a MapProblem,
    most_cpu: Duration,
}

impl Observer<'_> {
    fn run(&self, maps: &[Grid]) -> Result<Trial> {
        let time_factor = if maps.len() <= 2 { HANG } else { 3.0 * HANG };
        self.tester.run(maps, Mode::Screen, time_factor)
    }

    fn reference_follows(&self, rules: Rules, maps: &[Grid]) -> Result<bool> {
        let Tester { domain, target, .. } = self.tester;
        for maps in maps.chunks(domain.case_count().usual()) {
            let answer = target.answer(&domain.write(maps))?.unwrap_or_default();
            let Ok(replies) = self.problem.output.read(&answer, maps.len()) else {
                return Ok(false);
            };
            let own = maps
                .iter()
                .map(|map| solve::minutes(map, rules).map(i64::from));
            if !own.eq(replies.iter().map(|reply| reply.minutes)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the program does otherwise on `map` when another case comes before it. Then a batch
    /// can hide a fault, as when the position of the last map's fire stands in for a missing one.
    fn depends_on_earlier_case(&self, mix: &Mix, map: &Grid) -> Result<bool> {
        let earlier = (0..SWAYING_MAPS).map(|index| mix.small(0, index));
        let earlier: Vec<Option<Grid>> = [None].into_iter().chain(earlier).collect();
        let results = parallel::map(&earlier, self.tester.jobs, |earlier| {
            let trial = self.run(&Vec::from_iter(earlier.iter().chain([map]).cloned()))?;
            let mut words = trial.output.trim_ascii().rsplit(u8::is_ascii_whitespace);
            let answered = matches!(trial.verdict, Verdict::Accepted | Verdict::WrongAnswer);
            Ok((
                trial.verdict,
                words.next().filter(|_| answered).map(<[u8]>::to_vec),
            ))
        })?;
        Ok(results.iter().any(|result| *result != results[0]))
    }

    fn alone(&self, maps: &[Grid]) -> Result<Vec<Observation>> {
        let observed = parallel::map(maps, self.tester.jobs, |map| {
            if self.tester.clock.cpu() >= self.most_cpu {
                return Ok(None);
            }
            let seen = observed(self.problem, &self.run(std::slice::from_ref(map))?, map);
            Ok(Some(Observation {
                map: map.clone(),
                seen,
            }))
        })?;
        Ok(observed.into_iter().flatten().collect())
    }

    /// Nothing, unless answers in a batch can be told apart and are those of runs of their own.
    fn batched(&self, maps: &[Grid]) -> Result<Option<Vec<Observation>>> {
        let batches: Vec<&[Grid]> = maps
            .chunks(self.tester.domain.case_count().usual())
            .collect();
        let seen = parallel::map(&batches, self.tester.jobs, |maps| {
            Ok(self.split(maps, &self.run(maps)?))
        })?;
        let Some(seen) = seen.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let observed = maps.iter().cloned().zip(seen.concat());
        let observed: Vec<_> = observed
            .map(|(map, seen)| Observation { map, seen })
            .collect();

        let wrong: Vec<_> = observed
            .iter()
            .filter(|o| o.seen != Observed::Right)
            .collect();
        let sample: Vec<_> = wrong.iter().step_by(wrong.len() / 4 + 1).collect();
        let again = self.alone(&Vec::from_iter(sample.iter().map(|o| o.map.clone())))?;
        let mut both = again.iter().zip(&sample);
        let is_steady = both.all(|(alone, batched)| alone.seen == batched.seen);
        Ok(is_steady.then_some(observed))
    }

    fn split(&self, maps: &[Grid], trial: &Trial) -> Option<Vec<Observed>> {
        if trial.passes() {
            return Some(vec![Observed::Right; maps.len()]);
        }
        let read = |text| self.problem.output.read(text, maps.len()).ok();
        let replies = read(&trial.output).filter(|_| trial.verdict == Verdict::WrongAnswer)?;
        let right = read(trial.expected.as_ref()?)?;
        let seen =
            |case: usize| match self
                .problem
                .fault_in(&maps[case], right[case], replies[case])
            {
                Some(_) => Observed::of_reply(self.problem, &maps[case], replies[case]),
                None => Observed::Right,
            };
        Some((0..maps.len()).map(seen).collect())
    }
}
