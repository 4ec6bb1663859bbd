//! Causes that one run, or a few runs of one input, betray. They need no knowledge of the problem.

use super::Explanation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    ExtraOutput,
    NoOutput,
    DeepRecursion,
    /// Cases fail together that pass alone.
    StaleState,
    /// The same input gave different results.
    Unstable,
    /// Only the user's file as it was saved fails, and not its clean form.
    UntidyInput,
}

impl Symptom {
    /// What a wrong output shows by its very form.
    pub fn of_output(expected: &[u8], actual: &[u8]) -> Option<Self> {
        let (wanted, got) = (words(expected), words(actual));
        let mut rest = got.iter();
        match got.len() {
            0 if !wanted.is_empty() => Some(Self::NoOutput),
            more if more > wanted.len()
                && wanted.iter().all(|word| rest.any(|got| got == word)) =>
            {
                Some(Self::ExtraOutput)
            }
            _ => None,
        }
    }

    pub fn is(self, explanation: &Explanation) -> bool {
        explanation.cause == self.explain().cause
    }

    #[rustfmt::skip]
    pub fn explain(self) -> Explanation {
        let (id, summary, hint) = match self {
            Self::ExtraOutput => ("extra-output", "it prints more than the answer",
                "Look for a debug print, or a second answer. Standard error is not judged, so debug there."),
            Self::NoOutput => ("no-output", "it ends without printing an answer",
                "Look for freopen or a file name, and for a path through the code that prints nothing."),
            Self::DeepRecursion => ("deep-recursion", "its recursion overflows the stack",
                "A search can go as deep as the input is large. Use a queue or a stack of your own."),
            Self::StaleState => ("stale-state", "it reads what an earlier case left behind",
                "Reset every array, queue and flag for each case, and test the bounds before reading a cell."),
            Self::Unstable => ("unstable-answer", "its result changes between runs on the same input",
                "Look for memory that is never initialised, the order of a hash table, the clock, or threads."),
            Self::UntidyInput => ("untidy-input", "it fails on the file as it was saved, and passes on the same cases written cleanly",
                "Read words rather than characters or lines, or save the file with LF line ends and no BOM."),
        };
        Explanation::named(id, summary, hint)
    }
}

fn words(text: &[u8]) -> Vec<&[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty())
        .collect()
}
