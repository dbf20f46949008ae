//! What was seen of the population of a pattern that stays unknown.

use core::fmt;

/// A shorter run is taken to show no power of growth. It leaves 8 generations for the first mean.
const MIN_GENERATIONS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trend {
    /// The power of the time that the population seemed to follow.
    pub power: Option<u32>,
    /// The first and the last population. If the power is 0, they are instead the least and the
    /// greatest of the second half of the run.
    ends: (u64, u64),
}

impl Trend {
    /// The trend if only the first and the last population are known.
    pub fn between(first: u64, last: u64) -> Self {
        Self { power: None, ends: (first, last) }
    }

    /// The trend of the population in each generation, of which there is at least one.
    ///
    /// It compares the means of three stretches, each twice as long and as late as the one before.
    /// If the population is c + t^k, the second rise is 2^k times the first, whatever c is.
    pub fn of(populations: &[u32]) -> Self {
        let len = populations.len();
        let plain = Self::between(populations[0].into(), populations[len - 1].into());
        if len < MIN_GENERATIONS {
            return plain;
        }
        let [early, middle, late] = [4, 2, 1].map(|part| {
            let stretch = &populations[len / part / 2..len / part];
            stretch.iter().map(|&n| u64::from(n)).sum::<u64>() as f64 / stretch.len() as f64
        });
        let latest = populations[len / 2..].iter().map(|&n| u64::from(n));
        let (least, greatest) = (latest.clone().min().unwrap_or(0), latest.max().unwrap_or(0));

        // Means that differ by a small part of the population's swings are taken to be equal. Steady
        // growth gives three quarters or more.
        let noise = (greatest - least) as f64 / 8.0;
        if (late - middle).abs().max((middle - early).abs()) <= noise {
            let is_level = greatest <= 2 * least;
            return if is_level { Self { power: Some(0), ends: (least, greatest) } } else { plain };
        }
        // A large machine may rise by a few cells in just the right proportions.
        let has_grown = middle > early && late >= 1.02 * early;
        // A factor of 1.25 either way is a third of a power.
        let fits = |&power: &u32| {
            let expected = f64::from(1 << power) * (middle - early);
            has_grown && (expected / 1.25..=expected * 1.25).contains(&(late - middle))
        };
        Self { power: (1..=2).find(fits), ..plain }
    }
}

impl fmt::Display for Trend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, last) = self.ends;
        f.write_str("its population ")?;
        match self.power {
            Some(0) if first == last => write!(f, "stays at {first}"),
            Some(0) => write!(f, "stays between {first} and {last}"),
            Some(1) => write!(f, "grows as about t, from {first} to {last}"),
            Some(_) => write!(f, "grows as about t², from {first} to {last}"),
            None if first == last => write!(f, "is {last}, as at the start"),
            None => write!(f, "has gone from {first} to {last}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    #[test]
    fn a_power_is_seen_through_an_offset_and_an_oscillation() {
        let power = |population: fn(u32) -> u32| {
            let populations: Vec<_> = (0..5000).map(|t| 9000 + t % 37 + population(t)).collect();
            Trend::of(&populations).power
        };
        assert_eq!([power(|_| 0), power(|t| t / 6), power(|t| t * t / 900)], [0, 1, 2].map(Some));
        assert_eq!(
            [power(|t| t * t.isqrt()), power(|t| 9 * t.isqrt()), power(|t| 5000 - t)],
            [None; 3]
        );
    }
}
