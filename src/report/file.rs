//! A report in a file that a flag names. It may replace only an earlier report.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::{escape, files};

/// Every report has this near its start. It is a comment in both XML and HTML.
pub const MARK: &str = "<!-- A report by firedrill, which the next one may replace. -->";
const NEAR: u64 = 512;

/// Fails if `path` holds something else. Call it before long work, too.
pub fn ensure_replaceable(path: &Path) -> Result<()> {
    let Ok(about) = path.symlink_metadata() else {
        return Ok(());
    };
    let name = escape::path(path);
    ensure!(
        about.is_file(),
        "{name} is not a plain file; name a file for the report"
    );
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(NEAR).read_to_end(&mut start))
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(
        start.is_empty() || memchr::memmem::find(&start, MARK.as_bytes()).is_some(),
        "{name} is not a firedrill report, so it will not be replaced; name another file, or delete it"
    );
    Ok(())
}

pub fn write(path: &Path, report: &str) -> Result<()> {
    ensure_replaceable(path)?;
    files::write(path, report.as_bytes())
}
