//! A sentence as its clauses: those that "and" joins, its asides, and what it says twice.

use std::ops::Range;

use super::clauses::Reading;
use super::cues;
use super::facts::{Context, Fact};
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::notation::{asides, blank, ordinal};

impl Context<'_> {
    pub fn read(&self, sentence: &str) -> Reading {
        let whole = self.read_whole(sentence);
        let main = asides(sentence).0;
        // Any words may stand around those of a graph, so a second promise could hide there.
        // So it could beside advice.
        let is_advice = whole.facts.is_empty() && cues::is_harmless(&main);
        let is_sure = !whole.unread
            && !is_advice
            && !whole
                .facts
                .iter()
                .any(|fact| matches!(fact, Fact::Graph(_)));
        let parts = cues::coordinated(&main);
        // A second promise may use only words that the layout has used.
        let is_sure =
            is_sure && !sentence.contains(" also that ") && !sentence.contains(" and that ");
        if is_sure || parts.len() < 2 || self.brings_values() {
            return whole;
        }
        let lead = if cues::promises(sentence) && !is_advice {
            "guaranteed "
        } else {
            ""
        };
        let mut facts = Vec::new();
        for part in parts {
            if part.start > 0
                && cues::allows(&sentence[part.clone()])
                && pattern!("^(?:it|there) (?:may|can|might)").is_match(&sentence[part.clone()])
            {
                continue;
            }
            let text = format!("{lead}{}", &sentence[part.clone()]);
            let own = self.read_whole(&text);
            if own.unread || own.facts.is_empty() && !is_advice && !cues::is_harmless(&main[part]) {
                return Reading {
                    unread: true,
                    ..whole
                };
            }
            facts.extend(own.facts);
        }
        Reading {
            facts,
            unread: false,
        }
    }

    fn read_whole(&self, sentence: &str) -> Reading {
        let mut context = self.clone();
        let mut text = sentence.to_owned();
        if let Some((place, tag)) = self.kind_of_query(sentence) {
            context.tag = Some(tag);
            blank(&mut text, place);
        }
        let (main, asides) = asides(&text);
        let mut reading = context.clause(&main, 0, &main, false);
        // Either side of "that is" says all.
        if let Some(again) = cues::restatement(&main).filter(|at| at.start > 0 && reading.unread)
            && context.declarations().next().is_none()
        {
            let head = &main[..again.start];
            let only_follows = main[again.clone()].ends_with("so") && cues::promises(head);
            let is_equal = !only_follows && !head.contains(" and ");
            let sides = [Some(head), is_equal.then(|| &main[again.end..])];
            let mut readings = sides
                .into_iter()
                .flatten()
                .map(|side| context.clause(side, 0, &main, false));
            if let Some(side) = readings.find(Reading::is_read) {
                return side;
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
            let restates = cues::restates(&text[aside]);
            if !(restates && inner.unread && reading.is_read()) {
                reading.facts.extend(inner.facts);
            }
            reading.unread |= inner.unread && !restates;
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
}
