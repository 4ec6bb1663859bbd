//! Arithmetic and tests on the values of a case.

use super::case::{Case, Place};
use super::interval::Interval;
use super::model::{Model, TableId, VarId};

/// Every value is an integer: a decimal is scaled, and a letter or a word is its number in a list.
pub type Int = i128;

/// The largest number that a spec or an input may hold. Arithmetic saturates some way above it.
pub const LARGEST: Int = 10_i128.pow(36);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    /// Rounds down.
    Div,
    Mod,
    Pow,
    Min,
    Max,
    Gcd,
    /// 1 if the comparison holds, and else 0.
    Holds(Cmp),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Const(Int),
    /// The value in the row at hand, or in the row above it that has one.
    Var(VarId),
    /// The subscript of the row at hand in this table.
    Index(TableId),
    /// The value at these subscripts, the innermost last.
    At(VarId, Vec<Expr>),
    Abs(Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
    /// 1 if the value is in the list, and else 0.
    In(Box<Expr>, Vec<Int>),
    /// What the number of a letter or word stands for.
    Lookup(Box<Expr>, Vec<Int>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cmp {
    Below,
    AtMost,
    Equal,
    Unequal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    Compare(Expr, Cmp, Expr),
    Prime(Expr),
    /// Two strings are equal, or with `false` unequal.
    SameText(VarId, VarId, bool),
    All(Vec<Test>),
    Any(Vec<Test>),
}

impl Op {
    /// `None` where the result is undefined.
    pub fn apply(self, a: Int, b: Int) -> Option<Int> {
        Some(match self {
            Self::Add => a.saturating_add(b),
            Self::Sub => a.saturating_sub(b),
            Self::Mul => a.saturating_mul(b),
            Self::Div if b < 0 => a.saturating_neg().checked_div_euclid(b.saturating_neg())?,
            Self::Div => a.checked_div_euclid(b)?,
            Self::Mod => a.checked_rem_euclid(b)?,
            Self::Pow => a.saturating_pow(u32::try_from(b.min(1000)).ok()?),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Holds(cmp) => cmp.holds(a, b).into(),
            Self::Gcd => {
                let (mut a, mut b) = (a.saturating_abs(), b.saturating_abs());
                while b != 0 {
                    (a, b) = (b, a % b);
                }
                a
            }
        })
    }
}

impl Cmp {
    pub fn holds(self, a: Int, b: Int) -> bool {
        match self {
            Self::Below => a < b,
            Self::AtMost => a <= b,
            Self::Equal => a == b,
            Self::Unequal => a != b,
        }
    }
}

impl Expr {
    /// `left op right`, with constants worked out, so that `(n - 1) + 1` is `n`.
    pub fn binary(op: Op, left: Self, right: Self) -> Self {
        use Expr::{Binary, Const};
        match (op, left, right) {
            (_, Const(a), Const(b)) if let Some(value) = op.apply(a, b) => Const(value),
            (Op::Sub, left, Const(b)) => left.plus(b.saturating_neg()),
            (Op::Add | Op::Mul, Const(a), right) => Self::binary(op, right, Const(a)),
            (Op::Add, left, Const(0)) | (Op::Mul | Op::Div, left, Const(1)) => left,
            (Op::Add, Binary(Op::Add, inner, a), Const(b)) if let Const(a) = *a => {
                inner.plus(a.saturating_add(b))
            }
            (op, left, right) => Binary(op, Box::new(left), Box::new(right)),
        }
    }

    pub fn plus(self, amount: Int) -> Self {
        Self::binary(Op::Add, self, Self::Const(amount))
    }

    pub fn times(self, factor: Int) -> Self {
        Self::binary(Op::Mul, self, Self::Const(factor))
    }

    pub fn among(self, values: Vec<Int>) -> Self {
        Self::In(Box::new(self), values)
    }

    pub fn constant(&self) -> Option<Int> {
        match *self {
            Self::Const(value) => Some(value),
            _ => None,
        }
    }

    /// This as something plus a constant.
    pub fn split_offset(&self) -> (&Self, Int) {
        match self {
            Self::Binary(Op::Add, inner, offset) if let Self::Const(offset) = **offset => {
                (inner, offset)
            }
            other => (other, 0),
        }
    }

    /// Calls `visit` on this and all that it is made of.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        match self {
            Self::At(_, subscripts) => subscripts.iter().for_each(|inner| inner.walk(visit)),
            Self::Abs(inner) | Self::In(inner, _) | Self::Lookup(inner, _) => inner.walk(visit),
            Self::Binary(_, left, right) => {
                left.walk(visit);
                right.walk(visit);
            }
            Self::Const(_) | Self::Var(_) | Self::Index(_) => {}
        }
    }

    pub fn vars(&self) -> Vec<VarId> {
        let mut vars = Vec::new();
        self.walk(&mut |expr| {
            if let Self::Var(var) | Self::At(var, _) = *expr {
                vars.push(var);
            }
        });
        vars
    }

    pub fn reads(&self, var: VarId) -> bool {
        let mut reads = false;
        self.walk(&mut |expr| {
            reads |= matches!(*expr, Self::Var(other) | Self::At(other, _) if other == var)
        });
        reads
    }

    /// `None` if a subscript is out of range, or a value is not there yet.
    pub fn value(&self, model: &Model, case: &Case, place: Place) -> Option<Int> {
        let value = |expr: &Self| expr.value(model, case, place);
        match self {
            Self::Const(value) => Some(*value),
            Self::Var(var) => case.get(*var, case.above(model, place, model.table_of(*var)).row),
            Self::Index(table) => case.subscript(model, case.above(model, place, *table)),
            Self::At(var, subscripts) => {
                let row = case.row_at(model, model.table_of(*var), subscripts, place)?;
                case.get(*var, row)
            }
            Self::Abs(inner) => Some(value(inner)?.saturating_abs()),
            Self::Binary(op, left, right) => op.apply(value(left)?, value(right)?),
            Self::In(inner, values) => Some(values.contains(&value(inner)?).into()),
            Self::Lookup(inner, values) => {
                values.get(usize::try_from(value(inner)?).ok()?).copied()
            }
        }
    }
}

impl Test {
    pub fn at_most(left: Expr, right: Expr) -> Self {
        Self::Compare(left, Cmp::AtMost, right)
    }

    pub fn equal(left: Expr, right: Expr) -> Self {
        Self::Compare(left, Cmp::Equal, right)
    }

    /// Where this compares the bare `var` with something else: that, and what may be added to it to give `var`.
    pub fn bound_on(&self, var: VarId) -> Option<(&Expr, Interval)> {
        let Self::Compare(left, cmp, right) = self else {
            return None;
        };
        let offsets = match cmp {
            Cmp::Below => Interval::at_most(-1),
            Cmp::AtMost => Interval::at_most(0),
            Cmp::Equal => Interval::point(0),
            Cmp::Unequal => return None,
        };
        match (left, right) {
            (&Expr::Var(own), other) if own == var && !other.reads(var) => Some((other, offsets)),
            (other, &Expr::Var(own)) if own == var && !other.reads(var) => {
                Some((other, offsets.negated()))
            }
            _ => None,
        }
    }

    /// `None` for a test that has no opposite.
    pub fn negated(self) -> Option<Self> {
        let each = |tests: Vec<Self>| tests.into_iter().map(Self::negated).collect::<Option<_>>();
        Some(match self {
            Self::Compare(a, Cmp::Below, b) => Self::Compare(b, Cmp::AtMost, a),
            Self::Compare(a, Cmp::AtMost, b) => Self::Compare(b, Cmp::Below, a),
            Self::Compare(a, Cmp::Equal, b) => Self::Compare(a, Cmp::Unequal, b),
            Self::Compare(a, Cmp::Unequal, b) => Self::Compare(a, Cmp::Equal, b),
            Self::SameText(a, b, same) => Self::SameText(a, b, !same),
            Self::All(tests) => Self::Any(each(tests)?),
            Self::Any(tests) => Self::All(each(tests)?),
            Self::Prime(_) => return None,
        })
    }

    /// Calls `visit` on every expression in this test, and all that each is made of.
    pub fn walk(&self, visit: &mut impl FnMut(&Expr)) {
        match self {
            Self::Compare(left, _, right) => {
                left.walk(visit);
                right.walk(visit);
            }
            Self::Prime(expr) => expr.walk(visit),
            Self::SameText(a, b, _) => {
                visit(&Expr::At(*a, Vec::new()));
                visit(&Expr::At(*b, Vec::new()));
            }
            Self::All(tests) | Self::Any(tests) => tests.iter().for_each(|test| test.walk(visit)),
        }
    }

    /// A test on a value that does not exist, such as `a_{i+1}` in the last row, holds.
    pub fn holds(&self, model: &Model, case: &Case, place: Place) -> bool {
        let value = |expr: &Expr| expr.value(model, case, place);
        match self {
            Self::Compare(left, cmp, right) => match (value(left), value(right)) {
                (Some(left), Some(right)) => cmp.holds(left, right),
                _ => true,
            },
            Self::Prime(expr) => value(expr).is_none_or(is_prime),
            Self::SameText(a, b, same) => {
                match (case.text(model, *a, place), case.text(model, *b, place)) {
                    (Some(a), Some(b)) => (a == b) == *same,
                    _ => true,
                }
            }
            Self::All(tests) => tests.iter().all(|test| test.holds(model, case, place)),
            Self::Any(tests) => tests.iter().any(|test| test.holds(model, case, place)),
        }
    }
}

/// Numbers beyond 64 bits count as composite.
pub fn is_prime(number: Int) -> bool {
    u64::try_from(number).is_ok_and(primal_check::miller_rabin)
}
