//! From what a program did to why. Only behaviour is looked at, never a name or a source text.
//!
//! A fault that shows on small maps is named by [`Diagnosis`], from the program's answers to a few
//! hundred of them. One that needs a large map is named by the experiments in [`scale`], and one that
//! a single run betrays by its [`Symptom`].

mod causes;
mod fit;
pub mod scale;
mod scene;
mod symptom;

pub use self::causes::Cause;
pub use self::fit::{Diagnosis, Observation};
pub use self::scene::{Scene, Seen};
pub use self::symptom::Symptom;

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

    #[must_use]
    pub fn with(mut self, evidence: impl Into<String>) -> Self {
        self.evidence.push(evidence.into());
        self
    }
}

#[cfg(test)]
mod tests;
