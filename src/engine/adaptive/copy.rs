//! Copies of the cells: taking them, comparing with them, and going back to them.

use super::{AdaptiveGrid, Form, TileList, allows_tiles, empty_tiles};
use crate::base::error::Error;
use crate::engine::board::Board;
use crate::engine::tiles::{Tile, Tiles};
use crate::model::rule::Rule;

/// The cells, rule and generation that an [`AdaptiveGrid`] once had.
#[allow(clippy::large_enum_variant, reason = "the cells on the heap outweigh either variant")]
pub(crate) enum CellsCopy {
    Dense { board: Board, generation: u64 },
    Sparse { list: TileList, population: u64, rule: Rule, generation: u64 },
}

impl CellsCopy {
    pub fn generation(&self) -> u64 {
        let (Self::Dense { generation, .. } | Self::Sparse { generation, .. }) = *self;
        generation
    }

    pub fn population(&self) -> u64 {
        match self {
            Self::Dense { board, .. } => board.population(),
            Self::Sparse { population, .. } => *population,
        }
    }

    pub fn memory(&self) -> usize {
        match self {
            Self::Dense { board, .. } => board.memory(),
            Self::Sparse { list, .. } => list.memory(),
        }
    }
}

impl AdaptiveGrid {
    /// A copy in the present form. One of tiles fails if it would take more than `max_bytes`.
    pub fn copy(&self, max_bytes: usize) -> Result<CellsCopy, Error> {
        let Self { rule, generation, .. } = *self;
        Ok(match &self.form {
            Form::Dense(board) => CellsCopy::Dense { board: board.try_clone()?, generation },
            Form::Sparse(tiles) => {
                let list = TileList::of_tiles(tiles, max_bytes)?;
                CellsCopy::Sparse { list, population: tiles.population(), rule, generation }
            }
        })
    }

    /// The most memory that a [`copy`](Self::copy) would take.
    pub fn copy_memory(&self) -> usize {
        match &self.form {
            Form::Dense(board) => board.memory(),
            Form::Sparse(tiles) => tiles.len() * TileList::BYTES_EACH,
        }
    }

    pub fn to_list(&self, max_bytes: usize) -> Result<TileList, Error> {
        match &self.form {
            Form::Dense(board) => TileList::of_board(board, max_bytes),
            Form::Sparse(tiles) => TileList::of_tiles(tiles, max_bytes),
        }
    }

    /// Whether the cells are those of a copy that was taken under the same rule.
    pub fn has_cells_of(&self, copy: &CellsCopy) -> bool {
        // If the populations are equal, it is enough that the tiles of one are found in the other.
        let are_as_many = || self.population() == copy.population();
        let is_on = |board: &Board, key, tile: &Tile| Tile::of_board(board, key) == *tile;
        match (&self.form, copy) {
            (Form::Dense(ours), CellsCopy::Dense { board, .. }) => ours == board,
            (Form::Dense(ours), CellsCopy::Sparse { list, .. }) => {
                list.iter().all(|(key, tile)| is_on(ours, key, tile)) && are_as_many()
            }
            (Form::Sparse(ours), CellsCopy::Dense { board, .. }) => {
                ours.iter().all(|(key, [tile, _])| is_on(board, key, tile)) && are_as_many()
            }
            (Form::Sparse(ours), CellsCopy::Sparse { list, .. }) => {
                let is_ours = |key, tile| ours.phases_at(key).is_some_and(|[it, _]| it == tile);
                are_as_many() && list.iter().all(|(key, tile)| is_ours(key, tile))
            }
        }
    }

    /// Goes back to a copy, in the form that it has. If that fails, nothing has changed.
    pub fn restore(&mut self, copy: &CellsCopy) -> Result<(), Error> {
        match copy {
            CellsCopy::Sparse { list, rule, generation, .. } => self.load(list, *rule, *generation),
            CellsCopy::Dense { board, generation } => {
                match &mut self.form {
                    Form::Dense(ours) => ours.restore(board),
                    form => *form = Form::Dense(board.try_clone()?),
                }
                (self.rule, self.generation) = (board.rule(), *generation);
                self.share_resources();
                Ok(())
            }
        }
    }

    /// Replaces the cells, as tiles if it can. If it fails, nothing has changed.
    pub fn load(&mut self, list: &TileList, rule: Rule, generation: u64) -> Result<(), Error> {
        let board = if !allows_tiles(self.grid, rule) {
            Some(self.make_dense()?)
        } else if let Err(error) = self.load_as_tiles(list, rule, generation) {
            Some(self.fall_back_on_board(error)?)
        } else {
            None
        };
        if let Some(board) = board {
            board.clear();
            board.set_rule(rule);
            list.iter().for_each(|(key, tile)| tile.draw_on(board, key));
        }
        (self.rule, self.generation) = (rule, generation);
        Ok(())
    }

    fn load_as_tiles(&mut self, list: &TileList, rule: Rule, generation: u64) -> Result<(), Error> {
        let fill = |tiles: &mut Tiles| list.iter().try_for_each(|(key, it)| tiles.insert(key, it));
        if let Form::Sparse(tiles) = &mut self.form {
            // Once this has succeeded, nothing else can fail.
            tiles.reserve(list.len())?;
            if rule != self.rule {
                tiles.restart_under(&rule);
            }
            tiles.restart_at(generation);
            return fill(tiles);
        }
        let mut tiles = empty_tiles(self.grid, rule, generation);
        tiles.set_memory_limit(self.tile_limit());
        tiles.reserve(list.len())?;
        fill(&mut tiles)?;
        self.form = Form::Sparse(tiles);
        self.share_resources();
        Ok(())
    }
}
