//! Collections that share one memory limit.
//!
//! Each asks its [`Memory`] before it grows and gives the bytes back when it is dropped. So the
//! limit holds for any algorithm that keeps its data in these, with no estimate of its needs.

use alloc::{rc::Rc, string::String, vec::Vec};
use core::{
    cell::Cell,
    hash::{Hash, Hasher},
    mem,
    ops::{Deref, DerefMut},
};

use hashbrown::HashMap;

use crate::base::error::Error;
use crate::base::fallible;

/// A shared count of the bytes in use, and their limit.
#[derive(Clone)]
pub(super) struct Memory(Rc<Usage>);

struct Usage {
    bytes: Cell<usize>,
    limit: usize,
}

impl Memory {
    pub fn new(limit: usize) -> Self {
        Self(Rc::new(Usage { bytes: Cell::new(0), limit }))
    }

    /// Counts `bytes` as in use from now on, unless that would pass the limit.
    pub fn take(&self, bytes: usize) -> Result<(), Error> {
        if bytes > self.available() {
            return Err(self.exceeded());
        }
        self.0.bytes.set(self.0.bytes.get() + bytes);
        Ok(())
    }

    pub fn available(&self) -> usize {
        self.0.limit - self.0.bytes.get()
    }

    pub fn exceeded(&self) -> Error {
        Error::MemoryLimit { bytes: self.0.limit }
    }

    pub fn give_back(&self, bytes: usize) {
        self.0.bytes.set(self.0.bytes.get() - bytes);
    }

    pub fn list<T>(&self) -> List<T> {
        List { items: Vec::new(), memory: self.clone() }
    }

    pub fn map<K: Eq + Hash, V>(&self) -> Map<K, V> {
        Map { entries: HashMap::new(), memory: self.clone() }
    }

    pub fn collect<T>(&self, items: impl IntoIterator<Item = T>) -> Result<List<T>, Error> {
        let (mut list, mut items) = (self.list(), items.into_iter());
        list.reserve_exact(items.size_hint().0)?;
        items.try_for_each(|item| list.push(item))?;
        Ok(list)
    }

    /// Joins `parts` into a string for the result, which stays counted.
    pub fn concat(&self, parts: &[&str]) -> Result<String, Error> {
        self.take(block_size(parts.iter().map(|part| part.len()).sum()))?;
        fallible::concat(parts)
    }
}

/// What a typical allocator spends on a request, with its header and padding. That is much of the
/// total when there are millions of small lists.
fn block_size(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { bytes.saturating_add(8 + 15).max(32) & !15 }
}

/// A `Vec` within a [`Memory`].
pub(super) struct List<T> {
    items: Vec<T>,
    memory: Memory,
}

impl<T> List<T> {
    /// A longer list grows by a quarter instead of doubling, so as not to waste the limit.
    const MAX_DOUBLED_LEN: usize = 1 << 12;

    #[inline]
    pub fn push(&mut self, item: T) -> Result<(), Error> {
        let len = self.items.len();
        if len == self.items.capacity() {
            self.grow(if len <= Self::MAX_DOUBLED_LEN { len.max(4) } else { len / 4 })?;
        }
        self.items.push(item);
        Ok(())
    }

    #[inline]
    pub fn reserve_exact(&mut self, more: usize) -> Result<(), Error> {
        if more > self.items.capacity() - self.items.len() { self.grow(more) } else { Ok(()) }
    }

    /// The old block and the new one both count, since the items may have to be copied.
    #[cold]
    fn grow(&mut self, more: usize) -> Result<(), Error> {
        let old = Self::bytes(self.items.capacity());
        let new = Self::bytes(self.items.len().saturating_add(more));
        self.memory.take(new)?;
        let outcome = self.items.try_reserve_exact(more);
        self.memory.give_back(old + new - Self::bytes(self.items.capacity()));
        Ok(outcome?)
    }

    fn bytes(capacity: usize) -> usize {
        block_size(capacity.saturating_mul(size_of::<T>()))
    }

    /// Replaces the items with a copy of `items`.
    #[inline]
    pub fn assign(&mut self, items: &[T]) -> Result<(), Error>
    where
        T: Copy,
    {
        self.items.clear();
        self.reserve_exact(items.len())?;
        self.items.extend_from_slice(items);
        Ok(())
    }

    pub fn clear(&mut self) {
        self.items.clear();
    }

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.items.retain(keep);
    }

    pub fn drain(&mut self) -> impl Iterator<Item = T> {
        self.items.drain(..)
    }

    /// The items for the result, which stay counted.
    pub fn into_vec(mut self) -> Vec<T> {
        mem::take(&mut self.items)
    }
}

impl<T> Drop for List<T> {
    fn drop(&mut self) {
        self.memory.give_back(Self::bytes(self.items.capacity()));
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for List<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<T: PartialEq> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        self.items == other.items
    }
}

impl<T: Eq> Eq for List<T> {}

impl<T: Hash> Hash for List<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.items.hash(state);
    }
}

/// A `HashMap` within a [`Memory`].
pub(super) struct Map<K: Eq + Hash, V> {
    entries: HashMap<K, V>,
    memory: Memory,
}

impl<K: Eq + Hash, V> Map<K, V> {
    pub fn insert(&mut self, key: K, value: V) -> Result<(), Error> {
        self.make_room()?;
        self.entries.insert(key, value);
        Ok(())
    }

    /// The value for `key`, which is `value` if there was none.
    #[inline]
    pub fn get_or_insert(&mut self, key: K, value: V) -> Result<&mut V, Error> {
        self.make_room()?;
        Ok(self.entries.entry(key).or_insert(value))
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }

    #[inline]
    fn make_room(&mut self) -> Result<(), Error> {
        if self.entries.len() < self.entries.capacity() {
            return Ok(());
        }
        // A table starts with at most 16 slots and their control bytes, and then doubles.
        let old = self.entries.allocation_size();
        let at_most = old.saturating_mul(2).max(16 * (size_of::<(K, V)>() + 2));
        self.memory.take(at_most)?;
        let outcome = fallible::make_room(&mut self.entries);
        self.memory.give_back(old + at_most - self.entries.allocation_size());
        outcome
    }
}

impl<K: Eq + Hash, V> Drop for Map<K, V> {
    fn drop(&mut self) {
        self.memory.give_back(self.entries.allocation_size());
    }
}

impl<K: Eq + Hash, V> Deref for Map<K, V> {
    type Target = HashMap<K, V>;

    fn deref(&self) -> &HashMap<K, V> {
        &self.entries
    }
}
