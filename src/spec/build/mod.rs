//! Building a legal case, one column after another.
//!
//! The builder works out what each value may be, given those before it, and a [`Chooser`] picks.
//! Choosing at random generates, choosing in turn enumerates, and choosing the nearest to an edited
//! case repairs it. The result is checked against the rules, so a chooser can fail but never lie.

mod budget;
mod limits;
pub mod repair;

pub use self::budget::Budget;
use self::limits::Limits;
use super::case::{Case, Place};
use super::check::check;
use super::column::Column;
use super::expr::Int;
use super::interval::Interval;
use super::model::{Kind, Model, ROOT, Rule, SourceId, TableId, VarId};
use super::propagate::{Known, propagate};
use super::write::write_case;
use crate::input::Framing;

/// What a chooser is told of the column that comes next.
pub struct Brief<'a> {
    pub model: &'a Model,
    /// The columns so far, and the rows of this one.
    pub case: &'a Case,
    pub ranges: &'a [Interval],
    pub var: VarId,
    pub rows: usize,
    /// Whether each row has a range of its own, within that of the column.
    pub varies: bool,
    pub budgets: &'a [Budget<'a>],
}

pub trait Chooser {
    /// Whether a value that breaks a rule gives way to one near it. If not, the case is given up.
    const ADJUSTS: bool = true;

    /// False gives the case up.
    fn begin(&mut self, brief: &Brief) -> bool;

    /// A value in `range`, which is not empty. `None` gives the case up.
    fn choose(&mut self, row: usize, range: Interval) -> Option<Int>;

    /// Chooses all `rows` of a column in which each may be anything in `range`.
    fn fill(&mut self, column: &mut Column, rows: usize, range: Interval) -> Option<()> {
        (0..rows).try_for_each(|row| self.choose(row, range).map(|value| column.push(value)))
    }
}

impl Brief<'_> {
    pub fn range(&self) -> Interval {
        self.ranges[self.var]
    }

    pub fn table(&self) -> TableId {
        self.model.table_of(self.var)
    }

    pub fn known(&self) -> Known<'_> {
        Known::ranges(self.model, self.ranges)
    }
}

/// Fails with the line that could not be kept.
pub fn build<C: Chooser>(model: &Model, chooser: &mut C) -> Result<Case, SourceId> {
    let mut builder = Builder {
        model,
        case: Case::empty(model),
        ranges: model.ranges(),
    };
    let inputs = model.inputs();
    for var in inputs.clone() {
        builder.lay_out(model.table_of(var))?;
        builder.column(var, chooser)?;
        for sum in (inputs.end..model.vars.len()).filter(|&sum| model.settled_by(sum) == var) {
            if let Kind::Sum { over, .. } = model.vars[sum].kind {
                builder.lay_out(over)?;
            }
            builder.case.add_up(model, sum);
            builder.ranges[sum] = Interval::around(builder.case.columns[sum].iter());
            builder.ranges = builder.narrowed(var, builder.ranges.clone())?;
        }
    }
    (0..model.tables.len()).try_for_each(|table| builder.lay_out(table))?;
    check(model, &builder.case).map_err(|breach| breach.source)?;
    if reads_back(model, &builder.case) {
        Ok(builder.case)
    } else {
        Err(0)
    }
}

/// False for a case that begins like the file's closing line, or with white space.
fn reads_back(model: &Model, case: &Case) -> bool {
    let closing = match &model.framing {
        Framing::Sentinel(words) => &words[..],
        _ if model.table_of(0) == ROOT && model.vars[0].kind != Kind::Length => return true,
        _ => &[],
    };
    let mut text = Vec::new();
    write_case(model, case, &mut text, &mut |_| {});
    let words = text.split(u8::is_ascii_whitespace).take(closing.len());
    text.first().is_some_and(|byte| !byte.is_ascii_whitespace())
        && (closing.is_empty() || !words.eq(closing.iter().map(String::as_bytes)))
}

struct Builder<'a> {
    model: &'a Model,
    case: Case,
    /// What each variable can still be.
    ranges: Vec<Interval>,
}

impl Builder<'_> {
    /// Counts the rows of `table`, unless that is done.
    fn lay_out(&mut self, table: TableId) -> Result<(), SourceId> {
        if table == ROOT {
            return Ok(());
        }
        let own = &self.model.tables[table];
        self.lay_out(own.parent)?;
        for owner in self.case.ends[table].len()..self.case.row_count(own.parent) {
            let count = own
                .count
                .value(self.model, &self.case, Place::new(own.parent, owner));
            count
                .and_then(|count| self.case.add_rows(table, count))
                .ok_or(0_usize)?;
        }
        Ok(())
    }

    fn column<C: Chooser>(&mut self, var: VarId, chooser: &mut C) -> Result<(), SourceId> {
        let (model, table) = (self.model, self.model.table_of(var));
        let rows = self.case.row_count(table);
        if rows == 0 {
            return Ok(());
        }
        let mut limits = Limits::new(model, &self.case, &self.ranges, var);
        let brief = Brief {
            model,
            case: &self.case,
            ranges: &self.ranges,
            var,
            rows,
            varies: limits.varies(),
            budgets: &limits.budgets,
        };
        let (whole, own_line) = (brief.range(), model.vars[var].source);
        if whole.is_empty() || !chooser.begin(&brief) {
            return Err(own_line);
        }
        self.case.columns[var] = Column::for_values(rows, whole);
        if table != ROOT && limits.is_free() {
            return chooser
                .fill(&mut self.case.columns[var], rows, whole)
                .ok_or(own_line);
        }
        for row in 0..rows {
            let place = Place::new(table, row);
            let range = limits.range(&self.case, &self.ranges, place)?;
            let wish = chooser.choose(row, range).ok_or(own_line)?;
            self.case.columns[var].push(wish);
            if let Err(broken) = self.accept(&mut limits, var, place, wish) {
                let tries = if C::ADJUSTS { usize::MAX } else { 0 };
                let mut others = limits.alternatives(&self.ranges, range, wish).take(tries);
                let is_fine = |value| {
                    self.case.columns[var].set(row, value);
                    self.accept(&mut limits, var, place, value).is_ok()
                };
                others.any(is_fine).then_some(()).ok_or(broken)?;
            }
        }
        Ok(())
    }

    /// Keeps the value just stored if it breaks no rule and, for a single value, leaves the rest possible.
    fn accept(
        &mut self,
        limits: &mut Limits,
        var: VarId,
        place: Place,
        value: Int,
    ) -> Result<(), SourceId> {
        limits.admit(&self.case, place)?;
        if place.table == ROOT {
            let mut ranges = self.ranges.clone();
            ranges[var] = Interval::point(value);
            self.ranges = self.narrowed(var, ranges)?;
        }
        Ok(())
    }

    /// `ranges` narrowed by the rules about what comes after `var`.
    fn narrowed(&self, var: VarId, mut ranges: Vec<Interval>) -> Result<Vec<Interval>, SourceId> {
        let is_open = |rule: &&Rule| !rule.is_in_range && rule.vars.last() > Some(&var);
        propagate(
            self.model,
            self.model.rules.iter().filter(is_open),
            &mut ranges,
        )?;
        Ok(ranges)
    }
}
