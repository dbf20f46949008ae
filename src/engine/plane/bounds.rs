//! How far the live cells reach, and whether that is within the range of coordinates.

use alloc::vec::Vec;

use super::Plane;
use super::cache::WalkCache;
use super::leaf::{self, Leaf, SIDE};
use super::store::{EMPTY, Id, NodeStore, QuadTree};
use crate::base::error::Error;
use crate::base::geometry::Rect;

impl Plane {
    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounding_box(&self) -> Option<Rect> {
        if let Some(tiles) = self.tiles() {
            return tiles.bounding_box();
        }
        let [left, top, right, bottom] = self.store.bounds(self.tree)?.map(|edge| edge as i64);
        Some(Rect::spanning((left, top), (right, bottom)))
    }
}

/// One side of a square. A *margin* is the number of empty rows or columns along it.
#[derive(Clone, Copy)]
struct SquareSide {
    /// The indices of a branch's two children that touch this side.
    outer: [usize; 2],
    /// Measures a leaf's margin on this side.
    leaf_margin: fn(&Leaf) -> u32,
}

impl SquareSide {
    const LEFT: Self = Self { outer: [0, 2], leaf_margin: |leaf| columns(leaf).trailing_zeros() };
    const TOP: Self = Self { outer: [0, 1], leaf_margin: |leaf| rows(leaf).trailing_zeros() };
    const RIGHT: Self = Self { outer: [1, 3], leaf_margin: |leaf| columns(leaf).leading_zeros() };
    const BOTTOM: Self = Self { outer: [2, 3], leaf_margin: |leaf| rows(leaf).leading_zeros() };
}

/// Bit x is set if column x has a live cell.
fn columns(leaf: &Leaf) -> u32 {
    leaf.0.as_flattened().iter().fold(0, |all, row| all | row)
}

/// Bit y is set if row y has a live cell.
fn rows(leaf: &Leaf) -> u32 {
    (0..SIDE).fold(0, |all, y| all | u32::from(leaf.row(y) != 0) << y)
}

impl NodeStore {
    /// The least x, least y, greatest x and greatest y of the live cells, if there are any.
    pub fn bounds(&self, tree: QuadTree) -> Option<[i128; 4]> {
        if tree.id == EMPTY {
            return None;
        }
        let sides = [SquareSide::LEFT, SquareSide::TOP, SquareSide::RIGHT, SquareSide::BOTTOM];
        let [left, top, right, bottom] = sides.map(|side| self.margin(tree, side));
        let (first, last) = (tree.root().x, !tree.root().x);
        Some([first + left, first + top, last - right, last - bottom])
    }

    /// Returns the tree, or an error if it has a live cell beyond ±(2^63 − 1).
    pub fn check_range(&self, tree: QuadTree) -> Result<QuadTree, Error> {
        let fits = |edge: &i128| edge.abs() <= i64::MAX.into();
        let fits = tree.level < 64 || self.bounds(tree).iter().flatten().all(fits);
        if fits { Ok(tree) } else { Err(Error::CoordinateOverflow) }
    }

    /// The margin on one side of a tree that is not empty.
    ///
    /// It goes down level by level, with only the distinct nodes that are nearest to the side. If
    /// there is no memory to list them, it finishes depth first, which visits more nodes.
    #[inline(never)]
    fn margin(&self, tree: QuadTree, side: SquareSide) -> i128 {
        let (mut nearest, mut next) = (alloc::vec![tree.id], Vec::new());
        let (mut level, mut margin) = (tree.level, 0);
        while level > leaf::LEVEL && next.try_reserve(2 * nearest.len()).is_ok() {
            let (gap, children) = self.nearest_children(&nearest, level, side);
            next.extend(children);
            next.sort_unstable();
            next.dedup();
            core::mem::swap(&mut nearest, &mut next);
            next.clear();
            (level, margin) = (level - 1, margin + gap);
        }
        let cache = &mut WalkCache::default();
        let rest = nearest.iter().map(|&id| self.margin_depth_first(id, level, side, cache));
        margin + rest.min().unwrap_or(0)
    }

    fn margin_depth_first(
        &self,
        id: Id,
        level: u32,
        side: SquareSide,
        cache: &mut WalkCache<i128>,
    ) -> i128 {
        cache.get_or_compute(id, |cache| {
            if level == leaf::LEVEL {
                return (side.leaf_margin)(self.leaf(id)).into();
            }
            let (gap, children) = self.nearest_children(core::slice::from_ref(&id), level, side);
            let rest = children.map(|child| self.margin_depth_first(child, level - 1, side, cache));
            gap + rest.min().unwrap_or(0)
        })
    }

    /// Finds the non-empty children of `branches` that are nearest to the side. Returns their
    /// distance from it in cells, and the children.
    fn nearest_children(
        &self,
        branches: &[Id],
        level: u32,
        side: SquareSide,
    ) -> (i128, impl Iterator<Item = Id>) {
        let occupied = |half: [usize; 2]| {
            let children = branches.iter().flat_map(move |&id| half.map(|i| self.children(id)[i]));
            children.filter(|&id| id != EMPTY)
        };
        if occupied(side.outer).next().is_some() {
            (0, occupied(side.outer))
        } else {
            (1 << (level - 1), occupied(side.outer.map(|child| 3 - child)))
        }
    }
}
