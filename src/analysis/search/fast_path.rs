//! The fast path: a soup that ends as still lifes, oscillators of period 2 and standard spaceships.

use alloc::vec::Vec;

use super::ash::AshBitmap;
use super::counter::ObjectCounter;
use super::escape::EscapeDetector;
use super::general_path::MAX_GENERATIONS;
use super::soup::Symmetry;
use crate::analysis::budget::Budget;
use crate::base::error::Error;
use crate::base::fallible;
use crate::base::repeat::period_of_trend;
use crate::engine::tiles::{Tile, Tiles};
use crate::kernel::simd::Backend;
use crate::model::rule::Rule;

// A soup that passes either of these limits is given up as unsettled. Both are multiplied by the
// number of copies that its symmetry makes. They are round figures, and the second is about a
// thousand times what the average soup of Life takes.
const MAX_POPULATION: u64 = 1 << 14;
const MAX_TILE_STEPS: u64 = 1 << 21;

/// The generations between two checks for rest and for escaped ships. A longer interval runs each
/// soup further past its end. A test holds the average soup of Life under 2,400 tile steps.
const INTERVAL: u64 = 32;
/// The same, until generation `INTERVAL`. Under a rule where all soups are short-lived, a coarse
/// bound on their lifespans would make every one a candidate for the longest-lived. It is a round
/// figure.
const FIRST_INTERVAL: u64 = 4;
/// The generations between two samples of the population. It is the least multiple of `INTERVAL` that
/// the pulsar's period divides, and the switch engines' periods are multiples of it.
const SAMPLE_INTERVAL: u64 = 3 * INTERVAL;
/// This many samples must be regular. While a glider crosses otherwise settled ash, the population
/// is periodic too, but usually not for this long. A mistake costs only time.
const TREND_WINDOW: usize = 10;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum FastPathResult {
    /// Its objects are pending in the counter, and its lifespan is at most this.
    Settled(u64),
    /// It has become something that the fast path cannot count, such as a pulsar or a puffer.
    NeedsGeneralPath,
    /// It passed a limit.
    GivenUp,
}

pub(super) struct FastPath {
    tiles: Tiles,
    escapes: EscapeDetector,
    /// Samples of the population, counting the spaceships that were removed.
    populations: Vec<u32>,
    ash: AshBitmap,
    copies: u64,
}

impl FastPath {
    pub fn new(rule: &Rule, symmetry: Symmetry) -> Result<Self, Error> {
        let mut tiles = Tiles::new(rule, Backend::best());
        let escapes = EscapeDetector::new(rule, &mut tiles)?;
        Ok(Self {
            tiles,
            escapes,
            populations: Vec::new(),
            ash: AshBitmap::new(),
            copies: symmetry.order(),
        })
    }

    /// The tile steps that the last soup took.
    pub fn work(&self) -> u64 {
        self.tiles.work()
    }

    /// The generation that the last soup reached.
    pub fn generation(&self) -> u64 {
        self.tiles.generation()
    }

    pub fn run(
        &mut self,
        soup: &Tile,
        counter: &mut ObjectCounter,
        budget: &mut Budget<'_>,
    ) -> Result<FastPathResult, Error> {
        let tiles = &mut self.tiles;
        tiles.clear();
        tiles.insert((0, 0), soup)?;
        self.populations.clear();
        let mut escaped_cells = 0;
        while !tiles.is_resting() {
            if tiles.generation() < INTERVAL {
                tiles.advance(FIRST_INTERVAL)?;
                continue;
            }
            if tiles.generation().is_multiple_of(SAMPLE_INTERVAL) {
                let population = tiles.population() + escaped_cells;
                if population > MAX_POPULATION * self.copies
                    || tiles.work() > MAX_TILE_STEPS * self.copies
                {
                    return Ok(FastPathResult::GivenUp);
                }
                fallible::push(&mut self.populations, population as u32)?;
                let is_regular = self.populations.len() >= TREND_WINDOW
                    && period_of_trend(&self.populations, TREND_WINDOW, usize::MAX).0.is_some();
                if is_regular || tiles.generation() >= MAX_GENERATIONS {
                    return Ok(FastPathResult::NeedsGeneralPath);
                }
            }
            escaped_cells += self.escapes.remove_escaped(tiles, counter, budget)?;
            let work_before = tiles.work();
            tiles.advance(INTERVAL)?;
            budget.spend(tiles.work() - work_before)?;
        }
        let is_counted = self.ash.count(tiles, counter, budget)?;
        Ok(if is_counted {
            FastPathResult::Settled(tiles.generation())
        } else {
            FastPathResult::NeedsGeneralPath
        })
    }
}
