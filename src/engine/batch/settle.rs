//! Where each board's cycle starts, and its period.
//!
//! Boards settle at very different times, and a sliced group goes on stepping those that have
//! settled along with the rest. To compare every generation would also cost about as much as to
//! make it. So the search first finds roughly where each cycle is, in *waves*, between which the
//! boards that are left move into fewer groups:
//!
//! ```text
//! for each wave, twice as long as the one before:
//!     every 12 generations, a board that is as it was 12 before has a short period
//!     every few generations, a board that is as the wave found it has a long one
//! for each board that has a period, from a generation before its cycle:
//!     advance it beside a copy that is a multiple of the period ahead, until the two are the same
//! ```
//!
//! The second test in a wave is Brent's, and would do alone. But nearly all boards end with a period
//! that divides 12, and the first test dates their cycles to within 12 generations.
//!
//! Either test can come after a first repeat that was within the limit. So a board that is left at
//! the end runs once more, and each of its generations is compared with the last.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::Batch;
use super::group::BoardGroup;
use super::mask::{BOARDS, boards_in, first_boards, remove_boards};
use super::pool::Pool;
use super::stepper::Stepper;
use crate::base::error::Error;
use crate::base::fallible::{collect, filled};
use crate::base::progress::KeepGoing;
use crate::base::repeat::BrentSchedule;
use crate::kernel::simd::Lanes;

/// A period is short if it divides this.
const SHORT: u64 = 12;
/// A shorter wave would not repay moving the boards to other groups.
const FIRST_WAVE: u64 = 8 * SHORT;
/// Boards are searched in pieces of up to this many cells and groups. A larger piece needs more
/// memory, and a smaller one spends more of its time in groups that are nearly empty.
const PIECE_CELLS: usize = 1 << 25;
const PIECE_GROUPS: usize = 32;
/// With fewer bytes in a group, beginning an advance costs as much as several generations.
const SMALL_GROUP: usize = 8 << 10;

/// What [`Batch::settle`] found, for each board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settlement {
    /// The first generation that comes back, or −1 if the limit came first.
    pub start: Vec<i64>,
    /// The fewest generations after which it comes back, or 0 if the limit came first.
    pub period: Vec<u64>,
    /// The board at its start, or else at the limit.
    pub cells: Batch,
}

impl Batch {
    /// Finds where each board begins to repeat, exactly. The boards stay as they are.
    ///
    /// The limit comes first unless the first repeat, `start + period`, is at most `limit`
    /// generations away, as for `Automaton::run_until_stable`. Dying and standing still are repeats
    /// with period 1. A board that has settled takes no more time, and the memory does not depend
    /// on `limit`.
    ///
    /// ```
    /// use life::Batch;
    ///
    /// let mut batch = Batch::new(8, 8, 2)?;
    /// for (x, y) in [(1, 1), (2, 1), (1, 2)] {
    ///     batch.set(0, x, y, true)?; // these become a block
    /// }
    /// for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
    ///     batch.set(1, x, y, true)?; // a glider
    /// }
    /// let settled = batch.settle(32)?;
    /// assert_eq!((settled.start, settled.period), (vec![1, 0], vec![1, 32]));
    /// assert_eq!(settled.cells.populations()?, [4, 5]);
    /// assert_eq!(batch.settle(31)?.start, [1, -1]);
    /// # Ok::<(), life::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn settle(&self, limit: u64) -> Result<Settlement, Error> {
        self.settle_pieces(limit, None)
    }

    /// Like [`settle`](Self::settle), but it runs on the calling thread, and asks `keep_going`
    /// every few milliseconds. Stopping it gives [`Error::Cancelled`].
    pub fn settle_with(
        &self,
        limit: u64,
        mut keep_going: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Settlement, Error> {
        self.settle_pieces(limit, Some(&mut keep_going))
    }

    fn settle_pieces(
        &self,
        limit: u64,
        keep_going: Option<KeepGoing<'_>>,
    ) -> Result<Settlement, Error> {
        let (mut start, mut period) = (filled(-1, self.count)?, filled(0, self.count)?);
        let mut cells = self.try_clone()?;

        let threads = if keep_going.is_some() { 1 } else { self.threads() };
        let longest = if self.sliced == 0 { 1 } else { PIECE_CELLS / BOARDS / self.area() };
        let groups_each = self.groups.len().div_ceil(threads).clamp(1, longest.min(PIECE_GROUPS));
        let (mut starts, mut periods) = (&mut start[..], &mut period[..]);
        let pieces = cells.groups.chunks_mut(groups_each).map_while(|groups| {
            let own = ..BoardGroup::total_len(groups);
            Some((groups, starts.split_off_mut(own)?, periods.split_off_mut(own)?))
        });
        let jobs = (pieces, self.groups.len().div_ceil(groups_each));
        self.run_jobs(jobs, keep_going, |(groups, starts, periods), stepper| {
            let origins = Pool::new(self, groups)?;
            let (pool, cycles) = (origins.try_clone()?, filled(RoughCycle::NONE, starts.len())?);
            let mut search = Search { stepper, limit, origins, pool, cycles, starts, periods };
            search.run()?;
            search.pool.move_to(groups)
        })?;
        Ok(Settlement { start, period, cells })
    }
}

/// What is known of a board's cycle before its start and period are.
#[derive(Clone, Copy)]
struct RoughCycle {
    /// A multiple of the period, or 0 if the board has not been seen to repeat.
    multiple: u64,
    /// The start is from this generation to `latest`. It is 0 unless the period is short.
    earliest: u64,
    latest: u64,
}

impl RoughCycle {
    const NONE: Self = Self { multiple: 0, earliest: 0, latest: 0 };

    fn is_found(self) -> bool {
        self.multiple > 0
    }

    /// If so, the pool holds the board at `earliest`.
    fn is_short(self) -> bool {
        SHORT.is_multiple_of(self.multiple)
    }

    fn uncertainty(self) -> u64 {
        self.latest - self.earliest
    }
}

/// The search in one piece of a batch.
struct Search<'a, 'b> {
    stepper: &'a mut Stepper<'b>,
    limit: u64,
    /// Each board at generation 0.
    origins: Pool<'a>,
    /// Each board as far as the search has come, and in the end as it is reported.
    pool: Pool<'a>,
    cycles: Vec<RoughCycle>,
    starts: &'a mut [i64],
    periods: &'a mut [u64],
}

impl Search<'_, '_> {
    fn run(&mut self) -> Result<(), Error> {
        let mut left = collect(0..self.cycles.len())?;
        let (mut generation, mut schedule) = (0, BrentSchedule::START);
        while !left.is_empty() && generation <= self.limit {
            let wave = FIRST_WAVE * schedule.lifetime();
            let length = wave.min((self.limit - generation).min(wave) / SHORT * SHORT + 2 * SHORT);
            for boards in self.pool.split(&left) {
                self.run_wave(boards, generation, length)?;
            }
            left.retain(|&board| !self.cycles[board].is_found());
            generation += length - SHORT;
            while !schedule.is_due_after_miss() {}
        }
        for boards in self.pool.split(&left) {
            self.run_to_limit(boards, generation)?;
        }

        let short = self.boards_where(&|cycle, _| cycle.is_short())?;
        for boards in self.pool.split(&short) {
            self.find_cycles(boards, self.pool.group(boards)?)?;
        }
        // A group takes as long as its slowest board, so boards go with others of their wave.
        let mut others = self.boards_where(&|cycle, _| cycle.is_found() && !cycle.is_short())?;
        others.sort_unstable_by_key(|&board| (self.cycles[board].latest, board));
        for boards in self.pool.split(&others) {
            self.find_cycles(boards, self.origins.group(boards)?)?;
        }

        let late = self.boards_where(&|cycle, period| cycle.is_found() && period == 0)?;
        for boards in self.pool.split(&late) {
            let mut group = self.origins.group(boards)?;
            self.stepper.advance(&mut group, self.limit)?;
            self.pool.replace(boards, group)?;
        }
        Ok(())
    }

    fn boards_where(&self, test: &dyn Fn(RoughCycle, u64) -> bool) -> Result<Vec<usize>, Error> {
        collect((0..self.cycles.len()).filter(|&it| test(self.cycles[it], self.periods[it])))
    }

    /// Runs a wave of `length` generations from `first`. It leaves in the pool each board's last
    /// sampled generation that was not back [`SHORT`] later. A short cycle starts after that one.
    fn run_wave(&mut self, boards: &[usize], first: u64, length: u64) -> Result<(), Error> {
        let backend = self.stepper.settings.backend;
        let at_first = self.pool.group(boards)?;
        let (mut now, mut sampled) = (at_first.try_clone()?, at_first.try_clone()?);
        let mut unsettled = at_first.try_clone()?;
        // Brent's test sees a period only at a multiple of the stride. A glider's is a multiple of 4.
        let stride = if now.memory() < SMALL_GROUP { SHORT } else { 4 };
        let (mut searching, mut age) = (first_boards(boards.len()), 0);
        while age < length && searching != Lanes::ZERO {
            self.stepper.advance(&mut now, stride)?;
            age += stride;
            if age % SHORT == 0 {
                let same = now.same_among(&sampled, &searching, backend);
                let latest = first + age - SHORT;
                let earliest = latest.saturating_sub(SHORT);
                let cycle = RoughCycle { multiple: SHORT, earliest, latest };
                boards_in(same).for_each(|board| self.cycles[boards[board]] = cycle);
                remove_boards(&mut searching, &same);
                unsettled.take_from(&sampled, &searching, backend);
                sampled.copy_from(&now);
            }
            let same = now.same_among(&at_first, &searching, backend);
            let cycle = RoughCycle { multiple: age, earliest: 0, latest: first };
            boards_in(same).for_each(|board| self.cycles[boards[board]] = cycle);
            remove_boards(&mut searching, &same);
        }
        self.pool.replace(boards, unsettled)
    }

    /// Runs boards from 0 to the limit, to see whether they were ever as they are at `last`, which
    /// is beyond it. Any that repeats within the limit has been through its whole cycle by then.
    fn run_to_limit(&mut self, boards: &[usize], last: u64) -> Result<(), Error> {
        let (mut group, at_last) = (self.origins.group(boards)?, self.pool.group(boards)?);
        self.stepper.advance_to_match(&mut group, &at_last, self.limit, &mut |board, latest| {
            self.cycles[boards[board]] =
                RoughCycle { multiple: last - latest, earliest: 0, latest };
        })?;
        self.pool.replace(boards, group)
    }

    /// Finds the exact cycles of `boards`, which `behind` holds at their earliest starts.
    fn find_cycles(&mut self, boards: &[usize], mut behind: BoardGroup) -> Result<(), Error> {
        let cycles = || boards.iter().map(|&board| self.cycles[board]);
        let mut starts = collect(cycles().map(|cycle| cycle.earliest))?;
        let multiples = collect(cycles().map(|cycle| cycle.multiple))?;
        let uncertainty = cycles().map(RoughCycle::uncertainty).max().unwrap_or(0);

        let mut ahead = self.stepper.advanced_each(&behind, &multiples)?;
        for stride in [128, 16].into_iter().filter(|&stride| 4 * stride <= uncertainty) {
            self.approach_starts([&mut behind, &mut ahead], stride, &mut starts)?;
        }
        let cells = self.reach_starts([behind, ahead], &mut starts)?;
        self.stepper.advance_to_match(
            &mut cells.try_clone()?,
            &cells,
            u64::MAX,
            &mut |it, period| {
                if starts[it] + period <= self.limit {
                    (self.starts[boards[it]], self.periods[boards[it]]) =
                        (starts[it] as i64, period);
                }
            },
        )?;
        self.pool.replace(boards, cells)
    }

    /// Advances each board of a pair of groups by as many strides as leave the two different, and
    /// adds that to its number in `generations`.
    fn approach_starts(
        &mut self,
        mut pair: [&mut BoardGroup; 2],
        stride: u64,
        generations: &mut [u64],
    ) -> Result<(), Error> {
        let backend = self.stepper.settings.backend;
        let mut running = [pair[0].try_clone()?, pair[1].try_clone()?];
        let (mut different, mut done) = (first_boards(generations.len()), 0);
        while different != Lanes::ZERO {
            running.iter_mut().try_for_each(|group| self.stepper.advance(group, stride))?;
            let same = running[0].same_among(&running[1], &different, backend);
            boards_in(same).for_each(|board| generations[board] += done);
            remove_boards(&mut different, &same);
            for (kept, running) in pair.iter_mut().zip(&running) {
                kept.take_from(running, &different, backend);
            }
            done += stride;
        }
        Ok(())
    }

    /// Each board of a pair of groups when the two are first the same. The time that took is added
    /// to its number in `generations`.
    fn reach_starts(
        &mut self,
        mut pair: [BoardGroup; 2],
        generations: &mut [u64],
    ) -> Result<BoardGroup, Error> {
        let backend = self.stepper.settings.backend;
        let mut cells = pair[0].try_clone()?;
        let (mut different, mut done) = (first_boards(generations.len()), 0);
        loop {
            let same = pair[0].same_among(&pair[1], &different, backend);
            boards_in(same).for_each(|board| generations[board] += done);
            cells.take_from(&pair[0], &same, backend);
            remove_boards(&mut different, &same);
            if different == Lanes::ZERO {
                return Ok(cells);
            }
            pair.iter_mut().try_for_each(|group| self.stepper.advance(group, 1))?;
            done += 1;
        }
    }
}
