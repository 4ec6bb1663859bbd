//! What a sentence may say of the variables, and what is known of them when it is read.

use crate::spec::draft::{Column, Field, Id, Item, walk};
use crate::spec::statement::Prose;
use crate::spec::statement::layout::variables::{Declaration, Shape};
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::Name;

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    /// A line of the spec: the first of these that the samples allow.
    Rule(Vec<String>),
    /// A line that is added only if the value is left without a bound: "positive", or a range in the story.
    Spare(Id, String),
    /// What a value, or each letter of it, may be.
    Options(Id, Vec<String>),
    /// Options that are only mentioned, as in "if $t=1$". They count if nothing else bounds the value.
    Mentioned(Id, String),
    Graph(&'static str),
    /// The most edges that meet in one of its vertices.
    Degree(String),
    /// How often each value in the range of a list occurs, in a spec's words.
    EachValue(Id, String),
    /// A whole pattern, as for a number that is too long for arithmetic.
    Pattern(Id, String),
}

impl Fact {
    /// It says that some values differ.
    pub fn sets_apart(&self) -> bool {
        let words = pattern!(r" is (?:distinct|increasing|decreasing|a permutation)");
        matches!(self, Fact::Rule(lines) if words.is_match(&lines[0]))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// The sentence with this number in the input section.
    Input(usize),
    /// Among the constraints, or in a promise elsewhere: every word of it counts.
    Constraints,
}

#[derive(Clone)]
pub struct Context<'a> {
    pub shape: &'a Shape,
    pub prose: &'a Prose,
    pub columns: &'a [Column<'a>],
    /// The words that explain each variable.
    pub descriptions: &'a [String],
    pub is_text: &'a [bool],
    /// Some formula of the statement bounds it.
    pub is_bounded: &'a [bool],
    /// Names that the input does not hold, each the length of a string.
    pub lengths: &'a [(Name, Id)],
    /// The sentences that bring in the values, whose nouns later ones may use.
    pub nouns: &'a str,
    pub place: Place,
    /// The kind of query that the sentence is about.
    pub tag: Option<String>,
}

impl Context<'_> {
    pub fn name(&self, id: Id) -> &str {
        &self.shape.layout.names[id]
    }

    pub fn declarations(&self) -> impl DoubleEndedIterator<Item = &Declaration> {
        self.shape
            .declarations
            .iter()
            .filter(|own| self.place == Place::Input(own.sentence) && !own.place.is_empty())
    }

    /// Whether the sentence tells of the layout, and is then free to explain its values in any words.
    pub fn brings_values(&self) -> bool {
        matches!(self.place, Place::Input(sentence) if self.shape.sentences.contains(&sentence))
    }

    /// Whether it brings in single numbers, and nothing else.
    pub fn brings_only_numbers(&self) -> bool {
        let mut ids = self.declarations().flat_map(|own| &own.ids).peekable();
        ids.peek().is_some()
            && ids.all(|&id| !self.shape.variables[id].repeated && !self.is_text[id])
    }

    /// The variables that a name means here: those of this sentence or kind of query, if it has any.
    pub fn owners(&self, name: &Name) -> Vec<Id> {
        let all = self.shape.owners(name);
        let is_here = |id: &Id| {
            self.declarations().any(|own| own.ids.contains(id))
                || (self.tag.is_some() && self.shape.variables[*id].tag == self.tag)
        };
        let here: Vec<_> = all.iter().copied().filter(is_here).collect();
        let earlier: Vec<_> = all
            .iter()
            .copied()
            .filter(|id| self.known().contains(id))
            .collect();
        [here, earlier]
            .into_iter()
            .find(|ids| !ids.is_empty())
            .unwrap_or(all)
    }

    /// The variables that have been brought in by now.
    pub fn known(&self) -> Vec<Id> {
        let is_later = |own: &&Declaration| matches!(self.place, Place::Input(sentence) if own.sentence > sentence);
        let later: Vec<_> = self
            .shape
            .declarations
            .iter()
            .filter(is_later)
            .flat_map(|own| &own.ids)
            .collect();
        (0..self.shape.variables.len())
            .filter(|id| !later.contains(&id))
            .collect()
    }

    /// The words that keep a rule to each row of a matrix.
    pub fn in_each_line(&self, id: Id) -> &'static str {
        let mut nested = false;
        walk(&self.shape.layout.items, &[], &mut |item, counts| {
            let in_row =
                |field: &Field| matches!(field, Field::Row { ids, .. } if ids.contains(&id));
            let Item::Line(fields) = item else { return };
            nested |= (!counts.is_empty() && fields.iter().any(in_row))
                || (counts.len() > 1 && fields.contains(&Field::One(id)));
        });
        if nested { " in each line" } else { "" }
    }
}
