//! Collections that share one memory limit.
//!
//! Each charges its [`MemoryAccount`] before it grows, and gives the bytes back when it is dropped.
//! So the limit holds for any algorithm that keeps its data in these, without an estimate of its
//! needs.

use alloc::{rc::Rc, string::String, vec::Vec};
use core::{
    cell::Cell,
    hash::{Hash, Hasher},
    mem,
    ops::{Deref, DerefMut},
};

use hashbrown::HashMap;

use crate::base::error::Error;

/// A shared count of the bytes in use, and their limit.
#[derive(Clone)]
pub(crate) struct MemoryAccount(Rc<BytesInUse>);

struct BytesInUse {
    bytes: Cell<usize>,
    limit: usize,
}

impl MemoryAccount {
    pub fn new(limit: usize) -> Self {
        Self(Rc::new(BytesInUse { bytes: Cell::new(0), limit }))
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

    /// The error for passing the limit.
    pub fn exceeded(&self) -> Error {
        Error::MemoryLimit { bytes: self.0.limit }
    }

    pub fn give_back(&self, bytes: usize) {
        self.0.bytes.set(self.0.bytes.get() - bytes);
    }

    pub fn vec<T>(&self) -> CountedVec<T> {
        CountedVec { items: Vec::new(), memory: self.clone() }
    }

    pub fn map<K: Eq + Hash, V>(&self) -> CountedMap<K, V> {
        CountedMap { entries: HashMap::new(), memory: self.clone() }
    }

    pub fn collect<T>(&self, items: impl IntoIterator<Item = T>) -> Result<CountedVec<T>, Error> {
        let (mut vec, items) = (self.vec(), items.into_iter());
        vec.reserve_exact(items.size_hint().0)?;
        for item in items {
            vec.push(item)?;
        }
        Ok(vec)
    }

    /// Joins `parts` into a string that is part of the result. Its bytes are never given back.
    pub fn concat(&self, parts: &[&str]) -> Result<String, Error> {
        self.take(block_size(parts.iter().map(|part| part.len()).sum()))?;
        super::concat(parts)
    }

    /// Lets `grow` replace a block of `old` bytes with one of at most `new`. It returns its result and
    /// the size that the block then has. Both blocks count meanwhile, as the items may be copied.
    fn replace_block(
        &self,
        old: usize,
        new: usize,
        grow: &mut dyn FnMut() -> (Result<(), Error>, usize),
    ) -> Result<(), Error> {
        self.take(new)?;
        let (result, size) = grow();
        self.give_back(old + new - size);
        result
    }
}

/// What a typical allocator spends on a request, with its header and padding. That is much of the
/// total when there are millions of small lists.
fn block_size(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { bytes.saturating_add(8 + 15).max(32) & !15 }
}

/// A `Vec` within a [`MemoryAccount`].
pub(crate) struct CountedVec<T> {
    items: Vec<T>,
    memory: MemoryAccount,
}

impl<T> CountedVec<T> {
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

    #[cold]
    #[inline(never)]
    fn grow(&mut self, more: usize) -> Result<(), Error> {
        let Self { items, memory } = self;
        let (old, new) =
            (Self::bytes(items.capacity()), Self::bytes(items.len().saturating_add(more)));
        memory.replace_block(old, new, &mut || {
            (items.try_reserve_exact(more).map_err(Error::from), Self::bytes(items.capacity()))
        })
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

    /// The items, to be part of the result. Their bytes are never given back.
    pub fn into_vec(mut self) -> Vec<T> {
        mem::take(&mut self.items)
    }
}

impl<T> Drop for CountedVec<T> {
    // Each `?` in the analyses is a path that drops several of these, so inlining would copy this
    // code to all of them.
    #[inline(never)]
    fn drop(&mut self) {
        self.memory.give_back(Self::bytes(self.items.capacity()));
    }
}

impl<T> Deref for CountedVec<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for CountedVec<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<T: PartialEq> PartialEq for CountedVec<T> {
    fn eq(&self, other: &Self) -> bool {
        self.items == other.items
    }
}

impl<T: Eq> Eq for CountedVec<T> {}

impl<T: Hash> Hash for CountedVec<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.items.hash(state);
    }
}

/// A `HashMap` within a [`MemoryAccount`].
pub(crate) struct CountedMap<K: Eq + Hash, V> {
    entries: HashMap<K, V>,
    memory: MemoryAccount,
}

impl<K: Eq + Hash, V> CountedMap<K, V> {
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
        if self.entries.len() < self.entries.capacity() { Ok(()) } else { self.grow() }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) -> Result<(), Error> {
        let Self { entries, memory } = self;
        // A table starts with at most 16 slots and their control bytes, and then doubles.
        let old = entries.allocation_size();
        let new = old.saturating_mul(2).max(16 * (size_of::<(K, V)>() + 2));
        memory
            .replace_block(old, new, &mut || (super::make_room(entries), entries.allocation_size()))
    }
}

impl<K: Eq + Hash, V> Drop for CountedMap<K, V> {
    fn drop(&mut self) {
        self.memory.give_back(self.entries.allocation_size());
    }
}

impl<K: Eq + Hash, V> Deref for CountedMap<K, V> {
    type Target = HashMap<K, V>;

    fn deref(&self) -> &HashMap<K, V> {
        &self.entries
    }
}
