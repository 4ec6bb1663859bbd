//! The program under test, together with whatever judges it.

use std::time::Duration;

use anyhow::Result;

use super::failure::Trial;
pub use crate::warm::Mode;

pub trait Target: Sync {
    /// An error is a fault of the harness, or an interruption. It is never a verdict.
    fn run(&self, request: Request) -> Result<Trial>;

    /// The reference's output for `input`, if there is a reference.
    fn answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>>;

    /// Whether the user's validator, if there is one, lets `input` pass.
    fn accepts_input(&self, input: &[u8]) -> Result<bool>;

    /// What an error from [`run`](Self::run) means for the search.
    fn trouble(&self, error: &anyhow::Error) -> Result<Trouble>;

    /// An error if two runs on one input were given answers that can't both be right.
    fn check_answers_agree(&self, first: &Trial, again: &Trial) -> Result<()>;

    /// The real limit, with the language's allowance.
    fn time_limit(&self) -> Duration;

    fn startup(&self) -> Startup;

    /// How many runs in [`Mode::Fresh`] a proof may cost. It is a count, so that a busy machine
    /// proves as much as an idle one.
    fn most_fresh_runs(&self) -> u64;

    fn has_sanitizer(&self) -> bool;

    /// The same program under sanitizers, which fails only on undefined behaviour. The first call
    /// may wait for a build.
    fn sanitized(&self) -> Result<Sanitized<'_>>;
}

pub struct Request {
    pub input: Vec<u8>,
    pub answer: Answer,
    pub mode: Mode,
    pub time_limit: Duration,
    /// The input is larger than a judge's, so the memory limit is raised.
    pub is_oversized: bool,
}

pub enum Answer {
    /// The reference is asked.
    Ask,
    Known(Vec<u8>),
    /// Any output will do. Only crashes and limits count.
    Unchecked,
}

/// What it costs to start the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Startup {
    Quick,
    /// It needs a runtime, as Java and Python do.
    Slow,
}

impl Startup {
    pub fn choose<T>(self, quick: T, slow: T) -> T {
        match self {
            Self::Quick => quick,
            Self::Slow => slow,
        }
    }
}

pub enum Sanitized<'a> {
    /// The language has no sanitizers.
    NotOffered,
    /// The build failed or cannot start, for this reason.
    Unavailable(&'a str),
    Ready(&'a dyn Target),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// Nothing can go on, as after Ctrl-C.
    Fatal,
    /// The reference or the checker failed.
    HelperBroke,
    /// The reference ran out of time or memory, as a brute force does on a large input.
    TooLargeForReference,
    /// A helper failed on an input that is not legal after all, so nobody is to blame.
    IllegalInput,
}
