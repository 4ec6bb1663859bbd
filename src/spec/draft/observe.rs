//! Reading inputs by a guessed layout, line for line.

use std::iter::Peekable;
use std::str::Lines;

use super::count::evaluate;
use super::{Ending, Field, Id, Item, Layout};

/// The column of each variable.
pub type Observed<'a> = Vec<Column<'a>>;

/// Every value that one variable had.
#[derive(Clone, Debug, Default)]
pub struct Column<'a> {
    pub words: Vec<&'a str>,
    /// The earlier variables that always equalled its length.
    pub lengths: Vec<Id>,
}

impl Column<'_> {
    /// Its values, if each is an integer as a program would print it.
    pub fn integers(&self) -> Option<Vec<i128>> {
        let integer = |word: &&str| {
            let digits = word.strip_prefix('-').unwrap_or(word);
            let plain = *word == "0" || digits.starts_with(|c| ('1'..='9').contains(&c));
            word.parse().ok().filter(|_| plain && digits.len() <= 36)
        };
        self.words.iter().map(integer).collect()
    }

    /// The most digits after the point, if all are numbers and some have a point.
    pub fn decimals(&self) -> Option<usize> {
        let is_number = |word: &&str| {
            word.parse::<f64>().is_ok() && word.ends_with(|c: char| c.is_ascii_digit())
        };
        let places = self
            .words
            .iter()
            .filter_map(|word| Some(word.split_once('.')?.1.len()));
        places.max().filter(|_| self.words.iter().all(is_number))
    }

    /// The characters in its values, in order.
    pub fn alphabet(&self) -> Vec<char> {
        let letters = self.words.iter().flat_map(|word| word.chars());
        std::collections::BTreeSet::from_iter(letters)
            .into_iter()
            .collect()
    }
}

impl Layout {
    /// The values in `inputs`, if the layout fits them all. Blank lines are passed over.
    pub fn observe<'a>(&self, inputs: &[&'a str]) -> Option<Observed<'a>> {
        let mut reader = Reader {
            layout: self,
            lines: "".lines().peekable(),
            columns: vec![Column::default(); self.names.len()],
            latest: vec![None; self.names.len()],
            index: 0,
        };
        for input in inputs {
            reader.lines = input.lines().peekable();
            reader.latest.fill(None);
            reader.items(&self.items)?;
            reader.peek().is_none().then_some(())?;
        }
        Some(reader.columns)
    }
}

struct Reader<'a, 'b> {
    layout: &'b Layout,
    lines: Peekable<Lines<'a>>,
    columns: Observed<'a>,
    latest: Vec<Option<i64>>,
    /// Which time the innermost block is being read, from 1.
    index: i64,
}

impl<'a> Reader<'a, '_> {
    fn peek(&mut self) -> Option<&'a str> {
        while self.lines.next_if(|line| line.trim().is_empty()).is_some() {}
        self.lines.peek().copied()
    }

    fn count(&self, formula: &str) -> Option<i64> {
        evaluate(
            formula,
            &|name| match self.layout.names.iter().position(|own| own == name) {
                Some(id) => self.latest[id],
                None => (name == "i").then_some(self.index),
            },
        )
    }

    fn items(&mut self, items: &[Item]) -> Option<()> {
        items.iter().try_for_each(|item| self.item(item))
    }

    fn repeat(&mut self, times: i64, body: &[Item]) -> Option<()> {
        // Only empty rows take no line, and no real input has this many.
        (0..=10_000_000).contains(&times).then_some(())?;
        for index in 1..=times {
            self.index = index;
            self.items(body)?;
        }
        Some(())
    }

    fn item(&mut self, item: &Item) -> Option<()> {
        match item {
            Item::Line(fields) => {
                let is_empty = |field: &Field| matches!(field, Field::Row { first, last, .. } if self.count(last) == Some(first - 1));
                if fields.iter().all(is_empty) {
                    return Some(());
                }
                self.peek()?;
                let words = self.lines.next()?.split_ascii_whitespace();
                self.fields(fields, words)
            }
            Item::Choice(forms) => {
                self.peek()?;
                let mut words = self.lines.next()?.split_ascii_whitespace();
                let first = words.next()?;
                self.fields(&forms.iter().find(|(tag, _)| tag == first)?.1, words)
            }
            Item::Repeat(count, body) => self.repeat(self.count(count)?, body),
            Item::Cases(Ending::Count(id), body) => self.repeat(self.latest[*id]?, body),
            Item::Cases(ending, body) => loop {
                match (self.peek(), ending) {
                    (None, _) => return (*ending == Ending::EndOfFile).then_some(()),
                    (Some(line), Ending::Sentinel(last))
                        if line.split_ascii_whitespace().eq(last.split(' ')) =>
                    {
                        return self.lines.next().map(drop);
                    }
                    (Some(line), _) => {
                        self.items(body)?;
                        // A case that takes no line would repeat for ever.
                        self.peek()
                            .is_none_or(|next| !std::ptr::eq(next, line))
                            .then_some(())?;
                    }
                }
            },
        }
    }

    fn fields(&mut self, fields: &[Field], mut words: impl Iterator<Item = &'a str>) -> Option<()> {
        for field in fields {
            let times = match field {
                Field::One(_) => 1,
                Field::Row { first, last, .. } => self.count(last)?.checked_sub(first - 1)?,
            };
            for _ in 0..u64::try_from(times).ok()? {
                for &id in field.ids() {
                    self.value(id, words.next()?, matches!(field, Field::One(_)));
                }
            }
        }
        words.next().is_none().then_some(())
    }

    fn value(&mut self, id: Id, word: &'a str, is_single: bool) {
        let column = &mut self.columns[id];
        if column.words.is_empty() {
            column.lengths = (0..id).collect();
        }
        column
            .lengths
            .retain(|&other| self.latest[other] == Some(word.len() as i64));
        column.words.push(word);
        if is_single {
            self.latest[id] = word.parse().ok();
        }
    }
}
