//! The lowest layer: errors, geometry, allocation that may fail, threads and atomic saving.

pub mod error;
#[cfg(feature = "alloc")]
pub mod fallible;
#[cfg(feature = "alloc")]
pub mod geometry;
#[cfg(feature = "alloc")]
pub mod progress;
#[cfg(feature = "files")]
pub mod save;
#[cfg(feature = "alloc")]
pub mod threads;
