//! Conway's Game of Life, at nearly the speed of memory.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod bytes;
mod cell;
mod error;
#[allow(unsafe_code)]
mod ffi;
#[cfg(feature = "alloc")]
mod geometry;
mod grid;
pub mod reference;
mod rule;

pub use cell::Cell;
pub use error::{Error, Excerpt};
#[cfg(feature = "alloc")]
pub use geometry::{Orientation, Rect, Window};
pub use grid::{Edges, Grid};
pub use rule::Rule;
