//! Jumping over the generations in which the cells only repeat themselves.
//!
//! A long advance keeps an earlier copy of the cells, as in Brent's algorithm, and compares with it
//! once in each *interval* of a few hundred generations. The period that it finds is therefore a
//! multiple of the least one. There are two kinds of repeat:
//!
//! - The whole pattern has come back, in place or elsewhere. That is a [`Repetition`], which holds
//!   until the next edit.
//! - Its [groups](super::groups) have come back with different shifts. That holds until they meet.
//!
//! Spaceships on a torus or a tube may pass each other for ever, and each pass ends a jump. So the
//! same search then runs on a second level, whose interval is a *lap* of the grid, and which uses
//! the first level to get from one comparison to the next.

use super::GridEngine;
use super::groups::Groups;
use crate::analysis::motion::{gcd, lcm};
use crate::automaton::engine::cancel_on_break;
use crate::base::error::Error;
use crate::base::progress::Progress;
use crate::base::repeat::BrentSchedule;
use crate::engine::adaptive::{AdaptiveGrid, CellsCopy, Form, MovedTiles, Shift, TileList};
use crate::engine::board::BYTES_PER_POLL;
use crate::model::grid::surface::Seams;
use crate::model::grid::topology::{Axis, Topology};

/// The shortest interval. The common periods divide it, and it is even, as a blinking background
/// needs.
const MIN_INTERVAL: u64 = 240;
/// The period of the common spaceships and ash, with pulsars, and with pentadecathlons too.
const SHORT_PERIODS: [u64; 3] = [4, 12, 60];
/// A board of fewer bytes has longer intervals, to cover the fixed cost of starting each.
const SMALL_BOARD: usize = 16 << 10;
/// An advance of fewer intervals is not worth a copy of the cells.
const MIN_INTERVALS: u64 = 8;
/// Looking for groups costs far more than a plain comparison, and a bounded grid repeats in the end
/// without it. So there it is done only for the first comparisons with each copy: one in this many
/// of them, and at least one.
const GROUPING_SHARE: u64 = 8;
/// Looking for groups cannot be stopped, and among more cells than this it could take over a second.
const MAX_GROUPED_BYTES: usize = 128 << 20;
/// A search holds up to this many copies: one on each level, and two more while it jumps.
const MAX_COPIES: usize = 4;
/// The common spaceships take this many generations for each cell, or a divisor of it.
const GENERATIONS_PER_CELL: u64 = 4;

/// The cells come back every `period` generations from now on.
#[derive(Clone, Copy)]
pub(super) struct Repetition {
    period: u64,
    shift: Shift,
}

/// What the advances since the last edit have found.
#[derive(Clone, Copy, Default)]
pub(super) struct KnownRepeats {
    whole: Option<Repetition>,
    /// The period of the last jump of groups, until a comparison shows that it no longer holds.
    period_of_groups: Option<u64>,
    /// The period of the last jump of groups on the second level.
    period_in_laps: Option<u64>,
}

impl KnownRepeats {
    /// See [`Engine::skippable_generations`](super::Engine::skippable_generations).
    pub fn skippable(&self, generations: u64) -> u64 {
        let periods =
            [self.whole.map(|whole| whole.period), self.period_in_laps, self.period_of_groups];
        let period = periods.into_iter().flatten().find(|&period| period <= generations);
        period.map_or(0, |period| generations - generations % period)
    }

    /// If the cells move around a torus, a number of generations after which they are back in
    /// their place.
    pub fn round_trip(&self, topology: Topology) -> Option<u64> {
        let Repetition { period, shift } = self.whole.filter(|whole| whole.shift != (0, 0))?;
        let (Axis::Wrapped(cols), Axis::Wrapped(rows)) = (topology.x, topology.y) else {
            return None;
        };
        let (cols, rows) = (cols as u64, rows as u64);
        let shifts = if topology.seams == Seams::Plain {
            let around = |len: u64, by: i128| len / gcd(len, by.unsigned_abs() as u64);
            lcm(around(cols, shift.0), around(rows, shift.1))
        } else {
            // The shifts of a torus form a group with one element for each cell. So by Lagrange's
            // theorem, any shift repeated that many times leads back.
            cols.saturating_mul(rows)
        };
        period.checked_mul(shifts)
    }
}

/// The generations between two comparisons. A comparison passes over all the tiles, but a step only
/// over the active ones. So the interval is longer when most tiles are at rest.
pub(super) fn interval(cells: &AdaptiveGrid) -> u64 {
    let factor = match cells.form() {
        Form::Dense(board) => (SMALL_BOARD / board.memory()).min(16),
        Form::Sparse(tiles) => tiles.len() / 4 / (1 + tiles.active().len()),
    };
    MIN_INTERVAL << factor.max(1).ilog2()
}

/// The generations after which the common spaceships have gone around the grid, whichever way they
/// fly, if it wraps.
fn lap(topology: Topology) -> Option<u64> {
    let lengths = [topology.x, topology.y].map(|axis| match axis {
        Axis::Wrapped(len) => len as u64,
        Axis::Unbounded | Axis::Walled(_) => 1,
    });
    let cells = lcm(lengths[0], lengths[1]);
    (cells > 1).then(|| lcm(MIN_INTERVAL, cells.saturating_mul(GENERATIONS_PER_CELL)))
}

impl GridEngine {
    /// Advances to `target`, and tells `progress` each generation reached. If that stops it, the
    /// result is [`Error::Cancelled`].
    pub(super) fn run_to(&mut self, target: u64, progress: Progress<'_>) -> Result<(), Error> {
        if target - self.cells.generation() < MIN_INTERVAL {
            return self.cells.step_to(target, progress);
        }
        // A caller that advances in slices of time must not spend each of them on a copy.
        if self.cells.copy_memory() > BYTES_PER_POLL && self.known.skippable(u64::MAX) == 0 {
            let next = self.cells.generation() + MIN_INTERVAL;
            self.cells.step_to(next, progress)?;
        }
        while self.cells.generation() < target {
            if self.run_until_jump(target, progress)? {
                self.run_in_laps(target, progress)?;
            }
        }
        Ok(())
    }

    /// The first level. It returns at `target`, or once there is a repeat to use. The result tells
    /// whether groups have jumped.
    fn run_until_jump(&mut self, target: u64, progress: Progress<'_>) -> Result<bool, Error> {
        self.skip_repetitions(target, progress)?;
        let left = target - self.cells.generation();
        // The period of the last jump is tried first, since it most likely still holds.
        let fresh = || Some(interval(&self.cells)).filter(|&it| it <= left / MIN_INTERVALS);
        let interval = self.known.period_of_groups.filter(|&it| it <= left / 2).or_else(fresh);
        if let Some(interval) = interval
            && let Some(mut search) = self.start_search(interval, progress)?
        {
            while target - self.cells.generation() > search.interval {
                let next = self.cells.generation() + search.interval;
                self.cells.step_to(next, progress)?;
                self.known.period_of_groups = None;
                match self.compare_and_jump(&search, target) {
                    Found::Nothing => {
                        if !search.go_on(&self.cells, self::interval(&self.cells), progress)? {
                            break;
                        }
                    }
                    Found::Repetition => return Ok(false),
                    Found::Groups { period } => {
                        self.known.period_of_groups = Some(period);
                        return self.jump_closer(target, progress).map(|()| true);
                    }
                }
            }
        }
        self.cells.step_to(target, progress).map(|()| false)
    }

    /// Follows a jump of groups with one by a short period, if they have one. Groups must keep two
    /// periods apart, so that jump goes on through the passes that are not really close.
    fn jump_closer(&mut self, target: u64, progress: Progress<'_>) -> Result<(), Error> {
        let from = self.cells.generation();
        if target - from >= MIN_INTERVAL
            && let Some(search) = self.start_search(MIN_INTERVAL, progress)?
        {
            for period in SHORT_PERIODS {
                self.cells.step_to(from + period, progress)?;
                if self.compare_and_jump(&search, target) != Found::Nothing {
                    break;
                }
            }
        }
        cancel_on_break(progress(self.cells.generation()))
    }

    /// The second level. It returns once it has found a repeat, or the first level jumps no more.
    fn run_in_laps(&mut self, target: u64, progress: Progress<'_>) -> Result<(), Error> {
        let left = target - self.cells.generation();
        let lap = lap(Topology::of(self.cells.grid())).filter(|&lap| lap <= left / MIN_INTERVALS);
        let Some(lap) = lap else { return Ok(()) };
        let Some(mut search) = self.start_search(lap, progress)? else { return Ok(()) };
        while target - self.cells.generation() > lap {
            let (end, mut has_jumped) = (self.cells.generation() + lap, false);
            while self.cells.generation() < end {
                has_jumped |= self.run_until_jump(end, progress)?;
            }
            if !has_jumped || self.known.whole.is_some() {
                break;
            }
            let found = self.compare_and_jump(&search, target);
            if let Found::Groups { period } = found {
                self.known.period_in_laps = Some(period);
            }
            if found != Found::Nothing || !search.go_on(&self.cells, lap, progress)? {
                return cancel_on_break(progress(self.cells.generation()));
            }
        }
        Ok(())
    }

    /// Jumps over all the whole periods of a known repetition, if the memory can be had.
    fn skip_repetitions(&mut self, target: u64, progress: Progress<'_>) -> Result<(), Error> {
        if self.cells.is_resting() {
            self.known.whole = Some(Repetition { period: 2, shift: (0, 0) });
        }
        let Some(Repetition { period, shift }) = self.known.whole else { return Ok(()) };
        let periods = (target - self.cells.generation()) / period;
        if periods == 0 {
            return Ok(());
        }
        if shift == (0, 0) {
            self.cells.skip(periods * period);
        } else if self.move_whole(shift, periods, period).is_err() {
            // Finding it again would only fail in the same way.
            return self.cells.step_to(target, progress);
        }
        cancel_on_break(progress(self.cells.generation()))
    }

    fn move_whole(&mut self, (dx, dy): Shift, periods: u64, period: u64) -> Result<(), Error> {
        let shift = (dx * i128::from(periods), dy * i128::from(periods));
        let max_bytes = self.room_for_copies() / MAX_COPIES;
        let mut moved = MovedTiles::new(Topology::of(self.cells.grid()), max_bytes);
        for (key, tile) in self.cells.to_list(max_bytes)?.iter() {
            moved.add(key, tile, shift)?;
        }
        let generation = self.cells.generation() + periods * period;
        let rule = self.cells.rule();
        self.cells.load(&moved.into_list(), rule, generation)
    }

    /// Gives `None` if the memory for a copy cannot be had.
    fn start_search(
        &mut self,
        interval: u64,
        progress: Progress<'_>,
    ) -> Result<Option<RepeatSearch>, Error> {
        let max_bytes = self.room_for_copies() / MAX_COPIES;
        let earlier = self.cells.copy_on_the_way(max_bytes, progress)?;
        let search = RepeatSearch { interval, earlier, schedule: BrentSchedule::START, max_bytes };
        Ok(Some(search).filter(|it| it.earlier.is_some()))
    }

    /// Compares the cells after another interval. It notes a repetition, and lets groups jump
    /// towards `target`.
    fn compare_and_jump(&mut self, search: &RepeatSearch, target: u64) -> Found {
        let Some(earlier) = &search.earlier else { return Found::Nothing };
        let period = self.cells.generation() - earlier.generation();
        if self.cells.is_resting() || self.cells.has_cells_of(earlier) {
            self.known.whole = Some(Repetition { period, shift: (0, 0) });
            return Found::Repetition;
        }
        let is_grouping_due = self.cells.grid().size().is_none()
            || search.schedule.age() <= search.schedule.lifetime().div_ceil(GROUPING_SHARE);
        if !is_grouping_due
            || self.cells.copy_memory() > MAX_GROUPED_BYTES
            || self.cells.population() != earlier.population()
        {
            return Found::Nothing;
        }
        self.compare_groups(earlier, target, search.max_bytes).unwrap_or(Found::Nothing)
    }

    fn compare_groups(
        &mut self,
        earlier: &CellsCopy,
        target: u64,
        max_bytes: usize,
    ) -> Option<Found> {
        let (grid, rule, now) = (self.cells.grid(), self.cells.rule(), self.cells.generation());
        let period = now - earlier.generation();
        let earlier = match earlier {
            CellsCopy::Dense { board, .. } => &TileList::of_board(board, max_bytes).ok()?,
            CellsCopy::Sparse { list, .. } => list,
        };
        let present = self.cells.to_list(max_bytes).ok()?;
        let groups = Groups::find([earlier, &present], period, Topology::of(grid))?;
        if let Some(shift) = groups.common_shift() {
            self.known.whole = Some(Repetition { period, shift });
            return Some(Found::Repetition);
        }
        // Under B0, the gaps between groups on a bounded grid do not stay empty.
        if rule.is_born(0) && grid.size().is_some() {
            return None;
        }
        let periods = Some(groups.safe_periods((target - now) / period)).filter(|&it| it > 0)?;
        let later = groups.after(periods, max_bytes).ok()?;
        self.cells.load(&later, rule, now + periods * period).ok()?;
        Some(Found::Groups { period })
    }
}

#[derive(PartialEq)]
enum Found {
    Nothing,
    Repetition,
    /// They have jumped already.
    Groups {
        period: u64,
    },
}

/// The state of the search on one level, during one advance.
struct RepeatSearch {
    interval: u64,
    /// It is `None` only while it is replaced.
    earlier: Option<CellsCopy>,
    schedule: BrentSchedule,
    /// The bytes that each copy may take.
    max_bytes: usize,
}

impl RepeatSearch {
    /// Prepares for the next comparison, with `interval` if it takes a new copy. Returns `false` if
    /// the memory for that cannot be had.
    fn go_on(
        &mut self,
        cells: &AdaptiveGrid,
        interval: u64,
        progress: Progress<'_>,
    ) -> Result<bool, Error> {
        if self.schedule.is_due_after_miss() {
            self.earlier = None;
            self.earlier = cells.copy_on_the_way(self.max_bytes, progress)?;
            self.interval = interval;
        }
        Ok(self.earlier.is_some())
    }
}
