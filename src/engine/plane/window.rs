//! Reading a part of the plane as pixels.

use super::Plane;
use super::cache::WalkCache;
use super::store::PlacedNode;
use crate::base::error::Error;
use crate::base::geometry::Window;
use crate::engine::tiles::LEVEL;
use crate::engine::window::WindowPixels;

impl Plane {
    /// Draws `window` into `pixels`, row by row. Fails if `pixels` is not the window's size.
    ///
    /// The time is proportional to the number of pixels, at any zoom. After short advances it may
    /// be proportional to the area that has live cells instead.
    pub fn read_window(&self, window: Window, pixels: &mut [u8]) -> Result<(), Error> {
        WindowPixels::packed(window, pixels).map(|mut pixels| self.fill_window(&mut pixels))
    }

    pub(crate) fn fill_window(&self, pixels: &mut WindowPixels<'_>) {
        if let Some(tiles) = self.tiles() {
            return tiles.fill_window(pixels, self.backend);
        }
        pixels.clear();
        let (is_visible, mut populations) = (pixels.visibility(), WalkCache::default());
        let is_wanted = |node: &PlacedNode| is_visible((node.x, node.y), node.level);
        for node in self.store.occupied_nodes(self.tree, pixels.zoom.max(LEVEL), &is_wanted) {
            let corner = (node.x, node.y);
            if pixels.zoom < LEVEL {
                self.store.tile(node.id).add_to_window(corner, pixels, self.backend);
            } else {
                pixels
                    .add_cells(corner, || self.store.population(node.id, &mut populations) as f32);
            }
        }
    }
}
