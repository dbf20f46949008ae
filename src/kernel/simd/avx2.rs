//! AVX2: Haswell, Zen and later.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::cpu::{Cpu, Kernel};
use super::nibbles::transpose_nibbles;
use super::vector::{Vector, intrinsics};

cpufeatures::new!(detect, "avx2", "popcnt");

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx2(__m256i);

pub(super) fn is_available() -> bool {
    detect::get()
}

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    // SAFETY: this function has the instruction set enabled.
    kernel.run(unsafe { Cpu::<Avx2>::assume() })
}

#[target_feature(enable = "avx2,popcnt")]
#[inline]
fn call<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl Avx2 {
    intrinsics! {
        // Byte shifts stop at the middle of a register, so each goes through the straddling halves.
        fn straddle(self, after: Self) { _mm256_permute2x128_si256::<0x21>(self.0, after.0) }
        // `table[byte]` for each byte, which is less than 16.
        fn shuffle(self, table: &[u8; 16]) {
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(transmute::<[u8; 16], __m128i>(*table)), self.0)
        }
        // The bytes of `ones` where those of `self` have their top bit set, else those of `zeros`.
        fn blend(self, ones: Self, zeros: Self) { _mm256_blendv_epi8(zeros.0, ones.0, self.0) }
    }

    /// Looks up the nibbles for bits `bit` and `bit + 4` of each byte. `self` holds the low four bits
    /// of their two indices, and the answers take the same places.
    #[inline(always)]
    fn look_up_pair(self, bit: u32, [is_high, bit_5, bit_4]: [Self; 3], table: &[u8; 64]) -> Self {
        let (mask, to_top) = (Cpu::of(self).splat_byte(0x0f), [7 - bit, 3 - bit]);
        let low = self.and(mask).look_up_byte(to_top[0], [bit_5, bit_4], table);
        let high = self.shift_right(4).and(mask).look_up_byte(to_top[1], [bit_5, bit_4], table);
        let low = is_high.shift_left(to_top[0]).blend(low.shift_right(4), low);
        let high = is_high.shift_left(to_top[1]).blend(high, high.shift_left(4));
        mask.select(low, high)
    }

    /// Looks `self` up in the quarter of the table that two more bits choose. A shift by `to_top`
    /// brings those to the top of their bytes.
    #[inline(always)]
    fn look_up_byte(self, to_top: u32, [bit_5, bit_4]: [Self; 2], table: &[u8; 64]) -> Self {
        let (quarters, bit_4) = (table.as_chunks().0, bit_4.shift_left(to_top));
        let first_half = bit_4.blend(self.shuffle(&quarters[1]), self.shuffle(&quarters[0]));
        let second_half = bit_4.blend(self.shuffle(&quarters[3]), self.shuffle(&quarters[2]));
        bit_5.shift_left(to_top).blend(second_half, first_half)
    }
}

// SAFETY: the type is one private register.
unsafe impl Vector for Avx2 {
    const BYTES: usize = 32;

    #[inline(always)]
    unsafe fn splat(lane: u64) -> Self {
        // SAFETY: the caller vouches for the instruction set.
        Self(unsafe { _mm256_set1_epi64x(lane as i64) })
    }

    #[inline(always)]
    unsafe fn from_bits(bits: u64) -> Self {
        const ONES: i64 = 0x0101_0101_0101_0101;
        // SAFETY: the caller vouches for the instruction set.
        unsafe {
            let source = _mm256_setr_epi64x(0, ONES, 2 * ONES, 3 * ONES);
            let spread = _mm256_shuffle_epi8(_mm256_set1_epi32(bits as i32), source);
            let bit = Self::splat(0x8040_2010_0804_0201).0;
            Self(_mm256_cmpeq_epi8(_mm256_and_si256(spread, bit), bit))
        }
    }

    intrinsics! {
        fn and(self, other: Self) { _mm256_and_si256(self.0, other.0) }
        fn or(self, other: Self) { _mm256_or_si256(self.0, other.0) }
        fn xor(self, other: Self) { _mm256_xor_si256(self.0, other.0) }
        fn and_not(self, other: Self) { _mm256_andnot_si256(other.0, self.0) }
        fn shift_left(self, bits: u32) { _mm256_sllv_epi64(self.0, Self::splat(bits.into()).0) }
        fn shift_right(self, bits: u32) { _mm256_srlv_epi64(self.0, Self::splat(bits.into()).0) }
        fn with_bit(self, bit: usize, bytes: Self) {
            let zeros = _mm256_cmpeq_epi8(bytes.0, _mm256_setzero_si256());
            _mm256_or_si256(self.0, _mm256_andnot_si256(zeros, _mm256_set1_epi8(1 << bit)))
        }
        fn has_bit(self, bit: usize) {
            // Byte n of each table is 255 if n has the bit.
            let table = Self::from_bits([0xaaaa_aaaa, 0xcccc_cccc, 0xf0f0_f0f0, 0xff00_ff00][bit % 4]);
            let nibble = self.shift_right(bit as u32 & 4).and(Self::splat(0x0f0f_0f0f_0f0f_0f0f));
            _mm256_shuffle_epi8(table.0, nibble.0)
        }
        fn has_bit_of(self, mask: Self) { _mm256_cmpeq_epi8(self.and(mask).0, mask.0) }
        fn look_up(self, table: &[u8; 64]) {
            // A shuffle reaches 16 bytes. Each quarter overwrites the bytes that lie in or past it.
            let quarters = table.as_chunks().0;
            let mut bytes = self.shuffle(&quarters[0]);
            for (last, quarter) in [(15, &quarters[1]), (31, &quarters[2]), (47, &quarters[3])] {
                let reached = Self(_mm256_cmpgt_epi8(self.0, _mm256_set1_epi8(last)));
                bytes = reached.blend(self.shuffle(quarter), bytes);
            }
            bytes.0
        }
        fn previous_bytes(self, before: Self) {
            _mm256_alignr_epi8::<15>(self.0, before.straddle(self).0)
        }
        fn next_bytes(self, after: Self) { _mm256_alignr_epi8::<1>(self.straddle(after).0, self.0) }
        fn previous_lanes(self, before: Self) {
            _mm256_alignr_epi8::<8>(self.0, before.straddle(self).0)
        }
        fn next_lanes(self, after: Self) { _mm256_alignr_epi8::<8>(self.straddle(after).0, self.0) }
    }

    /// Bytes cross between the halves of a register only once, since that is slow.
    #[inline(always)]
    fn interleave_four([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        // SAFETY: the vectors prove the instruction set.
        unsafe {
            let (low, high) = (_mm256_unpacklo_epi8(a.0, b.0), _mm256_unpackhi_epi8(a.0, b.0));
            let (rest_low, rest_high) =
                (_mm256_unpacklo_epi8(c.0, d.0), _mm256_unpackhi_epi8(c.0, d.0));
            let (a, b) =
                (_mm256_unpacklo_epi16(low, rest_low), _mm256_unpackhi_epi16(low, rest_low));
            let (c, d) =
                (_mm256_unpacklo_epi16(high, rest_high), _mm256_unpackhi_epi16(high, rest_high));
            [
                Self(_mm256_permute2x128_si256::<0x20>(a, b)),
                Self(_mm256_permute2x128_si256::<0x20>(c, d)),
                Self(_mm256_permute2x128_si256::<0x31>(a, b)),
                Self(_mm256_permute2x128_si256::<0x31>(c, d)),
            ]
        }
    }

    /// An average with 0 or 255 shifts a byte right and brings in a bit, in one instruction.
    #[inline(always)]
    fn pack_rows(rows: [Self; 8]) -> Self {
        // SAFETY: the rows prove the instruction set.
        unsafe {
            let (zero, mut dead) = (_mm256_setzero_si256(), _mm256_setzero_si256());
            for row in rows {
                dead = _mm256_avg_epu8(dead, _mm256_cmpeq_epi8(row.0, zero));
            }
            Self(dead).xor(Self::splat(u64::MAX))
        }
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        // SAFETY: `self` proves the instruction set.
        unsafe {
            let (low, high) =
                (_mm256_unpacklo_epi8(self.0, other.0), _mm256_unpackhi_epi8(self.0, other.0));
            [
                Self(_mm256_permute2x128_si256::<0x20>(low, high)),
                Self(_mm256_permute2x128_si256::<0x31>(low, high)),
            ]
        }
    }

    /// A shuffle reaches only 16 bytes, so four bits of the index are transposed for it, and the
    /// other three steer blends. That halves both transpositions.
    #[inline(always)]
    fn look_up_nibbles(index: [Self; 7], table: &[u8; 64]) -> [Self; 4] {
        let [is_high, bit_5, bit_4, bit_3, bit_2, bit_1, bit_0] = index;
        let (cpu, top_bits) = (Cpu::of(is_high), [is_high, bit_5, bit_4]);
        let [a, b, c, d] = transpose_nibbles(cpu, [bit_0, bit_1, bit_2, bit_3]);
        let (a, b) = (a.look_up_pair(0, top_bits, table), b.look_up_pair(1, top_bits, table));
        let (c, d) = (c.look_up_pair(2, top_bits, table), d.look_up_pair(3, top_bits, table));
        transpose_nibbles(cpu, [a, b, c, d])
    }

    #[inline(always)]
    fn call<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: `self` proves the instruction set.
        unsafe { call(work) }
    }

    #[inline(always)]
    fn to_bits(self) -> u64 {
        // SAFETY: `self` proves the instruction set.
        let zeros = unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, Self::splat(0).0)) };
        u64::from(!zeros as u32)
    }
}
