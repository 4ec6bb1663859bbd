//! What is said of a whole list: how often its values occur, and what it shares with another.

use std::collections::BTreeSet;

use regex::Captures;

use super::facts::{Context, Fact};
use super::relations;
use super::subjects::{Speech, Wants};
use crate::spec::draft::Id;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{Name, formulas, names};

impl Context<'_> {
    /// Whether it is a list or a string.
    pub fn has_many(&self, id: Id) -> bool {
        self.shape.variables[id].repeated || self.is_text[id]
    }

    /// The variables that the formulas of `text` name.
    pub fn named_in(&self, text: &str) -> Vec<Id> {
        let named = formulas(text).flat_map(|(_, formula)| names(formula));
        named.flat_map(|name| self.owners(&name)).collect()
    }

    /// What makes a rule hold for each string apart, if there are many.
    pub fn in_each_string(&self, id: Id) -> &'static str {
        if self.shape.variables[id].repeated {
            " in each line"
        } else {
            ""
        }
    }

    /// What the groups of `phrase` name, to stand around `words`. The first may be one value that the second holds.
    pub fn two_lists(&self, phrase: &Captures, words: &str) -> Option<[Id; 2]> {
        let owner = |group: usize| self.owners(&Name::parse(&phrase[group])?).pop();
        let [own, list] = [owner(1)?, owner(2)?];
        (self.has_many(list) && (self.has_many(own) || words.contains("only")))
            .then_some([own, list])
    }

    pub fn per_value(&self, phrase: &Captures) -> Option<Fact> {
        let things = &phrase["things"];
        let lists = self.lists_of(if things == "children" {
            "parent"
        } else {
            &phrase["each"]
        });
        let [id] = lists[..] else { return None };
        (self.counter_of(things) != Some(id)).then_some(())?;
        let times = self.shape.count(&phrase["times"])?;
        let often = if times == "1" {
            "once".into()
        } else {
            times + " times"
        };
        Some(Fact::EachValue(id, format!("{} {often}", &phrase["sign"])))
    }

    /// That no value of `a` is one of `b`.
    pub fn apart(&self, a: Id, b: Id) -> Fact {
        let [first, second] = [a, b].map(|id| self.name(id));
        Fact::Rule(vec![match self.has_many(a) && self.has_many(b) {
            true => format!("{second} has no value of {first}"),
            false => format!("{first} != {second}"),
        }])
    }

    /// That no two of all the values of `ids` are equal.
    pub fn pooled(&self, ids: &[Id]) -> Option<Vec<Fact>> {
        let ids = Vec::from_iter(BTreeSet::from_iter(ids.iter().copied()));
        // Values of one name may be the columns of a table, of which each is meant alone.
        let bases: BTreeSet<_> = ids
            .iter()
            .map(|&id| &self.shape.variables[id].written.base)
            .collect();
        (bases.len() == ids.len() && ids.iter().all(|&id| !self.is_text[id])).then_some(())?;
        let lists = ids.iter().filter(|&&id| self.has_many(id));
        let mut facts: Vec<_> = lists.map(|&id| self.distinct(&[id], false)).collect();
        for (at, &later) in ids.iter().enumerate() {
            facts.extend(ids[..at].iter().map(|&earlier| self.apart(earlier, later)));
        }
        Some(facts)
    }
}

impl Speech<'_> {
    /// The one list that the clause names, or else that a noun of it stands for.
    fn list(&self, phrase: &Captures) -> Option<Id> {
        let context = self.context;
        let mut ids = context.named_in(self.text);
        ids.retain(|&id| context.has_many(id));
        ids.dedup();
        if ids.is_empty() {
            let of_letters =
                pattern!(r"\b(?:characters?|letters?|symbols?)\b").is_match(&phrase[0]);
            let wants = if of_letters { Wants::Text } else { Wants::Many };
            ids = self.ids(&self.subjects(phrase.get_match().start(), wants));
        }
        (ids.len() == 1).then(|| ids[0])
    }

    pub fn of_list(&self, phrase: &Captures, template: &str) -> Option<Vec<Fact>> {
        let (context, id) = (self.context, self.list(phrase)?);
        // Of many strings, each is meant.
        let is_many = context.is_text[id] && context.shape.variables[id].repeated;
        let is_each =
            !template.starts_with("count") || pattern!(r"\b(?:each|every)\b").is_match(self.text);
        let scope = if is_many && is_each {
            " in each line"
        } else {
            ""
        };
        let template = match is_many {
            true => template
                .replace("_i", "_{i,j}")
                .replace("_{i+1}", "_{i,j+1}")
                .replace("_1", "_{i,1}"),
            false => template.into(),
        };
        Some(vec![Fact::Rule(vec![
            template.replace('@', context.name(id)) + scope,
        ])])
    }

    pub fn repeats(&self, phrase: &Captures) -> Option<Vec<Fact>> {
        let group = |name| phrase.name(name).map(|found| found.as_str());
        let count = |formula| self.context.shape.count(formula);
        let often = match group("times") {
            Some(times) => count(times)? + " times",
            None => group("often").unwrap_or("once").to_owned(),
        };
        let sign = group("sign").unwrap_or("at least");
        let template = match group("low").zip(group("high")) {
            Some((low, high)) => format!("@ has each of {low}..{} {sign} {often}", count(high)?),
            None => format!("@ has each value at most {often}"),
        };
        self.of_list(phrase, &template)
    }

    /// "At least one of them is positive", or "not all are zero".
    pub fn some_value(&self, phrase: &Captures) -> Option<Vec<Fact>> {
        let context = self.context;
        let test = match (phrase.name("above"), phrase.name("other")) {
            (Some(above), _) => format!("> {}", context.shape.count(above.as_str())?),
            (_, Some(other)) => format!("!= {}", other.as_str()),
            _ if phrase[0].contains("positive") => "> 0".into(),
            _ if phrase[0].contains("negative") => "< 0".into(),
            _ if phrase[0].contains("zero") => "!= 0".into(),
            _ => format!("% 2 = {}", u8::from(phrase[0].contains("odd"))),
        };
        let at = phrase.get_match().start();
        let head = &phrase[0][..phrase
            .name("above")
            .map_or(phrase[0].len(), |above| above.start() - at - 1)];
        let named = self.last_list(head, Wants::Number).map(|(_, list)| list);
        let is_named = named.is_some();
        let ids = self.ids(&named.unwrap_or_else(|| self.subjects(at, Wants::Many)));
        // "$x_i$ and $y_i$ are not both $0$" is said of each line.
        let side = |&id: &Id| match context.shape.variables[id].repeated && ids.len() == 1 {
            true => format!("count({} {test}) >= 1", context.name(id)),
            false => format!("{} {test}", context.name(id)),
        };
        let sides = Vec::from_iter(ids.iter().map(side));
        let is_clear = ids.len() == 1
            || (is_named && !phrase[0].contains("not all"))
            || ids.iter().all(|&id| !context.has_many(id));
        (is_clear && !ids.is_empty()).then(|| vec![Fact::Rule(vec![sides.join(" or ")])])
    }

    /// "There is an $i$ such that $a_i > 0$".
    pub fn some_index(&self, phrase: &Captures) -> Option<Vec<Fact>> {
        let formula = phrase.name("test").or(phrase.name("same"))?.as_str();
        let [Fact::Rule(lines)] = &relations::facts(formula, self.context)?[..] else {
            return None;
        };
        let sign = if phrase[0].contains("exactly") {
            "="
        } else {
            ">="
        };
        Some(vec![Fact::Rule(vec![format!(
            "count({}) {sign} 1",
            lines[0]
        )])])
    }

    pub fn varied(&self, phrase: &Captures) -> Option<Vec<Fact>> {
        let context = self.context;
        let named = self
            .last_list(&phrase[0], Wants::Any)
            .map(|(_, list)| self.ids(&list));
        match named.as_deref() {
            Some([first, others @ ..]) if !others.is_empty() && !context.has_many(*first) => {
                let differs =
                    |&id: &Id| format!("{} != {}", context.name(*first), context.name(id));
                Some(vec![Fact::Rule(vec![
                    others.iter().map(differs).collect::<Vec<_>>().join(" or "),
                ])])
            }
            _ => self.of_list(phrase, "count(@_i != @_1) >= 1"),
        }
    }
}
