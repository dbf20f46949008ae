//! Questions that may take long. The page asks them in a second worker, which it ends to cancel one.

use std::ops::ControlFlow::Continue;

use life::explore::{Outcome, describe, identify_selection, shorten_code, shortened_codes};
use life::{Error, Identification, Pattern, Plane};
use wasm_bindgen::prelude::*;

use super::{Explorer, JsRect};
use crate::values::{Bytes, Deadline, Result, array, object};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ report(done: bigint): void }")]
    pub type Progress;
    #[wasm_bindgen(method)]
    fn report(this: &Progress, done: u64);
}

fn words(found: &Identification, text: &str) -> JsValue {
    object! { text: text, codes: array(shortened_codes(found, text)) }
}

#[wasm_bindgen]
impl Explorer {
    /// What the cells in `rect` are. `origin` is the file of the state that they have run from,
    /// if they have run.
    /// `progress` is told how many generations they have been followed for.
    pub fn identify(
        &self,
        rect: &JsRect,
        origin: Option<Bytes>,
        progress: &Progress,
    ) -> Result<JsValue> {
        let whole = self.explorer.automaton().to_pattern()?;
        let origin = origin.map(|file| file.to_vec()).transpose()?;
        let origin = origin.map(|file| Pattern::from_bytes(&file)).transpose()?;
        let memory = Plane::DEFAULT_MEMORY_LIMIT;
        let found = identify_selection(&whole, origin.as_ref(), rect.into(), memory, |done| {
            progress.report(done);
            Continue(())
        })?;
        Ok(words(&found, &describe(&found)))
    }

    /// How the present state ends.
    pub fn outcome(&self, time: f64) -> Result<JsValue> {
        let (pattern, deadline) = (self.explorer.automaton().to_pattern()?, Deadline::after(time));
        Ok(match Outcome::find(&pattern, Plane::DEFAULT_MEMORY_LIMIT, |_| deadline.poll()) {
            Ok(Some(it)) => {
                object! { generation: it.generation(), words: words(it.identification(), &it.to_string()) }
            }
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
            let code = it.apgcode().filter(|_| it.name().is_none());
            let name = it.name().map(String::from).or(code.map(shorten_code));
            let name = name.map(|text| object! { text: text, codes: array(code) });
            object! { name: name, kind: it.kind().to_string(), count: count }
        });
        Ok(object! { sorts: array(sorts), cutShort: census.is_cut_short() })
    }
}
