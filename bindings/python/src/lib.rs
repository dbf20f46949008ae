//! `torus_life._native`: the library's calls in plain Python values. The package around it makes
//! the public API of them, and `_native.pyi` has their types.

mod analysis;
mod arrays;
mod automaton;
mod errors;
mod files;
mod picture;
mod search;
mod signals;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrays::{advance, measure, settle},
        automaton::Automaton,
        picture::{encode_png, save_bytes},
        search::{merge, run_search},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
