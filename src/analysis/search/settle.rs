//! The fast path: a soup that ends as still lifes, oscillators of period 2 and standard spaceships.

use super::ash::Ash;
use super::catalogue::Catalogue;
use super::escape::Escapes;
use super::general::MAX_GENERATIONS;
use super::soup::Symmetry;
use super::trend::{self, Trend};
use crate::base::error::Error;
use crate::engine::tiles::{Tile, Tiles};
use crate::kernel::simd::Backend;
use crate::model::rule::Rule;

// A soup beyond either of these is given up. They are for each copy that its symmetry makes.
const MAX_POPULATION: u64 = 1 << 14;
const MAX_TILE_STEPS: u64 = 1 << 21;

/// Generations between looks at the tiles.
const STRIDE: u64 = 32;
/// The same at first, so that under a rule where all soups are brief, few seem to be the longest.
const FIRST_STRIDE: u64 = 4;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// Its objects are noted in the catalogue, and its lifespan is at most this.
    Settled(u64),
    /// It needs the general path.
    Unusual,
    /// It passed a limit.
    GivenUp,
}

pub(super) struct Settler {
    tiles: Tiles,
    escapes: Escapes,
    trend: Trend,
    ash: Ash,
    copies: u64,
}

impl Settler {
    pub fn new(rule: &Rule, symmetry: Symmetry) -> Result<Self, Error> {
        let mut tiles = Tiles::new(rule, Backend::best());
        let escapes = Escapes::new(rule, &mut tiles)?;
        Ok(Self {
            tiles,
            escapes,
            trend: Trend::default(),
            ash: Ash::new(),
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

    pub fn run(&mut self, soup: &Tile, catalogue: &mut Catalogue) -> Result<Ending, Error> {
        let tiles = &mut self.tiles;
        tiles.clear();
        tiles.insert((0, 0), soup)?;
        self.trend.clear();
        let mut escaped_cells = 0;
        while !tiles.is_resting() {
            if tiles.generation() < STRIDE {
                tiles.advance(FIRST_STRIDE)?;
                continue;
            }
            if tiles.generation().is_multiple_of(trend::INTERVAL) {
                let population = tiles.population() + escaped_cells;
                if population > MAX_POPULATION * self.copies
                    || tiles.work() > MAX_TILE_STEPS * self.copies
                {
                    return Ok(Ending::GivenUp);
                }
                self.trend.sample(population)?;
                if self.trend.is_regular() || tiles.generation() >= MAX_GENERATIONS {
                    return Ok(Ending::Unusual);
                }
            }
            escaped_cells += self.escapes.take_off(tiles, catalogue)?;
            tiles.advance(STRIDE)?;
        }
        let is_counted = self.ash.count(tiles, catalogue)?;
        Ok(if is_counted { Ending::Settled(tiles.generation()) } else { Ending::Unusual })
    }
}
