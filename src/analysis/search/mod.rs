//! Many soups, run until they settle.

mod soup;

pub use soup::Symmetry;
