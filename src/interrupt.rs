//! Ctrl-C as a flag that long work looks at, so that it can keep what it has.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Signals this close together are one: `timeout` sends its own to the process, and again to its group.
const ECHO: Duration = Duration::from_millis(300);

static REQUESTED: AtomicBool = AtomicBool::new(false);
static ABANDONED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IS_FINISHING: Cell<bool> = const { Cell::new(false) };
}

/// The error of work that stopped because the user asked it to.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// Makes SIGINT, SIGTERM and SIGHUP raise the flag. A second one ends the process at once.
pub fn install() -> anyhow::Result<()> {
    let mut first = None;
    ctrlc::set_handler(move || {
        REQUESTED.store(true, Ordering::SeqCst);
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            std::process::exit(130);
        }
    })?;
    Ok(())
}

pub fn requested() -> bool {
    (REQUESTED.load(Ordering::SeqCst) || ABANDONED.load(Ordering::SeqCst)) && !IS_FINISHING.get()
}

/// Lets `work` on this thread run to its end after a first Ctrl-C, since it saves what was found.
pub fn finishing<T>(work: impl FnOnce() -> T) -> T {
    IS_FINISHING.set(true);
    let result = work();
    IS_FINISHING.set(false);
    result
}

/// While `abandoned`, work stops as it does for Ctrl-C, but the process can go on afterwards.
pub fn set_abandoned(abandoned: bool) {
    ABANDONED.store(abandoned, Ordering::SeqCst);
}

pub fn check() -> Result<(), Interrupted> {
    if requested() {
        Err(Interrupted)
    } else {
        Ok(())
    }
}

/// `None` in place of [`Interrupted`], for work that can end well without `result`.
pub fn unless_interrupted<T>(result: anyhow::Result<T>) -> anyhow::Result<Option<T>> {
    match result {
        Err(error) if error.is::<Interrupted>() => Ok(None),
        other => other.map(Some),
    }
}
