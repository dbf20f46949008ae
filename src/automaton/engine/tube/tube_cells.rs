//! A copy of the cells of a tube or a strip, and moving parts of it by any distance.

use alloc::vec::Vec;

use crate::automaton::engine::tube::long_axis::TubeSides;
use crate::base::error::Error;
use crate::base::fallible::with_capacity;
use crate::base::geometry::{Point, set_bits};
use crate::engine::tiles::{LEVEL, SIDE, Tile, Tiles};

/// How far something moves across the grid and along it. A move across wraps around.
pub(super) type Shift = (i128, i128);

/// A copy of the tiles in one generation.
pub(super) struct TubeCells {
    /// The tiles that have life, row by row.
    tiles: Vec<(Point, Tile)>,
    pub generation: u64,
    pub population: u64,
}

impl TubeCells {
    /// The bytes that one tile takes, including its entry in the temporary list that is sorted.
    pub const BYTES_EACH: usize = size_of::<(Point, Tile)>() + size_of::<(Point, &Tile)>();

    /// Fails if it would take more than `max_bytes`.
    pub fn of(tiles: &Tiles, max_bytes: usize) -> Result<Self, Error> {
        let occupied =
            tiles.iter().map(|(key, [tile, _])| (key, tile)).filter(|(_, tile)| !tile.is_empty());
        let count = occupied.clone().count();
        if count * Self::BYTES_EACH > max_bytes {
            return Err(Error::MemoryLimit { bytes: max_bytes });
        }
        let (mut sorted, mut copies) = (with_capacity(count)?, with_capacity(count)?);
        sorted.extend(occupied);
        sorted.sort_unstable_by_key(|&((i, j), _)| (j, i));
        copies.extend(sorted.into_iter().map(|(key, tile)| (key, *tile)));
        Ok(Self { tiles: copies, generation: tiles.generation(), population: tiles.population() })
    }

    pub fn bytes(&self) -> usize {
        self.tiles.len() * Self::BYTES_EACH
    }

    /// Replaces the cells and the generation of `tiles`.
    pub fn load(&self, tiles: &mut Tiles) -> Result<(), Error> {
        tiles.restart_at(self.generation);
        self.tiles.iter().try_for_each(|(key, tile)| tiles.insert(*key, tile))
    }

    pub fn all(&self) -> Section<'_> {
        Section(&self.tiles)
    }

    /// Splits the tiles wherever there are at least `gap` empty rows of tiles. The top section
    /// comes first.
    pub fn sections(&self, gap: i64) -> impl Iterator<Item = Section<'_>> {
        self.tiles
            .chunk_by(move |((_, above), _), ((_, below), _)| below - above <= gap)
            .map(Section)
    }

    /// The section from one row of tiles to another.
    pub fn between(&self, first: i64, last: i64) -> Section<'_> {
        let before = |row: i64| self.tiles.partition_point(|&((_, j), _)| j < row);
        Section(&self.tiles[before(first)..before(last + 1)])
    }
}

/// Some consecutive whole rows of a [`TubeCells`].
#[derive(Clone, Copy)]
pub(super) struct Section<'a>(&'a [(Point, Tile)]);

impl Section<'_> {
    /// The first and the last row of tiles.
    pub fn rows_of_tiles(self) -> (i64, i64) {
        let row = |tile: Option<&(Point, Tile)>| tile.map_or(0, |&((_, j), _)| j);
        (row(self.0.first()), row(self.0.last()))
    }

    /// The first and the last column that has life.
    pub fn columns(self) -> (i64, i64) {
        self.0.iter().fold((i64::MAX, 0), |(first, last), &((i, _), ref tile)| {
            let column = |bit: fn(u64) -> u32| i << LEVEL | i64::from(bit(tile.live_columns()));
            (first.min(column(u64::trailing_zeros)), last.max(column(u64::ilog2)))
        })
    }

    pub fn population(self) -> u64 {
        self.0
            .iter()
            .flat_map(|(_, tile)| tile.words())
            .map(|row| u64::from(row.count_ones()))
            .sum()
    }

    /// The live cells of the first row that has any, from the left.
    pub fn top_cells(self) -> impl Iterator<Item = (i128, i128)> {
        let (j, _) = self.rows_of_tiles();
        let top = self.0.iter().take_while(move |((_, row), _)| *row == j);
        let y = top.clone().fold(0, |all, (_, tile)| all | tile.live_rows()).trailing_zeros();
        top.flat_map(move |&((i, _), ref tile)| {
            set_bits(tile.row(y as usize)).map(move |x| (coordinate(i, x), coordinate(j, y)))
        })
    }

    /// Whether each live cell, once it is moved, is alive in `tiles`.
    pub fn lands_on(self, tiles: &Tiles, shift: Shift) -> bool {
        self.moved(TubeSides::of(tiles), shift).all(|(key, mut piece)| {
            let there = tiles.phases_at(key).map_or(&Tile::EMPTY, |[tile, _]| tile);
            piece.combine(there, |piece, there| piece & !there);
            piece.is_empty()
        })
    }

    /// The cells after a move, as pieces to be added to tiles. One tile can land on six: two rows,
    /// and three columns if it crosses the seam.
    pub fn moved(self, sides: TubeSides, (dx, dy): Shift) -> impl Iterator<Item = (Point, Tile)> {
        let (rows_of_tiles, down) = ((dy >> LEVEL) as i64, dy as usize % SIDE);
        let pieces = self.0.iter().flat_map(move |&((i, j), ref tile)| {
            column_spans(sides, i, dx).flat_map(move |ColumnSpan { from, to, len }| {
                let mut halves = [Tile::EMPTY; 2];
                for y in 0..SIDE {
                    let cells = tile.row(y) >> from & u64::MAX >> (u64::BITS - len);
                    *halves[(y + down) / SIDE].row_mut((y + down) % SIDE) =
                        cells << (to % SIDE as i64);
                }
                (j + rows_of_tiles..).map(move |j| (to >> LEVEL, j)).zip(halves)
            })
        });
        pieces.filter(|(_, piece)| !piece.is_empty())
    }
}

/// `len` columns of a tile, starting at its column `from`, that all land in one tile, starting at
/// the grid's column `to`.
struct ColumnSpan {
    from: u32,
    to: i64,
    len: u32,
}

/// Where the columns of the tiles in column `i` go when they move `dx` cells to the right and wrap
/// around.
fn column_spans(sides: TubeSides, i: i64, dx: i128) -> impl Iterator<Item = ColumnSpan> {
    let mut from = 0;
    core::iter::from_fn(move || {
        let to = (coordinate(i, from) + dx).rem_euclid(sides.cols.into()) as i64;
        let room = sides.width(to >> LEVEL) - to as u32 % SIDE as u32;
        let cut = ColumnSpan { from, to, len: room.min(sides.width(i) - from) };
        from += cut.len;
        (cut.len > 0).then_some(cut)
    })
}

/// The grid's column or row for a position `within` a tile. It may be beyond the range of `i64`.
fn coordinate(of_tile: i64, within: u32) -> i128 {
    i128::from(of_tile) << LEVEL | i128::from(within)
}

/// The greatest distance from row 0 of a live cell in the tile at `key`.
pub(super) fn farthest((_, j): Point, tile: &Tile) -> u128 {
    match tile.live_rows() {
        0 => 0,
        rows => {
            coordinate(j, if j < 0 { rows.trailing_zeros() } else { rows.ilog2() }).unsigned_abs()
        }
    }
}
