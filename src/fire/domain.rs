//! Maps as the engine sees them.

use anyhow::Result;

use super::generate::{Generator, Request, Tiny};
use super::grid::{Cell, Grid, Size};
use super::problem::{MapProblem, Rules};
use super::{shrink, stages};
use crate::engine::{CaseCount, Domain, Input, Oracle, SmallerInputs, Stage};
use crate::input::Framing;

/// Where a proof is out of reach, maps up to this size are still worth a look.
const GLANCE_CELLS: usize = 9;
/// A counterexample that would not shrink below this many cells gets a look at only so many maps.
const LARGE_CELLS: usize = 400;
const SHORT_LOOK: u64 = 2500;
/// Where the statement does not bound the cases, only this many must fit in the time limit.
const TIMED_CASES: usize = 2;

pub struct MapDomain<'a> {
    pub problem: &'a MapProblem,
    /// The maps that the user's flags ask for, if there are any flags.
    pub asked_for: Option<Generator<'a>>,
    /// The rules that give the answers. Absent where the user's reference does.
    pub solver: Option<Rules>,
}

impl<'a> MapDomain<'a> {
    pub fn new(problem: &'a MapProblem, request: &Request, has_reference: bool) -> Result<Self> {
        let asked_for = (!request.is_open()).then(|| Generator::new(problem, request));
        Ok(Self {
            problem,
            asked_for: asked_for.transpose()?,
            solver: problem.rules.filter(|_| !has_reference),
        })
    }
}

impl Domain for MapDomain<'_> {
    type Case = Grid;

    fn stages(&self, seed: u64, round: u64) -> Result<Vec<Stage<'_, Grid>>> {
        let (problem, cases) = (self.problem, self.case_count());
        match &self.asked_for {
            Some(_) if round > 0 => Ok(Vec::new()),
            Some(generator) => Ok(vec![stages::asked_for(problem, cases, generator, seed)?]),
            None => stages::round(problem, cases, seed, round),
        }
    }

    fn case_count(&self) -> CaseCount {
        let layout = &self.problem.layout;
        match layout.max_cases {
            _ if layout.framing == Framing::One => CaseCount::One,
            Some(most) => CaseCount::AtMost(most),
            None => CaseCount::Unstated,
        }
    }

    fn is_legal(&self, maps: &[Grid]) -> bool {
        let most = self.problem.layout.max_cases;
        most.is_none_or(|most| maps.len() <= most)
    }

    /// No solution could answer as many full-size maps as a statement allows, so no judge asks it.
    fn is_timed(&self, maps: &[Grid]) -> bool {
        let layout = &self.problem.layout;
        (layout.max_cases.is_some() || maps.len() <= TIMED_CASES)
            && maps.iter().map(Grid::area).sum::<usize>() <= layout.max_area()
    }

    fn size(&self, map: &Grid) -> usize {
        map.area()
    }

    fn largest_size(&self) -> usize {
        self.problem.layout.max_area()
    }

    fn read(&self, input: &[u8]) -> Result<Vec<Grid>> {
        Ok(self.problem.read(input)?)
    }

    fn write_case(&self, map: &Grid, text: &mut Vec<u8>) {
        self.problem.layout.write_case(map, text);
    }

    fn frame(&self, count: usize, text: &mut Vec<u8>) {
        self.problem.layout.framing.frame(count, text);
    }

    fn write_answer(&self, number: usize, map: &Grid, text: &mut Vec<u8>) -> bool {
        let write = |rules| self.problem.output.write_answer(number, map, rules, text);
        self.solver.map(write).is_some()
    }

    fn has_fixed_answers(&self) -> bool {
        self.problem.rules.is_some()
    }

    fn shrink(&self, maps: Vec<Grid>, oracle: &mut impl Oracle<Vec<Grid>>) -> Result<Vec<Grid>> {
        shrink::shrink(&self.problem.layout, maps, oracle)
    }

    fn smaller_inputs(&self, maps: &[Grid], most: u64) -> Option<SmallerInputs<'_, Grid>> {
        let several_exits = maps.iter().any(|map| map.count(Cell::EXIT) > 1);
        let (tiny, size) = (
            Tiny::new(&self.problem.layout, several_exits),
            Size::of(maps),
        );
        if size.cases > 1 {
            let (pairs, are_all) = pairs_below(&tiny, size, most as usize);
            return Some(SmallerInputs {
                len: pairs.len() as u64,
                is_complete: are_all && size.cases == 2,
                has_no_gaps: are_all && size.cases == 2,
                input: Box::new(move |index| Input::File(pairs[index as usize].clone())),
            });
        }
        let all = tiny.count_below(size).filter(|&all| all <= most);
        let glance = if size.cells > LARGE_CELLS {
            SHORT_LOOK
        } else {
            tiny.count_up_to(GLANCE_CELLS).min(most)
        };
        Some(SmallerInputs {
            len: all.unwrap_or(glance),
            is_complete: all.is_some(),
            has_no_gaps: true,
            input: Box::new(move |index| tiny.map(index).into()),
        })
    }
}

/// At most `most` pairs of maps smaller than `size`, from the smallest up, and whether those are all.
fn pairs_below(tiny: &Tiny, size: Size, most: usize) -> (Vec<Vec<Grid>>, bool) {
    let of_area = |cells: usize| tiny.count_up_to(cells - 1)..tiny.count_up_to(cells);
    let mut pairs = Vec::new();
    for cells in 2..=size.cells {
        let mut layer = Vec::new();
        for first in 1..cells {
            let (firsts, seconds) = (of_area(first), of_area(cells - first));
            let count = (firsts.end - firsts.start).saturating_mul(seconds.end - seconds.start);
            if cells > 2 * GLANCE_CELLS
                || count.saturating_add((pairs.len() + layer.len()) as u64) > most as u64
            {
                return (pairs, false);
            }
            let both = firsts.flat_map(|a| seconds.clone().map(move |b| (a, b)));
            layer.extend(both.filter_map(|(a, b)| Some(vec![tiny.map(a)?, tiny.map(b)?])));
        }
        layer.retain(|pair| Size::of(pair) < size);
        layer.sort_by_key(|pair| Size::of(pair));
        pairs.append(&mut layer);
    }
    (pairs, true)
}
