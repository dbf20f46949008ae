//! Between a board's bits and arrays of bytes or `bool`s.

use alloc::vec::Vec;
use core::ops::Range;

use super::Board;
use crate::base::error::{Error, check_length};
use crate::base::fallible::filled;
use crate::kernel::simd::{Cpu, Kernel, Vector, prefetch};

/// How far ahead to prefetch, in bytes. The rows of a line are eight streams far apart.
const AHEAD: usize = 1024;

impl Board {
    /// A torus under Life from `cols` × `rows` bytes, row by row. Any byte but 0 is alive.
    ///
    /// # Errors
    /// [`Error::Length`], [`Error::Size`] and [`Error::OutOfMemory`].
    pub fn from_bytes(cells: &[u8], cols: usize, rows: usize) -> Result<Self, Error> {
        check_length(cells.len(), cols, rows)?;
        let mut board = Self::new(cols, rows)?;
        board.copy_from_bytes(cells).map(|()| board)
    }

    /// A torus under Life from `cols` × `rows` cells, row by row.
    ///
    /// # Errors
    /// [`Error::Length`], [`Error::Size`] and [`Error::OutOfMemory`].
    pub fn from_bools(cells: &[bool], cols: usize, rows: usize) -> Result<Self, Error> {
        check_length(cells.len(), cols, rows)?;
        let mut board = Self::new(cols, rows)?;
        for (y, row) in cells.chunks_exact(cols).enumerate() {
            let pack = |cells: &[bool]| cells.iter().rfold(0, |word, &c| word << 1 | u64::from(c));
            let mut words = row.chunks(64).map(pack);
            board.fill_row(y, |_| words.next().unwrap_or(0));
        }
        Ok(board)
    }

    /// The cells row by row, as 0 and 255.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`]. [`copy_to_bytes`](Self::copy_to_bytes) writes to a buffer of your
    /// own instead.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut cells = filled(0, self.cols().checked_mul(self.rows()).ok_or(Error::OutOfMemory)?)?;
        self.copy_to_bytes(&mut cells).map(|()| cells)
    }

    /// The cells row by row.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn to_bools(&self) -> Result<Vec<bool>, Error> {
        // The two types have one size, so this reuses the allocation.
        Ok(self.to_bytes()?.into_iter().map(|byte| byte != 0).collect())
    }

    /// Replaces the cells with `cells`, row by row. Any byte but 0 is alive.
    ///
    /// # Errors
    /// [`Error::Length`], unless there is a byte for each cell.
    pub fn copy_from_bytes(&mut self, cells: &[u8]) -> Result<(), Error> {
        check_length(cells.len(), self.cols(), self.rows())?;
        self.backend.run(PackBoard { board: self, cells });
        Ok(())
    }

    /// Writes the cells to `cells`, row by row, as 0 and 255.
    ///
    /// # Errors
    /// [`Error::Length`], unless there is a byte for each cell.
    pub fn copy_to_bytes(&self, cells: &mut [u8]) -> Result<(), Error> {
        check_length(cells.len(), self.cols(), self.rows())?;
        self.unpack(0..self.cols(), 0..self.rows(), cells, self.cols());
        Ok(())
    }

    /// Writes some rows and columns to the start of `bytes`, with the rows `stride` apart.
    pub(super) fn unpack(
        &self,
        xs: Range<usize>,
        ys: Range<usize>,
        bytes: &mut [u8],
        stride: usize,
    ) {
        self.backend.run(UnpackBoard { board: self, xs, ys, bytes, stride });
    }
}

struct PackBoard<'a> {
    board: &'a mut Board,
    cells: &'a [u8],
}

impl Kernel for PackBoard<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        let Self { board, cells } = self;
        let cols = board.cols();
        board.fill_words(
            #[inline(always)]
            |y, word| {
                // The padding takes whatever follows the row.
                let bytes = &cells[y * cols + 64 * word..];
                prefetch(bytes.as_ptr().wrapping_add(AHEAD));
                cpu.pack(bytes)
            },
        );
    }
}

struct UnpackBoard<'a> {
    board: &'a Board,
    xs: Range<usize>,
    ys: Range<usize>,
    bytes: &'a mut [u8],
    stride: usize,
}

impl Kernel for UnpackBoard<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        let Self { board, xs, ys, bytes, stride } = self;
        let top = ys.start;
        board.each_word(
            xs.start / 64..xs.end.div_ceil(64),
            ys,
            #[inline(always)]
            |y, word, bits| {
                let (left, right) = (xs.start.max(64 * word), xs.end.min(64 * word + 64));
                let row = &mut bytes[(y - top) * stride + left - xs.start..];
                prefetch(row.as_ptr().wrapping_add(AHEAD));
                // A constant length takes the loop out of the usual case.
                if right - left == 64 {
                    cpu.unpack(bits, &mut row[..64]);
                } else {
                    cpu.unpack(bits >> (left % 64), &mut row[..right - left]);
                }
            },
        );
    }
}
