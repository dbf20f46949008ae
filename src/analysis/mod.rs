//! What a pattern is made of, and what becomes of it.

pub(crate) mod census;
pub(crate) mod find;
pub(crate) mod identify;
pub(crate) mod search;
