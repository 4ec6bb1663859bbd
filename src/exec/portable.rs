//! Unix systems other than Linux: limits and timeouts, and no confinement.

use std::convert::Infallible;
use std::fs::File;
use std::io::{self, PipeReader};
use std::path::Path;

use rustix::process::Pid;

use super::Command;
use super::watch::Usage;

pub use std::env::current_exe as own_executable;

pub use super::posix::{exit_pipe as exit_signal, fork as quick_fork};

pub fn unnamed_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub fn become_launcher() {}

pub fn widen_pipe(_: &PipeReader, _: usize) {}

pub fn end_with_parent() -> io::Result<()> {
    Ok(())
}

pub fn end_orphans() {}

pub fn filter_against_forks() -> anyhow::Result<Vec<u8>> {
    Ok(Vec::new())
}

/// Nothing is known of a program until it has ended.
pub struct Tree;

impl Tree {
    pub fn below(_: Pid) -> Tree {
        Tree
    }

    pub fn of_own(_: Pid) -> Tree {
        Tree
    }

    pub fn ids(&self) -> Vec<Pid> {
        Vec::new()
    }

    pub fn usage(&self) -> Usage {
        Usage::default()
    }

    /// So a program is stopped at twice its time limit on the clock.
    pub fn is_asleep(&self) -> bool {
        true
    }

    pub fn is_reading(&self, _: u64) -> bool {
        false
    }
}

pub struct Sandbox;

pub struct Cell;

impl Sandbox {
    pub fn gaps() -> Option<String> {
        Some("only Linux can confine programs, so here they can do all that you can".into())
    }

    pub fn enter() -> Result<Sandbox, Infallible> {
        Ok(Sandbox)
    }

    pub fn cell(&mut self, _: &Command, _: &Path) -> Result<Cell, Infallible> {
        Ok(Cell)
    }
}

impl Cell {
    pub fn enter(&mut self) -> io::Result<()> {
        Ok(())
    }
}
