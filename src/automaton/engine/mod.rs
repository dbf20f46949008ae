//! The interface between an automaton and whatever holds and steps its cells.
//!
//! Edits, the history and the search for cycles are written against [`Engine`] alone. There are two
//! engines: a [`Plane`], and a [`GridEngine`] for every other grid.

mod grid;
mod plane;

use alloc::boxed::Box;
use core::any::Any;
use core::fmt::Display;
use core::ops::ControlFlow;

use super::patch::Patch;
use crate::analysis::census::Census;
use crate::base::abandon::IsAbandoned;
use crate::base::error::Error;
use crate::base::geometry::{Point, Rect, SetOperation};
use crate::base::progress::{KeepGoing, Progress};
use crate::engine::board::Board;
use crate::engine::plane::Plane;
use crate::engine::tiles::{Tile, TileIter};
use crate::engine::window::WindowPixels;
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use crate::pattern::Pattern;
use crate::pattern::transform::Placement;
pub(super) use grid::GridEngine;

/// Cells on a grid, with their rule and generation.
pub(super) trait Engine: Display + SendSync {
    fn grid(&self) -> Grid;
    fn rule(&self) -> Rule;
    fn generation(&self) -> u64;
    fn population(&self) -> u128;
    fn bounding_box(&self) -> Option<Rect>;
    fn get(&self, cell: Point) -> bool;
    /// The cells of the tile at `key`, which lies on the grid.
    fn tile_at(&self, key: Point) -> Tile;
    fn occupied_tiles(&self) -> TileIter<'_>;
    fn live_cells(&self) -> Box<dyn LiveCells + '_>;
    fn fill_window(&self, pixels: &mut WindowPixels<'_>);
    fn to_pattern(&self) -> Result<Pattern, Error>;
    fn try_clone(&self) -> Result<Box<dyn Engine>, Error>;
    /// A copy whose cells are combined with those of `other`, which is on the same grid.
    fn combined(
        &self,
        other: &dyn Engine,
        operation: SetOperation,
        is_abandoned: IsAbandoned<'_>,
    ) -> Result<Box<dyn Engine>, Error>;
    fn census(&self, memory_limit: usize, keep_going: KeepGoing<'_>) -> Result<Census, Error>;

    /// The cells as a board, if they are held as one.
    fn as_board(&self) -> Option<&Board> {
        None
    }

    /// The cells as a board, if there can be one. It may be a copy, which is kept until they change.
    #[cfg(feature = "std")]
    fn board(&self) -> Option<&Board> {
        None
    }

    fn as_plane(&self) -> Option<&Plane> {
        None
    }

    // Edits. One that fails changes nothing.

    fn set_cells(&mut self, cells: &[Point], alive: bool) -> Result<(), Error>;
    fn flip(&mut self, patch: &Patch) -> Result<(), Error>;
    fn clear(&mut self);
    fn randomize(&mut self, density: f64, seed: u64) -> Result<(), Error>;
    fn set_rule(&mut self, rule: Rule) -> Result<(), Error>;
    /// Adds a pattern's live cells without making a list of them.
    fn paste(&mut self, placement: &Placement<'_>) -> Result<(), Error>;

    // Time.

    /// Advances by `generations`, and tells `progress` how many are done until it breaks.
    /// [`Error::CoordinateOverflow`] changes nothing; any other error keeps the generation reached.
    fn advance(&mut self, generations: u64, progress: Progress<'_>) -> Result<(), Error>;
    /// Whether an advance this long could end in [`Error::CoordinateOverflow`].
    fn may_overflow(&self, generations: u64) -> bool;
    /// How many of the next `generations` are whole periods of a cycle that the engine has found.
    /// It skips those at once, but has to step through the remainder of every advance. So a caller
    /// that splits an advance should split it there.
    fn skippable_generations(&self, _generations: u64) -> u64 {
        0
    }
    /// A multiple of the period, if the engine has found a cycle in which it can jump to any
    /// generation, and which would be slow to find by comparing.
    fn multiple_of_period(&self) -> Option<u64> {
        None
    }

    // Saved states.

    fn save(&mut self) -> Result<SavedState, Error>;
    fn restore(&mut self, state: &SavedState) -> Result<(), Error>;
    /// A copy of the engine in one of its saved states.
    fn try_clone_at(&self, state: &SavedState) -> Result<Box<dyn Engine>, Error> {
        let mut copy = self.try_clone()?;
        copy.restore(state).map(|()| copy)
    }
    fn checkpoint_policy(&self) -> CheckpointPolicy;
    /// The average size in bytes of the `count` saved states that are held or, if that is 0, the
    /// size that the first would have. Measuring can be slow, so an upper bound will do if `count`
    /// of those fit in `enough`.
    fn state_bytes(&mut self, count: usize, enough: usize) -> usize;
    /// Saves the present state for [`Engine::compare`].
    fn baseline(&mut self) -> Result<Baseline, Error>;
    /// Whether the present cells repeat those of `baseline`.
    fn compare(&mut self, baseline: &mut Baseline) -> Result<Comparison, Error>;
    /// On a bounded grid, a hash that is equal for equal cells. It costs a few steps at most.
    fn digest(&mut self) -> Option<u64> {
        None
    }

    // Resources. An engine ignores those that it has no use for.

    /// The limit that [`open`] takes.
    fn limit(&self) -> usize;

    /// Limits the memory of a grid without end.
    fn set_memory_limit(&mut self, bytes: usize);

    /// Limits the memory that the cells of a bounded grid take.
    fn set_board_limit(&mut self, _bytes: usize) {}

    #[cfg(feature = "rayon")]
    fn set_threads(&mut self, _threads: usize) -> Result<(), Error> {
        Ok(())
    }

    fn threads(&self) -> usize {
        1
    }
}

/// An empty grid at generation 0, under the default limits.
pub(super) fn new(grid: Grid, rule: Rule) -> Result<Box<dyn Engine>, Error> {
    Ok(match grid {
        Grid::Plane => Box::new(Plane::new().with_rule(rule)?),
        _ => Box::new(GridEngine::new(grid, rule, 0, Plane::DEFAULT_MEMORY_LIMIT)?),
    })
}

/// The pattern on its own grid, with its rule and generation. `limit` is the memory limit of a grid
/// without end, or the board limit of a bounded one.
pub(super) fn open(pattern: &Pattern, limit: usize) -> Result<Box<dyn Engine>, Error> {
    Ok(match pattern.grid() {
        Grid::Plane => Box::new(pattern.to_plane_within(limit)?),
        _ => Box::new(GridEngine::open(pattern, limit)?),
    })
}

impl dyn Engine + '_ {
    /// Advances to `target`, which is not in the past, and tells `progress` each generation reached.
    pub fn advance_to(&mut self, target: u64, progress: Progress<'_>) -> Result<(), Error> {
        let from = self.generation();
        let mut flow = ControlFlow::Continue(());
        let result = self.advance(target - from, &mut |done| {
            flow = progress(from + done);
            flow
        });
        // Even a stop at the very end is reported, because the caller may be about to advance
        // again.
        cancel_on_break(flow).and(result)
    }
}

/// Turns a progress callback's `Break` into [`Error::Cancelled`].
pub(super) fn cancel_on_break(flow: ControlFlow<()>) -> Result<(), Error> {
    flow.continue_value().ok_or(Error::Cancelled)
}

/// The cells, rule and generation that an engine once had, in a form that only it can read.
pub(super) struct SavedState(Box<dyn Saved>);

trait Saved: Any + SendSync {}
impl<T: Any + SendSync> Saved for T {}

impl SavedState {
    fn new(saved: impl Saved) -> Self {
        Self(Box::new(saved))
    }

    fn get<T: Saved>(&self) -> &T {
        let saved: &dyn Any = &*self.0;
        saved.downcast_ref().expect("a state goes back only to the engine that saved it")
    }
}

/// How the history should save an engine's states.
pub(super) struct CheckpointPolicy {
    /// Generations between checkpoints.
    pub spacing: u64,
    /// Whether an advance may be split to take checkpoints on the way, without getting slower.
    pub splits_advances: bool,
    /// Whether they share memory, which makes measuring them slow.
    pub share_memory: bool,
    /// The most bytes that the engine can spare for them.
    pub max_bytes: usize,
}

/// A saved state that other generations are compared with.
pub(super) struct Baseline {
    pub state: SavedState,
    pub generation: u64,
    /// The bounding box, on a grid where a pattern that comes back elsewhere counts as a repeat.
    pub bounds: Option<Rect>,
    /// The cells moved to the origin. It is made when a comparison first needs it.
    shape: Option<SavedState>,
}

/// The result of comparing the present cells with a [`Baseline`].
#[derive(PartialEq)]
pub(super) enum Comparison {
    Same,
    /// They differ, and at least this many generations must pass before they can be the same.
    DiffersFor(u64),
}

impl Comparison {
    fn of(is_same: bool) -> Self {
        if is_same { Self::Same } else { Self::DiffersFor(1) }
    }

    /// The result when the bounding boxes differ, and the present one is too small by `cells`,
    /// which is 0 if it is too large. A box grows by at most two cells a generation. The wait is
    /// rounded down to a power of two, at which HashLife is quickest.
    fn too_small_by(cells: u64) -> Self {
        Self::DiffersFor(1 << cells.div_ceil(2).max(1).ilog2())
    }
}

/// An iterator over live cells that keeps its auto traits when it is boxed.
pub(super) trait LiveCells: Iterator<Item = Point> + SendSync {}
impl<T: Iterator<Item = Point> + SendSync> LiveCells for T {}

/// `Send + Sync`, on targets that have atomics. On the others, a plane's snapshots hold an `Rc`.
#[cfg(target_has_atomic = "ptr")]
pub(super) trait SendSync: Send + Sync {}
#[cfg(target_has_atomic = "ptr")]
impl<T: Send + Sync> SendSync for T {}
#[cfg(not(target_has_atomic = "ptr"))]
pub(super) trait SendSync {}
#[cfg(not(target_has_atomic = "ptr"))]
impl<T> SendSync for T {}
