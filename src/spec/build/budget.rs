//! Keeping a sum or a count within its bounds, row by row.

use std::ops::Range;

use crate::spec::case::{Case, Place};
use crate::spec::expr::{Expr, Int, Op};
use crate::spec::interval::Interval;
use crate::spec::model::{Kind, Model, SourceId, TableId, VarId};
use crate::spec::propagate::Known;

/// A bounded sum over the column.
pub struct Budget<'a> {
    pub term: &'a Expr,
    /// Each group of rows that is summed, and what its sum may be.
    pub groups: Vec<(Range<usize>, Interval)>,
    /// What one row can add.
    each: Interval,
    pub(super) source: SourceId,
    group: usize,
    pub(super) spent: Int,
    /// What the row at hand may add.
    pub(super) allowed: Interval,
}

impl<'a> Budget<'a> {
    /// `None` unless `sum` adds up the column `var`, and could go out of bounds.
    pub(super) fn new(
        model: &'a Model,
        case: &Case,
        ranges: &[Interval],
        var: VarId,
        sum: VarId,
    ) -> Option<Self> {
        let Kind::Sum { over, term } = &model.vars[sum].kind else {
            return None;
        };
        if *over != model.table_of(var) || model.settled_by(sum) != var || looks_ahead(term, var) {
            return None;
        }
        let table: TableId = model.table_of(sum);
        let group = |row| {
            let place = Place::new(table, row);
            let known = Known {
                model,
                ranges,
                row: Some((case, place)),
            };
            let rules = model
                .rules
                .iter()
                .filter(|rule| rule.table == table && rule.vars.contains(&sum));
            let allowed = rules.map(|rule| known.allowed(&rule.test, sum));
            (
                case.below(model, place, *over),
                allowed.fold(ranges[sum], Interval::meet),
            )
        };
        let groups: Vec<_> = (0..case.row_count(table)).map(group).collect();
        let each = Known::ranges(model, ranges).range(term);
        let binds = |(rows, allowed): &(Range<usize>, Interval)| {
            let reach = each.apply(Op::Mul, Interval::point(rows.len() as Int));
            reach.meet(*allowed) != reach
        };
        groups.iter().any(binds).then(|| Self {
            term,
            groups,
            each,
            source: model.vars[sum].source,
            group: 0,
            spent: 0,
            allowed: Interval::ALL,
        })
    }

    /// What `row` may add, so that the rows after it can still bring the sum within bounds.
    pub(super) fn enter(&mut self, row: usize) -> Interval {
        while self.groups[self.group].0.end <= row {
            (self.group, self.spent) = (self.group + 1, 0);
        }
        let (rows, sum) = &self.groups[self.group];
        let later = (rows.end - row - 1) as Int;
        let left = |bound: Int, each: Int| {
            bound
                .saturating_sub(self.spent)
                .saturating_sub(each.saturating_mul(later))
        };
        self.allowed = Interval::new(left(sum.low, self.each.high), left(sum.high, self.each.low));
        self.allowed
    }
}

/// Whether `term` may read a later row of `var`, so that it can't be counted as the rows come.
fn looks_ahead(term: &Expr, var: VarId) -> bool {
    let is_earlier = |subscript: &Expr| {
        matches!(
            subscript.split_offset(),
            (Expr::Index(_), ..=0) | (Expr::Const(..=1), _)
        )
    };
    let mut found = false;
    term.walk(&mut |part| {
        found |= matches!(part, Expr::At(own, at) if *own == var && !at.iter().all(is_earlier));
    });
    found
}
