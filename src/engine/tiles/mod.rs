//! The unbounded grid as tiles of 64 × 64 cells, of which only those that are changing are stepped.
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
//! An edit counts as a change too. A round may be spread over several calls. All of this holds as
//! well where two rules take turns, as they do under B0.

mod sides;
mod step;
#[cfg(test)]
mod tests;
mod tile;
mod window;

use alloc::vec::Vec;

use hashbrown::HashMap;
pub(crate) use sides::{NoSides, Sides, TubeSides};
use step::{AdvanceTiles, CountTiles, TilesInReach};
pub(crate) use tile::{LEVEL, SIDE, Tile};
pub(crate) use window::View;

use crate::base::error::Error;
use crate::base::geometry::{Point, Rect, set_bits};
use crate::kernel::circuit::Program;
use crate::kernel::simd::Backend;
use crate::model::rule::Rule;

/// Generations in a round. More save bookkeeping, but wake more tiles.
const ROUND: u32 = 4;
/// Empty tiles are not freed while there are fewer tiles than this.
const MIN_TILES_TO_FREE: usize = 64;

/// A set of tiles out of one and its eight neighbours, as bits that are numbered row by row from
/// the north-west.
type Around = u16;
const WEST: usize = 3;
const ITSELF: usize = 4;
const EAST: usize = 5;

/// Tile 0 stands for every tile that is missing, and stays empty.
const MISSING: u32 = 0;

/// A tile's place, neighbours and activity: everything but its cells.
#[derive(Clone, Copy, Default)]
struct Link {
    key: Point,
    /// The numbers of the nine tiles around it, or all `MISSING` if this number is free.
    around: [u32; 9],
    /// While it is active, the tiles that must be so in the next round.
    reach: Around,
    /// Those that must be so in the round after this one, on account of edits.
    edited: Around,
    /// The latest round in which it was active.
    round: u64,
    /// Its population in each phase, if that is part of `Tiles::counted`.
    counts: Option<[u16; 2]>,
}

/// The plane, or a tube or a strip that runs up and down. A tile's *key* is a cell's coordinates
/// divided by 64. Callers keep the cells between the sides, and ask for none that is beyond the
/// range of coordinates.
///
/// Under B0 the cells are those that differ from the background, which may depend on the parity of
/// [`Tiles::generation`].
pub(crate) struct Tiles<S = NoSides> {
    sides: S,
    /// The cells of each tile, in even and in odd generations.
    phases: [Vec<Tile>; 2],
    links: Vec<Link>,
    numbers: HashMap<Point, u32>,
    // Each of these lists has room for every tile, so that only making a tile can fail.
    free: Vec<u32>,
    active: Vec<u32>,
    next_active: Vec<u32>,
    /// The active tiles, and any that have come to rest since the last count.
    uncounted: Vec<u32>,
    /// The population of all other tiles, in each phase.
    counted: [u64; 2],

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
}

impl Tiles {
    /// The memory that a tile takes, with its share of the lists and the map.
    pub const BYTES_EACH: usize = 2 * size_of::<Tile>()
        + size_of::<Link>()
        + 4 * size_of::<u32>()
        + 3 * size_of::<(Point, u32)>();

    /// An empty plane, which holds no memory yet.
    pub fn new(rule: &Rule, backend: Backend) -> Self {
        Self::between(NoSides, rule, backend)
    }
}

impl<S: Sides> Tiles<S> {
    /// An empty grid, which holds no memory yet.
    pub fn between(sides: S, rule: &Rule, backend: Backend) -> Self {
        Self {
            sides,
            phases: Default::default(),
            links: Vec::new(),
            numbers: HashMap::new(),
            free: Vec::new(),
            active: Vec::new(),
            next_active: Vec::new(),
            uncounted: Vec::new(),
            counted: [0; 2],
            generation: 0,
            round: 1,
            left: 0,
            free_at: MIN_TILES_TO_FREE,
            work: 0,
            memory_limit: usize::MAX,
            programs: programs_of(rule),
            alternates: rule.alternates(),
            backend,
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
        [&mut self.free, &mut self.active, &mut self.uncounted].into_iter().for_each(Vec::clear);
        (self.counted, self.generation, self.left) = ([0; 2], generation, 0);
        (self.free_at, self.work) = (MIN_TILES_TO_FREE, 0);
    }

    /// Like [`Tiles::clear`], but under another rule.
    pub fn restart_under(&mut self, rule: &Rule) {
        self.clear();
        (self.programs, self.alternates) = (programs_of(rule), rule.alternates());
    }

    pub fn sides(&self) -> S {
        self.sides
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
        self.links.capacity() * Tiles::BYTES_EACH
    }

    /// The generation, which is 0 when it is made or cleared.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The steps of one tile by one generation, since it was made or cleared.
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
        let is_unchanged = |&number: &u32| self.links[number as usize].reach == 0;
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
        let in_use =
            self.links.iter().enumerate().filter(|(_, link)| link.around[ITSELF] != MISSING);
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

    /// The number of live cells. It takes time only for the active tiles.
    pub fn population(&self) -> u64 {
        let tiles = &self.phases[self.phase()];
        self.counted[self.phase()]
            + self.backend.run(CountTiles { tiles, numbers: &self.uncounted })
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
        let number = match self.numbers.get(&key) {
            Some(&number) => number,
            None => self.make(key)?,
        };
        let reach = self.backend.run(TilesInReach { tile: cells, width: self.sides.width(key.0) })
            | 1 << ITSELF;
        // Between rounds the neighbours can wait for the next.
        for direction in set_bits(if self.left == 0 { 1 << ITSELF } else { reach.into() }) {
            let neighbour = self.neighbour(number, direction as usize)?;
            self.wake_in_this_round(neighbour);
            if self.left > 0 && self.is_narrower_than_round(neighbour) {
                for side in [WEST, EAST] {
                    let beyond = self.neighbour(neighbour, side)?;
                    self.wake_in_this_round(beyond);
                }
            }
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

    /// Advances by `generations`. If a tile cannot be made, it stays at the generation reached.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        let result = self.run(generations);
        if self.uncounted.len() > self.active.len() {
            self.count_resting();
        }
        result
    }

    fn run(&mut self, mut generations: u64) -> Result<(), Error> {
        while generations > 0 {
            if self.left == 0 {
                self.start_round()?;
            }
            if self.active.is_empty() {
                (self.generation, self.left) = (self.generation.wrapping_add(generations), 0);
                break;
            }
            let now = if self.alternates { 1 } else { generations.min(self.left.into()) as u32 };
            let (is_odd, [even, odd]) = (self.phase() == 1, &mut self.phases);
            let phases = if is_odd { [&mut odd[..], even] } else { [&mut even[..], odd] };
            let (links, active, ends_round) =
                (&mut self.links[..], &self.active[..], now == self.left);
            self.programs[usize::from(is_odd)].run(
                self.backend,
                AdvanceTiles {
                    sides: self.sides,
                    phases,
                    links,
                    active,
                    generations: now,
                    ends_round,
                },
            );
            self.work += u64::from(now) * self.active.len() as u64;
            self.generation = self.generation.wrapping_add(now.into());
            (self.left, generations) = (self.left - now, generations - u64::from(now));
        }
        Ok(())
    }

    /// Chooses the active tiles. If it fails, it can be tried again.
    fn start_round(&mut self) -> Result<(), Error> {
        if self.len() >= self.free_at {
            self.free_empty();
        }
        self.round += 1;
        self.next_active.clear();
        let result = self.wake_all_reached();
        if result.is_ok() {
            core::mem::swap(&mut self.active, &mut self.next_active);
            self.left = ROUND;
        } else {
            self.round += 1;
            self.active.iter().for_each(|&number| self.links[number as usize].round = self.round);
        }
        result
    }

    fn wake_all_reached(&mut self) -> Result<(), Error> {
        for i in 0..self.active.len() {
            let number = self.active[i];
            for direction in set_bits(self.links[number as usize].reach.into()) {
                let neighbour = self.neighbour(number, direction as usize)?;
                self.wake_in_next_round(neighbour);
                if self.is_narrower_than_round(neighbour) {
                    for side in [WEST, EAST] {
                        let beyond = self.neighbour(neighbour, side)?;
                        self.wake_in_next_round(beyond);
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether a change can pass right through a tile within a round. Then the tiles to either side
    /// must be active with it.
    #[inline(always)]
    fn is_narrower_than_round(&self, number: u32) -> bool {
        !S::ALL_WHOLE && self.sides.width(self.links[number as usize].key.0) < ROUND
    }

    #[inline(always)]
    fn wake_in_next_round(&mut self, number: u32) {
        if self.wake(number) {
            self.next_active.push(number);
        }
    }

    fn wake_in_this_round(&mut self, number: u32) {
        if self.wake(number) {
            self.links[number as usize].reach = 0;
            self.active.push(number);
        }
    }

    /// Marks a tile as active in this round, and returns whether it was not yet.
    #[inline]
    fn wake(&mut self, number: u32) -> bool {
        let link = &mut self.links[number as usize];
        if let Some(counts) = link.counts.take() {
            self.counted = [0, 1].map(|phase| self.counted[phase] - u64::from(counts[phase]));
            self.uncounted.push(number);
        }
        core::mem::replace(&mut link.round, self.round) != self.round
    }

    fn count_resting(&mut self) {
        self.uncounted.retain(|&number| {
            let link = &mut self.links[number as usize];
            if link.round != self.round {
                let count =
                    |tiles: &Vec<Tile>| self.backend.run(CountTiles { tiles, numbers: &[number] });
                let counts = self.phases.each_ref().map(count);
                self.counted = [0, 1].map(|phase| self.counted[phase] + counts[phase]);
                link.counts = Some(counts.map(|count| count as u16));
            }
            link.counts.is_none()
        });
    }

    /// A tile's neighbour, which is made if it is missing. At a dead edge it is the tile itself.
    #[inline]
    fn neighbour(&mut self, number: u32, direction: usize) -> Result<u32, Error> {
        let link = &self.links[number as usize];
        match link.around[direction] {
            MISSING => self.beside(link.key, direction).map_or(Ok(number), |key| self.make(key)),
            neighbour => Ok(neighbour),
        }
    }

    #[inline]
    fn beside(&self, (i, j): Point, direction: usize) -> Option<Point> {
        Some((self.sides.beside(i, direction as i64 % 3 - 1)?, j + direction as i64 / 3 - 1))
    }

    /// Makes an empty, resting tile.
    #[inline(never)]
    fn make(&mut self, key: Point) -> Result<u32, Error> {
        self.make_room()?;
        let number = self.free.pop().unwrap_or_else(|| self.push_empty());
        self.numbers.insert(key, number);
        let mut link = Link { key, counts: Some([0; 2]), ..Link::default() };
        for (direction, neighbour) in link.around.iter_mut().enumerate() {
            if let Some(&found) = self.beside(key, direction).and_then(|key| self.numbers.get(&key))
            {
                *neighbour = found;
                self.links[found as usize].around[8 - direction] = number;
            }
        }
        self.links[number as usize] = link;
        Ok(number)
    }

    fn push_empty(&mut self) -> u32 {
        self.phases.iter_mut().for_each(|tiles| tiles.push(Tile::EMPTY));
        self.links.push(Link::default());
        self.links.len() as u32 - 1
    }

    /// Makes sure that one more tile needs no memory.
    fn make_room(&mut self) -> Result<(), Error> {
        let len = self.links.len();
        if self.free.is_empty() && len == self.links.capacity() {
            // While a phase is being copied, its old block is held too.
            let room = self.memory_limit.saturating_sub(len * size_of::<Tile>());
            let capacity =
                (len + len / 2 + 16).min(room / Tiles::BYTES_EACH).min(u32::MAX as usize);
            if capacity <= len.max(1) {
                return Err(Error::MemoryLimit { bytes: self.memory_limit });
            }
            for tiles in &mut self.phases {
                tiles.try_reserve_exact(capacity - len)?;
            }
            for list in
                [&mut self.free, &mut self.active, &mut self.next_active, &mut self.uncounted]
            {
                list.try_reserve_exact(capacity - list.len())?;
            }
            // Last, since its capacity stands for that of the others.
            self.links.try_reserve_exact(capacity - len)?;
            if len == 0 {
                self.push_empty();
            }
        }
        crate::base::fallible::make_room(&mut self.numbers)
    }

    /// Frees the resting tiles that are empty, as those behind a spaceship are.
    #[inline(never)]
    fn free_empty(&mut self) {
        self.count_resting();
        for number in 1..self.links.len() {
            let link = self.links[number];
            if link.counts == Some([0; 2]) {
                for (direction, neighbour) in link.around.into_iter().enumerate() {
                    self.links[neighbour as usize].around[8 - direction] = MISSING;
                }
                self.links[number] = Link::default();
                self.numbers.remove(&link.key);
                self.free.push(number as u32);
            }
        }
        self.free_at = MIN_TILES_TO_FREE.max(self.len() + self.len() / 2);
    }
}

fn programs_of(rule: &Rule) -> [Program; 2] {
    rule.against_background().map(|rule| Program::compile(&rule))
}
