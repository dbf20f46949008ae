//! The means of asking whether something repeats, apart from the cells that they are used on.
//!
//! | To learn | Use |
//! | --- | --- |
//! | That a state repeats, with one copy of it | [`BrentSchedule`] |
//! | That two states differ, without a copy of either | [`digest_of_word`] |
//! | That a population has probably become regular | [`period_of_trend`] |

/// When to replace the copy in Brent's algorithm.
///
/// Each new state is compared with a copy of an earlier one, and each copy is kept for twice as
/// many comparisons as the one before. So some copy both lies in the cycle and lasts a whole
/// period. The caller holds the copy, which may as well be of many boards that advance together.
///
/// ```text
/// copy = state
/// loop:
///     advance the state
///     if state == copy: the period is schedule.age() advances
///     if schedule.is_due_after_miss(): copy = state
/// ```
#[derive(Clone, Copy)]
pub(crate) struct BrentSchedule {
    age: u64,
    lifetime: u64,
}

impl BrentSchedule {
    /// The schedule when the first copy has just been taken.
    pub const START: Self = Self { age: 1, lifetime: 1 };

    /// How many advances lie between the copy and the state that is being compared with it.
    pub fn age(self) -> u64 {
        self.age
    }

    /// The age at which the present copy is replaced.
    pub fn lifetime(self) -> u64 {
        self.lifetime
    }

    /// Counts a comparison that failed, and returns whether the copy must now be replaced.
    pub fn is_due_after_miss(&mut self) -> bool {
        let is_due = self.age() == self.lifetime();
        if is_due {
            (self.age, self.lifetime) = (0, 2 * self.lifetime);
        }
        self.age += 1;
        is_due
    }
}

/// The share in a grid's *digest* of the 64 cells of row `y` from column 64 × `word` on.
///
/// A digest is a hash of the cells: the wrapping sum of these shares. Dead cells add nothing and
/// the order is free, so a dense board and sparse tiles come to the same digest.
#[inline]
pub(crate) fn digest_of_word(cells: u64, word: u64, y: u64) -> u64 {
    digest_with_keys(cells, key_of_word(word), key_of_row(y))
}

/// [`digest_of_word`] for a loop that makes each key once. It multiplies by halves, as every kind
/// of vector can.
#[inline(always)]
pub(crate) fn digest_with_keys(cells: u64, word_key: u64, row_key: u64) -> u64 {
    let (key, low) = (word_key ^ row_key, u64::from(u32::MAX));
    ((cells & low) * (key & low)).wrapping_add((cells >> 32) * (key >> 32))
}

#[inline(always)]
pub(crate) fn key_of_word(word: u64) -> u64 {
    key_of_row(!word)
}

/// The digest is linear in the keys. So they must be far from linear in `y`, or else the shares of
/// two spaceships that fly apart would cancel.
#[inline(always)]
pub(crate) fn key_of_row(y: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = u128::from((y ^ ODD).wrapping_mul(ODD)) * u128::from(y ^ !ODD);
    product as u64 ^ (product >> 64) as u64
}

/// The shortest period, up to `max_period`, over which each of the last `window` populations
/// changes by the same amount as over the period before. That amount is 0 for ash, and more for a
/// gun. Three periods must have been seen.
///
/// Also returns the work spent on wrong periods, in units of about four comparisons.
pub(crate) fn period_of_trend(
    populations: &[u32],
    window: usize,
    max_period: usize,
) -> (Option<u64>, u64) {
    /// A sparse pass comes before the full one, to reject a wrong period sooner when the only
    /// irregularity is far back.
    const SAMPLE_INTERVAL: usize = 61;
    let mut work = 0;
    for period in 1..=max_period.min(populations.len() / 3) {
        let recent = &populations[populations.len().saturating_sub(window.max(3 * period))..];
        let mut looked_at = 0;
        let is_even = |i: usize| {
            looked_at += 1;
            let [first, second, third] = [i, i + period, i + 2 * period].map(|i| recent[i]);
            second.wrapping_sub(first) == third.wrapping_sub(second)
        };
        let starts = (0..recent.len() - 2 * period).rev();
        if starts.clone().step_by(SAMPLE_INTERVAL).chain(starts).all(is_even) {
            return (Some(period as u64), work);
        }
        work += 1 + looked_at / 4;
    }
    (None, work)
}
