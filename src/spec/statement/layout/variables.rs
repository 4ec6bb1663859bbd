//! The variables of a statement: what it calls them, and what the spec will.

use std::ops::Range;

use crate::spec::draft::{Id, Layout};
use crate::spec::statement::text::formula::{Name, is_function, substitute};
use crate::spec::statement::text::notation::Sentence;

#[derive(Clone, Debug, Default)]
pub struct Variable {
    /// Empty if the statement gives it no name.
    pub written: Name,
    /// The statement calls it a string.
    pub is_text: bool,
    pub is_digits: bool,
    /// Its length, as the statement writes it, if the layout tells.
    pub length: Option<String>,
    /// It has many values in one case.
    pub repeated: bool,
    /// The first word of the kind of line that holds it.
    pub tag: Option<String>,
    /// Variables that are introduced together have the same group.
    pub group: usize,
}

/// The words of the input section that introduce some variables.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub sentence: usize,
    pub place: Range<usize>,
    pub ids: Vec<Id>,
}

/// One reading of a statement's layout.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    pub layout: Layout,
    pub variables: Vec<Variable>,
    pub declarations: Vec<Declaration>,
    /// The sentences of the input section that say something of the layout.
    pub sentences: Vec<usize>,
    /// What the statement calls the first word of a query, which a spec calls `kind`.
    pub tag_name: Option<String>,
    group: usize,
}

/// Names that mean something else in a spec.
const RESERVED: &[&str] = &[
    "i", "j", "kind", "cases", "lines", "times", "is", "are", "in", "has", "have", "and", "or",
    "if", "then", "count", "time", "memory", "title", "version", "sample", "answer",
];

impl Shape {
    pub fn start_group(&mut self) {
        self.group += 1;
    }

    /// Adds a variable. One that is `repeated` loses its subscript, which is only an index.
    pub fn declare(&mut self, mut written: Name, repeated: bool) -> Id {
        if written.is_general() {
            written.subscript.truncate(usize::from(repeated));
        }
        self.layout.names.push(self.free_name(&written));
        self.variables.push(Variable {
            written,
            repeated,
            group: self.group,
            ..Variable::default()
        });
        self.variables.len() - 1
    }

    pub fn free_name(&self, written: &Name) -> String {
        let mut stem = written.base.replace('\'', "p");
        if !written.is_general() {
            stem.extend(
                written
                    .subscript
                    .chars()
                    .filter(char::is_ascii_alphanumeric),
            );
        }
        if stem.is_empty() {
            stem = "x".into();
        }
        let is_free = |name: &String| {
            !self.layout.names.contains(name)
                && !RESERVED.contains(&&name[..])
                && !is_function(name)
        };
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        [stem.clone()]
            .into_iter()
            .chain(numbered)
            .find(is_free)
            .unwrap_or_default()
    }

    /// The single numbers so far, any of which may be a count, the latest first.
    pub fn sizes(&self) -> Vec<Id> {
        (0..self.variables.len())
            .rev()
            .filter(|&id| !self.variables[id].repeated && !self.variables[id].is_text)
            .take(4)
            .collect()
    }

    /// The sentences from the one that brings in a variable to the next that brings in others.
    pub fn told_of<'a>(&self, id: Id, input: &'a [Sentence]) -> &'a [Sentence] {
        let own = self.declarations.iter().find(|own| own.ids.contains(&id));
        let from = own.map_or(input.len(), |own| own.sentence);
        let later = self
            .declarations
            .iter()
            .map(|own| own.sentence)
            .filter(|&at| at > from);
        &input[from..later.min().unwrap_or(input.len())]
    }

    /// Takes back the variables from `first` on.
    pub fn forget(&mut self, first: Id) {
        self.variables.truncate(first);
        self.layout.names.truncate(first);
        self.declarations
            .retain(|own| own.ids.iter().all(|&id| id < first));
    }

    /// The variables that `name` may mean, as a whole.
    pub fn lookup(&self, name: &Name) -> Vec<Id> {
        if let Some(id) = name.base.strip_prefix('#') {
            return Vec::from_iter(id.parse().ok().filter(|&id| id < self.variables.len()));
        }
        let matching = |wanted: &dyn Fn(&Variable) -> bool| -> Vec<Id> {
            let all = self.variables.iter().enumerate();
            all.filter(|(_, own)| own.written.base == name.base && wanted(own))
                .map(|(id, _)| id)
                .collect()
        };
        if !name.is_general() {
            return matching(&|own| own.written == *name);
        }
        let alike = matching(&|own| {
            own.written.is_general()
                && own.written.subscript.is_empty() == name.subscript.is_empty()
        });
        if alike.is_empty() {
            matching(&|_| true)
        } else {
            alike
        }
    }

    /// Like [`Self::lookup`], but also the variables that `name` is one element of.
    pub fn owners(&self, name: &Name) -> Vec<Id> {
        let whole = self.lookup(name);
        if !whole.is_empty() {
            return whole;
        }
        let rows = self.lookup(&Name::new(&name.base, "i"));
        if rows.is_empty() && name.subscript == "i" {
            // The letters of `S` may be called `s_i`.
            return self.lookup(&Name::new(&name.base.to_uppercase(), ""));
        }
        rows
    }

    /// A count in the spec's names, each meaning the latest variable so called.
    pub fn count(&self, formula: &str) -> Option<String> {
        let latest = |name: &Name| Some(self.layout.names[*self.owners(name).last()?].clone());
        let formula = (formula.len() < 80).then_some(formula)?;
        substitute(formula, |name| {
            latest(name)
                .or_else(|| product(name, latest))
                .or_else(|| (name.base == "i").then(|| "i".into()))
        })
    }
}

/// `HW` as `H*W`.
pub fn product(name: &Name, single: impl Fn(&Name) -> Option<String>) -> Option<String> {
    let letters = (2..=3)
        .contains(&name.base.len())
        .then(|| name.base.chars())?;
    let last = name.base.len() - 1;
    let factor = |(at, c): (usize, char)| {
        single(&Name::new(
            &c.to_string(),
            if at == last { &name.subscript } else { "" },
        ))
    };
    Some(
        letters
            .enumerate()
            .map(factor)
            .collect::<Option<Vec<_>>>()?
            .join("*"),
    )
}
