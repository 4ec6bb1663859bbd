//! From sentences to a spec's constraints.

pub mod builder;
pub mod clauses;
pub mod comparisons;
pub mod constraints;
pub mod cues;
pub mod facts;
pub mod graphs;
pub mod meanings;
pub mod phrases;
pub mod relations;
pub mod said;
pub mod story;
pub mod subjects;
pub mod types;
