//! Where a small pattern occurs in a large one.
