//! An automaton as a value: made from an engine, copied, compared and shown.

use alloc::boxed::Box;
use core::fmt;
use core::hash::{Hash, Hasher};

use core::panic::{RefUnwindSafe, UnwindSafe};

use super::Automaton;
use super::engine::GridEngine;
use crate::base::geometry::hash_cells;
use crate::engine::board::Board;
use crate::engine::plane::Plane;

impl Automaton {
    /// The cells as a board, if the grid is bounded both ways. Clone it to take it along.
    ///
    /// A grid that is mostly at rest is not held as a board. Then this makes one, which is kept
    /// until the cells change. It gives `None` if that would exceed the
    /// [board limit](crate::Settings::board_limit), or the memory cannot be had.
    #[cfg(feature = "std")]
    pub fn board(&self) -> Option<&Board> {
        self.engine.board()
    }

    /// The plane that holds the cells, if the grid is [`Grid::Plane`](crate::Grid::Plane).
    pub fn plane(&self) -> Option<&Plane> {
        self.engine.as_plane()
    }
}

/// [`Automaton::try_clone`]: the copy has no history.
///
/// # Panics
/// If there is no memory for it.
impl Clone for Automaton {
    fn clone(&self) -> Self {
        self.try_clone().unwrap_or_else(|error| panic!("cannot clone an automaton: {error}"))
    }
}

/// Automata are equal if their grid, rule, generation and cells are. Their histories, settings and
/// names do not count.
impl PartialEq for Automaton {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|it| (it.grid(), it.rule(), it.generation()));
        ours == theirs
            && match (self.engine.as_board().zip(other.engine.as_board()), self.plane()) {
                (Some((ours, theirs)), _) => ours == theirs,
                (_, Some(plane)) => Some(plane) == other.plane(),
                (None, None) => {
                    self.population() == other.population()
                        && self.live_cells().all(|(x, y)| other.get(x, y))
                }
            }
    }
}

impl Eq for Automaton {}

// An automaton changes only through `&mut self`, so a panic cannot leave a shared one half changed.
// The compiler cannot see that through the boxed engine.
impl UnwindSafe for Automaton {}
impl RefUnwindSafe for Automaton {}

impl Hash for Automaton {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.grid(), self.rule(), self.generation()).hash(state);
        hash_cells(self.population(), self.bounding_box(), self.live_cells(), state);
    }
}

impl From<Board> for Automaton {
    /// The board at generation 0.
    fn from(board: Board) -> Self {
        Self::of(Box::new(GridEngine::of_board(board)))
    }
}

impl From<Plane> for Automaton {
    /// The plane at its generation. A memory limit other than the default holds for a census too.
    fn from(plane: Plane) -> Self {
        let census_limit = match plane.memory_limit() {
            Plane::DEFAULT_MEMORY_LIMIT => usize::MAX,
            bytes => bytes,
        };
        Self { census_limit, ..Self::of(Box::new(plane)) }
    }
}

impl fmt::Display for Automaton {
    /// The picture that a [`Board`] gives. For a grid of more than 2^30 cells, or without end, it is
    /// that of a [`Plane`].
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.engine.fmt(f)
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Automaton")
            .field("grid", &self.grid())
            .field("rule", &self.rule())
            .field("generation", &self.generation())
            .finish_non_exhaustive()
    }
}
