//! Rectangles, windows and symmetries. x grows to the right and y downward.

use crate::error::{Error, check_length};

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// The rectangle with these corners, both inside it.
    pub(crate) fn spanning((left, top): (i64, i64), (right, bottom): (i64, i64)) -> Self {
        Self { x: left, y: top, cols: right.abs_diff(left) + 1, rows: bottom.abs_diff(top) + 1 }
    }
}

/// A view of the cells as `cols` × `rows` pixels, each a square of 2^`zoom` cells a side.
///
/// A pixel is 255 if any of its cells is alive, else 0. Pixels lie on multiples of their size:
/// the top-left one is the pixel that holds cell (`x`, `y`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// Checks and clears `pixels`, and returns the top-left pixel's coordinates and the zoom.
    pub(crate) fn start(&self, pixels: &mut [u8]) -> Result<(i128, i128, u32), Error> {
        check_length(pixels.len(), self.cols, self.rows)?;
        pixels.fill(0);
        let zoom = self.zoom.min(63);
        Ok(((self.x >> zoom).into(), (self.y >> zoom).into(), zoom))
    }
}

/// One of the eight ways to lay a pattern down. Rotations are clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    /// (0, 0).
    pub(crate) fn apply(self, (x, y): (i64, i64)) -> (i64, i64) {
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
}

/// `len` live cells in a row, from (`x`, `y`) to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub x: i64,
    pub y: i64,
    pub len: u64,
}

/// The positions of a word's set bits, the lowest first.
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}
