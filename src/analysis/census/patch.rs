//! Cells within one square of 8 × 8, as the bits of an integer.
//!
//! The integer holds 10 × 10 cells, and cell (x, y) of the square is bit 10(y + 1) + x + 1. That
//! leaves a *border* one cell wide for the nearest cells of the eight squares around, so that
//! neighbours can be found by shifting.

use core::iter;

use crate::analysis::space::Space;
use crate::base::geometry::Point;
use crate::engine::tiles::{self, Tile};

pub(super) type SquareBits = u128;

pub(super) const SIDE: i64 = 8;
const SQUARES_TO_A_TILE: i64 = tiles::SIDE as i64 / SIDE;
const STRIDE: u32 = 10;
const TOP_BORDER: SquareBits = (1 << STRIDE) - 1;
const LEFT_BORDER: SquareBits = ((1 << (STRIDE * STRIDE)) - 1) / TOP_BORDER;
/// Every cell of a square, without the border.
pub(super) const INSIDE: SquareBits = ((LEFT_BORDER >> (2 * STRIDE)) * 0xff) << (STRIDE + 1);

/// Some cells of one square.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub square: Point,
    pub bits: SquareBits,
}

impl Patch {
    pub fn of_cell((x, y): Point) -> Self {
        let bit = (y.rem_euclid(SIDE) + 1) * i64::from(STRIDE) + x.rem_euclid(SIDE) + 1;
        Self { square: (x.div_euclid(SIDE), y.div_euclid(SIDE)), bits: 1 << bit }
    }

    /// The cell of the grid that `cell` leads to, where `cell` is counted from the square `base`.
    /// It is `None` beyond a dead edge.
    pub fn place(space: Space, base: Point, cell: Point) -> Option<Self> {
        let Self { square, bits } = Self::of_cell(space.resolve(cell)?);
        Some(Self { square: (base.0 + square.0, base.1 + square.1), bits })
    }

    /// The key of the tile that a square is in.
    pub fn key_of((i, j): Point) -> Point {
        (i.div_euclid(SQUARES_TO_A_TILE), j.div_euclid(SQUARES_TO_A_TILE))
    }

    /// The cells of a square, given the tile that it is in.
    pub fn of_tile(square: Point, tile: &Tile) -> Self {
        let (left, top) = corner_in_tile(square);
        let rows =
            (top..top + SIDE as usize).map(|y| SquareBits::from((tile.row(y) >> left) as u8));
        Self { square, bits: rows.rfold(0, |bits, row| bits << STRIDE | row) << (STRIDE + 1) }
    }

    /// The tile that has only these cells.
    pub fn to_tile(self) -> Tile {
        let ((left, top), mut tile) = (corner_in_tile(self.square), Tile::EMPTY);
        for y in 0..SIDE as u32 {
            let row = (self.bits >> (STRIDE * (y + 1) + 1)) as u8;
            *tile.row_mut(top + y as usize) = u64::from(row) << left;
        }
        tile
    }

    /// The cells, counted from the top left of square `base`.
    pub fn cells(self, base: Point) -> impl Iterator<Item = Point> {
        let (left, top) = ((self.square.0 - base.0) * SIDE, (self.square.1 - base.1) * SIDE);
        single_cells(self.bits)
            .map(SquareBits::trailing_zeros)
            .map(move |bit| (left + i64::from(bit % STRIDE) - 1, top + i64::from(bit / STRIDE) - 1))
    }

    /// The connected components, in which cells are joined to their neighbours.
    pub fn islands(mut self, is_hexagonal: bool) -> impl Iterator<Item = Self> {
        iter::from_fn(move || {
            let mut island = single_cells(self.bits).next()?;
            while widen(island, is_hexagonal) & self.bits != island {
                island = widen(island, is_hexagonal) & self.bits;
            }
            self.bits ^= island;
            Some(Self { bits: island, ..self })
        })
    }
}

fn corner_in_tile((i, j): Point) -> (usize, usize) {
    let cell = |square: i64| (square.rem_euclid(SQUARES_TO_A_TILE) * SIDE) as usize;
    (cell(i), cell(j))
}

/// The cells of the square (`dx`, `dy`) squares away that fall within this square's border, moved
/// there. For (0, 0) they are returned as they are.
pub(super) fn view(bits: SquareBits, (dx, dy): Point) -> SquareBits {
    const ACROSS: u32 = SIDE as u32;
    let bits = match dx {
        -1 => bits >> ACROSS & LEFT_BORDER,
        1 => (bits & LEFT_BORDER << 1) << ACROSS,
        _ => bits,
    };
    match dy {
        -1 => bits >> (STRIDE * ACROSS) & TOP_BORDER,
        1 => (bits & TOP_BORDER << STRIDE) << (STRIDE * ACROSS),
        _ => bits,
    }
}

/// The cells of a square and its border that are on the grid.
pub(super) fn on_grid(space: Space, (i, j): Point) -> SquareBits {
    // A bit for each of the ten columns, or rows, that is on the grid.
    let lines = |square: i64, len: Option<i64>| {
        let before = |at: i64| (1 << (at - (square * SIDE - 1)).clamp(0, STRIDE.into())) - 1;
        len.map_or(TOP_BORDER, |len| before(len) & !before(0))
    };
    let (cols, rows): (SquareBits, SquareBits) =
        (lines(i, space.size().0), lines(j, space.size().1));
    if cols & rows == TOP_BORDER {
        return LEFT_BORDER * TOP_BORDER;
    }
    (0..STRIDE).filter(|y| rows >> y & 1 == 1).map(|y| cols << (STRIDE * y)).sum()
}

/// A mask for each set bit.
pub(super) fn single_cells(mut bits: SquareBits) -> impl Iterator<Item = SquareBits> {
    iter::from_fn(move || {
        let lowest = bits & bits.wrapping_neg();
        bits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// The cells and all their neighbours. Cells of the border may spill into wrong parts of the
/// border, but never into the square.
pub(super) fn widen(bits: SquareBits, is_hexagonal: bool) -> SquareBits {
    let (westward, eastward) = (bits | bits >> 1, bits | bits << 1);
    let row = westward | eastward;
    let (above, below) = if is_hexagonal { (westward, eastward) } else { (row, row) };
    above >> STRIDE | row | below << STRIDE
}

/// The nine cells around `cell`, in the form that a rule takes.
pub(super) fn neighbourhood(bits: SquareBits, cell: SquareBits) -> u16 {
    let corner = bits >> (cell.trailing_zeros() - STRIDE - 1);
    (0..9).fold(0, |cells, i| cells << 1 | (corner >> (i / 3 * STRIDE + i % 3)) as u16 & 1)
}
