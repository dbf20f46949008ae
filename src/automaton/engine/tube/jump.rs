//! Jumping over the generations in which a tube or a strip only repeats itself.
//!
//! A soup on a tube ends as still lifes and oscillators, and spaceships that fly away from them for
//! ever. As a whole that never repeats, but each *section* does. A section is a stretch of the grid
//! so far from the others that nothing can cross the gap in one period.
//!
//! ```text
//! as in Brent's algorithm, keep an earlier copy, and replace it at doubling intervals
//! after each interval, take the generations since that copy as the period:
//!     cut the copy into sections
//!     if the cells are now those sections, each moved by a shift of its own:
//!         move them on by as many periods as keep them apart, and clear of dead edges
//! ```
//!
//! Cells are compared, not hashes, so a jump is exact.

use alloc::vec::Vec;
use core::ops::ControlFlow::{self, Break, Continue};

use super::tube_cells::{Section, Shift, TubeCells};
use crate::automaton::engine::tube::long_axis::TubeSides;
use crate::base::error::Error;
use crate::base::fallible;
use crate::engine::tiles::{SIDE, Tiles};

/// The fewest generations between two comparisons. The common periods divide it, and it is even, as
/// a blinking background needs.
const MIN_INTERVAL: u64 = 240;
/// An advance of fewer intervals is not worth a copy of the tiles.
const MIN_INTERVALS: u64 = 8;
/// On a tube, a section may also have moved around. This many cells of its top row are tried as the
/// new place of its first cell.
const MAX_CANDIDATES: usize = 8;

/// The generations between two comparisons. A comparison passes over all the tiles, but a step only
/// over the active ones. So the interval is longer when most tiles are at rest.
pub(super) fn interval(tiles: &Tiles) -> u64 {
    MIN_INTERVAL << (tiles.len() / 4 / (1 + tiles.active().len())).max(1).ilog2()
}

/// Looks for a jump during one advance.
pub(super) struct TubeCycleDetector {
    /// The generations from one call of [`TubeCycleDetector::check`] to the next.
    pub interval: u64,
    earlier: TubeCells,
    /// The number of intervals after which `earlier` is replaced.
    lifetime: u64,
    /// The bytes that `earlier` and one more copy may take together.
    room: usize,
}

impl TubeCycleDetector {
    /// The interval to start with, or `None` if an advance by `generations` is too short to gain from
    /// a jump. The `period` of the last jump is preferred, since it most likely still holds.
    pub fn first_interval(tiles: &Tiles, generations: u64, period: Option<u64>) -> Option<u64> {
        if generations < 2 * MIN_INTERVAL || tiles.is_resting() {
            return None;
        }
        let fresh =
            Some(interval(tiles)).filter(|&interval| interval <= generations / MIN_INTERVALS);
        period.filter(|&period| period <= generations / 2).or(fresh)
    }

    /// Returns `None` if a copy of the tiles does not fit in half of `room`.
    pub fn start(tiles: &Tiles, interval: u64, room: usize) -> Option<Self> {
        let earlier = TubeCells::of(tiles, room / 2).ok()?;
        Some(Self { interval, earlier, lifetime: 1, room })
    }

    /// Compares the tiles after another interval, and jumps towards `target` if it can. It breaks
    /// with the period after a jump, and with `None` when memory is short.
    pub fn check(self, tiles: &mut Tiles, target: u64) -> ControlFlow<Option<u64>, Self> {
        let period = tiles.generation() - self.earlier.generation;
        if tiles.population() == self.earlier.population {
            let Ok(now) = TubeCells::of(tiles, self.room / 2) else { return Break(None) };
            let wanted = (target - now.generation) / period;
            if let Some(jump) = Jump::find(&self.earlier, &now, tiles, wanted) {
                if jump.make(tiles, now.generation + jump.periods * period).is_err() {
                    // The tiles have held these cells, so this needs no memory.
                    _ = now.load(tiles);
                    return Break(None);
                }
                return Break(Some(period));
            }
        }
        if period / self.interval < self.lifetime {
            return Continue(self);
        }
        let Self { lifetime, room, earlier, .. } = self;
        drop(earlier);
        let renewed = Self::start(tiles, interval(tiles), room);
        renewed
            .map_or(Break(None), |detector| Continue(Self { lifetime: 2 * lifetime, ..detector }))
    }
}

/// A proof that each of the present sections moves by its shift in each of the next `periods`.
struct Jump<'a> {
    sections: Vec<(Section<'a>, Shift)>,
    periods: u64,
}

impl<'a> Jump<'a> {
    /// The longest jump, of at most `periods`, that two copies of equal population prove.
    ///
    /// The sections did not act on one another in the period from `earlier` to `now`. If they are
    /// still as far apart as that needs after k more shifts, the period from there goes the same
    /// way, and it ends k periods after `now`.
    fn find(
        earlier: &TubeCells,
        now: &'a TubeCells,
        tiles: &Tiles,
        mut periods: u64,
    ) -> Option<Self> {
        let (period, sides) = (now.generation - earlier.generation, TubeSides::of(tiles));
        // The rows of tiles that a signal can cross in one period, at one cell a generation.
        let reach = period.div_ceil(SIDE as u64) as i64;
        // Shortens the jump so that a gap with `slack` cells to spare, which narrows by `closing`
        // in each period, does not close.
        let mut limit = |slack: i128, closing: i128| {
            let most = if closing > 0 { slack / closing } else { i128::MAX };
            periods = if slack < 0 { 0 } else { most.min(periods.into()) as u64 };
        };
        let (mut sections, mut above) = (Vec::new(), None);
        for section in earlier.sections(2 * reach) {
            let (first, last) = section.rows_of_tiles();
            let later = now.between(first - reach, last + reach);
            let (dx, dy) = shift_between(section, later, tiles)?;
            if let Some((its_last, its_dy)) = above.replace((last, dy)) {
                let spare_rows = i128::from(first - its_last - 1 - 2 * reach) * SIDE as i128;
                limit(spare_rows, its_dy - dy);
            }
            if !sides.wraps && dx != 0 {
                let (left, right) = section.columns();
                limit(i128::from(left) - i128::from(period), -dx);
                limit(i128::from(sides.cols - 1 - right) - i128::from(period), dx);
            }
            fallible::push(&mut sections, (later, (dx, dy))).ok()?;
        }
        (periods > 0).then_some(Self { sections, periods })
    }

    fn make(&self, tiles: &mut Tiles, generation: u64) -> Result<(), Error> {
        let (sides, periods) = (TubeSides::of(tiles), i128::from(self.periods));
        tiles.restart_at(generation);
        let moved = |&(section, (dx, dy)): &(Section<'a>, Shift)| {
            section.moved(sides, (dx * periods, dy * periods))
        };
        self.sections.iter().flat_map(moved).try_for_each(|(key, piece)| tiles.insert(key, &piece))
    }
}

/// A shift that takes the cells of `before` to those of `after`, which is a section of `tiles`. On
/// a tube it may miss a shift that also goes around, which only costs a jump.
fn shift_between(before: Section<'_>, after: Section<'_>, tiles: &Tiles) -> Option<Shift> {
    if before.population() != after.population() {
        return None;
    }
    let ((x, y), (_, new_y)) = (before.top_cells().next()?, after.top_cells().next()?);
    let candidates = if TubeSides::of(tiles).wraps { MAX_CANDIDATES } else { 1 };
    let across =
        after.top_cells().take(candidates).map(|(new_x, _)| new_x - x).filter(|&dx| dx != 0);
    let (_, last) = after.rows_of_tiles();
    [0].into_iter().chain(across).map(|dx| (dx, new_y - y)).find(|&shift| {
        // Cells that land below `after` would be those of another section.
        before.moved(TubeSides::of(tiles), shift).all(|((_, j), _)| j <= last)
            && before.lands_on(tiles, shift)
    })
}
