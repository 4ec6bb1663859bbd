//! A spec from examples, so that an input can shrink when nobody wrote down its format.
//!
//! [`layout`] finds what the numbers count, and [`properties`] what all the examples have in common.

mod layout;
mod properties;
mod shrink;
#[cfg(test)]
mod tests;

pub use self::shrink::shrink;

use self::properties::Examples;
use super::Spec;
use super::draft::{Layout, Rules};
use crate::input::with_line_feeds;

pub struct Inferred {
    /// All that the examples have in common.
    pub spec: Spec,
    /// Only their layout, and that positions stay within sizes. It needs a validator.
    loose: Option<Spec>,
    /// How many examples it was inferred from.
    pub examples: usize,
}

/// A spec that accepts all of `examples`, if some layout fits them.
/// If candidates will be `validated`, it leaves out what may well be chance.
pub fn infer(examples: &[&[u8]], validated: bool) -> Option<Inferred> {
    let text = |example| {
        str::from_utf8(example)
            .ok()
            .filter(|text| text.is_ascii())
            .map(with_line_feeds)
    };
    let texts: Vec<String> = examples.iter().copied().map(text).collect::<Option<_>>()?;
    let examples = Vec::from_iter(texts.iter().map(String::as_str));
    // Of rival layouts, the true one shows the most order in the values.
    let rivals = layout::guess(&examples).into_iter().rev();
    let rivals = rivals.filter_map(|layout| with_layout(&layout, &examples, validated));
    rivals.max_by_key(|rival| {
        (
            rival.spec.text.contains("tree"),
            rival.spec.text.lines().count(),
        )
    })
}

fn with_layout(layout: &Layout, examples: &[&str], validated: bool) -> Option<Inferred> {
    let columns = layout.observe(examples)?;
    let seen = Examples::new(layout, &columns);
    let mut lines = examples.iter().flat_map(|example| example.lines());
    let has_blank_lines = lines.any(|line| line.trim().is_empty());
    let spec = |loose: bool| {
        let mut rules = Rules::new(layout.text(), seen.bounds(validated), examples)?;
        if has_blank_lines {
            rules.place_blank_line();
        }
        seen.add_limits(&mut rules, loose);
        if !loose {
            seen.add_structure(&mut rules, validated);
        }
        Spec::parse("the inferred spec", &rules.text()).ok()
    };
    Some(Inferred {
        spec: spec(false)?,
        loose: validated.then(|| spec(true)).flatten(),
        examples: examples.len(),
    })
}

impl Inferred {
    /// The spec on one line.
    pub fn summary(&self) -> String {
        let lines = self
            .spec
            .text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty());
        lines.collect::<Vec<_>>().join("; ").replace(":;", ":")
    }
}
