//! From what a program did to why. Only behaviour is looked at, never a name or a source text.
//!
//! A fault that shows on small maps is named by [`Diagnosis`], from the program's answers to a few
//! hundred of them. One that needs a large map is named by the experiments in [`scale`], and one that
//! a single run betrays by its [`Symptom`].

mod causes;
mod diagnosis;
mod fit;
pub mod scale;
mod solved_map;
mod symptom;

pub use self::diagnosis::Diagnosis;
pub use self::fit::Observation;
pub use self::solved_map::{Observed, SolvedMap};
pub use self::symptom::Symptom;

use crate::fire::problem::MapProblem;
use crate::verdict::Verdict;

/// A fault that needs more cases than this is more likely about their number.
const MOST_STALE_CASES: usize = 4;

/// Why a program fails, in words.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    /// The cause's id. Absent where the evidence singles none out.
    pub cause: Option<&'static str>,
    /// One plain sentence on what the program does.
    pub summary: String,
    /// What was measured.
    pub evidence: Vec<String>,
    /// Where to look.
    pub hint: Option<String>,
}

impl Explanation {
    fn named(cause: &'static str, summary: &str, hint: &str) -> Self {
        let (summary, hint) = (summary.to_owned(), Some(hint.to_owned()));
        Self {
            cause: Some(cause),
            summary,
            evidence: Vec::new(),
            hint,
        }
    }

    pub fn unnamed(verdict: Verdict) -> Self {
        Self {
            summary: verdict.name().to_owned(),
            ..Self::default()
        }
    }

    /// For `cases` that fail together although each passes alone.
    pub fn of_several_cases(
        problem: &MapProblem,
        cases: usize,
        verdict: Verdict,
        output: &[u8],
    ) -> Self {
        let lines = output.trim_ascii().split(|&byte| byte == b'\n').count();
        let hint = if cases > MOST_STALE_CASES {
            "Look at how the number of cases is read, and at whatever fills up from case to case."
        } else if verdict == Verdict::WrongAnswer && lines < cases {
            "Answers are missing or run together: look for a return or a break that leaves the loop \
             over cases, and for a missing line end."
        } else if verdict == Verdict::WrongAnswer
            && !problem.output.prefix.is_empty()
            && problem.output.read(output, cases).is_err()
        {
            "Check the number that is printed before each answer."
        } else {
            return Symptom::StaleState.explain();
        };
        Self {
            hint: Some(hint.to_owned()),
            ..Self::unnamed(verdict)
        }
    }

    #[must_use]
    pub fn with(mut self, evidence: impl Into<String>) -> Self {
        self.evidence.push(evidence.into());
        self
    }
}

#[cfg(test)]
mod tests;
