//! SSE2: every x86-64 CPU.

use core::arch::x86_64::*;

use super::cpu::{Cpu, Kernel};
use super::vector::{Vector, intrinsics};

pub(super) const NAME: &core::ffi::CStr = c"sse2";
pub(super) const BYTES: usize = 16;

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Sse2(__m128i);

#[inline(never)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    // SAFETY: this module is compiled only for targets that have the instruction set.
    kernel.run(unsafe { Cpu::<Sse2>::assume() })
}

// SAFETY: the type is one private register.
unsafe impl Vector for Sse2 {
    const BYTES: usize = BYTES;

    #[inline(always)]
    unsafe fn splat(lane: u64) -> Self {
        // SAFETY: the caller vouches for the instruction set.
        Self(unsafe { _mm_set1_epi64x(lane as i64) })
    }

    #[inline(always)]
    unsafe fn from_bits(bits: u64) -> Self {
        // SAFETY: the caller vouches for the instruction set.
        unsafe {
            let once = _mm_cvtsi32_si128(bits as i32);
            let twice = _mm_unpacklo_epi8(once, once);
            let spread = _mm_shuffle_epi32::<0x50>(_mm_unpacklo_epi16(twice, twice));
            let bit = Self::splat(0x8040_2010_0804_0201).0;
            Self(_mm_cmpeq_epi8(_mm_and_si128(spread, bit), bit))
        }
    }

    intrinsics! {
        fn and(self, other: Self) { _mm_and_si128(self.0, other.0) }
        fn or(self, other: Self) { _mm_or_si128(self.0, other.0) }
        fn xor(self, other: Self) { _mm_xor_si128(self.0, other.0) }
        fn and_not(self, other: Self) { _mm_andnot_si128(other.0, self.0) }
        fn shift_left(self, bits: u32) { _mm_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) }
        fn shift_right(self, bits: u32) { _mm_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) }
        fn with_bit(self, bit: usize, bytes: Self) {
            let zeros = _mm_cmpeq_epi8(bytes.0, _mm_setzero_si128());
            _mm_or_si128(self.0, _mm_andnot_si128(zeros, _mm_set1_epi8(1 << bit)))
        }
        fn has_bit(self, bit: usize) {
            _mm_cmpgt_epi8(_mm_setzero_si128(), self.shift_left(7 - bit as u32).0)
        }
        fn has_bit_of(self, mask: Self) { _mm_cmpeq_epi8(self.and(mask).0, mask.0) }
        fn previous_bytes(self, before: Self) {
            _mm_or_si128(_mm_slli_si128::<1>(self.0), _mm_srli_si128::<15>(before.0))
        }
        fn next_bytes(self, after: Self) {
            _mm_or_si128(_mm_srli_si128::<1>(self.0), _mm_slli_si128::<15>(after.0))
        }
        fn previous_lanes(self, before: Self) { before.next_lanes(self).0 }
        fn next_lanes(self, after: Self) {
            _mm_castpd_si128(_mm_shuffle_pd::<1>(_mm_castsi128_pd(self.0), _mm_castsi128_pd(after.0)))
        }
    }

    /// An average with 0 or 255 shifts a byte right and brings in a bit, in one instruction.
    #[inline(always)]
    fn pack_rows(rows: [Self; 8]) -> Self {
        // SAFETY: the rows prove the instruction set.
        unsafe {
            let (zero, mut dead) = (_mm_setzero_si128(), _mm_setzero_si128());
            for row in rows {
                dead = _mm_avg_epu8(dead, _mm_cmpeq_epi8(row.0, zero));
            }
            Self(dead).xor(Self::splat(u64::MAX))
        }
    }

    #[inline(always)]
    fn look_up_nibbles(index: [Self; 7], table: &[u8; 64]) -> [Self; 4] {
        super::nibbles::look_up(index, table)
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        // SAFETY: `self` proves the instruction set.
        unsafe {
            [Self(_mm_unpacklo_epi8(self.0, other.0)), Self(_mm_unpackhi_epi8(self.0, other.0))]
        }
    }

    #[inline(always)]
    fn to_bits(self) -> u64 {
        // SAFETY: `self` proves the instruction set.
        let zeros = unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(self.0, Self::splat(0).0)) };
        u64::from(!zeros as u16)
    }
}
