//! What a fault's failures share, found by running inputs near its smallest one.

use std::time::Duration;

use anyhow::Result;
use foldhash::HashSet;

use super::SpecDomain;
use super::traits::{self, Trait};
use crate::engine::{
    Diagnoser, Domain, Explained, Explanation, Failure, Fault, Mode, Next, Symptom, Tester, Trouble,
};
use crate::interrupt::unless_interrupted;
use crate::program::Crash;
use crate::rng::Rng;
use crate::spec::generate::mutate;
use crate::spec::{Case, Scale};
use crate::verdict::Verdict;

/// A larger counterexample has too many traits for one to stand out.
const MOST_VALUES: usize = 200;
/// The inputs of an experiment, and the CPU time after which fewer must do.
const MOST_INPUTS: u64 = 400;
const ROUND: u64 = 24;
const LEAST_INPUTS: usize = 100;
const TIME: Duration = Duration::from_millis(400);
/// Changed forms of one input share much by descent alone, so this many fresh inputs must fail too.
const LEAST_FRESH_FAILURES: usize = 3;
/// So many faults are told apart by their traits.
const MOST_FAULTS: usize = 3;

pub struct SpecDiagnoser<'a> {
    domain: &'a SpecDomain<'a>,
    /// Of the wrong answers that have a finding.
    known: Vec<Trait>,
}

/// One input of an experiment.
struct Observation {
    case: Case,
    answer: Option<Vec<u8>>,
    fails: bool,
    /// It was generated anew, and owes nothing to the counterexample.
    is_fresh: bool,
}

/// How the inputs of an experiment fall by one trait.
#[derive(Default)]
struct Tally {
    with: usize,
    failed_with: usize,
    without: usize,
    failed_without: usize,
    /// Those without it that are no smaller than the counterexample. Others may pass for their size.
    controls: usize,
}

impl Tally {
    /// No input fails without the trait, many with it do, and there are too many of both for chance.
    fn is_clear(&self) -> bool {
        let expected_without = self.controls * self.failed_with / self.with.max(1);
        self.failed_without == 0
            && self.failed_with >= 6
            && 4 * self.failed_with >= self.with
            && expected_without >= 12
    }
}

impl<'a> SpecDiagnoser<'a> {
    pub fn new(domain: &'a SpecDomain) -> Self {
        Self {
            domain,
            known: Vec::new(),
        }
    }

    fn is_known(&self, case: &Case, answer: Option<&[u8]>) -> bool {
        self.known
            .iter()
            .any(|it| it.holds(&self.domain.spec.model, case, answer))
    }

    /// Runs changed forms of the failed case, of others that fail, and some fresh ones.
    fn experiment(
        &self,
        tester: Tester<SpecDomain>,
        failure: &Failure<Case>,
    ) -> Result<Vec<Observation>> {
        let (spec, signature) = (&self.domain.spec, failure.trial.signature());
        let (mut observations, mut failing) = (Vec::<Observation>::new(), failure.cases.clone());
        let mut seen: HashSet<Case> = failing.iter().cloned().collect();
        let end = tester.clock.cpu() + TIME;
        let is_overdue = || tester.clock.cpu() > end + 9 * TIME;
        for round in 0..MOST_INPUTS / ROUND {
            let make = |index| {
                let rng = &mut Rng::new(round, index);
                let scale = match index % 6 {
                    0 => Scale::small(rng),
                    2 => Scale::boundary(rng),
                    4 => Scale::up_to(30).with_any_values(rng),
                    _ => {
                        let near = &failing[rng.below(failing.len())];
                        return Some((mutate(&spec.model, rng, near)?, false));
                    }
                };
                Some((spec.generate(rng, scale).ok()?, true))
            };
            let mut cases: Vec<(Case, bool)> = (0..ROUND).filter_map(make).collect();
            cases.retain(|(case, _)| {
                self.domain.is_legal(std::slice::from_ref(case))
                    && !self.covers(case)
                    && seen.insert(case.clone())
            });
            let observe = |&(ref case, is_fresh): &(Case, bool)| {
                let cases = std::slice::from_ref(case);
                if is_overdue()
                    || !self.domain.is_within_reach(case)?
                    || !tester.target.accepts_input(&self.domain.write(cases))?
                {
                    return Ok(None);
                }
                let trial = match tester.run(cases, Mode::Screen, 0.25) {
                    Err(error) if tester.target.trouble(&error)? != Trouble::Fatal => {
                        return Ok(None);
                    }
                    trial => trial?,
                };
                let fails = trial.fails();
                let counts = (trial.passes() || trial.signature() == signature)
                    && !self.is_known(case, trial.expected.as_deref());
                Ok(counts.then(|| Observation {
                    case: case.clone(),
                    answer: trial.expected,
                    is_fresh,
                    fails,
                }))
            };
            for observation in crate::parallel::map(&cases, tester.jobs, observe)?
                .into_iter()
                .flatten()
            {
                failing.extend(observation.fails.then(|| observation.case.clone()));
                observations.push(observation);
            }
            if is_overdue() || (tester.clock.cpu() > end && observations.len() >= LEAST_INPUTS) {
                break;
            }
        }
        Ok(observations)
    }

    /// The trait that best parts the failures from the passes, if one does so clearly.
    fn shared_trait(
        &self,
        failure: &Failure<Case>,
        observations: &[Observation],
    ) -> Option<(Trait, Tally)> {
        let model = &self.domain.spec.model;
        let fresh_failures = observations.iter().filter(|it| it.is_fresh && it.fails);
        (fresh_failures.count() >= LEAST_FRESH_FAILURES).then_some(())?;
        let size = self.domain.size(&failure.cases[0]);
        let tally = |it: &Trait| {
            let mut tally = Tally::default();
            for Observation {
                case,
                answer,
                fails,
                ..
            } in observations
            {
                let holds = it.holds(model, case, answer.as_deref());
                tally.controls += usize::from(!holds && self.domain.size(case) >= size);
                let (count, failed) = match holds {
                    true => (&mut tally.with, &mut tally.failed_with),
                    false => (&mut tally.without, &mut tally.failed_without),
                };
                (*count, *failed) = (*count + 1, *failed + usize::from(*fails));
            }
            tally
        };
        let traits = traits::of(model, &failure.cases[0], failure.trial.expected.as_deref());
        let tallies = traits
            .into_iter()
            .map(|it| (tally(&it), it))
            .filter(|(tally, _)| tally.is_clear());
        tallies
            .min_by_key(|(tally, _)| tally.with)
            .map(|(tally, it)| (it, tally))
    }
}

impl Diagnoser<SpecDomain<'_>> for SpecDiagnoser<'_> {
    fn classify(
        &mut self,
        _: Tester<SpecDomain>,
        failure: &Failure<Case>,
        _: Option<Symptom>,
    ) -> Result<Fault<Case>> {
        let trial = &failure.trial;
        Ok(
            match trial.verdict == Verdict::WrongAnswer
                && self.is_known(&failure.cases[0], trial.expected.as_deref())
            {
                true => Fault::Reported,
                false => Fault::New {
                    cause: None,
                    example: None,
                },
            },
        )
    }

    fn could_show(&self, _: Option<usize>, case: &Case) -> bool {
        !self.covers(case)
    }

    fn explain(
        &mut self,
        tester: Tester<SpecDomain>,
        _: Option<usize>,
        failure: &Failure<Case>,
        symptom: Option<Symptom>,
        crash: Option<&Crash>,
    ) -> Result<Option<Explained>> {
        let model = &self.domain.spec.model;
        let others: Vec<String> = self.known.iter().map(|it| it.words(model)).collect();
        let kind_of_input = match others.is_empty() {
            true => "input".to_owned(),
            false => format!("input, but for those where {},", others.join(" or ")),
        };
        let mut explained = Explained::plainly(failure, symptom, &kind_of_input);
        let verdict = failure.trial.verdict;
        if symptom.is_some()
            || verdict.grows_with_input()
            || self.domain.size(&failure.cases[0]) > MOST_VALUES
        {
            return Ok(Some(explained));
        }
        let observations =
            unless_interrupted(self.experiment(tester, failure))?.unwrap_or_default();
        let Some((shared, tally)) = self.shared_trait(failure, &observations) else {
            return Ok(Some(explained));
        };
        let words = shared.words(model);
        let only = format!(
            "it fails{} only when {words}",
            if others.is_empty() {
                ""
            } else {
                " in this way"
            }
        );
        let evidence = format!(
            "Fails on {} of {} inputs where {words}; passes all {} others.",
            tally.failed_with, tally.with, tally.without
        );
        explained.explanation = Explanation {
            hint: shared.hint().map(str::to_owned),
            ..Explanation::default()
        };
        // A crash's own words make the better summary.
        match crash {
            Some(_) => explained.explanation.evidence.push(evidence),
            None => {
                (
                    explained.explanation.summary,
                    explained.explanation.evidence,
                ) = (only, vec![evidence])
            }
        }
        if verdict == Verdict::WrongAnswer
            && !shared.needs_answer()
            && self.known.len() + 1 < MOST_FAULTS
        {
            self.known.push(shared);
            explained.next = Next::PassOver;
        }
        Ok(Some(explained))
    }

    fn covers(&self, case: &Case) -> bool {
        self.is_known(case, None)
    }
}
