//! A hash of a board's cells that does not depend on how they are laid out.

use super::Board;
use super::interleave::{WORDS, deinterleave, in_each_lane};
use super::layout::{LineRows, low_bits};
use crate::base::repeat::{digest_of_word, digest_with_keys, key_of_row, key_of_word};
use crate::kernel::simd::{Cpu, Kernel, Lanes, Vector};

impl Board {
    /// The sum of [`digest_of_word`] over the cells.
    #[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "only automata ask"))]
    pub(crate) fn digest(&self) -> u64 {
        self.backend.run(DigestBoard(self))
    }
}

/// A kernel only so that the compiler may use the CPU's own vectors.
struct DigestBoard<'a>(&'a Board);

impl Kernel for DigestBoard<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self, _: Cpu<V>) -> u64 {
        let Board { layout, cells, .. } = self.0;
        let (mut sums, mut block) = (Lanes::ZERO, [Lanes::ZERO; WORDS]);
        layout.each_line(
            0..layout.rows,
            #[inline(always)]
            |start, rows| {
                let stored = |word: usize| &cells[start + layout.word(word).index(rows.line())];
                if layout.folds > 1 {
                    return add_folded_rows(&mut sums, stored(0), rows, low_bits(layout.cols));
                }
                let (mut row_keys, mut real_rows) = (Lanes::ZERO, Lanes::ZERO);
                rows.for_each(
                    #[inline(always)]
                    |y, lane, _| (row_keys.0[lane], real_rows.0[lane]) = (key_of_row(y as u64), !0),
                );
                for word in 0..layout.cols.div_ceil(64) {
                    let lanes = if word < layout.interleaved * WORDS {
                        if word % WORDS == 0 {
                            block = [
                                *stored(word),
                                *stored(word + 1),
                                *stored(word + 2),
                                *stored(word + 3),
                            ];
                            in_each_lane(&mut block, deinterleave);
                        }
                        &block[word % WORDS]
                    } else {
                        stored(word)
                    };
                    let (key, columns) =
                        (key_of_word(word as u64), low_bits(layout.cols - 64 * word));
                    for lane in 0..Lanes::COUNT {
                        let cells = lanes.0[lane] & real_rows.0[lane] & columns;
                        let share = digest_with_keys(cells, key, row_keys.0[lane]);
                        sums.0[lane] = sums.0[lane].wrapping_add(share);
                    }
                }
            },
        );
        sums.0.into_iter().fold(0, u64::wrapping_add)
    }
}

/// Adds the shares of a line whose lanes hold several rows each.
fn add_folded_rows(sums: &mut Lanes, line: &Lanes, rows: LineRows, columns: u64) {
    rows.for_each(|y, lane, shift| {
        let share = digest_of_word(line.0[lane] >> shift & columns, 0, y as u64);
        sums.0[lane] = sums.0[lane].wrapping_add(share);
    });
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;

    #[test]
    fn a_digest_covers_the_cells_and_no_padding() {
        for (cols, rows) in [(1, 1), (9, 200), (32, 70), (64, 64), (75, 25), (450, 9), (2100, 2100)]
        {
            let mut board = Board::new(cols, rows).unwrap();
            board.randomize(0.4, 7).unwrap();
            board.advance(2);
            let (mut row, mut expected) = (vec![0; cols.div_ceil(64)], 0u64);
            for y in 0..rows {
                board.read_row(y, &mut row);
                for (word, &cells) in row.iter().enumerate() {
                    expected = expected.wrapping_add(digest_of_word(cells, word as u64, y as u64));
                }
            }
            assert_eq!(board.digest(), expected, "{cols} x {rows}");
        }
    }
}
