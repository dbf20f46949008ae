//! Reading a [`Window`] of cells as pixels.
//!
//! Each engine hands over its cells as squares of 64 × 64, and this module finds their pixels. A pixel
//! tells either whether any of its cells is alive, or how many are.

mod square;

use crate::base::error::{Error, check_length};
use crate::base::geometry::Window;
use crate::kernel::simd::Backend;
use square::AddSquare;

/// Up to this zoom a pixel has at most 64 cells, so its count can be an index into a small table.
pub(crate) const MAX_BYTE_ZOOM: u32 = 3;

/// The table in which any life is 255.
const ANY_LIFE: [u8; 64] = {
    let mut bytes = [255; 64];
    bytes[0] = 0;
    bytes
};

/// The pixels of a window, which an engine fills.
pub(crate) struct WindowPixels<'a> {
    /// The top-left pixel, counted from the one that holds the origin.
    pub left: i128,
    pub top: i128,
    pub cols: usize,
    pub rows: usize,
    pub zoom: u32,
    pub values: Values<'a>,
}

pub(crate) enum Values<'a> {
    /// A pixel with no life is 0. One with life is 255, except at zooms from 1 to [`MAX_BYTE_ZOOM`].
    /// There it is `of_count[cells]`, where 63 stands for 64 too. The bytes between the rows are left alone.
    Bytes { bytes: &'a mut [u8], stride: usize, of_count: &'a [u8; 64] },
    /// The number of live cells in each pixel.
    Counts(&'a mut [f32]),
}

impl<'a> WindowPixels<'a> {
    /// Fails unless there is exactly one byte for each pixel.
    pub fn packed(window: Window, bytes: &'a mut [u8]) -> Result<Self, Error> {
        check_length(bytes.len(), window.cols, window.rows)?;
        Self::strided(window, bytes, window.cols)
    }

    /// Fails unless `bytes` holds all the rows, `stride` apart.
    pub fn strided(window: Window, bytes: &'a mut [u8], stride: usize) -> Result<Self, Error> {
        check_stride(bytes.len(), window.cols, window.rows, stride)?;
        Ok(Self::new(window, Values::Bytes { bytes, stride, of_count: &ANY_LIFE }))
    }

    /// `values` must have room for the window.
    pub fn new(window: Window, values: Values<'a>) -> Self {
        let Window { x, y, cols, rows, zoom } = window;
        let (cols, rows) = if cols == 0 || rows == 0 { (0, 0) } else { (cols, rows) };
        let zoom = zoom.min(63);
        Self { left: (x >> zoom).into(), top: (y >> zoom).into(), cols, rows, zoom, values }
    }

    /// Makes every pixel dead.
    pub fn clear(&mut self) {
        match &mut self.values {
            Values::Bytes { bytes, stride, .. } => {
                (0..self.rows).for_each(|y| bytes[y * *stride..][..self.cols].fill(0));
            }
            Values::Counts(counts) => counts.fill(0.0),
        }
    }

    /// Tells whether any of a square of 2^`level` cells a side is in view, given its top-left cell.
    pub fn visibility(&self) -> impl Fn((i128, i128), u32) -> bool + use<> {
        let &Self { left, top, cols, rows, zoom, .. } = self;
        move |(x, y), level| {
            let shows = |cell: i128, first: i128, len: usize| {
                let (start, end) = (cell >> zoom, (cell + (1 << level) - 1) >> zoom);
                start.max(first) < first + len as i128 && end >= first
            };
            shows(x, left, cols) && shows(y, top, rows)
        }
    }

    /// The pixel of a cell that is in view or less than a square from it.
    fn pixel(&self, (x, y): (i128, i128)) -> (isize, isize) {
        (((x >> self.zoom) - self.left) as isize, ((y >> self.zoom) - self.top) as isize)
    }

    /// Adds live cells, which must not be none, to the pixel of a cell that is in view. They are
    /// counted only if the number is needed.
    pub fn add_cells(&mut self, cell: (i128, i128), count: impl FnOnce() -> f32) {
        let count = if matches!(self.values, Values::Counts(_)) { count() } else { 1.0 };
        self.add(self.pixel(cell), count);
    }

    #[inline]
    fn add(&mut self, (x, y): (isize, isize), count: f32) {
        let (x, y) = (x as usize, y as usize);
        if x < self.cols && y < self.rows {
            match &mut self.values {
                Values::Bytes { bytes, stride, .. } => {
                    bytes[y * *stride + x] |= if count > 0.0 { 255 } else { 0 };
                }
                Values::Counts(counts) => counts[y * self.cols + x] += count,
            }
        }
    }

    /// Adds a square that is in view, given its top-left cell.
    pub fn add_square(&mut self, corner: (i128, i128), rows: &[u64; 64], backend: Backend) {
        backend.run(AddSquare { at: self.pixel(corner), pixels: self, rows });
    }
}

/// Fails unless `len` items hold `rows` rows of `cols` that start `stride` apart.
pub(crate) fn check_stride(
    len: usize,
    cols: usize,
    rows: usize,
    stride: usize,
) -> Result<(), Error> {
    let end = rows.saturating_sub(1).saturating_mul(stride).saturating_add(cols);
    if cols == 0 || rows == 0 || (cols <= stride && end <= len) {
        Ok(())
    } else {
        Err(Error::Stride { len, cols, rows, stride })
    }
}
