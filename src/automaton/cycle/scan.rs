//! Running on to the first generation that is the same as the horizon.
//!
//! The plain way compares each generation with the horizon. Three shortcuts rule out many
//! generations at once, and none of them can pass over a match:
//!
//! 1. A bounding box grows by at most two cells a generation. So one that is smaller than the
//!    horizon's stays smaller for a known time: see [`Comparison::DiffersFor`].
//! 2. For the same reason, a box that is much larger than the horizon's has been larger for a
//!    known time. That is known only afterwards, so the scan *leaps* ahead, and goes back if the
//!    box is then not large enough to rule out the generations that it skipped.
//! 3. Otherwise one look-up among m [baby steps](super::baby_steps) rules out a leap of m.
//!
//! On a board, where cells may come round the edges, a [`Footprint`] takes the place of the box.

use super::CycleSearch;
use super::baby_steps::{BabySteps, MAX_DIGESTS, digest, moving_bounds};
use super::footprint::Footprint;
use crate::automaton::engine::{Baseline, Comparison, Engine};
use crate::base::error::Error;
use crate::base::geometry::Rect;

/// A scan makes at least this many comparisons before it takes baby steps.
const MIN_COMPARISONS: u64 = 64;
/// A leap costs a saved state, so a shorter one is not worth trying.
const MIN_LEAP: u64 = 4;

impl CycleSearch<'_> {
    /// Runs on to the first generation before `horizon` that is the same as it. If there is none,
    /// the engine may be left anywhere. `footprint` is that of the horizon.
    pub(super) fn scan(
        &mut self,
        engine: &mut dyn Engine,
        horizon: &mut Baseline,
        footprint: Option<&Footprint>,
    ) -> Result<Option<u64>, Error> {
        let baby_steps_after =
            MIN_COMPARISONS.max((horizon.generation - engine.generation()).isqrt() / 4);
        let (mut comparisons, mut baby_steps) = (0, BabySteps::default());
        // After a leap was taken back, these keep the next one from failing in the same way.
        let (mut max_box_leap, mut suspect_until) = (u64::MAX, 0);

        while engine.generation() < horizon.generation {
            let here = engine.generation();
            let left = horizon.generation - here;
            self.covered = self.covered.max(here - self.origin.generation);
            let gap = match engine.compare(horizon)? {
                Comparison::Same => return Ok(Some(here)),
                Comparison::DiffersFor(gap) => gap.max(time_until(engine, footprint)),
            };
            if gap >= left {
                break;
            }
            comparisons += 1;
            if comparisons == baby_steps_after {
                let present = engine.save()?;
                let count = 1 << left.isqrt().min(MAX_DIGESTS).ilog2();
                baby_steps = self.take_baby_steps(engine, horizon, count)?;
                engine.restore(&present)?;
            }

            let box_leap =
                (time_since(engine, horizon, footprint) / 2).min(left / 2).min(max_box_leap);
            let giant_step = if here < suspect_until { 0 } else { baby_steps.len() };
            if box_leap >= MIN_LEAP.max(gap).max(giant_step) {
                // HashLife is quickest at powers of two.
                let leap = 1 << box_leap.ilog2();
                let rules_out =
                    |engine: &mut dyn Engine| time_since(engine, horizon, footprint) >= leap;
                if self.try_leap(engine, leap, rules_out)? {
                    continue;
                }
                max_box_leap = leap / 2;
            } else if giant_step >= MIN_LEAP.max(gap) {
                // A match that points to the horizon itself, or beyond it, does not count.
                let rules_out = |engine: &mut dyn Engine| {
                    let beyond = engine.generation().checked_sub(horizon.generation);
                    baby_steps.distances(digest(engine)).all(|it| Some(it) <= beyond)
                };
                if self.try_leap(engine, giant_step, rules_out)? {
                    continue;
                }
                suspect_until = here + giant_step;
            }
            self.advance_to(engine, here + gap)?;
        }
        Ok(None)
    }

    /// Advances by `leap`, and goes back unless `rules_out` then says that it passed no match.
    fn try_leap(
        &mut self,
        engine: &mut dyn Engine,
        leap: u64,
        rules_out: impl FnOnce(&mut dyn Engine) -> bool,
    ) -> Result<bool, Error> {
        let (before, target) = (engine.save()?, engine.generation() + leap);
        match self.advance_to(engine, target) {
            Ok(()) if rules_out(engine) => Ok(true),
            Err(Error::Cancelled) => Err(Error::Cancelled),
            // Shorter steps may get by without the error.
            Ok(()) | Err(_) => engine.restore(&before).map(|()| false),
        }
    }
}

/// The fewest generations until the cells can have the horizon's footprint.
fn time_until(engine: &dyn Engine, footprint: Option<&Footprint>) -> u64 {
    footprint.and_then(|wanted| Some(wanted.time_from(&Footprint::of(engine)?))).unwrap_or(0)
}

/// The fewest generations since the cells can have been the same as the horizon.
fn time_since(engine: &dyn Engine, horizon: &Baseline, footprint: Option<&Footprint>) -> u64 {
    if let Some(wanted) = footprint {
        return Footprint::of(engine).map_or(0, |present| present.time_from(wanted));
    }
    let Some(Rect { cols, rows, .. }) = moving_bounds(engine) else { return 0 };
    let wanted = horizon.bounds.map_or((0, 0), |bounds| (bounds.cols, bounds.rows));
    cols.saturating_sub(wanted.0).max(rows.saturating_sub(wanted.1)) / 2
}
