//! Where the cells of a pasted pattern land, and whether they fit.
//!
//! Every paste goes through here, whether onto a pattern, a board, the plane or a tube, and so does
//! moving a pattern. So they all accept and refuse the same things.

use crate::base::error::Error;
use crate::base::geometry::{Orientation, Point, Rect};
use crate::engine::board::Board;
use crate::engine::plane::Plane;
use crate::model::grid::Grid;
use crate::model::grid::surface::Seams;
use crate::model::grid::topology::{Axis, Topology};
use crate::pattern::Pattern;

/// A pattern that is turned and moved so that each of its cells lands on the grid, and no two of
/// them land on the same cell.
pub(crate) struct Placement<'a> {
    pub pattern: &'a Pattern,
    pub orientation: Orientation,
    /// Where the top left of the turned bounding box goes, as [`corner_on`] gives it.
    pub corner: Point,
    /// The pattern's bounding box after turning.
    turned: Rect,
    topology: Topology,
}

impl<'a> Placement<'a> {
    /// Gives `None` for a pattern with no live cells, which fits anywhere.
    pub fn new(
        pattern: &'a Pattern,
        orientation: Orientation,
        corner: Point,
        grid: Grid,
    ) -> Result<Option<Self>, Error> {
        let Some(bounds) = pattern.bounding_box() else { return Ok(None) };
        let turned = orientation.apply_to_rect(bounds).ok_or(Error::CoordinateOverflow)?;
        let corner = corner_on(grid, Rect { x: corner.0, y: corner.1, ..turned })?;
        Ok(Some(Self { pattern, orientation, corner, turned, topology: Topology::of(grid) }))
    }

    /// The cells of the grid that the pattern's live cells land on.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        // `new` has checked both corners of the box, so nothing overflows and no cell is dropped.
        self.pattern.live_cells().filter_map(|cell| {
            let (x, y) = self.orientation.apply(cell);
            let x = self.corner.0.wrapping_add_unsigned(x.abs_diff(self.turned.x));
            let y = self.corner.1.wrapping_add_unsigned(y.abs_diff(self.turned.y));
            self.topology.resolve((x, y))
        })
    }

    /// The turned bounding box in its place, before any part of it wraps.
    pub fn bounds(&self) -> Rect {
        Rect { x: self.corner.0, y: self.corner.1, ..self.turned }
    }

    pub fn paste_on_board(&self, board: &mut Board) -> Result<(), Error> {
        self.cells().try_for_each(|(x, y)| board.set(x as usize, y as usize, true))
    }

    pub fn paste_on_plane(&self, plane: &mut Plane) -> Result<(), Error> {
        let (cells, (x, y)) = (self.pattern.cells_as_plane(plane.memory_limit())?, self.corner);
        plane.paste_plane(&cells, self.orientation, x, y)
    }
}

/// Checks that the cells of a rectangle all land on different cells of the grid, and returns where
/// its top left goes.
///
/// On a plain grid that corner is wrapped onto the grid. If the grid has a twisted or shifted seam,
/// the corner is returned as it was given, because wrapping across such a seam could turn the
/// rectangle.
pub(crate) fn corner_on(grid: Grid, rect: Rect) -> Result<Point, Error> {
    let (Rect { cols, rows, .. }, topology) = (rect, Topology::of(grid));
    if !topology.x.has_room(cols) || !topology.y.has_room(rows) {
        return Err(Error::DoesNotFit { cols, rows });
    }
    if topology.seams != Seams::Plain {
        rect.bottom_right().ok_or(Error::CoordinateOverflow)?;
        return if overlaps_itself(topology, rect) { Err(OVERLAP) } else { Ok((rect.x, rect.y)) };
    }
    let resolve = |(x, y): Point| topology.resolve((x, y)).ok_or(Error::OutOfBounds { x, y });
    let (x, y) = resolve((rect.x, rect.y))?;
    resolve(Rect { x, y, cols, rows }.bottom_right().ok_or(Error::CoordinateOverflow)?)?;
    Ok((x, y))
}

const OVERLAP: Error = Error::Argument(
    "the pattern would overlap itself where the grid folds around a corner: move it further away",
);

/// Whether two cells of a rectangle that is no larger than the grid land on the same one.
fn overlaps_itself(topology: Topology, rect: Rect) -> bool {
    match topology.seams {
        // On these grids, different rows land on different rows, or different columns on different
        // columns.
        Seams::Plain | Seams::Shifted(..) | Seams::Klein { .. } => return false,
        // These grids have less than a full turn of cells around each corner, so a rectangle that
        // covers a corner can fold onto itself.
        Seams::Cross | Seams::Sphere => {}
    }
    // The seams cut it into up to four pieces, each of which lands as a rectangle.
    let pieces = spans(topology.x, rect.x, rect.cols).flat_map(|(left, right)| {
        spans(topology.y, rect.y, rect.rows).filter_map(move |(top, bottom)| {
            Some(Rect::spanning(topology.resolve((left, top))?, topology.resolve((right, bottom))?))
        })
    });
    pieces
        .clone()
        .enumerate()
        .any(|(i, a)| pieces.clone().take(i).any(|b| a.intersection(b).is_some()))
}

/// Splits `len` cells from `first` on into the part before the seam and the part after it, if any.
/// Each part is given by its first and last cell.
fn spans(axis: Axis, first: i64, len: u64) -> impl Iterator<Item = (i64, i64)> + Clone {
    let last = first.saturating_add_unsigned(len - 1);
    let before_seam = match axis {
        Axis::Wrapped(side) => last.min(first.saturating_add(side - 1 - first.rem_euclid(side))),
        Axis::Unbounded | Axis::Walled(_) => last,
    };
    let after_seam = (before_seam < last).then(|| (before_seam + 1, last));
    core::iter::once((first, before_seam)).chain(after_seam)
}
