//! From the input section to the layouts that it may mean.

pub mod choices;
pub mod contents;
pub mod forms;
mod mentions;
pub mod nameless;
pub mod picture;
pub mod prose;
pub mod turns;
pub mod variables;
