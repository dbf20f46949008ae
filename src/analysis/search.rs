//! Many soups, run until they settle.
