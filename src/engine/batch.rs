//! Numbered cases, framed as one input with its answers.

use std::ops::Range;

use anyhow::Result;

use super::domain::Domain;
use super::stage::{Input, Source};

pub struct Batch<C> {
    pub input: Vec<u8>,
    /// Absent where the domain has no solver.
    pub answer: Option<Vec<u8>>,
    /// The indices that were not passed over.
    pub indices: Vec<u64>,
    /// The cases, if they are few enough for a finding.
    pub cases: Option<Vec<C>>,
    /// Their sizes together.
    pub size: usize,
}

impl<C> Batch<C> {
    /// Each case is solved as it is written, while it is still in the cache. The cases of more than
    /// `group` indices are not kept, so that memory stays flat. `buffer` is reused.
    pub fn frame<D: Domain<Case = C>>(
        domain: &D,
        source: &Source<C>,
        indices: Range<u64>,
        group: u64,
        mut buffer: Vec<u8>,
    ) -> Result<Self> {
        buffer.clear();
        let mut batch = Self {
            input: buffer,
            answer: Some(Vec::new()),
            indices: Vec::new(),
            cases: Some(Vec::new()),
            size: 0,
        };
        let (is_group, mut count) = (indices.end - indices.start <= group, 0);
        for index in indices {
            let input = source(index)?;
            if matches!(input, Input::Skip) {
                continue;
            }
            if !is_group && !batch.indices.is_empty() {
                batch.cases = None;
            }
            batch.indices.push(index);
            let mut add = |case| {
                count += 1;
                batch.add(domain, count, case);
            };
            match input {
                Input::Case(case) => add(case),
                file => file.into_cases().into_iter().for_each(add),
            }
        }
        domain.frame(count, &mut batch.input);
        Ok(batch)
    }

    fn add<D: Domain<Case = C>>(&mut self, domain: &D, number: usize, case: C) {
        domain.write_case(&case, &mut self.input);
        self.size += domain.size(&case);
        self.answer
            .take_if(|answer| !domain.write_answer(number, &case, answer));
        if let Some(cases) = &mut self.cases {
            cases.push(case);
        }
    }
}
