//! All that `test` does for one suite: build, find the time limit, take a shard, and judge.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};

use super::judging::{Contender, Patience, Round};
use super::loader::Loader;
use super::package::Package;
use super::{Basis, Case, Note, Solution, SolutionResult, Suite, SuiteResult};
use crate::interrupt::Interrupted;
use crate::judge::{Judge, JudgeConfig, Machine};
use crate::program::{Built, Role};
use crate::units::Shard;
use crate::verdict::Verdict;
use crate::{files, parallel};

/// The time limit of the runs from which a package's own is derived.
const TIMING_LIMIT: Duration = Duration::from_secs(60);

pub struct Plan<'a> {
    pub machine: &'a Machine,
    pub suite: &'a Suite,
    /// What the flags say.
    pub asked: JudgeConfig,
    pub shard: Shard,
    pub patience: Patience,
    pub allows_missing_answers: bool,
    /// Hears how many runs are done, of how many.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

pub struct Judged {
    /// With a shard there may be none, or two: its part of the cases, and all of them.
    pub results: Vec<SuiteResult>,
    pub notes: Vec<Note>,
}

/// A time limit that follows from a package's own solutions.
pub(super) struct Timing {
    pub limit: Option<(Duration, Basis)>,
    /// Theirs, on all the package's cases.
    results: Vec<SolutionResult>,
}

impl Plan<'_> {
    pub fn run(&self, solutions: &[Solution]) -> Result<Judged> {
        let (suite, machine) = (self.suite, self.machine);
        let mut notes = Vec::from_iter(suite.require_fresh(machine)?);
        let config = suite.config(machine, self.asked.clone())?;
        let deriving = suite
            .package
            .as_ref()
            .filter(|_| config.time_limit.is_none());
        let (whole, split) = self.share(solutions);
        let mine: Vec<&Solution> = split.iter().chain(&whole).copied().collect();
        // A checker often takes as long to build as several solutions.
        let (judge, contenders) = parallel::both(
            machine.jobs,
            || Judge::new(machine, config, Path::new("")),
            || build(machine, suite, &mine),
        );
        let (mut judge, contenders) = (judge?, contenders?);
        judge.require_what_the_spec_needs()?;
        if !self.allows_missing_answers {
            suite.require_answers(&judge)?;
        }
        let timing = deriving
            .map(|package| Timing::of(package, &judge, self.progress))
            .transpose()?;
        let Timing {
            limit,
            results: timed,
        } = timing.unwrap_or(Timing {
            limit: None,
            results: Vec::new(),
        });
        judge.time_limit = limit.as_ref().map_or(judge.time_limit, |(limit, _)| *limit);

        let loader = Loader::new(suite, &judge)?;
        let (on_part, on_all) = contenders.split_at(split.len());
        let mut results = Vec::new();
        for (contenders, shard) in [(on_part, self.shard), (on_all, Shard::default())] {
            let cases = part_of(&suite.cases, shard);
            if contenders.is_empty() || cases.is_empty() {
                continue;
            }
            let round = Round {
                judge: &judge,
                suite,
                loader: &loader,
                cases: &cases,
                patience: self.patience,
                is_timing: false,
                progress: self.progress,
            };
            let is_same_round = suite.is_whole
                && shard.is_whole()
                && cases.iter().all(|case| case.in_package.is_some());
            let known = if is_same_round { &timed[..] } else { &[] };
            results.push(SuiteResult {
                solutions: self.run_the_rest(&round, contenders, known)?,
                folder: suite.folder.clone(),
                problem: judge.problem.clone(),
                terms: suite.terms(&self.asked, &judge, limit.clone().map(|(_, basis)| basis))?,
                cases: cases.into_iter().cloned().collect(),
            });
        }
        notes.extend(loader.finish()?);
        Ok(Judged { results, notes })
    }

    /// The solutions that this shard judges on all cases, and those that it judges on its part.
    fn share<'s>(&self, solutions: &'s [Solution]) -> (Vec<&'s Solution>, Vec<&'s Solution>) {
        let needs_all = |solution: &&Solution| {
            !self.shard.is_whole()
                && solution
                    .expectation
                    .as_ref()
                    .is_some_and(|own| own.needs_all_cases())
        };
        let (mut whole, split): (Vec<_>, Vec<_>) = solutions.iter().partition(needs_all);
        whole.sort_by_key(|solution| &solution.source.path);
        (
            part_of(&whole, self.shard).into_iter().copied().collect(),
            split,
        )
    }

    /// Results for all of `contenders`, of which those in `known` need not run again.
    fn run_the_rest(
        &self,
        round: &Round,
        contenders: &[Contender],
        known: &[SolutionResult],
    ) -> Result<Vec<SolutionResult>> {
        let known_of = |Contender { solution, .. }: &Contender| {
            let stands = |result: &&SolutionResult| {
                let is_complete = result.cases.len() == round.cases.len();
                result.path == solution.source.path
                    && is_complete
                    && result.slowest() <= round.judge.time_limit
            };
            known
                .iter()
                .find(stands)
                .filter(|_| !solution.is_named)
                .cloned()
        };
        let rest: Vec<_> = contenders
            .iter()
            .filter(|contender| known_of(contender).is_none())
            .collect();
        let mut fresh = round.run(&rest)?.into_iter();
        Ok(contenders
            .iter()
            .filter_map(|contender| known_of(contender).or_else(|| fresh.next()))
            .collect())
    }
}

impl Timing {
    pub(super) fn of(
        package: &Package,
        judge: &Judge,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Self> {
        let suite = Suite::open(&package.root)?;
        let own = package.solutions(&package.root)?.solutions;
        let bounds = |solution: &Solution, case: &Case| {
            (solution.expectation.as_ref())
                .is_some_and(|own| own.bounds_time_on(case.name_in_rules()))
        };
        let own: Vec<&Solution> = own
            .iter()
            .filter(|it| suite.cases.iter().any(|case| bounds(it, case)))
            .collect();
        let contenders = build(judge.machine, &suite, &own)?;
        let mut judge = judge.clone();
        judge.time_limit = TIMING_LIMIT;
        let loader = Loader::new(&suite, &judge)?;

        // A solution that may time out on some cases is timed on the others, in a round of its own.
        let all_cases: Vec<&Case> = suite.cases.iter().collect();
        let (on_all, on_some): (Vec<&Contender>, Vec<_>) = contenders
            .iter()
            .partition(|it| all_cases.iter().all(|case| bounds(it.solution, case)));
        let time = |contenders: &[&Contender], cases: &[&Case]| {
            let (patience, is_timing) = (Patience::UntilTimeouts, true);
            Round {
                judge: &judge,
                suite: &suite,
                loader: &loader,
                cases,
                patience,
                is_timing,
                progress,
            }
            .run(contenders)
        };
        let (results, mut partial) = (time(&on_all, &all_cases)?, Vec::new());
        for contender in on_some {
            let cases: Vec<&Case> = suite
                .cases
                .iter()
                .filter(|case| bounds(contender.solution, case))
                .collect();
            partial.extend(time(&[contender], &cases)?);
        }

        let runs = results
            .iter()
            .chain(&partial)
            .flat_map(|result| result.cases.iter().map(|run| (run, &result.path)));
        let slowest = runs
            .filter(|(run, _)| run.verdict != Verdict::TimeLimit)
            .max_by_key(|(run, _)| run.cpu);
        let rule = package.time_rule();
        let limit = slowest.map(|(run, path)| {
            let solution = path
                .strip_prefix(package.root.join("submissions"))
                .unwrap_or(path)
                .to_owned();
            (
                rule.limit(run.cpu),
                Basis::Slowest {
                    solution,
                    time: run.cpu,
                    factor: rule.factor,
                },
            )
        });
        Ok(Self { limit, results })
    }
}

fn part_of<T>(all: &[T], shard: Shard) -> Vec<&T> {
    (0..shard.share_of(all.len() as u64))
        .map(|nth| &all[shard.item(nth) as usize])
        .collect()
}

/// What stops the build of one solution in a folder does not stop the others.
fn build<'a>(
    machine: &Machine,
    suite: &Suite,
    solutions: &[&'a Solution],
) -> Result<Vec<Contender<'a>>> {
    parallel::map(solutions, machine.jobs, |&solution| {
        let built = match build_one(machine, suite, solution) {
            Err(error) if solution.is_named || error.is::<Interrupted>() => return Err(error),
            built => built.map_err(|error| format!("{error:#}")),
        };
        Ok(Contender { solution, built })
    })
}

fn build_one(machine: &Machine, suite: &Suite, solution: &Solution) -> Result<Built> {
    let path = &solution.source.path;
    if !path.is_dir() {
        files::require_plain(path)?;
    }
    let source = match &suite.package {
        Some(package) => package.complete(machine, &solution.source)?,
        None => solution.source.clone(),
    };
    if !solution.is_named && machine.builder.language_id(&source)?.is_none() {
        bail!("firedrill does not know its language; docs/languages.md shows how to add one");
    }
    machine
        .builder
        .build_submission(&machine.runner, &source, Role::Solution)
}
