//! Finds the smallest input on which an online-judge solution fails, and says why.

pub mod escape;
pub mod files;
pub mod interrupt;
pub mod parallel;
pub mod verdict;

pub mod compare;
pub mod exec;
pub mod program;
pub mod shrink;
