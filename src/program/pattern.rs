//! A regular expression in a language's entry.

use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};
use serde::Deserialize;

/// Compiled when it is first used, which most never are.
#[derive(Clone, Deserialize)]
#[serde(transparent)]
pub struct Pattern {
    text: String,
    #[serde(skip)]
    compiled: OnceLock<Result<Regex, regex::Error>>,
}

impl Pattern {
    pub fn check(&self) -> Result<&Regex, String> {
        let compile = || RegexBuilder::new(&self.text).unicode(false).build();
        self.compiled
            .get_or_init(compile)
            .as_ref()
            .map_err(|error| {
                let error = error.to_string();
                let why = error.rsplit("error: ").next().unwrap_or_default();
                format!("{:?} is not a regular expression: {why}", self.text)
            })
    }

    pub fn regex(&self) -> &Regex {
        let checked = self.check();
        checked.expect("a user's patterns are checked when read, and the shipped ones by a test")
    }

    /// For each match in `text`, the first group that took part.
    pub fn groups<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        let matches = self.regex().captures_iter(text);
        matches.filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_bytes()))
    }
}
