//! The cells of any grid but the plane, in whichever of two *forms* steps faster: a dense [`Board`],
//! or [`Tiles`] that rest where nothing happens.
//!
//! | The grid | Its form |
//! | --- | --- |
//! | A tube, a strip, or one whose board would exceed the memory limit | Tiles |
//! | A tiny one, or a bounded one under B0 | A board |
//! | Any other | It changes with the activity: see [`choice`] |
//!
//! A change of form that only saves time is left out if memory is short. Tiles that run out of
//! memory give way to a board, if there can be one.

mod advance;
mod choice;
mod copy;
mod edit;
mod list;
#[cfg(test)]
mod tests;

use alloc::boxed::Box;
use core::ops::ControlFlow;

use choice::FormChoice;
pub(crate) use copy::CellsCopy;
pub(crate) use edit::suits_board;
pub(crate) use list::{MovedTiles, Shift, TileList, coordinate, keys_within, moved_rows};

use crate::base::error::Error;
use crate::base::geometry::{Point, Rect};
use crate::base::threads::Threads;
use crate::engine::board::Board;
use crate::engine::tiles::{Tile, TileIter, Tiles};
use crate::kernel::simd::Backend;
use crate::model::grid::Grid;
use crate::model::grid::topology::Topology;
use crate::model::rule::Rule;

/// Where there can be a board, tiles may take this many times its memory, or `MIN_TILE_MEMORY` if
/// that is more. On a narrow grid they are mostly padding, and could take a hundred times as much.
const MAX_TILE_OVERHEAD: usize = 4;
const MIN_TILE_MEMORY: usize = 1 << 20;

#[allow(
    clippy::large_enum_variant,
    reason = "there is one for each grid, and never a list of them"
)]
pub(crate) enum Form {
    Dense(Board),
    Sparse(Tiles),
}

/// Cells with their grid, rule and generation. Callers keep the cells on the grid.
pub(crate) struct AdaptiveGrid {
    form: Form,
    grid: Grid,
    rule: Rule,
    generation: u64,
    /// It is `None` if the grid has no end, or can only be a board.
    choice: Option<FormChoice>,
    /// The most bytes that the cells may take, in either form.
    memory_limit: usize,
    threads: Threads,
}

impl AdaptiveGrid {
    /// An empty grid. Unless it can only be a board, it holds no memory yet.
    pub fn new(
        grid: Grid,
        rule: Rule,
        generation: u64,
        memory_limit: usize,
    ) -> Result<Self, Error> {
        if let Some((cols, rows)) = grid.size() {
            grid.with_size(cols, rows)?;
        }
        let choice = choice_for(grid);
        let form = if allows_tiles(grid, rule) {
            Form::Sparse(empty_tiles(grid, rule, generation))
        } else {
            Form::Dense(empty_board(grid, rule, memory_limit)?)
        };
        let threads = Threads::default();
        let mut cells = Self { form, grid, rule, generation, choice, memory_limit, threads };
        cells.share_resources();
        Ok(cells)
    }

    /// The cells, rule and threads of a board.
    pub fn of_board(board: Board, generation: u64, memory_limit: usize) -> Self {
        let (grid, rule, threads) = (board.grid(), board.rule(), board.pool().clone());
        let (form, choice) = (Form::Dense(board), choice_for(grid));
        Self { form, grid, rule, generation, choice, memory_limit, threads }
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        let form = match &self.form {
            Form::Dense(board) => Form::Dense(board.try_clone()?),
            Form::Sparse(tiles) => {
                let mut copy = empty_tiles(self.grid, self.rule, self.generation);
                let mut occupied = tiles.iter().filter(|(_, [tile, _])| !tile.is_empty());
                occupied.try_for_each(|(key, [tile, _])| copy.insert(key, tile))?;
                Form::Sparse(copy)
            }
        };
        let (choice, threads) = (self.choice.clone(), self.threads.clone());
        let mut copy = Self { form, choice, threads, ..*self };
        copy.share_resources();
        Ok(copy)
    }

    pub fn form(&self) -> &Form {
        &self.form
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn population(&self) -> u64 {
        match &self.form {
            Form::Dense(board) => board.population(),
            Form::Sparse(tiles) => tiles.population(),
        }
    }

    pub fn bounding_box(&self) -> Option<Rect> {
        match &self.form {
            Form::Dense(board) => board.bounding_box(),
            Form::Sparse(tiles) => tiles.bounding_box(),
        }
    }

    /// Whether a cell is alive. Those off the grid are not.
    pub fn get(&self, (x, y): Point) -> bool {
        match (&self.form, usize::try_from(x), usize::try_from(y)) {
            (Form::Dense(board), Ok(x), Ok(y)) => board.get(x, y),
            (Form::Dense(_), ..) => false,
            (Form::Sparse(tiles), ..) => tiles.get((x, y)),
        }
    }

    /// The cells of the tile at `key`, which must lie on the grid.
    pub fn tile_at(&self, key: Point) -> Tile {
        match &self.form {
            Form::Dense(board) => Tile::of_board(board, key),
            Form::Sparse(tiles) => tiles.phases_at(key).map_or(Tile::EMPTY, |[tile, _]| *tile),
        }
    }

    /// The key and the cells of each tile that has life, in no particular order.
    pub fn occupied_tiles(&self) -> TileIter<'_> {
        let all: TileIter<'_> = match &self.form {
            Form::Dense(_) => {
                Box::new(keys_within(self.grid.extent()).map(|it| (it, self.tile_at(it))))
            }
            Form::Sparse(tiles) => Box::new(tiles.iter().map(|(key, [tile, _])| (key, *tile))),
        };
        Box::new(all.filter(|(_, tile)| !tile.is_empty()))
    }

    /// A hash that is equal for equal cells, in either form.
    pub fn digest(&mut self) -> u64 {
        match &mut self.form {
            Form::Dense(board) => board.digest(),
            Form::Sparse(tiles) => tiles.digest(),
        }
    }

    /// Whether the cells are known to repeat every 2 generations.
    pub fn is_resting(&self) -> bool {
        matches!(&self.form, Form::Sparse(tiles) if tiles.is_resting())
    }

    /// A copy of the cells as a board, if that is within the memory limit.
    pub fn to_board(&self) -> Result<Board, Error> {
        self.to_board_with(&mut || ControlFlow::Continue(()))
    }

    // Resources.

    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.memory_limit = bytes;
        self.share_resources();
    }

    /// Starts `threads` threads, or one for each core if that is 0, but no more than the grid could
    /// keep busy.
    #[cfg(feature = "rayon")]
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        const MIN_CELLS_PER_THREAD: usize = 1 << 20;
        let area = self.grid.size().map_or(usize::MAX, |(cols, rows)| cols.saturating_mul(rows));
        self.threads = Threads::start(threads, area / MIN_CELLS_PER_THREAD)?;
        self.share_resources();
        Ok(())
    }

    pub fn threads(&self) -> usize {
        self.threads.count()
    }

    /// Passes the threads and the memory limit on to the present form.
    fn share_resources(&mut self) {
        let tile_limit = self.tile_limit();
        match &mut self.form {
            Form::Dense(board) => board.set_pool(self.threads.clone()),
            Form::Sparse(tiles) => {
                tiles.set_memory_limit(tile_limit);
                tiles.set_threads(self.threads.clone());
            }
        }
    }

    /// The most bytes that tiles may take.
    fn tile_limit(&self) -> usize {
        let board = Board::memory_on(self.grid).unwrap_or(usize::MAX);
        board.saturating_mul(MAX_TILE_OVERHEAD).max(MIN_TILE_MEMORY).min(self.memory_limit)
    }

    // Changes of form. One that fails changes nothing.

    /// Makes the cells a board, if they are not one yet.
    pub fn make_dense(&mut self) -> Result<&mut Board, Error> {
        if let Form::Sparse(_) = self.form {
            self.form = Form::Dense(self.to_board()?);
        }
        let Form::Dense(board) = &mut self.form else { unreachable!("it has just become a board") };
        Ok(board)
    }

    /// Turns to a board after the tiles gave `error`. If there can be none, the error stands.
    fn fall_back_on_board(&mut self, error: Error) -> Result<&mut Board, Error> {
        if let Some(choice) = &mut self.choice {
            choice.postpone_tiles();
        }
        // The tiles may know a lower limit than the one that was set.
        let error = match error {
            Error::MemoryLimit { .. } => Error::MemoryLimit { bytes: self.memory_limit },
            other => other,
        };
        self.make_dense()
            .map_err(|reason| if reason == Error::OutOfMemory { reason } else { error })
    }
}

fn choice_for(grid: Grid) -> Option<FormChoice> {
    let (cols, rows) = grid.size()?;
    let choice = FormChoice::new(cols, rows);
    (choice.may_use_tiles() && Tiles::serves(Topology::of(grid))).then_some(choice)
}

/// Whether the cells may ever be held as tiles.
pub(crate) fn allows_tiles(grid: Grid, rule: Rule) -> bool {
    // Under B0, tiles hold the cells that differ from the background. That is what a grid without
    // end lists, but a bounded one lists its live cells.
    grid.size().is_none() || (choice_for(grid).is_some() && !rule.is_born(0))
}

fn empty_tiles(grid: Grid, rule: Rule, generation: u64) -> Tiles {
    let mut tiles = Tiles::on(Topology::of(grid), &rule, Backend::best());
    tiles.restart_at(generation);
    tiles
}

fn empty_board(grid: Grid, rule: Rule, memory_limit: usize) -> Result<Board, Error> {
    check_board(grid, memory_limit)?;
    Ok(Board::on(grid)?.with_rule(rule))
}

/// Checks that a board on a bounded grid would take at most `limit` bytes.
pub(crate) fn check_board(grid: Grid, limit: usize) -> Result<(), Error> {
    let Some((cols, rows)) = grid.size() else { return Ok(()) };
    match Board::memory_on(grid)? {
        needed if needed <= limit => Ok(()),
        needed => Err(Error::BoardLimit { cols, rows, needed, bytes: limit }),
    }
}
