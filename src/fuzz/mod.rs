//! The `fuzz` and `shrink` jobs: the engine, put to work on a real program and a kind of input.

mod generator;
mod guess;
mod odd_answers;
mod preflight;
mod reference;
mod saved;
mod shrink_input;
mod target;
mod text;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use self::generator::Generator;
pub use self::guess::problems_solved_by;
pub use self::reference::reference;
use self::saved::SavedFolder;
pub use self::saved::save_input;
use self::target::{ProgramTarget, RealClock};
use self::text::{NoCauses, TextDomain};
use crate::engine::{
    Diagnoser, Domain, Event, Finding, Mode, Note, Observer, Outcome, Plan, Search, SearchOptions,
    Smallness, Target, Tester,
};
use crate::escape;
use crate::fire::diagnose::MapDiagnoser;
use crate::fire::domain::MapDomain;
use crate::fire::generate::Request;
use crate::interrupt::unless_interrupted;
use crate::judge::Judge;
use crate::problem::{NO_MAPS, Problem};
use crate::program::{Built, Program};
use crate::spec::{SpecDiagnoser, SpecDomain};
use crate::units::counted;

#[derive(Clone, Default)]
pub struct Options {
    pub seed: u64,
    pub search: SearchOptions,
    /// The maps to run. If it is open, the search goes through all its stages.
    pub request: Request,
    /// Counterexamples go in a folder for each solution under this one.
    pub out: PathBuf,
    /// Every run gets a new process.
    pub cold: bool,
}

/// One solution, with all that it takes to try it.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub judge: &'a Judge<'a>,
    pub path: &'a Path,
    /// Another solution of this command has a file of the same name.
    pub has_namesake: bool,
    pub built: &'a Built,
    /// Since when the user has been waiting for it.
    pub started: Instant,
    pub options: &'a Options,
    pub listener: &'a (dyn Fn(Event) + Sync),
}

#[derive(Clone, Copy)]
enum Task<'a> {
    Fuzz,
    /// Examine this input of the user's.
    Shrink(&'a [u8]),
}

impl Job<'_> {
    /// Searches for faults. After Ctrl-C, the outcome holds what was found until then.
    pub fn fuzz(self) -> Result<Outcome> {
        self.run(Task::Fuzz)
    }

    /// Minimizes and explains the failure, if there is one, on an `input` that the user brings.
    pub fn shrink(self, input: &[u8]) -> Result<Outcome> {
        self.run(Task::Shrink(input))
    }

    fn run(self, task: Task) -> Result<Outcome> {
        let mut outcome = Outcome {
            path: self.path.to_owned(),
            ..Outcome::default()
        };
        match self.built {
            Built::Failed(message) => {
                (self.listener)(Event::Started(&outcome));
                outcome.compile_error = Some(message.clone());
            }
            Built::Ready(program) => {
                outcome.language = Some(program.language().to_owned());
                (self.listener)(Event::Started(&outcome));
                let least_mode = if self.options.cold {
                    Mode::Cold
                } else {
                    Mode::Screen
                };
                let mut target =
                    ProgramTarget::new(self.judge, self.path, program.clone(), least_mode);
                if let Task::Shrink(input) = task {
                    target.take_as_legal(input);
                }
                let worked = self.choose_domain(task, &target, &mut outcome);
                outcome.interrupted = unless_interrupted(worked)?.is_none();
                if outcome.findings.is_empty() && !outcome.interrupted {
                    let searched = || {
                        format!(
                            "no fault showed in {}, but that is no pass",
                            counted(outcome.cases(), "case")
                        )
                    };
                    self.judge
                        .require_what_the_spec_needs()
                        .with_context(searched)?;
                }
                (outcome.runs, outcome.warm_runs) = (target.runs(), target.warm_runs());
                for note in target.remarks().map(Note::Remark) {
                    (self.listener)(Event::Note(&note));
                    outcome.notes.push(note);
                }
            }
        }
        outcome.elapsed = self.started.elapsed();
        (self.listener)(Event::Finished(&outcome));
        Ok(outcome)
    }

    /// To add a kind of input, add an arm here.
    fn choose_domain(
        self,
        task: Task,
        target: &ProgramTarget,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let Self { judge, options, .. } = self;
        let screening = target.judge_in(Mode::Screen);
        // A warm run is quicker, but only a cold one may be blamed.
        preflight::check_samples(screening).or_else(|_| preflight::check_samples(judge))?;
        let generator = judge
            .has_generator()
            .then(|| Generator::new(screening, options.seed));
        let mut work = Work {
            job: self,
            task,
            target,
            program: &target.program,
            generator: generator.as_ref(),
            remark: None,
        };
        match &judge.problem {
            Some(Problem::Spec(spec)) => {
                ensure!(options.request.is_open(), NO_MAPS);
                let mut domain = SpecDomain::new(spec, reference(screening))?;
                // Nothing tells where one case's answer ends and the next begins.
                if matches!(task, Task::Fuzz) && judge.compares_only().is_some() {
                    domain.keep_cases_apart();
                }
                work.remark = judge.compares_only().map(|line| format!(
                    "several answers may be right, so without --checker only crashes, limits and a wrong `{}` can be found",
                    escape::visible(line.as_bytes())
                ));
                work.on(&domain, &mut SpecDiagnoser::new(&domain), outcome)
            }
            Some(Problem::Maps(problem)) => {
                let maps = MapDomain::new(problem, &options.request, judge.has_reference())?;
                work.remark = maps.asked_for.as_ref().and_then(|asked| asked.remark());
                let mut diagnoser = MapDiagnoser::new(problem, options.seed, judge.has_validator());
                work.on(&maps, &mut diagnoser, outcome)
            }
            None => work.on(
                &TextDomain::new(screening, work.generator),
                &mut NoCauses,
                outcome,
            ),
        }
    }
}

/// What is the same for every kind of input.
struct Work<'a> {
    job: Job<'a>,
    task: Task<'a>,
    target: &'a dyn Target,
    program: &'a Program,
    generator: Option<&'a Generator<'a>>,
    /// Something that the user should know about the inputs.
    remark: Option<String>,
}

impl Work<'_> {
    fn on<D: Domain>(
        &self,
        domain: &D,
        diagnoser: &mut dyn Diagnoser<D>,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let Job { judge, options, .. } = self.job;
        let tester = Tester {
            domain,
            target: self.target,
            clock: &RealClock::new(&judge.machine.runner),
            jobs: judge.machine.jobs,
            checks_output: true,
        };
        let keeper = Keeper {
            job: self.job,
            program: self.program,
            folder: SavedFolder::of(self.job.path, &options.out),
        };
        let mut search = Search::new(tester, diagnoser, options.search, &keeper, outcome);
        search.remark(self.remark.clone());
        let Task::Shrink(input) = self.task else {
            return self.fuzz(tester, &keeper.folder, &mut search);
        };
        shrink_input::examine(judge, tester, input, &mut search)
    }

    fn fuzz<D: Domain>(
        &self,
        tester: Tester<D>,
        saved: &SavedFolder,
        search: &mut Search<D>,
    ) -> Result<()> {
        let Job { judge, options, .. } = self.job;
        let plan: &Plan<D::Case> = &|round| match self.generator {
            Some(_) if round > 0 => Ok(Vec::new()),
            Some(generator) => Ok(generator.stages(tester.domain)),
            None => tester.domain.stages(options.seed, round),
        };
        if let Some(generator) = self.generator {
            search.remark(generator.ignores_seed()?);
        }
        preflight::check_helpers(judge, tester, plan)?;
        if options.request.is_open() {
            saved.replay(judge, tester, plan, self.job.has_namesake, search)?;
        }
        let ended = if search.is_over() {
            Ok(())
        } else {
            search.run(plan)
        };
        search.remark(self.generator.and_then(Generator::repeats));
        search.remark(tester.domain.left_out());
        ended
    }
}

/// Passes events on, and saves each finding first.
struct Keeper<'a> {
    job: Job<'a>,
    program: &'a Program,
    folder: SavedFolder,
}

impl Observer for Keeper<'_> {
    fn event(&self, event: Event) {
        (self.job.listener)(event);
    }

    fn keep(&self, finding: &mut Finding) -> Result<()> {
        let judge = self.job.judge;
        finding.warnings = self.program.warnings();
        // A warm generator made the input, and the seed is to make it again in a cold one.
        let remakes = |&seed: &u64| {
            !judge
                .generate(seed)
                .is_ok_and(|input| input != finding.trial.input)
        };
        finding.generator_seed = finding.generator_seed.filter(remakes);
        if judge.has_validator() {
            finding.assumes.clear();
        }
        if finding.smallness == Smallness::Unchanged {
            return Ok(());
        } else if judge.problem.is_none() && !judge.has_validator() && finding.assumes.is_empty() {
            finding.smallness = Smallness::NoValidator;
        }
        self.folder.save(finding)
    }
}
