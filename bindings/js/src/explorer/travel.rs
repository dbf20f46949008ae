//! Moving in time. Long moves come in slices, between which the page can give up.

use std::ops::ControlFlow::Continue;

use life::Error;
use wasm_bindgen::prelude::*;

use super::Explorer;
use crate::values::{Deadline, Result};

/// A jump forwards is made in up to about this many stages, each of which adds a sample to the graph.
const MAX_STOPS: u64 = 128;

#[wasm_bindgen]
impl Explorer {
    pub fn step(&mut self) -> Result<bool> {
        Ok(self.explorer.step(|_| Continue(()))?)
    }

    /// One frame of a run. Returns whether it was done in time, which a single generation always is.
    pub fn run(&mut self, generations: u64, backwards: bool, time: f64) -> Result<bool> {
        let deadline = Deadline::after(time);
        let in_time = |_| if generations > 1 { deadline.poll() } else { Continue(()) };
        if backwards {
            finished(self.explorer.run_back(generations, in_time).map(drop))
        } else {
            Ok(self.explorer.run(generations, in_time)? == generations)
        }
    }

    pub fn pause(&mut self) {
        self.explorer.pause();
    }

    #[wasm_bindgen(js_name = parseCount)]
    pub fn parse_count(&self, text: &str) -> Result<u64> {
        Ok(life::explore::parse_count(text)?)
    }

    /// Returns whether it has arrived. All calls up to a pause are one undo step.
    pub fn approach(&mut self, generation: u64, time: f64) -> Result<bool> {
        let deadline = Deadline::after(time);
        if generation < self.explorer.automaton().generation() {
            return finished(self.explorer.go_to(generation, |_| deadline.poll()));
        }
        // HashLife is fastest in powers of two.
        let span = generation - self.explorer.earliest_generation();
        let stride = (span / MAX_STOPS).next_power_of_two();
        loop {
            let leg = stride.min(generation - self.explorer.automaton().generation());
            if leg == 0 {
                return Ok(true);
            }
            if self.explorer.run(leg, |_| deadline.poll())? < leg || deadline.poll().is_break() {
                return Ok(false);
            }
        }
    }

    pub fn rewind(&mut self) -> Result<bool> {
        Ok(self.explorer.rewind()?)
    }

    pub fn undo(&mut self) -> Result<bool> {
        Ok(self.explorer.undo()?)
    }

    pub fn redo(&mut self) -> Result<bool> {
        Ok(self.explorer.redo()?)
    }
}

fn finished(result: std::result::Result<(), Error>) -> Result<bool> {
    match result {
        Err(Error::Cancelled) => Ok(false),
        result => Ok(result.map(|()| true)?),
    }
}
