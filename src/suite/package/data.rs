//! A package's cases, and the settings that each inherits from its groups.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::metadata::PROBLEM_YAML;
use super::yaml::{self, Words};
use super::{Package, is_allowed_name, locate};
use crate::suite::layout::Pair;
use crate::suite::{Case, Note};
use crate::{escape, files};

const JUDGED: [&str; 2] = ["sample", "secret"];
/// These test the validators.
const UNJUDGED: [&str; 7] = [
    "invalid_input",
    "invalid_inputs",
    "invalid_answer",
    "invalid_output",
    "valid_output",
    "bad",
    "testing_tool_test",
];

fn is_like_input(file: &Path) -> bool {
    let name = file.to_string_lossy().to_lowercase();
    name.trim_end_matches(".txt").ends_with(".in")
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CaseSettings {
    /// Counted from `data`, as `submissions.yaml` names it.
    pub name: PathBuf,
    /// For the output validator.
    pub flags: Vec<String>,
    /// The last file to set them, counted from the package's root.
    pub flags_file: Option<PathBuf>,
    pub input_flags: Vec<String>,
    /// For the solution.
    pub args: Vec<String>,
}

/// `testdata.yaml`, `test_group.yaml`, or a case's own file.
#[derive(Default, Deserialize)]
struct GroupFile {
    #[serde(alias = "output_validator_args")]
    output_validator_flags: Option<Words>,
    /// It may also be a map, by the validators' names.
    #[serde(alias = "input_validator_args")]
    input_validator_flags: Option<serde_json::Value>,
    args: Option<Words>,
    grading: Option<serde_json::Value>,
}

impl Package {
    pub(in crate::suite) fn is_all_of(&self, path: &Path) -> bool {
        locate(path).is_some_and(|(_, inside)| Path::new("data").starts_with(inside))
    }

    /// The cases at or below `path` in the format's order, named from `folder`.
    pub(in crate::suite) fn cases(
        &self,
        path: &Path,
        folder: &Path,
    ) -> Result<(Vec<Case>, Vec<Note>)> {
        let (_, inside) = locate(path).unwrap_or_default();
        let roots = match (self.is_all_of(path), inside.as_os_str().is_empty()) {
            (true, true) => JUDGED.map(|group| path.join("data").join(group)).into(),
            (true, false) => JUDGED.map(|group| path.join(group)).into(),
            (false, _) => vec![path.to_owned()],
        };
        let mut found = Vec::new();
        for root in roots.iter().filter(|root| root.symlink_metadata().is_ok()) {
            found.extend(files::below(root)?);
        }
        let (mut cases, mut strays, mut odd) = (Vec::new(), Vec::new(), Vec::new());
        let mut groups = HashMap::new();
        for file in found {
            let below = file.strip_prefix(path)?;
            let in_package: PathBuf = inside.iter().chain(below).collect();
            let [input, answer] = ["in", "ans"].map(|end| file.with_extension(end));
            if !file.exists() {
                files::require_plain(&file)?;
            } else if file != input && is_like_input(&file) {
                odd.push(file);
            } else if file == answer && !input.exists() {
                strays.push(file);
            } else if file == input && !below.iter().all(is_allowed_name) {
                odd.push(file);
            } else if file == input {
                ensure!(
                    !file.with_extension("files").exists(),
                    "{} comes with a .files folder, which firedrill cannot give to a solution",
                    escape::path(&file)
                );
                let group = in_package.with_file_name("");
                if !groups.contains_key(&group) {
                    groups.insert(group.clone(), self.group_settings(&group)?);
                }
                let mut settings = groups[&group].clone();
                if !self.metadata.is_legacy() {
                    self.apply(&in_package.with_extension("yaml"), &mut settings)?;
                }
                settings.name = in_package.strip_prefix("data")?.with_extension("");
                let name = file
                    .strip_prefix(folder)?
                    .with_extension("")
                    .to_string_lossy()
                    .into_owned();
                let answer = [answer, file.with_extension("out")]
                    .into_iter()
                    .find(|path| path.symlink_metadata().is_ok());
                cases.push(Case {
                    in_package: Some(settings),
                    ..Case::of(Pair {
                        name,
                        input,
                        answer,
                    })
                });
            }
        }
        let data = self.root.join("data");
        if self.is_all_of(path) && data.is_dir() {
            let is_known = |file: &PathBuf| {
                JUDGED
                    .iter()
                    .chain(&UNJUDGED)
                    .any(|group| file.starts_with(data.join(group)))
            };
            odd.extend(
                files::below(&data)?
                    .into_iter()
                    .filter(|file| is_like_input(file) && !is_known(file)),
            );
        }
        ensure!(
            !cases.is_empty(),
            "{} holds no cases; a package has them as NAME.in and NAME.ans in data/sample and data/secret",
            escape::path(path)
        );
        let mut notes = self.notes();
        notes.extend(Note::unless_empty(strays, Note::HalfCases));
        notes.extend(Note::unless_empty(odd, Note::OddlyNamed));
        Ok((cases, notes))
    }

    pub(super) fn secret_settings(&self) -> Result<CaseSettings> {
        self.group_settings(Path::new("data/secret"))
    }

    fn group_settings(&self, group: &Path) -> Result<CaseSettings> {
        let flags = self.metadata.validator_flags.0.clone();
        let mut settings = CaseSettings {
            flags_file: (!flags.is_empty()).then(|| PROBLEM_YAML.into()),
            flags,
            ..CaseSettings::default()
        };
        let mut folder = PathBuf::new();
        for part in group {
            folder.push(part);
            for name in ["testdata.yaml", "test_group.yaml"] {
                self.apply(&folder.join(name), &mut settings)?;
            }
        }
        Ok(settings)
    }

    fn apply(&self, file: &Path, settings: &mut CaseSettings) -> Result<()> {
        let path = self.root.join(file);
        let read: GroupFile = yaml::read(&path, |text| self.with_constants(text))?;
        ensure!(
            read.grading.is_none_or(|grading| grading != "custom"),
            "{} asks for a custom grader, which firedrill cannot run",
            escape::path(&path)
        );
        if let Some(Words(flags)) = read.output_validator_flags {
            // They replace those of the groups above, and follow those of problem.yaml.
            settings.flags = [self.metadata.validator_flags.0.clone(), flags].concat();
            settings.flags_file = Some(file.to_owned());
        }
        if let Some(Ok(Words(flags))) = read.input_validator_flags.map(Words::try_from) {
            settings.input_flags = flags;
        }
        if let Some(Words(args)) = read.args {
            settings.args = args;
        }
        Ok(())
    }
}
