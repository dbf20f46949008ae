//! AVX-512, in two generations.
//!
//! Ice Lake, Zen 4 and later have byte permutes, funnel shifts and GFNI. Skylake-X and Cascade Lake
//! have the same three-input logic, which is most of the work, and spell those out.

use core::arch::{asm, x86_64::*};
use core::mem::transmute;

use super::cpu::{Cpu, Kernel};
use super::vector::{Vector, intrinsics};
use super::{gfni, nibbles};

cpufeatures::new!(skylake, "avx512f", "avx512bw", "popcnt");
cpufeatures::new!(ice_lake, "avx512vbmi", "avx512vbmi2", "avx512vpopcntdq", "gfni");

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx512<const ICE_LAKE: bool>(__m512i);

pub(super) fn has_skylake() -> bool {
    skylake::get()
}

pub(super) fn has_ice_lake() -> bool {
    skylake::get() && ice_lake::get()
}

#[target_feature(enable = "avx512f,avx512bw,popcnt")]
pub(super) fn run_skylake<K: Kernel>(kernel: K) -> K::Output {
    // SAFETY: this function has the instruction set enabled.
    kernel.run(unsafe { Cpu::<Avx512<false>>::assume() })
}

#[target_feature(enable = "avx512f,avx512bw,popcnt,avx512vbmi,avx512vbmi2,avx512vpopcntdq,gfni")]
pub(super) fn run_ice_lake<K: Kernel>(kernel: K) -> K::Output {
    // SAFETY: this function has the instruction set enabled.
    kernel.run(unsafe { Cpu::<Avx512<true>>::assume() })
}

#[target_feature(enable = "avx512f,avx512bw,popcnt")]
#[inline]
fn call_on_skylake<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "avx512f,avx512bw,popcnt,avx512vbmi,avx512vbmi2,avx512vpopcntdq,gfni")]
#[inline]
fn call_on_ice_lake<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// The indices that pick 64 bytes out of two vectors, from byte `first` on.
const fn bytes_from(first: u8) -> __m512i {
    let mut indices = [0; 64];
    let mut i = 0;
    while i < 64 {
        indices[i] = first + i as u8;
        i += 1;
    }
    // SAFETY: any 64 bytes are a valid vector.
    unsafe { transmute::<[u8; 64], __m512i>(indices) }
}

/// The indices that pick from two vectors in turn, from byte `first` of each on.
const fn interleaved_from(first: u8) -> __m512i {
    let mut indices = [0; 64];
    let mut i = 0;
    while i < 64 {
        indices[i] = first + (i / 2 + i % 2 * 64) as u8;
        i += 1;
    }
    // SAFETY: any 64 bytes are a valid vector.
    unsafe { transmute::<[u8; 64], __m512i>(indices) }
}

/// Hides a constant from the compiler, which would otherwise turn the one instruction that uses it
/// into two.
#[target_feature(enable = "avx512f")]
#[inline]
fn opaque(mut constant: __m512i) -> __m512i {
    // SAFETY: there is no instruction.
    unsafe {
        asm!("/* {0} */", inout(zmm_reg) constant, options(pure, nomem, nostack, preserves_flags))
    };
    constant
}

// SAFETY: the type is one private register.
unsafe impl<const ICE_LAKE: bool> Vector for Avx512<ICE_LAKE> {
    const BYTES: usize = 64;
    const REGISTERS: usize = 32;
    const HAS_TERNARY: bool = true;

    #[inline(always)]
    unsafe fn splat(lane: u64) -> Self {
        // SAFETY: the caller vouches for the instruction set.
        Self(unsafe { _mm512_set1_epi64(lane as i64) })
    }

    #[inline(always)]
    unsafe fn from_bits(bits: u64) -> Self {
        // SAFETY: the caller vouches for the instruction set.
        Self(unsafe { _mm512_movm_epi8(bits) })
    }

    intrinsics! {
        fn and(self, other: Self) { _mm512_and_si512(self.0, other.0) }
        fn or(self, other: Self) { _mm512_or_si512(self.0, other.0) }
        fn xor(self, other: Self) { _mm512_xor_si512(self.0, other.0) }
        fn and_not(self, other: Self) { _mm512_andnot_si512(other.0, self.0) }
        fn shift_left(self, bits: u32) { _mm512_sllv_epi64(self.0, Self::splat(bits.into()).0) }
        fn shift_right(self, bits: u32) { _mm512_srlv_epi64(self.0, Self::splat(bits.into()).0) }
        fn with_bit(self, bit: usize, bytes: Self) {
            _mm512_mask_add_epi8(self.0, bytes.to_bits(), self.0, opaque(_mm512_set1_epi8(1 << bit)))
        }
        fn has_bit(self, bit: usize) {
            let mask = _mm512_set1_epi8(1 << bit);
            if ICE_LAKE {
                // As a matrix over GF(2), every row of the mask picks that bit.
                _mm512_gf2p8affine_epi64_epi8::<0>(self.0, mask)
            } else {
                _mm512_movm_epi8(_mm512_test_epi8_mask(self.0, mask))
            }
        }
        fn previous_bytes(self, before: Self) {
            if ICE_LAKE {
                _mm512_permutex2var_epi8(before.0, opaque(const { bytes_from(63) }), self.0)
            } else {
                _mm512_alignr_epi8::<15>(self.0, _mm512_alignr_epi64::<6>(self.0, before.0))
            }
        }
        fn next_bytes(self, after: Self) {
            if ICE_LAKE {
                _mm512_permutex2var_epi8(self.0, opaque(const { bytes_from(1) }), after.0)
            } else {
                _mm512_alignr_epi8::<1>(_mm512_alignr_epi64::<2>(after.0, self.0), self.0)
            }
        }
        fn look_up(self, table: &[u8; 64]) {
            // A shuffle reaches 16 bytes. Each quarter overwrites the bytes that lie in or past it.
            let quarters = transmute::<[u8; 64], [__m128i; 4]>(*table);
            let mut bytes = _mm512_shuffle_epi8(_mm512_broadcast_i32x4(quarters[0]), self.0);
            for (first, quarter) in [(16, quarters[1]), (32, quarters[2]), (48, quarters[3])] {
                let reached = _mm512_cmpge_epu8_mask(self.0, _mm512_set1_epi8(first));
                bytes = _mm512_mask_shuffle_epi8(bytes, reached, _mm512_broadcast_i32x4(quarter), self.0);
            }
            bytes
        }
        fn previous_lanes(self, before: Self) { _mm512_alignr_epi64::<7>(self.0, before.0) }
        fn next_lanes(self, after: Self) { _mm512_alignr_epi64::<1>(after.0, self.0) }
        fn previous_bits(self, before: Self) {
            if ICE_LAKE {
                _mm512_shldi_epi64::<1>(self.0, before.0)
            } else {
                self.shift_left(1).or(before.shift_right(63)).0
            }
        }
        fn next_bits(self, after: Self) {
            if ICE_LAKE {
                _mm512_shrdi_epi64::<1>(self.0, after.0)
            } else {
                self.shift_right(1).or(after.shift_left(63)).0
            }
        }
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        // SAFETY: `self` proves the instruction set.
        unsafe {
            if ICE_LAKE {
                let low = _mm512_permutex2var_epi8(
                    self.0,
                    opaque(const { interleaved_from(0) }),
                    other.0,
                );
                let high = _mm512_permutex2var_epi8(
                    self.0,
                    opaque(const { interleaved_from(32) }),
                    other.0,
                );
                [Self(low), Self(high)]
            } else {
                let (low, high) =
                    (_mm512_unpacklo_epi8(self.0, other.0), _mm512_unpackhi_epi8(self.0, other.0));
                let first = _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11);
                let second = _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15);
                [
                    Self(_mm512_permutex2var_epi64(low, first, high)),
                    Self(_mm512_permutex2var_epi64(low, second, high)),
                ]
            }
        }
    }

    #[inline(always)]
    fn look_up_nibbles(index: [Self; 7], table: &[u8; 64]) -> [Self; 4] {
        if !ICE_LAKE {
            return nibbles::look_up(index, table);
        }
        let [a, b, c, d, e, f, g] = index;
        // SAFETY: the vectors prove the instruction set, which is Ice Lake's.
        let [a, b, c, d] =
            unsafe { gfni::look_up_nibbles([a.0, b.0, c.0, d.0, e.0, f.0, g.0], table) };
        [Self(a), Self(b), Self(c), Self(d)]
    }

    #[inline(always)]
    fn call<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: `self` proves the instruction set.
        unsafe { if ICE_LAKE { call_on_ice_lake(work) } else { call_on_skylake(work) } }
    }

    #[inline(always)]
    fn to_bits(self) -> u64 {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_test_epi8_mask(self.0, self.0) }
    }

    #[inline(always)]
    fn write_first(self, to: &mut [u8]) {
        let mask = (1 << (to.len() % 64)) - 1;
        // SAFETY: `self` proves the instruction set, and the mask keeps the store within `to`.
        unsafe { _mm512_mask_storeu_epi8(to.as_mut_ptr().cast(), mask, self.0) }
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(self, b: Self, c: Self) -> Self {
        // SAFETY: `self` proves the instruction set.
        Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(self.0, b.0, c.0) })
    }

    /// The instruction overwrites its first operand. Taking the carry from the sum, not from
    /// `self`, spares a copy.
    #[inline(always)]
    fn add_bits(self, b: Self, c: Self) -> (Self, Self) {
        let low = self.ternary::<0x96>(b, c);
        (low, c.ternary::<0xd4>(b, low))
    }
}
