//! From terms to expressions.

use std::collections::HashSet;

use super::{Resolver, Result};
use crate::input::Framing;
use crate::spec::expr::{Expr, Int, LARGEST, Op};
use crate::spec::model::{Kind, ROOT, TableId, VarId};
use crate::spec::syntax::ast::{Function, Name, Term};
use crate::suggest;

/// `top` divided by the positive `bottom`, exactly. It keeps decimals and halves in integers.
#[derive(Clone)]
pub struct Ratio {
    pub top: Expr,
    pub bottom: Int,
}

impl From<Expr> for Ratio {
    fn from(top: Expr) -> Self {
        Self { top, bottom: 1 }
    }
}

impl Ratio {
    /// The tops of both over one bottom, and that bottom.
    pub fn align(self, other: Self) -> (Expr, Expr, Int) {
        let shared = Op::Gcd.apply(self.bottom, other.bottom).unwrap_or(1);
        let (own, others) = (other.bottom / shared, self.bottom / shared);
        let bottom = self.bottom.saturating_mul(own);
        (self.top.times(own), other.top.times(others), bottom)
    }

    fn floor(self) -> Expr {
        Expr::binary(Op::Div, self.top, Expr::Const(self.bottom))
    }

    fn apply(self, op: Op, other: Self) -> Self {
        let (top, bottom) = match (op, other.top.constant()) {
            (Op::Mul, _) => (
                Expr::binary(op, self.top, other.top),
                self.bottom.saturating_mul(other.bottom),
            ),
            (Op::Div, Some(divisor @ 1..)) => (
                self.top.times(other.bottom),
                self.bottom.saturating_mul(divisor),
            ),
            (Op::Pow, _) if self.bottom == 1 => (Expr::binary(op, self.top, other.floor()), 1),
            (Op::Pow, power) => {
                let bottom = power.and_then(|power| op.apply(self.bottom, power));
                (
                    Expr::binary(op, self.top, other.floor()),
                    bottom.unwrap_or(Int::MAX),
                )
            }
            _ => {
                let (left, right, bottom) = self.align(other);
                (
                    Expr::binary(op, left, right),
                    if matches!(op, Op::Div | Op::Holds(_)) {
                        1
                    } else {
                        bottom
                    },
                )
            }
        };
        Self { top, bottom }
    }
}

impl Resolver<'_> {
    /// The variable called `name`, among those that the form in scope can see.
    pub(super) fn find(&self, name: &str) -> Option<VarId> {
        let is_visible = |var: VarId| {
            let form = self.form_of(var);
            form.is_none() || form == self.scope.form
        };
        (0..self.model.vars.len())
            .rfind(|&var| self.model.vars[var].name == name && is_visible(var))
    }

    /// The form of a line that `var` belongs to, if it is in one of several.
    pub(super) fn form_of(&self, var: VarId) -> Option<TableId> {
        let mut chain = self.model.chain(self.model.table_of(var));
        chain.find(|&table| !self.model.is_list(table))
    }

    pub(super) fn index_named(&self, name: &str) -> Option<&Expr> {
        let bound = self.scope.indices.iter().find(|(other, _)| other == name);
        bound.map(|(_, index)| index)
    }

    /// The variable that `name` means, and its subscripts.
    pub(super) fn variable(&self, name: &Name) -> Result<(VarId, Vec<Term>)> {
        let (key, subscripts) = self.declarations.split(name);
        if let Some(var) = self.find(&key) {
            return Ok((var, subscripts));
        }
        let known = self.model.vars.iter().map(|var| &*var.name);
        let message = if self.model.cases_name == key {
            format!("the number of cases, `{key}`, can only be compared with a number")
        } else if self.model.body.is_empty() {
            format!("`{key}` must come earlier in the layout than what it counts")
        } else if known.clone().any(|name| name == key) {
            format!("`{key}` is not on the same line as the other values here")
        } else {
            suggest::unknown("value in the layout", &key, known)
        };
        Err(self.error_at(name, message))
    }

    /// The string that `term` names, if it names a whole one.
    pub(super) fn string(&self, term: &Term) -> Option<VarId> {
        let (var, subscripts) = self.variable(term.name()?).ok()?;
        let dimensions = self.model.dimensions(self.model.table_of(var));
        let is_text = matches!(self.model.vars[var].kind, Kind::Letter(_));
        let is_whole = subscripts.len() < dimensions.len()
            && subscripts.iter().all(|term| self.is_free_index(term));
        (is_text && is_whole).then_some(var)
    }

    /// The variable for the length of a string such as `s_{i+1}`, and the subscripts that pick the string.
    pub(super) fn length_of(&self, name: &Name) -> Option<(VarId, Vec<Term>)> {
        let (var, subscripts) = self.variable(name).ok()?;
        let Expr::Var(length) = self.model.tables[self.model.table_of(var)].count else {
            return None;
        };
        let depth = self.model.dimensions(self.model.table_of(length)).len();
        (self.model.vars[length].kind == Kind::Length && depth > 0 && subscripts.len() == depth)
            .then_some((length, subscripts))
    }

    fn is_bound(&self, index: &Term) -> bool {
        index
            .name()
            .is_some_and(|name| self.index_named(&name.text).is_some())
    }

    /// Whether `term` is a single letter that names no variable, as `i` does.
    pub(super) fn is_free_index(&self, term: &Term) -> bool {
        term.name().is_some_and(|name| {
            name.text.len() == 1 && name.subscripts.is_empty() && self.find(&name.text).is_none()
        })
    }

    /// Whether `subscripts` reach every value, as `i, j` do and `i, i` do not.
    fn are_free_indices(&self, subscripts: &[Term]) -> bool {
        let free = subscripts.iter().filter(|term| self.is_free_index(term));
        let names: HashSet<_> = free.filter_map(Term::name).map(|name| &name.text).collect();
        names.len() == subscripts.len()
    }

    /// `term`, rounded down.
    pub(super) fn integer(&mut self, term: &Term) -> Result<Expr> {
        Ok(self.ratio(term)?.floor())
    }

    pub(super) fn ratio(&mut self, term: &Term) -> Result<Ratio> {
        let ratio = match term {
            Term::Number { digits, decimals } => Ratio {
                top: Expr::Const(*digits),
                bottom: Int::pow(10, *decimals),
            },
            Term::Text(text) if let [letter] = text.as_bytes() => {
                Expr::Const((*letter).into()).into()
            }
            Term::Name(name) => self.value(name)?,
            Term::Binary(op, left, right) => {
                let (left, right) = (self.ratio(left)?, self.ratio(right)?);
                let constants = left.top.constant().zip(right.top.constant());
                let divides_by_zero =
                    matches!(op, Op::Div | Op::Mod) && right.top.constant() == Some(0);
                if divides_by_zero || constants.is_some_and(|(a, b)| op.apply(a, b).is_none()) {
                    return Err(self.error("this divides by zero, or takes a negative power"));
                }
                left.apply(*op, right)
            }
            Term::Call(function, terms) => self.call(*function, terms)?,
            Term::Text(_) | Term::Tuple(_) | Term::Dots => {
                return Err(self.error("a number is needed where this has text, a tuple or dots"));
            }
        };
        let size = ratio.top.constant().map_or(0, Int::saturating_abs);
        match size.max(ratio.bottom) <= LARGEST {
            true => Ok(ratio),
            false => Err(self.error(
                "numbers go up to 10^36; a longer one is a string, as in `n is [1-9][0-9]{0,99}`",
            )),
        }
    }

    /// What is stored for `name`: for a letter or a word, its number in the list.
    pub(super) fn stored(&mut self, name: &Name) -> Result<(VarId, Expr)> {
        let (var, subscripts) = self.variable(name)?;
        let dimensions = self.model.dimensions(self.model.table_of(var));
        let is_text = matches!(self.model.vars[var].kind, Kind::Letter(_));
        let is_partial = is_text && !subscripts.is_empty() && subscripts.len() < dimensions.len();
        if is_partial || subscripts.len() > dimensions.len() {
            let count = crate::units::counted(dimensions.len(), "subscript");
            return Err(self.error_at(name, format!("`{}` takes {count}", name.text)));
        }
        Ok((var, self.element(var, &subscripts)?))
    }

    /// The value of `var` whose last subscripts are these.
    fn element(&mut self, var: VarId, subscripts: &[Term]) -> Result<Expr> {
        let dimensions = self.model.dimensions(self.model.table_of(var));
        let own = dimensions[dimensions.len() - subscripts.len()..]
            .iter()
            .map(|&list| Expr::Index(list));
        let subscripts = subscripts.iter().map(|term| self.integer(term));
        let subscripts = subscripts.collect::<Result<Vec<_>>>()?;
        Ok(match own.eq(subscripts.iter().cloned()) {
            true => Expr::Var(var),
            false => Expr::At(var, subscripts),
        })
    }

    fn value(&mut self, name: &Name) -> Result<Ratio> {
        if let Some(index) = self
            .index_named(&name.text)
            .filter(|_| self.find(&name.text).is_none())
        {
            return Ok(index.clone().into());
        }
        let (var, top) = self.stored(name)?;
        let meanings = match &self.model.vars[var].kind {
            Kind::Number { decimals } => {
                let bottom = Int::pow(10, *decimals);
                return Ok(Ratio { top, bottom });
            }
            Kind::Length | Kind::Sum { .. } => return Ok(top.into()),
            Kind::Letter(alphabet) => Some(alphabet.iter().map(|&letter| letter.into()).collect()),
            Kind::Word(words) | Kind::Form(words) => {
                words.iter().map(|word| word.parse().ok()).collect()
            }
        };
        let message = format!(
            "`{}` is a word, and can only be compared with one in quotes",
            name.text
        );
        let meanings = meanings.ok_or_else(|| self.error_at(name, message))?;
        Ok(Expr::Lookup(Box::new(top), meanings).into())
    }

    /// The stored values of `var` that `term` stands for. Text for a string is a set of letters.
    pub(super) fn codes(&mut self, var: VarId, term: &Term) -> Result<Vec<Int>> {
        let var = self.model.vars[var].clone();
        let codes = match (&var.kind, term.word()) {
            (Kind::Letter(alphabet), Some(text)) if !text.is_empty() => {
                let code = |letter| alphabet.iter().position(|&other| other == letter);
                text.bytes()
                    .map(|letter| code(letter).map(|at| at as Int))
                    .collect()
            }
            (Kind::Word(words) | Kind::Form(words), Some(text)) => words
                .iter()
                .position(|word| *word == text)
                .map(|at| vec![at as Int]),
            (Kind::Number { decimals }, _) if !matches!(term, Term::Text(_)) => {
                let scale = Ratio::from(Expr::Const(Int::pow(10, *decimals)));
                let value = self.ratio(term)?.apply(Op::Mul, scale).floor();
                value.constant().map(|value| vec![value])
            }
            _ => None,
        };
        let mut codes = codes.ok_or_else(|| {
            self.error(format!(
                "that is not a fixed value that `{}` can have",
                var.name
            ))
        })?;
        codes.sort_unstable();
        codes.dedup();
        Ok(codes)
    }

    fn call(&mut self, function: Function, terms: &[Term]) -> Result<Ratio> {
        let op = match (function, terms) {
            (Function::Abs, [Term::Name(name)]) if let Some((var, subscripts)) = self.length_of(name)
                && subscripts.iter().all(|term| !self.is_free_index(term) || self.is_bound(term)) =>
            {
                return Ok(self.element(var, &subscripts)?.into());
            }
            (Function::Abs, [term]) if let Some(var) = self.string(term) => {
                return Ok(self.model.tables[self.model.table_of(var)].count.clone().into());
            }
            (Function::Abs, [term]) => {
                let Ratio { top, bottom } = self.ratio(term)?;
                let top = Expr::Abs(Box::new(top));
                return Ok(Ratio { top, bottom });
            }
            (Function::Floor, [term]) => return Ok(self.integer(term)?.into()),
            (Function::Ceil, [term]) => {
                let Ratio { top, bottom } = self.ratio(term)?;
                let top = top.plus(bottom - 1);
                return Ok(Ratio { top, bottom }.floor().into());
            }
            (Function::Count, [Term::Name(name), wanted]) => {
                let (var, subscripts) = self.variable(name)?;
                let dimensions = self.model.dimensions(self.model.table_of(var)).len();
                let is_whole = self.scope.each_line || [0, dimensions].contains(&subscripts.len());
                if !is_whole || !self.are_free_indices(&subscripts) {
                    let message = format!("`count` takes all of `{}`; add `in each line` for each line apart", name.text);
                    return Err(self.error_at(name, message));
                }
                let term = Expr::Var(var).among(self.codes(var, wanted)?);
                return Ok(self.sum(term, self.model.table_of(var)).into());
            }
            (Function::Sum | Function::Total, [term]) => {
                let tables = term.names().into_iter().filter_map(|name| self.variable(name).ok());
                self.bind_indices(tables.map(|(var, _)| self.model.table_of(var)).max().unwrap_or(ROOT));
                let Ratio { top, bottom } = self.ratio(&self.without_indices(term))?;
                let mut over = self.home(&top)?;
                // The lengths of `n` strings of length `m` add up to more than `m`.
                term.walk(&mut |term| {
                    let lines = self.string(term).map(|var| self.model.parent(self.model.table_of(var)));
                    over = lines.filter(|&lines| self.model.is_under(lines, over)).unwrap_or(over);
                    !term.is_aggregate()
                });
                let is_total = function == Function::Total || over == ROOT;
                self.scope.file_wide |= is_total && self.model.framing != Framing::One;
                let top = self.sum(top, over);
                return Ok(Ratio { top, bottom });
            }
            (Function::Min, [_, _, ..]) => Op::Min,
            (Function::Max, [_, _, ..]) => Op::Max,
            (Function::Gcd, [_, _, ..]) => Op::Gcd,
            _ => return Err(self.error(
                "write `min(a, b)`, `max(a, b)`, `gcd(a, b)`, `abs(a)`, `floor(a)`, `ceil(a)` or `count(s, \"x\")`",
            )),
        };
        let first = self.ratio(&terms[0])?;
        (terms[1..].iter()).try_fold(first, |left, term| Ok(left.apply(op, self.ratio(term)?)))
    }

    /// `a_i * b_i` as `a * b`.
    pub(super) fn without_indices(&self, term: &Term) -> Term {
        let each = |terms: &[Term]| {
            terms
                .iter()
                .map(|term| self.without_indices(term))
                .collect()
        };
        match term {
            Term::Name(name) => {
                let (text, subscripts) = self.declarations.split(name);
                Term::Name(match self.are_free_indices(&subscripts) {
                    true => Name {
                        text,
                        ..name.bare()
                    },
                    false => name.clone(),
                })
            }
            Term::Binary(op, left, right) => {
                Term::binary(*op, self.without_indices(left), self.without_indices(right))
            }
            Term::Call(function, terms) => Term::Call(*function, each(terms)),
            Term::Tuple(terms) => Term::Tuple(each(terms)),
            other => other.clone(),
        }
    }

    fn sum(&mut self, term: Expr, over: TableId) -> Expr {
        if over == ROOT {
            return term;
        }
        let table = if self.scope.each_line {
            self.model.parent(over)
        } else {
            ROOT
        };
        let name = match term {
            Expr::In(..) | Expr::Binary(Op::Holds(_), ..) => "the count",
            _ => "the sum",
        };
        let kind = Kind::Sum { over, term };
        let same = self
            .model
            .vars
            .iter()
            .position(|var| var.kind == kind && var.table == table);
        Expr::Var(same.unwrap_or_else(|| self.add_var(name.to_owned(), table, kind)))
    }
}
