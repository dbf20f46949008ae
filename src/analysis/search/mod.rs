//! Many soups, run until they settle.
//!
//! ```text
//! for each soup:                                                       soup
//!     run it on tiles until they rest,                                 settle
//!         taking off the spaceships that nothing can ever reach        escape
//!     split the ash into clusters                                      ash, cluster
//!     look up each cluster's objects, with a census if it is new       catalogue
//! find the exact lifespans of the few soups that ran longest           longest
//! ```
//!
//! That finishes nearly every soup of Life. Any other, whose `trend` shows that it will never rest,
//! starts again on the `general_path` path. docs/search.md says what the result promises.

mod ash;
mod cluster;
mod counter;
mod escape;
mod fast_path;
mod general_path;
mod longest;
mod queue;
mod soup;
#[cfg(test)]
mod tests;
mod totals;
mod trend;
mod worker;

use alloc::string::String;
use core::ops::{ControlFlow, Range};

pub use soup::Symmetry;
pub use totals::{LongLived, ObjectTotal, SearchTotals, SoupList};

use crate::base::error::Error;
use crate::base::fallible;
use crate::base::threads::Threads;
use crate::model::rule::Rule;
use longest::LongestLived;
use queue::SoupQueue;
use soup::Soup;
use worker::Worker;

/// A search of Catagolue's soups, which runs each until it settles and totals their objects.
///
/// ```
/// let search = life::Search::new("shared");
/// let mut totals = search.run(0..60)?;
/// totals.merge(&search.run(60..100)?)?;
/// assert_eq!(totals, search.run(0..100)?);
///
/// let longest = totals.longest_lived[0];
/// println!("{} lasts {} generations", totals.soup_id(longest.soup), longest.lifespan);
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Search {
    /// Any text. Soup n is made from the SHA-256 of this followed by n in decimal.
    pub seed: String,
    /// The soups' symmetry.
    pub symmetry: Symmetry,
    /// Any rule. Under B0 a soup's cells are those that differ from the background.
    pub rule: Rule,
    /// How many threads to use, or 0 for one a core. It never changes the result, and is ignored
    /// without the `rayon` feature.
    pub threads: usize,
}

impl Search {
    /// A search of asymmetric soups under Life, on the calling thread.
    pub fn new(seed: impl Into<String>) -> Self {
        Self { seed: seed.into(), symmetry: Symmetry::C1, rule: Rule::LIFE, threads: 1 }
    }

    /// Runs the soups with these numbers.
    ///
    /// # Errors
    /// [`Error::Threads`] and [`Error::OutOfMemory`].
    pub fn run(&self, soups: Range<u64>) -> Result<SearchTotals, Error> {
        self.run_with(soups, |_| ControlFlow::Continue(()))
    }

    /// [`run`](Self::run), telling `progress` on the calling thread how many soups are done, some
    /// tens of times a second. If it breaks, the totals are those of just that many soups from the
    /// start of the range.
    pub fn run_with(
        &self,
        soups: Range<u64>,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<SearchTotals, Error> {
        #[cfg(feature = "rayon")]
        let mut threads = Threads::start(self.threads, soups.size_hint().0)?;
        #[cfg(not(feature = "rayon"))]
        let mut threads = Threads::default();
        let mut workers = fallible::collect((0..threads.count()).map(|_| Worker::new(self)))?;

        let (mut longest, mut next) = (LongestLived::default(), soups.start);
        while next < soups.end && progress(next - soups.start).is_continue() {
            let queue = SoupQueue::new(next..soups.end);
            threads.for_each(workers.iter_mut(), |worker| worker.take_turn(&queue));
            next = queue.first_untaken();
            for worker in &mut workers {
                longest.consider(worker.end_turn()?)?;
            }
            if longest.is_backlogged() {
                longest.resolve(self, &mut threads)?;
            }
        }
        longest.resolve(self, &mut threads)?;

        let mut totals = SearchTotals::new(self);
        fallible::push(&mut totals.ranges, soups.start..next)?;
        totals.longest_lived = longest.best;
        for worker in workers {
            totals.merge(&worker.into_totals())?;
        }
        Ok(totals)
    }

    fn soup(&self, number: u64) -> Soup {
        Soup::new(self.symmetry, &self.seed, itoa::Buffer::new().format(number))
    }
}
