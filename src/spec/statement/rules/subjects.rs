//! Which variables a phrase speaks of.

use super::facts::{Context, Fact, Place};
use crate::spec::draft::Id;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{Name, entries, formulas, has_relation, names};

/// A clause that is being read.
pub struct Speech<'a> {
    pub context: &'a Context<'a>,
    pub text: &'a str,
    /// The text without its phrases.
    pub rest: &'a str,
    /// Where an aside starts in `main`, the sentence without its asides.
    pub offset: usize,
    pub main: &'a str,
    pub is_aside: bool,
}

/// The kind of variable that a phrase can speak of.
#[derive(Clone, Copy, PartialEq)]
pub enum Wants {
    Text,
    /// A string, for its length.
    Length,
    Number,
    Many,
    Any,
}

impl Speech<'_> {
    pub fn suits(&self, id: Id, wants: Wants) -> bool {
        match wants {
            Wants::Text | Wants::Length => self.context.is_text[id],
            Wants::Number => !self.context.is_text[id],
            Wants::Many | Wants::Any => true,
        }
    }

    /// The entries of the last list of variables in `text`: "$a$, $b$ and $c$".
    pub fn last_list(&self, text: &str, wants: Wants) -> Option<(usize, Vec<String>)> {
        let lists = pattern!("<MATHS>|<QUOTE>")
            .find_iter(text)
            .filter(|list| !text[list.end()..].starts_with('-'));
        let subject = |list: regex::Match| {
            let is_plain = |(_, formula): &(_, &str)| !has_relation(formula);
            let all =
                formulas(list.as_str())
                    .filter(is_plain)
                    .flat_map(|(_, formula)| match formula.starts_with("sum ") {
                        true => vec![formula],
                        false => entries(formula),
                    });
            let mut all = self
                .context
                .without_dots(&all.map(String::from).collect::<Vec<_>>());
            let is_meant = |name: &Name| {
                self.context
                    .owners(name)
                    .iter()
                    .any(|&id| self.suits(id, wants))
            };
            all.retain(|entry| names(entry).iter().any(is_meant));
            // The `n` of "all $n$ names" only counts them.
            let counts = pattern!(r"^ (?:[a-z]+ )?(?:[a-z]+[^si\s]s|vertices)\b").is_match(&text[list.end()..])
                && !pattern!(r"^ (?:is|are|has|have|does|always|consists|contains|forms|equals|and|satisfies|denotes)\b").is_match(&text[list.end()..]);
            (!all.is_empty() && !counts).then_some((list.start(), all))
        };
        lists.filter_map(subject).last()
    }

    /// What the phrase at `at` speaks of, as formulas.
    pub fn subjects(&self, at: usize, wants: Wants) -> Vec<String> {
        let context = self.context;
        let by_id = |ids: &[Id]| {
            ids.iter()
                .filter(|&&id| self.suits(id, wants))
                .map(|id| format!("#{id}"))
                .collect::<Vec<_>>()
        };
        let of_text = matches!(wants, Wants::Text | Wants::Length);
        let place = if self.is_aside { self.offset } else { at };
        let declared = context
            .declarations()
            .rfind(|own| own.place.start <= place)
            .or(context.declarations().next());
        let own = self
            .last_list(&self.rest[..at], wants)
            .map(|(start, list)| (self.offset + start, list));
        let named = own.or_else(|| self.last_list(&self.main[..self.offset], wants));
        match (named, declared) {
            (Some((start, list)), _) if declared.is_none_or(|own| start >= own.place.end) => {
                return list;
            }
            (_, Some(own)) if !by_id(&own.ids).is_empty() || !of_text => {
                return by_id(&own.ids);
            }
            _ => {}
        }
        if let Some((_, list)) = self
            .last_list(self.rest, wants)
            .filter(|_| !of_text || declared.is_none())
        {
            return list;
        }
        // A noun stands for the latest variables that need what the phrase says.
        let variables = &context.shape.variables;
        let needs = |&id: &Id| match wants {
            Wants::Number => !context.is_bounded[id] && !context.is_text[id],
            Wants::Many => variables[id].repeated,
            _ => self.suits(id, wants),
        };
        let mut ids: Vec<_> = context.known().into_iter().filter(needs).collect();
        // A later sentence may tell of the same line again, and bring in its values anew.
        if ids.is_empty() && of_text {
            ids.extend((0..variables.len()).find(needs));
        }
        if ids.is_empty() && wants == Wants::Number {
            let noun = pattern!(r"\bthe number of ([a-z]+) +(?:is|at) ").captures(self.text);
            let mut known = context.known();
            known.retain(|&id| !context.has_many(id));
            return by_id(&match noun {
                Some(noun) => context.called(&noun[1], &known),
                None if self.text.contains("number of") => Vec::new(),
                None => context.lists_of(self.head_noun()),
            });
        }
        let of_all = of_text
            && pattern!(r"\b(?:both|all|strings|words|lines|and the|each of them)\b")
                .is_match(self.text)
            || wants == Wants::Length
                && pattern!(r"\b(?:their|lengths|length of each)\b").is_match(self.text)
                && ids.iter().all(|&id| !variables[id].repeated)
            || wants == Wants::Number
                && pattern!(
                    r"\b(?:input|all (?:the )?(?:given )?(?:numbers|integers|values|coordinates))\b"
                )
                .is_match(self.text)
            || context.place == Place::Constraints && wants != Wants::Many;
        if let Some(group) = ids
            .last()
            .map(|&id| variables[id].group)
            .filter(|_| !of_all)
        {
            let called = context.called(self.head_noun(), &ids);
            ids.retain(|id| {
                variables[*id].group == group || wants == Wants::Number && called.contains(id)
            });
        }
        by_id(&ids)
    }

    /// "The number of different values of $k$" says nothing of `k` itself.
    pub fn is_about_how_many(&self, at: usize) -> bool {
        let counts = pattern!(
            r"\bnumber of (?:[a-z]+ )+(?:of|in|among) \$[^$]+\$[a-z ]*$|\bnumber of (?:different|distinct|unique) "
        );
        counts.is_match(&self.text[..at]) && !self.context.brings_values() && !self.is_aside
    }

    /// The noun that the clause starts with: "all the given coordinates".
    pub fn head_noun(&self) -> &str {
        let start = pattern!(r"\b(?:(?:all|each|every|the|these|their|of|given|input) )+([a-z]+)");
        let noun = start.captures(self.text).and_then(|found| found.get(1));
        noun.map_or("", |noun| noun.as_str())
    }

    /// A fact for each variable that the phrase at `at` speaks of, if there is one.
    pub fn each(&self, at: usize, wants: Wants, fact: impl Fn(Id) -> Fact) -> Option<Vec<Fact>> {
        let ids = self.ids(&self.subjects(at, wants));
        (!ids.is_empty()).then(|| ids.into_iter().map(fact).collect())
    }

    pub fn ids(&self, subjects: &[String]) -> Vec<Id> {
        let owners =
            |name: Name| match self.context.shape.lookup(&name).is_empty() && !name.is_general() {
                // `s_1` is one element, and what is said of it may not hold for the rest, unless all are listed.
                true if subjects
                    .iter()
                    .filter_map(|own| Name::parse(own))
                    .filter(|own| own.base == name.base)
                    .count()
                    < 2 =>
                {
                    Vec::new()
                }
                _ => self.context.owners(&name),
            };
        let mut ids: Vec<_> = subjects
            .iter()
            .filter_map(|subject| Name::parse(subject.trim_matches('|')))
            .flat_map(owners)
            .collect();
        ids.dedup();
        ids
    }
}
