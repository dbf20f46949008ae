//! Live cells as a bit for each cell of a rectangle. For a soup that is a quarter of the memory that
//! a list of runs would take.

use alloc::vec::Vec;
use core::iter;

use super::cells::{Cells, start_of_span};
use crate::base::error::Error;
use crate::base::fallible::{self, filled};
use crate::base::geometry::{Orientation, Point, Rect, Run};
use crate::engine::adaptive::keys_within;
use crate::engine::tiles::{LEVEL, Tile};
use crate::engine::window::check_stride;

/// 64 rows of 64 cells.
type Square = [u64; 64];
/// Brings cells to life in dead rows, given with the number of words in each.
type Fill<'a> = &'a mut dyn FnMut(&mut [u64], usize) -> Result<(), Error>;

#[derive(Clone, Default)]
pub struct Raster {
    /// Row after row of whole words. Bit i of word w is column 64w + i, and the padding is dead.
    words: Vec<u64>,
    cols: u64,
    /// Where the first bit lies. It may wrap, since only live cells must be in range.
    corner: Point,
    bounds: Option<Rect>,
    population: u64,
}

impl Raster {
    /// The rows of `cols` cells in `words`, with the first cell at (0, 0). Bits beyond the end of
    /// a row are cleared.
    pub fn new(mut words: Vec<u64>, cols: u64) -> Self {
        for row in words.chunks_exact_mut(words_per_row(cols)) {
            row[row.len() - 1] &= u64::MAX >> (cols.wrapping_neg() % 64);
        }
        let mut raster = Self { words, cols, corner: (0, 0), bounds: None, population: 0 };
        let ends = raster.rows().filter_map(|(y, row)| {
            let (first, last) =
                (row.iter().position(|&w| w != 0)?, row.iter().rposition(|&w| w != 0)?);
            let left = 64 * first as i64 + i64::from(row[first].trailing_zeros());
            Some([(left, y), (64 * last as i64 + i64::from(row[last].ilog2()), y)])
        });
        raster.bounds = Rect::around(ends.flatten());
        raster.population = raster.words.iter().map(|word| u64::from(word.count_ones())).sum();
        raster
    }

    /// The cells of `rect`, as `fill` sets them.
    fn filled_by(rect: Rect, fill: Fill<'_>) -> Result<Self, Error> {
        let len = usize::try_from(Self::bytes_for(rect.cols, rect.rows) / 8);
        let mut words = filled(0, len.or(Err(Error::OutOfMemory))?)?;
        fill(&mut words, words_per_row(rect.cols))?;
        let mut raster = Self::new(words, rect.cols);
        if let Some(Rect { x, y, cols, rows }) = raster.bounds {
            let (x, y) = (i128::from(rect.x) + i128::from(x), i128::from(rect.y) + i128::from(y));
            raster.move_to(start_of_span(x, cols)?, start_of_span(y, rows)?);
        }
        Ok(raster)
    }

    /// These cells, which all lie within `rect`.
    pub fn from_cells(rect: Rect, mut cells: impl Iterator<Item = Point>) -> Result<Self, Error> {
        Self::filled_by(rect, &mut |words, stride| {
            for (x, y) in &mut cells {
                let (col, row) = (x.abs_diff(rect.x) as usize, y.abs_diff(rect.y) as usize);
                words[row * stride + col / 64] |= 1 << (col % 64);
            }
            Ok(())
        })
    }

    /// Cells in another form, which all lie within `rect`.
    pub fn of(cells: &Cells, rect: Rect) -> Result<Self, Error> {
        if let Cells::Tree(plane) = cells {
            return Self::from_tiles(rect, &mut plane.occupied_tiles());
        }
        Self::filled_by(rect, &mut |words, stride| {
            cells.try_for_each_row(rect, |y, row| {
                words[y as usize * stride..][..stride].copy_from_slice(row);
                Ok(())
            })
        })
    }

    /// The cells of some tiles, which all lie within `rect`.
    pub fn from_tiles(
        rect: Rect,
        tiles: &mut dyn Iterator<Item = (Point, Tile)>,
    ) -> Result<Self, Error> {
        Self::filled_by(rect, &mut |words, stride| {
            for ((i, j), tile) in &mut *tiles {
                let (left, top) =
                    ((i << LEVEL).wrapping_sub(rect.x), (j << LEVEL).wrapping_sub(rect.y));
                for y in (0..64).filter(|&y| tile.row(y) != 0) {
                    let row = &mut words[(top + y as i64) as usize * stride..];
                    let bits = u128::from(tile.row(y)) << (left & 63);
                    // A half with no cells may lie outside the rectangle.
                    let halves = (left >> 6..).zip([bits as u64, (bits >> 64) as u64]);
                    halves.filter(|&(_, it)| it != 0).for_each(|(at, it)| row[at as usize] |= it);
                }
            }
            Ok(())
        })
    }

    /// A byte for each cell of `rect`, in rows that start `stride` apart. Any byte but 0 is alive.
    pub fn from_bytes(rect: Rect, bytes: &[u8], stride: usize) -> Result<Self, Error> {
        let [cols, rows] = [rect.cols, rect.rows].map(|it| it.try_into().unwrap_or(usize::MAX));
        if cols == 0 || rows == 0 {
            return Ok(Self::default());
        }
        check_stride(bytes.len(), cols, rows, stride)?;
        Self::filled_by(rect, &mut |words, words_per_row| {
            for (words, bytes) in words.chunks_mut(words_per_row).zip(bytes.chunks(stride)) {
                words.iter_mut().zip(bytes[..cols].chunks(64)).for_each(|(to, it)| *to = pack(it));
            }
            Ok(())
        })
    }

    /// The cells of `rect`, which lies within the bounding box, turned and with the top left of the
    /// turned rectangle at (`x`, `y`).
    pub fn part(&self, rect: Rect, orientation: Orientation, (x, y): Point) -> Result<Self, Error> {
        let turn = |by: Orientation, rect| by.apply_to_rect(rect).ok_or(Error::CoordinateOverflow);
        let (left, top) = self.offset_of((rect.x, rect.y));
        let turned = turn(orientation, Rect { x: left, y: top, ..rect })?;
        Self::filled_by(Rect { x, y, ..turned }, &mut |words, stride| {
            for (i, j) in keys_within(Rect { x: 0, y: 0, ..turned }) {
                let target =
                    Rect { x: turned.x + 64 * i, y: turned.y + 64 * j, cols: 64, rows: 64 };
                let source = turn(orientation.inverse(), target)?;
                let square = turned_square(self.square((source.x, source.y)), orientation);
                let column = words[64 * j as usize * stride + i as usize..].iter_mut();
                column.step_by(stride).zip(square).for_each(|(to, row)| *to = row);
            }
            Ok(())
        })
    }

    /// The cells of the tile at `key`.
    pub fn tile_at(&self, (i, j): Point) -> Tile {
        let (square, mut tile) =
            (self.square(self.offset_of((i << LEVEL, j << LEVEL))), Tile::EMPTY);
        square.into_iter().enumerate().for_each(|(y, row)| *tile.row_mut(y) = row);
        tile
    }

    /// The tiles that have life, with their keys.
    pub fn tiles(&self) -> impl Iterator<Item = (Point, Tile)> {
        let tiles = self.bounds.into_iter().flat_map(keys_within).map(|it| (it, self.tile_at(it)));
        tiles.filter(|(_, tile)| !tile.is_empty())
    }

    fn offset_of(&self, (x, y): Point) -> Point {
        (x.wrapping_sub(self.corner.0), y.wrapping_sub(self.corner.1))
    }

    /// The square whose top left is so far from the first cell. It is dead outside the raster.
    fn square(&self, (left, top): Point) -> Square {
        let stride = words_per_row(self.cols);
        let row =
            |y: i64| self.words.get(usize::try_from(y).ok()?.checked_mul(stride)?..)?.get(..stride);
        core::array::from_fn(|y| {
            let row = row(top.saturating_add(y as i64)).unwrap_or_default();
            let word = |at: i64| *usize::try_from(at).ok().and_then(|at| row.get(at)).unwrap_or(&0);
            let both = u128::from(word((left >> 6) + 1)) << 64 | u128::from(word(left >> 6));
            (both >> (left & 63)) as u64
        })
    }

    /// Swaps live and dead, and puts the first cell at (0, 0).
    pub fn inverted(mut self) -> Self {
        self.words.iter_mut().for_each(|word| *word = !*word);
        Self::new(self.words, self.cols)
    }

    /// A row's bits, counted from the first row. One beyond the last is empty.
    pub fn row(&self, index: u64) -> &[u64] {
        let len = words_per_row(self.cols);
        self.words.chunks_exact(len).nth(index as usize).unwrap_or_default()
    }

    /// Whether a cell is alive, counted from the first cell.
    pub fn get(&self, col: u64, row: u64) -> bool {
        col < self.cols
            && self.row(row).get((col / 64) as usize).is_some_and(|it| it >> (col % 64) & 1 == 1)
    }

    /// The memory for a raster of this size.
    pub fn bytes_for(cols: u64, rows: u64) -> u128 {
        8 * u128::from(cols.div_ceil(64)) * u128::from(rows)
    }

    /// Whether so many cells in `rect` take less memory this way than as runs, at two bytes each.
    pub fn suits(rect: Rect, population: u128) -> bool {
        Self::bytes_for(rect.cols, rect.rows) / 2 < population
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        Ok(Self { words: fallible::copy(&self.words)?, ..*self })
    }

    #[cfg(feature = "std")]
    pub fn memory(&self) -> usize {
        size_of_val(&self.words[..])
    }

    pub fn population(&self) -> u128 {
        self.population.into()
    }

    pub fn bounding_box(&self) -> Option<Rect> {
        self.bounds
    }

    /// Puts the bounding box's top left at (`x`, `y`). The caller has checked the range.
    pub fn move_to(&mut self, x: i64, y: i64) {
        if let Some(bounds) = &mut self.bounds {
            self.corner.0 = self.corner.0.wrapping_add(x.wrapping_sub(bounds.x));
            self.corner.1 = self.corner.1.wrapping_add(y.wrapping_sub(bounds.y));
            (bounds.x, bounds.y) = (x, y);
        }
    }

    /// Whether [`rows`](Self::rows) are those of `rect`, word for word.
    pub fn is_aligned_with(&self, rect: Rect) -> bool {
        (self.corner.0, self.cols) == (rect.x, rect.cols)
    }

    /// Each row that has a live cell, with its y.
    pub fn rows(&self) -> impl Iterator<Item = (i64, &[u64])> {
        let rows = self.words.chunks_exact(words_per_row(self.cols));
        let numbered = (0..).map(|y| self.corner.1.wrapping_add(y)).zip(rows);
        numbered.filter(|(_, row)| row.iter().any(|&word| word != 0))
    }

    /// The maximal runs, in row-major order.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        self.rows().flat_map(|(y, row)| runs_in(row, (self.corner.0, y)))
    }
}

fn words_per_row(cols: u64) -> usize {
    cols.div_ceil(64).max(1) as usize
}

/// A bit for each of up to 64 bytes, which is set unless the byte is 0.
fn pack(bytes: &[u8]) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7f; 8]);
    /// Multiplying by this brings the top bits of all eight bytes together in the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let (eights, rest) = bytes.as_chunks::<8>();
    let rest = rest.iter().rfold(0, |word, &byte| word << 1 | u64::from(byte != 0));
    eights.iter().rfold(rest, |word, &eight| {
        let eight = u64::from_le_bytes(eight);
        let top_bits = (((eight & LOW_BITS) + LOW_BITS) | eight) & !LOW_BITS;
        word << 8 | top_bits.wrapping_mul(GATHER) >> 56
    })
}

fn turned_square(mut square: Square, orientation: Orientation) -> Square {
    if orientation.swaps_axes() {
        // Each pass exchanges one binary digit of x for the same digit of y.
        for digit in [32, 16, 8, 4, 2, 1] {
            let without_digit = u64::MAX / ((1 << digit) + 1);
            for y in (0..64).filter(|y| y & digit == 0) {
                let difference = (square[y] >> digit ^ square[y + digit]) & without_digit;
                square[y] ^= difference << digit;
                square[y + digit] ^= difference;
            }
        }
    }
    let (x, y) = orientation.apply((0, 0));
    if x < 0 {
        square = square.map(u64::reverse_bits);
    }
    if y < 0 {
        square.reverse();
    }
    square
}

/// The maximal runs in a row of bits whose first is the cell (`left`, `y`).
pub fn runs_in(row: &[u64], (left, y): Point) -> impl Iterator<Item = Run> {
    // A run starts and ends where a bit differs from the one before it, which `carry` holds.
    let mut words = row.iter().chain(&[0]);
    let (mut changes, mut carry, mut word_start) = (0u64, 0, -64);
    let mut next_change = move || {
        while changes == 0 {
            let word = words.next()?;
            (changes, carry, word_start) =
                (word ^ (word << 1 | carry), word >> 63, word_start + 64);
        }
        let at = word_start + i64::from(changes.trailing_zeros());
        changes &= changes - 1;
        Some(at)
    };
    iter::from_fn(move || {
        let (start, end) = (next_change()?, next_change()?);
        Some(Run { x: left.wrapping_add(start), y, len: (end - start) as u64 })
    })
}
