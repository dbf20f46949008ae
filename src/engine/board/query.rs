//! Questions about all the cells of a board.

use core::hash::{Hash, Hasher};
use core::ops::ControlFlow;

use super::Board;
use super::interleave::WORDS;
use super::layout::{BLOCK_COLS, BoardRow, MIN_SLAB_ROWS};
use crate::base::error::Error;
use crate::base::geometry::{Rect, Window, set_bits};
use crate::engine::window::{Values, WindowPixels};
use crate::kernel::simd::{Cpu, Kernel, Lanes, Vector};

impl Board {
    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.backend.run(CountBoard(self))
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounding_box(&self) -> Option<Rect> {
        let blocks = self.layout.blocks();
        let has_life = |&y: &usize| {
            let row = self.layout.row(y);
            (0..blocks).any(|block| self.words(row, block) != [0; WORDS])
        };
        let (top, bottom) = ((0..self.rows()).find(has_life)?, (0..self.rows()).rfind(has_life)?);
        let live_columns = |block: usize| {
            let mut union = [0; WORDS];
            for y in top..=bottom {
                let words = self.words(self.layout.row(y), block);
                union.iter_mut().zip(words).for_each(|(union, word)| *union |= word);
            }
            columns(block, union)
        };
        let left = (0..blocks).find_map(|block| live_columns(block).next())?;
        let right = (0..blocks).rev().find_map(|block| live_columns(block).last())?;
        Some(Rect::spanning((left as i64, top as i64), (right as i64, bottom as i64)))
    }

    /// The (x, y) of each live cell, row by row.
    pub fn live_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.rows()).flat_map(move |y| {
            let row = self.layout.row(y);
            let in_block = move |block| columns(block, self.words(row, block));
            (0..self.layout.blocks()).flat_map(in_block).map(move |x| (x, y))
        })
    }

    /// Draws `window` into `pixels`, row by row, reading only the cells that it covers. What lies
    /// outside the board is dead.
    ///
    /// # Errors
    /// [`Error::Length`] if `pixels` is not the window's size.
    pub fn read_window(&self, window: Window, pixels: &mut [u8]) -> Result<(), Error> {
        WindowPixels::packed(window, pixels).map(|mut pixels| self.fill_window(&mut pixels))
    }

    pub(crate) fn fill_window(&self, pixels: &mut WindowPixels<'_>) {
        let WindowPixels { left, top, cols, rows, zoom, .. } = *pixels;
        let covered = |first: i128, pixels: usize, side: usize| {
            let cell =
                |pixel: i128| (pixel.saturating_mul(1 << zoom)).clamp(0, side as i128) as usize;
            cell(first)..cell(first + pixels as i128)
        };
        let (xs, ys) = (covered(left, cols, self.cols()), covered(top, rows, self.rows()));
        if zoom > 0 || (xs.len(), ys.len()) != (cols, rows) {
            pixels.clear();
        }
        if xs.is_empty() || ys.is_empty() {
            return;
        }
        if let (0, Values::Bytes { bytes, stride, .. }) = (zoom, &mut pixels.values) {
            let (x, y) = ((xs.start as i128 - left) as usize, (ys.start as i128 - top) as usize);
            return self.unpack(xs, ys, &mut bytes[y * *stride + x..], *stride);
        }

        // A line holds rows from all over its slab. Reading about a slab at a time reaches them all
        // while the line is still in the cache.
        const { assert!(MIN_SLAB_ROWS.is_multiple_of(64)) };
        for top in (ys.start / 64 * 64..ys.end).step_by(MIN_SLAB_ROWS) {
            let (words, ys) =
                (xs.start / 64..xs.end.div_ceil(64), top..ys.end.min(top + MIN_SLAB_ROWS));
            let _ = self.each_square(words, ys, |top, word, rows| {
                pixels.add_square((64 * word as i128, top as i128), rows, self.backend);
                Ok(())
            });
        }
    }

    /// A row's cells in a block, in the order of their columns.
    #[inline(always)]
    fn words(&self, row: BoardRow, block: usize) -> [u64; WORDS] {
        self.layout.read_cells(&self.cells, block, row)
    }

    /// Visits the index of each word of `cells` that has real cells, with the mask of those.
    #[inline(always)]
    pub(super) fn visit_words(
        &self,
        mut visit: impl FnMut(usize, Lanes) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let layout = &self.layout;
        for slab in 0..layout.slabs {
            let runs = layout.real_rows(slab);
            for word in 0..layout.words {
                let (place, columns) = (layout.word(word), layout.real_columns(word));
                for (lines, rows) in &runs {
                    let real = Lanes(rows.0.map(|lane| lane & columns));
                    for line in lines.clone() {
                        visit(slab * layout.slab_len() + place.index(line), real)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// The columns of the set bits in a block's `words`.
fn columns(block: usize, words: [u64; WORDS]) -> impl Iterator<Item = usize> {
    let starts = (block * BLOCK_COLS..).step_by(64);
    starts.zip(words).flat_map(|(x, word)| set_bits(word).map(move |bit| x + bit as usize))
}

/// A kernel only so that the compiler may use the CPU's own bit count.
struct CountBoard<'a>(&'a Board);

impl Kernel for CountBoard<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self, _: Cpu<V>) -> u64 {
        let mut counts = [0u64; Lanes::COUNT];
        let _ = self.0.visit_words(
            #[inline(always)]
            |index, real| {
                for ((count, word), real) in
                    counts.iter_mut().zip(self.0.cells[index].0).zip(real.0)
                {
                    *count += u64::from((word & real).count_ones());
                }
                ControlFlow::Continue(())
            },
        );
        counts.iter().sum()
    }
}

/// Boards are equal if their grid, rule and cells are.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        let compare = |index: usize, real: Lanes| {
            let (ours, theirs) = (&self.cells[index].0, &other.cells[index].0);
            let differences = (0..Lanes::COUNT).map(|i| (ours[i] ^ theirs[i]) & real.0[i]);
            match differences.fold(0, |all, bits| all | bits) {
                0 => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        };
        (self.grid(), self.rule) == (other.grid(), other.rule)
            && self.visit_words(compare).is_continue()
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.grid(), self.rule).hash(state);
        _ = self.visit_words(|index, real| {
            let word: [_; Lanes::COUNT] =
                core::array::from_fn(|i| self.cells[index].0[i] & real.0[i]);
            word.hash(state);
            ControlFlow::Continue(())
        });
    }
}
