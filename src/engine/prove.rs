//! Proving a counterexample smallest, by running every smaller input.
//!
//! A file of many cases finds a smaller failure quickly, but proves nothing: an earlier case can
//! hide a fault. So a proof runs each input as a file of its own, from a fresh state.

use std::time::Duration;

use anyhow::Result;

use super::domain::Domain;
use super::oracle::ProcessOracle;
use super::outcome::Smallness;
use super::stage::Input;
use super::target::Mode;

/// The most inputs to look at, for a program that starts quickly and for one that doesn't.
const MOST_INPUTS: (u64, u64) = (3_000_000, 400_000);
const FIRST_BATCH: u64 = 4000;
/// Where a proof is out of reach, this part of its runs is still worth spending on the smallest inputs.
const GLANCE: u64 = 3;
/// The same where some of them are left out, so that a failure among them is only a new start.
const GLANCE_WITH_GAPS: u64 = 12;
const SHORTEST_GLANCE: u64 = 100;
/// The CPU time after which runs go on only for a proof that may yet end in time.
const GLANCE_TIME: Duration = Duration::from_secs(3);
/// Runs may get this many times quicker, as a runtime warms up.
const WARMING: u32 = 4;
const FIRST_STEP: u64 = 8;

/// Runs the inputs smaller than `cases`, from the smallest up. If one fails, the oracle keeps it.
pub fn prove<D: Domain>(cases: &[D::Case], oracle: &mut ProcessOracle<D>) -> Result<Smallness> {
    let (tester, same) = (oracle.tester, oracle.same);
    let most_runs = tester.target.most_fresh_runs();
    let batches = oracle.batches && cases.len() == 1 && tester.takes_many_cases();
    let most = match cases.len() {
        1 => tester.target.startup().choose(MOST_INPUTS.0, MOST_INPUTS.1),
        _ => most_runs,
    };
    let Some(smaller) = tester.domain.smaller_inputs(cases, most) else {
        return Ok(Smallness::Shrunk);
    };
    let candidate = |index| (smaller.input)(index).filter(same.case);
    let source = |index| Ok(candidate(index));
    let (mut len, mut is_complete) = (smaller.len, smaller.is_complete);
    let doubts = |oracle: &ProcessOracle<D>| oracle.broken + oracle.inconclusive;
    let doubts_before = doubts(oracle);
    if batches
        && let Some(index) = oracle.first_among(len, &source, Mode::Screen, Some(FIRST_BATCH))?
    {
        (len, is_complete) = (index, smaller.has_no_gaps);
    }

    let due = (0..len).filter(|&index| !matches!(candidate(index), Input::Skip));
    let due: Vec<u64> = due.take(most_runs as usize + 1).collect();
    let is_within_reach = is_complete && due.len() as u64 <= most_runs;
    let count = match (is_within_reach, batches) {
        (true, _) => due.len() as u64,
        (false, true) => 0,
        (false, false) if smaller.has_no_gaps => (due.len() as u64).min(most_runs / GLANCE),
        (false, false) => (due.len() as u64).min(SHORTEST_GLANCE.max(most_runs / GLANCE_WITH_GAPS)),
    };
    // A list with gaps proves nothing however it is run, so it gets the cheapest runs.
    let mode = if smaller.has_no_gaps {
        Mode::Fresh
    } else {
        Mode::Screen
    };
    let (clock, mut done, mut found) = (tester.clock, 0, None);
    let glance_end = clock.cpu() + GLANCE_TIME;
    while done < count && found.is_none() {
        let (step, before) = (done.max(FIRST_STEP).min(count - done), clock.now());
        let source = |nth| Ok((smaller.input)(due[(done + nth) as usize]));
        found = oracle.first_among(step, &source, mode, None)?;
        done += step;
        let now = clock.now();
        let foreseen = (now - before).mul_f64((count - done) as f64 / step as f64);
        let may_end = foreseen <= WARMING * oracle.deadline.saturating_sub(now);
        if clock.cpu() > glance_end && !(is_within_reach && may_end) {
            break;
        }
    }
    Ok(if doubts(oracle) > doubts_before {
        Smallness::Shrunk
    } else if (is_within_reach && done == count) || (found.is_some() && smaller.has_no_gaps) {
        Smallness::Proven
    } else if is_complete && batches {
        Smallness::Screened
    } else {
        Smallness::Shrunk
    })
}
