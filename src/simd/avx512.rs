//! AVX-512 with byte permutes, funnel shifts and GFNI: Ice Lake, Zen 4 and later.

use core::arch::{asm, x86_64::*};
use core::mem::transmute;

use super::{Cpu, Kernel, Vector, vector::intrinsics};

cpufeatures::new!(detect, "avx512f", "avx512bw", "avx512vbmi", "avx512vbmi2", "gfni", "popcnt");

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx512(__m512i);

pub(super) fn is_available() -> bool {
    detect::get()
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2,gfni,popcnt")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    // SAFETY: this function has the instruction set enabled.
    kernel.run(unsafe { Cpu::<Avx512>::assume() })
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

impl Vector for Avx512 {
    const BYTES: usize = 64;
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
        // A matrix over GF(2) whose every row picks that bit.
        fn has_bit(self, bit: usize) { _mm512_gf2p8affine_epi64_epi8::<0>(self.0, _mm512_set1_epi8(1 << bit)) }
        fn previous_bytes(self, before: Self) {
            _mm512_permutex2var_epi8(before.0, opaque(const { bytes_from(63) }), self.0)
        }
        fn next_bytes(self, after: Self) {
            _mm512_permutex2var_epi8(self.0, opaque(const { bytes_from(1) }), after.0)
        }
        fn previous_lanes(self, before: Self) { _mm512_alignr_epi64::<7>(self.0, before.0) }
        fn next_lanes(self, after: Self) { _mm512_alignr_epi64::<1>(after.0, self.0) }
        fn previous_bits(self, before: Self) { _mm512_shldi_epi64::<1>(self.0, before.0) }
        fn next_bits(self, after: Self) { _mm512_shrdi_epi64::<1>(self.0, after.0) }
    }

    #[inline(always)]
    fn to_bits(self) -> u64 {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_test_epi8_mask(self.0, self.0) }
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
