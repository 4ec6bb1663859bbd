//! Each row of the table of phrases, and each kind of formula, with an input that it must rule out or allow.

use super::super::rules::phrases::table;
use super::sentences::{SENTENCES, Setting};
use super::*;

fn fault(
    &((input, bounds, sample), sentence, legal, illegal): &(Setting, &str, &str, &str),
) -> Option<String> {
    let spec = spec_of(&page("", input, &format!("{bounds}\n{sentence}"), sample));
    let accepts = |input: &str| spec.read(input.as_bytes(), Strictness::Lenient).is_ok();
    let is_right = spec.settings.assumes.is_empty()
        && accepts(legal)
        && (illegal.is_empty() || !accepts(illegal));
    (!is_right).then(|| {
        format!(
            "{sentence}\n  gave {} {:?}",
            body(&spec),
            spec.settings.assumes
        )
    })
}

#[test]
fn each_sentence_rules_out_what_it_says_and_no_more() {
    assert_none(SENTENCES.iter().map(fault));
}

#[test]
fn each_phrase_has_a_sentence() {
    let texts: Vec<_> = SENTENCES
        .iter()
        .flat_map(|row| sentences(row.1))
        .map(|sentence| sentence.text)
        .collect();
    let untested = |(words, _): &(regex::Regex, _)| {
        (!texts.iter().any(|text| words.is_match(text))).then(|| words.to_string())
    };
    assert_none(table().iter().map(untested));
}
