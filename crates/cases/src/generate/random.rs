//! The source of every choice that a generator makes.

use arbiter_bitboard::Bitboard;
use arbiter_types::Square;
use rand::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Makes choices from a seed, or from a fuzzer's bytes: one byte for each choice, so that
/// changing a byte changes one decision. When the bytes run out a seed takes over, so that every
/// construction still ends.
#[derive(Clone, Debug)]
pub(super) struct Random<'a> {
    bytes: &'a [u8],
    seeded: Xoshiro256PlusPlus,
}

impl<'a> Random<'a> {
    pub fn seeded(seed: u64) -> Self {
        Self {
            bytes: &[],
            seeded: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        let seed = (bytes.iter().take(8)).fold(0, |seed, &byte| seed << 8 | u64::from(byte));
        Self {
            bytes,
            ..Self::seeded(seed)
        }
    }

    /// How many of the fuzzer's bytes are left.
    pub fn unused(&self) -> usize {
        self.bytes.len()
    }

    /// A number from 0 to one below `bound`, or 0 if there is none.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let fraction = match *self.bytes {
            [byte, ref rest @ ..] if bound <= 256 => {
                self.bytes = rest;
                u32::from_be_bytes([byte, 0, 0, 0])
            }
            [high, low, ref rest @ ..] => {
                self.bytes = rest;
                u32::from_be_bytes([high, low, 0, 0])
            }
            _ => {
                self.bytes = &[];
                self.seeded.next_u32()
            }
        };
        ((u64::from(fraction) * bound as u64) >> 32) as usize
    }

    /// A number from `low` to `high`, both included.
    #[inline]
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below((high + 1).saturating_sub(low))
    }

    #[inline]
    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) + 1 == chances
    }

    #[inline]
    pub fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.below(N)]
    }

    #[inline]
    pub fn square(&mut self, among: Bitboard) -> Option<Square> {
        among.into_iter().nth(self.below(among.len() as usize))
    }

    /// One of the items that pass a test, looking on from a random place so that most go untested.
    pub fn find<T: Copy>(&mut self, items: &[T], mut passes: impl FnMut(T) -> bool) -> Option<T> {
        let (before, after) = items.split_at(self.below(items.len()));
        after
            .iter()
            .chain(before)
            .copied()
            .find(|&item| passes(item))
    }

    /// An index, with a chance in proportion to its weight.
    pub fn weighted(&mut self, weights: &[u32]) -> usize {
        let mut rest = self.below(weights.iter().sum::<u32>() as usize) as u32;
        let chosen = weights.iter().position(|&weight| {
            let is_chosen = rest < weight;
            rest = rest.wrapping_sub(weight);
            is_chosen
        });
        chosen.unwrap_or(0)
    }
}
