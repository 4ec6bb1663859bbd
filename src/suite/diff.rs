//! Comparing two files, or two folders of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::compare::{Comparison, DiffLine};
use crate::{escape, files, interrupt};

/// How one file stands to what was expected of it.
pub struct FileDiff {
    pub path: PathBuf,
    pub change: Change,
}

pub enum Change {
    Same,
    Missing,
    Extra,
    Differs {
        /// The first difference, in one line that is safe to show.
        summary: String,
        line: usize,
        excerpt: Vec<DiffLine>,
    },
}

impl Change {
    pub fn between(comparison: &Comparison, expected: &[u8], actual: &[u8]) -> Self {
        comparison
            .first_difference(expected, actual)
            .map_or(Self::Same, |difference| Self::Differs {
                summary: difference.to_string(),
                line: difference.actual_line,
                excerpt: difference.excerpt(comparison, expected, actual),
            })
    }

    pub fn is_same(&self) -> bool {
        matches!(self, Self::Same)
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Same => "same",
            Self::Missing => "missing",
            Self::Extra => "extra",
            Self::Differs { .. } => "differs",
        }
    }

    pub fn summary(&self) -> &str {
        match self {
            Self::Differs { summary, .. } => summary,
            other => other.name(),
        }
    }

    pub fn excerpt(&self) -> &[DiffLine] {
        match self {
            Self::Differs { excerpt, .. } => excerpt,
            _ => &[],
        }
    }

    pub fn line(&self) -> Option<usize> {
        match self {
            Self::Differs { line, .. } => Some(*line),
            _ => None,
        }
    }
}

/// Pairs the files of two folders by their paths inside them.
pub fn diff_folders(
    comparison: &Comparison,
    expected: &Path,
    actual: &Path,
) -> Result<Vec<FileDiff>> {
    let mut sides: BTreeMap<PathBuf, [bool; 2]> = BTreeMap::new();
    for (side, folder) in [expected, actual].into_iter().enumerate() {
        for file in files::below(folder)? {
            files::require_plain(&file)?;
            sides
                .entry(file.strip_prefix(folder)?.to_owned())
                .or_default()[side] = true;
        }
    }
    ensure!(
        !sides.is_empty(),
        "{} and {} hold no files to compare",
        escape::path(expected),
        escape::path(actual)
    );
    let compare = |(name, has): (PathBuf, [bool; 2])| {
        interrupt::check()?;
        let path = actual.join(&name);
        let change = match has {
            [_, false] => Change::Missing,
            [false, _] => Change::Extra,
            _ => Change::between(
                comparison,
                &files::read(&expected.join(&name))?,
                &files::read(&path)?,
            ),
        };
        Ok(FileDiff { path, change })
    };
    sides.into_iter().map(compare).collect()
}
