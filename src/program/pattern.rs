//! A regular expression in a language's entry.

use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};
use serde::Deserialize;

/// Checked when it is read, and compiled when it is first used, which most never are.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern {
    text: String,
    compiled: OnceLock<Regex>,
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Pattern, String> {
        let mut parser = regex_syntax::ParserBuilder::new();
        match parser.unicode(false).utf8(false).build().parse(&text) {
            Ok(_) => Ok(Pattern {
                text,
                compiled: OnceLock::new(),
            }),
            Err(error) => {
                let error = error.to_string();
                let why = error.rsplit("error: ").next().unwrap_or_default();
                Err(format!("this is not a regular expression: {why}"))
            }
        }
    }
}

impl Pattern {
    pub fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            let mut builder = RegexBuilder::new(&self.text);
            let built = builder.unicode(false).size_limit(usize::MAX).build();
            built.expect("its syntax was checked")
        })
    }

    /// For each match in `text`, the first group that took part.
    pub fn groups<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        let matches = self.regex().captures_iter(text);
        matches.filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_bytes()))
    }
}
