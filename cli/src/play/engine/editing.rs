//! Carrying out the user's edits.

use life::{Error, Grid, Orientation, Rect};

use super::Engine;
use super::protocol::{EditRequest, Look, Reply};

/// About where a random fill of Life stays busy for longest.
pub const DEFAULT_DENSITY: f64 = 0.35;

/// The side of the square that a refill of the plane covers at most.
const MAX_SOUP_SIDE: u64 = 1024;

impl Engine {
    pub(super) fn edit(&mut self, request: EditRequest) -> Result<(), Error> {
        // Even a refill that fails may have cleared the plane.
        self.changed();
        match request {
            EditRequest::Toggle((x, y)) => self.automaton.toggle(x, y).map(drop),
            EditRequest::Set { cells, alive } => self.automaton.set_cells(cells, alive),
            EditRequest::Stamp { pattern, corner: (x, y) } => {
                self.automaton.paste(&pattern, x, y, Orientation::Identity)
            }
            EditRequest::Clear => self.automaton.clear(),
            EditRequest::Refill => self.refill(),
        }?;
        self.edited();
        Ok(())
    }

    /// Fills a board, or on the plane the middle of the screen, with the next seed's soup.
    fn refill(&mut self) -> Result<(), Error> {
        let seed = self.input.seed.map_or(0, |seed| seed.wrapping_add(1));
        self.input.seed = Some(seed);
        let density = self.input.random.filter(|&density| density > 0.0).unwrap_or(DEFAULT_DENSITY);
        match (self.automaton.grid(), &self.look) {
            (Grid::Plane, Some(Look { window, .. })) => {
                let middle = |first: i64, pixels: usize| {
                    let seen = (pixels as u64).saturating_mul(1 << window.zoom);
                    let side = seen.div_ceil(2).min(MAX_SOUP_SIDE);
                    (first.saturating_add_unsigned((seen - side) / 2), side)
                };
                let (x, cols) = middle(window.x, window.cols);
                let (y, rows) = middle(window.y, window.rows);
                self.edit(EditRequest::Clear)?;
                self.automaton.paste_random(Rect { x, y, cols, rows }, density, seed)?;
                self.drawing.note_refill(&self.automaton);
            }
            _ => self.automaton.randomize(density, seed)?,
        }
        (self.reply)(Reply::Note(format!("seed {seed}")));
        Ok(())
    }
}
