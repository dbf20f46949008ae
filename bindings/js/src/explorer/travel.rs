//! Moving in time. Long moves come in slices, between which the page can give up.

use std::ops::ControlFlow::Continue;

use wasm_bindgen::prelude::*;

use super::{Explorer, in_slice};
use crate::values::{Deadline, Result};

/// A jump forwards is made in up to about this many stages, each of which adds a sample to the graph.
const MAX_STOPS: u64 = 128;

#[wasm_bindgen]
impl Explorer {
    pub fn step(&mut self) -> Result<bool> {
        Ok(self.explorer.step(|_| Continue(()))?)
    }

    /// One frame of a run. Returns the generations done, or nothing if it cannot go back any further.
    pub fn play(&mut self, due: u64, backwards: bool, time: f64) -> Result<Option<u64>> {
        let deadline = Deadline::after(time);
        Ok(self.explorer.play(due, backwards, || deadline.poll().is_break(), |_| Continue(()))?)
    }

    pub fn pause(&mut self) {
        self.explorer.pause();
    }

    #[wasm_bindgen(js_name = parseCount)]
    pub fn parse_count(&self, text: &str) -> Result<u64> {
        Ok(life::explore::parse_count(text)?)
    }

    /// Returns the generation that it has reached, or nothing once it has arrived. All calls up to a
    /// pause are one undo step.
    pub fn approach(&mut self, generation: u64, time: f64) -> Result<Option<u64>> {
        let explorer = &mut self.explorer;
        if generation < explorer.automaton().generation() {
            return in_slice(time, |progress| explorer.go_to(generation, progress));
        }
        // HashLife is fastest in powers of two.
        let stride =
            ((generation - explorer.earliest_generation()) / MAX_STOPS).next_power_of_two();
        let deadline = Deadline::after(time);
        while explorer.automaton().generation() < generation {
            if deadline.poll().is_break() {
                return Ok(Some(explorer.automaton().generation()));
            }
            let leg = stride.min(generation - explorer.automaton().generation());
            explorer.run(leg, |_| deadline.poll())?;
        }
        Ok(None)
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
