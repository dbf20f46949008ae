//! Questions about the cells of a plane.

use alloc::vec::Vec;
use core::panic::RefUnwindSafe;

use super::Plane;
use super::cache::WalkCache;
use super::leaf::{self, SIDE};
use super::store::{EMPTY, IS_LEAF, Id, NodeStore, PlacedNode, QuadTree};
use crate::engine::digest::{Weights, digest};
use crate::engine::tiles::{self, Tiles};

impl Plane {
    /// Whether a cell is alive.
    pub fn get(&self, x: i64, y: i64) -> bool {
        if let Some(tiles) = self.tiles() {
            return tiles.get((x, y));
        }
        let leaf = self.store.leaf(self.store.node_at(self.tree, leaf::LEVEL, x, y));
        leaf.row(y as usize % SIDE) >> (x as usize % SIDE) & 1 == 1
    }

    /// The number of live cells. It takes time for each distinct node, not for each cell.
    pub fn population(&self) -> u128 {
        match self.tiles() {
            Some(tiles) => tiles.population().into(),
            None => self.store.population(self.tree.id, &mut WalkCache::default()),
        }
    }

    /// The (x, y) of each live cell, in no particular order.
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> {
        let in_tree = self.occupied_leaves().flat_map(|square| {
            let cells = self.store.leaf(square.id).cells();
            cells.map(move |(x, y)| (square.x as i64 + x as i64, square.y as i64 + y as i64))
        });
        in_tree.chain(self.tiles().into_iter().flat_map(Tiles::live_cells))
    }

    /// See [`digest`]. It takes time for each distinct node, not for each cell.
    pub(crate) fn digest(&self, any_orientation: bool) -> u64 {
        digest(self.bounding_box(), any_orientation, &|weights, (x, y)| {
            if self.tiled.is_some() {
                return weights.of_tiles(&mut self.occupied_tiles(), (x, y));
            }
            let root = self.tree.root();
            let sum = self.store.weigh(root.id, root.level, weights, &mut WalkCache::default());
            weights.moved(sum, root.x - i128::from(x), root.y - i128::from(y))
        })
    }

    /// The tree's non-empty leaves. While the cells are in tiles it gives none, as the tree may be
    /// out of date.
    pub(super) fn occupied_leaves(&self) -> impl Iterator<Item = PlacedNode> {
        let tree = if self.tiled.is_some() { QuadTree::EMPTY } else { self.tree };
        self.store.occupied_nodes(tree, leaf::LEVEL, &|_| true)
    }

    pub(super) fn has_same_cells(&self, other: &Self) -> bool {
        for (ours, theirs) in [(self, other), (other, self)] {
            if let Some(tiles) = ours.tiles() {
                return tiles.iter().all(|(key, [tile, _])| *tile == theirs.tile_at(key))
                    && ours.population() == theirs.population();
            }
        }
        let (ours, theirs) = (self.tree, other.tree);
        ours.level == theirs.level
            && self.store.is_same(ours.id, &other.store, theirs.id, &mut WalkCache::default())
    }
}

impl NodeStore {
    /// The node at `level` that holds a cell.
    pub fn node_at(&self, tree: QuadTree, level: u32, x: i64, y: i64) -> Id {
        let root = tree.root();
        if !root.contains(x.into(), y.into()) {
            return EMPTY;
        }
        let (x, y) = ((i128::from(x) - root.x) as u64, (i128::from(y) - root.y) as u64);
        (level..root.level).rfold(root.id, |id, level| {
            self.children(id)[(2 * (y >> level & 1) + (x >> level & 1)) as usize]
        })
    }

    /// The non-empty nodes at `level`. If the tree is too small to have any, its root's non-empty
    /// children stand in. A node for which `wanted` is false is skipped with everything below it.
    pub fn occupied_nodes<'a>(
        &'a self,
        tree: QuadTree,
        level: u32,
        wanted: &'a NodeFilter<'a>,
    ) -> OccupiedNodes<'a> {
        OccupiedNodes { store: self, level, wanted, stack: self.quadrants(tree.root()).to_vec() }
    }

    pub fn population(&self, id: Id, cache: &mut WalkCache<u128>) -> u128 {
        cache.get_or_compute(id, |cache| {
            if id == EMPTY || id & IS_LEAF != 0 {
                return self.leaf(id).population().into();
            }
            let children = self.children(id).into_iter().filter(|&child| child != EMPTY);
            children.map(|child| self.population(child, cache)).sum()
        })
    }

    fn weigh(&self, id: Id, level: u32, weights: &Weights, cache: &mut WalkCache<u64>) -> u64 {
        if id == EMPTY {
            return 0;
        }
        cache.get_or_compute(id, |cache| {
            if level == tiles::LEVEL {
                return weights.of_tile(&self.tile(id));
            }
            let quarters = self.children(id).map(|it| self.weigh(it, level - 1, weights, cache));
            weights.of_quarters(quarters, 1 << (level - 1))
        })
    }

    /// Whether our node `a` has the cells of `other`'s node `b`. The cache holds, for a node of
    /// ours, the one node of theirs that is equal to it.
    fn is_same(&self, a: Id, other: &Self, b: Id, cache: &mut WalkCache<Option<Id>>) -> bool {
        if a == EMPTY || b == EMPTY {
            return a == b;
        }
        let twin = cache.get_or_compute(a, |cache| {
            let is_same = if a & IS_LEAF != 0 {
                self.leaf(a) == other.leaf(b)
            } else {
                let mut pairs = self.children(a).into_iter().zip(other.children(b));
                pairs.all(|(a, b)| self.is_same(a, other, b, cache))
            };
            is_same.then_some(b)
        });
        twin == Some(b)
    }
}

/// The iterator of [`Plane::live_cells`] holds one, and so has only the auto traits that this has.
type NodeFilter<'a> = dyn Fn(&PlacedNode) -> bool + Sync + RefUnwindSafe + 'a;

/// The depth-first walk that [`NodeStore::occupied_nodes`] starts.
pub(super) struct OccupiedNodes<'a> {
    store: &'a NodeStore,
    level: u32,
    wanted: &'a NodeFilter<'a>,
    /// It holds at most three nodes a level, however large the pattern.
    stack: Vec<PlacedNode>,
}

impl Iterator for OccupiedNodes<'_> {
    type Item = PlacedNode;

    #[inline(never)]
    fn next(&mut self) -> Option<PlacedNode> {
        loop {
            match self.stack.pop()? {
                node if node.id == EMPTY || !(self.wanted)(&node) => {}
                node if node.level <= self.level => return Some(node),
                node => self.stack.extend(self.store.quadrants(node)),
            }
        }
    }
}
