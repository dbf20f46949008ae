//! Moving cells between tiles and a [`Board`].
#![allow(dead_code)]

use super::tile::{SIDE, Tile};
use crate::base::error::Error;
use crate::base::fallible::filled;
use crate::base::geometry::Point;
use crate::engine::board::Board;

impl Tile {
    /// The cells of a board in the tile at `key`, which must lie on it.
    pub fn of_board(board: &Board, (i, j): Point) -> Self {
        let mut tile = Self::EMPTY;
        for y in 0..SIDE {
            for x in 0..SIDE {
                let is_alive = board.get(i as usize * SIDE + x, j as usize * SIDE + y);
                *tile.row_mut(y) |= u64::from(is_alive) << x;
            }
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
    pub fn draw_on(&self, board: &mut Board, key: Point) {
        for (x, y) in self.cells(key) {
            _ = board.set(x as usize, y as usize, true);
        }
    }
}
