//! One judged run, and what makes two failures the same.

use std::time::Duration;

use crate::compare::case_of_line;
use crate::exec::Dialogue;
use crate::program::{Crash, Place};
use crate::verdict::Verdict;

/// One run, with what went in.
#[derive(Clone, Debug)]
pub struct Trial {
    pub input: Vec<u8>,
    /// Absent where there is no reference, or it was not asked.
    pub expected: Option<Vec<u8>>,
    pub output: Vec<u8>,
    pub stderr: Vec<u8>,
    /// With the interactor, if there is one.
    pub dialogue: Option<Dialogue>,
    pub verdict: Verdict,
    /// What went wrong, in one line that is safe to show.
    pub detail: String,
    pub crash: Option<Crash>,
    pub overflowed_stack: bool,
    /// The first line of the expected output that was not matched, from 1.
    pub wrong_line: Option<usize>,
    pub cpu: Duration,
    /// The limit that this run had, which need not be the real one.
    pub time_limit: Duration,
    /// Its peak memory, as a share of the real limit.
    pub memory_share: f64,
    /// It had a process of its own.
    pub is_cold: bool,
    /// Its output was judged.
    pub is_checked: bool,
    /// It says nothing either way, as when a sanitized build runs out of time.
    pub is_inconclusive: bool,
}

/// The cases that a program failed on, and the run that showed it.
#[derive(Clone, Debug)]
pub struct Failure<C> {
    pub cases: Vec<C>,
    pub trial: Trial,
}

/// The verdict, with the kind of crash and its place. Shrinking holds it fixed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    verdict: Verdict,
    overflowed_stack: bool,
    crash: Option<(String, Option<Place>)>,
}

impl Trial {
    pub fn passes(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn fails(&self) -> bool {
        !self.passes() && !self.is_inconclusive
    }

    pub fn signature(&self) -> Signature {
        // Which call meets the end of the stack or of the memory is chance.
        let is_placed = !self.overflowed_stack && !self.verdict.grows_with_input();
        let crash = self.crash.as_ref().filter(|_| is_placed);
        Signature {
            verdict: self.verdict,
            overflowed_stack: self.overflowed_stack,
            crash: crash.map(|crash| (crash.kind.clone(), crash.place.clone())),
        }
    }

    /// Which of `count` cases has the first wrong answer, where each answer is one line.
    pub fn wrong_case(&self, count: usize) -> Option<usize> {
        case_of_line(self.expected.as_ref()?, self.wrong_line?, count)
    }
}
