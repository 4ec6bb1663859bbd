//! Random numbers that never change.
//!
//! `rand` promises the raw stream of its named generators, but not how it turns that stream into
//! ranges or shuffles. Those are therefore done here, so that no upgrade alters a user's suite.

use std::ops::RangeInclusive;

use rand::rngs::{SysRng, Xoshiro256PlusPlus};
use rand::{Rng as _, SeedableRng, TryRng};

#[derive(Clone)]
pub struct Rng(Xoshiro256PlusPlus);

/// A fresh seed that is short enough to retype.
pub fn draw_seed() -> anyhow::Result<u64> {
    Ok(SysRng.try_next_u64()? % 1_000_000_000)
}

/// A seed for the part of a job called `label`, unrelated to that of any other part.
pub fn derive_seed(seed: u64, label: &str) -> u64 {
    label
        .bytes()
        .fold(seed, |seed, byte| Rng::new(seed, byte.into()).next())
}

impl Rng {
    /// The stream of case `index` under `seed`.
    pub fn new(seed: u64, index: u64) -> Self {
        let base = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(base.wrapping_add(index)))
    }

    fn next(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// One of a fixed, non-empty list.
    pub fn choose<T: Copy, const N: usize>(&mut self, items: [T; N]) -> T {
        items[self.below(N)]
    }

    pub fn fill(&mut self, bytes: &mut [u8]) {
        self.0.fill_bytes(bytes);
    }
}
