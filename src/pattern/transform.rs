//! Turning, moving, cropping and combining patterns. An operation that fails changes nothing.

mod placement;

use alloc::boxed::Box;

#[cfg(feature = "std")]
pub(crate) use placement::{Piece, pieces};
pub(crate) use placement::{Placement, corner_on};

use super::cells::{self, Cells};
use super::raster::Raster;
use super::run_list::RunList;
use super::{Pattern, frame, limits};
use crate::base::abandon::NEVER;
use crate::base::error::Error;
use crate::base::fallible::{push, with_capacity};
use crate::base::geometry::{Orientation, Rect, Run, SetOperation};
use crate::engine::plane::Plane;
use crate::model::grid::Grid;

impl Pattern {
    /// Rotates or mirrors the pattern. A bounded grid turns with it, and so does a
    /// [size of its own](Self::own_size); otherwise its bounding box keeps its top left. The rule
    /// stays as it is.
    ///
    /// ```
    /// use life::{Orientation, Pattern};
    ///
    /// let mut pattern = Pattern::from_cells([(5, 5), (6, 5), (7, 5), (7, 6)])?;
    /// pattern.turn(Orientation::Rotate90)?;
    /// assert_eq!(pattern, Pattern::from_cells([(6, 5), (6, 6), (6, 7), (5, 7)])?);
    /// # Ok::<(), life::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::DoesNotFit`] across a tube or a strip; [`Error::Argument`] for a turn that no sphere
    /// or shifted Klein bottle can follow; [`Error::CoordinateOverflow`]; and a lack of memory.
    pub fn turn(&mut self, orientation: Orientation) -> Result<(), Error> {
        let extent = self.extent.filter(|_| self.grid == Grid::Plane);
        let bounds = self.cells.bounding_box();
        let whole = frame::around(self.grid, extent.or(bounds).unwrap_or(cells::centred(1, 1)));
        let turn = |rect| orientation.apply_to_rect(rect).ok_or(Error::CoordinateOverflow);
        let turned = turn(whole)?;
        let grid = match self.grid.size() {
            Some(_) => self.grid.turned(orientation)?,
            None if frame::has_room(self.grid, (turned.cols, turned.rows)) => self.grid,
            // A tube or a strip cannot turn with its cells, so they must fit across it as it is.
            None => return Err(Error::DoesNotFit { cols: turned.cols, rows: turned.rows }),
        };
        let is_centred = extent.is_some() && whole == cells::centred(whole.cols, whole.rows);
        let kept = if is_centred {
            cells::centred(turned.cols, turned.rows)
        } else {
            Rect { x: whole.x, y: whole.y, ..turned }
        };
        let target = frame::around(grid, kept);
        if let Some(bounds) = bounds.map(turn).transpose()? {
            let x = i128::from(target.x) + i128::from(bounds.x) - i128::from(turned.x);
            let y = i128::from(target.y) + i128::from(bounds.y) - i128::from(turned.y);
            self.cells = self.cells.turned(orientation, x, y)?;
        }
        (self.grid, self.extent) = (grid, extent.map(|_| target));
        Ok(())
    }

    /// Moves every cell right by `dx` and down by `dy`. On a grid with edges this is a
    /// [paste](Self::paste) of the pattern in its new place, so cells wrap where the grid does.
    ///
    /// # Errors
    /// Those of [`paste`](Self::paste).
    pub fn translate(&mut self, dx: i64, dy: i64) -> Result<(), Error> {
        if self.grid == Grid::Plane {
            return self.move_on_plane(dx.into(), dy.into());
        }
        let Some(bounds) = self.bounding_box() else { return Ok(()) };
        let corner = bounds.x.checked_add(dx).zip(bounds.y.checked_add(dy));
        let corner = corner.ok_or(Error::CoordinateOverflow)?;
        if let Some(placement) = Placement::new(self, Orientation::Identity, corner, self.grid)? {
            self.cells = cells_on(self.grid, &placement)?;
        }
        Ok(())
    }

    /// Keeps only the cells within `rect`. On the plane they keep their coordinates. A bounded
    /// grid shrinks to the part of it that `rect` covers.
    ///
    /// # Errors
    /// [`Error::OutOfBounds`] if `rect` misses the grid; [`Error::Argument`] if a sphere would not
    /// be square; and a lack of memory.
    pub fn crop(&mut self, rect: Rect) -> Result<(), Error> {
        let outside = Error::OutOfBounds { x: rect.x, y: rect.y };
        let rect = rect.intersection(self.grid.extent()).ok_or(outside)?;
        let grid = self.grid.with_size(rect.cols as usize, rect.rows as usize)?;
        let (left, top) = frame::corner(self.grid);
        let rect = Rect { x: rect.x + left, y: rect.y + top, ..rect };
        let (mut cells, target) = (self.cells.cropped(rect)?, frame::around(grid, rect));
        cells.move_by(
            i128::from(target.x) - i128::from(rect.x),
            i128::from(target.y) - i128::from(rect.y),
        )?;
        (self.cells, self.grid) = (cells, grid);
        self.extent = self.extent.and_then(|extent| extent.intersection(rect));
        Ok(())
    }

    /// The cells within `rect`, with their coordinates, rule and generation, on the plane.
    #[cfg(feature = "std")]
    pub(crate) fn part(&self, rect: Rect) -> Result<Self, Error> {
        let mut part = Self { rule: self.rule, generation: self.generation, ..Self::default() };
        if let Some(rect) = rect.intersection(self.grid.extent()) {
            let (left, top) = frame::corner(self.grid);
            part.cells = self.cells.cropped(Rect { x: rect.x + left, y: rect.y + top, ..rect })?;
            part.cells.move_by(-i128::from(left), -i128::from(top))?;
        }
        Ok(part)
    }

    /// Adds the live cells of `other`, turned, with the top left of their bounding box at (`x`,
    /// `y`). They wrap where the grid does. Nothing else is taken from `other`, not even its rule.
    ///
    /// ```
    /// use life::{Orientation, Pattern};
    ///
    /// let mut both = Pattern::builtin("glider").unwrap();
    /// both.paste(&both.clone(), 20, 20, Orientation::Rotate180)?;
    /// assert_eq!(both.population(), 10);
    /// # Ok::<(), life::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::DoesNotFit`] if it is wider or taller than the grid; [`Error::OutOfBounds`] if it would
    /// cross a dead edge; [`Error::Argument`] if its bounding box would overlap itself around a corner
    /// of a sphere or a cross-surface; [`Error::CoordinateOverflow`]; [`Error::TooManyCells`] if a vast
    /// pattern would wrap; and a lack of memory.
    pub fn paste(
        &mut self,
        other: &Self,
        x: i64,
        y: i64,
        orientation: Orientation,
    ) -> Result<(), Error> {
        let Some(placement) = Placement::new(other, orientation, (x, y), self.grid)? else {
            return Ok(());
        };
        self.cells = self.cells.union(&cells_on(self.grid, &placement)?)?;
        self.extent = self.extent.zip(self.cells.bounding_box()).map(|(it, cells)| it.union(cells));
        Ok(())
    }

    /// Kills the cells that a [paste](Self::paste) with the same arguments would land on.
    ///
    /// # Errors
    /// Those of [`paste`](Self::paste).
    pub fn subtract(
        &mut self,
        other: &Self,
        x: i64,
        y: i64,
        orientation: Orientation,
    ) -> Result<(), Error> {
        if let Some(placement) = Placement::new(other, orientation, (x, y), self.grid)? {
            let landed = cells_on(self.grid, &placement)?;
            self.cells = self.cells.combined(&landed, SetOperation::Difference)?;
        }
        Ok(())
    }
}

/// The cells that a placement brings to life, in the coordinates that a pattern on `grid` stores.
fn cells_on(grid: Grid, placement: &Placement<'_>) -> Result<Cells, Error> {
    let (source, bounds) = (&placement.pattern.cells, placement.bounds());
    let (left, top) = frame::corner(grid);
    if grid == Grid::Plane || grid.extent().covers(bounds) {
        // Nothing wraps, so the cells move as a whole, however many they are.
        let (x, y) =
            (i128::from(bounds.x) + i128::from(left), i128::from(bounds.y) + i128::from(top));
        return source.turned(placement.orientation, x, y);
    }
    // Along a tube, the cells must stay within the range of coordinates.
    cells::start_of_span(bounds.x.into(), bounds.cols)?;
    cells::start_of_span(bounds.y.into(), bounds.rows)?;
    let whole = frame::around(grid, bounds);
    let is_dense = Raster::suits(whole, source.population());
    let limit = match source {
        Cells::Raster(_) if is_dense => u64::MAX,
        _ if is_dense => limits::MAX_LISTED_CELLS as u64,
        _ => limits::MAX_UNORDERED_RUNS as u64,
    };
    if source.population() > limit.into() {
        return Err(Error::TooManyCells { limit });
    }
    if is_dense && let Some(pieces) = placement.rasters() {
        let on_grid = Rect { x: whole.x - left, y: whole.y - top, ..whole };
        let raster = Raster::from_tiles(on_grid, &mut pieces.iter().flat_map(Raster::tiles))?;
        return frame::enter(Cells::Raster(raster), grid);
    }
    let cells = placement.cells().map(|(x, y)| (x + left, y + top));
    if is_dense {
        return Raster::from_cells(whole, cells).map(Cells::Raster);
    }
    let mut runs = with_capacity(source.population() as usize)?;
    for (x, y) in cells {
        push(&mut runs, Run { x, y, len: 1 })?;
    }
    RunList::from_unordered(runs).map(Cells::List)
}

impl Cells {
    /// A copy that is turned, with the top left of its bounding box at (`x`, `y`).
    fn turned(&self, orientation: Orientation, x: i128, y: i128) -> Result<Self, Error> {
        let Some(bounds) = self.bounding_box() else { return Ok(Self::default()) };
        let turned = orientation.apply_to_rect(bounds).ok_or(Error::CoordinateOverflow)?;
        let (x, y) = (cells::start_of_span(x, turned.cols)?, cells::start_of_span(y, turned.rows)?);
        let mut cells = match self {
            _ if orientation == Orientation::Identity => self.try_clone()?,
            Self::Raster(raster) if Raster::suits(turned, self.population()) => {
                Self::Raster(raster.part(bounds, orientation, (x, y))?)
            }
            // A tree turns even a run of 2^40 cells at once, without listing them.
            _ => {
                let mut plane = Plane::new();
                plane.paste_plane(&*self.as_plane()?, orientation, x, y)?;
                return Ok(Self::Tree(Box::new(plane)));
            }
        };
        cells.move_to(x.into(), y.into()).map(|()| cells)
    }

    fn union(&self, other: &Self) -> Result<Self, Error> {
        let Some(bounds) = other.bounding_box() else { return self.try_clone() };
        let both = self.bounding_box().map_or(bounds, |ours| ours.union(bounds));
        // Dense cells stay a raster, unless the added ones are so many that listing them would be
        // slow.
        if matches!(self, Self::Raster(_))
            && Raster::suits(both, self.population())
            && other.population() <= self.population()
        {
            return Raster::from_cells(both, self.live_cells().chain(other.live_cells()))
                .map(Self::Raster);
        }
        self.combined(other, SetOperation::Union)
    }

    fn combined(&self, other: &Self, operation: SetOperation) -> Result<Self, Error> {
        let mut plane = self.to_plane(Plane::DEFAULT_MEMORY_LIMIT)?;
        plane.combine(&*other.as_plane()?, operation, NEVER)?;
        Ok(Self::Tree(Box::new(plane)))
    }
}
