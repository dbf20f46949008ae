//! Replacing a file whole, or not at all.
