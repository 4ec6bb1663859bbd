//! From one failing run to a finding: is it real, whose fault is it, and how small can it get.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::known::Known;
use super::lab::{Lab, Trial};
use super::minimize::{Minimized, Minimizer, Remake};
use super::oracle::{Likeness, Prober};
use super::scan::TIMED_CASES;
use super::writeup::Writeup;
use super::{Event, Finding, Job, observe};
use crate::fire::diagnose::{Diagnosis, Explanation, Symptom, scale};
use crate::fire::grid::Grid;
use crate::fire::problem::MapProblem;
use crate::interrupt::unless_interrupted;
use crate::shrink::Oracle;
use crate::verdict::Verdict;

/// The time for the experiments that tell the large-map causes apart.
const EXPERIMENT_TIME: Duration = Duration::from_secs(20);

/// The failures of one build of one solution.
pub struct Inquiry<'a> {
    job: Job<'a>,
    pub lab: &'a Lab<'a>,
    pub known: Known,
}

impl<'a> Inquiry<'a> {
    pub fn new(job: Job<'a>, lab: &'a Lab<'a>) -> Self {
        Self {
            job,
            lab,
            known: Known::default(),
        }
    }

    /// Nothing, if the fault has a finding already, or the failure comes of a busy machine or of an
    /// input that a judge would not give.
    pub fn investigate(
        &mut self,
        first: Trial,
        remake: Option<&Remake>,
    ) -> Result<Option<Finding>> {
        (self.job.listener)(Event::Stage("shrinking"));
        let writeup = match unless_interrupted(self.lab.rerun(&first))? {
            Some(again) if self.lab.fails(&again) => self.sort_out(again, remake)?,
            _ if first.verdict().grows_with_input() => None,
            Some(_) => Some(self.unstable(first)?),
            None => self.sort_out(first, remake)?,
        };
        let finding = writeup
            .map(|writeup| writeup.finish(self.job, self.lab))
            .transpose()?;
        // The last checks can change the cause to one whose maps can't be passed over.
        self.known.is_stuck |= finding.as_ref().is_some_and(|Finding { explanation, .. }| {
            Symptom::Unstable.is(explanation) || explanation.cause == Some(scale::SIZE_LIMIT)
        });
        Ok(finding)
    }

    fn minimizer<'b>(&'b self, likeness: &'b Likeness) -> Minimizer<'b> {
        let (time, batches) = (self.job.options.shrink_time, !self.known.keeps_state);
        Minimizer {
            lab: self.lab,
            likeness,
            time,
            batches,
        }
    }

    /// Finds out whether the failure needs one case or several.
    fn sort_out(&mut self, mut trial: Trial, remake: Option<&Remake>) -> Result<Option<Writeup>> {
        let Some(problem) = self.lab.problem() else {
            return self.unnamed(trial, None);
        };
        let verdict = trial.verdict();
        let likeness = Likeness {
            map: &|_| true,
            trial: &|other| other.verdict() == verdict,
        };
        let mut maps = problem.read(&trial.input)?;
        if maps.len() > 1 {
            trial = self.minimizer(&likeness).drop_cases(trial, maps)?.trial;
            maps = problem.read(&trial.input)?;
        }
        let cells: usize = maps.iter().map(Grid::area).sum();
        let too_much_to_time = maps.len() > TIMED_CASES || cells > problem.layout.max_area();
        match &maps[..] {
            [map] => self.one_map(trial, map, remake),
            _ if maps.len() > problem.layout.legal_cases() => Ok(None),
            _ if verdict.grows_with_input() && too_much_to_time => Ok(None),
            _ => self.several_maps(problem, trial, &likeness),
        }
    }

    fn one_map(
        &mut self,
        trial: Trial,
        map: &Grid,
        remake: Option<&Remake>,
    ) -> Result<Option<Writeup>> {
        let is_plain = self.symptom(&trial).is_some();
        let diagnose = || observe::diagnose(self.lab, map, is_plain, self.job.options.seed);
        self.known
            .diagnose_once(|| Ok(unless_interrupted(diagnose())?.flatten()))?;
        let seen = observe::seen(self.lab, &trial, map);
        match self
            .known
            .diagnosis()
            .and_then(|diagnosis| Some((diagnosis, diagnosis.suspect(map, seen)?)))
        {
            None => self.unnamed(trial, remake),
            Some((_, cause)) if self.known.reported.contains(&cause) => Ok(None),
            Some((diagnosis, cause)) => {
                let writeup = self.named(trial, diagnosis, cause)?;
                self.known.reported.push(cause);
                Ok(Some(writeup))
            }
        }
    }

    /// A failure by a cause that shows on small maps.
    fn named(&self, mut trial: Trial, diagnosis: &Diagnosis, cause: usize) -> Result<Writeup> {
        let lab = self.lab;
        let is_example = |trial: &Trial| {
            lab.only_map(trial).is_some_and(|map| {
                diagnosis.illustrates(cause, &map)
                    && diagnosis.blame(&map, observe::seen(lab, trial, &map)) == Some(cause)
            })
        };
        let example = diagnosis.smallest_example(cause);
        if let Some((map, problem)) = example.zip(lab.problem()).filter(|_| !is_example(&trial)) {
            let better = unless_interrupted(lab.confirm(problem.layout.write([map])))?;
            trial = better.filter(is_example).unwrap_or(trial);
        }
        let verdict = trial.verdict();
        let likeness = Likeness {
            map: &|map| diagnosis.illustrates(cause, map),
            trial: &|other| other.verdict() == verdict && is_example(other),
        };
        Ok(Writeup {
            minimized: self.minimizer(&likeness).minimize(trial, example, None)?,
            explanation: diagnosis.explain(cause),
            proof: format!(
                "No smaller map {} fails this way.",
                diagnosis.kind_of_map(cause)
            ),
        })
    }

    /// A failure that no small-map cause accounts for.
    fn unnamed(&mut self, trial: Trial, remake: Option<&Remake>) -> Result<Option<Writeup>> {
        let (verdict, symptom) = (trial.verdict(), self.symptom(&trial));
        let likeness = Likeness {
            map: &|map| !self.known.touches(map),
            trial: &|other| {
                other.verdict() == verdict && (symptom.is_none() || self.symptom(other) == symptom)
            },
        };
        let head_start = self
            .known
            .diagnosis()
            .and_then(Diagnosis::smallest_unexplained);
        let minimized = self
            .minimizer(&likeness)
            .minimize(trial, head_start, remake)?;
        let by_scale = if symptom.is_none() {
            self.by_scale(&minimized.trial)
        } else {
            None
        };
        match by_scale.as_ref().and_then(|found| found.too_deep) {
            Some(depth) => self.known.too_deep = Some(depth),
            None => self.known.is_stuck = true,
        }
        if by_scale.is_none() && self.is_stray(&minimized.trial) {
            return Ok(None);
        }

        let named = symptom
            .map(Symptom::explain)
            .or(by_scale.map(|found| found.explanation));
        let mut explanation = named.unwrap_or_else(|| Explanation::unnamed(verdict));
        let mut proof = "No smaller map fails this way.";
        if let Some(diagnosis) = self.known.diagnosis() {
            explanation
                .evidence
                .extend(diagnosis.what_is_known(explanation.cause.is_some()));
            if diagnosis.causes().next().is_some() {
                proof = "No smaller map fails, except by its other faults.";
            }
        }
        Ok(Some(Writeup {
            minimized,
            explanation,
            proof: proof.to_owned(),
        }))
    }

    /// Whether `trial` is most likely one more failure of a cause that has a finding.
    fn is_stray(&self, trial: &Trial) -> bool {
        self.known
            .diagnosis()
            .zip(self.lab.only_map(trial))
            .is_some_and(|(diagnosis, map)| {
                let seen = observe::seen(self.lab, trial, &map);
                self.known
                    .reported
                    .iter()
                    .any(|&cause| diagnosis.is_stray_from(cause, &map, seen))
            })
    }

    fn symptom(&self, trial: &Trial) -> Option<Symptom> {
        // A checker or a route may rightly differ from the expected output in any way.
        let was_compared = trial.judgement.wrong_line.is_some() || trial.output().is_empty();
        match (trial.verdict(), &trial.expected) {
            _ if self.lab.program.overflowed_stack(&trial.judgement.run) => {
                Some(Symptom::DeepRecursion)
            }
            (Verdict::WrongAnswer, Some(expected)) if was_compared => {
                {
                    // Where answers have no fixed length, one with more in it may simply be wrong.
                    let has_form = self
                        .lab
                        .problem()
                        .is_some_and(|problem| problem.rules.is_some());
                    Symptom::of_output(expected, trial.output())
                        .filter(|&symptom| has_form || symptom != Symptom::ExtraOutput)
                }
            }
            _ => None,
        }
    }

    fn by_scale(&self, trial: &Trial) -> Option<scale::Finding> {
        self.known
            .diagnosis()
            .filter(|diagnosis| !diagnosis.has_unexplained_failures())?;
        let likeness = Likeness {
            map: &|map| !self.known.touches(map),
            trial: &|other| self.lab.fails(other),
        };
        let deadline = Instant::now() + EXPERIMENT_TIME;
        let any_fails = |maps: &mut dyn Iterator<Item = Grid>| {
            let mut prober = Prober::new(self.lab, &likeness, deadline);
            prober.batches = false;
            let failed = prober.first_failing(maps.map(|map| vec![map])).is_some();
            (failed || !prober.is_spent()).then_some(failed)
        };
        scale::explain(
            self.lab.problem()?,
            &self.lab.only_map(trial)?,
            trial.verdict(),
            any_fails,
        )
    }

    /// Cases that seem to fail only together.
    fn several_maps(
        &mut self,
        problem: &MapProblem,
        trial: Trial,
        likeness: &Likeness,
    ) -> Result<Option<Writeup>> {
        let minimizer = Minimizer {
            batches: false,
            ..self.minimizer(likeness)
        };
        let minimized = minimizer.minimize(trial, None, None)?;
        let (trial, maps) = (&minimized.trial, problem.read(&minimized.trial.input)?);
        let mut passed = 0;
        for map in &maps {
            match unless_interrupted(self.lab.confirm(problem.layout.write([map])))? {
                Some(alone) if !self.lab.fails(&alone) => passed += 1,
                Some(alone) if self.lab.allows(&alone.input)? => {
                    return self.one_map(alone, map, None);
                }
                _ => {}
            }
        }
        self.known.keeps_state = true;
        let mut explanation = Explanation::unnamed(trial.verdict());
        if passed == maps.len() {
            explanation =
                Explanation::of_several_cases(problem, passed, trial.verdict(), trial.output())
                    .with(format!(
                        "Each of these {passed} cases passes in a file of its own."
                    ));
        }
        Ok(Some(Writeup {
            minimized,
            explanation,
            proof: "No smaller pair of cases fails.".to_owned(),
        }))
    }

    /// A failure that did not recur. It shrinks as far as luck takes it.
    fn unstable(&self, trial: Trial) -> Result<Writeup> {
        let verdict = trial.verdict();
        let likeness = Likeness {
            map: &|_| true,
            trial: &|other| other.verdict() == verdict,
        };
        let minimizer = Minimizer {
            batches: false,
            ..self.minimizer(&likeness)
        };
        let minimized: Minimized = minimizer.minimize(trial, None, None)?.unproven();
        let explanation = Symptom::Unstable
            .explain()
            .with("An input failed in one run and passed in the next.");
        Ok(Writeup {
            minimized,
            explanation,
            proof: String::new(),
        })
    }
}
