//! Saved states from which the history can be replayed. They are dense near the present and sparse
//! far from it.
//!
//! A checkpoint is *pinned* if it holds an edit that the log cannot repeat. Those, and the first,
//! are needed to reach some moment. All others are *spare*: they only make replaying quicker.

use alloc::vec::Vec;

use super::log::Moment;
use crate::automaton::engine::{Engine, SavedState};
use crate::base::error::Error;

pub(super) struct Checkpoint {
    pub at: Moment,
    pub state: SavedState,
    /// Whether it must be kept, because it holds an edit that the log cannot repeat.
    pinned: bool,
}

/// The checkpoints in order of time. The history starts at the first.
#[derive(Default)]
pub(super) struct Checkpoints {
    list: Vec<Checkpoint>,
    /// The bytes that one checkpoint takes. It is an average, as an engine's states may share
    /// memory.
    each: usize,
    /// How many are pinned, not counting the first, which is always kept.
    pinned: usize,
}

impl Checkpoints {
    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn first(&self) -> Option<Moment> {
        self.list.first().map(|checkpoint| checkpoint.at)
    }

    pub fn second(&self) -> Option<Moment> {
        self.list.get(1).map(|checkpoint| checkpoint.at)
    }

    /// The last one that is not after `moment`.
    pub fn leading_to(&self, moment: Moment) -> Option<&Checkpoint> {
        self.list[..self.count_until(moment)].last()
    }

    fn count_until(&self, moment: Moment) -> usize {
        self.list.partition_point(|checkpoint| checkpoint.at <= moment)
    }

    /// How many could go without making any moment unreachable.
    pub fn spare(&self) -> usize {
        self.list.len().saturating_sub(self.pinned + 1)
    }

    /// The bytes that `count` of them take.
    pub fn bytes(&self, count: usize) -> usize {
        self.each.saturating_mul(count)
    }

    /// Updates the size of a checkpoint. It may be only an upper bound, if all the checkpoints
    /// would still fit in `enough`.
    pub fn measure(&mut self, engine: &mut dyn Engine, enough: usize) {
        self.each = size_of::<Checkpoint>() + engine.state_bytes(self.list.len(), enough);
    }

    pub fn insert(
        &mut self,
        engine: &mut dyn Engine,
        at: Moment,
        pinned: bool,
    ) -> Result<(), Error> {
        self.list.try_reserve(1)?;
        self.list.insert(self.count_until(at), Checkpoint { at, state: engine.save()?, pinned });
        self.pinned += usize::from(pinned);
        Ok(())
    }

    /// Drops the spare checkpoint that leaves the smallest gap in proportion to its distance from
    /// `focus`. Returns `false` if there is no spare one.
    pub fn thin(&mut self, focus: Moment) -> bool {
        let loss = |i: usize| {
            let next = self.list.get(i + 1).map_or(focus.max(self.list[i].at), |next| next.at);
            distance(self.list[i - 1].at, next) / (distance(self.list[i].at, focus) + 1.0)
        };
        let spare = (1..self.list.len()).filter(|&i| !self.list[i].pinned);
        let least = spare.map(|i| (loss(i), i)).min_by(|a, b| a.0.total_cmp(&b.0));
        least.map(|(_, i)| self.list.remove(i)).is_some()
    }

    pub fn forget_spare(&mut self) {
        let first = self.first();
        self.list.retain(|checkpoint| checkpoint.pinned || Some(checkpoint.at) == first);
    }

    /// Drops the first checkpoint, so that the history starts at the second.
    pub fn forget_first(&mut self) {
        self.list.remove(0);
        self.pinned -= usize::from(core::mem::take(&mut self.list[0].pinned));
    }

    pub fn forget_after(&mut self, moment: Moment) {
        while let Some(checkpoint) = self.list.pop_if(|checkpoint| checkpoint.at > moment) {
            self.pinned -= usize::from(checkpoint.pinned);
        }
    }
}

/// Roughly the work of getting from one moment to the other.
fn distance(a: Moment, b: Moment) -> f64 {
    a.generation.abs_diff(b.generation) as f64 + a.edits.abs_diff(b.edits) as f64
}
