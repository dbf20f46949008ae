//! The public methods that this layer adds to the types of lower layers.
//!
//! They are all in this file because a method call needs no import, which would otherwise hide that
//! its caller depends on this layer.

use crate::pattern::transform::Placement;
use core::ops::ControlFlow;

use super::{identify, never_stop};
use crate::analysis::identify::Identification;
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
            .map_or(Ok(()), |it| it.paste_on_board(self))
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
            .map_or(Ok(()), |it| it.paste_on_plane(self))
    }
}

impl Pattern {
    /// Finds out what the pattern is, by following it for at most `limit` generations.
    /// [`Identification::DEFAULT_LIMIT`] suits most patterns.
    ///
    /// ```
    /// use life::{Identification, Pattern, PatternKind};
    ///
    /// let found = "b2o$2o$bo!".parse::<Pattern>()?.identify(Identification::DEFAULT_LIMIT)?;
    /// assert_eq!((found.kind(), found.lifespan()), (PatternKind::Settles, Some(1103)));
    /// # Ok::<(), life::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of a [census](super::Automaton::census), within [`Plane::DEFAULT_MEMORY_LIMIT`]. On an
    /// infinite grid also [`Error::CoordinateOverflow`], if the cells or the grid's width span over 2^61.
    pub fn identify(&self, limit: u64) -> Result<Identification, Error> {
        identify::of_pattern(self, limit, Plane::DEFAULT_MEMORY_LIMIT, &mut never_stop)
    }

    /// Like [`identify`](Self::identify), within `memory_limit` bytes. `progress` is told now and
    /// then how many generations are done. Stopping it gives [`Error::Cancelled`].
    pub fn identify_with(
        &self,
        limit: u64,
        memory_limit: usize,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Identification, Error> {
        identify::of_pattern(self, limit, memory_limit, &mut progress)
    }
}
