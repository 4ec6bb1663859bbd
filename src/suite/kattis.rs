//! What a Kattis package says about judging. Its few settings are read as words, not as YAML.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::compare::Comparison;
use crate::judge::{HelperLines, JudgeConfig};
use crate::units::{Memory, Time};
use crate::{escape, files, program};

pub(super) struct Package(PathBuf);

impl Package {
    /// The package that `path` is, or whose `data` folder it is.
    pub fn at(path: &Path) -> Option<Self> {
        let root = if path.ends_with("data") {
            path.parent()?
        } else {
            path
        };
        root.join("problem.yaml")
            .is_file()
            .then(|| Self(root.to_owned()))
    }

    /// Its other folders hold inputs that are invalid on purpose.
    pub fn judged_folders(&self) -> [PathBuf; 2] {
        ["data/sample", "data/secret"].map(|part| self.0.join(part))
    }

    pub fn config(&self, has_checker: bool) -> Result<JudgeConfig> {
        let mut text = String::new();
        for name in [
            "problem.yaml",
            "data/testdata.yaml",
            "data/secret/testdata.yaml",
            "data/secret/test_group.yaml",
        ] {
            let path = self.0.join(name);
            if path.is_file() {
                text += &(String::from_utf8_lossy(&files::read(&path)?) + "\n");
            }
        }
        let lines = text.lines().filter_map(|line| line.split('#').next());
        let words =
            lines.flat_map(|line| line.split(|c: char| c.is_whitespace() || ":,[]\"'".contains(c)));
        let words: Vec<&str> = words.filter(|word| !["", "-"].contains(word)).collect();
        let after = |keys: &[&str]| {
            words
                .windows(2)
                .rfind(|pair| keys.contains(&pair[0]))
                .map(|pair| pair[1])
        };
        let tolerance = after(&[
            "float_tolerance",
            "float_absolute_tolerance",
            "float_relative_tolerance",
        ]);
        Ok(JudgeConfig {
            problem: None,
            helpers: HelperLines {
                checker: if has_checker { None } else { self.checker()? },
                ..HelperLines::default()
            },
            comparison: Comparison {
                exact: words.contains(&"space_change_sensitive"),
                ignore_case: !words.contains(&"case_sensitive"),
                tolerance: tolerance
                    .and_then(|number| number.parse().ok())
                    .map(crate::compare::Tolerance::either),
                ..Comparison::default()
            },
            time_limit: after(&["time_limit"])
                .and_then(|time| time.parse().ok())
                .map(|Time(time)| time),
            memory_limit: after(&["memory"])
                .and_then(|size| size.parse().ok())
                .map(|Memory(size)| size),
            ..JudgeConfig::default()
        })
    }

    fn checker(&self) -> Result<Option<String>> {
        let folders = ["output_validator", "output_validators"].map(|name| self.0.join(name));
        let Some(folder) = folders.iter().find(|folder| folder.is_dir()) else {
            return Ok(None);
        };
        let all = files::below(folder)?;
        match all
            .iter()
            .filter(|file| program::is_source(file))
            .collect::<Vec<_>>()[..]
        {
            [] if all.is_empty() => Ok(None),
            [source] => Ok(Some(source.to_string_lossy().into_owned())),
            _ => bail!(
                "cannot tell which program in {} is the checker; name it with --checker",
                escape::path(folder)
            ),
        }
    }
}
