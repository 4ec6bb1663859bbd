//! A package's own submissions, and what `submissions.yaml` expects of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::{Package, is_allowed_name, locate, yaml};
use crate::suite::Note;
use crate::suite::expectation::{Expectation, PARTIAL, Rule, Rulebook, Verdicts};
use crate::suite::solutions::{Found, Solution};
use crate::verdict::Verdict;
use crate::{escape, files};

/// What is said of some submissions, or of some of their cases.
#[derive(Default, Deserialize)]
struct Entry {
    language: Option<String>,
    entrypoint: Option<String>,
    permitted: Option<Vec<Code>>,
    required: Option<Vec<Code>>,
    message: Option<String>,
    use_for_time_limit: Option<Value>,
    #[serde(rename = "authors")]
    _authors: Option<IgnoredAny>,
    #[serde(rename = "model_solution")]
    _model_solution: Option<IgnoredAny>,
    #[serde(rename = "score")]
    _score: Option<IgnoredAny>,
    #[serde(flatten)]
    groups: BTreeMap<String, Entry>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Code {
    Ac,
    Wa,
    Tle,
    Rte,
}

impl Entry {
    /// `base`, with what this entry sets.
    fn rule(&self, base: Rule) -> Rule {
        let set = |codes: &Option<Vec<Code>>| {
            Some(Verdicts::of(codes.as_ref()?.iter().map(
                |code| match code {
                    Code::Ac => Verdict::Accepted,
                    Code::Wa => Verdict::WrongAnswer,
                    Code::Tle => Verdict::TimeLimit,
                    Code::Rte => Verdict::RuntimeError,
                },
            )))
        };
        let permitted = set(&self.permitted).unwrap_or(base.permitted);
        let bounds_time = match &self.use_for_time_limit {
            Some(choice) if choice != true => choice == "lower",
            _ => !permitted.has(Verdict::TimeLimit),
        };
        Rule {
            permitted,
            required: set(&self.required).unwrap_or(base.required),
            message: self.message.clone(),
            bounds_time,
            ..base
        }
    }
}

fn glob(pattern: &str) -> Result<GlobMatcher> {
    let glob = GlobBuilder::new(pattern.trim_end_matches('/'))
        .literal_separator(true)
        .build();
    Ok(glob
        .ok()
        .with_context(|| format!("{pattern:?} is no pattern"))?
        .compile_matcher())
}

impl Package {
    /// The submissions at or below `path`, each held to its folder.
    pub(in crate::suite) fn solutions(&self, path: &Path) -> Result<Found> {
        let (_, inside) = locate(path).unwrap_or_default();
        let folder = self.root.join("submissions");
        let file = folder.join("submissions.yaml");
        let entries: BTreeMap<String, Option<Entry>> = yaml::read(&file, |text| text)?;
        let entries: Vec<(&String, &Entry)> = entries
            .iter()
            .filter_map(|(key, entry)| Some((key, entry.as_ref()?)))
            .collect();
        let (mut found, mut unknown, mut odd) = (Found::default(), Vec::new(), Vec::new());
        let groups = if folder.is_dir() {
            files::children(&folder)?
        } else {
            Vec::new()
        };
        for group in groups.into_iter().filter(|group| *group != file) {
            let programs = if group.is_dir() {
                files::children(&group)?
            } else {
                vec![group.clone()]
            };
            for program in programs {
                let name = program.strip_prefix(&folder)?.to_owned();
                let whole = Path::new("submissions").join(&name);
                if !whole.starts_with(&inside) && !inside.starts_with(&whole) {
                    continue;
                }
                if !name.iter().all(is_allowed_name) {
                    odd.push(program);
                    continue;
                }
                let mut submission = Solution::found(program, None);
                let is_held = self
                    .hold(&mut submission, &name, &entries)
                    .with_context(|| escape::path(&file))?;
                if found.add(submission, group.is_dir()) && !is_held && !unknown.contains(&group) {
                    unknown.push(group.clone());
                }
            }
        }
        found
            .notes
            .extend(Note::unless_empty(unknown, Note::UnknownFolders));
        found
            .notes
            .extend(Note::unless_empty(odd, Note::OddlyNamed));
        Ok(found)
    }

    /// Gives `submission`, which is `name` under `submissions`, its rules. False if there are none.
    fn hold(
        &self,
        submission: &mut Solution,
        name: &Path,
        entries: &[(&String, &Entry)],
    ) -> Result<bool> {
        let folder = name.iter().next().unwrap_or_default().to_string_lossy();
        let rulebook = if self.metadata.is_legacy() {
            Rulebook::Legacy
        } else {
            Rulebook::Version2025
        };
        let mut usual = Rule::of_folder(&folder, rulebook);
        let mut rules = Vec::new();
        if folder == PARTIAL {
            rules.push(Rule {
                scope: Some(glob("secret")?),
                required: Verdicts::AC,
                ..Rule::OPEN
            });
            usual =
                usual.filter(|_| !(self.has_validator() && self.metadata.validator_may_score()));
        }
        for (pattern, entry) in entries {
            let matcher = glob(pattern)?;
            if !name.ancestors().any(|part| matcher.is_match(part)) {
                continue;
            }
            // A folder's bare name changes its rule. Any other pattern adds one.
            let base = usual.take_if(|_| **pattern == folder);
            rules.push(entry.rule(base.unwrap_or(Rule::OPEN)));
            for (cases, entry) in &entry.groups {
                if let Some(key) = entry.groups.keys().next() {
                    bail!("under {pattern:?} and {cases:?}, {key:?} is no key of the format");
                }
                rules.push(entry.rule(Rule {
                    scope: Some(glob(cases)?),
                    ..Rule::OPEN
                }));
            }
            let source = &mut submission.source;
            source.language = entry.language.clone().or(source.language.take());
            source.entry = entry.entrypoint.clone().or(source.entry.take());
        }
        let rules: Vec<Rule> = usual.into_iter().chain(rules).collect();
        let is_held = !rules.is_empty();
        submission.expectation = is_held.then_some(Expectation(rules));
        Ok(is_held)
    }

    pub(in crate::suite) fn secret_folder(&self) -> PathBuf {
        self.root.join("data/secret")
    }
}
