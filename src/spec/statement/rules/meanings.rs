//! A phrase as facts, once it is known what the phrase speaks of.

use regex::Captures;

use super::clauses::ordinal;
use super::facts::{Fact, Place};
use super::phrases::Meaning;
use super::relations;
use super::subjects::{Speech, Wants};
use crate::spec::draft::{Id, Item};
use crate::spec::quote;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{Name, formulas, names};

impl Speech<'_> {
    /// `explains` is set within the words that explain a value, where a phrase seldom constrains it.
    pub fn facts(&self, phrase: &Captures, meaning: Meaning, explains: bool) -> Option<Vec<Fact>> {
        let context = self.context;
        let (at, end) = (phrase.get_match().start(), phrase.get_match().end());
        let filled = |template: &str| {
            let mut text = String::new();
            phrase.expand(template, &mut text);
            text
        };
        let each = |wants: Wants, fact: &dyn Fn(Id) -> Fact| {
            let ids = self.ids(&self.subjects(at, wants));
            (!ids.is_empty()).then(|| ids.into_iter().map(fact).collect())
        };
        match meaning {
            Meaning::Nothing => Some(Vec::new()),
            Meaning::Graph(_) if explains => Some(Vec::new()),
            Meaning::Graph(word) => Some(vec![Fact::Graph(word)]),
            Meaning::Formula(_) | Meaning::Property(&["is even" | "is odd" | "is prime"])
                if explains && !self.text[..at].contains("where") =>
            {
                Some(Vec::new())
            }
            Meaning::Formula(template) => {
                self.compare(&filled(template), &self.subjects(at, Wants::Number), false)
            }
            Meaning::Length(_)
                if phrase.name("if_lengths").is_some() && !self.text.contains("length") =>
            {
                None
            }
            Meaning::Length(template) => self.length(&filled(template), at),
            // "The $i$-th of them is $a_i$" only names it.
            Meaning::Bound("@=$1")
                if context.place != Place::Constraints
                    && Name::parse(&phrase[1]).is_some_and(|name| !name.subscript.is_empty()) =>
            {
                Some(Vec::new())
            }
            Meaning::Bound(template) => {
                let of_length = pattern!(r"\b(?:lengths?|size|long)\b").is_match(self.text)
                    || pattern!(r"^ (?:[a-z]+ ){0,4}<LETTERS>\b").is_match(&self.text[end..]);
                if let Some(facts) = of_length
                    .then(|| self.length(&filled(template), at))
                    .flatten()
                {
                    return Some(facts);
                }
                let mut subjects = self.subjects(at, Wants::Number);
                // "Positive" beside `1 <= n` adds nothing.
                let adds_nothing = explains
                    || (phrase.len() == 1
                        && !self.is_aside
                        && context.declarations().next().is_some());
                subjects.retain(|own| {
                    !adds_nothing
                        || self
                            .ids(std::slice::from_ref(own))
                            .iter()
                            .any(|&id| !context.is_bounded[id])
                });
                if subjects.is_empty() && (adds_nothing || phrase.len() == 1) {
                    return Some(Vec::new());
                }
                self.compare(&filled(template), &subjects, false)
            }
            Meaning::Property(words) => {
                let wants = if words[0].contains("creasing") {
                    Wants::Many
                } else {
                    Wants::Any
                };
                let scope = |id| {
                    if wants == Wants::Many {
                        context.in_each_line(id)
                    } else {
                        ""
                    }
                };
                each(wants, &|id| {
                    Fact::Rule(
                        words
                            .iter()
                            .map(|own| format!("{} {}{}", context.name(id), filled(own), scope(id)))
                            .collect(),
                    )
                })
            }
            Meaning::Permutation => {
                let subjects = self.subjects(at, Wants::Many);
                let subjects: Vec<_> = subjects
                    .iter()
                    .map(|own| {
                        names(own)
                            .first()
                            .filter(|_| own.contains("..."))
                            .map_or(own.clone(), |name| name.base.clone())
                    })
                    .collect();
                let rows: Vec<_> = self
                    .ids(&subjects)
                    .into_iter()
                    .filter(|&id| context.shape.variables[id].repeated)
                    .collect();
                let rule = |id| {
                    let from_zero = context
                        .shape
                        .sizes()
                        .into_iter()
                        .map(|size| format!(" of 0..{}-1", context.name(size)));
                    let line = |of| {
                        format!(
                            "{} is a permutation{of}{}",
                            context.name(id),
                            context.in_each_line(id)
                        )
                    };
                    Fact::Rule(
                        [String::new()]
                            .into_iter()
                            .chain(from_zero)
                            .map(line)
                            .collect(),
                    )
                };
                (!rows.is_empty()).then(|| rows.into_iter().map(rule).collect())
            }
            Meaning::Distinct
                if (explains
                    || context.declarations().next().is_some()
                        && !self.is_aside
                        && context.declarations().all(|own| !own.place.contains(&at)))
                    && !pattern!(r"\b(?:are|all) +$").is_match(&self.text[..at]) =>
            {
                Some(Vec::new())
            }
            Meaning::Distinct => self.distinct(at),
            Meaning::Letters(class) => {
                // In "lowercase letters `a` and `b`" only the list counts.
                let narrowed = pattern!(
                    r"^[a-z ]*?<LETTERS>[a-z ]*?:? (?:`|between |\$\d)|^:? (?:`|between |\$\d)"
                )
                .find(&self.text[end..]);
                if phrase.len() == 1
                    && narrowed.is_some_and(|words| {
                        !pattern!(r"\b(?:and|or|length|has)\b").is_match(words.as_str())
                    })
                {
                    return Some(Vec::new());
                }
                each(Wants::Text, &|id| {
                    Fact::Options(id, letters(&filled(class)))
                })
            }
            Meaning::Options => {
                let quotes = pattern!(r"`([^`]*)`|(\d+)").captures_iter(&phrase[0]);
                let options: Vec<String> = quotes
                    .filter_map(|own| Some(own.get(1).or(own.get(2))?.as_str().into()))
                    .collect();
                let is_list =
                    options.len() > 1 && options.iter().all(|own| own.parse::<i64>().is_ok());
                let fact = |id| Fact::Options(id, options.clone());
                let named = self.last_list(&self.rest[..at], Wants::Any).is_some()
                    && is_list
                    && !self.text.contains("length");
                let wants = if named { Wants::Any } else { Wants::Text };
                each(wants, &fact).or_else(|| each(Wants::Number, &fact).filter(|_| is_list))
            }
            Meaning::Occurs(sign) => {
                let of = phrase
                    .name("of")
                    .or(phrase.name("nth"))?
                    .as_str()
                    .trim_matches(['`', '$']);
                let times = phrase.name("n").map_or(Some("1".into()), |times| {
                    context.shape.count(times.as_str())
                })?;
                if phrase[0].contains("at least $1$ ") && phrase.name("n").is_none() {
                    let tag = ordinal(of.split(' ').next()?);
                    return Some(vec![Fact::Rule(
                        [quote(&tag), tag]
                            .map(|tag| format!("count(kind, {tag}) >= 1"))
                            .into_iter()
                            .rev()
                            .collect(),
                    )]);
                }
                each(Wants::Text, &|id| {
                    Fact::Rule(vec![format!(
                        "count({}, {}) {sign} {times}",
                        context.name(id),
                        quote(of)
                    )])
                })
            }
            Meaning::Sum => self.sum(phrase),
        }
    }

    fn compare(&self, template: &str, subjects: &[String], lengths: bool) -> Option<Vec<Fact>> {
        let side = |subject: &String| match lengths {
            true if !subject.contains('|') => format!("|{subject}|"),
            _ if template.contains('%') => format!("({subject})"),
            _ => subject.clone(),
        };
        let sides: Vec<_> = subjects.iter().map(side).collect();
        let formulas = match template {
            "=" if sides.len() < 2 => return None,
            "=" => vec![sides.join("=")],
            _ => sides
                .iter()
                .map(|side| template.replace('@', side))
                .collect(),
        };
        let facts: Option<Vec<_>> = formulas
            .iter()
            .map(|formula| relations::facts(formula, self.context))
            .collect();
        facts
            .filter(|_| !subjects.is_empty())
            .map(|facts| facts.concat())
    }

    fn length(&self, template: &str, at: usize) -> Option<Vec<Fact>> {
        let strings = self.subjects(at, Wants::Text);
        let exact = template.strip_prefix("@=");
        let is_own = |name: Name| {
            self.context
                .lengths
                .iter()
                .any(|(own, id)| *own == name && self.ids(&strings) == [*id])
        };
        if strings.is_empty()
            || exact.and_then(Name::parse).is_some_and(is_own)
            || exact.is_some_and(|length| {
                length.starts_with('|')
                    && strings.len() == 1
                    && self.ids(&[length.into()]) == self.ids(&strings)
            })
        {
            // The layout has the length of a row already.
            return (exact.is_some() || template == "1<=@").then(Vec::new);
        }
        self.compare(template, &strings, true)
    }

    fn distinct(&self, at: usize) -> Option<Vec<Fact>> {
        let context = self.context;
        let subjects = self.subjects(at, Wants::Many);
        if let [tuple, others @ ..] = &subjects[..]
            && tuple.starts_with('(')
            && (others.is_empty() || self.text.contains("..."))
        {
            let ids: Option<Vec<_>> = names(tuple)
                .iter()
                .map(|name| context.owners(name).first().copied())
                .collect();
            return Some(vec![context.distinct(&ids?, false)]);
        }
        let ids = self.ids(&subjects);
        let variables = &context.shape.variables;
        let in_declaration = context.declarations().any(|own| own.place.contains(&at));
        let by_noun = subjects.iter().all(|own| own.starts_with('#')) && !in_declaration;
        let all_repeated = ids.iter().all(|&id| variables[id].repeated);
        match ids[..] {
            [id] if all_repeated || context.is_text[id] => {
                Some(vec![context.distinct(&[id], false)])
            }
            // A noun stands for a point or a pair, or else for a line's first value.
            [a, b, ..] if by_noun && all_repeated => {
                let bases = format!("{}{}", variables[a].written.base, variables[b].written.base)
                    .to_lowercase();
                let is_pair = ["xy", "yx", "uv", "ab", "lr", "rc", ""].contains(&&bases[..]);
                Some(vec![
                    context.distinct(&[a, b][..1 + usize::from(is_pair)], false),
                ])
            }
            // Values of different rows, or rows that differ from each other, are beyond a spec.
            [first, _, ..]
                if ids.iter().all(|&id| {
                    !variables[id].repeated
                        || in_declaration && variables[id].group == variables[first].group
                }) =>
            {
                let pairs = ids
                    .iter()
                    .enumerate()
                    .flat_map(|(at, a)| ids[at + 1..].iter().map(move |b| (*a, *b)));
                Some(
                    pairs
                        .map(|(a, b)| {
                            Fact::Rule(vec![format!("{} != {}", context.name(a), context.name(b))])
                        })
                        .collect(),
                )
            }
            _ => None,
        }
    }

    fn sum(&self, phrase: &Captures) -> Option<Vec<Fact>> {
        let context = self.context;
        let lists = ["of", "also"]
            .into_iter()
            .filter_map(|group| phrase.name(group));
        let mut terms: Vec<String> = lists
            .flat_map(|list| formulas(list.as_str()))
            .flat_map(|(_, list)| crate::spec::statement::text::formula::split(list, &[","]))
            .map(|(_, term)| term.into())
            .collect();
        let (items, variables) = (&context.shape.layout.items, &context.shape.variables);
        let cases = matches!(items.last(), Some(Item::Cases(..)));
        if phrase.name("lengths").is_some() {
            terms.retain(|term| {
                !self
                    .ids(std::slice::from_ref(term))
                    .iter()
                    .all(|&id| !context.is_text[id])
            });
            if terms.is_empty() {
                let mut strings: Vec<_> = context
                    .known()
                    .into_iter()
                    .filter(|&id| context.is_text[id])
                    .collect();
                if strings.iter().any(|&id| variables[id].repeated) {
                    strings.retain(|&id| variables[id].repeated);
                }
                terms = strings.iter().map(|id| format!("#{id}")).collect();
            }
            terms = vec![
                terms
                    .iter()
                    .map(|term| format!("|{term}|"))
                    .collect::<Vec<_>>()
                    .join("+"),
            ];
        }
        if terms.concat().is_empty() {
            // "The total number of elements" is the sum of the one count that there are many of.
            let counts: Vec<_> = (0..variables.len())
                .filter(|&id| context.shape.layout.is_count(id, items))
                .collect();
            let inner: Vec<_> = counts
                .iter()
                .copied()
                .filter(|&id| variables[id].repeated)
                .collect();
            let [id] = (if inner.is_empty() && cases {
                counts
            } else {
                inner
            })[..] else {
                return None;
            };
            terms = vec![format!("#{id}")];
        }
        let over_cases =
            cases && pattern!(r"\b(?:<TESTS>|input|file|queries)\b").is_match(self.text);
        let most = phrase["most"].trim_matches('$');
        let facts = terms.iter().map(|term| {
            let is_many = names(term)
                .iter()
                .flat_map(|name| context.owners(name))
                .any(|id| variables[id].repeated);
            let term = term.strip_prefix("sum ").unwrap_or(term).to_owned();
            let term = if term.contains(['+', '-']) {
                format!("({term})")
            } else {
                term.clone()
            };
            relations::facts(
                &format!(
                    "{} {term}{}{most}",
                    if over_cases && is_many {
                        "total"
                    } else {
                        "sum"
                    },
                    if phrase.name("less").is_some() {
                        "<"
                    } else {
                        "<="
                    }
                ),
                context,
            )
        });
        facts
            .collect::<Option<Vec<_>>>()
            .map(|facts| facts.concat())
    }
}

/// The characters of a class such as `a-z0`.
fn letters(class: &str) -> Vec<String> {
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
