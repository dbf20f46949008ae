//! Random cells, 64 at a time.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{RngCore, SeedableRng};

use crate::base::error::Error;

pub(crate) struct RandomWords {
    /// The density, in units of 2^-32.
    fraction: u64,
    generator: Pcg64Mcg,
}

impl RandomWords {
    pub fn new(density: f64, seed: u64) -> Result<Self, Error> {
        if !(0.0..=1.0).contains(&density) {
            return Err(Error::Density);
        }
        let fraction = (density * (1u64 << 32) as f64 + 0.5) as u64;
        Ok(Self { fraction, generator: Pcg64Mcg::seed_from_u64(seed) })
    }

    #[inline]
    pub fn next_word(&mut self) -> u64 {
        let fraction = self.fraction;
        // Each binary digit of the density, the least first, halves the odds and may add a half.
        (fraction.trailing_zeros()..32).fold(0u64.wrapping_sub(fraction >> 32), |word, digit| {
            let coins = self.generator.next_u64();
            if fraction >> digit & 1 == 1 { word | coins } else { word & coins }
        })
    }
}
