//! What changes during one period of a still life, an oscillator or a spaceship.

use crate::analysis::budget::Budget;
use crate::analysis::motion::Motion;
use crate::analysis::runner::Runner;
use crate::base::error::Error;
use crate::base::fallible::counted::CountedMap;
use crate::base::geometry::Point;
use crate::engine::board::Board;
use crate::engine::tiles::{SIDE, Tile};

/// The work of counting one tile's changes. It is a rough estimate, like that of all work.
const TILE_WORK: u64 = 2;
/// The work allowed for a period, if finding it took less. The common period of a collection of
/// oscillators is found without running through it, and can be 10^18. This is a round figure, of a
/// second or two.
const MIN_WORK: u64 = 1 << 24;
/// The work of a whole period is not extrapolated from fewer generations than this, because every
/// tile is active in the first few.
const MIN_SAMPLE: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Activity {
    /// The births and deaths of a whole period.
    pub changes: u64,
    pub min_population: u64,
    pub max_population: u64,
    /// The number of cells that change. For a spaceship it means nothing, nor does `stator`.
    pub rotor: u64,
    /// The number of cells that are always alive.
    pub stator: u64,
}

impl Activity {
    /// Runs the cells that `runner` was loaded with for a period. It gives up as soon as that looks
    /// set to take too much work.
    pub fn of(
        runner: &mut Runner,
        motion: Motion,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Error> {
        let step = &mut |counter: &mut ChangeCounter, budget: &mut Budget| {
            runner.advance(1, budget)?;
            runner.stepped_tiles().try_for_each(|(key, it)| counter.count(key, it, budget))?;
            Ok(runner.population())
        };
        Self::over_period(motion, step, budget)
    }

    /// The same for a board under B0, whose cells a runner would take for something else.
    pub fn of_board(
        board: &Board,
        motion: Motion,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Error> {
        let (mut now, mut before) = (board.try_clone()?, board.try_clone()?);
        let [cols, rows] = [board.cols(), board.rows()].map(|side| side.div_ceil(SIDE) as i64);
        let step = &mut |counter: &mut ChangeCounter, budget: &mut Budget| {
            before.restore(&now);
            now.advance(1);
            for key in (0..rows).flat_map(|j| (0..cols).map(move |i| (i, j))) {
                let phases = [&now, &before].map(|board| Tile::of_board(board, key));
                counter.count(key, phases.each_ref(), budget)?;
            }
            Ok(now.population())
        };
        Self::over_period(motion, step, budget)
    }

    /// `step` advances one generation, counts its changes and returns the population.
    fn over_period(
        Motion { period, .. }: Motion,
        step: &mut dyn FnMut(&mut ChangeCounter, &mut Budget) -> Result<u64, Error>,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Error> {
        let mut counter =
            ChangeCounter { tiles: budget.memory.map(), changes: 0, rotor: 0, live_rotor: 0 };
        let (mut changes, mut population, mut least, mut greatest) = (0, 0, u64::MAX, 0);
        let spent_before = budget.spent();
        let max_work = MIN_WORK.max(spent_before.saturating_mul(1 + TILE_WORK));
        for time in 0..period {
            if time >= MIN_SAMPLE && (budget.spent() - spent_before) / time > max_work / period {
                return Ok(None);
            }
            population = step(&mut counter, budget)?;
            changes += counter.changes;
            (least, greatest) = (least.min(population), greatest.max(population));
        }
        Ok(Some(Self {
            changes,
            min_population: least,
            max_population: greatest,
            rotor: counter.rotor,
            stator: population - counter.live_rotor,
        }))
    }
}

/// Counts the cells that change, tile by tile.
///
/// A tile that is not stepped repeats every 2 generations. So it has as many changes as when it was
/// last counted, in the same cells, and need not be looked at.
struct ChangeCounter {
    /// For each tile, the cells that have changed so far, and how many did so in its latest step.
    tiles: CountedMap<Point, (Tile, u64)>,
    /// The cells that changed in the latest generation.
    changes: u64,
    /// The cells that have changed so far, and those of them that were alive at the start.
    rotor: u64,
    live_rotor: u64,
}

impl ChangeCounter {
    fn count(
        &mut self,
        key: Point,
        [now, before]: [&Tile; 2],
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let (rotor, changes) = self.tiles.get_or_insert(key, (Tile::EMPTY, 0))?;
        self.changes -= core::mem::take(changes);
        for y in (0..SIDE).filter(|&y| now.row(y) != before.row(y)) {
            let changed = now.row(y) ^ before.row(y);
            *changes += u64::from(changed.count_ones());
            let first_changed = changed & !rotor.row(y);
            if first_changed != 0 {
                *rotor.row_mut(y) |= first_changed;
                self.rotor += u64::from(first_changed.count_ones());
                self.live_rotor += u64::from((first_changed & before.row(y)).count_ones());
            }
        }
        self.changes += *changes;
        budget.spend(TILE_WORK)
    }
}
