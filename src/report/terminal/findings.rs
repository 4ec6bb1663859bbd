//! The events of `fuzz` and `shrink`, printed as they come.

use std::path::Path;
use std::sync::Mutex;
use std::time::Instant;

use super::console::{Console, height, width};
use super::finding::Card;
use crate::engine::{Coverage, Event, Finding, Outcome};
use crate::escape;
use crate::panel::{Panel, side_by_side};
use crate::problem::Problem;
use crate::report::finding_text;
use crate::style::{self, paint};
use crate::units::{counted, thousands};
use crate::verdict::Verdict;

/// Prints the work on one solution.
pub struct FuzzPrinter<'a> {
    console: &'a Console,
    problem: Option<&'a Problem>,
    seed: u64,
    /// The command that runs the solution on a saved counterexample again.
    replay: &'a (dyn Fn(&Path, Verdict) -> String + Sync),
    started: Instant,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    stage: &'static str,
    cases: u64,
    findings: usize,
}

impl<'a> FuzzPrinter<'a> {
    pub fn new(
        console: &'a Console,
        problem: Option<&'a Problem>,
        seed: u64,
        replay: &'a (dyn Fn(&Path, Verdict) -> String + Sync),
    ) -> Self {
        Self {
            console,
            problem,
            seed,
            replay,
            started: Instant::now(),
            progress: Mutex::default(),
        }
    }

    pub fn show(&self, event: Event) {
        let mut progress = self.progress.lock().unwrap();
        match event {
            Event::Started(outcome) => self.console.print(self.heading(outcome)),
            Event::Stage(stage) => progress.stage = stage,
            Event::Ran(cases, share) => {
                progress.cases += cases;
                self.console.fill(share);
            }
            Event::Fixed(path) => self.console.print(format!(
                "{} {}\n",
                paint(style::GOOD, "fixed:"),
                escape::path(path)
            )),
            Event::Note(note) => self.console.note(finding_text::note(note)),
            Event::Found(finding) => {
                progress.findings += 1;
                let card = Card {
                    finding,
                    maps: self.problem.and_then(Problem::maps),
                    replay: finding
                        .saved
                        .as_ref()
                        .map(|path| (self.replay)(path, finding.trial.verdict)),
                    width: width(),
                    height: height(),
                };
                self.console.print(card.text());
            }
            Event::Finished(outcome) => {
                self.console.rest();
                return self.console.print(summary(outcome));
            }
        }
        self.console.progress(|| {
            let Progress {
                stage,
                cases,
                findings,
            } = *progress;
            let rate = thousands((cases as f64 / self.started.elapsed().as_secs_f64()) as u64);
            format!(
                "{stage} · {} · {rate} a second · {}",
                counted(cases, "case"),
                counted(findings, "finding")
            )
        });
    }

    fn heading(&self, outcome: &Outcome) -> String {
        let mut parts = vec![paint(style::BOLD, escape::path(&outcome.path))];
        parts.extend(
            self.problem
                .map(|problem| escape::visible(problem.title().as_bytes())),
        );
        parts.extend(outcome.language.clone());
        parts.push(format!("seed {}", self.seed));
        parts.join(" · ") + "\n"
    }
}

fn summary(outcome: &Outcome) -> String {
    if let Some(message) = &outcome.compile_error {
        let message = side_by_side(
            vec![Panel::of_text("the compiler says", message.as_bytes(), 30)],
            width().max(170),
        );
        return format!(
            "{}  it does not compile\n\n{message}\n",
            style::verdict(Verdict::CompileError)
        );
    }
    let spent = format!(
        "in {}, {:.1} s",
        counted(outcome.cases(), "case"),
        outcome.elapsed.as_secs_f64()
    );
    let interrupted = if outcome.interrupted {
        ", interrupted"
    } else {
        ""
    };
    if !outcome.findings.is_empty() {
        let faults = paint(style::BAD, counted(outcome.findings.len(), "fault"));
        let advice = if outcome.stuck {
            ". The search ended there: fix it and run again."
        } else {
            ""
        };
        // The earlier ones may have left the screen.
        let names = match Vec::from_iter(outcome.findings.iter().map(Finding::name)) {
            names if names.len() > 1 => format!(": {}", names.join(", ")),
            _ => String::new(),
        };
        return format!("{faults} {spent}{interrupted}{names}{advice}\n");
    }
    let mut lines = vec![match outcome.verdict() {
        _ if outcome.interrupted => format!("No fault so far {spent}{interrupted}"),
        None if outcome.is_empty_shard => {
            return "No verdict: no case falls to this shard\n".to_owned();
        }
        None => return "No verdict: no case was run\n".to_owned(),
        Some(verdict) => {
            let missed = finding_text::missed(outcome).map(|missed| format!("; {missed}"));
            format!(
                "{}  no fault {spent}{}",
                style::verdict(verdict),
                missed.unwrap_or_default()
            )
        }
    }];
    let digits = thousands(outcome.cases()).len();
    lines.extend(outcome.coverage.iter().map(
        |Coverage {
             stage,
             cases,
             extent,
         }| {
            let colon = if extent.is_empty() { "" } else { ": " };
            paint(
                style::DIM,
                format_args!("    {:>digits$}  {stage}{colon}{extent}", thousands(*cases)),
            )
        },
    ));
    lines.join("\n") + "\n"
}
