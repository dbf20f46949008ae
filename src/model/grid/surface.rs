//! Grids whose edges are joined with a twist or a shift, and those that are infinite one way.

use core::fmt;

use super::{Edges, Grid};
use crate::base::error::Error;
#[cfg(feature = "boards")]
use crate::base::geometry::Orientation;

/// A shifted torus, a Klein bottle, a cross-surface, a sphere, a tube or a strip.
///
/// [`Grid`]'s constructors and its `FromStr` make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Surface {
    /// One of `cols` and `rows` is 0 on a tube or a strip, for the side that is infinite.
    pub(crate) cols: usize,
    pub(crate) rows: usize,
    /// [`Edges::Dead`] only on a strip.
    pub(crate) edges: Edges,
    /// [`Seams::Plain`] only on a tube or a strip.
    pub(crate) seams: Seams,
}

/// How the edges that wrap are joined. A *seam* is where two of them meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Seams {
    /// Each edge is joined to the opposite one, with no twist or shift.
    Plain,
    /// These two edges are joined with a shift: crossing the bottom or the right edge also moves a
    /// cell this far along it. The shift is not 0, and its size is less than the edge's length.
    Shifted(EdgePair, i64),
    /// The `twisted` edges are joined in reverse, and if `shifted`, with a shift of one cell.
    Klein { twisted: EdgePair, shifted: bool },
    /// Both pairs are joined in reverse.
    Cross,
    /// The top is joined to the left, and the bottom to the right.
    Sphere,
}

/// Two opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum EdgePair {
    TopAndBottom,
    LeftAndRight,
}

impl Surface {
    /// One word for its kind: `shifted-torus`, `klein`, `cross`, `sphere`, `tube` or `strip`.
    pub fn kind(self) -> &'static str {
        self.names()[0]
    }

    /// The name for programs, and the name for people.
    fn names(self) -> [&'static str; 2] {
        match (self.seams, self.edges) {
            (Seams::Plain, Edges::Torus) => ["tube"; 2],
            (Seams::Plain, Edges::Dead) => ["strip"; 2],
            (Seams::Shifted(..), _) => ["shifted-torus", "shifted torus"],
            (Seams::Klein { .. }, _) => ["klein", "Klein bottle"],
            (Seams::Cross, _) => ["cross", "cross-surface"],
            (Seams::Sphere, _) => ["sphere"; 2],
        }
    }
}

/// The grids that [`Grid::Bounded`] cannot describe.
///
/// # Errors
/// [`Error::Size`] if a side is 0 or over 2^63 − 1.
impl Grid {
    /// A torus on which cell (x, `rows`) is cell (x + `shift`, 0). It is a plain torus if `shift` is
    /// a multiple of `cols`.
    pub fn shifted_torus(cols: usize, rows: usize, shift: i64) -> Result<Self, Error> {
        Self::joined(cols, rows, Seams::Shifted(EdgePair::TopAndBottom, shift))
    }

    /// A Klein bottle: what leaves by the left or the right comes back upside down.
    pub fn klein_bottle(cols: usize, rows: usize) -> Result<Self, Error> {
        Self::joined(cols, rows, Seams::Klein { twisted: EdgePair::LeftAndRight, shifted: false })
    }

    /// A cross-surface: what leaves by any edge comes back mirrored by the opposite one.
    pub fn cross_surface(cols: usize, rows: usize) -> Result<Self, Error> {
        Self::joined(cols, rows, Seams::Cross)
    }

    /// A sphere: a square whose top is joined to its left, and whose bottom to its right.
    pub fn sphere(side: usize) -> Result<Self, Error> {
        Self::joined(side, side, Seams::Sphere)
    }

    /// `cols` columns that go up and down for ever: a tube if the edges wrap, else a strip.
    pub fn unbounded_vertically(cols: usize, edges: Edges) -> Result<Self, Error> {
        check_size(cols, 1)?;
        Ok(Self::Surface(Surface { cols, rows: 0, edges, seams: Seams::Plain }))
    }

    /// `rows` rows that go left and right for ever: a tube if the edges wrap, else a strip.
    pub fn unbounded_horizontally(rows: usize, edges: Edges) -> Result<Self, Error> {
        check_size(1, rows)?;
        Ok(Self::Surface(Surface { cols: 0, rows, edges, seams: Seams::Plain }))
    }

    /// The grid that a word stands for: `torus`, `dead`, `klein`, `cross`, `sphere`, `tube`, `strip`
    /// or `plane`. A tube or a strip is `cols` wide and infinitely tall. If `cols` is 0, it is `rows`
    /// tall and infinitely wide instead.
    ///
    /// # Errors
    /// Also [`Error::Argument`] for any other word, and for a sphere that is not square.
    pub fn of_kind(kind: &str, cols: usize, rows: usize) -> Result<Self, Error> {
        let edges = if matches!(kind, "dead" | "strip") { Edges::Dead } else { Edges::Torus };
        match kind {
            "torus" | "dead" => Self::Bounded { cols, rows, edges }.with_size(cols, rows),
            "klein" => Self::klein_bottle(cols, rows),
            "cross" => Self::cross_surface(cols, rows),
            "sphere" => Self::sphere(1)?.with_size(cols, rows),
            "tube" | "strip" if cols == 0 => Self::unbounded_horizontally(rows, edges),
            "tube" | "strip" => Self::unbounded_vertically(cols, edges),
            "plane" => Ok(Self::Plane),
            _ => Err(Error::Argument(
                "edges are torus, dead, klein, cross, sphere, tube, strip or plane",
            )),
        }
    }

    /// The same kind of grid in another size. An infinite side stays so, whatever is given for it.
    ///
    /// # Errors
    /// Also [`Error::Argument`] for a sphere that is not square.
    pub fn with_size(self, cols: usize, rows: usize) -> Result<Self, Error> {
        match self {
            Self::Plane => Ok(self),
            Self::Bounded { edges, .. } => {
                check_size(cols, rows).map(|()| Self::Bounded { cols, rows, edges })
            }
            Self::Surface(Surface { rows: 0, edges, .. }) => {
                Self::unbounded_vertically(cols, edges)
            }
            Self::Surface(Surface { cols: 0, edges, .. }) => {
                Self::unbounded_horizontally(rows, edges)
            }
            Self::Surface(Surface { seams: Seams::Sphere, .. }) if cols != rows => {
                Err(Error::Argument("a sphere has as many columns as rows"))
            }
            Self::Surface(Surface { seams, .. }) => Self::joined(cols, rows, seams),
        }
    }

    /// The grid on which a pattern, once rotated or mirrored, behaves as it did on this one.
    ///
    /// Fails if this grid has an infinite side, or if the result is no grid that Golly can spell: a
    /// mirrored sphere, for example, would join its top to its right.
    #[cfg(feature = "boards")]
    pub(crate) fn turned(self, orientation: Orientation) -> Result<Self, Error> {
        use Orientation::{MirrorX, MirrorY, Rotate90, Rotate270};
        let (cols, rows) = self.size().ok_or(Error::Unbounded)?;
        let transposes = orientation.apply((1, 0)).0 == orientation.apply((0, 0)).0;
        let (cols, rows) = if transposes { (rows, cols) } else { (cols, rows) };
        let Self::Surface(Surface { seams, .. }) = self else { return self.with_size(cols, rows) };
        let turn = |pair| match (pair, transposes) {
            (EdgePair::TopAndBottom, false) | (EdgePair::LeftAndRight, true) => {
                EdgePair::TopAndBottom
            }
            _ => EdgePair::LeftAndRight,
        };
        let swaps_diagonals = matches!(orientation, MirrorX | MirrorY | Rotate90 | Rotate270);
        let (x, y) = orientation.apply((0, 0));
        let is_reversed = |pair| if turn(pair) == EdgePair::TopAndBottom { x < 0 } else { y < 0 };
        let seams = match seams {
            Seams::Shifted(pair, by) => {
                Seams::Shifted(turn(pair), if swaps_diagonals { -by } else { by })
            }
            Seams::Klein { twisted, shifted } if !(shifted && is_reversed(twisted)) => {
                Seams::Klein { twisted: turn(twisted), shifted }
            }
            Seams::Sphere if !swaps_diagonals => seams,
            Seams::Plain | Seams::Cross => seams,
            Seams::Klein { .. } | Seams::Sphere => {
                return Err(Error::Argument(
                    "no grid has the seams that this one would have, turned that way",
                ));
            }
        };
        Self::joined(cols, rows, seams)
    }

    /// The grid with these seams. Shifts are reduced as Golly does, so that two ways to describe the
    /// same grid give equal values.
    pub(super) fn joined(cols: usize, rows: usize, seams: Seams) -> Result<Self, Error> {
        check_size(cols, rows)?;
        let length = |pair| if pair == EdgePair::TopAndBottom { cols as i64 } else { rows as i64 };
        let seams = match seams {
            Seams::Shifted(pair, shift) if shift % length(pair) == 0 => Seams::Plain,
            Seams::Shifted(pair, shift) => Seams::Shifted(pair, shift % length(pair)),
            Seams::Klein { twisted, shifted } => {
                Seams::Klein { twisted, shifted: shifted && length(twisted) % 2 == 0 }
            }
            Seams::Plain | Seams::Cross | Seams::Sphere => seams,
        };
        let edges = Edges::Torus;
        Ok(match seams {
            Seams::Plain => Self::Bounded { cols, rows, edges },
            _ => Self::Surface(Surface { cols, rows, edges, seams }),
        })
    }
}

fn check_size(cols: usize, rows: usize) -> Result<(), Error> {
    if cols.min(rows) == 0 || i64::try_from(cols.max(rows)).is_err() {
        return Err(Error::Size { cols: cols as u64, rows: rows as u64 });
    }
    Ok(())
}

impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { cols, rows, .. }, [_, name]) = (*self, self.names());
        match self.seams {
            Seams::Plain if rows == 0 => write!(f, "{cols}-column {name}"),
            Seams::Plain => write!(f, "{rows}-row {name}"),
            Seams::Cross | Seams::Sphere => write!(f, "{cols}x{rows} {name}"),
            Seams::Shifted(..) | Seams::Klein { .. } => {
                write!(f, "{cols}x{rows} {name} ({})", Grid::Surface(*self).suffix())
            }
        }
    }
}
