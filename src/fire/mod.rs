//! All that knows about maps and fire: the problems, their solver, scenarios, shrinking, causes
//! and pictures, and their part in suites and exports.

pub mod diagnose;
pub mod domain;
pub mod export;
pub mod generate;
pub mod grid;
pub mod map_timeline;
pub mod picture;
pub mod player;
pub mod problem;
pub mod recipe;
pub mod recognise;
mod shrink;
mod stages;
