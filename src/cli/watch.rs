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
    loop {
        let seen = stamps(paths);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                while !interrupt::requested() && stamps(paths) == seen {
                    std::thread::sleep(LOOK_EVERY);
                }
                interrupt::set_abandoned(true);
            });
            // A mistake in one version of the file must not end the watch.
            if run().unwrap_or_else(|error| explain(&error)) != Exit::Interrupted {
                console.rest();
                console.note("waiting for the next save; Ctrl-C ends");
            }
        });
        interrupt::set_abandoned(false);
        // Two looks that agree mean that the editor has finished.
        let mut last = Vec::new();
        while last != stamps(paths) || last.contains(&None) {
            interrupt::check()?;
            last = stamps(paths);
            std::thread::sleep(LOOK_EVERY);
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
