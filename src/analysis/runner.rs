//! Running loose cells on the plane, within a budget.

use super::budget::Budget;
use super::memory::{List, Memory};
use super::motion::Motion;
use crate::error::Error;
use crate::geometry::{Point, Rect};
use crate::rule::Rule;
use crate::simd::Backend;
use crate::tiles::{LEVEL, SIDE, Tile, Tiles};

/// The most columns or rows that the cells may span. It leaves them room to move.
pub(super) const MAX_SPAN: u64 = 1 << 61;
/// The generations between two looks at the budget.
const STRIDE: u64 = 16;
/// Small patterns are put this far into a tile, where they need no other.
const MARGIN: i64 = SIDE as i64 / 2 - 8;

/// [`Tiles`] whose work and memory are counted. One serves for many patterns in turn.
pub(super) struct Runner {
    tiles: Tiles,
    rule: Rule,
    memory: Memory,
    /// The bytes that `memory` knows of.
    held: usize,
    /// The caller's coordinates of the tiles' (0, 0).
    origin: Point,
}

impl Runner {
    /// The rule must not have B0.
    pub fn new(rule: Rule, memory: &Memory) -> Self {
        let tiles = Tiles::new(&rule, Backend::best());
        Self { tiles, rule, memory: memory.clone(), held: 0, origin: (0, 0) }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Starts again at generation 0, with cells that span at most [`MAX_SPAN`].
    pub fn load(&mut self, cells: &[Point], budget: &mut Budget) -> Result<(), Error> {
        self.tiles.clear();
        let Some(Rect { x, y, .. }) = Rect::around(cells.iter().copied()) else { return Ok(()) };
        let origin = (x.saturating_sub(MARGIN), y.saturating_sub(MARGIN));
        self.origin = origin;
        let locate = |&(x, y): &Point| Tile::locate((x - origin.0, y - origin.1));
        for neighbours in cells.chunk_by(|a, b| locate(a).0 == locate(b).0) {
            budget.spend(4 + neighbours.len() as u64)?;
            let mut tile = Tile::EMPTY;
            neighbours.iter().map(locate).for_each(|(_, x, y)| *tile.row_mut(y) |= 1 << x);
            self.counting_memory(|tiles| tiles.insert(locate(&neighbours[0]).0, &tile))?;
        }
        Ok(())
    }

    pub fn advance(&mut self, mut generations: u64, budget: &mut Budget) -> Result<(), Error> {
        while generations > 0 {
            let now = if self.tiles.is_resting() { generations } else { generations.min(STRIDE) };
            let before = self.tiles.work();
            self.counting_memory(|tiles| tiles.advance(now))?;
            budget.spend(1 + self.tiles.work() - before)?;
            generations -= now;
        }
        Ok(())
    }

    fn counting_memory(
        &mut self,
        change: impl FnOnce(&mut Tiles) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.tiles.set_memory_limit(self.held + self.memory.available());
        let outcome = change(&mut self.tiles);
        self.memory.take(self.tiles.memory() - self.held)?;
        self.held = self.tiles.memory();
        outcome.map_err(|error| match error {
            Error::MemoryLimit { .. } => self.memory.exceeded(),
            other => other,
        })
    }

    pub fn generation(&self) -> u64 {
        self.tiles.generation()
    }

    pub fn population(&self) -> u64 {
        self.tiles.population()
    }

    pub fn tile_count(&self) -> u64 {
        self.tiles.len() as u64
    }

    /// Whether the cells are known to repeat every 2 generations.
    pub fn is_resting(&self) -> bool {
        self.tiles.is_resting()
    }

    /// The columns or the rows that the cells span, whichever are more.
    pub fn span(&self) -> u64 {
        self.tiles.bounding_box().map_or(0, |bounds| bounds.cols.max(bounds.rows))
    }

    /// The live cells, row by row. They must not have left the range of coordinates.
    pub fn cells(&self, budget: &mut Budget) -> Result<List<Point>, Error> {
        budget.spend(8 * self.tile_count() + 2 * self.population())?;
        let mut cells = budget.memory.list();
        cells.reserve_exact(self.population() as usize)?;
        for (x, y) in self.tiles.live_cells() {
            cells.push((x + self.origin.0, y + self.origin.1))?;
        }
        sort_by_rows(&mut cells);
        Ok(cells)
    }

    /// The first and the last live cell of each row of each tile.
    pub fn outline(&self) -> impl Iterator<Item = Point> {
        self.tiles.iter().flat_map(move |((i, j), [tile, _])| {
            let (left, top) = ((i << LEVEL) + self.origin.0, (j << LEVEL) + self.origin.1);
            (0..SIDE).filter(|&y| tile.row(y) != 0).flat_map(move |y| {
                let ends = [tile.row(y).trailing_zeros(), tile.row(y).ilog2()];
                ends.map(|x| (left + i64::from(x), top + y as i64))
            })
        })
    }

    /// Whether all of `cells` are alive, once they are moved by (`dx`, `dy`).
    pub fn contains(&self, cells: &[Point], (dx, dy): Point) -> bool {
        let (left, top) = self.origin;
        cells.iter().all(|&(x, y)| self.tiles.get((x - left + dx, y - top + dy)))
    }

    /// How far `start`, which was loaded and lies row by row, has moved, if the cells are just that.
    pub fn displacement_from(
        &self,
        start: &[Point],
        budget: &mut Budget,
    ) -> Result<Option<Point>, Error> {
        if self.population() != start.len() as u64 {
            return Ok(None);
        }
        budget.spend(4 * self.tile_count())?;
        let (Some((x, y)), Some(from)) = (self.first_cell(), start.first()) else {
            return Ok(None);
        };
        let shift = (x - (from.0 - self.origin.0), y - (from.1 - self.origin.1));
        // The last cell is the likeliest to have moved in another way than the first.
        let is_back =
            self.contains(&start[start.len() - 1..], shift) && self.contains(start, shift);
        Ok(is_back.then_some(shift))
    }

    /// The leftmost cell of the top row, in the tiles' coordinates.
    fn first_cell(&self) -> Option<Point> {
        let mut first: Option<Point> = None;
        for (key, [tile, _]) in self.tiles.iter() {
            if first.is_some_and(|(_, y)| y < key.1 << LEVEL) || tile.is_empty() {
                continue;
            }
            first = first.into_iter().chain(tile.cells(key).next()).min_by_key(|&(x, y)| (y, x));
        }
        first
    }

    /// Runs on until `start`, which was loaded and lies row by row, is back. Gives up at
    /// `max_period`, when the budget is overdue, and when it cannot come back.
    pub fn run_to_return(
        &mut self,
        start: &[Point],
        max_period: u64,
        budget: &mut Budget,
    ) -> Result<Option<Motion>, Error> {
        while self.generation() < max_period {
            self.advance(1, budget)?;
            if let Some(displacement) = self.displacement_from(start, budget)? {
                return Ok(Some(Motion { period: self.generation(), displacement }));
            }
            if budget.is_overdue() || self.generation() >= 2 && self.is_resting() {
                break;
            }
        }
        Ok(None)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.memory.give_back(self.held);
    }
}

pub(super) fn sort_by_rows(cells: &mut [Point]) {
    cells.sort_unstable_by_key(|&(x, y)| (y, x));
}
