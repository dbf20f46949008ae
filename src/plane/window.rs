//! Drawing a part of the plane as pixels.

use super::Plane;
use super::leaf::{self, Leaf, SIDE};
use super::store::Square;
use crate::error::Error;
use crate::geometry::Window;
use crate::simd::{Cpu, Kernel, Vector};

impl Plane {
    /// Draws `window` into `pixels`, row by row, in time that follows their number at any zoom.
    /// Fails if `pixels` is not the window's size.
    pub fn read_window(&self, window: Window, pixels: &mut [u8]) -> Result<(), Error> {
        let (left, top, zoom) = window.start(pixels)?;
        let (cols, rows) = (window.cols as i128, window.rows as i128);
        let pixel = |x: i128, y: i128| ((x >> zoom) - left, (y >> zoom) - top);
        let is_visible = |square: &Square| {
            let (x, y) = pixel(square.x, square.y);
            let (last_x, last_y) =
                pixel(square.x + square.side() - 1, square.y + square.side() - 1);
            x.max(0) < cols && y.max(0) < rows && last_x >= 0 && last_y >= 0
        };
        if zoom == 0 {
            for square in self.store.squares(self.tree, leaf::LEVEL + 1, is_visible) {
                let (x, y) = pixel(square.x, square.y);
                let leaves = self.store.leaves(self.store.children(square.id));
                let (x, y) = (x as isize, y as isize);
                self.backend.run(DrawLeaves { leaves, x, y, pixels, cols: window.cols });
            }
            return Ok(());
        }
        let mut light = |(x, y): (i128, i128)| {
            if (0..cols).contains(&x) && (0..rows).contains(&y) {
                pixels[y as usize * window.cols + x as usize] = 255;
            }
        };
        for square in self.store.squares(self.tree, zoom.max(leaf::LEVEL), is_visible) {
            let (x, y) = pixel(square.x, square.y);
            if zoom >= leaf::LEVEL {
                light((x, y));
            } else {
                let cells = self.store.leaf(square.id).cells();
                cells.for_each(|(i, j)| light((x + (i >> zoom) as i128, y + (j >> zoom) as i128)));
            }
        }
        Ok(())
    }
}

/// Draws a square of four leaves at one cell a pixel, a word of 64 cells at a time.
struct DrawLeaves<'a> {
    leaves: [&'a Leaf; 4],
    /// The pixel of its top-left cell. At least one of its cells lies in the window.
    x: isize,
    y: isize,
    pixels: &'a mut [u8],
    cols: usize,
}

impl Kernel for DrawLeaves<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        const WORD: usize = 2 * SIDE;
        let [nw, ne, sw, se] = self.leaves;
        // Its first column and row inside the window, and the pixel that they meet in.
        let (first_col, first_row) = (self.x.min(0).unsigned_abs(), self.y.min(0).unsigned_abs());
        let (left, top) = (self.x.max(0) as usize, self.y.max(0) as usize);
        let width = (WORD - first_col).min(self.cols - left);

        let lines = self.pixels[top * self.cols..].chunks_mut(self.cols);
        for (row, line) in (first_row..WORD).zip(lines) {
            let (west, east) = if row < SIDE { (nw, ne) } else { (sw, se) };
            let word = u64::from(west.row(row % SIDE)) | u64::from(east.row(row % SIDE)) << SIDE;
            cpu.unpack(word >> first_col, &mut line[left..left + width]);
        }
    }
}
