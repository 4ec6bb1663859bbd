//! Commands with `{placeholders}`, as a language's entry has them.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};

use serde::Deserialize;

const PLACEHOLDERS: &[&str] = &[
    "compiler",
    "standard",
    "flags",
    "include",
    "define",
    "main",
    "sources",
    "source",
    "object",
    "objects",
    "deps",
    "out",
    "program",
    "class",
    "classpath",
    "home",
    "cache",
    "bigstack",
    "heap",
    "driver",
    "symbolize",
];

/// A list of strings, or a single one.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
enum Written {
    Line(String),
    List(Vec<String>),
}

/// Written as a list, or as one line that is split as a shell would.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Written")]
pub struct Words(pub Vec<String>);

impl TryFrom<Written> for Words {
    type Error = String;

    fn try_from(written: Written) -> Result<Words, String> {
        let words = match written {
            Written::Line(line) => shlex::split(&line).ok_or("a quote is not closed")?,
            Written::List(words) => words,
        };
        for word in &words {
            let mut rest = &**word;
            while let Some((_, name, after)) = split(rest) {
                if !PLACEHOLDERS.contains(&name) {
                    let known = PLACEHOLDERS.join(", ");
                    return Err(format!("{{{name}}} is no placeholder; there are {known}"));
                }
                rest = after;
            }
        }
        Ok(Words(words))
    }
}

impl Words {
    pub fn mentions(&self, name: &str) -> bool {
        let placeholder = format!("{{{name}}}");
        self.0.iter().any(|word| word.contains(&placeholder))
    }

    /// The program that this command starts, unless that is a placeholder.
    pub fn tool(&self) -> Option<&str> {
        let first = self.0.first()?;
        split(first).is_none().then_some(first)
    }
}

/// What is before the first placeholder, its name, and what is after it.
fn split(word: &str) -> Option<(&str, &str, &str)> {
    word.match_indices('{').find_map(|(at, _)| {
        let (name, after) = word[at + 1..].split_once('}')?;
        let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase());
        is_name.then_some((&word[..at], name, after))
    })
}

/// What each placeholder stands for. A word is repeated for each value, and dropped for none.
#[derive(Clone, Default)]
pub struct Values(BTreeMap<&'static str, Vec<OsString>>);

impl Values {
    pub fn one(self, name: &'static str, value: impl AsRef<OsStr>) -> Values {
        self.all(name, [value])
    }

    pub fn all(
        mut self,
        name: &'static str,
        values: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Values {
        let values = values.into_iter().map(|value| value.as_ref().into());
        self.0.insert(name, values.collect());
        self
    }

    pub fn fill(&self, words: &Words) -> Vec<OsString> {
        words.0.iter().flat_map(|word| self.each(word)).collect()
    }

    /// For a variable or a class path, which separate their values by colons.
    pub fn joined(&self, words: &[String]) -> OsString {
        let values: Vec<_> = words.iter().flat_map(|word| self.each(word)).collect();
        values.join(OsStr::new(":"))
    }

    fn each(&self, word: &str) -> Vec<OsString> {
        let Some((before, name, after)) = split(word) else {
            return vec![word.into()];
        };
        let mut filled = Vec::new();
        for value in self.0.get(name).into_iter().flatten() {
            for end in self.each(after) {
                filled.push([before.as_ref(), &**value, &*end].into_iter().collect());
            }
        }
        filled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(line: &str) -> Result<Words, String> {
        Written::Line(line.into()).try_into()
    }

    #[test]
    fn a_word_is_repeated_for_each_value_and_a_value_is_never_split() {
        let values = Values::default()
            .all("include", ["a b", "{main}"])
            .one("main", "m.c");
        let command = words("cc -I{include} -D{define} '{ x }' {main}").unwrap();
        let expected = ["cc", "-Ia b", "-I{main}", "{ x }", "m.c"];
        assert_eq!(values.fill(&command), expected);
    }

    #[test]
    fn a_misspelled_placeholder_is_refused() {
        assert!(words("cc {mian}").unwrap_err().contains("{mian}"));
    }
}
