//! Cells as a plain list of tiles, and moving them by any distance.

use alloc::vec::Vec;

use hashbrown::HashMap;

use crate::base::error::Error;
use crate::base::fallible::{self, with_capacity};
use crate::base::geometry::{Point, Rect};
use crate::engine::board::Board;
use crate::engine::plane::Plane;
use crate::engine::tiles::{LEVEL, SIDE, Tile, Tiles};
use crate::model::grid::topology::Topology;

/// How far something moves to the right and down.
pub(crate) type Shift = (i128, i128);

/// The tiles that have life, each with its key, in no particular order.
#[derive(Default)]
pub(crate) struct TileList(Vec<(Point, Tile)>);

impl TileList {
    /// The bytes that one tile takes.
    pub const BYTES_EACH: usize = size_of::<(Point, Tile)>();

    // Each of these fails if the list would take more than `max_bytes`.

    pub fn of_tiles(tiles: &Tiles, max_bytes: usize) -> Result<Self, Error> {
        let occupied = tiles.iter().filter(|(_, [tile, _])| !tile.is_empty());
        let count = occupied.clone().count();
        check_room(count, max_bytes)?;
        let mut list = with_capacity(count)?;
        list.extend(occupied.map(|(key, [tile, _])| (key, *tile)));
        Ok(Self(list))
    }

    pub fn of_board(board: &Board, max_bytes: usize) -> Result<Self, Error> {
        let mut list = Self::default();
        Tile::each_of_board(board, &mut |key, tile| list.push(key, tile, max_bytes))?;
        Ok(list)
    }

    pub fn of_plane(plane: &Plane, max_bytes: usize) -> Result<Self, Error> {
        // A small tree can stand for any number of tiles, so they are counted before they are kept.
        let count = plane.occupied_tiles().take(max_bytes / Self::BYTES_EACH + 1).count();
        check_room(count, max_bytes)?;
        let mut list = with_capacity(count)?;
        list.extend(plane.occupied_tiles());
        Ok(Self(list))
    }

    fn push(&mut self, key: Point, tile: &Tile, max_bytes: usize) -> Result<(), Error> {
        if self.len() == self.0.capacity() {
            let more = 1 + self.len() / 2;
            check_room(self.len() + more, max_bytes)?;
            self.0.try_reserve_exact(more)?;
        }
        self.0.push((key, *tile));
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn memory(&self) -> usize {
        self.0.capacity() * Self::BYTES_EACH
    }

    pub fn iter(&self) -> impl Iterator<Item = (Point, &Tile)> + Clone {
        self.0.iter().map(|(key, tile)| (*key, tile))
    }
}

/// Collects tiles that have each moved by a shift of its own: see [`moved_rows`].
pub(crate) struct MovedTiles {
    list: TileList,
    indices: HashMap<Point, usize>,
    topology: Topology,
    max_bytes: usize,
}

impl MovedTiles {
    pub fn new(topology: Topology, max_bytes: usize) -> Self {
        Self { list: TileList::default(), indices: HashMap::new(), topology, max_bytes }
    }

    pub fn add(&mut self, key: Point, tile: &Tile, shift: Shift) -> Result<(), Error> {
        if shift == (0, 0) {
            self.tile_at(key)?.combine(tile, |old, new| old | new);
            return Ok(());
        }
        for (key, y, cells) in moved_rows(key, tile, shift, self.topology) {
            *self.tile_at(key)?.row_mut(y) |= cells;
        }
        Ok(())
    }

    pub fn into_list(self) -> TileList {
        self.list
    }

    fn tile_at(&mut self, key: Point) -> Result<&mut Tile, Error> {
        let index = self.indices.get(&key).copied().unwrap_or(self.list.len());
        if index == self.list.len() {
            fallible::insert(&mut self.indices, key, index)?;
            self.list.push(key, &Tile::EMPTY, self.max_bytes)?;
        }
        Ok(&mut self.list.0[index].1)
    }
}

fn check_room(tiles: usize, max_bytes: usize) -> Result<(), Error> {
    let fits = tiles <= max_bytes / TileList::BYTES_EACH;
    if fits { Ok(()) } else { Err(Error::MemoryLimit { bytes: max_bytes }) }
}

/// The keys of the tiles that have a part of `rect`, row by row.
pub(crate) fn keys_within(rect: Rect) -> impl Iterator<Item = Point> + Clone {
    rect.bottom_right().into_iter().flat_map(move |(right, bottom)| {
        let row = move |j| (rect.x >> LEVEL..=right >> LEVEL).map(move |i| (i, j));
        (rect.y >> LEVEL..=bottom >> LEVEL).flat_map(row)
    })
}

/// The column or row of the grid for a position `within` a tile. Along an infinite side it may be
/// beyond the range of `i64`.
pub(crate) fn coordinate(of_tile: i64, within: u32) -> i128 {
    i128::from(of_tile) << LEVEL | i128::from(within)
}

/// Where the live cells of the tile at `key` land after a move, as pieces of rows: the key of a
/// tile, a row in it, and cells of that row. They wrap around a torus or a tube, and must not cross
/// any other edge.
pub(crate) fn moved_rows(
    (i, j): Point,
    tile: &Tile,
    (dx, dy): Shift,
    topology: Topology,
) -> impl Iterator<Item = (Point, usize, u64)> {
    let (mut row, mut unmoved) = (0, tile.row(0));
    core::iter::from_fn(move || {
        while unmoved == 0 {
            row = Some(row + 1).filter(|&next| next < SIDE)?;
            unmoved = tile.row(row);
        }
        // The first cell that is left takes along all those that land in the same tile.
        let first = unmoved.trailing_zeros();
        let (x, y) = topology.wrap((coordinate(i, first) + dx, coordinate(j, row as u32) + dy));
        let column = x as usize % SIDE;
        let to_edge = topology.x.len().map_or(i128::MAX, |len| i128::from(len) - x);
        let width = to_edge.clamp(1, (SIDE - column) as i128) as usize;
        let cells = unmoved >> first & u64::MAX >> (SIDE - width);
        unmoved ^= cells << first;
        Some((((x >> LEVEL) as i64, (y >> LEVEL) as i64), y as usize % SIDE, cells << column))
    })
}
