//! Interleaving a block's columns over its words, and back. [`super::layout`] has the picture.

use crate::kernel::simd::Lanes;

/// Words in a block.
pub(super) const WORDS: usize = 4;

/// Moves column x of four consecutive words to bit x / 4 of word x % 4.
#[inline(always)]
pub(super) fn interleave(mut words: [u64; WORDS]) -> [u64; WORDS] {
    for position in (0..6).rev() {
        swap_index_bits(&mut words, position);
    }
    words
}

/// Undoes [`interleave`].
#[inline(always)]
pub(super) fn deinterleave(mut words: [u64; WORDS]) -> [u64; WORDS] {
    for position in 0..6 {
        swap_index_bits(&mut words, position);
    }
    words
}

/// Applies [`interleave`] or [`deinterleave`] to all eight lanes, in a loop that the compiler
/// vectorises.
#[inline(always)]
pub(super) fn in_each_lane(
    block: &mut [Lanes; WORDS],
    change: impl Fn([u64; WORDS]) -> [u64; WORDS],
) {
    let [a, b, c, d] = block;
    for lane in 0..Lanes::COUNT {
        [a.0[lane], b.0[lane], c.0[lane], d.0[lane]] =
            change([a.0[lane], b.0[lane], c.0[lane], d.0[lane]]);
    }
}

/// Interleaving rotates the binary digits of each bit's index. This is one exchange of that
/// rotation: digit `position` of the index within the word, for a digit of the word's own index.
#[inline(always)]
fn swap_index_bits(words: &mut [u64; WORDS], position: u32) {
    let (distance, partner) = (1 << position, 1 << (position % WORDS.ilog2()));
    let lower = u64::MAX / ((1 << distance) + 1);
    for i in 0..WORDS {
        if i & partner == 0 {
            let difference = (words[i] >> distance ^ words[i + partner]) & lower;
            words[i] ^= difference << distance;
            words[i + partner] ^= difference;
        }
    }
}
