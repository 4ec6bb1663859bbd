//! From a file to sentences in one plain notation.

pub mod formula;
pub mod lexer;
pub mod markup;
pub mod notation;
pub mod pasted;
pub mod sections;
mod synonyms;
