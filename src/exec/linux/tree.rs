//! A launcher's descendants, as `/proc` shows them.
//!
//! A launcher adopts a program's orphans, so all of its descendants are the program's.

use std::time::Duration;

use procfs::process::{FDTarget, Process, Syscall, Task};
use rustix::process::{self, Pid, Signal, WaitOptions};

use crate::exec::watch::Usage;

pub struct Tree(Vec<Process>);

impl Tree {
    pub fn below(launcher: Pid) -> Tree {
        let launcher = Process::new(launcher.as_raw_pid());
        let mut found = launcher.as_ref().map(children).unwrap_or_default();
        let mut next = 0;
        while let Some(process) = found.get(next) {
            found.extend(children(process));
            next += 1;
        }
        Tree(found)
    }

    /// Some kernels are built without lists of children, and then only `program` is known.
    pub fn of_own(program: Pid) -> Tree {
        let mut tree = Tree::below(process::getpid());
        if tree.0.is_empty() {
            tree.0.extend(Process::new(program.as_raw_pid()));
        }
        tree
    }

    pub fn ids(&self) -> Vec<Pid> {
        Vec::from_iter(self.0.iter().flat_map(|process| Pid::from_raw(process.pid)))
    }

    pub fn usage(&self) -> Usage {
        let (mut ticks, mut largest, mut total) = (0, 0, 0);
        for process in &self.0 {
            let Ok(stat) = process.stat() else {
                continue;
            };
            let pages = match stat.state {
                // The main thread has gone, and only the others know the size.
                'Z' => threads(process)
                    .filter_map(|thread| Some(thread.stat().ok()?.rss))
                    .fold(0, u64::max),
                _ => stat.rss,
            };
            ticks += stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
            largest = largest.max(pages);
            total += pages;
        }
        Usage {
            cpu: Duration::from_millis(ticks * 1000 / procfs::ticks_per_second()),
            // A process that has just forked shares its pages, and they show in both.
            memory: largest.max(total / 2) * procfs::page_size(),
        }
    }

    /// Whether no thread is running, waiting for a core or waiting for the disk.
    pub fn is_asleep(&self) -> bool {
        let threads = self.0.iter().flat_map(threads);
        let mut stats = threads.flat_map(|thread| thread.stat());
        !stats.any(|thread| matches!(thread.state, 'R' | 'D'))
    }

    /// Whether a thread is blocked on reading the pipe with this inode.
    pub fn is_reading(&self, pipe: u64) -> bool {
        self.0.iter().any(|process| {
            let mut open = threads(process)
                .filter_map(|thread| awaited_descriptor(&thread))
                .flat_map(|fd| process.fd_from_fd(fd));
            open.any(|file| matches!(file.target, FDTarget::Pipe(inode) if inode == pipe))
        })
    }
}

fn awaited_descriptor(thread: &Task) -> Option<i32> {
    match thread.syscall().ok()? {
        Syscall::Blocked {
            syscall_number,
            argument_registers: [fd, ..],
            ..
        } if [libc::SYS_read, libc::SYS_readv].contains(&(syscall_number as _)) => Some(fd as i32),
        _ => None,
    }
}

fn threads(process: &Process) -> impl Iterator<Item = Task> {
    process.tasks().into_iter().flatten().flatten()
}

fn children(process: &Process) -> Vec<Process> {
    let ids = threads(process).flat_map(|thread| thread.children().unwrap_or_default());
    ids.flat_map(|id| Process::new(id as i32)).collect()
}

/// Ends and collects every child of the launcher, and so in turn their children.
pub fn end_orphans() {
    while let Ok(collected) = process::wait(WaitOptions::NOHANG) {
        if collected.is_some() {
            continue;
        }
        let orphans = Process::myself().as_ref().map(children).unwrap_or_default();
        let ids = orphans
            .iter()
            .filter_map(|orphan| Pid::from_raw(orphan.pid));
        let killed = ids.filter(|&pid| process::kill_process(pid, Signal::KILL).is_ok());
        if killed.count() == 0 {
            return;
        }
        let _ = process::wait(WaitOptions::empty());
    }
}
