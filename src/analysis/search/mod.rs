//! Running many soups until they settle, and counting their objects.
//!
//! ```text
//! for each soup:                                                       soup
//!     run it on tiles until they repeat every two generations,         fast_path
//!         removing the spaceships that nothing can ever reach          escape
//!     split the ash into clusters                                      ash, cluster
//!     look up each cluster's objects, with a census if it is new       counter
//! find the exact lifespans of the few soups that ran longest           longest
//! ```
//!
//! That finishes nearly every soup of Life. If the trend of a soup's population shows that it
//! will never come to rest, it starts again on the `general_path`. One that proves to be a gun or a
//! puffer is counted under a code from `growth`.
//!
//! Each thread has a `worker`, and they take soups from a `queue` in *rounds*. After a round, the
//! soups that are done are a contiguous range. One soup can take many seconds, so a search that is
//! stopped does not wait for the round to end: it abandons the round and takes back what was
//! counted in it.
//!
//! docs/search.md says what the result promises.

mod ash;
mod cluster;
mod counter;
mod escape;
mod fast_path;
mod general_path;
mod growth;
mod longest;
mod queue;
mod soup;
#[cfg(test)]
mod tests;
mod totals;
mod worker;

use alloc::{string::String, vec::Vec};
use core::ops::{ControlFlow, Range};

pub use soup::Symmetry;
pub(super) use soup::from_id as soup_from_id;
pub use totals::{LongLived, ObjectTotal, SearchTotals, SoupList};

use crate::base::error::Error;
use crate::base::fallible;
use crate::base::progress::{KeepGoing, Progress};
use crate::base::threads::Threads;
use crate::model::rule::Rule;
use longest::LongestLived;
use queue::SoupQueue;
use soup::Soup;
use worker::{Worker, run_on_each};

/// The work of each worker in a round, in tile steps. It starts small, so that even a search that is
/// stopped early has something to show, and doubles up to that of about 1,500 soups of Life. Both are
/// round figures. A longer round loses more when it is abandoned.
const FIRST_ROUND_WORK: u64 = 1 << 14;
const MAX_ROUND_WORK: u64 = 1 << 22;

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

    /// [`run`](Self::run), telling `progress` on the calling thread how many soups are done, many
    /// times a second and also in the middle of a slow soup. If it breaks, the search returns
    /// within about a second, with the totals of exactly that many soups from the start of the
    /// range.
    pub fn run_with(
        &self,
        soups: Range<u64>,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<SearchTotals, Error> {
        self.run_with_dyn(soups, &mut progress)
    }

    fn run_with_dyn(
        &self,
        soups: Range<u64>,
        progress: Progress<'_>,
    ) -> Result<SearchTotals, Error> {
        #[cfg(feature = "rayon")]
        let threads = Threads::start(self.threads, soups.size_hint().0)?;
        #[cfg(not(feature = "rayon"))]
        let threads = Threads::default();
        let workers = fallible::collect((0..threads.count()).map(|_| Worker::new(self)))?;
        let mut state = RunningSearch { threads, workers, longest: LongestLived::default() };

        let (mut next, mut work) = (soups.start, FIRST_ROUND_WORK);
        while next < soups.end && progress(next - soups.start).is_continue() {
            match state.run_round(next..soups.end, work, &mut || progress(next - soups.start)) {
                Ok(end) => (next, work) = (end, MAX_ROUND_WORK.min(2 * work)),
                Err(Error::Cancelled) => {
                    state.workers.iter_mut().for_each(|worker| worker.undo_round(next));
                    state.longest.forget_from(next);
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        state.rerun_longest(&mut || ControlFlow::Continue(()))?;

        let mut totals = SearchTotals::new(self);
        fallible::push(&mut totals.ranges, soups.start..next)?;
        totals.longest_lived = state.longest.into_list()?;
        for worker in state.workers {
            totals.merge(&worker.into_totals())?;
        }
        Ok(totals)
    }

    fn soup(&self, number: u64) -> Soup {
        Soup::new(self.symmetry, &self.seed, itoa::Buffer::new().format(number))
    }
}

/// A search that is running.
struct RunningSearch<'a> {
    threads: Threads,
    workers: Vec<Worker<'a>>,
    longest: LongestLived,
}

impl RunningSearch<'_> {
    /// Runs the first few of `soups`, and returns the number of the first that it did not run.
    fn run_round(
        &mut self,
        soups: Range<u64>,
        work: u64,
        keep_going: KeepGoing<'_>,
    ) -> Result<u64, Error> {
        self.workers.iter_mut().try_for_each(Worker::begin_round)?;
        let queue = SoupQueue::new(soups);
        run_on_each(&mut self.workers, &mut self.threads, keep_going, &|worker, budget| {
            worker.run_round(&queue, work, budget)
        })?;
        self.workers.iter().try_for_each(|worker| self.longest.add(&worker.settled))?;
        if self.longest.needs_reruns() {
            self.rerun_longest(keep_going)?;
        }
        self.longest.prune();
        Ok(queue.first_untaken())
    }

    /// Makes the lifespans of the longest-lived soups exact.
    fn rerun_longest(&mut self, keep_going: KeepGoing<'_>) -> Result<(), Error> {
        let Self { threads, workers, longest } = self;
        longest.rerun_best(workers.len(), &mut |candidates| {
            let queue = SoupQueue::new(0..candidates.len() as u64);
            run_on_each(workers, threads, keep_going, &|worker, budget| {
                worker.rerun(candidates, &queue, budget)
            })?;
            fallible::collect(workers.iter().flat_map(|worker| &worker.settled).copied())
        })
    }
}
