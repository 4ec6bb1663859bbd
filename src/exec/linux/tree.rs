//! A program and its descendants, as `/proc` shows them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::{self, Pid, Signal, WaitOptions};

use crate::exec::watch::Usage;

/// The launcher adopts a program's orphans, so all of its descendants are the program's.
fn program_processes(program: Pid) -> Vec<Pid> {
    let mut found = children(process::getpid());
    if found.is_empty() {
        // Some kernels are built without lists of children.
        found.push(program);
    }
    let mut next = 0;
    while let Some(&pid) = found.get(next) {
        found.extend(children(pid));
        next += 1;
    }
    found
}

fn folder(pid: Pid) -> PathBuf {
    format!("/proc/{}", pid.as_raw_pid()).into()
}

fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder(pid).join("task")).into_iter().flatten();
    entries.flatten().map(|entry| entry.path())
}

fn children(pid: Pid) -> Vec<Pid> {
    let lists = threads(pid).filter_map(|thread| fs::read_to_string(thread.join("children")).ok());
    let list: String = lists.collect();
    let ids = list.split_whitespace();
    ids.filter_map(|id| Pid::from_raw(id.parse().ok()?))
        .collect()
}

/// Fields of `stat`, which proc_pid_stat(5) describes.
struct Stat {
    state: u8,
    /// Its own and its collected children's.
    ticks: u64,
    pages: u64,
}

fn stat(folder: &Path) -> Option<Stat> {
    let bytes = fs::read(folder.join("stat")).ok()?;
    // The second field is a name in parentheses, which may hold anything.
    let rest = bytes.rsplit(|&byte| byte == b')').next()?;
    let fields: Vec<_> = str::from_utf8(rest).ok()?.split_whitespace().collect();
    let number = |field: usize| fields.get(field - 3)?.parse::<u64>().ok();
    Some(Stat {
        state: fields.first()?.as_bytes()[0],
        ticks: (14..=17).map(number).sum::<Option<u64>>()?,
        pages: number(24)?,
    })
}

pub fn usage(program: Pid) -> Usage {
    let (mut ticks, mut largest, mut total) = (0, 0, 0);
    for pid in program_processes(program) {
        let Some(process) = stat(&folder(pid)) else {
            continue;
        };
        let pages = match process.state {
            // The main thread has gone, and only the others know the size.
            b'Z' => threads(pid)
                .filter_map(|thread| Some(stat(&thread)?.pages))
                .max(),
            _ => Some(process.pages),
        };
        ticks += process.ticks;
        largest = largest.max(pages.unwrap_or(0));
        total += pages.unwrap_or(0);
    }
    Usage {
        cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        // A process that has just forked shares its pages, and they show in both.
        memory: largest.max(total / 2) * rustix::param::page_size() as u64,
    }
}

/// Whether no thread is running, waiting for a core or waiting for the disk.
pub fn is_asleep(program: Pid) -> bool {
    let threads = program_processes(program).into_iter().flat_map(threads);
    let mut stats = threads.filter_map(|thread| stat(&thread));
    !stats.any(|thread| matches!(thread.state, b'R' | b'D'))
}

/// Ends and collects every child of the launcher, and so in turn their children.
pub fn end_orphans() {
    while let Ok(collected) = process::wait(WaitOptions::NOHANG) {
        if collected.is_some() {
            continue;
        }
        let orphans = children(process::getpid()).into_iter();
        let killed = orphans.filter(|&pid| process::kill_process(pid, Signal::KILL).is_ok());
        if killed.count() == 0 {
            return;
        }
        let _ = process::wait(WaitOptions::empty());
    }
}
