//! The record in a PNG that lets it be read back.

use alloc::{format, string::String};
use core::fmt;

use super::write;
use crate::base::error::Error;
use crate::base::fallible::concat;
use crate::base::geometry::Window;
use crate::format::Format;
use crate::format::image::png::{self, MAX_RECORD_BYTES};
use crate::format::output::Output;
use crate::pattern::{Colour, Pattern, cells::Cells, frame};

/// A soup of more live cells would overfill the record, and take long to show it.
const MAX_RECORDED_CELLS: u128 = 1 << 24;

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
    /// If live cells are coloured by age, the other colours that they may have. Nothing else has those.
    pub ages: Option<[Colour; 15]>,
    /// The colour of dead cells.
    pub dead: Colour,
}

impl Drawing {
    /// The keyword of the `zTXt` chunk that holds the record.
    pub const KEYWORD: &str = png::RECORD_KEYWORD;
    /// The usual colour of live cells.
    pub const ALIVE: Colour = Colour(png::OUR_PALETTE[1]);
    /// The usual colour of dead cells.
    pub const DEAD: Colour = Colour(png::OUR_PALETTE[0]);

    /// Squares of `side` pixels, in the usual colours.
    pub fn new(window: Window, side: u32) -> Self {
        let (alive, dead) = (Self::ALIVE, Self::DEAD);
        Self { window, cell_size: (side, side), is_staggered: false, alive, ages: None, dead }
    }

    /// The text for the `zTXt` chunk under [`KEYWORD`](Self::KEYWORD) in a PNG that shows `pattern`:
    /// this drawing, and the pattern's rule, grid and generation.
    ///
    /// Where several cells share a pixel it holds the cells too, if the window shows them all and
    /// they take at most 32 MiB as macrocell. Without them, reading such a picture is refused.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn record(&self, pattern: &Pattern) -> Result<String, Error> {
        let mut out = Output::new(Format::Png, None);
        out.put(format!("{self}\n"))?;
        if self.window.zoom == 0 {
            out.state(pattern, ["#R ", "#G "])?;
            let (Window { x, y, .. }, (left, top)) = (self.window, frame::corner(pattern.grid));
            out.put(format!("#P {} {}\n", x.saturating_add(left), y.saturating_add(top)))?;
        } else if shows_all(self.window, pattern)
            && (matches!(pattern.cells, Cells::Tree(_))
                || pattern.population() <= MAX_RECORDED_CELLS)
        {
            // The picture is worth having even if there is no room for its cells.
            let file = unlabelled_macrocell(pattern).unwrap_or_default();
            if out.bytes.len() + file.len() < MAX_RECORD_BYTES {
                out.put(file)?;
            }
        }
        concat(&[&String::from_utf8_lossy(&out.bytes)])
    }
}

/// The first line of the record.
impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { window, cell_size: (width, height), is_staggered, alive, ages, dead } = self;
        let Window { x, y, cols, rows, zoom } = window;
        write!(f, "alive={alive}")?;
        ages.iter().flatten().try_for_each(|colour| write!(f, "+{colour}"))?;
        write!(f, " dead={dead} cell={width}x{height} staggered={is_staggered} ")?;
        write!(f, "window={x},{y},{cols}x{rows} zoom={zoom}")
    }
}

fn shows_all(Window { x, y, cols, rows, zoom }: Window, pattern: &Pattern) -> bool {
    let shows = |first: i64, len: usize, cell: i64| {
        (0..len as i64).contains(&((cell >> zoom.min(63)) - (first >> zoom.min(63))))
    };
    let corners = pattern.bounding_box().map(|it| [Some((it.x, it.y)), it.bottom_right()]);
    corners.into_iter().flatten().flatten().all(|it| shows(x, cols, it.0) && shows(y, rows, it.1))
}

/// The chunk holds only Latin-1, which a name or a comment may not be.
fn unlabelled_macrocell(pattern: &Pattern) -> Result<alloc::vec::Vec<u8>, Error> {
    let &Pattern { rule, grid, generation, .. } = pattern;
    let cells = pattern.cells.try_clone()?;
    write(&Pattern { cells, rule, grid, generation, ..Pattern::default() }, Format::Macrocell, None)
}
