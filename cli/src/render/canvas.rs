//! From a rectangle of cells to a picture.

use anyhow::bail;
use life::{Automaton, Drawing, Rect, Window};

use super::shape::Shape;

/// Without `--cell`, cells grow until the picture's longer side is this many pixels.
const PREFERRED_SIDE: u64 = 640;
/// They do not grow beyond this many pixels.
const MAX_CHOSEN_CELL: u64 = 16;
/// Without `--cell`, cells share pixels to keep the longer side within this many.
const MAX_CHOSEN_SIDE: u64 = 2048;

const MAX_SIDE: u128 = 32_768;
const MAX_PIXELS: u128 = 1 << 27;

/// Dead cells around a pattern.
const MARGIN: i64 = 2;

#[derive(Clone, Copy)]
pub struct Canvas {
    window: Window,
    /// What one of the window's pixels is drawn as.
    shape: Shape,
    size: (u16, u16),
}

/// How cells are to look.
#[derive(Clone, Copy)]
pub struct Style {
    pub cell_size: Option<u32>,
    pub is_hexagonal: bool,
}

impl Canvas {
    pub fn new(cells: Rect, Style { cell_size, is_hexagonal }: Style) -> anyhow::Result<Self> {
        let size_at = |zoom: u32| {
            let span = |first: i64, len: u64| {
                let (first, last) = (i128::from(first), i128::from(first) + i128::from(len) - 1);
                ((last >> zoom) - (first >> zoom) + 1) as u64
            };
            (span(cells.x, cells.cols), span(cells.y, cells.rows))
        };
        let longer_side = |zoom: u32| {
            let (width, height) = Shape::new(1, is_hexagonal).size(size_at(zoom));
            u64::try_from(width.max(height)).unwrap_or(u64::MAX)
        };
        let fits = |&zoom: &u32| cell_size.is_some() || longer_side(zoom) <= MAX_CHOSEN_SIDE;
        let zoom = (0..63).find(fits).unwrap_or(63);
        let (cols, rows) = size_at(zoom);
        let scale = match cell_size {
            Some(size) => size.into(),
            // A hexagon of even width lies exactly between the two above it.
            None => match (PREFERRED_SIDE / longer_side(zoom)).clamp(1, MAX_CHOSEN_CELL) {
                scale if is_hexagonal => scale.next_multiple_of(2),
                scale => scale,
            },
        };

        let shape = Shape::new(scale, is_hexagonal);
        let (width, height) = shape.size((cols, rows));
        if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
            bail!(
                "a picture of {width}x{height} pixels is too large: lower --cell or leave it out, \
                 or show a part with --window"
            );
        }
        let window =
            Window { x: cells.x, y: cells.y, cols: cols as usize, rows: rows as usize, zoom };
        Ok(Self { window, shape, size: (width as u16, height as u16) })
    }

    /// The canvas for `cells` with a margin, or of the origin if there are none.
    pub fn around(cells: Option<Rect>, style: Style) -> anyhow::Result<Self> {
        let Rect { x, y, cols, rows } = cells.unwrap_or(Rect { x: 0, y: 0, cols: 1, rows: 1 });
        let (x, y) = (x.saturating_sub(MARGIN), y.saturating_sub(MARGIN));
        let [cols, rows] = [cols, rows].map(|side| side.saturating_add(2 * MARGIN as u64));
        Self::new(Rect { x, y, cols, rows }, style)
    }

    /// The picture's width and height.
    pub fn size(&self) -> (u16, u16) {
        self.size
    }

    /// Where the cells lie in the picture, for its record.
    pub fn drawing(&self) -> Drawing {
        let mut drawing = Drawing::new(self.window, self.shape.width as u32);
        drawing.cell_size.1 = self.shape.pitch as u32;
        drawing.is_staggered = self.shape.is_hexagon;
        drawing
    }

    /// How many cells it shows, or where several share a pixel, how many pixels.
    pub fn cell_count(&self) -> usize {
        self.window.cols * self.window.rows
    }

    /// Reads those cells row by row: 1 for a live one, else 0.
    pub fn read(&self, automaton: &Automaton, cells: &mut [u8]) -> Result<(), life::Error> {
        automaton.read_window(self.window, cells)?;
        cells.iter_mut().for_each(|cell| *cell &= 1);
        Ok(())
    }

    /// The picture's pixels row by row, each with the value of its cell.
    pub fn draw(&self, cells: &[u8]) -> Result<Vec<u8>, life::Error> {
        let (Self { window, shape, size }, lines) = (*self, self.shape.lines());
        let (width, cell_width) = (usize::from(size.0), shape.width as usize);
        let mut pixels = zeros(width * usize::from(size.1))?;
        for (y, row) in cells.chunks(window.cols).enumerate() {
            let indent = shape.indent((window.rows - 1 - y) as u64) as usize;
            for (line, span) in (y * shape.pitch as usize..).zip(&lines) {
                let line = &mut pixels[line * width + indent..][..window.cols * cell_width];
                // The points of the row above reach into this line, and must stay.
                for (&cell, part) in row.iter().zip(line.chunks_mut(cell_width)) {
                    part[span.clone()]
                        .iter_mut()
                        .for_each(|pixel| *pixel = if cell == 0 { *pixel } else { cell });
                }
            }
        }
        Ok(pixels)
    }
}

pub fn zeros<T: Clone + Default>(len: usize) -> Result<Vec<T>, life::Error> {
    let mut items = Vec::new();
    items.try_reserve_exact(len)?;
    items.resize(len, T::default());
    Ok(items)
}
