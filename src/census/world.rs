//! A pattern that runs on any grid and remembers which group each cell descends from.
//!
//! Cells are kept in 8×8 tiles, made as they are needed. A tile holds the last even and the last
//! odd generation, and is stepped only if something in reach differs from two generations ago.
//! So still lifes and blinkers cost nothing until they are disturbed.

use alloc::vec::Vec;
use core::mem;

use hashbrown::HashMap;

use super::contact::{Layer, Stepper, add, flatten};
use super::groups::{Group, Groups};
use super::patch::{Bits, Patch, Size};
use super::space::{Point, Space};
use super::work::{Meter, TILE_WORK};
use crate::error::Error;
use crate::fallible::{collect, make_room, push};
use crate::rule::Rule;

/// Opposite directions are equally far from the two ends.
const DIRECTIONS: [Point; 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
const NO_TILE: u32 = u32::MAX;

struct Tile {
    at: Point,
    size: Size,
    /// The tile in each direction, where there is one.
    around: [u32; 9],
    is_queued: bool,
    layers: [Vec<Layer>; 2],
}

pub(super) struct World {
    space: Space,
    stepper: Stepper,
    tiles: Vec<Tile>,
    index: HashMap<Point, u32>,
    /// The tiles to step next.
    queue: Vec<u32>,
    generation: u64,
    /// Until this generation, every tile is stepped.
    awake_until: u64,
    population: [u64; 2],
}

impl World {
    /// The patches must not overlap, and the rule must not have B0.
    pub fn new(
        space: Space,
        rule: Rule,
        patches: impl IntoIterator<Item = (Group, Patch)>,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let mut world = Self {
            space,
            stepper: Stepper::new(rule),
            tiles: Vec::new(),
            index: HashMap::new(),
            queue: Vec::new(),
            generation: 0,
            awake_until: 2,
            population: [0; 2],
        };
        for (group, Patch { tile, bits }) in patches {
            meter.spend(TILE_WORK / 2)?;
            let tile = world.tile_at(tile)?;
            add(&mut world.tiles[tile as usize].layers[0], Layer { group, bits })?;
            world.population[0] += u64::from(bits.count_ones());
            world.queue_around(tile, bits)?;
        }
        Ok(world)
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

    /// Whether the whole world repeats every two generations.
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

    pub fn step(&mut self, groups: &mut Groups, meter: &mut Meter) -> Result<(), Error> {
        let mut due = mem::take(&mut self.queue);
        due.iter().for_each(|&tile| self.tiles[tile as usize].is_queued = false);
        if self.generation < self.awake_until {
            due = collect(0..self.tiles.len() as u32)?;
        }
        let mut layers = Vec::new();
        for tile in due {
            meter.spend(TILE_WORK)?;
            self.gather(tile, &mut layers, groups)?;
            self.stepper.step(&mut layers, self.tiles[tile as usize].size.inside(), groups)?;
            self.store(tile, &layers)?;
        }
        self.stepper.finish(groups);
        self.generation += 1;
        Ok(())
    }

    /// Lists the cells of a tile and its rim.
    fn gather(&self, tile: u32, layers: &mut Vec<Layer>, groups: &mut Groups) -> Result<(), Error> {
        let tile = &self.tiles[tile as usize];
        layers.clear();
        for (other, direction) in tile.around.into_iter().zip(DIRECTIONS) {
            let Some(other) = self.tiles.get(other as usize) else { continue };
            for layer in &other.layers[self.parity()] {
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
        if stored == layers {
            return Ok(());
        }
        let (old, new) = (flatten(stored), flatten(layers));
        stored.clear();
        stored.try_reserve_exact(layers.len())?;
        stored.extend(layers);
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
                push(&mut self.queue, other)?;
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
        let layers = Default::default();
        push(&mut self.tiles, Tile { at, size, around: [NO_TILE; 9], is_queued: false, layers })?;
        make_room(&mut self.index)?;
        self.index.insert(at, tile);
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

/// A world of one group.
pub(super) struct Solo {
    pub world: World,
    groups: Groups,
}

impl Solo {
    pub fn new(
        space: Space,
        rule: Rule,
        patches: impl IntoIterator<Item = Patch>,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let world = World::new(space, rule, patches.into_iter().map(|patch| (0, patch)), meter)?;
        Ok(Self { world, groups: Groups::new([0])? })
    }

    pub fn on_plane(rule: Rule, cells: &[Point], meter: &mut Meter) -> Result<Self, Error> {
        Self::new(Space::PLANE, rule, cells.iter().copied().map(Patch::of_cell), meter)
    }

    pub fn advance(&mut self, generations: u64, meter: &mut Meter) -> Result<(), Error> {
        (0..generations).try_for_each(|_| self.world.step(&mut self.groups, meter))
    }

    pub fn patches(&self) -> impl Iterator<Item = Patch> {
        self.world.patches().map(|(_, patch)| patch)
    }

    pub fn cells(&self, meter: &mut Meter) -> Result<Vec<Point>, Error> {
        meter.spend(self.world.tile_count() + 2 * self.world.population())?;
        collect(self.patches().flat_map(|patch| patch.cells((0, 0))))
    }
}
