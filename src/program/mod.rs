//! From a file of the user's to something that runs: languages, builds and their cache.
//!
//! To add a language, write a file in `languages/` and list it in `languages/mod.rs`.

mod build_dir;
mod builder;
mod cache;
mod executable;
mod language;
mod languages;
mod runnable;
mod sanitizer;
mod sources;
mod toolchain;

pub use builder::{Builder, Built, is_source};
pub use language::Role;
pub use runnable::Program;
