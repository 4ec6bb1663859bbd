//! Trying the user's own programs before they are trusted to judge. Each of these faults would
//! make every solution look right, or every one wrong.

use anyhow::Result;

use crate::engine::{Domain, ENDLESS, Plan, Stage, Tester, Trouble};
use crate::judge::{BrokenHelper, Judge};
use crate::parallel;

const VALIDATOR_TRIES: u64 = 200;
/// Some inputs rightly have an empty answer, but hardly this many in a row.
const REFERENCE_TRIES: usize = 50;

/// Asks for what a spec needs, and tries the reference on the spec's samples.
pub fn check_samples(judge: &Judge) -> Result<()> {
    if judge.compares_only().is_none() {
        judge.require_what_the_spec_needs()?;
    }
    let spec = judge.spec();
    let samples = spec
        .iter()
        .filter(|_| judge.has_reference())
        .flat_map(|spec| &spec.settings.samples);
    let samples = Vec::from_iter(samples);
    let outputs = parallel::map(&samples, judge.machine.jobs, |sample| {
        Ok(judge.answer(&sample.written))
    })?;
    for ((sample, output), number) in samples.into_iter().zip(outputs).zip(1..) {
        let output = match output {
            // A brute force is not meant for the large samples.
            Err(error) if BrokenHelper::is_overwhelmed(&error) => continue,
            output => output?.unwrap_or_default(),
        };
        let Some(answer) = &sample.answer else {
            continue;
        };
        if output.trim_ascii().is_empty() && !answer.trim_ascii().is_empty() {
            return Err(silent_reference(judge, &sample.written));
        }
        if let Some((fault, _)) = judge.fault_in(&sample.written, Some(answer), &output)? {
            let why = format!(
                "is wrong on sample {number}: {fault}. If both answers are right, give --checker or --tolerance"
            );
            return Err(judge.blame("reference", &why, &sample.written));
        }
    }
    Ok(())
}

pub fn check_helpers<D: Domain>(
    judge: &Judge,
    tester: Tester<D>,
    plan: &Plan<D::Case>,
) -> Result<()> {
    if !judge.filters_by_validator() && !judge.has_reference() {
        return Ok(());
    }
    let stages = plan(0)?;
    let first = stages
        .iter()
        .find(|stage| !stage.is_samples && stage.len != ENDLESS);
    let varied = stages.iter().find(|stage| stage.len == ENDLESS);
    let inputs = || {
        first
            .into_iter()
            .chain(varied)
            .flat_map(|stage| first_inputs(tester.domain, stage))
    };
    if judge.filters_by_validator() {
        some_input_is_valid(judge, inputs())?;
    }
    let spec = judge.spec();
    let mut samples = spec.iter().flat_map(|spec| &spec.settings.samples);
    // On a sample with an answer, the reference has been seen to print.
    if !judge.has_reference() || samples.any(|sample| sample.answer.is_some()) {
        return Ok(());
    }
    let mut unanswered = Vec::new();
    for input in inputs() {
        let input = input?;
        if !tester.target.accepts_input(&input)? {
            continue;
        }
        match judge.answer(&input) {
            Ok(Some(answer)) if answer.trim_ascii().is_empty() => unanswered.push(input),
            Err(error) if tester.target.trouble(&error)? == Trouble::IllegalInput => {}
            Err(error) if tester.target.trouble(&error)? == Trouble::Fatal => return Err(error),
            // If the reference broke, the search will say so where it matters.
            _ => return Ok(()),
        }
        if unanswered.len() == REFERENCE_TRIES {
            break;
        }
    }
    unanswered
        .first()
        .map_or(Ok(()), |input| Err(silent_reference(judge, input)))
}

pub fn silent_reference(judge: &Judge, input: &[u8]) -> anyhow::Error {
    let why = "prints nothing. It must write to standard output; if it opens files by name, as with freopen, \
               add --file-io NAME";
    judge.blame("reference", why, input)
}

fn first_inputs<'a, D: Domain>(
    domain: &'a D,
    stage: &'a Stage<D::Case>,
) -> impl Iterator<Item = Result<Vec<u8>>> {
    let cases =
        (0..stage.len.min(VALIDATOR_TRIES)).map(|index| Ok((stage.source)(index)?.into_cases()));
    let made = cases.filter(|cases| !cases.as_ref().is_ok_and(Vec::is_empty));
    made.map(|cases| cases.map(|cases| domain.write(&cases)))
}

fn some_input_is_valid(judge: &Judge, inputs: impl Iterator<Item = Result<Vec<u8>>>) -> Result<()> {
    let (mut tried, mut last) = (0, None);
    for input in inputs {
        let input = input?;
        let Some(why) = judge.validation_error(&input)? else {
            return Ok(());
        };
        (tried, last) = (tried + 1, Some((input, why)));
    }
    last.map_or(Ok(()), |(input, why)| {
        let why = format!("accepts none of {tried} generated inputs; fix it, or narrow the search to suit it. {why}");
        Err(judge.blame("validator", &why, &input))
    })
}
