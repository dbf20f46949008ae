//! Splitting a soup's *ash*, which is what is left once its tiles are at rest, into clusters.

use alloc::vec::Vec;

use super::cluster::{Cluster, MAX_ROWS, REACH};
use super::counter::ObjectCounter;
use crate::analysis::budget::Budget;
use crate::base::error::Error;
use crate::base::geometry::Rect;
use crate::engine::tiles::{SIDE, Tiles};

/// The most tiles in the rectangle around the ash. Larger ash takes the general path. It is a round
/// figure, which keeps the two bitmaps near 1 MiB.
const MAX_AREA: u64 = 1 << 10;
/// A cluster is flood-filled within a window 64 cells wide, with its first cell in this column, so
/// that it has the same room on each side.
const SEED_COLUMN: usize = 32;
/// The window's outer columns. A cluster that has a cell in them might go on outside the window.
const WINDOW_EDGES: u64 = !(u64::MAX << REACH) | !(u64::MAX >> REACH);

/// The ash as one bitmap, so that clusters need not mind the edges of tiles. It has an empty word
/// at each end of a row, and `REACH` empty rows below.
pub(super) struct AshBitmap {
    /// The cells that are alive in either of the two phases and not yet counted. Between soups it
    /// is all zero.
    either: Vec<u64>,
    /// The cells that are alive now. Only those that are also in `either` are up to date.
    now: Vec<u64>,
    /// Words in a row.
    stride: usize,
    cluster: Cluster,
}

impl AshBitmap {
    pub fn new() -> Self {
        Self { either: Vec::new(), now: Vec::new(), stride: 0, cluster: Cluster::new() }
    }

    /// Adds every object on the resting tiles to the counter. Returns `false` if the ash or a
    /// cluster is too large, or if an object has no apgcode.
    pub fn count(
        &mut self,
        tiles: &Tiles,
        counter: &mut ObjectCounter,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        let Some(len) = self.draw(tiles)? else { return Ok(false) };
        let mut at = 0;
        while let Some(skipped) = self.either[at..len].iter().position(|&word| word != 0) {
            at += skipped;
            let is_counted = self.take_cluster(at, counter, budget);
            if is_counted != Ok(true) {
                self.either.fill(0);
                return is_counted;
            }
        }
        Ok(true)
    }

    /// Copies the tiles into the bitmaps, and returns how many words they span, or `None` if that
    /// is too many.
    fn draw(&mut self, tiles: &Tiles) -> Result<Option<usize>, Error> {
        let occupied =
            || tiles.iter().filter(|(_, [now, ago])| !(now.is_empty() && ago.is_empty()));
        let Some(area) = Rect::around(occupied().map(|(key, _)| key)) else { return Ok(Some(0)) };
        if area.cols * area.rows > MAX_AREA {
            return Ok(None);
        }
        self.stride = area.cols as usize + 2;
        let len = area.rows as usize * SIDE * self.stride;
        for words in [&mut self.either, &mut self.now] {
            let missing = (len + REACH * self.stride).saturating_sub(words.len());
            words.try_reserve(missing)?;
            words.resize(words.len() + missing, 0);
        }
        for ((i, j), [now, ago]) in occupied() {
            let corner = (j - area.y) as usize * SIDE * self.stride + (i - area.x) as usize + 1;
            for y in 0..SIDE {
                self.either[corner + y * self.stride] = now.row(y) | ago.row(y);
                self.now[corner + y * self.stride] = now.row(y);
            }
        }
        Ok(Some(len))
    }

    /// Adds to the counter, and erases, the cluster of the bitmap's first live cell, which is in
    /// word `at`.
    fn take_cluster(
        &mut self,
        at: usize,
        counter: &mut ObjectCounter,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        let left = 64 * at + self.either[at].trailing_zeros() as usize - SEED_COLUMN;
        let (first, shift, stride) = (left / 64, left % 64, self.stride);
        let window = |words: &[u64], y: usize| {
            let pair = &words[first + y * stride..][..2];
            ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> shift) as u64
        };
        self.cluster.flood(1 << SEED_COLUMN, |y| window(&self.either, y));
        let (rows, columns) = (self.cluster.rows(), self.cluster.columns());
        if columns & WINDOW_EDGES != 0 || rows.len() + REACH > MAX_ROWS {
            return Ok(false);
        }

        let mut shape = [0; MAX_ROWS];
        for (y, &row) in rows.iter().enumerate() {
            shape[y] = (window(&self.now, y) & row) >> columns.trailing_zeros();
            let (pair, cells) =
                (&mut self.either[first + y * stride..][..2], u128::from(row) << shift);
            pair[0] ^= cells as u64;
            pair[1] ^= (cells >> 64) as u64;
        }
        counter.add_shape(&shape[..rows.len()], budget)
    }
}
