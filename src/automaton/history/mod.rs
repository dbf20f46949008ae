//! Undo and redo: a log of actions, and a few checkpoints to repeat them from.
//!
//! Recording never fails. When memory runs short, the history gets slower, then shorter.

mod checkpoints;
mod log;

use checkpoints::Checkpoints;
pub(super) use log::Moment;
use log::{Entry, Log};

use super::{
    edit::Edit,
    world::{Progress, World, proceed},
};
use crate::error::Error;

/// Generations between checkpoints. A copy of a board into fresh memory costs about as much as ten
/// steps; a snapshot costs only the nodes that it keeps.
const BOARD_SPACING: u64 = 256;
const PLANE_SPACING: u64 = 32;
/// Recomputing this many generations is no dearer than saving them.
const SHORT_WAY: u64 = 8;
/// Enough to halve the way to the present across 2^64 generations.
const MAX_SPARE: usize = 64;
/// The least of logged edits, in bytes, that is worth a checkpoint.
const EDIT_SPACING: usize = 16 << 10;

pub(super) struct History {
    budget: usize,
    /// The plane's.
    memory_limit: usize,
    /// Empty when there are no checkpoints.
    log: Log,
    checkpoints: Checkpoints,
    /// The edits made before the present.
    edits: u64,
    /// What has been logged since a checkpoint was last due.
    unsaved_generations: u64,
    unsaved_bytes: usize,
    /// How many more checkpoints may fall due before they are weighed again.
    until_weighing: usize,
}

impl History {
    pub fn new(budget: usize, memory_limit: usize) -> Self {
        Self {
            budget,
            memory_limit,
            log: Log::default(),
            checkpoints: Checkpoints::default(),
            edits: 0,
            unsaved_generations: 0,
            unsaved_bytes: 0,
            until_weighing: 0,
        }
    }

    pub fn set_memory_limit(&mut self, world: &mut World, memory_limit: usize) {
        self.memory_limit = memory_limit;
        self.set_budget(world, self.budget);
    }

    pub fn set_budget(&mut self, world: &mut World, budget: usize) {
        self.budget = budget;
        self.weigh(world);
        self.trim(world);
    }

    fn now(&self, world: &World) -> Moment {
        Moment { generation: world.generation(), edits: self.edits }
    }

    pub fn earliest(&self) -> Option<Moment> {
        self.checkpoints.first()
    }

    pub fn undo_target(&self, world: &World) -> Option<Moment> {
        self.log.before(self.now(world)).filter(|&moment| self.reaches(moment))
    }

    pub fn redo_target(&self, world: &World) -> Option<Moment> {
        self.log.after(self.now(world))
    }

    pub fn rewind_target(&self, generation: u64) -> Option<Moment> {
        self.log.end_of(generation).filter(|&moment| self.reaches(moment))
    }

    fn reaches(&self, moment: Moment) -> bool {
        self.earliest().is_some_and(|earliest| earliest <= moment)
    }

    /// Makes an edit and records it. `make` gives `None` for one that cannot be repeated.
    pub fn edit(
        &mut self,
        world: &mut World,
        make: impl FnOnce(&mut World) -> Result<Option<Edit>, Error>,
    ) -> Result<(), Error> {
        self.start(world);
        let edit = make(world)?;
        if self.is_started() && self.record_edit(world, edit).is_err() {
            self.clear();
        }
        Ok(())
    }

    fn record_edit(&mut self, world: &mut World, edit: Option<Edit>) -> Result<(), Error> {
        self.forget_after(self.now(world));
        self.edits += 1;
        let (pinned, slow) = (edit.is_none(), edit.as_ref().is_some_and(Edit::rewrites_all));
        let entry = Entry { generation: world.generation(), edit };
        self.unsaved_bytes += entry.bytes();
        self.log.push_edit(entry)?;
        let spacing = self.checkpoints.bytes(1).max(EDIT_SPACING).min(self.budget / 4);
        if pinned {
            self.checkpoints.insert(world, self.now(world), true)?;
        }
        if pinned || slow || self.unsaved_bytes >= spacing {
            self.checkpoint(world, self.now(world));
        }
        self.trim(world);
        Ok(())
    }

    /// Advances to `target`, and records as one action however far that got.
    pub fn advance(
        &mut self,
        world: &mut World,
        target: u64,
        progress: Progress<'_>,
    ) -> Result<(), Error> {
        let from = self.now(world);
        self.start(world);
        // Stops at a half, three quarters and so on leave a short way to recent generations.
        // HashLife would lose its long strides by them.
        let stops = self.is_started() && matches!(world, World::Board(_));
        let result = loop {
            let here = world.generation();
            let left = target - here;
            let leg = if stops && left > 2 * BOARD_SPACING { left / 2 } else { left };
            let result = world.advance_to(here + leg, progress);
            if here == from.generation && world.generation() > here {
                self.forget_after(from);
            }
            match result {
                Ok(()) if leg < left => self.checkpoint(world, self.now(world)),
                Err(error) if self.makes_way_for(&error) => {}
                result => break result,
            }
        };
        self.record_advance(world, from.generation);
        result
    }

    /// Lets `run` move the world about, and records as one advance where that leaves it. If memory
    /// runs out and history can be given up for it, `run` is called again.
    pub fn search<T>(
        &mut self,
        world: &mut World,
        mut run: impl FnMut(&mut World) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let from = self.now(world);
        self.start(world);
        let result = loop {
            match run(world) {
                Err(error) if self.makes_way_for(&error) => {}
                result => break result,
            }
        };
        if world.generation() > from.generation {
            self.forget_after(from);
        }
        self.record_advance(world, from.generation);
        result
    }

    fn record_advance(&mut self, world: &mut World, from: u64) {
        let now = self.now(world);
        if !self.is_started() || now.generation == from {
            return;
        }
        if self.log.push_advance(from, now.generation).is_err() {
            return self.clear();
        }
        self.unsaved_generations = self.unsaved_generations.saturating_add(now.generation - from);
        let spacing = if let World::Plane(_) = world { PLANE_SPACING } else { BOARD_SPACING };
        if self.unsaved_generations >= spacing {
            self.checkpoint(world, now);
        }
        self.trim(world);
    }

    /// Takes the world to a moment of the history, or else leaves it where it is.
    pub fn go_to(
        &mut self,
        world: &mut World,
        target: Moment,
        progress: Progress<'_>,
    ) -> Result<(), Error> {
        let (home, edits) = (world.save()?, self.edits);
        self.recompute(world, target, progress).or_else(|error| {
            self.edits = edits;
            world.restore(&home).and(Err(error))
        })
    }

    fn recompute(
        &mut self,
        world: &mut World,
        target: Moment,
        progress: Progress<'_>,
    ) -> Result<(), Error> {
        let lost = Error::NotInHistory { generation: target.generation };
        let nearest = self.checkpoints.leading_to(target).ok_or(lost.clone())?;
        if !(nearest.at..=target).contains(&self.now(world)) {
            world.restore(&nearest.state)?;
            self.edits = nearest.at.edits;
        }
        let first = world.generation();
        let progress = &mut |generation| progress(generation - first);
        // A checkpoint after each power of two of the way makes a walk backwards cost a logarithm.
        let mut stop = first;
        while self.now(world) < target {
            let here = world.generation();
            let entry = self.log.edit(self.edits).filter(|_| self.edits < target.edits);
            if let Some(entry) = entry.filter(|entry| entry.generation == here) {
                proceed(progress(here))?;
                world.apply(entry.edit.as_ref().ok_or(lost.clone())?)?;
                self.edits += 1;
                continue;
            }
            let next_edit = entry.map_or(target.generation, |entry| entry.generation);
            if here == stop {
                let left = target.generation - here;
                stop += if left > SHORT_WAY { 1 << left.ilog2() } else { left };
            }
            world.advance_to(stop.min(next_edit), progress)?;
            if world.generation() == stop && stop - first > SHORT_WAY {
                self.checkpoint(world, target);
            }
        }
        Ok(())
    }

    fn is_started(&self) -> bool {
        self.earliest().is_some()
    }

    /// Starts a history at the present, if there is none and the budget allows one.
    fn start(&mut self, world: &mut World) {
        if !self.is_started() && self.budget > 0 {
            self.checkpoints.weigh(world, 0);
            if self.excess(world, 1) == 0 {
                // Without the memory for it, the action goes unrecorded.
                _ = self.checkpoints.insert(world, self.now(world), false);
            }
        }
    }

    /// Saves the present, if there is room or a checkpoint less useful near `focus` can give it.
    fn checkpoint(&mut self, world: &mut World, focus: Moment) {
        (self.unsaved_generations, self.unsaved_bytes) = (0, 0);
        // Weighing walks the snapshots, so it waits until a quarter of them are new.
        match self.until_weighing.checked_sub(1) {
            Some(left) => self.until_weighing = left,
            None => self.weigh(world),
        }
        let now = self.now(world);
        if self.checkpoints.leading_to(now).is_none_or(|last| last.at == now) {
            return;
        }
        while self.excess(world, 1) > 0 || self.checkpoints.spare() >= MAX_SPARE {
            if !self.checkpoints.thin(focus) {
                return;
            }
        }
        _ = self.checkpoints.insert(world, now, false);
    }

    fn weigh(&mut self, world: &mut World) {
        self.checkpoints.weigh(world, self.allowance(world) / 2);
        self.until_weighing = self.checkpoints.len() / 4;
    }

    /// The budget, but on the plane no more than leaves most of its memory for stepping.
    fn allowance(&self, world: &World) -> usize {
        match world {
            World::Board(_) => self.budget,
            World::Plane(_) => self.budget.min(self.memory_limit / 4),
        }
    }

    /// By how many bytes the history would be too large with `more` checkpoints.
    fn excess(&self, world: &World, more: usize) -> usize {
        let checkpoints = self.checkpoints.bytes(self.checkpoints.len() + more);
        checkpoints.saturating_add(self.log.bytes()).saturating_sub(self.allowance(world))
    }

    /// Gets back within the budget. Spare checkpoints may keep half of it, since the past can only
    /// be forgotten up to a checkpoint.
    fn trim(&mut self, world: &mut World) {
        let mut weighed = usize::MAX;
        while self.excess(world, 0) > 0 {
            // The average snapshot says little about the ones that are left.
            if self.checkpoints.len() <= weighed / 2 {
                self.weigh(world);
                weighed = self.checkpoints.len();
                continue;
            }
            let now = self.now(world);
            let spare = self.checkpoints.bytes(self.checkpoints.spare());
            match self.checkpoints.second() {
                Some(second) if second <= now && spare <= self.allowance(world) / 2 => {
                    self.checkpoints.forget_first();
                    self.log.forget_before(second);
                }
                _ if self.checkpoints.thin(now) => {}
                _ => return self.clear(),
            }
        }
    }

    /// Gives up memory if its lack caused `error`: first the spare checkpoints, then everything.
    fn makes_way_for(&mut self, error: &Error) -> bool {
        if !self.is_started() || !matches!(error, Error::MemoryLimit { .. } | Error::OutOfMemory) {
            return false;
        }
        if self.checkpoints.spare() > 0 {
            self.checkpoints.forget_spare();
        } else {
            self.clear();
        }
        true
    }

    fn forget_after(&mut self, moment: Moment) {
        self.log.forget_after(moment);
        self.checkpoints.forget_after(moment);
    }

    fn clear(&mut self) {
        *self = Self::new(self.budget, self.memory_limit);
    }
}
