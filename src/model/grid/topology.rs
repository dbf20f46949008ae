//! Where each cell outside a grid leads.
//!
//! This is the only place that says what a kind of edge means. Engines match on [`Axis`] and [`Seams`]
//! without a wildcard, so a new kind does not compile until each of them has been taught it.

use super::Edges;
#[cfg(feature = "alloc")]
use {
    super::Grid,
    super::surface::{EdgePair, Seams},
    crate::base::geometry::{Orientation, Point},
};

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
            Self::Wrapped(len) if (0..len).contains(&at) => Some(at),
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
    /// Unless they are plain, both axes wrap, and neither can be resolved without the other.
    pub seams: Seams,
}

#[cfg(feature = "alloc")]
impl Topology {
    pub const PLANE: Self = Self { x: Axis::Unbounded, y: Axis::Unbounded, seams: Seams::Plain };

    pub fn of(grid: Grid) -> Self {
        let (edges, seams) = match grid {
            Grid::Plane => return Self::PLANE,
            Grid::Bounded { edges, .. } => (edges, Seams::Plain),
            Grid::Surface(surface) => (surface.edges, surface.seams),
        };
        let axis = |len: Option<usize>| match len.map(|len| len.try_into().unwrap_or(i64::MAX)) {
            None => Axis::Unbounded,
            Some(len) if len > 0 && edges.wraps() => Axis::Wrapped(len),
            Some(len) => Axis::Walled(len),
        };
        Self { x: axis(grid.cols()), y: axis(grid.rows()), seams }
    }

    /// The cell of the grid that a cell anywhere shows, unless it is always dead.
    #[inline]
    pub fn resolve(self, cell: Point) -> Option<Point> {
        self.resolve_turned(cell).map(|(cell, _)| cell)
    }

    /// [`resolve`](Self::resolve), and how what lies around the cell is turned on the way there.
    ///
    /// Copies of the grid tile the plane, shifted, mirrored or turned as its seams say. On a
    /// cross-surface and a sphere, that makes each corner its own diagonal neighbour.
    #[inline]
    pub fn resolve_turned(self, (x, y): Point) -> Option<(Point, Orientation)> {
        let within = (self.x.resolve(x)?, self.y.resolve(y)?);
        match (self.x, self.y) {
            (Axis::Wrapped(cols), Axis::Wrapped(rows)) if self.seams != Seams::Plain => {
                let copy = (x.div_euclid(cols), y.div_euclid(rows));
                Some(self.seams.follow(within, copy, (cols, rows)))
            }
            _ => Some((within, Orientation::Identity)),
        }
    }

    /// Whether the grid has ends, and yet a pattern may be moved anywhere without changing its fate.
    pub fn is_torus(self) -> bool {
        let wraps = matches!((self.x, self.y), (Axis::Wrapped(_), Axis::Wrapped(_)));
        wraps && matches!(self.seams, Seams::Plain | Seams::Shifted(..))
    }

    /// The copies of the grid that its seams put around it.
    pub fn copies(self) -> [Option<GridCopy>; 8] {
        let start = |axis, index: i64| match axis {
            Axis::Wrapped(len) => Some(index * len),
            Axis::Unbounded | Axis::Walled(_) => (index == 0).then_some(0),
        };
        [(1, 0), (0, 1), (1, 1), (-1, 0), (0, -1), (-1, -1), (1, -1), (-1, 1)].map(|(i, j)| {
            let corner = (start(self.x, i)?, start(self.y, j)?);
            let (shown, turn) = self.resolve_turned(corner)?;
            let back = match turn {
                Orientation::Rotate90 => Orientation::Rotate270,
                Orientation::Rotate270 => Orientation::Rotate90,
                own_inverse => own_inverse,
            };
            Some(GridCopy { axes: (self.x, self.y), corner, shown, back })
        })
    }
}

/// The cells beyond one edge or corner of a grid, as far as they show each of its own once.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy)]
pub(crate) struct GridCopy {
    axes: (Axis, Axis),
    /// Its top left cell, and the cell that this shows.
    corner: Point,
    shown: Point,
    /// How the grid is turned here.
    back: Orientation,
}

#[cfg(feature = "alloc")]
impl GridCopy {
    /// The cell here that shows a cell of the grid. The grid's sides must be less than 2^62.
    pub fn image_of(&self, cell: Point) -> Point {
        let (turned, first) = (self.back.apply(cell), self.back.apply(self.shown));
        let within = |axis, offset: i64| match axis {
            Axis::Wrapped(len) if offset < 0 => offset + len,
            _ => offset,
        };
        let (x, y) = (turned.0 - first.0, turned.1 - first.1);
        (self.corner.0 + within(self.axes.0, x), self.corner.1 + within(self.axes.1, y))
    }
}

#[cfg(feature = "alloc")]
impl Seams {
    /// What cell (`x`, `y`) shows in the copy of the grid that is `i` to the right and `j` down.
    fn follow(self, (x, y): Point, (i, j): Point, (cols, rows): Point) -> (Point, Orientation) {
        use EdgePair::{LeftAndRight, TopAndBottom};
        let moved = |at: i64, copies: i64, by: i64, len: i64| {
            (i128::from(at) + i128::from(copies) * i128::from(by)).rem_euclid(len.into()) as i64
        };
        let (odd_across, odd_down) = (i % 2 != 0, j % 2 != 0);
        let (from_right, from_bottom) = (cols - 1 - x, rows - 1 - y);
        match (self, odd_across, odd_down) {
            (Self::Shifted(TopAndBottom, by), ..) => {
                ((moved(x, j, by, cols), y), Orientation::Identity)
            }
            (Self::Shifted(LeftAndRight, by), ..) => {
                ((x, moved(y, i, by, rows)), Orientation::Identity)
            }
            (Self::Klein { twisted: TopAndBottom, shifted }, _, true) => {
                ((moved(from_right, -1, shifted.into(), cols), y), Orientation::MirrorX)
            }
            (Self::Klein { twisted: LeftAndRight, shifted }, true, _) => {
                ((x, moved(from_bottom, -1, shifted.into(), rows)), Orientation::MirrorY)
            }
            (Self::Cross, false, true) => ((from_right, y), Orientation::MirrorX),
            (Self::Cross, true, false) => ((x, from_bottom), Orientation::MirrorY),
            (Self::Sphere, false, true) => ((from_bottom, x), Orientation::Rotate90),
            (Self::Sphere, true, false) => ((y, from_right), Orientation::Rotate270),
            (Self::Cross | Self::Sphere, true, true) => {
                ((from_right, from_bottom), Orientation::Rotate180)
            }
            (Self::Plain | Self::Klein { .. } | Self::Cross | Self::Sphere, ..) => {
                ((x, y), Orientation::Identity)
            }
        }
    }
}
