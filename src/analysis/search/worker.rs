//! One thread's share of a search.

use alloc::vec::{Drain, Vec};

use super::Search;
use super::catalogue::Catalogue;
use super::general::{self, Outcome};
use super::longest::Candidate;
use super::queue::Queue;
use super::settle::{Ending, Settler};
use super::totals::SearchTotals;
use crate::error::Error;
use crate::fallible;

/// The general path gets twice the generations that the fast one took, and this many more.
const EXTRA_GENERATIONS: u64 = 1 << 15;

// Work is in tile steps, and decides only how often progress is reported.
const TURN_WORK: u64 = 1 << 22;
const SOUP_WORK: u64 = 1 << 9;
const GENERAL_WORK: u64 = 1 << 17;

pub(super) struct Worker<'a> {
    search: &'a Search,
    settler: Settler,
    catalogue: Catalogue,
    /// Holds the soups that grow or are unsettled.
    totals: SearchTotals,
    /// The soups that settled in this turn.
    settled: Vec<Candidate>,
    failure: Option<Error>,
}

impl<'a> Worker<'a> {
    pub fn new(search: &'a Search) -> Result<Self, Error> {
        Ok(Self {
            search,
            settler: Settler::new(&search.rule, search.symmetry)?,
            catalogue: Catalogue::new(search.rule),
            totals: SearchTotals::new(search),
            settled: Vec::new(),
            failure: None,
        })
    }

    /// Runs soups until this worker or another has done a turn's work.
    pub fn take_turn(&mut self, queue: &Queue) {
        let mut work = 0;
        while work < TURN_WORK && self.failure.is_none() {
            let Some(number) = queue.take() else { break };
            match self.run(number) {
                Ok(spent) => work += spent,
                Err(error) => self.failure = Some(error),
            }
        }
        queue.close();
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
        let ending = self.settler.run(&soup.centred(), &mut self.catalogue)?;
        let work = SOUP_WORK + self.settler.work();
        match ending {
            Ending::Settled(bound) => self.count_settled(number, bound, false)?,
            Ending::GivenUp => self.totals.unsettled.add(number)?,
            Ending::Unusual => {
                self.catalogue.discard_notes();
                let limit = 2 * self.settler.generation() + EXTRA_GENERATIONS;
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
