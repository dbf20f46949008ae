//! What an analysis may spend in memory and in work.
//!
//! Work is counted instead of timed, so that a pattern gets the same answer on every machine. One
//! unit is about the cost of handling one cell in a list, or of stepping one tile. The small
//! factors in calls such as `budget.spend(4 * cells)` are rough estimates of cost in that unit.
//! Changing one moves the point at which an analysis gives up.
//!
//! A step of a tile is one unit of work under any rule, so that the limits of a census reach equally far
//! under all. But it takes longer under some. So there is a second count, the *cost*, which follows the
//! time more closely, for the limits that are there to give a prompt answer.

use core::ops::ControlFlow;

use crate::base::error::Error;
use crate::base::fallible::counted::MemoryAccount;
use crate::base::progress::{KeepGoing, POLL_INTERVAL};

/// The largest population that is analysed. It is a round figure: a list of so many cells takes 256 MB.
pub(super) const MAX_CELLS: u64 = 1 << 24;
/// The work of tracing the census's groups through one generation in one square of 8 × 8 cells. It is
/// an estimate, not a measurement.
pub(super) const SQUARE_WORK: u64 = 16;

/// Counts work, and asks the caller now and then whether to go on.
pub(super) struct Budget<'a> {
    pub memory: MemoryAccount,
    keep_going: KeepGoing<'a>,
    spent: u64,
    /// By how much the cost so far exceeds `spent`.
    extra_cost: u64,
    /// The value of `spent` at which the caller is next asked whether to go on.
    next_poll: u64,
    /// The value of `spent` at which the present stage of the analysis should give up.
    stage_limit: u64,
    /// The value of `spent` at which the whole analysis should give up.
    max_work: u64,
    /// The cost at which it should.
    max_cost: u64,
}

impl<'a> Budget<'a> {
    pub fn new(memory_limit: usize, keep_going: KeepGoing<'a>) -> Self {
        Self {
            memory: MemoryAccount::new(memory_limit),
            keep_going,
            spent: 0,
            extra_cost: 0,
            next_poll: 0,
            stage_limit: u64::MAX,
            max_work: u64::MAX,
            max_cost: u64::MAX,
        }
    }

    /// Counts work. It fails only if the caller cancels. Passing a limit is no error, because an
    /// analysis can still give a partial answer: it checks
    /// [`is_stage_exhausted`](Self::is_stage_exhausted) and [`is_exhausted`](Self::is_exhausted)
    /// where it can stop.
    pub fn spend(&mut self, work: u64) -> Result<(), Error> {
        self.spent += work;
        if self.spent >= self.next_poll { self.poll() } else { Ok(()) }
    }

    /// [`spend`](Self::spend) for steps of a tile that cost `cost_each`, which is at least 1.
    pub fn spend_on_steps(&mut self, steps: u64, cost_each: u64) -> Result<(), Error> {
        self.extra_cost += steps * (cost_each - 1);
        self.spend(steps)
    }

    /// Asks the caller now whether to go on. Loops whose work is not counted call this directly.
    #[cold]
    pub fn poll(&mut self) -> Result<(), Error> {
        self.next_poll = self.spent + POLL_INTERVAL;
        (self.keep_going)().continue_value().ok_or(Error::Cancelled)
    }

    /// The callback for an inner analysis, which has a budget and limits of its own. Its work then
    /// counts here too, rounded up to whole poll intervals, and it stops when this budget's caller
    /// says so. It also stops once it has spent more than `max_work`, and the caller is then not asked.
    pub fn for_inner_work(&mut self, max_work: u64) -> impl FnMut() -> ControlFlow<()> {
        let end = self.spent.saturating_add(max_work);
        move || {
            self.spent += POLL_INTERVAL;
            let goes_on = self.spent <= end && self.poll().is_ok();
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn cost(&self) -> u64 {
        self.spent + self.extra_cost
    }

    /// Starts a stage that may do this much work.
    pub fn start_stage(&mut self, work: u64) {
        self.stage_limit = self.spent.saturating_add(work);
    }

    pub fn is_stage_exhausted(&self) -> bool {
        self.spent > self.stage_limit || self.cost() > self.max_cost
    }

    /// Sets the work after which the whole analysis [is exhausted](Self::is_exhausted).
    pub fn limit_work(&mut self, work: u64) {
        self.max_work = work;
    }

    /// Allows this much more cost before the whole analysis, and with it any stage, is exhausted.
    pub fn allow_cost(&mut self, more: u64) {
        self.max_cost = self.cost().saturating_add(more);
    }

    pub fn is_exhausted(&self) -> bool {
        self.spent > self.max_work || self.cost() > self.max_cost
    }
}
