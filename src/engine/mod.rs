//! Finds a failure, makes it small, and proves it smallest, for any kind of input.
//!
//! The engine knows its inputs only as a [`Domain`], and the program only as a [`Target`]. It
//! reports [`Event`]s and never prints.
//!
//! `search` walks the domain's stages within a `budget`. `scan` runs one stage on all cores, and
//! `narrow` follows each batch that fails down to a legal input. `triage` confirms that failure,
//! has it shrunk by `minimize` and proven by `prove`, and gives the [`Finding`].

mod batch;
mod bisect;
mod budget;
mod clock;
mod diagnoser;
mod dispatch;
mod domain;
mod explanation;
mod failure;
mod minimize;
mod oracle;
mod outcome;
mod prove;
mod recheck;
mod scan;
mod search;
mod stage;
mod target;
mod tester;
#[cfg(test)]
mod tests;
mod triage;

pub use self::budget::BudgetOptions;
pub use self::clock::Clock;
pub use self::diagnoser::{Diagnoser, Explained, Fault, Next};
pub use self::domain::{CaseCount, Domain, SmallerInputs};
pub use self::explanation::{Explanation, Symptom};
pub use self::failure::{Failure, Trial};
pub use self::minimize::{drop_cases, stretches, widths};
pub use self::oracle::Oracle;
pub use self::outcome::{Coverage, Event, Fact, Finding, Note, Outcome, Smallness};
pub use self::search::{Observer, Plan, Search, SearchOptions};
pub use self::stage::{ENDLESS, Input, Readiness, Share, Stage};
pub use self::target::{Answer, Mode, Request, Sanitized, Startup, Target, Trouble};
pub use self::tester::{HANG, Tester};
