//! Several bitboards handled as one, which is where instruction sets differ.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
#[cfg(target_arch = "x86_64")]
mod sse;

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::Bitboard;
#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
#[cfg(target_arch = "x86_64")]
pub(crate) use avx512::Avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub(crate) use neon::Neon;
pub(crate) use portable::Words;
#[cfg(target_arch = "x86_64")]
pub(crate) use sse::Sse;

/// The most lanes that any [`Vector`] has.
pub(crate) const MOST_LANES: usize = 8;

/// A register with a bitboard of another board in each lane. Every operation does the same to all.
pub(crate) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const LANES: usize;

    /// The first [`LANES`](Self::LANES) of these.
    fn load(lanes: &[Bitboard]) -> Self;

    fn splat(squares: Bitboard) -> Self;

    /// [`Bitboard::shift`] in every lane.
    fn shift(self, step: i32) -> Self;

    /// Subtracts the lanes as numbers, wrapping.
    fn minus(self, other: Self) -> Self;

    /// Every square in the lanes that are empty, and none in the others.
    fn where_empty(self) -> Self;

    /// Whether all lanes are empty.
    fn is_empty(self) -> bool;

    /// Takes this for a tally, which starts empty, and adds some squares to it. The caller adds
    /// fewer than 256 on any one rank of a lane.
    fn tallying(self, squares: Self) -> Self;

    /// How many squares have been added to this tally.
    fn total(self) -> u32;
}

/// Gives a register's type the operators that a [`Vector`] needs. Its module states why the
/// processor has these intrinsics.
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon")
))]
macro_rules! operators {
    ($vector:ident $(<$flag:ident>)?: $and:ident, $or:ident, $xor:ident) => {
        super::operators!(@one $vector [$($flag)?] BitAnd bitand $and);
        super::operators!(@one $vector [$($flag)?] BitOr bitor $or);
        super::operators!(@one $vector [$($flag)?] BitXor bitxor $xor);

        impl<$(const $flag: bool)?> std::ops::Not for $vector<$($flag)?> {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(Bitboard::FULL)
            }
        }
    };
    (@one $vector:ident [$($flag:ident)?] $trait:ident $method:ident $intrinsic:ident) => {
        impl<$(const $flag: bool)?> std::ops::$trait for $vector<$($flag)?> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the processor has this instruction, by the invariant of the type's module.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    };
}
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon")
))]
use operators;

/// Four bitboards of one board, on which every operation works lane by lane unless it says otherwise.
pub(crate) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn new(lanes: [Bitboard; 4]) -> Self;

    /// Adds each lane's own distance to the index of its squares, which can wrap round an edge.
    fn up(self, distances: [u32; 4]) -> Self;

    /// The same in the opposite direction.
    fn down(self, distances: [u32; 4]) -> Self;

    /// How many squares two values hold in all their lanes.
    fn total_len(self, other: Self) -> u32;

    /// The squares of all lanes, counted once in the first value, twice in the second and four
    /// times in the third.
    fn binary_total(digits: [Self; 3]) -> u32;

    /// The squares that are in any lane.
    fn union(self) -> Bitboard;

    #[inline(always)]
    fn repeat(squares: Bitboard) -> Self {
        Self::new([squares; 4])
    }
}
