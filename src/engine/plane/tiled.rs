//! A plane's cells as [`Tiles`], for short advances.
//!
//! The tree stays the form in which cells are kept and shared. Tiles are a working copy: they are
//! made from the tree and run ahead of it, and meanwhile serve queries and small edits. An operation
//! that needs the tree first has the tiles written back into it. [`super::choice`] decides when the
//! copy is worth having.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::choice::MethodChooser;
use super::leaf::{leaves_of, tile_of};
use super::store::{EMPTY, Id, NodeStore, PlacedNode, QuadTree};
use super::table::NoRoom;
use super::{Arc, Plane};
use crate::base::error::Error;
use crate::base::fallible::push;
use crate::base::geometry::{Point, SetOperation, set_bits};
use crate::base::progress::{POLL_INTERVAL, Progress};
use crate::engine::tiles::{self, Tile, TileIter, TileSource, Tiles};

/// Tiles are made only from a tree of at most this level, so that their coordinates cannot overflow.
const MAX_LEVEL: u32 = 60;
/// Tiles are written back before they have more edited rows than this for each of them, which costs
/// less than the edits did.
const MAX_EDITS_PER_TILE: usize = 4;
/// However few they are, they can take this many.
const MIN_EDITS: usize = 1024;

pub(super) struct WorkingTiles {
    pub tiles: Tiles,
    /// The generations by which they are ahead of the tree.
    ahead: u64,
    /// What was changed in them meanwhile.
    edits: Arc<Vec<RowEdit>>,
}

impl WorkingTiles {
    fn is_ahead(&self) -> bool {
        self.ahead > 0 || !self.edits.is_empty()
    }

    fn memory(&self) -> usize {
        self.tiles.memory() + self.edits.capacity() * size_of::<RowEdit>()
    }

    fn max_edits(&self) -> usize {
        MIN_EDITS.max(MAX_EDITS_PER_TILE * self.tiles.len())
    }

    /// Makes the whole edit, whose pieces have life in so many `rows`, or none of it.
    fn combine(
        &mut self,
        pieces: TileSource<'_>,
        operation: SetOperation,
        rows: usize,
    ) -> Result<(), Error> {
        // A snapshot shares the list only if there was no memory to write the tiles back.
        let edits = Arc::get_mut(&mut self.edits).ok_or(Error::OutOfMemory)?;
        edits.try_reserve(rows)?;
        self.tiles.prepare_to_combine(pieces(), operation)?;
        for (key, piece) in pieces() {
            let edit =
                |y| RowEdit { ahead: self.ahead, key, y, cells: piece.row(y as usize), operation };
            edits.extend(set_bits(piece.live_rows()).map(edit));
        }
        self.tiles.combine(pieces(), operation)
    }
}

/// Cells that were combined with row `y` of a tile, so many generations `ahead` of the tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RowEdit {
    pub ahead: u64,
    key: Point,
    y: u32,
    cells: u64,
    operation: SetOperation,
}

impl RowEdit {
    pub fn repeat(&self, plane: &mut Plane) -> Result<(), Error> {
        let mut piece = Tile::EMPTY;
        *piece.row_mut(self.y as usize) = self.cells;
        plane.combine_tiles(&|| Box::new(core::iter::once((self.key, piece))), self.operation)
    }
}

/// What must be done to the tree to give the cells of the tiles.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Lag {
    pub generations: u64,
    /// The parity of the generation from which the tiles ran ahead. The plane's own count cannot
    /// tell, as it may have been renumbered since.
    pub parity: u64,
    pub edits: Arc<Vec<RowEdit>>,
}

impl Plane {
    /// A new plane with the cells of these tiles, no two of which may have the same key. Its memory
    /// limit is `memory_limit` or the default one, whichever is larger.
    pub(crate) fn from_tiles(
        tiles: impl Iterator<Item = (Point, Tile)> + Clone,
        memory_limit: usize,
    ) -> Result<Self, Error> {
        let mut plane = Self::new();
        plane.set_memory_limit(memory_limit.max(Self::DEFAULT_MEMORY_LIMIT));
        plane.edit(&|store, _| store.tree_of_tiles(&mut tiles.clone()))?;
        Ok(plane)
    }

    /// The key and the cells of each tile that has life, in no particular order.
    pub(crate) fn occupied_tiles(&self) -> TileIter<'_> {
        match self.tiles() {
            Some(tiles) => {
                let occupied = tiles.iter().filter(|(_, [tile, _])| !tile.is_empty());
                Box::new(occupied.map(|(key, [tile, _])| (key, *tile)))
            }
            None => {
                let squares = self.store.occupied_nodes(self.tree, tiles::LEVEL, &|_| true);
                Box::new(squares.map(|square| (key_of(square), self.store.tile(square.id))))
            }
        }
    }

    /// The cells, if they are in tiles.
    #[inline]
    pub(super) fn tiles(&self) -> Option<&Tiles> {
        self.tiled.as_ref().map(|tiled| &tiled.tiles)
    }

    /// How the tree is behind, if it is.
    pub(super) fn lag(&self) -> Option<Lag> {
        let WorkingTiles { tiles, ahead, edits } =
            self.tiled.as_deref().filter(|it| it.is_ahead())?;
        let parity = (tiles.generation() - ahead) % 2;
        Some(Lag { generations: *ahead, parity, edits: edits.clone() })
    }

    /// Makes an edit as [`Tiles::combine`] does, which saves leaving the tiles between two steps.
    /// Returns `false`, with no cell changed, if there are none or the edit is too large or too far.
    pub(super) fn combine_in_tiles(
        &mut self,
        pieces: TileSource<'_>,
        operation: SetOperation,
    ) -> bool {
        debug_assert_ne!(operation, SetOperation::Intersection, "only rows with life are listed");
        let Some(tiled) = &self.tiled else { return false };
        let max_rows = tiled.max_edits();
        let rows = pieces().try_fold(0, |rows, (key, piece)| {
            let rows = rows + piece.live_rows().count_ones() as usize;
            (rows <= max_rows && is_near(key)).then_some(rows)
        });
        let Some(rows) = rows else { return false };
        if rows + tiled.edits.len() > max_rows && self.write_tiles_back().is_err() {
            return false;
        }
        let Some(tiled) = &mut self.tiled else { return false };
        let result = tiled.combine(pieces, operation, rows);
        self.store.set_tile_bytes(tiled.memory());
        result.is_ok()
    }

    /// [`Plane::combine_in_tiles`] for one cell, without its passes over whole tiles, which would
    /// cost more than a step of a small pattern. It also gives `false` if the list of edits is full.
    pub(super) fn set_in_tiles(&mut self, cell: Point, alive: bool) -> bool {
        let operation = if alive { SetOperation::Union } else { SetOperation::Difference };
        let (key, x, y) = Tile::locate(cell);
        let has_room = |tiled: &&mut WorkingTiles| tiled.edits.len() < tiled.max_edits();
        let Some(tiled) = self.tiled.as_deref_mut().filter(has_room) else { return false };
        let Some(edits) = Arc::get_mut(&mut tiled.edits) else { return false };
        let is_set =
            is_near(key) && edits.try_reserve(1).is_ok() && tiled.tiles.set(cell, alive).is_ok();
        if is_set {
            edits.push(RowEdit { ahead: tiled.ahead, key, y: y as u32, cells: 1 << x, operation });
        }
        self.store.set_tile_bytes(tiled.memory());
        is_set
    }

    /// Advances on tiles for as long as that is cheaper, and returns the generations done. `Break`
    /// means that the advance is complete or cancelled. `Continue` means that HashLife must do the
    /// rest, and that the tree is up to date.
    pub(super) fn advance_tiles(
        &mut self,
        generations: u64,
        progress: Progress<'_>,
    ) -> Result<ControlFlow<u64, u64>, Error> {
        if self.tiled.is_none()
            && let Some(max_tiles) = self.chooser.tiles_worth_making(generations)
        {
            self.make_tiles(max_tiles);
        }
        let mut done = 0;
        while let Some(tiled) = self.tiled.as_deref_mut() {
            let WorkingTiles { tiles, ahead, .. } = tiled;
            // Renumbering the generation can put the tiles out of phase with the background.
            if !self.rule.is_in_phase(tiles.generation(), self.generation)
                || !self.chooser.keeps_tiles(generations)
            {
                break;
            }
            let (start, work) = (tiles.generation(), tiles.work());
            let chunk = match generations - done {
                1 => 1,
                left => left
                    .min(1 + POLL_INTERVAL / (1 + tiles.active().len() as u64))
                    .min(tiles::SIDE as u64),
            };
            tiles.set_memory_limit(self.store.limit_for_tiles());
            let result = tiles.advance(chunk);
            let stepped = tiles.generation() - start;
            (*ahead, done, self.generation) =
                (*ahead + stepped, done + stepped, self.generation + stepped);
            self.chooser.count_tile_steps(tiles.work() - work, stepped);
            self.store.set_tile_bytes(tiled.memory());
            if progress(done).is_break() || done == generations {
                return Ok(ControlFlow::Break(done));
            }
            // HashLife may well fit where tiles do not.
            if result.is_err() {
                break;
            }
        }
        self.leave_tiles().map(|()| ControlFlow::Continue(done))
    }

    /// Makes tiles, unless there would be more than `max_tiles` or memory is short.
    fn make_tiles(&mut self, max_tiles: usize) {
        let limit = self.store.limit_for_tiles();
        // They need room to spread, too.
        let max_tiles = max_tiles.min(limit / Tiles::BYTES_EACH / 2);
        let squares = || self.store.occupied_nodes(self.tree, tiles::LEVEL, &|_| true);
        let mut tiles = Tiles::new(&self.rule, self.backend);
        tiles.restart_at(self.generation % 2);
        tiles.set_memory_limit(limit);
        let is_made = self.tree.level <= MAX_LEVEL
            && squares().nth(max_tiles).is_none()
            && squares()
                .all(|square| tiles.insert(key_of(square), &self.store.tile(square.id)).is_ok());
        self.chooser.tried_tiles(is_made);
        if is_made {
            self.store.set_tile_bytes(tiles.memory());
            self.tiled = Some(Box::new(WorkingTiles { tiles, ahead: 0, edits: Arc::default() }));
        }
    }

    /// Brings the tree up to date. If that fails, nothing has changed.
    pub(super) fn write_tiles_back(&mut self) -> Result<(), Error> {
        let Some(mut tiled) = self.tiled.take_if(|tiled| tiled.is_ahead()) else { return Ok(()) };
        let result = self.build_tree(&|store, _| store.tree_of(&tiled.tiles));
        if let Ok(tree) = result {
            (self.tree, tiled.ahead, tiled.edits) = (tree, 0, Arc::default());
        }
        self.chooser.count_write_back(tiled.tiles.len());
        self.tiled = Some(tiled);
        result.map(drop)
    }

    /// Goes back to the tree alone. If that fails, nothing has changed.
    pub(super) fn leave_tiles(&mut self) -> Result<(), Error> {
        self.write_tiles_back().map(|()| self.drop_tiles())
    }

    /// Discards the tiles without writing them back. The tree must be up to date, or about to be
    /// replaced.
    pub(super) fn drop_tiles(&mut self) {
        if let Some(tiled) = self.tiled.take() {
            self.chooser.dropped_tiles(tiled.tiles.len());
            self.store.set_tile_bytes(0);
        }
    }

    /// How many generations to leave between snapshots, so that they cost little beside the steps.
    pub(crate) fn snapshot_spacing(&self) -> u64 {
        self.tiles()
            .map_or(0, |tiles| MethodChooser::snapshot_spacing(tiles.len(), tiles.active().len()))
    }

    /// The cells of the tile at `key`.
    pub(crate) fn tile_at(&self, key: Point) -> Tile {
        if let Some(tiles) = self.tiles() {
            return tiles.phases_at(key).map_or(Tile::EMPTY, |[tile, _]| *tile);
        }
        let (x, y) = (key.0 << tiles::LEVEL, key.1 << tiles::LEVEL);
        self.store.tile(self.store.node_at(self.tree, tiles::LEVEL, x, y))
    }
}

/// Whether a tile is within the range that [`MAX_LEVEL`] allows.
fn is_near((i, j): Point) -> bool {
    (i.unsigned_abs() | j.unsigned_abs()) >> (MAX_LEVEL - tiles::LEVEL) == 0
}

fn key_of(square: PlacedNode) -> Point {
    ((square.x >> tiles::LEVEL) as i64, (square.y >> tiles::LEVEL) as i64)
}

impl NodeStore {
    /// Tiles may take only a quarter of the limit, so that there is room to write them back.
    fn limit_for_tiles(&self) -> usize {
        (self.limit / 4).min(self.tile_bytes.saturating_add(self.spare))
    }

    /// The cells of a branch whose children are leaves.
    #[inline(never)]
    pub fn tile(&self, id: Id) -> Tile {
        tile_of(self.leaves(self.children(id)))
    }

    pub fn tree_of(&mut self, tiles: &Tiles) -> Result<QuadTree, NoRoom> {
        self.tree_of_tiles(&mut tiles.iter().map(|(key, [tile, _])| (key, *tile)))
    }

    /// The tree of some tiles, no two of which may have the same key.
    #[inline(never)]
    pub fn tree_of_tiles(
        &mut self,
        tiles: &mut dyn Iterator<Item = (Point, Tile)>,
    ) -> Result<QuadTree, NoRoom> {
        let mut branches = Vec::new();
        for (key, tile) in tiles.filter(|(_, tile)| !tile.is_empty()) {
            let [a, b, c, d] = leaves_of(&tile).each_ref().map(|leaf| self.add_leaf(leaf));
            push(&mut branches, (key, self.join([a?, b?, c?, d?])?)).or(Err(NoRoom::System))?;
        }
        self.tree_of_branches(&mut branches)
    }

    /// The tree that has each of these branches at the place of its tile's key.
    fn tree_of_branches(&mut self, branches: &mut [(Point, Id)]) -> Result<QuadTree, NoRoom> {
        let magnitudes = branches.iter().map(|&((i, j), _)| i.max(!i).max(j).max(!j));
        let widest = magnitudes.max().unwrap_or(0);
        // Every key is at least −2^(bits−1). With that much added, each fits `bits` unsigned bits.
        let bits = i64::BITS - widest.leading_zeros() + 1;
        for ((i, j), _) in &mut *branches {
            (*i, *j) = (*i + (1 << (bits - 1)), *j + (1 << (bits - 1)));
        }
        let id = self.join_by_key(branches, bits)?;
        self.shrink(QuadTree { id, level: tiles::LEVEL + bits })
    }

    /// The node that holds `branches`, whose keys differ only in their lowest `bits`.
    fn join_by_key(&mut self, branches: &mut [(Point, Id)], bits: u32) -> Result<Id, NoRoom> {
        if branches.is_empty() || bits == 0 {
            return Ok(branches.first().map_or(EMPTY, |&(_, id)| id));
        }
        let bit = 1 << (bits - 1);
        let mut children = [EMPTY; 4];
        let halves = partition(branches, |(_, j)| j & bit == 0);
        for (half, pair) in halves.into_iter().zip(children.chunks_mut(2)) {
            for (quarter, child) in partition(half, |(i, _)| i & bit == 0).into_iter().zip(pair) {
                *child = self.join_by_key(quarter, bits - 1)?;
            }
        }
        self.join(children)
    }
}

/// Reorders the branches, and splits them into those whose key `is_first` and the rest.
fn partition(
    branches: &mut [(Point, Id)],
    is_first: impl Fn(Point) -> bool,
) -> [&mut [(Point, Id)]; 2] {
    let mut count = 0;
    for i in 0..branches.len() {
        let moves_forward = is_first(branches[i].0);
        branches.swap(count, i);
        count += usize::from(moves_forward);
    }
    branches.split_at_mut(count).into()
}
