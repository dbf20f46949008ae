//! Running on to the first generation that is the same as a given later one, the *baseline*.
//!
//! The plain way compares each generation with the baseline. Three shortcuts rule out many
//! generations at once, and none of them can pass over a match:
//!
//! 1. A bounding box grows by at most two cells a generation. So one that is smaller than the
//!    baseline's stays smaller for a known time: see [`Comparison::DiffersFor`].
//! 2. For the same reason, a box that is much larger than the baseline's has been larger for a
//!    known time. That is known only afterwards, so the scan *leaps* ahead, and goes back if the
//!    box is then not large enough to rule out the generations that it skipped.
//! 3. If generation t is the same as the baseline, then generation t + j is the same as the one j
//!    after the baseline. So with fingerprints of the m generations from the baseline on, one
//!    look-up rules out a leap of m. This is Shanks's baby-step giant-step, and covers n
//!    generations in about 2√n steps.

use alloc::vec::Vec;

use super::CycleSearch;
use crate::automaton::engine::{Baseline, Comparison, Engine};
use crate::base::error::Error;
use crate::base::fallible;
use crate::base::geometry::Rect;

/// A scan makes at least this many comparisons before it takes fingerprints.
const MIN_COMPARISONS: u64 = 64;
/// Each takes 16 bytes, so this many take 16 MiB.
const MAX_FINGERPRINTS: u64 = 1 << 20;
/// The fingerprint of a pattern with more cells covers only its population and its size.
const MAX_FINGERPRINT_CELLS: u128 = 1 << 20;
/// A leap costs a saved state, so a shorter one is not worth trying.
const MIN_LEAP: u64 = 4;

impl CycleSearch<'_> {
    /// Runs on to the first generation before `baseline` that is the same as it. If there is none,
    /// the engine may be left anywhere.
    pub(super) fn scan(
        &mut self,
        engine: &mut dyn Engine,
        baseline: &mut Baseline,
    ) -> Result<Option<u64>, Error> {
        let fingerprints_after =
            MIN_COMPARISONS.max((baseline.generation - engine.generation()).isqrt() / 4);
        let (mut comparisons, mut later) = (0, LaterFingerprints::default());
        // After a leap was taken back, these keep the next one from failing in the same way.
        let (mut max_box_leap, mut suspect_until) = (u64::MAX, 0);

        while engine.generation() < baseline.generation {
            let here = engine.generation();
            let left = baseline.generation - here;
            self.compared = self.compared.max(here - self.origin.generation);
            let gap = match engine.compare(baseline)? {
                Comparison::Same => return Ok(Some(here)),
                Comparison::DiffersFor(gap) if gap >= left => break,
                Comparison::DiffersFor(gap) => gap,
            };
            comparisons += 1;
            if comparisons == fingerprints_after {
                later = self.take_fingerprints(engine, baseline)?;
            }

            let box_leap = (excess(engine, baseline) / 4).min(left / 2).min(max_box_leap);
            let fingerprint_leap = if here < suspect_until { 0 } else { later.len() };
            if box_leap >= MIN_LEAP.max(gap).max(fingerprint_leap) {
                // HashLife is quickest at powers of two.
                let leap = 1 << box_leap.ilog2();
                if self.try_leap(engine, leap, |engine| excess(engine, baseline) >= 2 * leap)? {
                    continue;
                }
                max_box_leap = leap / 2;
            } else if fingerprint_leap >= MIN_LEAP.max(gap) {
                if self
                    .try_leap(engine, fingerprint_leap, |engine| !later.suggests_match(engine))?
                {
                    continue;
                }
                suspect_until = here + fingerprint_leap;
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
        rules_out: impl FnOnce(&dyn Engine) -> bool,
    ) -> Result<bool, Error> {
        let (before, target) = (engine.save()?, engine.generation() + leap);
        match self.advance_to(engine, target) {
            Ok(()) if rules_out(engine) => Ok(true),
            Err(Error::Cancelled) => Err(Error::Cancelled),
            // Shorter steps may get by without the error.
            Ok(()) | Err(_) => engine.restore(&before).map(|()| false),
        }
    }

    /// Takes the fingerprints of the generations from the baseline on, and puts the engine back
    /// where it was. Those generations lie beyond what the caller asked for, so running out of
    /// memory or coordinates there is no error. It only gives fewer fingerprints.
    fn take_fingerprints(
        &mut self,
        engine: &mut dyn Engine,
        baseline: &Baseline,
    ) -> Result<LaterFingerprints, Error> {
        let wanted = (baseline.generation - engine.generation()).isqrt().min(MAX_FINGERPRINTS);
        let last = baseline.generation.saturating_add((1 << wanted.ilog2()) - 1);
        let present = engine.save()?;
        engine.restore(&baseline.state)?;
        let mut fingerprints = Vec::new();
        let outcome = (baseline.generation..=last).try_for_each(|generation| {
            self.advance_to(engine, generation)?;
            fallible::push(
                &mut fingerprints,
                (fingerprint(engine), generation - baseline.generation),
            )
        });
        engine.restore(&present)?;
        if outcome == Err(Error::Cancelled) {
            return Err(Error::Cancelled);
        }
        fingerprints.sort_unstable();
        Ok(LaterFingerprints { start: baseline.generation, fingerprints })
    }
}

/// The fingerprints of the generations from the baseline on.
#[derive(Default)]
struct LaterFingerprints {
    /// The baseline's generation.
    start: u64,
    /// Each fingerprint with its distance from `start`, sorted.
    fingerprints: Vec<(u64, u64)>,
}

impl LaterFingerprints {
    fn len(&self) -> u64 {
        self.fingerprints.len() as u64
    }

    /// Whether one of the engine's last [`len`](Self::len) generations, before the baseline, may
    /// have been the same as the baseline.
    fn suggests_match(&self, engine: &dyn Engine) -> bool {
        let wanted = fingerprint(engine);
        // Among equal fingerprints the last has the greatest distance, and so points to the
        // earliest match.
        let end = self.fingerprints.partition_point(|&(found, _)| found <= wanted);
        self.fingerprints[..end].last().is_some_and(|&(found, distance)| {
            found == wanted && engine.generation() < self.start + distance
        })
    }
}

/// The bounding box in the directions in which the grid is infinite, since only there may a pattern
/// repeat in another place. In a bounded direction it starts at 0 and has no size.
fn moving_bounds(engine: &dyn Engine) -> Option<Rect> {
    let grid = engine.grid();
    let bounds = if grid.size().is_none() { engine.bounding_box()? } else { return None };
    let (x, cols) = if grid.cols().is_none() { (bounds.x, bounds.cols) } else { (0, 0) };
    let (y, rows) = if grid.rows().is_none() { (bounds.y, bounds.rows) } else { (0, 0) };
    Some(Rect { x, y, cols, rows })
}

/// By how many cells the bounding box is wider or taller than the baseline's.
fn excess(engine: &dyn Engine, baseline: &Baseline) -> u64 {
    let Some(Rect { cols, rows, .. }) = moving_bounds(engine) else { return 0 };
    let wanted = baseline.bounds.map_or((0, 0), |bounds| (bounds.cols, bounds.rows));
    cols.saturating_sub(wanted.0).max(rows.saturating_sub(wanted.1))
}

/// A hash that is equal for two generations if one repeats the other, even in another place.
fn fingerprint(engine: &dyn Engine) -> u64 {
    let bounds = moving_bounds(engine).unwrap_or(Rect { x: 0, y: 0, cols: 0, rows: 0 });
    let population = engine.population();
    if population > MAX_FINGERPRINT_CELLS {
        return mix(population as u64, mix(bounds.cols, bounds.rows));
    }
    // A sum, as the cells come in no particular order.
    let hashes = engine.live_cells().map(|(x, y)| mix(x.abs_diff(bounds.x), y.abs_diff(bounds.y)));
    hashes.fold(0, u64::wrapping_add)
}

/// Hashes two words, by multiplying and folding the product's halves together.
fn mix(a: u64, b: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let fold = |word: u64| {
        let product = u128::from(word ^ ODD) * u128::from(ODD);
        product as u64 ^ (product >> 64) as u64
    };
    fold(fold(fold(a) ^ b))
}
