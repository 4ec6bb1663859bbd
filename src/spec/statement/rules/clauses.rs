//! What one clause says of the variables, and whether that is all that it says.

use super::cues;
use super::facts::{Context, Fact, Place};
use super::phrases::{Meaning, table};
use super::relations;
use super::subjects::Speech;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{Name, entries, formulas, has_relation, names};
use crate::spec::statement::text::notation::blank;
use regex::Captures;

#[derive(Default)]
pub struct Reading {
    pub facts: Vec<Fact>,
    pub unread: bool,
}

impl Reading {
    /// It gave a constraint, and left nothing unread.
    pub fn is_read(&self) -> bool {
        !self.unread
            && self
                .facts
                .iter()
                .any(|fact| !matches!(fact, Fact::Mentioned(..)))
    }
}

impl Context<'_> {
    /// Reads a sentence without its asides, or the aside that starts at `offset` in `main`.
    pub fn clause(&self, text: &str, offset: usize, main: &str, is_aside: bool) -> Reading {
        let brings_values = self.brings_values();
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
        // A phrase after "or" is one of two sides.
        let is_one_side = pattern!(r"[<>=][^$]*\$,? or {3}").is_match(&rest);
        let conditional = (cues::is_conditional(&rest) || is_one_side) && !brings_values;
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
        let has_or = pattern!(r"\$,? or \$").is_match(&rest);
        let mut left = rest.clone();
        if let Some(words) = cues::apposition(text).filter(|_| !found.is_empty() && !brings_values)
        {
            blank(&mut left, words);
        }
        for (place, formula) in formulas(&rest) {
            let is_condition = (pattern!(r"\b(?:if|when|where|means?)\b[^$]*$")
                .is_match(&rest[..place.start])
                || pattern!("^ (?:means|denotes|indicates)").is_match(&rest[place.end..]))
                && !formula.contains(['<', '>', '!']);
            if !has_relation(formula) {
                let is_known = |name: &Name| {
                    name.is_index()
                        || !self.owners(name).is_empty()
                        || self.measured_by(name).is_some()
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
                failed |=
                    !own.is_empty() && (conditional || has_or) && !is_about_pairs(&rest, self);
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
        } else if conditional || (failed && has_or) {
            let kept = |fact: &Fact| {
                matches!(fact, Fact::Mentioned(..) | Fact::Options(..))
                    && !pattern!(r"\b(?:no|not|never)\b").is_match(&rest)
            };
            failed |= !facts
                .iter()
                .all(|fact| matches!(fact, Fact::Mentioned(..) | Fact::Options(..)));
            facts.retain(kept);
        }
        // Words of the layout, such as "first", may also tell where a phrase holds.
        let tells_where = !found.is_empty()
            && !brings_values
            && pattern!(r"\b(?:first|next|last)\b").is_match(&left);
        let all_read = cues::only_fillers(&left, if is_aside { "" } else { self.nouns })
            && !tells_where
            && (!found.is_empty() || !facts.is_empty() || !left.contains(" or "));
        let is_waived = !found.is_empty()
            && found
                .iter()
                .all(|own| matches!(own.1, Meaning::Nothing | Meaning::NoLeadingZero));
        let of_graph = facts.iter().any(|fact| matches!(fact, Fact::Graph(_)));
        let says_more = match self.place {
            // "The string has a `g`" quotes a letter, but says more than that it may occur.
            _ if !brings_values
                && facts.iter().all(|fact| matches!(fact, Fact::Options(..)))
                && cues::says_it_occurs(text) =>
            {
                true
            }
            _ if !brings_values
                && facts.is_empty()
                && found.is_empty()
                && (cues::puts_one_in_another(text)
                    || cues::promises(text) && !cues::only_fillers(&left, "")) =>
            {
                true
            }
            // A promise that gave no fact was not understood, however familiar its words.
            _ if (brings_values || !found.is_empty())
                && facts.is_empty()
                && !is_waived
                && cues::promises(text) =>
            {
                true
            }
            _ if brings_values && cues::gives_a_shape(text) => true,
            _ if all_read => false,
            _ if of_graph && !brings_values => cues::says_more_of_graph(&left),
            // "(floor)" names a symbol, and "(fixed at 21:30)" is a remark.
            _ if is_aside => cues::may_constrain(&left) && !cues::only_names(text),
            Place::Constraints => true,
            _ if brings_values && self.brings_only_numbers() => cues::restricts_a_number(&left),
            _ if brings_values => cues::restricts_in_passing(&left),
            _ => {
                cues::promises(text)
                    || cues::may_constrain(&left)
                    || (found.is_empty() && cues::gives_quality(text))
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
            for found in words.captures_iter(&version) {
                let is_plain =
                    *meaning == Meaning::Nothing || !cues::hides_a_qualifier(words, &found[0]);
                if is_plain && self.can_mean(&found, *meaning, &version) {
                    taken.push((version.clone(), row, found.get_match().start()));
                    blank(rest, found.get_match().range());
                }
            }
        }
        taken
    }

    /// Whether words that look like a phrase are one, in this statement.
    fn can_mean(&self, phrase: &Captures, meaning: Meaning, text: &str) -> bool {
        match (meaning, phrase.name("noun")) {
            (_, Some(noun)) => {
                let is_flag = phrase[0].starts_with("at least $1$")
                    && !pattern!(r"\b(?:each|every)\b").is_match(text)
                    && self.flag_for(noun.as_str()).is_some();
                let is_cell = !pattern!(r"^ (?:row|column|line|pair|sub)")
                    .is_match(&text[phrase.get_match().end()..]);
                let is_whole = is_cell
                    && phrase.name("place").is_none_or(|place| {
                        pattern!(
                        "^(?:grid|map|field|board|table|matrix|maze|input|tree|graph|array|string)$"
                    )
                    .is_match(place.as_str())
                    });
                !self.brings_values()
                    && is_whole
                    && (is_flag || self.symbol_for(noun.as_str()).is_some())
            }
            // "At most $n$ letters `a` or `b`" gives a length.
            (Meaning::Occurs(_), _) => {
                !pattern!(r"^(?:,|,? (?:and|or)) `").is_match(&text[phrase.get_match().end()..])
            }
            // In "the length of $s$", `s` is the subject and no length.
            (Meaning::Length(_), _)
                if pattern!(r"^ <STRINGS>").is_match(&text[phrase.get_match().end()..])
                    && phrase[0].contains(" of $") =>
            {
                false
            }
            (Meaning::Length(_), _) => !formulas(&phrase[0])
                .flat_map(|(_, formula)| entries(formula))
                .filter_map(Name::parse)
                .any(|name| self.owners(&name).iter().any(|&id| self.is_text[id])),
            // Letters have a phrase of their own.
            (Meaning::SomeIndex, _) => {
                !self.named_in(&phrase[0]).iter().any(|&id| self.is_text[id])
            }
            (Meaning::PerValue, _) => self.per_value(phrase).is_some(),
            (Meaning::TwoLists(words), _) => self.two_lists(phrase, words).is_some(),
            // An integer too has "decimal digits".
            (Meaning::Decimals, _) => {
                phrase.get(1).is_some() || self.columns.iter().any(|own| own.decimals().is_some())
            }
            (Meaning::Convex, _) => self.tells_of_convex(),
            // "The lengths of all roads are different".
            (Meaning::Graph("unrepeated"), _)
                if text[..phrase.get_match().start()].ends_with("s of ") =>
            {
                false
            }
            // A polygon may be simple too, or have edges.
            (Meaning::Graph(_), _) => !text.contains("polygon"),
            (Meaning::InTimeOrder, _) => {
                !pattern!(r"\b(?:times?|moments?|seconds|minutes?|hours?|days?|years?|dates?)\b")
                    .is_match(self.nouns)
            }
            _ => true,
        }
    }

    /// Whether `at` lies in the words that explain a value, as after "$n$ —".
    fn explains_at(&self, main: &str, at: usize) -> bool {
        let before = self.declarations().rfind(|own| own.place.start <= at);
        let Some(between) = before.and_then(|own| main.get(own.place.end..at)) else {
            return before.is_none() && !cues::promises(&main[..at]);
        };
        !cues::promises(between) && pattern!(
            r"—|:|\b(?:denot|represent|describ|indicat|mean|show|specif|correspond|where|which|the (?:number|length|size) of)|^ *, +the\b"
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
        // In "A and B, or C and D" the sides are longer than one comparison.
        (!rest[..found.get_match().start()].ends_with("$ and ")).then_some(())?;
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
