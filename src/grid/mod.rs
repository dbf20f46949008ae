//! The shapes that a universe can have.

pub(crate) mod topology;

use core::fmt;

#[cfg(feature = "alloc")]
use {crate::geometry::Rect, topology::Topology};

/// What lies beyond the edges of a bounded grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// The opposite edge: the grid wraps both ways.
    #[default]
    Torus,
    /// Cells that are always dead.
    Dead,
}

/// Where cells live.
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
        /// What lies beyond.
        edges: Edges,
    },
}

impl Grid {
    /// All the cells of a bounded grid.
    #[cfg(feature = "alloc")]
    pub fn rect(self) -> Option<Rect> {
        match self {
            Self::Plane => None,
            Self::Bounded { cols, rows, .. } => {
                Some(Rect { x: 0, y: 0, cols: cols as u64, rows: rows as u64 })
            }
        }
    }

    /// The cell of the grid that (`x`, `y`) shows: itself, or beyond an edge that wraps the cell
    /// on the other side. Beyond a dead edge there is none.
    ///
    /// ```
    /// use life::{Edges, Grid};
    ///
    /// let grid = |edges| Grid::Bounded { cols: 8, rows: 6, edges };
    /// assert_eq!(grid(Edges::Torus).resolve(-1, 6), Some((7, 0)));
    /// assert_eq!(grid(Edges::Dead).resolve(-1, 6), None);
    /// ```
    #[cfg(feature = "alloc")]
    pub fn resolve(self, x: i64, y: i64) -> Option<(i64, i64)> {
        Topology::of(self).resolve((x, y))
    }

    /// Parses what follows the colon in a rule: `T80,60`, `P80,60` or `T8`.
    pub(crate) fn from_suffix(suffix: &str) -> Option<Self> {
        let (letter, size) = suffix.trim().split_at_checked(1)?;
        let edges = match letter {
            "T" | "t" => Edges::Torus,
            "P" | "p" => Edges::Dead,
            _ => return None,
        };
        // A sign would be a shift, and 0 an infinite side.
        let side = |text: &str| text.trim().parse().ok().filter(|&n| n > 0 && !text.contains('+'));
        let (cols, rows) = size.split_once(',').unwrap_or((size, size));
        Some(Self::Bounded { cols: side(cols)?, rows: side(rows)?, edges })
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
        }
    }
}
