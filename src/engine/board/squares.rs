//! A [short](super::short) board as squares of 64 × 64 bits, which turn its rows into columns.

use super::Board;
use crate::kernel::simd::{Backend, Cpu, Kernel, Vector};

/// The squares live on the stack, and this limits their size.
pub(super) const MAX_SIDE: usize = if cfg!(small_stack) { 64 } else { 512 };

/// A single row or column of squares: one side is at most 64, and the other at most [`MAX_SIDE`].
pub(super) struct BitSquares {
    cols: usize,
    rows: usize,
    /// Word 64i + y has the cells of row y from column 64i on. Bits outside the board are garbage.
    words: [u64; MAX_SIDE],
}

impl BitSquares {
    #[inline]
    pub fn new(cols: usize, rows: usize) -> Self {
        Self { cols, rows, words: [0; MAX_SIDE] }
    }

    #[inline]
    pub fn words(&mut self) -> &mut [u64] {
        &mut self.words
    }

    pub fn copy_from_board(&mut self, board: &Board) {
        let words = 0..self.cols.div_ceil(64);
        board.each_word(words, 0..self.rows, |y, i, bits| self.words[64 * i + y] = bits);
    }

    pub fn copy_to_board(&self, board: &mut Board) {
        board.fill_words(|y, i| self.words[64 * i + y]);
    }

    pub fn copy_from_bytes(&mut self, backend: Backend, cells: &[u8]) {
        backend.run(PackSquares { squares: self, cells });
    }

    pub fn copy_to_bytes(&self, backend: Backend, cells: &mut [u8]) {
        backend.run(UnpackSquares { squares: self, cells });
    }

    /// Turns a row of squares into a word for each column, in which bit y is row y, or back.
    pub fn transpose(&mut self) {
        for square in &mut self.words.as_chunks_mut().0[..self.cols.div_ceil(64)] {
            swap_digit::<32>(square);
            swap_digit::<16>(square);
            swap_digit::<8>(square);
            swap_digit::<4>(square);
            swap_digit::<2>(square);
            swap_digit::<1>(square);
        }
    }
}

/// Exchanges one binary digit of each word's number for the same digit of each bit's number. With
/// a constant `WEIGHT`, the compiler vectorises it.
#[inline]
fn swap_digit<const WEIGHT: usize>(square: &mut [u64; 64]) {
    let without_digit = u64::MAX / ((1 << WEIGHT) + 1);
    for words in square.chunks_exact_mut(2 * WEIGHT) {
        let (low, high) = words.split_at_mut(WEIGHT);
        for i in 0..WEIGHT {
            let difference = (low[i] >> WEIGHT ^ high[i]) & without_digit;
            low[i] ^= difference << WEIGHT;
            high[i] ^= difference;
        }
    }
}

struct PackSquares<'a> {
    squares: &'a mut BitSquares,
    cells: &'a [u8],
}

impl Kernel for PackSquares<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        let Self { squares: &mut BitSquares { cols, rows, ref mut words }, cells } = self;
        for x in (0..cols).step_by(64) {
            for (y, word) in words[x..][..rows].iter_mut().enumerate() {
                *word = cpu.pack(&cells[y * cols + x..]);
            }
        }
    }
}

struct UnpackSquares<'a> {
    squares: &'a BitSquares,
    cells: &'a mut [u8],
}

impl Kernel for UnpackSquares<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        let Self { squares: &BitSquares { cols, rows, ref words }, cells } = self;
        for y in 0..rows {
            for x in (0..cols).step_by(64) {
                // A row's last word spills into the rows below, which are written later.
                cpu.unpack(words[x + y], &mut cells[y * cols + x..]);
            }
        }
    }
}
