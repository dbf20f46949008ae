//! Questions about the cells of a plane.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::Plane;
use super::leaf::{self, Leaf, SIDE};
use super::store::{EMPTY, IS_LEAF, Id, Square, Store, Tree};
use crate::error::Error;
use crate::geometry::{Rect, Run, Window};

impl Plane {
    /// Whether a cell is alive.
    pub fn get(&self, x: i64, y: i64) -> bool {
        let root = self.tree.square();
        if !root.contains(x.into(), y.into()) {
            return false;
        }
        let (x, y) = ((i128::from(x) - root.x) as u64, (i128::from(y) - root.y) as u64);
        let leaf = (leaf::LEVEL..root.level).rfold(root.id, |id, level| {
            self.store.children(id)[(2 * (y >> level & 1) + (x >> level & 1)) as usize]
        });
        self.store.leaf(leaf).row(y as usize % SIDE) >> (x as usize % SIDE) & 1 == 1
    }

    /// The number of live cells. It takes time for each distinct node, not for each cell.
    pub fn population(&self) -> u128 {
        Tally { store: &self.store, known: HashMap::new(), visits: 0 }.population(self.tree.id)
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounding_box(&self) -> Option<Rect> {
        let [left, top, right, bottom] = self.store.bounds(self.tree)?.map(|edge| edge as i64);
        Some(Rect::spanning((left, top), (right, bottom)))
    }

    /// The (x, y) of each live cell, in no particular order.
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> {
        let leaves = self.store.squares(self.tree, leaf::LEVEL, |_| true);
        leaves.flat_map(|square| {
            let cells = self.store.leaf(square.id).cells();
            cells.map(move |(x, y)| (square.x as i64 + x as i64, square.y as i64 + y as i64))
        })
    }

    /// Draws `window` into `pixels`, row by row, in time that follows their number at any zoom.
    /// Fails if `pixels` is not the window's size.
    pub fn read_window(&self, window: Window, pixels: &mut [u8]) -> Result<(), Error> {
        let (left, top, zoom) = window.start(pixels)?;
        let (cols, rows) = (window.cols as i128, window.rows as i128);
        let pixel = |x: i128, y: i128| ((x >> zoom) - left, (y >> zoom) - top);
        let is_visible = |square: &Square| {
            let (x, y) = pixel(square.x, square.y);
            let (last_x, last_y) =
                pixel(square.x + square.side() - 1, square.y + square.side() - 1);
            x.max(0) < cols && y.max(0) < rows && last_x >= 0 && last_y >= 0
        };
        let mut light = |(x, y): (i128, i128)| {
            if (0..cols).contains(&x) && (0..rows).contains(&y) {
                pixels[y as usize * window.cols + x as usize] = 255;
            }
        };
        for square in self.store.squares(self.tree, zoom.max(leaf::LEVEL), is_visible) {
            let (x, y) = pixel(square.x, square.y);
            if zoom >= leaf::LEVEL {
                light((x, y));
            } else {
                let cells = self.store.leaf(square.id).cells();
                cells.for_each(|(i, j)| light((x + (i >> zoom) as i128, y + (j >> zoom) as i128)));
            }
        }
        Ok(())
    }

    /// The runs of live cells, row by row. Time and memory follow the population.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        let mut leaves: Vec<_> = (self.store.squares(self.tree, leaf::LEVEL, |_| true))
            .map(|square| (square.y as i64, square.x as i64, self.store.leaf(square.id)))
            .collect();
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
        core::iter::from_fn(move || {
            let mut run = pieces.next()?;
            while let Some(more) =
                pieces.next_if(|next| next.y == run.y && next.x.abs_diff(run.x) == run.len)
            {
                run.len += more.len;
            }
            Some(run)
        })
    }

    pub(super) fn has_same_cells(&self, other: &Self) -> bool {
        fn same(stores: [&Store; 2], a: Id, b: Id, known: &mut HashMap<Id, Id>) -> bool {
            if a == EMPTY || b == EMPTY {
                a == b
            } else if a & IS_LEAF != 0 {
                stores[0].leaf(a) == stores[1].leaf(b)
            } else if let Some(twin) = known.insert(a, b) {
                twin == b
            } else {
                let pairs = stores[0].children(a).into_iter().zip(stores[1].children(b));
                pairs.into_iter().all(|(a, b)| same(stores, a, b, known))
            }
        }
        self.tree.level == other.tree.level
            && same([&self.store, &other.store], self.tree.id, other.tree.id, &mut HashMap::new())
    }
}

struct Tally<'a> {
    store: &'a Store,
    /// Only the counts that were slow to find, which keeps this far smaller than the tree.
    known: HashMap<Id, u128>,
    /// Nodes visited, with each known count taken as one.
    visits: usize,
}

impl Tally<'_> {
    const WORTH_KEEPING: usize = 64;

    fn population(&mut self, id: Id) -> u128 {
        self.visits += 1;
        if id == EMPTY || id & IS_LEAF != 0 {
            return self.store.leaf(id).population().into();
        }
        if let Some(&count) = self.known.get(&id) {
            return count;
        }
        let start = self.visits;
        let children = self.store.children(id).into_iter().filter(|&child| child != EMPTY);
        let count = children.map(|child| self.population(child)).sum();
        if self.visits - start > Self::WORTH_KEEPING && self.known.try_reserve(1).is_ok() {
            self.known.insert(id, count);
            self.visits = start;
        }
        count
    }
}

impl Store {
    /// The occupied squares at `level`, or the root's children if they are lower, that lie within
    /// squares that are all `wanted`.
    fn squares(
        &self,
        tree: Tree,
        level: u32,
        wanted: impl Fn(&Square) -> bool,
    ) -> impl Iterator<Item = Square> {
        let mut stack = self.quadrants(tree.square()).to_vec();
        core::iter::from_fn(move || {
            loop {
                match stack.pop()? {
                    square if square.id == EMPTY || !wanted(&square) => {}
                    square if square.level <= level => return Some(square),
                    square => stack.extend(self.quadrants(square)),
                }
            }
        })
    }

    /// The left, top, right and bottom live cell's coordinate.
    pub fn bounds(&self, tree: Tree) -> Option<[i128; 4]> {
        let columns = |leaf: &Leaf| leaf.0.as_flattened().iter().fold(0, |all, row| all | row);
        let rows = |leaf: &Leaf| (0..SIDE).fold(0, |all, y| all | u32::from(leaf.row(y) != 0) << y);
        let corner = tree.square().x;
        (tree.id != EMPTY).then(|| {
            [
                corner + self.margin(tree, [0, 2], |leaf| columns(leaf).trailing_zeros()),
                corner + self.margin(tree, [0, 1], |leaf| rows(leaf).trailing_zeros()),
                !corner - self.margin(tree, [1, 3], |leaf| columns(leaf).leading_zeros()),
                !corner - self.margin(tree, [2, 3], |leaf| rows(leaf).leading_zeros()),
            ]
        })
    }

    /// The empty cells between an occupied tree's life and the side that has the children `outer`.
    fn margin(&self, tree: Tree, outer: [usize; 2], of_leaf: impl Fn(&Leaf) -> u32) -> i128 {
        // The distinct occupied nodes that are nearest to that side, level by level.
        let (mut nearest, mut next) = (alloc::vec![tree.id], Vec::new());
        let mut margin = 0;
        for level in (leaf::LEVEL..tree.level).rev() {
            for half in [outer, outer.map(|child| 3 - child)] {
                let children = nearest.iter().flat_map(|&id| half.map(|i| self.children(id)[i]));
                next.extend(children.filter(|&id| id != EMPTY));
                if !next.is_empty() {
                    break;
                }
                margin += 1 << level;
            }
            next.sort_unstable();
            next.dedup();
            core::mem::swap(&mut nearest, &mut next);
            next.clear();
        }
        margin + nearest.iter().map(|&id| i128::from(of_leaf(self.leaf(id)))).min().unwrap_or(0)
    }

    /// Refuses a shrunk tree with a cell beyond ±(2^63 − 1).
    pub fn in_range(&self, tree: Tree) -> Result<Tree, Error> {
        let fits = |edge: &i128| edge.abs() <= i64::MAX.into();
        let fits = tree.level < 64 || self.bounds(tree).iter().flatten().all(fits);
        if fits { Ok(tree) } else { Err(Error::CoordinateOverflow) }
    }
}
