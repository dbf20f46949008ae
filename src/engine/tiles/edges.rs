//! How tiles cover a grid that has edges.
//!
//! A finite axis starts at 0, so only the last column and the last row of tiles can be short of 64
//! cells. Their other bits stay dead. Across a plain seam the first tiles are their neighbours:
//!
//! ```text
//!    0            64           128  150
//!    +------------+------------+----+- - - -+
//! -> |   tile 0   |   tile 1   | 2  | dead  :
//! |  +------------+------------+----+- - - -+
//! +---------------------------------+
//! ```
//!
//! Across a shifted or twisted seam tiles do not line up, so they are not linked. What lies there is
//! found by a [`Tiling::walk`], which asks [`Topology::resolve_turned`].

use core::ops::Range;

use super::ROUND;
use super::reach::DIRECTIONS;
use super::tile::{LEVEL, SIDE, Tile, TileSize};
use crate::base::geometry::Point;
use crate::model::grid::surface::Seams;
use crate::model::grid::topology::{Axis, Topology};

/// A walk goes a little beyond a tile, so it could overflow from one that starts further out.
const FURTHEST_CORNER: i64 = i64::MAX - 2 * SIDE as i64;

/// A grid's topology, with the questions that tiles ask of it.
#[derive(Clone, Copy)]
pub(super) struct Tiling(pub Topology);

/// The part of a walk that lies in one tile.
pub(super) struct Stretch {
    /// Which cells of the walk these are.
    pub along: Range<i64>,
    pub key: Point,
    /// The column and the row in that tile of the first cell.
    pub first: Point,
    /// The step to each further one.
    pub step: Point,
}

impl Tiling {
    pub fn is_possible(self) -> bool {
        self.has_plain_seams() || self.0.x.len().max(self.0.y.len()) <= Some(FURTHEST_CORNER)
    }

    #[inline]
    pub fn has_plain_seams(self) -> bool {
        self.0.seams == Seams::Plain
    }

    #[inline]
    pub fn size(self, (i, j): Point) -> TileSize {
        TileSize { cols: cells_in_tile(self.0.x, i), rows: cells_in_tile(self.0.y, j) }
    }

    /// The key of the tile that is linked to this one in a direction. There is none beyond a dead
    /// edge, or beyond a seam that is not plain.
    #[inline]
    pub fn beside(self, (i, j): Point, direction: usize) -> Option<Point> {
        let resolve = |axis: Axis, index: i64| match axis.len().map(last_tile) {
            Some(last) if index < 0 || index > last => {
                let is_linked = matches!(axis, Axis::Wrapped(_)) && self.has_plain_seams();
                is_linked.then_some(if index < 0 { last } else { 0 })
            }
            _ => Some(index),
        };
        let (di, dj) = DIRECTIONS[direction];
        Some((resolve(self.0.x, i + di)?, resolve(self.0.y, j + dj)?))
    }

    /// The width of the tiles to the west of this one, and the height of those to the north.
    #[inline]
    pub fn size_before(self, (i, j): Point) -> TileSize {
        let before = |axis, index| match axis {
            Axis::Wrapped(len) if index == 0 => cells_in_tile(axis, last_tile(len)),
            _ => SIDE,
        };
        TileSize { cols: before(self.0.x, i), rows: before(self.0.y, j) }
    }

    /// Whether a tile cannot be stepped as on the plane, from the tiles that are linked to it.
    pub fn is_irregular(self, key: Point) -> bool {
        self.size(key) != TileSize::WHOLE
            || self.size_before(key) != TileSize::WHOLE
            || !self.has_plain_seams() && self.is_near_edge(key, 1)
    }

    /// Whether a change in a tile can reach, within a round, a tile that is not linked to it. It may
    /// cross a seam that is not plain, or pass right through a last tile of very few cells.
    pub fn reaches_beyond_links(self, key: Point) -> bool {
        let ends_in_sliver = |axis| {
            matches!(axis, Axis::Wrapped(len)
                if last_tile(len) > 0 && cells_in_tile(axis, last_tile(len)) < ROUND as usize)
        };
        (!self.has_plain_seams() || ends_in_sliver(self.0.x) || ends_in_sliver(self.0.y))
            && self.is_near_edge(key, ROUND.into())
    }

    /// Whether some cell within `distance` of a tile lies beyond an edge.
    fn is_near_edge(self, (i, j): Point, distance: i64) -> bool {
        let is_near = |axis: Axis, index: i64| {
            axis.len()
                .is_some_and(|len| index == 0 || len - (index << LEVEL) < SIDE as i64 + distance)
        };
        is_near(self.0.x, i) || is_near(self.0.y, j)
    }

    /// Follows a straight line of `len` cells across any seams. It starts at `start`, counted from
    /// the top left of the tile at `key`, and `step` is one cell to the right or down.
    pub fn walk(
        self,
        key: Point,
        start: Point,
        step: Point,
        len: i64,
    ) -> impl Iterator<Item = Stretch> {
        let ((left, far_i), (top, far_j)) = (corner(self.0.x, key.0), corner(self.0.y, key.1));
        let mut done = 0;
        core::iter::from_fn(move || {
            while done < len {
                let cell = (left + start.0 + done * step.0, top + start.1 + done * step.1);
                let Some((cell, turn)) = self.0.resolve_turned(cell) else {
                    done += 1;
                    continue;
                };
                let ((i, j), x, y) = Tile::locate(cell);
                let (from, to, size) = (turn.apply((0, 0)), turn.apply(step), self.size((i, j)));
                let step = (to.0 - from.0, to.1 - from.1);
                let room = match step {
                    (1, _) => size.cols - x,
                    (-1, _) => x + 1,
                    (_, 1) => size.rows - y,
                    _ => y + 1,
                };
                let along = done..len.min(done + room as i64);
                done = along.end;
                let (key, first) = ((i + far_i, j + far_j), (x as i64, y as i64));
                return Some(Stretch { along, key, first, step });
            }
            None
        })
    }
}

#[inline]
fn last_tile(len: i64) -> i64 {
    (len - 1) >> LEVEL
}

#[inline]
fn cells_in_tile(axis: Axis, index: i64) -> usize {
    axis.len().map_or(SIDE, |len| (len - (index << LEVEL)).min(SIDE as i64) as usize)
}

/// A coordinate that stands for the start of a tile and is safe to walk from, and what must then be
/// added to the keys that the walk finds.
fn corner(axis: Axis, index: i64) -> (i64, i64) {
    match axis {
        Axis::Unbounded => (0, index),
        Axis::Wrapped(len) if index << LEVEL > FURTHEST_CORNER => ((index << LEVEL) - len, 0),
        Axis::Wrapped(_) | Axis::Walled(_) => (index << LEVEL, 0),
    }
}
