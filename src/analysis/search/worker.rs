//! One thread's share of a search.

use alloc::vec::{Drain, Vec};

use super::Search;
use super::catalogue::Catalogue;
use super::general::{self, Outcome};
use super::longest::Candidate;
use super::queue::Queue;
use super::settle::{Ending, Settler};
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
    settler: Option<Settler>,
    catalogue: Catalogue,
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
            settler: None,
            catalogue: Catalogue::new(search.rule),
            totals: SearchTotals::new(search),
            settled: Vec::new(),
            failure: None,
        }
    }

    /// Runs soups until every worker has done a turn's work, so that none waits for a slow soup.
    pub fn take_turn(&mut self, queue: &Queue) {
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
        self.catalogue.discard_notes();
        let settler = match &mut self.settler {
            Some(settler) => settler,
            none => none.insert(Settler::new(&self.search.rule, self.search.symmetry)?),
        };
        let ending = settler.run(&soup.centred(), &mut self.catalogue)?;
        let (work, generation) = (SOUP_WORK + settler.work(), settler.generation());
        match ending {
            Ending::Settled(bound) => self.count_settled(number, bound, false)?,
            Ending::GivenUp => self.totals.unsettled.add(number)?,
            Ending::Unusual => {
                self.catalogue.discard_notes();
                let limit = 2 * generation + EXTRA_GENERATIONS;
                match general::run(soup, self.search.rule, limit)? {
                    Outcome::Settled(lifespan, census)
                        if self.catalogue.note_census(&census)? =>
                    {
                        self.count_settled(number, lifespan, true)?;
                    }
                    Outcome::Growing => {
                        if let Some(census) = general::census_of_growth(soup, self.search.rule)? {
                            self.catalogue.note_census(&census)?;
                            self.catalogue.count_notes(number);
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
        self.catalogue.count_notes(soup);
        fallible::push(&mut self.settled, Candidate { soup, at_most, is_exact })
    }

    /// All that it found, but for lifespans and ranges.
    pub fn into_totals(self) -> SearchTotals {
        SearchTotals { objects: self.catalogue.into_totals(), ..self.totals }
    }
}
