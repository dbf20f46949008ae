//! What identifying a bounded grid needs, apart from the search for its cycle.

use core::cell::Cell;

use super::limit::weighed_step;
use super::{Activity, Identification, Limit, Trend};
use crate::analysis::budget::{Budget, MAX_CELLS};
use crate::analysis::runner::{Runner, World};
use crate::analysis::sort::sort_by_rows;
use crate::base::error::Error;
use crate::base::geometry::Point;
use crate::base::progress::{KeepGoing, Progress};
use crate::engine::board::Board;
use crate::engine::tiles::SIDE;
use crate::model::grid::Grid;
use crate::model::rule::Rule;

/// How many generations a pattern is given to double its population, if it is to count as
/// exploding. It is a round figure.
const FIRST_GROWTH_CHECK: u64 = 256;

/// Adds the figures of a period, if `cells` were found to repeat from the start. Under B0, `board`
/// must hold them.
pub(crate) fn add_activity(
    found: &mut Identification,
    (cells, board): (&mut dyn Iterator<Item = Point>, Option<&Board>),
    (grid, rule): (Grid, Rule),
    memory_limit: usize,
    keep_going: KeepGoing<'_>,
) -> Result<(), Error> {
    let Some(motion) = found.motion else { return Ok(()) };
    let budget = &mut Budget::new(memory_limit, keep_going);
    found.activity = match board.filter(|_| rule.is_born(0)) {
        Some(board) => Activity::of_board(board, motion, budget)?,
        None => {
            let mut runner = Runner::new(World::new(grid, rule, 0), &budget.memory);
            runner.load(&budget.memory.collect(cells)?, budget)?;
            Activity::of(&mut runner, motion, budget)?
        }
    };
    Ok(())
}

/// If a few cells explode over a large grid, so that the limit's work runs out before its
/// generations do, returns how many generations that work lasts for and what they show.
///
/// The search for a cycle cannot tell that, since how it steps depends on the processor.
pub(crate) fn affordable_generations(
    (cells, population): (&mut dyn Iterator<Item = Point>, u128),
    (grid, rule): (Grid, Rule),
    limit: Limit,
    memory_limit: usize,
    progress: Progress<'_>,
) -> Result<Option<(u64, Trend)>, Error> {
    let (cols, rows) = grid.size().unwrap_or_default();
    let tiles = (cols.div_ceil(SIDE) as u64).saturating_mul(rows.div_ceil(SIDE) as u64);
    // A whole board steps about twice as fast as tiles do. A dense start costs what the caller can
    // see that it will, and may well be a soup that settles late.
    let is_cheap = tiles.saturating_mul(limit.generations) <= limit.work.saturating_mul(2);
    let is_dense = population >= u128::from(tiles) * SIDE as u128 || population > MAX_CELLS.into();
    if is_cheap || is_dense || rule.is_born(0) {
        return Ok(None);
    }
    let world = World::new(grid, rule, 0);
    if world.space.check_width().is_err() {
        return Ok(None);
    }
    let done = Cell::new(0);
    let keep_going = &mut || progress(done.get());
    let budget = &mut Budget::new(memory_limit, keep_going);
    let mut start = budget.memory.collect(cells)?;
    sort_by_rows(&mut start);
    let (mut runner, mut populations) = (Runner::new(world, &budget.memory), budget.memory.vec());
    runner.load(&start, budget)?;
    let mut work = 0;
    for time in 0..limit.generations {
        done.set(time);
        let population = runner.population();
        populations.push(population.min(u32::MAX.into()) as u32)?;
        if work > limit.work {
            return Ok(Some((time, Trend::of(&populations))));
        }
        let is_check = time >= FIRST_GROWTH_CHECK && time.is_power_of_two();
        if runner.is_resting() || is_check && population <= 2 * start.len() as u64 {
            break;
        }
        work += weighed_step(&mut runner, budget)?;
    }
    Ok(None)
}
