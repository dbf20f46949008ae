//! What an analysis needs to know about a grid: where it ends, and what its edges do to an object.

use super::motion::{Motion, gcd};
use crate::base::error::Error;
use crate::base::geometry::{Point, Rect};
use crate::model::grid::Grid;
use crate::model::grid::surface::Seams;
use crate::model::grid::topology::{Axis, GridCopy, Topology};

/// The most columns or rows that cells may span if they are run together. The rest of the range of
/// coordinates is room for them to move.
pub(super) const MAX_SPAN: u64 = 1 << 61;

/// A grid's topology, with the questions that the analyses ask of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Space(pub Topology);

impl Space {
    pub const PLANE: Self = Self(Topology::PLANE);

    pub fn new(grid: Grid) -> Self {
        Self(Topology::of(grid))
    }

    /// Refuses a grid so wide that coordinates across it could overflow.
    pub fn check_width(self) -> Result<(), Error> {
        let width = self.size().0.max(self.size().1).unwrap_or(0);
        if width as u64 > MAX_SPAN { Err(Error::CoordinateOverflow) } else { Ok(()) }
    }

    /// The numbers of columns and of rows, each `None` if the grid is infinite that way.
    pub fn size(self) -> (Option<i64>, Option<i64>) {
        let len = |axis| match axis {
            Axis::Unbounded => None,
            Axis::Wrapped(len) | Axis::Walled(len) => Some(len),
        };
        (len(self.0.x), len(self.0.y))
    }

    pub fn is_bounded(self) -> bool {
        matches!(self.size(), (Some(_), Some(_)))
    }

    /// A position or a shift, with 0 for each coordinate in which the grid is bounded. The grid
    /// looks the same after a shift by that, so an analysis can use it as its origin and keep
    /// coordinates small.
    pub fn unbounded_part(self, (x, y): Point) -> Point {
        let (cols, rows) = self.size();
        (if cols.is_some() { 0 } else { x }, if rows.is_some() { 0 } else { y })
    }

    /// Whether each edge is dead or leads straight to the opposite one, with no twist or shift.
    pub fn has_plain_seams(self) -> bool {
        self.0.seams == Seams::Plain
    }

    pub fn resolve(self, cell: Point) -> Option<Point> {
        self.0.resolve(cell)
    }

    /// Where the grid appears again beyond each of its edges and corners.
    pub fn copies(self) -> [Option<GridCopy>; 8] {
        self.0.copies()
    }

    /// Whether a cell is on the grid, or at most `margin` beyond its edges.
    pub fn is_within(self, (x, y): Point, margin: i64) -> bool {
        let within =
            |at, len: Option<i64>| len.is_none_or(|len| -margin <= at && at - margin < len);
        within(x, self.size().0) && within(y, self.size().1)
    }

    /// Whether the cells are sure to run as they would on the plane for this many generations,
    /// because even at one cell a generation they could not reach an edge, or meet themselves
    /// around a torus.
    pub fn stays_clear_of_edges(self, cells: &[Point], generations: u64) -> bool {
        let Some(Rect { x, y, cols, rows }) = Rect::around(cells.iter().copied()) else {
            return true;
        };
        let stays_clear_of_edges = |axis, first: i64, count: u64| {
            let reach = generations as i64;
            match axis {
                Axis::Unbounded => true,
                Axis::Wrapped(len) if self.has_plain_seams() => count as i64 + 2 * reach <= len,
                Axis::Wrapped(len) | Axis::Walled(len) => {
                    first >= reach && first + count as i64 + reach <= len
                }
            }
        };
        stays_clear_of_edges(self.0.x, x, cols) && stays_clear_of_edges(self.0.y, y, rows)
    }

    /// The generations after which an object is back in the same phase, and in the same place in
    /// each bounded direction. A glider on a tube, for example, has to go all the way round. It is
    /// `None` for a spaceship that is heading for a dead edge or a twisted seam.
    pub fn return_time(self, Motion { period, displacement: (dx, dy) }: Motion) -> Option<u64> {
        let periods = |axis, shift: i64| match axis {
            Axis::Unbounded => Some(1),
            _ if shift == 0 => Some(1),
            Axis::Wrapped(len) if self.has_plain_seams() => {
                Some(len as u64 / gcd(len as u64, shift.unsigned_abs()))
            }
            Axis::Wrapped(_) | Axis::Walled(_) => None,
        };
        Some(period.saturating_mul(periods(self.0.x, dx)?).saturating_mul(periods(self.0.y, dy)?))
    }
}
