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
        let last = parts[parts.len() - 1];
        // In "the left and right ends of the piece" both are ends.
        let tail = pattern!(r"^(?:the )?[a-z]+( .*)").captures(last);
        for (nth, &id) in own.ids.iter().enumerate() {
            let is_last = nth + 1 == own.ids.len();
            all[id] = match parts.len() {
                count if count == own.ids.len() => match &tail {
                    Some(tail)
                        if !is_last && pattern!("^(?:the )?[a-z]+$").is_match(parts[nth]) =>
                    {
                        format!("{}{}", parts[nth], &tail[1])
                    }
                    _ => parts[nth].to_owned(),
                },
                // "The towns that it joins and its length".
                2 if own.ids.len() == 3 && pattern!(r"s\b").is_match(parts[0]) => {
                    parts[usize::from(is_last)].to_owned()
                }
                _ => words.to_string(),
            };
        }
    }
    let explained =
        pattern!(r"\$([^$,]+)\$ +(?:is|denotes|represents|—) ([a-z](?:[^,$]|\$[ij]\$)*)");
    let mains = Vec::from_iter(input.iter().map(|own| asides(&own.text).0));
    let is_last_of_list = pattern!(r"\$ *(?:,|,? and) $");
    let found = mains.iter().flat_map(|main| {
        let all = explained.captures_iter(main);
        all.filter(|found| {
            !(found[0].contains('—')
                && is_last_of_list.is_match(&main[..found.get_match().start()]))
        })
    });
    for found in found {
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
        .map(|word| match word {
            "free" | "vacant" | "blank" => "empty",
            "coordinate" | "coordinates" | "location" | "locations" => "position",
            "moment" | "moments" => "time",
            "colour" | "colours" => "color",
            _ => word,
        })
        .map(|word| {
            pattern!("(?:ices|ex|ies|[ey]s|[esy])$")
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
    /// How many telling words of `text` the explanation of `id` has too.
    pub fn shared_words(&self, text: &str, id: Id) -> usize {
        let own = Vec::from_iter(stems(&self.descriptions[id]));
        stems(text).filter(|stem| own.contains(stem)).count()
    }

    /// The one of `ids` whose explanation shares the most words with `text`.
    pub fn likeliest(&self, text: &str, ids: &[Id]) -> Option<Id> {
        let shared = |id: &Id| self.shared_words(text, *id);
        let most = ids.iter().map(shared).max()?;
        let mut best = ids.iter().filter(|id| shared(id) == most);
        best.next().copied().filter(|_| best.next().is_none())
    }

    /// The one of `ids` that `noun` stands for. Where explanations tie, a day is the one called `d`.
    pub fn by_noun(&self, noun: &str, ids: &[Id]) -> Option<Id> {
        let mut called = self.called(noun, ids);
        if called.len() > 1 {
            called.retain(|&id| noun.starts_with(self.name(id)));
        }
        called.pop().filter(|_| called.is_empty())
    }

    /// The one list of amounts that is explained as a number of `things`.
    pub fn counter_of(&self, things: &str) -> Option<Id> {
        let counts = pattern!(r"\b(?:(?:number|amount) of|how many)((?: [a-z]+){1,2})");
        let is_meant = |&id: &Id| {
            let counted = counts.captures(&self.descriptions[id]);
            self.shape.variables[id].repeated
                && counted.is_some_and(|own| speaks_of(&own[1], things))
        };
        let mut ids = self.known().into_iter().filter(is_meant);
        ids.next().filter(|_| ids.next().is_none())
    }

    /// The lists of numbers whose values are `things`, as "the team of the $i$-th player" is a team.
    pub fn lists_of(&self, things: &str) -> Vec<Id> {
        let kind = pattern!(
            r"^(?:(?:the|an?|its|denoting|representing|where|index|indices|numbers|ids?|of) )*([a-z]+)"
        );
        let is_meant = |&id: &Id| {
            let own = kind.captures(&self.descriptions[id]);
            self.shape.variables[id].repeated
                && !self.is_text[id]
                && own.is_some_and(|own| speaks_of(&own[1], things))
        };
        self.known().into_iter().filter(is_meant).collect()
    }

    /// Those of `ids` that are explained with the words of `noun`.
    pub fn called(&self, noun: &str, ids: &[Id]) -> Vec<Id> {
        let is_called = |id: &Id| speaks_of(&self.descriptions[*id], noun);
        ids.iter().copied().filter(is_called).collect()
    }
}
