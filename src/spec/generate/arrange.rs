//! Ways to arrange the values of a list.

use super::draw::shuffle;
use crate::rng::Rng;
use crate::spec::column::Stored;
use crate::spec::expr::Int;
use crate::spec::interval::Interval;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    AsDrawn,
    Sorted,
    Reversed,
    NearlySorted,
    Rotated,
    Mountain,
    Valley,
    Zigzag,
    // Those from here on repeat values, or make new ones.
    Constant,
    /// Constant but for one value.
    Outlier,
    Periodic,
    Runs,
    Palindrome,
    /// Of two values, in the manner of the Fibonacci or Thue-Morse word.
    SelfSimilar,
    /// Each value is close to the one before.
    Walk,
    /// Each value is the same amount from the one before.
    Steps,
}

use Arrangement::*;

impl Arrangement {
    pub fn any(rng: &mut Rng) -> Self {
        match rng.below(5) {
            0..=2 => Self::order(rng),
            _ => rng.choose([
                Constant,
                Outlier,
                Periodic,
                Periodic,
                Runs,
                Palindrome,
                SelfSimilar,
                Walk,
                Steps,
                AsDrawn,
            ]),
        }
    }

    /// One that only changes the order.
    pub fn order(rng: &mut Rng) -> Self {
        match rng.below(5) {
            0..=2 => AsDrawn,
            _ => rng.choose([
                Sorted,
                Sorted,
                Reversed,
                Reversed,
                NearlySorted,
                Rotated,
                Mountain,
                Valley,
                Zigzag,
            ]),
        }
    }

    /// The values that it makes are in `range`.
    pub fn apply<T: Stored>(self, rng: &mut Rng, values: &mut [T], range: Interval) {
        let count = values.len();
        if count < 2 {
            return;
        }
        if matches!(
            self,
            Sorted | Reversed | NearlySorted | Rotated | Mountain | Valley | Zigzag
        ) {
            values.sort_unstable();
        }
        let (first, last) = (values[0], values[count - 1]);
        let other = match last == first {
            true => T::of(range.nearest(range.low + (range.high - first.into()))),
            false => last,
        };
        match self {
            AsDrawn | Sorted => {}
            Reversed => values.reverse(),
            NearlySorted => {
                (0..rng.within(1..=3)).for_each(|_| values.swap(rng.below(count), rng.below(count)))
            }
            Rotated => values.rotate_left(rng.choose([1, count / 2, count - 1])),
            Mountain | Valley => {
                if self == Valley {
                    values.reverse();
                }
                let (up, down): (Vec<T>, Vec<T>) = values.iter().partition(|_| rng.one_in(2));
                fill(values, up.into_iter().chain(down.into_iter().rev()));
            }
            Zigzag => {
                let sorted = values.to_vec();
                fill(
                    values,
                    (0..count).map(|at| {
                        sorted[if at % 2 == 0 {
                            at / 2
                        } else {
                            count - 1 - at / 2
                        }]
                    }),
                );
            }
            Constant => values.fill(first),
            Outlier => {
                values.fill(first);
                let anywhere = rng.below(count);
                values[rng.choose([0, count - 1, anywhere])] = other;
            }
            Periodic => {
                let period = rng.choose([2, 2, 3, 4, count.isqrt(), count / 2]);
                (period..count).for_each(|at| values[at] = values[at - period]);
            }
            Runs => {
                let length = rng.choose([2, 3, count.isqrt() + 1, count / 2 + 1]);
                for at in 1..count {
                    values[at] = if rng.one_in(length) {
                        values[at]
                    } else {
                        values[at - 1]
                    };
                }
            }
            Palindrome => (0..count / 2).for_each(|at| values[count - 1 - at] = values[at]),
            SelfSimilar => {
                let pair = [first, other];
                // 1/φ in 32 bits. Its multiples spell the Fibonacci word.
                let golden = |at: usize| (at as u64 * 0x9E37_79B9) >> 32;
                let is_fibonacci = rng.one_in(2);
                let bit = |at: usize| {
                    if is_fibonacci {
                        golden(at + 2) - golden(at + 1)
                    } else {
                        (at.count_ones() % 2).into()
                    }
                };
                fill(values, (0..count).map(|at| pair[bit(at) as usize]));
            }
            Walk => (1..count).for_each(|at| {
                values[at] = T::of(range.nearest(values[at - 1].into() + rng.choose([-1, 0, 1])))
            }),
            Steps => {
                let step = rng.choose([1, 1, 2, (range.size() / count as Int).max(1)]);
                let start = first
                    .into()
                    .min(range.high - step * (count as Int - 1))
                    .max(range.low);
                fill(
                    values,
                    (0..count as Int).map(|at| {
                        T::of(range.low + (start - range.low + at * step) % range.size())
                    }),
                );
                match rng.below(3) {
                    0 => values.reverse(),
                    1 => shuffle(rng, values),
                    _ => {}
                }
            }
        }
    }
}

fn fill<T>(values: &mut [T], new: impl Iterator<Item = T>) {
    values
        .iter_mut()
        .zip(new)
        .for_each(|(value, new)| *value = new);
}
