use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::args::sources;
use super::session::{Session, SessionArgs};
use super::{Exit, watch};
use crate::engine::{BudgetOptions, SearchOptions};
use crate::fire::generate::Request;
use crate::fuzz::Job;
use crate::program::Built;
use crate::units::{Shard, Time};

/// Find, minimize and explain counterexamples
#[derive(clap::Args)]
#[command(mut_args = hide_map_flag, after_help = "\
For mazes, --scenario, --rows and more choose the maps. `firedrill gen --help` lists them.

Examples:
  firedrill fuzz main.cpp
  firedrill fuzz main.py -p soj1754 --first
  firedrill fuzz main.cpp --rows 1..20 --cols 1..20 --walls 30% --fire 3% --time 1m
  firedrill fuzz sol.cpp --generator gen.py --reference brute.cpp --validator valid.py
  firedrill fuzz sol.cpp --from tests")]
pub struct Args {
    /// Source files, executables, or folders of sources
    #[arg(value_name = "SOLUTION", required = true)]
    solutions: Vec<PathBuf>,
    /// Run this many cases for each solution
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroU64>,
    /// Search each solution for this long [default: about 10s, or 30s for Java and Python]
    #[arg(long, value_name = "TIME")]
    time: Option<Time>,
    /// Stop at each solution's first finding
    #[arg(long)]
    first: bool,
    /// Run again whenever a source, a header or one of your other programs is saved
    #[arg(long)]
    watch: bool,
    /// Run one of N disjoint parts of the search
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    session: SessionArgs,
    #[command(flatten)]
    maps: Request,
}

/// Most problems have no maps.
fn hide_map_flag(flag: clap::Arg) -> clap::Arg {
    match flag.get_help_heading() {
        Some("Maps") => flag.hide(true),
        _ => flag,
    }
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let request = self.maps.clone();
        ensure!(
            request.is_open() || self.session.judge.generator.is_none(),
            "map flags have no effect on --generator; put its own arguments after it, as in --generator \"gen.py 10 {{seed}}\""
        );
        let solutions = sources(&self.solutions)?;
        let mut session = Session::start(&self.session)?;
        session.options.request = request;
        session.options.search = SearchOptions {
            budget: BudgetOptions {
                cases: self.cases.map(NonZeroU64::get),
                time: self.time.map(|time| time.0),
            },
            first: self.first,
            shard: self.shard.unwrap_or_default(),
            ..session.options.search
        };
        let fuzz = |job: Job| {
            let has_inputs = job.judge.problem.is_some() || job.judge.has_generator();
            ensure!(
                has_inputs || matches!(job.built, Built::Failed(_)),
                "nothing makes the inputs; give --generator, or a spec or a statement with -p"
            );
            job.fuzz()
        };
        let once = || session.finish(&session.run(&solutions, fuzz)?);
        if self.watch {
            let problem = self.session.judge.problem.problem.iter().map(PathBuf::from);
            let watched = Vec::from_iter(
                solutions
                    .iter()
                    .cloned()
                    .chain(problem.filter(|path| path.is_file())),
            );
            watch::repeat(&session.console, &session.machine.builder, &watched, once)
        } else {
            once()
        }
    }
}
