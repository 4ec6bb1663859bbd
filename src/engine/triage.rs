//! From one failing run to a finding: is it real, whose fault is it, and how small can it get.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use super::diagnoser::{Diagnoser, Explained, Fault, Next};
use super::domain::Domain;
use super::explanation::Symptom;
use super::failure::{Failure, Signature, Trial};
use super::minimize::{Minimized, Minimizer, Remake};
use super::oracle::SameFailure;
use super::outcome::{Fact, Finding, Note, Smallness};
use super::recheck::{READABLE_BYTES, sanitizer_report, unsteady_failure, varies, with_answer};
use super::target::Mode;
use super::tester::Tester;
use crate::interrupt::unless_interrupted;
use crate::program::Crash;
use crate::verdict::Verdict;

/// Reruns of a failure whose cause may be mere chance. Any other gets one.
const RERUNS: usize = 4;
/// With a runtime each is dear, and there is no uninitialized memory to read.
const RERUNS_WITH_RUNTIME: usize = 2;

/// The failures of one solution.
pub struct Triage<'a, D: Domain> {
    diagnoser: &'a mut dyn Diagnoser<D>,
    shrink_time: Option<Duration>,
    /// The failures that have a finding, where no cause tells them apart.
    reported: Vec<Signature>,
    /// One failure of each other kind that shrinking has met on its way.
    met: Mutex<Vec<Failure<D::Case>>>,
    /// Its answers depend on earlier cases, so each case needs a file of its own.
    pub keeps_state: bool,
    /// It has a fault whose failures can't be told from those of others, so the search must end.
    pub is_stuck: bool,
}

pub enum Triaged {
    New(Box<Finding>),
    /// It belongs to a fault that has a finding.
    Reported,
    /// It passes when it is run as a judge would run it.
    Passed(Option<Note>),
}

/// A finding that has yet to pass its last checks.
struct DraftFinding<C> {
    minimized: Minimized<C>,
    explained: Explained,
    /// What the program or a sanitizer said.
    crash: Option<Crash>,
    facts: Vec<Fact>,
    /// A larger input on which the plain build fails, where only a sanitized one fails on this.
    original: Option<Trial>,
    /// The input before it was shrunk, if the domain wants it kept.
    first: Option<Trial>,
}

impl<'a, D: Domain> Triage<'a, D> {
    pub fn new(diagnoser: &'a mut dyn Diagnoser<D>, shrink_time: Option<Duration>) -> Self {
        Self {
            diagnoser,
            shrink_time,
            reported: Vec::new(),
            met: Mutex::default(),
            keeps_state: false,
            is_stuck: false,
        }
    }

    /// Whether `case` could only show a fault again that has a finding.
    pub fn covers(&self, case: &D::Case) -> bool {
        self.diagnoser.covers(case)
    }

    pub fn is_reported(&self, trial: &Trial) -> bool {
        !self.reported.is_empty() && self.reported.contains(&trial.signature())
    }

    /// A failure that shrinking met, and that may be of another fault.
    pub fn take_met(&mut self) -> Option<Failure<D::Case>> {
        let mut met = std::mem::take(self.met.get_mut().unwrap());
        met.retain(|it| {
            !self.is_reported(&it.trial) && !it.cases.iter().any(|case| self.covers(case))
        });
        let first = (!met.is_empty()).then(|| met.remove(0));
        self.met = Mutex::new(met);
        first
    }

    /// Whether `other` has `signature`. If not, it is remembered.
    fn has_signature(&self, other: &Failure<D::Case>, signature: &Signature) -> bool {
        let own = other.trial.signature();
        if own != *signature {
            let mut met = self.met.lock().unwrap();
            if !met.iter().any(|known| known.trial.signature() == own) {
                met.push(other.clone());
            }
        }
        own == *signature
    }

    /// `remake` makes smaller versions of the failed case, if there is only one.
    pub fn investigate(
        &mut self,
        tester: Tester<D>,
        first: Failure<D::Case>,
        remake: Option<&Remake<D::Case>>,
    ) -> Result<Triaged> {
        let tester = Tester {
            checks_output: first.trial.is_checked,
            ..tester
        };
        let is_fact = first.trial.is_cold && !first.trial.verdict.grows_with_input();
        let draft = match unless_interrupted(tester.rerun(&first.trial))? {
            Some(trial) if trial.fails() => {
                self.classify(tester, Failure { trial, ..first }, remake)?
            }
            Some(again) => match unsteady_failure(tester, &first.trial, &again)? {
                Ok(trial) => Some(self.unsteady(tester, Failure { trial, ..first })?),
                Err(note) => return Ok(Triaged::Passed(note)),
            },
            None if is_fact => self.classify(tester, first, remake)?,
            None => return Ok(Triaged::Passed(None)),
        };
        Ok(match draft {
            Some(draft) => Triaged::New(Box::new(self.finish(tester, draft)?)),
            None => Triaged::Reported,
        })
    }

    fn minimizer<'b>(
        &self,
        tester: Tester<'b, D>,
        same: &'b SameFailure<'b, D::Case>,
    ) -> Minimizer<'b, D> {
        Minimizer {
            tester,
            same,
            time: self.shrink_time,
            batches: !self.keeps_state,
            is_unsteady: false,
        }
    }

    /// Does `work` with a minimizer that holds only the signature of `failure` fixed.
    fn by_signature<T>(
        &self,
        tester: Tester<D>,
        failure: Failure<D::Case>,
        work: impl FnOnce(Minimizer<D>, Failure<D::Case>) -> Result<T>,
    ) -> Result<T> {
        let signature = failure.trial.signature();
        let same = SameFailure {
            case: &|_| true,
            failure: &|other| self.has_signature(other, &signature),
        };
        work(self.minimizer(tester, &same), failure)
    }

    /// Finds out whether the failure needs one case or several.
    fn classify(
        &mut self,
        tester: Tester<D>,
        mut failure: Failure<D::Case>,
        remake: Option<&Remake<D::Case>>,
    ) -> Result<Option<DraftFinding<D::Case>>> {
        if self.is_reported(&failure.trial) {
            return Ok(None);
        }
        if failure.cases.len() > 1 {
            failure = self.by_signature(tester, failure, |by, failure| by.drop_cases(failure))?;
        }
        match failure.cases.len() {
            1 => self.one_case(tester, failure, remake),
            // Another worker may have met the same fault before it was reported.
            _ if self.keeps_state => Ok(None),
            _ => self.several_cases(tester, failure),
        }
    }

    fn one_case(
        &mut self,
        tester: Tester<D>,
        mut failure: Failure<D::Case>,
        remake: Option<&Remake<D::Case>>,
    ) -> Result<Option<DraftFinding<D::Case>>> {
        let symptom_of = |trial: &Trial| Symptom::of_trial(tester.domain, trial);
        let fault = self
            .diagnoser
            .classify(tester, &failure, symptom_of(&failure.trial))?;
        let Fault::New { cause, example } = fault else {
            return Ok(None);
        };
        let diagnoser = &*self.diagnoser;
        let is_example = |cause, failure: &Failure<D::Case>| {
            failure.trial.fails()
                && diagnoser.could_show(Some(cause), &failure.cases[0])
                && diagnoser.shows(cause, failure)
        };
        // Where two faults meet in one case, it is a poor start for either.
        if let Some((cause, example)) = cause.zip(example.clone())
            && !is_example(cause, &failure)
            && let Some(better) = unless_interrupted(tester.confirm(vec![example]))?
            && is_example(cause, &better)
        {
            failure = better;
        }
        let signature = failure.trial.signature();
        let kept = symptom_of(&failure.trial).filter(|_| cause.is_none());
        let same = SameFailure {
            case: &|case| diagnoser.could_show(cause, case),
            failure: &|other| {
                self.has_signature(other, &signature)
                    && cause.is_none_or(|cause| is_example(cause, other))
                    && (kept.is_none() || symptom_of(&other.trial) == kept)
            },
        };
        let remake = remake.filter(|_| cause.is_none());
        let minimizer = self.minimizer(tester, &same);
        let first = tester
            .domain
            .keeps_original()
            .then(|| failure.trial.clone());
        let mut minimized = minimizer.minimize(failure, example.as_ref(), remake)?;

        let (mut failing, mut original) = (tester, None);
        let mut crash = minimized.failure.trial.crash.clone();
        if let Some((sanitized, report)) = sanitizer_report(tester, &minimized.failure)? {
            crash.clone_from(&report.trial.crash);
            if cause.is_none() && report.trial.fails() && report.trial.input.len() > READABLE_BYTES
            {
                let guided = self.by_signature(sanitized, report, |by, report| {
                    by.minimize(report, None, None)
                })?;
                (failing, crash) = (sanitized, guided.failure.trial.crash.clone());
                let plain = unless_interrupted(tester.rerun(&guided.failure.trial))?;
                let larger = std::mem::replace(&mut minimized, guided).failure.trial;
                match plain.filter(Trial::fails) {
                    Some(plain) => minimized.failure.trial = plain,
                    None => original = Some(larger),
                }
            }
        }
        let (failure, crashed) = (&minimized.failure, crash.as_ref());
        let symptom = kept.or(failure
            .trial
            .overflowed_stack
            .then_some(Symptom::DeepRecursion));
        let explained = self
            .diagnoser
            .explain(failing, cause, failure, symptom, crashed)?;
        Ok(explained.map(|explained| DraftFinding {
            crash,
            original,
            first,
            ..DraftFinding::new(minimized, explained)
        }))
    }

    /// Cases that seem to fail only together.
    fn several_cases(
        &mut self,
        tester: Tester<D>,
        failure: Failure<D::Case>,
    ) -> Result<Option<DraftFinding<D::Case>>> {
        let minimized = self.by_signature(tester, failure, |by, failure| {
            Minimizer {
                batches: false,
                ..by
            }
            .minimize(failure, None, None)
        })?;
        let failure = &minimized.failure;
        let mut passed = 0;
        for case in &failure.cases {
            let cases = vec![case.clone()];
            match unless_interrupted(tester.run(&cases, Mode::Fresh, 1.0))? {
                Some(trial) if trial.passes() => passed += 1,
                Some(trial) if tester.target.accepts_input(&trial.input)? => {
                    if let Some(alone) = unless_interrupted(tester.confirm(cases))?
                        && alone.trial.fails()
                    {
                        return self.one_case(tester, alone, None);
                    }
                }
                _ => {}
            }
        }
        self.keeps_state = true;
        let mut explained = self
            .diagnoser
            .explain_together(failure, Symptom::of_several(failure));
        let all_pass = passed == failure.cases.len();
        if !all_pass {
            explained.explanation = Default::default();
        }
        let report = sanitizer_report(tester, failure)?.map(|(_, report)| report.trial.crash);
        Ok(Some(DraftFinding {
            crash: report.unwrap_or(failure.trial.crash.clone()),
            facts: Vec::from_iter(all_pass.then_some(Fact::EachPassesAlone(passed))),
            ..DraftFinding::new(minimized, explained)
        }))
    }

    /// A failure that does not always recur. It shrinks as far as luck takes it.
    fn unsteady(
        &self,
        tester: Tester<D>,
        failure: Failure<D::Case>,
    ) -> Result<DraftFinding<D::Case>> {
        let minimized = self.by_signature(tester, failure, |by, mut failure| {
            let by = Minimizer {
                batches: false,
                is_unsteady: true,
                ..by
            };
            if failure.cases.len() > 1 {
                failure = by.drop_cases(failure)?;
            }
            by.minimize(failure, None, None)
        })?;
        let explained = Explained::plainly(&minimized.failure, Some(Symptom::Unstable), "input");
        let mut draft = DraftFinding::new(minimized, explained);
        draft.facts.push(Fact::Varies);
        Ok(draft)
    }

    /// Runs the input again to see that it is steady, and settles how the search goes on.
    fn finish(&mut self, tester: Tester<D>, mut draft: DraftFinding<D::Case>) -> Result<Finding> {
        let trial = &draft.minimized.failure.trial;
        let cause = draft.explained.explanation.cause;
        let may_be_chance = cause.is_none() || cause == Symptom::StaleState.explain().cause;
        let reruns = if may_be_chance {
            tester.target.startup().choose(RERUNS, RERUNS_WITH_RUNTIME)
        } else {
            1
        };
        let is_plain = draft.original.is_none() && !draft.facts.contains(&Fact::Varies);
        if is_plain && unless_interrupted(varies(tester, trial, reruns))? == Some(true) {
            draft.facts.push(Fact::Varies);
            if may_be_chance {
                draft.explained.explanation = Symptom::Unstable.explain();
            }
        }
        let DraftFinding {
            mut minimized,
            explained,
            crash,
            facts,
            original,
            first,
        } = draft;
        let original =
            original.or(first.filter(|first| first.input != minimized.failure.trial.input));
        let is_unsteady = facts.contains(&Fact::Varies);
        if is_unsteady && matches!(minimized.smallness, Smallness::Proven | Smallness::Screened) {
            minimized.smallness = Smallness::Shrunk;
        }
        // Chance, and one wild read, each show in many ways.
        let is_wild = is_unsteady || crash.as_ref().is_some_and(|crash| crash.undefined);
        let trial = &minimized.failure.trial;
        match explained.next {
            Next::PassOver if !is_unsteady && trial.verdict != Verdict::Undefined => {}
            Next::SkipSignature if !is_wild => self.reported.push(trial.signature()),
            _ => self.is_stuck = true,
        }
        let mut finding = Finding {
            crash,
            facts,
            smallness: minimized.smallness,
            kind_of_input: explained.kind_of_input,
            assumes: tester.domain.assumptions(),
            generator_seed: tester.domain.generator_seed(&minimized.failure.cases),
            original: original.map(Box::new),
            ..Finding::new(
                with_answer(tester, minimized.failure.trial)?,
                explained.explanation,
            )
        };
        finding
            .facts
            .extend((minimized.broken > 0).then_some(Fact::HelperBroke(minimized.broken)));
        Ok(finding)
    }
}

impl<C> DraftFinding<C> {
    fn new(minimized: Minimized<C>, explained: Explained) -> Self {
        Self {
            crash: minimized.failure.trial.crash.clone(),
            minimized,
            explained,
            facts: Vec::new(),
            original: None,
            first: None,
        }
    }
}
