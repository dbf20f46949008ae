//! Collections that grow without aborting.
//!
//! Rust ends the process when `push` or `collect` is refused memory. Anything whose size depends on
//! the cells or on a file grows through here instead, and gives [`Error::OutOfMemory`].
//!
//! The functions work on the ordinary collections. The types in `counted` also share a memory
//! limit.

#[cfg(feature = "alloc")]
pub(crate) mod counted;

use alloc::{string::String, vec::Vec};

#[cfg(feature = "alloc")]
use {
    alloc::boxed::Box,
    core::hash::Hash,
    core::ops::{Deref, DerefMut},
    hashbrown::HashMap,
};

use crate::base::error::Error;

/// `vec![value; len]`.
pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, Error> {
    let mut list = with_capacity(len)?;
    list.resize(len, value);
    Ok(list)
}

/// `Vec::with_capacity(capacity)`.
pub(crate) fn with_capacity<T>(capacity: usize) -> Result<Vec<T>, Error> {
    let mut list = Vec::new();
    list.try_reserve_exact(capacity)?;
    Ok(list)
}

/// `items.to_vec()`.
pub(crate) fn copy<T: Clone>(items: &[T]) -> Result<Vec<T>, Error> {
    let mut list = with_capacity(items.len())?;
    list.extend_from_slice(items);
    Ok(list)
}

/// `list.push(item)`.
pub(crate) fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), Error> {
    list.try_reserve(1)?;
    list.push(item);
    Ok(())
}

/// `items.collect()`.
pub(crate) fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>, Error> {
    let items = items.into_iter();
    let mut list = with_capacity(items.size_hint().0)?;
    for item in items {
        push(&mut list, item)?;
    }
    Ok(list)
}

/// A `Box` that can be made without aborting. Only a box of an array can, by way of a `Vec`.
#[cfg(feature = "alloc")]
pub(crate) struct Boxed<T>(Box<[T; 1]>);

#[cfg(feature = "alloc")]
impl<T> Boxed<T> {
    pub fn try_new(value: T) -> Result<Self, Error> {
        collect([value])?.try_into().map(Self).map_err(|_| Error::OutOfMemory)
    }

    /// For a caller that cannot fail.
    pub fn new(value: T) -> Self {
        Self(Box::new([value]))
    }
}

#[cfg(feature = "alloc")]
impl<T> Deref for Boxed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0[0]
    }
}

#[cfg(feature = "alloc")]
impl<T> DerefMut for Boxed<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0[0]
    }
}

/// Makes room in a map for one more entry.
#[cfg(feature = "alloc")]
pub(crate) fn make_room<K: Eq + Hash, V>(map: &mut HashMap<K, V>) -> Result<(), Error> {
    map.try_reserve(1).map_err(|_| Error::OutOfMemory)
}

/// `map.insert(key, value)`.
#[cfg(feature = "alloc")]
pub(crate) fn insert<K: Eq + Hash, V>(
    map: &mut HashMap<K, V>,
    key: K,
    value: V,
) -> Result<(), Error> {
    make_room(map)?;
    map.insert(key, value);
    Ok(())
}

/// `text.extend(chars)`. If it fails, `text` is as it was.
pub(crate) fn extend_text(
    text: &mut String,
    chars: impl Iterator<Item = char> + Clone,
) -> Result<(), Error> {
    text.try_reserve(chars.clone().map(char::len_utf8).sum())?;
    text.extend(chars);
    Ok(())
}

/// `parts.concat()`.
pub(crate) fn concat(parts: &[&str]) -> Result<String, Error> {
    let mut text = String::new();
    text.try_reserve_exact(parts.iter().map(|part| part.len()).sum())?;
    text.extend(parts.iter().copied());
    Ok(text)
}
