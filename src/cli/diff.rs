use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::Exit;
use super::args::{CompareArgs, ReportArgs};
use super::input::Input;
use crate::escape;
use crate::report::checks::{Checks, Group};
use crate::report::suite_json;
use crate::report::terminal::diff;
use crate::report::wording;
use crate::suite::{Change, FileDiff, diff_folders};

/// Compare two output files, or two folders of them, as a judge does
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  firedrill diff 1.ans 1.out
  ./main < 1.in | firedrill diff 1.ans - --tolerance 1e-6
  firedrill diff expected/ actual/ --junit diff.xml")]
pub struct Args {
    /// A file, a folder, or - for standard input
    expected: PathBuf,
    /// The same
    actual: PathBuf,
    #[command(flatten)]
    compare: CompareArgs,
    #[command(flatten)]
    reports: ReportArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (console, comparison) = (self.reports.start()?, self.compare.comparison());
        let (expected, actual) = (&self.expected, &self.actual);
        ensure!(
            [expected, actual] != [Path::new("-"); 2],
            "only one side can be standard input"
        );
        let files = match (expected.is_dir(), actual.is_dir()) {
            (true, true) => diff_folders(&comparison, expected, actual)?,
            (false, false) => vec![FileDiff {
                path: actual.clone(),
                change: Change::between(&comparison, &read(expected)?, &read(actual)?),
            }],
            (true, _) => bail!(
                "{} is a folder and {} is not; give two files or two folders",
                escape::path(expected),
                escape::path(actual)
            ),
            (_, true) => bail!(
                "{} is a folder and {} is not; give two files or two folders",
                escape::path(actual),
                escape::path(expected)
            ),
        };
        diff::print_files(&console, &files);
        console.print(wording::files_summary(&files));
        let same = files.iter().all(|file| file.change.is_same());
        let checks = || Checks {
            title: "firedrill diff".to_owned(),
            groups: vec![Group::of_files(escape::path(actual), &files)],
        };
        self.reports
            .publish(&console, || suite_json::files(&files, same), checks)?;
        Ok(Exit::fault_if(!same))
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    Input::new(Some(path.to_owned())).read()
}
