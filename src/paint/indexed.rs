//! What a file with a table of colours, such as a PNG or a GIF, needs beside its pixels.

use alloc::vec::Vec;

use super::palette::LIVE_SHADES;
use super::{Painter, Palette, View};
use crate::format::write::drawing::Drawing;
use crate::pattern::Colour;

impl Painter {
    /// Makes [`paint_bytes`](Self::paint_bytes) write indices, and describes the picture of `view`.
    ///
    /// The palette must have had colours of the form 0xRRGGBB. The result has the red, green and blue
    /// for each index: two colours if the picture has no shades, and else 32.
    pub fn use_indices(&mut self, view: View) -> (Vec<u8>, Drawing) {
        let Palette { dead, ages, .. } = self.palette;
        let (alive, zoom) = (ages[LIVE_SHADES - 1], view.window.zoom);
        let colours = self.palette.colours(zoom);
        let (palette, colours) = match (zoom, self.age, self.trail) {
            (0, 0, 0) => (Palette::new(0, 1), &[dead, alive][..]),
            _ => (Palette::INDICES, &colours[..]),
        };
        self.palette = palette;

        let mut drawing = Drawing::new(view.window, view.cell_size);
        (drawing.cell_size.1, drawing.is_staggered) = (view.row_height() as u32, view.is_hexagonal);
        (drawing.dead, drawing.alive) = (dead.into(), alive.into());
        drawing.ages = (self.age > 0).then(|| ages.map(Colour::from));
        (colours.iter().flat_map(|&colour| Colour::from(colour).0).collect(), drawing)
    }
}
