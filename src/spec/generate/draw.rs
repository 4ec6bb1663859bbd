//! Ways to draw a value from a range.

use crate::rng::Rng;
use crate::spec::expr::{Int, is_prime};
use crate::spec::interval::Interval;

#[derive(Clone, Debug)]
pub enum Draw {
    Uniform,
    /// Each number of digits is as likely.
    AnyLength,
    /// Within this of the lower bound.
    Low(Int),
    High(Int),
    /// Within this of either bound.
    Ends(Int),
    /// Within this of 0, or of the bound that is nearest to it.
    Small(Int),
    /// Within the second of the first.
    Near(Int, Int),
    Middle,
    /// At or next to a power of this.
    Power(Int),
    /// At or next to a square.
    Square,
    Multiple(Int),
    /// A product of small primes.
    Smooth,
    Prime,
    OneOf(Vec<Int>),
    /// The first, but once in so many draws the second.
    Mostly(Box<Draw>, usize, Box<Draw>),
}

/// A value in `range`, which is not empty.
#[inline]
pub fn uniform(rng: &mut Rng, range: Interval) -> Int {
    match usize::try_from(range.size()) {
        Ok(size) => range.low + rng.below(size) as Int,
        Err(_) => {
            let mut bytes = [0; 16];
            rng.fill(&mut bytes);
            range.low + Int::from_le_bytes(bytes).rem_euclid(range.size())
        }
    }
}

/// The part of `range` within `reach` of its value that is nearest to `centre`.
#[inline]
pub fn around(range: Interval, centre: Int, reach: Int) -> Interval {
    let centre = range.nearest(centre);
    range.meet(Interval::new(
        centre.saturating_sub(reach),
        centre.saturating_add(reach),
    ))
}

pub fn shuffle<T>(rng: &mut Rng, items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, rng.below(last + 1));
    }
}

impl Draw {
    /// Any way that suits numbers in `range`.
    pub fn any(rng: &mut Rng, range: Interval) -> Self {
        match rng.below(10) {
            0 | 1 => {
                let (source, count) = (Self::plain(rng, range), rng.within(2..=4));
                Self::OneOf((0..count).map(|_| source.draw(rng, range)).collect())
            }
            2 | 3 => {
                let (usual, rare) = (Self::plain(rng, range), Self::plain(rng, range));
                Self::Mostly(Box::new(usual), rng.choose([2, 3, 10, 100]), Box::new(rare))
            }
            _ => Self::plain(rng, range),
        }
    }

    fn plain(rng: &mut Rng, range: Interval) -> Self {
        let reach = rng.choose([0, 1, 1, 2, 3, 10]);
        // The ways that depend on digits or divisors tell nothing in a short range.
        match rng.below(if range.size() > 12 { 24 } else { 13 }) {
            0..=7 => Self::Uniform,
            8 => Self::Low(reach),
            9 | 13 => Self::High(reach),
            10 | 14 => Self::Ends(reach),
            11 => Self::Small(reach + 1),
            12 => Self::Near(uniform(rng, range), reach + 1),
            15..=17 => Self::AnyLength,
            18 => Self::Power(2),
            19 => Self::Power(rng.choose([2, 3, 10, 10])),
            20 => {
                if rng.one_in(2) {
                    Self::Square
                } else {
                    Self::Middle
                }
            }
            21 => Self::Multiple(
                Self::AnyLength.draw(rng, Interval::new(2, (range.size() / 3).max(2))),
            ),
            22 => Self::Smooth,
            _ => {
                if rng.one_in(2) {
                    Self::Prime
                } else {
                    Self::Small(100)
                }
            }
        }
    }

    /// A way that keeps to the bounds, or the top of the range.
    pub fn extreme(rng: &mut Rng, range: Interval) -> Self {
        let reach = rng.choose([0, 0, 1, 2, 100]);
        match rng.below(8) {
            0..=2 => Self::High(reach),
            3 | 4 => Self::Ends(reach),
            5 => Self::Low(reach),
            6 => Self::High(range.size() / 10),
            _ => Self::Mostly(
                Box::new(Self::Ends(1)),
                2,
                Box::new(Self::plain(rng, range)),
            ),
        }
    }

    /// A way for letters and words, which have no size.
    pub fn symbols(rng: &mut Rng, range: Interval) -> Self {
        let one = |rng: &mut Rng| uniform(rng, range);
        match rng.below(10) {
            0..=3 => Self::Uniform,
            4 => Self::Low(rng.choose([1, 1, 2])),
            5 => Self::Ends(0),
            6 => Self::OneOf((0..rng.within(1..=5)).map(|_| one(rng)).collect()),
            _ => {
                let usual = if rng.one_in(2) { range.low } else { one(rng) };
                Self::Mostly(
                    Box::new(Self::OneOf(vec![usual])),
                    rng.choose([2, 2, 3, 5, 20]),
                    Box::new(Self::Uniform),
                )
            }
        }
    }

    /// The part of `range` that this draws from evenly, if that is all it does.
    #[inline]
    pub fn even_part(&self, range: Interval) -> Option<Interval> {
        Some(match *self {
            Self::Uniform => range,
            Self::Low(reach) => around(range, range.low, reach),
            Self::High(reach) => around(range, range.high, reach),
            Self::Small(reach) => around(range, 0, reach),
            Self::Near(centre, reach) => around(range, centre, reach),
            Self::Middle => around(range, range.low.midpoint(range.high), 1),
            _ => return None,
        })
    }

    /// A value in `range`, which is not empty.
    #[inline]
    pub fn draw(&self, rng: &mut Rng, range: Interval) -> Int {
        match self.even_part(range) {
            Some(part) => uniform(rng, part),
            None => self.special(rng, range),
        }
    }

    fn special(&self, rng: &mut Rng, range: Interval) -> Int {
        let any_length = |rng: &mut Rng| {
            let bits = range.size().ilog2() as usize + 1;
            let reach = 1 << rng.within(0..=bits);
            uniform(rng, around(range, 0, reach))
        };
        let some = |rng: &mut Rng| {
            if rng.one_in(2) {
                any_length(rng)
            } else {
                uniform(rng, range)
            }
        };
        let beside = |rng: &mut Rng, value: Int| value + rng.choose([-1, 0, 0, 1]);
        let value = match self {
            Self::Ends(reach) => {
                let end = rng.choose([range.low, range.high]);
                uniform(rng, around(range, end, *reach))
            }
            Self::OneOf(values) => values[rng.below(values.len())],
            Self::Mostly(_, times, rare) if rng.one_in(*times) => rare.draw(rng, range),
            Self::Mostly(usual, ..) => usual.draw(rng, range),
            Self::Power(base) => {
                let value = some(rng);
                beside(
                    rng,
                    value.signum() * base.pow(value.abs().max(1).ilog(*base)),
                )
            }
            Self::Square => {
                let value = some(rng);
                beside(rng, value.signum() * value.abs().isqrt().pow(2))
            }
            Self::Multiple(factor) => uniform(rng, range) / factor * factor,
            Self::Smooth => {
                let (most, primes) = (some(rng), rng.within(1..=6));
                let grow = |product: &Int| Some(product * [2, 3, 5, 7, 11, 13][rng.below(primes)]);
                let products = std::iter::successors(Some(1), grow);
                most.signum()
                    * products
                        .take_while(|&product| product <= most.abs())
                        .last()
                        .unwrap_or(0)
            }
            Self::Prime => {
                let most = some(rng);
                (most - 100..=most)
                    .rfind(|&value| is_prime(value))
                    .unwrap_or(most)
            }
            _ => any_length(rng),
        };
        if range.contains(value) {
            value
        } else {
            uniform(rng, range)
        }
    }
}
