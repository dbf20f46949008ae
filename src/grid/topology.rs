//! Where each cell outside a grid leads.
//!
//! This is the only place that says what a kind of edge means. Engines match on [`Axis`] without a
//! wildcard, so a new kind of edge does not compile until each of them has been taught it.

use super::Edges;
#[cfg(feature = "alloc")]
use {super::Grid, crate::geometry::Point};

impl Edges {
    /// Whether a cell beyond an edge shows the opposite edge. If not, it is dead. That is all that
    /// the steps over the caller's memory know of edges.
    #[inline]
    pub(crate) const fn wraps(self) -> bool {
        match self {
            Self::Torus => true,
            Self::Dead => false,
        }
    }
}

/// How one direction of a grid ends. A bounded one is counted from 0.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    /// It does not.
    Unbounded,
    /// After this many cells it starts again.
    Wrapped(i64),
    /// After this many cells all are dead.
    Walled(i64),
}

#[cfg(feature = "alloc")]
impl Axis {
    /// The coordinate on the grid that `at` shows, unless it is always dead.
    #[inline]
    pub fn resolve(self, at: i64) -> Option<i64> {
        match self {
            Self::Unbounded => Some(at),
            Self::Wrapped(len) => Some(at.rem_euclid(len)),
            Self::Walled(len) => (0..len).contains(&at).then_some(at),
        }
    }

    /// Whether `cells` cells in a line can all be different cells of the grid.
    pub fn has_room(self, cells: u64) -> bool {
        match self {
            Self::Unbounded => true,
            Self::Wrapped(len) | Self::Walled(len) => cells <= len.unsigned_abs(),
        }
    }
}

/// How a grid ends, from side to side and from top to bottom.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Topology {
    pub x: Axis,
    pub y: Axis,
}

#[cfg(feature = "alloc")]
impl Topology {
    pub const PLANE: Self = Self { x: Axis::Unbounded, y: Axis::Unbounded };

    pub fn of(grid: Grid) -> Self {
        match grid {
            Grid::Plane => Self::PLANE,
            Grid::Bounded { cols, rows, edges } => {
                let axis = |len: usize| match i64::try_from(len).unwrap_or(i64::MAX) {
                    len if len > 0 && edges.wraps() => Axis::Wrapped(len),
                    len => Axis::Walled(len),
                };
                Self { x: axis(cols), y: axis(rows) }
            }
        }
    }

    /// The cell of the grid that a cell anywhere shows, unless it is always dead.
    #[inline]
    pub fn resolve(self, (x, y): Point) -> Option<Point> {
        Some((self.x.resolve(x)?, self.y.resolve(y)?))
    }
}
