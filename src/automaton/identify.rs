//! Identifying a pattern on any grid.
//!
//! On an infinite grid the analysis layer does the work. A board has finitely many states and so
//! always ends in a cycle, which an automaton finds.

use core::ops::ControlFlow;

use super::{Automaton, never_stop};
use crate::analysis::identify::{self, Identification};
use crate::base::error::Error;
use crate::base::progress::Progress;
use crate::engine::board::Board;
use crate::model::grid::topology::Topology;
use crate::pattern::Pattern;

/// The copies of a board that a search for its cycle holds at most.
const MAX_BOARD_COPIES: usize = 6;
/// A torus with more live cells is not checked for holding only spaceships of one velocity. The
/// limit is low because every torus within it pays for a census before its cycle is looked for.
const MAX_FORMATION_CELLS: u128 = 1 << 12;

/// See [`Pattern::identify_with`].
pub(super) fn of_pattern(
    pattern: &Pattern,
    limit: u64,
    memory_limit: usize,
    progress: Progress<'_>,
) -> Result<Identification, Error> {
    if pattern.grid().size().is_none() {
        return identify::of_unbounded(pattern, limit, memory_limit, progress);
    }
    if Board::memory_on(pattern.grid())?.saturating_mul(MAX_BOARD_COPIES) > memory_limit {
        return Err(Error::MemoryLimit { bytes: memory_limit });
    }
    let mut automaton = Automaton::from_pattern(pattern)?;
    automaton.set_memory_limit(memory_limit);
    automaton.identify_board(limit, progress)
}

impl Automaton {
    /// [`Pattern::identify`] for the present state, within the memory limit. It leaves the automaton
    /// and its history as they are.
    pub fn identify(&self, limit: u64) -> Result<Identification, Error> {
        self.identify_with(limit, never_stop)
    }

    /// Like [`identify`](Self::identify). Stopping it gives [`Error::Cancelled`].
    pub fn identify_with(
        &self,
        limit: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Identification, Error> {
        match self.grid().size() {
            None => of_pattern(&self.engine.to_pattern()?, limit, self.census_limit, &mut progress),
            Some(_) => self.try_clone()?.identify_board(limit, &mut progress),
        }
    }

    fn identify_board(
        mut self,
        limit: u64,
        progress: Progress<'_>,
    ) -> Result<Identification, Error> {
        self.set_history_budget(0);
        let (start, rule) = (self.generation(), self.rule());
        let limit = limit.min(u64::MAX - start);

        // A spaceship is back in its place only after it has gone round the torus, which may take
        // far longer than the limit. So a census looks for spaceships first.
        if Topology::of(self.grid()).is_torus() && self.population() <= MAX_FORMATION_CELLS {
            let census = self.census_with(|| progress(0))?;
            if let Some(formation) = Identification::of_formation(start, census, rule)? {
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
        Identification::of_cycle(start, (cycle.start(), cycle.period()), census, rule)
    }
}
