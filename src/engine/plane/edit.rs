//! Changing the cells of a plane.

use alloc::boxed::Box;

use hashbrown::HashMap;

use super::Plane;
use super::leaf::{self, Leaf, SIDE};
use super::store::{Id, NodeStore, PlacedNode, QuadTree};
use super::table::NoRoom;
use crate::base::error::Error;
use crate::base::fallible::{insert, make_room};
use crate::base::geometry::{Point, Run, SetOperation};
use crate::engine::tiles::Tile;

/// A run of more cells than this is drawn by recursion over the tree, in time that grows only with
/// the logarithm of its length.
const MAX_SHORT_RUN: u64 = 1 << 10;
/// Changing a leaf rebuilds the whole path from it to the root. So shorter runs are first gathered
/// in *pending* leaves outside the tree, and the path is rebuilt once a leaf rather than once a run.
/// They go into the tree once there are this many.
const MAX_PENDING_LEAVES: usize = 1 << 14;

/// Makes a new tree from the plane's. It may be called twice, with a garbage collection between.
type TreeChange<'a> = &'a dyn Fn(&mut NodeStore, QuadTree) -> Result<QuadTree, NoRoom>;

impl Plane {
    /// Makes a cell alive or dead.
    ///
    /// # Errors
    /// [`Error::CoordinateOverflow`] if a coordinate is `i64::MIN`, [`Error::MemoryLimit`] and
    /// [`Error::OutOfMemory`].
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error> {
        if self.get(x, y) == alive { Ok(()) } else { self.set_cells(&[(x, y)], alive) }
    }

    /// Flips a cell and returns its new state.
    ///
    /// # Errors
    /// Those of [`set`](Self::set).
    pub fn toggle(&mut self, x: i64, y: i64) -> Result<bool, Error> {
        let alive = !self.get(x, y);
        self.set_cells(&[(x, y)], alive).map(|()| alive)
    }

    /// Makes all of the cells alive or dead, or none if it fails.
    pub(crate) fn set_cells(&mut self, cells: &[Point], alive: bool) -> Result<(), Error> {
        let operation = if alive { SetOperation::Union } else { SetOperation::Difference };
        if matches!(*cells, [cell] if self.set_in_tiles(cell, alive))
            || self.combine_in_tiles(&|| Box::new(Tile::gather(cells.iter().copied())), operation)
        {
            return Ok(());
        }
        match *cells {
            [(x, y)] => {
                let cell = Leaf::from_rows(|row| {
                    u32::from(row == y as usize % SIDE) << (x as usize % SIDE)
                });
                self.combine_leaf((x, y), &cell, operation)
            }
            _ => {
                self.combine_runs(&mut cells.iter().map(|&(x, y)| Run { x, y, len: 1 }), operation)
            }
        }
    }

    /// Kills every cell.
    pub fn clear(&mut self) {
        self.drop_tiles();
        self.tree = QuadTree::EMPTY;
    }

    /// Brings the runs to life, or none if it fails. It is fastest if they come row by row.
    pub(crate) fn insert_runs(&mut self, mut runs: impl Iterator<Item = Run>) -> Result<(), Error> {
        self.combine_runs(&mut runs, SetOperation::Union)
    }

    /// Adds or subtracts the runs. Only short ones can be subtracted.
    fn combine_runs(
        &mut self,
        runs: &mut dyn Iterator<Item = Run>,
        operation: SetOperation,
    ) -> Result<(), Error> {
        self.leave_tiles()?;
        let before = self.snapshot();
        self.draw_runs(runs, operation).inspect_err(|_| self.tree = before.tree())
    }

    fn draw_runs(
        &mut self,
        runs: &mut dyn Iterator<Item = Run>,
        operation: SetOperation,
    ) -> Result<(), Error> {
        // The key of a pending leaf is its top-left cell.
        let mut pending = HashMap::<Point, Leaf>::new();
        // One row of one leaf is gathered in `bits`, and `at` is its leftmost cell.
        let (mut at, mut bits) = ((0, 0), 0u32);
        for Run { x, y, len } in runs.filter(|run| run.len > 0) {
            let last = x.checked_add_unsigned(len - 1).ok_or(Error::CoordinateOverflow)?;
            if len > MAX_SHORT_RUN {
                debug_assert_eq!(operation, SetOperation::Union);
                self.edit(&|store, tree| store.draw_long_run(tree, x, last, y))?;
                continue;
            }
            for column in x >> leaf::LEVEL..=last >> leaf::LEVEL {
                let left = column << leaf::LEVEL;
                if at != (left, y) {
                    add_pending_row(&mut pending, at, core::mem::take(&mut bits))?;
                    at = (left, y);
                }
                bits |= span(x - left, last - left);
            }
            if pending.len() >= MAX_PENDING_LEAVES {
                pending.drain().try_for_each(|(at, it)| self.combine_leaf(at, &it, operation))?;
            }
        }
        add_pending_row(&mut pending, at, bits)?;
        pending.drain().try_for_each(|(at, it)| self.combine_leaf(at, &it, operation))
    }

    /// Combines the leaf that holds cell (`x`, `y`) with `cells`.
    fn combine_leaf(
        &mut self,
        (x, y): Point,
        cells: &Leaf,
        operation: SetOperation,
    ) -> Result<(), Error> {
        self.edit(&|store, tree| {
            store.change_leaf(tree, x, y, &|leaf| *leaf = leaf.combined(cells, operation))
        })
    }

    /// Replaces the tree with the result of `change`. If that fails, the cells are unchanged.
    #[inline(never)]
    pub(super) fn edit(&mut self, change: TreeChange<'_>) -> Result<(), Error> {
        self.leave_tiles()?;
        self.tree = self.build_tree(change).and_then(|tree| self.store.check_range(tree))?;
        Ok(())
    }

    /// Calls `change` on the tree, and returns its result at the lowest level that holds it. The
    /// plane keeps its own tree, and any tiles are ignored. If memory runs out, it collects garbage
    /// and calls `change` once more.
    #[inline(never)]
    pub(super) fn build_tree(&mut self, change: TreeChange<'_>) -> Result<QuadTree, Error> {
        self.collect_early();
        let attempt = |plane: &mut Self| {
            change(&mut plane.store, plane.tree).and_then(|tree| plane.store.shrink(tree))
        };
        attempt(self).or_else(|_| {
            self.collect(&[], 0);
            attempt(self).map_err(|no_room| self.store.error(no_room))
        })
    }
}

fn add_pending_row(
    pending: &mut HashMap<Point, Leaf>,
    (left, y): Point,
    bits: u32,
) -> Result<(), Error> {
    let top = y >> leaf::LEVEL << leaf::LEVEL;
    make_room(pending)?;
    *pending.entry((left, top)).or_insert(Leaf::EMPTY).row_mut(y as usize % SIDE) |= bits;
    Ok(())
}

/// The bits of a leaf's row from column `first` to `last`. The row may start after `first`, and
/// end before `last`.
fn span(first: i64, last: i64) -> u32 {
    u32::MAX << first.max(0) & u32::MAX >> (SIDE as i64 - 1 - last).max(0)
}

impl NodeStore {
    fn expand_to_cell(&mut self, mut tree: QuadTree, x: i64, y: i64) -> Result<QuadTree, NoRoom> {
        while !tree.root().contains(x.into(), y.into()) {
            tree = self.expand(tree)?;
        }
        Ok(tree)
    }

    /// Changes the leaf that holds cell (`x`, `y`).
    fn change_leaf(
        &mut self,
        tree: QuadTree,
        x: i64,
        y: i64,
        change: &dyn Fn(&mut Leaf),
    ) -> Result<QuadTree, NoRoom> {
        let tree = self.expand_to_cell(tree, x, y)?;
        let corner = tree.root().x;
        let (x, y) = ((i128::from(x) - corner) as u64, (i128::from(y) - corner) as u64);
        let child = |level: u32| (2 * (y >> level & 1) + (x >> level & 1)) as usize;

        let (mut path, mut id) = ([0; 64], tree.id);
        for level in (leaf::LEVEL..tree.level).rev() {
            path[level as usize] = id;
            id = self.children(id)[child(level)];
        }
        let mut leaf = *self.leaf(id);
        change(&mut leaf);
        id = self.add_leaf(&leaf)?;
        for level in leaf::LEVEL..tree.level {
            let mut children = self.children(path[level as usize]);
            children[child(level)] = id;
            id = self.join(children)?;
        }
        Ok(QuadTree { id, ..tree })
    }

    fn draw_long_run(
        &mut self,
        tree: QuadTree,
        first: i64,
        last: i64,
        y: i64,
    ) -> Result<QuadTree, NoRoom> {
        let tree = self.expand_to_cell(tree, first, y)?;
        let tree = self.expand_to_cell(tree, last, y)?;
        let mut run = LongRun {
            first: first.into(),
            last: last.into(),
            y: y.into(),
            crossed: HashMap::new(),
        };
        Ok(QuadTree { id: run.draw(self, tree.root())?, ..tree })
    }
}

/// A run of live cells from column `first` to `last` of row `y`, while it is drawn into a tree.
struct LongRun {
    first: i128,
    last: i128,
    y: i128,
    /// The result for each node, by level and id, that the run crosses from side to side. It is the
    /// same wherever along the run that node occurs.
    crossed: HashMap<(u32, Id), Id>,
}

impl LongRun {
    fn draw(&mut self, store: &mut NodeStore, square: PlacedNode) -> Result<Id, NoRoom> {
        let right = square.x + square.side() - 1;
        let (first, last) = (self.first.max(square.x), self.last.min(right));
        if first > last || !square.contains(first, self.y) {
            return Ok(square.id);
        }
        let key = ((first, last) == (square.x, right)).then_some((square.level, square.id));
        if let Some(&known) = key.and_then(|key| self.crossed.get(&key)) {
            return Ok(known);
        }
        let id = if square.level == leaf::LEVEL {
            let mut leaf = *store.leaf(square.id);
            *leaf.row_mut((self.y - square.y) as usize) |=
                span((first - square.x) as i64, (last - square.x) as i64);
            store.add_leaf(&leaf)?
        } else {
            let [a, b, c, d] = store.quadrants(square).map(|quadrant| self.draw(store, quadrant));
            store.join([a?, b?, c?, d?])?
        };
        if let Some(key) = key {
            insert(&mut self.crossed, key, id).map_err(|_| NoRoom::System)?;
        }
        Ok(id)
    }
}
