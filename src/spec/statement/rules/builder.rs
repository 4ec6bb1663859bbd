//! Facts as lines of a spec, and bounds for what they leave open.

use super::facts::{Context, Fact};
use super::graphs::{edge_lists, parent_rules};
use super::relations;
use super::said::{Said, mentions};
use crate::spec::draft::{Column, Id, Rules};
use crate::spec::statement::Prose;
use crate::spec::statement::pattern::pattern;

pub struct Builder<'a> {
    pub context: &'a Context<'a>,
    pub columns: &'a [Column<'a>],
    pub prose: &'a Prose,
    pub rules: Rules<'a>,
}

impl Builder<'_> {
    pub fn apply(&mut self, said: &mut [Said]) {
        let mut graph: Vec<&str> = Vec::new();
        for own in said.iter_mut() {
            for fact in &own.facts {
                let holds = match fact {
                    Fact::Rule(lines) => {
                        self.rules.add_first(lines) || self.measures_words(&lines[0])
                    }
                    Fact::Options(id, options) if !self.context.is_text[*id] => {
                        self.add_options(*id, options)
                    }
                    Fact::Graph(word) => self.add_graph(&mut graph, word),
                    _ => true,
                };
                own.unread |= own.binds && !holds;
            }
        }
    }

    /// The length of one of some listed words needs no rule.
    fn measures_words(&self, line: &str) -> bool {
        let measured = pattern!(r"^(?:\d+ <= )?\|(\w+)\|(?: <?= \d+)?$").captures(line);
        measured.is_some_and(|found| {
            self.rules
                .lines
                .iter()
                .any(|own| own.starts_with(&format!("{} is \"", &found[1])))
        })
    }

    fn add_options(&mut self, id: Id, options: &[String]) -> bool {
        let numbers: Option<Vec<i64>> = options.iter().map(|own| own.parse().ok()).collect();
        let Some(mut numbers) = numbers.filter(|numbers| !numbers.is_empty()) else {
            return false;
        };
        numbers.sort_unstable();
        numbers.dedup();
        let (name, low, high) = (
            self.context.name(id),
            numbers[0],
            numbers[numbers.len() - 1],
        );
        self.rules
            .add(&match high.abs_diff(low) == numbers.len() as u64 - 1 {
                true => format!("{low} <= {name} <= {high}"),
                false => format!(
                    "{name} in {{{}}}",
                    numbers
                        .iter()
                        .map(i64::to_string)
                        .collect::<Vec<_>>()
                        .join(", ")
                ),
            })
    }

    /// Says one more `word` of the graph, in the one line that holds them all.
    fn add_graph(&mut self, words: &mut Vec<&'static str>, word: &'static str) -> bool {
        let one_way = pattern!(r"\b(?:directed|one-way|unidirectional|oriented)\b");
        let directed = self.statement_says(one_way);
        let both_ways =
            pattern!(r"\b(?:undirected|non-directed|non-oriented|bidirectional)\b|\$2\$-way");
        let directed = directed && !self.statement_says(both_ways);
        let lists = edge_lists(self.context.shape, self.context.is_text);
        let parents = parent_rules(self.context.shape)
            .filter(|_| !lists.iter().any(|edges| edges.like_a_tree));
        if let (Some(parents), "tree" | "connected") = (parents, word) {
            // Each vertex may name its parent instead.
            let ordered = self
                .rules
                .lines
                .iter()
                .any(|line| pattern!(r" < i\b| <= i(?:-1)?$").is_match(line));
            return ordered || self.rules.add_first(&parents[..1]);
        }
        // Reaching all vertices against the arrows too is more than a spec can say.
        let is_whole = !(word == "connected" && directed);
        for edges in lists {
            let earlier = edges.rules(words, directed);
            if edges.like_a_tree
                && edges
                    .rules(&["tree"], false)
                    .iter()
                    .any(|line| self.rules.lines.contains(line))
            {
                return true;
            }
            let before = self.rules.lines.clone();
            self.rules.lines.retain(|line| !earlier.contains(line));
            if self
                .rules
                .add_first(&edges.rules(&[&words[..], &[word]].concat(), directed))
            {
                words.push(word);
                return is_whole;
            }
            self.rules.lines = before;
        }
        false
    }

    /// Bounds what the sentences left open.
    pub fn bound(&mut self, said: &[Said], unread: &mut Vec<String>) {
        let (context, shape) = (self.context, self.context.shape);
        // Where `n-1` pairs make a tree in every sample, it is no accident, whatever the story calls it.
        for edges in edge_lists(shape, context.is_text)
            .iter()
            .filter(|edges| edges.like_a_tree)
        {
            if !self.columns[0].words.is_empty() {
                self.rules.add_first(&edges.rules(&["tree"], false));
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
        for id in 0..shape.variables.len() {
            self.bound_by_words(id, said);
            unread.extend(self.bound_by_samples(id));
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

    fn statement_says(&self, words: &regex::Regex) -> bool {
        self.prose
            .story
            .iter()
            .chain(&self.prose.input)
            .any(|own| words.is_match(&own.text))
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
            if !is_tied && (self.is_open(id) || self.columns[id].words.len() > 1) {
                self.tie_length(id, &measure);
            }
            return;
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
    }

    /// Keeps a value that is still open to the range that it has in the samples, and says so.
    fn bound_by_samples(&mut self, id: Id) -> Option<String> {
        self.is_open(id).then_some(())?;
        let (column, measure) = (&self.columns[id], self.measure(id));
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
        for line in [
            format!("{measure} <= {high}"),
            format!("{low} <= {measure}"),
            format!("{low} <= {measure} <= {high}"),
        ] {
            let before = self.rules.lines.len();
            if self.rules.add(&line) && !self.is_open(id) {
                return Some(format!(
                    "No bound was found for `{}`, so `{line}` is taken from the samples.",
                    self.context.name(id)
                ));
            }
            self.rules.lines.truncate(before);
        }
        None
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
            && self.rules.add_first(&parents[1..])
        {
            unread.push(
                "Each vertex may have an earlier one for its parent, as in the samples.".into(),
            );
        }
    }

    /// "`n` — the length of the string": the samples tell which number that is.
    fn tie_length(&mut self, id: Id, measure: &str) {
        let (shape, column) = (self.context.shape, &self.columns[id]);
        let of_size =
            pattern!(r"\b(?:length|size|width|columns|<LETTERS>|dimensions?|number of)\b");
        let mut sizes = column.lengths.clone();
        // A number that counts nothing else is the likelier one.
        sizes.sort_by_key(|&size| !shape.layout.is_count(size, &shape.layout.items));
        let is_case_count = |size: Id| shape.layout.case_count() == Some(size);
        let is_said = self
            .prose
            .input
            .iter()
            .chain(&self.prose.constraints)
            .any(|own| of_size.is_match(&own.text));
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
