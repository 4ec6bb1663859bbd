//! Ranges of integers, and what arithmetic does to them.

use super::expr::{Int, LARGEST, Op};

/// Stands for no bound at all.
const INFINITE: Int = Int::MAX;

/// The integers from `low` to `high`. It is empty if `low` is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: Int,
    pub high: Int,
}

impl Interval {
    pub const ALL: Self = Self::new(-INFINITE, INFINITE);
    pub const EMPTY: Self = Self::new(INFINITE, -INFINITE);

    pub const fn new(low: Int, high: Int) -> Self {
        Self { low, high }
    }

    pub const fn point(value: Int) -> Self {
        Self::new(value, value)
    }

    pub const fn at_least(low: Int) -> Self {
        Self::new(low, INFINITE)
    }

    pub const fn at_most(high: Int) -> Self {
        Self::new(-INFINITE, high)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn is_bounded(self) -> bool {
        -LARGEST <= self.low && self.high <= LARGEST
    }

    pub fn only(self) -> Option<Int> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, value: Int) -> bool {
        self.low <= value && value <= self.high
    }

    /// How many integers it holds.
    pub fn size(self) -> Int {
        self.high.saturating_sub(self.low).saturating_add(1).max(0)
    }

    pub fn nearest(self, value: Int) -> Int {
        value.min(self.high).max(self.low)
    }

    pub fn meet(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// The least interval that holds both.
    pub fn join(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self::new(self.low.min(other.low), self.high.max(other.high)),
        }
    }

    pub fn around(values: impl IntoIterator<Item = Int>) -> Self {
        (values.into_iter()).fold(Self::EMPTY, |all, value| all.join(Self::point(value)))
    }

    pub fn negated(self) -> Self {
        Self::new(self.high.saturating_neg(), self.low.saturating_neg())
    }

    pub fn abs(self) -> Self {
        self.join(self.negated())
            .meet(Self::at_least(self.nearest(0).saturating_abs()))
    }

    /// Holds `a op b` for each `a` in this and `b` in `other`.
    pub fn apply(self, op: Op, other: Self) -> Self {
        let (a, b) = (self, other);
        if a.is_empty() || b.is_empty() {
            return Self::EMPTY;
        }
        let corners = || {
            let pairs = [
                (a.low, b.low),
                (a.low, b.high),
                (a.high, b.low),
                (a.high, b.high),
            ];
            Self::around(pairs.into_iter().filter_map(|(a, b)| op.apply(a, b)))
        };
        // A bound that is missing must stay so, whatever is added to it or divides it.
        let add = |x: Int, y: Int, missing: Int| match missing.signum() {
            1 if x.max(y) == INFINITE => missing,
            -1 if x.min(y) <= -INFINITE => missing,
            _ => x.saturating_add(y),
        };
        match op {
            Op::Add => Self::new(add(a.low, b.low, -INFINITE), add(a.high, b.high, INFINITE)),
            Op::Sub => a.apply(Op::Add, b.negated()),
            _ if let (Some(a), Some(b)) = (a.only(), b.only()) => {
                op.apply(a, b).map_or(Self::ALL, Self::point)
            }
            Op::Mul | Op::Min | Op::Max => corners(),
            Op::Div if b.low > 0 => a.keep_infinite(corners()),
            Op::Mod if b.low > 0 => Self::new(0, b.high - 1),
            Op::Pow if a.low >= 1 && b.low >= 0 => corners(),
            Op::Pow if b.only().is_some_and(|power| power > 0) => {
                corners().join(Self::point(op.apply(a.nearest(0), b.low).unwrap_or(0)))
            }
            Op::Holds(_) => Self::new(0, 1),
            Op::Gcd => Self::new(0, a.abs().high.max(b.abs().high)),
            Op::Div | Op::Mod | Op::Pow => Self::ALL,
        }
    }

    fn keep_infinite(self, scaled: Self) -> Self {
        Self::new(
            if self.low <= -INFINITE {
                -INFINITE
            } else {
                scaled.low
            },
            if self.high == INFINITE {
                INFINITE
            } else {
                scaled.high
            },
        )
    }

    /// Holds each number of values in `each` that can add up to a sum in this.
    pub fn terms(self, each: Self) -> Self {
        let by_mean = self.divided(each);
        match each.contains(0) {
            // Any number of zeros may be among them.
            true => Self::at_least(by_mean.low),
            false => by_mean,
        }
    }

    /// Holds each `x` for which `x * factor` can be in this.
    pub fn divided(self, factor: Self) -> Self {
        if factor.high < 0 {
            return self.negated().divided(factor.negated());
        }
        if factor.low < 0 || factor.is_empty() || (factor.low == 0 && self.contains(0)) {
            return Self::ALL;
        }
        let (least, most) = (factor.low.max(1), factor.high.max(1));
        let down = |top: Int| top.div_euclid(if top >= 0 { least } else { most });
        self.keep_infinite(Self::new(-down(self.low.saturating_neg()), down(self.high)))
    }
}
