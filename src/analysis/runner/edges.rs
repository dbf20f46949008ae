//! Stepping a [`Runner`] on a grid that has edges.
//!
//! The runner's tiles are those of the infinite plane, so the edges are applied around each step.
//! That costs time in proportion to the cells, where a board would take it in proportion to the
//! grid's area.
//!
//! ```text
//! each generation:
//!     copy each live cell at a seam to where it appears just outside the grid
//!     step the tiles
//!     kill every cell that is outside the grid
//! ```

use super::{EDGE_INSET, Runner};
use crate::analysis::budget::Budget;
use crate::analysis::space::Space;
use crate::base::error::Error;
use crate::base::fallible::counted::CountedVec;
use crate::base::geometry::Point;
use crate::engine::tiles::{LEVEL, SIDE, Tile};

/// The work of handling a tile that has life at an edge.
const EDGE_WORK: u64 = 32;

impl Runner {
    pub(super) fn step_within_edges(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.show_across_seams(budget)?;
        self.with_memory_counted(|tiles| tiles.advance(1))?;
        for (key, outside) in self.cells_near_edges(0, budget)?.iter() {
            self.with_memory_counted(|tiles| tiles.remove(*key, outside))?;
        }
        Ok(())
    }

    /// Copies the live cells on the grid's border to where they appear just beyond the seams.
    fn show_across_seams(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let (space, copies) = (self.world.space, self.world.space.copies());
        if copies.iter().all(Option::is_none) {
            return Ok(());
        }
        let ((left, top), mut images) = (self.inset(), budget.memory.vec());
        for &(key, ref border) in self.cells_near_edges(1, budget)?.iter() {
            let base = space.unbounded_part(key);
            for (x, y) in border.cells((key.0 - base.0, key.1 - base.1)) {
                let all = copies.iter().flatten().map(|copy| copy.image_of((x - left, y - top)));
                for (x, y) in all.filter(|&image| space.is_within(image, 1)) {
                    let ((i, j), x, y) = Tile::locate((x + left, y + top));
                    images.push(((base.0 + i, base.1 + j), x, y))?;
                }
            }
        }
        images.sort_unstable_by_key(|&(key, ..)| key);
        self.add_cells(images.iter().copied(), budget)
    }

    /// The live cells that are outside the grid or within `depth` of it, by their tiles' keys.
    fn cells_near_edges(
        &self,
        depth: i64,
        budget: &mut Budget,
    ) -> Result<CountedVec<(Point, Tile)>, Error> {
        let mut found = budget.memory.vec();
        for (key, [tile, _]) in self.tiles.iter() {
            if let Some(cells) = near_edges(self.world.space, key, tile, depth) {
                found.push((key, cells))?;
            }
        }
        budget.spend(self.tile_count() / 4 + EDGE_WORK * found.len() as u64)?;
        Ok(found)
    }
}

/// The cells of the tile at (`i`, `j`) that are outside the grid or within `depth` of an edge, if
/// any.
fn near_edges(space: Space, (i, j): Point, tile: &Tile, depth: i64) -> Option<Tile> {
    // A bit for each of the tile's columns, or rows, that is further than `depth` inside the grid.
    let inner = |index: i64, len: Option<i64>| {
        let before = |at: i64| {
            !u64::MAX.unbounded_shl((at + EDGE_INSET - (index << LEVEL)).clamp(0, 64) as u32)
        };
        len.map_or(u64::MAX, |len| before(len - depth) & !before(depth))
    };
    let (cols, rows) = (inner(i, space.size().0), inner(j, space.size().1));
    if cols & rows == u64::MAX || tile.is_empty() {
        return None;
    }
    let mut cells = *tile;
    (0..SIDE).filter(|y| rows >> y & 1 == 1).for_each(|y| *cells.row_mut(y) &= !cols);
    (!cells.is_empty()).then_some(cells)
}
