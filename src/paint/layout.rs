//! Writing rows of shades into an image, in their colours and at their size.

use core::ops::Range;

use super::Image;
use super::palette::SHADES;
use super::view::View;
use crate::kernel::simd::{Backend, ColourTable};

/// The shades of this many pixels fit in a word.
const MAX_SMALL_CELL: u32 = 8;

/// The two sizes of pixel.
pub(super) trait Pixel: Copy {
    fn of(colour: u32) -> Self;
    /// Gives each pixel the colour of its shade. There are as many of each.
    fn fill(pixels: &mut [Self], shades: &[u8], colours: &ColourTable, backend: Backend);
}

impl Pixel for u8 {
    fn of(colour: u32) -> Self {
        colour as u8
    }

    fn fill(pixels: &mut [Self], shades: &[u8], colours: &ColourTable, backend: Backend) {
        colours.look_up_bytes(shades, pixels, backend);
    }
}

impl Pixel for u32 {
    fn of(colour: u32) -> Self {
        colour
    }

    fn fill(pixels: &mut [Self], shades: &[u8], colours: &ColourTable, backend: Backend) {
        colours.look_up(shades, pixels, backend);
    }
}

/// An image that is being painted, from the top down.
pub(super) struct Layout<'a, P> {
    view: View,
    colours: ColourTable,
    image: Image<'a, P>,
    /// The lines above this one have been written.
    next_line: usize,
    backend: Backend,
}

impl<'a, P: Pixel> Layout<'a, P> {
    pub fn new(view: View, colours: [u32; SHADES], image: Image<'a, P>, backend: Backend) -> Self {
        let image = Image { height: if image.width == 0 { 0 } else { image.height }, ..image };
        Self { view, colours: ColourTable::new(colours), image, next_line: 0, backend }
    }

    /// Paints row `y` of the window, after all the rows above it.
    pub fn paint_row(&mut self, y: usize, shades: &[u8]) {
        let Self { view, image: Image { width, height, pitch, .. }, .. } = *self;
        let top = y as u64 * view.row_height();
        let bottom = (top + view.row_height() + view.overlap()).min(height as u64);
        for line in top..bottom {
            let (span, start) = (view.span(line - top), line as usize * pitch);
            if !view.is_hexagonal && line > top && span == view.span(0) {
                self.image.pixels.copy_within(start - pitch..start - pitch + width, start);
            } else if !view.is_hexagonal && view.cell_size <= MAX_SMALL_CELL && !span.is_empty() {
                self.paint_small_cells(start..start + width, shades, span.end);
            } else {
                // Where hexagons interlock, the points of the row above must stay.
                self.clear_down_to(line as usize + 1);
                let indent = view.indent(y).min(width as u64) as usize;
                self.paint_spans(start + indent..start + width, shades, span);
            }
            self.next_line = self.next_line.max(line as usize + 1);
        }
    }

    /// Makes the lines below the view dead.
    pub fn finish(mut self) {
        self.clear_down_to(self.image.height);
    }

    /// Fills a whole line, in which each cell has `filled` pixels and then perhaps a gap. A loop over so
    /// few pixels would be slow, so each shade is repeated by one multiplication, and all are looked up
    /// together.
    fn paint_small_cells(&mut self, line: Range<usize>, shades: &[u8], filled: usize) {
        const CELLS_AT_ONCE: usize = 256;
        let (size, line) = (self.view.cell_size as usize, &mut self.image.pixels[line]);
        let (line, rest) = line.split_at_mut(line.len().min(shades.len() * size));
        rest.fill(P::of(self.colours.get(0)));
        if size == 1 {
            return P::fill(line, &shades[..line.len()], &self.colours, self.backend);
        }
        let ones = 0x0101_0101_0101_0101_u64 >> (64 - 8 * filled);
        let mut repeated = [0; CELLS_AT_ONCE * MAX_SMALL_CELL as usize];
        for (pixels, shades) in
            line.chunks_mut(CELLS_AT_ONCE * size).zip(shades.chunks(CELLS_AT_ONCE))
        {
            if size == 2 {
                // There are many such cells to a line, and this loop is vectorised.
                for (pair, &shade) in repeated.as_chunks_mut().0.iter_mut().zip(shades) {
                    *pair = (u16::from(shade) * ones as u16).to_le_bytes();
                }
            } else {
                for (i, &shade) in shades.iter().enumerate() {
                    repeated[i * size..][..8]
                        .copy_from_slice(&(u64::from(shade) * ones).to_le_bytes());
                }
            }
            P::fill(pixels, &repeated[..pixels.len()], &self.colours, self.backend);
        }
    }

    /// Fills the same `span` of each cell that starts within `pixels`.
    fn paint_spans(&mut self, pixels: Range<usize>, shades: &[u8], span: Range<usize>) {
        let cells = self.image.pixels[pixels].chunks_mut(self.view.cell_size as usize);
        for (cell, &shade) in cells.zip(shades) {
            let (start, end) = (span.start.min(cell.len()), span.end.min(cell.len()));
            cell[start..end].fill(P::of(self.colours.get(shade)));
        }
    }

    fn clear_down_to(&mut self, end: usize) {
        let Image { width, pitch, .. } = self.image;
        for line in self.next_line..end {
            self.image.pixels[line * pitch..][..width].fill(P::of(self.colours.get(0)));
        }
    }
}
