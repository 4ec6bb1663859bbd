//! What a domain can add to a failure: whose fault it is, and what to search for next.

use anyhow::Result;

use super::domain::Domain;
use super::explanation::{Explanation, Symptom};
use super::failure::Failure;
use super::tester::Tester;
use crate::program::Crash;

/// It serves one solution, and remembers what it has learnt of it. The defaults name no causes.
pub trait Diagnoser<D: Domain>: Sync {
    /// Which fault a failure on one case belongs to. This is asked before shrinking.
    fn classify(
        &mut self,
        _tester: Tester<D>,
        _failure: &Failure<D::Case>,
        _symptom: Option<Symptom>,
    ) -> Result<Fault<D::Case>> {
        Ok(Fault::New {
            cause: None,
            example: None,
        })
    }

    /// Whether `case` could be a counterexample for `cause`, or for a fault that has none.
    fn could_show(&self, _cause: Option<usize>, _case: &D::Case) -> bool {
        true
    }

    /// Whether `failure` is one of `cause`.
    fn shows(&self, _cause: usize, _failure: &Failure<D::Case>) -> bool {
        true
    }

    /// Explains a minimized failure on one case. `crash` is what the program or a sanitizer said of
    /// it. `None` means that it belongs to a reported fault after all.
    fn explain(
        &mut self,
        _tester: Tester<D>,
        _cause: Option<usize>,
        failure: &Failure<D::Case>,
        symptom: Option<Symptom>,
        _crash: Option<&Crash>,
    ) -> Result<Option<Explained>> {
        Ok(Some(Explained::plainly(failure, symptom, "input")))
    }

    /// Explains cases that fail together and pass alone.
    fn explain_together(&self, failure: &Failure<D::Case>, symptom: Symptom) -> Explained {
        Explained::plainly(failure, Some(symptom), "input")
    }

    /// Whether `case` could only show a fault again that has a finding.
    fn covers(&self, _case: &D::Case) -> bool {
        false
    }
}

pub enum Fault<C> {
    /// It has a finding already.
    Reported,
    New {
        /// The diagnoser's own number for the cause.
        cause: Option<usize>,
        /// A small case that is likely to fail by the same fault.
        example: Option<C>,
    },
}

pub struct Explained {
    pub explanation: Explanation,
    /// Completes "no smaller ... fails": the inputs that the counterexample was compared with.
    pub kind_of_input: String,
    pub next: Next,
}

/// How the search goes on after a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Without the cases that [`Diagnoser::covers`].
    PassOver,
    /// Taking every failure with the same signature for the same fault.
    SkipSignature,
    /// Not at all: this fault can't be told from others.
    Stop,
}

impl Explained {
    /// By the symptom alone, if there is one.
    pub fn plainly<C>(failure: &Failure<C>, symptom: Option<Symptom>, kind_of_input: &str) -> Self {
        Self {
            explanation: symptom.map(Symptom::explain).unwrap_or_default(),
            kind_of_input: kind_of_input.to_owned(),
            // Each further failure would cost a whole time limit.
            next: if failure.trial.verdict.grows_with_input() {
                Next::Stop
            } else {
                Next::SkipSignature
            },
        }
    }
}
