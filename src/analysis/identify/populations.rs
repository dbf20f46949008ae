//! Signs in the history of the population that a pattern has become regular. They only decide when
//! a proof is worth trying.

use crate::analysis::budget::Budget;
use crate::base::error::Error;
use crate::base::repeat::period_of_trend;

/// [`period_of_trend`], with its work charged to the budget.
pub(super) fn period(
    populations: &[u32],
    window: usize,
    max_period: usize,
    budget: &mut Budget,
) -> Result<Option<u64>, Error> {
    let (period, work) = period_of_trend(populations, window, max_period);
    budget.spend(work).map(|()| period)
}

/// Whether the mean of the last quarter of the populations is within 1/256 of that of the quarter
/// before. That holds for a mixture of oscillators long before it repeats as a whole.
pub(super) fn is_steady(populations: &[u32]) -> bool {
    let mut quarters = populations.rchunks_exact((populations.len() / 4).max(1));
    let mut total = || quarters.next().unwrap_or_default().iter().map(|&n| u64::from(n)).sum();
    let (last, before): (u64, u64) = (total(), total());
    last.abs_diff(before) <= last / 256
}
