//! The fast path: a soup that ends as still lifes, oscillators of period 2 and standard spaceships.

use super::ash::AshBitmap;
use super::counter::ObjectCounter;
use super::escape::EscapeDetector;
use super::general_path::MAX_GENERATIONS;
use super::soup::Symmetry;
use super::trend::{self, PopulationTrend};
use crate::analysis::budget::Budget;
use crate::base::error::Error;
use crate::engine::tiles::{Tile, Tiles};
use crate::kernel::simd::Backend;
use crate::model::rule::Rule;

// A soup that passes either of these limits is given up as unsettled. Both are multiplied by the
// number of copies that its symmetry makes.
const MAX_POPULATION: u64 = 1 << 14;
const MAX_TILE_STEPS: u64 = 1 << 21;

/// The generations between two checks for rest and for escaped ships. A longer interval runs each
/// soup further past its end. A test holds the average soup of Life under 2,400 tile steps.
const INTERVAL: u64 = 32;
/// The same, until generation `INTERVAL`. Under a rule where all soups are short-lived, a coarse
/// bound on their lifespans would make every one a candidate for the longest-lived.
const FIRST_INTERVAL: u64 = 4;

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
    trend: PopulationTrend,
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
            trend: PopulationTrend::default(),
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
        self.trend.clear();
        let mut escaped_cells = 0;
        while !tiles.is_resting() {
            if tiles.generation() < INTERVAL {
                tiles.advance(FIRST_INTERVAL)?;
                continue;
            }
            if tiles.generation().is_multiple_of(trend::INTERVAL) {
                let population = tiles.population() + escaped_cells;
                if population > MAX_POPULATION * self.copies
                    || tiles.work() > MAX_TILE_STEPS * self.copies
                {
                    return Ok(FastPathResult::GivenUp);
                }
                self.trend.sample(population)?;
                if self.trend.is_regular() || tiles.generation() >= MAX_GENERATIONS {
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
