//! Signs in the history of the population that a pattern has become regular. They only decide when
//! a proof is worth trying.

use crate::analysis::budget::Budget;
use crate::base::error::Error;

/// The shortest period, up to `max_period`, over which each of the last `window` populations
/// changes by the same amount. That amount is 0 for ash, and more for a gun. Three periods must
/// have been seen.
pub(super) fn period(
    populations: &[u32],
    window: usize,
    max_period: usize,
    budget: &mut Budget,
) -> Result<Option<u64>, Error> {
    /// A sparse pass comes before the full one, to reject a wrong period sooner when the only
    /// irregularity is far back.
    const SAMPLE_INTERVAL: usize = 61;
    for period in 1..=max_period.min(populations.len() / 3) {
        let recent = &populations[populations.len().saturating_sub(window.max(3 * period))..];
        let mut looked_at = 0;
        let is_even = |i: usize| {
            looked_at += 1;
            recent[i] + recent[i + 2 * period] == 2 * recent[i + period]
        };
        let starts = (0..recent.len() - 2 * period).rev();
        if starts.clone().step_by(SAMPLE_INTERVAL).chain(starts).all(is_even) {
            return Ok(Some(period as u64));
        }
        budget.spend(1 + looked_at / 4)?;
    }
    Ok(None)
}

/// Whether the mean of the last quarter of the populations is within 1/256 of that of the quarter
/// before. That holds for a mixture of oscillators long before it repeats as a whole.
pub(super) fn is_steady(populations: &[u32]) -> bool {
    let mut quarters = populations.rchunks_exact((populations.len() / 4).max(1));
    let mut total = || quarters.next().unwrap_or_default().iter().map(|&n| u64::from(n)).sum();
    let (last, before): (u64, u64) = (total(), total());
    last.abs_diff(before) <= last / 256
}
