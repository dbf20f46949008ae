//! Bytes in an integer, for any CPU.

use super::cpu::{Cpu, Kernel};
use super::vector::Vector;

#[cfg(backend = "portable")]
pub(super) const NAME: &core::ffi::CStr = c"portable";
#[cfg(backend = "portable")]
pub(super) const BYTES: usize = 8;

#[cfg_attr(small_code, inline(always))]
#[cfg_attr(not(small_code), inline(never))]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    // Pairs of registers would cost a microcontroller twice the code and stack.
    if cfg!(small_stack) && K::BYTEWISE {
        // SAFETY: every CPU has integers.
        kernel.run(unsafe { Cpu::<Portable<u32>>::assume() })
    } else {
        // SAFETY: every CPU has integers.
        kernel.run(unsafe { Cpu::<Portable<u64>>::assume() })
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Portable<T>(T);

/// The integer is one lane. Lanes are native integers, but bytes are in memory order: hence
/// `from_le` and `to_le`.
macro_rules! portable {
    ($int:ident) => {
        impl Portable<$int> {
            /// 1 in each byte.
            const ONES: $int = $int::MAX / 255;
            /// How far the last byte is from the first.
            const LAST: u32 = $int::BITS - 8;

            /// 1 in each byte that is not 0.
            #[inline(always)]
            fn nonzero(bytes: $int) -> $int {
                let low_seven = 0x7f * Self::ONES;
                (((bytes & low_seven) + low_seven) | bytes) >> 7 & Self::ONES
            }

            /// Turns bytes of 1 into bytes of 255.
            #[inline(always)]
            fn widen(ones: $int) -> $int {
                (ones << 8).wrapping_sub(ones)
            }

            /// Puts a byte of 0 after each byte in the low half.
            #[inline(always)]
            fn spread(bytes: $int) -> $int {
                let half = u64::from(bytes & $int::MAX >> ($int::BITS / 2));
                let pairs = (half | half << 16) & 0x0000_ffff_0000_ffff;
                ((pairs | pairs << 8) & 0x00ff_00ff_00ff_00ff) as $int
            }
        }

        // SAFETY: the type is one integer.
        unsafe impl Vector for Portable<$int> {
            const BYTES: usize = size_of::<$int>();

            #[inline(always)]
            unsafe fn splat(lane: u64) -> Self {
                Self(lane as $int)
            }

            #[inline(always)]
            unsafe fn from_bits(bits: u64) -> Self {
                let own_bit = 0x8040_2010_0804_0201_u64 as $int;
                let one_bit_each = ((bits & 0xff) as $int * Self::ONES) & own_bit;
                Self(Self::widen(Self::nonzero(one_bit_each)).to_le())
            }

            /// Where code must be small, the kernels themselves say what is inlined.
            #[cfg(small_code)]
            #[inline(always)]
            fn call<T>(self, work: impl FnOnce() -> T) -> T {
                work()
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
                Self(self.0.unbounded_shl(bits))
            }

            #[inline(always)]
            fn shift_right(self, bits: u32) -> Self {
                Self(self.0.unbounded_shr(bits))
            }

            #[inline(always)]
            fn with_bit(self, bit: usize, bytes: Self) -> Self {
                Self(self.0 | Self::nonzero(bytes.0) << bit)
            }

            #[inline(always)]
            fn has_bit(self, bit: usize) -> Self {
                Self(Self::widen(self.0 >> bit & Self::ONES))
            }

            #[inline(always)]
            fn to_bits(self) -> u64 {
                let ones = u64::from($int::from_le(Self::nonzero(self.0)));
                ones.wrapping_mul(0x0102_0408_1020_4080) >> 56
            }

            #[inline(always)]
            fn previous_bytes(self, before: Self) -> Self {
                Self(($int::from_le(self.0) << 8 | $int::from_le(before.0) >> Self::LAST).to_le())
            }

            #[inline(always)]
            fn next_bytes(self, after: Self) -> Self {
                Self(($int::from_le(self.0) >> 8 | $int::from_le(after.0) << Self::LAST).to_le())
            }

            #[inline(always)]
            fn previous_lanes(self, before: Self) -> Self {
                before
            }

            #[inline(always)]
            fn next_lanes(self, after: Self) -> Self {
                after
            }

            #[inline(always)]
            fn look_up_nibbles(index: [Self; 7], table: &[u8; 64]) -> [Self; 4] {
                super::nibbles::look_up(index, table)
            }

            #[inline(always)]
            fn interleave(self, other: Self) -> [Self; 2] {
                let (a, b) = ($int::from_le(self.0), $int::from_le(other.0));
                let from = |bit: u32| Self::spread(a >> bit) | Self::spread(b >> bit) << 8;
                [Self(from(0).to_le()), Self(from($int::BITS / 2).to_le())]
            }
        }
    };
}

portable!(u32);
portable!(u64);
