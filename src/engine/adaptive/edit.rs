//! Edits. One that fails changes no cell.

use super::{AdaptiveGrid, Form, allows_tiles, choice_for, empty_tiles};
use crate::base::error::Error;
use crate::base::geometry::{Point, Rect, SetOperation};
use crate::engine::tiles::{SIDE, Tile, TileSource, Tiles};
use crate::model::grid::Grid;
use crate::model::rule::Rule;

/// A pattern that is yet to be placed is expected to have this many cells in each tile that it
/// occupies. Ash has about twice as many.
const CELLS_PER_TILE: f64 = 64.0;

/// Whether `population` cells within `bounds` should start as a board, if all of them are active.
pub(crate) fn suits_board(grid: Grid, rule: Rule, population: u128, bounds: Rect) -> bool {
    let [cols, rows] = [bounds.cols, bounds.rows].map(|side| side.div_ceil(SIDE as u64) as f64);
    let tiles = (cols * rows).min(population as f64 / CELLS_PER_TILE);
    !allows_tiles(grid, rule) || choice_for(grid).is_some_and(|it| it.favours_board(tiles))
}

impl AdaptiveGrid {
    /// Takes the form that suits `population` more cells within `bounds`, before any time goes on
    /// placing them. It refuses them if they cannot fit however dense they are.
    pub fn expect_cells(&mut self, population: u128, bounds: Rect) -> Result<(), Error> {
        let per_tile = bounds.cols.min(SIDE as u64) * bounds.rows.min(SIDE as u64);
        if population > (self.tile_limit() / Tiles::BYTES_EACH) as u128 * u128::from(per_tile) {
            self.fall_back_on_board(Error::MemoryLimit { bytes: self.memory_limit })?;
        } else if suits_board(self.grid, self.rule, population, bounds) {
            _ = self.make_dense();
        }
        Ok(())
    }

    /// Makes the cells that `cells` lists alive or dead. It lists them twice: the first pass takes
    /// the memory, so that the second cannot fail.
    pub fn set_cells<I: Iterator<Item = Point>>(
        &mut self,
        cells: impl Fn() -> I,
        alive: bool,
    ) -> Result<(), Error> {
        self.prepare(&mut |tiles| {
            Tile::gather(cells()).try_for_each(|(key, it)| tiles.prepare(key, &it))
        })?;
        self.set_prepared(&mut cells(), alive)
    }

    /// Makes an edit as [`Tiles::combine`] does, in either form.
    pub fn combine_tiles(
        &mut self,
        pieces: TileSource<'_>,
        operation: SetOperation,
    ) -> Result<(), Error> {
        self.prepare(&mut |tiles| tiles.prepare_to_combine(pieces(), operation))?;
        let board = match &mut self.form {
            Form::Dense(board) => board,
            Form::Sparse(tiles) => return tiles.combine(pieces(), operation),
        };
        for ((i, j), piece) in pieces() {
            let (word, top) = (i as usize, j as usize * SIDE);
            for y in top..board.rows().min(top + SIDE) {
                board.set_word(y, word, operation.apply(board.word(y, word), piece.row(y - top)));
            }
        }
        Ok(())
    }

    /// Lets `reserve` take the memory for an edit of tiles, or else turns to a board.
    fn prepare(
        &mut self,
        reserve: &mut dyn FnMut(&mut Tiles) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Form::Sparse(tiles) = &mut self.form else { return Ok(()) };
        reserve(tiles).or_else(|error| self.fall_back_on_board(error).map(drop)).inspect_err(|_| {
            // This frees the empty tiles that were made, which would leave no room for a step.
            _ = self.reload(self.rule);
        })
    }

    fn set_prepared(
        &mut self,
        mut cells: &mut dyn Iterator<Item = Point>,
        alive: bool,
    ) -> Result<(), Error> {
        match &mut self.form {
            Form::Dense(board) => {
                (&mut cells).try_for_each(|(x, y)| board.set(x as usize, y as usize, alive))
            }
            Form::Sparse(tiles) => Tile::gather(cells).try_for_each(|(key, piece)| {
                if alive { tiles.insert(key, &piece) } else { tiles.remove(key, &piece) }
            }),
        }
    }

    /// Kills every cell, and gives back all the memory that it can.
    pub fn clear(&mut self) {
        match &mut self.form {
            Form::Dense(board) if !allows_tiles(self.grid, self.rule) => board.clear(),
            form => *form = Form::Sparse(empty_tiles(self.grid, self.rule, self.generation)),
        }
        self.share_resources();
    }

    pub fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        if matches!(self.form, Form::Sparse(_)) && allows_tiles(self.grid, rule) {
            return self.reload(rule);
        }
        self.make_dense()?.set_rule(rule);
        self.rule = rule;
        Ok(())
    }

    /// Lays the cells out afresh, under `rule`.
    fn reload(&mut self, rule: Rule) -> Result<(), Error> {
        self.load(&self.to_list(self.memory_limit)?, rule, self.generation)
    }
}
