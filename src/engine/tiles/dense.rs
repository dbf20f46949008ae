//! Moving cells between tiles and a [`Board`].

use super::tile::{SIDE, Tile};
use crate::base::error::Error;
use crate::base::fallible::filled;
use crate::base::geometry::Point;
use crate::engine::board::Board;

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
        let words = board.cols().div_ceil(SIDE);
        let mut band = filled(0, words * board.rows().min(SIDE))?;
        for top in (0..board.rows()).step_by(SIDE) {
            let rows = SIDE.min(board.rows() - top);
            for y in 0..rows {
                board.read_row(top + y, &mut band[y * words..][..words]);
            }
            for i in 0..words {
                let mut tile = Self::EMPTY;
                for y in 0..rows {
                    *tile.row_mut(y) = band[y * words + i];
                }
                if !tile.is_empty() {
                    visit((i as i64, (top / SIDE) as i64), &tile)?;
                }
            }
        }
        Ok(())
    }

    /// Brings its cells to life on a board, as the tile at `key`, which must lie on it.
    pub fn draw_on(&self, board: &mut Board, (i, j): Point) {
        for y in (0..SIDE).filter(|&y| self.row(y) != 0) {
            let (row, word) = (j as usize * SIDE + y, i as usize);
            board.set_word(row, word, board.word(row, word) | self.row(y));
        }
    }
}
