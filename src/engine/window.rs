//! Reading a [`Window`] of cells as pixels.
//!
//! Each engine hands over its cells as squares of 64 × 64, and this module finds their pixels. A pixel
//! tells either whether any of its cells is alive, or how many are.

use crate::base::error::{Error, check_length};
use crate::base::geometry::Window;
use crate::kernel::simd::{Backend, Cpu, Kernel, Vector};

/// A square is 2^`SQUARE_LEVEL` cells a side, so that each of its rows is one word.
const SQUARE_LEVEL: u32 = 6;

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
    /// 255 for a pixel with any life, else 0. The bytes between the rows are left alone.
    Bytes { bytes: &'a mut [u8], stride: usize },
    /// The number of live cells in each pixel. It is only for windows that are zoomed out.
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
        Ok(Self::new(window, Values::Bytes { bytes, stride }))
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
            Values::Bytes { bytes, stride } => {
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
                Values::Bytes { bytes, stride } => {
                    bytes[y * *stride + x] |= if count > 0.0 { 255 } else { 0 };
                }
                Values::Counts(counts) => counts[y * self.cols + x] += count,
            }
        }
    }

    /// Adds a square that is in view, given its top-left cell. Missing `rows` at the bottom are dead.
    pub fn add_square(&mut self, corner: (i128, i128), rows: &[u64], backend: Backend) {
        if rows.iter().all(|&row| row == 0) {
            return;
        }
        let (x, y) = self.pixel(corner);
        match (self.zoom, &mut self.values) {
            (0, Values::Bytes { bytes, stride }) => {
                // The square's first column and row inside the window, and the pixel that they meet in.
                let (first_col, first_row) = (x.min(0).unsigned_abs(), y.min(0).unsigned_abs());
                let (left, top) = (x.max(0) as usize, y.max(0) as usize);
                let rows = &rows[first_row..rows.len().min(first_row + self.rows - top)];
                let (bytes, stride) = (&mut bytes[top * *stride + left..], *stride);
                let width = (64 - first_col).min(self.cols - left);
                backend.run(UnpackRows { rows, first_col, width, bytes, stride });
            }
            (SQUARE_LEVEL.., _) => self
                .add_cells(corner, || rows.iter().map(|row| row.count_ones()).sum::<u32>() as f32),
            (zoom, _) => {
                for (y, strip) in (y..).zip(rows.chunks(1 << zoom)) {
                    self.add_strip((x, y), strip);
                }
            }
        }
    }

    /// Adds the rows of a square that share a row of pixels, when a pixel is narrower than the square.
    ///
    /// This is the usual count of a word's bits by adding neighbouring fields, stopped when a field
    /// is as wide as a pixel. The sum over the rows needs fields twice as wide, so the even pixels
    /// and the odd ones get a word each.
    fn add_strip(&mut self, (x, y): (isize, isize), strip: &[u64]) {
        const EVEN_FIELDS: [u64; 6] = [
            0x5555_5555_5555_5555,
            0x3333_3333_3333_3333,
            0x0f0f_0f0f_0f0f_0f0f,
            0x00ff_00ff_00ff_00ff,
            0x0000_ffff_0000_ffff,
            0x0000_0000_ffff_ffff,
        ];
        let split = |word: u64, level: u32| {
            let even = EVEN_FIELDS[level as usize];
            (word & even, word >> (1 << level) & even)
        };
        let (mut even, mut odd) = (0, 0);
        for &row in strip {
            let fields = (1..=self.zoom).fold(split(row, 0), |(a, b), level| split(a + b, level));
            (even, odd) = (even + fields.0, odd + fields.1);
        }
        let field_bits = 2 << self.zoom;
        for (mut x, mut counts) in [(x, even), (x + 1, odd)] {
            while counts != 0 {
                self.add((x, y), (counts & u64::MAX >> (64 - field_bits)) as i32 as f32);
                (x, counts) = (x + 2, counts.unbounded_shr(field_bits));
            }
        }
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

/// Writes `width` cells of each row, from `first_col` on, as bytes.
struct UnpackRows<'a> {
    rows: &'a [u64],
    first_col: usize,
    width: usize,
    bytes: &'a mut [u8],
    stride: usize,
}

impl Kernel for UnpackRows<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        for (y, row) in self.rows.iter().enumerate() {
            cpu.unpack(row >> self.first_col, &mut self.bytes[y * self.stride..][..self.width]);
        }
    }
}
