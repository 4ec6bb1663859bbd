//! The files that a program may use, as a Landlock ruleset.

use std::ffi::OsString;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
    path_beneath_rules,
};

use crate::exec::Command;

/// The crate leaves out whatever the running kernel lacks.
const NEWEST: ABI = ABI::V9;

/// Not all of `/usr` or `/etc`: containers keep projects in `/usr/src`, and `/etc` has secrets.
const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/usr/local/libexec",
    "/nix/store",
    "/gnu/store",
    "/home/linuxbrew/.linuxbrew",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/proc",
    "/sys/devices/system/cpu",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
];

/// The version of Landlock that the kernel offers, or 0.
pub fn landlock_version() -> i64 {
    const ASK_VERSION: u32 = 1;
    let nothing = std::ptr::null::<u8>();
    // SAFETY: with this flag the call reads no memory.
    let version = unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            nothing,
            0usize,
            ASK_VERSION,
        )
    };
    version.max(0) as _
}

/// The rulesets of recent commands, since making one costs more than applying it.
#[derive(Default)]
pub struct Rulesets(Vec<(Grants, OwnedFd, Vec<PathFd>)>);

/// The device and inode of each readable and each writable path. Rules hold on to files and not
/// to names, so a file that was replaced needs a new rule.
type Grants = [Vec<(u64, u64)>; 2];

const REMEMBERED: usize = 32;

impl Rulesets {
    pub fn get(&mut self, command: &Command, scratch: &Path) -> Result<BorrowedFd<'_>> {
        let grants = [&command.readable, &command.writable].map(|paths| identities(paths));
        let known = self.0.iter().position(|(known, ..)| *known == grants);
        let entry = match known {
            Some(index) => self.0.remove(index),
            None => {
                // On WSL's Windows drives, a rule stops matching unless its path is held open.
                let paths = command
                    .readable
                    .iter()
                    .chain(&command.writable)
                    .map(Path::new);
                let held = paths.chain([scratch]).flat_map(PathFd::new).collect();
                (grants, ruleset(command, scratch)?, held)
            }
        };
        self.0.truncate(REMEMBERED);
        self.0.insert(0, entry);
        Ok(self.0[0].1.as_fd())
    }
}

fn identities(paths: &[OsString]) -> Vec<(u64, u64)> {
    let files = paths.iter().flat_map(std::fs::metadata);
    files.map(|file| (file.dev(), file.ino())).collect()
}

fn ruleset(command: &Command, scratch: &Path) -> Result<OwnedFd> {
    let read = AccessFs::from_read(NEWEST);
    let all = AccessFs::from_all(NEWEST);
    let write = all & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    let ruleset = Ruleset::default()
        .handle_access(all)?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(SYSTEM, read))?
        .add_rules(path_beneath_rules(&command.readable, read))?
        .add_rules(path_beneath_rules([scratch, Path::new("/dev/null")], write))?
        .add_rules(path_beneath_rules(&command.writable, write))?;
    Option::from(ruleset).context("the kernel made no Landlock ruleset")
}
