//! Which letters a string may hold, and which few values a number may have.

use regex::Captures;

use super::facts::{Context, Fact};
use super::subjects::{Speech, Wants};
use crate::spec::draft::{Column, Id};
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::Name;
use crate::spec::statement::text::notation::Sentence;

impl Context<'_> {
    /// A string that is a permutation shows all its letters in each sample.
    pub fn each_letter_once(&self, id: Id) -> Option<Vec<Fact>> {
        let (column, name) = (&self.columns[id], self.name(id));
        let letters: Vec<String> = column.alphabet().into_iter().map(String::from).collect();
        if column.words.iter().all(|word| word.len() == 1) {
            return Some(vec![
                self.distinct(&[id], false),
                Fact::Options(id, letters),
            ]);
        }
        let is_whole =
            letters.len() > 1 && column.words.iter().all(|word| word.len() == letters.len());
        let scope = self.in_each_string(id);
        let rules = [
            format!("|{name}| = {}", letters.len()),
            format!("{name} is distinct{scope}"),
        ];
        let rules = rules.map(|rule| Fact::Rule(vec![rule]));
        is_whole.then(|| {
            rules
                .into_iter()
                .chain([Fact::Options(id, letters)])
                .collect()
        })
    }

    /// The alphabets that a string may have if no phrase gives it one, likeliest first.
    pub fn alphabets(&self, id: Id) -> Vec<Vec<String>> {
        let seen: Vec<_> = self.columns[id]
            .alphabet()
            .iter()
            .map(char::to_string)
            .collect();
        let told = self.shape.told_of(id, &self.prose.input);
        // "It is L if the cow looks left, and R otherwise" may name symbols without quotes.
        let named_in = |sentences: &[Sentence]| {
            let all = sentences
                .iter()
                .flat_map(|own| pattern!(r"`[^`]*`|<MATH>").find_iter(&own.text));
            let symbols_in = |found: regex::Match| {
                let inner = &found.as_str()[1..found.len() - 1];
                match found.as_str().starts_with('`') {
                    true => Vec::from_iter((inner.len() == 1).then(|| inner.to_owned())),
                    false => inner
                        .split(',')
                        .map(String::from)
                        .filter(|own| seen.contains(own))
                        .collect(),
                }
            };
            let mut symbols: Vec<_> = all.flat_map(symbols_in).collect();
            symbols.sort();
            symbols.dedup();
            symbols
        };
        let of_digits =
            told.iter().any(|own| own.text.contains("digits")) || !self.shape.variables[id].is_text;
        let is_decimal = of_digits && seen.iter().any(|digit| ("2"..="9").contains(&&digit[..]));
        // The story may quote symbols of the output too, so any that the samples lack must not be among those.
        let printed = named_in(&self.prose.output);
        let is_of_input = |symbol: &String| seen.contains(symbol) || !printed.contains(symbol);
        let in_story = Some(named_in(&self.prose.story))
            .filter(|all| all.len() <= seen.len() + 1 && all.iter().all(is_of_input));
        let mut all = Vec::from_iter(is_decimal.then(|| expand("0-9")));
        all.extend(
            [named_in(told)]
                .into_iter()
                .chain(in_story)
                .filter(|set| (2..=8).contains(&set.len())),
        );
        let by_code =
            pattern!(r"\bascii[- ]codes?\b[^.]*? between \$(\d\d)\$[^$]* (?:and|to) \$(\d+)\$");
        all.extend(told.iter().find_map(|own| {
            let found = by_code.captures(&own.text)?;
            let codes = found[1].parse::<u8>().ok()?..=found[2].parse().ok()?;
            Some(codes.map(|code| char::from(code).to_string()).collect())
        }));
        let says = |words| {
            self.prose
                .story
                .iter()
                .chain(if told.is_empty() {
                    &self.prose.input
                } else {
                    told
                })
                .any(|own| own.text.contains(words))
        };
        let classes = [
            ("binary string", "01"),
            ("lowercase", "a-z"),
            ("uppercase", "A-Z"),
        ];
        let is_limited = self
            .prose
            .story
            .iter()
            .any(|own| own.text.contains("first $"));
        all.extend(
            classes
                .iter()
                .filter(|own| says(own.0) && !is_limited)
                .map(|own| expand(own.1)),
        );
        let of_any_case = pattern!(
            r"\b(?:english|latin)(?: alphabet)? letters?|\bletters? of the (?:english|latin) alphabet"
        );
        let has_both = seen.iter().any(|own| *own != own.to_lowercase())
            && seen.iter().any(|own| *own != own.to_uppercase());
        all.extend(
            (has_both && told.iter().any(|own| of_any_case.is_match(&own.text)))
                .then(|| expand("a-zA-Z")),
        );
        all
    }
}

impl Speech<'_> {
    pub fn letters(&self, phrase: &Captures, class: &str) -> Option<Vec<Fact>> {
        // In "lowercase letters `a` and `b`" only the list counts.
        let narrowed =
            pattern!(r"^[a-z ]*?<LETTERS>[a-z ]*?:? (?:`|between |\$\d)|^:? (?:`|between |\$\d)")
                .find(&self.text[phrase.get_match().end()..]);
        if phrase.len() == 1
            && narrowed.is_some_and(|words| {
                !pattern!(r"\b(?:and|or|length|has)\b").is_match(words.as_str())
            })
        {
            return Some(Vec::new());
        }
        let each = |wants| {
            self.each(phrase.get_match().start(), wants, |id| {
                Fact::Options(id, expand(class))
            })
        };
        each(Wants::Text).or_else(|| {
            each(Wants::Number).filter(|_| {
                phrase[0].contains("zero")
                    && !self.text.contains("numbers of zero")
                    && !self.text.contains("number of zero")
            })
        })
    }

    /// "The first $k$ letters of the alphabet".
    pub fn first_letters(&self, phrase: &Captures) -> Option<Vec<Fact>> {
        let context = self.context;
        let count = context
            .shape
            .count(phrase.iter().skip(1).flatten().next()?.as_str())?;
        let has_capitals = |own: &Column| own.alphabet().iter().any(char::is_ascii_uppercase);
        let is_upper = pattern!("uppercase|capital|`A`").is_match(self.text)
            || !self.text.contains("lowercase") && context.columns.iter().any(has_capitals);
        let class = if is_upper { "A-Z" } else { "a-z" };
        let mut ids = self.ids(&self.subjects(phrase.get_match().start(), Wants::Text));
        if ids.is_empty() {
            ids.extend((0..context.is_text.len()).filter(|&id| context.is_text[id]));
        }
        let facts = |id| {
            let below = |index| {
                format!(
                    "{}_{index} < \"{}\" + {count}",
                    context.name(id),
                    &class[..1]
                )
            };
            match count.parse() {
                Ok(count) => vec![Fact::Options(
                    id,
                    expand(class).into_iter().take(count).collect(),
                )],
                Err(_) => vec![
                    Fact::Options(id, expand(class)),
                    Fact::Rule(vec![below("i"), below("{i,j}")]),
                ],
            }
        };
        (!ids.is_empty()).then(|| ids.into_iter().flat_map(facts).collect())
    }

    pub fn options(&self, phrase: &Captures, explains: bool) -> Option<Vec<Fact>> {
        let (context, at) = (self.context, phrase.get_match().start());
        let options: Vec<String> = pattern!(r"`([^`]*)`|(-?\d+)")
            .captures_iter(&phrase[0])
            .filter_map(|own| Some(own.get(1).or(own.get(2))?.as_str().into()))
            .collect();
        let named = self.last_list(&self.rest[..at], Wants::Any);
        // "$c_{1,1}$ is `.`" fixes one letter.
        if let (Some((_, subjects)), [symbol]) = (&named, &options[..])
            && self.ids(subjects).is_empty()
            && self.text[..at].ends_with("$ is ")
        {
            return subjects
                .iter()
                .map(|own| self.fixes(own, "=", symbol))
                .collect();
        }
        let is_list = options.len() > 1 && options.iter().all(|own| own.parse::<i64>().is_ok());
        if let Some([term]) = named.as_ref().map(|(_, list)| &list[..])
            && is_list
            && term.contains(['+', '-'])
            && Name::parse(term).is_none()
        {
            let term = context.entry(term, None, false)?.pop()?;
            let sides: Vec<_> = options
                .iter()
                .map(|own| format!("{term} = {own}"))
                .collect();
            return Some(vec![Fact::Rule(vec![sides.join(" or ")])]);
        }
        let of_any = named.is_some() && is_list && !self.text.contains("length");
        let fact = |id| Fact::Options(id, options.clone());
        let mut facts = self
            .each(at, if of_any { Wants::Any } else { Wants::Text }, fact)
            .or_else(|| self.each(at, Wants::Number, fact).filter(|_| is_list))?;
        // "The number of digits $2$ and $5$" lists no values of a number that has its bounds.
        let is_settled = |id: Id| explains && context.is_bounded[id] && !context.is_text[id];
        facts.retain(|fact| !matches!(fact, Fact::Options(id, _) if is_settled(*id)));
        Some(facts)
    }
}

/// The characters of a class such as `a-z0`.
pub fn expand(class: &str) -> Vec<String> {
    let pieces = pattern!(r"(.)-(.)|(.)").captures_iter(class);
    let range = |piece: Captures| {
        let ends: Vec<char> = piece
            .iter()
            .skip(1)
            .flatten()
            .flat_map(|end| end.as_str().chars())
            .collect();
        ends[0]..=ends[ends.len() - 1]
    };
    pieces.flat_map(range).map(String::from).collect()
}
