//! Which cells a picture shows, and their size and shape in it.

use core::ops::Range;

use crate::base::error::Error;
use crate::base::geometry::Window;

/// From this size on, there is room for a gap between cells.
const MIN_SIZE_WITH_GAP: u32 = 5;

/// What a [`Painter`](crate::Painter) paints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// The cells to show. If it is zoomed out, each of its pixels is painted like one cell, but shaded
    /// by its density.
    pub window: Window,
    /// The pixels from a cell to the next in its row.
    pub cell_size: u32,
    /// Whether cells of 5 pixels or more leave their last column and row of pixels dead.
    pub has_gaps: bool,
    /// Whether cells are hexagons, which touch the neighbours that a hexagonal rule gives them.
    pub is_hexagonal: bool,
    /// Whether the grid repeats beyond the edges that are joined, with any shift or twist. Zoomed out,
    /// each copy starts on a whole pixel. Beyond a dead edge, all is painted dead.
    pub wraps: bool,
}

impl View {
    /// The most pixels that the window may have.
    pub const MAX_PIXELS: usize = 1 << 28;

    /// Squares of `cell_size` pixels, without gaps or wrapping.
    pub fn new(window: Window, cell_size: u32) -> Self {
        Self { window, cell_size, has_gaps: false, is_hexagonal: false, wraps: false }
    }

    /// As many squares of `cell_size` pixels as cover an image, from cell (`x`, `y`) at its top left.
    pub fn filling((x, y): (i64, i64), (width, height): (usize, usize), cell_size: u32) -> Self {
        let [cols, rows] = [width, height].map(|side| side.div_ceil(cell_size.max(1) as usize));
        Self::new(Window { x, y, cols, rows, zoom: 0 }, cell_size)
    }

    /// The width and the height of an image that holds it exactly. They saturate.
    pub fn size(&self) -> (u64, u64) {
        let (cols, rows) = (self.window.cols as u64, self.window.rows as u64);
        (
            cols.saturating_mul(self.cell_size.into()).saturating_add(self.indent(0)),
            rows.saturating_mul(self.row_height()).saturating_add(self.overlap()),
        )
    }

    /// The pixels from a row of cells to the next.
    pub fn row_height(&self) -> u64 {
        let width = u64::from(self.cell_size);
        // The rows of regular hexagons are √3/2 of their width apart.
        if self.is_hexagonal { (width * 866 + 500) / 1000 } else { width }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if self.cell_size == 0 {
            Err(Error::Argument("a cell must be at least 1 pixel wide"))
        } else if self.window.cols.saturating_mul(self.window.rows) > Self::MAX_PIXELS {
            Err(Error::Argument("a view's window may have at most 2^28 pixels"))
        } else {
            Ok(())
        }
    }

    /// A hexagon stands on a point, and the points of two rows interlock by this many pixels.
    pub(super) fn overlap(&self) -> u64 {
        if self.is_hexagonal { self.row_height() / 3 } else { 0 }
    }

    /// How far right a row starts. A hexagonal rule ignores the north-east and the south-west, so each
    /// row lies half a cell right of the next. Then a cell touches the north-west and the north above
    /// it, and the south and the south-east below.
    pub(super) fn indent(&self, row: usize) -> u64 {
        let rows_below = self.window.rows.saturating_sub(row + 1) as u64;
        if self.is_hexagonal { rows_below.saturating_mul(self.cell_size.into()) / 2 } else { 0 }
    }

    /// The pixels that a cell fills in one of its lines, counted from its left side.
    pub(super) fn span(&self, line: u64) -> Range<usize> {
        let gap = u64::from(self.has_gaps && self.cell_size >= MIN_SIZE_WITH_GAP);
        let (width, point) = (u64::from(self.cell_size) - gap, self.overlap());
        let Some(lines_below) = (self.row_height() + point - gap).checked_sub(line + 1) else {
            return 0..0;
        };
        // Within a point, the width is measured at the middle of the line.
        let inset = match point.saturating_sub(line.min(lines_below)) {
            0 => 0,
            depth => ((2 * depth - 1) * width).div_ceil(2 * point).div_ceil(2).min(width / 2),
        };
        inset as usize..(width - inset) as usize
    }
}
