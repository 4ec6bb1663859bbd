//! What a statement wants printed where there is no answer.
//!
//! The same words may be a choice within an answer, as in "print `NO` for each edge that is left out".
//! Taking those would give false verdicts, so anything that hints at it rules them out.

use regex::Regex;

use super::pattern::pattern;
use super::text::notation::Sentence;

fn denial() -> &'static Regex {
    pattern!(r"[$`]((?i:no|impossible|no solution)|-1(?: -1)*)[$`]")
}

/// The line, from the first of `sections` that has one.
pub fn line(sections: [&[Sentence]; 2]) -> Option<String> {
    let mentions = sections.into_iter().flat_map(|section| {
        let found = move |at: usize| Some((&section[..=at], denial().captures(&section[at].text)?));
        (0..section.len()).filter_map(found)
    });
    let mentions = Vec::from_iter(mentions);
    let (so_far, first) = mentions.first()?;
    let line = &first[1];
    let is_also_a_value = !line.contains(char::is_alphabetic)
        && !mentions.iter().all(|(so_far, _)| ends_in_denial(so_far));
    (ends_in_denial(so_far) && !is_also_a_value && !so_far.iter().any(is_of_a_part))
        .then(|| line.to_owned())
}

/// Whether the last of `sentences` says what to print if the task cannot be done.
fn ends_in_denial(sentences: &[Sentence]) -> bool {
    let Some((Sentence { text, .. }, earlier)) = sentences.split_last() else {
        return false;
    };
    let fails = pattern!(r"\bif\b.*\b(?:impossible|no|not|none|cannot)\b");
    let succeeds = pattern!(r"\bif\b.*\b(?:possible|exists?|can|there (?:is|are))\b");
    let words = denial().replace_all(text, "");
    if text.starts_with("otherwise") {
        let condition = earlier.iter().rfind(|own| own.text.contains("if "));
        return condition
            .is_some_and(|own| succeeds.is_match(&own.text) && !fails.is_match(&own.text));
    }
    // With two conditions it is not clear which has this line.
    let has_yes = pattern!("(?i)`yes`").is_match(text);
    (fails.is_match(&words) && (has_yes || words.matches("if ").count() == 1))
        || (succeeds.is_match(&words) && text.contains("otherwise"))
}

/// "For each guest", but not "for each test case".
fn is_of_a_part(sentence: &Sentence) -> bool {
    let parts = pattern!(
        r"\b(?:for (?:each|every|this|that|the \$i\$-th) |\$i\$-th (?:line|<NUMBERS>|of them))(?P<test><TESTS>)?"
    );
    let mut found = parts.captures_iter(&sentence.text);
    found.any(|part| part.name("test").is_none())
}
