//! One thread's share of a search.

use alloc::vec::{Drain, Vec};

use super::Search;
use super::counter::ObjectCounter;
use super::fast_path::{FastPath, FastPathResult};
use super::general_path::{self, SoupFate};
use super::longest::Candidate;
use super::queue::SoupQueue;
use super::totals::SearchTotals;
use crate::base::error::Error;
use crate::base::fallible;

/// The general path gets twice the generations that the fast one took, and this many more.
const EXTRA_GENERATIONS: u64 = 1 << 15;

// Work is in tile steps, and decides only how often progress is reported.
const TURN_WORK: u64 = 1 << 22;
const SOUP_WORK: u64 = 1 << 9;
const GENERAL_WORK: u64 = 1 << 17;

/// Workers lie side by side, and so are kept out of each other's cache lines.
#[repr(align(128))]
pub(super) struct Worker<'a> {
    search: &'a Search,
    /// Made in the first turn, so that its memory comes from the thread that uses it.
    fast_path: Option<FastPath>,
    counter: ObjectCounter,
    /// Holds the soups that grow or are unsettled.
    totals: SearchTotals,
    /// The soups that settled in this turn.
    settled: Vec<Candidate>,
    failure: Option<Error>,
}

impl<'a> Worker<'a> {
    pub fn new(search: &'a Search) -> Self {
        Self {
            search,
            fast_path: None,
            counter: ObjectCounter::new(search.rule),
            totals: SearchTotals::new(search),
            settled: Vec::new(),
            failure: None,
        }
    }

    /// Runs soups until every worker has done a turn's work, so that none waits for a slow soup.
    pub fn take_turn(&mut self, queue: &SoupQueue) {
        queue.join();
        let mut work = 0;
        while let Some(number) = queue.take() {
            match self.run(number) {
                Ok(spent) if work < TURN_WORK && work + spent >= TURN_WORK => {
                    work = TURN_WORK;
                    queue.agree_to_close();
                }
                Ok(spent) => work += spent,
                Err(error) => {
                    self.failure = Some(error);
                    return queue.close();
                }
            }
        }
    }

    /// The soups that settled in the turn.
    pub fn end_turn(&mut self) -> Result<Drain<'_, Candidate>, Error> {
        match self.failure.take() {
            Some(error) => Err(error),
            None => Ok(self.settled.drain(..)),
        }
    }

    /// Counts a soup, and returns the work that it took.
    fn run(&mut self, number: u64) -> Result<u64, Error> {
        let soup = self.search.soup(number);
        self.counter.discard_pending();
        let fast_path = match &mut self.fast_path {
            Some(fast_path) => fast_path,
            none => none.insert(FastPath::new(&self.search.rule, self.search.symmetry)?),
        };
        let ending = fast_path.run(&soup.centred(), &mut self.counter)?;
        let (work, generation) = (SOUP_WORK + fast_path.work(), fast_path.generation());
        match ending {
            FastPathResult::Settled(bound) => self.count_settled(number, bound, false)?,
            FastPathResult::GivenUp => self.totals.unsettled.add(number)?,
            FastPathResult::NeedsGeneralPath => {
                self.counter.discard_pending();
                let limit = 2 * generation + EXTRA_GENERATIONS;
                match general_path::run(soup, self.search.rule, limit)? {
                    SoupFate::Settled(lifespan, census) if self.counter.add_census(&census)? => {
                        self.count_settled(number, lifespan, true)?;
                    }
                    SoupFate::Growing => {
                        if let Some(census) =
                            general_path::census_of_growth(soup, self.search.rule)?
                        {
                            self.counter.add_census(&census)?;
                            self.counter.count_pending(number);
                        }
                        self.totals.growing.add(number)?;
                    }
                    _ => self.totals.unsettled.add(number)?,
                }
                return Ok(work + GENERAL_WORK);
            }
        }
        Ok(work)
    }

    fn count_settled(&mut self, soup: u64, at_most: u64, is_exact: bool) -> Result<(), Error> {
        self.counter.count_pending(soup);
        fallible::push(&mut self.settled, Candidate { soup, at_most, is_exact })
    }

    /// All that it found, but for lifespans and ranges.
    pub fn into_totals(self) -> SearchTotals {
        SearchTotals { objects: self.counter.into_totals(), ..self.totals }
    }
}
