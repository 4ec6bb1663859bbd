//! The user's reference, for a search that measures how far it reaches.

use std::time::Duration;

use anyhow::Result;

use crate::judge::{BrokenHelper, Judge};
use crate::spec::{Reference, Reply};

pub fn reference<'a>(judge: &'a Judge) -> Option<Reference<'a>> {
    let ask = move |input: &[u8], time: Duration| -> Result<Reply> {
        if judge.has_validator() && judge.validation_error(input)?.is_some() {
            return Ok(Reply::Refused);
        }
        match judge.answer_within(input, time) {
            Ok((answer, took)) => Ok(Reply::Answer(answer, took)),
            Err(error) => match error.downcast_ref::<BrokenHelper>() {
                None => Err(error),
                Some(broken) if broken.overwhelmed => Ok(Reply::Overwhelmed),
                // It may rightly crash on an input that breaks a promise which nothing checks.
                Some(broken) if judge.has_unchecked_promises() && !broken.is_for_size() => {
                    Ok(Reply::Refused)
                }
                Some(_) => Ok(Reply::Crashed),
            },
        }
    };
    Some(Reference {
        patience: judge.reference_time()? / 2,
        has_doubts: judge.has_unchecked_promises(),
        ask: Box::new(ask),
    })
}
