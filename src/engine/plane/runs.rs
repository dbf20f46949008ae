//! Listing the cells of a plane row by row.

use super::Plane;
use super::leaf::{Leaf, SIDE};
use crate::base::error::Error;
use crate::base::fallible::with_capacity;
use crate::base::geometry::Run;
use crate::engine::tiles::{self, Tile, Tiles};

/// The y and x of a leaf's top-left cell, and its cells.
type PlacedLeaf<'a> = (i64, i64, LeafCells<'a>);

#[derive(Clone, Copy)]
enum LeafCells<'a> {
    Leaf(&'a Leaf),
    /// One quarter of a tile. The coordinates in the [`PlacedLeaf`] tell which.
    QuarterOf(&'a Tile),
}

fn row_of(&(y, x, cells): &PlacedLeaf<'_>, row: usize) -> u64 {
    match cells {
        LeafCells::Leaf(leaf) => leaf.row(row).into(),
        LeafCells::QuarterOf(tile) => {
            let (_, x, y) = Tile::locate((x, y));
            u64::from((tile.row(y + row) >> x) as u32)
        }
    }
}

impl Plane {
    /// The bytes that [`Plane::runs`] takes.
    pub(crate) fn memory_for_runs(&self) -> usize {
        self.placed_leaves().count().saturating_mul(size_of::<PlacedLeaf>())
    }

    /// The runs of live cells, row by row. Time and memory grow with the population.
    pub(crate) fn runs(&self) -> Result<impl Iterator<Item = Run>, Error> {
        let mut leaves = with_capacity(self.placed_leaves().count())?;
        leaves.extend(self.placed_leaves());
        leaves.sort_unstable_by_key(|&(y, x, _)| (y, x));

        // The leaves from `first` on that share a y are read once for each of their rows.
        let (mut first, mut index, mut row) = (0, 0, 0);
        let mut bits = leaves.first().map_or(0, |leaf| row_of(leaf, 0));
        let mut pieces = core::iter::from_fn(move || {
            while bits == 0 {
                index += 1;
                if leaves.get(index).map(|leaf| leaf.0) != Some(leaves.get(first)?.0) {
                    row = (row + 1) % SIDE;
                    first = if row == 0 { index } else { first };
                    index = first;
                }
                bits = row_of(leaves.get(index)?, row);
            }
            let (y, x, _) = leaves[index];
            let start = bits.trailing_zeros();
            let len = (bits >> start).trailing_ones();
            bits &= u64::MAX << (start + len);
            Some(Run { x: x + i64::from(start), y: y + row as i64, len: len.into() })
        })
        .peekable();
        Ok(core::iter::from_fn(move || {
            let mut run = pieces.next()?;
            while let Some(more) =
                pieces.next_if(|next| next.y == run.y && next.x.abs_diff(run.x) == run.len)
            {
                run.len += more.len;
            }
            Some(run)
        }))
    }

    fn placed_leaves(&self) -> impl Iterator<Item = PlacedLeaf<'_>> {
        let leaves = self.occupied_leaves();
        let in_tree =
            leaves.map(|it| (it.y as i64, it.x as i64, LeafCells::Leaf(self.store.leaf(it.id))));
        let in_tiles =
            self.tiles().into_iter().flat_map(Tiles::iter).flat_map(|((i, j), [tile, _])| {
                let (x, y, half) = (i << tiles::LEVEL, j << tiles::LEVEL, SIDE as i64);
                [(y, x), (y, x + half), (y + half, x), (y + half, x + half)]
                    .map(|(y, x)| (y, x, LeafCells::QuarterOf(tile)))
            });
        in_tree.chain(in_tiles)
    }
}
