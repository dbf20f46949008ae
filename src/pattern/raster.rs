//! Live cells as a bit for each cell of a rectangle. For a soup that is a quarter of the memory that
//! a list of runs would take.

use alloc::vec::Vec;
use core::iter;

use crate::base::error::Error;
use crate::base::fallible::{self, filled};
use crate::base::geometry::{Point, Rect, Run};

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

    /// These cells, which all lie within `rect`.
    pub fn from_cells(rect: Rect, cells: impl Iterator<Item = Point>) -> Result<Self, Error> {
        let stride = rect.cols.div_ceil(64);
        let len = usize::try_from(stride.saturating_mul(rect.rows)).or(Err(Error::OutOfMemory))?;
        let mut words = filled(0, len)?;
        for (x, y) in cells {
            let (col, row) = (x.abs_diff(rect.x), y.abs_diff(rect.y));
            words[(row * stride + col / 64) as usize] |= 1 << (col % 64);
        }
        let mut raster = Self::new(words, rect.cols);
        if let Some(bounds) = raster.bounds {
            raster.move_to(rect.x + bounds.x, rect.y + bounds.y);
        }
        Ok(raster)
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
