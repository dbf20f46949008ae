//! Grids: the size of the space that cells live in, and how its edges are joined.

mod suffix;
pub(crate) mod surface;
pub(crate) mod topology;

use core::fmt;

use surface::Surface;
#[cfg(feature = "boards")]
use {crate::base::geometry::Rect, topology::Topology};

/// A side is a `usize`, and its cells have coordinates of type `i64`.
pub(crate) const SIDE_TOO_LONG: &str = if usize::BITS < 64 {
    "a side may have at most 2^32 - 1 cells on this platform"
} else {
    "a side may have at most 2^63 - 1 cells"
};

/// What lies beyond the edges of a bounded grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Edges {
    /// The opposite edge: the grid wraps both ways.
    #[default]
    Torus,
    /// Cells that are always dead.
    Dead,
}

/// The space that cells live in: its size, and what lies beyond its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grid {
    /// The unbounded plane.
    #[default]
    Plane,
    /// A rectangle, counted from (0, 0) at its top left.
    Bounded {
        /// The width in cells.
        cols: usize,
        /// The height in cells.
        rows: usize,
        /// What lies beyond the rectangle.
        edges: Edges,
    },
    /// Any other grid that Golly has. Along a finite side, coordinates start at 0.
    ///
    /// ```
    /// use life::Grid;
    ///
    /// let bottle = Grid::klein_bottle(8, 6)?;
    /// assert_eq!(bottle, "K8,6*".parse()?);
    /// assert_eq!(bottle.resolve(8, 0), Some((0, 5)));
    /// # Ok::<(), life::Error>(())
    /// ```
    Surface(Surface),
}

impl Grid {
    /// The width in cells, unless it is infinite.
    pub const fn cols(self) -> Option<usize> {
        match self {
            Self::Plane | Self::Surface(Surface { cols: 0, .. }) => None,
            Self::Bounded { cols, .. } | Self::Surface(Surface { cols, .. }) => Some(cols),
        }
    }

    /// The height in cells, unless it is infinite.
    pub const fn rows(self) -> Option<usize> {
        match self {
            Self::Plane | Self::Surface(Surface { rows: 0, .. }) => None,
            Self::Bounded { rows, .. } | Self::Surface(Surface { rows, .. }) => Some(rows),
        }
    }

    /// The width and the height, unless either is infinite.
    #[cfg(feature = "boards")]
    pub(crate) fn size(self) -> Option<(usize, usize)> {
        self.cols().zip(self.rows())
    }

    /// All the cells of a grid that is bounded both ways.
    #[cfg(feature = "boards")]
    pub fn rect(self) -> Option<Rect> {
        self.size().map(|(cols, rows)| Rect { x: 0, y: 0, cols: cols as u64, rows: rows as u64 })
    }

    /// What a picture shows unless told otherwise: all of a bounded grid of up to 2^30 cells. On a
    /// larger one a pattern would be a speck, so there it is `None`, as on a grid without end, and a
    /// picture shows the live cells.
    #[cfg(feature = "boards")]
    pub fn rect_to_draw(self) -> Option<Rect> {
        self.rect().filter(|rect| rect.cols.saturating_mul(rect.rows) <= 1 << 30)
    }

    /// All the cells of any grid. An infinite side runs from −(2^63 − 1) to 2^63 − 1.
    #[cfg(feature = "boards")]
    pub fn extent(self) -> Rect {
        let span = |len: Option<usize>| len.map_or((-i64::MAX, u64::MAX), |len| (0, len as u64));
        let ((x, cols), (y, rows)) = (span(self.cols()), span(self.rows()));
        Rect { x, y, cols, rows }
    }

    /// Maps any coordinates to a cell of the grid. Coordinates within the grid are unchanged, those
    /// beyond a joined edge wrap around, and those beyond a dead edge give `None`.
    ///
    /// ```
    /// use life::{Edges, Grid};
    ///
    /// let grid = |edges| Grid::Bounded { cols: 8, rows: 6, edges };
    /// assert_eq!(grid(Edges::Torus).resolve(-1, 6), Some((7, 0)));
    /// assert_eq!(grid(Edges::Dead).resolve(-1, 6), None);
    /// ```
    #[cfg(feature = "boards")]
    pub fn resolve(self, x: i64, y: i64) -> Option<(i64, i64)> {
        Topology::of(self).resolve((x, y))
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Torus => "torus",
            Self::Dead => "dead",
        })
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plane => f.write_str("plane"),
            Self::Bounded { cols, rows, edges: Edges::Torus } => write!(f, "{cols}x{rows} torus"),
            Self::Bounded { cols, rows, edges } => write!(f, "{cols}x{rows} {edges} edges"),
            Self::Surface(surface) => surface.fmt(f),
        }
    }
}
