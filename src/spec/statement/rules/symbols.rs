//! How often a symbol occurs, and where.

use regex::Captures;

use super::facts::{Context, Fact};
use super::nouns;
use super::sentences::ordinal;
use super::subjects::{Speech, Wants};
use crate::spec::draft::{Id, Item, walk};
use crate::spec::quote;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{Name, formulas, split};

impl Context<'_> {
    /// The one symbol that is explained with `noun`, as in "`#` marks a wall".
    pub fn symbol_for(&self, noun: &str) -> Option<String> {
        let is_vague =
            pattern!("^(?:<LETTERS>|<CELLS>|<STRINGS>|lines?|rows?|columns?)$").is_match(noun);
        (self.is_text.contains(&true) && !is_vague).then_some(())?;
        let sentences = self.prose.input.iter().chain(&self.prose.story);
        let pieces = sentences
            .flat_map(|own| pattern!(r"[,;] | and | or | and/or | while ").split(&own.text));
        let mut symbols: Vec<_> = pieces
            .filter(|piece| {
                !pattern!(r"\b(?:no|not|without|otherwise|exactly|at least)\b").is_match(piece)
            })
            .filter(|piece| nouns::speaks_of(&pattern!(r"\bnon-\w+").replace(piece, ""), noun))
            .flat_map(|piece| pattern!("`[^`]`").find_iter(piece))
            .map(|symbol| symbol.as_str().trim_matches('`'))
            .collect();
        symbols.dedup();
        (symbols.len() == 1).then(|| symbols[0].to_owned())
    }
}

impl Speech<'_> {
    /// The rule that compares one letter, such as `s_1`, with a symbol.
    pub fn fixes(&self, element: &str, sign: &str, symbol: &str) -> Option<Fact> {
        let element = self.context.entry(element, None, true)?.pop()?;
        Some(Fact::Rule(vec![format!(
            "{element} {sign} {}",
            quote(symbol)
        )]))
    }

    pub fn occurs(&self, phrase: &Captures, sign: &str) -> Option<Vec<Fact>> {
        let (context, at) = (self.context, phrase.get_match().start());
        let symbol = match phrase.name("noun") {
            Some(noun) => context.symbol_for(noun.as_str())?,
            None => phrase["of"].trim_matches(['`', '$']).to_owned(),
        };
        let sign = match phrase.name("sign").map(|words| words.as_str()) {
            Some("exactly") => "=",
            Some("at least") => ">=",
            Some(_) => "<=",
            None => sign,
        };
        let times = phrase.name("n").map_or(Some("1".into()), |times| {
            context.shape.count(times.as_str())
        })?;
        let subjects = match phrase.name("in") {
            Some(name) => vec![Name::parse(name.as_str())?.base],
            None => self.subjects(at, Wants::Text),
        };
        let of_each = pattern!(r"\b(?:each|every) (?:of the )?(?:line|row|string|word|set|\$)")
            .is_match(self.text)
            || pattern!(r"^ *(?:each )?(?:of <MATHS>|\$\w_i\$)").is_match(self.text);
        let mut ids = self.ids(&subjects);
        if phrase.name("noun").is_some() && subjects.iter().all(|own| own.starts_with('#')) {
            // A board may be given as several strings.
            let shows = |id: &Id| {
                context.is_text[*id]
                    && context.columns[*id]
                        .words
                        .iter()
                        .any(|word| word.contains(&symbol))
            };
            ids = context.known().into_iter().filter(shows).collect();
        }
        let count = |id: Id| {
            let symbol = if context.is_text[id] {
                quote(&symbol)
            } else {
                symbol.clone()
            };
            format!("count({}, {symbol})", context.name(id))
        };
        let rule = |id: Id| {
            let by_line = of_each && context.shape.variables[id].repeated;
            let scope = if by_line { " in each line" } else { "" };
            Fact::Rule(vec![format!("{} {sign} {times}{scope}", count(id))])
        };
        if ids.len() > 1
            && !of_each
            && (phrase.name("noun").is_some() || self.text.contains("total"))
        {
            let counts: Vec<_> = ids.into_iter().map(count).collect();
            return Some(vec![Fact::Rule(vec![format!(
                "{} {sign} {times}",
                counts.join("+")
            )])]);
        }
        (!ids.is_empty()).then(|| ids.into_iter().map(rule).collect())
    }

    /// "There is at least one query of the second type".
    pub fn has_query(&self, phrase: &Captures) -> Option<Vec<Fact>> {
        let kind = phrase.iter().skip(1).flatten().next()?.as_str();
        let tag = ordinal(kind.trim_matches(['`', '$']).split(' ').next()?);
        // Lines that all look alike hold their kind as a first value.
        let mut name = "kind";
        walk(
            &self.context.shape.layout.items,
            &[],
            &mut |item, counts| match item {
                Item::Line(fields) if !counts.is_empty() => {
                    name = self.context.name(fields[0].ids()[0])
                }
                Item::Choice(_) => name = "kind",
                _ => {}
            },
        );
        let rule = |tag| format!("count({name}, {tag}) >= 1");
        Some(vec![Fact::Rule(vec![rule(tag.clone()), rule(quote(&tag))])])
    }

    /// "The first and last letters are `a`".
    pub fn end_letters(&self, phrase: &Captures) -> Option<Vec<Fact>> {
        let subjects = self
            .last_list(&phrase[0], Wants::Text)
            .map(|(_, list)| list);
        let subjects =
            subjects.unwrap_or_else(|| self.subjects(phrase.get_match().start(), Wants::Text));
        let [id] = self.ids(&subjects)[..] else {
            return None;
        };
        let (name, sign) = (
            self.context.name(id),
            if phrase[0].contains("not ") {
                "!="
            } else {
                "="
            },
        );
        let symbols: Vec<_> = pattern!("<SYMBOL>").find_iter(&phrase[0]).collect();
        let ends = pattern!(r"\b(?:(first|start|begin)|last|end)").captures_iter(&phrase[0]);
        let rule = |(nth, end): (usize, Captures)| {
            let symbol = symbols
                .get(nth)
                .or(symbols.last())?
                .as_str()
                .trim_matches(['`', '$']);
            let index = end.get(1).map_or(format!("{{|{name}|}}"), |_| "1".into());
            Some(Fact::Rule(vec![format!(
                "{name}_{index} {sign} {}",
                quote(symbol)
            )]))
        };
        ends.enumerate().map(rule).collect()
    }

    /// "Cells $(1, 1)$ and $(n, m)$ are free".
    pub fn cells(&self, phrase: &Captures) -> Option<Vec<Fact>> {
        let context = self.context;
        let symbol = context.symbol_for(&phrase["noun"])?;
        let grids: Vec<_> = (0..context.is_text.len())
            .filter(|&id| context.is_text[id])
            .collect();
        let [grid] = grids[..] else { return None };
        let sign = if phrase[0].contains("not ") {
            "!="
        } else {
            "="
        };
        formulas(&phrase[0])
            .flat_map(|(_, list)| split(list, &[","]))
            .map(|(_, cell)| {
                let index = |part| context.entry(part, None, false)?.pop();
                let (row, column) = cell.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
                let cell = format!(
                    "{}_{{{},{}}}",
                    context.name(grid),
                    index(row)?,
                    index(column)?
                );
                Some(Fact::Rule(vec![format!(
                    "{cell} {sign} {}",
                    quote(&symbol)
                )]))
            })
            .collect()
    }

    /// An integer has none anyway, but a string of digits may.
    pub fn no_leading_zero(&self, at: usize) -> Vec<Fact> {
        let context = self.context;
        let mut ids = self.ids(&self.subjects(at, Wants::Length));
        ids.retain(|&id| {
            context.columns[id]
                .alphabet()
                .iter()
                .any(char::is_ascii_digit)
        });
        ids.into_iter()
            .map(|id| Fact::Rule(first_is_no_zero(context.name(id))))
            .collect()
    }
}

/// The ways to say that a string of digits has no leading zero.
pub fn first_is_no_zero(name: &str) -> Vec<String> {
    let rules = ["1", "{i,1}"].map(|index| format!("{name}_{index} != \"0\""));
    let or_zero = rules.clone().map(|rule| format!("|{name}| = 1 or {rule}"));
    [rules, or_zero].concat()
}
