//! What the findings so far say about a program, and so which maps are still worth running.

use anyhow::Result;

use super::diagnosis::Diagnosis;
use super::observe::{self, MapTester, observed};
use super::scale;
use crate::engine::{Diagnoser, Explained, Explanation, Failure, Fault, Next, Symptom, Tester};
use crate::fire::domain::MapDomain;
use crate::fire::grid::Grid;
use crate::fire::problem::MapProblem;
use crate::interrupt::unless_interrupted;
use crate::program::Crash;
use crate::verdict::Verdict;

/// No search of this many cells takes long, so a timeout there is an endless loop.
const FEW_CELLS: usize = 20;

pub struct MapDiagnoser<'a> {
    problem: &'a MapProblem,
    seed: u64,
    /// It is made at the first failure, and only then.
    may_diagnose: bool,
    diagnosis: Option<Diagnosis>,
    /// The causes of the diagnosis that have a finding.
    reported: Vec<usize>,
    /// The program can't count to this minute.
    too_deep: Option<u32>,
}

impl<'a> MapDiagnoser<'a> {
    /// With a validator of the user's, the maps that a diagnosis needs may not be legal.
    pub fn new(problem: &'a MapProblem, seed: u64, has_validator: bool) -> Self {
        Self {
            problem,
            seed,
            may_diagnose: !has_validator,
            diagnosis: None,
            reported: Vec::new(),
            too_deep: None,
        }
    }

    /// A failure that no small-map cause accounts for.
    fn explain_unnamed(
        &mut self,
        tester: MapTester,
        failure: &Failure<Grid>,
        symptom: Option<Symptom>,
        crash: Option<&Crash>,
    ) -> Result<Option<Explained>> {
        let mut explained = Explained {
            next: Next::Stop,
            ..Explained::plainly(failure, symptom, "map")
        };
        let Some(diagnosis) = &self.diagnosis else {
            return Ok(Some(explained));
        };
        let (map, is_clear) = (&failure.cases[0], |map: &Grid| !diagnosis.touches(map));
        let mut by_scale = match symptom.is_none() && !diagnosis.has_unexplained_failures() {
            true => {
                unless_interrupted(scale::explain(tester, failure, crash, &is_clear))?.flatten()
            }
            false => None,
        };
        if by_scale.is_none()
            && failure.trial.verdict == Verdict::TimeLimit
            && map.area() > FEW_CELLS
        {
            by_scale = unless_interrupted(scale::explosion(tester))?.flatten();
        }
        let seen = observed(self.problem, &failure.trial, map);
        let is_stray = |&cause: &usize| diagnosis.is_stray_from(cause, map, seen);
        match by_scale {
            Some(scale::Cause {
                explanation,
                too_deep,
            }) => {
                explained.explanation = explanation;
                explained.next = too_deep.map_or(Next::Stop, |_| Next::PassOver);
                self.too_deep = too_deep;
            }
            None if self.reported.iter().any(is_stray) => return Ok(None),
            None => {}
        }
        let is_explained = explained.explanation.cause.is_some() || crash.is_some();
        explained
            .explanation
            .evidence
            .extend(diagnosis.what_is_known(is_explained));
        if diagnosis.causes().next().is_some() {
            explained.kind_of_input = "map that is clear of its other faults".to_owned();
        }
        Ok(Some(explained))
    }
}

impl<'a> Diagnoser<MapDomain<'a>> for MapDiagnoser<'_> {
    fn classify(
        &mut self,
        tester: Tester<MapDomain<'a>>,
        failure: &Failure<Grid>,
        symptom: Option<Symptom>,
    ) -> Result<Fault<Grid>> {
        let map = &failure.cases[0];
        if std::mem::take(&mut self.may_diagnose) {
            let diagnosed = observe::diagnose(tester, map, symptom.is_some(), self.seed);
            self.diagnosis = unless_interrupted(diagnosed)?.flatten();
        }
        let (diagnosis, seen) = (
            self.diagnosis.as_ref(),
            observed(self.problem, &failure.trial, map),
        );
        let cause = diagnosis.and_then(|diagnosis| diagnosis.suspect(map, seen));
        let example = diagnosis.and_then(|diagnosis| match cause {
            Some(cause) => diagnosis.smallest_example(cause),
            None => diagnosis.smallest_unexplained(),
        });
        Ok(match cause {
            Some(cause) if self.reported.contains(&cause) => Fault::Reported,
            _ => Fault::New {
                cause,
                example: example.cloned(),
            },
        })
    }

    fn could_show(&self, cause: Option<usize>, map: &Grid) -> bool {
        self.diagnosis.as_ref().is_none_or(|diagnosis| match cause {
            Some(cause) => diagnosis.illustrates(cause, map),
            None => !diagnosis.touches(map),
        })
    }

    fn shows(&self, cause: usize, Failure { cases, trial }: &Failure<Grid>) -> bool {
        let seen = observed(self.problem, trial, &cases[0]);
        let diagnosis = self.diagnosis.as_ref();
        diagnosis.and_then(|diagnosis| diagnosis.blame(&cases[0], seen)) == Some(cause)
    }

    fn explain(
        &mut self,
        tester: Tester<MapDomain<'a>>,
        cause: Option<usize>,
        failure: &Failure<Grid>,
        symptom: Option<Symptom>,
        crash: Option<&Crash>,
    ) -> Result<Option<Explained>> {
        let Some((cause, diagnosis)) = cause.zip(self.diagnosis.as_ref()) else {
            return self.explain_unnamed(tester, failure, symptom, crash);
        };
        self.reported.push(cause);
        Ok(Some(Explained {
            explanation: diagnosis.explain(cause),
            kind_of_input: format!("map {}", diagnosis.kind_of_map(cause)),
            next: Next::PassOver,
        }))
    }

    fn explain_together(&self, failure: &Failure<Grid>, symptom: Symptom) -> Explained {
        let (Failure { cases, trial }, output) = (failure, &self.problem.output);
        let is_misnumbered = symptom == Symptom::StaleState
            && trial.verdict == Verdict::WrongAnswer
            && !output.prefix.is_empty()
            && output.read(&trial.output, cases.len()).is_err();
        let mut explained = Explained::plainly(failure, Some(symptom), "pair of cases");
        if is_misnumbered {
            explained.explanation =
                Explanation::hinting("Check the number that is printed before each answer.");
        }
        // From here on each map has a file of its own, where this fault can't show.
        explained.next = Next::PassOver;
        explained
    }

    fn covers(&self, map: &Grid) -> bool {
        let Some(diagnosis) = &self.diagnosis else {
            return false;
        };
        // A counterexample is not always the shallowest, so leave a wide berth.
        let is_deep = |depth: u32| {
            map.area() > depth as usize / 2 && diagnosis.solved(map).depth() >= depth / 2
        };
        self.reported
            .iter()
            .any(|&cause| diagnosis.exposes(cause, map))
            || self.too_deep.is_some_and(is_deep)
    }
}
