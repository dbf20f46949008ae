//! Rectangles, windows, symmetries and sets of cells. x grows to the right and y downward.

use core::hash::{Hash, Hasher};
use core::{fmt, str::FromStr};

use crate::base::error::Error;

/// The (x, y) of a cell.
pub(crate) type Point = (i64, i64);

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The width in cells.
    pub cols: u64,
    /// The height in cells.
    pub rows: u64,
}

impl Rect {
    /// The rectangle with these two opposite corners, both inside it.
    pub fn spanning((x0, y0): (i64, i64), (x1, y1): (i64, i64)) -> Self {
        let side = |a: i64, b: i64| a.abs_diff(b).saturating_add(1);
        Self { x: x0.min(x1), y: y0.min(y1), cols: side(x0, x1), rows: side(y0, y1) }
    }

    /// The smallest rectangle around the cells, if there are any.
    pub fn around(cells: impl IntoIterator<Item = (i64, i64)>) -> Option<Self> {
        let (mut low, mut high) = ((i64::MAX, i64::MAX), (i64::MIN, i64::MIN));
        cells.into_iter().for_each(|(x, y)| {
            (low, high) = ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)));
        });
        (low.0 <= high.0).then(|| Self::spanning(low, high))
    }

    /// The last cell, unless the rectangle is empty or reaches beyond 64-bit coordinates.
    pub fn bottom_right(self) -> Option<(i64, i64)> {
        let last = |first: i64, len: u64| first.checked_add_unsigned(len.checked_sub(1)?);
        Some((last(self.x, self.cols)?, last(self.y, self.rows)?))
    }

    /// Whether a cell lies inside.
    pub fn contains(self, x: i64, y: i64) -> bool {
        let within = |at: i64, first: i64, len: u64| at >= first && at.abs_diff(first) < len;
        within(x, self.x, self.cols) && within(y, self.y, self.rows)
    }

    /// The smallest rectangle around both. An empty one adds nothing.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let is_empty = |rect: Self| rect.cols == 0 || rect.rows == 0;
        if is_empty(self) || is_empty(other) {
            return if is_empty(other) { self } else { other };
        }
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let cols = |rect: Self| rect.x.abs_diff(x).saturating_add(rect.cols);
        let rows = |rect: Self| rect.y.abs_diff(y).saturating_add(rect.rows);
        Self { x, y, cols: cols(self).max(cols(other)), rows: rows(self).max(rows(other)) }
    }

    /// Whether `other` lies within this one.
    pub(crate) fn covers(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// The cells that lie in both, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let overlap = |(a, a_len): (i64, u64), (b, b_len): (i64, u64)| {
            let start = a.max(b);
            let len = a_len
                .saturating_sub(start.abs_diff(a))
                .min(b_len.saturating_sub(start.abs_diff(b)));
            (len > 0).then_some((start, len))
        };
        let (x, cols) = overlap((self.x, self.cols), (other.x, other.cols))?;
        let (y, rows) = overlap((self.y, self.rows), (other.y, other.rows))?;
        Some(Self { x, y, cols, rows })
    }
}

/// A view of the cells as `cols` × `rows` pixels, each a square of 2^`zoom` cells a side.
///
/// A pixel is 255 if any of its cells is alive, else 0. Pixels start at coordinates that are
/// multiples of 2^`zoom`, and the top-left one is the pixel that holds cell (`x`, `y`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Window {
    /// A column in the leftmost pixel.
    pub x: i64,
    /// A row in the top pixel.
    pub y: i64,
    /// The width in pixels.
    pub cols: usize,
    /// The height in pixels.
    pub rows: usize,
    /// 0 shows one cell a pixel. More than 63 counts as 63.
    pub zoom: u32,
}

impl Window {
    /// The window that shows all of `cells`, which must not be none, at this zoom. Its sides
    /// saturate.
    pub fn around(cells: Rect, zoom: u32) -> Self {
        let span = |first: i64, len: u64| {
            let (first, last) = (i128::from(first), i128::from(first) + i128::from(len) - 1);
            let pixels = (last >> zoom.min(63)) - (first >> zoom.min(63)) + 1;
            pixels.try_into().unwrap_or(usize::MAX)
        };
        let Rect { x, y, cols, rows } = cells;
        Self { x, y, cols: span(x, cols), rows: span(y, rows), zoom }
    }
}

/// One of the eight rotations and reflections of a pattern. Rotations are clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Orientation {
    /// As it is.
    #[default]
    Identity,
    /// A quarter turn.
    Rotate90,
    /// A half turn.
    Rotate180,
    /// Three quarters of a turn.
    Rotate270,
    /// Left and right swapped.
    MirrorX,
    /// Top and bottom swapped.
    MirrorY,
    /// Mirrored in the diagonal through the top-left corner.
    Transpose,
    /// Mirrored in the diagonal through the top-right corner.
    AntiTranspose,
}

impl Orientation {
    /// All eight.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Rotate90,
        Self::Rotate180,
        Self::Rotate270,
        Self::MirrorX,
        Self::MirrorY,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// Where cell (`x`, `y`) goes as the plane turns about the corner between cells (−1, −1) and
    /// (0, 0). A mirrored coordinate is therefore −1 − x, which never overflows.
    pub fn apply(self, (x, y): (i64, i64)) -> (i64, i64) {
        match self {
            Self::Identity => (x, y),
            Self::Rotate90 => (!y, x),
            Self::Rotate180 => (!x, !y),
            Self::Rotate270 => (y, !x),
            Self::MirrorX => (!x, y),
            Self::MirrorY => (x, !y),
            Self::Transpose => (y, x),
            Self::AntiTranspose => (!y, !x),
        }
    }

    /// The orientation that undoes this one.
    pub(crate) fn inverse(self) -> Self {
        match self {
            Self::Rotate90 => Self::Rotate270,
            Self::Rotate270 => Self::Rotate90,
            own_inverse => own_inverse,
        }
    }

    /// Whether rows become columns.
    pub(crate) fn swaps_axes(self) -> bool {
        matches!(self, Self::Rotate90 | Self::Rotate270 | Self::Transpose | Self::AntiTranspose)
    }

    /// Where a rectangle goes, unless it has no [bottom right](Rect::bottom_right).
    pub(crate) fn apply_to_rect(self, rect: Rect) -> Option<Rect> {
        Some(Rect::spanning(self.apply((rect.x, rect.y)), self.apply(rect.bottom_right()?)))
    }
}

/// The names of [`Orientation::ALL`].
const NAMES: [&str; 8] = [
    "identity",
    "rotate-90",
    "rotate-180",
    "rotate-270",
    "mirror-x",
    "mirror-y",
    "transpose",
    "anti-transpose",
];

impl fmt::Display for Orientation {
    /// `identity`, `rotate-90`, `mirror-x`, `anti-transpose` and so on.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize])
    }
}

impl FromStr for Orientation {
    type Err = Error;

    /// Accepts the names that `Display` gives.
    fn from_str(text: &str) -> Result<Self, Error> {
        const KNOWN: &str = "an orientation is identity, rotate-90, rotate-180, rotate-270, \
                             mirror-x, mirror-y, transpose or anti-transpose";
        let index = NAMES.iter().position(|name| name.eq_ignore_ascii_case(text));
        index.map(|index| Self::ALL[index]).ok_or(Error::Argument(KNOWN))
    }
}

/// A way to make one set of live cells out of two.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SetOperation {
    /// The cells that are alive in either: `a | b`.
    Union,
    /// Those that are alive in both: `a & b`.
    Intersection,
    /// Those that are alive in the first and not in the second: `a - b`.
    Difference,
    /// Those that are alive in exactly one: `a ^ b`.
    SymmetricDifference,
}

#[cfg(feature = "alloc")]
impl SetOperation {
    /// The result for 64 pairs of cells.
    pub(crate) fn apply(self, a: u64, b: u64) -> u64 {
        match self {
            Self::Union => a | b,
            Self::Intersection => a & b,
            Self::Difference => a & !b,
            Self::SymmetricDifference => a ^ b,
        }
    }
}

/// `len` live cells in a row, from (`x`, `y`) to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub x: i64,
    pub y: i64,
    pub len: u64,
}

impl Run {
    pub fn cells(self) -> impl Iterator<Item = Point> {
        (0..self.len).map(move |i| (self.x.wrapping_add_unsigned(i), self.y))
    }
}

/// Hashes a set of cells, with the same result in whatever order they come.
///
/// A quadtree may hold more cells than could ever be listed. So if there are more than 2^20, only
/// the population and the bounding box are hashed.
pub(crate) fn hash_cells(
    population: u128,
    bounds: Option<Rect>,
    mut cells: impl Iterator<Item = Point>,
    state: &mut impl Hasher,
) {
    const MAX_LISTED: u128 = 1 << 20;
    let sum = if population <= MAX_LISTED { sum_of_hashes(&mut cells) } else { 0 };
    (population, bounds, sum).hash(state);
}

#[inline(never)]
fn sum_of_hashes(cells: &mut dyn Iterator<Item = Point>) -> u64 {
    let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    cells.map(|(x, y)| mix(mix(mix(x as u64) ^ y as u64))).fold(0, u64::wrapping_add)
}

/// The positions of a word's set bits, the lowest first.
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}
