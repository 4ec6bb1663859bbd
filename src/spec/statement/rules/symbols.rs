//! How often a symbol occurs, and where.

use std::collections::BTreeSet;

use regex::Captures;

use super::alphabets::expand;
use super::facts::{Context, Fact};
use super::nouns;
use super::subjects::{Speech, Wants};
use crate::spec::draft::{Field, Id, Item, walk};
use crate::spec::quote;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{Name, formulas, split};
use crate::spec::statement::text::notation::ordinal;

impl Context<'_> {
    /// The letters of a string, or the values of a list of flags, if the samples show only a few.
    pub fn few_symbols(&self, id: Id) -> Vec<String> {
        let column = &self.columns[id];
        let symbols: BTreeSet<String> = match self.is_text[id] {
            true => column.alphabet().into_iter().map(String::from).collect(),
            false => column.words.iter().map(|&word| word.into()).collect(),
        };
        let is_few =
            self.has_many(id) && symbols.len() <= 4 && symbols.iter().all(|own| own.len() == 1);
        symbols.into_iter().filter(|_| is_few).collect()
    }

    /// The list of flags, and the one value of it, that is explained with `noun`: "$1$ if it is a hotel".
    pub fn flag_for(&self, noun: &str) -> Option<(Id, String)> {
        let mut found = Vec::new();
        for id in self.known().into_iter().filter(|&id| !self.is_text[id]) {
            let told = self.shape.told_of(id, &self.prose.input).iter();
            let pieces = told.flat_map(|own| {
                pattern!(r"[;()]|,? (?:and|or|while) (?:if )?|[a-z], ").split(&own.text)
            });
            for piece in pieces.filter(|piece| explains_with(piece, noun)) {
                let values = pattern!(r"[$=](\d)\$").captures_iter(piece);
                let values =
                    values.filter(|value| self.few_symbols(id).iter().any(|own| *own == value[1]));
                found.extend(values.map(|value| (id, value[1].to_owned())));
            }
        }
        found.dedup();
        found.pop().filter(|_| found.is_empty())
    }

    /// The one symbol that is explained with `noun`, as in "`#` marks a wall".
    pub fn symbol_for(&self, noun: &str) -> Option<String> {
        let is_vague =
            pattern!("^(?:<LETTERS>|<CELLS>|<STRINGS>|lines?|rows?|columns?)$").is_match(noun);
        (self.is_text.contains(&true) && !is_vague).then_some(())?;
        let is_bit = |_: &str| {
            (0..self.is_text.len()).any(|id| self.is_text[id] && self.few_symbols(id) == ["0", "1"])
        };
        let sentences = self.prose.input.iter().chain(&self.prose.story);
        let pieces = sentences
            .flat_map(|own| pattern!(r"[,;] | and | or | and/or | while ").split(&own.text));
        let mut symbols: Vec<_> = pieces
            .filter(|piece| explains_with(piece, noun))
            .flat_map(|piece| pattern!(r"`[^`]`|\$[01]\$").find_iter(piece))
            .filter(|symbol| symbol.as_str().starts_with('`') || is_bit(symbol.as_str()))
            .map(|symbol| symbol.as_str().trim_matches(['`', '$']))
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
        let listed = phrase.name("of").map_or("", |list| list.as_str());
        // "`a` or `b` occurs once" is said of the two together.
        (sign == "<" || !listed.contains(" or `")).then_some(())?;
        let each = pattern!("`(?:,|,? and|,? or) `").split(listed);
        let facts =
            each.map(|symbol| self.symbol_occurs(phrase, symbol.trim_matches(['`', '$']), sign));
        Some(facts.collect::<Option<Vec<_>>>()?.concat())
    }

    /// `quoted` is empty where the phrase has a noun for the symbol.
    fn symbol_occurs(&self, phrase: &Captures, quoted: &str, sign: &str) -> Option<Vec<Fact>> {
        let (context, at) = (self.context, phrase.get_match().start());
        let noun = phrase.name("noun").map(|noun| noun.as_str());
        let flag = noun
            .filter(|noun| context.symbol_for(noun).is_none())
            .and_then(|noun| context.flag_for(noun));
        let symbol = match (&flag, noun, phrase.name("class")) {
            (Some((_, value)), ..) => value.clone(),
            (_, Some(noun), _) => context.symbol_for(noun)?,
            (.., Some(class)) => expand(if class.as_str() == "uppercase" {
                "A-Z"
            } else {
                "a-z"
            })
            .concat(),
            _ => quoted.to_owned(),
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
            None if !context.is_text.contains(&true) => self.subjects(at, Wants::Many),
            None => self.subjects(at, Wants::Text),
        };
        let of_each = pattern!(r"\b(?:each|every) (?:of the )?(?:line|row|string|word|set|\$)")
            .is_match(self.text)
            || pattern!(r"^ *(?:each )?(?:of <MATHS>|\$\w_i\$)").is_match(self.text);
        let mut ids = self.ids(&subjects);
        if let Some((id, _)) = flag {
            ids = vec![id];
        } else if noun.is_some() && subjects.iter().all(|own| own.starts_with('#')) {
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
            // "Each of $S$ and $T$" may speak of two whole boards.
            let scopes = [
                by_line.then_some(" in each line"),
                (!by_line || ids.len() > 1).then_some(""),
            ];
            let line = |scope| format!("{} {sign} {times}{scope}", count(id));
            Fact::Rule(scopes.into_iter().flatten().map(line).collect())
        };
        if ids.len() > 1 && !of_each && (noun.is_some() || self.text.contains("total")) {
            let counts: Vec<_> = ids.into_iter().map(count).collect();
            return Some(vec![Fact::Rule(vec![format!(
                "{} {sign} {times}",
                counts.join("+")
            )])]);
        }
        (!ids.is_empty()).then(|| ids.iter().copied().map(rule).collect())
    }

    /// "There is at least one query of the second type".
    pub fn has_query(&self, phrase: &Captures) -> Option<Vec<Fact>> {
        // "For each $x$, the first query ..." speaks of some of them only.
        (!pattern!(r"\b(?:each|every) \$").is_match(self.text)).then_some(())?;
        let kind = phrase.iter().skip(1).flatten().next()?.as_str();
        let mut tag = ordinal(kind.trim_matches(['`', '$']).split(' ').next()?);
        // Lines that all look alike hold their kind as a first value.
        let (mut name, mut lines) = ("kind", String::new());
        walk(
            &self.context.shape.layout.items,
            &[],
            &mut |item, counts| match item {
                Item::Repeat(count, _) => lines.clone_from(count),
                Item::Line(fields) if !counts.is_empty() => {
                    name = self.context.name(fields[0].ids()[0])
                }
                Item::Choice(forms) => {
                    name = "kind";
                    // Kinds such as `+` and `?` are counted in the order in which they are listed.
                    let is_numbered = forms.iter().any(|(own, _)| own.parse::<u8>().is_ok());
                    let nth = tag
                        .parse::<usize>()
                        .ok()
                        .and_then(|nth| forms.get(nth.checked_sub(1)?));
                    if let Some((own, _)) = nth.filter(|_| !is_numbered) {
                        tag.clone_from(own);
                    }
                }
                _ => {}
            },
        );
        let rule = |tag| match phrase[0].split(' ').nth(1) {
            Some("first") => format!("{name}_1 = {tag}"),
            Some("last") => format!("{name}_{{{lines}}} = {tag}"),
            _ => format!("count({name}, {tag}) >= 1"),
        };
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

    /// "Cells $(1, 1)$ and $(n, m)$ are free", or "the top-left and bottom-right cells".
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
        let name = context.name(grid);
        let index = |(_, cell): (_, &str)| {
            let index = |part| context.entry(part, None, false)?.pop();
            let (row, column) = cell.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
            Some(format!("{},{}", index(row)?, index(column)?))
        };
        let cells = formulas(&phrase[0]).flat_map(|(_, list)| split(list, &[","]));
        let mut cells: Vec<String> = cells.map(index).collect::<Option<_>>()?;
        if cells.is_empty() {
            walk(&context.shape.layout.items, &[], &mut |item, counts| {
                if matches!(item, Item::Line(fields) if fields[..] == [Field::One(grid)])
                    && let [rows] = counts
                {
                    cells = vec!["1,1".into(), format!("{rows},|{name}|")];
                }
            });
        }
        let rule = |cell| Fact::Rule(vec![format!("{name}_{{{cell}}} {sign} {}", quote(&symbol))]);
        (!cells.is_empty()).then(|| cells.iter().map(rule).collect())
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

fn explains_with(words: &str, noun: &str) -> bool {
    !pattern!(r"\b(?:no|not|without|otherwise|exactly|at least)\b").is_match(words)
        && nouns::speaks_of(&pattern!(r"\bnon-\w+").replace(words, ""), noun)
}
