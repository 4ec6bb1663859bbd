//! The layout: its framing, its tables and its variables.

use super::declarations::{Declared, rows_of};
use super::{Resolver, Result};
use crate::input::Framing;
use crate::spec::expr::{Cmp, Expr, Int, Op, Test};
use crate::spec::interval::Interval;
use crate::spec::model::{Block, Item, Kind, ROOT, Table, TableId, VarId};
use crate::spec::syntax::LayoutNode;
use crate::spec::syntax::ast::{Head, Length, Name, Piece, Term, Word};

impl Resolver<'_> {
    pub(super) fn layout(&mut self, nodes: &[LayoutNode]) -> Result<()> {
        self.model.body = match framing(nodes) {
            Some((framing, name, node)) => {
                self.model.framing = framing;
                self.model.cases = Interval::at_least(1);
                self.model.cases_name = name;
                self.enter(&node.source);
                self.inside(node, ROOT)?
            }
            None => self.blocks(nodes, ROOT)?,
        };
        match self.model.vars.is_empty() {
            true => Err(self.error("the layout names no value")),
            false => Ok(()),
        }
    }

    fn blocks(&mut self, nodes: &[LayoutNode], table: TableId) -> Result<Vec<Block>> {
        let block = |node: &LayoutNode| {
            self.enter(&node.source);
            self.bind_indices(table);
            match &node.line.head {
                None => self.line(&node.line.forms, table),
                Some(Head::Repeat(count) | Head::Cases(count)) => {
                    let count = self.integer(count)?;
                    let list = self.list(table, Expr::Const(1), count)?;
                    Ok(Block::Repeat(list, self.inside(node, list)?))
                }
                Some(Head::CasesUntil(_)) => Err(self.error(
                    "the cases must make up the whole file; indent the lines of a case below this one",
                )),
            }
        };
        nodes.iter().map(block).collect()
    }

    /// What a line that ends in a colon repeats.
    fn inside(&mut self, node: &LayoutNode, table: TableId) -> Result<Vec<Block>> {
        self.bind_indices(table);
        match (&node.line.forms[..], &node.below[..]) {
            ([], []) => Err(self.error("the lines to repeat should follow, indented")),
            ([], below) => self.blocks(below, table),
            (forms, _) => Ok(vec![self.line(forms, table)?]),
        }
    }

    /// Lets `i` and `j` stand for the subscripts on the way down to `table`, unless they are taken.
    pub(super) fn bind_indices(&mut self, table: TableId) {
        for (name, list) in ["i", "j"].into_iter().zip(self.model.dimensions(table)) {
            if self.index_named(name).is_none() {
                self.scope
                    .indices
                    .push((name.to_owned(), Expr::Index(list)));
            }
        }
    }

    fn line(&mut self, forms: &[Vec<Word>], table: TableId) -> Result<Block> {
        if let [form] = forms {
            return Ok(Block::Line(self.items(form, table)?));
        }
        let mut tags = Vec::new();
        for form in forms {
            match &form[0] {
                Word::Fixed(tag) if !tags.contains(tag) => tags.push(tag.clone()),
                _ => return Err(self.error(
                    "each form of a line must begin with a word of its own, as in `1 x | 2 l r`",
                )),
            }
        }
        let kind = self.add_var("kind".to_owned(), table, Kind::Form(tags));
        let mut choices = Vec::new();
        for (tag, form) in (0..).zip(forms) {
            self.model.tables.push(Table {
                parent: table,
                count: Expr::Var(kind).among(vec![tag]),
                first: None,
            });
            let own = self.model.tables.len() - 1;
            self.scope.form = Some(own);
            choices.push((own, self.items(&form[1..], own)?));
        }
        Ok(Block::Choice(kind, choices))
    }

    fn items(&mut self, mut words: &[Word], table: TableId) -> Result<Vec<Item>> {
        let rows = rows_of(words);
        let mut items = Vec::new();
        while let Some(word) = words.first() {
            let mut taken = 1;
            items.push(match word {
                Word::Fixed(text) if text.is_empty() || text.contains(char::is_whitespace) => {
                    return Err(self.error("a fixed word has letters, and no space"));
                }
                Word::Fixed(text) => Item::Fixed(text.clone()),
                Word::Name(name) if rows.contains(&&name.text) => {
                    let row;
                    (row, taken) = self.row(name, words, table)?;
                    row
                }
                Word::Name(name) => self.field(name, self.declarations.split(name).0, table)?,
                Word::Dots(offset) => {
                    let message = "dots stand between the ends of a row, as in `a_1 ... a_n`";
                    return Err(self.model.sources[self.source].error_at(*offset, message));
                }
            });
            words = &words[taken..];
        }
        Ok(items)
    }

    /// The row such as `x_1 y_1 ... x_n y_n` that `words` begin with, and how many words it takes.
    fn row(&mut self, head: &Name, words: &[Word], table: TableId) -> Result<(Item, usize)> {
        let before: Vec<&Name> = words.iter().map_while(Word::name).collect();
        let after = words.iter().skip(before.len() + 1).map_while(Word::name);
        let after: Vec<&Name> = after
            .take_while(|name| before.iter().any(|other| other.text == name.text))
            .collect();
        let width = 1 + before[1..]
            .iter()
            .take_while(|name| name.text != head.text)
            .count();
        let repeats = |names: &[&Name]| {
            names.len().is_multiple_of(width)
                && (names.iter().enumerate()).all(|(at, name)| name.text == before[at % width].text)
        };
        let ends =
            (head.subscripts.last()).zip(after.last().and_then(|name| name.subscripts.last()));
        let is_row = matches!(words.get(before.len()), Some(Word::Dots(_)))
            && repeats(&before)
            && repeats(&after);
        let Some((first, last)) = ends.filter(|_| is_row) else {
            return Err(self.error_at(head, "a row names its ends, as in `a_1 ... a_n`"));
        };
        let (first, last) = (self.integer(first)?, self.integer(last)?);
        let count = Expr::binary(Op::Sub, last, first.clone()).plus(1);
        let list = self.list(table, first, count)?;
        let fields = (before[..width].iter()).map(|name| self.field(name, name.text.clone(), list));
        let row = Item::Row(list, fields.collect::<Result<_>>()?);
        Ok((row, before.len() + 1 + after.len()))
    }

    /// The table for a list. Lists with the same subscripts share one.
    fn list(&mut self, parent: TableId, first: Expr, count: Expr) -> Result<TableId> {
        for expr in [&first, &count] {
            let is_input = |var: &VarId| !matches!(self.model.vars[*var].kind, Kind::Sum { .. });
            if !self.model.is_under(parent, self.home(expr)?) || !expr.vars().iter().all(is_input) {
                return Err(self.error("a count must be made of single values that come before it"));
            }
        }
        let table = Table {
            parent,
            count,
            first: Some(first),
        };
        if let Some(same) = self.model.tables.iter().position(|other| *other == table) {
            return Ok(same);
        }
        self.add_rule(Test::at_most(Expr::Const(0), table.count.clone()))?;
        // With no row of the parent, the count is never used.
        if let Some(rule) = self.model.rules.last_mut() {
            (rule.table, rule.is_in_range) = (parent, false);
        }
        self.model.tables.push(table);
        Ok(self.model.tables.len() - 1)
    }

    fn field(&mut self, name: &Name, key: String, table: TableId) -> Result<Item> {
        let is_rival = |var: VarId| !matches!(self.model.vars[var].kind, Kind::Form(_));
        if self.find(&key).is_some_and(is_rival) || self.model.cases_name == key {
            return Err(self.error_at(name, format!("the layout has a `{key}` already")));
        }
        let kind = match self.declarations.kind(&key) {
            None => Kind::Number { decimals: 0 },
            Some(Declared::Decimals(decimals)) => {
                let var = self.add_var(
                    key,
                    table,
                    Kind::Number {
                        decimals: decimals.count,
                    },
                );
                self.model.vars[var].is_trimmed = decimals.are_trimmed && decimals.count > 0;
                return Ok(Item::Value(var));
            }
            Some(Declared::Word(words)) => Kind::Word(words),
            Some(Declared::Text(pieces, source)) => {
                let line = std::mem::replace(&mut self.source, self.model.sources.len());
                self.model.sources.push(source.clone());
                let text = self.text(key, pieces, table);
                self.source = line;
                return text;
            }
        };
        Ok(Item::Value(self.add_var(key, table, kind)))
    }

    /// A string is a list of letters. Where the parts of its pattern differ, rules say which go where.
    fn text(&mut self, name: String, pieces: &[Piece], table: TableId) -> Result<Item> {
        let mut least = Vec::new();
        let mut varying = None;
        for (at, piece) in pieces.iter().enumerate() {
            let (Length::Exactly(low) | Length::Between(low, _)) = &piece.length;
            least.push(self.integer(low)?);
            if let Length::Between(_, high) = &piece.length
                && varying.replace((at, high)).is_some()
            {
                return Err(self.error("only one part of a pattern may vary in length"));
            }
        }
        let sum = |parts: &[Expr]| {
            (parts.iter().cloned())
                .fold(Expr::Const(0), |sum, part| Expr::binary(Op::Add, sum, part))
        };
        let (mut count, mut free_length) = (sum(&least), None);
        if let Some((at, high)) = varying {
            let shortest = count;
            count = self.stated_length(&name, table).unwrap_or_else(|| {
                let length = self.add_var(format!("|{name}|"), table, Kind::Length);
                Expr::Var(*free_length.insert(length))
            });
            self.add_rule(Test::at_most(shortest, count.clone()))?;
            if let Some(high) = high {
                let mut most = least.clone();
                most[at] = self.integer(high)?;
                self.add_rule(Test::at_most(count.clone(), sum(&most)))?;
            }
        }
        let list = self.list(table, Expr::Const(1), count.clone())?;
        let main = varying.map_or(0, |(at, _)| at);
        let mut alphabet = Vec::new();
        for &letter in [&pieces[main]]
            .into_iter()
            .chain(pieces)
            .flat_map(|piece| &piece.letters)
        {
            if !alphabet.contains(&letter) {
                alphabet.push(letter);
            }
        }
        let var = self.add_var(name, list, Kind::Letter(alphabet.clone()));
        // How many letters come before the part at `at`.
        let start = |at: usize| match varying {
            Some((varying, _)) if at > varying => {
                Expr::binary(Op::Sub, count.clone(), sum(&least[at..]))
            }
            _ => sum(&least[..at]),
        };
        for (at, piece) in pieces.iter().enumerate() {
            let own = (0..)
                .zip(&alphabet)
                .filter(|(_, letter)| piece.letters.contains(letter));
            let own: Vec<Int> = own.map(|(number, _)| number).collect();
            if own.len() < alphabet.len() {
                self.add_rule(Test::Any(vec![
                    Test::at_most(Expr::Index(list), start(at)),
                    Test::Compare(start(at + 1), Cmp::Below, Expr::Index(list)),
                    Test::equal(Expr::Var(var).among(own), Expr::Const(1)),
                ]))?;
            }
        }
        Ok(Item::Text(var, free_length))
    }

    /// The `n` of `|s| = n`, where it is known by the time that `s` is read.
    fn stated_length(&mut self, name: &str, table: TableId) -> Option<Expr> {
        let is_plain = |term: &&Term| {
            let mut plain = true;
            term.walk(&mut |term| {
                plain &= !term.is_aggregate();
                plain
            });
            plain
        };
        (self.declarations.lengths(name).into_iter().filter(is_plain)).find_map(|term| {
            let length = self.integer(term).ok()?;
            let home = self.home(&length).ok()?;
            self.model.is_under(table, home).then_some(length)
        })
    }
}

/// How a file of many cases ends, what its number of cases is called, and the line that says so.
fn framing(nodes: &[LayoutNode]) -> Option<(Framing, String, &LayoutNode)> {
    let (node, before) = nodes.split_last()?;
    match (node.line.head.as_ref()?, before) {
        (Head::CasesUntil(words), []) if words.is_empty() => {
            Some((Framing::EndOfFile, "cases".to_owned(), node))
        }
        (Head::CasesUntil(words), []) => {
            Some((Framing::Sentinel(words.clone()), "cases".to_owned(), node))
        }
        (Head::Cases(Term::Name(count)), _) => {
            let is_count = |node: &LayoutNode| match (&node.line.head, &node.line.forms[..]) {
                (None, [form]) => matches!(&form[..], [Word::Name(name)] if name == count),
                _ => false,
            };
            let is_whole_file = before.len() <= 1 && before.iter().all(is_count);
            is_whole_file.then_some((Framing::Count, count.whole()?, node))
        }
        _ => None,
    }
}
