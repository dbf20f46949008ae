//! Noticing from its population that a soup has probably become periodic, or grows steadily.
//!
//! Either way, the gains from one sample to the next repeat. This only decides when to change to
//! the general path, so a mistake costs time and nothing else.

use alloc::vec::Vec;

use crate::base::error::Error;
use crate::base::fallible;

/// The generations between samples. Most periods divide this, or a small multiple of it.
pub(super) const INTERVAL: u64 = 96;
/// The longest period that is looked for, in samples.
const MAX_PERIOD: usize = 64;
/// At least this many samples must repeat. While a glider crosses otherwise settled ash, the
/// population is periodic too, but usually not for this long.
const MIN_REPEATED: usize = 8;

#[derive(Default)]
pub(super) struct PopulationTrend {
    population: u64,
    /// How much each sample exceeded the one before.
    gains: Vec<i64>,
}

impl PopulationTrend {
    pub fn clear(&mut self) {
        self.population = 0;
        self.gains.clear();
    }

    pub fn sample(&mut self, population: u64) -> Result<(), Error> {
        let before = core::mem::replace(&mut self.population, population);
        fallible::push(&mut self.gains, population as i64 - before as i64)
    }

    pub fn is_regular(&self) -> bool {
        let len = self.gains.len();
        let longest = MAX_PERIOD.min(len / 2).min(len.saturating_sub(MIN_REPEATED));
        (1..=longest).any(|period| {
            let mut latest = (len - period.max(MIN_REPEATED)..len).rev();
            latest.all(|i| self.gains[i] == self.gains[i - period])
        })
    }
}
