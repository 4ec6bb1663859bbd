//! The words for the results of `test`, `diff` and `regen`, which every format shares.

use std::path::Path;

use crate::compare::{Comparison, DiffLine, Looser, Side};
use crate::escape;
use crate::exec::{self, Dialogue};
use crate::suite::{
    Arbiter, Basis, Breach, Case, Change, Evidence, FileDiff, MOST_TIMEOUTS, Mode, Regenerated,
    SolutionResult, SuiteResult, Terms,
};
use crate::units::counted;
use crate::verdict::Verdict;

pub fn name(case: &Case) -> String {
    escape::path(Path::new(&case.name))
}

/// How a solution did, in a few words.
pub fn outcome(suite: &SuiteResult, solution: &SolutionResult) -> String {
    if let Some(error) = &solution.error {
        let first_line = error.lines().next().unwrap_or_default();
        let how_far = if solution.deciding().is_some() {
            " to the end"
        } else {
            ""
        };
        return format!("not judged{how_far}: {}", first_line.trim_end_matches(':'));
    }
    let (run, failed) = (solution.cases.len(), solution.failures().count());
    let timeouts = solution
        .failures()
        .filter(|(_, case)| case.verdict == Verdict::TimeLimit)
        .count();
    let left = suite.cases.len() - run;
    let mut said = match solution.deciding().map(|(at, _)| name(&suite.cases[at])) {
        _ if solution.compile_error.is_some() => return "does not compile".to_owned(),
        None => format!("passes {}", counted(run, "case")),
        Some(case) if left > 0 && timeouts < MOST_TIMEOUTS && solution.passes() => {
            return format!("fails {case}, as expected; {left} not run");
        }
        Some(case) => format!("fails {failed} of {}, such as {case}", counted(run, "case")),
    };
    if left > 0 && timeouts >= MOST_TIMEOUTS {
        said += &format!("; {left} not run after {MOST_TIMEOUTS} timeouts");
    } else if left > 0 {
        said += &format!("; {left} not run");
    }
    match solution
        .breach
        .as_ref()
        .filter(|_| solution.expectation.is_some())
    {
        None => said,
        Some(_) if solution.must_pass_all() && failed > 0 => said + "; its folder expects AC",
        Some(&Breach::Forbidden(at)) => {
            let verdict = solution.cases[at].verdict;
            format!(
                "{said}; its {verdict} on {} is not permitted",
                name(&suite.cases[at])
            )
        }
        Some(Breach::Missing {
            required,
            scope: None,
        }) => format!("{said}; its folder expects {required}"),
        Some(Breach::Missing {
            required,
            scope: Some(scope),
        }) => {
            format!(
                "{said}; it must get {required} in {}",
                escape::visible(scope.as_bytes())
            )
        }
        Some(Breach::Unsaid(text)) => format!(
            "{said}; the checker never says `{}`",
            escape::clipped(text.as_bytes(), 80)
        ),
    }
}

/// What applies and where it comes from, each with a label.
pub fn terms(terms: &Terms) -> Vec<(&'static str, String)> {
    let (time, memory) = (&terms.time, &terms.memory);
    let mut limits = vec![
        format!("{:?} ({})", time.0, basis(&time.1)),
        format!("{} MB ({})", memory.0 >> 20, basis(&memory.1)),
    ];
    limits.extend(
        (terms.output.iter())
            .map(|(size, from)| format!("{} MB of output ({})", size >> 20, basis(from))),
    );
    let allowances = if terms.has_allowances {
        "more for Java, Python and the like"
    } else {
        "the same for every language"
    };
    let mut lines = vec![("limits", format!("{}; {allowances}", limits.join(", ")))];
    let program = |Arbiter {
                       name,
                       convention,
                       basis: from,
                   }: &Arbiter| {
        let convention = convention.map_or(String::new(), |known| {
            format!(", by the {} convention", known.name())
        });
        format!("{name}{convention} ({})", basis(from))
    };
    lines.extend(
        terms
            .interactor
            .iter()
            .map(|it| ("interactor", program(it))),
    );
    lines.extend(terms.checker.iter().map(|it| ("checker", program(it))));
    lines.extend((terms.comparisons.iter()).map(|(how, from)| {
        (
            "comparison",
            format!("{} ({})", comparison(how), basis(from)),
        )
    }));
    lines
}

fn basis(basis: &Basis) -> String {
    match basis {
        Basis::Flag => "a flag".to_owned(),
        Basis::File(path) => escape::path(path),
        Basis::Problem => "the problem's".to_owned(),
        Basis::Format => "the format's default".to_owned(),
        Basis::Default => "the default".to_owned(),
        Basis::Slowest {
            solution,
            time,
            factor,
        } => {
            format!(
                "{factor} × the {} ms of {}, rounded up",
                time.as_millis(),
                escape::path(solution)
            )
        }
    }
}

fn comparison(comparison: &Comparison) -> String {
    if comparison.exact {
        return "every byte".to_owned();
    }
    let mut parts = vec![
        if comparison.same_spaces {
            "tokens and whitespace"
        } else {
            "tokens"
        }
        .to_owned(),
    ];
    parts.extend(
        comparison
            .ignore_case
            .then(|| "in any letter case".to_owned()),
    );
    parts.extend(comparison.tolerance.map(|tolerance| {
        let bounds = match tolerance.as_either() {
            Some(error) => vec![("absolute or relative", Some(error))],
            None => vec![
                ("absolute", tolerance.absolute),
                ("relative", tolerance.relative),
            ],
        };
        let bounds = bounds
            .into_iter()
            .filter_map(|(kind, error)| Some(format!("{:e} {kind}", error?)));
        format!("numbers within {}", bounds.collect::<Vec<_>>().join(" or "))
    }));
    parts.join(", ")
}

pub fn hint(looser: Looser) -> String {
    match looser {
        Looser::IgnoreCase => {
            "only the letter case differs; if the judge allows that, give --ignore-case".to_owned()
        }
        Looser::Tolerance(error) => {
            format!("the numbers are close; if the judge allows that, give --tolerance {error:e}")
        }
    }
}

/// Each line's label, all of one width, such as `line 12  expected`.
pub fn diff_labels(lines: &[DiffLine]) -> Vec<String> {
    let digits = lines
        .iter()
        .map(|line| line.number.to_string().len())
        .max()
        .unwrap_or(0);
    let label = |line: &DiffLine| {
        let side = match line.side {
            Side::Both => "",
            Side::Expected => "expected",
            Side::Actual => "got",
        };
        format!("line {:<digits$}  {side:>8}", line.number)
    };
    lines.iter().map(label).collect()
}

/// Each line is behind a label and a bar, so none begins with someone else's text.
pub fn diff(lines: &[DiffLine]) -> String {
    let shown = diff_labels(lines).into_iter().zip(lines);
    shown
        .map(|(label, line)| format!("    {label} │ {}\n", line.text))
        .collect()
}

/// At most `most` lines, each with who said it. The middle is what is left out.
pub fn dialogue(dialogue: &Dialogue, most: usize) -> Vec<(&'static str, String)> {
    let kept: Vec<_> = dialogue.start.iter().chain(&dialogue.end).collect();
    let turn = |line: &&exec::Line| {
        let speaker = match line.from {
            exec::Side::Solution => "solution",
            exec::Side::Interactor => "interactor",
        };
        (speaker, escape::clipped(&line.text, 160))
    };
    if kept.is_empty() {
        return vec![("", "(nothing was said)".to_owned())];
    }
    if kept.len() <= most {
        return kept.iter().map(turn).collect();
    }
    let (head, tail) = (most / 3, kept.len() - (most - most / 3 - 1));
    let gap = (
        "",
        format!(
            "… {}",
            counted(dialogue.left_out + (tail - head) as u64, "more line")
        ),
    );
    (kept[..head].iter().map(turn))
        .chain([gap])
        .chain(kept[tail..].iter().map(turn))
        .collect()
}

/// Behind a label and a bar, so that no line begins with someone else's text.
fn block(title: &str, lines: &[String]) -> String {
    lines
        .iter()
        .map(|line| format!("    {title:>16} │ {line}\n"))
        .collect()
}

pub fn dialogue_text(all: &Dialogue) -> String {
    dialogue(all, 20)
        .into_iter()
        .map(|(speaker, text)| block(speaker, &[text]))
        .collect()
}

/// All of it as plain text.
pub fn evidence(evidence: &Evidence) -> String {
    [
        block("input", &evidence.input),
        diff(&evidence.diff),
        block("output", evidence.output.as_deref().unwrap_or_default()),
        evidence.dialogue.iter().map(dialogue_text).collect(),
        block("stderr", &evidence.stderr),
        evidence.looser.map(hint).unwrap_or_default(),
    ]
    .concat()
}

/// Such as `5 files: 3 same, 1 different, 1 missing`.
pub fn files_summary(files: &[FileDiff]) -> String {
    let kinds = [
        ("same", "same"),
        ("differs", "different"),
        ("missing", "missing"),
        ("extra", "extra"),
    ];
    let counts = kinds.into_iter().filter_map(|(name, word)| {
        let count = files
            .iter()
            .filter(|file| file.change.name() == name)
            .count();
        (count > 0).then(|| format!("{count} {word}"))
    });
    format!(
        "{}: {}",
        counted(files.len(), "file"),
        counts.collect::<Vec<_>>().join(", ")
    )
}

pub fn regen_summary(done: &Regenerated, mode: Mode) -> String {
    let count =
        |test: fn(&Change) -> bool| done.files.iter().filter(|file| test(&file.change)).count();
    let (changed, removed) = (
        count(|change| !change.is_same()),
        count(|change| matches!(change, Change::Extra)),
    );
    let state = match (changed, mode) {
        (0, _) => "up to date".to_owned(),
        (_, Mode::Check) => format!(
            "drift in {}; `firedrill regen` follows the recipe",
            counted(changed, "file")
        ),
        _ => format!(
            "{} written, {removed} removed",
            counted(changed - removed, "file")
        ),
    };
    format!("{}, {state}", counted(done.cases, "case"))
}
