//! Saved states to recompute from, dense near the present and sparse far from it.

use alloc::vec::Vec;

use super::log::Moment;
use crate::automaton::world::{Bounded, State, World};
use crate::error::Error;

pub(super) struct Checkpoint {
    pub at: Moment,
    pub state: State,
    /// It holds an edit that the log cannot repeat.
    pinned: bool,
}

/// In order of time. The history starts at the first.
#[derive(Default)]
pub(super) struct Checkpoints {
    list: Vec<Checkpoint>,
    /// The bytes that one takes. Snapshots share nodes, so for them it is an average.
    each: usize,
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

    /// Finds out what a checkpoint takes. A bound does as well if all of them are within `enough`.
    pub fn weigh(&mut self, world: &mut World, enough: usize) {
        let count = self.list.len().max(1);
        self.each = size_of::<Checkpoint>()
            + match world {
                World::Board(Bounded { board, .. }) => board.memory(),
                World::Plane(_) if self.list.is_empty() => 0,
                World::Plane(plane) if plane.memory() <= enough => plane.memory() / count,
                World::Plane(plane) => plane.retained() / count,
            };
    }

    pub fn insert(&mut self, world: &mut World, at: Moment, pinned: bool) -> Result<(), Error> {
        self.list.try_reserve(1)?;
        self.list.insert(self.count_until(at), Checkpoint { at, state: world.save()?, pinned });
        self.pinned += usize::from(pinned);
        Ok(())
    }

    /// Drops the spare one that leaves the smallest gap for its distance from `focus`.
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

    /// Makes the second one the first.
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
