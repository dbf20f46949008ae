//! Pasting on a bare board or plane, by the rules that an automaton follows.

use super::placement::Placement;
use crate::base::error::Error;
use crate::base::geometry::Orientation;
use crate::engine::board::Board;
use crate::engine::plane::Plane;
use crate::model::grid::Grid;
use crate::pattern::Pattern;

impl Board {
    /// Brings a pattern's live cells to life, turned, with the top left of their bounding box at
    /// (`x`, `y`). They wrap where the grid does.
    ///
    /// ```
    /// use life::{Board, Orientation, Pattern};
    ///
    /// let mut board = Board::new(4, 3)?;
    /// board.paste(&"3o!".parse::<Pattern>()?, 3, 1, Orientation::Identity)?;
    /// assert_eq!(board.to_string(), "....\nOO.O\n....\n");
    /// # Ok::<(), life::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::DoesNotFit`], [`Error::OutOfBounds`] beyond a dead edge, and [`Error::Argument`] if the
    /// box would overlap itself around a corner of a sphere or a cross-surface. Nothing has changed then.
    pub fn paste(
        &mut self,
        pattern: &Pattern,
        x: i64,
        y: i64,
        orientation: Orientation,
    ) -> Result<(), Error> {
        Placement::new(pattern, orientation, (x, y), self.grid())?
            .map_or(Ok(()), |it| it.on_board(self))
    }
}

impl Plane {
    /// Like [`Board::paste`].
    ///
    /// # Errors
    /// [`Error::CoordinateOverflow`], [`Error::MemoryLimit`] and [`Error::OutOfMemory`]. Nothing has
    /// changed then.
    pub fn paste(
        &mut self,
        pattern: &Pattern,
        x: i64,
        y: i64,
        orientation: Orientation,
    ) -> Result<(), Error> {
        Placement::new(pattern, orientation, (x, y), Grid::Plane)?
            .map_or(Ok(()), |it| it.on_plane(self))
    }
}

impl Placement<'_> {
    pub fn on_board(&self, board: &mut Board) -> Result<(), Error> {
        self.cells().try_for_each(|(x, y)| board.set(x as usize, y as usize, true))
    }

    pub fn on_plane(&self, plane: &mut Plane) -> Result<(), Error> {
        let (cells, (x, y)) = (self.pattern.cells_as_plane(plane.memory_limit())?, self.corner);
        plane.paste_plane(&cells, self.orientation, x, y)
    }
}
