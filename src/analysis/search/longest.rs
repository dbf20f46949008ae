//! The longest-lived soups.
//!
//! The fast path gives only a bound on a lifespan, and the exact one needs a second, slower run. So
//! candidates wait, and are then tried from the highest bound down until no other can make the list.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::Search;
use super::general_path::{self, MAX_GENERATIONS, SoupFate};
use super::totals::{LongLived, MAX_LONGEST, keep_longest};
use crate::base::error::Error;
use crate::base::fallible;
use crate::base::threads::Threads;

const MAX_WAITING: usize = 1 << 17;

/// A soup that settled, and what is known of its lifespan.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub soup: u64,
    pub at_most: u64,
    pub is_exact: bool,
}

impl Candidate {
    fn lifespan(self, search: &Search) -> Result<Option<u64>, Error> {
        if self.is_exact {
            return Ok(Some(self.at_most));
        }
        match general_path::run(search.soup(self.soup), search.rule, MAX_GENERATIONS)? {
            SoupFate::Settled(lifespan, _) => Ok(Some(lifespan)),
            SoupFate::Growing | SoupFate::Unknown => Ok(None),
        }
    }

    fn may_join(&self, best: &[LongLived]) -> bool {
        let at_best = LongLived { soup: self.soup, lifespan: self.at_most };
        best.get(MAX_LONGEST - 1).is_none_or(|last| at_best.rank() < last.rank())
    }
}

#[derive(Default)]
pub(super) struct LongestLived {
    pub best: Vec<LongLived>,
    waiting: Vec<Candidate>,
}

impl LongestLived {
    pub fn consider(&mut self, soups: impl Iterator<Item = Candidate>) -> Result<(), Error> {
        let mut hopeful = soups.filter(|candidate| candidate.may_join(&self.best));
        hopeful.try_for_each(|candidate| fallible::push(&mut self.waiting, candidate))
    }

    pub fn is_backlogged(&self) -> bool {
        self.waiting.len() >= MAX_WAITING
    }

    /// Brings `best` up to date.
    pub fn resolve(&mut self, search: &Search, threads: &mut Threads) -> Result<(), Error> {
        self.waiting.sort_unstable_by_key(|it| (Reverse(it.at_most), it.soup));
        for batch in self.waiting.chunks((MAX_LONGEST / 2).next_multiple_of(threads.count())) {
            let hopeful = batch.iter().filter(|candidate| candidate.may_join(&self.best));
            let mut jobs = fallible::collect(hopeful.map(|&candidate| (candidate, Ok(None))))?;
            if jobs.is_empty() {
                break;
            }
            threads.for_each(jobs.iter_mut(), |(it, lifespan)| *lifespan = it.lifespan(search));
            for (Candidate { soup, .. }, lifespan) in jobs {
                if let Some(lifespan) = lifespan? {
                    fallible::push(&mut self.best, LongLived { soup, lifespan })?;
                }
            }
            keep_longest(&mut self.best);
        }
        self.waiting.clear();
        Ok(())
    }
}
