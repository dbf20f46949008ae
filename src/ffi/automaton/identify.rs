//! What a pattern is, and what becomes of it.
