//! The resources that an automaton may use.

use super::Automaton;
use crate::base::error::Error;
use crate::engine::adaptive::check_board;
use crate::engine::plane::Plane;
use crate::model::grid::Grid;
use crate::pattern::Pattern;

/// The resources that an [`Automaton`] may use, for a program that opens one pattern after another
/// or does not trust its files.
///
/// ```
/// use life::{Error, Pattern, Settings};
///
/// let mut settings = Settings::default();
/// settings.board_limit = 1 << 20;
/// let huge: Pattern = "x = 1, y = 1, rule = B03/S23:T40000,40000\no!".parse()?;
/// assert!(matches!(settings.open(&huge), Err(Error::BoardLimit { .. })));
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Settings {
    /// See [`Automaton::set_history_budget`].
    pub history_budget: usize,
    /// See [`Automaton::set_memory_limit`]. It also applies while the plane is built. If it is
    /// `None`, as at first, the plane has its default limit and a census has none.
    pub memory_limit: Option<usize>,
    /// See [`Automaton::set_census_limit`]. If it is not set, the plane's census has the memory limit.
    pub census_limit: Option<usize>,
    /// The most bytes that the cells of a bounded grid may take. At first it is
    /// [`Plane::DEFAULT_MEMORY_LIMIT`]. A grid of any size fits while little lives on it, but a random
    /// fill and a rule with B0 need a bit for every cell.
    pub board_limit: usize,
    /// The threads that step the cells: 1 at first, and 0 means one for each core. More than one
    /// needs the `rayon` feature.
    pub threads: usize,
}

impl Settings {
    /// The pattern on its own grid, with its rule and generation, under these settings.
    ///
    /// # Errors
    /// [`Error::BoardLimit`], before any memory is taken; [`Error::Threads`]; and those of
    /// [`Automaton::from_pattern`].
    pub fn open(&self, pattern: &Pattern) -> Result<Automaton, Error> {
        let mut automaton = Automaton::open(pattern, self.memory_limit, self.board_limit)?;
        self.apply_to(&mut automaton).map(|()| automaton)
    }

    /// Checks that the whole area of a grid, as a [`Board`](crate::Board), would be within the board
    /// limit. Call it before work of your own that goes by the area.
    ///
    /// # Errors
    /// [`Error::BoardLimit`], and [`Error::Size`] if no board can have that size.
    pub fn admit(&self, grid: Grid) -> Result<(), Error> {
        check_board(grid, self.board_limit)
    }

    /// Gives an automaton the history budget, the limits and the threads. Its board limit is only ever
    /// raised, so that a limit meant for untrusted files does not bind a board that is open already.
    ///
    /// # Errors
    /// [`Error::Threads`], and then nothing has changed.
    pub fn apply_to(&self, automaton: &mut Automaton) -> Result<(), Error> {
        #[cfg(feature = "rayon")]
        automaton.set_threads(self.threads)?;
        if !cfg!(feature = "rayon") && self.threads != 1 {
            return Err(Error::Threads);
        }
        automaton.set_history_budget(self.history_budget);
        automaton.limit_memory(self.memory_limit);
        automaton.raise_board_limit(self.board_limit);
        if let Some(bytes) = self.census_limit {
            automaton.set_census_limit(bytes);
        }
        Ok(())
    }
}

impl Automaton {
    /// The most bytes that the cells may take, if the grid is bounded: see [`Settings::board_limit`].
    pub fn board_limit(&self) -> usize {
        self.board_limit
    }

    /// Changes the [board limit](Self::board_limit). Cells that exceed it already are kept.
    pub fn set_board_limit(&mut self, bytes: usize) {
        self.board_limit = bytes;
        self.engine.set_board_limit(bytes);
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            history_budget: Automaton::DEFAULT_HISTORY_BUDGET,
            memory_limit: None,
            census_limit: None,
            board_limit: Plane::DEFAULT_MEMORY_LIMIT,
            threads: 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// This looks at a private field, because showing it from outside would take a census of over 2
    /// GiB.
    #[test]
    fn a_census_has_no_limit_until_one_is_set() {
        const NONE: usize = usize::MAX;
        for grid in [Grid::Plane, Grid::of_kind("torus", 8, 8).unwrap()] {
            let (pattern, is_plane) = (Pattern { grid, ..Pattern::default() }, grid == Grid::Plane);
            let limit = |memory_limit, census_limit| {
                let automaton =
                    Settings { memory_limit, census_limit, ..Settings::default() }.open(&pattern);
                automaton.unwrap().try_clone().unwrap().census_limit
            };
            assert_eq!(Automaton::from_pattern(&pattern).unwrap().census_limit, NONE);
            assert_eq!(limit(None, None), NONE);
            // The memory limit does not apply to a board, and so not to its census either.
            assert_eq!(limit(Some(1 << 20), None), if is_plane { 1 << 20 } else { NONE });
            assert_eq!(limit(Some(1 << 20), Some(1 << 10)), 1 << 10);
        }
    }
}
