//! The `shrink` job: an input that the user brings.

use anyhow::{Result, bail};

use super::inquiry::Inquiry;
use super::lab::{Lab, Trial};
use super::{Event, Job, Outcome};
use crate::diagnose::Symptom;
use crate::interrupt;

pub fn examine(job: Job, lab: &Lab, original: &[u8], outcome: &mut Outcome) -> Result<()> {
    let (cases, clean) = match lab.problem() {
        Some(problem) => problem
            .read(original)
            .map(|maps| (maps.len(), problem.layout.write(&maps)))?,
        None => (1, tidy(job, original)?),
    };
    outcome.cover("your input", cases as u64, String::new());
    let trial = lab.confirm(clean.clone())?;
    if lab.fails(&trial) {
        return follow_up(job, lab, trial, outcome);
    }
    if original != clean {
        let as_saved = lab.attempt(original.to_vec(), trial.expected, |limits| limits)?;
        if lab.fails(&as_saved) {
            let fault = job
                .judge
                .objection(original)?
                .map(|fault| format!("The first flaw in the file: {fault}."));
            let mut explanation = Symptom::UntidyInput.explain();
            explanation.evidence.extend(fault);
            let finding = as_saved.into_finding(
                explanation,
                false,
                "This is your file, unchanged.".to_owned(),
            );
            (job.listener)(Event::Found(&finding));
            outcome.findings.push(finding);
            return Ok(());
        }
    }
    let Some(lab) = lab.sanitized(job.path)? else {
        return Ok(());
    };
    let trial = lab.confirm(clean)?;
    if lab.fails(&trial) {
        follow_up(job, &lab, trial, outcome)
    } else {
        Ok(())
    }
}

/// The clean form of an input of unknown format, which a validator must accept if there is one.
fn tidy(job: Job, original: &[u8]) -> Result<Vec<u8>> {
    let clean = without_stray_blanks(original);
    match job.judge.objection(&clean)? {
        None => Ok(clean),
        Some(_) if job.judge.objection(original)?.is_none() => Ok(original.to_vec()),
        Some(objection) => bail!("the input is not valid: {objection}"),
    }
}

/// `text` without a BOM, and with one LF and nothing else at the end of each line.
fn without_stray_blanks(text: &[u8]) -> Vec<u8> {
    let text = text
        .strip_prefix("\u{feff}".as_bytes())
        .unwrap_or(text)
        .trim_ascii_end();
    let lines = text.split(|&byte| byte == b'\n');
    lines
        .flat_map(|line| [line.trim_ascii_end(), b"\n"])
        .flatten()
        .copied()
        .collect()
}

fn follow_up(job: Job, lab: &Lab, trial: Trial, outcome: &mut Outcome) -> Result<()> {
    let verdict = trial.verdict();
    let mut inquiry = Inquiry::new(job, lab);
    match inquiry.investigate(trial, None)? {
        Some(finding) => job.report(finding, outcome),
        None => job.note(
            format!(
                "the input gives {verdict}, but only with more cases or cells than firedrill holds a solution to, \
                 or not every time; that is no finding"
            ),
            outcome,
        ),
    }

    Ok(interrupt::check()?)
}
