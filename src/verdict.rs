//! What a judge says of one run.

use std::fmt;

use serde::{Serialize, Serializer};

/// A run that ends this many times sooner than a limit did not meet that limit by being slow.
pub const FAR_BELOW: u32 = 5;

/// The outcome of judging a solution on an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// A sanitizer reported undefined behaviour.
    Undefined,
    /// No verdict on the solution: it could not be judged. Only a row of `test` has this.
    JudgeError,
}

impl Verdict {
    /// The short form that judges use, such as `WA`.
    pub fn code(self) -> &'static str {
        self.names().0
    }

    /// The long form, such as `wrong answer`.
    pub fn name(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::TimeLimit => ("TLE", "time limit exceeded"),
            Self::MemoryLimit => ("MLE", "memory limit exceeded"),
            Self::OutputLimit => ("OLE", "output limit exceeded"),
            Self::RuntimeError => ("RE", "run-time error"),
            Self::CompileError => ("CE", "compile error"),
            Self::Undefined => ("UB", "undefined behaviour"),
            Self::JudgeError => ("JE", "judge error"),
        }
    }

    /// Whether a right program earns this verdict too, given enough cases in one input.
    pub fn grows_with_input(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}
