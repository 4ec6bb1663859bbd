//! A kind of input: maps, what a spec allows, or what a user's generator prints.

use anyhow::Result;

use super::oracle::Oracle;
use super::stage::{Input, Stage};
use crate::input::USUAL_MAX_CASES;

pub trait Domain: Sync {
    /// One test case. A file holds one or several.
    type Case: Clone + Send + Sync;

    /// The stages of a search, cheapest and most telling first. Later rounds are asked for while a
    /// long search has time left, until one is empty.
    fn stages(&self, seed: u64, round: u64) -> Result<Vec<Stage<'_, Self::Case>>>;

    fn case_count(&self) -> CaseCount;

    /// Whether the statement allows `cases`, each of which it allows alone, in one file.
    fn is_legal(&self, cases: &[Self::Case]) -> bool;

    /// Whether a judge could hold a program to the time limit on `cases` together. If not, time that
    /// merely adds up over them is a note and no finding.
    fn is_timed(&self, cases: &[Self::Case]) -> bool;

    /// How much there is of `case`, in cells, tokens or bytes.
    fn size(&self, case: &Self::Case) -> usize;

    /// The size of the most that one file must be answered for within the time limit.
    fn largest_size(&self) -> usize;

    /// The cases of a legal input, however it was saved.
    fn read(&self, input: &[u8]) -> Result<Vec<Self::Case>>;

    /// The cases of what the user's generator printed for `_seed`.
    fn read_generated(&self, input: &[u8], _seed: u64) -> Result<Vec<Self::Case>> {
        self.read(input)
    }

    fn write_case(&self, case: &Self::Case, text: &mut Vec<u8>);

    /// Turns the text of `count` cases into a whole file.
    fn frame(&self, count: usize, text: &mut Vec<u8>);

    /// Writes the answer to the case that has this `number` in its file, from 1. False if the domain
    /// has no solver of its own.
    fn write_answer(&self, _number: usize, _case: &Self::Case, _text: &mut Vec<u8>) -> bool {
        false
    }

    /// Whether every answer has a set length, so that more output than that is a stray print.
    fn has_fixed_answers(&self) -> bool {
        false
    }

    /// Offers `oracle` ever smaller inputs, each legal, and returns the last that failed.
    fn shrink(
        &self,
        cases: Vec<Self::Case>,
        oracle: &mut impl Oracle<Vec<Self::Case>>,
    ) -> Result<Vec<Self::Case>>;

    /// At most `most` of the inputs that are smaller than `cases`, from the smallest up.
    fn smaller_inputs(
        &self,
        _cases: &[Self::Case],
        _most: u64,
    ) -> Option<SmallerInputs<'_, Self::Case>> {
        None
    }

    /// Told that the reference gave no answer to `cases` in time. True if that is to be expected of
    /// their size, so that the search goes on without them.
    fn outgrows_reference(&self, _cases: &[Self::Case]) -> bool {
        false
    }

    /// What the search so far has had to leave out, in words.
    fn left_out(&self) -> Option<String> {
        None
    }

    /// What the legality of a generated or shrunk input rests on that could not be checked.
    fn assumptions(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether a finding comes with the input that first failed, since only that is known to be legal.
    fn keeps_original(&self) -> bool {
        false
    }

    /// The seed for which the user's generator prints exactly `cases`.
    fn generator_seed(&self, _cases: &[Self::Case]) -> Option<u64> {
        None
    }

    fn write(&self, cases: &[Self::Case]) -> Vec<u8> {
        let mut text = Vec::new();
        for case in cases {
            self.write_case(case, &mut text);
        }
        self.frame(cases.len(), &mut text);
        text
    }
}

/// How many cases a file may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaseCount {
    One,
    AtMost(usize),
    /// Any number, as far as the statement says.
    Unstated,
}

impl CaseCount {
    /// The most that the search puts into a finding.
    pub fn most(self) -> usize {
        match self {
            Self::One => 1,
            Self::AtMost(most) => most,
            Self::Unstated => USUAL_MAX_CASES,
        }
    }

    /// How many small cases make an ordinary file.
    pub fn usual(self) -> usize {
        self.most().min(USUAL_MAX_CASES)
    }
}

pub struct SmallerInputs<'a, C> {
    pub len: u64,
    /// There are no smaller ones beyond these.
    pub is_complete: bool,
    /// None is left out before the last of these, so the first that fails is the smallest that does.
    pub has_no_gaps: bool,
    pub input: Box<dyn Fn(u64) -> Input<C> + Sync + 'a>,
}
