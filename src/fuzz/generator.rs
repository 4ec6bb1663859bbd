//! Inputs from the user's generator, and an eye on whether it uses its seed.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, OnceLock};

use anyhow::Result;

use crate::engine::{Domain, ENDLESS, Input, Mode, Share, Stage};
use crate::judge::Judge;
use crate::rng::derive_seed;
use crate::units::counted;

/// The inputs are remembered for this many first seeds.
const WATCHED: u64 = 2000;
/// A format is inferred from this many inputs, or from fewer if they are large.
const EXAMPLES: u64 = 200;
const EXAMPLE_BYTES: usize = 2 << 20;

pub struct Generator<'a> {
    judge: &'a Judge<'a>,
    first_seed: u64,
    /// The hash of what each watched seed gave.
    watched: Mutex<HashMap<u64, blake3::Hash>>,
    examples: OnceLock<Vec<Vec<u8>>>,
}

impl<'a> Generator<'a> {
    pub fn new(judge: &'a Judge, seed: u64) -> Self {
        Self {
            judge,
            // Generators read their seed into an `int`.
            first_seed: derive_seed(seed, "generator") % 1_000_000_000,
            watched: Mutex::default(),
            examples: OnceLock::new(),
        }
    }

    pub fn input(&self, seed: u64) -> Result<Vec<u8>> {
        let input = self.judge.generate(seed)?;
        if (self.first_seed..self.first_seed + WATCHED).contains(&seed) {
            self.watched
                .lock()
                .unwrap()
                .insert(seed, blake3::hash(&input));
        }
        Ok(input)
    }

    /// The inputs of the first seeds.
    pub fn examples(&self) -> Result<&[Vec<u8>]> {
        if let Some(examples) = self.examples.get() {
            return Ok(examples);
        }
        let (mut examples, mut bytes) = (Vec::new(), 0);
        for seed in self.first_seed..self.first_seed + EXAMPLES {
            let input = self.input(seed)?;
            bytes += input.len();
            examples.push(input);
            if bytes > EXAMPLE_BYTES {
                break;
            }
        }
        Ok(self.examples.get_or_init(|| examples))
    }

    pub fn stages<D: Domain>(&'a self, domain: &'a D) -> Vec<Stage<'a, D::Case>> {
        let source = move |index| {
            let seed = self.first_seed + index;
            Ok(Input::File(
                domain.read_generated(&self.input(seed)?, seed)?,
            ))
        };
        let plain = Stage {
            share: Share {
                time_percent: 100,
                cases_percent: 100,
                floor: 1000,
            },
            ..Stage::new("generated inputs", ENDLESS, source)
        };
        let sanitized = Stage {
            share: Share {
                time_percent: 20,
                cases_percent: 25,
                floor: 100,
            },
            is_sanitized: true,
            ..Stage::new("sanitizers, generated inputs", ENDLESS, source)
        };
        vec![plain, sanitized]
    }

    /// A warning, if one seed gives different inputs.
    pub fn ignores_seed(&self) -> Result<Option<String>> {
        let cold = self.judge.in_mode(Mode::Cold);
        let differs = cold.generate(self.first_seed)? != cold.generate(self.first_seed)?;
        let warning = "the generator ignores its seed: it printed two different inputs for one, so no run can be \
                       repeated. Seed it from its first argument";
        Ok(differs.then(|| warning.to_owned()))
    }

    /// A warning, if most inputs so far were repeats.
    pub fn repeats(&self) -> Option<String> {
        let watched = self.watched.lock().unwrap();
        let (seeds, distinct) = (
            watched.len(),
            watched.values().collect::<HashSet<_>>().len(),
        );
        let advice = match distinct {
            1 => "it ignores its seed, which is its first argument",
            _ => "let it vary more",
        };
        (seeds >= 5 && distinct * 2 <= seeds).then(|| {
            let (seeds, distinct) = (counted(seeds, "seed"), counted(distinct, "different input"));
            format!("the generator repeats itself: {seeds} gave {distinct}; {advice}")
        })
    }
}
