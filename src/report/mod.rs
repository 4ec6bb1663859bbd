//! Rendering what the jobs report: one module for each format.

pub mod checks;
pub mod file;
mod finding_text;
pub mod github;
pub mod html;
pub mod json;
pub mod junit;
pub mod suite_json;
pub mod terminal;
pub mod wording;

use crate::compare::Comparison;
use crate::engine::Outcome;
use crate::problem::Problem;

/// A whole run of `fuzz` or `shrink`.
pub struct FuzzReport {
    pub seed: u64,
    pub comparison: Comparison,
    /// Each solution, with its problem unless a generator made its inputs.
    pub solutions: Vec<(Option<Problem>, Outcome)>,
}
