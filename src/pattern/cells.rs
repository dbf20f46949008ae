//! A pattern's live cells, and their passage to and from boards and planes.

use alloc::{borrow::Cow, boxed::Box};

use super::raster::{Raster, runs_in};
use super::run_list::{Builder, RunList};
use crate::base::abandon::NEVER;
use crate::base::error::Error;
use crate::base::fallible::filled;
use crate::base::geometry::{Rect, Run, SetOperation};
use crate::engine::board::Board;
use crate::engine::plane::Plane;

/// Cells stay in the form that they came in, so that neither a vast sparse list nor a vast
/// repetitive tree is ever expanded just to be held.
#[derive(Clone)]
pub enum Cells {
    List(RunList),
    Raster(Raster),
    /// Its rule is Life and its generation 0.
    Tree(Box<Plane>),
}

impl Cells {
    pub fn from_board(board: &Board) -> Result<Self, Error> {
        let (stride, all) = (board.cols().div_ceil(64), board.grid().extent());
        if Raster::suits(all, board.population().into()) {
            let mut words = filled(0, stride * board.rows())?;
            words.chunks_mut(stride).enumerate().for_each(|(y, row)| board.read_row(y, row));
            return Ok(Self::Raster(Raster::new(words, all.cols)));
        }
        let (mut builder, mut row) = (Builder::default(), filled(0, stride)?);
        for y in 0..board.rows() {
            board.read_row(y, &mut row);
            runs_in(&row, (0, y as i64)).try_for_each(|run| builder.push(run))?;
        }
        builder.finish().map(Self::List)
    }

    pub fn from_plane(plane: &Plane) -> Result<Self, Error> {
        Ok(Self::Tree(Box::new(plane.cells_only(NEVER)?)))
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        match self {
            Self::List(list) => list.try_clone().map(Self::List),
            Self::Raster(raster) => raster.try_clone().map(Self::Raster),
            Self::Tree(plane) => Self::from_plane(plane),
        }
    }

    /// Writes the cells, moved by (`dx`, `dy`), on an empty board that holds them all.
    pub fn draw(&self, board: &mut Board, (dx, dy): (i64, i64)) -> Result<(), Error> {
        let rect = Rect { x: -dx, y: -dy, cols: board.cols() as u64, rows: board.rows() as u64 };
        self.try_for_each_row(rect, |y, row| {
            board.write_row(y as usize, row);
            Ok(())
        })
    }

    /// Visits the rows of `rect` that have live cells, as bits, each with its number from the top.
    /// All cells lie within `rect`.
    pub fn try_for_each_row(
        &self,
        rect: Rect,
        mut visit: impl FnMut(u64, &[u64]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if let Self::Raster(raster) = self
            && raster.is_aligned_with(rect)
        {
            return raster.rows().try_for_each(|(y, row)| visit(y.abs_diff(rect.y), row));
        }
        let Some(bounds) = self.bounding_box() else { return Ok(()) };
        let stride = usize::try_from(rect.cols.div_ceil(64)).or(Err(Error::OutOfMemory))?;
        let (mut row, mut y) = (filled(0, stride)?, bounds.y);
        self.try_for_each_run(|run| {
            if run.y != y {
                visit(y.abs_diff(rect.y), &row)?;
                row.fill(0);
                y = run.y;
            }
            fill_bits(&mut row, run.x.abs_diff(rect.x) as usize, run.len as usize);
            Ok(())
        })?;
        visit(y.abs_diff(rect.y), &row)
    }

    pub fn to_plane(&self, memory_limit: usize) -> Result<Plane, Error> {
        let mut plane = Plane::new();
        plane.set_memory_limit(memory_limit);
        match self {
            Self::List(list) => plane.insert_runs(list.iter())?,
            Self::Raster(raster) => {
                plane.combine_tiles(&|| Box::new(raster.tiles()), SetOperation::Union)?
            }
            Self::Tree(tree) => plane.copy_cells(tree)?,
        }
        Ok(plane)
    }

    pub fn as_plane(&self) -> Result<Cow<'_, Plane>, Error> {
        match self {
            Self::Tree(plane) => Ok(Cow::Borrowed(plane)),
            _ => self.to_plane(Plane::DEFAULT_MEMORY_LIMIT).map(Cow::Owned),
        }
    }

    pub fn population(&self) -> u128 {
        match self {
            Self::List(list) => list.population(),
            Self::Raster(raster) => raster.population(),
            Self::Tree(plane) => plane.population(),
        }
    }

    pub fn bounding_box(&self) -> Option<Rect> {
        match self {
            Self::List(list) => list.bounding_box(),
            Self::Raster(raster) => raster.bounding_box(),
            Self::Tree(plane) => plane.bounding_box(),
        }
    }

    pub fn live_cells(&self) -> Box<dyn Iterator<Item = (i64, i64)> + '_> {
        match self {
            Self::List(list) => Box::new(list.iter().flat_map(Run::cells)),
            Self::Raster(raster) => Box::new(raster.runs().flat_map(Run::cells)),
            Self::Tree(plane) => Box::new(plane.live_cells()),
        }
    }

    /// Visits the maximal runs in row-major order. For a tree, time follows the population.
    pub fn try_for_each_run(
        &self,
        visit: impl FnMut(Run) -> Result<(), Error>,
    ) -> Result<(), Error> {
        match self {
            Self::List(list) => list.iter().try_for_each(visit),
            Self::Raster(raster) => raster.runs().try_for_each(visit),
            Self::Tree(plane) => plane.runs()?.try_for_each(visit),
        }
    }

    /// Puts the bounding box's top left at (`x`, `y`), or fails and changes nothing.
    pub fn move_to(&mut self, x: i128, y: i128) -> Result<(), Error> {
        let Some(bounds) = self.bounding_box() else { return Ok(()) };
        let (x, y) = (start_of_span(x, bounds.cols)?, start_of_span(y, bounds.rows)?);
        match self {
            Self::List(list) => list.move_to(x, y),
            Self::Raster(raster) => raster.move_to(x, y),
            Self::Tree(plane) => plane.move_to(x, y)?,
        }
        Ok(())
    }

    /// Moves every cell, or fails and changes nothing.
    pub fn move_by(&mut self, dx: i128, dy: i128) -> Result<(), Error> {
        match self.bounding_box().filter(|_| (dx, dy) != (0, 0)) {
            Some(bounds) => self.move_to(i128::from(bounds.x) + dx, i128::from(bounds.y) + dy),
            None => Ok(()),
        }
    }

    /// Centres the bounding box as files centre a grid.
    pub fn centre(&mut self) -> Result<(), Error> {
        let Some(bounds) = self.bounding_box() else { return Ok(()) };
        let centred = centred(bounds.cols, bounds.rows);
        self.move_to(centred.x.into(), centred.y.into())
    }
}

impl Default for Cells {
    fn default() -> Self {
        Self::List(RunList::default())
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Tree(a), Self::Tree(b)) => a == b,
            (list, Self::Tree(tree)) | (Self::Tree(tree), list) => match list.as_plane() {
                Ok(plane) => *plane == **tree,
                // Without the memory for a second tree, each cell is looked up.
                Err(_) => {
                    list.population() == tree.population()
                        && list.live_cells().all(|(x, y)| tree.get(x, y))
                }
            },
            (Self::Raster(a), Self::Raster(b)) => a.runs().eq(b.runs()),
            (Self::List(list), Self::Raster(raster)) | (Self::Raster(raster), Self::List(list)) => {
                list.iter().eq(raster.runs())
            }
        }
    }
}

/// Where files put a box of this size that has no stated position.
pub fn centred(cols: u64, rows: u64) -> Rect {
    Rect { x: -((cols / 2) as i64), y: -((rows / 2) as i64), cols, rows }
}

/// The size of the smallest [`centred`] box that holds `bounds` where it is.
pub fn size_around(bounds: Rect) -> (u64, u64) {
    let side = |start: i64, len: u64| {
        let (start, end) = (i128::from(start), i128::from(start) + i128::from(len));
        (-2 * start).max(2 * end - 1) as u64
    };
    (side(bounds.x, bounds.cols), side(bounds.y, bounds.rows))
}

/// Checks that `len` coordinates from `start` are all within ±`i64::MAX`.
pub fn start_of_span(start: i128, len: u64) -> Result<i64, Error> {
    let max = i128::from(i64::MAX);
    let in_range = start >= -max && start + i128::from(len) - 1 <= max;
    if in_range { Ok(start as i64) } else { Err(Error::CoordinateOverflow) }
}

/// Sets `len` bits from `start`; none to their right is set yet.
#[inline]
fn fill_bits(row: &mut [u64], start: usize, len: usize) {
    let last = start + len - 1;
    row[start / 64] |= !0 << (start % 64);
    if start / 64 != last / 64 {
        row[start / 64 + 1..=last / 64].fill(!0);
    }
    row[last / 64] &= !0 >> (63 - last % 64);
}
