//! Judging solutions on the cases of a suite.

use std::iter::repeat_n;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::{Context, Result};

use super::cases::{Loader, Texts};
use super::results::as_folder;
use super::{Case, CaseResult, SolutionResult, Suite, SuiteResult};
use crate::judge::Judge;
use crate::program::{Built, Program};
use crate::units::Shard;
use crate::verdict::Verdict;
use crate::{escape, interrupt, parallel};

/// After so many timeouts, a solution's further cases are not run.
pub const MOST_TIMEOUTS: usize = 2;
/// So many failures of a solution keep their diff and standard error.
const MOST_EXCERPTS: usize = 50;

/// The folders of solutions in a Kattis package.
pub(super) const FOLDERS: [(&str, Verdict); 4] = [
    ("accepted", Verdict::Accepted),
    ("wrong_answer", Verdict::WrongAnswer),
    ("time_limit_exceeded", Verdict::TimeLimit),
    ("run_time_error", Verdict::RuntimeError),
];

/// A solution to judge.
pub struct Submission {
    pub path: PathBuf,
    pub expected: Option<Verdict>,
}

impl Submission {
    /// A solution that is held to the verdict of the nearest folder above it that names one.
    pub fn held(path: PathBuf) -> Self {
        let whole = std::path::absolute(&path).unwrap_or_default();
        let promise = |folder: &Path| FOLDERS.iter().find(|(name, _)| folder.ends_with(name));
        let expected = whole
            .ancestors()
            .find_map(promise)
            .map(|&(_, verdict)| verdict);
        Self { path, expected }
    }
}

impl AsRef<Path> for Submission {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}

/// How long a solution is judged.
#[derive(Clone, Copy, PartialEq)]
pub enum Patience {
    /// Until it earns the fault that its folder promises, or has [`MOST_TIMEOUTS`].
    UntilSettled,
    /// Until it has [`MOST_TIMEOUTS`].
    UntilTimeouts,
    Endless,
}

/// Which runs to make.
pub struct Plan<'a> {
    pub judge: &'a Judge<'a>,
    pub suite: &'a Suite,
    pub shard: Shard,
    pub patience: Patience,
    /// Hears how many runs are done, of how many.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

/// How one solution is faring.
#[derive(Default)]
struct Tally {
    failures: AtomicUsize,
    /// The places of cases that count toward stopping, each once for every timeout that it is worth.
    strikes: Mutex<Vec<usize>>,
}

impl Tally {
    fn strikes(&self) -> MutexGuard<'_, Vec<usize>> {
        self.strikes.lock().expect("no worker panics")
    }

    /// Only earlier cases count, so that the results do not depend on which worker was first.
    fn is_out_by(&self, case: usize) -> bool {
        self.strikes()
            .iter()
            .filter(|&&struck| struck < case)
            .count()
            >= MOST_TIMEOUTS
    }
}

/// A case, in memory from its first run to its last.
#[derive(Default)]
struct Shelf {
    texts: Option<Arc<Texts>>,
    visits: usize,
}

impl Plan<'_> {
    pub fn run(&self, submissions: &[Submission]) -> Result<SuiteResult> {
        let builds = self.judge.machine.build(submissions)?;
        let (cases, loader) = (self.suite.part(self.shard), self.suite.loader(self.judge)?);
        let tallies: Vec<Tally> = builds.iter().map(|_| Tally::default()).collect();
        let shelves: Vec<Mutex<Shelf>> = cases.iter().map(|_| Mutex::default()).collect();
        // Case by case, so that each is read once and few are in memory at a time.
        let runs: Vec<usize> = (0..cases.len() * builds.len()).collect();
        let results = parallel::map(&runs, self.judge.machine.jobs, |&run| {
            interrupt::check()?;
            (self.progress)(run, runs.len());
            let (at, solution) = (run / builds.len(), run % builds.len());
            let (case, shelf, tally) = (cases[at], &shelves[at], &tallies[solution]);
            let result = match &builds[solution] {
                Built::Ready(program) if !tally.is_out_by(at) => {
                    let judged = fetch(&loader, case, shelf)
                        .and_then(|texts| self.judge_one(program, &texts, tally));
                    let result =
                        judged.with_context(|| format!("on case {}", escape::path(&case.input)))?;
                    tally.strikes().extend(repeat_n(
                        at,
                        self.strikes_for(&submissions[solution], result.verdict),
                    ));
                    Some(result)
                }
                _ => None,
            };
            let mut shelf = shelf.lock().expect("no worker panics");
            shelf.visits += 1;
            if shelf.visits == builds.len() {
                shelf.texts = None;
            }
            Ok(result)
        })?;

        let mut columns: Vec<Vec<_>> = builds.iter().map(|_| Vec::new()).collect();
        for (run, result) in results.into_iter().enumerate() {
            let (at, solution) = (run / builds.len(), run % builds.len());
            columns[solution].extend(result.filter(|_| !tallies[solution].is_out_by(at)));
        }
        let solutions =
            submissions
                .iter()
                .zip(builds)
                .zip(columns)
                .map(|((submission, built), column)| SolutionResult {
                    path: submission.path.clone(),
                    expected: submission.expected,
                    is_partial: !self.shard.is_whole(),
                    compile_error: match built {
                        Built::Failed(message) => Some(message),
                        Built::Ready(_) => None,
                    },
                    cases: column,
                });
        Ok(SuiteResult {
            folder: self.suite.folder.clone(),
            problem: self.judge.problem.clone(),
            solutions: solutions.collect(),
            cases: cases.into_iter().cloned().collect(),
        })
    }

    fn strikes_for(&self, submission: &Submission, verdict: Verdict) -> usize {
        let is_promised =
            verdict != Verdict::Accepted && submission.expected == Some(as_folder(verdict));
        match self.patience {
            Patience::Endless => 0,
            Patience::UntilSettled if is_promised => MOST_TIMEOUTS,
            _ => usize::from(verdict == Verdict::TimeLimit),
        }
    }

    fn judge_one(&self, program: &Program, texts: &Texts, tally: &Tally) -> Result<CaseResult> {
        let judgement = self
            .judge
            .judge(program, &texts.input, texts.answer.as_deref())?;
        let run = &judgement.run;
        let mut result = CaseResult {
            verdict: judgement.verdict,
            cpu: run.cpu,
            memory: run.memory,
            detail: judgement.detail,
            diff: Vec::new(),
            stderr: Vec::new(),
        };

        if result.verdict != Verdict::Accepted
            && tally.failures.fetch_add(1, Relaxed) < MOST_EXCERPTS
        {
            result.stderr = escape::lines(run.stderr.trim_ascii_end(), 6);
            let comparison = &self.judge.comparison;
            if let (Some(_), Some(answer)) = (judgement.wrong_line, &texts.answer)
                && let Some(difference) = comparison.first_difference(answer, &run.stdout)
            {
                result.diff = difference.excerpt(comparison, answer, &run.stdout);
            }
        }
        Ok(result)
    }
}

fn fetch(loader: &Loader, case: &Case, shelf: &Mutex<Shelf>) -> Result<Arc<Texts>> {
    let mut shelf = shelf.lock().expect("no worker panics");
    Ok(match &shelf.texts {
        Some(texts) => texts.clone(),
        None => shelf.texts.insert(Arc::new(loader.load(case)?)).clone(),
    })
}
