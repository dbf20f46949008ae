//! Conway's Game of Life, at nearly the speed of memory.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[cfg(feature = "alloc")]
mod board;
#[allow(unsafe_code)]
mod bytes;
mod cell;
mod circuit;
mod error;
#[allow(unsafe_code)]
mod ffi;
#[cfg(feature = "alloc")]
mod geometry;
mod grid;
#[cfg(feature = "alloc")]
mod plane;
pub mod reference;
mod rule;
#[allow(unsafe_code)]
mod simd;

#[cfg(feature = "alloc")]
pub use board::{Board, steps};
pub use bytes::{step, step_strided};
pub use cell::Cell;
pub use error::{Error, Excerpt};
pub use ffi::life;
#[cfg(feature = "alloc")]
pub use geometry::{Orientation, Rect, Window};
pub use grid::{Edges, Grid};
#[cfg(feature = "alloc")]
pub use plane::{Plane, Snapshot};
pub use rule::Rule;
pub use simd::Backend;

#[cfg(feature = "alloc")]
mod pattern;
#[cfg(feature = "alloc")]
pub use pattern::{FileError, FileErrorKind, Format, Pattern};

#[cfg(feature = "alloc")]
mod census;
#[cfg(feature = "alloc")]
pub use census::{Census, Object, ObjectKind};

#[cfg(feature = "alloc")]
mod automaton;
#[cfg(feature = "alloc")]
pub use automaton::{Automaton, Cycle};
