//! Reading tiles as pixels.

use super::Tiles;
use super::tile::{LEVEL, SIDE, Tile};
use crate::engine::window::WindowPixels;
use crate::kernel::simd::Backend;

impl Tiles {
    pub fn fill_window(&self, pixels: &mut WindowPixels<'_>, backend: Backend) {
        pixels.clear();
        let is_visible = pixels.visibility();
        for ((i, j), [tile, _]) in self.iter() {
            let corner = (i128::from(i) << LEVEL, i128::from(j) << LEVEL);
            if is_visible(corner, LEVEL) {
                tile.add_to_window(corner, pixels, backend);
            }
        }
    }
}

impl Tile {
    /// The tile must be in view when its top-left cell is at `corner`.
    pub fn add_to_window(
        &self,
        corner: (i128, i128),
        pixels: &mut WindowPixels<'_>,
        backend: Backend,
    ) {
        let rows: [u64; SIDE] = core::array::from_fn(|y| self.row(y));
        pixels.add_square(corner, &rows, backend);
    }
}
