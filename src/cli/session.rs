//! What `fuzz` and `shrink` have in common: build, choose the problem, run a job, report.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, bail};

use super::Exit;
use super::args::{JudgeArgs, ReportArgs};
use super::guess::Guesser;
use super::publish::PageArg;
use crate::engine::{Finding, Outcome, SearchOptions, Smallness};
use crate::escape::{self, shell_word};
use crate::fuzz::{self, Job, Options};
use crate::judge::{BrokenHelper, Judge, JudgeConfig, Machine};
use crate::problem::Problem;
use crate::program::Built;
use crate::report::checks::Checks;
use crate::report::terminal::{Console, FuzzPrinter};
use crate::report::{FuzzReport, html, json};
use crate::suite::{Package, RECIPE, Setup};
use crate::units::Time;
use crate::verdict::Verdict;
use crate::{parallel, rng, suite};

#[derive(clap::Args)]
pub struct SessionArgs {
    /// [default: drawn, and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Where counterexamples are saved, in a folder for each solution
    #[arg(long, value_name = "DIR", default_value = "counterexamples")]
    out: PathBuf,
    /// Also keep each counterexample in this suite, as a regression case
    #[arg(long, value_name = "SUITE")]
    add_to: Option<PathBuf>,
    /// Take the programs and limits that no flag gives from a folder with a recipe, or from a package
    #[arg(long, visible_alias = "suite", value_name = "SUITE")]
    from: Option<PathBuf>,
    /// The time to shrink each finding [default: 10s, or 20s for Java and Python]
    #[arg(long, value_name = "TIME")]
    shrink_time: Option<Time>,
    /// Start a new process for every run, in place of reusing warm ones
    #[arg(long)]
    cold: bool,
    #[command(flatten)]
    pub judge: JudgeArgs,
    #[command(flatten)]
    reports: ReportArgs,
    #[command(flatten)]
    page: PageArg,
}

pub struct Session<'a> {
    args: &'a SessionArgs,
    pub console: Console,
    pub machine: Machine,
    pub options: Options,
    /// The inputs are of the user's own making, so a problem counts only if `-p` names it.
    pub has_own_inputs: bool,
}

impl<'a> Session<'a> {
    pub fn start(args: &'a SessionArgs) -> Result<Self> {
        args.page.check()?;
        let console = args.reports.start()?;
        let options = Options {
            seed: args.seed.map_or_else(rng::draw_seed, Ok)?,
            search: SearchOptions {
                shrink_time: args.shrink_time.map(|time| time.0),
                ..SearchOptions::default()
            },
            out: args.out.clone(),
            cold: args.cold,
            ..Options::default()
        };
        let machine = args.judge.machine.start(&console)?;
        let machine = Machine {
            runner: machine.runner.with_rough_memory(),
            ..machine
        };
        Ok(Self {
            args,
            console,
            machine,
            options,
            has_own_inputs: args.judge.generator.is_some(),
        })
    }

    /// Does `work` on each of `solutions` in turn.
    pub fn run(
        &self,
        solutions: &[PathBuf],
        work: impl Fn(Job) -> Result<Outcome>,
    ) -> Result<FuzzReport> {
        let mut started = Instant::now();
        let given = self.args.judge.problem.given()?;
        self.console.progress(|| "building".to_owned());
        let from = self.source_of_settings(solutions, given.as_ref());
        let asked = self.args.judge.config(given.clone());
        let setup = from
            .as_deref()
            .map(|path| Setup::of(path, &self.machine, asked.clone()))
            .transpose()?;
        let mut config = setup.as_ref().map_or(asked, |setup| setup.config.clone());
        config
            .problem
            .take_if(|_| given.is_none() && !self.args.judge.problem.may_guess());
        let builds = self.build(solutions, &config)?;
        let guesser = Guesser {
            machine: &self.machine,
            console: &self.console,
            reference: self.args.judge.helpers().reference,
            suite: self.args.add_to.as_deref(),
        };
        let is_settled =
            self.has_own_inputs || self.args.from.is_some() || config.helpers.generator.is_some();
        let may_guess = !is_settled && self.args.judge.problem.may_guess();
        let problems = solutions
            .iter()
            .zip(&builds)
            .map(|(path, built)| match &given {
                None if may_guess => guesser.problem_of(path, built),
                _ => Ok(config.problem.clone()),
            });
        let problems = problems.collect::<Result<Vec<_>>>()?;

        let mut report = FuzzReport {
            seed: self.options.seed,
            comparison: config.comparison,
            solutions: Vec::new(),
        };
        for ((path, built), problem) in solutions.iter().zip(&builds).zip(problems) {
            let judge = Judge::new(
                &self.machine,
                JudgeConfig {
                    problem: problem.clone(),
                    ..config.clone()
                },
                Path::new(""),
            )?;
            if !judge.checks_answers() && matches!(built, Built::Ready(_)) {
                self.console
                    .note("without --reference, only crashes and timeouts can be found");
            }
            let add_to = self.args.add_to.as_deref();
            let kept_in = add_to
                .map(|suite| suite::folder_for_kept(suite, problem.as_ref()))
                .transpose()?;
            let flags = match &from {
                // A recipe's problem may be a file, which its id does not name.
                Some(path) => format!(
                    "{} --from {}",
                    self.args.judge.as_flags(None),
                    shell_word(&path.to_string_lossy())
                ),
                None => self.args.judge.as_flags(problem.as_ref()),
            };
            let replay =
                |saved: &Path, verdict| replay_command(path, saved, verdict, &judge) + &flags;
            let printer =
                FuzzPrinter::new(&self.console, problem.as_ref(), self.options.seed, &replay);
            let job = Job {
                judge: &judge,
                path,
                has_namesake: solutions
                    .iter()
                    .any(|other| other != path && other.file_stem() == path.file_stem()),
                built,
                started,
                options: &self.options,
                listener: &|event| printer.show(event),
            };
            let outcome = work(job).map_err(|error| self.keep_input_of(error))?;
            kept_in.map_or(Ok(()), |folder| self.keep(&outcome, &folder))?;
            started = Instant::now();
            let interrupted = outcome.interrupted;
            report.solutions.push((problem, outcome));
            if interrupted {
                break;
            }
        }
        Ok(report)
    }

    /// The recipe or the package that fills in what the flags leave open.
    fn source_of_settings(
        &self,
        solutions: &[PathBuf],
        given: Option<&Problem>,
    ) -> Option<PathBuf> {
        let with_recipe = self
            .args
            .add_to
            .clone()
            .filter(|suite| suite.join(RECIPE).is_file());
        // A built-in problem needs nothing of a package, and without inputs the problem is guessed.
        let needs_programs = given.map_or(self.has_own_inputs, |problem| !problem.is_solved());
        let package = Package::root_with(&solutions[0], "submissions").filter(|root| {
            needs_programs
                && solutions
                    .iter()
                    .all(|path| Package::root_with(path, "submissions").as_ref() == Some(root))
        });
        let found = with_recipe.or(package).filter(|_| self.args.from.is_none());
        if let Some(path) = &found {
            self.console.note(format!(
                "taking programs and limits from {}; flags override",
                escape::path(path)
            ));
        }
        self.args.from.clone().or(found)
    }

    /// Builds `solutions`, and beside them puts in the cache what the first search will ask for.
    /// Whatever goes wrong with that is reported when it does ask.
    fn build(&self, solutions: &[PathBuf], config: &JudgeConfig) -> Result<Vec<Built>> {
        let machine @ Machine {
            builder,
            runner,
            jobs,
            ..
        } = &self.machine;
        if *jobs == 1 {
            return machine.build(solutions);
        }
        let helpers = || drop(Judge::new(machine, config.clone(), Path::new("")));
        let sanitized = || {
            // A search of given maps has no stage for sanitizers, and needs them only for a finding.
            if solutions.len() < *jobs && self.options.request.is_open() {
                drop(builder.sanitized(runner, &solutions[0]));
            }
        };
        let ahead = || parallel::both(*jobs, helpers, sanitized);
        parallel::both(*jobs, ahead, || machine.build(solutions)).1
    }

    /// Writes the reports that were asked for.
    pub fn finish(&self, report: &FuzzReport) -> Result<Exit> {
        self.args.reports.publish(
            &self.console,
            || json::fuzz(report),
            || Checks::of_fuzz(report),
        )?;
        self.args
            .page
            .publish(|| html::fuzz(report, &report.comparison))?;
        let outcomes = || report.solutions.iter().map(|(_, outcome)| outcome);
        if let Some(error) = outcomes().find_map(|outcome| outcome.save_error.as_ref()) {
            bail!("{error}; --out names another folder");
        }
        if outcomes().any(|outcome| outcome.interrupted) {
            return Ok(Exit::Interrupted);
        }
        if outcomes().any(|outcome| outcome.verdict().is_none() && !outcome.is_empty_shard) {
            bail!("no case was run, and that is no pass; allow more --time");
        }
        let is_fault = |verdict| verdict != Verdict::Accepted;
        Ok(Exit::fault_if(
            outcomes().flat_map(Outcome::verdict).any(is_fault),
        ))
    }

    fn keep(&self, outcome: &Outcome, folder: &Path) -> Result<()> {
        // A file that fails only as it was saved is no legal case.
        let is_legal = |it: &&Finding| it.smallness != Smallness::Unchanged;
        for finding in outcome.findings.iter().filter(is_legal) {
            let for_interactor = finding.trial.dialogue.as_ref().map(|_| &[][..]);
            let Some(answer) = finding.trial.expected.as_deref().or(for_interactor) else {
                self.console
                    .note("a case needs its answer, so --add-to needs a --reference that gives it");
                continue;
            };
            let name = format!("regression-{}", finding.name());
            let path = fuzz::save_input(folder, &name, &finding.trial.input, Some(answer))?;
            self.console
                .note(format!("kept as {}", escape::path(&path)));
        }
        Ok(())
    }

    /// Saves the input on which one of the user's programs broke, and says where.
    fn keep_input_of(&self, error: anyhow::Error) -> anyhow::Error {
        let Some(broken) = error
            .downcast_ref::<BrokenHelper>()
            .filter(|broken| !broken.input.is_empty())
        else {
            return error;
        };
        match fuzz::save_input(
            &self.options.out,
            &format!("broken-{}", broken.role),
            &broken.input,
            None,
        ) {
            Ok(path) => anyhow::anyhow!("{error:#}\nThe input is saved as {}", escape::path(&path)),
            Err(unsaved) => anyhow::anyhow!("{error:#}\nThe input is lost: {unsaved:#}"),
        }
    }
}

fn replay_command(solution: &Path, saved: &Path, verdict: Verdict, judge: &Judge) -> String {
    let leave = if judge.has_answers() || judge.is_interactive() {
        ""
    } else {
        " --allow-missing-answers"
    };
    // `./` keeps a name with a leading dash from being read as a flag.
    let word = |path: &Path| match path.to_string_lossy() {
        dashed if dashed.starts_with('-') => shell_word(&format!("./{dashed}")),
        plain => shell_word(&plain),
    };
    // `test` makes no sanitized build, and does not start without a checker that is needed.
    match verdict == Verdict::Undefined || judge.compares_only().is_some() {
        true => format!("firedrill shrink {} {}", word(solution), word(saved)),
        false => format!(
            "firedrill test {} --suite {}{leave}",
            word(solution),
            word(saved)
        ),
    }
}
