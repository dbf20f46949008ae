//! The record in a PNG that lets it be read back.

use alloc::{format, string::String};

use super::write;
use crate::base::error::Error;
use crate::base::fallible::concat;
use crate::base::geometry::Window;
use crate::format::Format;
use crate::format::image::drawing::{Drawing, MAX_RECORD_BYTES};
use crate::format::output::Output;
use crate::pattern::{Pattern, cells::Cells};

/// A soup of more live cells would overfill the record, and take long to show it.
const MAX_RECORDED_CELLS: u128 = 1 << 24;

impl Drawing {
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
