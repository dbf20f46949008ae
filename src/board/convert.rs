//! Between a board's bits and arrays of bytes or `bool`s.

use alloc::vec::Vec;

use super::Board;
use super::layout::{BLOCK_COLS, WORDS, deal, gather};
use crate::error::{Error, check_length};
use crate::fallible::filled;
use crate::simd::{Backend, Cpu, Kernel, Vector};

/// Advances a torus of bytes by `generations`, with the result of that many calls of
/// [`step`](crate::step), but faster: it packs the cells into a [`Board`] when that pays.
///
/// On an error, and after 0 generations, `cells` is unchanged.
///
/// ```
/// let mut cells = [0; 64 * 64];
/// cells[65..68].fill(255); // a blinker
/// let before = cells;
/// life::steps(&mut cells, 64, 64, 1000)?;
/// assert_eq!(cells, before);
/// # Ok::<(), life::Error>(())
/// ```
pub fn steps(cells: &mut [u8], cols: usize, rows: usize, generations: u64) -> Result<(), Error> {
    check_length(cells.len(), cols, rows)?;
    if cells.is_empty() {
        return Ok(());
    }
    if !packing_pays(cols, rows, generations) {
        let backend = Backend::best();
        return (0..generations).try_for_each(|_| backend.step(cells, cols, rows));
    }
    let mut board = Board::from_bytes(cells, cols, rows)?;
    board.advance(generations);
    board.backend.run(Unpack { board: &board, cells });
    Ok(())
}

/// A cautious estimate, in units of the time that the byte step takes for one cell.
fn packing_pays(cols: usize, rows: usize, generations: u64) -> bool {
    const BIT_STEP: f64 = 1.0 / 4.0;
    const CONVERSION: f64 = 8.0;
    const NARROW_BYTE_STEP: f64 = 3.0;
    const CALL: f64 = 1000.0;

    let padded = cols.next_multiple_of(BLOCK_COLS) as f64 * (rows as f64 + 24.0);
    let bytes = (cols * rows) as f64 * if cols < 64 { NARROW_BYTE_STEP } else { 1.0 };
    (bytes - padded * BIT_STEP - CALL) * generations as f64 > padded * CONVERSION
}

impl Board {
    /// A torus under Life from `cols` × `rows` bytes, row by row. Any byte but 0 is alive.
    pub fn from_bytes(cells: &[u8], cols: usize, rows: usize) -> Result<Self, Error> {
        check_length(cells.len(), cols, rows)?;
        let mut board = Self::new(cols, rows)?;
        board.backend.run(Pack { board: &mut board, cells });
        Ok(board)
    }

    /// A torus under Life from `cols` × `rows` cells, row by row.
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
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut cells = filled(0, self.cols().checked_mul(self.rows()).ok_or(Error::OutOfMemory)?)?;
        self.backend.run(Unpack { board: self, cells: &mut cells });
        Ok(cells)
    }

    /// The cells row by row.
    pub fn to_bools(&self) -> Result<Vec<bool>, Error> {
        Ok(self.to_bytes()?.into_iter().map(|byte| byte != 0).collect())
    }
}

struct Pack<'a> {
    board: &'a mut Board,
    cells: &'a [u8],
}

impl Kernel for Pack<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        let layout = self.board.layout;
        let mut padded = [0; BLOCK_COLS];
        for y in 0..layout.rows {
            let (start, place) = self.board.find_row(y);
            for strip in 0..layout.strips {
                // The padding may take whatever follows, until the array ends.
                let rest = &self.cells[y * layout.cols + strip * BLOCK_COLS..];
                let bytes = rest.first_chunk().unwrap_or_else(|| {
                    padded[..rest.len()].copy_from_slice(rest);
                    &padded
                });
                let mut words = [0; WORDS];
                for (word, bytes) in words.iter_mut().zip(bytes.as_chunks().0) {
                    *word = cpu.pack(bytes);
                }
                layout.write(&mut self.board.cells[start..], strip, place, deal(words));
            }
        }
    }
}

struct Unpack<'a> {
    board: &'a Board,
    cells: &'a mut [u8],
}

impl Kernel for Unpack<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        let layout = self.board.layout;
        let mut padded = [0; BLOCK_COLS];
        for y in 0..layout.rows {
            let (start, place) = self.board.find_row(y);
            for strip in 0..layout.strips {
                // The padding spills into the next rows, which are written later.
                let rest = &mut self.cells[y * layout.cols + strip * BLOCK_COLS..];
                let bytes = rest.first_chunk_mut().unwrap_or(&mut padded);
                let words = gather(layout.read(&self.board.cells[start..], strip, place));
                for (word, bytes) in words.into_iter().zip(bytes.as_chunks_mut().0) {
                    cpu.unpack(word, bytes);
                }
                if rest.len() < BLOCK_COLS {
                    rest.copy_from_slice(&padded[..rest.len()]);
                }
            }
        }
    }
}
