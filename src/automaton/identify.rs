//! Identifying a pattern on any grid.
//!
//! On an infinite grid the analysis layer does the work. A board has finitely many states and so
//! always ends in a cycle, which an automaton finds.

use core::ops::ControlFlow;

use super::engine::cancel_on_break;
use super::{Automaton, never_stop};
use crate::analysis::census;
use crate::analysis::identify::{self, Identification, Limit, Trend};
use crate::base::error::Error;
use crate::base::progress::Progress;
use crate::model::grid::topology::Topology;
use crate::pattern::Pattern;

/// The cells of a large grid, and the copies of them that a search for their cycle holds.
const MAX_COPIES: usize = 6;
/// Telling whether a torus holds only spaceships of one velocity takes a census. With more live cells
/// than this, it is taken only if the population comes back within `MAX_FORMATION_PERIOD`, which a
/// soup's does not. Both are round figures.
const FEW_CELLS: u128 = 1 << 12;
const MAX_FORMATION_PERIOD: u64 = 128;
/// A torus of more cells is checked for that before its cycle is looked for, and not after. It is a
/// round figure.
const SMALL_AREA: usize = 1 << 20;

/// See [`Pattern::identify_with`].
pub(super) fn of_pattern(
    pattern: &Pattern,
    limit: u64,
    memory_limit: usize,
    progress: Progress<'_>,
) -> Result<Identification, Error> {
    identify_within(pattern, Limit::prompt(limit), memory_limit, progress)
}

/// If `found` is of a pattern that had settled already, gives it the lifespan of its `earlier` state.
pub(crate) fn backdate(
    found: &mut Identification,
    earlier: &Pattern,
    limit: u64,
    memory_limit: usize,
    progress: Progress<'_>,
) -> Result<(), Error> {
    if !found.may_have_settled_earlier() {
        return Ok(());
    }
    let age = found.lifespan().unwrap_or(0).saturating_sub(earlier.generation());
    let limit = Limit::prompt(limit).extended(age);
    let progress = &mut |done: u64| progress(done.saturating_sub(age));
    let result = identify_within(earlier, limit, memory_limit, progress);
    if let Some(earlier) = unless_too_large(result)? {
        found.backdate(earlier);
    }
    Ok(())
}

/// `None` if some limit was in the way. This is for work without which there is still an answer.
fn unless_too_large<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(error @ (Error::Cancelled | Error::OutOfMemory)) => Err(error),
        result => Ok(result.ok()),
    }
}

/// [`of_pattern`] with any kind of limit.
pub(crate) fn identify_within(
    pattern: &Pattern,
    limit: Limit,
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
    ///
    /// If it has settled already, the [lifespan](Identification::lifespan) is looked for in the
    /// history, as far back as the last edit.
    pub fn identify(&self, limit: u64) -> Result<Identification, Error> {
        self.identify_with(limit, never_stop)
    }

    /// Like [`identify`](Self::identify). Stopping it gives [`Error::Cancelled`].
    pub fn identify_with(
        &self,
        limit: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Identification, Error> {
        self.identify_with_history(limit, &mut progress)
    }

    fn identify_with_history(
        &self,
        limit: u64,
        progress: Progress<'_>,
    ) -> Result<Identification, Error> {
        let mut found = match self.grid().size() {
            None => of_pattern(&self.engine.to_pattern()?, limit, self.census_limit, progress)?,
            Some(_) => self.try_clone()?.identify_board(Limit::prompt(limit), progress)?,
        };
        if found.may_have_settled_earlier() {
            let past = self.history.unedited_past(&*self.engine, &mut |_| progress(0));
            let past = past.and_then(|past| past.map(|it| it.to_pattern()).transpose());
            if let Some(past) = unless_too_large(past)?.flatten() {
                backdate(&mut found, &past, limit, self.census_limit, progress)?;
            }
        }
        Ok(found)
    }

    fn identify_board(
        mut self,
        limit: Limit,
        progress: Progress<'_>,
    ) -> Result<Identification, Error> {
        self.set_history_budget(0);
        let start = self.generation();
        let mut found = self.run_to_cycle(limit, progress)?;
        // If the cells repeat from the start, the search has left them in one of their phases.
        let done = self.generation() - start;
        let cells: (&mut dyn Iterator<Item = _>, _) =
            (&mut self.live_cells(), self.engine.as_board());
        let (world, keep_going) = ((self.grid(), self.rule()), &mut || progress(done));
        identify::add_activity(&mut found, cells, world, self.census_limit, keep_going)?;
        Ok(found)
    }

    fn run_to_cycle(
        &mut self,
        limit: Limit,
        progress: Progress<'_>,
    ) -> Result<Identification, Error> {
        let (start, rule, population) = (self.generation(), self.rule(), self.population());
        let (world, generations) = ((self.grid(), rule), limit.generations.min(u64::MAX - start));
        let may_be_formation = Topology::of(self.grid()).is_torus();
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
        let affordable = {
            let cells: (&mut dyn Iterator<Item = _>, _) = (&mut self.live_cells(), population);
            identify::affordable_generations(cells, world, limit, self.census_limit, progress)?
        };
        if let Some((done, trend)) = affordable {
            return Ok(Identification::unknown(start + done.min(generations), trend));
        }
        let cycle = self.run_until_stable_with(generations, &mut *progress)?;
        let done = self.generation() - start;
        if let Some(original) = original
            && cycle.is_none_or(|cycle| cycle.start() == start)
            && let Some(formation) = original.as_formation(done, progress)?
        {
            return Ok(formation);
        }
        let Some(cycle) = cycle else {
            let trend = Trend::between(population as u64, self.population() as u64);
            return Ok(Identification::unknown(start + generations, trend));
        };
        // The first repeat has the cells of the cycle's start.
        let (cells, keep_going) = (&mut self.live_cells(), &mut || progress(done));
        let period = cycle.period();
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
        if self.population() > FEW_CELLS && !self.population_returns(done, progress)? {
            return Ok(None);
        }
        let census = unless_too_large(self.census_with(|| progress(done)))?.unwrap_or_default();
        Identification::of_formation(self.generation(), census, self.rule())
    }

    /// Whether the population could be that of spaceships with a short period.
    fn population_returns(&self, done: u64, progress: Progress<'_>) -> Result<bool, Error> {
        let (mut later, population) = (self.try_clone()?, self.population());
        for _ in 0..MAX_FORMATION_PERIOD.min(u64::MAX - self.generation()) {
            cancel_on_break(progress(done))?;
            later.step()?;
            if later.population() == population {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
