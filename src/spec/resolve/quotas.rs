//! How often values occur in a list, and what two lists share.

use super::{Resolver, Result};
use crate::spec::expr::{Expr, LARGEST, Op, Test};
use crate::spec::model::{Kind, Quota, ROOT, Shape, Sharing, VarId};
use crate::spec::syntax::ast::Term;

impl Resolver<'_> {
    /// `times` are the fewest and the most, if they were written.
    pub(super) fn occurrences(
        &mut self,
        subject: &Term,
        values: Option<&(Term, Term)>,
        times: [Option<&Term>; 2],
    ) -> Result<()> {
        let (var, table) = self.list_var(subject)?;
        if values.is_some() && self.model.vars[var].kind != (Kind::Number { decimals: 0 }) {
            return Err(self
                .error("only a list of integers has each of a range; for a letter, use `count`"));
        }
        let within = self.within(table);
        let mut end = |term: Option<&Term>, otherwise| {
            let end = term.map_or(Ok(Expr::Const(otherwise)), |term| self.integer(term))?;
            match self.model.is_under(within, self.home(&end)?) {
                true => Ok(end),
                false => Err(self.error("the range and the number of times must be single values")),
            }
        };
        let (low, high) = values.map(|(low, high)| (low, high)).unzip();
        let values = [end(low, -LARGEST)?, end(high, LARGEST)?];
        let times = [end(times[0], 0)?, end(times[1], LARGEST)?];
        let list = self.model.tables[table].clone();
        if list.parent == within && times[0] != Expr::Const(0) {
            let size = Expr::binary(Op::Sub, values[1].clone(), values[0].clone()).plus(1);
            self.add_rule(Test::at_most(
                Expr::binary(Op::Mul, size, times[0].clone()),
                list.count,
            ))?;
        }
        self.add_property(
            Shape::Quota(var, Quota::Each { values, times }),
            table,
            within,
        );
        Ok(())
    }

    /// The later of the two is held to the earlier, since it is built after that.
    pub(super) fn sharing(&mut self, subject: &Term, list: &Term, sharing: Sharing) -> Result<()> {
        let (own, other) = (
            self.variable(self.name_of(subject)?)?.0,
            self.list_var(list)?.0,
        );
        let kind = |var: VarId| &self.model.vars[var].kind;
        let has_strings = [subject, list]
            .into_iter()
            .any(|term| self.is_one_of_many_strings(term));
        if own == other || kind(own) != kind(other) || has_strings || self.scope.each_line {
            return Err(self.error(
                "this takes two whole lists of numbers, or two strings of the same letters",
            ));
        }
        let [a, b] = [own, other].map(|var| self.model.tables[self.model.table_of(var)].clone());
        if sharing == Sharing::Same && a != b && [a.parent, b.parent] == [ROOT; 2] {
            self.add_rule(Test::equal(a.count, b.count))?;
        }
        let sharing = match sharing {
            Sharing::Within if own < other => Sharing::Covers,
            _ => sharing,
        };
        let (earlier, later) = (own.min(other), own.max(other));
        let shape = Shape::Quota(later, Quota::Shared(earlier, sharing));
        self.add_property(shape, self.model.table_of(later), ROOT);
        Ok(())
    }
}
