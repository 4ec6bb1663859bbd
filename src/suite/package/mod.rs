//! A Kattis or DOMjudge problem package, in the legacy version or in 2025-09.

mod data;
mod metadata;
mod programs;
mod submissions;
mod yaml;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

pub(super) use self::data::CaseSettings;
use self::metadata::TimeRule;
use self::metadata::{DOMJUDGE_INI, Metadata, PROBLEM_YAML, Positive};
use super::Note;
use crate::compare::{Comparison, Dialect};
use crate::judge::{Convention, HelperLines, JudgeConfig, Machine};
use crate::{escape, files};

/// What the format calls typical.
const USUAL_MEMORY: u64 = 2048 << 20;
const USUAL_VALIDATION_TIME: Duration = Duration::from_secs(60);
const USUAL_OUTPUT: u64 = 8 << 20;

pub struct Package {
    pub root: PathBuf,
    metadata: Metadata,
    /// With the file that gives it.
    pub(super) time_limit: Option<(Duration, PathBuf)>,
    /// For copies of programs that get constants or included files.
    staging: TempDir,
}

/// The root of the package that `path` is or lies in, and the way from there to `path`.
fn locate(path: &Path) -> Option<(PathBuf, PathBuf)> {
    let within = |path: &Path| {
        let is_root = |folder: &&Path| {
            [PROBLEM_YAML, DOMJUDGE_INI]
                .iter()
                .any(|name| folder.join(name).exists())
        };
        let root = path.ancestors().find(is_root)?;
        let inside = path.strip_prefix(root).ok()?.to_owned();
        Some((
            if root.as_os_str().is_empty() {
                ".".into()
            } else {
                root.to_owned()
            },
            inside,
        ))
    };
    // `..` can lead out of the folders that a path names, and so hides them.
    within(path)
        .filter(|(_, inside)| !inside.iter().any(|part| part == ".."))
        .or_else(|| {
            let (root, inside) = within(&path.canonicalize().ok()?)?;
            let near = pathdiff::diff_paths(&root, std::env::current_dir().ok()?)
                .filter(|_| path.is_relative());
            Some((near.map_or(root, |near| Path::new(".").join(near)), inside))
        })
}

impl Package {
    /// The package that `path` is, or whose `data` holds it.
    pub(super) fn with_data(path: &Path) -> Result<Option<Self>> {
        Self::root_with(path, "data").map(Self::read).transpose()
    }

    /// The package that `path` is, or whose `submissions` holds it.
    pub fn with_submission(path: &Path) -> Result<Option<Self>> {
        Self::root_with(path, "submissions")
            .map(Self::read)
            .transpose()
    }

    pub fn root_with(path: &Path, part: &str) -> Option<PathBuf> {
        let (root, inside) = locate(path)?;
        (inside.as_os_str().is_empty() || inside.starts_with(part)).then_some(root)
    }

    fn read(root: PathBuf) -> Result<Self> {
        let metadata = Metadata::read(&root)?;
        ensure!(
            !root.join("static_validator").exists(),
            "{} has a static validator, which firedrill cannot run",
            escape::path(&root)
        );
        Ok(Self {
            time_limit: metadata.time_limit(&root)?,
            staging: tempfile::tempdir().context("cannot make a temporary folder")?,
            root,
            metadata,
        })
    }

    pub(super) fn version(&self) -> &'static str {
        if self.metadata.is_legacy() {
            "legacy"
        } else {
            "2025-09"
        }
    }

    fn dialect(&self) -> Dialect {
        if self.metadata.is_legacy() {
            Dialect::KattisLegacy
        } else {
            Dialect::Kattis2025
        }
    }

    pub(super) fn time_rule(&self) -> TimeRule {
        self.metadata.time_rule()
    }

    /// The file that gives the memory limit, and the one that gives the output limit, where one does.
    pub(super) fn files_of_limits(&self) -> [Option<PathBuf>; 2] {
        let limits = self.metadata.limits();
        [limits.memory, limits.output].map(|limit| limit.map(|_| PROBLEM_YAML.into()))
    }

    fn notes(&self) -> Vec<Note> {
        let keys = self.metadata.unknown_keys();
        let unused = self.validator_folder().filter(|_| !self.has_validator());
        let notes = [
            (!keys.is_empty()).then(|| Note::UnknownKeys(self.root.join(PROBLEM_YAML), keys)),
            unused.map(Note::UnusedValidator),
            self.metadata.is_scoring().then_some(Note::Scoring),
        ];
        notes.into_iter().flatten().collect()
    }

    fn validator_folder(&self) -> Option<PathBuf> {
        let folders = ["output_validator", "output_validators"].map(|name| self.root.join(name));
        (folders.into_iter())
            .find(|folder| files::children(folder).is_ok_and(|all| !all.is_empty()))
    }

    fn has_validator(&self) -> bool {
        self.metadata.asks_for_validator()
            || !self.metadata.is_legacy() && self.validator_folder().is_some()
    }

    /// How the package says to judge a secret case. The user's `own` program takes the place of its output validator.
    pub(super) fn config(&self, machine: &Machine, own: &HelperLines) -> Result<JudgeConfig> {
        let limits = self.metadata.limits();
        let output = limits.output.map_or(USUAL_OUTPUT, Positive::mebibytes);
        let mut config = JudgeConfig {
            time_limit: self.time_limit.as_ref().map(|(limit, _)| *limit),
            memory_limit: Some(limits.memory.map_or(USUAL_MEMORY, Positive::mebibytes)),
            output_limit: Some(output.min(files::MAX_FILE_BYTES)),
            exact_limits: true,
            ..JudgeConfig::default()
        };
        let secret = self.secret_settings()?;
        let replacement = if self.metadata.is_interactive() {
            &own.interactor
        } else {
            &own.checker
        };
        if !self.has_validator() {
            config.comparison = self.comparison(&secret)?;
        } else if replacement.is_none() {
            let program = Some(
                self.output_validator(machine)?
                    .to_string_lossy()
                    .into_owned(),
            );
            match self.metadata.is_interactive() {
                true => config.helpers.interactor = program,
                false => config.helpers.checker = program,
            }
            config.convention = Some(Convention::Kattis);
            config.checker_time = Some(
                limits
                    .validation_time
                    .map_or(USUAL_VALIDATION_TIME, Positive::seconds),
            );
            config.checker_flags = secret.flags;
        }
        Ok(config)
    }

    pub(super) fn comparison(&self, settings: &CaseSettings) -> Result<Comparison> {
        let file = self.root.join(
            settings
                .flags_file
                .as_deref()
                .unwrap_or(PROBLEM_YAML.as_ref()),
        );
        Comparison::from_kattis_flags(&settings.flags, self.dialect())
            .map_err(|why| anyhow::anyhow!("{}: {why}", escape::path(&file)))
    }
}

/// Whether the format lets a file or folder be called so. A judge acts as if others were not there.
fn is_allowed_name(name: &std::ffi::OsStr) -> bool {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let bytes = name.as_encoded_bytes();
    bytes.first().is_some_and(is_word)
        && bytes
            .iter()
            .all(|byte| is_word(byte) || b".-+".contains(byte))
}
