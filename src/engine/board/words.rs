//! Reading and writing many rows at once, as words of 64 columns in order.
//!
//! Both go line by line, and so not in the order of the rows. That finds each row without a
//! division, and interleaves eight rows at a time. They are inlined into kernels, so that the
//! compiler may do that with the CPU's own vectors.

use core::ops::Range;

use super::Board;
use super::interleave::{WORDS, deinterleave, in_each_lane, interleave};
use super::layout::low_bits;
use crate::kernel::simd::Lanes;

impl Board {
    /// Visits some `words` of some rows, each with its row, its number and its cells. Bits beyond
    /// the last column are garbage.
    #[inline(always)]
    pub(super) fn each_word(
        &self,
        words: Range<usize>,
        ys: Range<usize>,
        mut visit: impl FnMut(usize, usize, u64),
    ) {
        let (layout, cells) = (self.layout, &self.cells[..]);
        let mut block = [Lanes::ZERO; WORDS];
        layout.each_line(
            ys,
            #[inline(always)]
            |start, rows| {
                for word in words.clone() {
                    let lanes = if word < layout.interleaved * WORDS {
                        if word % WORDS == 0 || word == words.start {
                            let [a, b, c, d] = layout.block(word / WORDS, start, rows.line());
                            block = [cells[a], cells[b], cells[c], cells[d]];
                            in_each_lane(&mut block, deinterleave);
                        }
                        &block[word % WORDS].0
                    } else {
                        &cells[start + layout.word(word).index(rows.line())].0
                    };
                    rows.for_each(
                        #[inline(always)]
                        |y, lane, shift| visit(y, word, lanes[lane] >> shift),
                    );
                }
            },
        );
    }

    /// Sets every word to `bits(row, number)`. Bits beyond the last column may hold anything.
    #[inline(always)]
    pub(super) fn fill_words(&mut self, mut bits: impl FnMut(usize, usize) -> u64) {
        let (layout, cells) = (self.layout, &mut self.cells[..]);
        let band = low_bits(layout.band_bits());
        layout.each_line(
            0..layout.rows,
            #[inline(always)]
            |start, rows| {
                for word in 0..layout.cols.div_ceil(64) {
                    let lanes = &mut cells[start + layout.word(word).index(rows.line())].0;
                    rows.for_each(
                        #[inline(always)]
                        |y, lane, shift| {
                            let bits = bits(y, word);
                            lanes[lane] = if band == u64::MAX {
                                bits
                            } else {
                                lanes[lane] & !(band << shift) | (bits & band) << shift
                            };
                        },
                    );
                }
                for block in 0..layout.interleaved {
                    let [a, b, c, d] = layout.block(block, start, rows.line());
                    let mut block = [cells[a], cells[b], cells[c], cells[d]];
                    in_each_lane(&mut block, interleave);
                    [cells[a], cells[b], cells[c], cells[d]] = block;
                }
            },
        );
    }
}
