//! Going back to a generation that the search has passed, by way of the checkpoint before it.

use super::CycleSearch;
use crate::automaton::engine::{Baseline, Engine, cancel_on_break};
use crate::base::error::Error;
use crate::base::fallible;

/// Finding a cycle's start needs two checkpoints, however large they are.
const MIN_CHECKPOINTS: usize = 2;
/// With this many, a replay covers at most an eighth of the generations.
const MAX_CHECKPOINTS: usize = 16;
/// The memory for more checkpoints than the fewest.
const CHECKPOINT_BYTES: usize = 16 << 20;
/// The fewest generations between checkpoints. A copy into fresh memory costs about ten steps.
const MIN_SPACING: u64 = 128;

impl CycleSearch<'_> {
    /// Tells the caller how far the search has come, and lets it stop.
    pub(super) fn report(&mut self) -> Result<(), Error> {
        cancel_on_break((self.progress)(self.covered))
    }

    /// Advances to `target`, which is not in the past.
    pub(super) fn advance_to(&mut self, engine: &mut dyn Engine, target: u64) -> Result<(), Error> {
        self.report()?;
        engine.advance_to(target, &mut |_| (self.progress)(self.covered))
    }

    /// Goes to any generation from the origin on.
    pub(super) fn go_to(&mut self, engine: &mut dyn Engine, target: u64) -> Result<(), Error> {
        let nearest = self.checkpoints.iter().rfind(|it| it.generation <= target);
        let nearest = nearest.unwrap_or(&self.origin);
        if !(nearest.generation..=target).contains(&engine.generation()) {
            engine.restore(&nearest.state)?;
        }
        self.advance_to(engine, target)
    }

    /// Keeps evenly spaced checkpoints of the way forward. When they are too many, every other one
    /// is dropped, which doubles the spacing.
    pub(super) fn take_checkpoint_if_due(&mut self, engine: &mut dyn Engine) {
        let [first, last] = [self.checkpoints.first(), self.checkpoints.last()]
            .map(|it| it.unwrap_or(&self.origin).generation);
        if engine.generation() - last < MIN_SPACING.max(first - self.origin.generation) {
            return;
        }
        if self.checkpoints.len() >= max_checkpoints(engine) {
            let mut is_kept = true;
            self.checkpoints.retain(|_| {
                is_kept = !is_kept;
                is_kept
            });
        } else if let Ok(checkpoint) = engine.baseline() {
            // Without the memory for it, a replay is only longer.
            _ = fallible::push(&mut self.checkpoints, checkpoint);
        }
    }

    /// Keeps `checkpoint` in place of those that lie between generation `after` and itself. If
    /// there are none, the latest checkpoint makes room for it.
    pub(super) fn keep_checkpoint(
        &mut self,
        checkpoint: Baseline,
        after: u64,
    ) -> Result<(), Error> {
        if checkpoint.generation == self.origin.generation {
            return Ok(());
        }
        let count = self.checkpoints.len().max(MIN_CHECKPOINTS);
        self.checkpoints
            .retain(|it| it.generation <= after || it.generation > checkpoint.generation);
        self.checkpoints.truncate(count - 1);
        self.checkpoints.try_reserve(1)?;
        let index = self.checkpoints.partition_point(|it| it.generation <= after);
        self.checkpoints.insert(index, checkpoint);
        Ok(())
    }
}

fn max_checkpoints(engine: &mut dyn Engine) -> usize {
    (CHECKPOINT_BYTES / engine.state_bytes(0, 0)).clamp(MIN_CHECKPOINTS, MAX_CHECKPOINTS)
}
