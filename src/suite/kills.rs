//! Which cases tell wrong solutions from right ones.

use super::{SolutionResult, SuiteResult};
use crate::verdict::Verdict;

impl SuiteResult {
    /// The solutions that fail some case.
    pub fn killed(&self) -> impl Iterator<Item = &SolutionResult> {
        self.solutions
            .iter()
            .filter(|solution| solution.failures().next().is_some())
    }

    /// The solutions that pass every case, but for those under `accepted/`.
    pub fn survivors(&self) -> impl Iterator<Item = &SolutionResult> {
        let solutions = self.solutions.iter();
        solutions
            .filter(|s| s.verdict() == Verdict::Accepted && s.expected() != Some(Verdict::Accepted))
    }

    /// The places of a few cases that kill as many solutions as all do. None of them is spare.
    pub fn cover(&self) -> Vec<usize> {
        let killers: Vec<Vec<usize>> = self
            .killed()
            .map(|s| s.failures().map(|(at, _)| at).collect())
            .collect();
        let mut alive: Vec<&Vec<usize>> = killers.iter().collect();
        let mut cover = Vec::new();
        while !alive.is_empty() {
            let mut kills = vec![0; self.cases.len()];
            alive
                .iter()
                .copied()
                .flatten()
                .for_each(|&at| kills[at] += 1);
            let best = (0..kills.len())
                .rev()
                .max_by_key(|&at| kills[at])
                .expect("a case kills each");
            alive.retain(|cases| cases.binary_search(&best).is_err());
            cover.push(best);
        }
        // Later picks may between them do the work of an earlier one.
        for pick in cover.clone() {
            let does_without = |cases: &Vec<usize>| {
                cover
                    .iter()
                    .any(|at| *at != pick && cases.binary_search(at).is_ok())
            };
            if killers.iter().all(does_without) {
                cover.retain(|&at| at != pick);
            }
        }
        cover.sort_unstable();
        cover
    }
}
