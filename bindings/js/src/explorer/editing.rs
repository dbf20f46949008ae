//! Drawing, selections and the stamp that follows the cursor.

use life::explore::{Stamp, selected_parts};
use life::{Error, Format};
use wasm_bindgen::prelude::*;

use super::files::{explained, options};
use super::{Explorer, JsRect};
use crate::values::{Bytes, Result, array, object, rect};

/// A stamp with more live cells than this is previewed as its box alone.
const MAX_PREVIEWED_CELLS: u128 = 1 << 14;

const NO_STAMP: Error = Error::Argument("there is no stamp in hand");

#[wasm_bindgen]
impl Explorer {
    /// `cells` holds x, y, x, y and so on.
    #[wasm_bindgen(js_name = setCells)]
    pub fn set_cells(&mut self, cells: &[i64], alive: bool) -> Result<()> {
        let cells = cells.as_chunks().0.iter().map(|&[x, y]| (x, y));
        Ok(self.explorer.set_cells(cells, alive)?)
    }

    #[wasm_bindgen(js_name = setRule)]
    pub fn set_rule(&mut self, rule: &str) -> Result<()> {
        Ok(self.explorer.set_rule(rule.parse()?)?)
    }

    /// As RLE.
    pub fn copy(&self, rect: &JsRect) -> Result<Vec<u8>> {
        Ok(self.explorer.copy_as_stamp(rect.into())?.pattern().to_bytes(Format::Rle)?)
    }

    pub fn erase(&mut self, rect: &JsRect) -> Result<()> {
        Ok(self.explorer.erase(rect.into())?)
    }

    /// Makes a stamp of a file's pattern, or of what a name or an apgcode stands for. See [`options`] for
    /// `choices`.
    #[wasm_bindgen(js_name = takeFile)]
    pub fn take_file(&mut self, file: &Bytes, choices: Vec<String>) -> Result<()> {
        self.stamp = None;
        self.stamp = Some(Stamp::read(&file.to_vec()?, &options(&choices)?).map_err(explained)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = takeSelection)]
    pub fn take_selection(&mut self, rect: &JsRect) -> Result<()> {
        self.stamp = None;
        self.stamp = Some(self.explorer.lift(rect.into())?);
        Ok(())
    }

    pub fn turn(&mut self, orientation: &str) -> Result<()> {
        Ok(self.stamp.as_mut().ok_or(NO_STAMP)?.turn(orientation.parse()?)?)
    }

    /// The stamp's shape when it is held at (0, 0).
    pub fn preview(&self) -> Result<JsValue> {
        let stamp = self.stamp.as_ref().ok_or(NO_STAMP)?;
        let mut cells = Vec::new();
        if stamp.pattern().population() <= MAX_PREVIEWED_CELLS {
            cells.extend(stamp.cells_at((0, 0)).flat_map(|(x, y)| [x as f64, y as f64]));
        }
        let (x, y) = stamp.middle();
        let other_rule = stamp.other_rule(self.explorer.automaton().rule());
        Ok(object! {
            rect: rect(stamp.rect_at((0, 0)).ok_or(Error::CoordinateOverflow)?),
            cells: cells.into_boxed_slice(),
            middle: object! { x: x, y: y },
            otherRule: other_rule.map(|rule| rule.to_string()),
            warnings: array(stamp.warnings()),
        })
    }

    /// Places the stamp, and returns the selection that it makes.
    pub fn place(&mut self, x: i64, y: i64) -> Result<JsValue> {
        let placed = self.explorer.stamp(self.stamp.as_ref().ok_or(NO_STAMP)?, (x, y))?;
        let parts = selected_parts(self.explorer.automaton().grid(), placed).into_iter().map(rect);
        Ok(object! { rect: rect(placed), parts: array(parts) })
    }
}
