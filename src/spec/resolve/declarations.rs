//! What the constraints say a name is: a string, a word or a decimal. The layout needs that first.

use std::collections::{HashMap, HashSet};

use super::Result;
use crate::spec::error::SourceLine;
use crate::spec::expr::Cmp;
use crate::spec::syntax::ast::{Constraint, Decimals, Function, Name, Piece, Quality, Term, Word};
use crate::spec::syntax::{Document, LayoutNode};

#[derive(Clone)]
pub enum Declared<'a> {
    Text(&'a [Piece], &'a SourceLine),
    Word(Vec<String>),
    Decimals(Decimals),
}

#[derive(Default)]
pub struct Declarations<'a> {
    /// Names that hold their subscript, as `x_1` does in `x_1 y_1 x_2 y_2`.
    singles: HashSet<String>,
    kinds: HashMap<String, Declared<'a>>,
    /// The decimals that comparisons suggest, for names whose kind is not stated.
    compared_decimals: HashMap<String, u32>,
    /// From `|s| = n`: the name of a string, and what its length equals.
    lengths: Vec<(String, &'a Term)>,
}

impl<'a> Declarations<'a> {
    pub fn gather(document: &'a Document) -> Result<Self> {
        let mut declarations = Self::default();
        declarations.note_singles(&document.layout);
        for line in &document.constraints {
            declarations.note(&line.constraint, &line.source)?;
        }
        Ok(declarations)
    }

    /// The variable that `name` means, and the subscripts that are not part of its name.
    pub fn split(&self, name: &Name) -> (String, Vec<Term>) {
        let (indices, own): (Vec<_>, Vec<_>) = name.subscripts.iter().cloned().partition(is_index);
        let single = Name {
            subscripts: own,
            ..name.clone()
        };
        match single.whole().filter(|whole| self.singles.contains(whole)) {
            Some(whole) => (whole, indices),
            None => (name.text.clone(), name.subscripts.clone()),
        }
    }

    pub fn kind(&self, name: &str) -> Option<Declared<'a>> {
        let compared = self.compared_decimals.get(name).map(|&count| Decimals {
            count,
            are_trimmed: false,
        });
        (self.kinds.get(name).cloned()).or(compared.map(Declared::Decimals))
    }

    pub fn lengths(&self, name: &str) -> Vec<&'a Term> {
        let own = self.lengths.iter().filter(|(other, _)| other == name);
        own.map(|&(_, length)| length).collect()
    }

    fn note_singles(&mut self, nodes: &[LayoutNode]) {
        for node in nodes {
            self.note_singles(&node.below);
            for form in &node.line.forms {
                let (names, rows) = (form.iter().filter_map(Word::name), rows_of(form));
                let singles = names.filter(|name| !rows.contains(&&name.text));
                self.singles.extend(singles.filter_map(|name| {
                    let mut name = name.clone();
                    name.subscripts.retain(|term| !is_index(term));
                    name.whole()
                }));
            }
        }
    }

    fn note(&mut self, constraint: &'a Constraint, source: &'a SourceLine) -> Result<()> {
        match constraint {
            Constraint::All(parts) => parts.iter().try_for_each(|part| self.note(part, source))?,
            Constraint::Is(subjects, quality) => {
                for name in subjects.iter().filter_map(Term::name) {
                    self.note_quality(name, quality, source)?;
                }
            }
            Constraint::Chain(sides, relations) => {
                let all_equal = relations.iter().all(|relation| relation.cmp == Cmp::Equal);
                for (at, side) in sides.iter().enumerate() {
                    for (other_at, others) in sides.iter().enumerate() {
                        let cmp = relations.get(at.min(other_at)).map(|relation| relation.cmp);
                        let beside = at.abs_diff(other_at) == 1;
                        let equal = all_equal || (beside && cmp == Some(Cmp::Equal));
                        for (term, other) in
                            side.iter().flat_map(|a| others.iter().map(move |b| (a, b)))
                        {
                            // `--where` narrows a spec, and never changes its format.
                            let sets_format = beside && source.number > 0;
                            self.note_comparison(term, other, sets_format, equal && at != other_at);
                        }
                    }
                }
            }
            Constraint::Any(_) | Constraint::Not(_) => {}
        }
        Ok(())
    }

    fn note_quality(
        &mut self,
        name: &Name,
        quality: &'a Quality,
        source: &'a SourceLine,
    ) -> Result<()> {
        let declared = match quality {
            Quality::Pattern(pieces) => Declared::Text(pieces, source),
            Quality::Decimals(decimals) => Declared::Decimals(*decimals),
            Quality::OneOf(terms) if terms.iter().any(|term| matches!(term, Term::Text(_))) => {
                let is_word =
                    |word: &String| !word.is_empty() && !word.contains(char::is_whitespace);
                let words = terms.iter().map(|term| term.word().filter(is_word));
                let words = words.collect::<Option<_>>();
                Declared::Word(
                    words.ok_or_else(|| source.error("a word has letters, and no space"))?,
                )
            }
            _ => return Ok(()),
        };
        let (key, _) = self.split(name);
        match (self.kinds.get(&key), &declared) {
            // This one picks among the letters or words that the first allows.
            (Some(Declared::Text(..) | Declared::Word(_)), Declared::Word(_)) => {}
            (Some(Declared::Text(..) | Declared::Word(_)), _) => {
                return Err(source.error_at(
                    name.offset,
                    format!("`{key}` has a pattern or words already"),
                ));
            }
            _ => drop(self.kinds.insert(key, declared)),
        }
        Ok(())
    }

    fn note_comparison(&mut self, term: &Term, other: &'a Term, sets_format: bool, equal: bool) {
        let barred = match term {
            Term::Call(Function::Abs, inner) => inner.first().and_then(Term::name),
            _ => None,
        };
        let Some((key, _)) = barred.or(term.name()).map(|name| self.split(name)) else {
            return;
        };
        match *other {
            Term::Number {
                decimals: decimals @ 1..,
                ..
            } if sets_format => {
                let most = self.compared_decimals.entry(key).or_default();
                *most = decimals.max(*most);
            }
            _ if equal && barred.is_some() => self.lengths.push((key, other)),
            _ => {}
        }
    }
}

/// Whether this is the `i` of `u_i`.
fn is_index(term: &Term) -> bool {
    term.name()
        .is_some_and(|name| matches!(&*name.text, "i" | "j"))
}

/// The names of `form` that make rows, by standing on both sides of some dots.
pub fn rows_of(form: &[Word]) -> Vec<&String> {
    let mut rows = Vec::new();
    for at in (0..form.len()).filter(|&at| matches!(form[at], Word::Dots(_))) {
        let before: Vec<_> = form[..at].iter().filter_map(Word::name).collect();
        let after = form[at + 1..].iter().map_while(Word::name);
        let repeated = after.take_while(|name| before.iter().any(|other| other.text == name.text));
        rows.extend(repeated.map(|name| &name.text));
    }
    rows
}
