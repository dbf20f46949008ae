//! [`Vector::look_up_nibbles`](super::Vector::look_up_nibbles) on Ice Lake, Zen 4 and later.
//!
//! GFNI multiplies bytes by the 8×8 matrix of bits in a 64-bit lane. Taking the data for the matrix
//! and the identity for the bytes transposes it, which turns bits into indices and results into bits.

use core::arch::x86_64::*;
use core::mem::transmute;

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,gfni")]
#[inline]
pub(super) fn look_up_nibbles(
    [a, b, c, d, e, f, g]: [__m512i; 7],
    table: &[u8; 64],
) -> [__m512i; 4] {
    let constant = |lane: u64| _mm512_set1_epi64(lane as i64);
    // SAFETY: any 64 bytes are a valid vector.
    let [table, low_outcomes, high_outcomes] = unsafe {
        transmute::<[[u8; 64]; 3], [__m512i; 3]>([*table, const { gather(0) }, const { gather(2) }])
    };
    // Each half of the table has its nibbles twice, so that either half of a byte may keep one.
    let low = _mm512_gf2p8affine_epi64_epi8::<0>(table, constant(0x0102_0408_0102_0408));
    let high = _mm512_gf2p8affine_epi64_epi8::<0>(table, constant(0x1020_4080_1020_4080));

    // Unpacking gives each byte of the inputs a lane, with the index's top bit first. That is unused.
    let bytes = |x, y| [_mm512_unpacklo_epi8(x, y), _mm512_unpackhi_epi8(x, y)];
    let words = |x, y| [_mm512_unpacklo_epi16(x, y), _mm512_unpackhi_epi16(x, y)];
    let ([aa, bc], [de, fg]) = ([bytes(a, a), bytes(b, c)], [bytes(d, e), bytes(f, g)]);
    let ([abc0, abc1], [abc2, abc3]) = (words(aa[0], bc[0]), words(aa[1], bc[1]));
    let ([defg0, defg1], [defg2, defg3]) = (words(de[0], fg[0]), words(de[1], fg[1]));

    // A matrix's rows count from its last byte, so one transposition reverses what the other does.
    let transpose = |lanes, identity| _mm512_gf2p8affine_epi64_epi8::<0>(constant(identity), lanes);
    let look_up =
        |lanes| _mm512_permutex2var_epi8(low, transpose(lanes, 0x0102_0408_1020_4080), high);
    let quarter = |abc, defg| {
        let first = look_up(_mm512_unpacklo_epi32(abc, defg));
        let second = look_up(_mm512_unpackhi_epi32(abc, defg));
        let both = _mm512_ternarylogic_epi64::<0xe4>(first, second, _mm512_set1_epi8(0x0f));
        transpose(both, 0x8040_2010_0804_0201)
    };
    let [q0, q1] = [quarter(abc0, defg0), quarter(abc1, defg1)];
    let [q2, q3] = [quarter(abc2, defg2), quarter(abc3, defg3)];

    let two_bits = |which| {
        let (x, y) =
            (_mm512_permutex2var_epi8(q0, which, q1), _mm512_permutex2var_epi8(q2, which, q3));
        [_mm512_unpacklo_epi64(x, y), _mm512_unpackhi_epi64(x, y)]
    };
    let ([bit_0, bit_1], [bit_2, bit_3]) = (two_bits(low_outcomes), two_bits(high_outcomes));
    [bit_0, bit_1, bit_2, bit_3]
}

/// The indices that pick, in each 16 bytes of two quarters, eight bytes of bit `first` of the results
/// and eight of the next bit. A quarter has four bytes of input there: the first and the third in one
/// lane, and the second and the fourth in the other, each as its four bits of result.
const fn gather(first: u8) -> [u8; 64] {
    let mut indices = [0; 64];
    let mut i = 0;
    while i < 64 {
        let (block, bit, byte) = (i / 16, first + i / 8 % 2, i % 8);
        indices[i as usize] =
            64 * (byte / 4) + 16 * block + 8 * (byte % 2) + 4 * (byte / 2 % 2) + bit;
        i += 1;
    }
    indices
}
