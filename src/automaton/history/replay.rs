//! Going to another moment of the history.
//!
//! A single edit is reversed or repeated where it stands. Any other moment is reached by restoring
//! the nearest checkpoint before it and replaying the log from there.

use super::History;
use super::log::Moment;
use crate::automaton::engine::{Engine, cancel_on_break};
use crate::base::error::Error;
use crate::base::progress::Progress;

/// Replaying this many generations or edits costs no more than taking a checkpoint.
const SHORT_REPLAY: u64 = 8;

impl History {
    /// Takes the engine to a moment of the history, or else leaves it where it is.
    pub fn go_to(
        &mut self,
        engine: &mut dyn Engine,
        target: Moment,
        progress: Progress<'_>,
    ) -> Result<(), Error> {
        if target == self.now(engine) {
            return Ok(());
        }
        if !self.step_over_one_edit(engine, target, progress)? {
            let (present, edits) = (engine.save()?, self.edits);
            self.replay(engine, target, progress).or_else(|error| {
                self.edits = edits;
                engine.restore(&present).and(Err(error))
            })?;
        }
        (self.edits, self.group_start) = (target.edits, None);
        Ok(())
    }

    /// Tries to reach `target` by reversing the last edit or repeating the next, which takes no
    /// copy of the cells. Returns `false` if it has changed nothing.
    fn step_over_one_edit(
        &self,
        engine: &mut dyn Engine,
        target: Moment,
        progress: Progress<'_>,
    ) -> Result<bool, Error> {
        let now = self.now(engine);
        if target.generation != now.generation || target.edits.abs_diff(now.edits) != 1 {
            return Ok(false);
        }
        let Some(entry) = self.log.edit(now.edits.min(target.edits)) else { return Ok(false) };
        if target < now {
            return Ok(entry.edit.reverse(engine));
        }
        if !entry.edit.is_repeatable() || entry.edit.rewrites_all() {
            return Ok(false);
        }
        cancel_on_break(progress(0))?;
        // If this lacks memory, a checkpoint may still hold the result.
        Ok(entry.edit.apply(engine).is_ok())
    }

    fn replay(
        &mut self,
        engine: &mut dyn Engine,
        target: Moment,
        progress: Progress<'_>,
    ) -> Result<(), Error> {
        let lost = Error::NotInHistory { generation: target.generation };
        let nearest = self.checkpoints.leading_to(target).ok_or(lost)?;
        if !(nearest.at..=target).contains(&self.now(engine)) {
            engine.restore(&nearest.state)?;
            self.edits = nearest.at.edits;
        }
        let first = self.now(engine);
        let progress = &mut |generation| progress(generation - first.generation);
        let mut generation_stops = CheckpointSchedule::new(first.generation, target.generation);
        let mut edit_stops = CheckpointSchedule::new(first.edits, target.edits);
        while self.now(engine) < target {
            let here = engine.generation();
            let next_edit = self.log.edit(self.edits).filter(|_| self.edits < target.edits);
            let wants_checkpoint = match next_edit {
                Some(entry) if entry.generation == here => {
                    cancel_on_break(progress(here))?;
                    entry.edit.apply(engine)?;
                    self.edits += 1;
                    edit_stops.reach(self.edits)
                }
                _ => {
                    let end = next_edit.map_or(target.generation, |entry| entry.generation);
                    let stop = match engine.skippable_generations(end - here) {
                        0 => generation_stops.next.min(end),
                        skippable => here + skippable,
                    };
                    match engine.advance_to(stop, progress) {
                        // The cells are out of range at this generation, but back in range at the
                        // end of the logged advance. So the replay must not stop here.
                        Err(Error::CoordinateOverflow) if stop < end => {
                            generation_stops.reach(stop);
                            false
                        }
                        result => result.map(|()| generation_stops.reach(stop))?,
                    }
                }
            };
            if wants_checkpoint {
                self.checkpoint(engine, target);
            }
        }
        Ok(())
    }
}

/// Where a replay leaves checkpoints, counted in generations or in edits. Each comes after the
/// largest power of two that is left to go, so they get denser towards the target. Undoing n steps
/// one at a time from there then replays about log n steps for each.
struct CheckpointSchedule {
    first: u64,
    next: u64,
    target: u64,
}

impl CheckpointSchedule {
    fn new(first: u64, target: u64) -> Self {
        let mut stops = Self { first, next: first, target };
        stops.reach(first);
        stops
    }

    /// Notes that the replay has come to `here`, and returns whether a checkpoint is due there.
    fn reach(&mut self, here: u64) -> bool {
        if here < self.next {
            return false;
        }
        let left = self.target - here;
        self.next = here + if left > SHORT_REPLAY { 1 << left.ilog2() } else { left };
        here - self.first > SHORT_REPLAY
    }
}
