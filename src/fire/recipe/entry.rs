//! A recipe's entry of maps, and the bytes of its files. Users' suites depend on those.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::fire::generate::{Generator, Request, Tiny};
use crate::fire::grid::Grid;
use crate::fire::problem::MapProblem;
use crate::units::Span;
use crate::{interrupt, rng};

const MOST_BYTES: usize = 256 << 20;

pub struct MapEntry {
    /// Consecutive maps take these in turn.
    pub requests: Vec<Request>,
    pub per_file: usize,
    pub every: Option<Every>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Every {
    /// Every map there is, from the smallest up.
    Map,
    /// Every size within the ranges, in turn.
    Size,
}

impl MapEntry {
    /// Why its keys don't go together, or don't suit `problem`.
    pub fn check(&self, problem: &MapProblem) -> Result<(), String> {
        let (first, per_file) = (&self.requests[0], self.per_file);
        let most = problem.layout.max_cases.unwrap_or(1_000_000);
        match self.every {
            Some(Every::Map) if !first.is_open() => {
                Err("every = \"map\" takes no scenario, sizes or densities".to_owned())
            }
            Some(Every::Size)
                if first.scenario.is_none() || first.rows.and(first.cols).is_none() =>
            {
                Err("every = \"size\" needs a scenario, rows and cols".to_owned())
            }
            _ if !(1..=most).contains(&per_file) => Err(format!(
                "a file of {} holds {} maps, not {per_file}; `count` makes more files",
                problem.id,
                Span::new(1, most)
            )),
            _ => Ok(()),
        }
    }
}

/// Makes the files of one entry. To start it costs as much as a map.
pub struct MapFiles<'a> {
    problem: &'a MapProblem,
    entry: &'a MapEntry,
    generators: Vec<Generator<'a>>,
}

impl<'a> MapFiles<'a> {
    pub fn new(problem: &'a MapProblem, entry: &'a MapEntry) -> Result<Self> {
        let requests = entry.requests.iter();
        let generators = requests.map(|request| Generator::new(problem, request));
        Ok(Self {
            problem,
            entry,
            generators: generators.collect::<Result<_>>()?,
        })
    }

    /// File `nth`, where the entry's maps are numbered from `first`.
    pub fn file(&self, seed: u64, first: u64, nth: u64) -> Result<Vec<u8>> {
        let (layout, per_file) = (&self.problem.layout, self.entry.per_file);
        let (start, mut text) = (nth * per_file as u64, Vec::new());
        let mut write = |map: Grid| {
            interrupt::check()?;
            layout.write_case(&map, &mut text);
            ensure!(
                text.len() <= MOST_BYTES,
                "it is larger than the limit of {} MB",
                MOST_BYTES >> 20
            );
            Ok(())
        };
        if self.entry.every == Some(Every::Map) {
            let tiny = Tiny::new(layout, false);
            let indices = 0..tiny.count_up_to(15).min(10_000_000);
            let mut all = indices
                .filter_map(|index| tiny.map(index))
                .skip((first + start) as usize);
            (0..per_file)
                .try_for_each(|_| write(all.next().context("there are not so many tiny maps")?))?;
        } else {
            (start..start + per_file as u64)
                .try_for_each(|number| write(self.map(seed, first, number)?))?;
        }
        layout.framing.frame(per_file, &mut text);
        Ok(text)
    }

    fn map(&self, seed: u64, first: u64, number: u64) -> Result<Grid> {
        let (layout, kinds) = (&self.problem.layout, self.generators.len() as u64);
        let (kind, index) = ((number % kinds) as usize, first + number / kinds);
        let (generator, request) = (&self.generators[kind], &self.entry.requests[kind]);
        // With one seed, the scenarios would draw the same sizes.
        let scenario = request.scenario.as_ref().filter(|_| kinds > 1);
        let seed = scenario.map_or(seed, |name| rng::derive_seed(seed, name));
        let (Some(Every::Size), Some(rows), Some(cols)) =
            (self.entry.every, request.rows, request.cols)
        else {
            return generator.map(seed, index);
        };
        let sides = [rows.clamped(layout.rows), cols.clamped(layout.cols)];
        let (rows, cols) = nth_size(sides, layout.required().count(), index as usize % 1_000_000)
            .context("no size has room")?;
        (generator.resized(seed, index, rows, cols))
            .with_context(|| format!("no such map is {rows}×{cols}"))
    }
}

/// Counts row by row, and round again, through the sizes that have `least_cells`.
fn nth_size(
    [rows, cols]: [Span<usize>; 2],
    least_cells: usize,
    nth: usize,
) -> Option<(usize, usize)> {
    let widths = |rows: usize| cols.low.max(least_cells.div_ceil(rows))..cols.high + 1;
    let mut rest = nth;
    for height in rows.low..=rows.high {
        match widths(height).nth(rest) {
            Some(width) => return Some((height, width)),
            None => rest -= widths(height).len(),
        }
    }
    nth_size([rows, cols], least_cells, nth.checked_rem(nth - rest)?)
}
