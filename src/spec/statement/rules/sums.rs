//! Bounds on sums: of named values, of lengths, or of what a noun stands for.

use regex::Captures;

use super::facts::Fact;
use super::subjects::Speech;
use super::{nouns, relations};
use crate::spec::draft::{Id, Item};
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{formulas, names, split};

impl Speech<'_> {
    pub fn sum(&self, phrase: &Captures) -> Option<Vec<Fact>> {
        let context = self.context;
        let of_part = pattern!(
            r"\b(?:prefix|suffix|sub[a-z]+|(?:odd|even) [a-z]+|except|(?:each|every|any) (?:segment|row|column|path|line))"
        );
        (!of_part.is_match(&phrase[0])).then_some(())?;
        let lists = ["of", "also"]
            .into_iter()
            .filter_map(|group| phrase.name(group));
        let mut terms: Vec<String> = lists
            .flat_map(|list| formulas(list.as_str()))
            .flat_map(|(_, list)| split(list, &[","]))
            .map(|(_, term)| term.into())
            .collect();
        if phrase.name("lengths").is_some()
            && context.is_text.contains(&true)
            && phrase.name("also").is_some()
        {
            terms = terms
                .into_iter()
                .map(|term| self.lengths_of(vec![term]))
                .collect();
        } else if phrase.name("lengths").is_some() && context.is_text.contains(&true) {
            terms = vec![self.lengths_of(terms)];
        } else if phrase.name("lengths").is_some()
            && !terms.is_empty()
            && self.text.contains("representation")
        {
            terms = terms.iter().map(|number| format!("|{number}|")).collect();
        } else if let Some(things) = phrase.name("counted") {
            terms = vec![format!("#{}", context.counter_of(things.as_str())?)];
        } else if let Some(nouns) = phrase.name("things").or(phrase.name("lengths")) {
            let nouns = pattern!(" and the (?:total|sum of) ").split(nouns.as_str());
            terms = nouns
                .map(|noun| Some(format!("#{}", self.summed(noun)?)))
                .collect::<Option<_>>()?;
        }
        let over_cases = self.has_cases()
            && pattern!(r"\b(?:<TESTS>|input|file|queries)\b").is_match(self.text)
            && (!pattern!(r"\b(?:each|every|per|one|single) test ?case\b").is_match(self.text)
                || pattern!(r"\ball (?:the )?<TESTS>").is_match(self.text));
        let sign = match phrase.name("sign").map(|sign| sign.as_str()) {
            Some("less than") => "<",
            Some("at least") => ">=",
            Some("at most") => "<=",
            Some("greater than") => ">",
            Some("divisible by" | "multiple of") => "%",
            _ => "=",
        };
        let facts = terms.iter().map(|term| {
            let is_many = names(term)
                .iter()
                .flat_map(|name| context.owners(name))
                .any(|id| context.shape.variables[id].repeated);
            let function = if over_cases && is_many && sign.starts_with('<') {
                "total"
            } else {
                "sum"
            };
            let term = term.strip_prefix("sum ").unwrap_or(term);
            let sum = match term.contains(['+', '-']) {
                true => format!("{function} ({term})"),
                false => format!("{function} {term}"),
            };
            let formula = match phrase.name("most") {
                Some(most) if sign == "%" => {
                    format!("({sum})%({})=0", most.as_str().trim_matches('$'))
                }
                None if phrase[0].ends_with("positive") => format!("{sum}>0"),
                Some(most) => format!("{sum}{sign}{}", most.as_str().trim_matches('$')),
                None => format!("({sum})%2={}", u8::from(phrase[0].ends_with("odd"))),
            };
            relations::facts(&formula, context)
        });
        Some(facts.collect::<Option<Vec<_>>>()?.concat())
    }

    fn has_cases(&self) -> bool {
        matches!(
            self.context.shape.layout.items.last(),
            Some(Item::Cases(..))
        )
    }

    /// The lengths of the strings among `terms` added up, or else those of the strings so far.
    fn lengths_of(&self, mut terms: Vec<String>) -> String {
        let context = self.context;
        terms.retain(|term| {
            self.ids(std::slice::from_ref(term))
                .iter()
                .any(|&id| context.is_text[id])
        });
        if terms.is_empty() {
            let is_repeated = |id: &Id| context.shape.variables[*id].repeated;
            let mut strings = context.known();
            strings.retain(|&id| context.is_text[id]);
            if strings.iter().any(is_repeated)
                && !pattern!(r"\ball the (?:lines|strings)|\binput\b").is_match(self.text)
            {
                strings.retain(is_repeated);
                let group = |id: &Id| context.shape.variables[*id].group;
                let latest = strings.last().map(group);
                strings.retain(|id| Some(group(id)) == latest);
            }
            terms = strings.iter().map(|id| format!("#{id}")).collect();
        }
        let lengths: Vec<_> = terms.iter().map(|term| format!("|{term}|")).collect();
        lengths.join("+")
    }

    /// The one variable that has many values, and that "the total number of cows" or the like adds up.
    fn summed(&self, noun: &str) -> Option<Id> {
        let (context, shape) = (self.context, self.context.shape);
        let only = |ids: Vec<Id>| (ids.len() == 1).then(|| ids[0]);
        let is_repeated = |id: &Id| shape.variables[*id].repeated;
        let mut ids = context.known();
        ids.retain(|id| {
            !context.is_text[*id]
                && shape.layout.case_count() != Some(*id)
                && (is_repeated(id) || self.has_cases())
        });
        if nouns::stems(noun).all(|stem| stem == "element" || stem == "arra")
            && !noun.contains("number of")
        {
            return only(ids.into_iter().filter(is_repeated).collect());
        }
        // "Of cows in all herds" adds up cows.
        let noun = pattern!(" (?:in|over|across|among) ").split(noun).next()?;
        let mut called = context.called(noun, &ids);
        if pattern!("^(?:number|amount) of").is_match(noun) {
            let counts = pattern!(r"\b(?:(?:number|amount) of|size|how many)\b");
            called.retain(|&id| counts.is_match(&context.descriptions[id]));
        }
        only(called).or_else(|| {
            // Any list may be said to have elements, or a size.
            pattern!(r"\b(?:elements|sizes?|lengths?)\b").find(noun)?;
            ids.retain(|&id| shape.layout.is_count(id, &shape.layout.items));
            if ids.iter().any(is_repeated) {
                ids.retain(is_repeated);
            }
            only(ids)
        })
    }
}
