//! Promises outside the constraints, and what to do about a sentence that was not understood.

use super::clauses::Reading;
use super::facts::{Context, Fact};
use super::{nouns, relations};
use crate::spec::draft::Id;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{formulas, names};

/// What a sentence of the story says in passing of the input: "You are given a connected graph".
pub fn read(text: &str, context: &Context) -> Reading {
    let asks = pattern!(
        r"\b(?:find|determine|wants?|task|check|whether|if|so that|such that|should|must|needs?|after|call(?:ed)?|recall|count|how|number of|define|choose|make|such an?|is given by)\b"
    );
    let gives = pattern!(r"\b(?:given|there (?:is|are)|has|have|got|consider|graph consists)\b")
        .is_match(text);
    let (mut facts, mut unread) = (Vec::new(), false);
    if gives && let Some(graph) = pattern!(r"\ban?((?: [a-z]+,?){1,4}) graph\b").captures(text) {
        let words = ["simple", "connected", "acyclic"].into_iter();
        facts.extend(
            words
                .filter(|word| graph[1].split([' ', ',']).any(|own| own == *word))
                .map(Fact::Graph),
        );
        unread = !asks.is_match(text)
            && pattern!(r"\b(?:cactus|planar|chordal|unicyclic|regular)\b").is_match(&graph[1]);
    }
    if gives
        && !asks.is_match(text)
        && pattern!(r"\bconsist\w* (?:only )?of\b|\bbinary string|\bone of the first\b")
            .is_match(text)
    {
        facts.extend(
            context
                .read(text)
                .facts
                .into_iter()
                .filter(|fact| match fact {
                    Fact::Options(id, _) => context.is_text[*id],
                    Fact::Rule(lines) => lines[0].contains("\" + "),
                    _ => false,
                }),
        );
    }
    facts.extend(ranges(text, context));
    let of_structure = pattern!(
        r"\b(?:permutations?|distinct|different|loops?|multiple|connected|reach\w*|travel|get|cycles?|sorted)\b|\bat most \$1\$"
    );
    if !asks.is_match(text) && !text.ends_with(';') && of_structure.is_match(text) {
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
    if let Some(noun) = differing(text).filter(|_| facts.iter().any(Fact::sets_apart)) {
        let meant = meant_by(noun, text, context);
        facts.retain(|fact| !fact.sets_apart());
        unread |= meant.is_empty() && context.shape.variables.iter().any(|own| own.repeated);
        facts.extend(
            (!meant.is_empty())
                .then(|| context.distinct(&meant, pattern!(r" in (?:one|each) ").is_match(text))),
        );
    }
    Reading { facts, unread }
}

/// The words for the things that differ, unless a formula names them.
fn differing(text: &str) -> Option<&str> {
    let said = pattern!(
        r"(?:^|, |\b(?:and|that|where) )((?:[a-z-]+ |\$[a-zA-Z]\$ )+)are (?:all |pairwise )*(?:distinct|different)"
    );
    Some(said.captures_iter(text).last()?.get(1)?.as_str())
}

/// The story stands apart from the layout, so a noun must tell the list by itself. Empty if it does not.
fn meant_by(noun: &str, text: &str, context: &Context) -> Vec<Id> {
    let variables = &context.shape.variables;
    let lists = Vec::from_iter((0..variables.len()).filter(|&id| variables[id].repeated));
    let mut named = context.named_in(text);
    named.retain(|id| lists.contains(id));
    named.dedup();
    let is_vague = |stem: &String| ["element", "entr", "them", "that"].contains(&&stem[..]);
    let telling = nouns::stems(noun).find(|stem| !is_vague(stem));
    let alone = |ids: &[Id]| Some(ids.to_vec()).filter(|ids| ids.len() == 1);
    let called = context
        .likeliest(noun, &lists)
        .filter(|&id| context.shared_words(noun, id) > 0);
    match telling {
        None => alone(&named).or(alone(&lists)),
        Some(_) => alone(&named)
            .or(called.map(|id| vec![id]))
            .or(alone(&lists).filter(|ids| context.descriptions[ids[0]].is_empty())),
    }
    .unwrap_or_default()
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
