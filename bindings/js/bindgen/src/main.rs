//! `bindgen MODULE DIRECTORY` does what `wasm-bindgen --target web` does.
//!
//! The generator must have exactly the version of the `wasm-bindgen` crate in the module. One lock
//! file for both sees to that, and this compiles in a fraction of the time of the real command.

use std::{env, error::Error};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let (Some(module), Some(directory)) = (env::args_os().nth(1), env::args_os().nth(2)) else {
        return Err("usage: bindgen MODULE DIRECTORY".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name("life")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(directory)?;
    Ok(())
}
