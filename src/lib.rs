//! Finds the smallest input on which an online-judge solution fails, and says why.
//!
//! Each group of modules below uses only the groups above it.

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

pub mod exec;
pub mod problem;

pub mod compare;
pub mod generate;
pub mod program;
pub mod shrink;

pub mod diagnose;
pub mod judge;

pub mod fuzz;
pub mod suite;

pub mod report;

pub mod cli;
