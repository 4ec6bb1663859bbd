//! Promises outside the constraints, and what to do about a sentence that was not understood.

use super::facts::{Context, Fact};
use super::relations;
use crate::spec::draft::Id;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{formulas, names};

/// What a sentence of the story says in passing of the input: "You are given a connected graph".
pub fn facts(text: &str, context: &Context) -> Vec<Fact> {
    let asks = pattern!(
        r"\b(?:find|determine|wants?|task|check|whether|if|so that|such that|should|must|needs?|after|call(?:ed)?|recall|count|how|number of|define|choose|make)\b"
    );
    let gives = pattern!(r"\b(?:given|there (?:is|are)|has|have|got|consider|graph consists)\b")
        .is_match(text);
    let mut facts = Vec::new();
    if gives && let Some(graph) = pattern!(r"\ban?((?: [a-z]+,?){1,4}) graph\b").captures(text) {
        let words = ["simple", "connected", "acyclic"].into_iter();
        facts.extend(
            words
                .filter(|word| graph[1].split([' ', ',']).any(|own| own == *word))
                .map(Fact::Graph),
        );
    }
    if gives
        && !asks.is_match(text)
        && pattern!(r"\bconsist\w* (?:only )?of\b|\bbinary string").is_match(text)
    {
        facts.extend(
            context
                .read(text)
                .facts
                .into_iter()
                .filter(|fact| matches!(fact, Fact::Options(id, _) if context.is_text[*id])),
        );
    }
    facts.extend(ranges(text, context));
    let of_structure = pattern!(
        r"\b(?:permutations?|distinct|different|loops?|multiple|connected|reach\w*|travel|get|at most \$1\$|cycles?|sorted)\b"
    );
    if !asks.is_match(text) && of_structure.is_match(text) {
        let says_so = text.contains("given")
            || pattern!(r"\bare (?:all |pairwise )*(?:distinct|different)").is_match(text);
        let is_kept = |fact: &Fact| match fact {
            Fact::Graph(word) => *word != "simple" || text.contains("loop"),
            Fact::Rule(lines) => {
                (gives && lines[0].contains("is a permutation"))
                    || (says_so && pattern!("(?:distinct|creasing)$").is_match(&lines[0]))
            }
            _ => false,
        };
        facts.extend(context.read(text).facts.into_iter().filter(is_kept));
    }
    facts
}

/// The ranges that the story gives, for values that get none elsewhere.
fn ranges(text: &str, context: &Context) -> Vec<Fact> {
    let mut spare = Vec::new();
    for (_, formula) in formulas(text).filter(|(_, formula)| formula.matches('<').count() > 1) {
        let ids: Vec<_> = names(formula)
            .iter()
            .flat_map(|name| context.owners(name))
            .collect();
        for fact in relations::facts(formula, context).unwrap_or_default() {
            if let Fact::Rule(lines) = fact {
                let open = ids.iter().filter(|&&id| !context.is_bounded[id]);
                spare.extend(open.map(|&id| Fact::Spare(id, lines[0].clone())));
            }
        }
    }
    spare
}

/// Words of an unread sentence, and the properties that they hint at.
const HINTS: &[(&str, &[&str])] = &[
    (
        "distinct different unique twice once same coincide overlap != repeat",
        &["distinct", "simple"],
    ),
    (
        "sorted order increas decreas nondecreas nonincreas ascending descending chronolog",
        &[
            "increasing",
            "non-decreasing",
            "decreasing",
            "non-increasing",
        ],
    ),
    ("permutation once", &["a permutation"]),
    ("even", &["even"]),
    ("odd", &["odd"]),
    ("prime", &["prime"]),
    ("bracket parenthes", &["balanced"]),
    ("palindrom", &["a palindrome"]),
    ("connected reach travel route path tree", &["connected"]),
    ("loop itself multiple simple", &["simple"]),
    ("cycl acycl", &["acyclic"]),
];

/// What an unread sentence may promise. Each is to be kept if all the samples have it.
pub fn hints(text: &str, context: &Context) -> Vec<Fact> {
    let variables = &context.shape.variables;
    let mut ids: Vec<Id> = formulas(text)
        .flat_map(|(_, formula)| names(formula))
        .flat_map(|name| context.owners(&name))
        .collect();
    let named = ids.clone();
    if !ids.iter().any(|&id| variables[id].repeated) {
        ids.extend(
            (0..variables.len()).filter(|&id| variables[id].repeated || context.is_text[id]),
        );
    }
    // "Coprime" is no hint of primes, nor "seven" of even numbers.
    let has = |word: &str| {
        let starts_a_word = |(at, _)| {
            !word.starts_with(char::is_alphabetic) || !text[..at].ends_with(char::is_alphabetic)
        };
        text.match_indices(word).any(starts_a_word)
    };
    let hinted = HINTS.iter().filter(|(words, _)| words.split(' ').any(has));
    let mut facts = Vec::new();
    for &property in hinted.flat_map(|(_, properties)| *properties) {
        let rule = |&id: &Id| Fact::Rule(vec![format!("{} is {property}", context.name(id))]);
        match property {
            "simple" | "connected" | "acyclic" if text.contains("polygon") => {}
            "simple" | "connected" | "acyclic" => facts.push(Fact::Graph(property)),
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
            _ => facts.extend(
                ids.iter()
                    .filter(|&&id| variables[id].repeated || context.is_text[id])
                    .map(rule),
            ),
        }
    }
    facts
}
