//! Ruling out many generations with one look-up, by Shanks's baby-step giant-step.
//!
//! If generation t is the same as the horizon, then generation t + j is the same as the one j after
//! the horizon. So with the digests of the m generations from the horizon on, the *baby steps*, the
//! digest of any generation tells which of the m up to it may be the same as the horizon. The past
//! can then be crossed in *giant steps* of m, and n generations take about 2√n digests.
//!
//! Digests only rule generations out. A match is always confirmed by comparing cells.

use alloc::vec::Vec;

use super::CycleSearch;
use crate::automaton::engine::{Baseline, Engine};
use crate::base::error::Error;
use crate::base::fallible;
use crate::base::geometry::Rect;
use crate::base::repeat::digest_of_word;

/// The most digests in a list. Each takes 16 bytes with its generation.
pub(super) const MAX_DIGESTS: u64 = 1 << 20;
/// On an infinite grid, the digest of more cells covers only their number and their size.
const MAX_DIGEST_CELLS: u128 = 1 << 20;

/// Each baby step's digest with its distance from the horizon, sorted.
#[derive(Default)]
pub(super) struct BabySteps(Vec<(u64, u64)>);

impl BabySteps {
    pub fn len(&self) -> u64 {
        self.0.len() as u64
    }

    /// How long before a generation with this digest the horizon's state may have occurred, the
    /// shortest time first.
    pub fn distances(&self, digest: u64) -> impl Iterator<Item = u64> {
        let first = self.0.partition_point(|&(found, _)| found < digest);
        self.0[first..]
            .iter()
            .map_while(move |&(found, distance)| (found == digest).then_some(distance))
    }
}

impl CycleSearch<'_> {
    /// Takes `count` baby steps from `horizon`. They may lie beyond what the caller asked for, so
    /// running out of memory, coordinates or generations is no error. It only gives fewer.
    pub(super) fn take_baby_steps(
        &mut self,
        engine: &mut dyn Engine,
        horizon: &Baseline,
        count: u64,
    ) -> Result<BabySteps, Error> {
        if engine.generation() != horizon.generation {
            engine.restore(&horizon.state)?;
        }
        let mut digests = Vec::new();
        for generation in horizon.generation..=horizon.generation.saturating_add(count - 1) {
            let outcome = self.advance_to(engine, generation).and_then(|()| {
                fallible::push(&mut digests, (digest(engine), generation - horizon.generation))
            });
            match outcome {
                Ok(()) => {}
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                Err(_) => break,
            }
        }
        digests.sort_unstable();
        Ok(BabySteps(digests))
    }
}

/// A hash that is equal for two generations if one repeats the other, even in another place.
pub(super) fn digest(engine: &mut dyn Engine) -> u64 {
    if let Some(digest) = engine.digest() {
        return digest;
    }
    let Some(bounds) = moving_bounds(engine) else { return 0 };
    let population = engine.population();
    if population > MAX_DIGEST_CELLS {
        return digest_of_word(population as u64, bounds.cols, bounds.rows);
    }
    let mut digest = 0u64;
    for (x, y) in engine.live_cells() {
        let (x, y) = (x.abs_diff(bounds.x), y.abs_diff(bounds.y));
        digest = digest.wrapping_add(digest_of_word(1 << (x % 64), x / 64, y));
    }
    digest
}

/// The bounding box in the directions in which the grid is infinite, since only there may a pattern
/// repeat in another place. In a bounded direction it starts at 0 and has no size.
pub(super) fn moving_bounds(engine: &dyn Engine) -> Option<Rect> {
    let grid = engine.grid();
    let bounds = if grid.size().is_none() { engine.bounding_box()? } else { return None };
    let (x, cols) = if grid.cols().is_none() { (bounds.x, bounds.cols) } else { (0, 0) };
    let (y, rows) = if grid.rows().is_none() { (bounds.y, bounds.rows) } else { (0, 0) };
    Some(Rect { x, y, cols, rows })
}
