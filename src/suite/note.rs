//! What a user should know about a run that went on all the same.

use std::fmt;
use std::path::PathBuf;

use crate::escape;

const MOST_NAMED: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    HalfCases(Vec<PathBuf>),
    NotSolutions(Vec<PathBuf>),
    /// A package's rules have it ignore these.
    OddlyNamed(Vec<PathBuf>),
    Tidied(Vec<PathBuf>),
    NotTidied(Vec<PathBuf>),
    /// Folders of submissions that no rule speaks of.
    UnknownFolders(Vec<PathBuf>),
    UnknownKeys(PathBuf, Vec<String>),
    UnusedValidator(PathBuf),
    Scoring,
    /// One of the recipe's programs gives other bytes each time.
    Unrepeatable(String),
}

impl Note {
    pub(super) fn unless_empty(
        paths: Vec<PathBuf>,
        note: fn(Vec<PathBuf>) -> Self,
    ) -> Option<Self> {
        (!paths.is_empty()).then(|| note(paths))
    }
}

/// The first few of `names`, and a count of the rest.
pub(super) fn listed(names: impl ExactSizeIterator<Item = String>) -> String {
    let more = names.len().saturating_sub(MOST_NAMED);
    let named = names.take(MOST_NAMED).collect::<Vec<_>>().join(", ");
    if more == 0 {
        named
    } else {
        format!("{named} and {more} more")
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (text, paths) = match self {
            Self::HalfCases(paths) => (
                "left out, as an answer without an input or an input without an answer",
                paths,
            ),
            Self::NotSolutions(paths) => ("not taken for solutions", paths),
            Self::OddlyNamed(paths) => {
                ("left out, as a package allows no such name or place", paths)
            }
            Self::Tidied(paths) => (
                "solutions got these inputs without their BOM, CRs or stray whitespace, which a judge would keep",
                paths,
            ),
            Self::NotTidied(paths) => (
                "these have a BOM or CRLF line ends, which the format forbids; they are used as they are, as the judge would",
                paths,
            ),
            Self::UnknownFolders(paths) => (
                "what lies in these must be accepted, since the format has no such folder",
                paths,
            ),
            Self::UnknownKeys(file, keys) => {
                let keys = listed(keys.iter().map(|key| escape::clipped(key.as_bytes(), 40)));
                return write!(
                    f,
                    "{} has keys that the format lacks, which are ignored: {keys}",
                    escape::path(file)
                );
            }
            Self::UnusedValidator(folder) => {
                return write!(
                    f,
                    "{} is not used, since problem.yaml lacks `validation: custom`",
                    escape::path(folder)
                );
            }
            Self::Scoring => return f.write_str(
                "this is a scoring problem; each case passes or fails, and no score is worked out",
            ),
            Self::Unrepeatable(case) => {
                return write!(
                    f,
                    "{case} comes out differently each time, so the suite cannot be checked against its recipe"
                );
            }
        };
        write!(
            f,
            "{text}: {}",
            listed(paths.iter().map(|path| escape::path(path)))
        )
    }
}
