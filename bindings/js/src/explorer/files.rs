//! Patterns coming in and going out. Files, pasted text, links and storage all pass through here.

use std::sync::Arc;

use life::{Error, Format, Grid, Open, Opened, Pattern, Rect, explore};
use wasm_bindgen::prelude::*;

use super::Explorer;
use crate::values::{Bytes, Result, Thrown, array, object, save_warnings};

/// The longest that a name or an apgcode may be.
const MAX_NAME_BYTES: usize = 1 << 20;

/// Beyond this many live cells, RLE takes megabytes and is slow to write and to read.
const MAX_RLE_POPULATION: u128 = 1 << 20;

#[wasm_bindgen]
impl Explorer {
    /// Opens a file, or what a name or an apgcode stands for, and returns the warnings about it. A
    /// pattern with no name of its own gets `name`. See [`read`] for `choices`.
    #[wasm_bindgen(unchecked_return_type = "string[]")]
    pub fn open(&mut self, file: &Bytes, name: &str, choices: Vec<String>) -> Result<JsValue> {
        let (pattern, mut open) = read(&file.to_vec()?, &choices)?;
        open.name = pattern.name().is_none().then(|| name.into());
        let Opened { automaton, pattern, .. } = open.pattern(pattern)?;
        if self.has_opened {
            self.explorer.open(automaton)?;
        } else {
            (self.explorer, self.has_opened) =
                (explore::Explorer::new(automaton, open.settings), true);
        }
        Ok(array(pattern.warning_details().iter().map(|it| it.worded(&|_| None))))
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

/// The pattern that the bytes name or hold, and how to open it. `choices` are the options that the user
/// has picked from the alternatives of earlier refusals, each as `name=value`.
pub fn read(bytes: &[u8], choices: &[String]) -> Result<(Pattern, Open)> {
    let mut open = Open::default();
    for (option, value) in choices.iter().filter_map(|choice| choice.split_once('=')) {
        if option == "rule" { open.set_rule(value) } else { open.read.set(option, value) }?;
    }
    let named = as_short_text(bytes).map_or(Ok(None), |text| Pattern::lookup(text.trim()))?;
    let pattern = named.map_or_else(|| Pattern::from_bytes_with(bytes, &open.read), Ok);
    Ok((pattern.map_err(with_alternatives)?, open))
}

/// The page has no options to advise. Its errors carry `alternatives` instead, to offer in a dialog.
fn with_alternatives(error: Error) -> Thrown {
    let thrown = Thrown::new(error.kind(), &error.worded(&|_| None));
    let Error::File(error) = &error else { return thrown };
    let alternatives = error.alternatives().iter();
    let alternatives = alternatives
        .map(|it| object! { reading: it.reading(), option: it.option(), value: it.value() });
    thrown.with("alternatives", array(alternatives))
}

/// The bytes as text, if they could be a name or an apgcode.
pub fn as_short_text(bytes: &[u8]) -> Option<&str> {
    (bytes.len() <= MAX_NAME_BYTES).then(|| str::from_utf8(bytes).ok())?
}

/// A format that keeps everything, in a file of a handy size.
fn best_format(population: u128, grid: Grid) -> Format {
    let is_dense = |it: Rect| u128::from(it.cols) * u128::from(it.rows) / 256 <= population;
    match grid.rect() {
        _ if population <= MAX_RLE_POPULATION => Format::Rle,
        Some(rect) if is_dense(rect) => Format::Pbm,
        _ => Format::Macrocell,
    }
}
