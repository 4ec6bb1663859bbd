//! Promises outside the constraints, and what to do about a sentence that was not understood.

use super::facts::{Context, Fact};
use super::relations;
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
