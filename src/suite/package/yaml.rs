//! A package's YAML files, with errors that name the file and the line.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{escape, files};

const MOST_BYTES: u64 = 1 << 20;

/// A file that is missing or empty says nothing. `expand` is given its text first.
pub(super) fn read<T: DeserializeOwned + Default>(
    path: &Path,
    expand: impl Fn(Vec<u8>) -> Vec<u8>,
) -> Result<T> {
    let Some(text) = text_of(path)? else {
        return Ok(T::default());
    };
    let text = expand(text);
    let parsed = serde_saphyr::from_str::<Option<T>>(&String::from_utf8_lossy(&text));
    parsed.map(Option::unwrap_or_default).map_err(|error| {
        let line = error.location().map_or(1, |place| place.line());
        let message = error.without_snippet().to_string();
        anyhow!(
            "{}:{line}: {}",
            escape::path(path),
            escape::clipped(message.as_bytes(), 300)
        )
    })
}

/// A small file of settings, if it is there.
pub(super) fn text_of(path: &Path) -> Result<Option<Vec<u8>>> {
    if path.symlink_metadata().is_err() {
        return Ok(None);
    }
    files::require_plain(path)?;
    let text = files::read_at_most(path, MOST_BYTES)?;
    ensure!(
        !text.contains(&0),
        "{} is not UTF-8 text; save it as UTF-8",
        escape::path(path)
    );
    Ok(Some(files::as_plain_text(text)))
}

/// A string of words, or a list of them.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Words(pub Vec<String>);

impl TryFrom<Value> for Words {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let words = match value {
            Value::Null => Some(Vec::new()),
            Value::Array(items) => items.iter().map(scalar).collect(),
            other => {
                scalar(&other).map(|text| text.split_whitespace().map(str::to_owned).collect())
            }
        };
        words.map(Self).ok_or("give words, or a list of them")
    }
}

impl Words {
    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|own| own == word)
    }
}

pub(super) fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
