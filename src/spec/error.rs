//! What is wrong with a spec, and where.

use std::fmt::{self, Display};

use crate::escape;

/// A line of a spec, or a constraint from the command line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SourceLine {
    /// The name of the file, or of the flag.
    pub file: String,
    /// Counted from 1, or 0 for a flag.
    pub number: usize,
    pub text: String,
}

impl SourceLine {
    /// An error about the text at the byte `offset`.
    pub fn error_at(&self, offset: usize, message: impl Into<String>) -> SpecError {
        SpecError {
            line: self.number,
            column: self.text[..self.text.floor_char_boundary(offset)]
                .chars()
                .count()
                + 1,
            message: message.into(),
            file: self.file.clone(),
            text: self.text.clone(),
        }
    }

    /// An error about the whole line.
    pub fn error(&self, message: impl Into<String>) -> SpecError {
        self.error_at(self.indent(), message)
    }

    pub fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }

    /// The line in backquotes, safe to show.
    pub fn quoted(&self) -> String {
        format!("`{}`", escape::clipped(self.text.trim().as_bytes(), 120))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpecError {
    pub line: usize,
    pub column: usize,
    pub message: String,
    file: String,
    text: String,
}

impl std::error::Error for SpecError {}

impl Display for SpecError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// How many characters are shown on each side of the place.
        const CONTEXT: usize = 70;
        write!(f, "{}", self.file)?;
        if self.line > 0 {
            write!(f, ":{}:{}", self.line, self.column)?;
        }
        write!(f, ": {}", escape::visible(self.message.as_bytes()))?;
        if self.text.is_empty() {
            return Ok(());
        }
        let part = |skip: usize, take: usize| {
            let part: String = self.text.chars().skip(skip).take(take).collect();
            escape::visible(part.replace('\t', " ").as_bytes())
        };
        let place = self.column - 1;
        let before = part(place.saturating_sub(CONTEXT), place.min(CONTEXT));
        let margin = " ".repeat(console::measure_text_width(&before));
        write!(f, "\n    | {before}{}", part(place, CONTEXT))?;
        write!(f, "\n    | {margin}^")
    }
}
