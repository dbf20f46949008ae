//! A hash table that numbers its entries and can be compacted.
//!
//! Entries lie in a vector, in the order of their arrival. The index is open-addressed, and each
//! slot is one `u32`: the entry's number in the low bits, and bits of its hash in the rest. A probe
//! compares those bits first, so it seldom reads an entry that does not match.

use alloc::vec::Vec;
use core::hash::BuildHasher;

use hashbrown::DefaultHashBuilder;

use super::leaf::Leaf;

pub(super) trait InternKey: Copy + Eq {
    /// The key of entry 0, which every table has and which is never looked up.
    const NONE: Self;

    fn hash(&self, seed: HashSeed) -> u64;
}

/// Differs from run to run, so that no file can be crafted to make its nodes collide.
#[derive(Clone, Copy)]
pub(super) struct HashSeed([u64; 2]);

impl HashSeed {
    fn new() -> Self {
        let random = DefaultHashBuilder::default();
        Self([random.hash_one(0), random.hash_one(1)])
    }

    #[inline(always)]
    fn mix(self, a: u64, b: u64) -> u64 {
        let product = u128::from(a ^ self.0[0]) * u128::from(b ^ self.0[1]);
        (product >> 64) as u64 ^ product as u64
    }
}

#[inline(always)]
fn pair(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

impl InternKey for [u32; 2] {
    const NONE: Self = [0; 2];

    #[inline(always)]
    fn hash(&self, seed: HashSeed) -> u64 {
        [self[0], self[1], 0, 0].hash(seed)
    }
}

impl InternKey for [u32; 4] {
    const NONE: Self = [0; 4];

    #[inline(always)]
    fn hash(&self, seed: HashSeed) -> u64 {
        seed.mix(pair(self[0], self[1]), pair(self[2], self[3])).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

impl InternKey for Leaf {
    const NONE: Self = Self::EMPTY;

    #[inline(always)]
    fn hash(&self, seed: HashSeed) -> u64 {
        let quarters = self.0.iter().map(|&[a, b, c, d]| seed.mix(pair(a, b), pair(c, d)));
        seed.mix(
            quarters.fold(0, |hash: u64, quarter| hash.rotate_left(23).wrapping_add(quarter)),
            0,
        )
    }
}

/// There is no room for another entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NoRoom {
    /// The memory limit is reached, or the table has as many entries as it can number.
    Limit,
    /// The system refused to give memory.
    System,
}

pub(super) struct InternTable<K, V> {
    pub entries: Vec<(K, V)>,
    /// The index. Its length is a power of two, and at most half is in use. A free slot holds 0.
    slots: Vec<u32>,
    /// While there are fewer entries than this, one more needs no memory.
    room: usize,
    seed: HashSeed,
}

impl<K: Copy, V: Copy> Clone for InternTable<K, V> {
    /// A cloned vector has no spare capacity, so the clone must grow before it takes an entry.
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone(), slots: self.slots.clone(), room: 0, ..*self }
    }
}

impl<K: InternKey, V: Copy + Default> InternTable<K, V> {
    const MIN_SLOTS: usize = 64;
    /// This keeps the top bit of an entry's number clear, which an id uses to mark a leaf.
    const MAX_ENTRIES: usize = 1 << 30;

    #[inline(never)]
    pub fn new() -> Self {
        let entries = alloc::vec![(K::NONE, V::default())];
        Self { entries, slots: alloc::vec![0; Self::MIN_SLOTS], room: 0, seed: HashSeed::new() }
    }

    pub fn bytes(&self) -> usize {
        self.entries.capacity() * size_of::<(K, V)>() + size_of_val(&self.slots[..])
    }

    #[inline(always)]
    pub fn hash(&self, key: &K) -> u64 {
        key.hash(self.seed)
    }

    /// The first slot to probe, and the bits that a slot holds beside the entry's number.
    #[inline(always)]
    fn start(&self, hash: u64) -> (usize, u32) {
        let mask = self.slots.len() - 1;
        ((hash >> 32) as usize & mask, hash as u32 & !(mask as u32))
    }

    /// Starts to fetch what [`InternTable::find`] will read first.
    #[inline(always)]
    pub fn prefetch_slot(&self, hash: u64) {
        crate::kernel::simd::prefetch(self.slots.as_ptr().wrapping_add(self.start(hash).0));
    }

    /// The number of the entry for `key`, or else the slot that it should take.
    #[inline(always)]
    pub fn find(&self, key: &K, hash: u64) -> Result<u32, usize> {
        let mask = self.slots.len() - 1;
        let (mut slot, tag) = self.start(hash);
        loop {
            let found = self.slots[slot];
            let number = found ^ tag;
            if found == 0 {
                return Err(slot);
            } else if number as usize <= mask && self.entries[number as usize].0 == *key {
                return Ok(number);
            }
            slot = (slot + 1) & mask;
        }
    }

    /// The number of the entry for `key`, which is added if need be. `spare` is the memory that may
    /// still be taken, in bytes.
    #[inline(always)]
    pub fn intern(&mut self, key: &K, hash: u64, spare: &mut usize) -> Result<u32, NoRoom> {
        let mut slot = match self.find(key, hash) {
            Ok(number) => return Ok(number),
            Err(slot) => slot,
        };
        if self.entries.len() >= self.room {
            self.grow(spare)?;
            slot = self.free_slot(hash);
        }
        let number = self.entries.len() as u32;
        self.entries.push((*key, V::default()));
        self.slots[slot] = self.start(hash).1 | number;
        Ok(number)
    }

    fn free_slot(&self, hash: u64) -> usize {
        let (mut slot, _) = self.start(hash);
        while self.slots[slot] != 0 {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[cold]
    fn grow(&mut self, spare: &mut usize) -> Result<(), NoRoom> {
        let len = self.entries.len();
        if len >= Self::MAX_ENTRIES {
            return Err(NoRoom::Limit);
        }
        if len >= self.slots.len() / 2 {
            let more = self.slots.len();
            let left = spare.checked_sub(more * size_of::<u32>()).ok_or(NoRoom::Limit)?;
            self.slots.try_reserve_exact(more).map_err(|_| NoRoom::System)?;
            *spare = left;
            self.reindex(2 * more);
        }
        if len == self.entries.capacity() {
            // Half of what is spare, at most, so that the other tables can still grow.
            let more = (len / 4 + 16).min((*spare / size_of::<(K, V)>()).div_ceil(2));
            if more == 0 {
                return Err(NoRoom::Limit);
            }
            self.entries.try_reserve_exact(more).map_err(|_| NoRoom::System)?;
            *spare -= more * size_of::<(K, V)>();
        }
        self.room = self.entries.capacity().min(self.slots.len() / 2);
        Ok(())
    }

    /// Rebuilds the index with this many slots. Each entry is hashed and its slot prefetched `AHEAD`
    /// entries before it is inserted, so that the cache misses overlap.
    fn reindex(&mut self, slots: usize) {
        const AHEAD: usize = 16;
        self.slots.clear();
        self.slots.resize(slots, 0);
        let len = self.entries.len();
        let mut hashes = [0; AHEAD];
        for number in 1..len + AHEAD {
            let hash = &mut hashes[number % AHEAD];
            if number > AHEAD {
                let slot = self.free_slot(*hash);
                self.slots[slot] = self.start(*hash).1 | (number - AHEAD) as u32;
            }
            if number < len {
                *hash = self.hash(&self.entries[number].0);
                self.prefetch_slot(*hash);
            }
        }
    }

    /// Keeps entry 0 and those for which `update` gives a replacement, in their order, and gives
    /// the rest of the memory back.
    pub fn compact(&mut self, mut update: impl FnMut(u32, &(K, V)) -> Option<(K, V)>) {
        let mut kept = 1;
        for number in 1..self.entries.len() {
            if let Some(entry) = update(number as u32, &self.entries[number]) {
                self.entries[kept] = entry;
                kept += 1;
            }
        }
        self.entries.truncate(kept);
        self.entries.shrink_to_fit();
        self.reindex((2 * kept).next_power_of_two().max(Self::MIN_SLOTS));
        self.slots.shrink_to_fit();
        self.room = 0;
    }
}
