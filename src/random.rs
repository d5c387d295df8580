//! Seeded random numbers whose stream is the same in every release and on every platform.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    /// A stream that depends on every one of `seeds`.
    pub fn new(seeds: &[u64]) -> Self {
        let seed = seeds.iter().fold(0, |mixed, seed| SplitMix64::seed_from_u64(mixed ^ seed).next_u64());
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number from 0 up to but not including `bound`. The bias is below `bound` / 2^64.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }
}
