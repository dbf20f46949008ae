//! WebAssembly SIMD. A module cannot ask for it at run time: build with
//! `-C target-feature=+simd128`.

use core::arch::wasm32::*;

use super::cpu::{Cpu, Kernel};
use super::vector::{Vector, intrinsics};

pub(super) const NAME: &core::ffi::CStr = c"simd128";
pub(super) const BYTES: usize = 16;

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Simd128(v128);

#[inline(never)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    // SAFETY: this module is compiled only for targets that have the instruction set.
    kernel.run(unsafe { Cpu::<Simd128>::assume() })
}

/// The compiler turns a comparison with a known 0 into a shift of bytes, which x86 lacks and a
/// browser spells out in five instructions.
#[inline(always)]
fn opaque_zero() -> v128 {
    static ZERO: v128 = u64x2(0, 0);
    // SAFETY: a static may be read.
    unsafe { (&raw const ZERO).read_volatile() }
}

// SAFETY: the type is one private register.
unsafe impl Vector for Simd128 {
    const BYTES: usize = BYTES;

    #[inline(always)]
    unsafe fn splat(lane: u64) -> Self {
        Self(u64x2_splat(lane))
    }

    #[inline(always)]
    unsafe fn from_bits(bits: u64) -> Self {
        let (low, high) = (u8x16_splat(bits as u8), u8x16_splat((bits >> 8) as u8));
        let bit = u64x2_splat(0x8040_2010_0804_0201);
        Self(u8x16_eq(v128_and(u64x2_shuffle::<0, 2>(low, high), bit), bit))
    }

    intrinsics! {
        fn and(self, other: Self) { v128_and(self.0, other.0) }
        fn or(self, other: Self) { v128_or(self.0, other.0) }
        fn xor(self, other: Self) { v128_xor(self.0, other.0) }
        fn and_not(self, other: Self) { v128_andnot(self.0, other.0) }
        fn shift_left(self, bits: u32) { if bits < 64 { u64x2_shl(self.0, bits) } else { u64x2_splat(0) } }
        fn shift_right(self, bits: u32) { if bits < 64 { u64x2_shr(self.0, bits) } else { u64x2_splat(0) } }
        fn with_bit(self, bit: usize, bytes: Self) {
            v128_or(self.0, u64x2_shl(u8x16_min(bytes.0, u8x16_splat(1)), bit as u32))
        }
        fn has_bit(self, bit: usize) { i8x16_lt(u64x2_shl(self.0, 7 - bit as u32), opaque_zero()) }
        fn look_up(self, table: &[u8; 64]) {
            // A swizzle reaches 16 bytes, and gives 0 for an index beyond them.
            let [a, b, c, d] = core::mem::transmute::<[u8; 64], [v128; 4]>(*table);
            let within = |quarter, first| u8x16_swizzle(quarter, v128_xor(self.0, u8x16_splat(first)));
            v128_or(v128_or(within(a, 0), within(b, 16)), v128_or(within(c, 32), within(d, 48)))
        }
        fn previous_bytes(self, before: Self) {
            u8x16_shuffle::<15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30>(
                before.0, self.0,
            )
        }
        fn next_bytes(self, after: Self) {
            u8x16_shuffle::<1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16>(self.0, after.0)
        }
        fn previous_lanes(self, before: Self) { u64x2_shuffle::<1, 2>(before.0, self.0) }
        fn next_lanes(self, after: Self) { u64x2_shuffle::<1, 2>(self.0, after.0) }
    }

    /// An average with 0 or 255 shifts a byte right and brings in a bit, in one instruction.
    #[inline(always)]
    fn pack_rows(rows: [Self; 8]) -> Self {
        let zero = u8x16_splat(0);
        Self(v128_not(rows.iter().fold(zero, |dead, row| u8x16_avgr(dead, u8x16_eq(row.0, zero)))))
    }

    #[inline(always)]
    fn look_up_nibbles(index: [Self; 7], table: &[u8; 64]) -> [Self; 4] {
        super::nibbles::look_up(index, table)
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        [
            Self(u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b)),
            Self(u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(
                a, b,
            )),
        ]
    }

    #[inline(always)]
    fn to_bits(self) -> u64 {
        u8x16_bitmask(u8x16_ne(self.0, u8x16_splat(0))).into()
    }
}
