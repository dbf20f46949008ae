//! The engines, which own their cells and keep them in the layout that steps fastest.

#[cfg(feature = "alloc")]
pub mod adaptive;
pub mod batch;
pub mod board;
#[cfg(feature = "alloc")]
pub mod digest;
#[cfg(feature = "alloc")]
pub mod plane;
pub mod steps;
#[cfg(feature = "alloc")]
pub mod tiles;
pub mod window;
