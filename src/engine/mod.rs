//! The engines, which own their cells and keep them in the layout that steps fastest.

pub mod batch;
pub mod board;
#[cfg(feature = "alloc")]
pub mod plane;
#[cfg(feature = "alloc")]
pub mod tiles;
