//! The last checks on a minimized failure, and its wording.

use anyhow::Result;

use super::lab::{Lab, Trial};
use super::minimize::{Ending, Minimized};
use super::{Finding, Job};
use crate::fire::diagnose::{Explanation, Symptom, scale};
use crate::interrupt::{self, unless_interrupted};
use crate::units::counted;
use crate::verdict::Verdict;

/// Reruns of a failure whose cause may be mere chance. Any other gets one.
const RERUNS: usize = 4;

pub struct Writeup {
    pub minimized: Minimized,
    pub explanation: Explanation,
    /// What to say if the input is proven smallest.
    pub proof: String,
}

impl Writeup {
    /// Runs the input again, to see that it is steady and what the sanitizers make of a crash.
    pub fn finish(self, job: Job, lab: &Lab) -> Result<Finding> {
        let Self {
            mut minimized,
            mut explanation,
            proof,
        } = self;
        let may_be_chance = explanation.cause.is_none() || Symptom::StaleState.is(&explanation);
        let reruns = if may_be_chance { RERUNS } else { 1 };
        if unless_interrupted(varies(lab, &minimized.trial, reruns))? == Some(true) {
            if may_be_chance {
                (minimized, explanation) = (minimized.unproven(), Symptom::Unstable.explain());
            }
            explanation = explanation.with("Two runs on this very input gave different results.");
        }
        let Minimized {
            trial,
            ending,
            broken,
        } = minimized;
        let is_crash = trial.verdict() == Verdict::RuntimeError && !job.options.first;
        if (is_crash || explanation.cause == Some(scale::DISTANCE_OVERFLOW))
            && let Some(report) = unless_interrupted(sanitizer_report(job, lab, &trial))?.flatten()
        {
            explanation = scale::revise(explanation, &report).with(report);
        }
        let mut smallness = match ending {
            Ending::Proven => &proof,
            Ending::Shrunk => "Shrunk as far as it goes; not every smaller input was tried.",
            Ending::OutOfTime => "A smaller input may fail: shrinking ran out of time (--shrink-time).",
            Ending::Interrupted => "A smaller input may fail: shrinking was interrupted.",
            Ending::NoValidator => {
                "Not shrunk, as nothing shows that a smaller input is legal. With --validator, items \
                 are dropped and numbers lowered until no more can go."
            }
        }
        .to_owned();
        if broken > 0 {
            let inputs = counted(broken, "smaller input");
            smallness += &format!(
                " Your reference, checker or validator broke on {inputs}, so look at it too."
            );
        }
        Ok(trial.into_finding(explanation, ending == Ending::Proven, smallness))
    }
}

/// Whether the input of `trial` gives another result in one of `reruns`. Time and memory vary anyway.
fn varies(lab: &Lab, trial: &Trial, reruns: usize) -> Result<bool> {
    if trial.verdict().grows_with_input() {
        return Ok(false);
    }
    for _ in 0..reruns {
        let again = lab.rerun(trial)?;
        let differs = match again.verdict() {
            verdict if verdict.grows_with_input() => false,
            Verdict::WrongAnswer => {
                trial.verdict() != again.verdict() || again.output() != trial.output()
            }
            verdict => verdict != trial.verdict(),
        };
        if differs {
            return Ok(true);
        }
    }
    Ok(false)
}

fn sanitizer_report(job: Job, lab: &Lab, trial: &Trial) -> Result<Option<String>> {
    interrupt::check()?;
    let Some(lab) = lab.sanitized(job.path)? else {
        return Ok(None);
    };
    let checked = lab.confirm(trial.input.clone())?;
    Ok(lab
        .fails(&checked)
        .then(|| format!("With sanitizers: {}", checked.judgement.detail)))
}
