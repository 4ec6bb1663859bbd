//! The `shrink` job: an input that the user brings.

use anyhow::{Result, bail, ensure};

use super::inquiry::Inquiry;
use super::lab::{Lab, Trial};
use super::{Event, Job, Outcome};
use crate::fire::diagnose::Symptom;
use crate::interrupt;

pub fn examine(job: Job, lab: &Lab, original: &[u8], outcome: &mut Outcome) -> Result<()> {
    let mut clean = job.judge.tidy(original.to_vec())?;
    let cases = lab
        .problem()
        .map_or(Ok(1), |problem| problem.read(&clean).map(|maps| maps.len()))?;
    if lab.problem().is_none() {
        clean = without_stray_blanks(&clean);
    }
    if let Some(objection) = job
        .judge
        .validation_error(&clean)?
        .filter(|_| job.judge.has_validator())
    {
        // Blanks may be part of a format that only the validator knows.
        ensure!(
            job.judge.validation_error(original)?.is_none(),
            "the input is not valid: {objection}"
        );
        clean = original.to_vec();
    }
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
                .validation_error(original)?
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

/// `text` with one LF and nothing else at the end of each line.
fn without_stray_blanks(text: &[u8]) -> Vec<u8> {
    let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
    lines
        .flat_map(|line| [line.trim_ascii_end(), b"\n"])
        .flatten()
        .copied()
        .collect()
}

fn follow_up(job: Job, lab: &Lab, trial: Trial, outcome: &mut Outcome) -> Result<()> {
    let verdict = trial.verdict();
    let Some(finding) = Inquiry::new(job, lab).investigate(trial, None)? else {
        interrupt::check()?;
        bail!(
            "the input gives {verdict}, but no part of it that a finding may hold does: that is up to 100 cases, \
             and for time and memory two cases with one full-size map's cells"
        );
    };
    job.report(finding, outcome);
    Ok(interrupt::check()?)
}
