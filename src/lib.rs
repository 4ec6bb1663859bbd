//! Finds the smallest input on which an online-judge solution fails, and says why.

pub mod escape;
pub mod files;
pub mod grid;
pub mod interrupt;
pub mod parallel;
pub mod rng;
pub mod suggest;
pub mod toml_file;
pub mod units;
pub mod verdict;

pub mod compare;
pub mod exec;
pub mod program;
pub mod generate;
pub mod problem;
pub mod shrink;
