//! From a rectangle of cells to a picture.

use anyhow::bail;
use life::{Automaton, Rect, Window};

/// Without `--cell`, cells grow until the picture's longer side is this many pixels.
const PREFERRED_SIDE: u64 = 640;
/// They do not grow beyond this many pixels.
const MAX_CHOSEN_CELL: u64 = 16;
/// Without `--cell`, cells share pixels to keep the longer side within this many.
const MAX_CHOSEN_SIDE: u64 = 2048;

const MAX_SIDE: u128 = 32_768;
const MAX_PIXELS: u128 = 1 << 27;

/// From this size on, cells have a gap between them.
const GAP_FROM: usize = 5;
/// Dead cells around a pattern.
const MARGIN: i64 = 2;

pub struct Canvas {
    window: Window,
    /// The picture's pixels across one of the window's.
    scale: usize,
}

impl Canvas {
    pub fn new(cells: Rect, cell_size: Option<u32>) -> anyhow::Result<Self> {
        let size_at = |zoom: u32| {
            let span = |first: i64, len: u64| {
                let (first, last) = (i128::from(first), i128::from(first) + i128::from(len) - 1);
                ((last >> zoom) - (first >> zoom) + 1) as u64
            };
            (span(cells.x, cells.cols), span(cells.y, cells.rows))
        };
        let fits = |&zoom: &u32| {
            cell_size.is_some() || size_at(zoom).0.max(size_at(zoom).1) <= MAX_CHOSEN_SIDE
        };
        let zoom = (0..63).find(fits).unwrap_or(63);
        let (cols, rows) = size_at(zoom);
        let scale = cell_size
            .map_or((PREFERRED_SIDE / cols.max(rows)).clamp(1, MAX_CHOSEN_CELL), u64::from);

        let [width, height] = [cols, rows].map(|side| u128::from(side) * u128::from(scale));
        if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
            bail!(
                "a picture of {width}x{height} pixels is too large: lower --cell or leave it out, \
                 or show a part with --window"
            );
        }
        let window =
            Window { x: cells.x, y: cells.y, cols: cols as usize, rows: rows as usize, zoom };
        Ok(Self { window, scale: scale as usize })
    }

    /// The canvas for `cells` with a margin, or of the origin if there are none.
    pub fn around(cells: Option<Rect>, cell_size: Option<u32>) -> anyhow::Result<Self> {
        let Rect { x, y, cols, rows } = cells.unwrap_or(Rect { x: 0, y: 0, cols: 1, rows: 1 });
        let (x, y) = (x.saturating_sub(MARGIN), y.saturating_sub(MARGIN));
        let [cols, rows] = [cols, rows].map(|side| side.saturating_add(2 * MARGIN as u64));
        Self::new(Rect { x, y, cols, rows }, cell_size)
    }

    /// The picture's width and height.
    pub fn size(&self) -> (u16, u16) {
        ((self.window.cols * self.scale) as u16, (self.window.rows * self.scale) as u16)
    }

    /// The picture's pixels row by row: 1 for a live cell, else 0.
    pub fn draw(&self, automaton: &Automaton) -> anyhow::Result<Vec<u8>> {
        let Self { window, scale } = *self;
        let mut cells = zeros(window.cols * window.rows)?;
        automaton.read_window(window, &mut cells)?;

        let (width, filled) = (window.cols * scale, scale - usize::from(scale >= GAP_FROM));
        let mut pixels = zeros(cells.len() * scale * scale)?;
        for (row, lines) in cells.chunks(window.cols).zip(pixels.chunks_mut(width * scale)) {
            for (cell, square) in row.iter().zip(lines.chunks_mut(scale)) {
                square[..filled].fill(cell & 1);
            }
            (1..filled).for_each(|line| lines.copy_within(..width, line * width));
        }
        Ok(pixels)
    }
}

fn zeros(len: usize) -> Result<Vec<u8>, life::Error> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(len)?;
    bytes.resize(len, 0);
    Ok(bytes)
}
