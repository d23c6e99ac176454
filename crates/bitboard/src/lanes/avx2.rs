//! Four lanes in one AVX2 register.
//!
//! Invariant: the code here runs only on a processor that has AVX2. It is reached only through
//! the type [`Avx2`], which only the perft kernels that are chosen after detecting that use. Only the
//! kernel that is chosen after detecting AVX-512 VL and BITALG sets `HAS_BITALG`.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Lanes, Vector};
use crate::Bitboard;

#[derive(Clone, Copy)]
pub(crate) struct Avx2<const HAS_BITALG: bool>(__m256i);

super::operators!(Avx2<HAS_BITALG>: _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl<const HAS_BITALG: bool> Avx2<HAS_BITALG> {
    #[inline(always)]
    fn doubled(self) -> Self {
        // SAFETY: the processor has AVX2, by the module's invariant.
        Self(unsafe { _mm256_add_epi8(self.0, self.0) })
    }

    #[inline(always)]
    fn distances([a, b, c, d]: [u32; 4]) -> __m256i {
        // SAFETY: the processor has AVX2, by the module's invariant.
        unsafe { _mm256_setr_epi64x(a.into(), b.into(), c.into(), d.into()) }
    }
}

impl<const HAS_BITALG: bool> Vector for Avx2<HAS_BITALG> {
    const LANES: usize = 4;

    #[inline(always)]
    fn load(lanes: &[Bitboard]) -> Self {
        let lanes = lanes[..Self::LANES].as_ptr();
        // SAFETY: the processor has AVX2, by the module's invariant, and the slice has every lane.
        Self(unsafe { _mm256_loadu_si256(lanes.cast()) })
    }

    #[inline(always)]
    fn splat(squares: Bitboard) -> Self {
        // SAFETY: the processor has AVX2, by the module's invariant.
        Self(unsafe { _mm256_set1_epi64x(squares.0 as i64) })
    }

    #[inline(always)]
    fn shift(self, step: i32) -> Self {
        // SAFETY: the processor has AVX2, by the module's invariant.
        Self(unsafe {
            let distance = _mm_cvtsi32_si128(step.abs());
            if step >= 0 {
                _mm256_sll_epi64(self.0, distance)
            } else {
                _mm256_srl_epi64(self.0, distance)
            }
        })
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        // SAFETY: the processor has AVX2, by the module's invariant.
        Self(unsafe { _mm256_sub_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn where_empty(self) -> Self {
        // SAFETY: the processor has AVX2, by the module's invariant.
        Self(unsafe { _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()) })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: the processor has AVX2, by the module's invariant.
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }

    /// Each byte keeps the count for its rank, and without BITALG its two halves are looked up.
    #[inline(always)]
    fn tallying(self, squares: Self) -> Self {
        if HAS_BITALG {
            // SAFETY: the processor has AVX-512 VL and BITALG, by the module's invariant.
            return Self(unsafe { _mm256_add_epi8(self.0, _mm256_popcnt_epi8(squares.0)) });
        }
        // SAFETY: the processor has AVX2, by the module's invariant.
        Self(unsafe {
            let counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let (counts, half) = (_mm256_broadcastsi128_si256(counts), _mm256_set1_epi8(0xf));
            let low = _mm256_and_si256(squares.0, half);
            let high = _mm256_and_si256(_mm256_srli_epi16::<4>(squares.0), half);
            let both = _mm256_add_epi8(
                _mm256_shuffle_epi8(counts, low),
                _mm256_shuffle_epi8(counts, high),
            );
            _mm256_add_epi8(self.0, both)
        })
    }

    #[inline(always)]
    fn total(self) -> u32 {
        // SAFETY: the processor has AVX2, by the module's invariant.
        unsafe {
            let lanes = _mm256_sad_epu8(self.0, _mm256_setzero_si256());
            let halves = _mm_add_epi32(
                _mm256_castsi256_si128(lanes),
                _mm256_extracti128_si256::<1>(lanes),
            );
            _mm_cvtsi128_si32(_mm_add_epi32(halves, _mm_unpackhi_epi64(halves, halves))) as u32
        }
    }
}

impl<const HAS_BITALG: bool> Lanes for Avx2<HAS_BITALG> {
    #[inline(always)]
    fn new([a, b, c, d]: [Bitboard; 4]) -> Self {
        // SAFETY: the processor has AVX2, by the module's invariant.
        Self(unsafe { _mm256_setr_epi64x(a.0 as i64, b.0 as i64, c.0 as i64, d.0 as i64) })
    }

    #[inline(always)]
    fn up(self, distances: [u32; 4]) -> Self {
        // SAFETY: the processor has AVX2, by the module's invariant.
        Self(unsafe { _mm256_sllv_epi64(self.0, Self::distances(distances)) })
    }

    #[inline(always)]
    fn down(self, distances: [u32; 4]) -> Self {
        // SAFETY: the processor has AVX2, by the module's invariant.
        Self(unsafe { _mm256_srlv_epi64(self.0, Self::distances(distances)) })
    }

    #[inline(always)]
    fn total_len(self, other: Self) -> u32 {
        (Self::splat(Bitboard::EMPTY).tallying(self).tallying(other)).total()
    }

    #[inline(always)]
    fn binary_total([ones, twos, fours]: [Self; 3]) -> u32 {
        let counts = Self::splat(Bitboard::EMPTY).tallying(fours).doubled();
        counts.tallying(twos).doubled().tallying(ones).total()
    }

    #[inline(always)]
    fn union(self) -> Bitboard {
        // SAFETY: the processor has AVX2, by the module's invariant.
        unsafe {
            let (low, high) = (
                _mm256_castsi256_si128(self.0),
                _mm256_extracti128_si256::<1>(self.0),
            );
            let halves = _mm_or_si128(low, high);
            Bitboard(
                _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64,
            )
        }
    }
}
