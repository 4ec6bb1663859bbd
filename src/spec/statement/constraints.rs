//! All that a statement's sentences say, checked against its samples.

use super::cues;
use super::facts::{Context, Fact, Place};
use super::graphs::{edge_lists, parent_rules};
use super::notation::Sentence;
use super::pattern::pattern;
use super::relations;
use super::variables::Shape;
use super::{Prose, story, types};
use crate::spec::draft::{Column, Id, Rules};

/// The layout and constraints of a spec, and what was not understood.
pub struct Outcome {
    pub text: String,
    pub unread: Vec<String>,
}

/// A sentence and its facts. If it `binds`, each must hold for it to count as understood.
struct Said<'a> {
    sentence: &'a Sentence,
    facts: Vec<Fact>,
    unread: bool,
    binds: bool,
}

pub fn read(prose: &Prose, shape: &Shape, columns: &[Column], samples: &[&str]) -> Option<Outcome> {
    let binding: Vec<_> = prose.input.iter().chain(&prose.constraints).collect();
    let is_text = types::texts(shape, columns, &binding);
    let nouns: Vec<_> = shape
        .sentences
        .iter()
        .map(|&at| &prose.input[at].text[..])
        .collect();
    let context = Context {
        shape,
        is_bounded: &types::bounded(shape, &binding),
        lengths: &types::lengths(shape, &is_text, &prose.input, &binding),
        is_text: &is_text,
        nouns: &nouns.join(" "),
        place: Place::Constraints,
        tag: None,
    };
    let mut said = gather(prose, &context);
    let mut unread = Vec::new();
    let types =
        (0..columns.len()).filter_map(|id| type_of(id, &context, &columns[id], &said, &mut unread));
    let rules = Rules::new(shape.layout.text(), types.collect(), samples)?;
    let mut builder = Builder {
        context: &context,
        columns,
        rules,
        prose,
    };
    builder.apply(&mut said);
    builder.bound(&said, &mut unread);
    let mut hinted: Vec<_> = said
        .iter()
        .filter(|own| own.unread)
        .map(|own| Said {
            facts: story::hints(&own.sentence.text, &context),
            binds: false,
            ..*own
        })
        .collect();
    builder.apply(&mut hinted);
    types::fold_lengths(&mut builder.rules.lines);
    let mut sentences: Vec<_> = said
        .iter()
        .filter(|own| own.unread)
        .map(|own| format!("{}.", own.sentence.shown.trim_end_matches([':', ' '])))
        .collect();
    let mut seen = std::collections::HashSet::new();
    sentences.retain(|sentence| seen.insert(sentence.clone()));
    Some(Outcome {
        text: builder.rules.text(),
        unread: [sentences, unread].concat(),
    })
}

fn gather<'a>(prose: &'a Prose, context: &Context) -> Vec<Said<'a>> {
    let read = |sentence: &'a Sentence, place| {
        let reading = Context {
            place,
            ..context.clone()
        }
        .read(&sentence.text);
        Said {
            sentence,
            facts: reading.facts,
            unread: reading.unread,
            binds: true,
        }
    };
    let mut said: Vec<_> = prose
        .input
        .iter()
        .enumerate()
        .map(|(at, own)| read(own, Place::Input(at)))
        .collect();
    // A drawn line says nothing but the layout.
    said.retain(|own| !super::picture::is_drawn(own.sentence));
    said.extend(
        prose
            .constraints
            .iter()
            .map(|own| read(own, Place::Constraints)),
    );
    for sentence in prose.story.iter().chain(&prose.output) {
        if cues::promises_in_story(&sentence.text) {
            said.push(read(sentence, Place::Constraints));
        }
    }
    // "In other words, ..." adds nothing to a sentence that was read.
    for at in 1..said.len() {
        let was_read = !said[at - 1].unread && !said[at - 1].facts.is_empty();
        if was_read
            && said[at].unread
            && cues::restatement(said[at].sentence.text.trim_start_matches('(')) == Some(0)
        {
            (said[at].unread, said[at].binds) = (false, false);
        }
    }
    let in_passing = |sentence: &'a Sentence| Said {
        sentence,
        facts: story::facts(&sentence.text, context),
        unread: false,
        binds: false,
    };
    said.extend(prose.story.iter().map(in_passing));
    said
}

/// The options that each sentence gives for a variable.
fn options(id: Id, said: &[Said]) -> Vec<Vec<String>> {
    let own = |fact: &Fact| match fact {
        Fact::Options(own, options) if *own == id => options.clone(),
        _ => Vec::new(),
    };
    said.iter()
        .map(|said| said.facts.iter().flat_map(own).collect::<Vec<_>>())
        .filter(|all| !all.is_empty())
        .collect()
}

fn mentions(id: Id, said: &[Said]) -> Vec<String> {
    let own = |fact: &Fact| match fact {
        Fact::Mentioned(own, value) if *own == id => Some(value.clone()),
        _ => None,
    };
    said.iter()
        .flat_map(|said| &said.facts)
        .filter_map(own)
        .collect()
}

fn label(id: Id, context: &Context) -> String {
    format!("`{}`", context.name(id))
}

/// The line that a string or a decimal needs.
fn type_of(
    id: Id,
    context: &Context,
    column: &Column,
    said: &[Said],
    unread: &mut Vec<String>,
) -> Option<String> {
    let name = context.name(id);
    let digits = said
        .iter()
        .flat_map(|own| &own.facts)
        .find_map(|fact| match fact {
            Fact::Digits(own, digits) if *own == id => Some(digits),
            _ => None,
        });
    if let Some(digits) = digits {
        return Some(format!("{name} is [1-9][0-9]{{0,{}}}", digits - 1));
    }
    if context.is_text[id] {
        let sets = [options(id, said), vec![mentions(id, said)]].concat();
        return types::of_string(name, column, &sets).or_else(|| {
            unread.push(format!(
                "{} may hold the characters that it has in the samples, in any order.",
                label(id, context)
            ));
            Some(types::guess_string(name, column))
        });
    }
    let places = column.decimals()?;
    let start = format!("{name} has ");
    let stated = said
        .iter()
        .flat_map(|own| &own.facts)
        .find_map(|fact| match fact {
            Fact::Rule(lines) => lines.first().filter(|line| line.starts_with(&start)),
            _ => None,
        });
    Some(
        stated
            .cloned()
            .unwrap_or(format!("{start}{places} decimals")),
    )
}

struct Builder<'a> {
    context: &'a Context<'a>,
    columns: &'a [Column<'a>],
    prose: &'a Prose,
    rules: Rules<'a>,
}

impl Builder<'_> {
    fn apply(&mut self, said: &mut [Said]) {
        let mut graph: Vec<&str> = Vec::new();
        for own in said.iter_mut() {
            for fact in &own.facts {
                let holds = match fact {
                    Fact::Rule(lines) => self.rules.add_first(lines),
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
        let directed = self
            .prose
            .story
            .iter()
            .chain(&self.prose.input)
            .any(|own| one_way.is_match(&own.text));
        let lists = edge_lists(self.context.shape, self.context.is_text);
        if word == "tree" && !lists.iter().any(|edges| edges.like_a_tree) {
            // Each vertex may name its parent instead.
            let ordered = self
                .rules
                .lines
                .iter()
                .any(|line| pattern!(r" < i\b| <= i(?:-1)?$").is_match(line));
            let names = &self.context.shape.layout.names;
            let by_parents = names.iter().flat_map(|p| {
                names
                    .iter()
                    .take(2)
                    .map(move |n| format!("(i, {p}) is a tree on {n}"))
            });
            return ordered || self.rules.add_first(&by_parents.collect::<Vec<_>>());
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
    fn bound(&mut self, said: &[Said], unread: &mut Vec<String>) {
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
            let (name, column) = (context.name(id), &self.columns[id]);
            let measure =
                if context.is_text[id] || self.rules.unbounded().contains(&format!("|{name}|")) {
                    format!("|{name}|")
                } else {
                    name.into()
                };
            let is_open = |rules: &Rules| rules.unbounded().contains(&measure);
            let is_tied = self
                .rules
                .lines
                .iter()
                .any(|line| line.contains(&measure) && line.contains(" = "));
            if context.is_text[id] && !is_tied && (is_open(&self.rules) || column.words.len() > 1) {
                self.tie_length(id, &measure);
            }
            if is_open(&self.rules) && !context.is_text[id] && mentions(id, said).len() > 1 {
                self.add_options(id, &mentions(id, said));
            }
            let story_says = |words: &regex::Regex| {
                self.prose
                    .story
                    .iter()
                    .chain(&self.prose.input)
                    .any(|own| words.is_match(&own.text))
            };
            if is_open(&self.rules)
                && story_says(pattern!(r"\bpermutation|\bexactly once"))
                && shape.variables[id].repeated
            {
                self.rules.add(&format!("{name} is a permutation"));
            }
            let as_vertex = edge_lists(shape, context.is_text)
                .iter()
                .find_map(|edges| edges.bounds_of(name));
            if let Some(line) =
                as_vertex.filter(|_| is_open(&self.rules) && story_says(pattern!(r"\b<EDGES>\b")))
            {
                self.rules.add(&line);
            }
            if is_open(&self.rules) {
                let values = if measure != name {
                    column.words.iter().map(|word| word.len() as f64).collect()
                } else {
                    column
                        .words
                        .iter()
                        .filter_map(|word| word.parse().ok())
                        .collect::<Vec<f64>>()
                };
                let end = |pick: fn(f64, f64) -> f64, default| {
                    values.iter().copied().reduce(pick).unwrap_or(default)
                };
                let (low, high) = match column
                    .integers()
                    .filter(|all| !all.is_empty() && measure == name)
                {
                    Some(all) => (
                        all.iter().min().unwrap_or(&1).to_string(),
                        all.iter().max().unwrap_or(&1).to_string(),
                    ),
                    None => (
                        end(f64::min, 1.0).to_string(),
                        end(f64::max, 10.0).to_string(),
                    ),
                };
                for line in [
                    format!("{measure} <= {high}"),
                    format!("{low} <= {measure}"),
                    format!("{low} <= {measure} <= {high}"),
                ] {
                    let before = self.rules.lines.len();
                    if self.rules.add(&line) && !is_open(&self.rules) {
                        unread.push(format!(
                            "No bound was found for {}, so `{line}` is taken from the samples.",
                            label(id, context)
                        ));
                        break;
                    }
                    self.rules.lines.truncate(before);
                }
            }
        }
    }

    /// A statement that speaks of a tree may give each vertex's parent, and never say that they form one.
    fn add_parents(&mut self, unread: &mut Vec<String>) {
        let of_tree = self
            .prose
            .story
            .iter()
            .chain(&self.prose.input)
            .any(|own| pattern!(r"\btree\b").is_match(&own.text));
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
