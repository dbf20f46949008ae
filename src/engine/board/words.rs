//! Reading and writing many rows at once, as words of 64 columns in order.
//!
//! Both go line by line, and so not in the order of the rows. That finds each row without a
//! division, and interleaves eight rows at a time. They are inlined into kernels, so that the
//! compiler may do that with the CPU's own vectors.

use core::ops::Range;

use super::Board;
use super::interleave::{WORDS, deinterleave, in_each_lane, interleave};
use super::layout::{BLOCK_COLS, low_bits};
use crate::base::error::Error;
use crate::kernel::simd::{Cpu, Kernel, Lanes, Vector};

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

    /// Visits squares of 64 × 64 cells until a visit fails: some `words` of the rows `ys`, which start
    /// at a multiple of 64. A visit gets the square's top row, its word, and its cells. What lies
    /// beyond `ys` or the last column is dead.
    ///
    /// It goes down each block in turn, as the words lie in memory.
    pub(crate) fn each_square(
        &self,
        words: Range<usize>,
        ys: Range<usize>,
        mut visit: impl FnMut(usize, usize, &[u64; 64]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let squares = &mut [[0; 64]; WORDS];
        for block in words.start / WORDS..words.end.div_ceil(WORDS) {
            for top in ys.clone().step_by(64) {
                let ys = top..ys.end.min(top + 64);
                self.backend.run(ReadSquares { board: self, block, ys, squares });
                for word in words.start.max(block * WORDS)..words.end.min((block + 1) * WORDS) {
                    visit(top, word, &squares[word % WORDS])?;
                }
            }
        }
        Ok(())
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

/// Reads a block of up to 64 rows into a square for each of its words.
struct ReadSquares<'a> {
    board: &'a Board,
    block: usize,
    ys: Range<usize>,
    squares: &'a mut [[u64; 64]; WORDS],
}

impl Kernel for ReadSquares<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, _: Cpu<V>) {
        let Self { board: Board { layout, cells, .. }, block, ys, squares } = self;
        let mut y = ys.start;
        while y < ys.end {
            let ((start, place), len) =
                (layout.row(y), layout.rows_left_in_band(y).min(ys.end - y));
            for (square, word) in squares.iter_mut().zip(block * WORDS..layout.words) {
                let word = layout.word(word);
                for (i, bits) in square[y - ys.start..][..len].iter_mut().enumerate() {
                    *bits = cells[start + word.index(place.line + i)].0[place.lane] >> place.shift;
                }
            }
            y += len;
        }
        if block < layout.interleaved {
            let [a, b, c, d] = squares;
            for y in 0..64 {
                [a[y], b[y], c[y], d[y]] = deinterleave([a[y], b[y], c[y], d[y]]);
            }
        }
        for (square, left) in squares.iter_mut().zip((block * BLOCK_COLS..).step_by(64)) {
            square[ys.len()..].fill(0);
            if left + 64 > layout.cols {
                let real = low_bits(layout.cols.saturating_sub(left));
                square.iter_mut().for_each(|bits| *bits &= real);
            }
        }
    }
}
