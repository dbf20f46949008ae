//! Drawing a part of the plane as pixels.

use super::Plane;
use super::store::PlacedNode;
use crate::base::error::Error;
use crate::base::geometry::Window;
use crate::engine::tiles::{LEVEL, View};

impl Plane {
    /// Draws `window` into `pixels`, row by row. Fails if `pixels` is not the window's size.
    ///
    /// The time is proportional to the number of pixels, at any zoom. After short advances it may
    /// be proportional to the area that has live cells instead.
    pub fn read_window(&self, window: Window, pixels: &mut [u8]) -> Result<(), Error> {
        let view = View::start(window, pixels, self.backend)?;
        if let Some(tiles) = self.tiles() {
            for (key, [tile, _]) in tiles.iter() {
                view.draw_if_shown(key, || tile, pixels);
            }
            return Ok(());
        }
        let is_visible = |square: &PlacedNode| view.shows((square.x, square.y), square.level);
        for square in self.store.occupied_nodes(self.tree, view.zoom.max(LEVEL), &is_visible) {
            if view.zoom < LEVEL {
                view.draw((square.x, square.y), &self.store.tile(square.id), pixels);
            } else {
                view.light(view.pixel(square.x, square.y), pixels);
            }
        }
        Ok(())
    }
}
