//! What one line holds, from words such as "two integers $n$ and $m$" or "$n$ lowercase letters".

use std::ops::Range;

use regex::{Captures, Regex};

use super::choices::Choices;
use super::mentions::{Clause, Mention, mentions};
use super::picture::{self, Part};
use super::variables::{Declaration, Shape};
use crate::spec::draft::Field;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{Name, formulas, has_relation, names};

/// A count or an article, adjectives, and a noun for values.
fn values() -> &'static Regex {
    pattern!(concat!(
        r"(?:(?P<count><MATH>) +|\b(?P<article>an?|one|the) )?",
        r"(?:(?:(?:single|only|space|spaced|[a-z]+-separated|separated|positive|non-[a-z]+|distinct|different|pairwise|unique|integer|real|natural|whole",
        r"|lowercase|uppercase|small|capital|english|latin|binary|decimal|floating[- ]point|strictly|increasing|more|odd|even|prime|city|vertex|and/or|(?P<pairs>pairs of)),?|(?:lower|upper)case (?:and|or)) )*",
        r"\b(?:(?P<numbers><NUMBERS>)|(?P<letters><LETTERS>)|(?P<strings><STRINGS>))\b",
    ))
}

pub fn names_values(text: &str) -> bool {
    values().captures_iter(text).any(|found| {
        found.name("count").is_some()
            || text[found.get_match().end()..]
                .trim_start_matches([' ', ':', ','])
                .starts_with('$')
    })
}

/// The `k` of "then $k$ integers follow".
pub fn leading_count(text: &str) -> Option<&str> {
    Some(
        values()
            .captures(text)?
            .name("count")?
            .as_str()
            .trim_matches('$'),
    )
}

/// The line's fields, declared in `shape`. They are none if the words name no values.
pub fn read(clause: &Clause, shape: &mut Shape, choices: &mut Choices) -> Option<Vec<Field>> {
    let Range { start, end } = clause.place;
    let text = &clause.main[start..end];
    let mut nouns: Vec<Captures> = Vec::new();
    for found in values().captures_iter(text) {
        let (before, after) = (
            &text[..found.get_match().start()],
            &text[found.get_match().end()..],
        );
        let is_counted = found.name("count").is_some()
            || found
                .name("article")
                .is_some_and(|own| own.as_str() != "the");
        let is_named = pattern!(r"^[ :,]*\$").is_match(after);
        let bounded =
            |own: &Mention| own.has_aside && own.parts.iter().any(|part| is_new(part, shape));
        let soon_named = || {
            mentions(clause, end - after.len()..end)
                .first()
                .is_some_and(bounded)
        };
        let goes_on =
            pattern!(r"(?:\band|followed by(?: the)?|then|then follow|[,;]) +$").is_match(before);
        // "The number of rows" explains a value more often than it brings one.
        let brings = match nouns.is_empty() {
            true => {
                is_counted
                    || is_named
                    || (!before.contains(['$', '—'])
                        && (!after.starts_with(" of") || after.contains('$')))
            }
            false => goes_on && (is_counted || is_named || soon_named()) && choices.usually(true),
        };
        if brings {
            nouns.push(found);
        }
    }
    let mut reader = Reader {
        clause,
        shape,
        choices,
        fields: Vec::new(),
    };
    reader.shape.start_group();
    if let Some(first) = nouns.first() {
        reader.add_bounded(start..start + first.get_match().start())?;
    }
    for (at, noun) in nouns.iter().enumerate() {
        let until = nouns
            .get(at + 1)
            .map_or(end, |next| start + next.get_match().start());
        let place = start + noun.get_match().start()..start + noun.get_match().end();
        reader.noun(noun, place, until)?;
    }
    if nouns.is_empty() {
        reader.without_noun()?;
    }
    reader.add_bounded(start..end)?;
    Some(reader.fields)
}

fn is_new(part: &Part, shape: &Shape) -> bool {
    match part {
        Part::Name(name) => {
            name.base != "i"
                && name.base != "j"
                && shape.lookup(name).iter().all(|&id| {
                    shape.variables[id].written.subscript.is_empty() != name.subscript.is_empty()
                })
        }
        _ => true,
    }
}

fn is_in_row(part: &Part, rows: &[Part]) -> bool {
    matches!(part, Part::Name(name) if !name.subscript.is_empty() && rows.iter().any(|own| own.is_row_of(name)))
}

struct Reader<'a> {
    clause: &'a Clause<'a>,
    shape: &'a mut Shape,
    choices: &'a mut Choices,
    fields: Vec<Field>,
}

impl Reader<'_> {
    fn declare(&mut self, parts: &[Part], place: Range<usize>) -> Option<Vec<usize>> {
        let fields = picture::fields(parts, self.clause.block.is_some(), self.shape, self.choices)?;
        let ids: Vec<_> = fields.iter().flat_map(Field::ids).copied().collect();
        self.shape.declarations.push(Declaration {
            sentence: self.clause.sentence,
            place,
            ids: ids.clone(),
        });
        self.fields.extend(fields);
        Some(ids)
    }

    /// Up to `most` parts that the words after a noun name. Bounds may be the only place that names one.
    fn named(&self, within: Range<usize>, most: Option<usize>) -> (Vec<Part>, usize) {
        let (mut parts, mut end) = (Vec::<Part>::new(), within.start);
        let is_full = |parts: &[Part]| most.is_some_and(|most| parts.len() >= most);
        for mention in mentions(self.clause, within.clone()) {
            let wanted = most.is_some() || mention.has_aside || parts.is_empty();
            let takes = |part: &Part| {
                !parts.contains(part)
                    && !is_in_row(part, &parts)
                    && (mention.listed || (wanted && is_new(part, self.shape)))
            };
            let taken: Vec<_> = mention
                .parts
                .iter()
                .filter(|part| takes(part))
                .cloned()
                .collect();
            if !is_full(&parts) {
                end = if mention.listed {
                    mention.place.end
                } else {
                    end
                };
                parts.extend(taken);
            }
        }
        if parts.is_empty() {
            let bounds =
                formulas(&self.clause.whole[within]).filter(|(_, formula)| has_relation(formula));
            for part in bounds
                .flat_map(|(_, formula)| names(formula))
                .map(Part::Name)
            {
                if is_new(&part, self.shape) && !parts.contains(&part) && !is_full(&parts) {
                    parts.push(part);
                }
            }
        }
        (parts, end)
    }

    fn noun(&mut self, noun: &Captures, place: Range<usize>, until: usize) -> Option<()> {
        let count = noun
            .name("count")
            .map(|count| count.as_str().trim_matches('$'));
        let plural = noun[0].ends_with('s');
        let mut fixed = count.map_or((!plural).then_some(1), |count| count.parse::<usize>().ok());
        // "Two integers $n$, $m$ and $q$" is a common slip.
        let all = self.named(place.end..until, None).0;
        let listed = all.len();
        if fixed.is_some_and(|fixed| fixed < 6 && listed > 1 && listed != fixed)
            && self.choices.usually(false)
        {
            fixed = Some(listed);
        }
        let width = if noun.name("pairs").is_some() { 2 } else { 1 };
        let is_string = noun.name("letters").is_some()
            && plural
            && count.is_some()
            && self.choices.usually(
                !self.clause.main[place.end..].trim_start().starts_with('$')
                    || fixed.is_none_or(|fixed| fixed > 4),
            );
        // "The next $2$ lines have $n$ integers each: $a_1, ..., a_n$ and $b_1, ..., b_n$".
        let rows = self.clause.block.and_then(|count| count.parse().ok());
        let are_rows =
            rows == Some(listed) && all.iter().all(|part| matches!(part, Part::Run { .. }));
        let most = if is_string {
            Some(1)
        } else if are_rows {
            rows
        } else {
            fixed.or(count.map(|_| width))
        };
        let (mut parts, end) = self.named(place.end..until, most);
        let drawn = parts.iter().any(|part| matches!(part, Part::Run { .. }));
        let unnamed = Part::Name(Name::default());
        let mut length = None;
        match count {
            _ if drawn => {
                // "a string $s$ — $s_1 ... s_n$" is one value, and so is a row that a block spreads.
                parts.retain(|part| fixed != Some(1) || matches!(part, Part::Run { .. }));
                // In "$m$ integers $b_1, ..., b_n$" the count is the likelier to be right.
                if let ([Part::Run { first: 1, last, .. }], Some(count)) = (&mut parts[..], count)
                    && last != count
                    && self.choices.usually(false)
                {
                    *last = count.into();
                }
                if let ([Part::Run { body, last, .. }], Some(block)) =
                    (&parts[..], self.clause.block)
                    && self.shape.count(last).as_deref() == Some(block)
                    && self.choices.usually(false)
                {
                    parts = body.iter().map(picture::with_any_index).collect();
                }
            }
            Some(count)
                if is_string
                    || fixed.is_none_or(|fixed| {
                        fixed > parts.len()
                            && (fixed > 6 || parts.len() == 1 && self.choices.usually(fixed > 2))
                    }) =>
            {
                parts.resize(width, unnamed);
                let one_per_line = self.clause.block.is_some()
                    && self.shape.count(count).as_deref() == self.clause.block;
                if is_string {
                    length = Some(count.to_owned());
                } else if !(one_per_line && self.choices.usually(noun.name("strings").is_some())) {
                    parts = vec![Part::Run {
                        body: parts,
                        first: 1,
                        last: count.into(),
                        outer: String::new(),
                    }];
                }
            }
            _ if parts.is_empty() && fixed.is_none() => {
                if self.clause.block.is_some() && !self.clause.must_hold {
                    return Some(());
                }
                parts = self.perhaps_row(unnamed);
            }
            None if plural && parts.len() == 1 => parts = self.perhaps_row(parts.remove(0)),
            _ => parts.resize(fixed.unwrap_or(parts.len()), unnamed),
        }
        let is_letter =
            noun.name("letters").is_some() && !is_string && (!plural || count.is_some());
        let is_text = noun.name("numbers").is_none() && !(is_letter && noun[0].contains("digit"));
        for id in self.declare(&parts, place.start..end)? {
            let variable = &mut self.shape.variables[id];
            variable.is_text |= is_text;
            variable.is_digits = noun[0].contains("digit");
            variable.length = variable
                .length
                .take()
                .or(length.clone())
                .or((is_letter && is_text).then(|| "1".into()));
        }
        Some(())
    }

    /// A name that has bounds in the sentence may be a value of the line, whatever words bring it in.
    fn add_bounded(&mut self, within: Range<usize>) -> Option<()> {
        let bounds = formulas(self.clause.whole).filter(|(_, formula)| formula.contains('<'));
        let bounded = Vec::from_iter(
            bounds
                .flat_map(|(_, formula)| names(formula))
                .map(Part::Name),
        );
        for mention in mentions(self.clause, within) {
            let is_left_out = |part: &Part| bounded.contains(part) && is_new(part, self.shape);
            if mention.parts.iter().all(is_left_out) && self.choices.usually(false) {
                self.declare(&mention.parts, mention.place)?;
            }
        }
        Some(())
    }

    /// "The next line holds the permutation $p_i$" does not say how long it is.
    fn perhaps_row(&mut self, part: Part) -> Vec<Part> {
        let sizes = self.shape.sizes();
        match self.choices.pick(sizes.len() + 1).checked_sub(1) {
            Some(nth) => vec![Part::Run {
                body: vec![part],
                first: 1,
                last: format!("#{}", sizes[sizes.len() - 1 - nth]),
                outer: String::new(),
            }],
            None => vec![part],
        }
    }

    /// "The first line contains $n$ and $m$", or "the next line describes the board".
    fn without_noun(&mut self) -> Option<()> {
        let place = self.clause.place.clone();
        let mut parts = Vec::new();
        let mentions = mentions(self.clause, place.clone());
        let in_list = mentions
            .first()
            .map(|first| self::mentions(self.clause, first.place.start..place.end));
        for mention in in_list
            .unwrap_or_default()
            .into_iter()
            .filter(|own| own.listed || own.has_aside)
        {
            let mut new = mention.parts;
            new.retain(|part| is_new(part, self.shape) && !is_in_row(part, &parts));
            parts.extend(new);
        }
        let announces = pattern!(r"\b(?:<TESTS>|lines|follows?)\b|^\s*$")
            .is_match(&self.clause.main[place.clone()]);
        if parts.is_empty() && self.clause.must_hold && self.choices.usually(!announces) {
            parts.push(Part::Name(Name::default()));
        }
        if !parts.is_empty() && self.choices.usually(true) {
            if let [Part::Name(_)] = parts[..] {
                parts = self.perhaps_row(parts.remove(0));
            }
            let at = mentions
                .first()
                .map_or(place.start..place.start, |first| first.place.clone());
            self.declare(&parts, at)?;
        }
        Some(())
    }
}
