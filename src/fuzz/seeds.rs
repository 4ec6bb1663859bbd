//! Inputs from the user's generator, and an eye on whether it uses its seed.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::batch::Case;
use super::lab::{Lab, Trial};
use super::plan::{ENDLESS, Stage};
use super::scan::Scan;
use crate::interrupt::unless_interrupted;
use crate::judge::Judge;
use crate::rng::derive_seed;
use crate::units::counted;

/// Repeats are counted among this many first inputs.
const WATCHED: u64 = 2000;
/// The seeds, and the time, in which a shorter failing input is looked for.
const SHORTER: (u64, Duration) = (400, Duration::from_secs(10));

pub struct Seeds<'a> {
    judge: &'a Judge<'a>,
    first: u64,
    /// How many inputs were watched, and their hashes.
    seen: Mutex<(u64, HashSet<blake3::Hash>)>,
}

impl<'a> Seeds<'a> {
    pub fn new(judge: &'a Judge, seed: u64) -> Self {
        // Generators read their seed into an `int`.
        Self {
            judge,
            first: derive_seed(seed, "generator") % 1_000_000_000,
            seen: Mutex::default(),
        }
    }

    /// The seed that the generator is given for case `index`.
    fn seed(&self, index: u64) -> u64 {
        self.first + index
    }

    fn input(&self, index: u64) -> Result<Vec<u8>> {
        let input = self.judge.generate(self.seed(index))?;
        if index < WATCHED {
            let mut seen = self.seen.lock().unwrap();
            seen.0 += 1;
            seen.1.insert(blake3::hash(&input));
        }
        Ok(input)
    }

    pub fn stages(&self) -> Vec<Stage<'_>> {
        let plain = Stage::new("generated inputs", ENDLESS, |index| {
            Ok(Some(Case::File(self.input(index)?)))
        });
        let again = Stage::new("", 200, |index| {
            Ok(Some(Case::File(self.judge.generate(self.seed(index))?)))
        });
        vec![
            plain,
            again
                .shares(15, 5)
                .sanitized("sanitizers, generated inputs"),
        ]
    }

    /// The shortest input that fails like `trial` among those from case `index` on, and its seed.
    pub fn shortest_like(
        &self,
        lab: &Lab,
        mut index: u64,
        mut trial: Trial,
    ) -> Result<(u64, Trial)> {
        let (end, deadline) = (index + SHORTER.0, Some(Instant::now() + SHORTER.1));
        loop {
            let (length, verdict) = (trial.input.len(), trial.verdict());
            let source = |index| {
                Ok(Some(self.input(index)?)
                    .filter(|input| input.len() < length)
                    .map(Case::File))
            };
            let wanted = |other: &Trial| other.verdict() == verdict;
            let scan = Scan {
                deadline,
                ..Scan::one_by_one(lab, &source, &wanted)
            };
            match unless_interrupted(scan.run(index + 1..end).hit.transpose())?.flatten() {
                Some(hit) => (index, trial) = (hit.indices.start, hit.trial),
                None => return Ok((self.seed(index), trial)),
            }
        }
    }

    /// A warning, if one seed gives different inputs.
    pub fn ignores_seed(&self) -> Result<Option<String>> {
        let differs = self.judge.generate(self.first)? != self.judge.generate(self.first)?;
        let warning = "the generator ignores its seed: it printed two different inputs for one, so no run can be \
                       repeated. Seed it from its first argument";
        Ok(differs.then(|| warning.to_owned()))
    }

    /// A warning, if most inputs so far were repeats.
    pub fn repeats(&self) -> Option<String> {
        let seen = self.seen.lock().unwrap();
        let (inputs, distinct) = (seen.0, seen.1.len() as u64);
        let advice = if distinct == 1 {
            "it ignores its seed, which is its first argument"
        } else {
            "let it vary more"
        };
        (inputs >= 5 && distinct * 2 <= inputs).then(|| {
            let (inputs, distinct) = (
                counted(inputs, "seed"),
                counted(distinct, "different input"),
            );
            format!("the generator repeats itself: {inputs} gave {distinct}; {advice}")
        })
    }
}
