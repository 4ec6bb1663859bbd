//! Running a failed input again: to see whether it is steady, and what the sanitizers make of it.

use std::time::Duration;

use anyhow::Result;

use super::domain::Domain;
use super::failure::{Failure, Trial};
use super::outcome::Note;
use super::target::{Mode, Sanitized, Trouble};
use super::tester::Tester;
use crate::interrupt::unless_interrupted;
use crate::parallel;
use crate::verdict::{FAR_BELOW, Verdict};

/// A machine's own stalls are shorter than this, so one timeout past it is the program's.
const LONGEST_STALL: Duration = Duration::from_millis(500);
/// A counterexample of more bytes than this is too long to read at a glance.
pub const READABLE_BYTES: usize = 200;

/// `first` failed and `again` passed on the same input. Gives a run that stands as a finding, or
/// else what there is to note.
pub fn unsteady_failure<D: Domain>(
    tester: Tester<D>,
    first: &Trial,
    again: &Trial,
) -> Result<Result<Trial, Option<Note>>> {
    let limit = tester.target.time_limit();
    let is_near_limit = match first.verdict {
        Verdict::TimeLimit if first.time_limit < limit => return Ok(Err(None)),
        Verdict::TimeLimit => again.cpu * FAR_BELOW >= limit,
        Verdict::MemoryLimit => again.memory_share * f64::from(FAR_BELOW) >= 1.0,
        _ => false,
    };
    if is_near_limit {
        return Ok(Err(first.is_cold.then_some(Note::NearLimit(first.verdict))));
    }
    let is_fact = first.is_cold && (first.verdict != Verdict::TimeLimit || limit >= LONGEST_STALL);
    if is_fact {
        return Ok(Ok(first.clone()));
    }
    let recurred = unless_interrupted(tester.fail_again(first, limit))?.flatten();
    Ok(recurred.ok_or(first.is_cold.then_some(Note::Unsteady(first.verdict))))
}

/// The sanitized build and its failure on the same cases, if it has one.
#[expect(clippy::type_complexity)]
pub fn sanitizer_report<'a, D: Domain>(
    tester: Tester<'a, D>,
    failure: &Failure<D::Case>,
) -> Result<Option<(Tester<'a, D>, Failure<D::Case>)>> {
    if matches!(
        failure.trial.verdict,
        Verdict::TimeLimit | Verdict::Undefined
    ) {
        return Ok(None);
    }
    let Some(Sanitized::Ready(target)) = unless_interrupted(tester.target.sanitized())? else {
        return Ok(None);
    };
    let sanitized = Tester { target, ..tester };
    // An assertion or an uncaught exception is no undefined behaviour, but only this build gives its line.
    let places_crash = |checked: &Trial| {
        let is_placed = |trial: &Trial| trial.crash.as_ref().is_some_and(|it| it.place.is_some());
        checked.verdict == failure.trial.verdict && is_placed(checked) && !is_placed(&failure.trial)
    };
    let report = unless_interrupted(sanitized.confirm(failure.cases.clone()))?;
    Ok(report
        .filter(|report| report.trial.fails() || places_crash(&report.trial))
        .map(|report| (sanitized, report)))
}

/// Whether the input of `trial` gives another result in one of `reruns`. Time and memory vary anyway.
pub fn varies<D: Domain>(tester: Tester<D>, trial: &Trial, reruns: usize) -> Result<bool> {
    if trial.verdict.grows_with_input() {
        return Ok(false);
    }
    let again = parallel::map(&vec![trial; reruns], tester.jobs, |trial| {
        tester.rerun_in(trial, Mode::Cold)
    })?;
    Ok(again.iter().any(|again| {
        let other_output = again.verdict == Verdict::WrongAnswer && again.output != trial.output;
        !again.verdict.grows_with_input() && (again.verdict != trial.verdict || other_output)
    }))
}

/// An input that was too large for the reference may have shrunk to one that is not.
pub fn with_answer<D: Domain>(tester: Tester<D>, mut trial: Trial) -> Result<Trial> {
    if !trial.is_checked && trial.input.len() <= READABLE_BYTES {
        trial.expected = match unless_interrupted(tester.target.answer(&trial.input)) {
            Ok(answer) => answer.flatten(),
            Err(error) if tester.target.trouble(&error)? == Trouble::Fatal => return Err(error),
            Err(_) => None,
        };
    }
    Ok(trial)
}
