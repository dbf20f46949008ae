//! Questions that may take long. The page asks them in a second worker, which it ends to cancel one.

use std::ops::ControlFlow::Continue;

use life::explore::{Outcome, describe};
use life::{Error, Plane};
use wasm_bindgen::prelude::*;

use super::{Explorer, JsRect};
use crate::values::{Deadline, Result, array, object};

#[wasm_bindgen]
impl Explorer {
    /// What the cells in `rect` are, in words.
    pub fn identify(&self, rect: &JsRect) -> Result<String> {
        Ok(describe(&self.explorer.identify(rect.into(), |_| Continue(()))?))
    }

    /// How the present state ends.
    pub fn outcome(&self, time: f64) -> Result<JsValue> {
        let (pattern, deadline) = (self.explorer.automaton().to_pattern()?, Deadline::after(time));
        Ok(match Outcome::find(&pattern, Plane::DEFAULT_MEMORY_LIMIT, |_| deadline.poll()) {
            Ok(Some(it)) => object! { generation: it.generation(), text: it.to_string() },
            Ok(None) => "unknown".into(),
            Err(Error::Cancelled) => "out of time".into(),
            Err(error) => return Err(error.into()),
        })
    }

    /// How many there are of each sort of object, the commonest first.
    pub fn objects(&self, time: f64) -> Result<JsValue> {
        let deadline = Deadline::after(time);
        let census = self.explorer.automaton().census_with(|| deadline.poll())?;
        let sorts = census.tally().into_iter().map(|(it, count)| {
            object! { name: it.name().or(it.apgcode()), kind: it.kind().to_string(), count: count }
        });
        Ok(object! { sorts: array(sorts), cutShort: census.is_cut_short() })
    }
}
