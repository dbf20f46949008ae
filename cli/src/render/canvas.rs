//! Choosing the size of a picture, and of the cells in it.

use anyhow::bail;
use life::{Rect, View, Window};

/// Without `--cell`, cells grow until the picture's longer side is this many pixels.
const PREFERRED_SIDE: u64 = 640;
/// They do not grow beyond this many pixels.
const MAX_CHOSEN_CELL: u64 = 16;
/// Without `--cell`, cells share pixels to keep the longer side within this many.
const MAX_CHOSEN_SIDE: u64 = 2048;

const MAX_SIDE: u64 = 32_768;
const MAX_PIXELS: u64 = 1 << 27;

/// Dead cells around a pattern.
const MARGIN: i64 = 2;

#[derive(Clone, Copy)]
pub struct Canvas {
    pub view: View,
    /// The picture's width and height.
    pub size: (u16, u16),
}

/// How cells are to look.
#[derive(Clone, Copy)]
pub struct Style {
    pub cell_size: Option<u32>,
    pub is_hexagonal: bool,
}

impl Canvas {
    pub fn new(cells: Rect, Style { cell_size, is_hexagonal }: Style) -> anyhow::Result<Self> {
        let view_at = |zoom: u32, cell_size: u32| {
            let mut view = View::new(Window::around(cells, zoom), cell_size);
            (view.has_gaps, view.is_hexagonal) = (true, is_hexagonal);
            view
        };
        let longer_side = |zoom: u32| {
            let (width, height) = view_at(zoom, 1).size();
            width.max(height)
        };
        let fits = |&zoom: &u32| cell_size.is_some() || longer_side(zoom) <= MAX_CHOSEN_SIDE;
        let zoom = (0..63).find(fits).unwrap_or(63);
        let chosen = (PREFERRED_SIDE / longer_side(zoom)).clamp(1, MAX_CHOSEN_CELL) as u32;
        // A hexagon of even width lies exactly between the two above it.
        let chosen = if is_hexagonal { chosen.next_multiple_of(2) } else { chosen };

        let view = view_at(zoom, cell_size.unwrap_or(chosen));
        let (width, height) = view.size();
        if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
            bail!(
                "a picture of {width}x{height} pixels is too large: lower --cell or leave it out, \
                 or show a part with --window"
            );
        }
        Ok(Self { view, size: (width as u16, height as u16) })
    }

    /// The canvas for `cells` with a margin, or of the origin if there are none.
    pub fn around(cells: Option<Rect>, style: Style) -> anyhow::Result<Self> {
        let Rect { x, y, cols, rows } = cells.unwrap_or(Rect { x: 0, y: 0, cols: 1, rows: 1 });
        let (x, y) = (x.saturating_sub(MARGIN), y.saturating_sub(MARGIN));
        let [cols, rows] = [cols, rows].map(|side| side.saturating_add(2 * MARGIN as u64));
        Self::new(Rect { x, y, cols, rows }, style)
    }
}
