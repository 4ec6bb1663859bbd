//! Facts as lines of a spec.

use super::facts::{Context, Fact};
use super::graphs::{edge_lists, parent_rules};
use super::said::Said;
use crate::spec::draft::{Id, Rules};
use crate::spec::statement::pattern::pattern;

pub struct Builder<'a> {
    pub context: &'a Context<'a>,
    pub rules: Rules<'a>,
}

impl Builder<'_> {
    pub fn apply(&mut self, said: &mut [Said]) {
        let mut graph: Vec<&str> = Vec::new();
        for own in said.iter_mut() {
            for fact in &own.facts {
                let holds = match fact {
                    Fact::Rule(lines) => {
                        self.rules.add_first(lines)
                            || self.compares_a_letter(&lines[0])
                            || self.measures_words(&lines[0])
                            || self.spares_diagonal(&lines[0])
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

    /// Adds the facts that build on bounds or on a graph, once those are all there.
    pub fn apply_last(&mut self, said: &mut [Said]) {
        for own in said.iter_mut().filter(|own| own.binds) {
            for fact in &own.facts {
                own.unread |= !match fact {
                    Fact::Degree(most) => self.add_degree(most),
                    Fact::EachValue(id, often) => self.add_for_each_value(*id, often),
                    _ => true,
                };
            }
        }
    }

    fn add_degree(&mut self, most: &str) -> bool {
        let is_graph = |line: &&String| pattern!(r" (?:graph|tree|forest) on \S+$").is_match(line);
        let mut graphs = Vec::from_iter(self.rules.lines.iter().filter(is_graph).cloned());
        let lists = edge_lists(self.context.shape, self.context.is_text);
        graphs.extend(
            lists
                .iter()
                .take(1)
                .flat_map(|edges| edges.rules(&[], false)),
        );
        let bounded = graphs.into_iter().find(|graph| {
            self.rules
                .add(&format!("{graph} with degree at most {most}"))
        });
        self.rules
            .lines
            .retain(|line| Some(line) != bounded.as_ref());
        bounded.is_some()
    }

    /// The range is that of the list's own bounds, where 0 stands for none.
    fn add_for_each_value(&mut self, id: Id, often: &str) -> bool {
        let name = self.context.name(id);
        let range = pattern!(r"^[01] <= (\w+) <= ([^ ,]+)$");
        let mut ranges = self
            .rules
            .lines
            .iter()
            .filter_map(|line| range.captures(line));
        let high = ranges
            .find(|found| found[1] == *name)
            .map(|found| found[2].to_owned());
        self.rules.add(&match high {
            _ if often.starts_with("at most") => format!("{name} has each value {often}"),
            Some(high) => format!("{name} has each of 1..{high} {often}"),
            None => return false,
        })
    }

    /// In `s_1 = 0` the digit is a letter, if `s` is a string.
    fn compares_a_letter(&mut self, line: &str) -> bool {
        let found = pattern!(r"^(\w+_\S+ !?=) (\d)$").captures(line);
        found.is_some_and(|found| self.rules.add(&format!("{} \"{}\"", &found[1], &found[2])))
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

    /// The bounds of a matrix may be meant only beside its diagonal of zeros.
    fn spares_diagonal(&mut self, line: &str) -> bool {
        let Some(found) = pattern!(r"^1 <= (\w+) (<=? [^ ,]+)$").captures(line) else {
            return false;
        };
        let (name, high) = (&found[1], &found[2]);
        let prose = self.context.prose;
        let mut sentences = prose.input.iter().chain(&prose.constraints);
        sentences.any(|own| pattern!(r"i!=j|_\{i,?i\}|diagonal").is_match(&own.text))
            && self.rules.add(&format!("{name}_{{i,i}} = 0"))
            && self
                .rules
                .add(&format!("if i != j then 1 <= {name}_{{i,j}}"))
            && self.rules.add(&format!("0 <= {name} {high}"))
    }

    pub fn add_options(&mut self, id: Id, options: &[String]) -> bool {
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
        let both_ways = pattern!(r"\b(?:undirected|non-directed|non-oriented|bidirectional)\b");
        let directed = directed && !self.statement_says(both_ways);
        let word = match word {
            "strongly connected" | "rooted" if !directed => "connected",
            word => word,
        };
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
        // Of a graph with arrows, "connected" may mean any of three things.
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
            // The ends lie in different sets, or their order counts.
            if word == "unrepeated" && (directed || self.statement_says(pattern!(r"\bbipartite\b")))
            {
                return self
                    .rules
                    .add(&format!("{} is distinct", edges.pair(false)));
            }
        }
        false
    }

    pub fn statement_says(&self, words: &regex::Regex) -> bool {
        self.context
            .prose
            .story
            .iter()
            .chain(&self.context.prose.input)
            .any(|own| words.is_match(&own.text))
    }
}
