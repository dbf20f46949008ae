//! A grid's topology in terms of tiles, and laying cells on a torus out flat.

use core::cmp::Reverse;

use super::patch::{Patch, SIDE, Size};
use crate::analysis::budget::Budget;
use crate::analysis::memory::List;
use crate::error::Error;
use crate::geometry::{Point, Rect};
use crate::grid::Grid;
use crate::grid::topology::{Axis, Topology};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Space(Topology);

impl Space {
    pub const PLANE: Self = Self(Topology::PLANE);

    pub fn new(grid: Grid) -> Self {
        Self(Topology::of(grid))
    }

    /// A tile from which to count cells near `tile`, so that no coordinate overflows.
    pub fn base(self, tile: Point) -> Point {
        if self == Self::PLANE { tile } else { (0, 0) }
    }

    /// Where a cell counted from tile `base` lies, unless that is beyond a dead edge.
    pub fn place(self, base: Point, cell: Point) -> Option<Patch> {
        let Patch { tile, bits } = Patch::of_cell(self.0.resolve(cell)?);
        Some(Patch { tile: (base.0 + tile.0, base.1 + tile.1), bits })
    }

    pub fn tile_beside(self, (x, y): Point, (dx, dy): Point) -> Option<Point> {
        Topology { x: in_tiles(self.0.x), y: in_tiles(self.0.y) }.resolve((x + dx, y + dy))
    }

    pub fn tile_size(self, (x, y): Point) -> Size {
        Size { cols: tile_len(self.0.x, x), rows: tile_len(self.0.y, y) }
    }

    /// Whether the cells are sure to run as on the plane for this many generations.
    pub fn has_room(self, cells: &[Point], generations: u64) -> bool {
        let Some(Rect { x: left, y: top, cols, rows }) = Rect::around(cells.iter().copied()) else {
            return true;
        };
        let (right, bottom) = (left + cols as i64 - 1, top + rows as i64 - 1);
        let reach = generations as i64;
        has_room(self.0.x, left - reach, right + reach)
            && has_room(self.0.y, top - reach, bottom + reach)
    }

    /// The likeliest few ways to lay the cells flat, the most compact first. There is none for
    /// cells that go all the way round a torus.
    pub fn cuts(self, cells: &[Point], budget: &mut Budget) -> Result<List<Point>, Error> {
        const PER_AXIS: usize = 8;
        let [xs, ys] = self.cuts_by_axis(cells, budget)?;
        let with_ys = |&x| ys.iter().take(PER_AXIS).map(move |&y| (x, y));
        budget.memory.collect(xs.iter().take(PER_AXIS).flat_map(with_ys))
    }

    fn cuts_by_axis(self, cells: &[Point], budget: &mut Budget) -> Result<[List<i64>; 2], Error> {
        let (xs, ys) = (cells.iter().map(|cell| cell.0), cells.iter().map(|cell| cell.1));
        Ok([cuts(self.0.x, xs, budget)?, cuts(self.0.y, ys, budget)?])
    }

    /// Moves a cell that lies before the cut to the same place beyond the edge.
    pub fn unroll(self, (x, y): Point, cut: Point) -> Point {
        (unroll(self.0.x, x, cut.0), unroll(self.0.y, y, cut.1))
    }

    /// The smallest rectangle around one or more cells, which on a torus may run over the edge.
    pub fn bounding_box(self, cells: &[Point], budget: &mut Budget) -> Result<Rect, Error> {
        let [x, y] =
            self.cuts_by_axis(cells, budget)?.map(|cuts| cuts.first().map_or(0, |&cut| cut));
        let flat = Rect::around(cells.iter().map(|&cell| self.unroll(cell, (x, y))));
        Ok(flat.expect("an object has cells"))
    }
}

/// The same axis, counted in tiles.
fn in_tiles(axis: Axis) -> Axis {
    let tiles = |len| (len - 1) / SIDE + 1;
    match axis {
        Axis::Unbounded => Axis::Unbounded,
        Axis::Wrapped(len) => Axis::Wrapped(tiles(len)),
        Axis::Walled(len) => Axis::Walled(tiles(len)),
    }
}

fn tile_len(axis: Axis, tile: i64) -> u32 {
    match axis {
        Axis::Unbounded => SIDE as u32,
        Axis::Wrapped(len) | Axis::Walled(len) => SIDE.min(len - tile * SIDE) as u32,
    }
}

/// Whether the coordinates from `low` to `high` meet neither a dead edge nor one another.
fn has_room(axis: Axis, low: i64, high: i64) -> bool {
    match axis {
        Axis::Unbounded => true,
        Axis::Wrapped(len) => high - low < len,
        Axis::Walled(len) => low >= 0 && high < len,
    }
}

/// Where a ring can be cut open: the coordinates that follow a gap, widest gap first.
fn cuts(
    axis: Axis,
    cells: impl Iterator<Item = i64>,
    budget: &mut Budget,
) -> Result<List<i64>, Error> {
    let len = match axis {
        Axis::Wrapped(len) => len,
        Axis::Unbounded | Axis::Walled(_) => return budget.memory.collect([i64::MIN]),
    };
    let mut taken = budget.memory.map();
    for cell in cells {
        budget.spend(1)?;
        taken.insert(cell, ())?;
    }
    let mut taken = budget.memory.collect(taken.keys().copied())?;
    taken.sort_unstable();
    let before = taken.last().map(|last| last - len).into_iter().chain(taken.iter().copied());
    let gaps = before.zip(taken.iter()).map(|(from, &to)| (Reverse(to - from), to));
    let mut gaps = budget.memory.collect(gaps)?;
    gaps.retain(|&(Reverse(distance), _)| distance > 1);
    gaps.sort_unstable();
    budget.memory.collect(gaps.iter().map(|&(_, to)| to))
}

fn unroll(axis: Axis, cell: i64, cut: i64) -> i64 {
    match axis {
        Axis::Wrapped(len) if cell < cut => cell + len,
        Axis::Wrapped(_) | Axis::Unbounded | Axis::Walled(_) => cell,
    }
}
