//! Keeping count of how often each value of a list has occurred, against its [`Quota`].

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::case::{Case, Place};
use super::expr::{Expr, Int};
use super::interval::Interval;
use super::model::{Model, Quota, Sharing};

const ANY: Interval = Interval::at_least(0);
const NEVER: Interval = Interval::point(0);
/// Of the other list's values, so many on each side are offered in place of one that is refused.
const NEIGHBOURS: usize = 20;

pub struct Tally {
    /// The values of another list, and how often each may occur.
    listed: BTreeMap<Int, Interval>,
    /// The same of a stretch of values, and then of all the rest.
    span: (Interval, Interval),
    others: Interval,
    seen: HashMap<Int, Int>,
    /// How many more it takes until each value has occurred often enough.
    pub missing: Int,
}

impl Tally {
    /// For the list below `owner`. What is not in `case` yet sets no limit.
    pub fn new(model: &Model, case: &Case, quota: &Quota, owner: Place) -> Self {
        let (mut listed, mut span, mut others) = (BTreeMap::new(), (Interval::EMPTY, ANY), ANY);
        match *quota {
            Quota::Each {
                ref values,
                ref times,
            } => {
                let interval = |ends: &[Expr; 2]| {
                    let [low, high] = ends.each_ref().map(|end| end.value(model, case, owner));
                    Some(Interval::new(low?, high?))
                };
                let times = interval(times).map(|times| times.meet(ANY));
                span = interval(values).zip(times).unwrap_or(span);
            }
            Quota::Shared(earlier, sharing) => {
                for value in case.values(earlier, case.below(model, owner, model.table_of(earlier)))
                {
                    let times = listed.entry(value).or_insert(NEVER);
                    *times = match sharing {
                        Sharing::Nothing => NEVER,
                        Sharing::Within => ANY,
                        Sharing::Covers => Interval::at_least(1),
                        Sharing::Same => Interval::point(times.low + 1),
                    };
                }
                if matches!(sharing, Sharing::Within | Sharing::Same) {
                    others = NEVER;
                }
            }
        }
        let of_span = span.0.size().saturating_mul(span.1.low);
        Self {
            missing: listed
                .values()
                .map(|times| times.low)
                .fold(of_span, Int::saturating_add),
            seen: HashMap::default(),
            listed,
            span,
            others,
        }
    }

    /// The same for a list in which no value may repeat.
    pub fn without_repeats(mut self) -> Self {
        let all = self
            .listed
            .values_mut()
            .chain([&mut self.span.1, &mut self.others]);
        all.for_each(|times| times.high = times.high.min(1));
        self
    }

    fn times(&self, value: Int) -> Interval {
        let unlisted = if self.span.0.contains(value) {
            self.span.1
        } else {
            self.others
        };
        self.listed.get(&value).copied().unwrap_or(unlisted)
    }

    fn count(&self, value: Int) -> Int {
        self.seen.get(&value).copied().unwrap_or(0)
    }

    pub fn needs(&self, value: Int) -> bool {
        self.count(value) < self.times(value).low
    }

    pub fn has_room(&self, value: Int) -> bool {
        self.count(value) < self.times(value).high
    }

    /// Whether `value` may come next, with `later` rows after it.
    pub fn admits(&self, value: Int, later: usize) -> bool {
        self.has_room(value) && self.missing - Int::from(self.needs(value)) <= later as Int
    }

    pub fn add(&mut self, value: Int) {
        self.missing -= Int::from(self.needs(value));
        *self.seen.entry(value).or_default() += 1;
    }

    /// The values that may have to occur, in order.
    pub fn wanted(&self) -> impl Iterator<Item = Int> + use<> {
        let span = if self.span.1.low > 0 {
            self.span.0
        } else {
            Interval::EMPTY
        };
        Vec::from_iter(self.listed.keys().copied())
            .into_iter()
            .chain(span.low..=span.high)
    }

    /// The values of the other list, if no others may occur.
    pub fn only(&self) -> Option<Vec<Int>> {
        (self.others == NEVER).then(|| self.listed.keys().copied().collect())
    }

    /// Some values of the other list that are near `value`.
    pub fn near(&self, value: Int) -> impl Iterator<Item = Int> {
        let below = self.listed.range(..value).rev().take(NEIGHBOURS);
        let above = self.listed.range(value..).take(NEIGHBOURS);
        below.chain(above).map(|(&value, _)| value)
    }
}
