//! Patterns coming in and going out. Files, pasted text, links and storage all pass through here.

use std::sync::Arc;

use life::{Format, Grid, Pattern, explore};
use wasm_bindgen::prelude::*;

use super::{Explorer, settings};
use crate::values::{Bytes, Result, array, object, save_warnings};

/// The longest that a name or an apgcode may be.
const MAX_NAME_BYTES: usize = 1 << 20;

/// Beyond this many live cells, RLE takes megabytes and is slow to write and to read.
const MAX_RLE_POPULATION: u128 = 1 << 20;

#[wasm_bindgen]
impl Explorer {
    /// Opens a file, or what a name or an apgcode stands for. A pattern with no name of its own
    /// gets `name`. Returns what was doubtful in it.
    #[wasm_bindgen(unchecked_return_type = "string[]")]
    pub fn open(&mut self, file: &Bytes, name: &str) -> Result<JsValue> {
        let bytes = file.to_vec()?;
        let named = as_short_text(&bytes).map_or(Ok(None), |text| Pattern::lookup(text.trim()))?;
        let mut pattern = named.map_or_else(|| Pattern::from_bytes(&bytes), Ok)?;
        drop(bytes);
        if pattern.name().is_none() {
            pattern.set_name(name);
        }
        let automaton = settings().open(&pattern)?;
        if self.has_opened {
            self.explorer.open(automaton)?;
        } else {
            (self.explorer, self.has_opened) =
                (explore::Explorer::new(automaton, settings()), true);
        }
        Ok(array(pattern.warnings()))
    }

    pub fn save(&self, format: &str) -> Result<Vec<u8>> {
        Ok(self.explorer.automaton().to_pattern()?.to_bytes(format.parse()?)?)
    }

    #[wasm_bindgen(js_name = warningsFor, unchecked_return_type = "string[]")]
    pub fn warnings_for(&self, format: &str) -> Result<JsValue> {
        Ok(save_warnings(&self.explorer.automaton().to_pattern()?, format.parse()?))
    }

    #[wasm_bindgen(js_name = bestFormat)]
    pub fn best_format(&self) -> String {
        let life = self.explorer.automaton();
        best_format(life.population(), life.grid()).to_string()
    }

    /// The state after the last edit or opening.
    pub fn origin(&self) -> Result<JsValue> {
        let present = || self.explorer.automaton().to_pattern().map(Arc::new);
        let origin = self.explorer.origin().map_or_else(present, Ok)?;
        let file = origin.to_bytes(best_format(origin.population(), origin.grid()))?;
        Ok(object! {
            file: file.into_boxed_slice(),
            name: origin.name(),
            generation: origin.generation(),
            population: origin.population(),
            document: self.explorer.document(),
            isDrawn: self.explorer.has_unsaved_drawing(),
        })
    }
}

/// The bytes as text, if they could be a name or an apgcode.
pub fn as_short_text(bytes: &[u8]) -> Option<&str> {
    (bytes.len() <= MAX_NAME_BYTES).then(|| str::from_utf8(bytes).ok())?
}

/// A format that keeps everything, in a file of a handy size.
fn best_format(population: u128, grid: Grid) -> Format {
    match grid.rect() {
        _ if population <= MAX_RLE_POPULATION => Format::Rle,
        Some(_) => Format::Pbm,
        None => Format::Macrocell,
    }
}
