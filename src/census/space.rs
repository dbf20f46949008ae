//! The grid as two axes, each with its own kind of end.

use alloc::vec::Vec;
use core::cmp::Reverse;

use hashbrown::HashMap;

use super::patch::{Patch, SIDE, Size};
use super::work::Meter;
use crate::error::Error;
use crate::fallible::{collect, make_room};
use crate::geometry::Rect;
use crate::grid::{Edges, Grid};

pub(super) type Point = (i64, i64);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    Unbounded,
    Wrapped(i64),
    Walled(i64),
}

impl Axis {
    fn place(self, cell: i64) -> Option<i64> {
        match self {
            Self::Unbounded => Some(cell),
            Self::Wrapped(len) => Some(cell.rem_euclid(len)),
            Self::Walled(len) => (0..len).contains(&cell).then_some(cell),
        }
    }

    fn place_tile(self, tile: i64) -> Option<i64> {
        let tiles = |len| (len - 1) / SIDE + 1;
        match self {
            Self::Unbounded => Some(tile),
            Self::Wrapped(len) => Self::Wrapped(tiles(len)).place(tile),
            Self::Walled(len) => Self::Walled(tiles(len)).place(tile),
        }
    }

    fn tile_len(self, tile: i64) -> u32 {
        match self {
            Self::Unbounded => SIDE as u32,
            Self::Wrapped(len) | Self::Walled(len) => SIDE.min(len - tile * SIDE) as u32,
        }
    }

    fn has_room(self, low: i64, high: i64) -> bool {
        match self {
            Self::Unbounded => true,
            Self::Wrapped(len) => high - low < len,
            Self::Walled(len) => low >= 0 && high < len,
        }
    }

    /// Where a ring can be cut open: the coordinates that follow a gap, widest gap first.
    fn cuts(self, cells: impl Iterator<Item = i64>, meter: &mut Meter) -> Result<Vec<i64>, Error> {
        let Self::Wrapped(len) = self else { return collect([i64::MIN]) };
        let mut taken = HashMap::new();
        for cell in cells {
            meter.spend(1)?;
            make_room(&mut taken)?;
            taken.insert(cell, ());
        }
        let mut taken = collect(taken.into_keys())?;
        taken.sort_unstable();
        let before = taken.last().map(|last| last - len).into_iter().chain(taken.iter().copied());
        let mut gaps = collect(before.zip(&taken).map(|(from, &to)| (Reverse(to - from), to)))?;
        gaps.retain(|&(Reverse(distance), _)| distance > 1);
        gaps.sort_unstable();
        collect(gaps.into_iter().map(|(_, to)| to))
    }

    fn unroll(self, cell: i64, cut: i64) -> i64 {
        match self {
            Self::Wrapped(len) if cell < cut => cell + len,
            _ => cell,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Space(Axis, Axis);

impl Space {
    pub const PLANE: Self = Self(Axis::Unbounded, Axis::Unbounded);

    pub fn new(grid: Grid) -> Self {
        let Grid::Bounded { cols, rows, edges } = grid else { return Self::PLANE };
        let axis = match edges {
            Edges::Torus => Axis::Wrapped,
            Edges::Dead => Axis::Walled,
        };
        Self(axis(cols as i64), axis(rows as i64))
    }

    /// A tile from which to count cells near `tile`, so that no coordinate overflows.
    pub fn base(self, tile: Point) -> Point {
        if self == Self::PLANE { tile } else { (0, 0) }
    }

    /// Where a cell counted from tile `base` lies, unless that is beyond a dead edge.
    pub fn place(self, base: Point, (x, y): Point) -> Option<Patch> {
        let Patch { tile, bits } = Patch::of_cell((self.0.place(x)?, self.1.place(y)?));
        Some(Patch { tile: (base.0 + tile.0, base.1 + tile.1), bits })
    }

    pub fn tile_beside(self, (x, y): Point, (dx, dy): Point) -> Option<Point> {
        Some((self.0.place_tile(x + dx)?, self.1.place_tile(y + dy)?))
    }

    pub fn tile_size(self, (x, y): Point) -> Size {
        Size { cols: self.0.tile_len(x), rows: self.1.tile_len(y) }
    }

    /// Whether the cells are sure to run as on the plane for this many generations.
    pub fn has_room(self, cells: &[Point], generations: u64) -> bool {
        let ((left, top), (right, bottom)) = corners(cells.iter().copied());
        let reach = generations as i64;
        self.0.has_room(left - reach, right + reach) && self.1.has_room(top - reach, bottom + reach)
    }

    /// The likeliest few ways to lay the cells flat, the most compact first. There is none for
    /// cells that go all the way round a torus.
    pub fn cuts(self, cells: &[Point], meter: &mut Meter) -> Result<Vec<Point>, Error> {
        const PER_AXIS: usize = 8;
        let [xs, ys] = self.cuts_by_axis(cells, meter)?;
        let with_ys = |&x| ys.iter().take(PER_AXIS).map(move |&y| (x, y));
        collect(xs.iter().take(PER_AXIS).flat_map(with_ys))
    }

    fn cuts_by_axis(self, cells: &[Point], meter: &mut Meter) -> Result<[Vec<i64>; 2], Error> {
        let (xs, ys) = (cells.iter().map(|cell| cell.0), cells.iter().map(|cell| cell.1));
        Ok([self.0.cuts(xs, meter)?, self.1.cuts(ys, meter)?])
    }

    /// Moves a cell that lies before the cut to the same place beyond the seam.
    pub fn unroll(self, (x, y): Point, cut: Point) -> Point {
        (self.0.unroll(x, cut.0), self.1.unroll(y, cut.1))
    }

    /// The smallest rectangle around the cells, which on a torus may run over the seam.
    pub fn bounding_box(self, cells: &[Point], meter: &mut Meter) -> Result<Rect, Error> {
        let [x, y] =
            self.cuts_by_axis(cells, meter)?.map(|cuts| cuts.first().map_or(0, |&cut| cut));
        let (top_left, bottom_right) = corners(cells.iter().map(|&cell| self.unroll(cell, (x, y))));
        Ok(Rect::spanning(top_left, bottom_right))
    }
}

/// The least and the greatest coordinates of one or more cells.
pub(super) fn corners(cells: impl Iterator<Item = Point>) -> (Point, Point) {
    cells.fold(((i64::MAX, i64::MAX), (i64::MIN, i64::MIN)), |(low, high), (x, y)| {
        ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
    })
}
