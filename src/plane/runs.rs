//! Listing the cells of a plane row by row.

use super::Plane;
use super::leaf::{self, Leaf, SIDE};
use super::store::Square;
use crate::error::Error;
use crate::fallible::with_capacity;
use crate::geometry::Run;

/// A leaf after the y and x of its top-left cell.
type PlacedLeaf<'a> = (i64, i64, &'a Leaf);

impl Plane {
    /// The bytes that [`Plane::runs`] takes.
    pub(crate) fn memory_for_runs(&self) -> usize {
        self.occupied_leaves().count().saturating_mul(size_of::<PlacedLeaf>())
    }

    /// The runs of live cells, row by row. Time and memory follow the population.
    pub(crate) fn runs(&self) -> Result<impl Iterator<Item = Run>, Error> {
        let mut leaves = with_capacity::<PlacedLeaf>(self.occupied_leaves().count())?;
        for square in self.occupied_leaves() {
            leaves.push((square.y as i64, square.x as i64, self.store.leaf(square.id)));
        }
        leaves.sort_unstable_by_key(|&(y, x, _)| (y, x));

        // The leaves from `first` on that share a y are read once for each of their rows.
        let (mut first, mut index, mut row) = (0, 0, 0);
        let mut bits = leaves.first().map_or(0, |(_, _, leaf)| u64::from(leaf.row(0)));
        let mut pieces = core::iter::from_fn(move || {
            while bits == 0 {
                index += 1;
                if leaves.get(index).map(|leaf| leaf.0) != Some(leaves.get(first)?.0) {
                    row = (row + 1) % SIDE;
                    first = if row == 0 { index } else { first };
                    index = first;
                }
                bits = leaves.get(index)?.2.row(row).into();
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

    fn occupied_leaves(&self) -> impl Iterator<Item = Square> {
        self.store.squares(self.tree, leaf::LEVEL, |_| true)
    }
}
