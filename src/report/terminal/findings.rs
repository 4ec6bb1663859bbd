//! The events of `fuzz` and `shrink`, printed as they come.

use std::path::Path;
use std::sync::Mutex;
use std::time::Instant;

use super::console::{Console, width};
use super::panel::{Panel, side_by_side};
use super::picture;
use super::style::{self, paint};
use crate::engine::{Coverage, Event, Finding, Outcome};
use crate::escape;
use crate::problem::Problem;
use crate::report::finding_text;
use crate::units::{counted, thousands};
use crate::verdict::Verdict;

/// An input with more cases than this is shown as text.
const MOST_PICTURES: usize = 3;
const MOST_LINES: usize = 12;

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
                self.console.print(self.finding(finding));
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

    fn finding(&self, finding: &Finding) -> String {
        let (width, explanation) = (width(), &finding.explanation);
        let (fact, verdict) = (
            finding_text::fact(finding),
            style::verdict(finding.trial.verdict),
        );
        let cause = explanation
            .cause
            .map(|cause| format!("{}: {}", paint(style::BOLD, cause), explanation.summary));
        let title = fact
            .clone()
            .or(cause.clone())
            .unwrap_or(finding_text::summary(finding));
        let mut heading = wrap(&format!("{verdict}  {title}"), "", width);
        if let Some((number, line)) = finding_text::source_line(finding) {
            heading += &format!(
                "\n    {} {line}",
                paint(style::DIM, format_args!("{number} │"))
            );
        }
        let mut blocks = vec![heading];
        blocks.extend(self.input(finding, width));

        let expected = finding.trial.expected.as_deref().unwrap_or_default();
        let is_short = |text: &[u8]| !text.trim_ascii().iter().any(u8::is_ascii_whitespace);
        let is_wrong_answer = finding.trial.verdict == Verdict::WrongAnswer;
        let mut panels = Vec::new();
        if is_wrong_answer
            && !(is_short(expected)
                && is_short(&finding.trial.output)
                && finding.trial.detail.starts_with("line 1: "))
        {
            panels.extend(
                finding
                    .trial
                    .expected
                    .as_ref()
                    .map(|text| Panel::of_text("expected", text, MOST_LINES)),
            );
            panels.push(Panel::of_text("got", &finding.trial.output, MOST_LINES));
        }
        // Where the crash is placed, its trace would only push the finding off the screen.
        let is_placed = finding
            .trial
            .crash
            .as_ref()
            .is_some_and(|crash| crash.place.is_some());
        let has_said = !finding.trial.stderr.trim_ascii().is_empty();
        if finding.trial.verdict == Verdict::RuntimeError && has_said && !is_placed {
            panels.push(Panel::of_text(
                "standard error",
                finding.trial.stderr.trim_ascii(),
                8,
            ));
        }
        let mut detail = finding.trial.detail.clone();
        if !panels.is_empty() {
            blocks.push(side_by_side(panels, width));
        } else if is_wrong_answer {
            detail = detail.replacen("line 1: ", "", 1);
        }
        if !is_wrong_answer && !expected.is_empty() && is_short(expected) {
            detail += &format!("; expected {}", escape::clipped(expected.trim_ascii(), 60));
        }

        let field = |label: &str, text: &str| {
            wrap(
                &format!("{}{text}", paint(style::DIM, format_args!("{label:<10}"))),
                "    ",
                width,
            )
        };
        let mut fields = vec![field("result", &paint(style::BOLD, detail))];
        fields.extend(
            cause
                .filter(|_| fact.is_some())
                .map(|cause| field("cause", &cause)),
        );
        let evidence = finding_text::evidence(finding).join(" ");
        fields.extend((!evidence.is_empty()).then(|| field("evidence", &evidence)));
        if !finding.assumes.is_empty() {
            let promises = escape::visible(finding.assumes.join(" · ").as_bytes());
            fields.push(field(
                "assumes",
                &format!("Wrong if this input is legal. Not checked: {promises}"),
            ));
        }
        fields.extend(explanation.hint.iter().map(|hint| field("hint", hint)));
        let seed = finding.generator_seed.map_or(String::new(), |seed| {
            format!("The shortest that the generator made (its seed {seed}). ")
        });
        fields.push(field("size", &(seed + &finding_text::smallness(finding))));
        if let Some(path) = &finding.saved {
            // These are not wrapped, so that they can be copied.
            let label = |label: &str| paint(style::DIM, format_args!("    {label:<10}"));
            fields.push(label("saved") + &escape::path(path));
            fields.extend(
                finding
                    .saved_original
                    .iter()
                    .map(|path| label("original") + &escape::path(path)),
            );
            fields.push(label("replay") + &(self.replay)(path, finding.trial.verdict));
        }
        blocks.push(fields.join("\n"));
        blocks.join("\n\n") + "\n"
    }

    fn input(&self, finding: &Finding, width: usize) -> Vec<String> {
        let drawn = self.problem.and_then(Problem::maps).and_then(|problem| {
            let maps = problem
                .read(&finding.trial.input)
                .ok()
                .filter(|maps| maps.len() <= MOST_PICTURES)?;
            let (opening, closing) = (problem.layout.opening(maps.len()), problem.layout.closing());
            let draw = |(case, map)| {
                let before = if case == 0 { &opening[..] } else { "" };
                picture::draw(
                    problem,
                    map,
                    [before, if case + 1 == maps.len() { &closing } else { "" }],
                    width,
                )
            };
            (problem.layout.write(&maps) == finding.trial.input)
                .then(|| maps.iter().enumerate().map(draw).collect())
        });
        drawn.unwrap_or_else(|| {
            vec![side_by_side(
                vec![Panel::of_text(
                    "input",
                    &finding.trial.input,
                    2 * MOST_LINES,
                )],
                width,
            )]
        })
    }
}

/// `text` after `indent`. Its further lines hang below a label, behind a mark that keeps someone
/// else's words from starting them.
fn wrap(text: &str, indent: &str, width: usize) -> String {
    let hanging = if indent.is_empty() {
        "    ".to_owned()
    } else {
        " ".repeat(indent.len() + 10)
    };
    let options = textwrap::Options::new(width)
        .initial_indent(indent)
        .subsequent_indent(&hanging);
    textwrap::fill(
        text,
        options.word_splitter(textwrap::WordSplitter::NoHyphenation),
    )
    .replace(&format!("\n{hanging}::"), &format!("\n{hanging}…::"))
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
        return format!("{faults} {spent}{interrupted}{advice}\n");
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
