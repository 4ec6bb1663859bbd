use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Exit;
use super::args::{JudgeArgs, ReportArgs, named_by};
use super::publish::PageArg;
use crate::escape;
use crate::judge::JudgeConfig;
use crate::problem::Problem;
use crate::report::checks::Checks;
use crate::report::terminal::{Console, verdicts};
use crate::report::{html, suite_json};
use crate::suite::{
    Package, Patience, Plan, Setup, Solution, Suite, TestReport, Unpacked, cph_file_of,
};
use crate::units::Shard;

/// Judge solutions on a folder of cases, or a package's own submissions on its data
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  firedrill test main.cpp --suite tests
  firedrill test solutions
  firedrill test path/to/package
  firedrill test main.py --suite data --checker check.cpp --junit report.xml")]
pub struct Args {
    /// Sources, executables, folders of sources, or Kattis and DOMjudge packages. In a folder, those
    /// under accepted/, wrong_answer/, time_limit_exceeded/ and so on must get that verdict
    #[arg(value_name = "SOLUTION", required = true)]
    solutions: Vec<PathBuf>,
    /// A folder or a zip of cases, or a package [default: cases/PROBLEM, test, data or tests]
    #[arg(long, value_name = "DIR")]
    suite: Option<PathBuf>,
    /// Take the programs and limits of this other folder with a recipe, or package, as `fuzz` does
    #[arg(long, value_name = "SUITE")]
    from: Option<PathBuf>,
    /// With --generator, judge on its inputs for seeds 1 to N
    #[arg(long, value_name = "N", default_value = "100", requires = "generator", value_parser = clap::value_parser!(u64).range(1..=100_000))]
    cases: u64,
    /// Run one of N disjoint parts of the work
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
    solutions: Vec<Solution>,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        self.page.check()?;
        let console = self.reports.start()?;
        let given = self.judge.problem.given()?;
        let machine = self.judge.machine.start(&console)?;
        let named = self
            .solutions
            .iter()
            .map(|path| Unpacked::of(path))
            .collect::<Result<Vec<_>>>()?;
        let suite = self.suite.as_deref().map(Unpacked::of).transpose()?;
        let shown = |path: &mut PathBuf| {
            named
                .iter()
                .chain(&suite)
                .for_each(|zip| *path = zip.shown(path))
        };

        let groups = self.groups(&console, &named, suite.as_ref(), given.as_ref())?;
        let suites = groups
            .iter()
            .map(|group| self.open(group.suite.as_deref()))
            .collect::<Result<Vec<_>>>()?;
        let flags = self.judge.config(given.clone());
        let setup = self
            .from
            .as_deref()
            .map(|path| Setup::of(path, &machine, flags.clone()))
            .transpose()?;
        let mut common = setup.as_ref().map_or(flags, |setup| setup.config.clone());
        common.helpers.generator = self.judge.helpers().generator;
        let mut report = TestReport::default();
        for (group, suite) in groups.iter().zip(&suites) {
            suite.notes.iter().for_each(|note| console.note(note));
            console.progress(|| "building".to_owned());
            let mut asked = common.clone();
            if self.judge.problem.may_guess() && setup.is_none() {
                asked.problem = guess_problem(&asked, suite, &group.solutions);
            }
            let plan = Plan {
                machine: &machine,
                suite,
                asked,
                shard: self.shard.unwrap_or_default(),
                patience: self.patience(),
                allows_missing_answers: self.allow_missing_answers,
                progress: &|done, all| {
                    console.progress(|| format!("{done} of {all} runs"));
                    console.fill(done as f64 / all as f64);
                },
            };
            let judged = plan.run(&group.solutions)?;
            console.rest();
            judged.notes.iter().for_each(|note| console.note(note));
            for mut result in judged.results {
                shown(&mut result.folder);
                result
                    .solutions
                    .iter_mut()
                    .for_each(|solution| shown(&mut solution.path));
                verdicts::print_suite(&console, &result, self.matrix);
                report.suites.push(result);
            }
        }
        if let Some(shard) = self.shard.filter(|_| report.suites.is_empty()) {
            console.note(format!("shard {shard} is empty, so nothing was judged"));
        }
        verdicts::print_summary(&console, &report);
        self.reports.publish(
            &console,
            || suite_json::test(&report),
            || Checks::of_test(&report),
        )?;
        self.page.publish(|| html::test(&report))?;
        Ok(match report.unjudged() {
            0 => Exit::fault_if(!report.passes()),
            _ => Exit::Trouble,
        })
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

    fn groups(
        &self,
        console: &Console,
        named: &[Unpacked],
        suite: Option<&Unpacked>,
        given: Option<&Problem>,
    ) -> Result<Vec<Group>> {
        let mut groups: Vec<Group> = Vec::new();
        for argument in named {
            let found = Solution::find(&argument.path)?;
            found.notes.iter().for_each(|note| console.note(note));
            for solution in found.solutions {
                let path = &solution.source.path;
                let suite = match (suite, Package::root_with(path, "submissions")) {
                    (Some(suite), _) => Some(suite.path.clone()),
                    (_, Some(package)) => Some(package),
                    _ if self.judge.generator.is_some() => None,
                    _ => Some(usual_suite(
                        path,
                        given.cloned().or_else(|| named_by(path)).as_ref(),
                    )?),
                };
                match groups.iter_mut().find(|group| group.suite == suite) {
                    Some(group) => group.solutions.push(solution),
                    None => groups.push(Group {
                        suite,
                        solutions: vec![solution],
                    }),
                }
            }
        }
        Ok(groups)
    }
}

/// The one problem that the paths name and the suite's inputs bear out.
fn guess_problem(asked: &JudgeConfig, suite: &Suite, solutions: &[Solution]) -> Option<Problem> {
    // The user's own programs may be for any problem, whatever a folder is called.
    if suite.describes_itself() || !asked.helpers.is_empty() {
        return None;
    }
    let fits = |problem: &Problem| suite.fits(problem);
    named_by(&suite.folder).filter(fits).or_else(|| {
        let mut named: Vec<_> = solutions
            .iter()
            .filter_map(|it| named_by(&it.source.path))
            .collect();
        named.sort_by(|a, b| a.id().cmp(b.id()));
        named.dedup_by(|a, b| a.id() == b.id());
        named.retain(fits);
        named.pop().filter(|_| named.is_empty())
    })
}

/// `cases/PROBLEM` here or above `solution`, or else where other tools keep cases.
fn usual_suite(solution: &Path, problem: Option<&Problem>) -> Result<PathBuf> {
    let whole = std::path::absolute(solution)?;
    let above = [Path::new("")]
        .into_iter()
        .chain(solution.ancestors())
        .chain(whole.ancestors());
    let ours = above.filter_map(|folder| Some(folder.join("cases").join(problem?.id())));
    let folder = ours
        .chain(["test", "data"].map(PathBuf::from))
        .find(|folder| folder.is_dir());
    let found = folder
        .or_else(|| cph_file_of(solution))
        .or(Some("tests".into()).filter(|folder: &PathBuf| folder.is_dir()));
    found.with_context(|| {
        let id = problem.map_or("PROBLEM".to_owned(), |problem| escape::visible(problem.id().as_bytes()));
        format!(
            "found no cases for {} in cases/{id}, test, data or tests. Name their folder with --suite, or make one with \
             `firedrill init -p {id}`",
            escape::path(solution)
        )
    })
}
