//! A [`Plane`] as an engine. A saved state is a [`Snapshot`], which shares the plane's nodes.

use alloc::boxed::Box;

use super::{Baseline, CheckpointPolicy, Comparison, Engine, LiveCells, SavedState};
use crate::analysis::census::{self, Census};
use crate::automaton::patch::Patch;
use crate::base::abandon::IsAbandoned;
use crate::base::error::Error;
use crate::base::geometry::{Point, Rect, SetOperation};
use crate::base::progress::{KeepGoing, Progress};
use crate::engine::plane::{Plane, Snapshot};
use crate::engine::tiles::{Tile, TileIter};
use crate::engine::window::WindowPixels;
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use crate::pattern::Pattern;
use crate::pattern::transform::Placement;

impl Engine for Plane {
    fn grid(&self) -> Grid {
        Plane::grid(self)
    }

    fn rule(&self) -> Rule {
        Plane::rule(self)
    }

    fn generation(&self) -> u64 {
        Plane::generation(self)
    }

    fn population(&self) -> u128 {
        Plane::population(self)
    }

    fn bounding_box(&self) -> Option<Rect> {
        Plane::bounding_box(self)
    }

    fn get(&self, (x, y): Point) -> bool {
        Plane::get(self, x, y)
    }

    fn tile_at(&self, key: Point) -> Tile {
        Plane::tile_at(self, key)
    }

    fn occupied_tiles(&self) -> TileIter<'_> {
        Plane::occupied_tiles(self)
    }

    fn live_cells(&self) -> Box<dyn LiveCells + '_> {
        Box::new(Plane::live_cells(self))
    }

    fn fill_window(&self, pixels: &mut WindowPixels<'_>) {
        Plane::fill_window(self, pixels);
    }

    fn to_pattern(&self) -> Result<Pattern, Error> {
        Pattern::from_plane(self)
    }

    fn try_clone(&self) -> Result<Box<dyn Engine>, Error> {
        Ok(Box::new(Plane::try_clone(self)?))
    }

    fn combined(
        &self,
        other: &dyn Engine,
        operation: SetOperation,
        is_abandoned: IsAbandoned<'_>,
    ) -> Result<Box<dyn Engine>, Error> {
        let mut result = self.clone_unless(is_abandoned)?;
        let other = other.as_plane().expect("the grids are the same");
        result.combine(other, operation, is_abandoned)?;
        Ok(Box::new(result))
    }

    fn census(&self, memory_limit: usize, keep_going: KeepGoing<'_>) -> Result<Census, Error> {
        census::of_plane(self, memory_limit, keep_going)
    }

    fn set_cells(&mut self, cells: &[Point], alive: bool) -> Result<(), Error> {
        Plane::set_cells(self, cells, alive)
    }

    fn flip(&mut self, patch: &Patch) -> Result<(), Error> {
        self.combine_tiles(&|| patch.tiles(), SetOperation::SymmetricDifference)
    }

    fn clear(&mut self) {
        Plane::clear(self);
    }

    fn randomize(&mut self, _density: f64, _seed: u64) -> Result<(), Error> {
        Err(Error::Unbounded)
    }

    fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        Plane::set_rule(self, rule)
    }

    fn paste(&mut self, placement: &Placement<'_>) -> Result<(), Error> {
        placement.paste_on_plane(self)
    }

    fn as_plane(&self) -> Option<&Plane> {
        Some(self)
    }

    fn advance(&mut self, generations: u64, progress: Progress<'_>) -> Result<(), Error> {
        self.advance_with(generations, progress).map(drop)
    }

    fn may_overflow(&self, generations: u64) -> bool {
        Plane::may_overflow(self, generations)
    }

    fn save(&mut self) -> Result<SavedState, Error> {
        Ok(SavedState::new(self.snapshot()))
    }

    fn restore(&mut self, state: &SavedState) -> Result<(), Error> {
        Plane::restore(self, state.get())
    }

    fn try_clone_at(&self, state: &SavedState) -> Result<Box<dyn Engine>, Error> {
        Ok(Box::new(Plane::try_clone_at(self, state.get())?))
    }

    fn checkpoint_policy(&self) -> CheckpointPolicy {
        CheckpointPolicy {
            // A snapshot of the tree costs only the nodes that it keeps.
            spacing: self.snapshot_spacing().max(32),
            // HashLife is fast only in long steps.
            splits_advances: false,
            share_memory: true,
            // It also needs most of its memory to be free.
            max_bytes: self.memory_limit() / 4,
        }
    }

    fn state_bytes(&mut self, count: usize, enough: usize) -> usize {
        let nodes = match count {
            0 => 0,
            // Finding the nodes that only snapshots keep takes a walk over the whole tree.
            _ if self.memory() <= enough => self.memory() / count,
            _ => self.retained() / count,
        };
        size_of::<Snapshot>() + nodes
    }

    fn baseline(&mut self) -> Result<Baseline, Error> {
        let (generation, bounds) = (Plane::generation(self), Plane::bounding_box(self));
        Ok(Baseline {
            state: SavedState::new(self.try_snapshot()?),
            generation,
            bounds,
            shape: None,
        })
    }

    fn compare(&mut self, baseline: &mut Baseline) -> Result<Comparison, Error> {
        let bounds = Plane::bounding_box(self);
        let size = |bounds: Option<Rect>| bounds.map_or((0, 0), |rect| (rect.cols, rect.rows));
        let ((cols, rows), wanted) = (size(bounds), size(baseline.bounds));
        if (cols, rows) != wanted {
            let lack = wanted.0.saturating_sub(cols).max(wanted.1.saturating_sub(rows));
            return Ok(Comparison::too_small_by(lack));
        }
        if !Plane::rule(self).is_in_phase(Plane::generation(self), baseline.generation) {
            return Ok(Comparison::DiffersFor(1));
        }
        if bounds == baseline.bounds {
            return self.has_cells_of(baseline.state.get()).map(Comparison::of);
        }
        let wanted = match &baseline.shape {
            Some(shape) => shape,
            None => baseline.shape.insert(SavedState::new(shape_of(self, baseline.state.get())?)),
        };
        Ok(Comparison::of(self.shape()?.same_cells(wanted.get())))
    }

    fn limit(&self) -> usize {
        self.memory_limit()
    }

    fn set_memory_limit(&mut self, bytes: usize) {
        Plane::set_memory_limit(self, bytes);
    }
}

/// The [`Plane::shape`] of an earlier state.
fn shape_of(plane: &mut Plane, snapshot: &Snapshot) -> Result<Snapshot, Error> {
    let present = plane.snapshot();
    plane.restore(snapshot)?;
    let shape = plane.shape();
    plane.restore(&present).and(shape)
}
