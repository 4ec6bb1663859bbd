//! From sentences to a spec's constraints.

pub mod alphabets;
pub mod bounds;
pub mod builder;
pub mod clauses;
pub mod clock;
pub mod comparisons;
pub mod constraints;
pub mod cues;
pub mod distinct;
pub mod facts;
pub mod figures;
pub mod graphs;
pub mod hints;
pub mod lists;
pub mod meanings;
pub mod nouns;
pub mod phrases;
pub mod relations;
pub mod said;
pub mod sentences;
pub mod story;
pub mod subjects;
pub mod sums;
pub mod symbols;
pub mod types;
