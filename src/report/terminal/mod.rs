//! Text for people. Results go to standard output, and progress to standard error.

mod console;
mod findings;
mod overview;
mod panel;
pub mod picture;
pub mod style;

pub use self::console::{Console, width};
pub use self::findings::FuzzPrinter;
pub use self::panel::{Panel, side_by_side};
