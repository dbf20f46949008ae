//! Keeping time without a clock.

use core::ops::ControlFlow;

use crate::error::Error;

/// The work of stepping one tile. The unit is the work of handling one cell.
pub(super) const TILE_WORK: u64 = 16;
const POLL_INTERVAL: u64 = 1 << 15;

/// Counts work, and asks the caller now and then whether to go on.
pub(super) struct Meter<'a> {
    keep_going: &'a mut dyn FnMut() -> ControlFlow<()>,
    spent: u64,
    next_poll: u64,
    deadline: u64,
}

impl<'a> Meter<'a> {
    pub fn new(keep_going: &'a mut dyn FnMut() -> ControlFlow<()>) -> Self {
        Self { keep_going, spent: 0, next_poll: 0, deadline: u64::MAX }
    }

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
    pub fn allow(&mut self, work: u64) {
        self.deadline = self.spent + work;
    }

    pub fn is_overdue(&self) -> bool {
        self.spent > self.deadline
    }
}
