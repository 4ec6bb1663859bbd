//! Folders of cases: judging solutions on them, and building them from recipes.

mod cases;
mod diff;
mod export;
mod judging;
mod kattis;
mod keep;
mod kills;
mod lock;
mod maker;
mod recipe;
mod regen;
mod results;
mod starter;

pub use self::cases::{Case, Suite};
pub use self::diff::{Change, FileDiff, diff_folders};
pub use self::export::{Export, Format};
pub use self::judging::{MOST_TIMEOUTS, Patience, Plan, Submission};
pub use self::keep::folder_for_kept;
pub use self::recipe::{RECIPE, Recipe};
pub use self::regen::{Mode, Regenerated};
pub use self::results::{CaseResult, SolutionResult, SuiteResult, TestReport};
pub use self::starter::starter;
