//! What an export needs of a problem of maps.

mod programs;
mod statement;

pub use self::programs::{answer_validator, checker, validator};
pub use self::statement::statement_parts;
