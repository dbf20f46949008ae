//! Drawing tiles as pixels.

use core::borrow::Borrow;

use super::tile::{LEVEL, SIDE, Tile};
use crate::base::error::Error;
use crate::base::geometry::{Point, Window, set_bits};
use crate::kernel::simd::{Backend, Cpu, Kernel, Vector};

/// A window that is being drawn.
pub(crate) struct View {
    /// The top-left pixel, counted from the one that holds the origin.
    left: i128,
    top: i128,
    cols: usize,
    rows: usize,
    pub zoom: u32,
    backend: Backend,
}

impl View {
    /// Checks and clears `pixels`.
    pub fn start(window: Window, pixels: &mut [u8], backend: Backend) -> Result<Self, Error> {
        let (left, top, zoom) = window.start(pixels)?;
        Ok(Self { left, top, cols: window.cols, rows: window.rows, zoom, backend })
    }

    /// Draws the tile at a key. It is asked for only if it is in view.
    #[inline]
    pub fn draw_if_shown<T: Borrow<Tile>>(
        &self,
        (i, j): Point,
        tile: impl FnOnce() -> T,
        pixels: &mut [u8],
    ) {
        let corner = (i128::from(i) << LEVEL, i128::from(j) << LEVEL);
        if let Some(tile) = self.shows(corner, LEVEL).then(tile)
            && !tile.borrow().is_empty()
        {
            self.draw(corner, tile.borrow(), pixels);
        }
    }

    /// The pixel that holds a cell.
    pub fn pixel(&self, x: i128, y: i128) -> (i128, i128) {
        ((x >> self.zoom) - self.left, (y >> self.zoom) - self.top)
    }

    /// Whether any of the square with this top-left cell is in view.
    pub fn shows(&self, (x, y): (i128, i128), level: u32) -> bool {
        let (first_x, first_y) = self.pixel(x, y);
        let (last_x, last_y) = self.pixel(x + (1 << level) - 1, y + (1 << level) - 1);
        first_x.max(0) < self.cols as i128
            && first_y.max(0) < self.rows as i128
            && last_x >= 0
            && last_y >= 0
    }

    pub fn light(&self, (x, y): (i128, i128), pixels: &mut [u8]) {
        if (0..self.cols as i128).contains(&x) && (0..self.rows as i128).contains(&y) {
            pixels[y as usize * self.cols + x as usize] = 255;
        }
    }

    /// Draws a tile that has life and is in view.
    pub fn draw(&self, (x, y): (i128, i128), tile: &Tile, pixels: &mut [u8]) {
        let (x, y) = self.pixel(x, y);
        match self.zoom {
            0 => self.backend.run(DrawTile {
                tile,
                x: x as isize,
                y: y as isize,
                pixels,
                cols: self.cols,
            }),
            LEVEL.. => self.light((x, y), pixels),
            zoom => {
                for j in 0..SIDE >> zoom {
                    let rows = (j << zoom..(j + 1) << zoom).fold(0, |all, row| all | tile.row(row));
                    for i in set_bits(rows) {
                        self.light((x + i128::from(i >> zoom), y + j as i128), pixels);
                    }
                }
            }
        }
    }
}

/// Draws a tile at one cell a pixel, a row at a time.
struct DrawTile<'a> {
    tile: &'a Tile,
    /// The pixel of its top-left cell, which may lie outside the window.
    x: isize,
    y: isize,
    pixels: &'a mut [u8],
    cols: usize,
}

impl Kernel for DrawTile<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        // Its first column and row inside the window, and the pixel that they meet in.
        let (first_col, first_row) = (self.x.min(0).unsigned_abs(), self.y.min(0).unsigned_abs());
        let (left, top) = (self.x.max(0) as usize, self.y.max(0) as usize);
        let width = (SIDE - first_col).min(self.cols - left);
        for (row, line) in
            (first_row..SIDE).zip(self.pixels[top * self.cols..].chunks_mut(self.cols))
        {
            cpu.unpack(self.tile.row(row) >> first_col, &mut line[left..left + width]);
        }
    }
}
