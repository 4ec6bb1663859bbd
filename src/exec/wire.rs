//! What a runner and its launcher say to each other: one line of JSON each way for each run.

use std::io::{self, Write};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Command, End, Limits};

/// The name that a launcher is started under.
pub const LAUNCHER_NAME: &str = "firedrill-launcher";
/// The argument of a launcher that confines its programs.
pub const CONFINED: &str = "confined";
/// The argument of a launcher that trades small memory figures for speed.
pub const ROUGH_MEMORY: &str = "rough-memory";

#[derive(Serialize, Deserialize)]
pub struct Request {
    /// `None` repeats the last one, which spares both sides most of their work.
    pub command: Option<Command>,
    pub limits: Limits,
}

pub type Reply = Result<Report, String>;

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub end: End,
    pub stderr: Vec<u8>,
    pub cpu: Duration,

    pub memory: u64,
}

pub fn send(mut to: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    to.write_all(&line)
}
