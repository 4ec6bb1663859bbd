//! The inputs of a spec, as the engine searches them.

mod class;
mod diagnoser;
mod rare;
mod reach;
mod smaller;
mod stages;
mod traits;

use anyhow::Result;

pub use self::diagnoser::SpecDiagnoser;
use self::reach::Reach;
pub use self::reach::{Reference, Reply};
use super::model::ROOT;
use super::propagate::Known;
use super::{Case, Request, Scale, Spec, enumerate};
use crate::engine::{CaseCount, Domain, Input, Oracle, SmallerInputs, Stage, drop_cases};
use crate::input::Strictness;
use crate::rng::Rng;

/// The most inputs that are listed to prove a counterexample smallest. They are all held in memory.
const MOST_SMALLER: u64 = 20_000;

pub struct SpecDomain<'a> {
    /// It allows a file of one case.
    spec: Spec,
    /// Where a file must hold several cases: how many, and a small one to make up that number.
    padding: Option<(usize, Case)>,
    samples: Vec<Vec<Case>>,
    /// Absent where no reference is needed or given.
    reach: Option<Reach<'a>>,
}

impl<'a> SpecDomain<'a> {
    pub fn new(spec: &Spec, reference: Option<Reference<'a>>) -> Result<Self> {
        let fewest = spec.model.cases.low as usize;
        let smallest = || match enumerate::tiny(&spec.model, 100).cases.into_iter().next() {
            Some(case) => Ok(case),
            None => spec.generate(&mut Rng::new(0, 0), Scale::up_to(1)),
        };
        let padding = (fewest > 1)
            .then(smallest)
            .transpose()?
            .map(|case| (fewest, case));
        // Under `--where`, a sample may no longer be legal.
        let samples = spec.settings.samples.iter();
        let samples = samples
            .filter_map(|sample| spec.read(&sample.input, Strictness::Lenient).ok())
            .collect();
        let mut spec = spec.clone();
        spec.model.cases.low = 1;
        Ok(Self {
            spec,
            padding,
            samples,
            reach: reference.map(Reach::new),
        })
    }

    /// From now on, no generated file holds more than it must.
    pub fn keep_cases_apart(&mut self) {
        self.spec.model.cases.high = 1;
    }

    /// The limits within which the reference can answer the inputs of a suite.
    pub fn limits(&self) -> Result<Request> {
        self.ask_reach(Ok(Request::default()), |reach| reach.limits(self))
    }

    /// Without a reference, `otherwise` is the answer.
    fn ask_reach<T>(&self, otherwise: T, question: impl FnOnce(&Reach) -> T) -> T {
        self.reach.as_ref().map_or(otherwise, question)
    }

    /// Whether some input has been left out as too slow for the reference.
    fn has_passed_over(&self) -> bool {
        self.ask_reach(false, |reach| reach.has_passed_over())
    }

    fn padding(&self, count: usize) -> impl Iterator<Item = &Case> {
        (self.padding.iter())
            .flat_map(move |(fewest, case)| std::iter::repeat_n(case, fewest.saturating_sub(count)))
    }

    /// Whether the solution may be blamed for what it does on `case`, even if the reference is not asked.
    fn seems_legal(&self, case: &Case) -> Result<bool> {
        Ok(!self.ask_reach(Ok(false), |reach| reach.takes_for_illegal(self, case))?)
    }

    /// Whether the reference, if there is one, answers the likes of `case` in a moment.
    fn is_within_reach(&self, case: &Case) -> Result<bool> {
        self.ask_reach(Ok(true), |reach| reach.is_quick(self, case))
    }
}

impl Domain for SpecDomain<'_> {
    type Case = Case;

    fn stages(&self, seed: u64, round: u64) -> Result<Vec<Stage<'_, Case>>> {
        Ok(stages::round(self, seed, round))
    }

    fn case_count(&self) -> CaseCount {
        match self.spec.model.cases.high {
            1 => CaseCount::One,
            most => CaseCount::AtMost(most.min(u32::MAX.into()) as usize),
        }
    }

    fn is_legal(&self, cases: &[Case]) -> bool {
        self.spec
            .model
            .fits(cases.iter().chain(self.padding(cases.len())))
    }

    fn is_timed(&self, cases: &[Case]) -> bool {
        let size: usize = cases.iter().map(|case| self.size(case)).sum();
        self.spec.model.are_cases_bounded || size <= self.largest_size()
    }

    fn size(&self, case: &Case) -> usize {
        self.spec.size(case)
    }

    fn largest_size(&self) -> usize {
        let (model, ranges) = (&self.spec.model, self.spec.model.ranges());
        let rows = model.inputs().map(|var| {
            Known::ranges(model, &ranges)
                .rows(model.table_of(var), ROOT)
                .high
        });
        let of_case = rows.fold(0, i128::saturating_add);
        let cases = if model.totals.is_empty() && model.are_cases_bounded {
            model.cases.high
        } else {
            1
        };
        of_case
            .saturating_mul(cases)
            .max(model.cases.high)
            .min(Scale::LARGEST.cells as i128) as usize
    }

    fn read(&self, input: &[u8]) -> Result<Vec<Case>> {
        Ok(self.spec.read(input, Strictness::Lenient)?)
    }

    fn write_case(&self, case: &Case, text: &mut Vec<u8>) {
        self.spec.write_case(case, text);
    }

    fn frame(&self, count: usize, text: &mut Vec<u8>) {
        let added = self
            .padding(count)
            .map(|case| self.write_case(case, text))
            .count();
        self.spec.framing().frame(count + added, text);
    }

    fn shrink(
        &self,
        mut cases: Vec<Case>,
        oracle: &mut impl Oracle<Vec<Case>>,
    ) -> Result<Vec<Case>> {
        if cases.len() > 1 {
            cases = drop_cases(cases, oracle)?;
        }
        self.spec.shrink(cases, oracle)
    }

    fn smaller_inputs(&self, cases: &[Case], most: u64) -> Option<SmallerInputs<'_, Case>> {
        let ([case], None) = (cases, &self.padding) else {
            return None;
        };
        let most = most.min(if self.case_count() == CaseCount::One {
            MOST_SMALLER / 5
        } else {
            MOST_SMALLER
        });
        let listing = enumerate::smaller(&self.spec.model, case, most as usize);
        let cases = match listing.is_complete {
            true => listing.cases,
            false => smaller::mixed_with_drawn(self, listing.cases, case),
        };
        Some(SmallerInputs {
            len: cases.len() as u64,
            is_complete: listing.is_complete,
            has_no_gaps: listing.is_complete,
            input: Box::new(move |index| Input::Case(cases[index as usize].clone())),
        })
    }

    fn outgrows_reference(&self, cases: &[Case]) -> bool {
        self.ask_reach(false, |reach| reach.note_unanswered(self, cases))
    }

    fn left_out(&self) -> Option<String> {
        self.reach.as_ref()?.remark()
    }

    fn assumptions(&self) -> Vec<String> {
        self.spec.settings.assumes.clone()
    }
}
