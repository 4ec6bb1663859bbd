//! The `shrink` job: an input that the user brings.

use anyhow::{Result, bail};

use super::preflight::silent_reference;
use crate::engine::{Answer, Domain, Finding, Mode, Request, Search, Symptom, Tester};
use crate::judge::Judge;

pub fn examine<D: Domain>(
    judge: &Judge,
    tester: Tester<D>,
    original: &[u8],
    search: &mut Search<D>,
) -> Result<()> {
    let clean = clean_form(judge, original)?;
    let cases = tester.domain.read(&clean)?;
    search
        .outcome
        .cover("your input", cases.len() as u64, String::new());
    let ran = tester.confirm(cases)?;
    let expected = ran.trial.expected.clone();
    if expected
        .as_ref()
        .is_some_and(|answer| answer.trim_ascii().is_empty())
        && judge.has_reference()
    {
        return Err(silent_reference(judge, &clean));
    }
    let as_saved = (original != clean).then(|| {
        tester.target.run(Request {
            input: original.to_vec(),
            answer: expected.map_or(Answer::Ask, Answer::Known),
            mode: Mode::Alone,
            time_limit: tester.target.time_limit(),
            is_oversized: false,
        })
    });
    match (as_saved.transpose()?, ran.trial.fails()) {
        // Where the format is unknown, the blanks that were removed may have been part of it.
        (Some(as_saved), true) if as_saved.passes() && judge.problem.is_none() => return Ok(()),
        (_, true) => {
            search.follow(tester, ran)?;
            search.mention_other_failure();
            return Ok(());
        }
        (Some(as_saved), false) if as_saved.fails() => {
            let flaw = judge.validation_error(original)?;
            let mut explanation = Symptom::UntidyInput.explain();
            explanation
                .evidence
                .extend(flaw.map(|flaw| format!("The first flaw in the file: {flaw}.")));
            search.report(Finding::new(as_saved, explanation));
            return Ok(());
        }
        _ => {}
    }
    if let Some(sanitized) = search.sanitized()? {
        let checked = sanitized.confirm(ran.cases)?;
        if checked.trial.fails() {
            search.follow(sanitized, checked)?;
        }
    }
    Ok(())
}

/// `original` without what an editor adds. It is an error if it is not valid.
fn clean_form(judge: &Judge, original: &[u8]) -> Result<Vec<u8>> {
    let mut clean = judge.tidy(original.to_vec())?;
    if judge.problem.is_none() {
        clean = without_stray_blanks(&clean);
    }
    match judge.validation_error(&clean)? {
        None => Ok(clean),
        // Blanks may be part of a format that only the validator knows.
        Some(_) if judge.validation_error(original)?.is_none() => Ok(original.to_vec()),
        Some(why) => bail!("the input is not valid: {why}"),
    }
}

/// `text` with one LF and nothing else at the end of each line. An empty line stays, since it may
/// stand for an empty list or string.
fn without_stray_blanks(text: &[u8]) -> Vec<u8> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines
        .flat_map(|line| [line.trim_ascii_end(), b"\n"])
        .flatten()
        .copied()
        .collect()
}
