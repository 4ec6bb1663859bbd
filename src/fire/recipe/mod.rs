//! Maps in a suite's recipe: the entries that `init` writes, and the files that an entry stands for.

mod entry;
mod groups;
mod starter;

pub use self::entry::{Every, MapEntry, MapFiles};
pub use self::starter::starter_cases;
