//! What the releases promised. README.md lists the checks that run from elsewhere.
#![cfg(feature = "alloc")]

mod auto_traits;
mod engines;
mod manual;
#[cfg(feature = "files")]
mod saved;
mod seeds;
mod vectors;
