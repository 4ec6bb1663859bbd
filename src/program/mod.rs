//! From a file of the user's to something that runs: languages, builds and their cache.
//!
//! A language is an entry in `languages.toml`. Each group of modules uses only those above it.

mod imports;
mod language;
mod pattern;
mod settings;
mod template;

mod cache;
mod hard_limits;
mod main_class;
mod makefile;
mod sources;
mod submission;
mod toolchain;

mod recipe;
mod refusal;
mod side_build;

mod driver;
mod precompiled;

mod build_dir;
mod crash;
mod executable;
mod runnable;
mod user_paths;

mod compile;
mod start;

mod sanitizer;

mod builder;
mod warmed;

pub use builder::NoSanitizer;
pub use builder::{BuildOptions, Builder, Built, Stamp, is_source, stamp};
pub use crash::{Crash, Place, Warning};
pub use language::Role;
pub use runnable::Program;
pub use settings::project_settings;
pub use submission::Submission;
