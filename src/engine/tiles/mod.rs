//! Any grid as tiles of 64 × 64 cells, of which only those that are changing are stepped.
//!
//! Each tile has two *phases*, for even and for odd generations, and a step writes over the older.
//! So a tile that is still or of period 2, as nearly all ash is, stays right by being left alone. It
//! *rests*.
//!
//! A cell can differ from its state two generations before only if a neighbour did so one generation
//! earlier. Such changes therefore spread by at most a cell a generation, and the choice of *active*
//! tiles need only be made once in a *round*:
//!
//! ```text
//! each round:
//!     active = the tiles within ROUND cells of a change, made anew if they are missing
//!     ROUND times: step the active tiles
//!     changes = what the last of those steps overwrote with something else
//! ```
//!
//! Of an active tile, only those vectors are stepped that hold rows within that distance.
//!
//! An edit counts as a change too. A round may be spread over several calls. All of this holds as
//! well where two rules take turns, as they do under B0.

mod combine;
mod dense;
mod edges;
mod reach;
mod rounds;
mod stand_in;
mod step;
mod storage;
mod sums;
#[cfg(test)]
mod tests;
mod tile;
mod window;

use alloc::vec::Vec;

pub(crate) use combine::{TileIter, TileSource};
use edges::Tiling;
use hashbrown::HashMap;
use reach::{FindReach, LaneSet, Reach};
use sums::Sums;
pub(crate) use tile::{LEVEL, SIDE, Tile};

use crate::base::error::Error;
use crate::base::geometry::{Point, Rect};
use crate::base::threads::Threads;
use crate::kernel::circuit::Program;
use crate::kernel::simd::Backend;
use crate::model::grid::topology::Topology;
use crate::model::rule::Rule;

/// Generations in a round. More save bookkeeping, but wake more tiles.
const ROUND: u32 = 4;
/// Empty tiles are not freed while there are fewer tiles than this.
const MIN_TILES_TO_FREE: usize = 64;

/// The number of the tile at each key.
type TileNumbers = HashMap<Point, u32>;

/// Tile 0 stands for every tile that is missing, and stays empty.
const MISSING: u32 = 0;

/// A tile's place, neighbours and activity: everything but its cells.
#[derive(Clone, Copy, Default)]
struct Link {
    key: Point,
    /// The number of its neighbour in each direction.
    around: [u32; 8],
    /// The latest round in which it was active.
    round: u64,
    /// The lanes that are stepped in that round.
    lanes: LaneSet,
    /// While it is active, what must be so in the next round.
    reach: Reach,
    /// What must be so in the round after this one, on account of edits.
    edited: Reach,
    /// Whether this number belongs to a tile, and is not free.
    is_in_use: bool,
    /// See [`Tiling::is_irregular`].
    is_irregular: bool,
    /// See [`Tiling::reaches_beyond_links`].
    reaches_beyond_links: bool,
    /// Whether `sums` is up to date, and part of `Tiles::resting_sums`.
    is_summed: bool,
    sums: Sums,
}

/// The cells of a grid. A tile's *key* is a cell's coordinates divided by 64. Callers keep the cells
/// within the edges, and ask for none that is beyond the range of coordinates.
///
/// Under B0 the cells are those that differ from the background, which may depend on the parity of
/// [`Tiles::generation`].
pub(crate) struct Tiles {
    tiling: Tiling,
    /// The cells of each tile, in even and in odd generations.
    phases: [Vec<Tile>; 2],
    links: Vec<Link>,
    numbers: TileNumbers,
    // Each of these lists has room for every tile, so that only making a tile can fail.
    free: Vec<u32>,
    active: Vec<u32>,
    were_active: Vec<u32>,
    /// The active tiles, and any that have come to rest and are not yet summed.
    unsummed: Vec<u32>,
    /// The sums over all other tiles.
    resting_sums: Sums,
    keeps_digests: bool,

    generation: u64,
    round: u64,
    /// Generations left in this round.
    left: u32,
    /// With this many tiles, the empty ones are freed.
    free_at: usize,
    work: u64,
    memory_limit: usize,
    /// The rule that steps from an even generation, and the one from an odd generation.
    programs: [Program; 2],
    /// Whether those two differ.
    alternates: bool,
    backend: Backend,
    threads: Threads,
}

impl Tiles {
    /// The memory that a tile takes, with its share of the lists and the map.
    pub const BYTES_EACH: usize = 2 * size_of::<Tile>()
        + size_of::<Link>()
        + 4 * size_of::<u32>()
        + 3 * size_of::<(Point, u32)>();

    /// An empty plane, which holds no memory yet.
    pub fn new(rule: &Rule, backend: Backend) -> Self {
        Self::on(Topology::PLANE, rule, backend)
    }

    /// Whether tiles can hold a grid. They hold all but a shifted or twisted one whose side is within
    /// 128 cells of the longest possible.
    pub fn serves(topology: Topology) -> bool {
        Tiling(topology).is_possible()
    }

    /// An empty grid, which holds no memory yet.
    pub fn on(topology: Topology, rule: &Rule, backend: Backend) -> Self {
        Self {
            tiling: Tiling(topology),
            phases: Default::default(),
            links: Vec::new(),
            numbers: HashMap::new(),
            free: Vec::new(),
            active: Vec::new(),
            were_active: Vec::new(),
            unsummed: Vec::new(),
            resting_sums: Sums::default(),
            keeps_digests: false,
            generation: 0,
            round: 1,
            left: 0,
            free_at: MIN_TILES_TO_FREE,
            work: 0,
            memory_limit: usize::MAX,
            programs: programs_of(rule),
            alternates: rule.alternates(),
            backend,
            threads: Threads::default(),
        }
    }

    /// Kills every cell and goes back to generation 0, but keeps the memory.
    pub fn clear(&mut self) {
        self.restart_at(0);
    }

    /// Like [`Tiles::clear`], but counts from `generation`.
    pub fn restart_at(&mut self, generation: u64) {
        self.phases.iter_mut().for_each(|tiles| tiles.truncate(1));
        self.links.truncate(1);
        self.numbers.clear();
        [&mut self.free, &mut self.active, &mut self.unsummed].into_iter().for_each(Vec::clear);
        (self.resting_sums, self.keeps_digests) = (Sums::default(), false);
        (self.generation, self.left) = (generation, 0);
        (self.free_at, self.work) = (MIN_TILES_TO_FREE, 0);
    }

    /// Like [`Tiles::clear`], but under another rule.
    pub fn restart_under(&mut self, rule: &Rule) {
        self.clear();
        (self.programs, self.alternates) = (programs_of(rule), rule.alternates());
    }

    /// From now on, these threads share the active tiles when there are enough of them.
    pub fn set_threads(&mut self, threads: Threads) {
        self.threads = threads;
    }

    pub fn set_backend(&mut self, backend: Backend) {
        self.backend = backend;
    }

    /// From now on, taking more than `bytes` is [`Error::MemoryLimit`].
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.memory_limit = bytes;
    }

    /// The bytes of memory that it holds.
    pub fn memory(&self) -> usize {
        self.links.capacity() * Self::BYTES_EACH
    }

    /// The generation, which is 0 when it is made or cleared.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The steps of one tile by one generation, since it was made or cleared. A tile at a shifted or
    /// twisted seam counts as several.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// How many tiles there are. Some may be empty.
    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    /// Whether the cells are known to repeat every 2 generations. That is found out within a round,
    /// or within two after an edit.
    pub fn is_resting(&self) -> bool {
        let is_unchanged = |&number: &u32| self.links[number as usize].reach.own == 0;
        self.active.is_empty() || (self.left == 0 && self.active.iter().all(is_unchanged))
    }

    /// The keys of the tiles that are being stepped. All others repeat every 2 generations.
    pub fn active(&self) -> impl ExactSizeIterator<Item = Point> {
        self.active.iter().map(|&number| self.links[number as usize].key)
    }

    fn phase(&self) -> usize {
        (self.generation % 2) as usize
    }

    /// The cells of a tile now and one generation ago, unless it is missing and so empty. The
    /// earlier ones do not show edits made since.
    pub fn phases_at(&self, key: Point) -> Option<[&Tile; 2]> {
        self.numbers.get(&key).map(|&number| self.phases_of(number as usize))
    }

    fn phases_of(&self, number: usize) -> [&Tile; 2] {
        [&self.phases[self.phase()][number], &self.phases[1 - self.phase()][number]]
    }

    /// The key of each tile, with its [`Tiles::phases_at`]. Some may be empty.
    pub fn iter(&self) -> impl Iterator<Item = (Point, [&Tile; 2])> + Clone {
        let in_use = self.links.iter().enumerate().filter(|(_, link)| link.is_in_use);
        in_use.map(|(number, link)| (link.key, self.phases_of(number)))
    }

    pub fn get(&self, cell: Point) -> bool {
        let (key, x, y) = Tile::locate(cell);
        self.phases_at(key).is_some_and(|[tile, _]| tile.row(y) >> x & 1 == 1)
    }

    /// The live cells, in no particular order.
    pub fn live_cells(&self) -> impl Iterator<Item = Point> {
        self.iter().flat_map(|(key, [tile, _])| tile.cells(key))
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounding_box(&self) -> Option<Rect> {
        let mut bounds: Option<Rect> = None;
        for ((i, j), [tile, _]) in self.iter() {
            let (x, y, last) = (i << LEVEL, j << LEVEL, SIDE as i64 - 1);
            if bounds.is_some_and(|it| it.contains(x, y) && it.contains(x + last, y + last))
                || tile.is_empty()
            {
                continue;
            }
            let (columns, rows) = (tile.live_columns(), tile.live_rows());
            let corner =
                |bit: fn(u64) -> u32| (x + i64::from(bit(columns)), y + i64::from(bit(rows)));
            let own = Rect::spanning(corner(u64::trailing_zeros), corner(u64::ilog2));
            bounds = Some(bounds.map_or(own, |others| others.union(own)));
        }
        bounds
    }

    /// Makes a cell alive or dead. For many cells, [`Tiles::insert`] is far faster.
    pub fn set(&mut self, cell: Point, alive: bool) -> Result<(), Error> {
        let (key, x, y) = Tile::locate(cell);
        let mut cells = Tile::EMPTY;
        *cells.row_mut(y) = 1 << x;
        if alive { self.insert(key, &cells) } else { self.remove(key, &cells) }
    }

    /// Brings `cells` to life in the tile at `key`. If it fails, no cell has changed.
    pub fn insert(&mut self, key: Point, cells: &Tile) -> Result<(), Error> {
        self.open_for_edit(key, cells).map(|tile| tile.combine(cells, |old, new| old | new))
    }

    /// Kills `cells` in the tile at `key`. If it fails, no cell has changed.
    pub fn remove(&mut self, key: Point, cells: &Tile) -> Result<(), Error> {
        self.open_for_edit(key, cells).map(|tile| tile.combine(cells, |old, gone| old & !gone))
    }

    /// Takes the memory that inserting or removing `cells` needs, so that until the next advance
    /// that cannot fail.
    pub fn prepare(&mut self, key: Point, cells: &Tile) -> Result<(), Error> {
        self.open_for_edit(key, cells).map(drop)
    }

    /// Wakes all that a change of `cells` could reach, and gives their tile.
    fn open_for_edit(&mut self, key: Point, cells: &Tile) -> Result<&mut Tile, Error> {
        let number = self.find_or_make(key)?;
        let mut reach = self.backend.run(FindReach { cells, size: self.tiling.size(key) });
        // Even an edit of no cells keeps its tile from being freed.
        reach.own = reach.own.max(1);
        // Between rounds the neighbours can wait for the next.
        match self.left {
            0 => self.wake(number, reach.own),
            _ => self.wake_reached(number, reach)?,
        }
        let link = &mut self.links[number as usize];
        link.reach |= reach;
        // A step sees the edit as a change only by overwriting it, two generations from now.
        if self.left == 1 {
            link.edited |= reach;
        }
        let phase = self.phase();
        Ok(&mut self.phases[phase][number as usize])
    }
}

fn programs_of(rule: &Rule) -> [Program; 2] {
    rule.against_background().map(|rule| Program::compile(&rule))
}
