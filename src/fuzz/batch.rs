//! Numbered cases, framed as one input with its answers.

use std::ops::Range;

use anyhow::Result;

use super::lab::Trial;
use crate::fire::grid::Grid;
use crate::judge::Judge;

pub enum Case {
    Map(Grid),
    /// A whole input, which is run alone.
    File(Vec<u8>),
}

/// Case `index`, or nothing if that one is to be passed over.
pub type Source<'a> = dyn Fn(u64) -> Result<Option<Case>> + Sync + 'a;

#[derive(Default)]
pub struct Batch {
    pub input: Vec<u8>,
    /// Absent where the judge must be asked.
    pub expected: Option<Vec<u8>>,
    /// The indices of the cases that are in it.
    pub indices: Vec<u64>,
    pub cells: usize,
}

impl Batch {
    /// Each map is solved as it is written, while it is still in the cache. `buffer` is reused.
    pub fn frame(
        judge: &Judge,
        source: &Source,
        indices: Range<u64>,
        mut buffer: Vec<u8>,
    ) -> Result<Self> {
        buffer.clear();
        let mut batch = Self {
            input: buffer,
            ..Self::default()
        };
        let problem = judge.problem.as_ref();
        let rules = problem
            .and_then(|problem| problem.rules)
            .filter(|_| !judge.has_reference());
        let mut expected = Vec::new();
        for index in indices {
            let Some(case) = source(index)? else { continue };
            batch.indices.push(index);
            match (case, problem) {
                (Case::Map(map), Some(problem)) => {
                    problem.layout.write_case(&map, &mut batch.input);
                    batch.cells += map.area();
                    if let Some(rules) = rules {
                        problem.output.write_answer(
                            batch.indices.len(),
                            &map,
                            rules,
                            &mut expected,
                        );
                    }
                }
                (Case::File(input), _) => return Ok(Self { input, ..batch }),
                (Case::Map(_), None) => unreachable!("maps come only of a problem"),
            }
        }
        if let Some(problem) = problem {
            problem.layout.frame(batch.indices.len(), &mut batch.input);
        }
        Ok(Self {
            expected: rules.map(|_| expected),
            ..batch
        })
    }
}

/// Which of `count` cases has the first wrong answer, where each answer is one line.
pub fn wrong_case(trial: &Trial, count: usize) -> Option<usize> {
    let lines = memchr::memchr_iter(b'\n', trial.expected.as_ref()?).count();
    let line = trial
        .judgement
        .wrong_line
        .filter(|&line| lines == count && line <= count)?;
    Some(line - 1)
}
