//! Tracing which group each cell descends from, on any grid.
//!
//! A [`Runner`] computes which cells are alive. The tracer labels them with their groups, in
//! squares of 8 × 8 cells that are made as they are needed. A square holds the labels of the last
//! even and the last odd generation, and is visited only if something near it differs from two
//! generations ago. So still lifes and blinkers cost nothing until they are disturbed.

use core::mem;

use super::groups::{GroupId, Groups};
use super::interaction::{GroupCells, Interactions, add, flatten};
use super::patch::{self, INSIDE, Patch, SquareBits, single_cells, widen};
use crate::analysis::budget::{Budget, SQUARE_WORK};
use crate::analysis::effective_rule::EffectiveRule;
use crate::analysis::runner::{Runner, World};
use crate::analysis::space::Space;
use crate::base::error::Error;
use crate::base::fallible::counted::{CountedMap, CountedVec, MemoryAccount};
use crate::base::geometry::Point;

/// Direction `8 - i` is the opposite of direction `i`.
const DIRECTIONS: [Point; 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
const NO_SQUARE: u32 = u32::MAX;

struct LabelledSquare {
    at: Point,
    /// The index of the square in each of [`DIRECTIONS`], or [`NO_SQUARE`]. It does not follow
    /// seams.
    around: [u32; 9],
    is_at_edge: bool,
    is_queued: bool,
    /// Its cells by group, at the latest even generation and at the latest odd one.
    by_group: [CountedVec<GroupCells>; 2],
}

pub(super) struct GroupTracer {
    memory: MemoryAccount,
    space: Space,
    rule: EffectiveRule,
    runner: Runner,
    interactions: Interactions,
    squares: CountedVec<LabelledSquare>,
    index: CountedMap<Point, u32>,
    /// The squares to visit next.
    queue: CountedVec<u32>,
    /// Until this generation, every square is visited.
    awake_until: u64,
}

impl GroupTracer {
    /// The patches must not overlap.
    pub fn new(
        world: World,
        patches: &mut dyn Iterator<Item = (GroupId, Patch)>,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let mut tracer = Self {
            memory: budget.memory.clone(),
            space: world.space,
            rule: world.rule,
            runner: Runner::new(world, &budget.memory),
            interactions: Interactions::new(&world.rule, &budget.memory),
            squares: budget.memory.vec(),
            index: budget.memory.map(),
            queue: budget.memory.vec(),
            awake_until: 2,
        };
        for (group, Patch { square, bits }) in patches {
            budget.spend(SQUARE_WORK / 2)?;
            let square = tracer.square_at(square)?;
            add(&mut tracer.squares[square as usize].by_group[0], GroupCells { group, bits })?;
            tracer.queue_around(square, bits)?;
        }
        Ok(tracer)
    }

    pub fn generation(&self) -> u64 {
        self.runner.generation()
    }

    fn parity(&self) -> usize {
        (self.generation() % 2) as usize
    }

    pub fn square_count(&self) -> u64 {
        self.squares.len() as u64
    }

    /// Whether the whole grid repeats every two generations.
    pub fn is_resting(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn patches(&self) -> impl Iterator<Item = (GroupId, Patch)> {
        self.squares.iter().flat_map(|square| {
            let patch = |it: &GroupCells| (it.group, Patch { square: square.at, bits: it.bits });
            square.by_group[self.parity()].iter().map(patch)
        })
    }

    /// Makes the next two generations visit every square. After two groups have merged somewhere
    /// else, their joint cells may act on a third group in a square where no cell has changed.
    pub fn wake(&mut self) {
        self.awake_until = self.generation() + 2;
    }

    pub fn step(&mut self, groups: &mut Groups, budget: &mut Budget) -> Result<(), Error> {
        let (time, parity) = (self.generation(), self.parity());
        if time == 0 {
            self.load_runner(budget)?;
        }
        self.runner.advance(1, budget)?;

        let mut due = mem::replace(&mut self.queue, self.memory.vec());
        due.iter().for_each(|&square| self.squares[square as usize].is_queued = false);
        if time < self.awake_until {
            due = budget.memory.collect(0..self.squares.len() as u32)?;
        }
        let mut by_group = budget.memory.vec();
        for &square in due.iter() {
            budget.spend(SQUARE_WORK)?;
            let inside = self.gather(square, parity, &mut by_group, groups)?;
            if !by_group.is_empty() {
                let at = self.squares[square as usize].at;
                let tile = self.runner.tile(Patch::key_of(at));
                let next = tile.map_or(0, |tile| Patch::of_tile(at, tile).bits);
                let table = self.rule.table_at(time);
                self.interactions.label_next_generation(
                    &mut by_group,
                    (next, inside),
                    table,
                    groups,
                )?;
            }
            self.store(square, &by_group)?;
        }
        self.interactions.finish(self.rule.table_at(time), groups);
        Ok(())
    }

    /// Merges the groups that have a neighbour in common, without running them.
    pub fn merge_near(&self, groups: &mut Groups, budget: &mut Budget) -> Result<(), Error> {
        let mut by_group = budget.memory.vec();
        for square in 0..self.squares.len() as u32 {
            budget.spend(SQUARE_WORK)?;
            let inside = self.gather(square, self.parity(), &mut by_group, groups)?;
            self.interactions.merge_near(&by_group, inside, groups);
        }
        Ok(())
    }

    fn load_runner(&mut self, budget: &mut Budget) -> Result<(), Error> {
        for square in self.squares.iter().filter(|square| !square.by_group[0].is_empty()) {
            budget.spend(SQUARE_WORK / 2)?;
            let cells = Patch { square: square.at, bits: flatten(&square.by_group[0]) };
            self.runner.add_tile(Patch::key_of(cells.square), &cells.to_tile())?;
        }
        Ok(())
    }

    /// Fills `by_group` with the cells of a square and its border, including those seen across
    /// seams. Returns a mask of the square's own cells that are on the grid.
    fn gather(
        &self,
        square: u32,
        parity: usize,
        by_group: &mut CountedVec<GroupCells>,
        groups: &mut Groups,
    ) -> Result<SquareBits, Error> {
        let square = &self.squares[square as usize];
        by_group.clear();
        for (other, direction) in square.around.into_iter().zip(DIRECTIONS) {
            let Some(other) = self.squares.get(other as usize) else { continue };
            for part in other.by_group[parity].iter() {
                let bits = patch::view(part.bits, direction);
                if bits != 0 {
                    add(by_group, GroupCells { group: groups.root(part.group), bits })?;
                }
            }
        }
        if !square.is_at_edge {
            return Ok(INSIDE);
        }
        let inside = INSIDE & patch::on_grid(self.space, square.at);
        for (cell, shown) in across_seams(self.space, Patch { square: square.at, bits: inside }) {
            let Some(&other) = self.index.get(&shown.square) else { continue };
            let others = &self.squares[other as usize].by_group[parity];
            if let Some(part) = others.iter().find(|part| part.bits & shown.bits != 0) {
                add(by_group, GroupCells { group: groups.root(part.group), bits: cell })?;
            }
        }
        Ok(inside)
    }

    /// Stores a square's labels for the runner's generation, in place of those from two generations
    /// ago. If they differ, the squares nearby are queued.
    fn store(&mut self, square: u32, by_group: &[GroupCells]) -> Result<(), Error> {
        let parity = self.parity();
        let stored = &mut self.squares[square as usize].by_group[parity];
        if **stored == *by_group {
            return Ok(());
        }
        let changed = flatten(stored) | flatten(by_group);
        stored.assign(by_group)?;
        self.queue_around(square, changed)
    }

    /// Queues every square that these cells of `square` can affect.
    fn queue_around(&mut self, square: u32, bits: SquareBits) -> Result<(), Error> {
        let LabelledSquare { at, around, is_at_edge, .. } = self.squares[square as usize];
        let mut near = widen(bits, false);
        if is_at_edge {
            near &= patch::on_grid(self.space, at);
            for (_, shown) in across_seams(self.space, Patch { square: at, bits }) {
                let other = self.square_at(shown.square)?;
                self.enqueue(other)?;
            }
        }
        for (other, (dx, dy)) in around.into_iter().zip(DIRECTIONS) {
            if near & patch::view(INSIDE, (dx, dy)) != 0 {
                let is_new = other == NO_SQUARE;
                let other = if is_new { self.square_at((at.0 + dx, at.1 + dy))? } else { other };
                self.enqueue(other)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn enqueue(&mut self, square: u32) -> Result<(), Error> {
        let was_queued = mem::replace(&mut self.squares[square as usize].is_queued, true);
        if was_queued { Ok(()) } else { self.queue.push(square) }
    }

    /// Finds a square, or makes it and links it to those around.
    fn square_at(&mut self, at: Point) -> Result<u32, Error> {
        if let Some(&square) = self.index.get(&at) {
            return Ok(square);
        }
        let square = self.squares.len() as u32;
        self.squares.push(LabelledSquare {
            at,
            around: [NO_SQUARE; 9],
            is_at_edge: patch::on_grid(self.space, at) != widen(INSIDE, false),
            is_queued: false,
            by_group: [self.memory.vec(), self.memory.vec()],
        })?;
        self.index.insert(at, square)?;
        for (side, (dx, dy)) in DIRECTIONS.into_iter().enumerate() {
            if let Some(&other) = self.index.get(&(at.0 + dx, at.1 + dy)) {
                self.squares[square as usize].around[side] = other;
                self.squares[other as usize].around[8 - side] = square;
            }
        }
        Ok(square)
    }
}

/// For each neighbour of the patch's cells that lies beyond a seam: its bit in the square's border,
/// and the cell of the grid that appears there.
fn across_seams(space: Space, patch: Patch) -> impl Iterator<Item = (SquareBits, Patch)> {
    let base = space.unbounded_part(patch.square);
    let beyond = widen(patch.bits, false) & !patch::on_grid(space, patch.square);
    let places = Patch { bits: beyond, ..patch }.cells(base);
    let shown = places.map(move |cell| Patch::place(space, base, cell));
    single_cells(beyond).zip(shown).filter_map(|(cell, shown)| Some((cell, shown?)))
}
