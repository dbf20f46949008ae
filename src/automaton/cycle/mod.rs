//! Finding the first repeat exactly, with only a handful of saved states.
//!
//! A pattern has repeated by generation H if, and only if, its state at H also occurred earlier. So
//! it is enough to compare with one state, the *horizon*, instead of remembering them all:
//!
//! ```text
//! for H in ..., limit / 16, limit / 4, limit:
//!     advance to H at full speed and save that state
//!     run again from the start, comparing each generation with it
//!     on a match, the distance to the next match is the period;
//!         then bisect for the first generation that equals the one a period later
//! ```
//!
//! The second run skips the generations that it can rule out: see [`scan`]. It is not needed at all
//! if the engine already knows a multiple of the period, as it does for spaceships on a torus.

mod scan;

use super::engine::{Baseline, Comparison, Engine, cancel_on_break};
use crate::base::error::Error;
use crate::base::progress::Progress;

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

/// A search for the first repeat after one state. It can be run again after a failure.
pub(super) struct CycleSearch<'a> {
    origin: Baseline,
    limit: u64,
    progress: Progress<'a>,
    /// The most generations that any comparing run has covered. This is what `progress` is told.
    compared: u64,
}

impl<'a> CycleSearch<'a> {
    pub fn new(engine: &mut dyn Engine, limit: u64, progress: Progress<'a>) -> Result<Self, Error> {
        Ok(Self { origin: engine.baseline()?, limit, progress, compared: 0 })
    }

    pub fn return_to_origin(&self, engine: &mut dyn Engine) -> Result<(), Error> {
        engine.restore(&self.origin.state)
    }

    /// Leaves the engine at the first repeat, or else at the limit. After an error it is at the
    /// furthest generation that the search reached.
    pub fn run(&mut self, engine: &mut dyn Engine) -> Result<Option<Cycle>, Error> {
        self.return_to_origin(engine)?;
        let reach = self.limit.min(u64::MAX - self.origin.generation);
        let rounds = reach.checked_ilog(4).map_or(0, |log| log + 1);
        for round in (0..rounds).rev() {
            self.advance_to(engine, self.origin.generation + (reach >> (2 * round)))?;
            let mut horizon = engine.baseline()?;
            match self.cycle_by(engine, &mut horizon) {
                Ok(None) => engine.restore(&horizon.state)?,
                Err(error) => return engine.restore(&horizon.state).and(Err(error)),
                found => return found,
            }
        }
        if reach < self.limit { Err(Error::GenerationOverflow) } else { Ok(None) }
    }

    /// The cycle, if its first repeat is no later than `horizon`. The engine must be at the
    /// horizon.
    fn cycle_by(
        &mut self,
        engine: &mut dyn Engine,
        horizon: &mut Baseline,
    ) -> Result<Option<Cycle>, Error> {
        let fits = |multiple: &u64| horizon.generation.checked_add(*multiple).is_some();
        if let Some(multiple) = engine.multiple_of_period().filter(fits) {
            return self.cycle_dividing(multiple, engine, horizon);
        }
        self.return_to_origin(engine)?;
        let Some(first) = self.scan(engine, horizon)? else { return Ok(None) };
        self.advance_to(engine, first + 1)?;
        let period = self.scan(engine, horizon)?.unwrap_or(horizon.generation) - first;

        // `first` is less than a period into the cycle, or there would have been an earlier match.
        // So the cycle starts within the period before it.
        self.return_to_origin(engine)?;
        self.advance_to(engine, first.saturating_sub(period - 1).max(self.origin.generation))?;
        let early = engine.baseline()?;
        self.advance_to(engine, early.generation + period)?;
        let start = self.bisect(engine, early, first)?;

        let displacement = match (start.bounds, start.bounds.and_then(|_| engine.bounding_box())) {
            (Some(from), Some(to)) => to.x.checked_sub(from.x).zip(to.y.checked_sub(from.y)),
            _ => Some((0, 0)),
        };
        let displacement = displacement.ok_or(Error::CoordinateOverflow)?;
        Ok(Some(Cycle { start: start.generation, period, displacement }))
    }

    /// [`cycle_by`](Self::cycle_by) for a board that is known to be back `multiple` generations
    /// after `horizon`. The period is what is left of `multiple` after dividing out each prime
    /// factor that is not needed.
    fn cycle_dividing(
        &mut self,
        multiple: u64,
        engine: &mut dyn Engine,
        horizon: &mut Baseline,
    ) -> Result<Option<Cycle>, Error> {
        let mut period = multiple;
        for factor in prime_factors(multiple) {
            engine.restore(&horizon.state)?;
            self.advance_to(engine, horizon.generation + period / factor)?;
            if engine.compare(horizon)? == Comparison::Same {
                period /= factor;
            }
        }
        if period > horizon.generation - self.origin.generation {
            return Ok(None);
        }
        let latest = horizon.generation - period;
        self.return_to_origin(engine)?;
        self.advance_to(engine, latest)?;
        if engine.compare(horizon)? != Comparison::Same {
            return Ok(None);
        }
        self.return_to_origin(engine)?;
        let early = engine.baseline()?;
        self.advance_to(engine, early.generation + period)?;
        let start = self.bisect(engine, early, latest)?.generation;
        Ok(Some(Cycle { start, period, displacement: (0, 0) }))
    }

    /// Finds the first generation, from `early` to `latest`, that is the same as the one a period
    /// later. The engine must be a period after `early`, and is left a period after the result.
    fn bisect(
        &mut self,
        engine: &mut dyn Engine,
        mut early: Baseline,
        mut latest: u64,
    ) -> Result<Baseline, Error> {
        let mut same = engine.compare(&mut early)? == Comparison::Same;
        while !same {
            let hop = ((latest - early.generation) / 2).max(1);
            let late = engine.save()?;
            engine.restore(&early.state)?;
            self.advance_to(engine, early.generation + hop)?;
            let mut probe = engine.baseline()?;
            engine.restore(&late)?;
            let later = engine.generation() + hop;
            self.advance_to(engine, later)?;
            if engine.compare(&mut probe)? != Comparison::Same {
                early = probe;
            } else if hop == 1 {
                (early, same) = (probe, true);
            } else {
                latest = probe.generation;
                engine.restore(&late)?;
            }
        }
        Ok(early)
    }

    fn advance_to(&mut self, engine: &mut dyn Engine, target: u64) -> Result<(), Error> {
        cancel_on_break((self.progress)(self.compared))?;
        engine.advance_to(target, &mut |_| (self.progress)(self.compared))
    }
}

/// The prime factors of `number`, each as often as it divides it, by trial division.
fn prime_factors(mut number: u64) -> impl Iterator<Item = u64> {
    let mut factor = 2;
    core::iter::from_fn(move || {
        while number > 1 && !number.is_multiple_of(factor) {
            factor = if factor > number / factor { number } else { factor + 1 };
        }
        let found = (number > 1).then_some(factor);
        number /= factor;
        found
    })
}
