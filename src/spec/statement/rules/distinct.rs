//! Values that must all differ.

use regex::Captures;

use super::facts::{Context, Fact};
use super::relations;
use super::subjects::{Speech, Wants};
use crate::spec::draft::Id;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::names;

impl Context<'_> {
    /// No two of the tuples are equal. A matrix is taken whole, which is the stricter reading, if the samples allow.
    pub fn distinct(&self, ids: &[Id], within_lines: bool) -> Fact {
        let names = ids
            .iter()
            .map(|&id| self.name(id))
            .collect::<Vec<_>>()
            .join(", ");
        let whole = format!(
            "{} is distinct",
            if ids.len() > 1 {
                format!("({names})")
            } else {
                names
            }
        );
        let by_line = format!("{whole}{}", self.in_each_line(ids[0]));
        Fact::Rule(if within_lines {
            vec![by_line]
        } else {
            vec![whole, by_line]
        })
    }

    /// Queries of different kinds differ anyway.
    fn distinct_queries(&self) -> Vec<Fact> {
        let tag = |id: &Id| &self.shape.variables[*id].tag;
        let mut ids = self.known();
        ids.retain(|id| tag(id).is_some());
        let kinds = ids.chunk_by(|a, b| tag(a) == tag(b));
        kinds.map(|kind| self.distinct(kind, false)).collect()
    }
}

impl Speech<'_> {
    pub fn distinct(&self, phrase: &Captures, explains: bool) -> Option<Vec<Fact>> {
        let context = self.context;
        let (at, end) = (phrase.get_match().start(), phrase.get_match().end());
        let in_declaration = context.declarations().any(|own| own.place.contains(&at));
        let declares = context.declarations().next().is_some();
        let is_stated = pattern!(r"\b(?:are|all|guaranteed that) +$").is_match(&self.text[..at])
            || pattern!(r"^ (?:[a-z]+ ){0,2}<LETTERS>\b").is_match(&self.text[end..])
                && pattern!(r"\b(?:consist\w* of|string of) (?:exactly )?(?:<MATH> )?$")
                    .is_match(&self.text[..at])
            || !declares
                && pattern!(r"^ (?:[a-z-]+ )?(?:integers|words|strings)\b")
                    .is_match(&self.text[end..]);
        // "The number of different colours" only explains a value.
        if !is_stated && (explains || declares && !self.is_aside && !in_declaration) {
            return Some(Vec::new());
        }
        let mut subjects = self.subjects(at, Wants::Many);
        if subjects.iter().all(|own| own.starts_with('#')) && !declares {
            // "The first board and the last one are different" says little of their cells.
            let compares_two =
                pattern!(r" and the [a-z ]+ (?:are|will be) $").is_match(&self.text[..at]);
            if let Some(fact) = self.two_places() {
                return Some(vec![fact]);
            } else if compares_two && !subjects.is_empty() {
                return None;
            } else if subjects.is_empty() && pattern!(r"\b<STRINGS> are").is_match(self.text) {
                subjects = self.subjects(at, Wants::Text);
            } else if let Some(facts) = self.of_earlier_lists(at, &self.ids(&subjects)) {
                return facts;
            }
        }
        // What differs may be a measure of the values, a figure's whole extent, or only two of them.
        let measures = pattern!(
            r"\b(?:sums?|parit(?:y|ies)|remainders?|common points?)\b|\bdoes not coincide"
        );
        let of_text = self.ids(&subjects).iter().all(|&id| context.is_text[id]);
        if measures.is_match(self.text) && !declares
            || of_text
                && pattern!(r"\b(?:same length|lengths of|different lengths)").is_match(self.text)
                && !declares
        {
            return None;
        }
        if subjects.first()?.starts_with('(') {
            return self.distinct_tuples(&subjects);
        }
        let ids = self.ids(&subjects);
        let variables = &context.shape.variables;
        if !declares
            && subjects[0].starts_with('#')
            && pattern!(r"\b<QUERY> are").is_match(self.text)
            && ids.iter().any(|&id| variables[id].tag.is_some())
        {
            return Some(context.distinct_queries());
        }
        let by_noun = subjects.iter().all(|own| own.starts_with('#')) && !in_declaration;
        let all_repeated = ids.iter().all(|&id| variables[id].repeated);
        let are_side_by_side = ids.iter().all(|&id| {
            !variables[id].repeated
                || in_declaration && variables[id].group == variables[ids[0]].group
        });
        match ids[..] {
            [id] if of_text
                && pattern!(r"\b(?:each|every) <STRINGS> (?:does not contain|has no)")
                    .is_match(self.text) =>
            {
                Some(vec![Fact::Rule(vec![format!(
                    "{} is distinct{}",
                    context.name(id),
                    context.in_each_string(id)
                )])])
            }
            [id] if all_repeated || context.is_text[id] => {
                Some(vec![context.distinct(&[id], false)])
            }
            [_, _, ..] if by_noun && all_repeated => self.distinct_lines(phrase, &ids),
            [_, _, ..] if are_side_by_side => {
                let names: Vec<_> = ids.iter().map(|&id| context.name(id).to_owned()).collect();
                let differ = |(a, b)| Fact::Rule(vec![format!("{a} != {b}")]);
                Some(pairs(&names).map(differ).collect())
            }
            // "$u_i$ and $v_i$ are distinct" speaks of each line, unless all the values are listed.
            [a, b]
                if variables[a].group == variables[b].group
                    && !pattern!(r"\.\.\.|\ball\b").is_match(self.text) =>
            {
                Some(vec![Fact::Rule(vec![format!(
                    "{} != {}",
                    context.name(a),
                    context.name(b)
                )])])
            }
            [_, _, ..]
                if !by_noun && pattern!(r"\b(?:pairs|points|<CELLS>)\b").is_match(self.text) =>
            {
                Some(vec![context.distinct(&ids, false)])
            }
            // "The arrays $a$ and $b$ are different" says far less.
            [_, _, ..] if !by_noun && pattern!(r"_|\ball\b").is_match(self.text) => {
                context.pooled(&ids)
            }
            _ => None,
        }
    }

    /// A noun stands for the `latest` lists, unless it is the noun of earlier ones, or of those too.
    fn of_earlier_lists(&self, at: usize, latest: &[Id]) -> Option<Option<Vec<Fact>>> {
        let context = self.context;
        let noun = pattern!(r"\ball (?:the |given )*([a-z]+) are (?:pairwise )?$")
            .captures(&self.text[..at])?;
        let mut lists = context.called(&noun[1], &context.known());
        lists.retain(|&id| context.shape.variables[id].repeated);
        let group = |id: &Id| context.shape.variables[*id].group;
        (!lists.iter().all(|id| latest.contains(id))).then(|| match lists[..] {
            [id] => Some(vec![context.distinct(&[id], false)]),
            [a, b] if group(&a) == group(&b) => Some(vec![context.distinct(&lists, false)]),
            [_, _] => context.pooled(&lists),
            _ => None,
        })
    }

    /// "The start and the finish are different cells", where the input has two points and no list of them.
    fn two_places(&self) -> Option<Fact> {
        let (context, variables) = (self.context, &self.context.shape.variables);
        pattern!(r"\b(?:points|positions?|locations?|fields?|<CELLS>)\b").find(self.text)?;
        (!pattern!(r"\b(?:rows?|columns?|lines?|diagonals?|colou?rs?)\b").is_match(self.text))
            .then_some(())?;
        let is_point = |&&[a, b]: &&[Id; 2]| {
            let [a, b] = [a, b].map(|id| context.name(id).to_lowercase());
            a != b && (a.replace('x', "y") == b || a.replace('r', "c") == b)
        };
        let known = context.known();
        let points = Vec::from_iter(known.array_windows().filter(is_point));
        let [&[a, b], &[c, d]] = points[..] else {
            return None;
        };
        let has_list = known
            .iter()
            .any(|&id| variables[id].repeated && !context.is_text[id]);
        let [a, b, c, d] = [a, b, c, d].map(|id| context.name(id));
        (!has_list).then(|| Fact::Rule(vec![format!("({a}, {b}) != ({c}, {d})")]))
    }

    /// "No tree is at the point $(0, 0)$".
    pub fn not_at(&self, phrase: &Captures) -> Option<Vec<Fact>> {
        let point = phrase
            .iter()
            .skip(1)
            .flatten()
            .next()?
            .as_str()
            .trim_matches('$');
        let subjects = self.subjects(0, Wants::Many);
        let [x, y, ..] = &subjects[..] else {
            return None;
        };
        let formula = format!("({x},{y})!={}", point.replace(';', ","));
        relations::facts(&formula, self.context).filter(|_| x.starts_with('#'))
    }

    /// "$(x_i, y_i)$ are distinct", or "$(a, b)$ and $(c, d)$ are different".
    fn distinct_tuples(&self, tuples: &[String]) -> Option<Vec<Fact>> {
        let context = self.context;
        if tuples.len() > 1 && !self.text.contains("...") {
            let differ = |(a, b)| relations::facts(&format!("{a}!={b}"), context);
            return Some(
                pairs(tuples)
                    .map(differ)
                    .collect::<Option<Vec<_>>>()?
                    .concat(),
            );
        }
        let ids: Option<Vec<_>> = names(&tuples[0])
            .iter()
            .map(|name| context.owners(name).first().copied())
            .collect();
        Some(vec![context.distinct(&ids?, false)])
    }

    /// A noun stands for one of the values `ids` of a line, or for all that the line describes.
    fn distinct_lines(&self, phrase: &Captures, ids: &[Id]) -> Option<Vec<Fact>> {
        let context = self.context;
        let after = pattern!(r"^ ([a-z]+)").captures(&self.text[phrase.get_match().end()..]);
        let property = phrase.name("what").or(after.and_then(|found| found.get(1)));
        // These words pool the values of a line, or of several lists.
        let pools = pattern!(
            r"\b(?:numbers|integers|values|elements|indices|end ?points|ends|borders|results)\b|\$[^$]*\+"
        );
        let is_place = pattern!(
            r"^(?:points?|pairs?|positions?|locations?|places?|coordinates?|<CELLS>|from|in|and)$"
        );
        if let Some(things) =
            pattern!(r"\b(?:indices|numbers|values) of (?:the |all )*([a-z]+)").captures(self.text)
            && let Some(id) = context.by_noun(&things[1], ids)
        {
            return Some(vec![context.distinct(&[id], false)]);
        }
        if pools.is_match(self.text) {
            let layout = &context.shape.layout;
            if let [count, row] = *ids
                && layout.is_count(count, &layout.items)
            {
                return Some(vec![context.distinct(&[row], false)]);
            }
            let is_whole = ids.len() == 2
                && !pattern!(r"\+|\b(?:results|points|pairs)\b").is_match(
                    &self
                        .text
                        .replace("end points", "")
                        .replace("in the pairs", ""),
                );
            return context.pooled(ids).filter(|_| is_whole);
        }
        let at_places = property.is_some_and(|noun| is_place.is_match(noun.as_str()));
        if let Some(property) = property.filter(|_| !at_places) {
            let id = context.by_noun(property.as_str(), ids)?;
            return Some(vec![context.distinct(&[id], false)]);
        }
        if let [id] = context.lists_of(self.head_noun())[..]
            && ids.contains(&id)
            && !is_place.is_match(self.head_noun())
        {
            return Some(vec![context.distinct(&[id], false)]);
        }
        // Where the first values differ, so do the lines. A letter before a point is only its kind.
        let ids = &ids[usize::from(context.is_text[ids[0]] && ids.len() > 2 && at_places)..];
        let base = |at: usize| context.shape.variables[ids[at]].written.base.to_lowercase();
        let is_pair = ["xy", "yx", "uv", "ab", "lr", "rc", ""].contains(&&(base(0) + &base(1))[..])
            && context.is_text[ids[0]] == context.is_text[ids[1]];
        let is_whole =
            pattern!(r"\b(?:points|pairs?|triples|tuples|vectors)\b").is_match(self.text);
        let width = if is_whole && (ids.len() == 2 || context.called("coordinates", ids) == ids) {
            ids.len()
        } else {
            1 + usize::from(is_pair)
        };
        Some(vec![context.distinct(&ids[..width], false)])
    }
}

fn pairs(all: &[String]) -> impl Iterator<Item = (&String, &String)> {
    let with_later = |(at, a): (usize, _)| all[at + 1..].iter().map(move |b| (a, b));
    all.iter().enumerate().flat_map(with_later)
}
