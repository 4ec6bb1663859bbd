//! `fuzz --watch`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::{Exit, explain};
use crate::interrupt;
use crate::program::{Builder, Stamp, stamp};
use crate::report::terminal::Console;

/// Editors save by rename as often as in place, so the files are looked at rather than subscribed to.
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// Calls `run` now and whenever a file has been saved, until Ctrl-C. The files are `paths`, and
/// all that `builder` has read for the solutions and for the user's other programs.
pub fn repeat(
    console: &Console,
    builder: &Builder,
    paths: &[PathBuf],
    run: impl Fn() -> Result<Exit>,
) -> Result<Exit> {
    loop {
        builder.forget_files();
        builder.note_read(paths);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                while !interrupt::requested() && is_unchanged(&builder.files_read()) {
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
        let mut files = builder.files_read();
        while !is_unchanged(&files) || paths.iter().any(|path| !path.exists()) {
            interrupt::check()?;
            files
                .iter_mut()
                .for_each(|(path, seen)| *seen = stamp(path));
            std::thread::sleep(LOOK_EVERY);
        }
        interrupt::check()?;
        console.clear();
    }
}

fn is_unchanged(files: &BTreeMap<PathBuf, Stamp>) -> bool {
    files.iter().all(|(path, seen)| stamp(path) == *seen)
}
