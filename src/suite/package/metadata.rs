//! `problem.yaml`, and the files in which DOMjudge keeps a time limit.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::yaml::{self, Words};
use crate::escape;

pub(super) const PROBLEM_YAML: &str = "problem.yaml";
pub(super) const DOMJUDGE_INI: &str = "domjudge-problem.ini";

/// Keys of the format, at the top or under `limits`, that change no verdict here.
const OTHER_KEYS: &[&str] = &[
    "name",
    "uuid",
    "version",
    "author",
    "credits",
    "source",
    "source_url",
    "license",
    "rights_owner",
    "embargo_until",
    "keywords",
    "languages",
    "libraries",
    "allow_file_writing",
    "grading",
    "scoring",
    "time_safety_margin",
    "code",
    "compilation_time",
    "compilation_memory",
    "validation_memory",
    "validation_output",
    "validation_passes",
];

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Metadata {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kind: Words,
    validation: Words,
    pub validator_flags: Words,
    limits: Option<Limits>,
    pub constants: Option<BTreeMap<String, Value>>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Limits {
    time_limit: Option<Positive>,
    time_multiplier: Option<Positive>,
    time_multipliers: Option<Multipliers>,
    time_resolution: Option<Positive>,
    pub validation_time: Option<Positive>,
    pub memory: Option<Positive>,
    pub output: Option<Positive>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

#[derive(Clone, Deserialize)]
struct Multipliers {
    ac_to_time_limit: Option<Positive>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Positive(f64);

impl TryFrom<f64> for Positive {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        match (0.001..=1e6).contains(&number) {
            true => Ok(Self(number)),
            false => Err("give a number from 0.001 to 1000000"),
        }
    }
}

impl Positive {
    pub fn seconds(self) -> Duration {
        Duration::from_secs_f64(self.0)
    }

    pub fn mebibytes(self) -> u64 {
        (self.0 * f64::from(1 << 20)) as u64
    }
}

/// How a time limit follows from the slowest run that must not time out.
#[derive(Clone, Copy)]
pub struct TimeRule {
    pub factor: f64,
    resolution: f64,
}

impl TimeRule {
    pub fn limit(self, slowest: Duration) -> Duration {
        let steps = (slowest.as_secs_f64() * self.factor / self.resolution).ceil();
        Duration::from_secs_f64(steps.max(1.0) * self.resolution)
    }
}

impl Metadata {
    pub fn read(root: &Path) -> Result<Self> {
        let path = root.join(PROBLEM_YAML);
        let metadata: Self = yaml::read(&path, |text| text)?;
        let name = escape::path(&path);
        let version = metadata
            .problem_format_version
            .as_deref()
            .unwrap_or_default();
        let known = [
            "2025-09",
            "2025-09-draft",
            "2023-07",
            "2023-07-draft",
            "draft",
        ];
        ensure!(
            metadata.is_legacy() || known.contains(&version),
            "{name}: firedrill reads the format's versions legacy and 2025-09, not {version:?}"
        );
        for word in metadata.kind.0.iter().chain(&metadata.validation.0) {
            match word.as_str() {
                "pass-fail" | "scoring" | "interactive" | "default" | "custom" | "score" => {}
                _ => bail!("{name}: firedrill cannot judge a problem of the type {word:?}"),
            }
        }
        Ok(metadata)
    }

    pub fn is_legacy(&self) -> bool {
        matches!(
            self.problem_format_version.as_deref(),
            None | Some("legacy" | "legacy-icpc")
        )
    }

    pub fn is_interactive(&self) -> bool {
        self.kind.has("interactive") || self.validation.has("interactive")
    }

    pub fn is_scoring(&self) -> bool {
        self.kind.has("scoring")
    }

    pub fn asks_for_validator(&self) -> bool {
        self.validation.has("custom") || self.is_interactive()
    }

    /// Whether a solution may pass every case and yet fall short of full marks.
    pub fn validator_may_score(&self) -> bool {
        self.validation.has("score") || self.is_scoring() && !self.is_legacy()
    }

    pub fn limits(&self) -> Limits {
        self.limits.clone().unwrap_or_default()
    }

    pub fn unknown_keys(&self) -> Vec<String> {
        let keys = self
            .others
            .keys()
            .cloned()
            .chain(self.limits().others.into_keys());
        keys.filter(|key| !OTHER_KEYS.contains(&key.as_str()))
            .collect()
    }

    pub fn time_rule(&self) -> TimeRule {
        let limits = self.limits();
        let given = limits.time_multipliers.and_then(|all| all.ac_to_time_limit);
        let usual = if self.is_legacy() { 5.0 } else { 2.0 };
        TimeRule {
            factor: given
                .or(limits.time_multiplier)
                .map_or(usual, |factor| factor.0),
            resolution: limits.time_resolution.map_or(1.0, |step| step.0),
        }
    }

    /// The limit that the package gives outright, and the file that has it.
    pub fn time_limit(&self, root: &Path) -> Result<Option<(Duration, PathBuf)>> {
        let text_of = |name| {
            let text = yaml::text_of(&root.join(name))?;
            anyhow::Ok(text.map(|text| String::from_utf8_lossy(&text).into_owned()))
        };
        let ini = text_of(DOMJUDGE_INI)?.unwrap_or_default();
        let setting = |key: &str| {
            let mut settings = ini
                .split(['\n', '\r'])
                .filter_map(|line| line.split(';').next()?.split_once('='));
            let (_, value) = settings.rfind(|(own, _)| own.trim().eq_ignore_ascii_case(key))?;
            Some(value.trim().trim_matches(['\'', '"']).to_owned())
                .filter(|value| !value.is_empty())
        };
        for key in ["special_compare", "special_run"] {
            ensure!(
                setting(key).is_none() || self.asks_for_validator(),
                "{}: {key} names a program that only the DOMjudge server has",
                escape::path(&root.join(DOMJUDGE_INI))
            );
        }
        let (text, name) = match (
            self.limits().time_limit,
            text_of(".timelimit")?,
            setting("timelimit"),
        ) {
            (Some(limit), ..) => return Ok(Some((limit.seconds(), PROBLEM_YAML.into()))),
            (_, Some(text), _) => (text, ".timelimit"),
            (.., Some(text)) => (text, DOMJUDGE_INI),
            _ => return Ok(None),
        };
        let limit = Positive::try_from(text.trim().parse().unwrap_or(0.0))
            .ok()
            .with_context(|| {
                let (file, text) = (
                    escape::path(&root.join(name)),
                    escape::clipped(text.trim().as_bytes(), 40),
                );
                format!("{file}: give the time limit in seconds, such as 2.5, and not `{text}`")
            })?;
        Ok(Some((limit.seconds(), name.into())))
    }
}
