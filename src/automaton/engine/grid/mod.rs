//! The engine for every grid but the plane.
//!
//! An [`AdaptiveGrid`] holds and steps the cells. This adds what an automaton needs beyond that:
//! [jumps](jump), saved states, and on a tube or a strip the range of coordinates.
//!
//! The cells of a bounded grid may take the whole board limit, and their copies are not counted.
//! Those of a tube or a strip may take half of the memory limit, and their copies the other half.

mod groups;
mod jump;
mod span;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use super::{Baseline, CheckpointPolicy, Comparison, Engine, LiveCells, SavedState};
use crate::analysis::census::{self, Census};
use crate::automaton::patch::Patch;
use crate::base::abandon::IsAbandoned;
use crate::base::error::Error;
use crate::base::fallible::{self, Boxed};
use crate::base::geometry::{Point, Rect, SetOperation};
use crate::base::progress::{KeepGoing, Progress};
use crate::engine::adaptive::{
    AdaptiveGrid, CellsCopy, Form, TileList, check_board, coordinate, moved_rows, suits_board,
};
use crate::engine::board::Board;
use crate::engine::plane::{Arc, Plane, write_picture};
use crate::engine::tiles::{Tile, TileIter, Tiles};
use crate::engine::window::WindowPixels;
use crate::kernel::simd::Backend;
use crate::model::cell::Cell;
use crate::model::grid::Grid;
use crate::model::grid::topology::Topology;
use crate::model::rule::Rule;
use crate::pattern::Pattern;
use crate::pattern::raster::Raster;
use crate::pattern::transform::Placement;
use jump::KnownRepeats;

/// Generations between the checkpoints of a board. A copy into fresh memory costs about as much as
/// ten steps.
const BOARD_CHECKPOINT_SPACING: u64 = 256;
/// A pattern with more cells is opened by way of a tree, which takes time for each tile and not for
/// each cell.
const MAX_LISTED_CELLS: u128 = 1 << 20;

pub(in crate::automaton) struct GridEngine {
    /// It is apart, so that the engine's own box, which cannot fail, is small.
    cells: Boxed<AdaptiveGrid>,
    known: KnownRepeats,
    /// An upper bound on the distance of a live cell from 0 along an infinite side, to tell when
    /// coordinates could overflow.
    farthest: u64,
    /// The board limit, or on a tube or a strip the memory limit.
    limit: usize,
    /// For each saved state, its size in bytes and a token that it shares. Once the token is no
    /// longer shared, the state has been dropped.
    saved: Vec<(usize, Arc<()>)>,
    /// What [`Engine::board`] made of tiles, until the cells change.
    #[cfg(feature = "std")]
    board_of_tiles: std::sync::OnceLock<Option<Board>>,
}

struct SavedGrid {
    cells: CellsCopy,
    known: KnownRepeats,
    farthest: u64,
    _token: Arc<()>,
}

impl GridEngine {
    /// An empty grid. `limit` is the board limit, or on a tube or a strip the memory limit.
    pub fn new(grid: Grid, rule: Rule, generation: u64, limit: usize) -> Result<Self, Error> {
        let cells = AdaptiveGrid::new(grid, rule, generation, limit_for_cells(grid, limit))?;
        Ok(Self::of(Boxed::try_new(cells)?, limit))
    }

    pub fn open(pattern: &Pattern, limit: usize) -> Result<Self, Error> {
        let (grid, rule, generation) = (pattern.grid(), pattern.rule(), pattern.generation());
        let Some(bounds) = pattern.bounding_box() else {
            return Self::new(grid, rule, generation, limit);
        };
        if check_board(grid, limit).is_ok() && suits_board(grid, rule, pattern.population(), bounds)
        {
            let cells = AdaptiveGrid::of_board(pattern.to_board_within(limit)?, generation, limit);
            return Ok(Self::of(Boxed::try_new(cells)?, limit));
        }
        let mut engine = Self::new(grid, rule, generation, limit)?;
        engine.edit(|cells| {
            cells.expect_cells(pattern.population(), bounds)?;
            if pattern.population() <= MAX_LISTED_CELLS {
                return cells.set_cells(|| pattern.live_cells(), true);
            }
            let plane = pattern.cells_as_plane(limit)?;
            cells.load(&TileList::of_plane(&plane, limit / 2)?, rule, generation)
        })?;
        engine.note_cells_within(bounds);
        Ok(engine)
    }

    /// A board that was made already is never over the limit.
    pub fn of_board(board: Board) -> Self {
        let limit = Plane::DEFAULT_MEMORY_LIMIT.max(board.memory());
        Self::of(Boxed::new(AdaptiveGrid::of_board(board, 0, limit)), limit)
    }

    fn of(cells: Boxed<AdaptiveGrid>, limit: usize) -> Self {
        Self {
            cells,
            known: KnownRepeats::default(),
            farthest: 0,
            limit,
            saved: Vec::new(),
            #[cfg(feature = "std")]
            board_of_tiles: Default::default(),
        }
    }

    fn is_bounded(&self) -> bool {
        self.cells.grid().size().is_some()
    }

    fn set_limit(&mut self, bytes: usize) {
        self.limit = bytes;
        let limit = limit_for_cells(self.cells.grid(), bytes);
        self.cells.set_memory_limit(limit);
    }

    /// Corrects a memory error from a part that knows only its share of the limit.
    fn with_whole_limit(&self, error: Error) -> Error {
        match error {
            Error::MemoryLimit { .. } => Error::MemoryLimit { bytes: self.limit },
            other => other,
        }
    }

    /// Every change of the cells goes through here.
    fn change<T>(&mut self, make: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        #[cfg(feature = "std")]
        self.board_of_tiles.take();
        make(self).map_err(|error| self.with_whole_limit(error))
    }

    fn edit(
        &mut self,
        make: impl FnOnce(&mut AdaptiveGrid) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.known = KnownRepeats::default();
        self.change(|engine| make(&mut engine.cells))
    }

    /// The bytes of the saved states that are still held.
    fn saved_bytes(&mut self) -> usize {
        self.saved.retain(|(_, token)| Arc::strong_count(token) > 1);
        self.saved.iter().map(|(bytes, _)| bytes).sum()
    }

    /// The bytes that further copies of the cells may take.
    fn room_for_copies(&mut self) -> usize {
        let saved = self.saved_bytes();
        if self.is_bounded() { usize::MAX } else { (self.limit / 2).saturating_sub(saved) }
    }

    /// Of two things, the one for the infinite side of a tube or a strip.
    fn along<T>(&self, across: T, down: T) -> Option<T> {
        let grid = self.cells.grid();
        if grid.cols().is_none() { Some(across) } else { grid.rows().is_none().then_some(down) }
    }

    /// The start and the length of a box along the infinite side.
    fn extent_along(&self, bounds: Option<Rect>) -> (i128, u64) {
        let extent = bounds.and_then(|it| self.along((it.x, it.cols), (it.y, it.rows)));
        extent.map_or((0, 0), |(start, len)| (start.into(), len))
    }

    fn note_cells_within(&mut self, bounds: Rect) {
        if let (start, len @ 1..) = self.extent_along(Some(bounds)) {
            let farthest = start.abs().max(start + i128::from(len) - 1);
            self.farthest = self.farthest.max(farthest as u64);
        }
    }

    /// The exact value of which `farthest` is a bound. It may be beyond the range of coordinates.
    fn measure_farthest(&self) -> u128 {
        let Form::Sparse(tiles) = self.cells.form() else { return 0 };
        let of_tile = |((i, j), [tile, _]): (Point, [&Tile; 2])| {
            let (key, lines) = self.along((i, tile.live_columns()), (j, tile.live_rows()))?;
            let line = if key < 0 { lines.trailing_zeros() } else { lines.checked_ilog2()? };
            (lines != 0).then(|| coordinate(key, line).unsigned_abs())
        };
        tiles.iter().filter_map(of_tile).max().unwrap_or(0)
    }

    /// The tiles as a board, if that takes no more memory than they do. Work on all the cells is
    /// then faster on the board.
    fn board_in_place_of(&self, tiles: &Tiles) -> Option<Board> {
        let is_smaller = Board::memory_on(self.grid()).is_ok_and(|bytes| bytes <= tiles.memory());
        is_smaller.then(|| self.cells.to_board().ok())?
    }
}

fn limit_for_cells(grid: Grid, limit: usize) -> usize {
    if grid.size().is_some() { limit } else { limit / 2 }
}

impl Engine for GridEngine {
    fn grid(&self) -> Grid {
        self.cells.grid()
    }

    fn rule(&self) -> Rule {
        self.cells.rule()
    }

    fn generation(&self) -> u64 {
        self.cells.generation()
    }

    fn population(&self) -> u128 {
        self.cells.population().into()
    }

    fn bounding_box(&self) -> Option<Rect> {
        self.cells.bounding_box()
    }

    fn get(&self, cell: Point) -> bool {
        self.cells.get(cell)
    }

    fn tile_at(&self, key: Point) -> Tile {
        self.cells.tile_at(key)
    }

    fn occupied_tiles(&self) -> TileIter<'_> {
        self.cells.occupied_tiles()
    }

    fn live_cells(&self) -> Box<dyn LiveCells + '_> {
        match self.cells.form() {
            Form::Dense(board) => Box::new(board.live_cells().map(|(x, y)| (x as i64, y as i64))),
            Form::Sparse(tiles) => Box::new(tiles.live_cells()),
        }
    }

    fn fill_window(&self, pixels: &mut WindowPixels<'_>) {
        match self.cells.form() {
            Form::Dense(board) => board.fill_window(pixels),
            Form::Sparse(tiles) => tiles.fill_window(pixels, Backend::best()),
        }
    }

    fn to_pattern(&self) -> Result<Pattern, Error> {
        let mut pattern = match self.cells.form() {
            Form::Dense(board) => Pattern::from_board(board)?,
            Form::Sparse(tiles) => match self.board_in_place_of(tiles) {
                Some(board) => Pattern::from_board(&board)?,
                None => {
                    let tiles = tiles.iter().map(|(key, [tile, _])| (key, *tile));
                    let plane =
                        Plane::from_tiles(tiles.filter(|(_, it)| !it.is_empty()), self.limit)?;
                    Pattern::from_plane_on(&plane, self.grid())?
                }
            },
        };
        pattern.set_rule(self.rule());
        pattern.set_generation(self.generation());
        Ok(pattern)
    }

    fn try_clone(&self) -> Result<Box<dyn Engine>, Error> {
        let Self { known, farthest, limit, .. } = *self;
        Ok(Box::new(Self {
            known,
            farthest,
            ..Self::of(Boxed::try_new(self.cells.try_clone()?)?, limit)
        }))
    }

    fn combined(
        &self,
        other: &dyn Engine,
        operation: SetOperation,
        is_abandoned: IsAbandoned<'_>,
    ) -> Result<Box<dyn Engine>, Error> {
        // Only an intersection changes the tiles in which `other` has no life.
        let pieces = || -> TileIter<'_> {
            let all: TileIter<'_> = match operation {
                SetOperation::Intersection => {
                    Box::new(self.occupied_tiles().map(|(key, _)| (key, other.tile_at(key))))
                }
                _ => other.occupied_tiles(),
            };
            Box::new(all.take_while(|_| !is_abandoned()))
        };
        let copy = Self::of(Boxed::try_new(self.cells.try_clone()?)?, self.limit);
        let mut result = Self { farthest: self.farthest, ..copy };
        result.edit(|cells| cells.combine_tiles(&pieces, operation))?;
        other.bounding_box().into_iter().for_each(|bounds| result.note_cells_within(bounds));
        Ok(Box::new(result))
    }

    fn census(&self, memory_limit: usize, keep_going: KeepGoing<'_>) -> Result<Census, Error> {
        if let Form::Dense(board) = self.cells.form() {
            return census::of_board(board, memory_limit, keep_going);
        }
        let (cells, generation) = (self.live_cells(), self.generation());
        census::of_cells(cells, self.grid(), self.rule(), generation, memory_limit, keep_going)
    }

    fn as_board(&self) -> Option<&Board> {
        match self.cells.form() {
            Form::Dense(board) => Some(board),
            Form::Sparse(_) => None,
        }
    }

    #[cfg(feature = "std")]
    fn board(&self) -> Option<&Board> {
        let of_tiles = || self.board_of_tiles.get_or_init(|| self.cells.to_board().ok()).as_ref();
        self.as_board().or_else(of_tiles)
    }

    fn set_cells(&mut self, cells: &[Point], alive: bool) -> Result<(), Error> {
        let topology = Topology::of(self.grid());
        let mut farthest = self.farthest;
        for &(x, y) in cells {
            if topology.x.resolve(x) != Some(x) || topology.y.resolve(y) != Some(y) {
                return Err(Error::OutOfBounds { x, y });
            }
            match self.along(x, y).filter(|_| alive) {
                Some(i64::MIN) => return Err(Error::CoordinateOverflow),
                Some(at) => farthest = farthest.max(at.unsigned_abs()),
                None => {}
            }
        }
        self.edit(|grid| grid.set_cells(|| cells.iter().copied(), alive))?;
        self.farthest = farthest;
        Ok(())
    }

    fn flip(&mut self, patch: &Patch) -> Result<(), Error> {
        self.edit(|cells| {
            cells.expect_cells(patch.count.into(), patch.rect)?;
            cells.combine_tiles(&|| patch.tiles(), SetOperation::SymmetricDifference)
        })?;
        self.note_cells_within(patch.rect);
        Ok(())
    }

    fn clear(&mut self) {
        self.farthest = 0;
        _ = self.edit(|cells| {
            cells.clear();
            Ok(())
        });
    }

    fn randomize(&mut self, density: f64, seed: u64) -> Result<(), Error> {
        if self.is_bounded() && !(0.0..=1.0).contains(&density) {
            return Err(Error::Density);
        }
        if self.is_bounded() && density == 0.0 {
            self.clear();
            return Ok(());
        }
        self.edit(|cells| cells.make_dense()?.randomize(density, seed))
    }

    fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        self.edit(|cells| cells.set_rule(rule))
    }

    fn paste(&mut self, placement: &Placement<'_>) -> Result<(), Error> {
        let bounds = placement.bounds();
        if self.along(bounds.x, bounds.y) == Some(i64::MIN) {
            return Err(Error::CoordinateOverflow);
        }
        self.edit(|cells| {
            cells.expect_cells(placement.pattern.population(), bounds)?;
            match &placement.rasters() {
                Some(rasters) => cells.combine_tiles(
                    &|| Box::new(rasters.iter().flat_map(Raster::tiles)),
                    SetOperation::Union,
                ),
                None => cells.set_cells(|| placement.cells(), true),
            }
        })?;
        self.note_cells_within(bounds);
        Ok(())
    }

    fn advance(&mut self, generations: u64, progress: Progress<'_>) -> Result<(), Error> {
        let from = self.generation();
        let target = from.checked_add(generations).ok_or(Error::GenerationOverflow)?;
        let origin = if self.may_overflow(generations) { Some(self.save()?) } else { None };
        let result = match self.change(|it| it.run_to(target, &mut |now| progress(now - from))) {
            Err(Error::Cancelled) => Ok(()),
            result => result,
        };
        let Some(origin) = origin else {
            self.farthest = self.farthest.saturating_add(self.generation() - from);
            return result;
        };
        // The keys of tiles reach far beyond the range of coordinates. So, as on the plane, cells
        // may leave that range on the way, and only the end is checked.
        match i64::try_from(self.measure_farthest()) {
            Ok(farthest) => self.farthest = farthest as u64,
            Err(_) => return self.restore(&origin).and(Err(Error::CoordinateOverflow)),
        }
        result
    }

    fn may_overflow(&self, generations: u64) -> bool {
        !self.is_bounded() && self.farthest.saturating_add(generations) > i64::MAX as u64
    }

    fn skippable_generations(&self, generations: u64) -> u64 {
        self.known.skippable(generations)
    }

    fn multiple_of_period(&self) -> Option<u64> {
        self.known.round_trip(Topology::of(self.grid()))
    }

    fn save(&mut self) -> Result<SavedState, Error> {
        let room = self.room_for_copies();
        let cells = self.cells.copy(room).map_err(|error| self.with_whole_limit(error))?;
        let token = Arc::new(());
        fallible::push(&mut self.saved, (cells.memory(), token.clone()))?;
        let Self { known, farthest, .. } = *self;
        Ok(SavedState::new(SavedGrid { cells, known, farthest, _token: token }))
    }

    fn restore(&mut self, state: &SavedState) -> Result<(), Error> {
        let saved: &SavedGrid = state.get();
        self.change(|engine| engine.cells.restore(&saved.cells))?;
        (self.known, self.farthest) = (saved.known, saved.farthest);
        Ok(())
    }

    fn checkpoint_policy(&self) -> CheckpointPolicy {
        let spacing = match self.cells.form() {
            Form::Dense(_) => BOARD_CHECKPOINT_SPACING,
            Form::Sparse(_) => jump::interval(&self.cells),
        };
        let max_bytes = if self.is_bounded() { usize::MAX } else { self.limit / 4 };
        CheckpointPolicy { spacing, splits_advances: true, share_memory: false, max_bytes }
    }

    fn state_bytes(&mut self, count: usize, _enough: usize) -> usize {
        // A growing pattern's next state is larger than the average of those held, so it counts
        // too.
        let average = self.saved_bytes().checked_div(count).unwrap_or(0);
        size_of::<SavedGrid>() + average.max(self.cells.copy_memory())
    }

    fn baseline(&mut self) -> Result<Baseline, Error> {
        let bounds = if self.is_bounded() { None } else { self.bounding_box() };
        Ok(Baseline { state: self.save()?, generation: self.generation(), bounds, shape: None })
    }

    /// Cells that have moved along a tube or a strip are a repeat. Those that have moved around a
    /// tube or a torus are not.
    fn compare(&mut self, baseline: &mut Baseline) -> Result<Comparison, Error> {
        let copy = &baseline.state.get::<SavedGrid>().cells;
        let (Form::Sparse(tiles), CellsCopy::Sparse { list, .. }, false) =
            (self.cells.form(), copy, self.is_bounded())
        else {
            return Ok(Comparison::of(self.cells.has_cells_of(copy)));
        };
        let (start, len) = self.extent_along(self.bounding_box());
        let (wanted_start, wanted_len) = self.extent_along(baseline.bounds);
        if len != wanted_len {
            return Ok(Comparison::too_small_by(wanted_len.saturating_sub(len)));
        }
        let (topology, by) = (Topology::of(self.grid()), start - wanted_start);
        let shift = self.along((by, 0), (0, by)).unwrap_or_default();
        let is_alive = |(key, y, cells): (Point, usize, u64)| {
            tiles.phases_at(key).is_some_and(|[tile, _]| cells & !tile.row(y) == 0)
        };
        Ok(Comparison::of(
            self.rule().is_in_phase(self.generation(), baseline.generation)
                && self.cells.population() == copy.population()
                && list.iter().all(|(key, it)| moved_rows(key, it, shift, topology).all(is_alive)),
        ))
    }

    fn digest(&mut self) -> Option<u64> {
        self.is_bounded().then(|| self.cells.digest())
    }

    fn limit(&self) -> usize {
        self.limit
    }

    fn set_memory_limit(&mut self, bytes: usize) {
        if !self.is_bounded() {
            self.set_limit(bytes);
        }
    }

    fn set_board_limit(&mut self, bytes: usize) {
        if self.is_bounded() {
            self.set_limit(bytes);
        }
    }

    #[cfg(feature = "rayon")]
    fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.cells.set_threads(threads)
    }

    fn threads(&self) -> usize {
        self.cells.threads()
    }
}

impl fmt::Display for GridEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Rect { cols, rows, .. }) = self.grid().rect_to_draw() else {
            return write_picture(f, self.bounding_box(), &|cell| self.get(cell));
        };
        for y in 0..rows as i64 {
            (0..cols as i64).try_for_each(|x| Cell::from(self.get((x, y))).fmt(f))?;
            f.write_str("\n")?;
        }
        Ok(())
    }
}
