//! What a sentence that was not understood may promise.

use super::facts::{Context, Fact};
use crate::spec::draft::Id;
use crate::spec::quote;
use crate::spec::statement::pattern::pattern;

/// Words of an unread sentence, and the properties that they hint at.
const HINTS: &[(&str, &[&str])] = &[
    (
        "distinct different unique twice once same coincide overlap != repeat",
        &["distinct", "simple"],
    ),
    (
        "sorted order increas decreas nondecreas nonincreas ascending descending chronolog",
        &["ordered"],
    ),
    ("permutation once", &["a permutation"]),
    ("even", &["even"]),
    ("odd", &["odd"]),
    ("prime", &["prime"]),
    ("bracket parenthes", &["balanced"]),
    ("palindrom", &["a palindrome"]),
    (
        "connected reach travel route path tree",
        &["connected", "rooted", "strongly connected"],
    ),
    ("convex", &["convex"]),
    ("loop itself multiple simple", &["simple"]),
    ("cycl acycl", &["acyclic"]),
];

/// Only the first that holds is kept, since a list of one value has them all.
const ORDERS: [&str; 4] = [
    "increasing",
    "non-decreasing",
    "decreasing",
    "non-increasing",
];

/// What an unread sentence may promise. Each is to be kept if all the samples have it.
pub fn hints(text: &str, context: &Context) -> Vec<Fact> {
    let variables = &context.shape.variables;
    let mut ids = context.named_in(text);
    let named = ids.clone();
    if !ids.iter().any(|&id| variables[id].repeated) {
        ids.extend((0..variables.len()).filter(|&id| context.has_many(id)));
    }
    ids.sort_unstable();
    ids.dedup();
    // "Coprime" is no hint of primes, nor "seven" of even numbers.
    let has = |word: &str| {
        let starts_a_word = |(at, _)| {
            !word.starts_with(char::is_alphabetic) || !text[..at].ends_with(char::is_alphabetic)
        };
        text.match_indices(word).any(starts_a_word)
    };
    let hinted = HINTS.iter().filter(|(words, _)| words.split(' ').any(has));
    let lists = || ids.iter().filter(|&&id| context.has_many(id));
    let mut facts = Vec::new();
    for &property in hinted.flat_map(|(_, properties)| *properties) {
        let rule = |&id: &Id| Fact::Rule(vec![format!("{} is {property}", context.name(id))]);
        match property {
            "simple" | "connected" | "rooted" | "strongly connected" | "acyclic" => {
                facts.extend((!text.contains("polygon")).then_some(Fact::Graph(property)))
            }
            "convex" => facts.extend(context.figure(text, true)),
            "ordered" => facts.extend(lists().map(|&id| {
                Fact::Rule(
                    ORDERS
                        .map(|order| format!("{} is {order}", context.name(id)))
                        .into(),
                )
            })),
            "even" | "odd" | "prime" => facts.extend(named.iter().map(rule)),
            "distinct" => {
                let repeated: Vec<_> = ids
                    .iter()
                    .copied()
                    .filter(|&id| variables[id].repeated)
                    .collect();
                let lines = repeated.chunk_by(|&a, &b| variables[a].group == variables[b].group);
                facts.extend(lines.map(|line| context.distinct(&line[..line.len().min(2)], false)));
                // It may be the letters of each string that differ.
                let strings = repeated.iter().filter(|&&id| context.is_text[id]);
                let letters = |&id| format!("{} is distinct in each line", context.name(id));
                facts.extend(strings.map(|id| Fact::Rule(vec![letters(id)])));
            }
            _ => facts.extend(lists().map(rule)),
        }
    }
    if pattern!(r"\b(?:none|neither|not|no)\b.*(?:\$0\$|zero)").is_match(text) {
        let is_not_zero = |&id: &Id| Fact::Rule(vec![format!("{} != 0", context.name(id))]);
        facts.extend(
            named
                .iter()
                .filter(|&&id| !context.is_text[id])
                .map(is_not_zero),
        );
    }
    if pattern!(r"col+inear|\$3\$ .*\bline\b").is_match(text) {
        facts.extend(context.figure(text, false));
    }
    // Small samples make other lists look like flags, so it must be clear which one is meant.
    let has_flags = |&&id: &&Id| {
        (2..=if context.is_text[id] { 4 } else { 2 }).contains(&context.few_symbols(id).len())
    };
    if let [&id] = lists().filter(has_flags).collect::<Vec<_>>()[..]
        && has("at least $1$")
    {
        facts.extend(each_symbol_occurs(id, context));
    }
    if has("exactly") {
        let strings = ids.iter().filter(|&&id| context.is_text[id]);
        facts.extend(strings.flat_map(|&id| letter_counts(id, context)));
    }
    facts
}

/// That each of the few symbols of a string or of a list of flags occurs.
fn each_symbol_occurs(id: Id, context: &Context) -> Vec<Fact> {
    let rule = |symbol: String| {
        let symbol = if context.is_text[id] {
            quote(&symbol)
        } else {
            symbol
        };
        Fact::Rule(vec![format!("count({}, {symbol}) >= 1", context.name(id))])
    };
    context.few_symbols(id).into_iter().map(rule).collect()
}

/// That each letter, and all capitals together, occur as often as in the first sample.
fn letter_counts(id: Id, context: &Context) -> Vec<Fact> {
    let (column, name) = (&context.columns[id], context.name(id));
    let first = column.words.first().copied().unwrap_or_default();
    let scope = context.in_each_string(id);
    let rule = |letters: String| {
        let count = first.matches(|letter| letters.contains(letter)).count();
        (count > 0).then(|| {
            Fact::Rule(vec![format!(
                "count({name}, {}) = {count}{scope}",
                quote(&letters)
            )])
        })
    };
    let letters = column.alphabet().into_iter().map(String::from);
    letters
        .chain([String::from_iter('A'..='Z')])
        .filter_map(rule)
        .collect()
}
