//! Which cell of a grid, if any, lies at coordinates beyond its edges.
//!
//! [`Topology::resolve`] defines that for every grid. Code that handles whole rows or regions at a
//! time matches on [`Axis`] and [`Seams`] itself, and must agree with it.

use super::Edges;
#[cfg(feature = "boards")]
use {
    super::Grid,
    super::surface::{EdgePair, Seams},
    crate::base::geometry::{Orientation, Point},
};

impl Edges {
    /// Whether the cells beyond an edge are those of the opposite edge. If not, they are dead.
    #[inline]
    pub(crate) const fn wraps(self) -> bool {
        match self {
            Self::Torus => true,
            Self::Dead => false,
        }
    }
}

/// The length of a grid in one direction, and what lies beyond. A finite axis starts at 0.
#[cfg(feature = "boards")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    /// It is infinite both ways.
    Unbounded,
    /// It has this many cells, and its two ends are joined.
    Wrapped(i64),
    /// It has this many cells, and those beyond its ends are always dead.
    Walled(i64),
}

#[cfg(feature = "boards")]
impl Axis {
    /// The number of cells, unless it is infinite.
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn len(self) -> Option<i64> {
        match self {
            Self::Unbounded => None,
            Self::Wrapped(len) | Self::Walled(len) => Some(len),
        }
    }

    /// Wraps a coordinate onto the axis, or gives `None` if it lies beyond a dead edge.
    #[inline]
    pub fn resolve(self, at: i64) -> Option<i64> {
        match self {
            Self::Unbounded => Some(at),
            Self::Wrapped(len) if (0..len).contains(&at) => Some(at),
            Self::Wrapped(len) => Some(at.rem_euclid(len)),
            Self::Walled(len) => (0..len).contains(&at).then_some(at),
        }
    }

    /// Whether a line of this many cells fits on the axis without overlapping itself.
    pub fn has_room(self, cells: u64) -> bool {
        match self {
            Self::Unbounded => true,
            Self::Wrapped(len) | Self::Walled(len) => cells <= len.unsigned_abs(),
        }
    }
}

/// A grid's two axes and its seams: every kind of [`Grid`] in one form.
#[cfg(feature = "boards")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Topology {
    pub x: Axis,
    pub y: Axis,
    /// With any seams but [`Seams::Plain`], both axes wrap, and crossing an edge can change both
    /// coordinates. So [`Axis::resolve`] alone is then not enough.
    pub seams: Seams,
}

#[cfg(feature = "boards")]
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

    /// Maps any coordinates to a cell of the grid, or to `None` beyond a dead edge.
    #[inline]
    pub fn resolve(self, cell: Point) -> Option<Point> {
        self.resolve_turned(cell).map(|(cell, _)| cell)
    }

    /// Like [`resolve`](Self::resolve), but also tells how a pattern at those coordinates is rotated
    /// or mirrored when it is mapped onto the grid.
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

    /// [`resolve`](Self::resolve) for coordinates however far away, if the seams are plain or
    /// shifted. An axis that does not wrap keeps its coordinate.
    #[cfg(feature = "alloc")]
    pub fn wrap(self, (mut x, mut y): (i128, i128)) -> (i128, i128) {
        if let (Seams::Shifted(pair, by), Axis::Wrapped(cols), Axis::Wrapped(rows)) =
            (self.seams, self.x, self.y)
        {
            let (by, cols, rows) = (i128::from(by), i128::from(cols), i128::from(rows));
            match pair {
                EdgePair::TopAndBottom => x = x % cols + y.div_euclid(rows) % cols * by,
                EdgePair::LeftAndRight => y = y % rows + x.div_euclid(cols) % rows * by,
            }
        }
        let wrap = |axis, at: i128| match axis {
            Axis::Wrapped(len) => at.rem_euclid(len.into()),
            Axis::Unbounded | Axis::Walled(_) => at,
        };
        (wrap(self.x, x), wrap(self.y, y))
    }

    /// Whether this is a torus, shifted or not. Those are the only finite grids on which a pattern
    /// behaves the same wherever it is put.
    pub fn is_torus(self) -> bool {
        let wraps = matches!((self.x, self.y), (Axis::Wrapped(_), Axis::Wrapped(_)));
        wraps && matches!(self.seams, Seams::Plain | Seams::Shifted(..))
    }

    /// The eight copies of the grid that surround it. There is none beyond a dead edge, or along an
    /// infinite axis.
    pub fn copies(self) -> [Option<GridCopy>; 8] {
        let start = |axis, index: i64| match axis {
            Axis::Wrapped(len) => Some(index * len),
            Axis::Unbounded | Axis::Walled(_) => (index == 0).then_some(0),
        };
        [(1, 0), (0, 1), (1, 1), (-1, 0), (0, -1), (-1, -1), (1, -1), (-1, 1)].map(|(i, j)| {
            let corner = (start(self.x, i)?, start(self.y, j)?);
            let (resolved_corner, turn) = self.resolve_turned(corner)?;
            let from_grid = match turn {
                Orientation::Rotate90 => Orientation::Rotate270,
                Orientation::Rotate270 => Orientation::Rotate90,
                own_inverse => own_inverse,
            };
            Some(GridCopy { axes: (self.x, self.y), corner, resolved_corner, from_grid })
        })
    }
}

/// A rectangle of the grid's size, just beyond one of its edges or corners. Each cell of the grid
/// appears in it once, shifted, mirrored or rotated as the seams say.
#[cfg(feature = "boards")]
#[derive(Clone, Copy)]
pub(crate) struct GridCopy {
    axes: (Axis, Axis),
    /// The copy's top-left cell.
    corner: Point,
    /// The cell of the grid that `corner` resolves to.
    resolved_corner: Point,
    /// The rotation or reflection that takes the grid to this copy.
    from_grid: Orientation,
}

#[cfg(feature = "boards")]
impl GridCopy {
    /// Where a cell of the grid appears in this copy. The grid's sides must be less than 2^62.
    pub fn image_of(&self, cell: Point) -> Point {
        let (turned, first) =
            (self.from_grid.apply(cell), self.from_grid.apply(self.resolved_corner));
        let within = |axis, offset: i64| match axis {
            Axis::Wrapped(len) if offset < 0 => offset + len,
            _ => offset,
        };
        let (x, y) = (turned.0 - first.0, turned.1 - first.1);
        (self.corner.0 + within(self.axes.0, x), self.corner.1 + within(self.axes.1, y))
    }
}

#[cfg(feature = "boards")]
impl Seams {
    /// Resolves cell (`x`, `y`) of the copy that lies `i` grids to the right and `j` grids down, as
    /// [`Topology::resolve_turned`] does.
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
