//! A selection is a rectangle. After a move it may reach over an edge that wraps, and then it goes on
//! beyond that edge, just as a paste does.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::{Explorer, Stamp};
use crate::analysis::identify::Identification;
use crate::automaton::backdate;
use crate::base::error::Error;
use crate::base::geometry::Rect;
use crate::engine::plane::Plane;
use crate::model::grid::Grid;
use crate::model::grid::topology::Topology;
use crate::pattern::Pattern;
use crate::pattern::transform::{Piece, corner_on, pieces};

const EMPTY: Error = Error::Argument("the selection has no live cells");

/// The rectangles of the grid that a selection covers: one, or several if it lies across an edge.
pub fn selected_parts(grid: Grid, selection: Rect) -> Vec<Rect> {
    match wrapped_pieces(grid, selection) {
        Some(pieces) => pieces.map(|piece| piece.target).collect(),
        None => selection.intersection(grid.extent()).into_iter().collect(),
    }
}

/// `None` if the rectangle lies on the grid, or if it cannot wrap and is therefore cut off at the edges.
fn wrapped_pieces(grid: Grid, rect: Rect) -> Option<impl Iterator<Item = Piece>> {
    let wraps = !grid.extent().covers(rect) && corner_on(grid, rect).is_ok();
    wraps.then(|| pieces(Topology::of(grid), rect))
}

/// The selected cells in one piece on the plane, with the coordinates that they have within `rect`.
fn selected_cells(whole: &Pattern, rect: Rect) -> Result<Pattern, Error> {
    let mut joined = whole.part(rect)?;
    let pieces = wrapped_pieces(whole.grid(), rect).into_iter().flatten();
    for Piece { source, target, orientation } in pieces.filter(|it| it.source != it.target) {
        let (part, back) = (whole.part(target)?, orientation.inverse());
        let Some(bounds) = part.bounding_box() else { continue };
        let turned = back.apply_to_rect(bounds).zip(back.apply_to_rect(target));
        let (bounds, target) = turned.ok_or(Error::CoordinateOverflow)?;
        joined.paste(
            &part,
            source.x + (bounds.x - target.x),
            source.y + (bounds.y - target.y),
            back,
        )?;
    }
    Ok(joined)
}

/// Says what the cells of `whole` in `rect` would be alone on the plane. If `rect` covers the whole grid,
/// they stay on that. So do all of a board's live cells under a rule with B0. If that is the whole
/// pattern and it has settled, its lifespan is found from its `origin`, an earlier generation of it.
///
/// # Errors
/// Those of [`Pattern::identify_with`]. [`Error::Argument`] for a part that has no live cells, or that is
/// on a board under a rule with B0, where its cells mean something else than on the plane.
pub fn identify_selection(
    whole: &Pattern,
    origin: Option<&Pattern>,
    rect: Rect,
    memory_limit: usize,
    mut progress: impl FnMut(u64) -> ControlFlow<()>,
) -> Result<Identification, Error> {
    let (grid, limit) = (whole.grid(), Identification::DEFAULT_LIMIT);
    if rect.intersection(grid.extent()) != Some(grid.extent()) {
        let part = selected_cells(whole, rect)?;
        let is_all = part.population() == whole.population();
        let needs_grid = grid.size().is_some() && whole.rule().is_born(0);
        if needs_grid && !is_all {
            return Err(Error::Argument(
                "under a rule with B0, only the whole board can be identified",
            ));
        }
        if part.population() == 0 && !is_all {
            return Err(EMPTY);
        }
        if !(needs_grid || is_all && grid == Grid::Plane) {
            return part.identify_with(limit, memory_limit, progress);
        }
    }
    let mut found = whole.identify_with(limit, memory_limit, &mut progress)?;
    if let Some(origin) = origin {
        backdate(&mut found, origin, limit, memory_limit, &mut progress)?;
    }
    Ok(found)
}

impl Explorer {
    /// [`identify_selection`] for the present state and its [origin](Self::origin).
    ///
    /// # Errors
    /// The same.
    pub fn identify(
        &self,
        rect: Rect,
        progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Identification, Error> {
        let memory = self.settings.memory_limit.unwrap_or(Plane::DEFAULT_MEMORY_LIMIT);
        identify_selection(&*self.snapshot()?, self.origin().as_deref(), rect, memory, progress)
    }

    /// The cells in `rect`, as a pattern on the plane with the same coordinates and rule. It follows
    /// an edge that wraps, unless it is larger than the grid.
    ///
    /// # Errors
    /// Fails if memory runs out.
    pub fn copy(&self, rect: Rect) -> Result<Pattern, Error> {
        let mut part = selected_cells(&*self.snapshot()?, rect)?;
        // Under a B0 rule whose background blinks, cells mean the opposite in odd generations. The
        // copy keeps that parity, and otherwise starts at generation 0.
        let is_in_phase = part.rule().is_in_phase(part.generation(), 0);
        part.set_generation(u64::from(!is_in_phase));
        Ok(part)
    }

    /// A stamp of a [copy](Self::copy).
    ///
    /// # Errors
    /// [`Error::Argument`] if no cell is alive in `rect`. It also fails if memory runs out.
    pub fn copy_as_stamp(&self, rect: Rect) -> Result<Stamp, Error> {
        let part = Some(self.copy(rect)?).filter(|part| part.population() > 0);
        Stamp::new(part.ok_or(EMPTY)?)
    }

    /// Takes the cells in `rect` in hand, to move or turn them. Nothing changes until they are
    /// [stamped](Self::stamp), which erases them where they were. Do that before any other change.
    ///
    /// # Errors
    /// [`Error::TooManyCells`], and those of [`copy_as_stamp`](Self::copy_as_stamp).
    pub fn lift(&self, rect: Rect) -> Result<Stamp, Error> {
        let stamp = self.copy_as_stamp(rect)?;
        Self::check_erasable(stamp.pattern())?;
        Ok(stamp.lifted_from(rect, self.automaton.grid()))
    }
}
