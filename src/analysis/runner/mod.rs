//! Running a list of cells on any grid, and charging the work and the memory to a budget.

use super::budget::Budget;
use super::effective_rule::EffectiveRule;
use super::motion::Motion;
use super::sort::sort_by_rows;
use super::space::Space;
use crate::base::error::Error;
use crate::base::fallible::counted::{CountedVec, MemoryAccount};
use crate::base::geometry::{Point, Rect};
use crate::engine::tiles::{LEVEL, SIDE, Tile, Tiles};
use crate::kernel::simd::Backend;
use crate::model::grid::Grid;
use crate::model::rule::Rule;

/// The work is charged to the budget after at most this many generations, so that a long advance
/// can be cancelled. It is a round figure.
const GENERATIONS_PER_CHARGE: u64 = 16;
/// The cost of a step under a rule that is looked up in a table, and not found by counting neighbours.
/// Its circuit has six times the gates of Life's, and on a Zen 3 core a busy tile took about 0.3 µs
/// against 0.06. Other totalistic rules are too near Life to count apart.
const TABLE_STEP_COST: u64 = 5;
/// A pattern is loaded this far from a tile's top left, so that a small one stays within that tile.
const MARGIN: i64 = SIDE as i64 / 2 - 8;

/// The grid and the rule under which cells run.
#[derive(Clone, Copy)]
pub(super) struct World {
    pub space: Space,
    pub rule: EffectiveRule,
}

impl World {
    pub fn new(grid: Grid, rule: Rule, generation: u64) -> Self {
        Self { space: Space::new(grid), rule: EffectiveRule::new(rule, generation) }
    }

    pub fn on_plane(self) -> Self {
        Self { space: Space::PLANE, ..self }
    }

    /// See [`EffectiveRule::after`].
    pub fn after(self, time: u64) -> Self {
        Self { rule: self.rule.after(time), ..self }
    }
}

/// [`Tiles`] whose work and memory are counted. One runner is reused for many patterns.
pub(super) struct Runner {
    tiles: Tiles,
    world: World,
    memory: MemoryAccount,
    /// The bytes of the tiles that have been charged to `memory`.
    held: usize,
    /// The caller's coordinates of the tiles' (0, 0).
    origin: Point,
}

impl Runner {
    pub fn new(world: World, memory: &MemoryAccount) -> Self {
        let tiles = Tiles::on(world.space.0, &world.rule.original(), Backend::best());
        let mut runner = Self { tiles, world, memory: memory.clone(), held: 0, origin: (0, 0) };
        runner.restart((0, 0));
        runner
    }

    /// Empties the tiles, and puts their (0, 0) at `corner` as far as the grid's edges allow.
    fn restart(&mut self, corner: Point) {
        self.origin = self.world.space.unbounded_part(corner);
        self.tiles.restart_at(self.world.rule.is_odd_at(0).into());
    }

    pub fn world(&self) -> World {
        self.world
    }

    /// Starts again at time 0 with these cells. They must be on the grid, and span at most
    /// [`MAX_SPAN`](super::space::MAX_SPAN).
    pub fn load(&mut self, cells: &[Point], budget: &mut Budget) -> Result<(), Error> {
        let corner = Rect::around(cells.iter().copied()).map_or((0, 0), |rect| (rect.x, rect.y));
        self.restart((corner.0.saturating_sub(MARGIN), corner.1.saturating_sub(MARGIN)));
        let origin = self.origin;
        let mut cells =
            cells.iter().map(|&(x, y)| Tile::locate((x - origin.0, y - origin.1))).peekable();
        while let Some(&(key, ..)) = cells.peek() {
            let (mut tile, mut count) = (Tile::EMPTY, 0);
            while let Some((_, x, y)) = cells.next_if(|&(next, ..)| next == key) {
                *tile.row_mut(y) |= 1 << x;
                count += 1;
            }
            budget.spend(4 + count)?;
            self.add_tile(key, &tile)?;
        }
        Ok(())
    }

    /// Adds a tile's worth of cells to a runner that has not been loaded. Unlike loaded cells,
    /// they may span the whole range of coordinates.
    pub fn add_tile(&mut self, key: Point, cells: &Tile) -> Result<(), Error> {
        self.with_memory_counted(|tiles| tiles.insert(key, cells))
    }

    /// The present cells of the tile at `key`, in the coordinates of [`add_tile`](Self::add_tile).
    /// `None` means that it is empty.
    pub fn tile(&self, key: Point) -> Option<&Tile> {
        self.tiles.phases_at(key).map(|[now, _]| now)
    }

    /// The tiles that the latest step may have changed, with their cells after it and before it. The
    /// others are as they were a generation before that.
    pub fn stepped_tiles(&self) -> impl Iterator<Item = (Point, [&Tile; 2])> {
        self.tiles.active().filter_map(|key| Some((key, self.tiles.phases_at(key)?)))
    }

    pub fn advance(&mut self, mut generations: u64, budget: &mut Budget) -> Result<(), Error> {
        while generations > 0 {
            let (before, is_resting) = (self.tiles.work(), self.tiles.is_resting());
            let now =
                if is_resting { generations } else { generations.min(GENERATIONS_PER_CHARGE) };
            self.with_memory_counted(|tiles| tiles.advance(now))?;
            generations -= now;
            budget.spend(1)?;
            budget.spend_on_steps(self.tiles.work() - before, self.step_cost())?;
        }
        Ok(())
    }

    /// Advances to `generation` unless the budget is exhausted first, and returns whether it got there.
    pub fn advance_to(&mut self, generation: u64, budget: &mut Budget) -> Result<bool, Error> {
        while self.generation() < generation && !budget.is_exhausted() {
            self.advance(GENERATIONS_PER_CHARGE.min(generation - self.generation()), budget)?;
        }
        Ok(self.generation() == generation)
    }

    /// About how many times as long a tile takes to step as under Life.
    fn step_cost(&self) -> u64 {
        if self.world.rule.original().is_totalistic() { 1 } else { TABLE_STEP_COST }
    }

    /// Lets `change` grow the tiles by as much memory as is available, and then charges what it
    /// took.
    fn with_memory_counted(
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

    /// The generations since it started.
    pub fn generation(&self) -> u64 {
        self.tiles.generation() - u64::from(self.world.rule.is_odd_at(0))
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
    pub fn cells(&self, budget: &mut Budget) -> Result<CountedVec<Point>, Error> {
        budget.spend(8 * self.tile_count() + 2 * self.population())?;
        let mut cells = budget.memory.vec();
        cells.reserve_exact(self.population() as usize)?;
        for (x, y) in self.tiles.live_cells() {
            cells.push((x + self.origin.0, y + self.origin.1))?;
        }
        sort_by_rows(&mut cells);
        Ok(cells)
    }

    /// Each tile that has life, and where its top left is.
    pub fn live_tiles(&self) -> impl Iterator<Item = (Point, &Tile)> {
        let corner = |(i, j): Point| ((i << LEVEL) + self.origin.0, (j << LEVEL) + self.origin.1);
        let tiles = self.tiles.iter().map(move |(key, [tile, _])| (corner(key), tile));
        tiles.filter(|(_, tile)| !tile.is_empty())
    }

    /// Whether all of `cells` are alive, once they are moved by (`dx`, `dy`).
    pub fn contains(&self, cells: &[Point], (dx, dy): Point) -> bool {
        let (left, top) = self.origin;
        cells.iter().all(|&(x, y)| self.tiles.get((x - left + dx, y - top + dy)))
    }

    /// If the present cells are exactly `start` after a shift, that shift. `start` must be sorted
    /// by rows. Only a shift in a direction in which the grid is infinite counts.
    pub fn displacement_from(
        &self,
        start: &[Point],
        budget: &mut Budget,
    ) -> Result<Option<Point>, Error> {
        if self.population() != start.len() as u64
            || !self.generation().is_multiple_of(self.world.rule.background_period())
        {
            return Ok(None);
        }
        budget.spend(4 * self.tile_count())?;
        let (Some((x, y)), Some(from)) = (self.first_cell(), start.first()) else {
            return Ok(None);
        };
        let shift = (x - (from.0 - self.origin.0), y - (from.1 - self.origin.1));
        // The shift was chosen to match the first cell. The last cell is the likeliest not to
        // match, so it is tried before the others.
        let is_back = self.world.space.unbounded_part(shift) == shift
            && self.contains(&start[start.len() - 1..], shift)
            && self.contains(start, shift);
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

    /// Runs on until the cells are `start` again, in any place, and returns that motion. `start` is
    /// what was loaded, sorted by rows. It gives up at generation `max_period`, when the budget's
    /// stage is exhausted, or when the cells have come to rest as something else.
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
            if budget.is_stage_exhausted() || self.generation() >= 2 && self.is_resting() {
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
