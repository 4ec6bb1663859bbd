//! Inputs whose format is unknown: what a generator prints, or a file that the user brings.

use anyhow::{Result, bail};

use super::generator::Generator;
use crate::engine::{CaseCount, Diagnoser, Domain, Oracle, Stage};
use crate::judge::Judge;
use crate::shrink;

/// The seeds among which a shorter failing input is looked for.
const MORE_SEEDS: u64 = 400;

/// A whole file.
#[derive(Clone)]
pub struct Text {
    bytes: Vec<u8>,
    /// The seed for which the generator prints it.
    seed: Option<u64>,
}

pub struct TextDomain<'a> {
    judge: &'a Judge<'a>,
    generator: Option<&'a Generator<'a>>,
}

impl<'a> TextDomain<'a> {
    pub fn new(judge: &'a Judge, generator: Option<&'a Generator>) -> Self {
        Self { judge, generator }
    }

    /// Without a validator, only the generator's own inputs are known to be legal.
    fn shortest_generated(
        &self,
        mut best: Text,
        oracle: &mut impl Oracle<Vec<Text>>,
    ) -> Result<Text> {
        let Some((generator, first)) = self.generator.zip(best.seed) else {
            return Ok(best);
        };
        for seed in first + 1..first + MORE_SEEDS {
            let candidate = self.read_generated(&generator.input(seed)?, seed)?;
            let shorter = Some(candidate).filter(|text| text[0].bytes.len() < best.bytes.len());
            if let Some(mut found) = oracle.first_failing(shorter.into_iter())? {
                best = found.remove(0);
            }
        }
        Ok(best)
    }
}

impl Domain for TextDomain<'_> {
    type Case = Text;

    fn stages(&self, _seed: u64, _round: u64) -> Result<Vec<Stage<'_, Text>>> {
        bail!("there is neither a problem nor a generator")
    }

    fn case_count(&self) -> CaseCount {
        CaseCount::One
    }

    fn is_legal(&self, texts: &[Text]) -> bool {
        texts.len() == 1
    }

    fn is_timed(&self, _texts: &[Text]) -> bool {
        true
    }

    fn size(&self, text: &Text) -> usize {
        text.bytes.len()
    }

    fn largest_size(&self) -> usize {
        usize::MAX
    }

    fn read(&self, input: &[u8]) -> Result<Vec<Text>> {
        let bytes = input.to_vec();
        Ok(vec![Text { bytes, seed: None }])
    }

    fn read_generated(&self, input: &[u8], seed: u64) -> Result<Vec<Text>> {
        let (bytes, seed) = (input.to_vec(), Some(seed));
        Ok(vec![Text { bytes, seed }])
    }

    fn generator_seed(&self, texts: &[Text]) -> Option<u64> {
        texts[0].seed
    }

    fn write_case(&self, text: &Text, out: &mut Vec<u8>) {
        out.extend_from_slice(&text.bytes);
    }

    fn frame(&self, _count: usize, _text: &mut Vec<u8>) {}

    fn shrink(
        &self,
        mut texts: Vec<Text>,
        oracle: &mut impl Oracle<Vec<Text>>,
    ) -> Result<Vec<Text>> {
        let text = texts.remove(0);
        if !self.judge.has_validator() {
            return Ok(vec![self.shortest_generated(text, oracle)?]);
        }
        let mut validating = Validating {
            judge: self.judge,
            oracle,
            error: None,
        };
        let bytes = shrink::text::shrink(text.bytes, &mut validating);
        validating.error.map_or_else(|| self.read(&bytes), Err)
    }
}

/// Passes on only the candidates that the user's validator accepts.
struct Validating<'a, O> {
    judge: &'a Judge<'a>,
    oracle: &'a mut O,
    error: Option<anyhow::Error>,
}

impl<O: Oracle<Vec<Text>>> shrink::Oracle<Vec<u8>> for Validating<'_, O> {
    fn first_failing(&mut self, mut candidates: impl Iterator<Item = Vec<u8>>) -> Option<Vec<u8>> {
        while self.error.is_none() {
            let bytes = candidates.next()?;
            let found = self.judge.validation_error(&bytes).and_then(|refusal| {
                let valid = refusal.is_none().then(|| vec![Text { bytes, seed: None }]);
                self.oracle.first_failing(valid.into_iter())
            });
            match found {
                Ok(Some(mut texts)) => return Some(texts.remove(0).bytes),
                Ok(None) => {}
                Err(error) => self.error = Some(error),
            }
        }
        None
    }
}

pub struct NoCauses;

impl Diagnoser<TextDomain<'_>> for NoCauses {}
