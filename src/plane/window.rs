//! Drawing a part of the plane as pixels.

use super::Plane;
use super::store::Square;
use crate::error::Error;
use crate::geometry::{Window, set_bits};
use crate::simd::{Backend, Cpu, Kernel, Vector};
use crate::tiles::{LEVEL, SIDE, Tile};

impl Plane {
    /// Draws `window` into `pixels`, row by row, in time that follows their number at any zoom.
    /// Between short advances it may follow the area that has life instead. Fails if `pixels` is
    /// not the window's size.
    pub fn read_window(&self, window: Window, pixels: &mut [u8]) -> Result<(), Error> {
        let (left, top, zoom) = window.start(pixels)?;
        let view =
            View { left, top, cols: window.cols, rows: window.rows, zoom, backend: self.backend };
        if let Some(tiles) = self.tiles() {
            for ((i, j), [tile, _]) in tiles.iter() {
                let corner = (i128::from(i) << LEVEL, i128::from(j) << LEVEL);
                if view.shows(corner, LEVEL) && !tile.is_empty() {
                    view.draw(corner, tile, pixels);
                }
            }
            return Ok(());
        }
        let is_visible = |square: &Square| view.shows((square.x, square.y), square.level);
        for square in self.store.squares(self.tree, zoom.max(LEVEL), is_visible) {
            if zoom < LEVEL {
                view.draw((square.x, square.y), &self.store.tile(square.id), pixels);
            } else {
                view.light(view.pixel(square.x, square.y), pixels);
            }
        }
        Ok(())
    }
}

struct View {
    /// The top-left pixel, counted from the one that holds the origin.
    left: i128,
    top: i128,
    cols: usize,
    rows: usize,
    zoom: u32,
    backend: Backend,
}

impl View {
    /// The pixel that holds a cell.
    fn pixel(&self, x: i128, y: i128) -> (i128, i128) {
        ((x >> self.zoom) - self.left, (y >> self.zoom) - self.top)
    }

    /// Whether any of the square with this top-left cell is in view.
    fn shows(&self, (x, y): (i128, i128), level: u32) -> bool {
        let (first_x, first_y) = self.pixel(x, y);
        let (last_x, last_y) = self.pixel(x + (1 << level) - 1, y + (1 << level) - 1);
        first_x.max(0) < self.cols as i128
            && first_y.max(0) < self.rows as i128
            && last_x >= 0
            && last_y >= 0
    }

    fn light(&self, (x, y): (i128, i128), pixels: &mut [u8]) {
        if (0..self.cols as i128).contains(&x) && (0..self.rows as i128).contains(&y) {
            pixels[y as usize * self.cols + x as usize] = 255;
        }
    }

    /// Draws a tile that has life and is in view.
    fn draw(&self, (x, y): (i128, i128), tile: &Tile, pixels: &mut [u8]) {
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
