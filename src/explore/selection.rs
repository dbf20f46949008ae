//! A selection is a rectangle. After a move it may reach over an edge that wraps, and then it goes on
//! beyond that edge, just as a paste does.

use alloc::vec::Vec;

use super::{Explorer, Stamp};
use crate::base::error::Error;
use crate::base::geometry::Rect;
use crate::model::grid::Grid;
use crate::model::grid::topology::Topology;
use crate::pattern::Pattern;
use crate::pattern::transform::{Piece, corner_on, pieces};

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
pub(super) fn selected_cells(whole: &Pattern, rect: Rect) -> Result<Pattern, Error> {
    let Some(pieces) = wrapped_pieces(whole.grid(), rect) else { return whole.part(rect) };
    let mut joined = whole.part(rect)?;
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

impl Explorer {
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
        Stamp::new(part.ok_or(Error::Argument("the selection has no live cells"))?)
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
