//! Shrinking that keeps the structure.
//!
//! Each candidate is an edit of the best case so far, repaired to be legal. It is offered only if it is
//! smaller in the order of [`size`](super::size), so the shrinking ends.

mod rows;
mod values;

use anyhow::Result;
use foldhash::HashSet;

use super::build::repair::Draft;
use super::case::Case;
use super::model::Model;
use super::size::{cells, is_smaller};

use crate::engine::Oracle;

/// Above this many values a case is cut only in large parts, or one pass would take thousands of runs.
const LARGE: usize = 3000;

/// Makes each of `cases` smaller, while the file keeps failing and stays legal.
pub fn shrink(
    model: &Model,
    cases: Vec<Case>,
    oracle: &mut impl Oracle<Vec<Case>>,
) -> Result<Vec<Case>> {
    let mut shrinker = Shrinker {
        model,
        cases,
        at: 0,
        oracle,
        tried: HashSet::default(),
        steps: 0,
    };
    loop {
        let before = shrinker.steps;
        for at in (0..shrinker.cases.len()).rev() {
            shrinker.at = at;
            shrinker.tried.clear();
            shrinker.one_case()?;
        }
        if shrinker.steps == before || shrinker.cases.len() == 1 {
            return Ok(shrinker.cases);
        }
    }
}

struct Shrinker<'a, O> {
    model: &'a Model,
    cases: Vec<Case>,
    /// The case at hand.
    at: usize,
    oracle: &'a mut O,
    /// Small candidates that did not fail. Many edits repair to the same case.
    tried: HashSet<Case>,
    steps: usize,
}

impl<'a, O: Oracle<Vec<Case>>> Shrinker<'a, O> {
    fn one_case(&mut self) -> Result<()> {
        // Where a fault needs many rows, removing them may take all the time there is.
        if self.is_large() {
            self.simplify_all()?;
        }
        loop {
            let before = self.steps;
            self.remove_rows()?;
            self.lower_together()?;
            // Lower values often let rows go, and each value that stays costs a search.
            if self.steps > before {
                continue;
            }
            self.lower_each()?;
            if self.steps == before {
                self.trade()?;
                self.reorder()?;
            }
            if self.steps == before {
                return Ok(());
            }
        }
    }

    fn case(&self) -> &Case {
        &self.cases[self.at]
    }

    fn is_large(&self) -> bool {
        cells(self.model, self.case()) > LARGE
    }

    /// Applies `edit` with each of `choices` in turn, takes the first result that fails, and gives its choice.
    fn first<T: Copy>(
        &mut self,
        choices: impl IntoIterator<Item = T>,
        edit: impl Fn(&mut Draft<'a>, T) -> Option<()>,
    ) -> Result<Option<T>> {
        let (model, at, is_large) = (self.model, self.at, self.is_large());
        let (cases, tried) = (&self.cases, &self.tried);
        let mut offered: Vec<(T, u64, Option<Case>)> = Vec::new();
        let hasher = foldhash::fast::FixedState::default();
        let hash_of = |case: &Case| std::hash::BuildHasher::hash_one(&hasher, case);
        let candidates = choices.into_iter().filter_map(|choice| {
            let mut draft = Draft::of(model, &cases[at]);
            edit(&mut draft, choice)?;
            let case = draft
                .repair()
                .filter(|case| is_smaller(model, case, &cases[at]))?;
            let hash = hash_of(&case);
            (!tried.contains(&case) && offered.iter().all(|other| other.1 != hash)).then_some(())?;
            offered.push((choice, hash, (!is_large).then(|| case.clone())));
            let file: Vec<Case> = cases[..at]
                .iter()
                .cloned()
                .chain([case])
                .chain(cases[at + 1..].iter().cloned())
                .collect();
            model.fits(&file).then_some(file)
        });
        let found = self.oracle.first_failing(candidates)?;
        let found_hash = found.as_ref().map(|file| hash_of(&file[at]));
        let position = offered.iter().position(|other| Some(other.1) == found_hash);
        let choice = position.map(|position| offered[position].0);
        offered.truncate(position.unwrap_or(usize::MAX));
        self.tried
            .extend(offered.into_iter().filter_map(|(.., case)| case));
        if let Some(file) = found {
            self.cases = file;
            self.steps += 1;
        }
        Ok(choice)
    }

    /// Applies `edit` to stretches of `len` places, from long ones to short ones.
    fn by_stretches(
        &mut self,
        len: impl Fn(&Case) -> usize,
        variants: usize,
        edit: impl Fn(&mut Draft<'a>, std::ops::Range<usize>, usize) -> Option<()>,
    ) -> Result<()> {
        let mut width = len(self.case());
        while width > 0 {
            let mut from = 0;
            loop {
                let total = len(self.case());
                // A short list is cut at every place, so that two neighbours can go together.
                let stride = if total <= 12 { 1 } else { width };
                let starts = (from..total)
                    .step_by(stride)
                    .filter(|start| stride > 1 || start + width <= total);
                let choices =
                    starts.flat_map(|start| (0..variants).map(move |variant| (start, variant)));
                let cut = |draft: &mut Draft<'a>, (start, variant): (usize, usize)| {
                    edit(draft, start..total.min(start + width), variant)
                };
                match self.first(choices, cut)? {
                    Some((start, _)) => from = start,
                    None => break,
                }
            }
            let total = len(self.case());
            width = if width <= 3 {
                width - 1
            } else {
                width.min(total + 1).div_ceil(2)
            };
            if self.is_large() && width * 16 < total {
                break;
            }
        }
        Ok(())
    }
}
