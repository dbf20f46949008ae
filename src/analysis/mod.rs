//! What a pattern is made of, and what becomes of it.

mod apgcode;
pub(crate) mod census;
pub(crate) mod find;
pub(crate) mod identify;
pub(crate) mod names;
pub(crate) mod search;
