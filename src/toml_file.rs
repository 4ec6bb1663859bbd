//! TOML files that users write, with errors that name the file and the line.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;

use crate::{escape, files};

/// Parsing takes tens of bytes of memory for each byte.
const MOST_BYTES: u64 = 8 << 20;

#[derive(Clone, Debug)]
pub struct TomlFile {
    name: String,
    pub text: String,
}

impl TomlFile {
    pub fn new(name: &str, text: &str) -> Self {
        Self {
            name: name.to_owned(),
            text: text.to_owned(),
        }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let name = escape::path(path);
        let text = String::from_utf8(files::read_at_most(path, MOST_BYTES)?)
            .with_context(|| format!("{name} is not UTF-8 text; save it as UTF-8"))?;
        Ok(Self { name, text })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text)
            .map_err(|error| self.error(error.span().unwrap_or(0..0), error.message()))
    }

    /// An error about the bytes at `span`, which `toml::Spanned` gives.
    pub fn error(&self, span: Range<usize>, message: impl AsRef<str>) -> anyhow::Error {
        let line = 1 + memchr::memchr_iter(b'\n', &self.text.as_bytes()[..span.start]).count();
        anyhow!(
            "{}:{line}: {}",
            self.name,
            escape::visible(message.as_ref().as_bytes())
        )
    }
}
