//! What the input files of all problems share: words and gaps, and how a file holds its cases.

mod framing;
mod scan;

pub use self::framing::{Frames, Framing, USUAL_MAX_CASES};
pub use self::scan::{InputError, Position, Scanner, Strictness};
