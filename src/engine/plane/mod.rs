//! The unbounded grid.
//!
//! The cells are kept in a quadtree in which equal squares are stored only once ([`store`]), and
//! HashLife advances that tree ([`hashlife`]). HashLife is slow on chaotic patterns, so for short
//! advances the plane may step a working copy made of plain tiles instead ([`tiled`]), whenever
//! that is estimated to be cheaper ([`choice`]).

mod advance;
mod bounds;
mod cache;
mod choice;
mod collect;
mod edit;
mod hashlife;
mod leaf;
mod nodes;
mod query;
mod runs;
mod snapshot;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod tiled;
mod transform;
mod window;

use alloc::boxed::Box;
use core::fmt;

use crate::base::abandon::{IsAbandoned, NEVER};
use crate::base::error::Error;
use crate::base::geometry::{Point, Rect};
use crate::kernel::simd::Backend;
use crate::model::cell::Cell;
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use choice::MethodChooser;
use snapshot::SnapshotRoots;
use store::{NodeStore, QuadTree};
use tiled::WorkingTiles;

pub(crate) use nodes::QuadNode;
pub(crate) use snapshot::Arc;
pub use snapshot::Snapshot;

/// An unbounded grid of cells, on which a regular pattern can advance by trillions of generations.
///
/// Coordinates run from −(2^63 − 1) to 2^63 − 1. Parts of the pattern that are alike are stored
/// once, so a huge pattern may take little memory. Memory is allocated as needed, up to a limit.
///
/// Long advances use HashLife. Where many short ones are faster on plain tiles of bits, as in
/// a soup, the plane changes to those by itself.
///
/// Under a rule with B0 empty space comes alive, so as in Golly the plane's "live" cells are those
/// that differ from the background. If a cell amid live ones survives (S8), the background is
/// always alive. If not, it is alive in odd [generations](Plane::generation).
///
/// ```
/// let mut plane = life::Plane::new();
/// for (x, y) in [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)] {
///     plane.set(x, y, true)?; // the R-pentomino
/// }
/// plane.advance(1_000_000_000_000)?;
/// assert_eq!(plane.population(), 116);
/// assert!(plane.bounding_box().unwrap().cols > 400_000_000_000); // its gliders are far away
/// # Ok::<(), life::Error>(())
/// ```
pub struct Plane {
    store: NodeStore,
    /// Always at the lowest level that holds the cells, so that equal patterns have equal trees.
    tree: QuadTree,
    /// The working copy, if there is one. It holds the current cells, and `tree` may be older.
    tiled: Option<Box<WorkingTiles>>,
    chooser: MethodChooser,
    rule: Rule,
    generation: u64,
    backend: Backend,
    snapshots: SnapshotRoots,
    /// Past this many bytes, garbage is collected without waiting for the limit.
    early_collection_bytes: usize,
    /// One HashLife step covers at most 2 to this power generations. It grows as steps succeed, and
    /// shrinks when one runs out of memory.
    max_step_exponent: u32,
}

impl Plane {
    /// The memory limit of a new plane: 2 GiB, or 512 MiB on a 32-bit target.
    pub const DEFAULT_MEMORY_LIMIT: usize = if usize::BITS > 32 { 1 << 31 } else { 1 << 29 };

    /// An empty plane under Life, at generation 0.
    pub fn new() -> Self {
        Self {
            store: NodeStore::new(Self::DEFAULT_MEMORY_LIMIT),
            tree: QuadTree::EMPTY,
            tiled: None,
            chooser: MethodChooser::default(),
            rule: Rule::LIFE,
            generation: 0,
            backend: Backend::best(),
            snapshots: SnapshotRoots::default(),
            early_collection_bytes: collect::FIRST_EARLY_COLLECTION,
            max_step_exponent: advance::SHORT_STEP_EXPONENT,
        }
    }

    /// Like `clone`, but a lack of memory is an error, and HashLife's cached results are left out.
    pub fn try_clone(&self) -> Result<Self, Error> {
        self.clone_unless(NEVER)
    }

    /// [`try_clone`](Self::try_clone) as a part of work that may be abandoned.
    pub(crate) fn clone_unless(&self, is_abandoned: IsAbandoned<'_>) -> Result<Self, Error> {
        let mut plane = self.cells_only(is_abandoned)?;
        (plane.rule, plane.generation, plane.backend) = (self.rule, self.generation, self.backend);
        plane.set_memory_limit(self.memory_limit());
        Ok(plane)
    }

    /// This plane under another rule. If memory runs out, the plane is lost with the error. To keep
    /// it in that case, use [`Plane::set_rule`].
    pub fn with_rule(mut self, rule: Rule) -> Result<Self, Error> {
        self.set_rule(rule).map(|()| self)
    }

    /// Changes the rule. [`Plane::live_cells`] gives the same cells afterwards, even if the new rule
    /// has another background. Fails only for lack of memory.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        if rule != self.rule {
            self.leave_tiles()?;
            self.store.forget_futures();
            self.rule = rule;
        }
        Ok(())
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Always [`Grid::Plane`].
    pub fn grid(&self) -> Grid {
        Grid::Plane
    }

    /// The number of the current generation. After a failed advance, it shows how far that got.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Renumbers the current generation. Under a rule with B0 and without S8 this can change the
    /// pattern's future, because the background is alive in odd generations.
    pub fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
    }

    /// Steps on `backend` instead of the best one.
    pub fn set_backend(&mut self, backend: Backend) {
        self.backend = backend;
        self.tiled.iter_mut().for_each(|tiled| tiled.tiles.set_backend(backend));
    }

    /// Limits the plane's memory to `bytes`. If it holds more than that now, it frees what it can.
    ///
    /// An advance needs about five times what the cells alone take, and is faster with much more.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        if bytes < self.store.limit {
            // If this fails the tiles are kept, because they hold the only copy of the cells.
            _ = self.leave_tiles();
        }
        self.store.set_limit(bytes);
        if self.store.bytes() > bytes {
            self.collect(&[], bytes / 2);
        }
    }

    /// The limit that [`Plane::set_memory_limit`] sets.
    pub fn memory_limit(&self) -> usize {
        self.store.limit
    }

    /// The bytes of memory that the plane holds.
    pub fn memory(&self) -> usize {
        self.store.bytes() + self.store.tile_bytes
    }
}

impl Default for Plane {
    fn default() -> Self {
        Self::new()
    }
}

/// Copies all that the plane holds, and like any `clone` aborts if the system refuses the memory.
/// [`Plane::try_clone`] returns an error instead, and a [`Snapshot`] is far cheaper than either.
impl Clone for Plane {
    fn clone(&self) -> Self {
        let mut store = self.store.clone();
        let mut tree = self.tree;
        if let Some(tiles) = self.tiles() {
            store.set_limit(usize::MAX);
            tree = store.tree_of(tiles).expect("the system has memory for a clone");
        }
        store.tile_bytes = 0;
        store.set_limit(self.store.limit);
        Self {
            store,
            tree,
            tiled: None,
            chooser: MethodChooser::default(),
            snapshots: SnapshotRoots::default(),
            ..*self
        }
    }
}

/// Planes are equal if their rule and cells are, and under B0 their background too.
impl PartialEq for Plane {
    fn eq(&self, other: &Self) -> bool {
        self.rule == other.rule
            && self.rule.is_in_phase(self.generation, other.generation)
            && self.has_same_cells(other)
    }
}

impl Eq for Plane {}

impl core::hash::Hash for Plane {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.rule.hash(state);
        crate::base::geometry::hash_cells(
            self.population(),
            self.bounding_box(),
            self.live_cells(),
            state,
        );
    }
}

/// The most rows and columns that [`write_picture`] shows.
pub(crate) const MAX_PICTURE_SIDE: u64 = 1024;

/// The bounding box, as one line of `O` and `.` for each row. Beyond 1024 cells either way it is
/// cut off with `...`.
impl fmt::Display for Plane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_picture(f, self.bounding_box(), &|(x, y)| self.get(x, y))
    }
}

/// Draws the cells within `bounds` as a plane's `Display` does.
pub(crate) fn write_picture(
    f: &mut fmt::Formatter<'_>,
    bounds: Option<Rect>,
    is_alive: &dyn Fn(Point) -> bool,
) -> fmt::Result {
    let Some(bounds) = bounds else { return Ok(()) };
    for y in 0..bounds.rows.min(MAX_PICTURE_SIDE) as i64 {
        for x in 0..bounds.cols.min(MAX_PICTURE_SIDE) as i64 {
            fmt::Display::fmt(&Cell::from(is_alive((bounds.x + x, bounds.y + y))), f)?;
        }
        f.write_str(if bounds.cols > MAX_PICTURE_SIDE { " ...\n" } else { "\n" })?;
    }
    f.write_str(if bounds.rows > MAX_PICTURE_SIDE { " ...\n" } else { "" })
}

impl fmt::Debug for Plane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plane")
            .field("rule", &self.rule)
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("bounding_box", &self.bounding_box())
            .finish_non_exhaustive()
    }
}
