use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Exit;
use super::args::{JudgeArgs, ReportArgs, named_by, sources};
use super::publish::PageArg;
use crate::escape;
use crate::fire::problem::MapProblem;
use crate::judge::Judge;
use crate::report::checks::Checks;
use crate::report::terminal::verdicts;
use crate::report::{html, suite_json};
use crate::suite::{Patience, Plan, Submission, Suite, TestReport};
use crate::units::Shard;

/// Judge solutions, or folders of them, on a folder of cases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  firedrill test main.cpp --suite tests
  firedrill test solutions
  firedrill test main.py --suite data --checker check.cpp --junit report.xml")]
pub struct Args {
    /// Sources, executables, or folders of sources. In a folder, those under accepted/,
    /// wrong_answer/, time_limit_exceeded/ and run_time_error/ must get that verdict
    #[arg(value_name = "SOLUTION", required = true)]
    solutions: Vec<PathBuf>,
    /// A folder of NAME.in with NAME.ans or NAME.out [default: cases/PROBLEM, test or data]
    #[arg(long, value_name = "DIR")]
    suite: Option<PathBuf>,
    /// With --generator, judge on its inputs for seeds 1 to N
    #[arg(long, value_name = "N", default_value = "100", requires = "generator", value_parser = clap::value_parser!(u64).range(1..=100_000))]
    cases: u64,
    /// Run one of N disjoint parts of the cases
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Show which case kills which solution
    #[arg(long)]
    matrix: bool,
    /// Run every case, even after two timeouts or the fault that a folder promises
    #[arg(long)]
    run_all: bool,
    /// Look only for crashes and timeouts on an input that has no answer
    #[arg(long)]
    allow_missing_answers: bool,
    #[command(flatten)]
    judge: JudgeArgs,
    #[command(flatten)]
    reports: ReportArgs,
    #[command(flatten)]
    page: PageArg,
}

/// The solutions that are judged alike.
struct Group {
    /// Absent if the generator makes all the cases.
    suite: Option<PathBuf>,
    /// The problem that the solutions' paths name.
    named: Option<MapProblem>,
    submissions: Vec<Submission>,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        self.page.check()?;
        let console = self.reports.start()?;
        let given = self.judge.problem.given()?;
        let groups = self.groups(given.as_ref())?;
        let suites = groups
            .iter()
            .map(|group| self.open(group.suite.as_deref()))
            .collect::<Result<Vec<_>>>()?;
        let machine = self.judge.machine.start(&console)?;
        let mut report = TestReport::default();
        for (group, suite) in groups.into_iter().zip(&suites) {
            console.progress(|| "building".to_owned());
            let mut config = suite.config(self.judge.config(given.clone()))?;
            // The user's own programs may be for any problem, whatever a folder is called.
            if !suite.has_recipe()
                && config
                    .helpers
                    .by_role()
                    .iter()
                    .all(|(_, line)| line.is_none())
            {
                config.problem = config
                    .problem
                    .or_else(|| named_by(&suite.folder))
                    .or(group.named);
            }
            let judge = Judge::new(&machine, config, Path::new(""))?;
            if !self.allow_missing_answers {
                suite.require_answers(&judge)?;
            }
            let plan = Plan {
                judge: &judge,
                suite,
                shard: self.shard.unwrap_or_default(),
                patience: self.patience(),
                progress: &|done, all| {
                    console.progress(|| format!("{done} of {all} runs"));
                    console.fill(done as f64 / all as f64);
                },
            };
            let result = plan.run(&group.submissions)?;
            console.rest();
            verdicts::print_suite(&console, &result, self.matrix);
            report.suites.push(result);
        }
        verdicts::print_summary(&console, &report);
        self.reports.publish(
            &console,
            || suite_json::test(&report),
            || Checks::of_test(&report),
        )?;
        self.page.publish(|| html::test(&report))?;
        Ok(Exit::fault_if(!report.passes()))
    }

    fn patience(&self) -> Patience {
        match (self.run_all, self.matrix || self.page.html.is_some()) {
            (true, _) => Patience::Endless,
            (_, true) => Patience::UntilTimeouts,
            _ => Patience::UntilSettled,
        }
    }

    fn open(&self, path: Option<&Path>) -> Result<Suite> {
        let mut suite = path.map(Suite::open).transpose()?.unwrap_or_default();
        if self.judge.generator.is_some() {
            suite.add_seeds(self.cases);
        }
        Ok(suite)
    }

    fn groups(&self, given: Option<&MapProblem>) -> Result<Vec<Group>> {
        let mut groups: Vec<Group> = Vec::new();
        for argument in &self.solutions {
            for path in sources(std::slice::from_ref(argument))? {
                let named = given.cloned().or_else(|| named_by(&path));
                let suite = match &self.suite {
                    None if self.judge.generator.is_none() => {
                        Some(usual_suite(&path, named.as_ref())?)
                    }
                    given => given.clone(),
                };
                let submission = if argument.is_dir() {
                    Submission::held(path)
                } else {
                    Submission {
                        path,
                        expected: None,
                    }
                };
                match groups.iter_mut().find(|group| group.suite == suite) {
                    Some(group) => group.submissions.push(submission),
                    None => groups.push(Group {
                        suite,
                        named,
                        submissions: vec![submission],
                    }),
                }
            }
        }
        Ok(groups)
    }
}

/// `cases/PROBLEM` here or above `solution`, or else the folder that oj or a Kattis package has.
fn usual_suite(solution: &Path, problem: Option<&MapProblem>) -> Result<PathBuf> {
    let whole = std::path::absolute(solution)?;
    let above = [Path::new("")]
        .into_iter()
        .chain(solution.ancestors())
        .chain(whole.ancestors());
    let ours = above.filter_map(|folder| Some(folder.join("cases").join(&problem?.id)));
    ours.chain(["test", "data"].map(PathBuf::from)).find(|folder| folder.is_dir()).with_context(|| {
        let id = problem.map_or("PROBLEM".to_owned(), |problem| escape::visible(problem.id.as_bytes()));
        format!(
            "found no cases for {} in cases/{id}, test or data. Name their folder with --suite, or make one with \
             `firedrill init -p {id}`",
            escape::path(solution)
        )
    })
}
