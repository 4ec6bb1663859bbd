//! Bounds and structure that go without saying, and the samples' bounds where nothing else tells.

use std::collections::BTreeSet;

use super::builder::Builder;
use super::facts::Fact;
use super::graphs::{Edges, edge_lists, parent_rules};
use super::said::{Said, mentions};
use super::{nouns, relations, symbols};
use crate::spec::draft::Id;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::notation::is_like_before;

impl Builder<'_> {
    /// Bounds what the sentences left open.
    pub fn bound(&mut self, said: &[Said], unread: &mut Vec<String>) {
        let (context, shape) = (self.context, self.context.shape);
        // Where `n-1` pairs make a tree in every sample, it is no accident, whatever the story calls it.
        for edges in edge_lists(shape, context.is_text)
            .iter()
            .filter(|edges| edges.like_a_tree)
        {
            if !self.context.columns[0].words.is_empty() {
                self.add_tree(edges);
            }
        }
        self.add_parents(unread);
        for (id, own) in shape
            .variables
            .iter()
            .enumerate()
            .filter(|&(id, _)| context.is_text[id])
        {
            let stated = own
                .length
                .as_ref()
                .and_then(|length| relations::facts(&format!("|#{id}|={length}"), context));
            if let Some([Fact::Rule(lines)]) = stated
                .as_deref()
                .filter(|_| !context.lengths.iter().any(|own| own.1 == id))
            {
                self.rules.add_first(lines);
            }
        }
        for fact in said.iter().flat_map(|own| &own.facts) {
            if let Fact::Spare(id, line) = fact
                && self.is_open(*id)
            {
                self.rules.add(line);
            }
        }
        for id in 0..shape.variables.len() {
            self.bound_like_before(id);
            self.bound_by_words(id, said);
            unread.extend(self.bound_by_samples(id));
        }
    }

    /// If the edges have a direction, they lead away from the root in each sample, or towards it.
    fn add_tree(&mut self, edges: &Edges) {
        let plain = edges.rules(&["tree"], false);
        let oriented = pattern!(
            r"\$ is (?:the |a )?(?:parent|child) of|\bdirected (?:rooted )?(?:tree|edge)|\b(?:leads?|<EDGES>) from"
        );
        let is_oriented = self
            .context
            .prose
            .input
            .iter()
            .any(|own| oriented.is_match(&own.text));
        if is_oriented && self.rules.add_first(&edges.rooted()) {
            self.rules.lines.retain(|line| !plain.contains(line));
        } else {
            self.rules.add_first(&plain);
        }
    }

    /// What a bound on a variable speaks of: its value, or its length.
    fn measure(&self, id: Id) -> String {
        let name = self.context.name(id);
        if self.context.is_text[id] {
            format!("|{name}|")
        } else {
            name.into()
        }
    }

    fn is_open(&self, id: Id) -> bool {
        self.rules.unbounded().contains(&self.measure(id))
    }

    /// Bounds that go without saying, such as those of a permutation or of an edge's ends.
    fn bound_by_words(&mut self, id: Id, said: &[Said]) {
        let (context, name, measure) = (self.context, self.context.name(id), self.measure(id));
        if context.is_text[id] {
            let is_tied = self
                .rules
                .lines
                .iter()
                .any(|line| line.contains(&measure) && line.contains(" = "));
            if !is_tied && (self.is_open(id) || self.context.columns[id].words.len() > 1) {
                self.tie_length(id, &measure);
            }
            let may_lead = pattern!(r"\b(?:may|can) [a-z ]*leading|leading [a-z ]* allowed");
            let is_number = !context.shape.variables[id].is_text
                && context
                    .shape
                    .told_of(id, &context.prose.input)
                    .iter()
                    .any(|own| pattern!(r"\b(?:integer|number)\b").is_match(&own.text))
                && self.rules.lines.contains(&format!("{name} is [0-9]+"));
            if is_number && !self.statement_says(may_lead) {
                self.rules.add_first(&symbols::first_is_no_zero(name));
            }
            return;
        }
        // "$p$ — the prime modulus", but not "$n$ — the number of primes".
        let words = &context.descriptions[id];
        if pattern!(r"\bprime\b").is_match(words)
            && !pattern!(r"\b(?:number|count) of|how many").is_match(words)
        {
            self.rules.add(&format!("{name} is prime"));
        }
        if self.is_open(id) && mentions(id, said).len() > 1 {
            self.add_options(id, &mentions(id, said));
        }
        if self.is_open(id)
            && context.shape.variables[id].repeated
            && self.statement_says(pattern!(r"\bpermutation|\bexactly once"))
        {
            self.rules.add(&format!("{name} is a permutation"));
        }
        let as_vertex = edge_lists(context.shape, context.is_text)
            .iter()
            .find_map(|edges| edges.bounds_of(name));
        if let Some(line) =
            as_vertex.filter(|_| self.is_open(id) && self.statement_says(pattern!(r"\b<EDGES>\b")))
        {
            self.rules.add(&line);
        }
        if !self.is_open(id) {
            return;
        }
        let lines = [
            self.range_by_role(id),
            self.range_of_namesake(id),
            self.named_values(id),
        ];
        // A value with only an upper bound is a count or an amount.
        let from = [1, 0].map(|low| format!("{low} <= {name}"));
        self.add_closing(id, lines.into_iter().flatten().chain(from));
    }

    /// A line "in the same format" as an earlier one of its width has the bounds of that one.
    fn bound_like_before(&mut self, id: Id) {
        let (context, shape) = (self.context, self.context.shape);
        let told = shape.told_of(id, &context.prose.input);
        let is_like = self.is_open(id) && told.iter().any(|own| is_like_before(&own.text));
        let ids = Vec::from_iter(0..shape.variables.len());
        let lines = Vec::from_iter(
            ids.chunk_by(|&a, &b| shape.variables[a].group == shape.variables[b].group),
        );
        let Some(at) = lines
            .iter()
            .position(|line| line[0] == id)
            .filter(|_| is_like)
        else {
            return;
        };
        let kinds = |line: &[Id]| {
            Vec::from_iter(
                line.iter()
                    .map(|&id| (shape.variables[id].repeated, context.is_text[id])),
            )
        };
        let Some(earlier) = lines[..at]
            .iter()
            .rfind(|line| kinds(line) == kinds(lines[at]))
        else {
            return;
        };
        let rename = |word: &regex::Captures| {
            let nth = earlier
                .iter()
                .position(|&own| context.name(own) == &word[0]);
            nth.map_or(&word[0], |nth| context.name(lines[at][nth]))
                .to_owned()
        };
        let renamed = |line: &String| {
            pattern!("[A-Za-z][A-Za-z0-9]*")
                .replace_all(line, rename)
                .into_owned()
        };
        let mut own = self.rules.lines.clone();
        own.retain(|line| renamed(line) != *line && !line.contains(['[', '"']));
        // Whether an order or the like is part of the format is not clear.
        if own.iter().all(|line| line.contains('<')) {
            own.iter()
                .for_each(|line| _ = self.rules.add(&renamed(line)));
        }
    }

    /// Adds the first of `lines` that leaves the variable bounded, and gives it.
    fn add_closing(&mut self, id: Id, lines: impl IntoIterator<Item = String>) -> Option<String> {
        lines.into_iter().find(|line| {
            let before = self.rules.lines.len();
            let closes = self.rules.add(line) && !self.is_open(id);
            if !closes {
                self.rules.lines.truncate(before);
            }
            closes
        })
    }

    /// Two kinds of query may hold an `x` whose range is given once.
    fn range_of_namesake(&self, id: Id) -> Option<String> {
        let (context, variables) = (self.context, &self.context.shape.variables);
        let is_namesake = |&other: &Id| {
            variables[other].tag.is_some() && variables[other].written == variables[id].written
        };
        let other = (0..id)
            .find(is_namesake)
            .filter(|_| variables[id].tag.is_some())?;
        let middle = |id| format!(" <= {} <", context.name(id));
        let line = self
            .rules
            .lines
            .iter()
            .find(|line| line.contains(&middle(other)) && line.matches('<').count() == 2)?;
        Some(line.replace(&middle(other), &middle(id)))
    }

    /// A flag has the few values that the samples show, if the words about it name each.
    fn named_values(&self, id: Id) -> Option<String> {
        let context = self.context;
        let seen = BTreeSet::from_iter(context.columns[id].integers()?);
        let told = context.shape.told_of(id, &context.prose.input);
        let is_named = |value: &i128| {
            let forms = [
                format!("${value}$"),
                format!("={value}$"),
                format!("`{value}`"),
            ];
            told.iter()
                .any(|own| forms.iter().any(|form| own.text.contains(form)))
        };
        let values: Vec<_> = seen.iter().map(i128::to_string).collect();
        ((2..=4).contains(&seen.len()) && seen.iter().all(is_named))
            .then(|| format!("{} in {{{}}}", context.name(id), values.join(", ")))
    }

    /// The range of a digit, of the number of cases, or of an index.
    fn range_by_role(&self, id: Id) -> Option<String> {
        let (context, name) = (self.context, self.context.name(id));
        let layout = &context.shape.layout;
        if context.shape.variables[id].is_digits {
            return Some(format!("0 <= {name} <= 9"));
        }
        if layout.case_count() == Some(id) && !context.is_bounded[id] {
            // Each case adds to a sum over the file.
            let sum = pattern!(r"^(?:sum|total) (\S+) <= (\d[\d^*]*)$");
            let found = self
                .rules
                .lines
                .iter()
                .find_map(|line| sum.captures(line))?;
            return Some(format!("1 <= {name} <= {}", &found[2]));
        }
        // "The indices of the towns", where `n` is "the number of towns".
        let things = pattern!(r"\b(?:indices|indexes|index|ids|numbers) of (?:the )?([a-z]+)")
            .captures(&context.descriptions[id])?;
        let counts_them = |&size: &Id| {
            let written = format!("${}$", context.shape.variables[size].written.base);
            let in_story = context
                .prose
                .story
                .iter()
                .flat_map(|own| own.text.split(&written).skip(1));
            let in_story = in_story.filter_map(|after| pattern!("^ ([a-z]+)").captures(after));
            let explained = pattern!(r"\bnumber of ([a-z]+)").captures(&context.descriptions[size]);
            let mut counted = explained.into_iter().chain(in_story);
            !context.shape.variables[size].repeated
                && counted.any(|counted| nouns::speaks_of(&counted[1], &things[1]))
        };
        let size = (0..id).find(counts_them)?;
        let from_zero = self.statement_says(pattern!(r"\b(?:numbered|indexed)[a-z ]* \$0"));
        (!from_zero).then(|| format!("1 <= {name} <= {}", context.name(size)))
    }

    /// Keeps a value that is still open to the range that it has in the samples, and says so.
    fn bound_by_samples(&mut self, id: Id) -> Option<String> {
        self.is_open(id).then_some(())?;
        let (column, measure) = (&self.context.columns[id], self.measure(id));
        let mut values: Vec<String> = match self.context.is_text[id] {
            true => column
                .words
                .iter()
                .map(|word| word.len().to_string())
                .collect(),
            false => column.words.iter().map(|&word| word.into()).collect(),
        };
        let exactly = |value: &String| value.parse::<i128>().ok();
        let roughly = |value: &String| value.parse().unwrap_or(0.0);
        values.sort_by(|a, b| {
            f64::total_cmp(&roughly(a), &roughly(b)).then(exactly(a).cmp(&exactly(b)))
        });
        let (low, high) = (
            values.first().map_or("1", String::as_str),
            values.last().map_or("10", String::as_str),
        );
        let lines = [
            format!("{measure} <= {high}"),
            format!("{low} <= {measure}"),
            format!("{low} <= {measure} <= {high}"),
        ];
        let line = self.add_closing(id, lines)?;
        Some(format!(
            "No bound was found for `{}`, so `{line}` is taken from the samples.",
            self.context.name(id)
        ))
    }

    /// A statement that speaks of a tree may give each vertex's parent, and never say that they form one.
    fn add_parents(&mut self, unread: &mut Vec<String>) {
        let of_tree = self.statement_says(pattern!(r"\btree\b"));
        let is_said = self
            .rules
            .lines
            .iter()
            .any(|line| pattern!(r"tree|<=? i\b").is_match(line));
        if of_tree
            && !is_said
            && let Some(parents) = parent_rules(self.context.shape)
            && !self.rules.add_first(&parents[..1])
        {
            let doubt = match self.rules.add_first(&parents[1..]) {
                true => "Each vertex may have an earlier one for its parent, as in the samples.",
                false => "The input describes a tree.",
            };
            unread.push(doubt.into());
        }
    }

    /// "`n` — the length of the string": the samples tell which number that is.
    fn tie_length(&mut self, id: Id, measure: &str) {
        let (shape, column) = (self.context.shape, &self.context.columns[id]);
        let of_size =
            pattern!(r"\b(?:length|size|width|columns|<LETTERS>|dimensions?|number of)\b");
        let mut sizes = column.lengths.clone();
        // A number that counts nothing else is the likelier one.
        sizes.sort_by_key(|&size| !shape.layout.is_count(size, &shape.layout.items));
        // Lengths that are added up are free, however square the samples look.
        if self
            .rules
            .lines
            .iter()
            .any(|line| line.starts_with(&format!("sum {measure}")))
        {
            sizes.retain(|&size| !shape.layout.is_count(size, &shape.layout.items));
        }
        let is_case_count = |size: Id| shape.layout.case_count() == Some(size);
        let is_said = self
            .context
            .prose
            .input
            .iter()
            .chain(&self.context.prose.constraints)
            .any(|own| of_size.is_match(&own.text))
            || self.statement_says(pattern!(r"\bgrid\b"));
        match sizes
            .last()
            .filter(|&&size| is_said && !is_case_count(size))
        {
            Some(&size) => self
                .rules
                .add(&format!("{measure} = {}", self.context.name(size))),
            None if column.words.iter().all(|word| word.len() == 1)
                && !self.rules.lines.iter().any(|line| line.contains(measure)) =>
            {
                self.rules.add(&format!("{measure} = 1"))
            }
            None => false,
        };
    }
}
