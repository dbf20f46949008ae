//! Identifying a pattern on any grid. A board always ends in a cycle, so that is its whole story.

use core::ops::ControlFlow;

use super::{Automaton, keep_going};
use crate::analysis::identify::{self, Identification};
use crate::base::error::Error;
use crate::engine::board::Board;
use crate::engine::plane::Plane;
use crate::model::grid::topology::Topology;
use crate::pattern::Pattern;

/// The copies of a board that a search for its cycle holds at most.
const MAX_BOARD_COPIES: usize = 6;
/// A torus with more cells is not examined for being a spaceship.
const MAX_FORMATION_CELLS: u128 = 1 << 12;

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
    /// Those of a [census](Automaton::census), within [`Plane::DEFAULT_MEMORY_LIMIT`]. On an infinite
    /// grid also [`Error::CoordinateOverflow`], if the cells or the grid's width span over 2^61.
    pub fn identify(&self, limit: u64) -> Result<Identification, Error> {
        self.identify_with(limit, Plane::DEFAULT_MEMORY_LIMIT, keep_going)
    }

    /// Like [`identify`](Self::identify), within `memory_limit` bytes. `progress` is told now and
    /// then how many generations are done. Stopping it gives [`Error::Cancelled`].
    pub fn identify_with(
        &self,
        limit: u64,
        memory_limit: usize,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Identification, Error> {
        if self.grid().size().is_none() {
            return identify::of_unbounded(self, limit, memory_limit, &mut progress);
        }
        if Board::memory_on(self.grid())?.saturating_mul(MAX_BOARD_COPIES) > memory_limit {
            return Err(Error::MemoryLimit { bytes: memory_limit });
        }
        let mut automaton = Automaton::from_pattern(self)?;
        automaton.set_memory_limit(memory_limit);
        automaton.identify_board(limit, &mut progress)
    }
}

impl Automaton {
    /// [`Pattern::identify`] for the present state, within the memory limit. It leaves the automaton
    /// and its history as they are.
    pub fn identify(&self, limit: u64) -> Result<Identification, Error> {
        self.identify_with(limit, keep_going)
    }

    /// Like [`identify`](Self::identify). Stopping it gives [`Error::Cancelled`].
    pub fn identify_with(
        &self,
        limit: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Identification, Error> {
        match self.grid().size() {
            None => self.engine.to_pattern()?.identify_with(limit, self.census_limit, progress),
            Some(_) => self.try_clone()?.identify_board(limit, &mut progress),
        }
    }

    fn identify_board(
        mut self,
        limit: u64,
        progress: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Identification, Error> {
        self.set_history_budget(0);
        let (start, rule) = (self.generation(), self.rule());
        let limit = limit.min(u64::MAX - start);

        // Spaceships repeat in place only after going round the torus, which may take too long.
        if Topology::of(self.grid()).is_torus() && self.population() <= MAX_FORMATION_CELLS {
            let census = self.census_with(|| progress(0))?;
            if let Some(formation) = Identification::of_formation(start, census, rule) {
                return Ok(formation);
            }
        }
        let cycle = self.find_cycle_with(limit, &mut *progress)?;
        let Some(cycle) = cycle else { return Ok(Identification::unknown(start + limit)) };
        let done = cycle.start() - start + cycle.period();
        self.advance_with(cycle.start() - start, |_| progress(done))?;
        if self.generation() < cycle.start() {
            return Err(Error::Cancelled);
        }
        let census = self.census_with(|| progress(done))?;
        Ok(Identification::of_cycle(start, (cycle.start(), cycle.period()), census, rule))
    }
}
