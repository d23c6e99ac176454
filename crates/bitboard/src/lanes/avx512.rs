//! Eight lanes in one AVX-512 register.
//!
//! Invariant: the code here runs only on a processor that has AVX-512 with VPOPCNTDQ. It is
//! reached only through the type [`Avx512`], which only the perft kernel that is chosen after
//! detecting that uses.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::Vector;
use crate::Bitboard;

#[derive(Clone, Copy)]
pub(crate) struct Avx512(__m512i);

super::operators!(Avx512: _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Vector for Avx512 {
    const LANES: usize = 8;

    #[inline(always)]
    fn load(lanes: &[Bitboard]) -> Self {
        let lanes = lanes[..Self::LANES].as_ptr();
        // SAFETY: the processor has AVX-512, by the module's invariant, and the slice has every lane.
        Self(unsafe { _mm512_loadu_si512(lanes.cast()) })
    }

    #[inline(always)]
    fn splat(squares: Bitboard) -> Self {
        // SAFETY: the processor has AVX-512, by the module's invariant.
        Self(unsafe { _mm512_set1_epi64(squares.0 as i64) })
    }

    #[inline(always)]
    fn shift(self, step: i32) -> Self {
        // SAFETY: the processor has AVX-512, by the module's invariant.
        Self(unsafe {
            let distance = _mm_cvtsi32_si128(step.abs());
            if step >= 0 {
                _mm512_sll_epi64(self.0, distance)
            } else {
                _mm512_srl_epi64(self.0, distance)
            }
        })
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        // SAFETY: the processor has AVX-512, by the module's invariant.
        Self(unsafe { _mm512_sub_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn where_empty(self) -> Self {
        // SAFETY: the processor has AVX-512, by the module's invariant.
        Self(unsafe { _mm512_maskz_set1_epi64(_mm512_testn_epi64_mask(self.0, self.0), -1) })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: the processor has AVX-512, by the module's invariant.
        unsafe { _mm512_test_epi64_mask(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn tallying(self, squares: Self) -> Self {
        // SAFETY: the processor has AVX-512, by the module's invariant.
        Self(unsafe { _mm512_add_epi64(self.0, _mm512_popcnt_epi64(squares.0)) })
    }

    #[inline(always)]
    fn total(self) -> u32 {
        // SAFETY: the processor has AVX-512, by the module's invariant.
        unsafe { _mm512_reduce_add_epi64(self.0) as u32 }
    }
}
