//! Runs one process under limits and, on Linux, confined.
//!
//! Programs are started by launchers: small, re-executed copies of firedrill. A process inherits
//! its parent's peak memory figure and pays for its parent's size when it starts, and a launcher
//! is still there to clean up when firedrill is killed. `docs/confinement.md` has the promises.

#![allow(unsafe_code)]

mod command;
mod dialogue;
mod files;
mod handle;
mod interact;
mod launcher;
mod named_files;
mod outcome;
mod posix;
mod runner;
mod scratch;
mod server;
mod spawn;
mod stderr;
mod watch;
mod wire;

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod os;

pub use command::{Command, Limits, SYSTEM_PATH};
pub use dialogue::{Dialogue, Line, Side};
pub use interact::{Interaction, Party};
pub use launcher::serve_if_launcher;
pub use named_files::{Misplaced, NamedFiles};
pub use outcome::{End, Run};
pub use runner::{Confinement, Runner};
pub use server::{Lost, Server};
