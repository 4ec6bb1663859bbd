//! Which row a rule with subscripts is about.

use super::rules::terms;
use super::{Resolver, Result};
use crate::spec::expr::{Cmp, Expr, Int, Op, Test};
use crate::spec::model::{ROOT, VarId};
use crate::spec::syntax::ast::{Constraint, Term};

impl Resolver<'_> {
    /// Picks the subscripted value whose row `part` is about, the last in the input if it can, and binds
    /// its indices. It gives the tests of which one holds in the rows that `part` is not about.
    pub(super) fn anchor(&mut self, part: &Constraint) -> Result<Vec<Test>> {
        let mut values = Vec::new();
        for term in terms(part) {
            term.walk(&mut |term| {
                let name = term.name().filter(|_| self.string(term).is_none());
                values.extend(
                    name.and_then(|name| self.length_of(name).or_else(|| self.variable(name).ok())),
                );
                !term.is_aggregate()
            });
        }
        let bare = values
            .iter()
            .filter(|(_, subscripts)| subscripts.is_empty());
        let bare = bare
            .map(|&(var, _)| self.model.table_of(var))
            .max()
            .unwrap_or(ROOT);
        let rank = |(var, subscripts): &(VarId, Vec<Term>)| {
            let mut indices: Vec<_> = subscripts
                .iter()
                .filter_map(|term| self.shifted_index(term))
                .collect();
            indices.dedup_by(|a, b| a.0 == b.0);
            let shifts: Vec<Int> = indices.iter().map(|&(_, shift)| shift).collect();
            let place = subscripts
                .last()
                .map(|term| term.integer().unwrap_or(Int::MAX));
            (indices.len(), *var, shifts, place)
        };
        let anchor = values
            .into_iter()
            .filter(|(_, subscripts)| !subscripts.is_empty())
            .max_by_key(rank);
        let Some((var, subscripts)) = anchor.filter(|anchor| bare == ROOT || rank(anchor).0 > 0)
        else {
            self.bind_indices(bare);
            return Ok(Vec::new());
        };
        let table = self.model.table_of(var);
        let mut fixed = Vec::new();
        for (term, list) in subscripts
            .iter()
            .rev()
            .zip(self.model.dimensions(table).into_iter().rev())
        {
            match self
                .shifted_index(term)
                .filter(|(name, _)| self.index_named(name).is_none())
            {
                Some((name, shift)) => self
                    .scope
                    .indices
                    .push((name, Expr::Index(list).plus(-shift))),
                None => fixed.push((list, term)),
            }
        }
        self.bind_indices(table);
        let guard = |(list, term)| {
            Ok(Test::Compare(
                Expr::Index(list),
                Cmp::Unequal,
                self.integer(term)?,
            ))
        };
        let guards = fixed.into_iter().map(guard).collect::<Result<Vec<_>>>()?;
        Ok(guards)
    }

    /// The `i` and the 1 of `i + 1`.
    fn shifted_index(&self, term: &Term) -> Option<(String, Int)> {
        let (index, shift) = match term {
            Term::Binary(Op::Add, index, shift) => (&**index, shift.integer()?),
            Term::Binary(Op::Sub, index, shift) => (&**index, -shift.integer()?),
            index => (index, 0),
        };
        let name = index.name().filter(|_| self.is_free_index(index))?;
        Some((name.text.clone(), shift))
    }
}
