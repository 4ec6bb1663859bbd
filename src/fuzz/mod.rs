//! The `fuzz` and `shrink` jobs: find a failure, make it small, and say why.
//!
//! `search` walks the stages of a `plan`. Each is run by `scan`, which stops at the first
//! failure. An `inquiry` turns that into a [`Finding`], and the scan goes on without the maps that
//! would only show the same fault again.

mod batch;
mod budget;
mod detect;
mod dispatch;
mod given;
mod inquiry;
mod known;
mod lab;
mod minimize;
mod observe;
mod oracle;
mod outcome;
mod plan;
mod proof;
mod saved;
mod scan;
mod search;
mod seeds;
mod writeup;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;

pub use self::detect::problem_answered_by;
use self::lab::Lab;
pub use self::outcome::{Coverage, Event, Finding, Outcome};
pub use self::saved::save_input;
use crate::fire::generate::Request;
use crate::interrupt::unless_interrupted;
use crate::judge::Judge;
use crate::program::Built;
use crate::units::Shard;

#[derive(Clone, Default)]
pub struct Options {
    pub seed: u64,
    /// The maps to run. If it is open, the search goes through all its stages.
    pub request: Request,
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    /// The time for shrinking each finding.
    pub shrink_time: Option<Duration>,
    /// Stop at the first finding.
    pub first: bool,
    pub shard: Shard,
    /// Counterexamples go in a folder for each solution under this one.
    pub out: PathBuf,
}

pub type Listener<'a> = &'a (dyn Fn(Event) + Sync);

/// One solution, with all that it takes to try it.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub judge: &'a Judge<'a>,
    pub path: &'a Path,
    pub built: &'a Built,
    pub options: &'a Options,
    pub listener: Listener<'a>,
}

impl Job<'_> {
    /// Searches for faults. After Ctrl-C, the outcome holds what was found until then.
    pub fn fuzz(self) -> Result<Outcome> {
        self.run(|lab, outcome| search::search(self, lab, outcome))
    }

    /// Minimizes and explains the failure, if there is one, on an `input` that the user brings.
    pub fn shrink(self, input: &[u8]) -> Result<Outcome> {
        self.run(|lab, outcome| given::examine(self, lab, input, outcome))
    }

    fn run(self, work: impl FnOnce(&Lab, &mut Outcome) -> Result<()>) -> Result<Outcome> {
        let started = Instant::now();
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
                let lab = Lab::new(self.judge, program.clone());
                outcome.interrupted = unless_interrupted(work(&lab, &mut outcome))?.is_none();
                outcome.runs = lab.runs();
            }
        }
        outcome.elapsed = started.elapsed();
        (self.listener)(Event::Finished(&outcome));
        Ok(outcome)
    }

    /// Saves `finding`, tells the listener, and adds it to `outcome`.
    fn report(self, mut finding: Finding, outcome: &mut Outcome) {
        match saved::save(&self.folder(), &finding) {
            Ok(path) => finding.saved = Some(path),
            Err(error) => outcome.save_error = Some(format!("{error:#}")),
        }
        (self.listener)(Event::Found(&finding));
        outcome.findings.push(finding);
    }

    fn note(self, note: String, outcome: &mut Outcome) {
        if !outcome.notes.contains(&note) {
            (self.listener)(Event::Note(&note));
            outcome.notes.push(note);
        }
    }

    /// Where this solution's counterexamples are kept.
    fn folder(self) -> PathBuf {
        self.options
            .out
            .join(self.path.file_stem().unwrap_or(self.path.as_os_str()))
    }
}
