//! `fuzz --watch`.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::{Exit, explain};
use crate::interrupt;
use crate::report::terminal::Console;

/// Editors save by rename as often as in place, so the files are looked at rather than subscribed to.
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// Calls `run` now and whenever one of `paths` has been saved, until Ctrl-C.
pub fn repeat(
    console: &Console,
    paths: &[PathBuf],
    run: impl Fn() -> Result<Exit>,
) -> Result<Exit> {
    let mut seen = stamps(paths);
    loop {
        // A mistake in one version of the file must not end the watch.
        if run().unwrap_or_else(|error| explain(&error)) == Exit::Interrupted {
            return Ok(Exit::Interrupted);
        }
        console.rest();
        console.note("waiting for the next save; Ctrl-C ends");
        let mut last = seen.clone();
        loop {
            std::thread::sleep(LOOK_EVERY);
            interrupt::check()?;
            let now = stamps(paths);
            // Two looks that agree mean that the editor has finished.
            if now != seen && now == last && now.iter().all(Option::is_some) {
                seen = now;
                break;
            }
            last = now;
        }
    }
}

fn stamps(paths: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    let stamp = |path: &PathBuf| {
        path.metadata()
            .and_then(|file| Ok((file.modified()?, file.len())))
            .ok()
    };
    paths.iter().map(stamp).collect()
}
