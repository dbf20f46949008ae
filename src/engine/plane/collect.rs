//! A mark-and-compact garbage collector for the nodes of the tree.
//!
//! Compacting keeps the nodes in their order, so a survivor's new number is the count of survivors
//! before it. No forwarding table is needed: only a mark bit for each node and a running count for
//! each 64 of them, which is two bits a node in all.

use alloc::vec::Vec;

use super::Plane;
use super::leaf::Leaf;
use super::store::{EMPTY, IS_LEAF, Id, Memo, NodeStore, Quad, StepKind};
use crate::base::fallible::filled;

/// While the nodes take less than this many bytes, only the memory limit causes a collection.
pub(super) const FIRST_EARLY_COLLECTION: usize = 64 << 20;

impl Plane {
    /// Frees every node that cannot be reached from the tree, a snapshot or `also`. The cached
    /// futures of the survivors are kept as well, if the total then fits in `max_bytes`.
    pub(super) fn collect(&mut self, also: &[Id], max_bytes: usize) {
        let roots = self.snapshots.in_use().chain(also.iter().copied()).chain([self.tree.id]);
        let mark = |futures| Survivors::of(&self.store, roots.clone(), futures);
        let with_futures =
            (max_bytes > 0).then(|| mark(true)).flatten().filter(|all| all.bytes() <= max_bytes);
        // Without memory even for the marks, nothing is freed and the caller's next try fails.
        let Some(survivors) = with_futures.or_else(|| mark(false)) else { return };
        drop(roots);

        let moved = survivors.collect(&mut self.store);
        self.tree.id = moved(self.tree.id);
        self.snapshots.update(moved);
        self.early_collection_bytes =
            FIRST_EARLY_COLLECTION.max(self.store.bytes().saturating_mul(4));
    }

    /// Collects if the nodes take four times the memory that they did after the last collection.
    pub(super) fn collect_early(&mut self) {
        if self.store.bytes() > self.early_collection_bytes {
            self.collect(&[], self.store.bytes() / 2);
        }
    }

    /// The bytes of nodes that only snapshots keep alive.
    pub(crate) fn retained(&mut self) -> usize {
        let Some(mut survivors) = Survivors::of(&self.store, [self.tree.id], false) else {
            return self.memory();
        };
        let own = survivors.bytes();
        self.snapshots.in_use().for_each(|root| survivors.add(&self.store, root, false));
        survivors.bytes() - own
    }
}

/// A set of entry numbers.
struct MarkBits {
    /// Each holds 64 marks and, after `prepare_ranks`, the count of marks set in all earlier words.
    words: Vec<(u64, u32)>,
    count: usize,
}

impl MarkBits {
    fn new(len: usize) -> Option<Self> {
        let mut marks = Self { words: filled((0, 0), len.div_ceil(64)).ok()?, count: 0 };
        marks.insert(0);
        Some(marks)
    }

    fn contains(&self, number: u32) -> bool {
        self.words[number as usize / 64].0 >> (number % 64) & 1 == 1
    }

    /// Returns whether the number is new.
    fn insert(&mut self, number: u32) -> bool {
        let new = !self.contains(number);
        self.words[number as usize / 64].0 |= 1 << (number % 64);
        self.count += usize::from(new);
        new
    }

    fn prepare_ranks(&mut self) {
        let mut total = 0;
        for (bits, before) in &mut self.words {
            *before = total;
            total += bits.count_ones();
        }
    }

    /// How many numbers in the set are less than `number`, if that is in the set itself.
    fn rank(&self, number: u32) -> Option<u32> {
        let (bits, before) = self.words[number as usize / 64];
        self.contains(number).then(|| before + (bits & ((1 << (number % 64)) - 1)).count_ones())
    }
}

/// The nodes that are to survive a collection.
struct Survivors {
    leaves: MarkBits,
    branches: MarkBits,
}

impl Survivors {
    fn of(store: &NodeStore, roots: impl IntoIterator<Item = Id>, futures: bool) -> Option<Self> {
        let mut survivors = Self {
            leaves: MarkBits::new(store.leaves.entries.len())?,
            branches: MarkBits::new(store.branches.entries.len())?,
        };
        roots.into_iter().for_each(|root| survivors.add(store, root, futures));
        Some(survivors)
    }

    /// Adds a node and all below it, and if `futures` is set, all their known futures too.
    fn add(&mut self, store: &NodeStore, id: Id, futures: bool) {
        if id & IS_LEAF != 0 {
            self.leaves.insert(id & !IS_LEAF);
        } else if self.branches.insert(id) {
            let (children, future) = store.branches.entries[id as usize];
            for next in children.into_iter().chain(future.get().filter(|_| futures)) {
                self.add(store, next, futures);
            }
        }
    }

    /// An estimate of the memory that the survivors take, their hash tables' slots included.
    fn bytes(&self) -> usize {
        const INDEX: usize = 3 * size_of::<u32>();
        self.leaves.count * (size_of::<Leaf>() + INDEX)
            + self.branches.count * (size_of::<(Quad, Memo)>() + INDEX)
    }

    /// Frees all other nodes, and returns the function from a survivor's old id to its new one.
    /// A future is remembered if it survives as well.
    fn collect(mut self, store: &mut NodeStore) -> impl Fn(Id) -> Id + use<> {
        self.leaves.prepare_ranks();
        self.branches.prepare_ranks();
        let moved = |id| self.moved(id).unwrap_or(EMPTY);
        let remembered = |future: Memo| self.moved(future.get()?).map(Memo::new);

        store.leaves.compact(|number, &entry| self.leaves.contains(number).then_some(entry));
        store.branches.compact(|number, &(children, future)| {
            let entry = || (children.map(moved), remembered(future).unwrap_or_default());
            self.branches.contains(number).then(entry)
        });
        store.short_steps.compact(|_, &([id, kind], future)| {
            let entry = ([self.moved(id)?, kind], remembered(future)?);
            (StepKind(kind).exponent() == store.latest_step.exponent()).then_some(entry)
        });
        store.set_limit(store.limit);
        move |id| self.moved(id).unwrap_or(EMPTY)
    }

    /// The id that a node has after the collection, if it survives.
    fn moved(&self, id: Id) -> Option<Id> {
        if id & IS_LEAF == 0 {
            self.branches.rank(id)
        } else {
            Some(self.leaves.rank(id & !IS_LEAF)? | IS_LEAF)
        }
    }
}
