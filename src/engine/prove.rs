//! Proving a counterexample smallest, by running every smaller input.
//!
//! A file of many cases finds a smaller failure quickly, but proves nothing: an earlier case can
//! hide a fault. So a proof runs each input as a file of its own, from a fresh state.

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
        (false, false) => (due.len() as u64).min(most_runs / GLANCE),
    };
    let source = |nth| Ok((smaller.input)(due[nth as usize]));
    // A list with gaps proves nothing however it is run, so it gets the cheapest runs.
    let mode = if smaller.has_no_gaps {
        Mode::Fresh
    } else {
        Mode::Screen
    };
    let found = oracle.first_among(count, &source, mode, None)?;
    Ok(if doubts(oracle) > doubts_before {
        Smallness::Shrunk
    } else if is_within_reach || (found.is_some() && smaller.has_no_gaps) {
        Smallness::Proven
    } else if is_complete && batches {
        Smallness::Screened
    } else {
        Smallness::Shrunk
    })
}
