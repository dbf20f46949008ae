//! Running on to the first generation that is the same as a later one, the *mark*.
//!
//! The plain way compares each generation with the mark. Three things rule out many at once, and
//! none of them can pass over a match:
//!
//! 1. A bounding box grows by at most two cells a generation. So one that is too small stays too
//!    small for a while: see [`Likeness::Apart`].
//! 2. For the same reason, one that is too large has been too large for a while. That is known only
//!    afterwards, so it is tried as a *leap*, which is taken back if the box has shrunk too much.
//! 3. If generation t is the same as the mark, then t + j is the same as j generations after the
//!    mark. With fingerprints of the m generations from the mark on, one look rules out a leap of m.
//!    This is Shanks's baby-step giant-step, and covers n generations with about 2√n looks.

use alloc::vec::Vec;

use super::Search;
use crate::automaton::engine::{Engine, Likeness, Mark};
use crate::base::error::Error;
use crate::base::fallible;
use crate::base::geometry::Rect;

/// A scan makes at least this many comparisons before it takes fingerprints.
const MIN_COMPARISONS: u64 = 64;
/// They take 16 bytes each.
const MAX_FINGERPRINTS: u64 = 1 << 20;
/// Of a larger pattern, the fingerprint covers only the population and the size.
const MAX_FINGERPRINT_CELLS: u128 = 1 << 20;
/// A shorter leap saves less than it risks.
const MIN_LEAP: u64 = 4;

impl Search<'_> {
    /// Runs on to the first generation before `mark` that is the same as it. If there is none, the
    /// engine may be left anywhere.
    pub(super) fn scan(
        &mut self,
        engine: &mut dyn Engine,
        mark: &mut Mark,
    ) -> Result<Option<u64>, Error> {
        let patience = MIN_COMPARISONS.max((mark.generation - engine.generation()).isqrt() / 4);
        let (mut comparisons, mut sequel) = (0, Sequel::default());
        // What leaps that were taken back have shown.
        let (mut max_box_leap, mut suspect_until) = (u64::MAX, 0);

        while engine.generation() < mark.generation {
            let here = engine.generation();
            let left = mark.generation - here;
            self.compared = self.compared.max(here - self.origin.generation);
            let gap = match engine.compare(mark)? {
                Likeness::Same => return Ok(Some(here)),
                Likeness::Apart(gap) if gap >= left => break,
                Likeness::Apart(gap) => gap,
            };
            comparisons += 1;
            if comparisons == patience {
                sequel = self.record_sequel(engine, mark)?;
            }

            let box_leap = (excess(engine, mark) / 4).min(left / 2).min(max_box_leap);
            let sequel_leap = if here < suspect_until { 0 } else { sequel.len() };
            if box_leap >= MIN_LEAP.max(gap).max(sequel_leap) {
                // HashLife is quickest at powers of two.
                let leap = 1 << box_leap.ilog2();
                if self.try_leap(engine, leap, |engine| excess(engine, mark) >= 2 * leap)? {
                    continue;
                }
                max_box_leap = leap / 2;
            } else if sequel_leap >= MIN_LEAP.max(gap) {
                if self.try_leap(engine, sequel_leap, |engine| !sequel.suggests_match(engine))? {
                    continue;
                }
                suspect_until = here + sequel_leap;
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

    /// Runs the generations from the mark on, and comes back. They lie beyond what the caller asked
    /// for, so a lack of memory or range there only makes the sequel shorter.
    fn record_sequel(&mut self, engine: &mut dyn Engine, mark: &Mark) -> Result<Sequel, Error> {
        let wanted = (mark.generation - engine.generation()).isqrt().min(MAX_FINGERPRINTS);
        let last = mark.generation.saturating_add((1 << wanted.ilog2()) - 1);
        let present = engine.save()?;
        engine.restore(&mark.state)?;
        let mut fingerprints = Vec::new();
        let outcome = (mark.generation..=last).try_for_each(|generation| {
            self.advance_to(engine, generation)?;
            fallible::push(&mut fingerprints, (fingerprint(engine), generation - mark.generation))
        });
        engine.restore(&present)?;
        if outcome == Err(Error::Cancelled) {
            return Err(Error::Cancelled);
        }
        fingerprints.sort_unstable();
        Ok(Sequel { start: mark.generation, fingerprints })
    }
}

/// The generations from the mark on.
#[derive(Default)]
struct Sequel {
    start: u64,
    /// Sorted, each with its distance from `start`.
    fingerprints: Vec<(u64, u64)>,
}

impl Sequel {
    fn len(&self) -> u64 {
        self.fingerprints.len() as u64
    }

    /// Whether one of the last [`Sequel::len`] generations, before the mark, may be the same as it.
    fn suggests_match(&self, engine: &dyn Engine) -> bool {
        let wanted = fingerprint(engine);
        // Of equal fingerprints, the last points furthest back.
        let end = self.fingerprints.partition_point(|&(found, _)| found <= wanted);
        self.fingerprints[..end].last().is_some_and(|&(found, distance)| {
            found == wanted && engine.generation() < self.start + distance
        })
    }
}

/// The bounding box, in the directions in which a pattern that comes back elsewhere counts as a
/// repeat: those without end. In any other it starts at 0 and has no size.
fn moving_bounds(engine: &dyn Engine) -> Option<Rect> {
    let grid = engine.grid();
    let bounds = if grid.size().is_none() { engine.bounding_box()? } else { return None };
    let (x, cols) = if grid.cols().is_none() { (bounds.x, bounds.cols) } else { (0, 0) };
    let (y, rows) = if grid.rows().is_none() { (bounds.y, bounds.rows) } else { (0, 0) };
    Some(Rect { x, y, cols, rows })
}

/// By how many cells the bounding box is wider or taller than the mark's.
fn excess(engine: &dyn Engine, mark: &Mark) -> u64 {
    let Some(Rect { cols, rows, .. }) = moving_bounds(engine) else { return 0 };
    let wanted = mark.bounds.map_or((0, 0), |bounds| (bounds.cols, bounds.rows));
    cols.saturating_sub(wanted.0).max(rows.saturating_sub(wanted.1))
}

/// A hash that generations which are the same share.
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
