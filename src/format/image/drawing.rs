//! How a PNG of ours was drawn, which a text chunk in it records:
//!
//! ```text
//! alive=#7ee787 dead=#10141c cell=16x16 staggered=false window=-3,-3,7x7 zoom=0
//! #R B36/S23
//! #G 40
//! ```
//!
//! Where several cells share a pixel, a macrocell file takes the place of the tagged lines.

use core::fmt;

use crate::base::geometry::Window;
use crate::pattern::Colour;

/// The longest record, once it is decompressed.
pub const MAX_RECORD_BYTES: usize = 32 << 20;

/// How cells were drawn as a picture. A PNG that holds its [`record`](Self::record) is read back as
/// those cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawing {
    /// The cells that are shown.
    pub window: Window,
    /// The picture's pixels from one column of the window to the next, and from one row to the next.
    /// The pixel in the middle of that rectangle has the cell's colour.
    pub cell_size: (u32, u32),
    /// Whether each row lies half a cell right of the row below it, as hexagons do.
    pub is_staggered: bool,
    /// The colour of live cells, which nothing else in the picture has.
    pub alive: Colour,
    /// The colour of dead cells.
    pub dead: Colour,
}

impl Drawing {
    /// The keyword of the `zTXt` chunk that holds the record.
    pub const KEYWORD: &str = "torus-life";
    /// The usual colour of live cells.
    pub const ALIVE: Colour = Colour([0x7e, 0xe7, 0x87]);
    /// The usual colour of dead cells.
    pub const DEAD: Colour = Colour([0x10, 0x14, 0x1c]);

    /// Squares of `side` pixels, in the usual colours.
    pub fn new(window: Window, side: u32) -> Self {
        let (alive, dead) = (Self::ALIVE, Self::DEAD);
        Self { window, cell_size: (side, side), is_staggered: false, alive, dead }
    }

    /// The inverse of `Display`.
    pub(crate) fn parse(line: &str) -> Option<Self> {
        let field = |key| line.split(' ').find_map(|it| it.strip_prefix(key)?.strip_prefix('='));
        let (width, height) = field("cell")?.split_once('x')?;
        let (x, rest) = field("window")?.split_once(',')?;
        let (y, size) = rest.split_once(',')?;
        let (cols, rows) = size.split_once('x')?;
        let (x, y, zoom) = (x.parse().ok()?, y.parse().ok()?, field("zoom")?.parse().ok()?);
        Some(Self {
            window: Window { x, y, cols: cols.parse().ok()?, rows: rows.parse().ok()?, zoom },
            cell_size: (width.parse().ok()?, height.parse().ok()?),
            is_staggered: field("staggered")?.parse().ok()?,
            alive: field("alive")?.parse().ok()?,
            dead: field("dead")?.parse().ok()?,
        })
    }

    /// Whether this makes a picture of that size. The points of hexagons add less than a row.
    pub(crate) fn fills(&self, (width, height): (u64, u64)) -> bool {
        height.checked_div(self.cell_size.1.into()) == Some(self.window.rows as u64)
            && self.window.rows > 0
            && width
                .checked_sub(self.indent(0))
                .and_then(|it| it.checked_div(self.cell_size.0.into()))
                == Some(self.window.cols as u64)
    }

    /// The pixel in the middle of a cell of the window.
    pub(crate) fn middle_of(&self, col: u64, row: u64) -> (u64, u64) {
        let (width, height) = (u64::from(self.cell_size.0), u64::from(self.cell_size.1));
        (self.indent(row) + col * width + width / 2, row * height + height / 2)
    }

    fn indent(&self, row: u64) -> u64 {
        let rows_below = self.window.rows as u64 - 1 - row;
        if self.is_staggered { rows_below * u64::from(self.cell_size.0) / 2 } else { 0 }
    }
}

/// The first line of the record.
impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { window, cell_size: (width, height), is_staggered, alive, dead } = self;
        let Window { x, y, cols, rows, zoom } = window;
        write!(f, "alive={alive} dead={dead} cell={width}x{height} staggered={is_staggered} ")?;
        write!(f, "window={x},{y},{cols}x{rows} zoom={zoom}")
    }
}
