//! What a sentence says of the variables, and whether that is all that it says.

use super::cues;
use super::facts::{Context, Fact, Place};
use super::phrases::{Meaning, table};
use super::relations;
use super::subjects::Speech;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{Name, entries, formulas, has_relation, names};
use crate::spec::statement::text::notation::{asides, blank};
use regex::Captures;
use std::ops::Range;

#[derive(Default)]
pub struct Reading {
    pub facts: Vec<Fact>,
    pub unread: bool,
}

impl Context<'_> {
    pub fn read(&self, sentence: &str) -> Reading {
        let mut context = self.clone();
        let mut text = sentence.to_owned();
        if let Some((place, tag)) = self.kind_of_query(sentence) {
            context.tag = Some(tag);
            blank(&mut text, place);
        }
        let (main, asides) = asides(&text);
        let mut reading = context.clause(&main, 0, &main, false);
        // What follows "that is" only says the same again.
        if let Some(again) = cues::restatement(&main).filter(|&at| at > 0 && reading.unread) {
            let head = context.clause(&main[..again], 0, &main, false);
            if !head.unread && !head.facts.is_empty() && context.declarations().next().is_none() {
                return head;
            }
        }
        let is_structural = reading
            .facts
            .iter()
            .any(|fact| matches!(fact, Fact::Graph(_)));
        for aside in asides
            .into_iter()
            .filter(|_| !is_structural || context.declarations().next().is_some())
        {
            let inner = context.clause(&text[aside.clone()], aside.start, &main, true);
            reading.facts.extend(inner.facts);
            reading.unread |= inner.unread && cues::restatement(&text[aside]) != Some(0);
        }
        reading
    }

    /// "For a query of the second kind" and its like, with that kind's first word.
    fn kind_of_query(&self, sentence: &str) -> Option<(Range<usize>, String)> {
        let found = pattern!(concat!(
            r"\b(?:for|in) (?:each |an? |every |all |the )?(?:query|queries|operations?|events?) (?:of|in|with) (?:the )?",
            r"(?:(?:type|kind|format|form) [$`](\w+)[^$`]*[$`]|(?:(first|second|third|fourth)|\$(\d)\$-\w\w) (?:type|kind|format|form))",
        ))
        .captures(sentence)?;
        let tag = found.iter().skip(1).flatten().next()?.as_str();
        Some((found.get_match().range(), ordinal(tag)))
    }

    /// Reads a sentence without its asides, or the aside that starts at `offset` in `main`.
    fn clause(&self, text: &str, offset: usize, main: &str, is_aside: bool) -> Reading {
        let brings_values = matches!(self.place, Place::Input(sentence) if self.shape.sentences.contains(&sentence));
        let mut rest = text.to_owned();
        for own in self.declarations().filter(|own| {
            !is_aside
                && own
                    .ids
                    .iter()
                    .all(|&id| self.shape.variables[id].tag.is_some())
        }) {
            blank(&mut rest, own.place.clone());
        }
        let (mut facts, mut failed) = (self.alternatives(&mut rest).unwrap_or_default(), false);
        let mut found: Vec<(Captures, Meaning)> = Vec::new();
        let versions = self.take_phrases(&mut rest);
        for (version, row, start) in &versions {
            let (words, meaning) = &table()[*row];
            found.extend(
                words
                    .captures_at(version, *start)
                    .map(|captures| (captures, *meaning)),
            );
        }
        let conditional = cues::is_conditional(&rest) && !brings_values;
        let speech = Speech {
            context: self,
            text,
            rest: &rest,
            offset,
            main,
            is_aside,
        };
        for (captures, meaning) in &found {
            let explains =
                brings_values && !is_aside && self.explains_at(main, captures.get_match().start());
            match speech.facts(captures, *meaning, explains) {
                Some(own) => facts.extend(own),
                None => {
                    // The input section may quote things that are no value's letters.
                    let only_quotes = self.place != Place::Constraints
                        && matches!(meaning, Meaning::Options | Meaning::Letters(_));
                    failed |= !explains && !only_quotes;
                }
            }
        }
        let mut left = rest.clone();
        for (place, formula) in formulas(&rest) {
            let is_condition = pattern!(r"\b(?:if|when|where|means?)\b[^$]*$")
                .is_match(&rest[..place.start])
                && !formula.contains(['<', '>', '!']);
            if !has_relation(formula) {
                let is_known = |name: &Name| {
                    name.is_index()
                        || !self.owners(name).is_empty()
                        || self.shape.tag_name.as_ref() == Some(&name.base)
                };
                let own = names(formula);
                if own.is_empty() || !own.iter().all(is_known) {
                    continue;
                }
            } else if let Some(mention) = self.mention(formula).filter(|_| {
                self.place != Place::Constraints
                    && (is_condition || !cues::promises(text) && !is_aside || rest.contains(" or "))
            }) {
                facts.extend(mention);
            } else if self.place != Place::Constraints
                && !is_aside
                && !formula.contains(['<', '>', '!', '∈'])
                && !cues::promises(text)
                && brings_values
            {
                // An equation among the words that explain a value is no constraint.
                continue;
            } else if let Some(own) = relations::facts(formula, self) {
                failed |= !own.is_empty()
                    && (conditional || rest.contains("$ or $"))
                    && !is_about_pairs(&rest, self);
                facts.extend(own);
            } else {
                failed |= self.place == Place::Constraints
                    || formula.contains(['<', '>', '!', '∈'])
                    || (is_aside && brings_values);
                continue;
            }
            blank(&mut left, place);
        }
        if is_about_pairs(&rest, self) {
            left = pattern!(r"\b(?:if|then|when)\b")
                .replace_all(&left, "")
                .into();
        } else if conditional || (failed && rest.contains("$ or $")) {
            let kept = |fact: &Fact| {
                matches!(fact, Fact::Mentioned(..) | Fact::Options(..))
                    && !pattern!(r"\b(?:no|not|never)\b").is_match(&rest)
            };
            failed |= !facts
                .iter()
                .all(|fact| matches!(fact, Fact::Mentioned(..) | Fact::Options(..)));
            facts.retain(kept);
        }
        let all_read = cues::only_fillers(&left, self.nouns)
            && (!found.is_empty() || !facts.is_empty() || !left.contains(" or "));
        let of_graph = facts.iter().any(|fact| matches!(fact, Fact::Graph(_)));
        let says_more = match self.place {
            // "The string has a `g`" quotes a letter, but says more than that it may occur.
            _ if !brings_values
                && facts.iter().all(|fact| matches!(fact, Fact::Options(..)))
                && cues::says_it_occurs(text) =>
            {
                true
            }
            _ if all_read => false,
            _ if of_graph && !brings_values => cues::says_more_of_graph(&left),
            // "(floor)" names a symbol, and "(fixed at 21:30)" is a remark.
            _ if is_aside => cues::may_constrain(&left),
            Place::Constraints => true,
            _ if brings_values => cues::restricts_in_passing(&left),
            _ => {
                cues::promises(text)
                    || cues::may_constrain(&left)
                    || facts
                        .iter()
                        .any(|fact| matches!(fact, Fact::Rule(_) | Fact::Graph(_)))
            }
        };
        let explains = self.place != Place::Constraints && cues::explains(text);
        // "It is possible that $a=b$" has a formula that must not be taken.
        let allows = cues::allows(text)
            && facts
                .iter()
                .any(|fact| matches!(fact, Fact::Rule(lines) if lines[0].contains(" = ")));
        if (failed || says_more || allows)
            && (!brings_values || is_aside)
            && (cues::is_harmless(text) || explains)
        {
            facts.retain(|fact| matches!(fact, Fact::Options(..) | Fact::Mentioned(..)));
            return Reading {
                facts,
                unread: false,
            };
        }
        Reading {
            facts,
            unread: failed || says_more,
        }
    }

    /// Blanks the phrases in `rest`. Gives for each the text as it then was, its row and its place.
    fn take_phrases(&self, rest: &mut String) -> Vec<(String, usize, usize)> {
        let mut taken = Vec::new();
        for (row, (words, meaning)) in table().iter().enumerate() {
            if !words.is_match(rest) {
                continue;
            }
            let version = rest.clone();
            for found in words.find_iter(&version) {
                // In "the length of $s$", `s` is the subject and no length.
                let is_string = |(_, formula): (_, &str)| {
                    entries(formula)
                        .iter()
                        .filter_map(|entry| Name::parse(entry))
                        .any(|name| self.owners(&name).iter().any(|&id| self.is_text[id]))
                };
                if !(matches!(meaning, Meaning::Length(_))
                    && formulas(found.as_str()).any(is_string))
                {
                    taken.push((version.clone(), row, found.start()));
                    blank(rest, found.range());
                }
            }
        }
        taken
    }

    /// Whether `at` lies in the words that explain a value, as after "$n$ —".
    fn explains_at(&self, main: &str, at: usize) -> bool {
        let before = self.declarations().rfind(|own| own.place.start <= at);
        let Some(between) = before.and_then(|own| main.get(own.place.end..at)) else {
            return before.is_none();
        };
        pattern!(
            r"—|:|\b(?:denot|represent|describ|indicat|mean|show|specif|correspond|where|which)"
        )
        .is_match(between)
    }

    /// `t = 1`, which in an explanation tells only that `t` may be 1.
    fn mention(&self, formula: &str) -> Option<Vec<Fact>> {
        let (name, value) = formula.split_once('=')?;
        let (name, _) = (
            Name::parse(name).filter(Name::is_general)?,
            value.parse::<i64>().ok()?,
        );
        Some(
            self.owners(&name)
                .into_iter()
                .map(|id| Fact::Mentioned(id, value.into()))
                .collect(),
        )
    }

    /// Takes "A or B" and "if A, then B" out of `rest`, where each is one comparison.
    fn alternatives(&self, rest: &mut String) -> Option<Vec<Fact>> {
        let either = pattern!(
            r"\$([^$]*[<>=][^$]*)\$,? or \$([^$]*[<>=][^$]*)\$|^if \$([^$]*[<>=][^$]*)\$,? then \$([^$]*[<>=][^$]*)\$$"
        );
        let found = either.captures(rest)?;
        let sides: Vec<_> = found
            .iter()
            .skip(1)
            .flatten()
            .map(|side| side.as_str())
            .collect();
        let lines = |side: &str| match &relations::facts(side, self)?[..] {
            [Fact::Rule(lines)] => Some(lines[0].clone()),
            _ => None,
        };
        let mut place = found.get_match().range();
        if let (Some(_), Some([Fact::Mentioned(a, x)]), Some([Fact::Mentioned(b, y)])) = (
            found.get(1),
            self.mention(sides[0]).as_deref(),
            self.mention(sides[1]).as_deref(),
        ) && a == b
            && !rest[place.end..].starts_with(" or")
        {
            let fact = Fact::Options(*a, vec![x.clone(), y.clone()]);
            blank(rest, place);
            return Some(vec![fact]);
        }
        let (a, b) = (lines(sides[0])?, lines(sides[1])?);
        let rule = match (
            a.strip_suffix(" is distinct"),
            b.strip_suffix(" is distinct"),
        ) {
            (Some(a), Some(b)) => {
                // Its condition can only be that the indices differ.
                if let Some(condition) = pattern!(r"^if (?:\$i!=j\$)?")
                    .find(rest)
                    .map(|words| words.range())
                {
                    place.start = condition.start;
                }
                format!("({a}, {b}) is distinct")
            }
            _ if found.get(1).is_some() => format!("{a} or {b}"),
            _ => format!("if {a} then {b}"),
        };
        blank(rest, place);
        Some(vec![Fact::Rule(vec![rule])])
    }
}

/// Its only condition is on indices: "if $i \ne j$".
fn is_about_pairs(text: &str, context: &Context) -> bool {
    let condition = pattern!(r"\b(?:if|when) \$([^$]+)\$").captures(text);
    let on_indices = |found: Captures| {
        let first = crate::spec::statement::text::formula::chains(&found[1]).swap_remove(0);
        relations::is_quantifier(
            &first
                .iter()
                .map(|(sign, list)| format!("{sign}{}", list.join(",")))
                .collect::<String>(),
            context,
        )
    };
    condition.is_some_and(on_indices)
        && !pattern!(r"\band \$[^$]*=|\b(?:no|not|exists?)\b").is_match(text)
}

/// "second" as "2". Any other word stays.
pub fn ordinal(word: &str) -> String {
    let place = ["first", "second", "third", "fourth"]
        .iter()
        .position(|own| *own == word);
    place.map_or(word.into(), |place| (place + 1).to_string())
}
