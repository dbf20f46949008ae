//! NEON: every 64-bit Arm CPU.

use core::arch::aarch64::*;

use super::cpu::{Cpu, Kernel};
use super::vector::{Vector, intrinsics};

pub(super) const NAME: &core::ffi::CStr = c"neon";
pub(super) const BYTES: usize = 16;

/// Bit i of byte i.
const OWN_BIT: u64 = 0x8040_2010_0804_0201;

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Neon(uint8x16_t);

#[inline(never)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    // SAFETY: this module is compiled only for targets that have the instruction set.
    kernel.run(unsafe { Cpu::<Neon>::assume() })
}

impl Neon {
    #[inline(always)]
    fn lanes(self) -> uint64x2_t {
        // SAFETY: `self` proves the instruction set.
        unsafe { vreinterpretq_u64_u8(self.0) }
    }
}

// SAFETY: the type is one private register.
unsafe impl Vector for Neon {
    const BYTES: usize = BYTES;
    const REGISTERS: usize = 32;

    #[inline(always)]
    unsafe fn splat(lane: u64) -> Self {
        // SAFETY: the caller vouches for the instruction set.
        Self(unsafe { vreinterpretq_u8_u64(vdupq_n_u64(lane)) })
    }

    #[inline(always)]
    unsafe fn from_bits(bits: u64) -> Self {
        // SAFETY: the caller vouches for the instruction set.
        unsafe {
            let spread = vcombine_u8(vdup_n_u8(bits as u8), vdup_n_u8((bits >> 8) as u8));
            Self(vtstq_u8(spread, Self::splat(OWN_BIT).0))
        }
    }

    intrinsics! {
        fn and(self, other: Self) { vandq_u8(self.0, other.0) }
        fn or(self, other: Self) { vorrq_u8(self.0, other.0) }
        fn xor(self, other: Self) { veorq_u8(self.0, other.0) }
        fn and_not(self, other: Self) { vbicq_u8(self.0, other.0) }
        fn select(self, ones: Self, zeros: Self) { vbslq_u8(self.0, ones.0, zeros.0) }
        fn shift_left(self, bits: u32) {
            vreinterpretq_u8_u64(vshlq_u64(self.lanes(), vdupq_n_s64(bits.into())))
        }
        fn shift_right(self, bits: u32) {
            vreinterpretq_u8_u64(vshlq_u64(self.lanes(), vdupq_n_s64(-i64::from(bits))))
        }
        fn with_bit(self, bit: usize, bytes: Self) {
            vbslq_u8(vdupq_n_u8(1 << bit), vtstq_u8(bytes.0, bytes.0), self.0)
        }
        fn has_bit(self, bit: usize) { vtstq_u8(self.0, vdupq_n_u8(1 << bit)) }
        fn look_up(self, table: &[u8; 64]) { vqtbl4q_u8(vld1q_u8_x4(table.as_ptr()), self.0) }
        fn previous_bytes(self, before: Self) { vextq_u8::<15>(before.0, self.0) }
        fn next_bytes(self, after: Self) { vextq_u8::<1>(self.0, after.0) }
        fn previous_lanes(self, before: Self) { vextq_u8::<8>(before.0, self.0) }
        fn next_lanes(self, after: Self) { vextq_u8::<8>(self.0, after.0) }
        fn previous_bits(self, before: Self) {
            vreinterpretq_u8_u64(vsriq_n_u64::<63>(self.shift_left(1).lanes(), before.lanes()))
        }
        fn next_bits(self, after: Self) {
            vreinterpretq_u8_u64(vsliq_n_u64::<63>(self.shift_right(1).lanes(), after.lanes()))
        }
    }

    #[inline(always)]
    fn look_up_nibbles(index: [Self; 7], table: &[u8; 64]) -> [Self; 4] {
        super::nibbles::look_up(index, table)
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        // SAFETY: `self` proves the instruction set.
        unsafe { [Self(vzip1q_u8(self.0, other.0)), Self(vzip2q_u8(self.0, other.0))] }
    }

    #[inline(always)]
    fn to_bits(self) -> u64 {
        // SAFETY: `self` proves the instruction set.
        unsafe {
            let bits = vandq_u8(vtstq_u8(self.0, self.0), Self::splat(OWN_BIT).0);
            u64::from(vaddv_u8(vget_low_u8(bits))) | u64::from(vaddv_u8(vget_high_u8(bits))) << 8
        }
    }

    /// With a bitwise select, a full adder is three instructions.
    #[inline(always)]
    fn add_bits(self, b: Self, c: Self) -> (Self, Self) {
        let odd = self.xor(b);
        (odd.xor(c), odd.select(c, b))
    }
}
