//! Conway's Game of Life, at nearly the speed of memory.
//!
//! ```
//! let mut cells = [0; 5 * 5];
//! cells[11..14].fill(255); // a blinker
//! life::step(&mut cells, 5, 5)?;
//! assert_eq!(cells.iter().position(|&cell| cell == 255), Some(7));
//! # Ok::<(), life::Error>(())
//! ```
//!
//! | To | Use | Feature |
//! | --- | --- | --- |
//! | Step your own bytes once, without allocating | [`step`], [`step_strided`] | none |
//! | Step a display's 1-bit framebuffer, likewise | [`Bitmap`] | none |
//! | Run many generations on a bounded grid | [`steps`], [`Board`] | `boards` |
//! | Run many small boards at once | [`steps_batch`], [`Batch`] | `boards` |
//! | Run on the unbounded plane | [`Plane`] | `alloc` |
//! | Read and write pattern files | [`Pattern`] | `alloc`; `files` for paths and gzip |
//! | Open a file with a user's rule, grid and limits | [`Open`] | `alloc` |
//! | Edit, undo, and find cycles and objects | [`Automaton`] | `alloc` |
//! | Ask what a pattern is, or search random soups | [`Pattern::identify`], [`Search`] | `alloc` |
//! | Paint cells into pixels, by age or density | [`Painter`] | `alloc` |
//! | Build a player or an editor | [`explore`] | `std` |
//! | Step a board on several threads | [`Board::set_threads`] | `rayon` |
//! | Store rules, grids and patterns with Serde | `Serialize`, `Deserialize` | `serde` |
//!
//! The default feature, `std`, includes `alloc`, which includes `boards`. With
//! `default-features = false` the crate needs neither the standard library nor an allocator.
#![no_std]
// It gives each item a badge for the features that it needs.
#![cfg_attr(docsrs, feature(doc_cfg))]
// The table above links to items that exist only with some features.
#![cfg_attr(not(feature = "rayon"), allow(rustdoc::broken_intra_doc_links))]
// The lower layers hold helpers for the upper ones, which `boards` alone leaves out.
#![cfg_attr(all(feature = "boards", not(feature = "alloc")), allow(dead_code))]
// Likewise for `ffi`, which the unit tests leave out.
#![cfg_attr(test, allow(dead_code))]

#[cfg(feature = "boards")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// The layers, from the lowest. Each uses only those before it.
mod base;

mod model;

mod kernel;

#[cfg(feature = "boards")]
mod engine;

#[cfg(feature = "alloc")]
mod pattern;

#[cfg(feature = "alloc")]
mod format;

#[cfg(feature = "alloc")]
mod import;

#[cfg(feature = "alloc")]
mod analysis;

#[cfg(feature = "alloc")]
mod automaton;

#[cfg(feature = "alloc")]
mod open;

#[cfg(feature = "alloc")]
mod paint;

#[cfg(feature = "std")]
pub mod explore;

// Exported functions are compiled whether or not they are called, and these call nearly everything.
// Without them, the build for the unit tests compiles only what those tests reach.
#[cfg(not(test))]
#[allow(unsafe_code)]
mod ffi;

#[cfg(feature = "serde")]
mod serde;

pub use base::error::{Error, ErrorKind, Excerpt};
#[cfg(feature = "files")]
pub use base::save;
#[cfg(not(test))]
pub use ffi::life;
#[cfg(feature = "png")]
pub use format::write::drawing::Drawing;
pub use kernel::bitmap::{BitLayout, Bitmap, Summary};
pub use kernel::bytes::{step, step_strided};
pub use kernel::simd::Backend;
pub use model::grid::{Edges, Grid, surface::Surface};
pub use model::{cell::Cell, reference, rule::Rule};

#[cfg(feature = "boards")]
pub use {
    base::geometry::{Orientation, Rect, Window},
    engine::batch::{Batch, Measurements, Settlement, steps_batch},
    engine::board::Board,
    engine::steps::steps,
};

#[cfg(feature = "alloc")]
pub use {
    analysis::census::{Census, Object, ObjectKind},
    analysis::find::{FindOptions, Occurrence},
    analysis::identify::{Identification, PatternKind},
    analysis::search::{LongLived, ObjectTotal, Search, SearchTotals, SoupList, Symmetry},
    automaton::{Automaton, Cycle, EditKind, EditRecord, Settings},
    base::error::{Alternative, FileError, FileErrorKind, Warning, WarningKind},
    base::geometry::SetOperation,
    engine::plane::{Plane, Snapshot},
    format::{Format, write::SaveWarning},
    import::{Origin, ReadOptions},
    open::{Open, Opened},
    paint::{Image, Painter, Palette, View},
    pattern::{Colour, Pattern},
};
