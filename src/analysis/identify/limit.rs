//! How far a pattern is followed, in generations and in work.

use super::Identification;
use crate::analysis::budget::Budget;
use crate::analysis::runner::Runner;
use crate::base::error::Error;

/// The work that is allowed for each generation of a limit. It is chosen to make the default limit
/// last about three seconds, at a tenth of a microsecond for the step of a tile under Life.
const WORK_PER_GENERATION: u64 = 256;
/// A step costs more once the tiles outgrow the processor's caches, so it counts once more for each
/// so many active tiles, which take a megabyte.
const TILES_IN_CACHE: u64 = 1024;
/// It counts at most this many times more. Following a breeder through some ten thousand active
/// tiles took 0.47 µs for each, on a Zen 3 core.
const MAX_CACHE_COST: u64 = 3;

#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub generations: u64,
    /// The work that is worth waiting for, in the unit of [`weighed_step`].
    pub(super) work: u64,
}

impl Limit {
    /// The limit for a caller who waits for the answer. Fewer generations than the default get as
    /// much work as it does, so that asking for less never loses an answer that lies within them.
    pub fn prompt(generations: u64) -> Self {
        let work = generations.max(Identification::DEFAULT_LIMIT);
        Self { generations, work: work.saturating_mul(WORK_PER_GENERATION) }
    }

    /// The limit for a state that is this many generations earlier. It allows no more work.
    pub fn extended(self, generations: u64) -> Self {
        Self { generations: self.generations.saturating_add(generations), ..self }
    }
}

/// The limit for work in the background, which is not cut short for the sake of a prompt answer.
impl From<u64> for Limit {
    fn from(generations: u64) -> Self {
        Self { generations, work: u64::MAX }
    }
}

/// Advances one generation, and returns its [cost](Budget::cost), with that of exceeding the caches.
pub(super) fn weighed_step(runner: &mut Runner, budget: &mut Budget) -> Result<u64, Error> {
    let (spent, cost) = (budget.spent(), budget.cost());
    runner.advance(1, budget)?;
    let work = budget.spent() - spent;
    Ok(budget.cost() - cost + work * MAX_CACHE_COST.min(work / TILES_IN_CACHE))
}
