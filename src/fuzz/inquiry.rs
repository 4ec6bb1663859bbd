//! From one failing run to a finding: is it real, whose fault is it, and how small can it get.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::lab::{Lab, Trial};
use super::minimize::{Minimized, Minimizer, Remake};
use super::oracle::{Likeness, Prober};
use super::scan::{TIMED_CASES, wrong_case};
use super::{Event, Finding, Job, observe};
use crate::diagnose::{Diagnosis, Explanation, Scene, Symptom, scale};
use crate::grid::Grid;
use crate::interrupt::{self, Interrupted};
use crate::problem::Problem;
use crate::shrink::Oracle;
use crate::verdict::Verdict;

/// The time to shrink one finding, for maps and for text, whose every step runs a validator too.
const MAP_TIME: (Duration, Duration) = (Duration::from_secs(10), Duration::from_secs(20));
const TEXT_TIME: Duration = Duration::from_secs(30);

/// What has been learnt of one build of one solution.
pub struct Inquiry<'a> {
    job: Job<'a>,
    pub lab: &'a Lab<'a>,
    /// Made when first needed. The inner `None` means that none can be made.
    diagnosis: Option<Option<Diagnosis>>,
    /// The causes of the diagnosis that have a finding.
    reported: Vec<usize>,
    too_deep: Option<u32>,
    /// Its answers depend on earlier cases, so each case needs an input of its own.
    pub keeps_state: bool,
    /// A fault was found whose failures can't be told from those of others.
    pub is_stuck: bool,
    pub notes: Vec<String>,
}

impl<'a> Inquiry<'a> {
    pub fn new(job: Job<'a>, lab: &'a Lab<'a>) -> Self {
        let (reported, notes) = (Vec::new(), Vec::new());
        Self {
            job,
            lab,
            diagnosis: None,
            reported,
            too_deep: None,
            keeps_state: false,
            is_stuck: false,
            notes,
        }
    }

    /// Whether `map` could only show a fault again that has a finding.
    pub fn covers(&self, map: &Grid) -> bool {
        let rules = self.lab.problem().and_then(|problem| problem.rules);
        self.diagnosis()
            .is_some_and(|known| self.reported.iter().any(|&cause| known.exposes(cause, map)))
            || self.too_deep.zip(rules).is_some_and(|(depth, rules)| {
                map.area() > depth as usize / 2 && Scene::new(map, rules).depth() >= depth / 2
            })
    }

    fn diagnosis(&self) -> Option<&Diagnosis> {
        self.diagnosis.as_ref()?.as_ref()
    }

    /// Nothing, if the failure comes of an input that a judge would not give, or of a busy machine.
    pub fn investigate(
        &mut self,
        first: Trial,
        remake: Option<&Remake>,
    ) -> Result<Option<Finding>> {
        (self.job.listener)(Event::Stage("shrinking"));
        let trial = match self.lab.confirm(first.input.clone()) {
            Ok(again) if again.verdict() == first.verdict() => again,
            Ok(_) if first.verdict().grows_with_input() => return Ok(None),
            Ok(_) => return self.unstable(first).map(Some),
            Err(error) if error.is::<Interrupted>() && first.verdict().grows_with_input() => {
                return Err(error);
            }
            Err(error) if error.is::<Interrupted>() => first,
            Err(error) => return Err(error),
        };
        let Some(problem) = self.lab.problem() else {
            return self.unnamed(trial, None);
        };
        let maps = problem.read(&trial.input)?;
        if maps.len() == 1 {
            return self.one_map(trial, &maps[0], remake);
        }

        let verdict = trial.verdict();
        let likeness = Likeness {
            map: &|_| true,
            trial: &|other| other.verdict() == verdict,
        };
        let suspect = wrong_case(&trial, maps.len());
        let Minimized { trial, .. } = self.minimizer(&likeness).drop_cases(trial, maps, suspect)?;
        let maps = problem.read(&trial.input)?;
        let cells: usize = maps.iter().map(Grid::area).sum();
        let too_much_to_time = maps.len() > TIMED_CASES || cells > problem.layout.max_area();
        match &maps[..] {
            [map] => self.one_map(trial, map, None),
            _ if maps.len() > problem.layout.legal_cases() => Ok(None),
            _ if verdict.grows_with_input() && too_much_to_time => Ok(None),
            _ => self.several_maps(problem, trial, &likeness),
        }
    }

    fn minimizer<'b>(&'b self, likeness: &'b Likeness) -> Minimizer<'b> {
        let usual = if self.lab.problem().is_some() {
            self.lab.by_pace(MAP_TIME.0, MAP_TIME.1)
        } else {
            TEXT_TIME
        };
        let time = self.job.options.shrink_time.unwrap_or(usual);
        Minimizer {
            lab: self.lab,
            likeness,
            time,
            batches: !self.keeps_state,
        }
    }

    fn one_map(
        &mut self,
        trial: Trial,
        map: &Grid,
        remake: Option<&Remake>,
    ) -> Result<Option<Finding>> {
        if let (None, Some((problem, rules))) = (&self.diagnosis, self.lab.problem_with_rules()) {
            let diagnosis = observe::diagnose(self.lab, problem, rules, self.job.options.seed);
            self.diagnosis = Some(unless_interrupted(diagnosis)?.flatten());
        }
        let Some(diagnosis) = self.diagnosis() else {
            return self.unnamed(trial, remake);
        };
        // Where two faults meet, the answer may be what neither foretells.
        let exposed: Vec<usize> = (0..diagnosis.causes().count())
            .filter(|&cause| diagnosis.exposes(cause, map))
            .collect();
        let blamed = diagnosis.blame(map, observe::seen(self.lab, &trial, map));
        match blamed.or(exposed.first().copied().filter(|_| exposed.len() > 1)) {
            Some(cause) if self.reported.contains(&cause) => Ok(None),
            Some(cause) => self.named(trial, cause).map(Some),
            None => self.unnamed(trial, remake),
        }
    }

    fn named(&mut self, mut trial: Trial, cause: usize) -> Result<Finding> {
        let (lab, diagnosis) = (
            self.lab,
            self.diagnosis().expect("a cause comes of a diagnosis"),
        );
        let is_example = |trial: &Trial| {
            let maps = lab
                .problem()
                .and_then(|problem| problem.read(&trial.input).ok())
                .unwrap_or_default();
            matches!(&maps[..], [map] if lab.fails(trial)
                && diagnosis.illustrates(cause, map)
                && diagnosis.blame(map, observe::seen(lab, trial, map)) == Some(cause))
        };
        let examples = diagnosis.examples(cause);
        if !is_example(&trial) {
            let layout = &lab
                .problem()
                .expect("a diagnosis comes of a problem")
                .layout;
            let better = examples
                .first()
                .map(|map| lab.confirm(layout.write([map])))
                .transpose();
            trial = unless_interrupted(better)?
                .flatten()
                .filter(is_example)
                .unwrap_or(trial);
        }
        let verdict = trial.verdict();
        let likeness = Likeness {
            map: &|map| diagnosis.illustrates(cause, map),
            trial: &|other| other.verdict() == verdict && is_example(other),
        };
        let minimized = self.minimizer(&likeness).minimize(trial, examples, None)?;
        let apart = if cause > 0 {
            ", apart from those that another of its faults touches"
        } else {
            ""
        };
        let proof = format!(
            "No smaller map {} fails this way{apart}.",
            diagnosis.kind_of_map(cause)
        );
        let explanation = diagnosis.explain(cause);
        self.reported.push(cause);
        self.finding(minimized, explanation, &proof)
    }

    /// A failure that no small-map cause accounts for.
    fn unnamed(&mut self, trial: Trial, remake: Option<&Remake>) -> Result<Option<Finding>> {
        let (verdict, symptom) = (trial.verdict(), self.symptom(&trial));
        let diagnosis = self.diagnosis();
        let has_causes = diagnosis.is_some_and(|known| known.causes().next().is_some());

        let likeness = Likeness {
            map: &|map| !diagnosis.is_some_and(|known| known.touches(map)),
            trial: &|other| {
                other.verdict() == verdict && (symptom.is_none() || self.symptom(other) == symptom)
            },
        };
        let minimized = if self.lab.problem().is_some() || self.lab.judge.has_validator() {
            self.minimizer(&likeness)
                .minimize(trial, Vec::new(), remake)?
        } else {
            Minimized {
                trial,
                proven: false,
                cut_short: Some(NO_VALIDATOR),
                notes: Vec::new(),
            }
        };
        let known = diagnosis.map_or_else(Vec::new, Diagnosis::what_is_known);
        let by_scale = if symptom.is_none() {
            self.by_scale(&minimized.trial)?
        } else {
            None
        };
        self.too_deep = by_scale
            .as_ref()
            .and_then(|found| found.too_deep)
            .or(self.too_deep);
        self.is_stuck |= by_scale
            .as_ref()
            .is_none_or(|found| found.too_deep.is_none());
        if by_scale.is_none() && self.is_stray(&minimized.trial) {
            return Ok(None);
        }
        let named = symptom
            .map(Symptom::explain)
            .or(by_scale.map(|found| found.explanation));
        let mut explanation = named.unwrap_or_else(|| Explanation::unnamed(verdict));
        if symptom.is_none() {
            explanation.evidence.extend(known);
        } else {
            explanation
                .evidence
                .extend(self.diagnosis().map(Diagnosis::how_often));
        }
        let proof = if has_causes {
            "No smaller map fails, except by its other faults."
        } else {
            "No smaller map fails this way."
        };
        self.finding(minimized, explanation, proof).map(Some)
    }

    /// Whether `trial` is most likely one more failure of a cause that has a finding.
    fn is_stray(&self, trial: &Trial) -> bool {
        let maps = self
            .lab
            .problem()
            .and_then(|problem| problem.read(&trial.input).ok());
        let (Some(diagnosis), Some([map])) = (self.diagnosis(), maps.as_deref()) else {
            return false;
        };
        let seen = observe::seen(self.lab, trial, map);
        self.reported
            .iter()
            .any(|&cause| diagnosis.is_stray_from(cause, map, seen))
    }

    fn symptom(&self, trial: &Trial) -> Option<Symptom> {
        match (trial.verdict(), &trial.expected) {
            _ if self.lab.program.overflowed_stack(&trial.judgement.run) => {
                Some(Symptom::DeepRecursion)
            }
            (Verdict::WrongAnswer, Some(expected))
                if trial.judgement.wrong_line.is_some() || trial.output().is_empty() =>
            {
                Symptom::of_output(expected, trial.output())
            }
            _ => None,
        }
    }

    fn by_scale(&self, trial: &Trial) -> Result<Option<scale::Finding>> {
        let (Some((problem, rules)), Some(diagnosis)) =
            (self.lab.problem_with_rules(), self.diagnosis())
        else {
            return Ok(None);
        };
        if diagnosis.has_unexplained_failures() {
            return Ok(None);
        }

        let likeness = Likeness {
            map: &|map| !diagnosis.touches(map),
            trial: &|other| self.lab.fails(other),
        };
        let any_fails = |maps: &[Grid]| {
            let mut prober = Prober::new(self.lab, &likeness, Instant::now() + MAP_TIME.1);
            prober.batches = false;
            let failed = prober
                .first_failing(maps.iter().map(|map| vec![map.clone()]))
                .is_some();
            (failed || !prober.is_spent()).then_some(failed)
        };
        Ok(scale::explain(
            problem,
            rules,
            (&problem.read(&trial.input)?[0], trial.verdict()),
            any_fails,
        ))
    }

    /// Cases that seem to fail only together.
    fn several_maps(
        &mut self,
        problem: &Problem,
        trial: Trial,
        likeness: &Likeness,
    ) -> Result<Option<Finding>> {
        let minimizer = Minimizer {
            batches: false,
            ..self.minimizer(likeness)
        };
        let minimized = minimizer.minimize(trial, Vec::new(), None)?;
        let (trial, maps) = (&minimized.trial, problem.read(&minimized.trial.input)?);
        let mut passed_alone = 0;
        for map in &maps {
            match unless_interrupted(self.lab.confirm(problem.layout.write([map])))? {
                Some(alone) if self.lab.fails(&alone) => return self.one_map(alone, map, None),
                alone => passed_alone += usize::from(alone.is_some()),
            }
        }
        self.keeps_state = true;
        let mut explanation =
            Explanation::of_several_cases(problem, maps.len(), trial.verdict(), trial.output());
        if passed_alone == maps.len() {
            explanation = explanation.with(format!(
                "Each of these {passed_alone} cases passes in a file of its own."
            ));
        }
        self.finding(minimized, explanation, "No smaller pair of cases fails.")
            .map(Some)
    }

    /// A failure that did not recur. It shrinks as far as luck takes it.
    fn unstable(&mut self, trial: Trial) -> Result<Finding> {
        let verdict = trial.verdict();
        let likeness = Likeness {
            map: &|_| true,
            trial: &|other| other.verdict() == verdict,
        };
        let mut minimized = Minimized {
            trial,
            proven: false,
            cut_short: Some(NO_VALIDATOR),
            notes: Vec::new(),
        };
        if self.lab.problem().is_some() || self.lab.judge.has_validator() {
            let minimizer = Minimizer {
                batches: false,
                ..self.minimizer(&likeness)
            };
            minimized = Minimized {
                proven: false,
                ..minimizer.minimize(minimized.trial, Vec::new(), None)?
            };
        }
        self.is_stuck = true;
        let explanation = Symptom::Unstable
            .explain()
            .with("An input failed in one run, and did otherwise in the next.");
        self.finding(minimized, explanation, "")
    }

    /// Runs the result once more, to see that it is steady and what the sanitizers make of it.
    fn finding(
        &mut self,
        minimized: Minimized,
        mut explanation: Explanation,
        proof: &str,
    ) -> Result<Finding> {
        let Minimized {
            trial,
            mut proven,
            cut_short,
            notes,
        } = minimized;
        self.notes.extend(notes);
        let is_vague = matches!(explanation.cause, None | Some("stale-state"));
        let reruns = if trial.verdict().grows_with_input() {
            0
        } else if is_vague {
            4
        } else {
            1
        };
        for _ in 0..reruns {
            let Some(again) = unless_interrupted(self.lab.confirm(trial.input.clone()))? else {
                break;
            };
            if again.verdict() != trial.verdict()
                || (again.verdict() == Verdict::WrongAnswer && again.output() != trial.output())
            {
                proven &= again.verdict() == trial.verdict();
                self.is_stuck |= is_vague;
                explanation = if is_vague {
                    Symptom::Unstable.explain()
                } else {
                    explanation
                };
                explanation =
                    explanation.with("Two runs on this very input gave different results.");
                break;
            }
        }
        if trial.verdict() == Verdict::RuntimeError && !self.job.options.first {
            explanation
                .evidence
                .extend(unless_interrupted(self.sanitizer_report(&trial))?.flatten());
        }
        let smallness = match cut_short {
            _ if proven => proof.to_owned(),
            Some(NO_VALIDATOR) => NO_VALIDATOR.to_owned(),
            Some(why) => format!("A smaller input may fail: shrinking stopped, as {why}."),
            None => "Shrunk as far as it goes; not every smaller input was tried.".to_owned(),
        };
        Ok(trial.into_finding(explanation, proven, smallness))
    }

    fn sanitizer_report(&self, trial: &Trial) -> Result<Option<String>> {
        interrupt::check()?;
        let Some(lab) = self.lab.sanitized(self.job.path)? else {
            return Ok(None);
        };
        let checked = lab.confirm(trial.input.clone())?;
        Ok(lab
            .fails(&checked)
            .then(|| format!("With sanitizers: {}", checked.judgement.detail)))
    }
}

const NO_VALIDATOR: &str = "Not shrunk, as nothing shows that a smaller input is legal. With --validator, \
                            items are dropped and numbers lowered until no more can go.";

/// After Ctrl-C the finding in hand is still reported, without what `result` would have added.
fn unless_interrupted<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is::<Interrupted>() => Ok(None),
        other => other.map(Some),
    }
}
