//! The engines, which own their cells and keep them in the layout that steps fastest.

pub mod batch;
pub mod board;
pub mod plane;
pub mod tiles;
