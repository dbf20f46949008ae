//! [`life::explore`] for the page in `examples/web`, whose `session.js` describes the answers.
//!
//! Only the page's own build has this. So it trusts the types of its arguments, though not what
//! they hold. Each `time` is in milliseconds.

mod editing;
mod files;
mod questions;
mod travel;

use std::ops::ControlFlow;

use life::explore::{self, Setup, Stamp};
use life::{Automaton, Error, Grid, Image, Painter, Palette, Rect, Rule, Settings, View, Window};
use wasm_bindgen::prelude::*;

use crate::values::{Deadline, Result, array, object, rect, zeros};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ x: bigint, y: bigint, cols: bigint, rows: bigint }")]
    pub type JsRect;
    #[wasm_bindgen(method, getter)]
    fn x(this: &JsRect) -> i64;
    #[wasm_bindgen(method, getter)]
    fn y(this: &JsRect) -> i64;
    #[wasm_bindgen(method, getter)]
    fn cols(this: &JsRect) -> u64;
    #[wasm_bindgen(method, getter)]
    fn rows(this: &JsRect) -> u64;
}

impl From<&JsRect> for Rect {
    fn from(it: &JsRect) -> Self {
        Self { x: it.x(), y: it.y(), cols: it.cols(), rows: it.rows() }
    }
}

#[wasm_bindgen]
pub struct Explorer {
    explorer: explore::Explorer,
    /// The stamp that follows the cursor.
    stamp: Option<Stamp>,
    /// The new pattern that is being filled.
    chosen: Setup,
    /// Whether anything has been opened. The empty plane before that is no state to undo to.
    has_opened: bool,
}

#[wasm_bindgen]
impl Explorer {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self> {
        let explorer =
            explore::Explorer::new(Automaton::new(Grid::Plane, Rule::LIFE)?, Settings::default());
        Ok(Self { explorer, stamp: None, chosen: Setup::default(), has_opened: false })
    }

    /// The four fields of the form for a new pattern.
    #[wasm_bindgen(unchecked_return_type = "string[]")]
    pub fn setup(&self) -> JsValue {
        array(self.explorer.setup().texts())
    }

    /// Chooses the new pattern that [`fill`](Self::fill) makes.
    pub fn choose(
        &mut self,
        rule: &str,
        size: &str,
        edges: &str,
        density: &str,
        seed: u32,
    ) -> Result<()> {
        self.chosen = Setup::parse(rule, size, edges, density)?;
        self.chosen.seed = seed.into();
        Ok(())
    }

    /// Chooses another soup like the last.
    #[wasm_bindgen(js_name = chooseSoup)]
    pub fn choose_soup(&mut self, seed: u32) {
        self.chosen = self.explorer.setup();
        self.chosen.seed = seed.into();
    }

    /// Returns how many per cent are filled, or nothing once the chosen pattern is open.
    pub fn fill(&mut self, time: f64) -> Result<Option<u64>> {
        in_slice(time, |progress| self.explorer.start_with(&self.chosen, progress))
    }

    pub fn clear(&mut self) -> Result<()> {
        Ok(self.explorer.clear()?)
    }

    pub fn status(&self) -> JsValue {
        let (explorer, life) = (&self.explorer, self.explorer.automaton());
        object! {
            document: explorer.document(),
            revision: explorer.revision(),
            generation: life.generation(),
            earliestGeneration: explorer.earliest_generation(),
            population: life.population(),
            rule: life.rule().to_string(),
            grid: life.grid().to_string(),
            extent: rect(life.grid().extent()),
            hasRun: explorer.origin().is_some(),
        }
    }

    /// With no more than `lines` of the comments.
    pub fn labels(&self, lines: usize) -> JsValue {
        let labels = self.explorer.labels();
        let comments = array(labels.comments().take(lines));
        object! { name: labels.name(), author: labels.author(), comments: comments }
    }

    #[wasm_bindgen(js_name = boundingBox)]
    pub fn bounding_box(&self) -> JsValue {
        self.explorer.automaton().bounding_box().map(rect).into()
    }

    pub fn get(&self, x: i64, y: i64) -> bool {
        self.explorer.automaton().get(x, y)
    }

    /// Red, green, blue and opacity for each pixel. `colour` has the first three, and sparse pixels are
    /// more transparent.
    pub fn picture(
        &self,
        x: i64,
        y: i64,
        cols: usize,
        rows: usize,
        zoom: u32,
        colour: &[u8],
    ) -> Result<Vec<u32>> {
        let [dead, alive] =
            [0, 255].map(|opacity| u32::from_ne_bytes([colour[0], colour[1], colour[2], opacity]));
        let (view, mut pixels) =
            (View::new(Window { x, y, cols, rows, zoom }, 1), zeros(cols.saturating_mul(rows))?);
        let image = Image::new(&mut pixels, cols, rows);
        Painter::new(Palette::new(dead, alive)).paint(self.explorer.automaton(), view, image)?;
        Ok(pixels)
    }

    pub fn graph(&self, columns: usize) -> JsValue {
        let graph = self.explorer.graph(columns);
        object! {
            first: graph.first,
            last: graph.last,
            populations: array(graph.populations),
            least: graph.least,
            greatest: graph.greatest,
            isExact: graph.is_exact,
        }
    }
}

/// Does work that can be taken up again, for about `time`. Unless that finishes it, this returns how far
/// it has come.
fn in_slice(
    time: f64,
    work: impl FnOnce(&mut dyn FnMut(u64) -> ControlFlow<()>) -> std::result::Result<(), Error>,
) -> Result<Option<u64>> {
    let (deadline, mut reached) = (Deadline::after(time), 0);
    let result = work(&mut |now| {
        reached = now;
        deadline.poll()
    });
    match result {
        Err(Error::Cancelled) => Ok(Some(reached)),
        result => Ok(result.map(|()| None)?),
    }
}
