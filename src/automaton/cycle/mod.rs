//! Finding the first repeat exactly, without remembering every generation.
//!
//! A pattern has repeated by generation H if, and only if, its state at H also occurred earlier. So
//! only a few generations, the *horizons*, need be looked for in the past:
//!
//! ```text
//! until the limit:
//!     advance to the next horizon
//!     if its state occurred earlier, the distance to the latest such generation is the period:
//!         bisect for the first generation that equals the one a period later
//! ```
//!
//! How the past is searched depends on what it costs to go through it again. A bounded grid has to
//! be stepped, so it leaves [`samples`] on its one way forward. The plane and all else that can
//! jump goes to each horizon at full speed, and then makes a [`scan`] from the start.

mod baby_steps;
mod footprint;
mod replay;
mod samples;
mod scan;

use alloc::vec::Vec;

use super::engine::{Baseline, Comparison, Engine};
use crate::base::error::Error;
use crate::base::progress::{POLL_INTERVAL, Progress};
use footprint::Footprint;
use samples::{SampleVerdict, Samples};

/// How a pattern repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cycle {
    start: u64,
    period: u64,
    displacement: (i64, i64),
}

impl Cycle {
    /// The first generation that comes back. It is never before the generation where the search
    /// began.
    pub fn start(&self) -> u64 {
        self.start
    }

    /// The fewest generations after which it comes back: 1 if the pattern is dead or still.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// How far right and down the pattern moves in a period. On a board it is always (0, 0).
    pub fn displacement(&self) -> (i64, i64) {
        self.displacement
    }
}

/// A cycle whose period is known, but not yet its start.
struct UndatedCycle {
    period: u64,
    /// The start is no earlier than this.
    earliest: u64,
    /// The start is almost certainly no later than this. A wrong guess only costs time.
    likely_latest: u64,
}

/// A search for the first repeat after one state. It can be run again after a failure.
pub(super) struct CycleSearch<'a> {
    origin: Baseline,
    limit: u64,
    progress: Progress<'a>,
    /// The most generations that have been sampled or scanned. This is what `progress` is told.
    covered: u64,
    /// States after the origin from which to [`replay`], in order.
    checkpoints: Vec<Baseline>,
}

impl<'a> CycleSearch<'a> {
    pub fn new(engine: &mut dyn Engine, limit: u64, progress: Progress<'a>) -> Result<Self, Error> {
        Ok(Self {
            origin: engine.baseline()?,
            limit,
            progress,
            covered: 0,
            checkpoints: Vec::new(),
        })
    }

    pub fn return_to_origin(&mut self, engine: &mut dyn Engine) -> Result<(), Error> {
        self.checkpoints.clear();
        if engine.generation() == self.origin.generation {
            return Ok(());
        }
        engine.restore(&self.origin.state)
    }

    /// Leaves the engine at the first repeat, or else at the limit. After an error it is at the
    /// furthest generation that the search reached.
    pub fn run(&mut self, engine: &mut dyn Engine) -> Result<Option<Cycle>, Error> {
        self.return_to_origin(engine)?;
        let mut samples = Samples::start(engine)?;
        while engine.generation() < self.end() {
            match &mut samples {
                Some(samples) => self.sample_to_horizon(engine, samples)?,
                None => self.advance_to_far_horizon(engine)?,
            }
            let mut horizon = engine.baseline()?;
            let found = match self.cycle_through(engine, &mut horizon, &mut samples) {
                Ok(None) => {
                    engine.restore(&horizon.state)?;
                    continue;
                }
                Ok(Some(cycle)) => self.find_start(engine, cycle),
                Err(error) => Err(error),
            };
            if let Ok(Some(_)) = found {
                return found;
            }
            engine.restore(&horizon.state).and(found)?;
            // The cycle is known, but its first repeat lies beyond the limit.
            self.advance_to(engine, self.end())?;
        }
        self.origin
            .generation
            .checked_add(self.limit)
            .map(|_| None)
            .ok_or(Error::GenerationOverflow)
    }

    /// The last generation that may be the first repeat.
    fn end(&self) -> u64 {
        self.origin.generation.saturating_add(self.limit)
    }

    /// The horizons of a scan are ..., limit / 16, limit / 4 and limit.
    fn advance_to_far_horizon(&mut self, engine: &mut dyn Engine) -> Result<(), Error> {
        let mut distance = self.end() - self.origin.generation;
        while self.origin.generation + distance / 4 > engine.generation() {
            distance /= 4;
        }
        self.advance_to(engine, self.origin.generation + distance)
    }

    /// The cycle that `horizon` lies in. It may be missed only if its first repeat comes after
    /// that. The engine must be at the horizon, and may be left anywhere.
    fn cycle_through(
        &mut self,
        engine: &mut dyn Engine,
        horizon: &mut Baseline,
        samples: &mut Option<Samples>,
    ) -> Result<Option<UndatedCycle>, Error> {
        let fits = |multiple: &u64| horizon.generation.checked_add(*multiple).is_some();
        if let Some(multiple) = engine.multiple_of_period().filter(fits) {
            let period = self.period_dividing(multiple, engine, horizon)?;
            let (earliest, likely_latest) = (self.origin.generation, horizon.generation);
            return Ok(Some(UndatedCycle { period, earliest, likely_latest }));
        }
        if let Some(taken) = samples {
            match self.look_up(engine, horizon, taken)? {
                SampleVerdict::Repeats(cycle) => return Ok(Some(cycle)),
                SampleVerdict::NotYet => return Ok(None),
                SampleVerdict::NeedsScan => *samples = None,
            }
        }
        if engine.generation() != horizon.generation {
            engine.restore(&horizon.state)?;
        }
        let footprint = Footprint::of(engine);
        self.return_to_origin(engine)?;
        let Some(first) = self.scan(engine, horizon, footprint.as_ref())? else { return Ok(None) };
        self.advance_to(engine, first + 1)?;
        let second = self.scan(engine, horizon, footprint.as_ref())?;
        let period = second.unwrap_or(horizon.generation) - first;
        // `first` is less than a period into the cycle, or there would have been an earlier match.
        let earliest = first.saturating_sub(period - 1).max(self.origin.generation);
        Ok(Some(UndatedCycle { period, earliest, likely_latest: first }))
    }

    /// The period of cells that are back `multiple` generations after `horizon`, as spaceships on a
    /// torus are known to be. It is what is left after dividing out each prime that is not needed.
    fn period_dividing(
        &mut self,
        multiple: u64,
        engine: &mut dyn Engine,
        horizon: &mut Baseline,
    ) -> Result<u64, Error> {
        let (mut period, mut unfactored, mut factor) = (multiple, multiple, 2);
        while unfactored > 1 {
            if unfactored.is_multiple_of(factor) {
                unfactored /= factor;
                engine.restore(&horizon.state)?;
                self.advance_to(engine, horizon.generation + period / factor)?;
                if engine.compare(horizon)? == Comparison::Same {
                    period /= factor;
                }
            } else {
                factor = if factor > unfactored / factor { unfactored } else { factor + 1 };
                if factor.is_multiple_of(POLL_INTERVAL) {
                    self.report()?;
                }
            }
        }
        Ok(period)
    }

    /// Bisects for the first generation that is the same as the one a period later, and leaves the
    /// engine at the later one. Gives `None` if that is beyond the limit.
    fn find_start(
        &mut self,
        engine: &mut dyn Engine,
        UndatedCycle { period, mut earliest, mut likely_latest }: UndatedCycle,
    ) -> Result<Option<Cycle>, Error> {
        let Some(latest) = self.end().checked_sub(period) else { return Ok(None) };
        // The earliest goes first, so that the others can be replayed from there.
        let mut start = earliest;
        while start <= latest {
            self.go_to(engine, start)?;
            let mut early = engine.baseline()?;
            self.go_to(engine, start + period)?;
            if engine.compare(&mut early)? != Comparison::Same {
                self.keep_checkpoint(early, self.origin.generation)?;
                self.keep_checkpoint(engine.baseline()?, start)?;
                earliest = start + 1;
                if likely_latest < earliest {
                    likely_latest = latest;
                }
            } else if start > earliest {
                likely_latest = start;
            } else {
                let displacement = displacement_from(&early, engine)?;
                return Ok(Some(Cycle { start, period, displacement }));
            }
            start = earliest + likely_latest.min(latest).saturating_sub(earliest) / 2;
        }
        Ok(None)
    }
}

/// How far the cells have moved since they were the same at `start`.
fn displacement_from(start: &Baseline, engine: &dyn Engine) -> Result<(i64, i64), Error> {
    let Some(from) = start.bounds else { return Ok((0, 0)) };
    let to = engine.bounding_box().unwrap_or(from);
    to.x.checked_sub(from.x).zip(to.y.checked_sub(from.y)).ok_or(Error::CoordinateOverflow)
}
