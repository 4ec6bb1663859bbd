//! Work spread over threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;

use crate::cores;

/// Runs `work` on `jobs` threads, this one among them, and collects what each returns.
pub fn on_threads<R: Send>(jobs: usize, work: impl Fn() -> R + Sync) -> Vec<R> {
    let work = &|nth| cores::as_worker(nth, jobs.max(1), &work);
    std::thread::scope(|scope| {
        let others: Vec<_> = (1..jobs)
            .map(|nth| scope.spawn(move || work(nth)))
            .collect();
        let mut results = vec![work(0)];
        for thread in others {
            results.push(
                thread
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            );
        }
        results
    })
}

/// Maps `items` in order on up to `jobs` threads. After an error no further item is started.
pub fn map<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let next = AtomicUsize::new(0);
    let per_thread = on_threads(jobs.min(items.len()), || {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else {
                return done;
            };
            let result = work(item);
            if result.is_err() {
                next.store(items.len(), Ordering::Relaxed);
            }
            done.push((index, result));
        }
    });
    let mut done: Vec<_> = per_thread.into_iter().flatten().collect();
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// Does two jobs, side by side if there is more than one worker.
pub fn both<A: Send, B>(
    jobs: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> (A, B) {
    if jobs == 1 {
        return (first(), second());
    }
    std::thread::scope(|scope| {
        let (first, second) = (scope.spawn(first), second());
        (
            first
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            second,
        )
    })
}
