//! Why a program fails, and the causes that need no knowledge of the problem.

use super::domain::Domain;
use super::failure::{Failure, Trial};
use crate::input::words;
use crate::verdict::Verdict;

/// A fault that needs more cases than this is more likely about their number.
const MOST_STALE_CASES: usize = 4;

/// Why a program fails, in words.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    /// The cause's id. Absent where the evidence singles none out.
    pub cause: Option<&'static str>,
    /// One plain sentence on what the program does. Empty where the verdict is all that is known.
    pub summary: String,
    /// What was measured.
    pub evidence: Vec<String>,
    /// Where to look.
    pub hint: Option<String>,
}

impl Explanation {
    pub fn named(cause: &'static str, summary: &str, hint: &str) -> Self {
        Self {
            cause: Some(cause),
            summary: summary.to_owned(),
            ..Self::hinting(hint)
        }
    }

    pub fn hinting(hint: &str) -> Self {
        Self {
            hint: Some(hint.to_owned()),
            ..Self::default()
        }
    }

    #[must_use]
    pub fn with(mut self, evidence: impl Into<String>) -> Self {
        self.evidence.push(evidence.into());
        self
    }
}

/// What one run shows, or a few runs of one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    ExtraOutput,
    NoOutput,
    DeepRecursion,
    /// A few cases fail together that pass alone.
    StaleState,
    /// It takes many cases together.
    ManyCases,
    /// Several cases together get fewer answers than there are cases.
    MissingAnswers,
    /// Several cases together pass the limit on time.
    TimeAddsUp,
    MemoryAddsUp,
    /// The same input gave different results.
    Unstable,
    /// Only the user's file as it was saved fails, and not its clean form.
    UntidyInput,
}

impl Symptom {
    /// What a failed run on one case shows.
    pub fn of_trial(domain: &impl Domain, trial: &Trial) -> Option<Self> {
        // A checker or a route may rightly differ from the expected output in any way.
        let was_compared = trial.wrong_line.is_some() || trial.output.is_empty();
        match (trial.verdict, &trial.expected) {
            _ if trial.overflowed_stack => Some(Self::DeepRecursion),
            (Verdict::WrongAnswer, Some(expected)) if was_compared => {
                // Where answers have no fixed length, one with more in it may simply be wrong.
                Self::of_output(expected, &trial.output)
                    .filter(|&symptom| domain.has_fixed_answers() || symptom != Self::ExtraOutput)
            }
            _ => None,
        }
    }

    /// What it suggests that cases fail together and pass alone.
    pub fn of_several<C>(Failure { cases, trial }: &Failure<C>) -> Self {
        let lines = |text: &[u8]| text.trim_ascii().split(|&byte| byte == b'\n').count();
        let expected_lines = trial.expected.as_deref().map_or(0, lines);
        match trial.verdict {
            Verdict::MemoryLimit => Self::MemoryAddsUp,
            Verdict::TimeLimit if cases.len() > MOST_STALE_CASES => Self::TimeAddsUp,
            _ if cases.len() > MOST_STALE_CASES => Self::ManyCases,
            Verdict::WrongAnswer if lines(&trial.output) < cases.len().min(expected_lines) => {
                Self::MissingAnswers
            }
            _ => Self::StaleState,
        }
    }

    /// What a wrong output shows by its very form.
    pub fn of_output(expected: &[u8], actual: &[u8]) -> Option<Self> {
        let [wanted, got] = [expected, actual].map(|text| Vec::from_iter(words(text)));
        let mut rest = got.iter();
        let holds_the_answer = wanted.iter().all(|word| rest.any(|got| got == word));
        match got.len() {
            0 if !wanted.is_empty() => Some(Self::NoOutput),
            more if more > wanted.len() && holds_the_answer => Some(Self::ExtraOutput),
            _ => None,
        }
    }

    #[rustfmt::skip]
    pub fn explain(self) -> Explanation {
        let (named, hinting) = (Explanation::named, Explanation::hinting);
        match self {
            Self::ExtraOutput => named("extra-output", "it prints more than the answer",
                "Look for a debug print, or a second answer. Standard error is not judged, so debug there."),
            Self::NoOutput => named("no-output", "it ends without printing an answer",
                "Look for freopen or a file name, and for a path through the code that prints nothing."),
            Self::DeepRecursion => named("deep-recursion", "its recursion overflows the stack",
                "A search can go as deep as the input is large. Use a queue or a stack of your own."),
            Self::StaleState => named("stale-state", "one case changes how it answers another",
                "Reset every array, queue and flag for each case, test the bounds before reading an item, and \
                 read each case exactly to its end."),
            Self::ManyCases => hinting(
                "Look at how the number of cases is read, and at whatever fills up from case to case."),
            Self::MissingAnswers => hinting("Answers are missing or run together: look for a return or a break \
                that leaves the loop over cases, and for a missing line end."),
            Self::TimeAddsUp => hinting(
                "Look for work in each case that does not depend on its size, such as clearing a whole array."),
            Self::MemoryAddsUp => hinting("Look for memory that is taken in each case and never given back."),
            Self::Unstable => named("unstable-answer", "its result changes between runs on the same input",
                "Look for memory that is never initialised, the order of a hash table, the clock, or threads."),
            Self::UntidyInput => named("untidy-input",
                "it fails on the file as it was saved, and passes on the same cases written cleanly",
                "Read words rather than characters or lines, or save the file with LF line ends and no BOM."),
        }
    }
}
