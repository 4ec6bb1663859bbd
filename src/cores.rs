//! Keeping a worker and its warm programs on one core.
//!
//! They take turns tens of thousands of times a second. The scheduler wakes each on any idle core,
//! which doubles the cost of a turn. So where there is a worker for every core, each gets one.

use std::cell::Cell;
use std::sync::LazyLock;

use rustix::process::Pid;

/// Those that firedrill was started on.
static CORES: LazyLock<Vec<usize>> = LazyLock::new(system::allowed_cores);

thread_local! {
    /// This thread's core, and whether it has moved there.
    static OWN: Cell<(Option<usize>, bool)> = const { Cell::new((None, false)) };
}

/// Does `work` as the `nth` of so many `workers`.
pub fn as_worker<R>(nth: usize, workers: usize, work: impl FnOnce() -> R) -> R {
    let before = OWN.replace(((workers == CORES.len()).then(|| CORES[nth]), false));
    let result = work();
    if OWN.replace(before).1 {
        system::keep_to(None, &CORES);
    }
    result
}

/// Moves this thread to its own core, if it has one, and says which.
pub fn settle() -> Option<usize> {
    let (core, has_moved) = OWN.get();
    if !has_moved && let Some(core) = core {
        system::keep_to(None, &[core]);
        OWN.set((Some(core), true));
    }
    core
}

/// Keeps `process` to `core`. Without one it may use all, whichever thread started it.
pub fn place(process: Pid, core: Option<usize>) {
    system::keep_to(
        Some(process),
        core.as_ref().map_or(&CORES, std::slice::from_ref),
    );
}

#[cfg(target_os = "linux")]
mod system {
    use rustix::process::Pid;
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    pub fn allowed_cores() -> Vec<usize> {
        let allowed = sched_getaffinity(None).unwrap_or_default();
        (0..CpuSet::MAX_CPU)
            .filter(|&core| allowed.is_set(core))
            .collect()
    }

    /// Only speed depends on it, so a refusal is no error.
    pub fn keep_to(process: Option<Pid>, cores: &[usize]) {
        let mut set = CpuSet::new();
        cores.iter().for_each(|&core| set.set(core));
        let _ = sched_setaffinity(process, &set);
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub fn allowed_cores() -> Vec<usize> {
        Vec::new()
    }

    pub fn keep_to(_: Option<rustix::process::Pid>, _: &[usize]) {}
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_worker_has_its_core_only_while_it_works() {
        let all = CORES.clone();
        let inside = as_worker(0, all.len(), || (settle(), system::allowed_cores()));
        assert_eq!(inside, (Some(all[0]), vec![all[0]]));
        assert_eq!(system::allowed_cores(), all);
        assert_eq!(as_worker(0, all.len() + 1, settle), None);
    }
}
