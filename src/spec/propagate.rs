//! Working out from the rules which values a variable can still take.
//!
//! An expression's range is found from its leaves upwards, and what a comparison demands of it is
//! then passed back down. The result may hold values that break a rule, but never lacks a legal one.

use super::case::{Case, Place};
use super::expr::{Cmp, Expr, Int, Op, Test};
use super::interval::Interval;
use super::model::{Kind, Model, ROOT, Rule, SourceId, TableId, VarId};

/// Rules such as `a < b < a` shrink a range by one in each round, so the rounds are counted.
const MAX_ROUNDS: usize = 12;

/// What is known of the values: a range for each variable, and perhaps some of a case.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub model: &'a Model,
    pub ranges: &'a [Interval],
    pub row: Option<(&'a Case, Place)>,
}

impl Model {
    /// How long each list may be.
    pub fn lengths(&self) -> impl Iterator<Item = Interval> {
        let ranges = self.ranges();
        (self.tables.iter()).map(move |table| Known::ranges(self, &ranges).range(&table.count))
    }
}

impl<'a> Known<'a> {
    pub fn ranges(model: &'a Model, ranges: &'a [Interval]) -> Self {
        let row = None;
        Self { model, ranges, row }
    }

    pub fn range(&self, expr: &Expr) -> Interval {
        let exact = || {
            let (case, place) = self.row?;
            expr.value(self.model, case, place).map(Interval::point)
        };
        match expr {
            Expr::Const(value) => Interval::point(*value),
            Expr::Var(var) => exact().unwrap_or(self.ranges[*var]),
            // Its subscript may be out of range, and then no rule about it binds.
            Expr::At(..) => exact().unwrap_or(Interval::ALL),
            Expr::Index(table) => exact().unwrap_or_else(|| {
                let table = &self.model.tables[*table];
                let offsets = Interval::new(0, self.range(&table.count).high.saturating_sub(1));
                let first = table.first.as_ref().map(|first| self.range(first));
                first.unwrap_or(Interval::ALL).apply(Op::Add, offsets)
            }),
            Expr::Abs(inner) => self.range(inner).abs(),
            Expr::Binary(op, left, right) => self.range(left).apply(*op, self.range(right)),
            Expr::In(inner, values) => {
                let range = self.range(inner);
                let inside = values
                    .iter()
                    .filter(|&&value| range.contains(value))
                    .count();
                Interval::new((inside as Int == range.size()).into(), (inside > 0).into())
            }
            Expr::Lookup(inner, values) => {
                let range = self.range(inner);
                let pairs = (0..).zip(values).filter(|&(at, _)| range.contains(at));
                Interval::around(pairs.map(|(_, &value)| value))
            }
        }
    }

    /// The values of `var` with which `test` can hold. It is empty if `test` cannot hold at all.
    pub fn allowed(&self, test: &Test, var: VarId) -> Interval {
        match test {
            Test::Compare(left, cmp, right) => {
                let (a, b) = (self.range(left), self.range(right));
                let [for_left, for_right] = compared(*cmp, a, b);
                if a.meet(for_left).is_empty() {
                    return Interval::EMPTY;
                }
                (self.demand(left, for_left, var)).meet(self.demand(right, for_right, var))
            }
            Test::Prime(expr) => self.demand(expr, Interval::new(2, u64::MAX.into()), var),
            Test::SameText(..) => Interval::ALL,
            Test::All(tests) => (tests.iter().map(|test| self.allowed(test, var)))
                .fold(Interval::ALL, Interval::meet),
            Test::Any(tests) => (tests.iter().map(|test| self.allowed(test, var)))
                .fold(Interval::EMPTY, Interval::join),
        }
    }

    /// The values of `var` with which `expr` can be in `wanted`.
    pub fn demand(&self, expr: &Expr, wanted: Interval, var: VarId) -> Interval {
        match expr {
            Expr::Var(other) if *other == var => wanted,
            Expr::Const(_) | Expr::Var(_) | Expr::At(..) | Expr::Index(_) => Interval::ALL,
            Expr::Abs(inner) => {
                let (range, wanted) = (self.range(inner), wanted.meet(Interval::at_least(0)));
                self.demand(
                    inner,
                    range.meet(wanted).join(range.meet(wanted.negated())),
                    var,
                )
            }
            Expr::In(inner, values) if wanted.low > 0 => {
                self.demand(inner, Interval::around(values.iter().copied()), var)
            }
            Expr::In(..) => Interval::ALL,
            Expr::Lookup(inner, values) => {
                let pairs = (0..)
                    .zip(values)
                    .filter(|&(_, &value)| wanted.contains(value));
                self.demand(inner, Interval::around(pairs.map(|(at, _)| at)), var)
            }
            Expr::Binary(op, left, right) => {
                let [for_left, for_right] =
                    operands(*op, self.range(left), self.range(right), wanted);
                (self.demand(left, for_left, var)).meet(self.demand(right, for_right, var))
            }
        }
    }

    /// How many rows of `table` a row of `upper` can have below it.
    pub fn rows(&self, table: TableId, upper: TableId) -> Interval {
        let chain = self.model.chain(table).take_while(|&table| table != upper);
        let counts = chain.map(|table| self.range(&self.model.tables[table].count));
        counts.fold(Interval::point(1), |rows, count| {
            rows.apply(Op::Mul, count.meet(Interval::at_least(0)))
        })
    }
}

/// What `a` and `b` must be in for `cmp` to hold of them.
fn compared(cmp: Cmp, a: Interval, b: Interval) -> [Interval; 2] {
    let gap = Interval::point((cmp == Cmp::Below).into());
    match cmp {
        Cmp::Below | Cmp::AtMost => [
            Interval::at_most(b.apply(Op::Sub, gap).high),
            Interval::at_least(a.apply(Op::Add, gap).low),
        ],
        Cmp::Equal => [b, a],
        Cmp::Unequal => [without(a, b), without(b, a)],
    }
}

/// `range` without the one value of `other`, where that is at its end.
fn without(range: Interval, other: Interval) -> Interval {
    match other.only() {
        Some(value) if value == range.low => Interval::at_least(value.saturating_add(1)),
        Some(value) if value == range.high => Interval::at_most(value.saturating_sub(1)),
        _ => Interval::ALL,
    }
}

/// What `a` and `b` must be in for `a op b` to be in `wanted`.
fn operands(op: Op, a: Interval, b: Interval, wanted: Interval) -> [Interval; 2] {
    const ALL: Interval = Interval::ALL;
    match op {
        Op::Add => [wanted.apply(Op::Sub, b), wanted.apply(Op::Sub, a)],
        Op::Sub => [wanted.apply(Op::Add, b), a.apply(Op::Sub, wanted)],
        Op::Mul => [wanted.divided(b), wanted.divided(a)],
        Op::Div if b.low > 0 => {
            let rest = Interval::new(0, b.high - 1);
            [wanted.apply(Op::Mul, b).apply(Op::Add, rest), ALL]
        }
        Op::Min => {
            let side = |other: Interval| match other.low > wanted.high {
                true => wanted,
                false => Interval::at_least(wanted.low),
            };
            [side(b), side(a)]
        }
        Op::Max => {
            operands(Op::Min, a.negated(), b.negated(), wanted.negated()).map(Interval::negated)
        }
        Op::Pow if let Some(base @ 2..) = a.only() => {
            let fits = (0..127).filter(|&power| wanted.contains(base.saturating_pow(power)));
            [ALL, Interval::around(fits.map(Int::from))]
        }
        Op::Pow if b.only() == Some(2) && (0..Int::MAX).contains(&wanted.high) => [
            Interval::new(-wanted.high.isqrt(), wanted.high.isqrt()),
            ALL,
        ],
        Op::Holds(cmp) if wanted.low > 0 => compared(cmp, a, b),
        Op::Div | Op::Mod | Op::Pow | Op::Gcd | Op::Holds(_) => [ALL; 2],
    }
}

/// Narrows `ranges` by `rules`, and by what sums imply. Fails with a rule that cannot hold.
pub fn propagate<'a>(
    model: &Model,
    rules: impl Iterator<Item = &'a Rule> + Clone,
    ranges: &mut [Interval],
) -> Result<(), SourceId> {
    for _ in 0..MAX_ROUNDS {
        let mut changed = false;
        for rule in rules.clone().filter(|rule| !rule.subscripted) {
            changed |= narrow_by_rule(model, rule, ranges)?;
        }
        for var in model.inputs().end..model.vars.len() {
            changed |= narrow_by_sum(model, var, ranges)?;
        }
        if !changed {
            break;
        }
    }
    Ok(())
}

fn narrow_by_rule(model: &Model, rule: &Rule, ranges: &mut [Interval]) -> Result<bool, SourceId> {
    let mut changed = false;
    for &var in &rule.vars {
        let known = Known::ranges(model, ranges);
        // A rule says nothing about `var` where it has no rows to hold in.
        let table = model.table_of(var);
        if table != rule.table && known.rows(rule.table, table).low < 1 {
            continue;
        }
        let range = ranges[var].meet(known.allowed(&rule.test, var));
        changed |= set(model, var, range, ranges).ok_or(rule.source)?;
    }
    Ok(changed)
}

/// Gives `var` a new range. With none left its table must be empty, and this fails if it cannot be.
fn set(model: &Model, var: VarId, range: Interval, ranges: &mut [Interval]) -> Option<bool> {
    if range == ranges[var] || ranges[var].is_empty() {
        return Some(false);
    }
    let table = model.table_of(var);
    if !range.is_empty() {
        ranges[var] = range;
        return Some(true);
    }
    if Known::ranges(model, ranges).rows(table, ROOT).low > 0 {
        return None;
    }
    ranges[var] = Interval::EMPTY;
    limit_rows(
        model,
        table,
        model.parent(table),
        Interval::point(0),
        ranges,
    )?;
    Some(true)
}

/// Narrows what counts the rows of `table`, so that a row of `upper` has `rows` of them.
fn limit_rows(
    model: &Model,
    table: TableId,
    upper: TableId,
    rows: Interval,
    ranges: &mut [Interval],
) -> Option<bool> {
    let mut changed = false;
    for inner in model.chain(table).take_while(|&inner| inner != upper) {
        let count = &model.tables[inner].count;
        for var in count.vars() {
            let known = Known::ranges(model, ranges);
            let outer = known.rows(model.parent(inner), upper);
            if model.table_of(var) == upper && outer.low > 0 {
                let wanted = rows.terms(outer.apply(Op::Mul, known.rows(table, inner)));
                let range = ranges[var].meet(known.demand(count, wanted, var));
                changed |= set(model, var, range, ranges)?;
            }
        }
    }
    Some(changed)
}

fn narrow_by_sum(model: &Model, var: VarId, ranges: &mut [Interval]) -> Result<bool, SourceId> {
    let Kind::Sum { over, term } = &model.vars[var].kind else {
        return Ok(false);
    };
    let (table, source) = (model.table_of(var), model.vars[var].source);
    let known = Known::ranges(model, ranges);
    let (rows, each) = (known.rows(*over, table), known.range(term));
    let reach = match each.is_empty() {
        true => Interval::point(0),
        false => rows.apply(Op::Mul, each),
    };
    let sum = ranges[var].meet(reach);
    let mut changed = set(model, var, sum, ranges).ok_or(source)?;
    if each.is_empty() || sum.is_empty() {
        return Ok(changed);
    }
    changed |= limit_rows(model, *over, table, sum.terms(each), ranges).ok_or(source)?;
    if each.low >= 0 {
        let others = each.low.saturating_mul((rows.low - 1).max(0));
        let most = Interval::at_most(sum.apply(Op::Sub, Interval::point(others)).high);
        for part in term
            .vars()
            .into_iter()
            .filter(|&part| model.table_of(part) == *over)
        {
            let range = ranges[part].meet(Known::ranges(model, ranges).demand(term, most, part));
            changed |= set(model, part, range, ranges).ok_or(source)?;
        }
    }
    Ok(changed)
}
