//! The library as a WebAssembly module, for the JavaScript in `lib/`.
//!
//! wasm-bindgen wraps an integer that is out of range, and trusts every type. So `lib/` checks each
//! argument first, and it is also where the API is documented. No call here runs the caller's code,
//! so none can be re-entered, or left halfway with an object still borrowed.

mod analysis;
mod automaton;
#[cfg(feature = "explorer")]
mod explorer;
mod open;
mod values;

use life::{Backend, Edges, Rule};
use wasm_bindgen::prelude::*;

use values::{Bytes, Result};

/// `cells` has `cols * rows` bytes.
#[wasm_bindgen]
pub fn step(
    cells: &Bytes,
    cols: usize,
    rows: usize,
    generations: u32,
    rule: Option<String>,
    wraps: bool,
) -> Result<()> {
    let rule = rule.map_or(Ok(Rule::LIFE), |rule| rule.parse())?;
    let edges = if wraps { Edges::Torus } else { Edges::Dead };
    let mut copy = cells.to_vec()?;
    for _ in 0..generations {
        if wraps && rule == Rule::LIFE {
            life::step(&mut copy, cols, rows)?;
        } else {
            life::step_strided(&mut copy, cols, rows, cols, rule, edges)?;
        }
    }
    values::copy_out(cells, &copy);
    Ok(())
}

#[wasm_bindgen]
pub fn backend() -> String {
    Backend::best().name().into()
}

#[wasm_bindgen(js_name = builtinNames)]
pub fn builtin_names() -> JsValue {
    let patterns = life::Pattern::builtin_names().filter_map(life::Pattern::builtin);
    values::array(patterns.map(|pattern| JsValue::from(pattern.name())))
}
