//! Text for people. Results go to standard output, and progress to standard error.

mod console;
pub mod diff;
mod evidence;
mod findings;
mod kills;
mod overview;
mod panel;
pub mod picture;
pub mod style;
pub mod verdicts;

pub use self::console::{Console, width};
pub use self::findings::FuzzPrinter;
