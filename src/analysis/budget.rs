//! What an analysis may spend: memory, and work, which is counted instead of timed so that a pattern
//! always gets the same answer.

use core::ops::ControlFlow;

use super::memory::Memory;
use crate::base::error::Error;

/// The largest population that is analysed.
pub(super) const MAX_CELLS: u64 = 1 << 24;
/// The work of tracing the groups in one patch. The unit is the work of handling one cell, which is
/// also about that of stepping one tile.
pub(super) const SQUARE_WORK: u64 = 16;
/// The work between two questions to the caller.
const POLL_INTERVAL: u64 = 1 << 15;

/// Counts work, and asks the caller now and then whether to go on.
pub(super) struct Budget<'a> {
    pub memory: Memory,
    keep_going: &'a mut dyn FnMut() -> ControlFlow<()>,
    spent: u64,
    next_poll: u64,
    /// For the stage in hand.
    stage_limit: u64,
    /// For the whole analysis.
    max_work: u64,
}

impl<'a> Budget<'a> {
    pub fn new(memory_limit: usize, keep_going: &'a mut dyn FnMut() -> ControlFlow<()>) -> Self {
        Self {
            memory: Memory::new(memory_limit),
            keep_going,
            spent: 0,
            next_poll: 0,
            stage_limit: u64::MAX,
            max_work: u64::MAX,
        }
    }

    /// Fails only if the caller cancels. The deadline is for [`is_stage_exhausted`](Self::is_stage_exhausted).
    pub fn spend(&mut self, work: u64) -> Result<(), Error> {
        self.spent += work;
        if self.spent >= self.next_poll {
            self.next_poll = self.spent + POLL_INTERVAL;
            if (self.keep_going)().is_break() {
                return Err(Error::Cancelled);
            }
        }
        Ok(())
    }

    /// Sets the deadline this much work from now.
    pub fn start_stage(&mut self, work: u64) {
        self.stage_limit = self.spent + work;
    }

    pub fn is_stage_exhausted(&self) -> bool {
        self.spent > self.stage_limit
    }

    /// Sets the work after which the whole analysis [is exhausted](Self::is_exhausted).
    pub fn limit_work(&mut self, work: u64) {
        self.max_work = work;
    }

    pub fn is_exhausted(&self) -> bool {
        self.spent > self.max_work
    }
}
