//! One thread's share of a search.

use alloc::vec::Vec;

use super::Search;
use super::counter::ObjectCounter;
use super::fast_path::{FastPath, FastPathResult};
use super::general_path::{self, MAX_GENERATIONS, MAX_MEMORY, SoupFate};
use super::longest::Candidate;
use super::queue::SoupQueue;
use super::totals::SearchTotals;
use crate::analysis::budget::Budget;
use crate::base::error::Error;
use crate::base::fallible;
use crate::base::progress::KeepGoing;
use crate::base::threads::Threads;

/// The general path may run a soup for twice the generations that the fast path did, plus this many.
/// It is a round figure. Identifying needs three periods, and as long as the pattern took to settle.
const EXTRA_GENERATIONS: u64 = 1 << 15;
/// The work of making a soup and counting its objects, in tile steps. It is a rough guess, and
/// affects only the length of a round.
const SOUP_WORK: u64 = 1 << 9;

/// What each worker is to do, within a budget that fails when the search is stopped.
type WorkerTask<'a> = &'a (dyn Fn(&mut Worker<'_>, &mut Budget<'_>) -> Result<(), Error> + Sync);

/// Runs `task` on every worker, each on a thread of its own. The calling thread asks `keep_going`
/// meanwhile, and if that breaks, the result is [`Error::Cancelled`].
pub(super) fn run_on_each(
    workers: &mut [Worker<'_>],
    threads: &mut Threads,
    keep_going: KeepGoing<'_>,
    task: WorkerTask<'_>,
) -> Result<(), Error> {
    #[cfg(feature = "rayon")]
    if workers.len() > 1
        && let Some(result) = run_in_parallel(workers, threads, keep_going, task)
    {
        return result;
    }
    _ = threads;
    let mut budget = Budget::new(MAX_MEMORY, keep_going);
    workers.iter_mut().try_for_each(|worker| task(worker, &mut budget))
}

/// A pool blocks the thread that gives it work. So one more thread does that, and leaves the calling
/// thread free for `keep_going`, which may not be sent to another. If that thread cannot start,
/// nothing is done and the result is `None`.
#[cfg(feature = "rayon")]
fn run_in_parallel(
    workers: &mut [Worker<'_>],
    threads: &mut Threads,
    keep_going: KeepGoing<'_>,
    task: WorkerTask<'_>,
) -> Option<Result<(), Error>> {
    use core::ops::ControlFlow;
    use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
    use std::{sync::OnceLock, thread, time::Duration};

    // The first error, which also stops the other workers.
    let failure = OnceLock::new();
    let (is_done, caller) = (AtomicBool::new(false), thread::current());
    let run = |worker: &mut Worker<'_>| {
        let unless_failed = &mut || match failure.get() {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        };
        if let Err(error) = task(worker, &mut Budget::new(MAX_MEMORY, unless_failed)) {
            _ = failure.set(error);
        }
    };
    thread::scope(|scope| {
        let run_all = || {
            threads.for_each(workers.iter_mut(), run);
            is_done.store(true, Relaxed);
            caller.unpark();
        };
        let handle = thread::Builder::new().spawn_scoped(scope, run_all).ok()?;
        // After a panic the thread is finished without being done.
        while !is_done.load(Relaxed) && !handle.is_finished() && failure.get().is_none() {
            if keep_going().is_break() {
                _ = failure.set(Error::Cancelled);
            }
            thread::park_timeout(Duration::from_millis(10));
        }
        Some(())
    })?;
    Some(failure.into_inner().map_or(Ok(()), Err))
}

/// Workers are neighbours in an array, so the alignment keeps them out of each other's cache lines.
#[repr(align(128))]
pub(super) struct Worker<'a> {
    search: &'a Search,
    /// It is made in the first round, so that its memory comes from the thread that uses it.
    fast_path: Option<FastPath>,
    counter: ObjectCounter,
    /// Only its lists of growing and unsettled soups are used.
    totals: SearchTotals,
    /// The lengths of those two lists when the present round began.
    counts_before_round: [u64; 2],
    /// The soups that settled in the last task.
    pub settled: Vec<Candidate>,
}

impl<'a> Worker<'a> {
    pub fn new(search: &'a Search) -> Self {
        Self {
            search,
            fast_path: None,
            counter: ObjectCounter::new(search.rule),
            totals: SearchTotals::new(search),
            counts_before_round: [0; 2],
            settled: Vec::new(),
        }
    }

    /// Remembers the totals, for [`undo_round`](Self::undo_round).
    pub fn begin_round(&mut self) -> Result<(), Error> {
        self.counts_before_round = [self.totals.growing.count, self.totals.unsettled.count];
        self.counter.save_counts()
    }

    /// Takes back all that was counted in the present round, whose first soup is number `first`.
    pub fn undo_round(&mut self, first: u64) {
        let lists = [&mut self.totals.growing, &mut self.totals.unsettled];
        for (list, count) in lists.into_iter().zip(self.counts_before_round) {
            list.count = count;
            list.soups.retain(|&soup| soup < first);
        }
        self.counter.restore_counts(first);
    }

    /// Runs soups from the queue until every worker has done `work`. A worker that gets there early
    /// goes on, so that it is not idle while another finishes a slow soup.
    pub fn run_round(
        &mut self,
        queue: &SoupQueue,
        work: u64,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        self.settled.clear();
        queue.join();
        budget.start_stage(work);
        while let Some(number) = queue.take() {
            self.run_soup(number, budget)?;
            if budget.is_stage_exhausted() {
                queue.agree_to_close();
                budget.start_stage(u64::MAX);
            }
        }
        Ok(())
    }

    /// Finds the exact lifespans of the candidates whose indices it takes from the queue.
    pub fn rerun(
        &mut self,
        candidates: &[Candidate],
        queue: &SoupQueue,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        self.settled.clear();
        while let Some(index) = queue.take() {
            let candidate = candidates[index as usize];
            let (soup, rule) = (self.search.soup(candidate.soup), self.search.rule);
            if candidate.rerun_work.is_none() {
                fallible::push(&mut self.settled, candidate)?;
            } else if let SoupFate::Settled(lifespan, _) =
                general_path::run(soup, rule, MAX_GENERATIONS, budget)?
            {
                fallible::push(&mut self.settled, Candidate::exact(candidate.soup, lifespan))?;
            }
        }
        Ok(())
    }

    /// Runs one soup and adds it to the totals.
    fn run_soup(&mut self, number: u64, budget: &mut Budget<'_>) -> Result<(), Error> {
        budget.spend(SOUP_WORK)?;
        let (soup, rule) = (self.search.soup(number), self.search.rule);
        self.counter.discard_pending();
        let fast_path = match &mut self.fast_path {
            Some(fast_path) => fast_path,
            none => none.insert(FastPath::new(&rule, self.search.symmetry)?),
        };
        let candidate = match fast_path.run(&soup.centred(), &mut self.counter, budget)? {
            FastPathResult::Settled(bound) => Candidate::bounded(number, bound, fast_path.work()),
            FastPathResult::GivenUp => return self.totals.unsettled.add(number),
            FastPathResult::NeedsGeneralPath => {
                self.counter.discard_pending();
                let limit = 2 * fast_path.generation() + EXTRA_GENERATIONS;
                match general_path::run(soup, rule, limit, budget)? {
                    SoupFate::Settled(lifespan, census) if self.counter.add_census(&census)? => {
                        Candidate::exact(number, lifespan)
                    }
                    SoupFate::Growing(code) => {
                        self.counter.add_code(&code)?;
                        self.counter.count_pending(number);
                        return self.totals.growing.add(number);
                    }
                    _ => return self.totals.unsettled.add(number),
                }
            }
        };
        self.counter.count_pending(number);
        fallible::push(&mut self.settled, candidate)
    }

    /// All that it found, without lifespans and ranges.
    pub fn into_totals(self) -> SearchTotals {
        SearchTotals { objects: self.counter.totals, ..self.totals }
    }
}
