//! A statement's comparisons as lines of a spec.

use super::facts::{Context, Fact};
use crate::spec::draft::Id;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{Chain, Name, chains, entries, names, split};

/// What `formula` says, or `None` if it cannot be read.
pub fn facts(formula: &str, context: &Context) -> Option<Vec<Fact>> {
    let all: Option<Vec<_>> = chains(formula)
        .into_iter()
        .map(|chain| context.chain(chain))
        .collect();
    Some(all?.concat())
}

/// Whether it only says what an index runs over, as `1<=i<=n` and `i!=j` do.
pub fn is_quantifier(formula: &str, context: &Context) -> bool {
    chains(formula)
        .iter()
        .all(|chain| context.quantifies(chain))
}

fn rule(text: String) -> Fact {
    Fact::Rule(vec![text])
}

impl Context<'_> {
    pub fn is_free_letter(&self, name: &Name) -> bool {
        name.base.len() == 1
            && name.subscript.is_empty()
            && self
                .shape
                .lookup(name)
                .iter()
                .all(|id| !self.known().contains(id))
            && self.measured_by(name).is_none()
    }

    /// The string whose length is `name`, as in "a string of length $n$" where the input holds no `n`.
    pub fn measured_by(&self, name: &Name) -> Option<Id> {
        self.lengths
            .iter()
            .find(|(length, _)| length == name)
            .map(|&(_, id)| id)
    }

    /// Whether a name means every element, whichever free letters index it: `a_v` or `a_{i_1,j_1}`.
    pub fn means_all(&self, name: &Name) -> bool {
        let is_free = |letter: char| {
            let is_elsewhere = |id: &Id| {
                self.shape.variables[*id].repeated
                    && self.declarations().next().is_some()
                    && self.declarations().all(|own| !own.ids.contains(id))
            };
            let name = Name::new(&letter.to_string(), "");
            self.shape.lookup(&name).iter().all(is_elsewhere)
        };
        let indices = pattern!(r"_\d|[,']").replace_all(&name.subscript, "");
        name.is_general()
            || (self.shape.lookup(name).is_empty()
                && indices != "ii"
                && indices
                    .chars()
                    .all(|c| c.is_ascii_alphabetic() && is_free(c)))
    }

    fn quantifies(&self, chain: &Chain) -> bool {
        let is_index = |entry: &String| {
            Name::parse(entry).is_some_and(|name| name.is_index() && self.is_free_letter(&name))
        };
        let is_single = |name: &Name| {
            self.shape
                .owners(name)
                .iter()
                .all(|&id| !self.shape.variables[id].repeated)
        };
        match &chain[..] {
            [(_, only)] => only.iter().all(is_index),
            [(_, a), ("!=", b)]
                if a.iter()
                    .chain(b)
                    .flat_map(|entry| names(entry))
                    .all(|name| {
                        self.is_free_letter(&name)
                            || self.owners(&name).is_empty() && name.base.len() <= 2
                    }) =>
            {
                true
            }
            [(_, a), (_, b)] => {
                a.iter().chain(b).any(is_index)
                    && a.iter()
                        .chain(b)
                        .flat_map(|entry| names(entry))
                        .all(|name| is_single(&name))
            }
            [_, middle @ .., _] => middle.iter().all(|(_, list)| list.iter().all(is_index)),
            [] => true,
        }
    }

    fn chain(&self, mut chain: Chain) -> Option<Vec<Fact>> {
        let defines = matches!(&chain[..], [_, ("=", list)] if list.concat().contains("..."));
        let of_tag = chain
            .iter()
            .flat_map(|(_, list)| list)
            .flat_map(|entry| names(entry))
            .collect::<Vec<_>>();
        let of_tag = !of_tag.is_empty()
            && of_tag
                .iter()
                .all(|name| Some(&name.base) == self.shape.tag_name.as_ref());
        if let Some(facts) = self.long_numbers(&chain) {
            return Some(facts);
        }
        if self.quantifies(&chain) || defines || of_tag {
            return Some(Vec::new());
        }
        if let [(_, a), (sign @ ("!=" | "∈"), b)] = &chain[..]
            && let Some(facts) = if *sign == "∈" {
                self.one_of(a, &b.concat())
            } else {
                self.differ(&a.join(","), &b.join(","))
            }
        {
            return Some(facts);
        }
        // `a_i < a_j` can only be meant for `i < j`.
        if let [(_, a), (sign, b)] = &chain[..]
            && let (Some(a), Some(b)) = (Name::parse(&a.concat()), Name::parse(&b.concat()))
            && (a.base == b.base && a.subscript == "i" && b.subscript == "j")
            && sign.starts_with(['<', '>'])
        {
            return facts(&format!("{0}_i{sign}{0}_{{i+1}}", a.base), self);
        }
        let mut facts = Vec::new();
        // `... < a_n = x` fixes the last, and bounds the rest.
        if let [.., (before, _), ("=", _)] = chain[..]
            && chain.len() > 3
            && before.starts_with('<')
        {
            let last = chain.len() - 1;
            facts.extend(self.chain(vec![("", chain[last - 1].1.clone()), chain[last].clone()])?);
            chain[last].0 = "<=";
        }
        // `1 = a_1 < a_2 < ...` fixes the first, and bounds the rest.
        if chain.len() > 3 && chain[1].0 == "=" && chain[2].0.starts_with(['<', '>']) {
            facts.extend(self.chain(chain[..2].to_vec())?);
            chain[1].0 = if chain[2].0.starts_with('<') {
                "<="
            } else {
                ">="
            };
        }
        facts.extend(self.take_order(&mut chain));
        for (_, list) in &mut chain {
            *list = self.without_dots(list);
        }
        if let [(_, low), ("<=", subject), ("<=", high)] = &chain[..]
            && let (Ok(low @ 0..=9), Ok(high @ 0..=9)) =
                (low.concat().parse::<u8>(), high.concat().parse::<u8>())
            && let Some(name) = Name::parse(&subject.concat())
            && let [id] = self.owners(&name)[..]
            && self.is_text[id]
        {
            return Some(vec![Fact::Options(
                id,
                (low..=high).map(|digit| digit.to_string()).collect(),
            )]);
        }
        if chain.len() > 1 {
            facts.extend(self.comparison(&chain)?.into_iter().map(rule));
        } else if facts.is_empty() {
            return None;
        }
        Some(facts)
    }

    /// A number too long for a spec's arithmetic, which is then a string of digits.
    fn long_numbers(&self, chain: &Chain) -> Option<Vec<Fact>> {
        let [(_, low), (_, subjects), (_, high)] = &chain[..] else {
            return None;
        };
        let (high, low) = (high.concat(), low.concat());
        let (base, power) = high.split_once('^')?;
        let most = crate::spec::draft::evaluate(power.trim_end_matches("-1"), &|_| None)?;
        let mut sentences = self.prose.input.iter().chain(&self.prose.story);
        let mut is_binary =
            || sentences.any(|own| pattern!(r"\bbinary\b|\bbase.{1,2}2\b").is_match(&own.text));
        let (first, rest, most) = match (base, most) {
            ("10", 37..) => ("[1-9]", "[0-9]", most),
            ("2", 125..) if is_binary() => ("[1]", "[01]", most),
            // Ten bits hold any three digits.
            ("2", 125..) => ("[1-9]", "[0-9]", most / 10 * 3),
            _ => return None,
        };
        let least = match &low[..] {
            "0" | "1" => 0,
            "10" if base == "10" => 1,
            _ => return None,
        };
        let fact = |subject: &String| {
            let id = *self.owners(&Name::parse(subject)?).first()?;
            Some(Fact::Pattern(
                id,
                format!("{first}{rest}{{{least},{}}}", most - 1),
            ))
        };
        subjects.iter().map(fact).collect()
    }

    /// `a_1, ..., a_n` as `a_i`, and `a_1, a_2, a_3` too.
    pub fn without_dots(&self, list: &[String]) -> Vec<String> {
        let joined = list.join(",");
        let is_element =
            |name: &Name| self.shape.lookup(name).is_empty() && !name.subscript.is_empty();
        if !joined.contains("...")
            && names(&joined)
                .iter()
                .filter(|name| is_element(name))
                .count()
                < 3
            || joined.starts_with('(')
        {
            return list.to_vec();
        }
        let mut general = Vec::new();
        for entry in entries(&joined).into_iter().filter(|&entry| entry != "...") {
            let bare = entry.trim_matches('|');
            let entry = Name::parse(bare)
                .filter(is_element)
                .map_or(entry.into(), |name| {
                    entry.replace(bare, &(name.base + "_i"))
                });
            if !general.contains(&entry) {
                general.push(entry);
            }
        }
        general
    }

    /// Takes `a_1 < a_2 < ... < a_n` out of a chain, and leaves `a_i` there.
    fn take_order(&self, chain: &mut Chain) -> Option<Fact> {
        let dots = chain
            .iter()
            .position(|(_, list)| list.len() == 1 && list[0].contains("..."))?;
        let near = |at: usize| names(&chain[at].1.concat()).into_iter().next();
        let base = near(dots).or_else(|| near(dots.checked_sub(1)?))?.base;
        let is_part = |at: usize| {
            at == dots
                || near(at).is_some_and(|name| name.base == base && !name.subscript.is_empty())
        };
        let (first, last) = (
            (0..chain.len()).find(|&at| is_part(at))?,
            (0..chain.len()).rfind(|&at| is_part(at))?,
        );
        let order = match chain.get(first + 1)?.0 {
            "<" => "increasing",
            "<=" => "non-decreasing",
            ">" => "decreasing",
            ">=" => "non-increasing",
            _ => return None,
        };
        let id = *self.owners(&Name::new(&base, "i")).last()?;
        // Only the ends are compared with what stands beside them, so equality there says nothing of the rest.
        let signs = chain[1..]
            .iter()
            .all(|(sign, _)| sign.starts_with(['<', '>']));
        (signs && self.shape.variables[id].repeated).then_some(())?;
        chain.splice(first..=last, [(chain[first].0, vec![format!("#{id}")])]);
        Some(rule(format!(
            "{} is {order}{}",
            self.name(id),
            self.in_each_line(id)
        )))
    }

    /// `a_i != a_j` and `(x_i, y_i) != (x_j, y_j)`.
    fn differ(&self, a: &str, b: &str) -> Option<Vec<Fact>> {
        if let Some(first) = names(a)
            .first()
            .filter(|_| a.contains("...") && pattern!(r"^\(1,(?:2,)?\.\.\.").is_match(b))
        {
            let name = self.name(self.owners(first).pop()?);
            return Some(vec![rule(format!("count({name}_i != i) >= 1"))]);
        }
        // `a_i != b_j` speaks of all pairs.
        if let (Some(a), Some(b)) = (Name::parse(a), Name::parse(b))
            && a.base != b.base
            && [&a, &b]
                .iter()
                .all(|name| name.is_general() && name.subscript.len() == 1)
            && a.subscript != b.subscript
        {
            return Some(vec![
                self.apart(self.owners(&a).pop()?, self.owners(&b).pop()?),
            ]);
        }
        let (left, right) = (names(a), names(b));
        let pairs_up = |(a, b): (&Name, &Name)| {
            a.base == b.base && self.means_all(a) && self.means_all(b) && a.subscript != b.subscript
        };
        if left.len() == 2 && right.len() == 2 && left.iter().zip(right.iter().rev()).all(pairs_up)
        {
            return Some(vec![Fact::Graph("unrepeated")]);
        }
        (left.len() == right.len() && !left.is_empty() && left.iter().zip(&right).all(pairs_up))
            .then_some(())?;
        if a.starts_with('{') {
            return Some(vec![Fact::Graph("unrepeated")]);
        }
        let ids: Option<Vec<_>> = left
            .iter()
            .map(|name| self.owners(name).first().copied())
            .collect();
        // `c_{i,j} != c_{i,k}` stays within a line, and `c_{i,j} != c_{j,i}` is another matter.
        let (a, b) = (&left[0].subscript, &right[0].subscript);
        let within = a.len() > 1 && a.get(..1) == b.get(..1) && !a.starts_with("i_");
        (a.len() == 1 || !a.chars().eq(b.chars().rev())).then_some(())?;
        Some(vec![self.distinct(&ids?, within)])
    }

    fn one_of(&self, subjects: &[String], set: &str) -> Option<Vec<Fact>> {
        if let Some((low, high)) = set
            .strip_prefix('[')
            .and_then(|set| set.strip_suffix(']')?.split_once(','))
        {
            return facts(&format!("{low}<={}<={high}", subjects.join(",")), self);
        }
        let options: Vec<String> = split(set.strip_prefix('{')?.strip_suffix('}')?, &[","])
            .into_iter()
            .map(|(_, option)| option.into())
            .collect();
        (!set.contains("...")).then_some(())?;
        let ids: Option<Vec<_>> = subjects
            .iter()
            .map(|subject| Some(self.owners(&Name::parse(subject)?)))
            .collect();
        let ids = ids?.concat();
        (!ids.is_empty()).then(|| {
            ids.into_iter()
                .map(|id| Fact::Options(id, options.clone()))
                .collect()
        })
    }
}
