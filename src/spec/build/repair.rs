//! Editing a case freely, and then making it legal again.

use super::{Brief, Chooser, build};
use crate::spec::case::Case;
use crate::spec::expr::{Cmp, Expr, Int, Test};
use crate::spec::interval::Interval;
use crate::spec::model::{Kind, Model, ROOT, TableId, VarId};

/// A case whose counts and values need not agree with the rules, or with each other.
#[derive(Clone)]
pub struct Draft<'a> {
    pub model: &'a Model,
    pub case: Case,
}

impl<'a> Draft<'a> {
    pub fn of(model: &'a Model, case: &Case) -> Self {
        let case = case.clone();
        Self { model, case }
    }

    pub fn set(&mut self, var: VarId, row: usize, value: Int) {
        self.case.columns[var].set(row, value);
    }

    pub fn map(&mut self, var: VarId, change: impl FnMut(Int) -> Int) {
        self.case.columns[var] = self.case.columns[var].iter().map(change).collect();
    }

    /// Makes `rows` the rows of `table`, with all that is below each. They stay with their owners, so
    /// they must be in the order of those.
    pub fn select(&mut self, table: TableId, rows: &[usize]) {
        let mut taken = 0;
        for end in &mut self.case.ends[table] {
            taken += rows[taken..]
                .iter()
                .take_while(|&&row| row < *end as usize)
                .count();
            *end = taken as u32;
        }
        self.select_below(table, rows);
    }

    fn select_below(&mut self, table: TableId, rows: &[usize]) {
        let model = self.model;
        for var in (0..model.vars.len()).filter(|&var| model.table_of(var) == table) {
            let column = &self.case.columns[var];
            self.case.columns[var] = rows.iter().filter_map(|&row| column.get(row)).collect();
        }
        for child in (1..model.tables.len()).filter(|&child| model.parent(child) == table) {
            let (mut kept, mut ends) = (Vec::new(), Vec::new());
            for &row in rows {
                kept.extend(self.case.owned(child, row));
                ends.push(kept.len() as u32);
            }
            self.case.ends[child] = ends;
            self.select_below(child, &kept);
        }
    }

    /// The legal case that is nearest: lists are cut or padded at their ends, and values are clamped.
    pub fn repair(mut self) -> Option<Case> {
        self.follow_sums();
        let mut nearest = Nearest {
            draft: &self.case,
            var: 0,
            rows: None,
        };
        build(self.model, &mut nearest).ok()
    }

    /// Where `sum a = s`, lets `s` follow the values rather than hold them.
    fn follow_sums(&mut self) {
        let model = self.model;
        for rule in &model.rules {
            if let Test::Compare(Expr::Var(a), Cmp::Equal, Expr::Var(b)) = rule.test
                && let (single, sum) = (a.min(b), a.max(b))
                && matches!(model.vars[sum].kind, Kind::Sum { .. })
                && model.table_of(single) == model.table_of(sum)
            {
                self.case.add_up(model, sum);
                self.case.columns[single] = self.case.columns[sum].clone();
            }
        }
    }
}

struct Nearest<'a> {
    draft: &'a Case,
    var: VarId,
    rows: Option<Vec<Option<usize>>>,
}

/// For each row of `table` in `case`, the one at the same place in `draft`. `None` if they are the same.
fn matching_rows(
    model: &Model,
    case: &Case,
    draft: &Case,
    table: TableId,
) -> Option<Vec<Option<usize>>> {
    if table == ROOT {
        return None;
    }
    let owners = matching_rows(model, case, draft, model.parent(table));
    if owners.is_none() && case.ends[table] == draft.ends[table] {
        return None;
    }
    let rows = (0..case.ends[table].len()).flat_map(|owner| {
        let old = owners.as_ref().map_or(Some(owner), |owners| owners[owner]);
        let mut old = old.map_or(0..0, |old| draft.owned(table, old));
        case.owned(table, owner).map(move |_| old.next())
    });
    Some(rows.collect())
}

impl Chooser for Nearest<'_> {
    fn begin(&mut self, brief: &Brief) -> bool {
        self.var = brief.var;
        self.rows = matching_rows(brief.model, brief.case, self.draft, brief.table());
        true
    }

    #[inline]
    fn choose(&mut self, row: usize, range: Interval) -> Option<Int> {
        let old = self.rows.as_ref().map_or(Some(row), |rows| rows[row]);
        Some(
            range.nearest(
                old.and_then(|old| self.draft.get(self.var, old))
                    .unwrap_or(0),
            ),
        )
    }
}
