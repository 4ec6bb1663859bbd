//! Shrinking an input within an inferred spec, and by deleting lines and words where there is none.

use std::collections::HashSet;

use anyhow::Result;

use super::Inferred;
use crate::engine::Oracle;
use crate::input::{Strictness, words};
use crate::spec::{Case, Spec};

/// A longer list loses only large parts, or one pass would take thousands of runs.
const MOST_PARTS: usize = 128;

/// The smallest input found that fails as `input` does. Only if the oracle `validates` its candidates are
/// any offered that the examples do not vouch for.
pub fn shrink(
    input: Vec<u8>,
    inferred: Option<&Inferred>,
    validates: bool,
    oracle: &mut impl Oracle<Vec<u8>>,
) -> Result<Vec<u8>> {
    let mut search = Search {
        offered: HashSet::from([blake3::hash(&input)]),
        best: input,
        oracle,
    };
    if let Some(inferred) = inferred {
        search.within(&inferred.spec)?;
        if let Some(loose) = &inferred.loose {
            search.within(loose)?;
        }
    }
    if validates {
        search.blindly()?;
    }
    Ok(search.best)
}

struct Search<'a, O> {
    best: Vec<u8>,
    offered: HashSet<blake3::Hash>,
    oracle: &'a mut O,
}

/// The oracle for candidates that become text through `write`.
struct Written<'a, 'b, O, F> {
    search: &'a mut Search<'b, O>,
    write: F,
}

impl<T, O: Oracle<Vec<u8>>, F: Fn(&T) -> Vec<u8>> Oracle<T> for Written<'_, '_, O, F> {
    fn first_failing(&mut self, candidates: impl Iterator<Item = T>) -> Result<Option<T>> {
        for candidate in candidates {
            let text = (self.write)(&candidate);
            let is_new = self.search.offered.insert(blake3::hash(&text));
            if let Some(text) = self
                .search
                .oracle
                .first_failing(is_new.then_some(text).into_iter())?
            {
                self.search.best = text;
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }
}

impl<O: Oracle<Vec<u8>>> Search<'_, O> {
    fn within(&mut self, spec: &Spec) -> Result<()> {
        let Ok(cases) = spec.read(&self.best, Strictness::Lenient) else {
            return Ok(());
        };
        let write = |cases: &Vec<Case>| spec.write(cases);
        let mut oracle = Written {
            search: self,
            write,
        };
        let cases = delete(cases, &mut oracle)?;
        let cases = spec.shrink(cases, &mut oracle)?;
        delete(cases, &mut oracle).map(drop)
    }

    /// Deletes lines, then words, then letters, for as long as any goes.
    fn blindly(&mut self) -> Result<()> {
        let ends: [fn(&u8) -> bool; 3] = [|&byte| byte == b'\n', u8::is_ascii_whitespace, |_| true];
        loop {
            let before = self.best.len();
            for end in ends {
                let text = self.best.clone();
                let write = |parts: &Vec<&[u8]>| tidy(&parts.concat());
                delete(
                    text.split_inclusive(end).collect(),
                    &mut Written {
                        search: self,
                        write,
                    },
                )?;
            }
            if self.best.len() >= before {
                return Ok(());
            }
        }
    }
}

/// Single spaces, and a line feed at the end of each line. Blank lines stay, since a format may need them.
fn tidy(text: &[u8]) -> Vec<u8> {
    let line = |line| [Vec::from_iter(words(line)).join(&b' '), vec![b'\n']].concat();
    text.split_inclusive(|&byte| byte == b'\n')
        .flat_map(line)
        .collect()
}

/// Removes halves of `items`, then quarters and so on, while what is left fails.
fn delete<T: Clone>(mut items: Vec<T>, oracle: &mut impl Oracle<Vec<T>>) -> Result<Vec<T>> {
    let mut width = items.len().div_ceil(2);
    while items.len() > 1 && items.len() <= width * MOST_PARTS {
        let without =
            |start: usize| [&items[..start], &items[items.len().min(start + width)..]].concat();
        match oracle.first_failing((0..items.len()).step_by(width).map(without))? {
            Some(fewer) => items = fewer,
            None if width == 1 => break,
            None => width = width.div_ceil(2),
        }
        width = width.min(items.len().div_ceil(2));
    }
    Ok(items)
}
