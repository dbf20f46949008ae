//! Running a pattern on the plane, a tube or a strip until something can be proved about it.
//!
//! A proof is costly, so one is tried only when the population suggests that it will succeed. Two
//! kinds of check look for that: a frequent one for common ash, whose periods are short, and an
//! ever rarer one for long periods and steady growth.

use core::cell::Cell;

use super::forecast::{Forecast, PartRole};
use super::limit::weighed_step;
use super::{
    Activity, Identification, Limit, PatternKind, Trend, cores, formation, populations,
    sole_apgcode,
};
use crate::analysis::apgcode;
use crate::analysis::budget::{Budget, MAX_CELLS};
use crate::analysis::census::{self, Census, Depth};
use crate::analysis::motion::{Motion, Part};
use crate::analysis::runner::{Runner, World};
use crate::analysis::sort::sort_by_rows;
use crate::analysis::space::{MAX_SPAN, Space};
use crate::base::error::Error;
use crate::base::fallible::counted::CountedVec;
use crate::base::geometry::Point;
use crate::base::progress::Progress;
use crate::pattern::Pattern;

/// The longest period that the check for common ash looks for: that of blinkers, pulsars and
/// spaceships of period 4 together.
const MAX_ASH_PERIOD: usize = 12;
/// That check looks at this many of the latest populations.
const ASH_WINDOW: usize = 4 * MAX_ASH_PERIOD;
/// The generations between two checks for common ash. It is a round figure.
const ASH_INTERVAL: u64 = 32;
/// The generation of the first check for long periods and growth, a round figure. Each later one is
/// at about 1.5 times the generation of the one before.
const FIRST_LONG_CHECK: u64 = 192;
/// The first generation at which a thorough census is tried. It is a round figure, by which most
/// small soups have settled without one.
const FIRST_THOROUGH_CENSUS: u64 = 4096;
/// The longest period that is looked for in the populations, which is the longest that a census finds.
const MAX_POPULATION_PERIOD: usize = 1 << 17;
/// The most periods for which cores are built and run, in one check. It is a round figure.
const MAX_CORE_TRIALS: u32 = 12;
/// Objects may still touch after they have stopped acting on one another, as the spaceships of
/// `soup:C1:shared16691` do under tlife. This is the most generations that they are given to move
/// apart.
const MAX_SEPARATION_WAIT: u64 = 64;
/// The generations between two looks at the trend, which reads every population. It is a round figure.
const TREND_INTERVAL: u64 = 256;
/// The generations between two copies of the cells, from which the exact lifespan is found without
/// running the whole pattern again. A copy takes about as long as 30 generations. The number is even,
/// so that a blinking background is as it was at the start.
const CHECKPOINT_INTERVAL: u64 = 1024;
/// A copy only saves time, so it may take no more than this share of the memory that is left, nor hold
/// more cells than `MAX_CHECKPOINT_CELLS`, which is 1 MiB. Both are round figures.
const CHECKPOINT_SHARE: usize = 64;
const MAX_CHECKPOINT_CELLS: u64 = 1 << 16;
/// A soup's chaotic spell can grow as a breeder does, but it seldom reaches this many cells. It is a
/// round figure.
const MIN_BREEDER_CELLS: u32 = 1 << 15;
/// The work after which even a soup that is still settling is given up, for each generation of the
/// limit, with 4 more for each tile that it begins on. It is a round figure.
const MAX_WORK_PER_GENERATION: u64 = 1024;
/// The work allowed however low the limit is, with `MIN_WORK_PER_CELL` more for each cell. These
/// round figures leave room for a census.
const MIN_WORK: u64 = 1 << 22;
const MIN_WORK_PER_CELL: u64 = 1 << 10;

/// Identifies a pattern whose grid has an infinite side.
pub(crate) fn of_unbounded(
    pattern: &Pattern,
    limit: impl Into<Limit>,
    memory_limit: usize,
    progress: Progress<'_>,
) -> Result<Identification, Error> {
    identify(pattern, limit.into(), memory_limit, progress)
}

fn identify(
    pattern: &Pattern,
    limit: Limit,
    memory_limit: usize,
    progress: Progress<'_>,
) -> Result<Identification, Error> {
    census::check_population(pattern.population())?;
    let bounds = pattern.bounding_box();
    if bounds.is_some_and(|bounds| bounds.cols.max(bounds.rows) > MAX_SPAN) {
        return Err(Error::CoordinateOverflow);
    }
    let (prompt_work, limit) = (limit.work, limit.generations.min(u64::MAX - pattern.generation()));
    let done = Cell::new(0);
    let keep_going = &mut || progress(limit.min(done.get()));
    let budget = &mut Budget::new(memory_limit, keep_going);

    let world = World::new(pattern.grid(), pattern.rule(), pattern.generation());
    world.space.check_width()?;
    let origin = bounds.map_or((0, 0), |bounds| world.space.unbounded_part((bounds.x, bounds.y)));
    let cells = pattern.live_cells().map(|(x, y)| (x - origin.0, y - origin.1));
    let mut start = budget.memory.collect(cells)?;
    sort_by_rows(&mut start);
    let runner = || Runner::new(world, &budget.memory);
    let mut identifier = Identifier {
        world,
        first_generation: pattern.generation(),
        limit,
        prompt_work,
        stepping_work: 0,
        checking_work: 0,
        origin,
        start,
        populations: budget.memory.vec(),
        checkpoints: [None, None],
        main: runner(),
        scratch: runner(),
    };
    identifier.run(&done, budget)
}

/// The state of one identification. *Time* counts generations from the pattern's own.
struct Identifier {
    world: World,
    first_generation: u64,
    limit: u64,
    /// See [`Limit::work`] and [`is_hopeless`](Self::is_hopeless).
    prompt_work: u64,
    /// The [cost](Budget::cost) so far of stepping the pattern, and of the checks that proved nothing.
    stepping_work: u64,
    checking_work: u64,
    /// All cells here are counted from this point of the pattern, which keeps their coordinates
    /// small.
    origin: Point,
    start: CountedVec<Point>,
    /// The population at each time so far.
    populations: CountedVec<u32>,
    /// The two latest times at which the cells were kept, and those cells. The later comes first.
    checkpoints: [Option<(u64, CountedVec<Point>)>; 2],
    /// Runs the pattern itself.
    main: Runner,
    /// Runs single parts, and proofs.
    scratch: Runner,
}

impl Identifier {
    fn run(&mut self, done: &Cell<u64>, budget: &mut Budget) -> Result<Identification, Error> {
        self.main.load(&self.start, budget)?;
        let per_generation = MAX_WORK_PER_GENERATION + 4 * self.main.tile_count();
        let at_least = MIN_WORK + MIN_WORK_PER_CELL * self.start.len() as u64;
        let max_work = self.limit.saturating_mul(per_generation).saturating_add(at_least);
        budget.limit_work(max_work);

        // Ash shows in the populations only a window after it has settled, so the run goes that far
        // past the limit. If the background blinks, the cells can be split and run again only at an
        // even time, so every check falls on a multiple of its period.
        let background_period = self.world.rule.background_period();
        let end = self.limit.saturating_add(ASH_WINDOW as u64 + background_period - 1)
            / background_period
            * background_period;
        let (mut next_ash_check, mut next_long_check) = (ASH_WINDOW as u64, FIRST_LONG_CHECK);
        loop {
            let (time, population) = (self.main.generation(), self.main.population());
            done.set(time);
            self.populations.push(population as u32)?;
            if population > MAX_CELLS || budget.spent() > max_work {
                break;
            }
            if population == 0 {
                return Ok(self.settled(time, Census::default()));
            }
            if time > 0 && time.is_multiple_of(CHECKPOINT_INTERVAL) {
                self.take_checkpoint(population, budget)?;
            }
            // The comparison would begin by counting the cells a second time.
            if (1..=self.limit).contains(&time)
                && population == self.start.len() as u64
                && let Some(displacement) = self.main.displacement_from(&self.start, budget)?
            {
                return self.repeating(Motion { period: time, displacement }, budget);
            }

            let (mut forecast, cost_before) = (None, budget.cost());
            if !self.is_cooling() {
                // A proof gets what the stepping has left of twice its own allowance.
                let left = self.prompt_work.saturating_mul(2).saturating_sub(self.stepping_work);
                budget.allow_cost(left.saturating_add(at_least));
            }
            if time == next_ash_check || time == end {
                next_ash_check += ASH_INTERVAL;
                if populations::period(&self.populations, ASH_WINDOW, MAX_ASH_PERIOD, budget)?
                    .is_some()
                {
                    forecast = self.forecast_objects(Depth::Quick, budget)?;
                    // If the proof failed, a spaceship may be on a long way to a collision. Waiting
                    // longer each time avoids failing again and again.
                    next_ash_check += (time / 4).next_multiple_of(background_period);
                }
            }
            if forecast.is_none() && (time == next_long_check || time == end) {
                // An odd number of steps means that a gun is met in another phase each time.
                next_long_check += background_period * ((time / background_period / 2) | 1);
                forecast = self.try_long_periods(budget)?;
            }
            self.checking_work += budget.cost() - cost_before;
            budget.allow_cost(u64::MAX);
            match forecast {
                Some(forecast) => return self.conclude(&forecast, budget),
                None if time == end || self.is_hopeless() => break,
                None => self.stepping_work += weighed_step(&mut self.main, budget)?,
            }
        }
        Ok(self.unknown())
    }

    fn take_checkpoint(&mut self, population: u64, budget: &mut Budget) -> Result<(), Error> {
        let room = budget.memory.available() / CHECKPOINT_SHARE / size_of::<Point>();
        if population <= MAX_CHECKPOINT_CELLS.min(room as u64) {
            self.checkpoints[1] = self.checkpoints[0].take();
            self.checkpoints[0] = Some((self.main.generation(), self.main.cells(budget)?));
        }
        Ok(())
    }

    /// Whether the pattern has lost a quarter of its cells, as a large soup does long before it
    /// settles. That answer is worth more than a prompt "unknown".
    fn is_cooling(&self) -> bool {
        self.populations.last().is_some_and(|&now| (now as usize) < self.start.len() * 3 / 4)
    }

    /// Whether to give up for the sake of a prompt answer.
    ///
    /// The checks have an allowance of their own, so that a census which fails early does not cost
    /// a gun the three periods that it needs. What grows as the square of the time is none of the
    /// kinds that can be proved, and gets a quarter of the work. A pattern of many millions of cells
    /// gets 2 for each instead, with which ash reaches its first check.
    fn is_hopeless(&self) -> bool {
        let allowed = self.prompt_work.max(2 * self.start.len() as u64);
        let is_breeding = || {
            self.main.generation().is_multiple_of(TREND_INTERVAL)
                && self.populations.last() >= Some(&MIN_BREEDER_CELLS)
                && Trend::of(&self.populations).power == Some(2)
        };
        let is_spent = self.stepping_work > allowed
            || self.checking_work / 2 > allowed
            || self.stepping_work > allowed / 4 && is_breeding();
        is_spent && !self.is_cooling()
    }

    fn unknown(&self) -> Identification {
        let seen = self
            .populations
            .len()
            .min(self.limit.saturating_add(1).try_into().unwrap_or(usize::MAX));
        Identification::unknown(self.generation_reached(), Trend::of(&self.populations[..seen]))
    }

    fn generation_reached(&self) -> u64 {
        self.first_generation + self.main.generation().min(self.limit)
    }

    /// The check for long periods and steady growth. Returns a proved forecast, if it finds one.
    fn try_long_periods(&mut self, budget: &mut Budget) -> Result<Option<Forecast>, Error> {
        let window = self.populations.len() / 2;
        match populations::period(&self.populations, window, MAX_POPULATION_PERIOD, budget)? {
            Some(period) => match self.forecast_objects(Depth::Quick, budget)? {
                None => self.forecast_cores(period, budget),
                proved => Ok(proved),
            },
            // One that fails on a large machine can take all the work that the checks have.
            None if self.main.generation() >= FIRST_THOROUGH_CENSUS
                && (self.checking_work <= self.prompt_work / 2 || self.is_cooling())
                && populations::is_steady(&self.populations) =>
            {
                self.forecast_objects(Depth::Thorough, budget)
            }
            None => Ok(None),
        }
    }

    /// A proved forecast, if the present cells are objects that never meet.
    #[inline(never)]
    fn forecast_objects(
        &mut self,
        depth: Depth,
        budget: &mut Budget,
    ) -> Result<Option<Forecast>, Error> {
        let cells = self.main.cells(budget)?;
        let mut forecast = Forecast::new(depth, &budget.memory);
        for Part { cells, motion } in census::split(&cells, self.world, depth, budget)?.drain() {
            let Some(motion) = motion else { return Ok(None) };
            forecast.add(&cells, motion, PartRole::Object, &mut self.scratch, budget)?;
        }
        Ok(forecast.prove(&cells, 0, &mut self.scratch, budget)?.then_some(forecast))
    }

    /// A proved forecast, if the present cells are cores and objects that never meet.
    #[inline(never)]
    fn forecast_cores(
        &mut self,
        population_period: u64,
        budget: &mut Budget,
    ) -> Result<Option<Forecast>, Error> {
        let cells = self.main.cells(budget)?;
        let parts = census::split(&cells, self.world, Depth::Quick, budget)?;
        let is_all_settled = parts.iter().all(|part| part.motion.is_some());
        let mut later = Runner::new(self.world, &budget.memory);
        later.load(&cells, budget)?;

        // The core's period need not be the population's. Oscillators nearby can make the
        // population's period a multiple of it, and a core that comes back turned or mirrored makes
        // it a fraction. So the periods tried are the divisors of 24 times the population's, up to
        // 8 times it.
        let is_likely = |&period: &u64| {
            (24 * population_period).is_multiple_of(period)
                && period.is_multiple_of(self.world.rule.background_period())
                && (!is_all_settled || period.is_multiple_of(population_period))
        };
        let mut trials = 0;
        let mut unproved: CountedVec<(u64, Forecast)> = budget.memory.vec();
        for period in (1..=8 * population_period).filter(is_likely) {
            if trials == MAX_CORE_TRIALS || !later.advance_to(period, budget)? {
                break;
            }
            let Some(shifts) = cores::displacements(&parts, period, &later, budget)? else {
                continue;
            };
            trials += 1;
            let scratch = &mut self.scratch;
            let max_wait = 8 * self.main.generation().max(period);
            let found = cores::forecast(&parts, (period, &shifts), &later, scratch, budget)?;
            let Some(mut forecast) = found else { continue };
            if !forecast.prove(&cells, max_wait, scratch, budget)? {
                unproved.push((period, forecast))?;
                continue;
            }
            // A divisor of this period may have failed only because its proof waited less for the
            // output to get clear. That happens to a Gosper gun with a block far down the side of
            // its stream.
            for (divisor, mut shorter) in unproved.drain() {
                if period.is_multiple_of(divisor)
                    && shorter.prove(&cells, 4 * max_wait, scratch, budget)?
                {
                    return Ok(Some(shorter));
                }
            }
            return Ok((!budget.is_exhausted()).then_some(forecast));
        }
        Ok(None)
    }

    /// The result that a proved forecast gives.
    #[inline(never)]
    fn conclude(
        &mut self,
        forecast: &Forecast,
        budget: &mut Budget,
    ) -> Result<Identification, Error> {
        if let Some(motion) = forecast.source() {
            return Ok(Identification {
                kind: if motion.moves() { PatternKind::Puffer } else { PatternKind::Gun },
                motion: Some(motion),
                output: Some(self.census(
                    &forecast.output(&budget.memory)?,
                    0,
                    Depth::Thorough,
                    budget,
                )?),
                generation_reached: self.generation_reached(),
                ..Identification::default()
            });
        }
        let (lifespan, cells) = self.lifespan(forecast, budget)?;
        match forecast.common_motion() {
            Some(motion) if lifespan == 0 => self.repeating(motion, budget),
            _ if lifespan > self.limit => Ok(self.unknown()),
            _ => self.ash_from(lifespan, &cells, forecast, budget),
        }
    }

    /// The result for a pattern that follows the forecast from `time` on, when it has `cells`.
    ///
    /// Its objects may still touch at that time, though to no effect. The lifespan is then the
    /// first later time at which a census can tell them apart.
    #[inline(never)]
    fn ash_from(
        &mut self,
        time: u64,
        cells: &[Point],
        forecast: &Forecast,
        budget: &mut Budget,
    ) -> Result<Identification, Error> {
        let is_ash = |census: &Census| census.objects().iter().all(|it| it.period().is_some());
        let depth = forecast.depth_of_census();
        let mut first = self.census(cells, time, depth, budget)?;
        if depth != Depth::Thorough && !is_ash(&first) {
            first = self.census(cells, time, Depth::Thorough, budget)?;
        }
        if !is_ash(&first) && !first.is_cut_short() {
            let now = self.main.generation();
            for later in time + 1..=now.min(time + MAX_SEPARATION_WAIT) {
                let cells =
                    forecast.cells_at(later as i64 - now as i64, &mut self.scratch, budget)?;
                let census = self.census(&cells, later, depth, budget)?;
                if is_ash(&census) {
                    return Ok(self.settled(later, census));
                } else if budget.is_exhausted() {
                    break;
                }
            }
        }
        Ok(self.settled(time, first))
    }

    /// The first time from which the pattern has followed the forecast, and its cells then.
    #[inline(never)]
    fn lifespan(
        &mut self,
        forecast: &Forecast,
        budget: &mut Budget,
    ) -> Result<(u64, CountedVec<Point>), Error> {
        let now = self.main.generation() as i64;
        let differs = |&time: &usize| {
            u64::from(self.populations[time]) != forecast.population_at(time as i64 - now)
        };
        let earliest = (0..self.populations.len()).rfind(differs).map_or(0, |time| time + 1);
        let checkpoint = self.checkpoints.iter().flatten().find(|it| it.0 <= earliest as u64);
        let (from, cells) = checkpoint.map_or((0, &self.start), |(time, cells)| (*time, cells));
        let mut replay = Runner::new(self.world, &budget.memory);
        replay.load(cells, budget)?;
        replay.advance(earliest as u64 - from, budget)?;
        loop {
            let (time, cells) = (from + replay.generation(), replay.cells(budget)?);
            if cells == forecast.cells_at(time as i64 - now, &mut self.scratch, budget)? {
                return Ok((time, cells));
            }
            replay.advance(1, budget)?;
        }
    }

    fn settled(&self, time: u64, census: Census) -> Identification {
        if time > self.limit {
            return self.unknown();
        }
        let start = self.first_generation;
        Identification::settled(start, start + time, census, self.generation_reached())
    }

    /// The result for a pattern that repeats as a whole from the start.
    #[inline(never)]
    fn repeating(&mut self, motion: Motion, budget: &mut Budget) -> Result<Identification, Error> {
        let census = self.census(&self.start, 0, Depth::Thorough, budget)?;
        let (found, rule) = (self.settled(0, census), self.world.rule.original());
        let (motion, apgcode) = if self.world.space == Space::PLANE {
            (motion, apgcode::of(&self.start, motion, &mut self.scratch, budget)?)
        } else if let Some(census) = &found.census
            && let Some(motion) = formation(census)
        {
            // Only the census can tell whether the cells would do the same on the plane. It also
            // gives a glider its own period, and not the time that it takes to go round a tube.
            (motion, sole_apgcode(census)?)
        } else {
            (motion, None)
        };
        self.scratch.load(&self.start, budget)?;
        let activity = Activity::of(&mut self.scratch, motion, budget)?;
        Ok(Identification { activity, ..found.repeating(motion, apgcode, rule) })
    }

    /// The census of `cells`, which are the pattern at `time` sorted by rows. The result has the
    /// pattern's own coordinates.
    fn census(
        &self,
        cells: &[Point],
        time: u64,
        depth: Depth,
        budget: &mut Budget,
    ) -> Result<Census, Error> {
        let mut placed = budget.memory.vec();
        for (x, y) in cells {
            let place = |at: i64, by| at.checked_add(by).filter(|&at| at != i64::MIN);
            let cell = place(*x, self.origin.0).zip(place(*y, self.origin.1));
            placed.push(cell.ok_or(Error::CoordinateOverflow)?)?;
        }
        census::of_listed(&placed, self.world.after(time), depth, budget)
    }
}
