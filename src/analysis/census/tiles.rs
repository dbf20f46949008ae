//! Tracing which group each cell descends from, on any grid.
//!
//! Cells are kept in 8×8 tiles, made as they are needed. A tile holds the last even and the last
//! odd generation, and is stepped only if something in reach differs from two generations ago.
//! So still lifes and blinkers cost nothing until they are disturbed.

use core::mem;

use super::contact::{Layer, TileStepper, add, flatten};
use super::groups::{Group, Groups};
use super::patch::{Bits, Patch, Size};
use super::space::Space;
use crate::analysis::budget::{Budget, TILE_WORK};
use crate::analysis::memory::{List, Map, Memory};
use crate::error::Error;
use crate::geometry::Point;
use crate::rule::Rule;

/// Direction `8 - i` is the opposite of direction `i`.
const DIRECTIONS: [Point; 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
const NO_TILE: u32 = u32::MAX;

struct Tile {
    at: Point,
    size: Size,
    /// The tile in each direction, where there is one.
    around: [u32; 9],
    is_queued: bool,
    /// Its cells at the latest even generation, and at the latest odd one.
    layers: [List<Layer>; 2],
}

pub(super) struct TileGrid {
    memory: Memory,
    space: Space,
    stepper: TileStepper,
    tiles: List<Tile>,
    index: Map<Point, u32>,
    /// The tiles to step next.
    queue: List<u32>,
    generation: u64,
    /// Until this generation, every tile is stepped.
    awake_until: u64,
    population: [u64; 2],
}

impl TileGrid {
    /// The patches must not overlap, and the rule must not have B0.
    pub fn new(
        space: Space,
        rule: Rule,
        patches: impl IntoIterator<Item = (Group, Patch)>,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let mut grid = Self {
            memory: budget.memory.clone(),
            space,
            stepper: TileStepper::new(rule, &budget.memory),
            tiles: budget.memory.list(),
            index: budget.memory.map(),
            queue: budget.memory.list(),
            generation: 0,
            awake_until: 2,
            population: [0; 2],
        };
        for (group, Patch { tile, bits }) in patches {
            budget.spend(TILE_WORK / 2)?;
            let tile = grid.tile_at(tile)?;
            add(&mut grid.tiles[tile as usize].layers[0], Layer { group, bits })?;
            grid.population[0] += u64::from(bits.count_ones());
            grid.queue_around(tile, bits)?;
        }
        Ok(grid)
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    fn parity(&self) -> usize {
        (self.generation % 2) as usize
    }

    pub fn population(&self) -> u64 {
        self.population[self.parity()]
    }

    pub fn tile_count(&self) -> u64 {
        self.tiles.len() as u64
    }

    /// Whether the whole grid repeats every two generations.
    pub fn is_quiet(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn contains(&self, patch: Patch) -> bool {
        let cells = |&tile| flatten(&self.tiles[tile as usize].layers[self.parity()]);
        self.index.get(&patch.tile).map_or(0, cells) & patch.bits == patch.bits
    }

    pub fn patches(&self) -> impl Iterator<Item = (Group, Patch)> {
        self.tiles.iter().flat_map(|tile| {
            let patch = |layer: &Layer| (layer.group, Patch { tile: tile.at, bits: layer.bits });
            tile.layers[self.parity()].iter().map(patch)
        })
    }

    /// Has the next two generations look at every tile. A merger far away can make a group
    /// depend on its neighbour in a tile where nothing has changed.
    pub fn wake(&mut self) {
        self.awake_until = self.generation + 2;
    }

    pub fn step(&mut self, groups: &mut Groups, budget: &mut Budget) -> Result<(), Error> {
        let mut due = mem::replace(&mut self.queue, self.memory.list());
        due.iter().for_each(|&tile| self.tiles[tile as usize].is_queued = false);
        if self.generation < self.awake_until {
            due = budget.memory.collect(0..self.tiles.len() as u32)?;
        }
        let mut layers = budget.memory.list();
        for &tile in due.iter() {
            budget.spend(TILE_WORK)?;
            self.gather(tile, &mut layers, groups)?;
            self.stepper.step(&mut layers, self.tiles[tile as usize].size.inside(), groups)?;
            self.store(tile, &layers)?;
        }
        self.stepper.finish(groups);
        self.generation += 1;
        Ok(())
    }

    /// Lists the cells of a tile and its rim.
    fn gather(
        &self,
        tile: u32,
        layers: &mut List<Layer>,
        groups: &mut Groups,
    ) -> Result<(), Error> {
        let tile = &self.tiles[tile as usize];
        layers.clear();
        for (other, direction) in tile.around.into_iter().zip(DIRECTIONS) {
            let Some(other) = self.tiles.get(other as usize) else { continue };
            for layer in other.layers[self.parity()].iter() {
                let bits = tile.size.view(layer.bits, other.size, direction);
                if bits != 0 {
                    add(layers, Layer { group: groups.root(layer.group), bits })?;
                }
            }
        }
        Ok(())
    }

    /// Writes a tile's next generation over its previous one.
    fn store(&mut self, tile: u32, layers: &[Layer]) -> Result<(), Error> {
        let next = 1 - self.parity();
        let stored = &mut self.tiles[tile as usize].layers[next];
        if **stored == *layers {
            return Ok(());
        }
        let (old, new) = (flatten(stored), flatten(layers));
        stored.assign(layers)?;
        self.population[next] += u64::from(new.count_ones());
        self.population[next] -= u64::from(old.count_ones());
        self.queue_around(tile, old | new)
    }

    /// Queues every tile that these cells of `tile` can affect.
    fn queue_around(&mut self, tile: u32, bits: Bits) -> Result<(), Error> {
        let Tile { at, size, around, .. } = self.tiles[tile as usize];
        for (mut other, direction) in around.into_iter().zip(DIRECTIONS) {
            let is_queued = self.tiles.get(other as usize).is_some_and(|other| other.is_queued);
            if is_queued || !size.borders(bits, direction) {
                continue;
            }
            if other == NO_TILE {
                let Some(at) = self.space.tile_beside(at, direction) else { continue };
                other = self.tile_at(at)?;
            }
            if !mem::replace(&mut self.tiles[other as usize].is_queued, true) {
                self.queue.push(other)?;
            }
        }
        Ok(())
    }

    /// Finds a tile, or makes it and links it to those around.
    fn tile_at(&mut self, at: Point) -> Result<u32, Error> {
        if let Some(&tile) = self.index.get(&at) {
            return Ok(tile);
        }
        let (tile, size) = (self.tiles.len() as u32, self.space.tile_size(at));
        let layers = [self.memory.list(), self.memory.list()];
        self.tiles.push(Tile { at, size, around: [NO_TILE; 9], is_queued: false, layers })?;
        self.index.insert(at, tile)?;
        for (side, direction) in DIRECTIONS.into_iter().enumerate() {
            let beside = self.space.tile_beside(at, direction);
            if let Some(&other) = beside.and_then(|beside| self.index.get(&beside)) {
                self.tiles[tile as usize].around[side] = other;
                self.tiles[other as usize].around[8 - side] = tile;
            }
        }
        Ok(tile)
    }
}

/// One group, run with nothing else on a bounded grid. A board would cost its whole area.
pub(super) struct LoneGroup {
    pub grid: TileGrid,
    groups: Groups,
}

impl LoneGroup {
    pub fn new(
        space: Space,
        rule: Rule,
        patches: impl IntoIterator<Item = Patch>,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let grid = TileGrid::new(space, rule, patches.into_iter().map(|patch| (0, patch)), budget)?;
        Ok(Self { grid, groups: Groups::new([0], &budget.memory)? })
    }

    pub fn advance(&mut self, generations: u64, budget: &mut Budget) -> Result<(), Error> {
        (0..generations).try_for_each(|_| self.grid.step(&mut self.groups, budget))
    }

    pub fn patches(&self) -> impl Iterator<Item = Patch> {
        self.grid.patches().map(|(_, patch)| patch)
    }

    pub fn cells(&self, budget: &mut Budget) -> Result<List<Point>, Error> {
        budget.spend(self.grid.tile_count() + 2 * self.grid.population())?;
        budget.memory.collect(self.patches().flat_map(|patch| patch.cells((0, 0))))
    }
}
