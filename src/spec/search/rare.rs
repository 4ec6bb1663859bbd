//! Inputs whose answer is not the common one. A random input often gives `No` or `-1` nearly always,
//! and then tests little.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;

use super::SpecDomain;
use super::reach::Reply;
use crate::engine::{CaseCount, Domain};
use crate::rng::Rng;
use crate::spec::generate::mutate;
use crate::spec::{Case, Scale};

/// So many inputs tell whether there is a common answer at all.
const GLANCE: u64 = 24;
/// The runs of the reference, and their CPU time, after which the inputs found so far must do.
const MOST_RUNS: u64 = 400;
const MOST_CPU: Duration = Duration::from_secs(2);
const CASES_IN_A_RUN: usize = 20;

/// Cases with uncommon answers, or none if no answer is common.
pub fn cases(domain: &SpecDomain, seed: u64) -> Result<Vec<Case>> {
    let Some(reference) = domain.reach.as_ref().map(|reach| &reach.reference) else {
        return Ok(Vec::new());
    };
    let samples = domain.samples.concat();
    let mut by_answer: BTreeMap<Vec<u8>, Vec<Case>> = BTreeMap::new();
    let (mut rare, mut common, mut cpu) = (Vec::new(), None, Duration::ZERO);
    let mut together = if domain.case_count() == CaseCount::One {
        1
    } else {
        CASES_IN_A_RUN
    };
    for run in 0..MOST_RUNS {
        let rng = &mut Rng::new(seed, run);
        let mut cases = Vec::new();
        for at in 0..together {
            let case = match (common.is_some(), rng.below(4)) {
                (true, _)
                    if let Some(sample) = samples.get((run - GLANCE) as usize * together + at) =>
                {
                    Some(sample.clone())
                }
                (true, 0 | 1) if !rare.is_empty() => near(domain, rng, &rare),
                (true, 0) if !samples.is_empty() => near(domain, rng, &samples),
                (_, kind) => {
                    let scale = if kind == 3 {
                        Scale::boundary(rng)
                    } else {
                        Scale::small(rng)
                    };
                    domain.spec.generate(rng, scale).ok()
                }
            };
            if let Some(case) = case
                && domain.is_within_reach(&case)?
            {
                cases.push(case);
            }
        }
        if domain.is_legal(&cases)
            && let Reply::Answer(text, took) =
                (reference.ask)(&domain.write(&cases), reference.patience)?
        {
            cpu += took;
            let lines: Vec<&[u8]> = text.trim_ascii().split(|&byte| byte == b'\n').collect();
            if lines.len() != cases.len() && cases.len() > 1 {
                together = 1;
                cases.clear();
            }
            for (case, line) in cases.into_iter().zip(lines) {
                match &common {
                    None => by_answer.entry(line.to_vec()).or_default().push(case),
                    Some(common) if common != line && !rare.contains(&case) => rare.push(case),
                    Some(_) => {}
                }
            }
        }
        if run + 1 == GLANCE {
            let all: usize = by_answer.values().map(Vec::len).sum();
            common = by_answer
                .iter()
                .find(|(_, cases)| 2 * cases.len() > all)
                .map(|(answer, _)| answer.clone());
            let Some(common) = &common else { break };
            by_answer.remove(common);
            rare = by_answer.values().flatten().cloned().collect();
        }
        if cpu > MOST_CPU || rare.len() >= 100 * together {
            break;
        }
    }
    Ok(rare)
}

/// One of `cases`, changed a little.
pub fn near(domain: &SpecDomain, rng: &mut Rng, cases: &[Case]) -> Option<Case> {
    let case = cases.get(rng.below(cases.len()))?;
    mutate(&domain.spec.model, rng, case)
}
