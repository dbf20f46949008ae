//! Patterns coming in and going out. Files, pasted text, links and storage all pass through here.

use std::sync::Arc;

use life::{Error, Format, Grid, Open, Opened, ReadOptions, Rect, explore};
use wasm_bindgen::prelude::*;

use super::Explorer;
use crate::values::{Bytes, Result, Thrown, array, object, save_warnings};

/// Beyond this many live cells, RLE takes megabytes and is slow to write and to read.
const MAX_RLE_POPULATION: u128 = 1 << 20;

#[wasm_bindgen]
impl Explorer {
    /// Opens a file, or what a name or an apgcode stands for, and returns the warnings about it. A
    /// pattern with no name of its own gets `name`. See [`options`] for `choices`.
    #[wasm_bindgen(unchecked_return_type = "string[]")]
    pub fn open(&mut self, file: &Bytes, name: &str, choices: Vec<String>) -> Result<JsValue> {
        let mut open = Open::default();
        open.read = options(&choices)?;
        let pattern = explore::read_pattern(&file.to_vec()?, &open.read).map_err(explained)?;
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
            revision: self.explorer.revision(),
            version: self.explorer.version(),
            isDrawn: self.explorer.has_unsaved_drawing(),
        })
    }
}

/// `choices` are the options that the user has picked from the alternatives of earlier refusals, each as
/// `name=value`.
pub fn options(choices: &[String]) -> Result<ReadOptions> {
    let mut options = ReadOptions::default();
    for (option, value) in choices.iter().filter_map(|choice| choice.split_once('=')) {
        options.set(option, value)?;
    }
    Ok(options)
}

/// The page has no options to advise. Its errors carry `alternatives` instead, to offer in a dialog.
pub fn explained(error: Error) -> Thrown {
    let thrown = Thrown::new(error.kind(), &error.worded(&|_| None));
    let Error::File(error) = &error else { return thrown };
    let alternatives = error.alternatives().iter();
    let alternatives = alternatives.map(|it| {
        let value = (!it.needs_value()).then(|| it.value());
        object! { reading: it.reading(), option: it.option(), value: value }
    });
    thrown.with("alternatives", array(alternatives))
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
