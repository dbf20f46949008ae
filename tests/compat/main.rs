//! What release 0.1.0 promised. README.md lists the checks that run from elsewhere.
#![cfg(feature = "alloc")]

mod auto_traits;
mod engines;
#[cfg(feature = "files")]
mod saved;
mod seeds;
mod vectors;
