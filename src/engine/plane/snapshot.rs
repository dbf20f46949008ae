//! Handles on earlier states of a plane.

#[cfg(not(target_has_atomic = "ptr"))]
pub(crate) use alloc::rc::Rc as Arc;
#[cfg(target_has_atomic = "ptr")]
pub(crate) use alloc::sync::Arc;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Plane;
use super::store::{Id, QuadTree};
use super::tiled::Lag;
use crate::base::abandon::NEVER;
use crate::base::error::Error;
use crate::base::geometry::Orientation;
use crate::model::rule::Rule;

/// A state of a [`Plane`]: its cells, rule and generation.
///
/// It shares memory with the plane and with other snapshots. Until it is dropped, the parts in which
/// it differs from the plane count against the plane's memory limit.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// Shared with the plane, which updates it when a collection moves the nodes.
    root: Arc<AtomicU32>,
    level: u32,
    /// What must be done to `root` to give the state. There is nothing, unless the cells were in
    /// tiles and there was no memory to write them back into the tree.
    lag: Option<Lag>,
    rule: Rule,
    generation: u64,
    owner: Arc<()>,
}

impl Snapshot {
    pub(super) fn tree(&self) -> QuadTree {
        QuadTree { id: self.root.load(Relaxed), level: self.level }
    }

    /// Whether two snapshots of one plane have the same cells.
    pub(crate) fn same_cells(&self, other: &Self) -> bool {
        debug_assert!(self.lag.is_none() && other.lag.is_none());
        self.tree() == other.tree()
    }
}

/// The roots of a plane's snapshots.
#[derive(Default)]
pub(super) struct SnapshotRoots {
    roots: Vec<Arc<AtomicU32>>,
    /// Shared with each snapshot, so that its address tells which plane took one.
    identity: Arc<()>,
}

impl SnapshotRoots {
    /// Forgets the roots whose snapshots are all dropped, and lists the rest.
    pub fn in_use(&mut self) -> impl Iterator<Item = Id> + Clone {
        self.roots.retain(|root| Arc::strong_count(root) > 1);
        self.roots.iter().map(|root| root.load(Relaxed))
    }

    pub fn update(&self, moved: impl Fn(Id) -> Id) {
        self.roots.iter().for_each(|root| root.store(moved(root.load(Relaxed)), Relaxed));
    }
}

impl Plane {
    /// The present state, for [`Plane::restore`].
    pub fn snapshot(&mut self) -> Snapshot {
        _ = self.write_tiles_back();
        self.snapshot_of(self.tree)
    }

    pub(super) fn snapshot_of(&mut self, tree: QuadTree) -> Snapshot {
        let snapshots = &mut self.snapshots;
        if snapshots.roots.len() == snapshots.roots.capacity() {
            let kept = snapshots.in_use().count();
            snapshots.roots.reserve(kept);
        }
        let root = Arc::new(AtomicU32::new(tree.id));
        snapshots.roots.push(root.clone());
        let (rule, generation, owner) = (self.rule, self.generation, snapshots.identity.clone());
        Snapshot { root, level: tree.level, lag: self.lag(), rule, generation, owner }
    }

    /// Goes back, or forward, to a snapshot. Fails if another plane took it, even a clone.
    ///
    /// A snapshot that was taken when memory had run out holds an earlier generation, from which
    /// the plane advances again. Restoring that one can also fail as [`Plane::advance`] does.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        if !Arc::ptr_eq(&snapshot.owner, &self.snapshots.identity) {
            return Err(Error::ForeignSnapshot);
        }
        if (self.tree, &self.lag(), self.rule) == (snapshot.tree(), &snapshot.lag, snapshot.rule) {
            self.generation = snapshot.generation;
            return Ok(());
        }
        self.drop_tiles();
        self.set_rule(snapshot.rule)?;
        (self.tree, self.generation) = (snapshot.tree(), snapshot.generation);
        let Some(lag) = &snapshot.lag else { return Ok(()) };
        self.generation = lag.parity;
        let end = lag.parity + lag.generations;
        let edited = lag.edits.iter().try_for_each(|edit| {
            self.advance(lag.parity + edit.ahead - self.generation)?;
            edit.repeat(self)
        });
        let result = edited.and_then(|()| self.advance(end - self.generation));
        self.generation = snapshot.generation.saturating_sub(end - self.generation);
        result
    }

    /// A new plane in the state of one of this plane's snapshots.
    pub(crate) fn try_clone_at(&self, snapshot: &Snapshot) -> Result<Self, Error> {
        let mut plane = Self::new();
        plane.set_memory_limit(self.memory_limit());
        plane.edit(&|store, _| {
            store.copy(&self.store, snapshot.tree(), Orientation::Identity, NEVER)
        })?;
        let copy = plane.snapshot();
        let Snapshot { lag, rule, generation, .. } = snapshot.clone();
        plane.restore(&Snapshot { lag, rule, generation, ..copy }).map(|()| plane)
    }

    /// A snapshot that holds the current tree, so that its cells can be compared. Unlike
    /// [`Plane::snapshot`], it fails if there is no memory for that.
    pub(crate) fn try_snapshot(&mut self) -> Result<Snapshot, Error> {
        self.write_tiles_back().map(|()| self.snapshot())
    }

    /// Whether the cells are those of a snapshot from [`Plane::try_snapshot`].
    pub(crate) fn has_cells_of(&mut self, snapshot: &Snapshot) -> Result<bool, Error> {
        debug_assert!(snapshot.lag.is_none());
        self.write_tiles_back().map(|()| self.tree == snapshot.tree())
    }
}
