//! The values of one case, as a column for each variable.

use std::ops::Range;

use super::column::Column;
use super::expr::{Expr, Int};
use super::model::{Kind, Model, ROOT, TableId, VarId};

/// The most rows that a table may have in one case.
pub const MAX_ROWS: usize = 100_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub(super) columns: Vec<Column>,
    /// For each table, and each row of its parent: where the rows that it owns end.
    pub(super) ends: Vec<Vec<u32>>,
}

/// A row of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub table: TableId,
    pub row: usize,
}

impl Place {
    pub const ROOT: Self = Self::new(ROOT, 0);

    pub const fn new(table: TableId, row: usize) -> Self {
        Self { table, row }
    }
}

impl Case {
    pub(super) fn empty(model: &Model) -> Self {
        Self {
            columns: vec![Column::default(); model.vars.len()],
            ends: vec![Vec::new(); model.tables.len()],
        }
    }

    #[inline]
    pub(super) fn get(&self, var: VarId, row: usize) -> Option<Int> {
        self.columns[var].get(row)
    }

    pub(super) fn values(
        &self,
        var: VarId,
        rows: Range<usize>,
    ) -> impl Iterator<Item = Int> + Clone {
        rows.filter_map(move |row| self.get(var, row))
    }

    pub(super) fn row_count(&self, table: TableId) -> usize {
        match table {
            ROOT => 1,
            _ => self.ends[table].last().map_or(0, |&end| end as usize),
        }
    }

    /// Gives the next row of the parent of `table` this many rows, and says which they are.
    pub(super) fn add_rows(&mut self, table: TableId, count: Int) -> Option<Range<usize>> {
        let start = self.row_count(table);
        let end = start.checked_add(count.try_into().ok()?)?;
        (end <= MAX_ROWS).then(|| {
            self.ends[table].push(end as u32);
            start..end
        })
    }

    /// The rows of `table` that the row `owner` of its parent owns.
    #[inline]
    pub(super) fn owned(&self, table: TableId, owner: usize) -> Range<usize> {
        let ends = &self.ends[table];
        let start = owner.checked_sub(1).map_or(0, |before| ends[before]);
        start as usize..ends[owner] as usize
    }

    /// The rows of `table` that are below `place`.
    pub(super) fn below(&self, model: &Model, place: Place, table: TableId) -> Range<usize> {
        if table == place.table {
            return place.row..place.row + 1;
        }
        let owners = self.below(model, place, model.parent(table));
        let start_of = |owner: usize| owner.checked_sub(1).map_or(0, |row| self.ends[table][row]);
        start_of(owners.start) as usize..start_of(owners.end) as usize
    }

    /// The row of `table` that `place` is below.
    #[inline]
    pub(super) fn above(&self, model: &Model, mut place: Place, table: TableId) -> Place {
        if table == ROOT {
            return Place::ROOT;
        }
        while place.table != table {
            let owner = self.ends[place.table].partition_point(|&end| end as usize <= place.row);
            place = Place::new(model.parent(place.table), owner);
        }
        place
    }

    pub(super) fn subscript(&self, model: &Model, place: Place) -> Option<Int> {
        let table = &model.tables[place.table];
        let owner = self.above(model, place, table.parent);
        let first = table.first.as_ref()?.value(model, self, owner)?;
        Some(first.saturating_add((place.row - self.owned(place.table, owner.row).start) as Int))
    }

    /// The row of `table` at `subscripts`. Those that are left out in front are as at `place`.
    pub(super) fn row_at(
        &self,
        model: &Model,
        table: TableId,
        subscripts: &[Expr],
        place: Place,
    ) -> Option<usize> {
        let Some((last, outer)) = subscripts.split_last() else {
            return Some(self.above(model, place, table).row);
        };
        let (parent, first) = (model.parent(table), &model.tables[table].first);
        let outer = if first.is_some() { outer } else { subscripts };
        let owner = self.row_at(model, parent, outer, place)?;
        let offset = match first {
            Some(first) => (last.value(model, self, place)?).checked_sub(first.value(
                model,
                self,
                Place::new(parent, owner),
            )?)?,
            None => 0,
        };
        self.ends[table].get(owner)?;
        self.owned(table, owner).nth(offset.try_into().ok()?)
    }

    /// The string at or above `place` whose letters are `var`, if all of them are there.
    pub(super) fn text(&self, model: &Model, var: VarId, place: Place) -> Option<Vec<u8>> {
        let (table, Kind::Letter(alphabet)) = (model.table_of(var), &model.vars[var].kind) else {
            return None;
        };
        let owner = self.above(model, place, model.parent(table)).row;
        self.ends[table].get(owner)?;
        let letter = |row| alphabet.get(self.get(var, row)? as usize).copied();
        self.owned(table, owner).map(letter).collect()
    }

    /// Works out the values of `var`, if it is a sum.
    pub(super) fn add_up(&mut self, model: &Model, var: VarId) {
        let Kind::Sum { over, term } = &model.vars[var].kind else {
            return;
        };
        let table = model.table_of(var);
        let sum = |row| {
            let rows = self.below(model, Place::new(table, row), *over);
            let terms = rows.filter_map(|row| term.value(model, self, Place::new(*over, row)));
            terms.fold(0, Int::saturating_add)
        };
        self.columns[var] = (0..self.row_count(table)).map(sum).collect();
    }
}
