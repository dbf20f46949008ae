//! The resources that an automaton may use.

use super::Automaton;
use crate::base::error::Error;
use crate::engine::board::Board;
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
/// let huge: Pattern = "x = 1, y = 1, rule = B3/S23:T40000,40000\no!".parse()?;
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
    /// The most bytes that a board may take. A file of a few bytes can name any grid. At first
    /// there is no limit.
    pub board_limit: usize,
    /// The threads that step a board: 1 at first, and 0 means one for each core. More than one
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
        self.admit(pattern.grid())?;
        let mut automaton = Automaton::open(pattern, self.memory_limit)?;
        self.apply_to(&mut automaton).map(|()| automaton)
    }

    /// Checks that a grid's board would be within the board limit.
    pub fn admit(&self, grid: Grid) -> Result<(), Error> {
        let Some((cols, rows)) = grid.size() else { return Ok(()) };
        match Board::memory_on(grid)? {
            needed if needed <= self.board_limit => Ok(()),
            needed => Err(Error::BoardLimit { cols, rows, needed, bytes: self.board_limit }),
        }
    }

    /// Gives an automaton the history budget, the limits and the threads.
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
        if let Some(bytes) = self.census_limit {
            automaton.set_census_limit(bytes);
        }
        Ok(())
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            history_budget: Automaton::DEFAULT_HISTORY_BUDGET,
            memory_limit: None,
            census_limit: None,
            board_limit: usize::MAX,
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
        for (text, is_plane) in [("o!", true), ("x = 1, y = 1, rule = B3/S23:T8,8\no!", false)] {
            let pattern: Pattern = text.parse().unwrap();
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
