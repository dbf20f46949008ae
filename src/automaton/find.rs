//! Where a small pattern occurs on an automaton.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::Automaton;
use crate::analysis::find::{self, FindOptions, Occurrence, SearchedCells};
use crate::base::error::Error;
use crate::engine::plane::Plane;
use crate::pattern::Pattern;

impl Automaton {
    /// Lists where `needle` occurs in the present generation, as [`Pattern::find`] does.
    ///
    /// # Errors
    /// Those of [`Pattern::find`], but with [this automaton's limit](Self::set_census_limit)
    /// once one is set.
    pub fn find(&self, needle: &Pattern, options: FindOptions) -> Result<Vec<Occurrence>, Error> {
        self.find_with(needle, options, || ControlFlow::Continue(()))
    }

    /// Like [`find`](Self::find). Stopping it gives [`Error::Cancelled`].
    pub fn find_with(
        &self,
        needle: &Pattern,
        options: FindOptions,
        mut keep_going: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Vec<Occurrence>, Error> {
        let memory_limit = match self.census_limit {
            usize::MAX => Plane::DEFAULT_MEMORY_LIMIT,
            bytes => bytes,
        };
        let searched = SearchedCells {
            grid: self.grid(),
            rule: self.rule(),
            generation: self.generation(),
            population: self.population(),
            cells: &mut self.live_cells(),
        };
        find::in_cells(searched, needle, options, memory_limit, &mut keep_going)
    }
}
