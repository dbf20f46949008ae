//! The library's `Automaton`. Each `time` is in milliseconds, and may be infinite.

use std::ops::ControlFlow;

use life::{Error, FindOptions, Identification, Window};
use wasm_bindgen::prelude::*;

use crate::analysis;
use crate::values::{Bytes, Deadline, Result, array, object, rect, save_warnings, zeros};

#[wasm_bindgen]
pub struct Automaton {
    life: life::Automaton,
    /// The labels and the warnings of the pattern that it started from.
    about: JsValue,
}

impl Automaton {
    pub fn new(life: life::Automaton, about: JsValue) -> Self {
        Self { life, about }
    }
}

#[wasm_bindgen]
impl Automaton {
    pub fn copy(&self) -> Result<Self> {
        Ok(Self::new(self.life.try_clone()?, self.about()))
    }

    pub fn equals(&self, other: &Self) -> bool {
        self.life == other.life
    }

    pub fn about(&self) -> JsValue {
        self.about.clone()
    }

    pub fn save(&self, format: &str) -> Result<Vec<u8>> {
        let format = format.parse()?;
        Ok(self.life.to_pattern()?.to_bytes(format)?)
    }

    #[wasm_bindgen(js_name = warningsFor)]
    pub fn warnings_for(&self, format: &str) -> Result<JsValue> {
        Ok(save_warnings(&self.life.to_pattern()?, format.parse()?))
    }

    pub fn rule(&self) -> String {
        self.life.rule().to_string()
    }

    pub fn grid(&self) -> JsValue {
        let grid = self.life.grid();
        object! {
            description: grid.to_string(),
            cols: grid.cols(),
            rows: grid.rows(),
            extent: rect(grid.extent()),
        }
    }

    pub fn generation(&self) -> u64 {
        self.life.generation()
    }

    #[wasm_bindgen(js_name = earliestGeneration)]
    pub fn earliest_generation(&self) -> u64 {
        self.life.earliest_generation()
    }

    pub fn population(&self) -> u128 {
        self.life.population()
    }

    #[wasm_bindgen(js_name = boundingBox)]
    pub fn bounding_box(&self) -> JsValue {
        self.life.bounding_box().map(rect).into()
    }

    pub fn get(&self, x: i64, y: i64) -> bool {
        self.life.get(x, y)
    }

    /// The coordinates of the live cells, as x, y, x, y and so on.
    #[wasm_bindgen(js_name = liveCells)]
    pub fn live_cells(&self) -> Result<Vec<i64>> {
        let len = usize::try_from(self.life.population().saturating_mul(2)).unwrap_or(usize::MAX);
        let mut numbers = Vec::new();
        numbers.try_reserve_exact(len).map_err(Error::from)?;
        numbers.extend(self.life.live_cells().flat_map(|(x, y)| [x, y]));
        Ok(numbers)
    }

    pub fn window(&self, x: i64, y: i64, cols: usize, rows: usize, zoom: u32) -> Result<Vec<u8>> {
        let mut pixels = zeros(cols.saturating_mul(rows))?;
        self.life.read_window(Window { x, y, cols, rows, zoom }, &mut pixels)?;
        Ok(pixels)
    }

    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<()> {
        Ok(self.life.set(x, y, alive)?)
    }

    /// `cells` are the bytes of a `BigInt64Array`, which holds x, y, x, y and so on.
    #[wasm_bindgen(js_name = setCells)]
    pub fn set_cells(&mut self, cells: &Bytes, alive: bool) -> Result<()> {
        let bytes = cells.to_vec()?;
        let (cells, _) = bytes.as_chunks().0.as_chunks();
        let cells = cells.iter().map(|&[x, y]| (i64::from_le_bytes(x), i64::from_le_bytes(y)));
        Ok(self.life.set_cells(cells, alive)?)
    }

    pub fn paste(&mut self, source: &Self, x: i64, y: i64, orientation: &str) -> Result<()> {
        Ok(self.life.paste(&source.life.to_pattern()?, x, y, orientation.parse()?)?)
    }

    pub fn clear(&mut self) -> Result<()> {
        Ok(self.life.clear()?)
    }

    pub fn randomize(&mut self, density: f64, seed: u64) -> Result<()> {
        Ok(self.life.randomize(density, seed)?)
    }

    #[wasm_bindgen(js_name = setRule)]
    pub fn set_rule(&mut self, rule: &str) -> Result<()> {
        Ok(self.life.set_rule(rule.parse()?)?)
    }

    /// A single generation is always finished.
    pub fn advance(&mut self, generations: u64, time: f64) -> Result<u64> {
        let deadline = Deadline::after(time);
        let in_time = |_| if generations > 1 { deadline.poll() } else { ControlFlow::Continue(()) };
        Ok(self.life.advance_with(generations, in_time)?)
    }

    pub fn undo(&mut self) -> Result<bool> {
        Ok(self.life.undo()?)
    }

    pub fn redo(&mut self) -> Result<bool> {
        Ok(self.life.redo()?)
    }

    #[wasm_bindgen(js_name = rewindTo)]
    pub fn rewind_to(&mut self, generation: u64) -> Result<()> {
        Ok(self.life.rewind_to(generation)?)
    }

    #[wasm_bindgen(js_name = runUntilStable)]
    pub fn run_until_stable(&mut self, limit: u64, time: f64) -> Result<JsValue> {
        let deadline = Deadline::after(time);
        Ok(self.life.run_until_stable_with(limit, |_| deadline.poll())?.map(analysis::cycle).into())
    }

    pub fn census(&self, time: f64) -> Result<JsValue> {
        let deadline = Deadline::after(time);
        Ok(analysis::census(&self.life.census_with(|| deadline.poll())?))
    }

    pub fn identify(&self, limit: Option<u64>, time: f64) -> Result<JsValue> {
        let (limit, deadline) =
            (limit.unwrap_or(Identification::DEFAULT_LIMIT), Deadline::after(time));
        Ok(analysis::identification(&self.life.identify_with(limit, |_| deadline.poll())?))
    }

    pub fn find(
        &self,
        needle: &Self,
        any_phase: bool,
        same_orientation: bool,
        time: f64,
    ) -> Result<JsValue> {
        let deadline = Deadline::after(time);
        let mut options = FindOptions::default();
        (options.any_phase, options.same_orientation) = (any_phase, same_orientation);
        let found = self.life.find_with(&needle.life.to_pattern()?, options, || deadline.poll())?;
        Ok(array(found.iter().map(analysis::occurrence)))
    }
}
