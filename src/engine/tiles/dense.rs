//! Moving cells between tiles and a [`Board`].

use super::Tiles;
use super::tile::{SIDE, Tile};
use crate::base::error::Error;
use crate::base::geometry::Point;
use crate::base::progress::KeepGoing;
use crate::engine::board::Board;

/// The tiles that are moved between two calls of a [`KeepGoing`]: some hundredths of a second.
const TILES_PER_POLL: usize = 1 << 15;

impl Tiles {
    /// Brings the cells of a board on the same grid to life. If that fails or is stopped, only some
    /// of them are.
    pub fn insert_board(&mut self, board: &Board, keep_going: KeepGoing<'_>) -> Result<(), Error> {
        let mut count = 0;
        each_tile(board, &mut |key, tile| {
            count_tile(&mut count, keep_going)?;
            if tile.is_empty() { Ok(()) } else { self.insert(key, tile) }
        })
    }

    /// The reverse of [`Tiles::insert_board`].
    pub fn draw_on(&self, board: &mut Board, keep_going: KeepGoing<'_>) -> Result<(), Error> {
        let mut count = 0;
        self.iter().try_for_each(|(key, [tile, _])| {
            tile.draw_on(board, key);
            count_tile(&mut count, keep_going)
        })
    }
}

fn count_tile(count: &mut usize, keep_going: KeepGoing<'_>) -> Result<(), Error> {
    *count += 1;
    let is_stopped = count.is_multiple_of(TILES_PER_POLL) && keep_going().is_break();
    if is_stopped { Err(Error::Cancelled) } else { Ok(()) }
}

/// Visits every tile of a board, row by row, until a visit fails.
fn each_tile(
    board: &Board,
    visit: &mut dyn FnMut(Point, &Tile) -> Result<(), Error>,
) -> Result<(), Error> {
    (0..board.rows()).step_by(SIDE).try_for_each(|top| {
        let (words, ys) = (0..board.cols().div_ceil(SIDE), top..board.rows().min(top + SIDE));
        board.each_square(words, ys, |top, word, rows| {
            let mut tile = Tile::EMPTY;
            (0..SIDE).for_each(|y| *tile.row_mut(y) = rows[y]);
            visit((word as i64, (top / SIDE) as i64), &tile)
        })
    })
}

impl Tile {
    /// The cells of a board in the tile at `key`, which must lie on it.
    pub fn of_board(board: &Board, (i, j): Point) -> Self {
        let mut tile = Self::EMPTY;
        let top = j as usize * SIDE;
        for y in 0..SIDE.min(board.rows() - top) {
            *tile.row_mut(y) = board.word(top + y, i as usize);
        }
        tile
    }

    /// Visits each tile of a board that has life, row by row, until a visit fails.
    pub fn each_of_board(
        board: &Board,
        visit: &mut dyn FnMut(Point, &Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        each_tile(board, &mut |key, tile| if tile.is_empty() { Ok(()) } else { visit(key, tile) })
    }

    /// Brings its cells to life on a board, as the tile at `key`, which must lie on it.
    pub fn draw_on(&self, board: &mut Board, (i, j): Point) {
        for y in (0..SIDE).filter(|&y| self.row(y) != 0) {
            let (row, word) = (j as usize * SIDE + y, i as usize);
            board.set_word(row, word, board.word(row, word) | self.row(y));
        }
    }
}
