//! The cells that writing a rectangle changes, in about a bit for each cell.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::engine::Engine;
use crate::base::error::Error;
use crate::base::geometry::{Point, Rect};
use crate::engine::adaptive::keys_within;
use crate::engine::tiles::{LEVEL, SIDE, Tile, TileIter};
use crate::pattern::raster::Raster;

/// Cells to be flipped. Flipping them makes the edit, and flipping them again takes it back.
pub(super) struct Patch {
    /// It lies on the grid.
    pub rect: Rect,
    /// How many cells change.
    pub count: u64,
    /// For each tile of the rectangle, a bit that says whether it changes. If so, a bit follows for
    /// each of its cells in the rectangle. Nothing is padded, so a thin rectangle costs no more.
    bits: BitString,
}

impl Patch {
    /// The change from the engine's cells to those of `wanted`, within `rect`.
    pub fn between(engine: &dyn Engine, wanted: &Raster, rect: Rect) -> Result<Self, Error> {
        let (mut bits, mut count) = (BitString::default(), 0);
        for key in keys_within(rect) {
            let (columns, rows) = part_of_tile(key, rect);
            let inside = low_bits(columns.len()) << columns.start;
            let mut flips = wanted.tile_at(key);
            flips.combine(&engine.tile_at(key), |new, old| (new ^ old) & inside);
            let flipped: u32 = rows.clone().map(|y| flips.row(y).count_ones()).sum();
            count += u64::from(flipped);
            bits.words.try_reserve(SIDE + 1)?;
            bits.push(u64::from(flipped > 0), 1);
            if flipped > 0 {
                rows.for_each(|y| bits.push(flips.row(y) >> columns.start, columns.len()));
            }
        }
        bits.words.shrink_to_fit();
        Ok(Self { rect, count, bits })
    }

    /// The cells that change, tile by tile.
    pub fn tiles(&self) -> TileIter<'_> {
        let mut at = 0;
        Box::new(keys_within(self.rect).filter_map(move |key| {
            if self.bits.read(&mut at, 1) == 0 {
                return None;
            }
            let ((columns, rows), mut tile) = (part_of_tile(key, self.rect), Tile::EMPTY);
            for y in rows {
                *tile.row_mut(y) = self.bits.read(&mut at, columns.len()) << columns.start;
            }
            Some((key, tile))
        }))
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>() + self.bits.words.capacity() * size_of::<u64>()
    }
}

/// The columns and the rows of the tile at `key` that lie within `rect`.
fn part_of_tile((i, j): Point, rect: Rect) -> (Range<usize>, Range<usize>) {
    let span = |key: i64, first: i64, len: u64| {
        let start = i128::from(first) - i128::from(key << LEVEL);
        let within = |at: i128| at.clamp(0, SIDE as i128) as usize;
        within(start)..within(start + i128::from(len))
    };
    (span(i, rect.x, rect.cols), span(j, rect.y, rect.rows))
}

/// A word whose lowest 1 to 64 bits are set.
fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

#[derive(Default)]
struct BitString {
    words: Vec<u64>,
    len: u64,
}

impl BitString {
    /// Appends `bits`, which are 0 beyond the lowest `count`.
    fn push(&mut self, bits: u64, count: usize) {
        let used = (self.len % 64) as usize;
        match self.words.last_mut() {
            Some(last) if used > 0 => {
                *last |= bits << used;
                self.words.extend((used + count > 64).then_some(bits >> (64 - used)));
            }
            _ => self.words.push(bits),
        }
        self.len += count as u64;
    }

    /// Reads `count` bits from position `at`, and moves that past them.
    fn read(&self, at: &mut u64, count: usize) -> u64 {
        let (index, shift) = ((*at / 64) as usize, *at % 64);
        let next = self.words.get(index + 1).copied().unwrap_or(0);
        *at += count as u64;
        ((u128::from(next) << 64 | u128::from(self.words[index])) >> shift) as u64 & low_bits(count)
    }
}
