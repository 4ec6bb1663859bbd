//! The words for what a search reports, shared by every format.

use crate::engine::{Fact, Finding, Note, Outcome, Smallness};
use crate::program::Place;
use crate::units::counted;
use crate::{escape, files};

const SOURCE_LINE_BYTES: usize = 160;

/// What the program, a sanitizer or the compiler said, such as "IndexError at main.py:7".
pub fn fact(finding: &Finding) -> Option<String> {
    match (&finding.crash, warning_place(finding)) {
        (Some(crash), warned) => Some(match crash.place.as_ref().or(warned) {
            Some(place) if crash.place.is_some() => format!("{} at {place}", crash.kind),
            Some(place) => format!("{}, and the compiler warns at {place}", crash.kind),
            None => crash.kind.clone(),
        }),
        (None, Some(place)) => Some(format!(
            "{}, and the compiler warns at {place}",
            finding.trial.verdict.name()
        )),
        (None, None) => None,
    }
}

/// A warning leads only where nothing else says why.
fn warning_place(finding: &Finding) -> Option<&Place> {
    let warning = finding
        .warnings
        .first()
        .filter(|_| finding.explanation.cause.is_none());
    warning.map(|warning| &warning.place)
}

/// Facts first, and then what was inferred.
pub fn summary(finding: &Finding) -> String {
    let inferred = Some(finding.explanation.summary.clone()).filter(|summary| !summary.is_empty());
    match (fact(finding), inferred) {
        (Some(fact), Some(inferred)) => format!("{fact}; {inferred}"),
        (fact, inferred) => fact
            .or(inferred)
            .unwrap_or(finding.trial.verdict.name().to_owned()),
    }
}

/// The number and the text of the line that [`fact`] names.
pub fn source_line(finding: &Finding) -> Option<(u32, String)> {
    let crashed = finding
        .crash
        .as_ref()
        .and_then(|crash| crash.place.as_ref());
    let place = crashed.or(warning_place(finding))?;
    let source = files::read(&place.file).ok()?;
    let line = source
        .split(|&byte| byte == b'\n')
        .nth(place.line.checked_sub(1)? as usize)?;
    Some((
        place.line,
        escape::clipped(line.trim_ascii(), SOURCE_LINE_BYTES),
    ))
}

pub fn evidence(finding: &Finding) -> Vec<String> {
    let report = finding
        .crash
        .as_ref()
        .filter(|&crash| crash.undefined && finding.trial.crash.as_ref() != Some(crash));
    let report = report.map(|report| format!("With sanitizers: {report}."));
    let warnings = finding.warnings.iter().take(3);
    let facts = finding.facts.iter().map(|fact| match *fact {
        Fact::FailsSample => "It fails the statement's sample too.".to_owned(),
        Fact::EachPassesAlone(cases) => {
            format!("Each of these {cases} cases passes in a file of its own.")
        }
        Fact::Varies => "Two runs on one input gave different results.".to_owned(),
        Fact::HelperBroke(inputs) => format!(
            "Your reference, checker or validator broke on {}, so look at it too.",
            counted(inputs, "smaller input")
        ),
    });
    let original = finding
        .original
        .iter()
        .filter(|larger| larger.verdict != finding.trial.verdict);
    report
        .into_iter()
        .chain(original.map(|larger| {
            format!(
                "Without sanitizers, a larger input gives {}.",
                larger.verdict
            )
        }))
        .chain(warnings.map(|warning| format!("The compiler warns: {warning}.")))
        .chain(finding.explanation.evidence.iter().cloned())
        .chain(facts)
        .collect()
}

pub fn smallness(finding: &Finding) -> String {
    let kind = &finding.kind_of_input;
    match finding.smallness {
        Smallness::Proven => return format!("No smaller {kind} fails this way."),
        Smallness::Screened => {
            return format!("No smaller {kind} failed this way, when run many to a file.");
        }
        Smallness::Shrunk => "Shrunk as far as it goes; not every smaller input was tried.",
        Smallness::OutOfTime => {
            "A smaller input may fail: shrinking ran out of time (--shrink-time)."
        }
        Smallness::Interrupted => "A smaller input may fail: shrinking was interrupted.",
        Smallness::NoValidator => {
            "No smaller input that is known to be legal failed. With --validator, more are tried."
        }
        Smallness::Unchanged => "This is your file, unchanged.",
    }
    .to_owned()
}

pub fn note(note: &Note) -> String {
    match note {
        Note::TimeAddsUp { cases, took, limit } => format!(
            "{} in one file took {took:.2?}, over the limit of {limit:.2?}. None is slow alone, and a judge may \
             never put so many together",
            counted(*cases, "case")
        ),
        Note::FailsOnManyCases { verdict, cases } => format!(
            "a file of {} gave {verdict}, and no file of 100 did. The statement does not say how many there may be",
            counted(*cases, "case")
        ),
        Note::NearLimit(verdict) => {
            format!(
                "one input gave {verdict} beside other runs and passed alone, so it is close to that limit"
            )
        }
        Note::Unsteady(verdict) => {
            format!(
                "a run gave {verdict} once and never again, so the program or the machine is unsteady"
            )
        }
        Note::OtherFailure(verdict) => {
            format!("a smaller input fails in another way ({verdict}); `fuzz` looks for each fault")
        }
        Note::ReferenceTooSlow(stage) => format!(
            "the reference is too slow for large inputs ({stage}), so only crashes and limits were checked on them"
        ),
        Note::NoSanitizers(why) => format!("undefined behaviour was not looked for, because {why}"),
        Note::Inconclusive(inputs) => format!(
            "the sanitized build did not get through {}, which is no fault of the solution",
            counted(*inputs, "input")
        ),
        Note::Remark(remark) => remark.clone(),
    }
}

/// Completes the verdict line of a search that left stages out.
pub fn missed(outcome: &Outcome) -> Option<String> {
    let is_sanitized = |stage: &str| stage.starts_with("sanitizers");
    let mut stages = outcome.missed.clone();
    if stages.iter().any(|stage| is_sanitized(stage))
        && !outcome.coverage.iter().any(|c| is_sanitized(c.stage))
    {
        stages.retain(|stage| !is_sanitized(stage));
        stages.push("sanitizers");
    }
    (!stages.is_empty()).then(|| format!("not reached: {}", stages.join("; ")))
}
