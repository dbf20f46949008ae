//! A grid's place in a file. Files count from the middle of each side that has an end, and the API
//! from its start.

use super::Pattern;
use super::cells::{self, Cells};
use crate::base::error::{Error, Warning, WarningKind};
use crate::base::geometry::Rect;
use crate::model::grid::Grid;

/// Where the cells of a pattern on the plane go when it gets a bounded grid.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Anchor {
    /// The middle of the pattern's extent, or else (0, 0), is the grid's middle.
    #[default]
    Middle,
    /// The same, for a file that gave its cells no coordinates, so that they were centred.
    Picture,
    /// The same, for a list with no negative coordinate, which may have counted from the top left.
    MaybeTopLeft,
    /// Cells keep their coordinates.
    TopLeft,
}

/// The grid's top left in file coordinates. Along an infinite side that is 0.
pub fn corner(grid: Grid) -> (i64, i64) {
    let side = |len: Option<usize>| len.unwrap_or(0) as u64;
    let centred = cells::centred(side(grid.cols()), side(grid.rows()));
    (centred.x, centred.y)
}

/// All of each side that has an end, and `bounds` along the others.
pub fn around(grid: Grid, bounds: Rect) -> Rect {
    let (left, top) = corner(grid);
    let (x, cols) = grid.cols().map_or((bounds.x, bounds.cols), |cols| (left, cols as u64));
    let (y, rows) = grid.rows().map_or((bounds.y, bounds.rows), |rows| (top, rows as u64));
    Rect { x, y, cols, rows }
}

/// Whether no side of the grid is shorter than these.
pub fn has_room(grid: Grid, (cols, rows): (u64, u64)) -> bool {
    let within = |needed: u64, len: Option<usize>| len.is_none_or(|len| needed <= len as u64);
    within(cols, grid.cols()) && within(rows, grid.rows())
}

/// Centres the cells between whatever edges the grid has.
pub fn centre(cells: &mut Cells, grid: Grid) -> Result<(), Error> {
    let Some(bounds) = cells.bounding_box() else { return Ok(()) };
    let centred = cells::centred(bounds.cols, bounds.rows);
    let x = if grid.cols().is_some() { centred.x } else { bounds.x };
    let y = if grid.rows().is_some() { centred.y } else { bounds.y };
    cells.move_to(x.into(), y.into())
}

/// Takes cells from the API's coordinates to a file's.
pub fn enter(mut cells: Cells, grid: Grid) -> Result<Cells, Error> {
    let (left, top) = corner(grid);
    cells.move_by(left.into(), top.into()).map(|()| cells)
}

impl Pattern {
    /// Does the work of [`Pattern::set_grid`] for cells that mean the same on both grids.
    pub(super) fn move_onto(&mut self, grid: Grid) -> Result<bool, Error> {
        self.lies_on(grid)?;
        let (before, (dx, dy)) = (self.bounding_box(), self.shift_onto(grid));
        let shifted =
            |it: Rect| Some(Rect { x: it.x.checked_add(dx)?, y: it.y.checked_add(dy)?, ..it });
        let fits =
            |bounds| shifted(bounds).is_some_and(|it| has_room(grid, cells::size_around(it)));
        let must_centre = !self.cells.bounding_box().is_none_or(fits);
        if must_centre {
            centre(&mut self.cells, grid)?;
            let cause = "the pattern lay partly outside the grid, so it was centred";
            self.warn(Warning::new(WarningKind::Moved, cause));
        } else {
            self.cells.move_by(dx.into(), dy.into())?;
        }
        let old = core::mem::replace(&mut self.grid, grid);
        self.warn_of_background(old);
        let was_plane = old == Grid::Plane;
        if was_plane && grid == Grid::Plane {
            return Ok(false);
        }
        self.extent = None;
        if core::mem::take(&mut self.anchor) == Anchor::MaybeTopLeft
            && let Some((from, to)) = before.zip(self.bounding_box())
            && was_plane
            && from != to
        {
            let cause = format_args!(
                "coordinates count from the middle of the grid, so the file's ({}, {}) lands at ({}, {})",
                from.x, from.y, to.x, to.y
            );
            let warning = Warning::new(WarningKind::Assumed, cause);
            self.warn(warning.or("to count from the top left", "origin", "top-left"));
        }
        Ok(must_centre)
    }

    /// How the anchor moves the cells in file coordinates, on their way from the plane to `grid`.
    fn shift_onto(&self, grid: Grid) -> (i64, i64) {
        match (&self.anchor, self.extent) {
            _ if self.grid != Grid::Plane => (0, 0),
            (Anchor::TopLeft, _) => corner(grid),
            (_, Some(extent)) => {
                let centred = cells::centred(extent.cols, extent.rows);
                let dx = grid.cols().map_or(0, |_| centred.x.saturating_sub(extent.x));
                (dx, grid.rows().map_or(0, |_| centred.y.saturating_sub(extent.y)))
            }
            (_, None) => (0, 0),
        }
    }

    /// Moves the cells and the extent of a pattern on the plane.
    pub(crate) fn move_on_plane(&mut self, dx: i128, dy: i128) -> Result<(), Error> {
        self.cells.move_by(dx, dy)?;
        self.extent = self.extent.and_then(|it| {
            let x = cells::start_of_span(i128::from(it.x) + dx, it.cols).ok()?;
            let y = cells::start_of_span(i128::from(it.y) + dy, it.rows).ok()?;
            Some(Rect { x, y, ..it })
        });
        Ok(())
    }

    /// Whether every cell is on `grid` as it lies; an error if no move would put it there.
    pub(crate) fn lies_on(&self, grid: Grid) -> Result<bool, Error> {
        if let Some(Rect { cols, rows, .. }) = grid.rect()
            && (cols.min(rows) == 0 || cols.max(rows) > i64::MAX as u64)
        {
            return Err(Error::Size { cols, rows });
        }
        let Some(bounds) = self.cells.bounding_box() else { return Ok(true) };
        if !has_room(grid, (bounds.cols, bounds.rows)) {
            return Err(Error::DoesNotFit { cols: bounds.cols, rows: bounds.rows });
        }
        Ok(has_room(grid, cells::size_around(bounds)))
    }

    /// What to add to file coordinates to get the API's.
    pub(crate) fn offset(&self) -> (i64, i64) {
        let (left, top) = corner(self.grid);
        (-left, -top)
    }
}
