//! All that knows about maps and fire: the problems, their solver, scenarios, shrinking and causes.

pub mod diagnose;
pub mod domain;
pub mod generate;
pub mod grid;
pub mod map_timeline;
pub mod picture;
pub mod problem;
pub mod recognise;
mod shrink;
mod stages;
