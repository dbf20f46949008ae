//! Remembering results during a walk over the tree, for queries that cannot fail.

use hashbrown::HashMap;

use super::store::{IS_LEAF, Id};
use crate::base::fallible::make_room;

/// A result is cached only if computing it visited more nodes than this. The cheap ones are computed
/// again when needed, which keeps the cache far smaller than the tree.
const MIN_VISITS: usize = 64;

/// What a walk has found for each branch. A shared branch can occur in a tree 2^100 times, so
/// without this a walk might never end. A lack of memory only slows it.
#[derive(Default)]
pub(super) struct WalkCache<V> {
    results: HashMap<Id, V>,
    /// Nodes visited, with each cached branch counted as one.
    visits: usize,
}

impl<V: Copy> WalkCache<V> {
    #[inline]
    pub fn get_or_compute(&mut self, id: Id, compute: impl FnOnce(&mut Self) -> V) -> V {
        self.visits += 1;
        if id & IS_LEAF != 0 {
            return compute(self);
        }
        if let Some(&result) = self.results.get(&id) {
            return result;
        }
        let start = self.visits;
        let result = compute(self);
        if self.visits - start > MIN_VISITS {
            self.store(id, result);
            self.visits = start;
        }
        result
    }

    #[inline(never)]
    fn store(&mut self, id: Id, result: V) {
        // If the map cannot grow, it is emptied: new results are the likeliest to be needed again.
        if make_room(&mut self.results).is_err() {
            self.results.clear();
        }
        if self.results.len() < self.results.capacity() {
            self.results.insert(id, result);
        }
    }
}
