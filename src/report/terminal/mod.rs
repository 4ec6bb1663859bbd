//! Text for people. Results go to standard output, and progress to standard error.

mod console;
pub mod diff;
mod evidence;
mod finding;
mod findings;
mod kills;
pub mod verdicts;

pub use self::console::{Console, width};
pub use self::findings::FuzzPrinter;
