//! Finds the smallest input on which an online-judge solution fails, and says why.
//!
//! The interface is the command line, its exit codes and its JSON, so this library exports only
//! [`run`]. Each group of its modules uses only the groups above it; `docs/architecture.md` has more.

mod cores;
mod cpp;
mod escape;
mod files;
mod interrupt;
mod pack;
mod panel;
mod parallel;
mod rng;
mod style;
mod suggest;
mod toml_file;
mod units;
mod verdict;

mod exec;

mod input;
mod warm;

mod compare;
mod program;

mod engine;
mod fire;
mod judge;
mod spec;

mod problem;

mod fuzz;
mod suite;

mod report;

mod cli;

/// Does what the process's arguments ask, and gives its exit code.
///
/// Call this first in `main`: programs are started by a copy of the running executable.
pub fn run() -> std::process::ExitCode {
    exec::serve_if_launcher();
    cli::run()
}
