//! A layout that is only a guess so far, from a statement or from examples.
//!
//! It has no types and no constraints. [`Layout::observe`] tests it on inputs and gathers their values.

mod count;
mod observe;
mod rules;

use std::fmt::Write;

pub use count::evaluate;
pub use observe::Column;
pub use rules::{Rules, class};

/// A variable's place in [`Layout::names`].
pub type Id = usize;

#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub names: Vec<String>,
    pub items: Vec<Item>,
}

/// A count is a formula of earlier names, as a spec writes it.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Line(Vec<Field>),
    /// One of several lines, told apart by their first word.
    Choice(Vec<(String, Vec<Field>)>),
    Repeat(String, Vec<Item>),
    Cases(Ending, Vec<Item>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Count(Id),
    Sentinel(String),
    EndOfFile,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    One(Id),
    /// The variables in turn, for each index from `first` to `last`.
    Row {
        ids: Vec<Id>,
        first: i64,
        last: String,
    },
}

impl Field {
    pub fn ids(&self) -> &[Id] {
        match self {
            Self::One(id) => std::slice::from_ref(id),
            Self::Row { ids, .. } => ids,
        }
    }
}

/// `formula + by`, kept short: `n-1` and 1 give `n`.
pub fn shifted(formula: &str, by: i64) -> String {
    let split = formula
        .rfind(['+', '-'])
        .and_then(|at| Some((&formula[..at], formula[at..].parse::<i64>().ok()?)));
    match (formula.parse::<i64>(), split.unwrap_or((formula, 0))) {
        (Ok(number), _) => number.saturating_add(by).to_string(),
        (_, (rest, constant)) if constant.saturating_add(by) == 0 => rest.into(),
        (_, (rest, constant)) => format!("{rest}{:+}", constant.saturating_add(by)),
    }
}

impl Layout {
    /// Whether a variable counts something in `items`.
    pub fn is_count(&self, id: Id, items: &[Item]) -> bool {
        let uses = |count: &str| {
            count
                .split(|c: char| !c.is_ascii_alphanumeric())
                .any(|name| name == self.names[id])
        };
        let mut used = false;
        walk(items, &[], &mut |item, _| {
            used |= match item {
                Item::Repeat(count, _) => uses(count),
                Item::Line(fields) => fields
                    .iter()
                    .any(|field| matches!(field, Field::Row { last, .. } if uses(last))),
                _ => false,
            }
        });
        used
    }

    /// The variable that counts the cases.
    pub fn case_count(&self) -> Option<Id> {
        match self.items.last()? {
            Item::Cases(Ending::Count(id), _) => Some(*id),
            _ => None,
        }
    }

    /// The layout's lines in a spec.
    pub fn text(&self) -> String {
        let mut text = String::new();
        self.write(&self.items, "", &mut text);
        text
    }

    fn write(&self, items: &[Item], indent: &str, out: &mut String) {
        for (at, item) in items.iter().enumerate() {
            let (head, body) = match item {
                // `t cases:` stands for the line with the count too.
                Item::Line(_)
                    if matches!(items.get(at + 1), Some(Item::Cases(Ending::Count(_), _))) =>
                {
                    continue;
                }
                Item::Line(_) | Item::Choice(_) => (self.line(item).unwrap_or_default(), &[][..]),
                Item::Repeat(count, body) => match &body[..] {
                    [only] if let Some(line) = self.line(only) => {
                        (format!("{count} lines: {line}"), &[][..])
                    }
                    _ => (format!("{count} times:"), &body[..]),
                },
                Item::Cases(Ending::Count(id), body) => {
                    (format!("{} cases:", self.names[*id]), &body[..])
                }
                Item::Cases(Ending::Sentinel(line), body) => {
                    (format!("cases until {line}:"), &body[..])
                }
                Item::Cases(Ending::EndOfFile, body) => ("cases until EOF:".into(), &body[..]),
            };
            let _ = writeln!(out, "{indent}{head}");
            self.write(body, &format!("{indent}  "), out);
        }
    }

    fn line(&self, item: &Item) -> Option<String> {
        let words = |fields: &[Field]| {
            fields
                .iter()
                .map(|field| self.field(field))
                .collect::<Vec<_>>()
        };
        match item {
            Item::Line(fields) => Some(words(fields).join(" ")),
            Item::Choice(forms) => {
                let form = |(tag, fields): &(String, Vec<Field>)| {
                    let tag = if tag.parse::<u64>().is_ok() {
                        tag.clone()
                    } else {
                        super::quote(tag)
                    };
                    [vec![tag], words(fields)].concat().join(" ")
                };
                Some(forms.iter().map(form).collect::<Vec<_>>().join(" | "))
            }
            _ => None,
        }
    }

    fn field(&self, field: &Field) -> String {
        match field {
            Field::One(id) => self.names[*id].clone(),
            Field::Row { ids, first, last } => {
                let at = |index: &str| {
                    let index = if index.len() == 1 {
                        index.into()
                    } else {
                        format!("{{{index}}}")
                    };
                    ids.iter()
                        .map(|&id| format!("{}_{index}", self.names[id]))
                        .collect::<Vec<_>>()
                        .join(" ")
                };
                format!("{} ... {}", at(&first.to_string()), at(last))
            }
        }
    }
}

/// Calls `visit` with each item, outer ones first, and the counts of the blocks that hold it.
pub fn walk<'a>(
    items: &'a [Item],
    counts: &[&'a str],
    visit: &mut impl FnMut(&'a Item, &[&'a str]),
) {
    for item in items {
        visit(item, counts);
        match item {
            Item::Repeat(count, body) => walk(body, &[counts, &[count]].concat(), visit),
            Item::Cases(_, body) => walk(body, counts, visit),
            _ => {}
        }
    }
}
