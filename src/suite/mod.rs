//! Folders of cases: judging solutions on them, and building them from recipes.

mod cases;
mod diff;
mod judging;
mod kills;
mod results;

pub use self::cases::{Case, Suite};
pub use self::diff::{Change, FileDiff, diff_folders};
pub use self::judging::{Entrant, MOST_TIMEOUTS, Plan};
pub use self::results::{CaseResult, SolutionResult, SuiteResult, TestReport};
