//! Changes that the user makes, in a form that the history can repeat.

use alloc::vec::Vec;

use super::world::{Bounded, World};
use crate::board::Board;
use crate::error::Error;
use crate::geometry::{Orientation, Rect};
use crate::grid::Edges;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// A paste with no more cells than this is logged as a list even where a copy of the result would
/// be smaller, so that stamping gliders does not fill the history with checkpoints.
const SMALL_PASTE: usize = 1024;

type Point = (i64, i64);

pub(super) enum Edit {
    Cell { at: Point, alive: bool },
    Cells { at: Vec<Point>, alive: bool },
    Clear,
    Randomize { density: f64, seed: u64 },
    Rule(Rule),
}

impl Edit {
    pub fn cells(cells: impl IntoIterator<Item = Point>, alive: bool) -> Result<Self, Error> {
        let mut at = Vec::new();
        for cell in cells {
            at.try_reserve(1)?;
            at.push(cell);
        }
        Ok(Self::Cells { at, alive })
    }

    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Cells { at, .. } => at.capacity() * size_of::<Point>(),
            _ => 0,
        }
    }

    /// Whether repeating it takes at least as long as copying the result.
    pub fn rewrites_all(&self) -> bool {
        matches!(self, Self::Clear | Self::Randomize { .. })
    }
}

impl World {
    /// Makes the whole edit, or none of it.
    pub fn apply(&mut self, edit: &Edit) -> Result<(), Error> {
        match (edit, self) {
            (Edit::Cell { at, alive }, world) => world.set_cells(&[*at], *alive)?,
            (Edit::Cells { at, alive }, world) => world.set_cells(at, *alive)?,
            (Edit::Clear, Self::Board(Bounded { board, .. })) => board.clear(),
            (Edit::Clear, Self::Plane(plane)) => plane.clear(),
            (Edit::Randomize { density, seed }, Self::Board(Bounded { board, .. })) => {
                board.randomize(*density, *seed)?;
            }
            (Edit::Randomize { .. }, Self::Plane(_)) => return Err(Error::Unbounded),
            (Edit::Rule(rule), Self::Board(Bounded { board, .. })) => board.set_rule(*rule),
            (Edit::Rule(rule), Self::Plane(plane)) => plane.set_rule(*rule)?,
        }
        Ok(())
    }

    fn set_cells(&mut self, cells: &[Point], alive: bool) -> Result<(), Error> {
        match self {
            Self::Board(Bounded { board, .. }) => {
                cells.iter().try_for_each(|&cell| locate(board, cell).map(drop))?;
                cells.iter().try_for_each(|&(x, y)| board.set(x as usize, y as usize, alive))
            }
            Self::Plane(plane) => {
                let before = plane.snapshot();
                let result = cells.iter().try_for_each(|&(x, y)| plane.set(x, y, alive));
                result.or_else(|error| plane.restore(&before).and(Err(error)))
            }
        }
    }

    /// Pastes the whole pattern, or none of it. Returns the edit, unless a copy of the result
    /// would be the smaller record.
    pub fn paste(
        &mut self,
        pattern: &Pattern,
        corner: Point,
        orientation: Orientation,
    ) -> Result<Option<Edit>, Error> {
        let has_at_most = |cells: usize| pattern.population() <= cells as u128;
        let Some(source) = pattern.bounding_box() else { return Edit::cells([], true).map(Some) };
        let turn = Turn::new(source, orientation);
        let offsets = || pattern.live_cells().map(|cell| turn.offset(cell));
        let edit = match self {
            Self::Board(Bounded { board, .. }) => {
                let (left, top) = turn.place_on(board, corner)?;
                let (cols, rows) = (board.cols() as u64, board.rows() as u64);
                let mut cells = offsets().map(|(x, y)| ((left + x) % cols, (top + y) % rows));
                if !has_at_most(SMALL_PASTE.max(board.memory() / size_of::<Point>())) {
                    cells.try_for_each(|(x, y)| board.set(x as usize, y as usize, true))?;
                    return Ok(None);
                }
                Edit::cells(cells.map(|(x, y)| (x as i64, y as i64)), true)?
            }
            Self::Plane(plane) if !has_at_most(SMALL_PASTE) => {
                plane.paste(
                    &pattern.cells_as_plane(plane.memory_limit())?,
                    orientation,
                    corner.0,
                    corner.1,
                )?;
                return Ok(None);
            }
            Self::Plane(_) => {
                turn.far_corner(corner)?;
                let (left, top) = corner;
                let moved = |(x, y)| (left.wrapping_add_unsigned(x), top.wrapping_add_unsigned(y));
                Edit::cells(offsets().map(moved), true)?
            }
        };
        self.apply(&edit)?;
        Ok(Some(edit))
    }
}

/// The board's own coordinates for a cell.
pub(super) fn locate(board: &Board, (x, y): Point) -> Result<(usize, usize), Error> {
    let within = |at: i64, side: usize| usize::try_from(at).ok().filter(|&at| at < side);
    within(x, board.cols()).zip(within(y, board.rows())).ok_or(Error::OutOfBounds { x, y })
}

/// A pattern's bounding box after turning.
struct Turn {
    orientation: Orientation,
    turned: Rect,
}

impl Turn {
    fn new(Rect { x, y, cols, rows }: Rect, orientation: Orientation) -> Self {
        let last = (x.wrapping_add_unsigned(cols - 1), y.wrapping_add_unsigned(rows - 1));
        let [(x0, y0), (x1, y1)] = [(x, y), last].map(|corner| orientation.apply(corner));
        let turned = Rect::spanning((x0.min(x1), y0.min(y1)), (x0.max(x1), y0.max(y1)));
        Self { orientation, turned }
    }

    /// Where a cell of the pattern lies from the top left of the turned box.
    fn offset(&self, cell: Point) -> (u64, u64) {
        let (x, y) = self.orientation.apply(cell);
        (x.abs_diff(self.turned.x), y.abs_diff(self.turned.y))
    }

    /// The box's bottom right, when its top left is at (`x`, `y`).
    fn far_corner(&self, (x, y): Point) -> Result<Point, Error> {
        let right = x.checked_add_unsigned(self.turned.cols - 1);
        right.zip(y.checked_add_unsigned(self.turned.rows - 1)).ok_or(Error::CoordinateOverflow)
    }

    /// Checks that no cell would be lost or land on another, and brings `corner` onto the board.
    fn place_on(&self, board: &Board, corner: Point) -> Result<(u64, u64), Error> {
        let Rect { cols, rows, .. } = self.turned;
        if cols > board.cols() as u64 || rows > board.rows() as u64 {
            return Err(Error::DoesNotFit { cols, rows });
        }
        if board.edges() != Edges::Torus {
            locate(board, corner)?;
            locate(board, self.far_corner(corner)?)?;
        }
        let wrap = |at: i64, side: usize| i128::from(at).rem_euclid(side as i128) as u64;
        Ok((wrap(corner.0, board.cols()), wrap(corner.1, board.rows())))
    }
}
