//! Drawing a part of the plane as pixels.

use super::Plane;
use super::store::Square;
use crate::base::error::Error;
use crate::base::geometry::Window;
use crate::engine::tiles::{LEVEL, View};

impl Plane {
    /// Draws `window` into `pixels`, row by row, in time that follows their number at any zoom.
    /// Between short advances it may follow the area that has life instead. Fails if `pixels` is
    /// not the window's size.
    pub fn read_window(&self, window: Window, pixels: &mut [u8]) -> Result<(), Error> {
        let view = View::start(window, pixels, self.backend)?;
        if let Some(tiles) = self.tiles() {
            for (key, [tile, _]) in tiles.iter() {
                view.draw_if_shown(key, || tile, pixels);
            }
            return Ok(());
        }
        let is_visible = |square: &Square| view.shows((square.x, square.y), square.level);
        for square in self.store.squares(self.tree, view.zoom.max(LEVEL), is_visible) {
            if view.zoom < LEVEL {
                view.draw((square.x, square.y), &self.store.tile(square.id), pixels);
            } else {
                view.light(view.pixel(square.x, square.y), pixels);
            }
        }
        Ok(())
    }
}
