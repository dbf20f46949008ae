//! Eight bytes in an integer, for any CPU.

use super::{Cpu, Kernel, Vector};

const ONES: u64 = 0x0101_0101_0101_0101;
const LOW_SEVEN: u64 = 0x7f * ONES;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Portable(u64);

#[inline(never)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    // SAFETY: every CPU has integers.
    kernel.run(unsafe { Cpu::<Portable>::assume() })
}

/// 1 in each byte that is not 0.
#[inline(always)]
fn nonzero(bytes: u64) -> u64 {
    (((bytes & LOW_SEVEN) + LOW_SEVEN) | bytes) >> 7 & ONES
}

/// Turns bytes of 1 into bytes of 255.
#[inline(always)]
fn widen(ones: u64) -> u64 {
    (ones << 8).wrapping_sub(ones)
}

// Lanes are native integers, but bytes are in memory order: hence `from_le` and `to_le`.
impl Vector for Portable {
    const BYTES: usize = 8;

    #[inline(always)]
    unsafe fn splat(lane: u64) -> Self {
        Self(lane)
    }

    #[inline(always)]
    unsafe fn from_bits(bits: u64) -> Self {
        let one_bit_each = ((bits & 0xff) * ONES) & 0x8040_2010_0804_0201;
        Self(widen(nonzero(one_bit_each)).to_le())
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }

    #[inline(always)]
    fn with_bit(self, bit: usize, bytes: Self) -> Self {
        Self(self.0 | nonzero(bytes.0) << bit)
    }

    #[inline(always)]
    fn has_bit(self, bit: usize) -> Self {
        Self(widen(self.0 >> bit & ONES))
    }

    #[inline(always)]
    fn to_bits(self) -> u64 {
        u64::from_le(nonzero(self.0)).wrapping_mul(0x0102_0408_1020_4080) >> 56
    }

    #[inline(always)]
    fn previous_bytes(self, before: Self) -> Self {
        Self((u64::from_le(self.0) << 8 | u64::from_le(before.0) >> 56).to_le())
    }

    #[inline(always)]
    fn next_bytes(self, after: Self) -> Self {
        Self((u64::from_le(self.0) >> 8 | u64::from_le(after.0) << 56).to_le())
    }

    #[inline(always)]
    fn previous_lanes(self, before: Self) -> Self {
        before
    }

    #[inline(always)]
    fn next_lanes(self, after: Self) -> Self {
        after
    }
}
