//! Where the cells of a pasted pattern land.

use crate::error::Error;
use crate::geometry::{Orientation, Point, Rect};
use crate::grid::Grid;
use crate::grid::topology::Topology;
use crate::pattern::Pattern;

/// A pattern that is turned and moved so that each of its cells lands on a grid, and no two of them
/// on the same cell.
pub(super) struct Placement<'a> {
    pub pattern: &'a Pattern,
    pub orientation: Orientation,
    /// Where the top left of `turned` goes.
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
}

/// The cell of the grid that a rectangle's top left lands on, if all of it lands on different cells.
pub(super) fn corner_on(grid: Grid, rect: Rect) -> Result<Point, Error> {
    let (Rect { cols, rows, .. }, topology) = (rect, Topology::of(grid));
    if !topology.x.has_room(cols) || !topology.y.has_room(rows) {
        return Err(Error::DoesNotFit { cols, rows });
    }
    let resolve = |(x, y): Point| topology.resolve((x, y)).ok_or(Error::OutOfBounds { x, y });
    let (x, y) = resolve((rect.x, rect.y))?;
    resolve(Rect { x, y, cols, rows }.bottom_right().ok_or(Error::CoordinateOverflow)?)?;
    Ok((x, y))
}
