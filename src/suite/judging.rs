//! Running built solutions on cases, and stopping each once its result is known.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::{Context, Result};

use super::expectation::{Expectation, Progress};
use super::loader::{Loader, Texts};
use super::results::Evidence;
use super::{Case, CaseResult, Solution, SolutionResult, Suite};
use crate::compare::Dialect;
use crate::judge::{BrokenHelper, Judge, Judgement};
use crate::program::{Built, Program};
use crate::verdict::Verdict;
use crate::{escape, interrupt, parallel};

/// After so many timeouts, a solution's further cases are not run.
pub const MOST_TIMEOUTS: usize = 2;
/// So many failures of a solution keep their evidence.
const MOST_EXCERPTS: usize = 50;
const EXCERPT_LINES: usize = 12;

/// How long a solution is judged.
#[derive(Clone, Copy, PartialEq)]
pub enum Patience {
    /// Until no case can change whether a solution that is meant to fail passes, or until the
    /// timeout that it is meant to get.
    UntilSettled,
    /// Until it has [`MOST_TIMEOUTS`].
    UntilTimeouts,
    Endless,
}

/// A solution and its build, or else why that could not be tried.
pub(super) struct Contender<'a> {
    pub solution: &'a Solution,
    pub built: Result<Built, String>,
}

/// Which runs to make.
#[derive(Clone, Copy)]
pub(super) struct Round<'a, 'j> {
    pub judge: &'a Judge<'a>,
    pub suite: &'a Suite,
    pub loader: &'a Loader<'j>,
    pub cases: &'a [&'a Case],
    pub patience: Patience,
    /// The time limit only guards against a hang, so a timeout is final.
    pub is_timing: bool,
    /// Hears how many runs are done, of how many.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

/// How one solution is faring.
#[derive(Clone)]
struct Tally<'a> {
    expectation: &'a Expectation,
    progress: Progress<'a>,
    failures: usize,
    /// The places of the cases, in order.
    timeouts: Vec<usize>,
    /// The first case on which the checker or the interactor broke.
    broken: Option<(usize, String)>,
}

/// A case, in memory from its first run to its last.
#[derive(Default)]
struct Shelf {
    texts: Option<Arc<Texts>>,
    visits: usize,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no worker panics")
}

impl Tally<'_> {
    fn expects_timeout(&self) -> bool {
        (self.expectation.failure()).is_some_and(|required| required.has(Verdict::TimeLimit))
    }

    /// How many cases count. More results can only lower it, and only those of earlier cases can,
    /// so it does not depend on which worker was first.
    fn cases_needed(&self, round: &Round) -> usize {
        let timeouts = |count: usize| self.timeouts.get(count - 1).copied();
        let once_met = |at: Option<usize>| Some(at?.max(self.progress.met_at()?));
        let is_early =
            round.patience == Patience::UntilSettled && self.expectation.failure().is_some();
        let last = [
            match (round.patience, round.suite.package.is_some()) {
                _ if round.is_timing => timeouts(1),
                (Patience::Endless, _) => None,
                // Its rules may permit timeouts and require something of a later case.
                (_, true) => timeouts(MOST_TIMEOUTS)
                    .zip(self.progress.decided_at())
                    .map(|(a, b)| a.max(b)),
                (_, false) => timeouts(MOST_TIMEOUTS),
            },
            self.progress.settled_at().filter(|_| is_early),
            once_met(timeouts(1)).filter(|_| is_early && self.expects_timeout()),
        ];
        let broken = self.broken.as_ref().map(|(at, _)| *at);
        (last
            .into_iter()
            .flatten()
            .map(|at| at + 1)
            .chain(broken)
            .min())
        .unwrap_or(round.cases.len())
    }
}

impl Round<'_, '_> {
    pub fn run(&self, contenders: &[&Contender]) -> Result<Vec<SolutionResult>> {
        let accepted = Expectation::accepted();
        let tallies = contenders.iter().map(|contender| {
            let expectation = contender.solution.expectation.as_ref().unwrap_or(&accepted);
            let progress = Progress::new(expectation);
            Mutex::new(Tally {
                expectation,
                progress,
                failures: 0,
                timeouts: Vec::new(),
                broken: None,
            })
        });
        let tallies: Vec<_> = tallies.collect();
        let shelves: Vec<Mutex<Shelf>> = self.cases.iter().map(|_| Mutex::default()).collect();
        // Case by case, so that each is read once and few are in memory at a time.
        let count = contenders.len();
        let runs: Vec<usize> = (0..self.cases.len() * count).collect();
        let results = parallel::map(&runs, self.judge.machine.jobs, |&run| {
            interrupt::check()?;
            (self.progress)(run, runs.len());
            let (at, nth) = (run / count, run % count);
            let (case, shelf, tally) = (self.cases[at], &shelves[at], &tallies[nth]);
            let result = match &contenders[nth].built {
                Ok(Built::Ready(program)) if at < lock(tally).cases_needed(self) => self
                    .fetch(case, shelf)
                    .and_then(|texts| self.judge_one(program, at, &texts, tally))
                    .with_context(|| format!("on case {}", escape::path(&case.input)))?,
                _ => None,
            };
            let mut shelf = lock(shelf);
            shelf.visits += 1;
            if shelf.visits == count {
                shelf.texts = None;
            }
            Ok(result)
        })?;

        let mut columns: Vec<Vec<_>> = contenders.iter().map(|_| Vec::new()).collect();
        for (run, result) in results.into_iter().enumerate() {
            columns[run % count].push(result);
        }
        let rows = contenders.iter().zip(&tallies).zip(columns);
        Ok(rows
            .map(|((contender, tally), column)| self.sum_up(contender, &lock(tally), column))
            .collect())
    }

    fn sum_up(
        &self,
        contender: &Contender,
        tally: &Tally,
        column: Vec<Option<CaseResult>>,
    ) -> SolutionResult {
        let needed = tally.cases_needed(self);
        let mut result = SolutionResult {
            path: contender.solution.source.path.clone(),
            language: None,
            expectation: contender.solution.expectation.clone(),
            compile_error: None,
            error: None,
            breach: None,
            cases: column.into_iter().take(needed).flatten().collect(),
        };
        match &contender.built {
            Err(why) => result.error = Some(why.clone()),
            Ok(Built::Failed(message)) => result.compile_error = Some(message.clone()),
            Ok(Built::Ready(program)) => {
                result.language = Some(program.language().to_owned());
                // A break on a case that a lone worker would not have reached does not count.
                let is_reached = |at: usize| {
                    at == needed
                        && Tally {
                            broken: None,
                            ..tally.clone()
                        }
                        .cases_needed(self)
                            > at
                };
                let broken = tally.broken.clone().filter(|(at, _)| is_reached(*at));
                result.error = broken.map(|(_, why)| why);
                result.breach = tally
                    .progress
                    .breach(needed)
                    .filter(|_| result.error.is_none());
            }
        }
        result
    }

    fn fetch(&self, case: &Case, shelf: &Mutex<Shelf>) -> Result<Arc<Texts>> {
        let mut shelf = lock(shelf);
        Ok(match &shelf.texts {
            Some(texts) => texts.clone(),
            None => shelf
                .texts
                .insert(Arc::new(self.loader.load(case)?))
                .clone(),
        })
    }

    /// `None` if the checker or the interactor broke on what this solution printed.
    fn judge_one(
        &self,
        program: &Program,
        at: usize,
        texts: &Texts,
        tally: &Mutex<Tally>,
    ) -> Result<Option<CaseResult>> {
        let case = self.cases[at];
        let judge = self.suite.judge_for(case, self.judge)?;
        let args = case.in_package.iter().flat_map(|settings| &settings.args);
        let program = program.clone().with_command(|command| command.args(args));
        let (input, answer) = (&texts.input[..], texts.answer.as_deref());
        let judged = match self.is_timing || lock(tally).expects_timeout() {
            true => judge.judge_trusting_cpu_time(&program, input, answer),
            false => judge.judge(&program, input, answer),
        };
        let judgement = match judged {
            Err(error)
                if error
                    .downcast_ref()
                    .is_some_and(|broken: &BrokenHelper| broken.crashed) =>
            {
                let why = format!("on {}, {error:#}", escape::path(Path::new(&case.name)));
                let mut tally = lock(tally);
                tally.broken = tally.broken.take().into_iter().chain([(at, why)]).min();
                return Ok(None);
            }
            judged => judged?,
        };

        let verdict = judgement.verdict;
        let mut tally = lock(tally);
        tally.progress.record(
            at,
            case.name_in_rules(),
            verdict,
            &judgement.feedback.message,
        );
        if verdict == Verdict::TimeLimit {
            let place = tally.timeouts.partition_point(|&other| other < at);
            tally.timeouts.insert(place, at);
        }
        tally.failures += usize::from(verdict != Verdict::Accepted);
        let is_kept = tally.failures <= MOST_EXCERPTS || tally.progress.is_first_forbidden(at);
        drop(tally);
        Ok(Some(CaseResult {
            verdict,
            cpu: judgement.run.cpu,
            memory: judgement.run.memory,
            evidence: (verdict != Verdict::Accepted && is_kept)
                .then(|| Box::new(evidence(&judge, texts, &judgement))),
            detail: judgement.detail,
        }))
    }
}

fn evidence(judge: &Judge, texts: &Texts, judgement: &Judgement) -> Evidence {
    let (comparison, run) = (&judge.comparison, &judgement.run);
    let answer = texts
        .answer
        .as_deref()
        .filter(|_| judgement.wrong_line.is_some());
    let diff = answer.and_then(|answer| {
        let difference = comparison.first_difference(answer, &run.stdout)?;
        Some(difference.excerpt(comparison, answer, &run.stdout))
    });
    let dialogue = judgement.feedback.dialogue.clone();
    let shows_output =
        judgement.verdict == Verdict::WrongAnswer && diff.is_none() && dialogue.is_none();
    // A package or a problem has settled how its outputs are compared.
    let is_open = comparison.dialect == Dialect::Own && judge.problem.is_none();
    let wrong_case = answer.and_then(|answer| {
        let problem = judge.problem.as_ref()?;
        problem.wrong_case(&texts.input, answer, judgement.wrong_line?)
    });
    Evidence {
        wrong_case,
        input: escape::lines(&texts.input, EXCERPT_LINES),
        diff: diff.unwrap_or_default(),
        output: shows_output.then(|| escape::lines(&run.stdout, EXCERPT_LINES)),
        dialogue,
        stderr: escape::lines(run.stderr.trim_ascii_end(), 6),
        looser: answer
            .filter(|_| is_open)
            .and_then(|answer| comparison.looser(answer, &run.stdout)),
    }
}
