//! Where the cells of a pasted pattern land, and whether they fit.
//!
//! Every paste goes through here, whether onto a pattern, a board, the plane or a tube, and so does
//! moving a pattern. So they all accept and refuse the same things.

use alloc::{borrow::Cow, boxed::Box, vec::Vec};

use crate::base::error::Error;
use crate::base::geometry::{Orientation, Point, Rect, SetOperation};
use crate::engine::board::Board;
use crate::engine::plane::Plane;
use crate::model::grid::Grid;
use crate::model::grid::surface::Seams;
use crate::model::grid::topology::{Axis, Topology};
use crate::pattern::Pattern;
use crate::pattern::cells::Cells;
use crate::pattern::raster::Raster;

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

    /// The same cells as [`cells`](Self::cells), as a raster for each piece that the seams cut. It
    /// gives `None` if they are so sparse that listing them is as fast, or if memory is short.
    pub fn rasters(&self) -> Option<Vec<Raster>> {
        let (cells, bounds) = (&self.pattern.cells, self.pattern.cells.bounding_box()?);
        let source = match cells {
            _ if !Raster::suits(bounds, cells.population()) => return None,
            Cells::Raster(raster) => Cow::Borrowed(raster),
            _ => Cow::Owned(Raster::of(cells, bounds).ok()?),
        };
        let turned = source.part(bounds, self.orientation, self.corner).ok()?;
        let pieces = pieces(self.topology, self.bounds());
        if pieces.clone().all(|piece| piece.source == piece.target) {
            return Some(alloc::vec![turned]);
        }
        pieces
            .map(|it| turned.part(it.source, it.orientation, (it.target.x, it.target.y)).ok())
            .collect()
    }

    pub fn paste_on_board(&self, board: &mut Board) -> Result<(), Error> {
        if let Some(rasters) = self.rasters() {
            rasters.iter().flat_map(Raster::tiles).for_each(|(key, it)| it.draw_on(board, key));
            return Ok(());
        }
        self.cells().try_for_each(|(x, y)| board.set(x as usize, y as usize, true))
    }

    pub fn paste_on_plane(&self, plane: &mut Plane) -> Result<(), Error> {
        // Any other form may stand for far more cells than a raster could hold.
        if matches!(self.pattern.cells, Cells::Raster(_))
            && let Some([raster]) = self.rasters().as_deref()
        {
            return plane.combine_tiles(&|| Box::new(raster.tiles()), SetOperation::Union);
        }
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
    let targets = pieces(topology, rect).map(|piece| piece.target);
    targets
        .clone()
        .enumerate()
        .any(|(i, a)| targets.clone().take(i).any(|b| a.intersection(b).is_some()))
}

/// A part of a rectangle that no seam crosses, and where and how it lands on the grid.
pub(crate) struct Piece {
    pub source: Rect,
    pub target: Rect,
    pub orientation: Orientation,
}

/// The pieces into which the seams cut a rectangle that is no larger than the grid.
pub(crate) fn pieces(topology: Topology, rect: Rect) -> impl Iterator<Item = Piece> + Clone {
    let (right, bottom) = rect.bottom_right().unwrap_or((rect.x, rect.y));
    let copies = spans(topology.x, rect.x, right).flat_map(move |columns| {
        spans(topology.y, rect.y, bottom).map(move |rows| (columns, rows))
    });
    copies.flat_map(move |((left, right), (top, bottom))| {
        let whole = Rect::spanning((left, top), (right, bottom));
        split_where_shifted(topology, whole).filter_map(move |source| {
            let (first, orientation) = topology.resolve_turned((source.x, source.y))?;
            let target = Rect::spanning(first, topology.resolve(source.bottom_right()?)?);
            Some(Piece { source, target, orientation })
        })
    })
}

/// A shifted seam slides a rectangle along the grid's edge, where the other seam can cut it in two.
fn split_where_shifted(topology: Topology, rect: Rect) -> impl Iterator<Item = Rect> + Clone {
    // A shift never comes with a quarter turn, so rows stay rows.
    let room = |axis, at: i64, is_mirrored: bool| match (axis, topology.seams) {
        (Axis::Wrapped(len), Seams::Shifted(..) | Seams::Klein { .. }) => {
            (if is_mirrored { at + 1 } else { len - at }) as u64
        }
        _ => u64::MAX,
    };
    let ((x, y), orientation) = topology.resolve_turned((rect.x, rect.y)).unwrap_or_default();
    let cols = rect.cols.min(room(topology.x, x, orientation == Orientation::MirrorX));
    let rows = rect.rows.min(room(topology.y, y, orientation == Orientation::MirrorY));
    let rest = if cols < rect.cols {
        Some(Rect { x: rect.x + cols as i64, cols: rect.cols - cols, ..rect })
    } else {
        (rows < rect.rows).then(|| Rect { y: rect.y + rows as i64, rows: rect.rows - rows, ..rect })
    };
    core::iter::once(Rect { cols, rows, ..rect }).chain(rest)
}

/// Splits the cells from `first` to `last` into the part before the seam and the part after it, if
/// any. Each part is given by its first and last cell.
fn spans(axis: Axis, first: i64, last: i64) -> impl Iterator<Item = (i64, i64)> + Clone {
    let before_seam = match axis {
        Axis::Wrapped(side) => last.min(first.saturating_add(side - 1 - first.rem_euclid(side))),
        Axis::Unbounded | Axis::Walled(_) => last,
    };
    let after_seam = (before_seam < last).then(|| (before_seam + 1, last));
    core::iter::once((first, before_seam)).chain(after_seam)
}
