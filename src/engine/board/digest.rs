//! A hash of a board's cells that does not depend on how they are laid out.

use super::Board;
use super::layout::low_bits;
use crate::base::repeat::digest_of_word;
use crate::kernel::simd::{Cpu, Kernel, Vector};

impl Board {
    /// The sum of [`digest_of_word`] over the cells.
    #[allow(dead_code)]
    pub(crate) fn digest(&self) -> u64 {
        self.backend.run(DigestBoard(self))
    }
}

/// A kernel only so that the compiler may deinterleave with the CPU's own vectors.
struct DigestBoard<'a>(&'a Board);

impl Kernel for DigestBoard<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self, _: Cpu<V>) -> u64 {
        let (cols, mut digest) = (self.0.cols(), 0u64);
        self.0.each_word(
            0..cols.div_ceil(64),
            0..self.0.rows(),
            #[inline(always)]
            |y, word, bits| {
                let cells = bits & low_bits(cols - 64 * word);
                digest = digest.wrapping_add(digest_of_word(cells, word as u64, y as u64));
            },
        );
        digest
    }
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
