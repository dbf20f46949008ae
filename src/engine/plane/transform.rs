//! Whole trees moved, turned and combined, each distinct node once, without listing their cells.

use core::hash::Hash;

use hashbrown::HashMap;

use super::leaf::{self, Leaf};
use super::store::{EMPTY, IS_LEAF, Id, NodeStore, Quad, QuadTree, quad_at};
use super::table::NoRoom;
use super::{Plane, Snapshot};
use crate::base::abandon::{IsAbandoned, NEVER};
use crate::base::error::Error;
use crate::base::fallible;
use crate::base::geometry::{Orientation, SetOperation};
use crate::engine::tiles::TileSource;

impl Plane {
    /// Brings the live cells of `from` to life here, turned, with the top left of their bounding box
    /// at (`x`, `y`). If it fails, nothing has changed.
    pub(crate) fn paste_plane(
        &mut self,
        from: &Self,
        orientation: Orientation,
        x: i64,
        y: i64,
    ) -> Result<(), Error> {
        debug_assert!(from.lag().is_none());
        self.edit(&|store, tree| {
            let turned = store.copy(&from.store, from.tree, orientation, NEVER)?;
            let placed = store.place(turned, x.into(), y.into())?;
            store.combine(tree, placed, SetOperation::Union, NEVER)
        })
    }

    /// Combines the cells with those of `other`. If it fails, nothing has changed.
    pub(crate) fn combine(
        &mut self,
        other: &Self,
        operation: SetOperation,
        is_abandoned: IsAbandoned<'_>,
    ) -> Result<(), Error> {
        self.edit(&|store, tree| {
            let other = store.copy_cells(other, is_abandoned)?;
            store.combine(tree, other, operation, is_abandoned)
        })
    }

    /// Adds, subtracts or flips the cells of some tiles, no two of which may have the same key. If it
    /// fails, nothing has changed.
    pub(crate) fn combine_tiles(
        &mut self,
        tiles: TileSource<'_>,
        operation: SetOperation,
    ) -> Result<(), Error> {
        if self.combine_in_tiles(tiles, operation) {
            return Ok(());
        }
        self.edit(&|store, tree| {
            let other = store.tree_of_tiles(&mut tiles())?;
            store.combine(tree, other, operation, NEVER)
        })
    }

    /// Moves the cells so that their bounding box starts at (`x`, `y`).
    pub(crate) fn move_to(&mut self, x: i64, y: i64) -> Result<(), Error> {
        self.edit(&|store, tree| store.place(tree, x.into(), y.into()))
    }

    /// A new plane with these cells, and none of the garbage.
    pub(crate) fn cells_only(&self, is_abandoned: IsAbandoned<'_>) -> Result<Self, Error> {
        let mut plane = Self::new();
        plane.set_memory_limit(self.store.limit.max(Self::DEFAULT_MEMORY_LIMIT));
        plane.edit(&|store, _| store.copy_cells(self, is_abandoned)).map(|()| plane)
    }

    /// Replaces the cells with those of `from`.
    pub(crate) fn copy_cells(&mut self, from: &Self) -> Result<(), Error> {
        self.edit(&|store, _| store.copy_cells(from, NEVER))
    }

    /// A snapshot of the cells, moved so that their bounding box starts at (0, 0).
    pub(crate) fn shape(&mut self) -> Result<Snapshot, Error> {
        self.write_tiles_back()?;
        let tree = self.build_tree(&|store, tree| store.place(tree, 0, 0))?;
        Ok(self.snapshot_of(tree))
    }
}

/// The node that a transformation has made of each input, so that a shared one is transformed
/// once. It may take as much memory as the store may.
struct NodeResults<'a, K> {
    known: HashMap<K, Id>,
    is_abandoned: IsAbandoned<'a>,
}

impl<'a, K: Hash + Eq> NodeResults<'a, K> {
    fn new(is_abandoned: IsAbandoned<'a>) -> Self {
        Self { known: HashMap::new(), is_abandoned }
    }

    /// Once the work is abandoned every result is empty, which ends the recursion.
    fn get(&self, key: &K) -> Option<Id> {
        self.known.get(key).copied().or_else(|| (self.is_abandoned)().then_some(EMPTY))
    }

    #[inline(never)]
    fn insert(&mut self, store: &NodeStore, key: K, id: Id) -> Result<Id, NoRoom> {
        if self.known.len() * 4 * size_of::<(K, Id)>() > store.limit {
            return Err(NoRoom::Limit);
        }
        fallible::insert(&mut self.known, key, id).map_err(|_| NoRoom::System)?;
        Ok(id)
    }
}

impl NodeStore {
    /// Copies the present cells of another plane into this store.
    fn copy_cells(
        &mut self,
        from: &Plane,
        is_abandoned: IsAbandoned<'_>,
    ) -> Result<QuadTree, NoRoom> {
        let Some(tiles) = from.tiles() else {
            return self.copy(&from.store, from.tree, Orientation::Identity, is_abandoned);
        };
        let tiles = tiles.iter().take_while(|_| !is_abandoned());
        self.tree_of_tiles(&mut tiles.map(|(key, [tile, _])| (key, *tile)))
    }

    /// Copies a tree from another store into this one, turned about the origin.
    pub(super) fn copy(
        &mut self,
        from: &Self,
        tree: QuadTree,
        orientation: Orientation,
        is_abandoned: IsAbandoned<'_>,
    ) -> Result<QuadTree, NoRoom> {
        Ok(QuadTree {
            id: self.copy_node(from, tree.id, orientation, &mut NodeResults::new(is_abandoned))?,
            ..tree
        })
    }

    fn copy_node(
        &mut self,
        from: &Self,
        id: Id,
        orientation: Orientation,
        results: &mut NodeResults<'_, Id>,
    ) -> Result<Id, NoRoom> {
        if let Some(done) = (id == EMPTY).then_some(EMPTY).or_else(|| results.get(&id)) {
            return Ok(done);
        }
        let turn = |x: usize, y: usize, side: usize| {
            let (x, y) = orientation.apply((x as i64, y as i64));
            (x as usize % side, y as usize % side)
        };
        let copy = if id & IS_LEAF == 0 {
            let mut children = [EMPTY; 4];
            for (i, child) in from.children(id).into_iter().enumerate() {
                let (x, y) = turn(i % 2, i / 2, 2);
                children[2 * y + x] = self.copy_node(from, child, orientation, results)?;
            }
            self.join(children)?
        } else if orientation == Orientation::Identity {
            self.add_leaf(from.leaf(id))?
        } else {
            let mut leaf = Leaf::EMPTY;
            let cells = from.leaf(id).cells().map(|(x, y)| turn(x, y, leaf::SIDE));
            cells.for_each(|(x, y)| *leaf.row_mut(y) |= 1 << x);
            self.add_leaf(&leaf)?
        };
        results.insert(self, id, copy)
    }

    /// The cells moved so that their bounding box starts at (`x`, `y`).
    fn place(&mut self, tree: QuadTree, x: i128, y: i128) -> Result<QuadTree, NoRoom> {
        let Some([left, top, ..]) = self.bounds(tree) else { return Ok(tree) };
        self.translate(tree, x - left, y - top)
    }

    pub fn translate(&mut self, tree: QuadTree, dx: i128, dy: i128) -> Result<QuadTree, NoRoom> {
        // The cells and the distance each take up at most a quarter of the result's side.
        let distance_level = dx.abs().max(dy.abs()).max(1).ilog2() + 1;
        let level = (tree.level + 1).max(distance_level + 2);
        let around = self.expand_to(tree, level + 1)?;
        let half = 1 << (level - 1);
        let (x, y) = ((half - dx) as u128, (half - dy) as u128);
        let id = self.cut(self.children(around.id), level, x, y, &mut NodeResults::new(NEVER))?;
        self.shrink(QuadTree { id, level })
    }

    /// Cuts a node at `level` out of the square that four nodes of that level make. Its top-left
    /// cell is at (`x`, `y`) in that square.
    fn cut(
        &mut self,
        quad: Quad,
        level: u32,
        x: u128,
        y: u128,
        results: &mut NodeResults<'_, Quad>,
    ) -> Result<Id, NoRoom> {
        if (x, y) == (0, 0) || quad == [EMPTY; 4] {
            return Ok(quad[0]);
        }
        if let Some(done) = results.get(&quad) {
            return Ok(done);
        }
        let id = if level == leaf::LEVEL {
            self.add_leaf(&Leaf::within(self.leaves(quad), x as usize, y as usize))?
        } else {
            let (grid, half) = (self.grandchildren(quad), 1 << (level - 1));
            let (column, row) = (usize::from(x >= half), usize::from(y >= half));
            let mut children = [EMPTY; 4];
            for (i, child) in children.iter_mut().enumerate() {
                let quad = quad_at(&grid, column + i % 2, row + i / 2);
                *child = self.cut(quad, level - 1, x & (half - 1), y & (half - 1), results)?;
            }
            self.join(children)?
        };
        results.insert(self, quad, id)
    }

    fn combine(
        &mut self,
        a: QuadTree,
        b: QuadTree,
        operation: SetOperation,
        is_abandoned: IsAbandoned<'_>,
    ) -> Result<QuadTree, NoRoom> {
        let level = a.level.max(b.level);
        let (a, b) = (self.expand_to(a, level)?, self.expand_to(b, level)?);
        let id = self.combine_nodes(a.id, b.id, operation, &mut NodeResults::new(is_abandoned))?;
        Ok(QuadTree { id, level })
    }

    fn combine_nodes(
        &mut self,
        a: Id,
        b: Id,
        operation: SetOperation,
        results: &mut NodeResults<'_, [Id; 2]>,
    ) -> Result<Id, NoRoom> {
        // With at most one set of cells between them, the result is that set or the empty one. The
        // id of that is 0, so the operation gives the answer when it is applied to the ids' bits.
        if a == EMPTY || b == EMPTY || a == b {
            return Ok(operation.apply(a.into(), b.into()) as Id);
        }
        if let Some(done) = results.get(&[a, b]) {
            return Ok(done);
        }
        let id = if a & IS_LEAF == 0 {
            let mut children = self.children(a);
            for (child, other) in children.iter_mut().zip(self.children(b)) {
                *child = self.combine_nodes(*child, other, operation, results)?;
            }
            self.join(children)?
        } else {
            self.add_leaf(&self.leaf(a).combined(self.leaf(b), operation))?
        };
        results.insert(self, [a, b], id)
    }
}
