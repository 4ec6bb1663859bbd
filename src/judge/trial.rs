//! Single runs of the user's programs, for an export that must know how they behave.

use anyhow::{Context, Result};

use super::checker::Question;
use super::{Convention, Judge};
use crate::exec::Run;

impl Judge<'_> {
    /// The checker's convention, and its run on the right answer.
    pub fn try_checker(&self, input: &[u8], answer: &[u8]) -> Result<(Convention, Run)> {
        let checker = self.checker.as_ref().context("there is no checker")?;
        let (machine, flags) = (self.machine, &self.checker_flags[..]);
        checker.try_on_answer(Question {
            machine,
            input,
            expected: Some(answer),
            flags,
        })
    }

    pub fn try_validator(&self, input: &[u8]) -> Result<Run> {
        let validator = self.validator.as_ref().context("there is no validator")?;
        validator.run(self.machine, input, |command| command)
    }
}
