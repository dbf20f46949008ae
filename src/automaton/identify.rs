//! Identifying a pattern on any grid.
//!
//! On an infinite grid the analysis layer does the work. A board has finitely many states and so
//! always ends in a cycle, which an automaton finds.

use core::ops::ControlFlow;

use super::{Automaton, never_stop};
use crate::analysis::census;
use crate::analysis::identify::{self, Identification};
use crate::base::error::Error;
use crate::base::progress::Progress;
use crate::model::grid::topology::Topology;
use crate::pattern::Pattern;

/// The cells of a large grid, and the copies of them that a search for their cycle holds.
const MAX_COPIES: usize = 6;
/// A torus with more live cells is not checked for holding only spaceships of one velocity. The
/// limit is low because the check takes a census.
const MAX_FORMATION_CELLS: u128 = 1 << 12;
/// A torus of more cells is checked for that before its cycle is looked for, and not after.
const SMALL_AREA: usize = 1 << 20;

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
    let automaton = Automaton::open(pattern, None, memory_limit / MAX_COPIES);
    automaton.and_then(|it| it.identify_board(limit, progress)).map_err(|error| match error {
        Error::BoardLimit { .. } | Error::MemoryLimit { .. } => {
            Error::MemoryLimit { bytes: memory_limit }
        }
        other => other,
    })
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
        let may_be_formation =
            Topology::of(self.grid()).is_torus() && self.population() <= MAX_FORMATION_CELLS;
        let is_small = self.grid().size().is_some_and(|(cols, rows)| cols <= SMALL_AREA / rows);

        // A spaceship is back in its place only after it has gone round the torus, which may take
        // far longer than the limit. So a census looks for spaceships. On a small torus that costs
        // more than the search for a cycle, which most often shows that it is not needed.
        let mut original = None;
        if may_be_formation && is_small {
            original = Some(self.try_clone()?);
        } else if may_be_formation && let Some(formation) = self.as_formation(0, progress)? {
            return Ok(formation);
        }
        let cycle = self.run_until_stable_with(limit, &mut *progress)?;
        let done = self.generation() - start;
        if let Some(original) = original
            && cycle.is_none_or(|cycle| cycle.start() == start)
            && let Some(formation) = original.as_formation(done, progress)?
        {
            return Ok(formation);
        }
        let Some(cycle) = cycle else { return Ok(Identification::unknown(start + limit)) };
        // The first repeat has the cells of the cycle's start.
        let (cells, keep_going) = (&mut self.live_cells(), &mut || progress(done));
        let (world, period) = ((self.grid(), rule), cycle.period());
        let quick = census::of_short_cycle(cells, world, period, self.census_limit, keep_going)?;
        let census = quick.map_or_else(|| self.census_with(keep_going), Ok)?;
        Identification::of_cycle(start, (cycle.start(), period), census, rule)
    }

    /// The answer if the cells are spaceships of one velocity. `progress` is told `done`.
    fn as_formation(
        &self,
        done: u64,
        progress: Progress<'_>,
    ) -> Result<Option<Identification>, Error> {
        let census = self.census_with(|| progress(done))?;
        Identification::of_formation(self.generation(), census, self.rule())
    }
}
