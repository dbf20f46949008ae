//! What every other layer stands on, and that has nothing to do with Life itself.

pub mod error;
#[cfg(feature = "alloc")]
pub mod fallible;
#[cfg(feature = "alloc")]
pub mod geometry;
#[cfg(feature = "files")]
pub mod save;
#[cfg(feature = "alloc")]
pub mod threads;
