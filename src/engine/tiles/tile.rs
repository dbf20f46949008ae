//! The cells of one tile.

use crate::base::geometry::{Point, set_bits};
use crate::kernel::simd::Lanes;

/// A tile is 2^`LEVEL` cells a side.
pub(crate) const LEVEL: u32 = 6;
pub(crate) const SIDE: usize = 1 << LEVEL;

/// How many of a tile's columns and rows lie on the grid: at least 1 of each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TileSize {
    pub cols: usize,
    pub rows: usize,
}

impl TileSize {
    pub const WHOLE: Self = Self { cols: SIDE, rows: SIDE };

    /// A bit for each column.
    #[inline]
    pub fn columns(self) -> u64 {
        u64::MAX >> (SIDE - self.cols)
    }
}

/// 64 × 64 cells. Bit x of a row is column x. Row y is lane y / 8 of line y % 8, so that the rows
/// above and below are nearly always the same lane of the previous and the next line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Tile(pub [Lanes; 8]);

impl Tile {
    pub const EMPTY: Self = Self([Lanes::ZERO; 8]);

    /// The key of the tile that holds a cell, and the cell's column and row in it.
    #[inline]
    pub fn locate((x, y): Point) -> (Point, usize, usize) {
        ((x >> LEVEL, y >> LEVEL), x as usize % SIDE, y as usize % SIDE)
    }

    /// Cells as pieces of tiles, with their keys: a piece for each stretch that stays in one tile.
    pub fn gather(cells: impl Iterator<Item = Point>) -> impl Iterator<Item = (Point, Self)> {
        let mut cells = cells.map(Self::locate).peekable();
        core::iter::from_fn(move || {
            let (key, mut piece) = (cells.peek()?.0, Self::EMPTY);
            while let Some((_, x, y)) = cells.next_if(|&(next, ..)| next == key) {
                *piece.row_mut(y) |= 1 << x;
            }
            Some((key, piece))
        })
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> u64 {
        self.0[y % 8].0[y / 8]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut u64 {
        &mut self.0[y % 8].0[y / 8]
    }

    /// The rows, in no useful order.
    #[inline(always)]
    pub fn words(&self) -> impl Iterator<Item = u64> {
        self.0.iter().flat_map(|line| line.0)
    }

    /// Combines each row with that of `other`.
    #[inline(always)]
    pub fn combine(&mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) {
        for (ours, theirs) in self.0.iter_mut().zip(&other.0) {
            for (ours, theirs) in ours.0.iter_mut().zip(theirs.0) {
                *ours = combine(*ours, theirs);
            }
        }
    }

    /// A bit for each column that has life.
    #[inline]
    pub fn live_columns(&self) -> u64 {
        self.words().fold(0, |all, row| all | row)
    }

    /// A bit for each row that has life.
    #[inline]
    pub fn live_rows(&self) -> u64 {
        (0..SIDE).fold(0, |all, y| all | u64::from(self.row(y) != 0) << y)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.live_columns() == 0
    }

    /// The live cells row by row, when this is the tile at `key`.
    pub fn cells(&self, (i, j): Point) -> impl Iterator<Item = Point> {
        (0..SIDE).flat_map(move |y| {
            set_bits(self.row(y)).map(move |x| (i << LEVEL | i64::from(x), j << LEVEL | y as i64))
        })
    }
}
