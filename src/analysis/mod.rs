//! What a pattern is made of, and what becomes of it.

pub(crate) mod census;
