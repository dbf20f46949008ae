//! What a generation means: cells, rules and grids, and the plain step that defines the result.

pub mod cell;
pub mod grid;
pub mod reference;
pub mod rule;
