//! Which variables a noun stands for, by the words that explain them: "$n$ — the number of cows".

use super::facts::Context;
use crate::spec::draft::Id;
use crate::spec::statement::layout::variables::Shape;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::Name;
use crate::spec::statement::text::notation::{Sentence, asides};

/// Words that do not tell one variable from another.
const VAGUE: &str = "a an the of in on at over across among for all each every one single this these given input \
    data file test tests testcase testcases case cases number numbers amount value values integer integers \
    and or times does do is are will be";

/// For each variable, the words after its name. Variables that are explained together share them.
pub fn descriptions(shape: &Shape, input: &[Sentence]) -> Vec<String> {
    let mut all = vec![String::new(); shape.variables.len()];
    for (at, own) in shape.declarations.iter().enumerate() {
        let (main, _) = asides(&input[own.sentence].text);
        let next = shape.declarations.get(at + 1);
        let end = next
            .filter(|next| next.sentence == own.sentence && next.place.start >= own.place.end)
            .map_or(main.len(), |next| next.place.start);
        let words = main.get(own.place.end..end).unwrap_or_default();
        let words =
            pattern!(r"^[ ,:—]+|,? (?:respectively|correspondingly)").replace_all(words, "");
        let parts: Vec<_> = pattern!(",? and |, ").split(&words).collect();
        for (nth, &id) in own.ids.iter().enumerate() {
            let has_own = parts.len() == own.ids.len();
            all[id] = if has_own { parts[nth] } else { &words }.to_owned();
        }
    }
    let explained = pattern!(r"\$([^$,]+)\$ (?:is|denotes|represents) ([a-z](?:[^,$]|\$[ij]\$)*)");
    for found in input
        .iter()
        .flat_map(|own| explained.captures_iter(&own.text))
    {
        if let Some([id]) = Name::parse(&found[1])
            .map(|name| shape.lookup(&name))
            .as_deref()
        {
            all[*id] = found[2].to_owned();
        }
    }
    all
}

/// The words of `text` that tell something, without the ending of a plural.
pub fn stems(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_ascii_lowercase());
    let telling = |word: &&str| word.len() > 1 && !VAGUE.split(' ').any(|vague| vague == *word);
    words
        .filter(telling)
        .map(|word| {
            if matches!(word, "free" | "vacant" | "blank") {
                "empty"
            } else {
                word
            }
        })
        .map(|word| {
            pattern!("(?:ices|ex|ies|es|[esy])$")
                .replace(word, "")
                .into()
        })
}

/// Whether `text` has each telling word of `noun`, and there is one.
pub fn speaks_of(text: &str, noun: &str) -> bool {
    let own: Vec<_> = stems(text).collect();
    stems(noun).next().is_some() && stems(noun).all(|stem| own.contains(&stem))
}

impl Context<'_> {
    /// Those of `ids` that are explained with the words of `noun`.
    pub fn called(&self, noun: &str, ids: &[Id]) -> Vec<Id> {
        let is_called = |id: &Id| speaks_of(&self.descriptions[*id], noun);
        ids.iter().copied().filter(is_called).collect()
    }
}
