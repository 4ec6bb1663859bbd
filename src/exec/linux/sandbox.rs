//! Confinement, from as much of Landlock and seccomp as the kernel has.

use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::path::Path;

use anyhow::Result;
use rustix::thread::{self, CapabilitySet, CapabilitySets};

use super::paths::{self, Rulesets};
use super::syscalls::{self, RunFilter};
use crate::exec::Command;

/// From this version on, Landlock keeps signals within a program and its descendants.
const SCOPED_SIGNALS: i64 = 6;

pub struct Sandbox {
    rulesets: Option<Rulesets>,
    /// For commands that may not fork, and for those that may.
    filters: Option<[RunFilter; 2]>,
}

impl Sandbox {
    /// What cannot be confined here.
    pub fn gaps() -> Option<String> {
        let files = "no Landlock (Linux 5.13 or later), so programs can read and change your files";
        let calls = "no seccomp, so programs can use the network and start processes";
        let gaps = match (paths::landlock_version() > 0, syscalls::available()) {
            (true, true) => return None,
            (false, true) => files.to_string(),
            (true, false) => calls.to_string(),
            (false, false) => format!("{files}, and {calls}"),
        };
        Some(format!("this system has {gaps}"))
    }

    /// Gives up, for the launcher and all its programs, what neither needs.
    pub fn enter() -> Result<Sandbox> {
        thread::set_no_new_privs(true)?;
        // Root keeps only its way into other users' folders, where a solution may lie.
        let kept = thread::capabilities(None)?.effective & CapabilitySet::DAC_OVERRIDE;
        let sets = CapabilitySets {
            effective: kept,
            permitted: kept,
            inheritable: CapabilitySet::empty(),
        };
        thread::set_capabilities(None, sets)?;
        let version = paths::landlock_version();
        let mut filters = None;
        if syscalls::available() {
            syscalls::restrict_launcher()?;
            let filter = |forks| RunFilter::new(forks, version >= SCOPED_SIGNALS);
            filters = Some([filter(false)?, filter(true)?]);
        }
        Ok(Sandbox {
            rulesets: (version > 0).then(Rulesets::default),
            filters,
        })
    }

    pub fn cell(&mut self, command: &Command, scratch: &Path) -> Result<Cell<'_>> {
        let ruleset = self.rulesets.as_mut().map(|all| all.get(command, scratch));
        Ok(Cell {
            ruleset: ruleset.transpose()?,
            filter: self
                .filters
                .as_mut()
                .map(|both| &mut both[usize::from(command.forks)]),
        })
    }
}

/// The confinement of one run, made ready so that a new child can enter it without allocating.
pub struct Cell<'a> {
    ruleset: Option<BorrowedFd<'a>>,
    filter: Option<&'a mut RunFilter>,
}

impl Cell<'_> {
    pub fn enter(&mut self) -> io::Result<()> {
        if let Some(ruleset) = self.ruleset {
            // SAFETY: the call takes a descriptor, which is open, and no pointers.
            if unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) }
                < 0
            {
                return Err(io::Error::last_os_error());
            }
        }
        self.filter
            .as_mut()
            .map_or(Ok(()), |filter| filter.install())
    }
}
