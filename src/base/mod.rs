//! The lowest layer: errors, geometry, allocation that may fail, repeats, threads and atomic saving.

#[cfg(feature = "alloc")]
pub mod abandon;
pub mod error;
#[cfg(feature = "boards")]
pub mod fallible;
#[cfg(feature = "boards")]
pub mod geometry;
#[cfg(feature = "boards")]
pub mod progress;
#[cfg(feature = "boards")]
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub mod repeat;
#[cfg(feature = "files")]
pub mod save;
#[cfg(feature = "boards")]
pub mod threads;
