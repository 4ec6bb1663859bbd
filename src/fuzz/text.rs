//! Inputs whose format is unknown: what a generator prints, or a file that the user brings.

use std::sync::Mutex;

use anyhow::{Result, bail};

use super::generator::Generator;
use crate::engine::{CaseCount, Diagnoser, Domain, Oracle, Stage};
use crate::judge::Judge;
use crate::spec::infer::{self, Inferred};
use crate::units::counted;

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
    /// What the latest input that was shrunk rests on.
    assumption: Mutex<Option<String>>,
}

impl<'a> TextDomain<'a> {
    pub fn new(judge: &'a Judge, generator: Option<&'a Generator>) -> Self {
        Self {
            judge,
            generator,
            assumption: Mutex::default(),
        }
    }

    /// The format of `text`, and of the generator's other inputs.
    fn infer(&self, text: &Text) -> Result<Option<Inferred>> {
        let generated = self
            .generator
            .map(Generator::examples)
            .transpose()?
            .unwrap_or_default();
        let examples: Vec<&[u8]> = [&text.bytes]
            .into_iter()
            .chain(generated)
            .map(Vec::as_slice)
            .collect();
        Ok(infer::infer(&examples, self.judge.has_validator()))
    }

    /// Without a validator or a format, only the generator's own inputs are known to be legal.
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
        let (inferred, validates) = (self.infer(&text)?, self.judge.has_validator());
        *self.assumption.lock().unwrap() = None;
        if inferred.is_none() && !validates {
            return Ok(vec![self.shortest_generated(text, oracle)?]);
        }
        let assumption = inferred.as_ref().filter(|_| !validates).map(|inferred| {
            let source = match self.generator {
                Some(_) => format!("{} of the generator", counted(inferred.examples, "input")),
                None => "your file".into(),
            };
            format!(
                "An input is legal if it keeps this spec, inferred from {source}: {}",
                inferred.summary()
            )
        });
        let mut candidates = Candidates {
            domain: self,
            oracle,
            assumption,
        };
        let bytes = infer::shrink(
            text.bytes.clone(),
            inferred.as_ref(),
            validates,
            &mut candidates,
        )?;
        if bytes == text.bytes {
            Ok(vec![text])
        } else {
            self.read(&bytes)
        }
    }

    fn assumptions(&self) -> Vec<String> {
        Vec::from_iter(self.assumption.lock().unwrap().clone())
    }

    fn keeps_original(&self) -> bool {
        self.generator.is_some() && !self.judge.has_validator()
    }
}

/// Passes on the candidates that the user's validator accepts, or all if there is none.
struct Candidates<'a, O> {
    domain: &'a TextDomain<'a>,
    oracle: &'a mut O,
    /// It holds once any of them is taken, even if time then runs out.
    assumption: Option<String>,
}

impl<O: Oracle<Vec<Text>>> Oracle<Vec<u8>> for Candidates<'_, O> {
    fn first_failing(
        &mut self,
        candidates: impl Iterator<Item = Vec<u8>>,
    ) -> Result<Option<Vec<u8>>> {
        for bytes in candidates {
            let valid = self.domain.judge.validation_error(&bytes)?.is_none();
            let texts = valid.then(|| vec![Text { bytes, seed: None }]);
            if let Some(mut texts) = self.oracle.first_failing(texts.into_iter())? {
                self.domain
                    .assumption
                    .lock()
                    .unwrap()
                    .clone_from(&self.assumption);
                return Ok(Some(texts.remove(0).bytes));
            }
        }
        Ok(None)
    }
}

pub struct NoCauses;

impl Diagnoser<TextDomain<'_>> for NoCauses {}
